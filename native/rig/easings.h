/* The easings of a rig's keyframes. They are GeckoLib's, but for the power of easeInQuint and the default arguments. */
#ifndef RS_RIG_EASINGS_H
#define RS_RIG_EASINGS_H

#include "clip/easing.h"

/* The one number that shapes some curves. */
typedef struct {
  const char *name; /* NULL for a curve that has none. */
  float usual;
  float least, most, step; /* What an editor offers. A file may hold any number. */
} rs_easing_argument;

/* False when a rig has no easing of that name. */
bool rs_find_rig_easing(rs_str name, rs_motion *motion);
rs_easing_argument rs_rig_easing_argument(rs_motion motion);

#endif
