/* Plays a scenario, and compares what happened with what it expects. */
#include "base/words.h"
#include "play/match.h"

/* The fields that any event may have, besides those of its kind. */
static const char SHARED_FIELDS[] = "tick kind count why condition values file line";

const rs_event_form *rs_find_event_form(const rs_player_type *type, rs_str kind) {
  for (size_t i = 0; i < type->event_count; i++) {
    if (rs_str_is(kind, type->events[i].kind)) return &type->events[i];
  }
  return NULL;
}

/* ---- Playing ---- */

/* Offers the words, and tells whether the speller's is among them. */
static bool offer_words(rs_speller *speller, const char *words) {
  rs_offer_words(speller, words);
  return rs_word_rank(words, speller->word) > 0;
}

static void report_kind(rs_sink *sink, const rs_player_type *type, const rs_json *kind) {
  rs_speller speller = {.word = rs_json_text(kind)};
  rs_str kinds = {0};
  for (size_t i = 0; i < type->event_count; i++) {
    rs_speller_offer(&speller, rs_str_of(type->events[i].kind));
    kinds = rs_with_comma(sink->arena, kinds, rs_str_of(type->events[i].kind));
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

/* ---- Judging ---- */

static rs_str times(rs_arena *arena, uint32_t count) {
  return count == 1 ? rs_str_of("once") : rs_str_format(arena, "%u times", (unsigned)count);
}

static void report_miss(rs_sink *sink, const rs_expectation *wanted, const rs_sighting *found) {
  uint32_t count = found->matches;
  rs_span span = wanted->json->span;
  if (count > 0 && wanted->count == 0) {
    rs_report(sink, RS_RULE_SCENARIO_MISSED, span, "This must not happen, and happened %.*s",
              RS_WHOLE(times(sink->arena, count)));
  } else if (count > 0) {
    rs_str seen = times(sink->arena, count);
    rs_str expected = times(sink->arena, wanted->count);
    rs_report(sink, RS_RULE_SCENARIO_MISSED, span, "This happened %.*s, not %.*s", RS_WHOLE(seen), RS_WHOLE(expected));
  } else if (found->other_tick) {
    rs_report(sink, RS_RULE_SCENARIO_MISSED, span, "This happened at tick %u, not at tick %u",
              (unsigned)found->other_tick, (unsigned)wanted->tick);
  } else {
    rs_report(sink, RS_RULE_SCENARIO_MISSED, span, "This never happened");
  }
  rs_help(sink, "To see the whole run, give this file to rigsmith simulate");
}

void rs_judge_scenario(rs_sink *sink, const rs_scenario *scenario, const rs_playback *playback, rs_writer *writer) {
  rs_event_index index = rs_index_events(playback->stage.scratch, playback);
  for (uint32_t i = 0; i < scenario->expectations.count; i++) {
    const rs_expectation *wanted = &scenario->expectations.items[i];
    rs_sighting found = rs_find_matches(&index, wanted);
    if (wanted->counted ? found.matches == wanted->count : found.matches > 0) continue;
    if (found.matches == 0) found = rs_find_near_misses(&index, wanted);
    report_miss(sink, wanted, &found);
    rs_write_open(writer, NULL, '{');
    rs_write_json(writer, "expected", wanted->json, sink->source->text);
    rs_write_count(writer, "matches", found.matches);
    rs_write_open(writer, "seen", '[');
    for (uint32_t k = 0; k < found.seen_count; k++) rs_write_event(writer, found.seen[k], false);
    rs_write_close(writer, ']');
    rs_write_close(writer, '}');
  }
}
