/* Off the ground, or on odd ground: riding, gliding, flying, climbing, swimming, wading and fences. */
#include "moves/player/figure.h"

static rs_cue expected(const rs_figure *f, rs_key_id action, rs_key_id key, const char *why) {
  rs_cue cue = rs_body_cue(f, RS_LAYER_STATE, action, key, why);
  cue.is_expected = true;
  return cue;
}

/* A pose is added to the loop that runs under it. */
static rs_voice *want_pose(rs_figure *f, rs_cue pose, rs_key_id loop_key) {
  rs_cue loop = pose;
  loop.layer = RS_LAYER_IDLE;
  loop.key = rs_key_row(loop_key)->name;
  loop.clip = loop_key ? rs_part_of(pose.settings, loop_key) : NULL;
  loop.is_expected = false;
  loop.mix = pose.mix = RS_MIX_ADD;
  pose.is_expected = !loop.clip;
  rs_voice *voice = rs_want_clip(f, pose);
  return loop.clip ? rs_want_clip(f, loop) : voice;
}

static void ride(rs_figure *f) {
  const rs_value *rule = f->ride;
  rs_cue pose = {
      RS_LAYER_STATE, RS_KEY_RIDING,
      "pose",         rs_part_of(rule, RS_KEY_RIDE_POSE),
      rule,           .why = rule ? "this is the last rule that has the vehicle" : "no rule has the vehicle"};
  bool under_way = rs_part_of(rule, RS_KEY_RIDE_MOVING) && f->body.speed > 0 &&
                   f->body.speed >= rs_part_number(rule, RS_KEY_RIDE_THRESHOLD);
  want_pose(f, pose, under_way ? RS_KEY_RIDE_MOVING : f->ride_has_idle ? RS_KEY_RIDE_IDLE : RS_KEY_NONE);
}

bool rs_holds_rocket(const rs_figure *f) {
  return rs_is_one_of(f->grips[RS_MAIN].next->item, "firework_rocket") ||
         rs_is_one_of(f->grips[RS_OFF].next->item, "firework_rocket");
}

void rs_set_off_rocket(rs_figure *f) {
  rs_cue cue = expected(f, RS_KEY_ELYTRA, RS_KEY_FIREWORK_USE, "the player sets off a rocket");
  cue.layer = RS_LAYER_STATE_SHOT;
  rs_fire_clip(f, cue);
  f->body.rocket_ticks = (uint32_t)rs_assumed(RS_ASSUMED_ROCKET_TICKS);
}

static void glide(rs_figure *f) {
  const rs_value *elytra = rs_body_action(f, RS_KEY_ELYTRA);
  bool fast = rs_part_of(elytra, RS_KEY_GLIDE_FAST) && f->body.speed >= rs_part_number(elytra, RS_KEY_GLIDE_THRESHOLD);
  rs_want_clip(f, expected(f, RS_KEY_ELYTRA, fast ? RS_KEY_GLIDE_FAST : RS_KEY_GLIDE_NORMAL,
                           fast ? "the glide has reached high_speed_threshold" : "the player glides"));
  rs_cue turning = rs_body_cue(f, RS_LAYER_STATE, RS_KEY_ELYTRA, RS_KEY_GLIDE_ROTATE, "the player turns in a glide");
  turning.mix = RS_MIX_ADD;
  if (f->body.look_ticks == 0) rs_want_clip(f, turning);
  const rs_voice *shot = rs_leading(f, RS_LAYER_STATE_SHOT);
  if (rs_holds_rocket(f) && !(shot && shot->once)) {
    rs_want_clip(
        f, rs_body_cue(f, RS_LAYER_STATE_SHOT, RS_KEY_ELYTRA, RS_KEY_FIREWORK_HOLD, "the player glides with a rocket"));
  }
}

static void climb(rs_figure *f) {
  static const rs_key_id CLIPS[2][5][2] = {
      {{RS_KEY_CLIMBING, RS_KEY_CLIMBING_UP}, {RS_KEY_CLIMBING, RS_KEY_CLIP}, {RS_KEY_CLIMB_UP, RS_KEY_CLIP}},
      {{RS_KEY_CLIMBING, RS_KEY_CLIMBING_DOWN},
       {RS_KEY_CLIMBING, RS_KEY_CLIP},
       {RS_KEY_CLIMBING, RS_KEY_CLIMBING_UP},
       {RS_KEY_CLIMB_DOWN, RS_KEY_CLIP},
       {RS_KEY_CLIMB_UP, RS_KEY_CLIP}},
  };
  const rs_value *climbing = rs_body_action(f, RS_KEY_CLIMBING);
  float rise = f->body.rise;
  if (rise != 0) f->air.climbs_down = rise < 0;
  rs_cue cue =
      expected(f, RS_KEY_CLIMBING, RS_KEY_CLIP, f->air.climbs_down ? "the player climbs down" : "the player climbs");
  size_t i = 0;
  for (; i < RS_COUNT(CLIPS[0]) && CLIPS[f->air.climbs_down][i][0]; i++) {
    rs_cue tried = expected(f, CLIPS[f->air.climbs_down][i][0], CLIPS[f->air.climbs_down][i][1], cue.why);
    if (tried.clip) cue = tried;
    if (tried.clip) break;
  }
  /* A clip that was made for going down is not played backward. */
  bool is_own = cue.action == RS_KEY_CLIMB_DOWN || (cue.clip && rs_value_id(cue.clip) == RS_KEY_CLIMBING_DOWN);
  float step = rs_part_of(climbing, RS_KEY_TIMER_EFFECT) ? (is_own ? fabsf(rise) : rise)
               : rise != 0                               ? RS_TICK_SECONDS
                                                         : 0;
  cue.clock = RS_CLOCK_LOOP;
  rs_voice *voice = rs_want_clip(f, cue);
  if (voice) voice->speed = step * RS_TICKS_PER_SECOND * rs_part_number(climbing, RS_KEY_TIMER_SCALE);
}

static void swim(rs_figure *f) {
  if (f->air.dive_air || (rs_fluid)f->inputs[RS_INPUT_FLUID] != RS_WATER) return;
  rs_key_id key = !f->body.moving                    ? RS_KEY_SWIM_VERTICAL
                  : rs_is_on(f, RS_INPUT_UNDERWATER) ? RS_KEY_SWIM_UNDER
                                                     : RS_KEY_SWIM_SURFACE;
  rs_cue cue = expected(f, RS_KEY_SWIMMING, key,
                        key == RS_KEY_SWIM_VERTICAL ? "the player floats upright"
                        : key == RS_KEY_SWIM_UNDER  ? "the player swims under water"
                                                    : "the player swims at the surface");
  rs_voice *voice = rs_want_clip(f, cue);
  if (!voice) return;
  voice->speed = rs_part_number(cue.settings, RS_KEY_TIMER_SCALE) *
                 (rs_is_on(f, RS_INPUT_SPRINTING) ? rs_part_number(cue.settings, RS_KEY_SWIM_SPRINT) : 1);
}

/* What is held may ask for less of the balancing. */
static void balance(rs_figure *f) {
  float share = 1;
  for (const rs_voice *held = f->voices; held < f->voices + f->voice_count; held++) {
    if (held->cue.action != RS_KEY_HAND_IN && held->cue.action != RS_KEY_POSE) continue;
    share = rs_min(share, rs_lerp(1, rs_part_number(held->cue.settings, RS_KEY_FENCE_BALANCE), held->level));
  }
  rs_voice *voice = want_pose(f, expected(f, RS_KEY_FENCE, RS_KEY_CLIP, "the player stands on a fence"), RS_KEY_NONE);
  if (voice) voice->gain = share;
}

void rs_play_stance(rs_figure *f) {
  switch (f->body.stance) {
    case RS_RIDING: ride(f); break;
    case RS_GLIDING: glide(f); break;
    case RS_FLYING:
      want_pose(f, expected(f, RS_KEY_CREATIVE_FLY, RS_KEY_CLIP, "the player flies"), RS_KEY_FLY_IDLE);
      break;
    case RS_CLIMBING: climb(f); break;
    case RS_SWIMMING: swim(f); break;
    case RS_STANDING:
      if (f->body.wading) {
        want_pose(f, expected(f, RS_KEY_WALK_ON_WATER, RS_KEY_CLIP, "the player wades"), RS_KEY_WADE_IDLE);
      }
      if (rs_is_on(f, RS_INPUT_ON_FENCE)) balance(f);
      break;
    default: break;
  }
}
