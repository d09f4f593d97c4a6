/* Compiles what a behavior entity's events can change: its component groups and its properties. */
#include "bedrock/simulator/builder.h"

typedef struct {
  const char *name;
  const char *query;
  const char *filter;
} component_row;

static const component_row COMPONENTS[] = {
#define COMPONENT(name, query, filter) {name, "query." query, filter},
#include "bedrock/simulator/components.def"
#undef COMPONENT
};

rs_component *rs_build_component(rs_builder *b, rs_str name) {
  name = rs_str_without_prefix(name, "minecraft:");
  rs_component *component = (rs_component *)rs_map_get(&b->components, name);
  if (component) return component;
  component = RS_NEW(b->arena, rs_component);
  if (!component || !RS_PUSH(b->arena, &b->behavior->components, component)) return NULL;
  component->index = b->behavior->components.count - 1;
  rs_map_put(b->scratch, &b->components, name, component);
  const component_row *row = RS_TABLE_FIND(COMPONENTS, name);
  component->query = row ? rs_build_slot(b, rs_str_of(row->query)) : NULL;
  component->valued = row && row->filter;
  bool is_flag = component->query && !component->valued;
  component->presence = is_flag ? component->query->place : rs_scope_register(&b->actor->scope, 0);
  return component;
}

const rs_slot *rs_tested_query(rs_builder *b, rs_str test) {
  for (size_t i = 0; i < RS_COUNT(COMPONENTS); i++) {
    if (COMPONENTS[i].filter && rs_str_is(test, COMPONENTS[i].filter)) {
      return rs_build_slot(b, rs_str_of(COMPONENTS[i].query));
    }
  }
  return NULL;
}

/* ---- Groups ---- */

static void build_group(rs_builder *b, const rs_json *components) {
  uint32_t index = b->behavior->groups.count;
  rs_component_group group = {.name = rs_kept(b, rs_json_key(components))};
  RS_EACH_CHILD (member, components) {
    rs_str name = rs_str_without_prefix(rs_json_key(member), "minecraft:");
    if (!RS_TABLE_FIND(COMPONENTS, name) && !rs_map_get(&b->components, name)) continue;
    rs_component *component = rs_build_component(b, name);
    if (!component) continue;
    RS_PUSH(b->arena, &component->grants, (rs_grant){index, rs_json_float(rs_json_get(member, "value"), 0)});
    RS_PUSH(b->arena, &group.components, component);
  }
  const rs_json *timeout = rs_json_get(rs_json_get(components, "minecraft:timer"), "time_down_event");
  group.timer_event = rs_kept(b, rs_json_text(rs_json_get(timeout, "event")));
  RS_PUSH(b->arena, &b->behavior->groups, group);
}

void rs_build_groups(rs_builder *b, const rs_json *body) {
  build_group(b, rs_json_get(body, "components"));
  RS_EACH_CHILD (group, rs_json_get(body, "component_groups")) build_group(b, group);
}

/* ---- Properties ---- */

void rs_build_property_value(rs_builder *b, const rs_property *property, const rs_json *node, rs_script *script) {
  rs_scope *scope = &b->actor->scope;
  rs_str text = rs_json_text(node);
  if (!rs_json_is(node, RS_JSON_STRING)) {
    script->number = rs_json_float(node, 0);
  } else if (property->type == RS_ENUM_PROPERTY && rs_is_plain_name(text, "-:")) {
    script->number = rs_scope_string(scope, text);
  } else {
    const rs_document *document = b->server->document;
    rs_sink unheard = {.arena = b->scratch, .source = &document->file.source};
    rs_molang_context context = {.engine = document->role.engine, .side = RS_SIDE_SERVER};
    rs_build_script(b, b->server, rs_read_formula(&unheard, b->scratch, node, context), 0, script);
  }
}

static void build_property(rs_builder *b, const rs_json *member, rs_property *property) {
  static const char *const TYPES[] = {[RS_BOOL_PROPERTY] = "bool",
                                      [RS_INT_PROPERTY] = "int",
                                      [RS_FLOAT_PROPERTY] = "float",
                                      [RS_ENUM_PROPERTY] = "enum"};
  rs_scope *scope = &b->actor->scope;
  property->name = rs_kept(b, rs_json_key(member));
  property->type = RS_FLOAT_PROPERTY;
  for (uint32_t type = 0; type < RS_COUNT(TYPES); type++) {
    if (rs_str_is(rs_json_text(rs_json_get(member, "type")), TYPES[type])) property->type = type;
  }
  const rs_json *range = rs_json_get(member, "range");
  property->least = rs_json_float(rs_json_at(range, 0), -FLT_MAX);
  property->most = rs_json_float(rs_json_at(range, 1), FLT_MAX);
  RS_EACH_CHILD (choice, rs_json_get(member, "values")) {
    float text = rs_scope_string(scope, rs_json_text(choice));
    RS_PUSH(b->arena, &property->choices, text);
  }
  rs_str call = rs_str_format(b->scratch, "query.property('%.*s')", RS_WHOLE(property->name));
  if (!b->actor->client || rs_json_is_true(rs_json_get(member, "client_sync"))) {
    property->query = rs_build_slot(b, call);
    property->exists =
        rs_build_slot(b, rs_str_format(b->scratch, "query.has_property('%.*s')", RS_WHOLE(property->name)));
  }
  property->place = property->query ? property->query->place : rs_scope_register(scope, 0);
  property->key = rs_scope_string(scope, property->name);
  const rs_json *first = rs_json_get(member, "default");
  if (!first && property->choices.count > 0) property->first.number = property->choices.items[0];
  if (first) rs_build_property_value(b, property, first, &property->first);
}

void rs_build_properties(rs_builder *b, const rs_json *properties) {
  rs_behavior *behavior = b->behavior;
  behavior->properties = RS_NEW_ARRAY(b->arena, rs_property, rs_json_size(properties));
  RS_EACH_CHILD (member, behavior->properties ? properties : NULL) {
    rs_property *property = &behavior->properties[behavior->property_count++];
    build_property(b, member, property);
    rs_map_put(b->scratch, &b->properties, property->name, property);
  }
}
