/* The model of the player: where the body is, and how it moves. */
#include "moves/player/figure.h"

static bool is_immersed(const rs_figure *f) {
  return rs_is_on(f, RS_INPUT_FLUID) && (f->inputs[RS_INPUT_FLUID_DEPTH] > 1 || rs_is_on(f, RS_INPUT_UNDERWATER));
}

static rs_stance stance_of(const rs_figure *f) {
  if (rs_is_on(f, RS_INPUT_VEHICLE)) return RS_RIDING;
  if (rs_is_on(f, RS_INPUT_GLIDING)) return RS_GLIDING;
  if (rs_is_on(f, RS_INPUT_FLYING)) return RS_FLYING;
  if (rs_is_on(f, RS_INPUT_CLIMBING)) return RS_CLIMBING;
  if (f->body.height > 0) return RS_AIRBORNE;
  if (is_immersed(f)) return RS_SWIMMING;
  return rs_is_on(f, RS_INPUT_CRAWLING) ? RS_CRAWLING : RS_STANDING;
}

static float usual_speed(const rs_figure *f) {
  const rs_body *body = &f->body;
  switch (body->stance) {
    case RS_RIDING: return rs_assumed(RS_ASSUMED_RIDE_SPEED);
    case RS_GLIDING: return rs_assumed(body->rocket_ticks > 0 ? RS_ASSUMED_ROCKET_SPEED : RS_ASSUMED_GLIDE_SPEED);
    case RS_FLYING: return rs_assumed(RS_ASSUMED_FLY_SPEED);
    case RS_CLIMBING: return 0;
    default: break;
  }
  rs_assumed_id speed = body->stance == RS_SWIMMING || body->wading                     ? RS_ASSUMED_SWIM_SPEED
                        : body->stance == RS_CRAWLING || rs_is_on(f, RS_INPUT_SNEAKING) ? RS_ASSUMED_SNEAK_SPEED
                        : body->sprinting                                               ? RS_ASSUMED_SPRINT_SPEED
                                                                                        : RS_ASSUMED_WALK_SPEED;
  return rs_assumed(speed) * (f->user >= 0 ? rs_assumed(RS_ASSUMED_USING_SLOWDOWN) : 1);
}

static void take_off(rs_figure *f, const rs_deed *deed) {
  static const char *const CAUSES[RS_STANCES] = {
      [RS_RIDING] = "riding",       [RS_GLIDING] = "gliding",   [RS_FLYING] = "flying",     [RS_CLIMBING] = "climbing",
      [RS_AIRBORNE] = "in the air", [RS_SWIMMING] = "swimming", [RS_CRAWLING] = "crawling", [RS_STANDING] = ""};
  rs_body *body = &f->body;
  rs_stance stance = stance_of(f);
  bool falls = deed->id == RS_STEP_FALL;
  if (falls ? rs_is_carried(stance) : stance != RS_STANDING || body->jumped) {
    rs_tell_skipped(f, falls ? RS_KEY_FALLING : RS_KEY_JUMP, NULL, falls ? "fall ignored" : "jump ignored",
                    "the player is %s", CAUSES[body->jumped ? RS_AIRBORNE : stance]);
    return;
  }
  /* A fall out of a jump goes on from that jump. */
  if (stance != RS_AIRBORNE && !body->jumped) body->air_ticks = 0;
  if (falls) {
    body->dropped = true;
    body->rise = stance == RS_AIRBORNE || body->jumped ? body->rise : 0;
    body->height = body->peak = (double)deed->number;
    body->below = deed->choice == RS_FALL_AS_SET ? (rs_fluid)f->inputs[RS_INPUT_FLUID] : (rs_fluid)deed->choice;
    f->inputs[RS_INPUT_FLUID] = RS_DRY;
  } else {
    body->jumped = true;
    body->rise = rs_assumed(RS_ASSUMED_JUMP_SPEED);
    body->height = body->peak = 0;
    body->below = RS_DRY;
  }
}

/* The game moves the player by the speed, and then changes the speed. */
static void fly_free(rs_figure *f) {
  rs_body *body = &f->body;
  bool in_air = body->jumped || body->height > 0;
  if (!in_air || rs_is_carried(stance_of(f))) {
    body->height = body->peak = 0;
    body->rise = body->fall_distance = body->impact = 0;
    return;
  }
  body->air_ticks++;
  body->height += (double)body->rise;
  if (body->height > body->peak) body->peak = body->height;
  body->landed = body->height <= 0 || is_immersed(f);
  body->fall_distance = (float)(body->peak - fmax(body->height, 0));
  if (body->landed) body->height = 0;
  if (!body->landed) body->impact = rs_max(-body->rise, 0);
  body->rise = body->landed ? 0 : (body->rise - rs_assumed(RS_ASSUMED_GRAVITY)) * rs_assumed(RS_ASSUMED_DRAG);
  if (body->landed && !rs_is_on(f, RS_INPUT_FLUID)) f->inputs[RS_INPUT_FLUID] = (float)body->below;
}

static void look_around(rs_figure *f) {
  rs_body *body = &f->body;
  float yaw = f->inputs[RS_INPUT_YAW];
  body->look_ticks = yaw == body->last_yaw ? body->look_ticks + 1 : 0;
  body->last_yaw = yaw;
  if (!rs_stands_still(f)) body->body_yaw = yaw;
}

void rs_move_body(rs_figure *f) {
  rs_body *body = &f->body;
  body->jumped = body->dropped = body->landed = false;
  for (uint32_t i = 0; i < f->deed_count; i++) {
    if (f->deeds[i].id == RS_STEP_JUMP || f->deeds[i].id == RS_STEP_FALL) take_off(f, &f->deeds[i]);
  }
  fly_free(f);
  body->stance = stance_of(f);
  body->wading = body->stance == RS_STANDING && (rs_fluid)f->inputs[RS_INPUT_FLUID] == RS_WATER;
  body->ahead = f->inputs[RS_INPUT_FORWARD] - f->inputs[RS_INPUT_BACKWARD];
  body->aside = f->inputs[RS_INPUT_RIGHT] - f->inputs[RS_INPUT_LEFT];
  body->moving = body->ahead != 0 || body->aside != 0 || body->stance == RS_GLIDING;
  body->sprinting =
      rs_is_on_foot(body) && body->ahead > 0 && rs_is_on(f, RS_INPUT_SPRINTING) && !rs_is_on(f, RS_INPUT_SNEAKING);
  body->speed = !body->moving ? 0 : rs_is_on(f, RS_INPUT_SPEED) ? f->inputs[RS_INPUT_SPEED] : usual_speed(f);
  float upward = f->inputs[RS_INPUT_UP] - f->inputs[RS_INPUT_DOWN];
  if (body->stance == RS_CLIMBING) {
    body->rise = (upward != 0 ? upward : body->ahead) * rs_assumed(RS_ASSUMED_CLIMB_SPEED);
  }
  if (body->stance == RS_SWIMMING || body->stance == RS_FLYING) body->rise = upward * rs_assumed(RS_ASSUMED_SWIM_SPEED);
  body->still_ticks = rs_stands_still(f) ? body->still_ticks + 1 : 0;
  body->rocket_ticks -= body->rocket_ticks > 0;
  look_around(f);
}
