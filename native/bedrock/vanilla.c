#include "bedrock/vanilla.h"

/* scripts/vanilla-facts.mjs writes these three tables, sorted. */
static const rs_vanilla_part IDS[] = {
#include "bedrock/vanilla_ids.def"
};

static const rs_vanilla_geometry GEOMETRIES[] = {
#include "bedrock/vanilla_geometries.def"
};

static const char *const VARIABLES[] = {
#include "bedrock/vanilla_variables.def"
};

/* Vanilla's player lists these and its published files lack them; the game is taken to hold them itself. */
static const rs_vanilla_part BUILT_IN[] = {{"controller.animation.player.base", "", ""},
                                           {"controller.animation.player.hudplayer", "", ""}};

const rs_vanilla_part *rs_find_vanilla_part(rs_str id) {
  const rs_vanilla_part *part = RS_TABLE_FIND(IDS, id);
  return part ? part : RS_TABLE_FIND(BUILT_IN, id);
}

void rs_list_vanilla_ids(rs_arena *arena, rs_strs *ids, const rs_map *except) {
  for (size_t i = 0; i < RS_COUNT(IDS); i++) {
    rs_str id = rs_str_of(IDS[i].id);
    if (!rs_map_find(except, id)) RS_PUSH(arena, ids, id);
  }
}

const rs_vanilla_geometry *rs_find_vanilla_geometry(rs_str id) { return RS_TABLE_FIND(GEOMETRIES, id); }
void rs_offer_vanilla_geometries(rs_speller *speller) { RS_OFFER_TABLE(speller, GEOMETRIES); }

bool rs_is_game_variable(rs_str name) {
  for (uint32_t end = 0; end < name.length;) {
    end += 1 + rs_str_find(rs_str_from(name, end + 1), '.');
    if (RS_TABLE_FIND(VARIABLES, rs_str_slice(name, 0, end))) return true;
  }
  return false;
}

void rs_offer_game_variables(rs_speller *speller) { RS_OFFER_TABLE(speller, VARIABLES); }
