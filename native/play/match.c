#include "play/match.h"

/* ---- One event ---- */

static bool same_datum(rs_datum a, rs_datum b) {
  return a.is_text == b.is_text && (a.is_text ? rs_str_equal(a.text, b.text) : a.number == b.number);
}

static const rs_detail *find_detail(const rs_detail *list, rs_str name) {
  while (list && !rs_str_equal(list->name, name)) list = list->next;
  return list;
}

/* A path depends on the folder that the command is run from, so its last parts are enough. */
static bool is_tail(rs_str tail, rs_str path) {
  if (!rs_str_ends(path, tail)) return false;
  return tail.length == path.length || path.text[path.length - tail.length - 1] == '/';
}

static bool has_field(const rs_occurrence *event, const rs_detail *wanted) {
  const rs_detail *field = find_detail(event->fields, wanted->name);
  rs_datum value = wanted->value;
  if (field) return same_datum(field->value, value);
  if (rs_str_is(wanted->name, "why")) return same_datum(rs_text_datum(event->why), value);
  if (rs_str_is(wanted->name, "condition")) return same_datum(rs_text_datum(event->condition), value);
  if (rs_str_is(wanted->name, "line")) return same_datum(rs_number_datum((float)event->origin.line), value);
  return rs_str_is(wanted->name, "file") && value.is_text &&
         (is_tail(value.text, event->origin.file) || is_tail(event->origin.file, value.text));
}

static bool is_of_kind(const rs_occurrence *event, const rs_expectation *wanted) {
  return wanted->kind.length == 0 || rs_str_is(wanted->kind, event->kind);
}

/* How many fields and values of an event are not as wanted. */
static uint32_t count_differences(const rs_occurrence *event, const rs_expectation *wanted) {
  uint32_t count = 0;
  for (const rs_detail *field = wanted->fields; field; field = field->next) count += !has_field(event, field);
  for (const rs_detail *value = wanted->values; value; value = value->next) {
    const rs_detail *read = find_detail(event->values, value->name);
    count += !read || !same_datum(read->value, value->value);
  }
  return count;
}

/* ---- The index ---- */

/* Borrows from `value`. A text may have the key of a number, which only makes a list longer. */
static rs_str key_of(const rs_datum *value) {
  if (value->is_text && value->text.length > 0) return value->text;
  if (value->is_text || value->number == 0) return rs_str_of("0");
  return (rs_str){(const char *)&value->number, sizeof value->number};
}

static void file_under(rs_arena *arena, rs_event_index *index, rs_datum value, uint32_t event) {
  rs_indexes *list = (rs_indexes *)rs_map_get(&index->by_value, key_of(&value));
  if (!list) {
    list = RS_NEW(arena, rs_indexes);
    rs_str key = rs_str_copy(arena, key_of(&value));
    if (arena->heap->failed) return;
    rs_map_put(arena, &index->by_value, key, list);
  }
  if (list->count == 0 || list->items[list->count - 1] != event) RS_PUSH(arena, list, event);
}

rs_event_index rs_index_events(rs_arena *arena, const rs_playback *playback) {
  const rs_trace *trace = &playback->stage.trace;
  rs_event_index index = {.trace = trace};
  for (uint32_t i = 0; i < trace->events.count && !arena->heap->failed; i++) {
    const rs_occurrence *event = &trace->events.items[i];
    if (event->tick > playback->ticks) break;
    RS_PUSH(arena, &index.all, i);
    file_under(arena, &index, rs_text_datum(rs_str_of(event->kind)), i);
    file_under(arena, &index, rs_text_datum(event->why), i);
    file_under(arena, &index, rs_text_datum(event->condition), i);
    file_under(arena, &index, rs_number_datum((float)event->origin.line), i);
    for (const rs_detail *field = event->fields; field; field = field->next) file_under(arena, &index, field->value, i);
    for (const rs_detail *read = event->values; read; read = read->next) file_under(arena, &index, read->value, i);
  }
  return index;
}

static rs_indexes events_with(const rs_event_index *index, rs_datum value) {
  const rs_indexes *list = rs_map_get(&index->by_value, key_of(&value));
  return list ? *list : (rs_indexes){0};
}

static rs_indexes events_of_kind(const rs_event_index *index, const rs_expectation *wanted) {
  return wanted->kind.length > 0 ? events_with(index, rs_text_datum(wanted->kind)) : index->all;
}

static rs_indexes shorter(rs_indexes a, rs_indexes b) { return b.count < a.count ? b : a; }

/* The shortest list that holds every match, whatever its tick. A file is not looked up, since its end is enough. */
static rs_indexes candidates_of(const rs_event_index *index, const rs_expectation *wanted) {
  rs_indexes list = events_of_kind(index, wanted);
  for (const rs_detail *field = wanted->fields; field; field = field->next) {
    if (!rs_str_is(field->name, "file")) list = shorter(list, events_with(index, field->value));
  }
  for (const rs_detail *read = wanted->values; read; read = read->next) {
    list = shorter(list, events_with(index, read->value));
  }
  return list;
}

/* The position in `list` of its first event at or after `tick`. */
static uint32_t first_at(const rs_trace *trace, rs_indexes list, uint32_t tick) {
  uint32_t low = 0;
  for (uint32_t high = list.count; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (trace->events.items[list.items[middle]].tick < tick) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

rs_sighting rs_find_matches(const rs_event_index *index, const rs_expectation *wanted) {
  const rs_trace *trace = index->trace;
  rs_indexes list = candidates_of(index, wanted);
  uint32_t end = wanted->tick ? first_at(trace, list, wanted->tick + 1) : list.count;
  rs_sighting found = {0};
  for (uint32_t i = first_at(trace, list, wanted->tick); i < end && i < list.count; i++) {
    const rs_occurrence *event = &trace->events.items[list.items[i]];
    if (!is_of_kind(event, wanted) || count_differences(event, wanted) > 0) continue;
    found.matches++;
    if (found.seen_count < RS_MOST_SEEN) found.seen[found.seen_count++] = event;
  }
  return found;
}

/* ---- Near misses ---- */

typedef struct {
  uint64_t distance;
  const rs_occurrence *event;
} candidate;

typedef struct {
  candidate items[RS_MOST_SEEN + 1];
  uint32_t count;
} nearest;

static uint32_t differences_of(candidate near) { return (uint32_t)(near.distance >> 32); }

/* Looks only so far to either side of the wanted tick, since one change to a pack may cause thousands of misses. */
static nearest nearest_in(const rs_trace *trace, rs_indexes list, const rs_expectation *wanted) {
  enum { REACH = 256 };
  uint32_t middle = first_at(trace, list, wanted->tick);
  nearest best = {0};
  for (uint32_t i = middle > REACH ? middle - REACH : 0; i < list.count && i < middle + REACH; i++) {
    const rs_occurrence *event = &trace->events.items[list.items[i]];
    if (!is_of_kind(event, wanted)) continue;
    uint32_t apart = event->tick > wanted->tick ? event->tick - wanted->tick : wanted->tick - event->tick;
    candidate near = {(uint64_t)count_differences(event, wanted) << 32 | apart, event};
    uint32_t at = best.count;
    for (; at > 0 && best.items[at - 1].distance > near.distance; at--) best.items[at] = best.items[at - 1];
    best.items[at] = near;
    best.count += best.count < RS_MOST_SEEN;
  }
  while (best.count > 0 && differences_of(best.items[best.count - 1]) > differences_of(best.items[0])) best.count--;
  return best;
}

static int by_order(const void *a, const void *b) {
  return RS_ORDER(((const candidate *)a)->event, ((const candidate *)b)->event);
}

rs_sighting rs_find_near_misses(const rs_event_index *index, const rs_expectation *wanted) {
  rs_sighting found = {0};
  nearest best = nearest_in(index->trace, candidates_of(index, wanted), wanted);
  if (best.count > 0 && differences_of(best.items[0]) == 0) {
    found.other_tick = best.items[0].event->tick;
  } else {
    best = nearest_in(index->trace, events_of_kind(index, wanted), wanted);
  }
  RS_SORT(&best, by_order);
  for (; found.seen_count < best.count; found.seen_count++) {
    found.seen[found.seen_count] = best.items[found.seen_count].event;
  }
  return found;
}
