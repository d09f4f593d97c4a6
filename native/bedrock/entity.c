#include "bedrock/entity.h"

#define SCRIPTS_ARRIVED RS_VERSION(1, 10, 0)
#define SCRIPTS_KEEP_CASE RS_VERSION(1, 18, 20)

const char *const rs_entity_keys[3] = {"minecraft:entity", "minecraft:client_entity", "minecraft:attachable"};

typedef struct {
  rs_reader reader;
  rs_entity *entity;
  rs_version format;
} entity_reader;

/* Entities gain keys with each version of the game, so one that is not in the tables is a warning. */
static void read_fields(entity_reader *r, const rs_json *object, const rs_field *fields, size_t count,
                        const rs_json **found) {
  uint32_t reported = r->reader.sink->found.count;
  rs_read_fields(r->reader.sink, object, fields, count, RS_RULE_UNRECOGNIZED_KEY, found);
  r->entity->misread |= rs_has_errors(r->reader.sink, reported);
}

static rs_names read_names(entity_reader *r, const rs_json *parent, const char *key, const rs_json *object,
                           uint32_t types) {
  rs_names names = {.json = object, .misread = !object && rs_json_get(parent, key)};
  RS_EACH_CHILD (member, object) {
    rs_expect(r->reader.sink, member, types);
    rs_map_put(r->reader.arena, &names.members, rs_json_key(member), member);
  }
  return names;
}

static rs_formula read_formula(entity_reader *r, const rs_json *node) {
  return rs_read_formula(r->reader.sink, r->reader.arena, node, r->reader.molang);
}

static const rs_expression *read_program(entity_reader *r, const rs_json *node, rs_molang_context context) {
  context.purpose = RS_FOR_EFFECT;
  return node && node->type >= RS_JSON_STRING ? rs_read_script(r->reader.sink, r->reader.arena, node, &context) : NULL;
}

/* ---- Scripts ---- */

enum { ANIMATE, INITIALIZE, VARIABLES, PRE_ANIMATION, PARENT_SETUP, KEEPS_BONES, KEEPS_EFFECTS, FIRST_UNUSED };
static const rs_field SCRIPT_FIELDS[] = {
    [ANIMATE] = {"animate", RS_ARRAY},
    [INITIALIZE] = {"initialize", RS_ARRAY},
    [VARIABLES] = {"variables", RS_OBJECT},
    [PRE_ANIMATION] = {"pre_animation", RS_ARRAY},
    [PARENT_SETUP] = {"parent_setup", RS_MOLANG | RS_ARRAY},
    [KEEPS_BONES] = {"should_update_bones_and_effects_offscreen", RS_MOLANG},
    [KEEPS_EFFECTS] = {"should_update_effects_offscreen", RS_MOLANG},
    {"scale", RS_MOLANG},
    {"scaleX", RS_MOLANG},
    {"scaleY", RS_MOLANG},
    {"scaleZ", RS_MOLANG},
    {"scalex", RS_MOLANG},
    {"scaley", RS_MOLANG},
    {"scalez", RS_MOLANG},
    {"hide_held_items", RS_MOLANG},
};

static void check_script_key(entity_reader *r, const rs_json *member, size_t index) {
  rs_sink *sink = r->reader.sink;
  rs_str key = rs_json_key(member);
  rs_version arrived = index < PRE_ANIMATION               ? SCRIPTS_ARRIVED
                       : rs_str_is(key, "hide_held_items") ? RS_VERSION(1, 26, 0)
                                                           : 0;
  if (r->entity->kind == RS_SERVER_ENTITY) {
    if (index == ANIMATE) return;
    rs_report(sink, RS_RULE_SERVER_SCRIPT, member->key_span, "A behavior entity is not known to run \"%.*s\"",
              RS_SHOW(key));
    rs_help(sink, "Set variables in the on_entry of a controller's first state, or move this to the client entity");
  } else if (r->format < arrived) {
    rs_report(sink, RS_RULE_KEY_FOR_FORMAT, member->key_span, "\"%.*s\" is not part of format_version %s", RS_SHOW(key),
              rs_version_text(r->format).text);
    rs_help(sink, "Raise format_version to %s", rs_version_text(arrived).text);
  }
}

static void check_public_variables(rs_sink *sink, const rs_json *object) {
  RS_EACH_CHILD (member, object) {
    if (!rs_expect(sink, member, RS_STRING) || rs_str_is(rs_json_text(member), "public") ||
        rs_str_is(rs_json_text(member), "private")) {
      continue;
    }
    rs_report(sink, RS_RULE_BAD_VALUE, member->span, "This list only says which variables are \"public\"");
    rs_help(sink, "Write \"public\" here, and give the variable its value in \"initialize\"");
  }
}

static void read_scripts(entity_reader *r, const rs_json *scripts) {
  rs_entity *entity = r->entity;
  const rs_json *found[RS_COUNT(SCRIPT_FIELDS)];
  uint32_t reported = r->reader.sink->found.count;
  read_fields(r, scripts, SCRIPT_FIELDS, RS_COUNT(SCRIPT_FIELDS), found);
  const rs_json *misnamed = found[ANIMATE] ? NULL : rs_json_get(scripts, "animations");
  for (uint32_t i = reported; misnamed && i < r->reader.sink->found.count; i++) {
    rs_diagnostic *finding = &r->reader.sink->found.items[i];
    if (finding->place.span.start == misnamed->key_span.start) finding->help = rs_str_of("Did you mean \"animate\"?");
    entity->misread = true;
  }
  for (size_t i = 0; i < RS_COUNT(SCRIPT_FIELDS); i++) {
    if (found[i]) check_script_key(r, found[i], i);
    if (i >= FIRST_UNUSED) read_formula(r, found[i]);
  }
  entity->keeps_bones = read_formula(r, found[KEEPS_BONES]);
  entity->keeps_effects = read_formula(r, found[KEEPS_EFFECTS]);
  if (entity->kind != RS_SERVER_ENTITY) {
    rs_refuse_empty(r->reader.sink, found[ANIMATE], "the game drops the whole entity");
  }
  entity->misread |= found[ANIMATE] && rs_json_size(found[ANIMATE]) == 0;
  check_public_variables(r->reader.sink, found[VARIABLES]);
  rs_molang_context context = r->reader.molang;
  if (r->format < SCRIPTS_KEEP_CASE && entity->kind != RS_SERVER_ENTITY) context.lowercased_to = SCRIPTS_KEEP_CASE;
  entity->initialize = read_program(r, found[INITIALIZE], context);
  entity->pre_animation = read_program(r, found[PRE_ANIMATION], context);
  entity->animate = rs_read_plays(&r->reader, found[ANIMATE]);
  context.lowercased_to = 0;
  context.mentions = &entity->parent_mentions;
  read_program(r, found[PARENT_SETUP], context);
}

/* ---- Descriptions ---- */

static void read_old_controllers(entity_reader *r, const rs_json *list) {
  rs_sink *sink = r->reader.sink;
  if (list && r->format >= SCRIPTS_ARRIVED && r->format != RS_NEWEST) {
    rs_report(sink, RS_RULE_KEY_FOR_FORMAT, list->key_span,
              "\"animation_controllers\" belongs to format_version 1.8.0; in later ones the game logs an error and the "
              "mob can turn invisible");
    rs_help(
        sink,
        "Move each controller into \"animations\", and list its short name in \"scripts\": { \"animate\": [ ... ] }");
  }
  RS_EACH_CHILD (item, list) {
    if (!rs_expect(sink, item, RS_OBJECT)) continue;
    RS_EACH_CHILD (member, item) {
      if (rs_expect(sink, member, RS_STRING)) RS_PUSH(r->reader.arena, &r->entity->old_controllers, member);
    }
  }
}

/* The keys that both sides have come first. */
enum { IDENTIFIER, ANIMATIONS, SCRIPTS, FIRST_OWN_FIELD };
#define SHARED_FIELDS                                                                               \
  [IDENTIFIER] = {"identifier", RS_STRING | RS_REQUIRED}, [ANIMATIONS] = {"animations", RS_OBJECT}, \
  [SCRIPTS] = {"scripts", RS_OBJECT}

static void read_shared(entity_reader *r, const rs_json *description, const rs_json *const *found) {
  rs_entity *entity = r->entity;
  entity->id = rs_json_text(found[IDENTIFIER]);
  entity->span = found[IDENTIFIER] ? found[IDENTIFIER]->span : description->key_span;
  entity->animations = read_names(r, description, "animations", found[ANIMATIONS], RS_STRING);
  read_scripts(r, found[SCRIPTS]);
}

static void read_client_description(entity_reader *r, const rs_json *description) {
  enum { VERSION = FIRST_OWN_FIELD, GEOMETRY, OLD_CONTROLLERS, RENDER_CONTROLLERS, SOUNDS, PARTICLES, EMITTERS, ITEM };
  static const rs_field FIELDS[] = {
      SHARED_FIELDS,
      [VERSION] = {"min_engine_version", RS_ANYTHING},
      [GEOMETRY] = {"geometry", RS_OBJECT},
      [OLD_CONTROLLERS] = {"animation_controllers", RS_ARRAY},
      [RENDER_CONTROLLERS] = {"render_controllers", RS_ARRAY},
      [SOUNDS] = {"sound_effects", RS_OBJECT},
      [PARTICLES] = {"particle_effects", RS_OBJECT},
      [EMITTERS] = {"particle_emitters", RS_OBJECT},
      [ITEM] = {"item", RS_OBJECT | RS_STRING},
      {"materials", RS_ANYTHING},
      {"textures", RS_ANYTHING},
      {"spawn_egg", RS_ANYTHING},
      {"enable_attachables", RS_ANYTHING},
      {"hide_armor", RS_ANYTHING},
      {"held_item_ignores_lighting", RS_ANYTHING},
      {"held_item_scale", RS_ANYTHING},
      {"queryable_geometry", RS_ANYTHING},
  };
  rs_entity *entity = r->entity;
  const rs_json *found[RS_COUNT(FIELDS)];
  read_fields(r, description, FIELDS, RS_COUNT(FIELDS), found);
  read_shared(r, description, found);
  entity->min_engine_version = rs_json_text(found[VERSION]);
  entity->geometries = found[GEOMETRY];
  RS_EACH_CHILD (member, found[GEOMETRY]) rs_expect(r->reader.sink, member, RS_STRING);
  entity->sounds = read_names(r, description, "sound_effects", found[SOUNDS], RS_STRING | RS_OBJECT);
  entity->particles = read_names(r, description, "particle_effects", found[PARTICLES], RS_STRING);
  entity->emitters = read_names(r, description, "particle_emitters", found[EMITTERS], RS_STRING);
  read_old_controllers(r, found[OLD_CONTROLLERS]);
  rs_refuse_empty(r->reader.sink, found[RENDER_CONTROLLERS], "the game logs an error");
  rs_read_plays(&r->reader, found[RENDER_CONTROLLERS]);
  /* An item's condition is evaluated on its holder, whose variables are not known here. */
  r->reader.molang.mentions = NULL;
  RS_EACH_CHILD (member, found[ITEM]) read_formula(r, member);
}

static void check_property_type(rs_sink *sink, const rs_json *property) {
  static const char *const TYPES[] = {"bool", "enum", "float", "int"};
  const rs_json *type = rs_read_field(sink, property, (rs_field){"type", RS_STRING | RS_REQUIRED});
  rs_speller speller = {.word = rs_json_text(type)};
  if (!type || RS_TABLE_FIND(TYPES, speller.word)) return;
  rs_report(sink, RS_RULE_BAD_VALUE, type->span, "\"%.*s\" is not a type of property", RS_SHOW(speller.word));
  RS_OFFER_TABLE(&speller, TYPES);
  rs_suggest(sink, &speller, "Write \"bool\", \"enum\", \"float\" or \"int\"");
}

static void read_server_description(entity_reader *r, const rs_json *description) {
  enum { PROPERTIES = FIRST_OWN_FIELD };
  static const rs_field FIELDS[] = {
      SHARED_FIELDS,
      [PROPERTIES] = {"properties", RS_OBJECT},
      {"is_spawnable", RS_ANYTHING},
      {"is_summonable", RS_ANYTHING},
      {"is_experimental", RS_ANYTHING},
      {"runtime_identifier", RS_ANYTHING},
      {"spawn_category", RS_ANYTHING},
      {"aliases", RS_ANYTHING},
  };
  const rs_json *found[RS_COUNT(FIELDS)];
  read_fields(r, description, FIELDS, RS_COUNT(FIELDS), found);
  read_shared(r, description, found);
  r->entity->properties = read_names(r, description, "properties", found[PROPERTIES], RS_OBJECT);
  RS_EACH_CHILD (property, found[PROPERTIES]) check_property_type(r->reader.sink, property);
}

/* The dragon's animations move neck and tail bones that no geometry has, so the game must make them. */
bool rs_has_hidden_bones(const rs_entity *entity) {
  return rs_json_size(entity->geometries) == 0 || rs_str_is(entity->id, "minecraft:ender_dragon");
}

const rs_entity *rs_read_entity_file(rs_reader reader, const rs_json *root, rs_entity_kind kind) {
  enum { DESCRIPTION, EVENTS };
  static const rs_field BODY_FIELDS[] = {
      [DESCRIPTION] = {"description", RS_OBJECT | RS_REQUIRED},
      [EVENTS] = {"events", RS_OBJECT},
      {"components", RS_ANYTHING},
      {"component_groups", RS_ANYTHING},
      {"permutations", RS_ANYTHING},
  };
  const rs_field root_fields[] = {{rs_entity_keys[kind], RS_OBJECT | RS_REQUIRED},
                                  {"format_version", RS_ANYTHING},
                                  {"use_beta_features", RS_ANYTHING}};
  rs_entity *entity = RS_NEW(reader.arena, rs_entity);
  if (!entity) return NULL;
  entity->kind = kind;
  entity_reader r = {reader, entity,
                     rs_read_format_version(reader.sink, root, kind == RS_SERVER_ENTITY ? "1.21.0" : "1.10.0")};
  r.reader.molang.mentions = &entity->mentions;
  r.reader.molang.owner = RS_IN_ENTITY;
  r.reader.molang.side = kind == RS_SERVER_ENTITY ? RS_SIDE_SERVER : RS_SIDE_CLIENT;
  const rs_json *top[RS_COUNT(root_fields)];
  const rs_json *body[RS_COUNT(BODY_FIELDS)];
  read_fields(&r, root, root_fields, RS_COUNT(root_fields), top);
  read_fields(&r, top[0], BODY_FIELDS, kind == RS_SERVER_ENTITY ? RS_COUNT(BODY_FIELDS) : EVENTS, body);
  if (!body[DESCRIPTION]) return NULL;
  entity->body = top[0];
  if (kind == RS_SERVER_ENTITY) {
    entity->events = read_names(&r, top[0], "events", body[EVENTS], RS_ANYTHING);
    read_server_description(&r, body[DESCRIPTION]);
  } else {
    read_client_description(&r, body[DESCRIPTION]);
  }
  return entity;
}
