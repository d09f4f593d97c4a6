#include "bedrock/stand_in.h"

typedef struct {
  rs_arena *arena;
  const rs_stack *stack;
  rs_shelf shelf;
  rs_entity *entity;
  RS_LIST(const rs_definition *) named;
} maker;

static const rs_definition *find(const maker *m, rs_str id) { return rs_map_get(&m->stack->shelves[m->shelf], id); }

static void give_name(maker *m, rs_str name, rs_str id) {
  rs_json *text = rs_map_get(&m->entity->animations.members, name) ? NULL : RS_NEW(m->arena, rs_json);
  if (!text) return;
  *text = (rs_json){.as.text = id.text, .count = id.length, .type = RS_JSON_STRING};
  rs_map_put(m->arena, &m->entity->animations.members, name, text);
  const rs_definition *definition = find(m, id);
  if (definition) RS_PUSH(m->arena, &m->named, definition);
}

/* For "fly" in controller.animation.moth.air, animation.moth.fly is nearer than animation.bat.fly. */
static rs_str guess_id(const maker *m, const rs_definition *asker, rs_str name) {
  if (find(m, name)) return name;
  rs_str family = asker->id;
  rs_str_split(&family, '.');
  rs_str best = {0};
  for (uint32_t i = 0; i < m->stack->all.count; i++) {
    rs_str id = m->stack->all.items[i]->id;
    if (m->stack->all.items[i]->shelf != m->shelf || id.length <= name.length || rs_str_equal(id, asker->id)) continue;
    uint32_t start = id.length - name.length;
    if (id.text[start - 1] != '.' || !rs_str_equal(rs_str_from(id, start), name)) continue;
    if (best.length == 0 || rs_str_common_start(id, family) > rs_str_common_start(best, family)) best = id;
  }
  return best;
}

static void name_plays(maker *m, const rs_definition *owner) {
  for (uint32_t i = 0; owner->controller && i < owner->controller->states.count; i++) {
    rs_plays plays = owner->controller->states.items[i].plays;
    for (uint32_t k = 0; k < plays.count; k++) {
      rs_str name = plays.items[k].name;
      rs_str id = rs_map_get(&m->entity->animations.members, name) ? (rs_str){0} : guess_id(m, owner, name);
      if (id.length > 0) give_name(m, name, id);
    }
  }
}

const rs_definition *rs_make_stand_in(rs_arena *arena, const rs_stack *stack, rs_shelf shelf, rs_str parts) {
  maker m = {arena, stack, shelf, RS_NEW(arena, rs_entity), {0}};
  rs_definition *made = RS_NEW(arena, rs_definition);
  if (!m.entity || !made) return NULL;
  const rs_definition *first = NULL;
  for (rs_str rest = parts; rest.length > 0;) {
    rs_str id = rs_str_trim(rs_str_split(&rest, ','));
    if (rs_str_find(id, '=') < id.length) {
      rs_str name = rs_str_split(&id, '=');
      give_name(&m, rs_str_trim(name), rs_str_trim(id));
      continue;
    }
    const rs_definition *part = find(&m, id);
    if (!part) return NULL;
    if (!first) first = part;
    give_name(&m, id, id);
    RS_PUSH(arena, &m.entity->animate, (rs_play){.name = id, .span = first->span});
  }
  for (uint32_t i = 0; i < m.named.count; i++) name_plays(&m, m.named.items[i]);
  if (!first || arena->heap->failed) return NULL;
  m.entity->kind = shelf == RS_SHELF_SERVER_ANIMATIONS ? RS_SERVER_ENTITY : RS_CLIENT_ENTITY;
  m.entity->id = parts;
  m.entity->stands_in = true;
  *made = (rs_definition){parts, first->span, first->document, .entity = m.entity};
  return made;
}
