/* The one sampler. It works through as many frames at once as the machine has lanes, track by track. */
#include "clip/clip.h"

typedef struct {
  const rs_clip *clip;
  rs_machine *machine;
  /* The lanes of what the sampler provides; NULL when nothing reads it, or the caller gives it. */
  float *anim_time;
  float *life_time;
  float *key_progress;
  float *this_value;
  const float *so_far; /* What `this` starts from, for each axis. NULL: the rest value. */
  size_t pose_floats;
  uint32_t count; /* Of the frames in hand, */
  float times[RS_LANES];
  float reach[RS_LANES]; /* The time with its slack, which decides the segment. */
  float *poses;          /* and where the first of them goes. */
} sampler;

/* Neighbouring frames that lie in one segment. */
typedef struct {
  const rs_track *track;
  const rs_segment *segment;
  uint32_t first;
  uint32_t end;
  bool on_key; /* They lie within the key window of its start. */
  float progress[RS_LANES];
} run;

/* A loop shows its last frame at exactly its length, and wraps beyond it. Wrapping leaves the rounding error of the
 * larger time, its `slack`: without that, 3.6 s into a loop of 1.2 s would fall just short of the fourth lap. */
static float clip_time(const rs_clip *clip, float time, float *slack) {
  *slack = 0;
  if (clip->length <= 0 || (time >= 0 && time <= clip->length)) return time;
  if (clip->loop != RS_PLAY_LOOP) return rs_clamp(time, 0, clip->length);
  *slack = rs_min(rs_max(fabsf(time), clip->length) * FLT_EPSILON * 1.5F, 0.001F);
  float wrapped = rs_remainder(time, clip->length);
  if (wrapped < 0) wrapped += clip->length;
  return wrapped <= *slack || wrapped + *slack >= clip->length ? 0 : wrapped;
}

/* The number of keys at or before `time`, which is the index of its segment. */
static uint32_t find_segment(const rs_track *track, float time) {
  uint32_t low = 0;
  for (uint32_t high = track->key_count; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (track->times[middle] <= time) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

static void begin_run(const sampler *s, run *r) {
  const rs_track *track = r->track;
  uint32_t index = find_segment(track, s->reach[r->first]);
  float start = index > 0 ? track->times[index - 1] : -INFINITY;
  float stop = index < track->key_count ? track->times[index] : INFINITY;
  float low = start;
  float high = stop;
  r->segment = &track->segments[index];
  r->on_key = false;
  float window = s->clip->key_window;
  /* An editor's frames often fall right on the edge of a step, where rounding must not decide the side. */
  float lead = r->segment->motion.kind == RS_MOTION_STEPS ? window / 16 : 0;
  if (window > 0) {
    /* `reach` runs one window ahead of the time. Frames on the key and frames after it are separate runs. */
    r->on_key = s->reach[r->first] < start + 2 * window;
    float edge = rs_min(start + 2 * window, stop);
    *(r->on_key ? &high : &low) = edge;
  }
  for (r->end = r->first; r->end < s->count && s->reach[r->end] >= low && s->reach[r->end] < high; r->end++) {
    r->progress[r->end] = r->segment->to ? rs_max(s->times[r->end] - start + lead, 0) / (stop - start) : 0;
  }
}

#define EACH_LANE(lane, r) for (uint32_t lane = (r)->first; (lane) < (r)->end; (lane)++)

static void evaluate_axis(sampler *s, const run *r, const rs_point *point, int axis, float *values) {
  int written = point->uniform ? 0 : axis;
  EACH_LANE (lane, r) values[lane] = point->numbers[written];
  for (const rs_addend *addend = point->addends[written]; addend; addend = addend->next) {
    /* `this` is the axis so far. Only a rotation, which rests at 0, has anything before its first addend. */
    float start = s->so_far ? s->so_far[axis] : rs_rest_value(r->track->channel);
    if (s->this_value) {
      EACH_LANE (lane, r) s->this_value[lane] = start + values[lane];
    }
    float results[RS_LANES];
    rs_run(s->machine, addend->program, results, r->first, r->end);
    EACH_LANE (lane, r) values[lane] += results[lane];
  }
}

/* One expression for all axes is evaluated once, unless it reads a `this` that differs between them. */
static bool repeats_first_axis(const rs_point *point, const float *so_far, int axis) {
  const rs_addend *only = point->uniform ? point->addends[0] : NULL;
  return only && !(so_far && so_far[axis] != so_far[0] && only->program->reads_this);
}

static void evaluate_point(sampler *s, const run *r, const rs_point *point, float values[3][RS_LANES]) {
  for (int axis = 0; axis < 3; axis++) {
    if (axis > 0 && repeats_first_axis(point, s->so_far, axis)) {
      EACH_LANE (lane, r) values[axis][lane] = values[0][lane];
    } else {
      evaluate_axis(s, r, point, axis, values[axis]);
    }
  }
}

static void ease_progress(sampler *s, run *r) {
  const rs_segment *segment = r->segment;
  float arguments[RS_LANES];
  if (segment->argument_program) rs_run(s->machine, segment->argument_program, arguments, r->first, r->end);
  EACH_LANE (lane, r) {
    r->progress[lane] =
        rs_ease(segment->motion, r->progress[lane], segment->argument_program ? arguments[lane] : segment->argument);
  }
}

/* Uniform Catmull-Rom: the spacing of the keys plays no part. */
static float spline(float before, float from, float to, float after, float t) {
  float leaving = (to - before) * 0.5F;
  float arriving = (after - from) * 0.5F;
  float rise = to - from;
  return from + t * (leaving + t * (3 * rise - 2 * leaving - arriving + t * (leaving + arriving - 2 * rise)));
}

static void blend_spline(sampler *s, const run *r, float values[3][RS_LANES], float to[3][RS_LANES]) {
  float before[3][RS_LANES];
  float after[3][RS_LANES];
  evaluate_point(s, r, r->segment->before, before);
  evaluate_point(s, r, r->segment->after, after);
  for (int axis = 0; axis < 3; axis++) {
    EACH_LANE (lane, r)
      values[axis][lane] =
          spline(before[axis][lane], values[axis][lane], to[axis][lane], after[axis][lane], r->progress[lane]);
  }
}

/* A cubic Bezier curve that starts at 0, by its other three control points. */
static float bezier(float leaving, float arriving, float end, float t) {
  float rest = 1 - t;
  return t * (3 * rest * (rest * leaving + t * arriving) + t * t * end);
}

/* Finds where the curve's time equals the progress. Handles stay within the segment, so its time never runs backwards
 * and halving always finds the place, even where the curve is upright and Newton's method would not. After twelve
 * halvings, what is left of the curve is as straight as a float can tell. */
static void solve_bezier(const run *r, const rs_handles *handles, float *restrict places) {
  enum { HALVINGS = 12 };
  const float *restrict progress = r->progress;
  float leaving = handles->leaving_time;
  float arriving = handles->arriving_time;
  float step = 1;
  EACH_LANE (lane, r) places[lane] = 0;
  for (int i = 0; i < HALVINGS; i++) {
    step /= 2;
    EACH_LANE (lane, r) {
      places[lane] += rs_pick(bezier(leaving, arriving, 1, places[lane] + step) <= progress[lane], step, 0);
    }
  }
  EACH_LANE (lane, r) {
    float before = bezier(leaving, arriving, 1, places[lane]);
    float gap = bezier(leaving, arriving, 1, places[lane] + step) - before;
    places[lane] += step * rs_pick(gap > 0, rs_min((progress[lane] - before) / gap, 1), 1);
  }
}

static void blend_bezier(const run *r, float values[3][RS_LANES], float to[3][RS_LANES]) {
  float places[RS_LANES];
  for (int axis = 0; axis < 3; axis++) {
    const rs_handles *handles = &r->segment->handles[axis];
    bool solved = axis > 0 && handles->leaving_time == handles[-1].leaving_time &&
                  handles->arriving_time == handles[-1].arriving_time;
    if (!solved) solve_bezier(r, handles, places);
    EACH_LANE (lane, r) {
      float rise = to[axis][lane] - values[axis][lane];
      values[axis][lane] += bezier(handles->leaving_value, rise + handles->arriving_value, rise, places[lane]);
    }
  }
}

static void blend_spherical(const run *r, float values[3][RS_LANES], float to[3][RS_LANES]) {
  rs_vec3 rest = r->track->rest_rotation;
  EACH_LANE (lane, r) {
    rs_vec3 start = rs_vec3_add(rest, (rs_vec3){values[0][lane], values[1][lane], values[2][lane]});
    rs_vec3 end = rs_vec3_add(rest, (rs_vec3){to[0][lane], to[1][lane], to[2][lane]});
    rs_quaternion turn =
        rs_quaternion_slerp(rs_quaternion_from_euler(start), rs_quaternion_from_euler(end), r->progress[lane]);
    rs_vec3 angles = rs_vec3_subtract(rs_quaternion_to_euler(turn, start), rest);
    values[0][lane] = angles.x;
    values[1][lane] = angles.y;
    values[2][lane] = angles.z;
  }
}

static void blend(sampler *s, const run *r, float values[3][RS_LANES]) {
  const rs_segment *segment = r->segment;
  evaluate_point(s, r, r->on_key && segment->at_key ? segment->at_key : segment->from, values);
  if (!segment->to || r->on_key) return;
  float to[3][RS_LANES];
  evaluate_point(s, r, segment->to, to);
  if (r->track->spherical) {
    blend_spherical(r, values, to);
  } else if (segment->handles) {
    blend_bezier(r, values, to);
  } else if (segment->before) {
    blend_spline(s, r, values, to);
  } else {
    for (int axis = 0; axis < 3; axis++) {
      EACH_LANE (lane, r) values[axis][lane] = rs_lerp(values[axis][lane], to[axis][lane], r->progress[lane]);
    }
  }
}

static void evaluate_track(sampler *s, const rs_track *track, float values[3][RS_LANES]) {
  run r;
  r.track = track;
  for (r.first = 0; r.first < s->count; r.first = r.end) {
    begin_run(s, &r);
    if (s->key_progress && r.segment->has_molang) {
      EACH_LANE (lane, &r) s->key_progress[lane] = r.progress[lane];
    }
    if (r.segment->motion.kind > RS_MOTION_CATMULL_ROM) ease_progress(s, &r);
    blend(s, &r, values);
  }
  for (int axis = 0; axis < 3; axis++) rs_settle(s->machine, values[axis], values[axis], s->count);
}

static void sample_track(sampler *s, const rs_track *track) {
  float values[3][RS_LANES];
  evaluate_track(s, track, values);
  float *out = s->poses + (size_t)track->bone * RS_POSE_FLOATS + (size_t)track->channel * 3;
  for (uint32_t lane = 0; lane < s->count; lane++, out += s->pose_floats) {
    for (int axis = 0; axis < 3; axis++) out[axis] = values[axis][lane];
  }
}

static void begin_frames(sampler *s, const float *times) {
  static const float REST[RS_POSE_FLOATS] = {0, 0, 0, 0, 0, 0, 1, 1, 1};
  float *keys = rs_lanes_of(s->machine, RS_REGISTER_KEY);
  for (uint32_t lane = 0; lane < s->count; lane++) {
    float time = rs_is_finite(times[lane]) ? times[lane] + 0.0F : 0;
    float slack;
    s->times[lane] = clip_time(s->clip, time, &slack);
    s->reach[lane] = s->times[lane] + slack + s->clip->key_window;
    if (s->anim_time) s->anim_time[lane] = s->times[lane];
    if (s->life_time) s->life_time[lane] = time;
    /* Random numbers follow from the time, so a frame does not depend on which others are asked for. */
    keys[lane] = rs_float(s->machine->seed + rs_bits(time));
  }
  for (size_t i = 0; i < (size_t)s->count * s->clip->bones.count; i++) {
    memcpy(s->poses + i * RS_POSE_FLOATS, REST, sizeof REST);
  }
}

static float *provided(const rs_machine *machine, const rs_slot *slot) {
  return slot && !rs_is_given(machine, slot) ? rs_lanes_of(machine, slot->place) : NULL;
}

static void run_fallbacks(const sampler *s) {
  for (uint32_t i = 0; i < s->clip->fallbacks.count; i++) {
    const rs_fallback *fallback = &s->clip->fallbacks.items[i];
    float *lanes = provided(s->machine, fallback->slot);
    if (!lanes) continue;
    /* A query may be a string, which rs_run would make 0. */
    if (s->machine->width == 1) {
      *lanes = rs_run_one(s->machine, fallback->program);
    } else {
      rs_run_lanes(s->machine, fallback->program);
      memmove(lanes, rs_lanes_of(s->machine, fallback->program->result), RS_LANES * sizeof *lanes);
    }
  }
}

void rs_clip_sample(const rs_clip *clip, rs_machine *machine, const rs_inputs *inputs, const float *times,
                    uint32_t count, float *poses) {
  if (!rs_begin_run(machine, inputs, clip->one_lane, count) || clip->bones.count == 0) return;
  sampler s = {
      .clip = clip,
      .machine = machine,
      .anim_time = provided(machine, clip->anim_time),
      .life_time = provided(machine, clip->life_time),
      .key_progress = provided(machine, clip->key_progress),
      .this_value = provided(machine, clip->this_value),
      .pose_floats = (size_t)clip->bones.count * RS_POSE_FLOATS,
  };
  for (uint32_t first = 0; first < count && !machine->exhausted; first += s.count) {
    s.count = count - first < machine->width ? count - first : machine->width;
    s.poses = poses + first * s.pose_floats;
    rs_load_rows(machine, inputs, first, s.count);
    begin_frames(&s, times + first);
    run_fallbacks(&s);
    for (uint32_t i = 0; i < clip->tracks.count; i++) sample_track(&s, &clip->tracks.items[i]);
  }
}

/* ---- One time, for players ---- */

static void evaluate_alone(const rs_clip *clip, const rs_point *point, rs_machine *machine, const float so_far[3],
                           float value[3]) {
  for (int axis = 0; axis < 3; axis++) {
    if (axis > 0 && repeats_first_axis(point, so_far, axis)) {
      value[axis] = value[0];
      continue;
    }
    int written = point->uniform ? 0 : axis;
    float sum = point->numbers[written];
    for (const rs_addend *addend = point->addends[written]; addend; addend = addend->next) {
      if (addend->program->reads_this) machine->narrow[clip->this_value->place] = so_far[axis] + sum;
      sum += rs_run_number(machine, addend->program);
    }
    value[axis] = sum;
  }
}

static void evaluate_as_lane(const rs_clip *clip, const rs_track *track, rs_machine *machine, float time,
                             const float so_far[3], float value[3]) {
  sampler s;
  s.clip = clip;
  s.machine = machine;
  s.key_progress = clip->key_progress ? &machine->narrow[clip->key_progress->place] : NULL;
  s.this_value = clip->this_value ? &machine->narrow[clip->this_value->place] : NULL;
  s.so_far = so_far;
  s.count = 1;
  s.times[0] = time;
  s.reach[0] = time + clip->key_window;
  float values[3][RS_LANES];
  evaluate_track(&s, track, values);
  for (int axis = 0; axis < 3; axis++) value[axis] = values[axis][0];
}

/* Most tracks that a player meets have no keyframes, and for those the lanes would cost more than the Molang. */
void rs_track_value(const rs_clip *clip, const rs_track *track, rs_machine *machine, float time, const float so_far[3],
                    float value[3]) {
  const rs_segment *segments = track->segments;
  if (track->key_count == 1 && segments[0].from == segments[1].from) {
    if (clip->key_progress) machine->narrow[clip->key_progress->place] = 0;
    evaluate_alone(clip, segments->from, machine, so_far, value);
  } else {
    evaluate_as_lane(clip, track, machine, time, so_far, value);
  }
}
