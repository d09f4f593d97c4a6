#include "bedrock/vanilla.h"

/* scripts/vanilla-facts.mjs writes these three tables, sorted. */
static const char *const IDS[] = {
#include "bedrock/vanilla_ids.def"
};

static const rs_vanilla_geometry GEOMETRIES[] = {
#include "bedrock/vanilla_geometries.def"
};

static const char *const VARIABLES[] = {
#include "bedrock/vanilla_variables.def"
};

bool rs_is_vanilla_id(rs_str id) { return RS_TABLE_FIND(IDS, id) != NULL; }
void rs_offer_vanilla_ids(rs_speller *speller) { RS_OFFER_TABLE(speller, IDS); }

const rs_vanilla_geometry *rs_find_vanilla_geometry(rs_str id) { return RS_TABLE_FIND(GEOMETRIES, id); }
void rs_offer_vanilla_geometries(rs_speller *speller) { RS_OFFER_TABLE(speller, GEOMETRIES); }

bool rs_is_game_variable(rs_str name) { return RS_TABLE_FIND(VARIABLES, name) != NULL; }
