/* Writes a run as a scenario. */
#include "play/scenario.h"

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

typedef struct {
  const rs_occurrence *event;
  uint32_t timed;
  uint32_t last_tick;
} repeat;

static void write_expectations(rs_writer *writer, const rs_playback *playback) {
  rs_arena *scratch = playback->stage.scratch;
  const rs_trace *trace = &playback->stage.trace;
  rs_writer key = {.heap = scratch->heap};
  rs_map indexes = {0};
  RS_LIST(repeat) repeats = {0};
  bool failed = false;
  for (uint32_t i = 0; i < trace->events.count; i++) {
    const rs_occurrence *event = &trace->events.items[i];
    const rs_event_form *form = rs_find_event_form(playback->type, rs_str_of(event->kind));
    failed |= strcmp(event->kind, "error") == 0;
    if (!form || form->minor || event->tick > playback->ticks) continue;
    rs_writer_clear(&key);
    write_expectation(&key, event, 0, NULL);
    const rs_map_entry *known = rs_map_find(&indexes, rs_written(&key));
    uint32_t index = known ? known->value.number : repeats.count;
    if (!known) {
      rs_map_entry *entry = rs_map_add(scratch, &indexes, rs_str_copy(scratch, rs_written(&key)), NULL);
      if (!entry || !RS_PUSH(scratch, &repeats, (repeat){.event = event})) break;
      entry->value.number = index;
    }
    repeat *seen = &repeats.items[index]; /* NOLINT(clang-analyzer-core.NullDereference): a known key has one. */
    if (seen->timed == MOST_TIMED || seen->last_tick == event->tick) continue;
    *seen = (repeat){seen->event, seen->timed + 1, event->tick};
    write_expectation(writer, event, event->tick, NULL);
  }
  rs_writer_release(&key);
  for (uint32_t i = 0; i < repeats.count; i++) {
    const rs_occurrence *event = repeats.items[i].event;
    rs_expectation wanted = {.kind = rs_str_of(event->kind), .fields = event->fields};
    uint32_t count = rs_count_matches(playback, &wanted);
    write_expectation(writer, event, 0, &count);
  }
  if (!failed && rs_find_event_form(playback->type, rs_str_of("error"))) {
    write_expectation(writer, &(rs_occurrence){.kind = "error"}, 0, &(uint32_t){0});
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
