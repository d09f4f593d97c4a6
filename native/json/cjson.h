/* The private copy of cJSON. */
#ifndef RS_JSON_CJSON_H
#define RS_JSON_CJSON_H

#define CJSON_HIDE_SYMBOLS
#include <cJSON.h>

#include "base/str.h"

/* `text` is terminated. The tree lives in `arena`; NULL when the text is not JSON or there is no memory. */
const cJSON *rs_cjson_parse(rs_arena *arena, rs_str text);

#endif
