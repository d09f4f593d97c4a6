#include "clip/dense.h"

#include "base/limits.h"

enum { GRID_RATE = 240, BATCH = 4096, MOST_FLOATS = 1 << 26 };

typedef RS_LIST(rs_dense_sample *) sample_list;

float rs_track_distance(uint32_t track, const float *a, const float *b) {
  float distance = 0;
  for (int axis = 0; axis < 3; axis++) distance = rs_max(distance, fabsf(a[axis] - b[axis]));
  return track % RS_CHANNELS == RS_SCALE ? distance * 20 : distance;
}

static bool has_room(const rs_dense *d, double more) {
  double count = d->count + more;
  return count <= RS_MOST_DENSE_SAMPLES && count * d->track_count * 3 <= MOST_FLOATS;
}

/* `lefts` has the sample before each; without it, they follow one another. Molang that keeps variables gets them all in
 * one run. */
static bool fill(rs_dense *d, rs_dense_sample *samples, uint32_t count, rs_dense_sample *const *lefts) {
  size_t source_floats = (size_t)d->curves->clip->bones.count * RS_POSE_FLOATS;
  size_t floats = (size_t)d->track_count * 3;
  rs_arena scratch = {.heap = d->arena->heap};
  float *times = rs_arena_take(&scratch, count, sizeof *times);
  float *poses = rs_arena_take(d->arena, count, floats * sizeof *poses);
  float *source = d->remap ? rs_arena_take(&scratch, count, source_floats * sizeof *source) : poses;
  bool ready = times && poses && source;
  for (uint32_t i = 0; ready && i < count; i++) times[i] = samples[i].time;
  if (ready) rs_curves_sample(d->curves, times, count, source);
  ready = ready && !d->arena->heap->failed && !d->curves->machine.exhausted;
  for (uint32_t i = 0; ready && i < count; i++) {
    samples[i].pose = poses + i * floats;
    const float *before = lefts ? lefts[i]->pose : i > 0 ? samples[i - 1].pose : NULL;
    if (d->remap) d->remap->map(d->remap->context, source + i * source_floats, before, poses + i * floats);
  }
  d->count += count;
  rs_arena_release(&scratch);
  return ready;
}

static int by_time(const void *a, const void *b) {
  const rs_dense_sample *first = a;
  const rs_dense_sample *second = b;
  if (first->time != second->time) return RS_ORDER(first->time, second->time);
  return RS_ORDER(second->at_key + second->regular, first->at_key + first->regular);
}

/* The grid, each key, and the instant before each key, where a jump shows. */
static bool sample_regularly(rs_dense *d, float end) {
  const rs_clip *clip = d->curves->clip;
  RS_LIST(rs_dense_sample) all = {0};
  float latest = clip->anim_time || clip->life_time || d->endless ? end : 0;
  for (uint32_t i = 0; i < clip->tracks.count; i++) {
    const rs_track *track = &clip->tracks.items[i];
    latest = rs_max(latest, rs_min(track->times[track->key_count - 1], end));
    for (uint32_t k = 0; k < track->key_count && track->times[k] <= end; k++) {
      if (track->times[k] <= 0) continue;
      RS_PUSH(d->arena, &all, (rs_dense_sample){track->times[k], .regular = true, .at_key = true});
      RS_PUSH(d->arena, &all, (rs_dense_sample){.time = rs_float(rs_bits(track->times[k]) - 1)});
    }
  }
  if (!has_room(d, 2.0 * GRID_RATE * (double)latest)) return false;
  for (uint32_t i = 0; (float)(i / (double)GRID_RATE) < latest; i++) {
    RS_PUSH(d->arena, &all, (rs_dense_sample){(float)(i / (double)GRID_RATE), .regular = true});
  }
  RS_PUSH(d->arena, &all, (rs_dense_sample){0, .regular = true});
  RS_PUSH(d->arena, &all, (rs_dense_sample){end, .regular = true});
  if (d->arena->heap->failed) return false;
  RS_SORT(&all, by_time);
  uint32_t count = 0;
  for (uint32_t i = 0; i < all.count; i++) {
    if (count == 0 || all.items[i].time != all.items[count - 1].time) all.items[count++] = all.items[i];
  }
  for (uint32_t i = 0; i + 1 < count; i++) all.items[i].next = &all.items[i + 1];
  d->first = all.items;
  return has_room(d, count) && fill(d, all.items, count, NULL);
}

static float middle_of(const rs_dense_sample *left) { return left->time + (left->next->time - left->time) / 2; }

/* Near 0 floats lie far closer than any time needs to. */
bool rs_can_split(const rs_dense_sample *left) {
  return left->next && left->next->time > 2e-5F && middle_of(left) > left->time && middle_of(left) < left->next->time;
}

static bool bends(const rs_dense *d, const rs_dense_sample *left, const rs_dense_sample *middle) {
  const rs_dense_sample *right = middle->next;
  float progress = (middle->time - left->time) / (right->time - left->time);
  for (uint32_t track = 0; track < d->track_count; track++) {
    float allowed = rs_track_tolerance(d, track) * RS_SAMPLING_SHARE;
    for (size_t i = (size_t)track * 3; i < (size_t)track * 3 + 3 && !d->noisy[track]; i++) {
      if (fabsf(rs_lerp(left->pose[i], right->pose[i], progress) - middle->pose[i]) > allowed) return true;
    }
  }
  return false;
}

/* Halves the gaps after `lefts`, and adds the halves that are not yet straight to `open`. */
static bool halve(rs_dense *d, rs_dense_sample *const *lefts, uint32_t count, sample_list *open) {
  rs_dense_sample *middles = has_room(d, count) ? RS_NEW_ARRAY(d->arena, rs_dense_sample, count) : NULL;
  if (!middles) return false;
  for (uint32_t i = 0; i < count; i++) middles[i] = (rs_dense_sample){middle_of(lefts[i]), .next = lefts[i]->next};
  if (!fill(d, middles, count, lefts)) return false;
  for (uint32_t i = 0; i < count; i++) {
    lefts[i]->next = &middles[i];
    if (!bends(d, lefts[i], &middles[i])) continue;
    if (rs_can_split(lefts[i])) RS_PUSH(d->arena, open, lefts[i]);
    if (rs_can_split(&middles[i])) RS_PUSH(d->arena, open, &middles[i]);
  }
  return true;
}

bool rs_sample_densely(rs_dense *d, float end) {
  if (!sample_regularly(d, end)) return false;
  sample_list open = {0};
  for (rs_dense_sample *sample = d->first; sample; sample = sample->next) {
    if (rs_can_split(sample)) RS_PUSH(d->arena, &open, sample);
  }
  uint32_t batch = rs_curves_batch(d->curves, BATCH);
  while (open.count > 0) {
    sample_list next = {0};
    for (uint32_t i = 0; i < open.count; i += batch) {
      if (!halve(d, open.items + i, open.count - i < batch ? open.count - i : batch, &next)) return false;
    }
    open = next;
  }
  return !d->arena->heap->failed;
}
