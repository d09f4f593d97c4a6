/* Java Edition's ids, such as minecraft:pig, and the paths in its packs. */
#ifndef RS_OUTPUT_IDS_H
#define RS_OUTPUT_IDS_H

#include "base/str.h"

/* Whether it has the form namespace:path, in the characters that the game allows and those of `more`. */
bool rs_is_full_id(rs_str id, const char *more);
/* As in the game's commands, an id without a namespace is the game's own. An empty one stays empty. */
rs_str rs_with_namespace(rs_arena *arena, rs_str id);
/* An id or a path keeps nothing of a name without a Latin letter, so such a name is told from others by a hash. It is
 * empty for any other name. Maps' commands and the records of exports depend on it, so it must not change. */
rs_str rs_mark_of_name(rs_arena *arena, rs_str name);

#endif
