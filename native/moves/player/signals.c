/* The values that expressions read, and the variables. */
#include "moves/player/figure.h"

float rs_roll(rs_figure *f) {
  f->dice += 0x9E3779B9U;
  return rs_moves_random(f->dice, 0);
}

static float variable_value(const void *context, rs_str name) {
  const rs_figure *f = context;
  uint32_t index = rs_find_variable(&f->library->variables, name);
  return index < f->library->variables.all.count ? f->variables[index] : NAN;
}

static void tell_failure(rs_figure *f, const rs_value *value, const char *why) {
  rs_trace *trace = f->trace;
  rs_str key = {(const char *)&value, sizeof(uintptr_t)};
  if (!trace->kept || rs_map_find(&f->failed, key)) return;
  rs_map_add(&trace->arena, &f->failed, rs_str_copy(&trace->arena, key), NULL);
  rs_emit(trace, "skipped", rs_origin_of_value(value));
  rs_with_text(trace, "text", value->name.length > 0 ? value->name : rs_str_of(value->key->name));
  rs_with_why(trace, "%s", why);
  rs_with_condition(trace, value->text);
}

static float evaluate(rs_figure *f, const rs_value *value, float fallback) {
  if (!value->is_expression) return value->number;
  bool reads_variables = value->key->parent != RS_KEY_CANDIDATE;
  rs_moves_names names = {f->signals, reads_variables ? variable_value : NULL, f, f->library->stage->seed};
  float result = rs_moves_evaluate(value->expression, &names);
  if (rs_is_finite(result)) return result;
  tell_failure(f, value, "its expression fails, so it takes its default");
  return fallback;
}

float rs_work_out(rs_figure *f, const rs_value *owner, rs_key_id id) {
  const rs_moves_key *key = rs_key_row(id);
  const rs_value *value = rs_part_of(owner, id);
  float result = value ? evaluate(f, value, key->number) : key->number;
  return key->flags & RS_KEY_HAS_LOW ? rs_max(result, key->low) : result;
}

static void update_variables(rs_figure *f) {
  const rs_variables *variables = &f->library->variables;
  for (uint32_t i = 0; i < variables->all.count; i++) {
    const rs_value *value = variables->all.items[i].value;
    if (variables->all.items[i].stuck) {
      tell_failure(f, value, "it is part of a loop of variables, or depends on one, so it stays 0");
      continue;
    }
    float result = evaluate(f, value, 0);
    f->variables[i] = rs_str_has_prefix(value->name, "varb.") ? (float)(result != 0) : result;
  }
}

static void ease(rs_figure *f, rs_signal signal, float target) {
  float step = RS_TICK_SECONDS / rs_assumed(RS_ASSUMED_GAIT_FADE);
  f->signals[signal] = rs_clamp(target, f->signals[signal] - step, f->signals[signal] + step);
}

static void update_motion(rs_figure *f) {
  const rs_body *body = &f->body;
  float *signals = f->signals;
  ease(f, RS_SIGNAL_LIMB_SPEED, rs_min(body->speed / rs_assumed(RS_ASSUMED_FULL_LIMB_SPEED), 1));
  ease(f, RS_SIGNAL_CROUCH_MODIFIER, f->inputs[RS_INPUT_SNEAKING]);
  ease(f, RS_SIGNAL_SPRINT_WEIGHT, body->sprinting);
  ease(f, RS_SIGNAL_FORWARD, (float)(body->ahead > 0));
  ease(f, RS_SIGNAL_BACKWARD, (float)(body->ahead < 0));
  ease(f, RS_SIGNAL_LEFT, (float)(body->aside < 0));
  ease(f, RS_SIGNAL_RIGHT, (float)(body->aside > 0));
  float heading =
      f->inputs[RS_INPUT_YAW] + (body->ahead != 0 || body->aside != 0 ? rs_atan2(body->aside, body->ahead) : 0);
  signals[RS_SIGNAL_STRIDE_DISTANCE] = signals[RS_SIGNAL_HORIZONTAL_SPEED] = body->speed;
  signals[RS_SIGNAL_VERTICAL_SPEED] = signals[RS_SIGNAL_VELOCITY_Y] = body->rise;
  signals[RS_SIGNAL_SPEED] = sqrtf(body->speed * body->speed + body->rise * body->rise);
  signals[RS_SIGNAL_VELOCITY_X] = -rs_sin(heading) * body->speed;
  signals[RS_SIGNAL_VELOCITY_Z] = rs_cos(heading) * body->speed;
  signals[RS_SIGNAL_HEIGHT_ABOVE_GROUND] = signals[RS_SIGNAL_AIR_GAP] = (float)body->height;
  signals[RS_SIGNAL_FALL_DISTANCE] = body->fall_distance;
  signals[RS_SIGNAL_STILL_SECONDS] = (float)body->still_ticks * RS_TICK_SECONDS;
}

static float charge_of(const rs_grip *grip) {
  float ticks = grip->kit->use == RS_USE_CROSSBOW ? rs_assumed(RS_ASSUMED_CROSSBOW_TICKS)
                                                  : rs_part_number(grip->kit->sequence, RS_KEY_CHARGE_TICKS);
  return ticks > 0 ? rs_min((float)grip->use_ticks / ticks, 1) : 1;
}

void rs_update_signals(rs_figure *f) {
  static const struct {
    rs_signal signal;
    rs_input_id input;
  } GIVEN[] = {
      {RS_SIGNAL_IS_SNEAKING, RS_INPUT_SNEAKING},  {RS_SIGNAL_IS_SPRINTING, RS_INPUT_SPRINTING},
      {RS_SIGNAL_IS_BURNING, RS_INPUT_BURNING},    {RS_SIGNAL_IS_USING_ITEM, RS_INPUT_USING},
      {RS_SIGNAL_IS_ITEM_LOADED, RS_INPUT_LOADED}, {RS_SIGNAL_IS_VISUAL_HAND_LEFT, RS_INPUT_MAIN_ARM},
      {RS_SIGNAL_HEAD_PITCH, RS_INPUT_PITCH},      {RS_SIGNAL_PITCH, RS_INPUT_PITCH},
      {RS_SIGNAL_HEAD_YAW, RS_INPUT_YAW},          {RS_SIGNAL_YAW, RS_INPUT_YAW},
  };
  float *signals = f->signals;
  rs_stance stance = f->body.stance;
  const rs_grip *used = f->user >= 0 ? &f->grips[f->user] : NULL;
  for (size_t i = 0; i < RS_COUNT(GIVEN); i++) signals[GIVEN[i].signal] = f->inputs[GIVEN[i].input];
  update_motion(f);
  signals[RS_SIGNAL_IS_ON_GROUND] = (float)(stance == RS_STANDING || stance == RS_CRAWLING);
  signals[RS_SIGNAL_IS_SWIMMING] = (float)(stance == RS_SWIMMING);
  signals[RS_SIGNAL_IS_CLIMBING] = (float)(stance == RS_CLIMBING);
  signals[RS_SIGNAL_IS_CRAWLING] = (float)(stance == RS_CRAWLING);
  signals[RS_SIGNAL_IS_RIDING] = (float)(stance == RS_RIDING);
  signals[RS_SIGNAL_IS_BLOCKING] = (float)(used && used->kit->use == RS_USE_SHIELD);
  signals[RS_SIGNAL_ITEM_USE_TICKS] = used ? (float)used->use_ticks : 0;
  signals[RS_SIGNAL_ITEM_CHARGE] = used ? charge_of(used) : 0;
  signals[RS_SIGNAL_BODY_YAW] = f->body.body_yaw;
  signals[RS_SIGNAL_FLUID_DEPTH] = rs_is_on(f, RS_INPUT_FLUID) ? f->inputs[RS_INPUT_FLUID_DEPTH] : 0;
  signals[RS_SIGNAL_AGE] = (float)f->tick;
  signals[RS_SIGNAL_TIME] = (float)f->tick * RS_TICK_SECONDS;
  update_variables(f);
}
