/* Checks what an entity and its controllers expect of the clocks of the animations that they play. */
#include "bedrock/conditions.h"
#include "bedrock/link.h"

static const rs_definition *played_by(const rs_linker *linker, const rs_cast *cast, const rs_play *play) {
  const rs_json *id = rs_map_get(&cast->entity->animations.members, play->name);
  return rs_resolve(&linker->stack, cast->shelf, rs_json_text(id), cast->definition->document);
}

static bool happens_once(const rs_node *node) {
  static const char *const ONCE_IN_A_LIFE[] = {"death_ticks", "is_alive", "is_digging", "is_emerging", "life_time"};
  bool once = node->kind == RS_NODE_QUERY && RS_TABLE_FIND(ONCE_IN_A_LIFE, rs_bare_name(node));
  for (const rs_node *child = node->first; child && !once; child = child->next) once = happens_once(child);
  return once;
}

/* Arithmetic is a weight that is meant as one, and asks for no second start. */
static bool is_switch(rs_formula weight) {
  const rs_node *root = weight.expression && !weight.expression->broken ? weight.expression->root : NULL;
  if (!root || root->constant || root->kind == RS_NODE_FUNCTION || happens_once(root)) return false;
  return root->kind != RS_NODE_CHAIN || root->first->next->joiner >= RS_OP_LESS;
}

/* `plays` are never started anew. */
static void check_one_shots(rs_linker *linker, const rs_cast *cast, const rs_definition *user, rs_plays plays) {
  for (uint32_t i = 0; i < plays.count; i++) {
    const rs_play *play = &plays.items[i];
    const rs_definition *played = is_switch(play->weight) ? played_by(linker, cast, play) : NULL;
    const rs_clip_source *clip = played ? played->clip : NULL;
    if (!clip || clip->loop == RS_PLAY_LOOP || clip->length == 0 || clip->clock.given) continue;
    rs_place place = rs_place_in(user, play->span);
    if (!rs_first_blame(linker, RS_RULE_NEVER_RESTARTS, place, cast->entity->id)) continue;
    rs_report_at(linker->sink, RS_RULE_NEVER_RESTARTS, place,
                 "\"%.*s\" only plays the first time: its condition is a weight, which pauses it and never restarts it",
                 RS_SHOW(play->name));
    rs_help(linker->sink, "Play it from a state of a controller, with transitions into and out of that state");
    rs_relate(linker->sink, rs_place_in(played, played->span), "does not loop");
  }
}

static void check_waiting(rs_linker *linker, const rs_cast *cast, const rs_definition *user, const rs_state *state) {
  const rs_definition *stuck = NULL;
  uint32_t others = 0;
  for (uint32_t i = 0; i < state->plays.count; i++) {
    const rs_definition *played = played_by(linker, cast, &state->plays.items[i]);
    bool is_stuck = played && played->clip && rs_clock_sticks(played->clip->clock, played->clip->length);
    if (is_stuck) stuck = played;
    others += !is_stuck;
  }
  for (uint32_t i = state->first_mention; stuck && !state->misread && i < state->mention_end; i++) {
    const rs_mention *query = &user->controller->mentions.items[i];
    if (query->kind != RS_MENTION_FINISHED || (others > 0 && !rs_str_has_prefix(query->name, "query.all"))) continue;
    rs_place place = rs_place_in(user, query->span);
    if (!rs_first_blame(linker, RS_RULE_NEVER_FINISHES, place, cast->entity->id)) continue;
    rs_report_at(linker->sink, RS_RULE_NEVER_FINISHES, place,
                 "This is never true, because the anim_time_update of \"%.*s\" never reaches its length",
                 RS_SHOW(stuck->id));
    rs_help(linker->sink, "anim_time_update is the new time, and not a step: add query.anim_time and query.delta_time");
    rs_relate(linker->sink, rs_place_in(stuck, stuck->span), "never finishes");
  }
}

void rs_check_clocks(rs_linker *linker, const rs_cast *cast) {
  const rs_plays *animate = &cast->entity->animate;
  check_one_shots(linker, cast, cast->definition, *animate);
  for (uint32_t i = 0; i < animate->count; i++) {
    const rs_definition *played = played_by(linker, cast, &animate->items[i]);
    const rs_controller *controller = played ? played->controller : NULL;
    const rs_state *first =
        controller && controller->states.count ? &controller->states.items[controller->initial] : NULL;
    if (first && first->transitions.count == 0 && !first->misread) check_one_shots(linker, cast, played, first->plays);
  }
  for (uint32_t i = 0; i < cast->listed.count; i++) {
    const rs_controller *controller = cast->listed.items[i]->controller;
    for (uint32_t k = 0; controller && k < controller->states.count; k++) {
      check_waiting(linker, cast, cast->listed.items[i], &controller->states.items[k]);
    }
  }
}
