/* The text of a text display. */
#ifndef RS_RIG_DATAPACK_COMPONENT_H
#define RS_RIG_DATAPACK_COMPONENT_H

#include "rig/rig.h"

/* Reads a text component in JSON or SNBT, and gives it as JSON on one line, which from 1.21.5 on is SNBT as well.
 * Reports one that is neither. */
rs_str rs_read_component(rs_sink *sink, rs_arena *arena, rs_command_text component);

#endif
