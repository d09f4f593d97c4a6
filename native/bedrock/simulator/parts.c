/* Compiles the animations and controllers that an entity plays. */
#include "base/limits.h"
#include "bedrock/graph.h"
#include "bedrock/simulator/builder.h"
#include "bedrock/vanilla.h"

/* Whatever plays a list: a controller, or the entity. */
typedef struct {
  const rs_definition *definition;
  uint32_t depth;
  uint32_t cells;
  uint32_t height;
} host;

static const rs_part *build_part(rs_builder *b, const rs_definition *definition, uint32_t depth);

/* ---- Lists of what to play ---- */

static rs_shelf shelf_of(const rs_builder *b) { return rs_shelf_played_by(b->entity->entity); }

static rs_str why_missing(const rs_builder *b, const rs_json *id) {
  if (!id) return rs_str_of("the entity's \"animations\" have no such short name");
  rs_str name = rs_json_text(id);
  const char *cause = "is not in these packs";
  if (rs_is_in_broken_file(b->stack, shelf_of(b), name)) {
    cause = "seems to be in a file that cannot be read";
  } else if (b->actor->client && rs_find_vanilla_part(name)) {
    cause = "is the game's own, and is not simulated unless the vanilla pack is given too";
  }
  return rs_str_format(b->arena, "%.*s %s", RS_SHOW(name), cause);
}

/* `id` is the member of the entity that gives the play's id, or NULL. */
static void build_turn(rs_builder *b, host *h, const rs_play *play, const rs_json *id, rs_turn *turn) {
  turn->name = rs_kept(b, play->name);
  turn->origin = rs_origin_in(b, h->definition, play->span);
  turn->cell = h->cells;
  rs_build_script(b, h->definition, play->weight, 1, &turn->weight);
  const rs_definition *definition = rs_resolve(b->stack, shelf_of(b), rs_json_text(id), b->entity->document);
  const rs_part *part = definition ? build_part(b, definition, h->depth + 1) : NULL;
  if (!definition) {
    turn->trouble = why_missing(b, id);
  } else if (part && (part->cells == 0 || (!part->animation && !part->states))) {
    turn->is_error = true;
    turn->trouble = rs_str_format(b->arena, "%.*s %s", RS_SHOW(part->id),
                                  part->cells == 0 ? "would be inside itself" : "has no states");
  } else if (part) {
    turn->part = part;
    if (part->height > h->height) h->height = part->height;
  }
  h->cells += turn->part ? turn->part->cells : 1;
  /* Controllers that each play the next one twice have a state for every path through them. */
  b->too_large |= h->cells > RS_MOST_PLAYED_PARTS || h->height >= RS_DEEPEST_CONTROLLER;
}

static void build_turns(rs_builder *b, host *h, rs_plays plays, rs_playlist *list) {
  for (uint32_t i = 0; list->items && i < plays.count && !b->too_large; i++) {
    const rs_json *id = rs_map_get(&b->entity->entity->animations.members, plays.items[i].name);
    build_turn(b, h, &plays.items[i], id, &list->items[list->count++]);
  }
}

/* ---- Animations ---- */

static bool reads_own_clock(const rs_node *node) {
  bool reads = rs_is_query(node, "anim_time");
  for (const rs_node *child = node->first; child && !reads; child = child->next) reads = reads_own_clock(child);
  return reads;
}

static rs_animation *build_animation(rs_builder *b, const rs_definition *definition) {
  const rs_clip_source *source = definition->clip;
  rs_animation *animation = RS_NEW(b->arena, rs_animation);
  if (!animation) return NULL;
  animation->loop = source->loop;
  animation->length = rs_micros_of(source->length);
  animation->has_clock = source->clock.given;
  animation->clock_builds_on_itself =
      !source->clock.given || (source->clock.expression && reads_own_clock(source->clock.expression->root));
  rs_build_script(b, definition, source->start_delay, 0, &animation->start_delay);
  rs_build_script(b, definition, source->loop_delay, 0, &animation->loop_delay);
  rs_build_script(b, definition, source->clock, 0, &animation->clock);
  rs_build_script(b, definition, source->weight, 1, &animation->weight);
  rs_clip_declare(&b->actor->scope, source);
  RS_PUSH(b->scratch, &b->waiting, (rs_waiting){.owner = definition, .animation = animation});
  rs_build_timeline(b, definition, animation);
  return animation;
}

/* ---- Controllers ---- */

static int by_input(const void *a, const void *b) {
  const rs_curve_point *first = a;
  const rs_curve_point *second = b;
  return first->input != second->input ? RS_ORDER(first->input, second->input)
                                       : RS_ORDER(first->output, second->output);
}

static rs_curve_points build_curve(const rs_builder *b, rs_curve_points written, bool is_fade) {
  rs_curve_points curve = {0};
  bool starts = false;
  for (uint32_t i = 0; i < written.count; i++) {
    starts |= written.items[i].input == 0;
    RS_PUSH(b->arena, &curve, written.items[i]);
  }
  if (is_fade && !starts && curve.count > 0) RS_PUSH(b->arena, &curve, (rs_curve_point){0, 1});
  RS_SORT(&curve, by_input);
  return curve;
}

static uint32_t add_goal(const rs_builder *b, rs_goal goal) {
  return RS_PUSH(b->arena, &b->stage->goals, goal) ? b->stage->goals.count - 1 : 0;
}

static void build_locals(rs_builder *b, const rs_definition *owner, const rs_state *source, rs_running_state *state) {
  state->locals = RS_NEW_ARRAY(b->arena, rs_local, source->variables.count);
  for (uint32_t i = 0; state->locals && i < source->variables.count; i++) {
    const rs_state_variable *variable = &source->variables.items[i];
    rs_slot *slot = rs_build_slot(b, variable->name);
    if (!slot) continue;
    slot->written = true;
    rs_local *local = &state->locals[state->local_count++];
    local->place = slot->place;
    local->saved = rs_scope_register(&b->actor->scope, 0);
    local->remap = build_curve(b, variable->remap, false);
    rs_build_script(b, owner, variable->input, 0, &local->input);
  }
}

static void build_exits(rs_builder *b, const rs_definition *owner, const rs_state *source, rs_running_state *state) {
  rs_str id = b->parts[owner->index]->id;
  state->exits = RS_NEW_ARRAY(b->arena, rs_exit, source->transitions.count);
  for (; state->exits && state->exit_count < source->transitions.count; state->exit_count++) {
    const rs_transition *transition = &source->transitions.items[state->exit_count];
    rs_exit *way = &state->exits[state->exit_count];
    way->target = transition->target;
    way->origin = rs_origin_in(b, owner, transition->json->key_span);
    rs_build_script(b, owner, transition->condition, 0, &way->condition);
    rs_str target = rs_json_key(transition->json);
    if (way->target == RS_NO_STATE) {
      way->text = rs_str_format(b->arena, "No state is named \"%.*s\"", RS_SHOW(target));
      way->complaint = b->actor->complaints++;
      continue;
    }
    way->text = rs_kept(b, rs_formula_text(b->scratch, transition->condition));
    rs_str name = rs_str_format(b->arena, "%.*s -> %.*s", RS_WHOLE(source->name), RS_WHOLE(target));
    way->goal = add_goal(b, (rs_goal){"transition", id, name, way->origin, 0});
  }
}

static void build_state(rs_builder *b, host *h, const rs_state *source, rs_running_state *state) {
  const rs_definition *owner = h->definition;
  state->name = rs_kept(b, source->name);
  state->origin = rs_origin_in(b, owner, source->span);
  state->goal = add_goal(b, (rs_goal){"state", b->parts[owner->index]->id, state->name, state->origin, 0});
  state->fade = build_curve(b, source->fade, true);
  state->shortest_path = source->shortest_path;
  build_locals(b, owner, source, state);
  state->on_entry = rs_build_cues(b, owner, source->on_entry);
  state->effects = rs_build_cues(b, owner, source->effects);
  build_exits(b, owner, source, state);
  state->on_exit = rs_build_cues(b, owner, source->on_exit);
  state->plays.items = RS_NEW_ARRAY(b->arena, rs_turn, source->plays.count);
  build_turns(b, h, source->plays, &state->plays);
}

static const rs_part *build_part(rs_builder *b, const rs_definition *definition, uint32_t depth) {
  b->too_large |= depth > RS_DEEPEST_CONTROLLER;
  rs_part *part = b->parts[definition->index];
  if (part || b->too_large) return part;
  part = b->parts[definition->index] = RS_NEW(b->arena, rs_part);
  if (!part || !RS_PUSH(b->scratch, &b->played, definition)) return NULL;
  part->id = rs_kept(b, definition->id);
  host h = {.definition = definition, .depth = depth, .cells = 1};
  const rs_controller *controller = definition->controller;
  if (!controller) {
    part->animation = build_animation(b, definition);
  } else if (controller->states.count > 0) {
    part->initial = controller->initial;
    part->enters_first = controller->format >= RS_SINCE_INITIAL_ENTRY;
    part->states = RS_NEW_ARRAY(b->arena, rs_running_state, controller->states.count);
    for (uint32_t i = 0; part->states && i < controller->states.count; i++) {
      build_state(b, &h, &controller->states.items[i], &part->states[i]);
    }
    h.height++;
  }
  part->cells = h.cells;
  part->height = h.height;
  return part;
}

static void build_program(rs_builder *b, const rs_expression *expression, rs_script *script) {
  rs_build_script(b, b->entity, (rs_formula){.expression = expression}, 0, script);
}

void rs_build_parts(rs_builder *b) {
  const rs_entity *entity = b->entity->entity;
  rs_actor *actor = b->actor;
  build_program(b, entity->initialize, &actor->initialize);
  build_program(b, entity->pre_animation, &actor->pre_animation);
  rs_build_script(b, b->entity, entity->keeps_bones, 0, &actor->keeps_bones);
  rs_build_script(b, b->entity, entity->keeps_effects, 0, &actor->keeps_effects);
  b->parts = RS_NEW_ARRAY(b->scratch, rs_part *, b->stack->all.count);
  actor->plays.items = RS_NEW_ARRAY(b->arena, rs_turn, entity->old_controllers.count + entity->animate.count);
  if (!b->parts || !actor->plays.items) return;
  host h = {.definition = b->entity};
  for (uint32_t i = 0; i < entity->old_controllers.count && !b->too_large; i++) {
    const rs_json *id = entity->old_controllers.items[i];
    rs_play play = {.name = rs_json_key(id), .span = id->key_span};
    build_turn(b, &h, &play, id, &actor->plays.items[actor->plays.count++]);
  }
  build_turns(b, &h, entity->animate, &actor->plays);
  actor->cells = h.cells;
  actor->height = h.height;
}
