#include "base/easing.h"

#include "base/floats.h"

float rs_ease_with(rs_in_curve *in, rs_curve curve, rs_ease_end end, float progress, float shape) {
  if (end == RS_EASE_IN) return in(curve, progress, shape);
  if (end == RS_EASE_OUT) return 1 - in(curve, 1 - progress, shape);
  return progress < 0.5F ? in(curve, 2 * progress, shape) / 2 : 1 - in(curve, 2 - 2 * progress, shape) / 2;
}

static float bounce_out(float t) {
  float centre = t < 1 / 2.75F ? 0 : t < 2 / 2.75F ? 1.5F : t < 2.5F / 2.75F ? 2.25F : 2.625F;
  float floor = t < 1 / 2.75F ? 0 : t < 2 / 2.75F ? 0.75F : t < 2.5F / 2.75F ? 0.9375F : 0.984375F;
  float offset = 2.75F * t - centre;
  return offset * offset + floor;
}

float rs_penner_in(rs_curve curve, float progress, float shape) {
  float t = progress;
  if (t == 0 || t == 1) return t;
  switch (curve) {
    case RS_CURVE_SINE: return 1 - rs_cos(90 * t);
    case RS_CURVE_QUAD: return t * t;
    case RS_CURVE_CUBIC: return t * t * t;
    case RS_CURVE_QUART: return t * t * t * t;
    case RS_CURVE_QUINT: return t * t * t * t * t;
    case RS_CURVE_EXPO: return rs_pow(2, 10 * t - 10);
    case RS_CURVE_CIRC: return 1 - sqrtf(1 - t * t);
    case RS_CURVE_BACK: return t * t * ((shape + 1) * t - shape);
    case RS_CURVE_ELASTIC: return rs_pow(2, 10 * t - 10) * rs_cos((t - 1) * 360 / shape);
    case RS_CURVE_BOUNCE: return 1 - bounce_out(1 - t);
  }
  return t;
}

float rs_penner(rs_curve curve, rs_ease_end end, float progress) {
  bool both = end == RS_EASE_IN_OUT;
  float shape = curve == RS_CURVE_BACK ? RS_BACK_OVERSHOOT * (both ? 1.525F : 1) : both ? 0.45F : 0.3F;
  return rs_ease_with(rs_penner_in, curve, end, progress, shape);
}
