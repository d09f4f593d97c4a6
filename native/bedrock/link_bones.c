/* Checks geometry references, and the bones of clips against the entities that use them. */
#include "bedrock/link.h"

static void add_words(rs_arena *arena, rs_name_set *set, const char *words) {
  for (rs_str rest = rs_str_of(words); rest.length > 0;) rs_add_name(arena, set, rs_str_split(&rest, ' '));
}

/* `definition` is what `id` resolves to, if anything. */
static void add_geometry(const rs_linker *linker, rs_skeleton *skeleton, rs_str id, const rs_definition *definition) {
  for (int depth = 0; definition && depth < RS_LONGEST_INHERITANCE; depth++) {
    const rs_geometry *geometry = definition->geometry;
    skeleton->incomplete |= geometry->misread;
    rs_map_reserve(linker->scratch, &skeleton->bones.map, geometry->bones.count);
    for (uint32_t i = 0; i < geometry->bones.count; i++) {
      const rs_geometry_bone *bone = &geometry->bones.items[i];
      rs_add_name(linker->scratch, &skeleton->bones, rs_json_text(bone->name));
      RS_EACH_CHILD (locator, bone->locators) rs_add_name(linker->scratch, &skeleton->locators, rs_json_key(locator));
    }
    id = geometry->base;
    if (id.length == 0) return;
    definition = rs_base_of(&linker->stack, definition);
  }
  const rs_vanilla_geometry *vanilla = rs_find_vanilla_geometry(id);
  skeleton->incomplete |= !vanilla || rs_may_be_in_broken_file(&linker->stack, RS_SHELF_GEOMETRIES, id);
  if (!vanilla) return;
  add_words(linker->scratch, &skeleton->bones, vanilla->bones);
  add_words(linker->scratch, &skeleton->locators, vanilla->locators);
}

static rs_skeleton empty_skeleton(void) {
  return (rs_skeleton){.bones.map.any_case = true, .locators.map.any_case = true};
}

static void report_unknown_geometry(rs_linker *linker, const rs_definition *user, rs_span span, rs_str id) {
  rs_rule rule = user->entity ? RS_RULE_UNKNOWN_GEOMETRY : RS_RULE_GEOMETRY_PARENT;
  rs_speller speller = {.word = id};
  if (rs_find_vanilla_geometry(id) || !rs_report_missing_id(linker, rule, RS_SHELF_GEOMETRIES, user, span, &speller)) {
    return;
  }
  rs_offer_vanilla_geometries(&speller);
  rs_suggest(linker->sink, &speller, "Define it in the folder \"models\", or add the pack that has it to the check");
}

void rs_check_inheritance(rs_linker *linker, const rs_definition *geometry) {
  if (geometry->geometry->base.length == 0) return;
  const rs_definition *base = rs_base_of(&linker->stack, geometry);
  if (!base) report_unknown_geometry(linker, geometry, geometry->span, geometry->geometry->base);
  /* Of the geometries in a cycle, the last one is reported. */
  for (int depth = 0; base && base->index < geometry->index && depth < RS_LONGEST_INHERITANCE; depth++) {
    base = rs_base_of(&linker->stack, base);
  }
  rs_place place = rs_place_in(geometry, geometry->span);
  if (base == geometry && rs_first_blame(linker, RS_RULE_GEOMETRY_CYCLE, place, (rs_str){0})) {
    rs_report_at(linker->sink, RS_RULE_GEOMETRY_CYCLE, place, "\"%.*s\" inherits from itself", RS_SHOW(geometry->id));
    rs_help(linker->sink, "Let one geometry of the chain inherit from nothing");
  }
  rs_skeleton skeleton = empty_skeleton();
  add_geometry(linker, &skeleton, geometry->id, geometry);
  for (uint32_t i = 0; i < geometry->geometry->bones.count && !skeleton.incomplete; i++) {
    const rs_geometry_bone *bone = &geometry->geometry->bones.items[i];
    rs_speller speller = {.word = rs_json_text(bone->parent)};
    if (!bone->parent_is_foreign || rs_map_find(&skeleton.bones.map, speller.word)) continue;
    place = rs_place_in(geometry, bone->parent->span);
    if (!rs_first_blame(linker, RS_RULE_GEOMETRY_PARENT, place, (rs_str){0})) continue;
    rs_offer_names(linker, &speller, &skeleton.bones);
    rs_report_bone_parent(linker->sink, place.source, bone, &speller);
  }
}

/* Returns whether the entity has every bone of the clip. */
static bool match_clip(rs_linker *linker, const rs_cast *cast, const rs_definition *definition) {
  const rs_clip_source *clip = definition->clip;
  rs_marks *marks = &linker->marks[definition->index];
  if (!marks->bone_found) {
    marks->bone_found = RS_NEW_ARRAY(linker->scratch, bool, clip->bones.count);
    marks->skeleton = cast->skeleton;
    marks->skeleton_owner = cast->entity->id;
  }
  bool has_all = true;
  for (uint32_t i = 0; marks->bone_found && i < clip->bones.count; i++) {
    bool has = cast->skeleton->incomplete || rs_map_find(&cast->skeleton->bones.map, clip->bones.items[i].name);
    marks->bone_found[i] |= has;
    has_all &= has;
  }
  return has_all;
}

static const rs_definition *geometry_of(const rs_linker *linker, const rs_cast *cast, const rs_json *id) {
  return rs_resolve(&linker->stack, RS_SHELF_GEOMETRIES, rs_json_text(id), cast->definition->document);
}

uint64_t rs_resolve_geometries(rs_linker *linker, const rs_cast *cast) {
  uint64_t print = 0;
  RS_EACH_CHILD (id, cast->entity->geometries) {
    const rs_definition *definition = geometry_of(linker, cast, id);
    if (!definition && id->type == RS_JSON_STRING) {
      report_unknown_geometry(linker, cast->definition, id->span, rs_json_text(id));
    }
    for (int depth = 0; definition && depth < RS_LONGEST_INHERITANCE; depth++) {
      print = rs_mix_definition(print, definition);
      definition = definition->geometry->base.length > 0 ? rs_base_of(&linker->stack, definition) : NULL;
    }
  }
  return print;
}

bool rs_match_bones(rs_linker *linker, rs_cast *cast) {
  rs_skeleton *skeleton = RS_NEW(linker->scratch, rs_skeleton);
  if (!skeleton) return false;
  *skeleton = empty_skeleton();
  cast->skeleton = skeleton;
  skeleton->incomplete = rs_has_hidden_bones(cast->entity);
  RS_EACH_CHILD (id, cast->entity->geometries)
    add_geometry(linker, skeleton, rs_json_text(id), geometry_of(linker, cast, id));
  bool has_all = true;
  for (uint32_t i = 0; i < cast->listed.count; i++) {
    if (cast->listed.items[i]->clip) has_all &= match_clip(linker, cast, cast->listed.items[i]);
  }
  return has_all;
}

/* `reported` holds the bones that this file has been blamed for: a renamed bone is one mistake, in however many clips.
 */
static void report_clip(rs_linker *linker, const rs_definition *definition, rs_map *reported) {
  const rs_marks *marks = &linker->marks[definition->index];
  const rs_clip_source *clip = definition->clip;
  for (uint32_t i = 0; i < clip->bones.count; i++) {
    const rs_bone_source *bone = &clip->bones.items[i];
    rs_place place = rs_place_in(definition, bone->span);
    if (marks->bone_found[i] || rs_map_put(linker->scratch, reported, bone->name, bone)) continue;
    if (!rs_first_blame(linker, RS_RULE_UNKNOWN_BONE, place, (rs_str){0})) continue;
    rs_report_at(linker->sink, RS_RULE_UNKNOWN_BONE, place, "This moves nothing: %.*s has no bone named \"%.*s\"",
                 RS_SHOW(marks->skeleton_owner), RS_SHOW(bone->name));
    rs_speller speller = {.word = bone->name};
    rs_offer_names(linker, &speller, &marks->skeleton->bones);
    rs_suggest(linker->sink, &speller, "Use the bone's name from the geometry, or delete these keyframes");
  }
}

void rs_report_bones(rs_linker *linker) {
  const rs_document *document = NULL;
  rs_map reported = {0};
  for (uint32_t i = 0; i < linker->stack.all.count; i++) {
    const rs_definition *definition = linker->stack.all.items[i];
    if (!linker->marks[i].bone_found || linker->marks[i].all_bones_found) continue;
    /* An entity that cannot be read may be the one that has the bones. */
    if (rs_may_be_in_broken_file(&linker->stack, RS_SHELF_CLIENT_ENTITIES, definition->id)) continue;
    if (definition->document != document) reported = (rs_map){.any_case = true};
    document = definition->document;
    report_clip(linker, definition, &reported);
  }
}
