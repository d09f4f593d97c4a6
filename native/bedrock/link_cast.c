/* Follows an entity's ids and short names to what they play. */
#include "bedrock/link.h"

static const rs_vanilla_part *vanilla_part(const rs_cast *cast, const rs_json *id) {
  return cast->shelf == RS_SHELF_CLIENT_ANIMATIONS ? rs_find_vanilla_part(rs_json_text(id)) : NULL;
}

/* Those that the packs define too have been offered already. */
static void offer_vanilla_ids(rs_linker *linker, rs_speller *speller) {
  const rs_map *defined = &linker->stack.shelves[RS_SHELF_CLIENT_ANIMATIONS];
  if (!linker->has_vanilla_ids) rs_list_vanilla_ids(linker->scratch, &linker->vanilla_ids.names, defined);
  linker->has_vanilla_ids = true;
  rs_offer_lexicon(linker->sink, speller, &linker->vanilla_ids);
}

static void report_unknown_id(rs_linker *linker, const rs_cast *cast, const rs_json *node) {
  bool client = cast->shelf == RS_SHELF_CLIENT_ANIMATIONS;
  rs_speller speller = {.word = rs_json_text(node)};
  if (vanilla_part(cast, node)) return;
  /* A near miss is a likelier cause than a file that has lost its text. */
  if (client && linker->stack.unreported_loss[cast->shelf]) offer_vanilla_ids(linker, &speller);
  if (!rs_report_missing_id(linker, RS_RULE_UNKNOWN_ID, cast->shelf, cast->definition, node->span, &speller)) return;
  if (client) offer_vanilla_ids(linker, &speller);
  rs_suggest(linker->sink, &speller, "Define it, delete this line, or add the pack that has it to the check");
  rs_shelf other = client ? RS_SHELF_SERVER_ANIMATIONS : RS_SHELF_CLIENT_ANIMATIONS;
  const rs_definition *misplaced = rs_resolve(&linker->stack, other, speller.word, cast->definition->document);
  if (!misplaced) return;
  rs_help(linker->sink, "It is in a %s pack, and each side only sees its own", client ? "behavior" : "resource");
  rs_relate(linker->sink, rs_place_in(misplaced, misplaced->span), "defined on the other side");
}

static const rs_definition *resolve(const rs_linker *linker, const rs_cast *cast, const rs_json *id) {
  return rs_resolve(&linker->stack, cast->shelf, rs_json_text(id), cast->definition->document);
}

static void list_id(rs_linker *linker, rs_cast *cast, const rs_json *id) {
  const rs_definition *definition = resolve(linker, cast, id);
  if (!definition && id->type == RS_JSON_STRING) report_unknown_id(linker, cast, id);
  cast->lacks_parts |= !definition && !cast->definition->document->pack;
  if (!definition || linker->marks[definition->index].listed_by == cast->definition) return;
  linker->marks[definition->index].listed_by = cast->definition;
  RS_PUSH(linker->scratch, &cast->listed, definition);
}

static void report_short_name(rs_linker *linker, rs_cast *cast, const rs_definition *user, const rs_play *play) {
  const rs_entity *entity = cast->entity;
  rs_place place = rs_place_in(user, play->span);
  rs_speller speller = {.word = play->name};
  rs_offer_declared(linker, &speller, &entity->animations);
  cast->open |= speller.best.length > 0;
  if (entity->animations.misread || !rs_first_blame_for(linker, cast, RS_RULE_UNKNOWN_SHORT_NAME, place, play->name)) {
    return;
  }
  rs_report_at(linker->sink, RS_RULE_UNKNOWN_SHORT_NAME, place,
               "Nothing plays here: %.*s has no animation with the short name \"%.*s\"", RS_SHOW(entity->id),
               RS_SHOW(play->name));
  rs_suggest(linker->sink, &speller, "Add it to \"animations\" in the entity's description");
  if (user != cast->definition) rs_relate(linker->sink, rs_place_in(cast->definition, entity->span), "the entity");
}

static void walk_plays(rs_linker *linker, rs_cast *cast, const rs_definition *user, rs_plays plays, uint32_t depth);

static void walk_id(rs_linker *linker, rs_cast *cast, const rs_json *id, rs_place from, uint32_t depth);

static void walk_vanilla(rs_linker *linker, rs_cast *cast, const rs_json *id, const rs_vanilla_part *part,
                         uint32_t depth) {
  for (uint32_t i = 0; i < cast->from_vanilla.count; i++) {
    if (cast->from_vanilla.items[i].part == part) return;
  }
  if (!RS_PUSH(linker->scratch, &cast->from_vanilla, (rs_vanilla_use){part, id->span})) return;
  rs_place place = rs_place_in(cast->definition, id->span);
  for (rs_str rest = rs_str_of(part->plays); rest.length > 0;) {
    const rs_json *played = rs_map_get(&cast->entity->animations.members, rs_str_split(&rest, ' '));
    if (played) walk_id(linker, cast, played, place, depth + 1);
  }
}

static void walk_id(rs_linker *linker, rs_cast *cast, const rs_json *id, rs_place from, uint32_t depth) {
  enum { DEEPEST = 256 };
  const rs_definition *definition = resolve(linker, cast, id);
  const rs_vanilla_part *part = definition ? NULL : vanilla_part(cast, id);
  if (part) walk_vanilla(linker, cast, id, part, depth);
  if (!definition || depth > DEEPEST) {
    cast->open |= !part && !rs_str_has_prefix(rs_json_text(id), "animation.");
    return;
  }
  rs_marks *marks = &linker->marks[definition->index];
  if (marks->on_path && rs_first_blame(linker, RS_RULE_CONTAINS_ITSELF, from, cast->entity->id)) {
    rs_report_at(linker->sink, RS_RULE_CONTAINS_ITSELF, from, "On %.*s this plays \"%.*s\", which it is already inside",
                 RS_SHOW(cast->entity->id), RS_SHOW(definition->id));
    rs_help(linker->sink, "Give the animation and the controller different short names");
  }
  if (marks->played_by == cast->definition) return;
  marks->played_by = cast->definition;
  marks->on_path = true;
  for (uint32_t i = 0; definition->controller && i < definition->controller->states.count; i++) {
    const rs_state *state = &definition->controller->states.items[i];
    cast->open |= state->misread;
    walk_plays(linker, cast, definition, state->plays, depth + 1);
  }
  marks->on_path = false;
}

static void walk_plays(rs_linker *linker, rs_cast *cast, const rs_definition *user, rs_plays plays, uint32_t depth) {
  for (uint32_t i = 0; i < plays.count; i++) {
    const rs_play *play = &plays.items[i];
    const rs_json *id = rs_map_get(&cast->entity->animations.members, play->name);
    if (id) {
      walk_id(linker, cast, id, rs_place_in(user, play->span), depth);
    } else {
      report_short_name(linker, cast, user, play);
    }
  }
}

/* A command can play any animation that an entity lists, so only controllers are reported. */
static void report_unplayed(rs_linker *linker, const rs_cast *cast) {
  RS_EACH_CHILD (id, cast->entity->animations.json) {
    const rs_definition *definition = resolve(linker, cast, id);
    if (!definition || !definition->controller || linker->marks[definition->index].played_by == cast->definition) {
      continue;
    }
    rs_place place = rs_place_in(cast->definition, id->key_span);
    if (!rs_first_blame(linker, RS_RULE_NEVER_PLAYED, place, (rs_str){0})) continue;
    rs_report_at(linker->sink, RS_RULE_NEVER_PLAYED, place,
                 "The controller \"%.*s\" never runs, because nothing plays it", RS_SHOW(rs_json_key(id)));
    rs_help(linker->sink, "Add \"%.*s\" to \"scripts\": { \"animate\": [ ... ] }, or delete this line",
            RS_SHOW(rs_json_key(id)));
  }
}

rs_cast rs_assemble_cast(rs_linker *linker, const rs_definition *entity) {
  rs_cast cast = {.definition = entity, .entity = entity->entity, .open = entity->entity->misread};
  cast.shelf = rs_shelf_played_by(cast.entity);
  RS_EACH_CHILD (id, cast.entity->animations.json) list_id(linker, &cast, id);
  for (uint32_t i = 0; i < cast.entity->old_controllers.count; i++) {
    list_id(linker, &cast, cast.entity->old_controllers.items[i]);
  }
  return cast;
}

void rs_follow_plays(rs_linker *linker, rs_cast *cast) {
  for (uint32_t i = 0; i < cast->entity->old_controllers.count; i++) {
    const rs_json *id = cast->entity->old_controllers.items[i];
    walk_id(linker, cast, id, rs_place_in(cast->definition, id->span), 0);
  }
  walk_plays(linker, cast, cast->definition, cast->entity->animate, 0);
  if (!cast->open) report_unplayed(linker, cast);
}
