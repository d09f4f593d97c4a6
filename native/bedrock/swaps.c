/* Finds two states that swap on every tick. */
#include "bedrock/conditions.h"

/* What going round the two states may change. */
typedef struct {
  bool variables;
  bool queries;
} reach;

/* The timeline of an animation may do anything at its start. */
static reach reach_of(const rs_state *state, reach so_far) {
  so_far.variables |= state->plays.count > 0 || state->variables.count > 0;
  for (uint32_t i = 0; i < state->on_entry.count + state->on_exit.count; i++) {
    const rs_entry *entry =
        i < state->on_entry.count ? &state->on_entry.items[i] : &state->on_exit.items[i - state->on_entry.count];
    so_far.variables |= entry->kind == RS_ENTRY_MOLANG;
    so_far.queries |= entry->kind == RS_ENTRY_EVENT || (entry->kind == RS_ENTRY_COMMAND && !rs_only_shows(entry->text));
  }
  return so_far;
}

static bool is_steady(const rs_node *node, reach changes) {
  static const char *const RESTARTED[] = {"all_animations_finished", "anim_time", "any_animation_finished",
                                          "state_time"};
  if (node->kind == RS_NODE_VARIABLE && changes.variables) return false;
  if (node->kind == RS_NODE_QUERY && (changes.queries || RS_TABLE_FIND(RESTARTED, rs_bare_name(node)))) return false;
  for (const rs_node *child = node->first; child; child = child->next) {
    if (!is_steady(child, changes)) return false;
  }
  return true;
}

/* One direction. */
typedef struct {
  const rs_state *state;
  const rs_transition *transition;
  rs_claim claim;
  bool always;
} leg;

static leg leg_of(const rs_state *state, const rs_transition *transition) {
  return (leg){state, transition, rs_claim_of(transition), rs_always_holds(state, transition)};
}

static bool is_working_loop(const rs_state *a, const rs_state *b) {
  return a->on_entry.count + b->on_entry.count > 0 && a->transitions.count + b->transitions.count > 2;
}

/* Packs repeat an on_entry by returning at once, for as long as some condition holds. That is taken to be meant. */
static bool hold_together(leg there, leg back, uint32_t *budget) {
  if (there.always && back.always) return !is_working_loop(there.state, back.state);
  reach changes = reach_of(there.state, reach_of(back.state, (reach){0}));
  if (!there.claim.node || !back.claim.node || there.always || back.always) return false;
  if (!is_steady(there.claim.node, changes) || !is_steady(back.claim.node, changes)) return false;
  return rs_implies(there.claim, back.claim, budget) || rs_implies(back.claim, there.claim, budget) ||
         rs_ranges_overlap(there.claim, back.claim);
}

static bool is_reached(leg own, uint32_t *budget) {
  for (const rs_transition *earlier = own.state->transitions.items; earlier < own.transition; earlier++) {
    if (rs_always_holds(own.state, earlier) || rs_implies(own.claim, rs_claim_of(earlier), budget)) return false;
  }
  return true;
}

static void report(rs_sink *sink, leg there, leg back) {
  rs_report(sink, RS_RULE_SWAPPING_STATES, back.transition->json->key_span,
            "\"%.*s\" and \"%.*s\" swap on every tick%s, so their animations keep restarting",
            RS_SHOW(there.state->name), RS_SHOW(back.state->name), there.always ? "" : " while both conditions hold");
  rs_help(sink, "%s",
          there.always ? "Give one of the two transitions a condition that waits"
                       : "Make this condition the opposite of the other, as with a ! before it");
  rs_relate(sink, (rs_place){sink->source, there.transition->json->key_span}, "the other transition");
}

/* Looks at the ways back from a later state that `there` leads to. */
static void check_returns(rs_sink *sink, const rs_controller *controller, leg there, uint32_t *budget) {
  const rs_state *other = &controller->states.items[there.transition->target];
  for (uint32_t i = 0; *budget > 0 && i < other->transitions.count; i++) {
    --*budget;
    const rs_transition *transition = &other->transitions.items[i];
    if (transition->target != (uint32_t)(there.state - controller->states.items)) continue;
    leg back = leg_of(other, transition);
    if (!hold_together(there, back, budget) || !is_reached(there, budget) || !is_reached(back, budget)) continue;
    report(sink, there, back);
    return;
  }
}

void rs_check_swaps(rs_sink *sink, const rs_controller *controller, uint32_t *budget) {
  for (uint32_t index = 0; index < controller->states.count; index++) {
    const rs_state *state = &controller->states.items[index];
    for (uint32_t i = 0; i < state->transitions.count; i++) {
      const rs_transition *transition = &state->transitions.items[i];
      if (transition->target == RS_NO_STATE || transition->target <= index) continue;
      check_returns(sink, controller, leg_of(state, transition), budget);
    }
  }
}
