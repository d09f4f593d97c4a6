/* How a segment gets from one keyframe to the next. */
#ifndef RS_CLIP_EASING_H
#define RS_CLIP_EASING_H

#include "base/easing.h"
#include "base/spelling.h"

typedef enum {
  RS_MOTION_LINEAR,
  RS_MOTION_HOLD, /* It stays at the first keyframe until the next. */
  RS_MOTION_BEZIER,
  RS_MOTION_CATMULL_ROM,
  RS_MOTION_STEPS,    /* Linear, with the progress rounded down to some number of steps. */
  RS_MOTION_GECKOLIB, /* Linear, with the progress eased by one of GeckoLib's curves. */
  RS_MOTION_PENNER,   /* The same, with the usual curves, which take no argument. */
} rs_motion_kind;

typedef struct {
  rs_motion_kind kind;
  rs_curve curve;
  rs_ease_end end;
} rs_motion;

/* Reads one of GeckoLib's easing names, in any letter case. */
bool rs_find_motion(rs_str name, rs_motion *motion);
/* Reads one of the usual curves' names, without letter case, "_", "-" and spaces. */
bool rs_find_penner_motion(rs_str name, rs_motion *motion);
/* The name of the curve of an eased motion, such as "easeInSine". */
const char *rs_curve_name(rs_motion motion);
/* Counts through the names that rs_find_motion reads. NULL after the last. */
const char *rs_motion_name(uint32_t index);
void rs_offer_motions(rs_speller *speller);

/* What a motion's argument is when the keyframe gives none. */
float rs_default_argument(rs_motion motion);
float rs_ease(rs_motion motion, float progress, float argument);

#endif
