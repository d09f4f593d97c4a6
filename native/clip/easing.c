#include "clip/easing.h"

#include "base/floats.h"
#include "base/fold.h"

/* clang-format off */
#define CURVES(name, curve)                                      \
  {"easeIn" name, {RS_MOTION_GECKOLIB, curve, RS_EASE_IN}},      \
  {"easeOut" name, {RS_MOTION_GECKOLIB, curve, RS_EASE_OUT}},    \
  {"easeInOut" name, {RS_MOTION_GECKOLIB, curve, RS_EASE_IN_OUT}}
/* clang-format on */

static const struct {
  const char *name;
  rs_motion motion;
} MOTIONS[] = {
    {"linear", {.kind = RS_MOTION_LINEAR}}, {"none", {.kind = RS_MOTION_LINEAR}},
    {"step", {.kind = RS_MOTION_STEPS}},    {"catmullrom", {.kind = RS_MOTION_CATMULL_ROM}},
    CURVES("Sine", RS_CURVE_SINE),          CURVES("Quad", RS_CURVE_QUAD),
    CURVES("Cubic", RS_CURVE_CUBIC),        CURVES("Quart", RS_CURVE_QUART),
    CURVES("Quint", RS_CURVE_QUINT),        CURVES("Expo", RS_CURVE_EXPO),
    CURVES("Circ", RS_CURVE_CIRC),          CURVES("Back", RS_CURVE_BACK),
    CURVES("Elastic", RS_CURVE_ELASTIC),    CURVES("Bounce", RS_CURVE_BOUNCE),
};

bool rs_find_motion(rs_str name, rs_motion *motion) {
  for (size_t i = 0; i < RS_COUNT(MOTIONS); i++) {
    if (!rs_str_equal_any_case(name, rs_str_of(MOTIONS[i].name))) continue;
    *motion = MOTIONS[i].motion;
    /* GeckoLib's easeInQuint is of the fourth power, though its other two quints are of the fifth. */
    if (motion->curve == RS_CURVE_QUINT && motion->end == RS_EASE_IN) motion->curve = RS_CURVE_QUART;
    return true;
  }
  return false;
}

bool rs_find_penner_motion(rs_str name, rs_motion *motion) {
  for (size_t i = 0; i < RS_COUNT(MOTIONS); i++) {
    if (MOTIONS[i].motion.kind != RS_MOTION_GECKOLIB || !rs_same_folded(name, rs_str_of(MOTIONS[i].name))) continue;
    *motion = (rs_motion){RS_MOTION_PENNER, MOTIONS[i].motion.curve, MOTIONS[i].motion.end};
    return true;
  }
  return false;
}

const char *rs_curve_name(rs_motion motion) {
  for (size_t i = 0; i < RS_COUNT(MOTIONS); i++) {
    rs_motion row = MOTIONS[i].motion;
    if (row.kind == RS_MOTION_GECKOLIB && row.curve == motion.curve && row.end == motion.end) return MOTIONS[i].name;
  }
  return "linear";
}

const char *rs_motion_name(uint32_t index) { return index < RS_COUNT(MOTIONS) ? MOTIONS[index].name : NULL; }

void rs_offer_motions(rs_speller *speller) { RS_OFFER_TABLE(speller, MOTIONS); }

float rs_default_argument(rs_motion motion) {
  return motion.kind == RS_MOTION_STEPS ? 2 : motion.curve == RS_CURVE_BOUNCE ? 0.5F : 1;
}

/* The lowest of four parabolas. */
static float geckolib_bounce(float t, float bounciness) {
  static const float STEEPNESS[] = {30.25F, 121, 484};
  static const float CENTRE[] = {6.0F / 11, 9.0F / 11, 10.5F / 11};
  float lowest = 7.5625F * t * t;
  float height = 1;
  for (int i = 0; i < 3; i++) {
    height *= bounciness;
    lowest = rs_min(lowest, STEEPNESS[i] * height * (t - CENTRE[i]) * (t - CENTRE[i]) + 1 - height);
  }
  return lowest;
}

static float geckolib_in(rs_curve curve, float t, float argument) {
  switch (curve) {
    case RS_CURVE_EXPO: return rs_pow(2, 10 * t - 10);
    case RS_CURVE_BOUNCE: return geckolib_bounce(t, argument);
    case RS_CURVE_ELASTIC: {
      float damping = rs_cos(90 * t);
      return 1 - damping * damping * damping * rs_cos(180 * argument * t);
    }
    default: return rs_penner_in(curve, t, RS_BACK_OVERSHOOT * argument);
  }
}

float rs_ease(rs_motion motion, float progress, float argument) {
  if (motion.kind == RS_MOTION_GECKOLIB) return rs_ease_with(geckolib_in, motion.curve, motion.end, progress, argument);
  if (motion.kind == RS_MOTION_PENNER) return rs_penner(motion.curve, motion.end, progress);
  if (motion.kind != RS_MOTION_STEPS) return progress;
  float steps = rs_max(rs_floor(argument), 2);
  return rs_floor(progress * steps) / steps;
}
