/* Plays a rig as its data pack would. */
#ifndef RS_RIG_PLAYER_PLAYER_H
#define RS_RIG_PLAYER_PLAYER_H

#include "play/player.h"
#include "rig/rig.h"

extern const rs_player_type rs_rig_player;

/* NULL after rs_refuse, or when there is no memory. */
void *rs_open_rig_player(rs_stage *stage, const rs_rig *rig);

#endif
