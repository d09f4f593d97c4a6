#include "rig/easings.h"

bool rs_find_rig_easing(rs_str name, rs_motion *motion) {
  if (!rs_find_motion(name, motion) || motion->kind == RS_MOTION_CATMULL_ROM) return false;
  if (rs_str_ends_any_case(name, "Quint")) motion->curve = RS_CURVE_QUINT;
  return true;
}

rs_easing_argument rs_rig_easing_argument(rs_motion motion) {
  if (motion.kind == RS_MOTION_STEPS) return (rs_easing_argument){"steps", 5, 2, 100, 1};
  switch (motion.curve) {
    case RS_CURVE_BACK: return (rs_easing_argument){"overshoot", 1, 0, 10, 0.1F};
    case RS_CURVE_ELASTIC: return (rs_easing_argument){"bounciness", 1, 0, 10, 0.1F};
    case RS_CURVE_BOUNCE: return (rs_easing_argument){"bounciness", 0.25F, 0, 1, 0.05F};
    default: return (rs_easing_argument){.usual = 1};
  }
}
