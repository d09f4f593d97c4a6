/* Checks what an entity's animations and controllers mention against what the entity has. */
#include "bedrock/link.h"

typedef struct {
  rs_linker *linker;
  rs_cast *cast;
  rs_name_set written;
  rs_map updated; /* Variables that are set from their own value. */
  rs_map tested_properties;
  const rs_definition *server; /* The entity that declares the properties; NULL when it is not known. */
  const rs_definition *part;   /* The entity, clip or controller being checked. */
} checker;

const rs_mentions *rs_mentions_of(const rs_definition *definition) {
  return definition->clip         ? &definition->clip->mentions
         : definition->controller ? &definition->controller->mentions
                                  : &definition->entity->mentions;
}

/* ---- Variables ---- */

enum { NAMESPACE_LENGTH = sizeof "variable" };

/* Where the next part of a name ends, after the one that ends at `end`. */
static uint32_t next_part_end(rs_str name, uint32_t end) {
  return end + 1 + rs_str_find(rs_str_from(name, end + 1), '.');
}

/* A name that is itself assigned is marked with 1. One that only has assigned members is in the set with 0. */
void rs_note_writes(rs_arena *arena, rs_name_set *set, const rs_mentions *mentions) {
  for (uint32_t i = 0; i < mentions->count; i++) {
    if (mentions->items[i].kind != RS_MENTION_WRITE) continue;
    rs_str name = mentions->items[i].name;
    for (uint32_t end = NAMESPACE_LENGTH - 1; end < name.length;) {
      end = next_part_end(name, end);
      rs_add_name(arena, set, rs_str_slice(name, 0, end));
    }
    rs_map_entry *entry = rs_map_add(arena, &set->map, name, NULL);
    if (entry) entry->value.number = 1;
  }
}

/* Assigning a struct may set any member below it. */
static bool is_written(const rs_name_set *set, rs_str name) {
  for (uint32_t end = NAMESPACE_LENGTH - 1; end < name.length;) {
    end = next_part_end(name, end);
    const rs_map_entry *entry = rs_map_find(&set->map, rs_str_slice(name, 0, end));
    if (!entry || entry->value.number) return entry != NULL;
  }
  return true;
}

static void help_with_variable(checker *c, rs_str name, const rs_speller *among_written) {
  rs_sink *sink = c->linker->sink;
  rs_speller among_games = {.word = rs_str_from(name, NAMESPACE_LENGTH)};
  rs_offer_game_variables(&among_games);
  rs_suggest(sink, among_written, NULL);
  if (among_written->best.length > 0) return;
  if (rs_find_query(among_games.word)) {
    rs_help(sink, "Did you mean \"query.%.*s\"?", RS_SHOW(among_games.word));
  } else if (among_games.best.length > 0) {
    rs_help(sink, "Did you mean \"variable.%.*s\", which the game sets?", RS_SHOW(among_games.best));
  } else {
    rs_help(sink, "Set it in %s, or give it a fallback: (%.*s ?? 0)",
            c->cast->entity->kind == RS_SERVER_ENTITY ? "a state's on_entry" : "the entity's \"initialize\" script",
            RS_SHOW(name));
  }
}

static bool is_set(const checker *c, rs_str name) {
  rs_str bare = rs_str_from(name, NAMESPACE_LENGTH);
  return is_written(&c->written, name) || is_written(&c->linker->stray_variables, name) || rs_is_game_variable(bare) ||
         c->cast->entity->misread || rs_is_in_broken_file(&c->linker->stack, c->cast->shelf, rs_str_split(&bare, '.'));
}

static bool may_lack_setters(const checker *c) {
  return c->cast->lacks_parts || c->linker->stack.lost_text[c->cast->shelf];
}

static void check_read(checker *c, const rs_mention *read) {
  rs_linker *linker = c->linker;
  if (is_set(c, read->name)) return;
  rs_speller speller = {.word = read->name};
  bool updated = rs_map_find(&c->updated, read->name);
  if (!updated) rs_offer_names(linker, &speller, &c->written);
  rs_place place = rs_place_in(c->part, read->span);
  if ((may_lack_setters(c) && speller.best.length == 0) ||
      !rs_first_blame_for(linker, c->cast, RS_RULE_UNSET_VARIABLE, place, read->name)) {
    return;
  }
  rs_report_at(linker->sink, RS_RULE_UNSET_VARIABLE, place, "Nothing sets %.*s on %.*s%s the game logs an error",
               RS_SHOW(read->name), RS_SHOW(c->cast->entity->id),
               updated ? " but from its own value, so at the first read" : ", so it is 0 and");
  help_with_variable(c, read->name, &speller);
}

/* What vanilla needs changes from version to version, and entities often use only a part of a controller. So this is
 * one piece of advice for each id, and no warning. */
static void check_vanilla_use(checker *c, rs_vanilla_use use) {
  rs_arena *scratch = c->linker->scratch;
  const rs_names *animations = &c->cast->entity->animations;
  rs_str missing = {0};
  for (rs_str rest = rs_str_of(use.part->plays); rest.length > 0;) {
    rs_str name = rs_str_split(&rest, ' ');
    if (animations->misread || rs_map_find(&animations->members, name)) continue;
    missing = rs_str_format(scratch, "%.*s, the short name \"%.*s\"", RS_WHOLE(missing), RS_SHOW(name));
  }
  for (rs_str rest = rs_str_of(use.part->reads); rest.length > 0 && !may_lack_setters(c);) {
    rs_str name = rs_str_join(scratch, rs_str_of("variable."), rs_str_split(&rest, ' '));
    if (!is_set(c, name) && !rs_map_find(&c->updated, name)) {
      missing = rs_str_format(scratch, "%.*s, %.*s", RS_WHOLE(missing), RS_SHOW(name));
    }
  }
  rs_place place = rs_place_in(c->cast->definition, use.span);
  if (missing.length == 0 || !rs_first_blame(c->linker, RS_RULE_VANILLA_NEEDS, place, (rs_str){0})) return;
  rs_report_at(c->linker->sink, RS_RULE_VANILLA_NEEDS, place, "Vanilla's %s uses what this entity lacks: %.*s",
               use.part->id, RS_WHOLE(rs_str_from(missing, 2)));
  rs_help(c->linker->sink, "Copy them from a vanilla entity that lists this id");
}

/* ---- Names that the entity declares ---- */

static bool declares(const rs_names *names, rs_str name) {
  return names->misread || rs_map_find(&names->members, name);
}

/* True when it has reported the mention, which the caller then helps with. */
static bool report_missing(checker *c, const rs_mention *mention, rs_rule rule, const char *what,
                           const rs_definition *owner) {
  rs_place place = rs_place_in(c->part, mention->span);
  if (!rs_first_blame_for(c->linker, c->cast, rule, place, mention->name)) return false;
  rs_report_at(c->linker->sink, rule, place, "%.*s has no %s \"%.*s\"", RS_SHOW(c->cast->entity->id), what,
               RS_SHOW(mention->name));
  if (c->part != owner) rs_relate(c->linker->sink, rs_place_in(owner, owner->span), "the entity");
  return true;
}

static void check_declared(checker *c, const rs_mention *mention, const rs_names *names, rs_rule rule, const char *what,
                           const char *help) {
  const rs_definition *owner = rule == RS_RULE_UNKNOWN_PROPERTY ? c->server : c->cast->definition;
  if (declares(names, mention->name) || !report_missing(c, mention, rule, what, owner)) return;
  rs_speller speller = {.word = mention->name};
  rs_offer_declared(c->linker, &speller, names);
  rs_suggest(c->linker->sink, &speller, help);
}

static void check_locator(checker *c, const rs_mention *mention) {
  rs_skeleton *skeleton = c->cast->skeleton;
  if (skeleton->incomplete || rs_map_find(&skeleton->locators.map, mention->name)) return;
  if (!report_missing(c, mention, RS_RULE_UNKNOWN_LOCATOR, "geometry with the locator", c->cast->definition)) return;
  rs_speller speller = {.word = mention->name};
  rs_offer_names(c->linker, &speller, &skeleton->locators);
  bool bone = rs_map_find(&skeleton->bones.map, mention->name);
  rs_suggest(c->linker->sink, &speller,
             bone ? "That is a bone; add a locator to it in the geometry"
                  : "Add it to \"locators\" of a bone in the geometry");
}

/* ---- Properties ---- */

static void check_property(checker *c, const rs_mention *mention) {
  if (!c->server || rs_map_find(&c->tested_properties, mention->name)) return;
  const rs_names *properties = &c->server->entity->properties;
  check_declared(c, mention, properties, RS_RULE_UNKNOWN_PROPERTY, "property",
                 "Declare it in \"properties\" in the description of the behavior entity");
  const rs_json *property = rs_map_get(&properties->members, mention->name);
  if (!property || c->server == c->cast->definition || rs_json_is_true(rs_json_get(property, "client_sync"))) return;
  rs_place place = rs_place_in(c->part, mention->span);
  if (!rs_first_blame_for(c->linker, c->cast, RS_RULE_UNSYNCED_PROPERTY, place, mention->name)) return;
  rs_report_at(c->linker->sink, RS_RULE_UNSYNCED_PROPERTY, place,
               "The client never learns the value of \"%.*s\" on %.*s", RS_SHOW(mention->name),
               RS_SHOW(c->cast->entity->id));
  rs_help(c->linker->sink, "Add \"client_sync\": true to the property");
  rs_relate(c->linker->sink, rs_place_in(c->server, property->key_span), "the property");
}

static void check_compared_value(checker *c, const rs_mention *mention) {
  const rs_json *property = c->server ? rs_map_get(&c->server->entity->properties.members, mention->detail) : NULL;
  const rs_json *values = rs_json_get(property, "values");
  rs_speller speller = {.word = mention->name};
  RS_EACH_CHILD (value, values) {
    if (rs_str_equal(rs_json_text(value), mention->name)) return;
    rs_speller_offer(&speller, rs_json_text(value));
  }
  rs_place place = rs_place_in(c->part, mention->span);
  if (!property || !rs_first_blame(c->linker, RS_RULE_PROPERTY_VALUE, place, c->cast->entity->id)) return;
  rs_report_at(c->linker->sink, RS_RULE_PROPERTY_VALUE, place, "The property \"%.*s\" of %.*s is never '%.*s'",
               RS_SHOW(mention->detail), RS_SHOW(c->cast->entity->id), RS_SHOW(mention->name));
  rs_suggest(c->linker->sink, &speller,
             values ? "Add it to the property's \"values\""
                    : "Only an enum holds strings; compare with a number, true or false");
  rs_relate(c->linker->sink, rs_place_in(c->server, property->key_span), "the property");
}

/* ---- Parts ---- */

static void check_part(checker *c, const rs_definition *part, bool played) {
  const rs_entity *entity = c->cast->entity;
  const rs_mentions *mentions = rs_mentions_of(part);
  c->part = part;
  for (uint32_t i = 0; i < mentions->count; i++) {
    const rs_mention *mention = &mentions->items[i];
    switch (mention->kind) {
      case RS_MENTION_READ:
        /* The command that plays an animation can also set its variables. */
        if (played) check_read(c, mention);
        break;
      case RS_MENTION_PROPERTY: check_property(c, mention); break;
      case RS_MENTION_COMPARED: check_compared_value(c, mention); break;
      case RS_MENTION_LOCATOR: check_locator(c, mention); break;
      case RS_MENTION_EVENT:
        if (entity->kind != RS_SERVER_ENTITY) break;
        check_declared(c, mention, &entity->events, RS_RULE_UNKNOWN_EVENT, "event",
                       "Add it to the entity's \"events\"");
        break;
      case RS_MENTION_SOUND:
        check_declared(c, mention, &entity->sounds, RS_RULE_UNKNOWN_SOUND, "sound with the short name",
                       "Add it to \"sound_effects\" in the entity's description");
        break;
      case RS_MENTION_PARTICLE:
        if (declares(&entity->emitters, mention->name)) break;
        check_declared(c, mention, &entity->particles, RS_RULE_UNKNOWN_PARTICLE, "particle with the short name",
                       "Add it to \"particle_effects\" in the entity's description");
        break;
      default: break;
    }
  }
}

static void gather(checker *c, const rs_definition *part) {
  const rs_mentions *mentions = rs_mentions_of(part);
  rs_note_writes(c->linker->scratch, &c->written, mentions);
  for (uint32_t i = 0; i < mentions->count; i++) {
    if (mentions->items[i].kind == RS_MENTION_UPDATE) {
      rs_map_add(c->linker->scratch, &c->updated, mentions->items[i].name, NULL);
    }
    if (mentions->items[i].kind == RS_MENTION_TESTED) {
      rs_map_add(c->linker->scratch, &c->tested_properties, mentions->items[i].name, NULL);
    }
  }
}

static void gather_outside_variables(checker *c) {
  const rs_settings *settings = c->cast->definition->document->file.settings;
  for (uint32_t i = 0; settings && i < settings->variables.count; i++) {
    rs_mention write = {.kind = RS_MENTION_WRITE, .name = settings->variables.items[i].name};
    rs_note_writes(c->linker->scratch, &c->written, &(rs_mentions){&write, 1, 1});
  }
}

void rs_check_mentions(rs_linker *linker, rs_cast *cast) {
  checker c = {.linker = linker, .cast = cast};
  if (cast->entity->kind == RS_SERVER_ENTITY) c.server = cast->definition;
  if (cast->entity->kind == RS_CLIENT_ENTITY) {
    c.server = rs_resolve(&linker->stack, RS_SHELF_SERVER_ENTITIES, cast->entity->id, cast->definition->document);
  }
  gather(&c, cast->definition);
  gather_outside_variables(&c);
  for (uint32_t i = 0; i < cast->listed.count; i++) gather(&c, cast->listed.items[i]);
  check_part(&c, cast->definition, true);
  for (uint32_t i = 0; i < cast->listed.count; i++) {
    const rs_definition *part = cast->listed.items[i];
    check_part(&c, part, cast->open || linker->marks[part->index].played_by == cast->definition);
  }
  for (uint32_t i = 0; i < cast->from_vanilla.count; i++) check_vanilla_use(&c, cast->from_vanilla.items[i]);
}
