/* What the game's own resource pack defines, for packs that lean on it without having it on the stack. */
#ifndef RS_BEDROCK_VANILLA_H
#define RS_BEDROCK_VANILLA_H

#include "base/map.h"
#include "base/spelling.h"

typedef struct {
  const char *id;
  const char *bones; /* With those it inherits, separated by spaces. */
  const char *locators;
} rs_vanilla_geometry;

/* An animation or a controller, with what it needs of an entity. Names are separated by spaces. */
typedef struct {
  const char *id;
  const char *plays; /* Short names. */
  const char *reads; /* Variables that neither it nor the game sets. */
} rs_vanilla_part;

/* NULL when there is none. */
const rs_vanilla_part *rs_find_vanilla_part(rs_str id);
/* Adds those that are no key of `except`. */
void rs_list_vanilla_ids(rs_arena *arena, rs_strs *ids, const rs_map *except);

/* NULL when there is none. */
const rs_vanilla_geometry *rs_find_vanilla_geometry(rs_str id);
void rs_offer_vanilla_geometries(rs_speller *speller);

/* Whether the game itself sets a variable, or a struct that holds it. Names here have no namespace. */
bool rs_is_game_variable(rs_str name);
void rs_offer_game_variables(rs_speller *speller);

#endif
