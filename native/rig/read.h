/* Reads and checks .ajblueprint and .bbmodel files. */
#ifndef RS_RIG_READ_H
#define RS_RIG_READ_H

#include "rig/rig.h"

/* Reads the sink's source, whose JSON is `root`. The rig borrows from both. It is NULL when the file is not a rig that
 * can be read at all, which is reported, or when there is no memory. */
const rs_rig *rs_read_rig(rs_sink *sink, rs_arena *arena, const rs_json *root);

/* For a source that is not JSON: if that is because it was saved compressed, says so in place of the findings. */
void rs_explain_compressed_rig(rs_sink *sink);
/* Whether a finding of the reader's matters to nothing but the names in a data pack. */
static inline bool rs_is_about_function_paths(rs_rule rule) { return rule == RS_RULE_RIG_NAME_COLLISION; }

/* Reports what would stop a data pack for that version of the game, or be missing from it. */
void rs_check_rig_for_game(rs_sink *sink, const rs_rig *rig, rs_version target);
/* Why a rig cannot have that id, or NULL when it can. */
const char *rs_rig_id_problem(rs_str id);

#endif
