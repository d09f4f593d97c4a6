/* A file of a project. It is parsed when it is first needed, and only once. */
#ifndef RS_JSON_FILE_H
#define RS_JSON_FILE_H

#include "json/json.h"

typedef struct {
  rs_source source; /* First, so that a finding's source leads back to its file. */
  rs_str location;  /* The path that tells which pack it is in. */
  uint32_t layer;
  bool context;      /* It is only there for other files to refer to. */
  bool named;        /* The user pointed at it. */
  rs_str unreadable; /* Unless empty, why there is no text. */
  bool parsed;
  rs_json_document json;
  rs_arena arena; /* Of `json` and `sink`. */
  rs_sink sink;
} rs_file;

/* NULL when the file is not JSON. */
const rs_json *rs_file_root(rs_file *file);
/* Makes the next rs_file_root parse again. */
void rs_file_forget(rs_file *file);

#endif
