/* The graph of a controller's states. */
#include "base/lexicon.h"
#include "base/map.h"
#include "bedrock/conditions.h"
#include "json/shape.h"

typedef struct {
  rs_sink *sink;
  rs_arena *scratch;
  rs_controller *controller;
  rs_map by_name;
  rs_lexicon spellings;
  rs_map missing;  /* Names that have been reported: a renamed state is one mistake, however often it is named. */
  bool doubtful;   /* A mistake hides which states were meant to be reached. */
  uint32_t budget; /* For comparing conditions. */
} graph;

static uint32_t index_of(const graph *g, rs_str name) {
  const rs_state *state = rs_map_get(&g->by_name, name);
  return state ? (uint32_t)(state - g->controller->states.items) : RS_NO_STATE;
}

static uint32_t resolve(graph *g, rs_str name, rs_span span) {
  uint32_t index = index_of(g, name);
  if (index != RS_NO_STATE) return index;
  g->doubtful = true;
  bool first;
  rs_map_add(g->scratch, &g->missing, name, &first);
  if (!first) return RS_NO_STATE;
  rs_speller speller = {.word = name};
  for (uint32_t i = g->spellings.names.count; i < g->controller->states.count; i++) {
    RS_PUSH(g->scratch, &g->spellings.names, g->controller->states.items[i].name);
  }
  rs_offer_lexicon(g->sink, &speller, &g->spellings);
  if (name.length > 0 && rs_str_equal_any_case(name, speller.best)) {
    rs_report(g->sink, RS_RULE_STATE_CASE, span, "No state is named \"%.*s\", unless the game ignores letter case here",
              RS_SHOW(name));
    rs_fix_string(g->sink, span, name, speller.best);
  } else {
    rs_report(g->sink, RS_RULE_UNKNOWN_STATE, span, "No state is named \"%.*s\"", RS_SHOW(name));
  }
  rs_suggest(g->sink, &speller, "Add that state to this controller, or name one that it has");
  const rs_state *near = rs_map_get(&g->by_name, speller.best);
  if (near) rs_relate(g->sink, (rs_place){g->sink->source, near->span}, "the nearest state");
  return RS_NO_STATE;
}

static uint32_t find_initial(graph *g, const rs_json *written) {
  uint32_t index = RS_NO_STATE;
  if (written) {
    if (written->type == RS_JSON_STRING) index = resolve(g, rs_json_text(written), written->span);
    g->doubtful |= index == RS_NO_STATE;
    return index == RS_NO_STATE ? 0 : index;
  }
  index = index_of(g, rs_str_of("default"));
  if (index == 0) return 0;
  const rs_state *first = g->controller->states.items;
  if (index == RS_NO_STATE) {
    rs_report(
        g->sink, RS_RULE_INITIAL_STATE, first->span,
        "There is no \"initial_state\" and no state named \"default\", so the game may not start this controller");
  } else {
    rs_report(g->sink, RS_RULE_INITIAL_STATE, first->span,
              "This state comes first, but without \"initial_state\" the game starts in \"default\"");
    g->doubtful = true;
  }
  rs_help(g->sink, "Add \"initial_state\": \"%.*s\"%s", RS_SHOW(first->name),
          index == RS_NO_STATE ? "" : ", or \"initial_state\": \"default\"");
  return index == RS_NO_STATE ? 0 : index;
}

static void report_shadowed(graph *g, const rs_transition *loser, const rs_transition *winner, const char *reason) {
  rs_report(g->sink, RS_RULE_SHADOWED_TRANSITION, loser->json->key_span,
            "This transition is never taken: the one to \"%.*s\" comes first and %s",
            RS_SHOW(rs_json_key(winner->json)), reason);
  rs_help(g->sink, "Change one of the conditions, or delete one of the transitions");
  rs_relate(g->sink, (rs_place){g->sink->source, winner->json->key_span}, "taken instead");
}

/* An entity that has just been made is alive. */
static const rs_transition *first_taken_at_spawn(const rs_state *state, const rs_transition *certain) {
  for (uint32_t i = 0; i < state->transitions.count && !certain; i++) {
    const rs_node *condition = rs_claim_of(&state->transitions.items[i]).node;
    if (condition && rs_is_query(condition, "is_alive")) certain = &state->transitions.items[i];
  }
  return certain && certain->target != RS_NO_STATE ? certain : NULL;
}

static void check_skipped_entry(graph *g, const rs_state *state, const rs_transition *certain) {
  const rs_controller *controller = g->controller;
  bool initial = state == &controller->states.items[controller->initial];
  if (!initial || state->on_entry.count == 0 || controller->format >= RS_SINCE_INITIAL_ENTRY) return;
  certain = first_taken_at_spawn(state, certain);
  if (!certain || certain->target == controller->initial) return;
  rs_report(g->sink, RS_RULE_SKIPPED_ENTRY, state->on_entry.items[0].span,
            "This on_entry is skipped at the start: under this format_version, a first state that is left at once runs "
            "no events");
  rs_help(g->sink, "Raise format_version to 1.18.10 or more");
  rs_relate(g->sink, (rs_place){g->sink->source, certain->json->key_span}, "taken at once");
}

/* An earlier transition of the state whose condition holds whenever `claim` does. */
static const rs_transition *find_covering(graph *g, const rs_state *state, const rs_transition *own, rs_claim claim) {
  for (const rs_transition *earlier = state->transitions.items; earlier < own && claim.node && g->budget; earlier++) {
    g->budget--;
    if (earlier->target != RS_NO_STATE && rs_implies(claim, rs_claim_of(earlier), &g->budget)) return earlier;
  }
  return NULL;
}

static void connect_state(graph *g, rs_state *state) {
  const rs_transition *certain = NULL; /* After it, no transition is tested. */
  const char *certainty = NULL;
  rs_map by_condition = {0};
  g->doubtful |= state->misread;
  for (uint32_t i = 0; i < state->transitions.count; i++) {
    rs_transition *transition = &state->transitions.items[i];
    transition->target = resolve(g, rs_json_key(transition->json), transition->json->key_span);
    if (transition->target == RS_NO_STATE) continue;
    rs_claim claim = rs_claim_of(transition);
    const rs_transition *twin = claim.node ? rs_map_get(&by_condition, transition->condition.expression->text) : NULL;
    if (claim.node && !twin) rs_map_put(g->scratch, &by_condition, transition->condition.expression->text, transition);
    const rs_transition *wider = certain || twin ? twin : find_covering(g, state, transition, claim);
    if (certain) {
      report_shadowed(g, transition, certain, certainty);
    } else if (wider) {
      report_shadowed(g, transition, wider, twin ? "has the same condition" : "is true whenever this one is");
    } else if (rs_always_holds(state, transition)) {
      certain = transition;
      certainty = "is always true";
    } else if (find_covering(g, state, transition, rs_denial(claim))) {
      certain = transition;
      certainty = "is true whenever those before it are not";
    }
    if (&g->controller->states.items[transition->target] != state) continue;
    rs_report(g->sink, RS_RULE_SELF_TRANSITION, transition->json->key_span,
              "Going to the same state restarts its animations, but runs neither on_exit nor on_entry");
    rs_help(g->sink, "To run those again, go through a second state");
  }
  check_skipped_entry(g, state, certain);
}

static void check_finishing(graph *g, const rs_state *state) {
  const rs_play *paused = NULL;
  uint32_t running = 0;
  for (uint32_t i = 0; i < state->plays.count; i++) {
    bool stopped = rs_is_always_zero(state->plays.items[i].weight);
    if (stopped) paused = &state->plays.items[i];
    running += !stopped;
  }
  for (uint32_t i = state->first_mention; i < state->mention_end && !state->misread; i++) {
    const rs_mention *query = &g->controller->mentions.items[i];
    if (query->kind != RS_MENTION_FINISHED) continue;
    if (paused && (running == 0 || rs_str_has_prefix(query->name, "query.all"))) {
      rs_report(g->sink, RS_RULE_NEVER_FINISHES, query->span,
                "This is never true, because \"%.*s\" has weight 0 and so never finishes", RS_SHOW(paused->name));
      rs_help(g->sink, "Give it a weight such as 0.0001%s", running ? ", or use query.any_animation_finished" : "");
      rs_relate(g->sink, (rs_place){g->sink->source, paused->span}, "paused");
    } else if (running == 0 && rs_str_has_prefix(query->name, "query.any")) {
      rs_report(g->sink, RS_RULE_NEVER_FINISHES, query->span,
                "This is never true, because the state plays no animation");
      rs_help(g->sink, "Add \"animations\" to the state, or use query.state_time");
    }
  }
}

static void check_reach(graph *g) {
  const rs_controller *controller = g->controller;
  bool *reached = RS_NEW_ARRAY(g->scratch, bool, controller->states.count);
  uint32_t *queue = RS_NEW_ARRAY(g->scratch, uint32_t, controller->states.count);
  if (!reached || !queue) return;
  uint32_t count = 0;
  reached[queue[count++] = controller->initial] = true;
  for (uint32_t next = 0; next < count; next++) {
    const rs_state *state = &controller->states.items[queue[next]];
    for (uint32_t i = 0; i < state->transitions.count; i++) {
      uint32_t target = state->transitions.items[i].target;
      if (!reached[target]) reached[queue[count++] = target] = true;
    }
  }
  for (uint32_t i = 0; i < controller->states.count; i++) {
    const rs_state *state = &controller->states.items[i];
    if (reached[i]) continue;
    rs_report(g->sink, RS_RULE_UNREACHABLE_STATE, state->span,
              "No transition leads from \"%.*s\", where the controller starts, to \"%.*s\"",
              RS_SHOW(controller->states.items[controller->initial].name), RS_SHOW(state->name));
    rs_help(g->sink, "Add a transition to it, or delete the state");
  }
}

void rs_connect_states(const rs_reader *reader, rs_controller *controller, const rs_json *initial) {
  rs_arena scratch = {.heap = reader->arena->heap};
  graph g = {.sink = reader->sink, .scratch = &scratch, .controller = controller};
  /* In step with the length of its text. */
  g.budget = (controller->json->span.end - controller->json->span.start) * 4;
  for (uint32_t i = 0; i < controller->states.count; i++) {
    rs_map_put(&scratch, &g.by_name, controller->states.items[i].name, &controller->states.items[i]);
  }
  controller->initial = find_initial(&g, initial);
  for (uint32_t i = 0; i < controller->states.count; i++) {
    connect_state(&g, &controller->states.items[i]);
    check_finishing(&g, &controller->states.items[i]);
  }
  rs_check_swaps(g.sink, controller, &g.budget);
  if (!g.doubtful) check_reach(&g);
  rs_arena_release(&scratch);
}
