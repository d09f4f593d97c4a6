/* One clip, compiled and given its inputs, for those who bake it. */
#ifndef RS_CLIP_CURVES_H
#define RS_CLIP_CURVES_H

#include "clip/clip.h"

/* A value for a query or a variable, by a name as Molang writes it. */
typedef struct {
  rs_str name;
  rs_str text; /* Unless its pointer is NULL, the value is this string. */
  float number;
} rs_bake_input;

/* Zeroed options mean defaults. */
typedef struct {
  uint32_t seed;      /* Of Molang's random functions. */
  uint32_t max_steps; /* For each evaluation. 0: one million */
  const rs_bake_input *inputs;
  uint32_t input_count;
} rs_bake_options;

typedef struct {
  rs_scope scope;
  rs_machine machine;
  const rs_clip *clip;
  rs_inputs inputs;
} rs_curves;

/* No time wraps or stops short, whatever the clip's length. False when there is no memory; release it either way. */
bool rs_curves_open(rs_curves *curves, rs_arena *arena, const rs_clip_source *source, rs_bake_options options);
static inline void rs_curves_release(rs_curves *curves) { rs_machine_release(&curves->machine); }

static inline void rs_curves_sample(rs_curves *curves, const float *times, uint32_t count, float *poses) {
  rs_clip_sample(curves->clip, &curves->machine, &curves->inputs, times, count, poses);
}

/* How many times to sample in one call, and at least `fewest`. Each call sets every variable anew, so with many of them
 * the calls must be long. */
uint32_t rs_curves_batch(const rs_curves *curves, uint32_t fewest);

#endif
