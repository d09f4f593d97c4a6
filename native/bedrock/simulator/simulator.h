/* Plays one side of a Bedrock entity. */
#ifndef RS_BEDROCK_SIMULATOR_SIMULATOR_H
#define RS_BEDROCK_SIMULATOR_SIMULATOR_H

#include "bedrock/stack.h"
#include "play/player.h"

extern const rs_player_type rs_bedrock_player;

/* `entity` is on the stack. NULL after rs_refuse, or when there is no memory. */
void *rs_open_bedrock_player(rs_stage *stage, const rs_stack *stack, const rs_definition *entity);

#endif
