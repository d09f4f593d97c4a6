/* Robert Penner's easing curves. */
#ifndef RS_BASE_EASING_H
#define RS_BASE_EASING_H

#include "base/str.h"

typedef enum {
  RS_CURVE_SINE,
  RS_CURVE_QUAD,
  RS_CURVE_CUBIC,
  RS_CURVE_QUART,
  RS_CURVE_QUINT,
  RS_CURVE_EXPO,
  RS_CURVE_CIRC,
  RS_CURVE_BACK,
  RS_CURVE_ELASTIC,
  RS_CURVE_BOUNCE,
} rs_curve;

typedef enum { RS_EASE_IN, RS_EASE_OUT, RS_EASE_IN_OUT } rs_ease_end;

#define RS_BACK_OVERSHOOT 1.70158F

/* The "in" form of a family of curves, with a number that adjusts its shape. */
typedef float rs_in_curve(rs_curve curve, float progress, float shape);

/* Makes any form from the "in" form: "out" is it turned about its centre, and "in-out" is one after the other. */
float rs_ease_with(rs_in_curve *in, rs_curve curve, rs_ease_end end, float progress, float shape);

/* `shape` is the overshoot of a back curve and the period of an elastic one. */
float rs_penner_in(rs_curve curve, float progress, float shape);
/* The usual curves. `progress` is not clamped. */
float rs_penner(rs_curve curve, rs_ease_end end, float progress);

#endif
