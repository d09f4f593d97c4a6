/* Writes a run as a scenario. */
#include "play/match.h"

/* An event that repeats is expected at its first few ticks, and after that only by its count. */
enum { MOST_TIMED = 5 };

/* A step of a scenario sets its inputs, each once, and then does its actions. */
static bool joins(const rs_stimulus *first, const rs_stimulus *next) {
  if (next->tick != first->tick || next->instance != first->instance) return false;
  if (next->is_step) return true;
  for (const rs_stimulus *earlier = first; earlier < next; earlier++) {
    if (earlier->is_step || rs_str_equal(earlier->name, next->name)) return false;
  }
  return true;
}

static void write_step(rs_writer *writer, const rs_stimulus *next, const rs_stimulus *end) {
  rs_write_open(writer, NULL, '{');
  rs_write_count(writer, "tick", next->tick);
  if (next->instance != RS_EVERY_INSTANCE) rs_write_count(writer, "instance", next->instance);
  if (!next->is_step) {
    rs_write_open(writer, "set", '{');
    for (; next < end && !next->is_step; next++) rs_write_datum(writer, next->name, next->value);
    rs_write_close(writer, '}');
  }
  if (next < end) {
    rs_write_open(writer, "do", '[');
    for (; next < end; next++) rs_write_string(writer, NULL, next->name);
    rs_write_close(writer, ']');
  }
  rs_write_close(writer, '}');
}

void rs_write_steps(rs_writer *writer, const rs_trace *trace) {
  const rs_stimulus *all = trace->stimuli.items;
  rs_write_open(writer, "steps", '[');
  for (uint32_t first = 0, end = 0; first < trace->stimuli.count; first = end) {
    end = first + 1;
    while (end < trace->stimuli.count && joins(&all[first], &all[end])) end++;
    write_step(writer, &all[first], &all[end]);
  }
  rs_write_close(writer, ']');
}

static void write_expectation(rs_writer *writer, const rs_occurrence *event, uint32_t tick, const uint32_t *count) {
  rs_write_open(writer, NULL, '{');
  if (tick) rs_write_count(writer, "tick", tick);
  rs_write_string(writer, "kind", rs_str_of(event->kind));
  rs_write_fields(writer, event->fields);
  if (count) rs_write_count(writer, "count", *count);
  rs_write_close(writer, '}');
}

/* Events that differ only in their ticks. */
typedef struct {
  const rs_occurrence *event;
  uint32_t ticks; /* In how many it has happened, */
  uint32_t last;  /* and the latest of those. */
} repeat;

typedef struct {
  rs_arena *arena;
  rs_writer key;
  rs_map by_key;
  RS_LIST(repeat *) all;
} repeats;

/* NULL when there is no memory. */
static repeat *repeat_of(repeats *known, const rs_occurrence *event) {
  rs_writer_clear(&known->key);
  write_expectation(&known->key, event, 0, NULL);
  repeat *found = (repeat *)rs_map_get(&known->by_key, rs_written(&known->key));
  if (found) return found;
  found = RS_NEW(known->arena, repeat);
  if (!found || !RS_PUSH(known->arena, &known->all, found)) return NULL;
  found->event = event;
  rs_map_put(known->arena, &known->by_key, rs_str_copy(known->arena, rs_written(&known->key)), found);
  return found;
}

static void write_count(rs_writer *writer, const rs_event_index *index, const rs_occurrence *like) {
  rs_expectation alike = {.kind = rs_str_of(like->kind), .fields = like->fields};
  uint32_t count = rs_find_matches(index, &alike).matches;
  write_expectation(writer, like, 0, &count);
}

/* The count of each kind makes the scenario fail when anything happens that did not before. */
static void write_expectations(rs_writer *writer, const rs_playback *playback) {
  const rs_player_type *type = playback->type;
  const rs_trace *trace = &playback->stage.trace;
  repeats known = {.arena = playback->stage.scratch, .key.heap = writer->heap};
  for (uint32_t i = 0; i < trace->events.count; i++) {
    const rs_occurrence *event = &trace->events.items[i];
    const rs_event_form *form = rs_find_event_form(type, rs_str_of(event->kind));
    repeat *seen = form && !form->minor && event->tick <= playback->ticks ? repeat_of(&known, event) : NULL;
    if (!seen || seen->last == event->tick) continue;
    seen->last = event->tick;
    if (++seen->ticks <= MOST_TIMED) write_expectation(writer, event, event->tick, NULL);
  }
  rs_writer_release(&known.key);
  rs_event_index index = rs_index_events(known.arena, playback);
  for (uint32_t i = 0; i < known.all.count; i++) {
    if (known.all.items[i]->ticks > MOST_TIMED) write_count(writer, &index, known.all.items[i]->event);
  }
  for (size_t i = 0; i < type->event_count; i++) {
    if (!type->events[i].minor) write_count(writer, &index, &(rs_occurrence){.kind = type->events[i].kind});
  }
}

void rs_write_scenario(rs_writer *writer, const rs_playback *playback) {
  rs_write_open(writer, NULL, '{');
  rs_write_count(writer, "version", RS_SCENARIO_VERSION);
  rs_write_string(writer, "entity", playback->name);
  if (playback->side) rs_write_string(writer, "side", rs_str_of(playback->side));
  if (playback->stage.seed) rs_write_count(writer, "seed", playback->stage.seed);
  rs_write_count(writer, "ticks", playback->ticks);
  rs_write_steps(writer, &playback->stage.trace);
  rs_write_open(writer, "expect", '[');
  write_expectations(writer, playback);
  rs_write_close(writer, ']');
  rs_write_close(writer, '}');
}
