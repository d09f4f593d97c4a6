/* Paths as rigsmith.json writes them. A folder is empty or ends in a slash. */
#ifndef RS_CONFIG_PATHS_H
#define RS_CONFIG_PATHS_H

#include "base/str.h"

/* The folder that a file or a folder lies in. */
rs_str rs_folder_of(rs_str path);
/* Whether the last name of `path` is `name`, in any letter case. */
bool rs_is_called(rs_str path, const char *name);
/* Where `written` leads from `folder`, without a final slash. */
rs_str rs_resolve_path(rs_arena *arena, rs_str folder, rs_str written);
/* Whether `path` is `root`, or lies in that folder or archive. */
bool rs_lies_in(rs_str path, rs_str root);

/* Turns a line as in .gitignore into the form that rs_pattern_matches takes. */
rs_str rs_make_pattern(rs_arena *arena, rs_str written);
bool rs_pattern_matches(rs_str pattern, rs_str path);

#endif
