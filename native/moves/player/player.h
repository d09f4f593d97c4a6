/* Plays a stack of Moves packs on a small model of the player. */
#ifndef RS_MOVES_PLAYER_PLAYER_H
#define RS_MOVES_PLAYER_PLAYER_H

#include "moves/pack.h"
#include "play/player.h"

extern const rs_player_type rs_moves_player;

/* It reads `files` anew, from copies. NULL when there is no memory. */
void *rs_open_moves_player(rs_stage *stage, rs_moves_files files);

/* [{"name", "value", "source", "summary"}]: the numbers that stand in for what is not public. */
void rs_write_stand_in_numbers(rs_writer *writer, const char *key);

#endif
