/* Reads and checks a scenario file, as far as that is possible without its packs. */
#include "play/scenario.h"

#include "base/floats.h"
#include "json/shape.h"

/* `fallback` when the member is missing, or has been reported. */
static uint32_t read_whole(rs_sink *sink, const rs_json *member, uint32_t least, uint32_t most, uint32_t fallback) {
  if (!rs_expect(sink, member, RS_NUMBER)) return fallback;
  double number = member->as.number;
  if (number >= least && number <= most && number == (uint32_t)number) return (uint32_t)number;
  rs_report(sink, RS_RULE_SCENARIO_VALUE, member->span, "\"%.*s\" must be a whole number from %u to %u",
            RS_SHOW(rs_json_key(member)), (unsigned)least, (unsigned)most);
  rs_help(sink, "%s", least ? "Ticks count from 1, and 20 of them are a second" : "Write a number such as 0 or 3");
  return fallback;
}

static uint32_t read_tick(rs_sink *sink, const rs_scenario *scenario, const rs_json *member, uint32_t fallback) {
  uint32_t tick = read_whole(sink, member, 1, RS_MOST_TICKS, fallback);
  if (scenario->ticks > 0 && tick > scenario->ticks) {
    rs_report(sink, RS_RULE_SCENARIO_PAST_END, member->span, "The run ends at tick %u, before this",
              (unsigned)scenario->ticks);
    rs_help(sink, "Raise \"ticks\" to %u or more", (unsigned)tick);
  }
  return tick;
}

/* False when the member has been reported. */
static bool read_datum(rs_sink *sink, const rs_json *member, rs_datum *datum) {
  if (!rs_expect(sink, member, RS_NUMBER | RS_STRING | RS_BOOL)) return false;
  if (member->type == RS_JSON_STRING) {
    *datum = rs_text_datum(rs_json_text(member));
  } else if (fabs(member->as.number) <= (double)FLT_MAX) {
    *datum = rs_number_datum((float)member->as.number);
  } else {
    rs_report(sink, RS_RULE_SCENARIO_VALUE, member->span, "This number is too large");
    rs_help(sink, "Write one that is below 3.4e38");
    return false;
  }
  return true;
}

/* ---- Steps ---- */

/* As on the command line, 'run' is the text without its quotes. */
static rs_str unquoted(rs_str text) {
  bool quoted = text.length >= 2 && text.text[0] == '\'' && text.text[text.length - 1] == '\'';
  return quoted ? rs_str_slice(text, 1, text.length - 1) : text;
}

static void read_step(rs_sink *sink, const rs_json *node, rs_scenario *scenario) {
  enum { TICK, SET, DO };
  static const rs_field FIELDS[] = {
      [TICK] = {"tick", RS_NUMBER}, [SET] = {"set", RS_OBJECT}, [DO] = {"do", RS_ARRAY | RS_STRING}};
  const rs_json *found[RS_COUNT(FIELDS)];
  RS_READ_FIELDS(sink, node, FIELDS, RS_RULE_UNKNOWN_KEY, found);
  rs_stimulus blank = {.tick = read_tick(sink, scenario, found[TICK], 1), .instance = RS_EVERY_INSTANCE};
  RS_EACH_CHILD (member, found[SET]) {
    rs_scenario_step step = {blank, member->key_span};
    step.stimulus.name = rs_json_key(member);
    if (!read_datum(sink, member, &step.stimulus.value)) continue;
    step.stimulus.value.text = unquoted(step.stimulus.value.text);
    RS_PUSH(sink->arena, &scenario->steps, step);
  }
  bool single = rs_json_is(found[DO], RS_JSON_STRING);
  for (uint32_t i = 0; i < (single ? 1 : rs_json_size(found[DO])); i++) {
    const rs_json *item = single ? found[DO] : &found[DO]->as.children[i];
    rs_scenario_step step = {blank, item->span};
    step.stimulus.is_step = true;
    step.stimulus.name = rs_json_text(item);
    if (rs_expect(sink, item, RS_STRING)) RS_PUSH(sink->arena, &scenario->steps, step);
  }
}

/* Steps are taken by tick and then in file order. So each is given its number, which RS_SORT needs to break ties. */
typedef struct {
  rs_scenario_step step;
  uint32_t number;
} numbered_step;

static int by_tick(const void *a, const void *b) {
  const numbered_step *first = a;
  const numbered_step *second = b;
  int order = RS_ORDER(first->step.stimulus.tick, second->step.stimulus.tick);
  return order ? order : RS_ORDER(first->number, second->number);
}

static void sort_steps(rs_arena *arena, rs_scenario *scenario) {
  numbered_step *numbered = RS_NEW_ARRAY(arena, numbered_step, scenario->steps.count);
  if (!numbered) return;
  for (uint32_t i = 0; i < scenario->steps.count; i++) numbered[i] = (numbered_step){scenario->steps.items[i], i};
  rs_sort(numbered, scenario->steps.count, sizeof *numbered, by_tick);
  for (uint32_t i = 0; i < scenario->steps.count; i++) scenario->steps.items[i] = numbered[i].step;
}

/* ---- Expectations ---- */

static void read_detail(rs_sink *sink, const rs_json *member, rs_detail **list) {
  rs_detail *detail = RS_NEW(sink->arena, rs_detail);
  if (!detail || !read_datum(sink, member, &detail->value)) return;
  detail->name = rs_json_key(member);
  detail->next = *list;
  *list = detail;
}

static void read_expectation(rs_sink *sink, const rs_json *node, rs_scenario *scenario) {
  if (!rs_expect(sink, node, RS_OBJECT)) return;
  rs_expectation expectation = {.json = node};
  RS_EACH_CHILD (member, node) {
    rs_str key = rs_json_key(member);
    if (rs_str_is(key, "tick")) {
      expectation.tick = read_tick(sink, scenario, member, 0);
    } else if (rs_str_is(key, "count")) {
      expectation.counted = true;
      expectation.count = read_whole(sink, member, 0, UINT32_MAX, 0);
    } else if (rs_str_is(key, "kind")) {
      if (rs_expect(sink, member, RS_STRING)) expectation.kind = rs_json_text(member);
    } else if (!rs_str_is(key, "values")) {
      read_detail(sink, member, &expectation.fields);
    } else if (rs_expect(sink, member, RS_OBJECT)) {
      RS_EACH_CHILD (value, member) read_detail(sink, value, &expectation.values);
    }
  }
  RS_PUSH(sink->arena, &scenario->expectations, expectation);
}

/* ---- The file ---- */

/* A later version may have other keys, which would each be reported. */
static bool check_version(rs_sink *sink, const rs_json *member) {
  if (!rs_json_is(member, RS_JSON_NUMBER) || member->as.number == RS_SCENARIO_VERSION) return true;
  rs_report(sink, RS_RULE_SCENARIO_VERSION, member->span, "This Rigsmith only reads scenarios of version %d",
            RS_SCENARIO_VERSION);
  rs_help(sink, "Update Rigsmith, or write \"version\": %d", RS_SCENARIO_VERSION);
  return false;
}

static void check_side(rs_sink *sink, const rs_json *member) {
  static const char *const SIDES[] = {"client", "server"};
  rs_speller speller = {.word = rs_json_text(member)};
  if (!member || RS_TABLE_FIND(SIDES, speller.word)) return;
  rs_report(sink, RS_RULE_SCENARIO_VALUE, member->span, "\"%.*s\" is not a side", RS_SHOW(speller.word));
  RS_OFFER_TABLE(&speller, SIDES);
  rs_suggest(sink, &speller, "Write \"server\" or \"client\"");
}

rs_scenario rs_read_scenario(rs_sink *sink, const rs_json *root) {
  enum { VERSION, PACKS, ENTITY, SIDE, SEED, TICKS, STEPS, EXPECT, DESCRIPTION };
  static const rs_field FIELDS[] = {
      [VERSION] = {"version", RS_NUMBER | RS_REQUIRED},
      [PACKS] = {"packs", RS_ARRAY | RS_REQUIRED},
      [ENTITY] = {"entity", RS_STRING},
      [SIDE] = {"side", RS_STRING},
      [SEED] = {"seed", RS_NUMBER},
      [TICKS] = {"ticks", RS_NUMBER | RS_REQUIRED},
      [STEPS] = {"steps", RS_ARRAY},
      [EXPECT] = {"expect", RS_ARRAY},
      [DESCRIPTION] = {"description", RS_STRING},
  };
  const rs_json *found[RS_COUNT(FIELDS)];
  if (!check_version(sink, rs_json_get(root, "version")) ||
      !RS_READ_FIELDS(sink, root, FIELDS, RS_RULE_UNKNOWN_KEY, found)) {
    return (rs_scenario){0};
  }
  rs_scenario scenario = {.packs = found[PACKS], .entity = found[ENTITY], .side = found[SIDE], .length = found[TICKS]};
  scenario.description = found[DESCRIPTION];
  rs_refuse_empty(sink, found[PACKS], "there is nothing to play");
  RS_EACH_CHILD (pack, found[PACKS]) rs_expect(sink, pack, RS_STRING);
  check_side(sink, found[SIDE]);
  scenario.seed = read_whole(sink, found[SEED], 0, UINT32_MAX, 0);
  scenario.ticks = read_whole(sink, found[TICKS], 1, RS_MOST_TICKS, 0);
  RS_EACH_CHILD (step, found[STEPS]) read_step(sink, step, &scenario);
  sort_steps(sink->arena, &scenario);
  RS_EACH_CHILD (expectation, found[EXPECT]) read_expectation(sink, expectation, &scenario);
  if (scenario.expectations.count == 0 && !rs_has_errors(sink, 0)) {
    rs_report(sink, RS_RULE_SCENARIO_IDLE, rs_json_head(found[EXPECT] ? found[EXPECT] : root),
              "This scenario expects nothing, so it cannot fail");
    rs_help(sink, "Add \"expect\": [{ \"tick\": 1, \"kind\": ... }], with fields of the events that simulate shows");
  }
  return scenario;
}
