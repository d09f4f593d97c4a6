/* Plays a scenario, and compares what happened with what it expects. */
#include "play/scenario.h"

/* The fields that any event may have, besides those of its kind. */
static const char SHARED_FIELDS[] = "tick kind count why condition values file line";

enum { MOST_SHOWN = 5 };

const rs_event_form *rs_find_event_form(const rs_player_type *type, rs_str kind) {
  for (size_t i = 0; i < type->event_count; i++) {
    if (rs_str_is(kind, type->events[i].kind)) return &type->events[i];
  }
  return NULL;
}

/* ---- Playing ---- */

/* Offers the words, and tells whether the speller's is among them. */
static bool offer_words(rs_speller *speller, const char *words) {
  bool found = false;
  for (rs_str rest = rs_str_of(words); rest.length > 0;) {
    rs_str word = rs_str_split(&rest, ' ');
    found |= rs_str_equal(word, speller->word);
    rs_speller_offer(speller, word);
  }
  return found;
}

static void report_kind(rs_sink *sink, const rs_player_type *type, const rs_json *kind) {
  rs_speller speller = {.word = rs_json_text(kind)};
  rs_str kinds = {0};
  for (size_t i = 0; i < type->event_count; i++) {
    rs_speller_offer(&speller, rs_str_of(type->events[i].kind));
    kinds = rs_str_format(sink->arena, "%.*s%s%s", RS_WHOLE(kinds), i ? ", " : "", type->events[i].kind);
  }
  rs_report(sink, RS_RULE_SCENARIO_EVENT, kind->span, "No event is of the kind \"%.*s\"", RS_SHOW(speller.word));
  rs_help(sink, "The kinds are %.*s", RS_WHOLE(kinds));
  rs_suggest(sink, &speller, NULL);
}

static void check_expectation(rs_sink *sink, const rs_player_type *type, const rs_expectation *expectation) {
  const rs_json *kind = rs_json_get(expectation->json, "kind");
  const rs_event_form *form = rs_find_event_form(type, expectation->kind);
  if (kind && !form) {
    report_kind(sink, type, kind);
    return;
  }
  RS_EACH_CHILD (member, expectation->json) {
    rs_speller speller = {.word = rs_json_key(member)};
    bool known = offer_words(&speller, SHARED_FIELDS);
    for (size_t i = 0; i < type->event_count && !known; i++) {
      if (!form || form == &type->events[i]) known = offer_words(&speller, type->events[i].fields);
    }
    if (known) continue;
    rs_report(sink, RS_RULE_SCENARIO_EVENT, member->key_span, "No %s%sevent has the field \"%.*s\"",
              form ? form->kind : "", form ? " " : "", RS_SHOW(speller.word));
    rs_help(sink, "The fields are: %s%s%s", form ? form->fields : "", form ? " " : "", SHARED_FIELDS);
    rs_suggest(sink, &speller, NULL);
  }
}

static bool report_refusal(rs_sink *sink, const rs_stage *stage, rs_span span) {
  rs_report(sink, RS_RULE_SCENARIO_REFUSED, span, "%.*s", RS_WHOLE(stage->refusal));
  rs_str remedy = stage->remedy.length ? stage->remedy : rs_str_of("rigsmith simulate lists what can be set and done");
  rs_help(sink, "%.*s", RS_WHOLE(remedy));
  return false;
}

bool rs_play_scenario(rs_sink *sink, const rs_scenario *scenario, rs_playback *playback) {
  for (uint32_t i = 0; i < scenario->expectations.count; i++) {
    check_expectation(sink, playback->type, &scenario->expectations.items[i]);
  }
  if (rs_has_errors(sink, 0)) return false;
  for (uint32_t i = 0; i < scenario->steps.count; i++) {
    const rs_stimulus *given = &scenario->steps.items[i].stimulus;
    if (given->tick > scenario->ticks || !rs_playback_advance(playback, given->tick - 1 - playback->ticks)) break;
    bool taken = given->is_step ? rs_playback_do(playback, given->instance, given->name)
                                : rs_playback_set(playback, given->instance, given->name, given->value);
    if (!taken) return report_refusal(sink, &playback->stage, scenario->steps.items[i].span);
  }
  return rs_playback_advance(playback, scenario->ticks - playback->ticks) ||
         report_refusal(sink, &playback->stage, scenario->length->span);
}

/* ---- Matching ---- */

static bool same_datum(rs_datum a, rs_datum b) {
  return a.is_text == b.is_text && (a.is_text ? rs_str_equal(a.text, b.text) : a.number == b.number);
}

static const rs_detail *find_detail(const rs_detail *list, rs_str name) {
  while (list && !rs_str_equal(list->name, name)) list = list->next;
  return list;
}

/* A path depends on the folder that the command is run from, so its last parts are enough. */
static bool is_tail(rs_str tail, rs_str path) {
  if (tail.length > path.length || !rs_str_equal(tail, rs_str_from(path, path.length - tail.length))) return false;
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

/* The index of the first event at or after `tick`. */
static uint32_t first_at(const rs_trace *trace, uint32_t tick) {
  uint32_t low = 0;
  for (uint32_t high = trace->events.count; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (trace->events.items[middle].tick < tick) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

uint32_t rs_count_matches(const rs_playback *playback, const rs_expectation *expectation) {
  const rs_trace *trace = &playback->stage.trace;
  uint32_t end = first_at(trace, (expectation->tick ? expectation->tick : playback->ticks) + 1);
  uint32_t count = 0;
  for (uint32_t i = first_at(trace, expectation->tick); i < end; i++) {
    const rs_occurrence *event = &trace->events.items[i];
    count += is_of_kind(event, expectation) && count_differences(event, expectation) == 0;
  }
  return count;
}

/* ---- Misses ---- */

typedef struct {
  uint64_t distance;
  const rs_occurrence *event;
} candidate;

/* The events of the wanted kind that differ least, and of those the nearest in time. */
typedef struct {
  candidate items[MOST_SHOWN + 1];
  uint32_t count;
} nearest;

static uint32_t differences_of(candidate near) { return (uint32_t)(near.distance >> 32); }

static nearest find_nearest(const rs_trace *trace, const rs_expectation *wanted) {
  nearest best = {0};
  for (uint32_t i = 0; i < trace->events.count; i++) {
    const rs_occurrence *event = &trace->events.items[i];
    if (!is_of_kind(event, wanted)) continue;
    uint32_t apart = event->tick > wanted->tick ? event->tick - wanted->tick : wanted->tick - event->tick;
    candidate near = {(uint64_t)count_differences(event, wanted) << 32 | apart, event};
    uint32_t at = best.count;
    for (; at > 0 && best.items[at - 1].distance > near.distance; at--) best.items[at] = best.items[at - 1];
    best.items[at] = near;
    best.count += best.count < MOST_SHOWN;
  }
  while (best.count > 0 && differences_of(best.items[best.count - 1]) > differences_of(best.items[0])) best.count--;
  return best;
}

static int by_order(const void *a, const void *b) {
  return RS_ORDER(((const candidate *)a)->event, ((const candidate *)b)->event);
}

static rs_str times(rs_arena *arena, uint32_t count) {
  return count == 1 ? rs_str_of("once") : rs_str_format(arena, "%u times", (unsigned)count);
}

static void report_miss(rs_sink *sink, const rs_expectation *wanted, uint32_t count, const nearest *near) {
  rs_span span = wanted->json->span;
  if (count > 0 && wanted->count == 0) {
    rs_report(sink, RS_RULE_SCENARIO_MISSED, span, "This must not happen, and happened %.*s",
              RS_WHOLE(times(sink->arena, count)));
  } else if (count > 0) {
    rs_str seen = times(sink->arena, count);
    rs_str expected = times(sink->arena, wanted->count);
    rs_report(sink, RS_RULE_SCENARIO_MISSED, span, "This happened %.*s, not %.*s", RS_WHOLE(seen), RS_WHOLE(expected));
  } else if (near->count > 0 && differences_of(near->items[0]) == 0) {
    rs_report(sink, RS_RULE_SCENARIO_MISSED, span, "This happened at tick %u, not at tick %u",
              (unsigned)near->items[0].event->tick, (unsigned)wanted->tick);
  } else {
    rs_report(sink, RS_RULE_SCENARIO_MISSED, span, "This never happened");
  }
  rs_help(sink, "To see the whole run, give this file to rigsmith simulate");
}

void rs_judge_scenario(rs_sink *sink, const rs_scenario *scenario, const rs_playback *playback, rs_writer *writer) {
  for (uint32_t i = 0; i < scenario->expectations.count; i++) {
    const rs_expectation *wanted = &scenario->expectations.items[i];
    uint32_t count = rs_count_matches(playback, wanted);
    if (wanted->counted ? count == wanted->count : count > 0) continue;
    nearest near = find_nearest(&playback->stage.trace, wanted);
    report_miss(sink, wanted, count, &near);
    if (count > 0 && count < near.count) near.count = count;
    RS_SORT(&near, by_order);
    rs_write_open(writer, NULL, '{');
    rs_write_json(writer, "expected", wanted->json, sink->source->text);
    rs_write_count(writer, "matches", count);
    rs_write_open(writer, "seen", '[');
    for (uint32_t k = 0; k < near.count; k++) rs_write_event(writer, near.items[k].event, false);
    rs_write_close(writer, ']');
    rs_write_close(writer, '}');
  }
}
