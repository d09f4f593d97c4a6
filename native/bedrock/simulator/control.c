/* One update of a controller: its transitions first, and then the animations of the state that it is in. */
#include "bedrock/simulator/instance.h"

/* A controller in one place. */
typedef struct {
  rs_instance *in;
  const rs_part *part;
  rs_cell *cell;
} control;

static const rs_running_state *current(const control *c) { return &c->part->states[c->cell->state]; }

static float on_curve(rs_curve_points curve, float input) {
  uint32_t next = 0;
  while (next < curve.count && curve.items[next].input <= input) next++;
  if (next == 0 || next == curve.count) return curve.items[next ? next - 1 : 0].output;
  rs_curve_point from = curve.items[next - 1];
  rs_curve_point to = curve.items[next];
  return rs_lerp(from.output, to.output, (input - from.input) / (to.input - from.input));
}

/* ---- What Molang sees of a state ---- */

static void bind_locals(rs_instance *in, const rs_running_state *state) {
  float *registers = in->machine.narrow;
  for (uint32_t i = 0; i < state->local_count; i++) {
    const rs_local *local = &state->locals[i];
    float value = rs_evaluate_script(in, &local->input);
    registers[local->saved] = registers[local->place];
    registers[local->place] = local->remap.count > 0 ? on_curve(local->remap, value) : value;
  }
}

static void unbind_locals(const rs_instance *in, const rs_running_state *state) {
  float *registers = in->machine.narrow;
  for (uint32_t i = state->local_count; i-- > 0;) registers[state->locals[i].place] = registers[state->locals[i].saved];
}

typedef struct {
  bool all;
  bool any;
} completion;

static completion completion_of(rs_playlist list, const rs_cell *cells) {
  completion whole = {.all = true};
  for (uint32_t i = 0; i < list.count; i++) {
    const rs_part *part = list.items[i].part;
    const rs_cell *cell = cells + list.items[i].cell;
    if (!part) continue;
    completion own = {0};
    if (cell->started) {
      own = part->animation ? (completion){cell->finished, cell->finished}
                            : completion_of(part->states[cell->state].plays, cell);
    }
    whole = (completion){whole.all && own.all, whole.any || own.any};
  }
  return whole;
}

static void answer_completion(const rs_instance *in, completion done) {
  *in->answers[RS_ALL_FINISHED] = rs_truth(done.all);
  *in->answers[RS_ANY_FINISHED] = rs_truth(done.any);
}

static void answer_for_state(const control *c, const rs_running_state *state, rs_micros time) {
  const rs_slot *const *asked = c->in->actor->answers;
  if (asked[RS_STATE_TIME]) *c->in->answers[RS_STATE_TIME] = rs_seconds_of(time);
  if (asked[RS_ALL_FINISHED] || asked[RS_ANY_FINISHED]) answer_completion(c->in, completion_of(state->plays, c->cell));
}

/* ---- Transitions ---- */

static void restart_controller(const rs_part *part, rs_cell *cell);

/* A nested controller keeps its state, and starts that state's clocks anew. */
static void restart_list(rs_playlist list, rs_cell *cells) {
  for (uint32_t i = 0; i < list.count; i++) {
    const rs_part *part = list.items[i].part;
    rs_cell *cell = cells + list.items[i].cell;
    if (!part || part->animation) {
      cell->started = false;
    } else if (cell->started) {
      restart_controller(part, cell);
    }
  }
}

static void restart_controller(const rs_part *part, rs_cell *cell) {
  cell->clock = cell->last_clock = 0;
  cell->fading = RS_NO_STATE;
  cell->take++;
  restart_list(part->states[cell->state].plays, cell);
}

/* A condition may assign what it reads, so a trace needs the values from before it runs. */
static void remember_reads(const rs_instance *in, const rs_script *condition) {
  const rs_site *site = &in->actor->sites[condition->program->number];
  for (uint32_t i = 0; i < site->reads.count; i++) {
    in->reads[i] = in->machine.narrow[site->reads.items[i]->place];
  }
}

static const rs_exit *find_exit(const control *c) {
  rs_instance *in = c->in;
  const rs_running_state *state = current(c);
  const rs_exit *taken = NULL;
  if (in->actor->answers[RS_ANIM_TIME]) *in->answers[RS_ANIM_TIME] = rs_seconds_of(c->cell->last_clock);
  for (uint32_t i = 0; i < state->exit_count && !taken; i++) {
    const rs_exit *way = &state->exits[i];
    if (rs_trace_of(in)->kept && way->condition.program) remember_reads(in, &way->condition);
    if (rs_evaluate_script(in, &way->condition) == 0) continue;
    if (way->target != RS_NO_STATE) {
      taken = way;
    } else if (rs_first_complaint(in, way->complaint) && rs_tell(in, "error", way->origin, way->text, NULL)) {
      rs_with_why(rs_trace_of(in), "the condition of this transition holds, and it is passed over here");
    }
  }
  *in->answers[RS_ANIM_TIME] = 0;
  return taken;
}

static bool tell_state(const control *c, const char *kind, rs_origin origin) {
  rs_trace *trace = rs_trace_of(c->in);
  if (!rs_emit(trace, kind, origin)) return false;
  rs_with_text(trace, "state", current(c)->name);
  rs_with_text(trace, "controller", c->part->id);
  return true;
}

static void tell_condition(const rs_instance *in, const rs_exit *way) {
  rs_with_condition(rs_trace_of(in), way->text);
  const rs_site *site = way->condition.program ? &in->actor->sites[way->condition.program->number] : NULL;
  for (uint32_t i = 0; site && i < site->reads.count; i++) {
    rs_with_value(rs_trace_of(in), site->reads.items[i]->name, rs_datum_of(in, in->reads[i]));
  }
}

static void fire_all(const control *c, rs_cues cues, const char *moment) {
  rs_cause cause = {"controller", c->part->id, current(c), moment};
  for (uint32_t i = 0; i < cues.count; i++) rs_fire(c->in, &cues.items[i], &cause);
}

static void reach(const control *c, uint32_t goal) {
  uint32_t *count = &c->in->stage->goals.items[goal].count;
  *count += *count < UINT32_MAX;
}

static void run_entry(const control *c) {
  reach(c, current(c)->goal);
  fire_all(c, current(c)->on_entry, "on entry");
  fire_all(c, current(c)->effects, "on entry");
}

static void enter_initial(const control *c) {
  if (tell_state(c, "enter", current(c)->origin)) rs_with_why(rs_trace_of(c->in), "it is the initial state");
  run_entry(c);
}

static void restart_state(const control *c, const rs_exit *way) {
  reach(c, way->goal);
  if (tell_state(c, "restart", way->origin)) tell_condition(c->in, way);
  restart_controller(c->part, c->cell);
}

/* `entered` is false for an initial state that is left before it has run anything. */
static void change_state(const control *c, const rs_exit *way, bool entered) {
  rs_cell *cell = c->cell;
  const rs_running_state *left = current(c);
  uint32_t fading = entered && left->fade.count > 0 ? cell->state : RS_NO_STATE;
  rs_micros time_in_state = cell->clock;
  reach(c, way->goal);
  if (entered) {
    tell_state(c, "exit", way->origin);
    fire_all(c, left->on_exit, "on exit");
  }
  unbind_locals(c->in, left);
  cell->state = way->target;
  restart_controller(c->part, cell);
  cell->fading = fading;
  cell->fade_clock = 0;
  cell->faded_clock = time_in_state;
  if (tell_state(c, "enter", way->origin)) {
    rs_with_text(rs_trace_of(c->in), "from", left->name);
    tell_condition(c->in, way);
  }
  answer_for_state(c, current(c), 0);
  bind_locals(c->in, current(c));
  run_entry(c);
}

static void skip_initial(const control *c) {
  const rs_running_state *state = current(c);
  reach(c, state->goal);
  if (state->on_entry.count + state->on_exit.count + state->effects.count == 0) return;
  rs_cause cause = {.field = "controller", .id = c->part->id, .state = state};
  if (rs_tell(c->in, "skipped", state->origin, rs_str_of("on_entry and on_exit of the initial state"), &cause)) {
    rs_with_why(rs_trace_of(c->in), "below format_version 1.18.10, a state that is left in the first update runs none");
  }
}

/* The old format tests the transitions of the initial state before its on_entry has set their variables. Whether the
 * game minds that is not known. */
static void start(const control *c) {
  c->in->lenient = true;
  const rs_exit *way = c->part->enters_first ? NULL : find_exit(c);
  c->in->lenient = false;
  if (!way || way->target == c->cell->state) {
    enter_initial(c);
  } else {
    skip_initial(c);
    change_state(c, way, false);
  }
}

static void follow_transitions(const control *c) {
  const rs_exit *way = find_exit(c);
  if (way && way->target == c->cell->state) {
    restart_state(c, way);
  } else if (way) {
    change_state(c, way, true);
  }
}

/* ---- Playing ---- */

static void play_current(const control *c, float weight) {
  rs_cell *cell = c->cell;
  cell->clock += RS_TICK;
  answer_for_state(c, current(c), cell->clock);
  cell->last_clock = rs_play_list(c->in, current(c)->plays, cell, weight, cell->last_clock);
}

static void play_fading(const control *c, float weight) {
  const rs_running_state *state = &c->part->states[c->cell->fading];
  answer_for_state(c, state, c->cell->faded_clock + c->cell->fade_clock);
  bind_locals(c->in, state);
  rs_play_list(c->in, state->plays, c->cell, weight, 0);
  unbind_locals(c->in, state);
}

/* Each state is added to the pose so far at full weight, and the two results are then interpolated. */
static void fade_the_short_way(const control *c, float weight, float progress) {
  rs_instance *in = c->in;
  uint32_t floats = in->actor->pose_floats;
  float *pose = in->pose;
  float *from = in->spare_poses + (size_t)(c->part->height - 1) * floats;
  memcpy(from, pose, floats * sizeof *from);
  in->pose = from;
  play_fading(c, weight);
  in->pose = pose;
  play_current(c, weight);
  for (uint32_t i = 0; i < floats; i++) {
    float change = pose[i] - from[i];
    pose[i] = from[i] + (i % RS_POSE_FLOATS / 3 == RS_ROTATION ? rs_min_angle(change) : change) * progress;
  }
}

static void play_states(const control *c, float weight) {
  rs_cell *cell = c->cell;
  const rs_running_state *left = cell->fading == RS_NO_STATE ? NULL : &c->part->states[cell->fading];
  float time = left ? rs_seconds_of(cell->fade_clock += RS_TICK) : 0;
  if (!left || time >= left->fade.items[left->fade.count - 1].input) {
    cell->fading = RS_NO_STATE;
    play_current(c, weight);
  } else if (left->shortest_path && c->in->pose) {
    fade_the_short_way(c, weight, 1 - on_curve(left->fade, time));
  } else {
    float share = on_curve(left->fade, time);
    play_fading(c, weight * share);
    play_current(c, weight * (1 - share));
  }
}

static void play_controller(const control *c, float weight) {
  rs_instance *in = c->in;
  rs_cell *cell = c->cell;
  float outer_time = *in->answers[RS_STATE_TIME];
  bool started = cell->started;
  if (!started) {
    *cell = (rs_cell){.state = c->part->initial, .fading = RS_NO_STATE, .take = cell->take + 1, .started = true};
  }
  cell->weight = weight;
  cell->shown = in->ticks;
  answer_for_state(c, current(c), cell->clock);
  bind_locals(in, current(c));
  if (started) {
    follow_transitions(c);
  } else {
    start(c);
  }
  play_states(c, weight);
  unbind_locals(in, current(c));
  /* The game does not give the outer state its "finished" queries back. */
  answer_completion(in, (completion){0});
  *in->answers[RS_STATE_TIME] = outer_time;
}

static void tell_unplayable(rs_instance *in, const rs_turn *turn, rs_cell *cell) {
  if (cell->shown == 0 && rs_tell(in, turn->is_error ? "error" : "skipped", turn->origin, turn->name, NULL)) {
    rs_with_why(rs_trace_of(in), "it plays nothing: %.*s", RS_WHOLE(turn->trouble));
  }
  cell->shown = in->ticks;
}

rs_micros rs_play_list(rs_instance *in, rs_playlist list, rs_cell *cells, float weight, rs_micros last) {
  for (uint32_t i = 0; i < list.count; i++) {
    const rs_turn *turn = &list.items[i];
    rs_cell *cell = cells + turn->cell;
    float own = rs_evaluate_script(in, &turn->weight);
    if (own == 0) continue;
    if (!turn->part) {
      tell_unplayable(in, turn, cell);
    } else if (turn->part->animation) {
      rs_play_animation(in, turn->part, cell, weight * own);
      last = cell->clock;
    } else {
      play_controller(&(control){in, turn->part, cell}, weight * own);
      last = cell->last_clock;
    }
  }
  return last;
}

/* ---- Telling what plays ---- */

typedef struct {
  uint32_t tick;
  rs_arena *arena;
  rs_activities *activities;
} lister;

static void list_playing(const lister *l, rs_playlist list, const rs_cell *cells, rs_str lane) {
  for (uint32_t i = 0; i < list.count; i++) {
    const rs_part *part = list.items[i].part;
    const rs_cell *cell = cells + list.items[i].cell;
    if (!part || !cell->started || cell->shown != l->tick) continue;
    rs_activity activity = {"clip", lane, part->id, rs_seconds_of(cell->clock), cell->weight, cell->take};
    if (part->animation) {
      RS_PUSH(l->arena, l->activities, activity);
      continue;
    }
    activity.kind = "state";
    activity.lane = part->id;
    activity.name = part->states[cell->state].name;
    RS_PUSH(l->arena, l->activities, activity);
    if (cell->fading != RS_NO_STATE) list_playing(l, part->states[cell->fading].plays, cell, part->id);
    list_playing(l, part->states[cell->state].plays, cell, part->id);
  }
}

void rs_list_playing(const rs_instance *in, rs_arena *arena, rs_activities *activities) {
  list_playing(&(lister){in->ticks, arena, activities}, in->actor->plays, in->cells, rs_str_of("scripts.animate"));
}
