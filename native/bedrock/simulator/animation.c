/* One update of an animation: its delay, its clock, its bones, and then its cues. */
#include "bedrock/simulator/instance.h"

/* The cursor of an animation that has passed nothing, not even a cue at 0. */
enum { BEFORE_START = -1 };

static rs_cause cause_of(const rs_part *part) { return (rs_cause){.field = "animation", .id = part->id}; }

/* The index of the first cue that is later than `time`. */
static uint32_t first_after(rs_cues cues, rs_micros time) {
  uint32_t low = 0;
  for (uint32_t high = cues.count; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (cues.items[middle].time <= time) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

static void fire_cues(rs_instance *in, const rs_part *part, const rs_cell *cell) {
  rs_cause cause = cause_of(part);
  for (int list = 0; list < RS_CUE_LISTS; list++) {
    rs_cues cues = part->animation->cues[list];
    for (uint32_t i = first_after(cues, cell->cursor); i < cues.count && cues.items[i].time <= cell->clock; i++) {
      rs_fire(in, &cues.items[i], &cause);
    }
  }
}

/* Those between the cursor and the end, unless the new lap reaches them at once. */
static void tell_lost_cues(rs_instance *in, const rs_part *part, rs_micros cursor, rs_micros clock) {
  rs_cause cause = cause_of(part);
  for (int list = 0; list < RS_CUE_LISTS && rs_trace_of(in)->kept; list++) {
    rs_cues cues = part->animation->cues[list];
    for (uint32_t i = first_after(cues, cursor > clock ? cursor : clock); i < cues.count; i++) {
      if (!rs_tell(in, "skipped", cues.items[i].origin, cues.items[i].text, &cause)) return;
      rs_with_why(rs_trace_of(in), "the loop wrapped before its clock reached %s s",
                  rs_number_text(rs_seconds_of(cues.items[i].time)).text);
    }
  }
}

static void tell_lost_values(rs_instance *in, const rs_animation *animation) {
  for (uint32_t i = 0; i < animation->lost_values.count; i++) {
    const rs_lost_value *lost = &animation->lost_values.items[i];
    if (rs_first_complaint(in, lost->complaint) && rs_tell(in, "error", lost->origin, lost->message, NULL)) {
      rs_with_why(rs_trace_of(in), "the value stays at rest here");
    }
  }
}

/* ---- The clock ---- */

/* Returns the time that the delay leaves of this tick. One that ends exactly with the tick leaves all of it. */
static rs_micros use_up_delay(rs_cell *cell) {
  rs_micros delay = cell->delay;
  cell->delay = delay > RS_TICK ? delay - RS_TICK : 0;
  return delay > RS_TICK ? 0 : delay == RS_TICK || delay <= 0 ? RS_TICK : RS_TICK - delay;
}

static rs_micros next_clock(rs_instance *in, const rs_animation *animation, rs_micros clock, rs_micros step) {
  if (!animation->has_clock) return clock + step;
  *in->answers[RS_ANIM_TIME] = rs_seconds_of(clock);
  *in->answers[RS_DELTA_TIME] = rs_seconds_of(step);
  rs_micros next = rs_micros_of(rs_evaluate_script(in, &animation->clock));
  *in->answers[RS_DELTA_TIME] = rs_seconds_of(RS_TICK);
  return next;
}

/* A lap includes its end and not its start, so a loop of one tick wraps on every tick. A clock that follows something
 * else, such as the distance walked, is past the length all the time, and only wraps when it comes into a later lap. */
static rs_micros wrap(rs_instance *in, const rs_part *part, rs_cell *cell, rs_micros clock) {
  const rs_animation *animation = part->animation;
  rs_micros length = animation->length;
  int64_t lap = clock > length ? (clock - 1) / length : clock < 0 ? (clock + 1) / length - 1 : 0;
  int64_t laps_on = lap - cell->lap;
  if (!animation->clock_builds_on_itself) cell->lap = lap;
  clock -= lap * length;
  if (laps_on < 0) cell->cursor = clock;
  if (laps_on <= 0) return clock;
  cell->delay = rs_micros_of(rs_evaluate_script(in, &animation->loop_delay));
  cell->between_laps = cell->delay > 0;
  if (cell->between_laps) return length;
  tell_lost_cues(in, part, cell->cursor, clock);
  cell->cursor = BEFORE_START;
  return clock;
}

static void advance(rs_instance *in, const rs_part *part, rs_cell *cell, rs_micros step) {
  const rs_animation *animation = part->animation;
  if (cell->between_laps) {
    cell->between_laps = false;
    cell->clock = 0;
    cell->cursor = BEFORE_START;
  }
  rs_micros clock = next_clock(in, animation, cell->clock, step);
  cell->finished |= clock >= animation->length;
  if (animation->loop == RS_PLAY_HOLD && clock > animation->length) clock = animation->length;
  if (animation->loop == RS_PLAY_LOOP && animation->length > 0) clock = wrap(in, part, cell, clock);
  cell->clock = clock;
}

/* ---- The bones ---- */

static void add_to_pose(rs_instance *in, const rs_animation *animation, float time, float weight) {
  const rs_actor *actor = in->actor;
  for (uint32_t i = 0; i < animation->overridden.count && weight > 0; i++) {
    size_t bone = (size_t)animation->overridden.items[i] * RS_POSE_FLOATS;
    memcpy(in->pose + bone, actor->rest_pose + bone, RS_POSE_FLOATS * sizeof(float));
  }
  rs_draw(in);
  for (uint32_t i = 0; i < animation->tracks.count; i++) {
    rs_bound_track bound = animation->tracks.items[i];
    float *axes = in->pose + bound.offset;
    const float *geometry = actor->geometry + bound.offset;
    float so_far[3] = {axes[0] + geometry[0], axes[1] + geometry[1], axes[2] + geometry[2]};
    float value[3];
    rs_track_value(animation->clip, bound.track, &in->machine, time, so_far, value);
    for (int axis = 0; axis < 3; axis++) {
      if (bound.track->channel == RS_SCALE) {
        axes[axis] *= 1 + (value[axis] - 1) * weight;
      } else {
        axes[axis] += value[axis] * weight;
      }
    }
  }
}

static void show(rs_instance *in, const rs_animation *animation, rs_cell *cell, float weight) {
  float time = rs_seconds_of(cell->clock);
  *in->answers[RS_ANIM_TIME] = time;
  if (animation->loop == RS_PLAY_ONCE && cell->clock > animation->length) return;
  cell->weight = weight * rs_evaluate_script(in, &animation->weight);
  cell->shown = in->ticks;
  if (in->pose && cell->weight != 0) add_to_pose(in, animation, time, cell->weight);
}

void rs_play_animation(rs_instance *in, const rs_part *part, rs_cell *cell, float weight) {
  const rs_animation *animation = part->animation;
  if (!cell->started) {
    *cell = (rs_cell){.cursor = BEFORE_START, .take = cell->take + 1, .started = true};
    cell->delay = rs_micros_of(rs_evaluate_script(in, &animation->start_delay));
    tell_lost_values(in, animation);
  }
  rs_micros step = use_up_delay(cell);
  if (step == 0 && !cell->between_laps) return;
  if (step > 0) advance(in, part, cell, step);
  show(in, animation, cell, weight);
  if (animation->has_cues && cell->clock > cell->cursor) fire_cues(in, part, cell);
  cell->cursor = cell->clock;
  *in->answers[RS_ANIM_TIME] = 0;
}
