/* What the files that move the arms share. Private to them. */
#ifndef RS_MOVES_PLAYER_HANDS_H
#define RS_MOVES_PLAYER_HANDS_H

#include "moves/player/figure.h"

static inline rs_layer rs_act_layer(int hand) { return hand == RS_MAIN ? RS_LAYER_MAIN_ACT : RS_LAYER_OFF_ACT; }
static inline rs_layer rs_hold_layer(int hand) { return hand == RS_MAIN ? RS_LAYER_MAIN_HOLD : RS_LAYER_OFF_HOLD; }
static inline bool rs_behaves_as(const rs_kit *kit, rs_behavior behavior) {
  return kit->behavior && (rs_behavior)kit->behavior->number == behavior;
}
static inline bool rs_is_drawn(const rs_kit *kit) {
  return rs_behaves_as(kit, RS_BOW) || rs_behaves_as(kit, RS_TRIDENT);
}

/* A cue for the clip `key` of an action of the hand's item, in its layer for actions. */
rs_cue rs_hand_cue(const rs_figure *f, int hand, rs_key_id action, rs_key_id key, const char *why);
/* The same for one step of a combo, which wraps round, and from any kit. */
rs_cue rs_step_cue(const rs_figure *f, int hand, const rs_kit *kit, rs_key_id action, uint32_t step, const char *why);
/* As rs_fire_clip and rs_want_clip. They also set up a phase that plays over its idle. */
rs_voice *rs_fire_held(rs_figure *f, int hand, rs_cue cue);
rs_voice *rs_want_held(rs_figure *f, int hand, rs_cue cue);

/* Whether what the hand is playing has got far enough for a click. If not, and `action` is given, the trace says so. */
bool rs_may_click(rs_figure *f, int hand, rs_key_id action);

/* ---- swings.c ---- */

void rs_attack(rs_figure *f, rs_str combat_id);
void rs_mine(rs_figure *f);

/* ---- uses.c ---- */

/* Follows the use button, and the clicks of this tick. */
void rs_use_items(rs_figure *f);
void rs_use_block(rs_figure *f);

#endif
