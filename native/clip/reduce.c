/* Fits few linear keys to the dense samples of one track. */
#include "clip/dense.h"

typedef struct {
  rs_arena *arena;
  const rs_dense *dense;
  uint32_t track;
  float allowed;
  double unit; /* What values are rounded to. */
  rs_keys keys;
} fitter;

static const float *values_of(const fitter *f, const rs_dense_sample *sample) {
  return sample->pose + (size_t)f->track * 3;
}

static const rs_dense_sample *next_of(const fitter *f, const rs_dense_sample *sample) {
  sample = sample->next;
  while (sample && f->dense->noisy[f->track] && !sample->regular) sample = sample->next;
  return sample;
}

static bool jumps_after(const fitter *f, const rs_dense_sample *left) {
  if (!left->next || f->dense->noisy[f->track] || rs_can_split(left)) return false;
  return rs_track_distance(f->track, values_of(f, left), values_of(f, left->next)) >
         f->dense->tolerance * RS_SAMPLING_SHARE;
}

static const rs_vector *rounded(const fitter *f, const rs_dense_sample *sample) {
  rs_vector *vector = RS_NEW(f->arena, rs_vector);
  for (int axis = 0; vector && axis < 3; axis++) {
    vector->numbers[axis] = (float)(floor((double)values_of(f, sample)[axis] / f->unit + 0.5) * f->unit) + 0.0F;
  }
  return vector;
}

/* `arriving` is the sample just before a jump, or else `sample` itself. */
static void add_key(fitter *f, const rs_dense_sample *arriving, const rs_dense_sample *sample) {
  rs_key key = {.time = sample->time, .post = rounded(f, sample)};
  key.pre = arriving == sample ? key.post : rounded(f, arriving);
  if (key.pre && key.post) RS_PUSH(f->arena, &f->keys, key);
}

/* The farthest sample that a line from `from` can end on. Each sample that it passes narrows the slopes that it can
 * have. A key of the source is likely a corner, so one that is nearly as far is preferred. */
static const rs_dense_sample *reach(const fitter *f, const rs_dense_sample *from) {
  double low[3] = {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
  double high[3] = {HUGE_VAL, HUGE_VAL, HUGE_VAL};
  const rs_dense_sample *farthest = from;
  const rs_dense_sample *corner = from;
  bool open = true;
  for (const rs_dense_sample *to = from; open && !jumps_after(f, to) && (to = next_of(f, to));) {
    double span = (double)to->time - (double)from->time;
    bool fits = true;
    for (int axis = 0; axis < 3; axis++) {
      double rise = (double)values_of(f, to)[axis] - (double)values_of(f, from)[axis];
      fits &= rise / span >= low[axis] && rise / span <= high[axis];
      double lowest = (rise - (double)f->allowed) / span;
      double highest = (rise + (double)f->allowed) / span;
      if (lowest > low[axis]) low[axis] = lowest;
      if (highest < high[axis]) high[axis] = highest;
      open &= low[axis] <= high[axis];
    }
    if (fits) farthest = to;
    if (fits && to->at_key) corner = to;
  }
  bool ends = !farthest->next || jumps_after(f, farthest);
  return !ends && corner->time - from->time > (farthest->time - from->time) * 0.8F ? corner : farthest;
}

static bool is_same(const rs_vector *a, const rs_vector *b) {
  return a->numbers[0] == b->numbers[0] && a->numbers[1] == b->numbers[1] && a->numbers[2] == b->numbers[2];
}

rs_keys rs_fit_keys(rs_arena *arena, const rs_dense *dense, uint32_t track) {
  float tolerance = rs_track_tolerance(dense, track);
  fitter f = {arena, dense, track, tolerance * RS_FITTING_SHARE, 1, {0}};
  while (f.unit / 2 > (double)(tolerance * RS_ROUNDING_SHARE)) f.unit /= 10;
  add_key(&f, dense->first, dense->first);
  for (const rs_dense_sample *from = dense->first; next_of(&f, from);) {
    const rs_dense_sample *to = reach(&f, from);
    from = jumps_after(&f, to) ? to->next : to;
    add_key(&f, to, from);
  }
  /* The last value holds by itself. */
  const rs_key *last = f.keys.count > 1 ? &f.keys.items[f.keys.count - 1] : NULL;
  if (last && is_same(last->pre, last->post) && is_same(last[-1].post, last->pre)) f.keys.count--;
  return f.keys;
}
