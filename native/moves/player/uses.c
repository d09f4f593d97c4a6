/* Using items: by a click or by holding the button, with a sequence or without. */
#include "base/number.h"
#include "moves/player/hands.h"

static rs_cue expected(const rs_figure *f, int hand, rs_key_id action, rs_key_id key, const char *why) {
  rs_cue cue = rs_hand_cue(f, hand, action, key, why);
  cue.is_expected = true;
  return cue;
}

static bool is_used_by_sequence(const rs_kit *kit) { return kit->behavior && !rs_behaves_as(kit, RS_MACE); }

/* The main hand is used, unless only the other one has something with a use. */
static int hand_to_use(const rs_figure *f) {
  const rs_kit *main = f->grips[RS_MAIN].kit;
  const rs_kit *off = f->grips[RS_OFF].kit;
  bool main_has_use = main->use != RS_USE_ONCE || is_used_by_sequence(main);
  return !main_has_use && (off->use != RS_USE_ONCE || is_used_by_sequence(off)) ? RS_OFF : RS_MAIN;
}

static bool needs_holding(const rs_figure *f, const rs_kit *kit) {
  if (is_used_by_sequence(kit)) return rs_is_drawn(kit);
  return kit->use != RS_USE_ONCE && kit->use != RS_USE_THROW &&
         !(kit->use == RS_USE_CROSSBOW && rs_is_on(f, RS_INPUT_LOADED));
}

/* `cue`, or the attack of an empty hand when neither interact nor useitem has a clip. */
static rs_cue or_fist(const rs_figure *f, int hand, rs_cue cue) {
  rs_cue fist =
      rs_step_cue(f, hand, f->library->empty_hand, RS_KEY_ATTACK, 0, "neither interact nor useitem has a clip");
  bool has_either = rs_clip_of_cue(f, rs_hand_cue(f, hand, RS_KEY_INTERACT, RS_KEY_CLIP, "")) ||
                    rs_clip_of_cue(f, rs_hand_cue(f, hand, RS_KEY_USE_ITEM, RS_KEY_CLIP, ""));
  return has_either || !rs_clip_of_cue(f, fist) ? cue : fist;
}

void rs_use_block(rs_figure *f) {
  rs_cue own = expected(f, RS_MAIN, RS_KEY_INTERACT, RS_KEY_CLIP, "the player uses a block");
  rs_cue general =
      rs_hand_cue(f, RS_MAIN, RS_KEY_USE_ITEM, RS_KEY_CLIP, "the player uses a block, and interact has no clip");
  rs_fire_held(f, RS_MAIN, or_fist(f, RS_MAIN, !rs_clip_of_cue(f, own) && rs_clip_of_cue(f, general) ? general : own));
}

/* Only a use that does something swings the arm, and merely holding the button need not. */
static rs_cue plain_use(const rs_figure *f, int hand, bool swings) {
  rs_cue thrown = rs_hand_cue(f, hand, RS_KEY_THROWABLE, RS_KEY_THROW, "a use click");
  if (f->grips[hand].kit->use == RS_USE_THROW && thrown.clip) return thrown;
  rs_cue general = expected(f, hand, RS_KEY_USE_ITEM, RS_KEY_CLIP, "a use click");
  return swings ? or_fist(f, hand, general) : general;
}

static void click(rs_figure *f, int hand, bool swings) {
  rs_grip *grip = &f->grips[hand];
  const rs_kit *kit = grip->kit;
  if (f->body.stance == RS_GLIDING && rs_holds_rocket(f)) {
    rs_set_off_rocket(f);
  } else if (needs_holding(f, kit)) {
    rs_tell_skipped(f, RS_KEY_USE_ITEM, NULL, "click ignored",
                    "this item is used by holding the button: set is_using_item");
  } else if (rs_behaves_as(kit, RS_FISHING)) {
    rs_key_id phase = grip->line_is_out ? RS_KEY_REEL : RS_KEY_CAST;
    if (!rs_may_click(f, hand, phase)) return;
    rs_fire_held(
        f, hand,
        expected(f, hand, phase, RS_KEY_CLIP, grip->line_is_out ? "a use click, with the line out" : "a use click"));
    grip->line_is_out = !grip->line_is_out;
  } else if (is_used_by_sequence(kit)) {
    if (rs_may_click(f, hand, RS_KEY_USE)) {
      rs_fire_held(f, hand, expected(f, hand, RS_KEY_USE, RS_KEY_CLIP, "a use click"));
    }
  } else if (kit->use == RS_USE_CROSSBOW) {
    f->inputs[RS_INPUT_LOADED] = 0;
    rs_fire_held(f, hand,
                 expected(f, hand, RS_KEY_CROSSBOW, RS_KEY_CROSSBOW_SHOOT, "a use click, with the crossbow loaded"));
  } else {
    rs_fire_held(f, hand, plain_use(f, hand, swings));
  }
}

/* The charge clip is stretched over charge_ticks, and stays on its last frame if there is no hold. */
static void draw(rs_figure *f, int hand) {
  const rs_grip *grip = &f->grips[hand];
  float ticks = rs_part_number(grip->kit->sequence, RS_KEY_CHARGE_TICKS);
  rs_cue hold = rs_hand_cue(f, hand, RS_KEY_HOLD, RS_KEY_CLIP, "the charge has lasted charge_ticks");
  if ((float)grip->use_ticks > ticks && hold.clip) {
    rs_want_held(f, hand, hold);
    return;
  }
  rs_cue charge = expected(f, hand, RS_KEY_CHARGE, RS_KEY_CLIP, "the use button is held");
  charge.clock = RS_CLOCK_DRIVEN;
  rs_voice *voice = rs_want_held(f, hand, charge);
  if (!voice || rs_part_number(charge.settings, RS_KEY_HOLD_LAST_FRAME) != 0) return;
  voice->limit = voice->clip->clip->length;
  voice->elapsed = (double)(ticks > 0 ? voice->limit * (float)grip->use_ticks / ticks : voice->limit);
}

static void wind_crossbow(rs_figure *f, int hand) {
  static const char WHY[] = "the use button is held";
  rs_cue charge = expected(f, hand, RS_KEY_CROSSBOW, RS_KEY_CROSSBOW_CHARGE, WHY);
  rs_cue drawn = rs_hand_cue(f, hand, RS_KEY_CROSSBOW, RS_KEY_CROSSBOW_DRAWN,
                             "the use button is still held, after the charge clip");
  const rs_played_clip *clip = rs_clip_of_cue(f, charge);
  rs_want_held(f, hand,
               drawn.clip && f->grips[hand].use_ticks > rs_ticks_of(clip ? clip->clip->length : 0) ? drawn : charge);
}

static void keep_using(rs_figure *f, int hand) {
  static const rs_key_id CLIPS[][2] = {
      [RS_USE_EAT] = {RS_KEY_EATING, RS_KEY_CLIP},          [RS_USE_DRINK] = {RS_KEY_DRINKING, RS_KEY_CLIP},
      [RS_USE_SPEAR] = {RS_KEY_SPEAR, RS_KEY_SPEAR_CHARGE}, [RS_USE_TRIDENT] = {RS_KEY_TRIDENT, RS_KEY_TRIDENT_CHARGE},
      [RS_USE_SPYGLASS] = {RS_KEY_SPYGLASS, RS_KEY_CLIP},   [RS_USE_SHIELD] = {RS_KEY_SHIELD_POSE, RS_KEY_CLIP},
      [RS_USE_BOW] = {RS_KEY_USE_ITEM, RS_KEY_CLIP},        [RS_USE_HELD] = {RS_KEY_USE_ITEM, RS_KEY_CLIP},
  };
  rs_grip *grip = &f->grips[hand];
  const rs_voice *leading = rs_leading(f, rs_act_layer(hand));
  grip->use_ticks++;
  if (is_used_by_sequence(grip->kit)) {
    draw(f, hand);
  } else if (grip->kit->use == RS_USE_CROSSBOW) {
    wind_crossbow(f, hand);
  } else if (grip->use_ticks == 1 || !leading || !leading->once) { /* A lunge plays out first. */
    rs_cue cue = expected(f, hand, CLIPS[grip->kit->use][0], CLIPS[grip->kit->use][1], "the use button is held");
    rs_cue general = rs_hand_cue(f, hand, RS_KEY_USE_ITEM, RS_KEY_CLIP,
                                 "the use button is held, and the item has no clip of its own for that");
    rs_want_held(f, hand, cue.clip || !general.clip ? cue : general);
  }
}

static void let_go(rs_figure *f, int hand) {
  const rs_grip *grip = &f->grips[hand];
  const rs_kit *kit = grip->kit;
  bool in_sequence = is_used_by_sequence(kit);
  if (!in_sequence && kit->use != RS_USE_CROSSBOW && kit->use != RS_USE_TRIDENT) return;
  rs_cue release = in_sequence ? expected(f, hand, RS_KEY_RELEASE, RS_KEY_CLIP, "the use button is let go")
                               : expected(f, hand, RS_KEY_TRIDENT, RS_KEY_TRIDENT_RELEASE, "the use button is let go");
  bool winds = !in_sequence && kit->use == RS_USE_CROSSBOW;
  const rs_value *least = in_sequence ? rs_part_of(kit->sequence, RS_KEY_MINIMUM_CHARGE)
                          : winds     ? NULL
                                      : rs_part_of(release.settings, RS_KEY_TRIDENT_MINIMUM);
  float needed = least         ? least->number
                 : in_sequence ? rs_key_row(RS_KEY_MINIMUM_CHARGE)->number
                               : rs_assumed(winds ? RS_ASSUMED_CROSSBOW_TICKS : RS_ASSUMED_TRIDENT_TICKS);
  if ((float)grip->use_ticks < needed) {
    rs_tell_skipped(f, winds ? RS_KEY_CROSSBOW : release.action, least, winds ? "not loaded" : "no release",
                    "it was drawn for %u ticks, %s needed", (unsigned)grip->use_ticks, rs_number_text(needed).text);
  } else if (winds) {
    f->inputs[RS_INPUT_LOADED] = 1;
  } else {
    rs_fire_held(f, hand, release);
  }
}

static void charge_mace(rs_figure *f) {
  rs_grip *grip = &f->grips[RS_MAIN];
  if (f->body.stance != RS_AIRBORNE || !rs_behaves_as(grip->kit, RS_MACE)) {
    grip->charging = grip->has_struck = false;
    return;
  }
  grip->charging |=
      f->body.rise < 0 && f->body.height > (double)rs_part_number(grip->kit->sequence, RS_KEY_CHARGE_HEIGHT);
  if (grip->charging && !grip->has_struck) {
    rs_want_held(f, RS_MAIN,
                 expected(f, RS_MAIN, RS_KEY_CHARGE, RS_KEY_CLIP, "the player falls from above charge_height"));
  }
}

static void strike_shield(rs_figure *f, rs_key_id action) {
  if (f->user < 0 || f->grips[f->user].kit->use != RS_USE_SHIELD) {
    rs_tell_skipped(f, action, NULL, "nothing plays", "no shield is raised");
    return;
  }
  rs_cue cue = expected(f, f->user, action, RS_KEY_CLIP,
                        action == RS_KEY_SHIELD_HIT ? "a hit lands on the shield" : "the shield is knocked aside");
  cue.layer = RS_LAYER_SHOT;
  rs_fire_clip(f, cue);
  if (action == RS_KEY_SHIELD_BREAK) f->inputs[RS_INPUT_USING] = 0;
}

void rs_use_items(rs_figure *f) {
  bool using = rs_is_on(f, RS_INPUT_USING);
  int hand = hand_to_use(f);
  if (f->user >= 0 && !using) {
    let_go(f, f->user);
    f->grips[f->user].use_ticks = 0;
    f->user = -1;
  }
  bool has_shot = f->was_using && f->grips[hand].kit->use == RS_USE_CROSSBOW && f->grips[hand].held_ticks > 0;
  if (using && f->user < 0 && !has_shot && needs_holding(f, f->grips[hand].kit)) f->user = hand;
  if (using && f->user < 0 && !f->was_using) click(f, hand, false);
  f->was_using = using;
  if (f->user >= 0) keep_using(f, f->user);
  for (uint32_t i = 0; i < f->deed_count; i++) {
    if (f->deeds[i].id == RS_STEP_USE) click(f, hand, true);
    if (f->deeds[i].id == RS_STEP_SHIELD_HIT) strike_shield(f, RS_KEY_SHIELD_HIT);
    if (f->deeds[i].id == RS_STEP_SHIELD_BREAK) strike_shield(f, RS_KEY_SHIELD_BREAK);
  }
  charge_mace(f);
}
