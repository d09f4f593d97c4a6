/* Unicode writes an accented letter as one character (NFC), or as a letter and a mark (NFD), as macOS does in the names
 * of files. The two look alike, and the game tells them apart. */
#ifndef RS_BASE_ACCENTS_H
#define RS_BASE_ACCENTS_H

#include "base/str.h"

bool rs_is_ascii(rs_str text);
/* Whether two texts differ, and only in that. */
bool rs_differ_by_accents(rs_str a, rs_str b);
/* With every mark apart from its letter. ASCII is given back as it is. */
rs_str rs_with_accents_apart(rs_arena *arena, rs_str text);

/* To follow the suggestion of `name` for `word`. Empty unless they differ only in that. */
const char *rs_accents_remark(rs_str word, rs_str name);

#endif
