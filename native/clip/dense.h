/* Samples a clip so closely that straight lines between the samples follow it, and fits few keys to those. Private to
 * this folder. */
#ifndef RS_CLIP_DENSE_H
#define RS_CLIP_DENSE_H

#include "clip/convert.h"

typedef struct rs_dense_sample rs_dense_sample;
struct rs_dense_sample {
  float time;
  bool regular; /* It is on the grid or at a key, and was not added to follow a bend. */
  bool at_key;  /* Of some track of the source. */
  const float *pose;
  rs_dense_sample *next;
};

/* Track `t` is the three floats of a pose from `3 * t` on. */
typedef struct {
  rs_arena *arena;
  rs_curves *curves;
  const rs_remap *remap;
  uint32_t track_count;
  const bool *noisy; /* For each track: it has no course to follow between the regular samples. */
  float tolerance;
  bool endless; /* It changes after its last key, though it does not read the time. */
  rs_dense_sample *first;
  uint32_t count;
} rs_dense;

/* Fills in the last two members, from time 0 to `end`. False when there is no memory, when the Molang does not end, or
 * when it would take too many samples. */
bool rs_sample_densely(rs_dense *dense, float end);
/* Whether there is room for a sample between this one and the next. */
bool rs_can_split(const rs_dense_sample *left);
/* The keys live in `arena`. */
rs_keys rs_fit_keys(rs_arena *arena, const rs_dense *dense, uint32_t track);

/* The largest difference on an axis, with scale counting twentyfold. */
float rs_track_distance(uint32_t track, const float *a, const float *b);
static inline float rs_track_tolerance(const rs_dense *dense, uint32_t track) {
  return track % RS_CHANNELS == RS_SCALE ? dense->tolerance / 20 : dense->tolerance;
}

/* The shares of the tolerance that the sampling, the fit and the rounding may each use up. A corner between two samples
 * can double the first. */
#define RS_SAMPLING_SHARE 0.1F
#define RS_FITTING_SHARE 0.75F
#define RS_ROUNDING_SHARE 0.04F

#endif
