#include "bedrock/link.h"

#include "base/accents.h"

void rs_add_name(rs_arena *arena, rs_name_set *set, rs_str name) {
  bool added;
  rs_map_add(arena, &set->map, name, &added);
  if (added) RS_PUSH(arena, &set->list.names, name);
}

void rs_offer_names(const rs_linker *linker, rs_speller *speller, rs_name_set *set) {
  rs_offer_lexicon(linker->sink, speller, &set->list);
}

static void offer_ids(rs_linker *linker, rs_shelf shelf, rs_speller *speller) {
  rs_lexicon *ids = &linker->ids[shelf];
  const rs_stack *stack = &linker->stack;
  uint32_t unlisted = ids->names.count == 0 && stack->shelves[shelf].count > 0 ? stack->all.count : 0;
  for (uint32_t i = 0; i < unlisted; i++) {
    if (stack->all.items[i]->shelf == shelf) RS_PUSH(linker->scratch, &ids->names, stack->all.items[i]->id);
  }
  rs_offer_lexicon(linker->sink, speller, ids);
}

void rs_offer_declared(const rs_linker *linker, rs_speller *speller, const rs_names *names) {
  if (!rs_may_compare(linker->sink, rs_json_size(names->json))) return;
  rs_speller_offer_keys(speller, names->json);
  RS_EACH_CHILD (member, speller->word.length > 0 ? names->json : NULL) {
    rs_str unprefixed = rs_json_key(member);
    rs_str_split(&unprefixed, ':');
    if (rs_str_equal(rs_json_text(member), speller->word) || rs_str_equal(unprefixed, speller->word)) {
      speller->best = rs_json_key(member);
    }
  }
}

typedef struct {
  uint32_t finding;
  rs_map entities;
} blame;

static bool first_blame_by_key(rs_linker *linker, rs_str key, rs_str entity) {
  linker->faults++;
  blame *known = (blame *)rs_map_get(&linker->blamed, key);
  bool first = !known;
  if (first) {
    known = RS_NEW(linker->scratch, blame);
    if (!known) return false;
    known->finding = linker->sink->found.count;
    rs_map_put(linker->scratch, &linker->blamed, rs_str_copy(linker->scratch, key), known);
  }
  rs_map_add(linker->scratch, &known->entities, entity, NULL);
  return first;
}

bool rs_first_blame(rs_linker *linker, rs_rule rule, rs_place place, rs_str entity) {
  uintptr_t parts[] = {(uintptr_t)place.source, place.span.start, rule};
  return first_blame_by_key(linker, (rs_str){(const char *)parts, sizeof parts}, entity);
}

/* A finding in a file that is only context is not shown, so it must not stand for one that would be. */
static rs_str name_key(rs_linker *linker, rs_rule rule, const rs_source *source, rs_str name) {
  const rs_document *document = (const rs_document *)source;
  uintptr_t parts[] = {(uintptr_t)document->pack, document->file.context, rule};
  return rs_str_join(linker->scratch, (rs_str){(const char *)parts, sizeof parts}, name);
}

bool rs_first_blame_for(rs_linker *linker, rs_cast *cast, rs_rule rule, rs_place place, rs_str name) {
  linker->faults++;
  bool first;
  rs_map_add(linker->scratch, &cast->reported, name_key(linker, rule, place.source, name), &first);
  return first && rs_first_blame(linker, rule, place, cast->entity->id);
}

bool rs_report_missing_id(rs_linker *linker, rs_rule rule, rs_shelf shelf, const rs_definition *user, rs_span span,
                          rs_speller *speller) {
  const rs_stack *stack = &linker->stack;
  rs_str id = speller->word;
  if (rs_is_in_broken_file(stack, shelf, id)) return false;
  rs_str key = name_key(linker, rule, &user->document->file.source, id);
  rs_str entity = user->entity ? user->id : (rs_str){0};
  if (rs_map_find(&linker->blamed, key)) return first_blame_by_key(linker, key, entity);
  offer_ids(linker, shelf, speller);
  rs_str prefixed =
      rs_str_join(linker->scratch, rs_str_of(shelf == RS_SHELF_GEOMETRIES ? "geometry." : "animation."), id);
  if (rs_resolve(stack, shelf, prefixed, user->document)) speller->best = prefixed;
  prefixed = rs_str_join(linker->scratch, rs_str_of("controller."), id);
  if (rs_resolve(stack, shelf, prefixed, user->document)) speller->best = prefixed;
  const rs_definition *near = rs_resolve(stack, shelf, speller->best, user->document);
  bool unused = near && !rs_map_find(&linker->listed_ids, near->id);
  const rs_document *holder = rs_unreported_holder(stack, shelf, id);
  if (!holder && speller->best.length == 0) holder = stack->unreported_loss[shelf];
  /* One broken file is one mistake, however many ids it holds. */
  if (holder) key = name_key(linker, rule, &user->document->file.source, holder->file.source.path);
  /* Where a part of the pack is lost, or is not here, only a near miss is suspicious. */
  if ((stack->lost_text[shelf] && !unused) || (!user->document->pack && !near && !holder) ||
      !first_blame_by_key(linker, key, entity)) {
    return false;
  }
  bool server = shelf == RS_SHELF_SERVER_ANIMATIONS;
  rs_report_at(linker->sink, rule, rs_place_in(user, span), "\"%.*s\" is not defined in %s", RS_SHOW(id),
               server ? "these behavior packs" : "these resource packs or in vanilla");
  if (holder) {
    rs_blame_unreadable(linker->sink, &holder->file);
    return false;
  }
  if (!near) return true;
  const char *remark = rs_accents_remark(id, near->id);
  rs_help(linker->sink, "Did you mean \"%.*s\"?%s", RS_SHOW(near->id),
          unused && !*remark ? " Nothing uses that id, so the slip may be there" : remark);
  rs_relate(linker->sink, rs_place_in(near, near->span), "the nearest id");
  return false;
}

static void count_further_entities(rs_linker *linker) {
  for (uint32_t i = 0; i < linker->blamed.capacity; i++) {
    const blame *known = linker->blamed.entries[i].value.pointer;
    if (!known || known->entities.count < 2 || known->finding >= linker->sink->found.count) continue;
    rs_str *message = &linker->sink->found.items[known->finding].message;
    uint32_t more = known->entities.count - 1;
    *message = rs_str_format(linker->sink->arena, "%.*s (the same goes for %u more %s)", RS_WHOLE(*message),
                             (unsigned)more, more == 1 ? "entity" : "entities");
  }
}

static bool is_twin(const rs_definition *a, const rs_definition *b) {
  if (a->document->pack != b->document->pack || !rs_str_equal(a->document->subpack, b->document->subpack)) return false;
  /* One client entity may be defined for each version of the game. */
  return !a->entity || !b->entity || rs_str_equal(a->entity->min_engine_version, b->entity->min_engine_version);
}

static void check_duplicate(rs_linker *linker, const rs_definition *definition) {
  enum { DEEPEST = 64 };
  const rs_definition *twin = definition->document->pack ? definition->below : NULL;
  for (int depth = 0; twin && !is_twin(definition, twin); depth++) twin = depth < DEEPEST ? twin->below : NULL;
  rs_place place = rs_place_in(definition, definition->span);
  if (!twin || !rs_first_blame(linker, RS_RULE_DUPLICATE_ID, place, (rs_str){0})) return;
  rs_report_at(linker->sink, RS_RULE_DUPLICATE_ID, place,
               "This pack defines \"%.*s\" twice, and the game uses only one", RS_SHOW(definition->id));
  rs_help(linker->sink, "Rename or delete one");
  rs_relate(linker->sink, rs_place_in(twin, twin->span), "the other one");
}

static void survey_entities(rs_linker *linker) {
  const rs_stack *stack = &linker->stack;
  rs_map *listed = &linker->listed_ids;
  *listed = (rs_map){0};
  for (uint32_t i = 0; i < stack->all.count; i++) {
    const rs_entity *entity = stack->all.items[i]->entity;
    if (!entity) continue;
    rs_note_writes(linker->scratch, &linker->stray_variables, &entity->parent_mentions);
    RS_EACH_CHILD (id, entity->animations.json) rs_map_add(linker->scratch, listed, rs_json_text(id), NULL);
    RS_EACH_CHILD (id, entity->geometries) rs_map_add(linker->scratch, listed, rs_json_text(id), NULL);
    for (uint32_t k = 0; k < entity->old_controllers.count; k++) {
      rs_map_add(linker->scratch, listed, rs_json_text(entity->old_controllers.items[k]), NULL);
    }
  }
  for (uint32_t i = 0; i < stack->all.count; i++) {
    const rs_definition *definition = stack->all.items[i];
    if ((definition->clip || definition->controller) && !rs_map_find(listed, definition->id)) {
      rs_note_writes(linker->scratch, &linker->stray_variables, rs_mentions_of(definition));
    }
  }
}

static void link_view(rs_linker *linker) {
  const rs_stack *stack = &linker->stack;
  linker->marks = RS_NEW_ARRAY(linker->scratch, rs_marks, stack->all.count);
  linker->stray_variables = (rs_name_set){0};
  memset(linker->ids, 0, sizeof linker->ids);
  linker->vanilla_ids = (rs_lexicon){0};
  linker->has_vanilla_ids = false;
  if (!linker->marks) return;
  survey_entities(linker);
  linker->view_print = rs_view_print(linker);
  for (uint32_t i = 0; i < stack->all.count && !linker->scratch->heap->failed; i++) {
    const rs_definition *definition = stack->all.items[i];
    check_duplicate(linker, definition);
    if (definition->geometry) rs_check_inheritance(linker, definition);
    if (!definition->entity || rs_is_overridden(stack, definition)) continue;
    rs_cast cast = rs_assemble_cast(linker, definition);
    rs_check_cast(linker, &cast);
  }
  rs_report_bones(linker);
}

void rs_link(rs_sink *sink, rs_arena *scratch, rs_documents documents) {
  rs_linker linker = {.sink = sink, .scratch = scratch};
  uint32_t views = rs_count_views(documents);
  for (uint32_t view = 0; view < views && !scratch->heap->failed; view++) {
    linker.stack = rs_build_stack(scratch, documents, view);
    link_view(&linker);
  }
  count_further_entities(&linker);
}
