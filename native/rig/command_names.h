/* Checks the names in an author's commands: of the command itself, and of the rig's own functions. */
#ifndef RS_RIG_COMMAND_NAMES_H
#define RS_RIG_COMMAND_NAMES_H

#include "output/java.h"
#include "rig/rig.h"

bool rs_is_java_command(rs_str word);
/* `span` is where `word` was written. Without a version, every one's commands pass. */
void rs_check_command_name(rs_sink *sink, rs_span span, rs_str word, const rs_java_version *version);
/* Reports a call of an animation, a variant or a texture slot that the rig does not have. */
void rs_check_own_call(rs_sink *sink, rs_span span, rs_str function, const rs_rig *rig);

#endif
