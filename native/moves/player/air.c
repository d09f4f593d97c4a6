/* Jumps, falls, dives and landings. */
#include "base/number.h"
#include "moves/player/figure.h"

/* The time in `jump`, up to `latest`, whose pose is nearest to the start of `contact`. */
static float nearest_time(rs_library *library, const rs_played_clip *jump, const rs_played_clip *contact,
                          float latest) {
  enum { TRIES = 60 };
  rs_clip_pose *poses = library->poses;
  float best = 0;
  float least = INFINITY;
  rs_pose_clip(library, contact, 0, &poses[0]);
  for (int i = 0; i <= TRIES; i++) {
    float time = rs_min(latest, jump->clip->length) * (float)i / TRIES;
    float distance = 0;
    rs_pose_clip(library, jump, time, &poses[1]);
    for (int k = 0; k < RS_PLAYER_BONES * RS_POSE_FLOATS; k++) {
      float difference = poses[0].values[k / RS_POSE_FLOATS][k % RS_POSE_FLOATS] -
                         poses[1].values[k / RS_POSE_FLOATS][k % RS_POSE_FLOATS];
      distance += difference * difference;
    }
    if (distance < least) best = time;
    least = rs_min(least, distance);
  }
  return best;
}

static void begin_jump(rs_figure *f) {
  rs_air *air = &f->air;
  const rs_value *jump = rs_body_action(f, RS_KEY_JUMP);
  const rs_value *families[] = {f->body.sprinting ? rs_part_of(jump, RS_KEY_JUMP_RUNNING) : NULL,
                                rs_part_of(jump, f->body.moving ? RS_KEY_JUMP_MOVING : RS_KEY_JUMP_IDLE), jump};
  const char *why = f->body.sprinting ? "the player jumps out of a sprint"
                    : f->body.moving  ? "the player jumps out of a walk"
                                      : "the player jumps";
  rs_key_id due = air->left_is_due ? RS_KEY_JUMP_LEFT : RS_KEY_JUMP_RIGHT;
  rs_key_id other = air->left_is_due ? RS_KEY_JUMP_RIGHT : RS_KEY_JUMP_LEFT;
  rs_cue cue = rs_body_cue(f, RS_LAYER_JUMP, RS_KEY_JUMP, due, why);
  cue.clip = NULL;
  for (size_t i = 0; i < RS_COUNT(families) && !cue.clip; i++) {
    const rs_value *family = families[i];
    cue.clip = rs_part_of(family, rs_part_of(family, due) ? due : other);
    air->contact = rs_part_of(rs_part_of(family, RS_KEY_JUMP_CONTACT) ? family : jump, RS_KEY_JUMP_CONTACT);
  }
  if (cue.clip) cue.key = cue.clip->key->name;
  cue.is_expected = true;
  air->left_is_due = !air->left_is_due;
  rs_voice *voice = rs_fire_clip(f, cue);
  const rs_played_clip *contact = rs_clip_of_cue(f, (rs_cue){.clip = air->contact});
  if (!voice || !contact) air->contact = NULL;
  if (!voice) return;
  rs_cut_layer(f, RS_LAYER_LANDING, NULL); /* It lies above, and would hide the jump. */
  voice->once = false;                     /* It holds for as long as the player is in the air. */
  voice->limit = contact ? nearest_time(f->library, voice->clip, contact, rs_part_number(jump, RS_KEY_CONTACT_SECONDS))
                         : voice->clip->clip->length;
}

/* ---- Landing ---- */

static bool reaches(const rs_figure *f, const rs_value *landing, rs_key_id distance, rs_key_id velocity) {
  return f->body.fall_distance >= rs_part_number(landing, distance) ||
         f->body.impact >= rs_part_number(landing, velocity);
}

static bool land_heroically(rs_figure *f) {
  rs_cue cue = rs_body_cue(f, RS_LAYER_LANDING, RS_KEY_HEROIC_LANDING, RS_KEY_CLIP, "the player lands, sneaking");
  if (!rs_is_on(f, RS_INPUT_SNEAKING) || f->body.fall_distance < rs_part_number(cue.settings, RS_KEY_HEROIC_DISTANCE)) {
    return false;
  }
  bool is_long = f->body.fall_distance >= rs_part_number(rs_body_action(f, RS_KEY_FALLING), RS_KEY_FREE_DISTANCE);
  if (is_long && rs_part_of(cue.settings, RS_KEY_HEROIC_LONG)) {
    cue = rs_body_cue(f, RS_LAYER_LANDING, RS_KEY_HEROIC_LANDING, RS_KEY_HEROIC_LONG, cue.why);
  }
  return rs_fire_clip(f, cue);
}

static void land(rs_figure *f) {
  const rs_body *body = &f->body;
  float contact_seconds = rs_part_number(rs_body_action(f, RS_KEY_JUMP), RS_KEY_CONTACT_SECONDS);
  if (f->air.contact && body->air_ticks < rs_ticks_of(contact_seconds)) {
    rs_cue cue = rs_body_cue(f, RS_LAYER_LANDING, RS_KEY_JUMP, RS_KEY_JUMP_CONTACT,
                             "the player lands before landing_before_seconds");
    cue.clip = f->air.contact;
    cue.mix = RS_MIX_ADD;
    cue.fade = -1;
    rs_fire_clip(f, cue);
    return;
  }
  if (land_heroically(f)) return;
  const rs_value *landing = rs_body_action(f, RS_KEY_LANDING);
  rs_key_id key = reaches(f, landing, RS_KEY_HEAVY_DISTANCE, RS_KEY_HEAVY_VELOCITY)     ? RS_KEY_LAND_HEAVY
                  : reaches(f, landing, RS_KEY_MEDIUM_DISTANCE, RS_KEY_MEDIUM_VELOCITY) ? RS_KEY_LAND_MEDIUM
                                                                                        : RS_KEY_LAND_LIGHT;
  /* A pack without landings is not told so after every hop. */
  bool is_hard = key != RS_KEY_LAND_LIGHT;
  rs_key_id lighter = is_hard && rs_part_of(landing, RS_KEY_LAND_MEDIUM) ? RS_KEY_LAND_MEDIUM : RS_KEY_LAND_LIGHT;
  if (!rs_part_of(landing, key) && rs_part_of(landing, lighter)) key = lighter;
  rs_cue cue = rs_body_cue(f, RS_LAYER_LANDING, RS_KEY_LANDING, key, "the player lands");
  cue.is_expected = landing || is_hard;
  if (f->trace->kept) {
    cue.why = rs_str_format(&f->trace->arena, "the player lands after %s blocks, at %s blocks a tick%c",
                            rs_number_text(rs_round(body->fall_distance * 100) / 100).text,
                            rs_number_text(rs_round(body->impact * 100) / 100).text, '\0')
                  .text;
  }
  rs_voice *voice = cue.why ? rs_fire_clip(f, cue) : NULL;
  float full = rs_part_number(landing, RS_KEY_FULL_STRENGTH);
  if (voice && cue.mix == RS_MIX_ADD && full > 0) voice->gain = rs_min(body->fall_distance / full, 1);
}

/* ---- Falling ---- */

static bool has_passed(const rs_figure *f, const rs_value *falling, rs_key_id distance, rs_key_id velocity) {
  return f->body.fall_distance >= rs_part_number(falling, distance) &&
         f->body.impact >= rs_part_number(falling, velocity);
}

static void play_fall(rs_figure *f) {
  const rs_value *falling = rs_body_action(f, RS_KEY_FALLING);
  if (f->body.rise >= 0 || f->body.fall_distance < rs_part_number(falling, RS_KEY_FALL_TRIGGER)) return;
  bool is_free =
      rs_part_of(falling, RS_KEY_FALL_FREE) && has_passed(f, falling, RS_KEY_FREE_DISTANCE, RS_KEY_FREE_VELOCITY);
  rs_cue cue = rs_body_cue(f, RS_LAYER_STATE, RS_KEY_FALLING, is_free ? RS_KEY_FALL_FREE : RS_KEY_FALL_NORMAL,
                           is_free ? "the fall has passed free_fall_distance" : "the fall has passed trigger_distance");
  const rs_value *response = rs_part_of(falling, RS_KEY_FALL_RESPONSE);
  cue.is_expected = true;
  cue.fade_in = 1 / rs_max(response ? response->number : rs_assumed(RS_ASSUMED_FALL_RESPONSE), 0.01F);
  rs_want_clip(f, cue);
  if (!has_passed(f, falling, RS_KEY_EFFECT_DISTANCE, RS_KEY_EFFECT_VELOCITY)) return;
  cue = rs_body_cue(f, RS_LAYER_STATE, RS_KEY_FALLING, RS_KEY_FALL_EFFECT, "the fall has passed effect_distance");
  cue.mix = RS_MIX_ADD;
  rs_want_clip(f, cue);
}

/* ---- Dives ---- */

static void begin_dive(rs_figure *f) {
  rs_air *air = &f->air;
  bool lava = f->body.below == RS_LAVA;
  rs_key_id action = lava ? RS_KEY_LAVA_DIVE : RS_KEY_WATER_DIVE;
  const rs_value *dive = rs_body_action(f, action);
  float trigger = rs_part_number(dive, lava ? RS_KEY_LAVA_TRIGGER : RS_KEY_DIVE_TRIGGER);
  bool tucks = rs_part_of(dive, RS_KEY_SNEAK_AIR) || rs_part_of(dive, RS_KEY_LATE_SNEAK_AIR);
  const rs_value *chance = rs_part_of(dive, RS_KEY_ALTERNATE_CHANCE);
  bool alternates = !tucks && rs_part_of(dive, RS_KEY_ALTERNATE_AIR) &&
                    (!rs_part_of(dive, RS_KEY_DIVE_AIR) ||
                     rs_roll(f) < (chance ? chance->number : rs_assumed(RS_ASSUMED_ALTERNATE_CHANCE)));
  rs_key_id key = lava ? RS_KEY_LAVA_POSE : alternates ? RS_KEY_ALTERNATE_AIR : RS_KEY_DIVE_AIR;
  if (!rs_part_of(dive, key) && !(lava && dive)) {
    rs_tell_skipped(f, action, dive, "no dive", "no clip is bound to %s.%s", rs_key_row(action)->name,
                    rs_key_row(key)->name);
  } else if (f->body.peak < (double)trigger) {
    rs_tell_skipped(f, action, dive, "no dive", "the fall is shorter than trigger_distance, which is %s",
                    rs_number_text(trigger).text);
  } else {
    air->dive_air = key;
    air->dive_loop = alternates ? RS_KEY_ALTERNATE_LOOP : RS_KEY_DIVE_LOOP;
    air->dive_ticks = air->wet_ticks = 0;
    air->tuck_chosen = lava;
  }
}

/* A dive always starts as the plain one, even when the sneak key is already held. */
static void choose_tuck(rs_figure *f, const rs_value *dive) {
  rs_air *air = &f->air;
  if (air->tuck_chosen || air->dive_ticks == 0 || !rs_is_on(f, RS_INPUT_SNEAKING)) return;
  bool early = air->dive_ticks <= rs_ticks_of(rs_part_number(dive, RS_KEY_SNEAK_WINDOW));
  rs_key_id tuck = early ? RS_KEY_SNEAK_AIR : RS_KEY_LATE_SNEAK_AIR;
  air->tuck_chosen = true;
  if (rs_part_of(dive, tuck)) {
    air->dive_air = tuck;
    air->dive_loop = early ? RS_KEY_SNEAK_LOOP : RS_KEY_LATE_SNEAK_LOOP;
  } else {
    rs_tell_skipped(f, RS_KEY_WATER_DIVE, dive, "no tuck", "the sneak is %s, and no clip is bound to water_dive.%s",
                    early ? "early" : "late", rs_key_row(tuck)->name);
  }
}

static rs_voice *want_dive_part(rs_figure *f, rs_key_id key, rs_mix_kind mix, const char *why) {
  rs_cue cue = rs_body_cue(f, RS_LAYER_STATE, rs_key_row(key)->parent, key, why);
  cue.mix = mix;
  if (cue.action == RS_KEY_WATER_DIVE) {
    cue.fade_in = rs_max(rs_part_number(cue.settings, RS_KEY_DIVE_ENTRY_BLEND), RS_TICK_SECONDS);
    cue.fade = rs_max(rs_part_number(cue.settings, RS_KEY_DIVE_SWIM_BLEND), RS_TICK_SECONDS);
  }
  return rs_want_clip(f, cue);
}

static void play_dive(rs_figure *f) {
  rs_air *air = &f->air;
  const rs_value *dive = rs_body_action(f, RS_KEY_WATER_DIVE);
  bool wet = f->body.stance != RS_AIRBORNE;
  air->wet_ticks += wet;
  if (wet && (!rs_is_on(f, RS_INPUT_FLUID) || rs_is_carried(f->body.stance) ||
              air->wet_ticks > rs_ticks_of(rs_assumed(RS_ASSUMED_DIVE_SECONDS)))) {
    air->dive_air = RS_KEY_NONE;
    return;
  }
  if (air->dive_air == RS_KEY_LAVA_POSE) {
    want_dive_part(f, RS_KEY_LAVA_POSE, RS_MIX_REPLACE, "the player falls toward lava");
    want_dive_part(f, wet ? RS_KEY_LAVA_CONTACT : RS_KEY_LAVA_AIR, RS_MIX_ADD,
                   wet ? "the player enters the lava" : "the player falls toward lava");
    return;
  }
  if (!wet) choose_tuck(f, dive);
  air->dive_ticks++;
  bool tucked = air->dive_air == RS_KEY_SNEAK_AIR || air->dive_air == RS_KEY_LATE_SNEAK_AIR;
  if (wet && !tucked && rs_part_of(dive, RS_KEY_DIVE_CONTACT)) {
    want_dive_part(f, RS_KEY_DIVE_CONTACT, RS_MIX_REPLACE, "the player enters the water");
  } else {
    rs_voice *voice = want_dive_part(f, air->dive_air, RS_MIX_REPLACE,
                                     tucked ? "the player sneaks in a dive" : "the player falls toward water");
    if (voice && wet && tucked) voice->speed = 0; /* It keeps its last pose. */
  }
  if (wet) want_dive_part(f, air->dive_loop, RS_MIX_ADD, "the player enters the water");
}

void rs_play_air(rs_figure *f) {
  const rs_body *body = &f->body;
  if (body->jumped) begin_jump(f);
  if (body->jumped || body->dropped) f->air.dive_air = RS_KEY_NONE;
  if (body->dropped && body->below != RS_DRY) begin_dive(f);
  if (f->air.dive_air) play_dive(f);
  if (body->stance == RS_AIRBORNE && !f->air.dive_air) play_fall(f);
  rs_voice *jump = rs_leading(f, RS_LAYER_JUMP);
  if (jump) jump->wanted = body->stance == RS_AIRBORNE;
  if (body->landed && (body->stance == RS_STANDING || body->stance == RS_CRAWLING) && !f->air.dive_air) land(f);
  if (body->stance != RS_AIRBORNE) f->air.contact = NULL;
}
