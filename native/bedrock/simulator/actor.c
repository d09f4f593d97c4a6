/* Compiles one side of an entity, and tells the stage about it. */
#include "bedrock/graph.h"
#include "bedrock/simulator/builder.h"

static void add_findings(rs_builder *b, rs_map *seen, const rs_definition *definition) {
  const rs_document *document = definition->document;
  if (rs_map_put(b->scratch, seen, document->file.source.path, document)) return;
  rs_append_findings(&b->stage->findings, document->file.sink.found);
  rs_append_findings(&b->stage->findings, document->sink.found);
}

static void describe_parts(rs_builder *b) {
  rs_writer graphs = {.heap = b->arena->heap};
  rs_map seen = {0};
  add_findings(b, &seen, b->entity);
  rs_write_open(&graphs, NULL, '[');
  for (uint32_t i = 0; i < b->played.count; i++) {
    add_findings(b, &seen, b->played.items[i]);
    if (b->played.items[i]->controller) rs_write_graph(&graphs, b->stage, b->played.items[i]);
  }
  rs_write_close(&graphs, ']');
  b->actor->graphs = rs_writer_finish(&graphs, b->arena);
}

void rs_list_actions(rs_arena *arena, rs_controls *controls, const rs_strs *events) {
  rs_control event = {rs_str_of("event NAME"), rs_str_of("fires an event"), RS_TAKES_TEXT, {0}};
  rs_control reload = {.name = rs_str_of(RS_RELOAD),
                       .help = rs_str_of("starts its controllers and variables anew, as when its chunk loads again")};
  if (events) event.choices = *events;
  if (!events || events->count > 0) RS_PUSH(arena, &controls->steps, event);
  RS_PUSH(arena, &controls->steps, reload);
}

static bool is_read(const rs_builder *b, const char *name) {
  const rs_slot *slot = rs_scope_find(&b->actor->scope, rs_str_of(name));
  return slot && slot->input;
}

static void give_notices(const rs_builder *b) {
  rs_stage *stage = b->stage;
  const rs_actor *actor = b->actor;
  const rs_entity *entity = b->entity->entity;
  if (actor->plays.count == 0) {
    bool has_client = !actor->client && rs_map_get(&b->stack->shelves[RS_SHELF_CLIENT_ENTITIES], entity->id);
    rs_notice(stage, "idle", "This side of %.*s plays no animation or controller%s", RS_SHOW(entity->id),
              has_client ? "; its looks are on the client side" : "");
  }
  if (!actor->client && (entity->initialize || entity->pre_animation)) {
    rs_notice(stage, "assumed",
              "initialize and pre_animation run here, but a behavior entity is not known to run them");
  }
  if (is_read(b, RS_ALIVE)) {
    rs_notice(stage, RS_NOT_ALIVE, "%s is 0 until it is set, like any query; give it 1 for a living mob", RS_ALIVE);
  }
  rs_str timed = b->behavior->groups.count > 0 ? b->behavior->groups.items[0].timer_event : rs_str_of("");
  if (timed.length > 0) {
    rs_notice(stage, "approximate",
              "The entity's minecraft:timer is not simulated; the action \"event %.*s\" stands for it", RS_SHOW(timed));
  }
  if (rs_map_get(&b->behavior->events, rs_str_of(RS_SPAWN_EVENT))) {
    rs_notice(stage, RS_NOT_SPAWNED,
              "The entity starts without component groups; the action \"event %s\" makes it one that has just spawned",
              RS_SPAWN_EVENT);
  }
}

static void refuse_size(rs_builder *b) {
  rs_sink *findings = &b->stage->findings;
  rs_report_at(findings, RS_RULE_TOO_NESTED, (rs_place){&b->entity->document->file.source, b->entity->span},
               "The controllers of this entity are nested too deeply, or in too many places, to be simulated");
  rs_help(findings, "Let fewer controllers play other controllers");
  rs_refuse(b->stage, "%.*s cannot be simulated", RS_SHOW(b->entity->id));
}

const rs_actor *rs_compile_actor(rs_stage *stage, const rs_stack *stack, const rs_definition *entity) {
  rs_builder b = {.stage = stage, .arena = &stage->arena, .scratch = stage->scratch, .stack = stack, .entity = entity};
  rs_actor *actor = b.actor = RS_NEW(b.arena, rs_actor);
  b.behavior = RS_NEW(b.arena, rs_behavior);
  if (!actor || !b.behavior) return NULL;
  actor->scope = (rs_scope){.arena = b.arena, .watched = &b.compiled};
  actor->behavior = b.behavior;
  actor->client = entity->entity->kind != RS_SERVER_ENTITY;
  b.server = actor->client ? rs_resolve(stack, RS_SHELF_SERVER_ENTITIES, entity->id, entity->document) : entity;
  rs_build_behavior(&b);
  rs_build_parts(&b);
  if (b.too_large) refuse_size(&b);
  if (!b.too_large && !b.arena->heap->failed) rs_compile_waiting(&b);
  actor->scope.watched = NULL;
  if (b.too_large || b.arena->heap->failed) return NULL;
  rs_bind_bones(&b);
  rs_list_inputs(&b);
  rs_list_actions(b.arena, &stage->controls, &b.behavior->event_names);
  describe_parts(&b);
  give_notices(&b);
  return b.arena->heap->failed ? NULL : actor;
}
