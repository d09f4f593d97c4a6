/* Reads and checks .ajblueprint and .bbmodel files. */
#ifndef RS_RIG_READ_H
#define RS_RIG_READ_H

#include "rig/rig.h"

/* Reads the sink's source, whose JSON is `root`. The rig borrows from both. It is NULL when the file is not a rig that
 * can be read at all, which is reported, or when there is no memory. */
const rs_rig *rs_read_rig(rs_sink *sink, rs_arena *arena, const rs_json *root);

/* Reports what would stop a data pack for that version of the game, or be missing from it. */
void rs_check_rig_for_game(rs_sink *sink, const rs_rig *rig, rs_version target);

#endif
