#include "molang/names.h"

static const rs_function FUNCTIONS[] = {
#define FUNCTION(name, arguments, op) {name, arguments, RS_OP_##op, 0},
#define EASING(name, end, curve) {name, 3, RS_OP_EASE, RS_CURVE_##curve * 4 + RS_EASE_##end},
#include "molang/functions.def"
};

static const rs_query QUERIES[] = {
#define MANY UINT32_MAX
#define NEVER UINT32_MAX
#define QUERY(name, fewest, most, side, home, removed, replacement) \
  {name, fewest, most, RS_SIDE_##side, RS_HOME_##home, removed, replacement},
#include "molang/queries.def"
};

const rs_function *rs_find_function(rs_str name) { return RS_TABLE_FIND(FUNCTIONS, name); }
const rs_query *rs_find_query(rs_str name) { return RS_TABLE_FIND(QUERIES, name); }

void rs_offer_functions(rs_speller *speller) { RS_OFFER_TABLE(speller, FUNCTIONS); }
void rs_offer_queries(rs_speller *speller) { RS_OFFER_TABLE(speller, QUERIES); }
