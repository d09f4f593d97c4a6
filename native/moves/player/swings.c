/* Attacks, their combos, and mining. */
#include "moves/player/hands.h"

/* The mod's manual gives these. */
enum { COMBO_PAUSE = 20, SEQUENCE_COMBO_PAUSE = 30 };

/* Which step is due, and why. A swing that is still playing is no pause. */
static const char *continue_combo(rs_figure *f, uint32_t pause, uint32_t steps) {
  rs_grip *grip = &f->grips[RS_MAIN];
  const rs_voice *swing = rs_leading(f, RS_LAYER_MAIN_ACT);
  bool is_swinging = swing && (swing->cue.action == RS_KEY_ATTACK || swing->cue.action == RS_KEY_BETTER_COMBAT);
  bool restarts = grip->combo > 0 && f->tick - grip->swing_tick > pause && !is_swinging;
  if (restarts) grip->combo = 0;
  grip->swing_tick = f->tick;
  if (steps < 2 || (grip->combo == 0 && !restarts)) return "a click";
  if (restarts) {
    return pause == COMBO_PAUSE ? "a click, and the combo restarts after a pause of 20 ticks"
                                : "a click, and the combo restarts after a pause of 30 ticks";
  }
  return "a click, and the combo goes on";
}

/* Better Combat keeps its own time, so no click is too early. */
static void attack_with_better_combat(rs_figure *f, rs_str id) {
  rs_grip *grip = &f->grips[RS_MAIN];
  rs_combat combat = rs_find_combat(&grip->kit->levels, id);
  if (!combat.attacks) {
    rs_tell_skipped(f, RS_KEY_BETTER_COMBAT, combat.block, "Better Combat plays its own animation", "%s",
                    combat.block ? "this level switches pack attacks off" : "no level has an attack for this swing");
    return;
  }
  uint32_t steps = combat.attacks->key->type == RS_TYPE_LIST ? combat.attacks->parts.count : 0;
  rs_cue cue = rs_hand_cue(f, RS_MAIN, RS_KEY_ATTACK, RS_KEY_CLIP, continue_combo(f, COMBO_PAUSE, steps));
  cue.action = RS_KEY_BETTER_COMBAT;
  cue.settings = steps ? combat.attacks->parts.items[grip->combo % steps] : combat.attacks;
  cue.outer = combat.block;
  cue.clip = rs_clip_of(cue.settings);
  cue.mix = RS_MIX_PHASE;
  grip->combo++;
  rs_fire_clip(f, cue);
}

void rs_attack(rs_figure *f, rs_str combat_id) {
  rs_grip *grip = &f->grips[RS_MAIN];
  const rs_kit *kit = grip->kit;
  rs_cue lunge = rs_hand_cue(f, RS_MAIN, RS_KEY_SPEAR, RS_KEY_SPEAR_ATTACK, "a click with a spear");
  bool lunges = lunge.clip && (kit->group == RS_GROUP_SPEAR || lunge.clip->level != RS_LEVEL_DEFAULTS);
  if (f->user >= 0 && !lunges) {
    rs_tell_skipped(f, RS_KEY_ATTACK, NULL, "click ignored", "an item is in use");
    return;
  }
  if (rs_is_on(f, RS_INPUT_BETTER_COMBAT)) {
    attack_with_better_combat(f, combat_id);
    return;
  }
  if (!rs_may_click(f, RS_MAIN, RS_KEY_ATTACK)) return;
  rs_cue slam = rs_hand_cue(f, RS_MAIN, RS_KEY_SLAM, RS_KEY_CLIP, "a hit after a fall of more than smash_distance");
  bool slams = slam.clip && f->body.fall_distance > rs_part_number(kit->sequence, RS_KEY_SMASH_DISTANCE);
  grip->has_struck = true;
  if (slams || lunges) {
    rs_fire_held(f, RS_MAIN, slams ? slam : lunge);
    return;
  }
  const rs_kit_action *attack = kit->actions[RS_KEY_ATTACK];
  const char *why = continue_combo(f, attack->action.is_phase ? SEQUENCE_COMBO_PAUSE : COMBO_PAUSE, attack->step_count);
  rs_cue cue = rs_step_cue(f, RS_MAIN, kit, RS_KEY_ATTACK, grip->combo++, why);
  cue.is_expected = true;
  rs_fire_held(f, RS_MAIN, cue);
}

/* One clip loops. Variants take turns, a lap each. */
void rs_mine(rs_figure *f) {
  rs_grip *grip = &f->grips[RS_MAIN];
  if (!rs_is_on(f, RS_INPUT_MINING) || f->user >= 0) {
    grip->mining_laps = 0;
    return;
  }
  f->mined_tick = f->tick;
  const rs_voice *voice = rs_leading(f, RS_LAYER_MAIN_ACT);
  bool mines = voice && voice->cue.action == RS_KEY_MINING;
  if (!mines && !rs_may_click(f, RS_MAIN, RS_KEY_NONE)) return;
  if (mines && grip->kit->actions[RS_KEY_MINING]->step_count > 1 && rs_percent_played(voice) >= 100) {
    grip->mining_laps++;
  }
  rs_cue cue =
      rs_step_cue(f, RS_MAIN, grip->kit, RS_KEY_MINING, grip->mining_laps, "the attack button is held on a block");
  cue.is_expected = true;
  cue.clock = RS_CLOCK_LOOP;
  rs_want_held(f, RS_MAIN, cue);
}
