/* What the hands hold: taking items, swapping them, and their poses. */
#include "moves/player/hands.h"

#include "base/number.h"

rs_cue rs_step_cue(const rs_figure *f, int hand, const rs_kit *kit, rs_key_id action, uint32_t step, const char *why) {
  const rs_kit_action *own = kit->actions[action];
  bool busy = f->grips[!hand].kit->item.length > 0;
  const rs_value *settings = own->action.on_arm ? own->forms[own->step_count ? step % own->step_count : 0][busy] : NULL;
  return (rs_cue){
      .layer = rs_act_layer(hand),
      .action = action,
      .clip = rs_clip_of(settings),
      .settings = settings,
      .why = why,
      .on_arm = true,
      .left = rs_is_on(f, RS_INPUT_MAIN_ARM) == (hand == RS_MAIN),
      .busy = busy,
      .mix = own->action.is_phase                             ? RS_MIX_PHASE
             : rs_part_number(settings, RS_KEY_ADDITIVE) != 0 ? RS_MIX_ADD
                                                              : RS_MIX_ACTION,
  };
}

rs_cue rs_hand_cue(const rs_figure *f, int hand, rs_key_id action, rs_key_id key, const char *why) {
  rs_cue cue = rs_step_cue(f, hand, f->grips[hand].kit, action, 0, why);
  if (key == RS_KEY_CLIP) return cue;
  cue.key = rs_key_row(key)->name;
  cue.clip = rs_part_of(cue.settings, key);
  return cue;
}

static rs_voice *over_idle(const rs_figure *f, int hand, rs_voice *voice) {
  if (!voice || voice->cue.action == RS_KEY_EQUIP || voice->cue.action == RS_KEY_IDLE ||
      rs_part_number(voice->cue.settings, RS_KEY_OVER_IDLE) == 0) {
    return voice;
  }
  voice->beneath = rs_clip_of_cue(f, rs_hand_cue(f, hand, RS_KEY_IDLE, RS_KEY_CLIP, ""));
  return voice;
}

rs_voice *rs_fire_held(rs_figure *f, int hand, rs_cue cue) { return over_idle(f, hand, rs_fire_clip(f, cue)); }

rs_voice *rs_want_held(rs_figure *f, int hand, rs_cue cue) {
  const rs_voice *leading = rs_leading(f, cue.layer);
  if (leading && leading->once && rs_clip_of_cue(f, cue)) rs_cut_layer(f, cue.layer, NULL);
  return over_idle(f, hand, rs_want_clip(f, cue));
}

bool rs_may_click(rs_figure *f, int hand, rs_key_id action) {
  const rs_voice *voice = rs_leading(f, rs_act_layer(hand));
  if (!voice || !(voice->once || voice->cue.action == RS_KEY_MINING) || voice->cue.action == RS_KEY_EQUIP) return true;
  const rs_cue *cue = &voice->cue;
  bool is_phase = rs_is_phase(cue);
  if (!is_phase && !(rs_key_row(cue->action)->takes & RS_TAKES_RETRIGGER)) return true;
  float needed = rs_part_number(cue->settings, is_phase ? RS_KEY_PHASE_RETRIGGER : RS_KEY_RETRIGGER);
  float played = rs_percent_played(voice);
  if (played >= needed || !action) return played >= needed;
  const rs_value *written = rs_part_of(cue->settings, RS_KEY_RETRIGGER);
  rs_tell_skipped(f, action, written ? written : cue->clip, "click ignored", "%s%% of the %s played, %s%% needed",
                  rs_number_text(rs_floor(played)).text,
                  cue->action == RS_KEY_ATTACK ? "swing" : rs_key_row(cue->action)->name, rs_number_text(needed).text);
  return false;
}

/* ---- Changing items ---- */

static bool has_deed(const rs_figure *f, rs_step_id id) {
  for (uint32_t i = 0; i < f->deed_count; i++) {
    if (f->deeds[i].id == id) return true;
  }
  return false;
}

static void play_change(rs_figure *f, int hand, bool swapped) {
  rs_grip *grip = &f->grips[hand];
  rs_cue equip = rs_hand_cue(f, hand, RS_KEY_EQUIP, RS_KEY_CLIP, "the item is taken into the hand");
  rs_cue change = rs_hand_cue(f, hand, RS_KEY_ITEM_CHANGE, RS_KEY_CLIP, "the hands swap their items");
  rs_cue other = rs_hand_cue(f, hand, RS_KEY_ITEM_SWITCH, RS_KEY_CLIP, change.why);
  if (!rs_clip_of_cue(f, change) && other.clip) change = other;
  change.is_expected = hand == RS_MAIN;
  if (swapped && (change.clip || !equip.clip)) {
    rs_fire_held(f, hand, change);
  } else if (equip.clip) {
    rs_fire_held(f, hand, equip);
  } else if (hand == RS_MAIN) {
    rs_cue cue = rs_step_cue(f, hand, grip->kit, RS_KEY_HAND_IN, grip->equips++, "the main hand has a new item");
    cue.is_expected = has_deed(f, RS_STEP_EQUIP);
    rs_fire_held(f, hand, cue);
  }
}

static void change_items(rs_figure *f) {
  bool swapped = has_deed(f, RS_STEP_SWAP);
  bool changed[2];
  for (int hand = RS_MAIN; hand <= RS_OFF; hand++) {
    rs_grip *grip = &f->grips[hand];
    changed[hand] = grip->next != grip->kit || (hand == RS_MAIN && has_deed(f, RS_STEP_EQUIP));
    if (!changed[hand]) continue;
    *grip = (rs_grip){.kit = grip->next, .next = grip->next, .equips = grip->equips};
    rs_cut_layer(f, rs_act_layer(hand), NULL);
    rs_cut_layer(f, rs_hold_layer(hand), NULL);
    if (f->user == hand) f->user = -1;
  }
  for (int hand = RS_MAIN; hand <= RS_OFF; hand++) {
    if (changed[hand]) play_change(f, hand, swapped);
  }
  if (swapped && !changed[RS_MAIN]) {
    rs_tell_skipped(f, RS_KEY_ITEM_CHANGE, NULL, "nothing plays", "both hands hold the same");
  }
}

/* ---- Holding ---- */

static void want_hold(rs_figure *f, int hand, rs_cue cue) {
  cue.layer = rs_hold_layer(hand);
  const rs_played_clip *clip = hand == RS_OFF ? rs_clip_of_cue(f, cue) : NULL;
  /* A clip without a form for each arm would only play twice. */
  for (const rs_voice *main = f->voices; clip && main < f->voices + f->voice_count; main++) {
    if (main->cue.layer == RS_LAYER_MAIN_HOLD && main->wanted && main->clip == clip) return;
  }
  rs_want_held(f, hand, cue);
}

static bool raise_map(rs_figure *f, rs_grip *grip) {
  rs_cue cue = rs_hand_cue(f, RS_MAIN, RS_KEY_MAP_VIEW, RS_KEY_CLIP, "the player looks down at the map");
  rs_stance stance = f->body.stance;
  bool is_map = grip->kit->group == RS_GROUP_MAP && !rs_str_is(grip->kit->item, "minecraft:map");
  bool may = is_map && stance != RS_GLIDING && stance != RS_SWIMMING && stance != RS_CLIMBING && stance != RS_RIDING;
  grip->map_is_up = may && f->inputs[RS_INPUT_PITCH] >=
                               rs_part_number(cue.settings, grip->map_is_up ? RS_KEY_MAP_EXIT : RS_KEY_MAP_ENTER);
  if (!grip->map_is_up) return false;
  const rs_named_clip *named = cue.clip ? rs_named_clip_of(f->library, cue.clip) : NULL;
  cue.mirrored = cue.left && named && named->on_arm[1] == named->plain;
  cue.is_expected = true;
  want_hold(f, RS_MAIN, cue);
  return cue.clip;
}

static void hold_item(rs_figure *f, int hand) {
  rs_grip *grip = &f->grips[hand];
  const rs_kit *kit = grip->kit;
  const rs_voice *acting = rs_leading(f, rs_act_layer(hand));
  grip->held_ticks++;
  grip->timed_pose = false;
  if ((hand == RS_OFF && kit->item.length == 0) || (hand == RS_MAIN && raise_map(f, grip))) return;
  /* The phases of a sequence follow one another; anything else plays over what is held. */
  if (acting && rs_is_phase(&acting->cue) && (acting->once || acting->wanted)) return;
  rs_cue line = rs_hand_cue(f, hand, RS_KEY_FISHING, RS_KEY_CLIP, "the line is out");
  if (grip->line_is_out && line.clip) {
    want_hold(f, hand, line);
    return;
  }
  if (kit->use == RS_USE_CROSSBOW && !kit->behavior && f->user != hand &&
      !(acting && acting->once && acting->cue.action == RS_KEY_CROSSBOW)) {
    bool loaded = rs_is_on(f, RS_INPUT_LOADED);
    want_hold(f, hand,
              rs_hand_cue(f, hand, RS_KEY_CROSSBOW, loaded ? RS_KEY_CROSSBOW_CHARGED : RS_KEY_CROSSBOW_IDLE,
                          loaded ? "the crossbow is loaded" : "the crossbow is held"));
  }
  rs_cue pose = rs_hand_cue(f, hand, RS_KEY_POSE, RS_KEY_CLIP, "the item is held");
  uint32_t duration = rs_ticks_of(rs_part_number(pose.settings, RS_KEY_POSE_DURATION));
  grip->timed_pose = pose.clip && duration > 0 && grip->held_ticks <= duration;
  if (duration == 0 || grip->timed_pose) want_hold(f, hand, pose);
  want_hold(f, hand, rs_hand_cue(f, hand, RS_KEY_IDLE, RS_KEY_CLIP, "the item is held"));
}

void rs_play_hands(rs_figure *f) {
  change_items(f);
  rs_use_items(f);
  for (uint32_t i = 0; i < f->deed_count; i++) {
    if (f->deeds[i].id == RS_STEP_ATTACK) rs_attack(f, f->deeds[i].text);
    if (f->deeds[i].id == RS_STEP_INTERACT) rs_use_block(f);
  }
  rs_mine(f);
  for (int hand = RS_MAIN; hand <= RS_OFF; hand++) hold_item(f, hand);
}
