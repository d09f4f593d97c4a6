/* Compiles what a behavior entity's events do. */
#include "bedrock/simulator/builder.h"

/* Responses in the making, which keep their order. */
typedef struct {
  rs_builder *b;
  rs_response **last;
} chain;

static rs_response *build_node(rs_builder *b, const rs_json *node);

static void append(chain *c, rs_response *response) {
  *c->last = response;
  if (response) c->last = &response->next;
}

static rs_response *add(chain *c, rs_response_kind kind, rs_str text, const rs_json *node) {
  rs_response *response = RS_NEW(c->b->arena, rs_response);
  if (!response) return NULL;
  response->kind = kind;
  response->cue.text = rs_kept(c->b, text);
  response->cue.origin = rs_origin_in(c->b, c->b->server, rs_json_head(node));
  append(c, response);
  return response;
}

static void add_nothing(chain *c, rs_str text, const rs_json *node, const char *trouble) {
  rs_response *response = add(c, RS_DO_NOTHING, text, node);
  if (response) response->trouble = trouble;
}

/* Where the format asks for a list, packs also have one bare item. */
static const rs_json *item_of(const rs_json *list, uint32_t index) {
  return rs_json_is(list, RS_JSON_ARRAY) ? rs_json_at(list, index) : index == 0 ? list : NULL;
}

static void note_setter(const rs_builder *b, rs_setters *setters) {
  if (setters->count == 0) setters->first = b->event;
  if (setters->count == 0 || setters->first.text != b->event.text) setters->count++;
}

static void build_groups(chain *c, const rs_json *node, rs_response_kind kind) {
  const rs_json *names = rs_json_get(node, "component_groups");
  for (uint32_t i = 0; item_of(names, i); i++) {
    const rs_json *name = item_of(names, i);
    const rs_map_entry *group = rs_map_find(&c->b->groups, rs_json_text(name));
    rs_response *response = group ? add(c, kind, rs_json_text(name), name) : NULL;
    if (response) response->index = group->value.number;
    if (response && kind == RS_DO_ADD) note_setter(c->b, &c->b->adders[response->index]);
    if (!group) add_nothing(c, rs_json_text(name), name, "the entity has no such component group");
  }
}

static void build_settings(chain *c, const rs_json *node) {
  RS_EACH_CHILD (member, node) {
    const rs_property *property = rs_map_get(&c->b->properties, rs_json_key(member));
    rs_response *response = property ? add(c, RS_DO_SET, property->name, member) : NULL;
    if (!property) add_nothing(c, rs_json_key(member), member, "the entity has no such property");
    if (!response) continue;
    response->index = (uint32_t)(property - c->b->behavior->properties);
    note_setter(c->b, &c->b->setters[response->index]);
    rs_build_property_value(c->b, property, member, &response->cue.script);
  }
}

static bool is_for_self(const rs_json *node) {
  const rs_json *target = rs_json_get(node, "target");
  return !target || rs_str_is(rs_json_text(target), "self");
}

static const char NOT_FOR_SELF[] = "it is for another entity, which is not simulated";

static void build_trigger(chain *c, const rs_json *node) {
  rs_str name = rs_json_text(node->type == RS_JSON_OBJECT ? rs_json_get(node, "event") : node);
  rs_response *response = add(c, is_for_self(node) ? RS_DO_TRIGGER : RS_DO_NOTHING, name, node);
  if (!response) return;
  response->trouble = NOT_FOR_SELF;
  response->filter = rs_build_filter(c->b, rs_json_get(node, "filters"));
  response->cue.event_name = response->cue.text;
  response->cue.event = rs_map_get(&c->b->behavior->events, name);
}

static void build_commands(chain *c, const rs_json *node) {
  const rs_json *commands = rs_json_get(node, "command");
  for (uint32_t i = 0; item_of(commands, i); i++) {
    const rs_json *command = item_of(commands, i);
    rs_response *response = add(c, is_for_self(node) ? RS_DO_COMMAND : RS_DO_NOTHING, rs_json_text(command), command);
    if (!response) return;
    response->trouble = NOT_FOR_SELF;
    rs_follow_command(c->b, &response->cue);
  }
}

static void build_branches(chain *c, const rs_json *list, rs_response_kind kind) {
  rs_response *response = add(c, kind, rs_json_key(list), list);
  if (!response) return;
  chain branches = {c->b, &response->first};
  for (uint32_t i = 0; item_of(list, i); i++) append(&branches, build_node(c->b, item_of(list, i)));
}

static void build_member(chain *c, const rs_json *member) {
  static const char *const READ_ELSEWHERE[] = {"add", "filters", "remove", "weight"};
  rs_str key = rs_json_key(member);
  if (rs_str_is(key, "sequence")) {
    build_branches(c, member, RS_DO_ALL);
  } else if (rs_str_is(key, "randomize")) {
    build_branches(c, member, RS_DO_ONE);
  } else if (rs_str_is(key, "first_valid")) {
    build_branches(c, member, RS_DO_FIRST_VALID);
  } else if (rs_str_is(key, "set_property")) {
    build_settings(c, member);
  } else if (rs_str_is(key, "trigger")) {
    build_trigger(c, member);
  } else if (rs_str_is(key, "queue_command") || rs_str_is(key, "run_command")) {
    build_commands(c, member);
  } else if (!RS_TABLE_FIND(READ_ELSEWHERE, key)) {
    add_nothing(c, key, member, "this kind of response is not simulated");
  }
}

/* Removing comes before adding, whichever is written first: packs restart a group by naming it in both. */
static rs_response *build_node(rs_builder *b, const rs_json *node) {
  rs_response *response = RS_NEW(b->arena, rs_response);
  if (!response) return NULL;
  response->kind = RS_DO_ALL;
  response->filter = rs_build_filter(b, rs_json_get(node, "filters"));
  response->weight = rs_max(rs_json_float(rs_json_get(node, "weight"), 1), 0);
  response->cue.origin = rs_origin_in(b, b->server, node->span);
  chain c = {b, &response->first};
  build_groups(&c, rs_json_get(node, "remove"), RS_DO_REMOVE);
  build_groups(&c, rs_json_get(node, "add"), RS_DO_ADD);
  RS_EACH_CHILD (member, node->type == RS_JSON_OBJECT ? node : NULL) build_member(&c, member);
  return response;
}

static void number_groups(rs_builder *b, const rs_json *groups) {
  uint32_t number = 0;
  RS_EACH_CHILD (group, groups) {
    rs_map_entry *entry = rs_map_add(b->scratch, &b->groups, rs_json_key(group), NULL);
    if (entry) entry->value.number = ++number;
  }
}

void rs_build_behavior(rs_builder *b) {
  if (!b->server) return;
  const rs_entity *entity = b->server->entity;
  rs_behavior *behavior = b->behavior;
  const rs_json *written = entity->events.json;
  rs_behavior_event *events = RS_NEW_ARRAY(b->arena, rs_behavior_event, rs_json_size(written));
  if (!events) return;
  for (uint32_t i = 0; i < rs_json_size(written); i++) {
    const rs_json *member = &written->as.children[i];
    events[i].name = rs_kept(b, rs_json_key(member));
    events[i].origin = rs_origin_in(b, b->server, member->key_span);
    events[i].complaint = b->actor->complaints++;
    rs_map_put(b->arena, &behavior->events, events[i].name, &events[i]);
    RS_PUSH(b->arena, &behavior->event_names, events[i].name);
  }
  rs_build_properties(b, entity->properties.json);
  const rs_json *groups = rs_json_get(entity->body, "component_groups");
  number_groups(b, groups);
  b->adders = RS_NEW_ARRAY(b->scratch, rs_setters, rs_json_size(groups) + 1);
  b->setters = RS_NEW_ARRAY(b->scratch, rs_setters, behavior->property_count);
  for (uint32_t i = 0; i < rs_json_size(written) && !b->arena->heap->failed; i++) {
    b->event = events[i].name;
    events[i].response = build_node(b, &written->as.children[i]);
  }
  rs_build_groups(b, entity->body);
}
