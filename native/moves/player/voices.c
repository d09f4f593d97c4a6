/* Starts, keeps and ends clips, and moves their clocks and weights on. */
#include "moves/player/figure.h"

/* Twenty ticks of a float must add up to a second. */
static const double SLACK = 1e-4;

const rs_value *rs_setting_of(const rs_cue *cue, rs_key_id id) {
  const rs_value *own = rs_part_of(cue->settings, id);
  return own ? own : rs_part_of(cue->outer, id);
}

void rs_tell_skipped(rs_figure *f, rs_key_id action, const rs_value *place, const char *what, const char *why, ...) {
  if (!rs_emit(f->trace, "skipped", rs_origin_of_value(place))) return;
  va_list arguments;
  va_start(arguments, why);
  rs_str cause = rs_str_vformat(&f->trace->arena, why, arguments);
  va_end(arguments);
  rs_with_text(f->trace, "text", rs_str_of(what));
  if (action) rs_with_text(f->trace, "action", rs_str_of(rs_key_row(action)->name));
  rs_with_why(f->trace, "%.*s", RS_WHOLE(cause));
}

rs_cue rs_body_cue(const rs_figure *f, rs_layer layer, rs_key_id action, rs_key_id key, const char *why) {
  const rs_value *settings = rs_body_action(f, action);
  return (rs_cue){
      .layer = layer,
      .action = action,
      .key = key == RS_KEY_CLIP ? NULL : rs_key_row(key)->name,
      .clip = rs_part_of(settings, key),
      .settings = settings,
      .why = why,
      .mix = rs_part_number(settings, RS_KEY_ADDITIVE) != 0 ? RS_MIX_ADD : RS_MIX_REPLACE,
  };
}

/* Settles which name plays, given the other hand. */
static rs_cue settled(const rs_figure *f, rs_cue cue) {
  if (!cue.on_arm) cue.busy = f->grips[RS_OFF].kit->item.length > 0;
  const rs_value *written = cue.clip;
  if (cue.clip && cue.busy) {
    cue.clip = rs_one_handed_clip(&f->library->stack,
                                  rs_part_of(cue.settings, RS_KEY_ONE_HANDED) ? cue.settings : cue.outer, cue.clip);
  }
  cue.busy = cue.clip && (cue.clip != written || cue.clip == rs_clip_of(rs_part_of(cue.settings, RS_KEY_ONE_HANDED)));
  return cue;
}

static const rs_played_clip *clip_of(const rs_figure *f, const rs_cue *cue) {
  const rs_named_clip *named = cue->clip ? rs_named_clip_of(f->library, cue->clip) : NULL;
  return !named ? NULL : cue->on_arm ? named->on_arm[cue->left] : named->plain;
}

const rs_played_clip *rs_clip_of_cue(const rs_figure *f, rs_cue cue) {
  cue = settled(f, cue);
  return clip_of(f, &cue);
}

static void tell_start(rs_figure *f, const rs_voice *voice) {
  const rs_cue *cue = &voice->cue;
  const char *action = rs_key_row(cue->action)->name;
  if (!voice->clip && cue->clip) {
    rs_tell_skipped(f, cue->action, cue->clip, "nothing plays", "no animation file that loads defines \"%.*s\"",
                    RS_SHOW(cue->clip->text));
  } else if (!voice->clip && cue->is_expected) {
    rs_tell_skipped(f, cue->action, cue->settings, "nothing plays", "%s, and no clip is bound to %s%s%s", cue->why,
                    action, cue->key ? "." : "", cue->key ? cue->key : "");
  }
  if (!voice->clip) return;
  f->library->stage->goals.items[rs_named_clip_of(f->library, cue->clip)->goal].count++;
  if (!rs_emit(f->trace, "clip", rs_origin_of_value(cue->clip))) return;
  rs_with_text(f->trace, "text", voice->clip->clip->name);
  rs_with_text(f->trace, "action", rs_str_of(action));
  if (cue->key) rs_with_text(f->trace, "key", rs_str_of(cue->key));
  if (cue->on_arm) rs_with_text(f->trace, "arm", rs_str_of(cue->left ? "left" : "right"));
  rs_with_why(f->trace, "%s", cue->why);
}

/* When the room runs out, the oldest that is fading out goes at once, with its companions. */
static bool make_room(rs_figure *f) {
  if (f->voice_count < f->library->most_voices) return true;
  uint32_t first = 0;
  while (first < f->voice_count && (f->voices[first].is_companion || !f->voices[first].released)) first++;
  uint32_t end = first + 1;
  while (end < f->voice_count && f->voices[end].is_companion) end++;
  if (first == f->voice_count) return false;
  memmove(f->voices + first, f->voices + end, (f->voice_count - end) * sizeof *f->voices);
  f->voice_count -= end - first;
  return true;
}

static bool add_voice(rs_figure *f, rs_cue cue, bool is_companion) {
  if (!make_room(f)) return false;
  bool takes_turns = is_companion ? f->voice_count > 0 && f->voices[f->voice_count - 1].takes_turns
                                  : rs_is_phase(&cue) || cue.action == RS_KEY_CROSSBOW;
  rs_voice *voice = &f->voices[f->voice_count++];
  *voice = (rs_voice){cue,
                      clip_of(f, &cue),
                      .limit = -1,
                      .speed = 1,
                      .gain = 1,
                      .take = ++f->takes,
                      .is_companion = is_companion,
                      .takes_turns = takes_turns,
                      .wanted = true};
  if (voice->clip && !is_companion && rs_part_number(cue.settings, RS_KEY_HOLD_LAST_FRAME) != 0) {
    voice->elapsed = voice->limit = voice->clip->clip->length;
  }
  tell_start(f, voice);
  return true;
}

static uint32_t hidden_from_overlay(const rs_cue *owner, const rs_value *overlay) {
  const rs_value *bones = rs_part_of(overlay, RS_KEY_OVERLAY_BONES);
  uint32_t matching = owner->action == RS_KEY_BETTER_COMBAT ? RS_EVERY_BONE & ~RS_FACE_BONES : RS_ONE_WORD_BONES;
  uint32_t hidden = rs_count_parts(bones) ? RS_EVERY_BONE : 0;
  RS_EACH_PART (bone, bones) hidden &= ~(1U << rs_find_player_bone(bone->text) & matching);
  /* The actions whose overlays spare the items are just those that have timers. */
  bool spares_items = owner->mix != RS_MIX_PHASE && rs_key_row(owner->action)->takes & RS_TAKES_TIMERS;
  return hidden | (spares_items ? RS_ITEM_BONES : 0);
}

static rs_mix_kind mix_of_overlay(const rs_value *overlay) {
  rs_str mode = rs_part_text(overlay, RS_KEY_OVERLAY_MODE);
  return rs_str_is(mode, "override") ? RS_MIX_REPLACE : rs_str_is(mode, "exclusive") ? RS_MIX_EXCLUSIVE : RS_MIX_ADD;
}

/* They are chosen once, so an action keeps the overlays that it started with. */
static void add_companions(rs_figure *f, const rs_cue *owner) {
  const rs_value *one_handed = owner->busy ? rs_setting_of(owner, RS_KEY_ONE_HANDED_OVERLAYS) : NULL;
  rs_cue cue = {.layer = owner->layer,
                .action = owner->action,
                .why = "it plays along",
                .on_arm = owner->on_arm,
                .left = owner->left,
                .reversed = owner->reversed};
  cue.clock = owner->clock == RS_CLOCK_STRIDE || owner->clock == RS_CLOCK_LOOP ? owner->clock : RS_CLOCK_OWN;
  const rs_value *added[] = {owner->added, rs_part_of(owner->settings, RS_KEY_WAIST_BLEND)};
  for (size_t i = 0; i < RS_COUNT(added); i++) {
    if (!added[i]) continue;
    cue.clip = added[i];
    cue.key = added[i]->key->name;
    cue.mix = RS_MIX_ADD;
    cue.hidden = rs_value_id(added[i]) == RS_KEY_WAIST_BLEND ? RS_EVERY_BONE & ~(1 << RS_BONE_WAIST) : 0;
    add_voice(f, cue, true);
  }
  RS_EACH_PART (overlay, one_handed ? one_handed : rs_setting_of(owner, RS_KEY_OVERLAYS)) {
    cue.clip = rs_clip_of(overlay);
    cue.key = one_handed ? "one_handed_overlays" : "overlays";
    cue.mix = mix_of_overlay(overlay);
    cue.hidden = hidden_from_overlay(owner, overlay);
    add_voice(f, cue, true);
  }
}

static rs_voice *start(rs_figure *f, rs_cue cue) {
  if (!add_voice(f, cue, false) || !f->voices[f->voice_count - 1].clip) return NULL;
  add_companions(f, &cue);
  uint32_t index = f->voice_count - 1;
  while (f->voices[index].is_companion) index--;
  return &f->voices[index];
}

rs_voice *rs_want_clip(rs_figure *f, rs_cue cue) {
  if (!cue.clip && !cue.is_expected) return NULL;
  cue = settled(f, cue);
  for (rs_voice *voice = f->voices; voice < f->voices + f->voice_count; voice++) {
    const rs_cue *own = &voice->cue;
    bool is_same = own->layer == cue.layer && own->clip == cue.clip && own->action == cue.action &&
                   own->key == cue.key && own->left == cue.left;
    if (!is_same || voice->released || voice->once || voice->is_companion) continue;
    voice->wanted = true;
    return voice->clip ? voice : NULL;
  }
  return start(f, cue);
}

rs_voice *rs_fire_clip(rs_figure *f, rs_cue cue) {
  cue = settled(f, cue);
  if (!clip_of(f, &cue)) {
    tell_start(f, &(rs_voice){.cue = cue});
    return NULL;
  }
  rs_cut_layer(f, cue.layer, NULL);
  rs_voice *voice = start(f, cue);
  if (voice) voice->once = true;
  return voice;
}

rs_voice *rs_leading(const rs_figure *f, rs_layer layer) {
  for (uint32_t i = f->voice_count; i-- > 0;) {
    rs_voice *voice = &f->voices[i];
    if (voice->cue.layer == layer && voice->clip && !voice->released && !voice->is_companion) return voice;
  }
  return NULL;
}

rs_layer rs_shared_layer(const rs_figure *f, const rs_voice *voice) {
  rs_layer own = voice->cue.layer;
  if (!voice->takes_turns || (own != RS_LAYER_MAIN_HOLD && own != RS_LAYER_OFF_HOLD)) return own;
  rs_layer acting = own == RS_LAYER_MAIN_HOLD ? RS_LAYER_MAIN_ACT : RS_LAYER_OFF_ACT;
  bool shares = false;
  for (const rs_voice *other = f->voices; other < f->voices + f->voice_count; other++) {
    if (other->cue.layer != acting || !other->clip) continue;
    if (!other->takes_turns) return own;
    shares = true;
  }
  return shares ? acting : own;
}

void rs_cut_layer(rs_figure *f, rs_layer layer, const char *why) {
  for (rs_voice *voice = f->voices; voice < f->voices + f->voice_count; voice++) {
    if (voice->cue.layer != layer || voice->released || voice->is_companion) continue;
    voice->released = true;
    if (!why || !voice->clip || !rs_emit(f->trace, "stop", rs_origin_of_value(voice->cue.clip))) continue;
    rs_with_text(f->trace, "text", voice->clip->clip->name);
    rs_with_text(f->trace, "action", rs_str_of(rs_key_row(voice->cue.action)->name));
    rs_with_why(f->trace, "%s", why);
  }
}

float rs_percent_played(const rs_voice *voice) {
  float length = voice->clip->clip->length;
  return length > 0 ? rs_min((float)((voice->elapsed + SLACK) / (double)length * 100), 100) : 100;
}

/* ---- Time and weight ---- */

static float time_in_clip(const rs_figure *f, const rs_voice *voice) {
  const rs_clip *clip = voice->clip->clip;
  double length = (double)clip->length;
  if (voice->cue.clock == RS_CLOCK_STRIDE) {
    return clip->length * (voice->cue.reversed ? 1 - f->gait.phase : f->gait.phase);
  }
  bool loops = voice->cue.clock == RS_CLOCK_LOOP || (clip->loop == RS_PLAY_LOOP && !voice->once && voice->limit < 0);
  if (loops && length > 0) return (float)(voice->elapsed - floor(voice->elapsed / length) * length);
  return rs_clamp((float)voice->elapsed, 0, voice->limit < 0 ? clip->length : voice->limit);
}

static float fade_of(const rs_voice *voice) {
  const rs_cue *cue = &voice->cue;
  const rs_value *transition = rs_setting_of(cue, RS_KEY_TRANSITION_SECONDS);
  if (transition || rs_is_phase(cue)) {
    return transition ? transition->number : rs_key_row(RS_KEY_TRANSITION_SECONDS)->number;
  }
  if (cue->fade_in > 0 && !voice->released) return cue->fade_in;
  if (cue->fade != 0) return rs_max(cue->fade, 0);
  return rs_assumed(cue->layer <= RS_LAYER_GAIT                  ? RS_ASSUMED_GAIT_FADE
                    : voice->once || cue->layer == RS_LAYER_JUMP ? RS_ASSUMED_ACTION_FADE
                                                                 : RS_ASSUMED_STATE_FADE);
}

static float step_over(float seconds) {
  return seconds > RS_TICK_SECONDS ? RS_TICK_SECONDS / seconds + (float)SLACK : 1;
}

static float blend_of(rs_figure *f, rs_voice *voice) {
  const rs_value *settings = voice->cue.settings;
  const rs_value *blending = rs_part_of(settings, RS_KEY_BLENDING);
  if (!blending) return 1;
  float step = step_over(rs_part_number(settings, RS_KEY_BLEND_SECONDS));
  voice->ramp = rs_clamp(voice->ramp + (rs_work_out(f, settings, RS_KEY_BLEND_CONDITION) != 0 ? step : -step), 0, 1);
  float ramp =
      rs_lerp(rs_part_number(blending, RS_KEY_BLEND_FROM), rs_part_number(blending, RS_KEY_BLEND_TO), voice->ramp);
  return rs_min(ramp * rs_work_out(f, settings, RS_KEY_BLEND_MODIFIER), 1);
}

/* What a newer clip replaces fades out as fast as that fades in, so that their weights add up to 1. */
static const rs_voice *pacer_of(const rs_figure *f, const rs_voice *voice) {
  if (!voice->released) return voice;
  rs_layer layer = rs_shared_layer(f, voice);
  for (const rs_voice *newer = f->voices + f->voice_count - 1; newer > voice; newer--) {
    bool fades_in = newer->clip && !newer->released && !newer->is_companion && newer->level < 1;
    if (fades_in && rs_shared_layer(f, newer) == layer) return newer;
  }
  return voice;
}

static void advance(rs_figure *f, rs_voice *voice) {
  const rs_value *settings = voice->cue.settings;
  voice->released |= !voice->wanted && !voice->once;
  voice->wanted = false;
  if (!voice->clip) return;
  float step = step_over(fade_of(pacer_of(f, voice)));
  voice->level = rs_clamp(voice->level + (voice->released ? -step : step), 0, 1);
  if (voice->cue.clock != RS_CLOCK_DRIVEN && rs_work_out(f, settings, RS_KEY_TIMER_CONDITION) != 0) {
    voice->elapsed +=
        (double)rs_min(voice->speed * rs_work_out(f, settings, RS_KEY_TIMER_MODIFIER), 1e6F) / RS_TICKS_PER_SECOND;
  }
  voice->time = time_in_clip(f, voice);
  voice->weight = voice->level * voice->gain * blend_of(f, voice);
  voice->released |= voice->once && voice->cue.clock != RS_CLOCK_LOOP && rs_percent_played(voice) >= 100;
}

static void follow(const rs_figure *f, rs_voice *companion, const rs_voice *owner) {
  companion->elapsed = owner->elapsed;
  companion->once = owner->once;
  companion->level = owner->level;
  companion->weight = owner->weight;
  companion->released = owner->released;
  if (companion->clip) companion->time = time_in_clip(f, companion);
}

void rs_advance_voices(rs_figure *f) {
  const rs_voice *owner = f->voices;
  for (rs_voice *voice = f->voices; voice < f->voices + f->voice_count; voice++) {
    if (voice->is_companion) {
      follow(f, voice, owner);
    } else {
      advance(f, voice);
      owner = voice;
    }
  }
  uint32_t kept = 0;
  for (uint32_t i = 0; i < f->voice_count; i++) {
    if (!f->voices[i].released || f->voices[i].level > 0) f->voices[kept++] = f->voices[i];
  }
  f->voice_count = kept;
}
