/* What a stack of packs defines, with one choice of subpacks. */
#ifndef RS_BEDROCK_STACK_H
#define RS_BEDROCK_STACK_H

#include "bedrock/document.h"

/* Animations and controllers share a shelf, as they share an entity's short names. */
typedef enum {
  RS_SHELF_CLIENT_ANIMATIONS,
  RS_SHELF_SERVER_ANIMATIONS,
  RS_SHELF_GEOMETRIES,
  RS_SHELF_SERVER_ENTITIES,
  RS_SHELF_CLIENT_ENTITIES,
  RS_SHELF_ATTACHABLES,
  RS_SHELVES
} rs_shelf;

/* The shelf of all that an entity can play. */
static inline rs_shelf rs_shelf_played_by(const rs_entity *entity) {
  return entity->kind == RS_SERVER_ENTITY ? RS_SHELF_SERVER_ANIMATIONS : RS_SHELF_CLIENT_ANIMATIONS;
}

typedef struct rs_definition rs_definition;
struct rs_definition {
  rs_str id;
  rs_span span;
  const rs_document *document;
  const rs_definition *below; /* The one of the same id that this overrides. */
  uint32_t index;             /* In the stack's list. */
  rs_shelf shelf;
  /* One of these is set. */
  const rs_clip_source *clip;
  const rs_controller *controller;
  const rs_geometry *geometry;
  const rs_entity *entity;
};

typedef struct {
  rs_map shelves[RS_SHELVES];         /* From an id to its topmost definition. */
  RS_LIST(const rs_definition *) all; /* From the bottom to the top. */
  /* Of the files whose content is not known in full: the words in their text, and whether some of it is lost. */
  rs_map broken_words[RS_SHELVES];
  bool lost_text[RS_SHELVES];
  /* Apart from those, the files that do not parse and only came along, so that no finding says so: from each word to
   * the file that has it, and one that has lost text. */
  rs_map unreported_words[RS_SHELVES];
  const rs_document *unreported_loss[RS_SHELVES];
  uint64_t broken_print;
} rs_stack;

/* Only one subpack of a pack is loaded at a time. View n has the nth subpack of each pack, or its last. */
uint32_t rs_count_views(rs_documents documents);
/* Nothing tells which subpack a player has chosen, so a simulation takes the last of each pack. */
#define RS_DEFAULT_VIEW UINT32_MAX
rs_stack rs_build_stack(rs_arena *arena, rs_documents documents, uint32_t view);

/* The definition that a file of `asker`'s pack gets, or NULL. Packs of one layer have no known order, so there a pack
 * gets its own. */
const rs_definition *rs_resolve(const rs_stack *stack, rs_shelf shelf, rs_str id, const rs_document *asker);
/* What a geometry inherits from, or NULL. A chain of them is only followed so far, since it may be a cycle. */
const rs_definition *rs_base_of(const rs_stack *stack, const rs_definition *geometry);
enum { RS_LONGEST_INHERITANCE = 64 };
/* Of the files that define an entity in its pack, each for some version of the game, the one that the game uses. */
const rs_definition *rs_version_in_use(const rs_definition *entity);
/* Whether a higher layer or a subpack replaces it. */
bool rs_is_overridden(const rs_stack *stack, const rs_definition *definition);
/* Whether the text of a broken file that serves `shelf` has an id, or assigns a variable of that name. */
bool rs_is_in_broken_file(const rs_stack *stack, rs_shelf shelf, rs_str name);
/* The same, or whether such a file has lost text that may have had it. */
bool rs_may_be_in_broken_file(const rs_stack *stack, rs_shelf shelf, rs_str name);
/* The broken file that only came along and whose text has an id, or NULL. */
const rs_document *rs_unreported_holder(const rs_stack *stack, rs_shelf shelf, rs_str id);

#endif
