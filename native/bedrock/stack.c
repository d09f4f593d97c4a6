#include "bedrock/stack.h"

uint32_t rs_count_views(rs_documents documents) {
  uint32_t views = 1;
  for (uint32_t i = 0; i < documents.count; i++) {
    const rs_document *document = documents.items[i];
    uint32_t count = document->subpack.length ? document->pack->manifest.subpacks.count : 0;
    if (count > views) views = count;
  }
  return views;
}

static bool is_in_view(const rs_document *document, uint32_t view) {
  if (document->role.dialect != &rs_bedrock_dialect) return false;
  if (document->subpack.length == 0 || document->pack->manifest.misread) return true;
  const rs_strs *subpacks = &document->pack->manifest.subpacks;
  return !document->unlisted &&
         rs_str_equal_any_case(document->subpack, subpacks->items[view < subpacks->count ? view : subpacks->count - 1]);
}

static bool serves(const rs_document *document, rs_shelf shelf) {
  rs_side side =
      shelf == RS_SHELF_SERVER_ANIMATIONS || shelf == RS_SHELF_SERVER_ENTITIES ? RS_SIDE_SERVER : RS_SIDE_CLIENT;
  if (document->role.side && document->role.side != side) return false;
  switch (document->role.kind) {
    case RS_DOCUMENT_ANIMATIONS:
    case RS_DOCUMENT_CONTROLLERS: return shelf <= RS_SHELF_SERVER_ANIMATIONS;
    case RS_DOCUMENT_GEOMETRY: return shelf == RS_SHELF_GEOMETRIES;
    case RS_DOCUMENT_SERVER_ENTITY: return shelf == RS_SHELF_SERVER_ENTITIES;
    case RS_DOCUMENT_CLIENT_ENTITY: return shelf == RS_SHELF_CLIENT_ENTITIES;
    case RS_DOCUMENT_ATTACHABLE: return shelf == RS_SHELF_ATTACHABLES;
    default: return document->role.kind == RS_DOCUMENT_UNKNOWN;
  }
}

/* An animation whose side is not known goes on the shelves of both. */
static void define(rs_arena *arena, rs_stack *stack, rs_definition filled) {
  for (rs_shelf shelf = RS_SHELF_CLIENT_ANIMATIONS; shelf < RS_SHELVES; shelf++) {
    rs_definition *definition = serves(filled.document, shelf) ? RS_NEW(arena, rs_definition) : NULL;
    if (!definition || !RS_PUSH(arena, &stack->all, definition)) continue;
    *definition = filled;
    definition->shelf = shelf;
    definition->index = stack->all.count - 1;
    if (filled.id.length > 0) definition->below = rs_map_put(arena, &stack->shelves[shelf], filled.id, definition);
  }
}

static rs_str first_word(rs_str text) {
  uint32_t end = 0;
  while (end < text.length && (rs_is_word(text.text[end]) || text.text[end] == '.')) end++;
  return rs_str_slice(text, 0, end);
}

/* Adds each dotted word whole, for ids, and the second part of one that is assigned to, for variables. */
static void add_words(rs_arena *arena, rs_map *words, const rs_document *document) {
  rs_str text = document->file.source.text;
  words->any_case = true;
  while (text.length > 0) {
    rs_str word = first_word(text);
    rs_str after = rs_str_from(text, word.length);
    text = rs_str_from(after, 1);
    if (rs_str_find(word, '.') == word.length || rs_is_digit(word.text[0])) continue;
    rs_map_put(arena, words, word, document);
    while (rs_str_has_prefix(after, " ")) after = rs_str_from(after, 1);
    if (!rs_str_has_prefix(after, "=") || rs_str_has_prefix(after, "==")) continue;
    rs_str_split(&word, '.');
    rs_map_put(arena, words, rs_str_split(&word, '.'), document);
  }
}

static void add_broken(rs_arena *arena, rs_stack *stack, const rs_document *document) {
  stack->broken_print = rs_mix_print(rs_mix_document(stack->broken_print, document), document->file.context);
  bool is_unreported = document->file.context && !document->file.json.root;
  for (rs_shelf shelf = RS_SHELF_CLIENT_ANIMATIONS; shelf < RS_SHELVES; shelf++) {
    if (!serves(document, shelf)) continue;
    add_words(arena, is_unreported ? &stack->unreported_words[shelf] : &stack->broken_words[shelf], document);
    if (is_unreported && document->file.json.cut) stack->unreported_loss[shelf] = document;
    stack->lost_text[shelf] |= document->file.json.cut && !is_unreported;
  }
}

static void add_document(rs_arena *arena, rs_stack *stack, const rs_document *document) {
  uint32_t known = stack->all.count;
  for (uint32_t i = 0; i < document->clips.count; i++) {
    const rs_clip_source *clip = document->clips.items[i];
    define(arena, stack, (rs_definition){clip->name, clip->json->key_span, document, .clip = clip});
  }
  for (uint32_t i = 0; i < document->controllers.count; i++) {
    const rs_controller *controller = document->controllers.items[i];
    define(arena, stack,
           (rs_definition){controller->id, controller->json->key_span, document, .controller = controller});
  }
  for (uint32_t i = 0; i < document->geometries.count; i++) {
    const rs_geometry *geometry = document->geometries.items[i];
    define(arena, stack, (rs_definition){geometry->id, geometry->span, document, .geometry = geometry});
  }
  const rs_entity *entity = document->entity;
  if (entity) define(arena, stack, (rs_definition){entity->id, entity->span, document, .entity = entity});
  bool misshapen = false;
  for (uint32_t i = 0; i < document->sink.found.count; i++) {
    rs_rule rule = document->sink.found.items[i].rule;
    misshapen |= rule == RS_RULE_UNKNOWN_KEY || rule == RS_RULE_MISSING_KEY || rule == RS_RULE_WRONG_TYPE;
  }
  if (misshapen || stack->all.count == known) add_broken(arena, stack, document);
}

rs_stack rs_build_stack(rs_arena *arena, rs_documents documents, uint32_t view) {
  rs_stack stack = {0};
  for (uint32_t i = 0; i < documents.count; i++) {
    if (is_in_view(documents.items[i], view)) add_document(arena, &stack, documents.items[i]);
  }
  return stack;
}

const rs_definition *rs_resolve(const rs_stack *stack, rs_shelf shelf, rs_str id, const rs_document *asker) {
  const rs_definition *top = rs_map_get(&stack->shelves[shelf], id);
  for (const rs_definition *own = top; own && own->document->file.layer == top->document->file.layer;
       own = own->below) {
    if (own->document->pack == asker->pack) return own;
  }
  return top;
}

/* A geometry may inherit from the one of its own id that it overrides. */
const rs_definition *rs_base_of(const rs_stack *stack, const rs_definition *geometry) {
  rs_str base = geometry->geometry->base;
  return rs_str_equal(base, geometry->id) ? geometry->below
                                          : rs_resolve(stack, RS_SHELF_GEOMETRIES, base, geometry->document);
}

/* 0 when its pack is too old for it; and otherwise the later its version, the higher. */
static rs_version rank_of(const rs_definition *entity) {
  rs_version needed = 0;
  rs_version_parse(entity->entity->min_engine_version, &needed);
  return needed <= entity->document->role.engine ? needed + 1 : 0;
}

const rs_definition *rs_version_in_use(const rs_definition *entity) {
  const rs_definition *best = entity;
  for (const rs_definition *other = entity->below; other; other = other->below) {
    bool beside = other->document->pack == entity->document->pack &&
                  rs_str_equal(other->document->subpack, entity->document->subpack);
    if (beside && rank_of(other) > rank_of(best)) best = other;
  }
  return best;
}

bool rs_is_overridden(const rs_stack *stack, const rs_definition *definition) {
  const rs_document *own = definition->document;
  const rs_definition *top = rs_resolve(stack, definition->shelf, definition->id, own);
  return top && (top->document->file.layer > own->file.layer ||
                 (top->document->subpack.length > 0 && own->subpack.length == 0));
}

bool rs_is_in_broken_file(const rs_stack *stack, rs_shelf shelf, rs_str name) {
  return rs_map_find(&stack->broken_words[shelf], first_word(name));
}

bool rs_may_be_in_broken_file(const rs_stack *stack, rs_shelf shelf, rs_str name) {
  return stack->lost_text[shelf] || rs_is_in_broken_file(stack, shelf, name);
}

const rs_document *rs_unreported_holder(const rs_stack *stack, rs_shelf shelf, rs_str id) {
  return rs_map_get(&stack->unreported_words[shelf], first_word(id));
}
