/* The math functions and the queries. */
#ifndef RS_MOLANG_NAMES_H
#define RS_MOLANG_NAMES_H

#include "base/number.h"
#include "base/spelling.h"
#include "molang/operations.h"

typedef enum { RS_SIDE_EITHER, RS_SIDE_CLIENT, RS_SIDE_SERVER } rs_side;

typedef struct {
  const char *name; /* Without "math." */
  uint32_t arguments;
  rs_op op;
  uint32_t easing; /* The operand d of RS_OP_EASE. */
} rs_function;

typedef enum {
  RS_HOME_ANYWHERE,
  RS_HOME_CONTROLLER,
  RS_HOME_PROPERTY_DEFAULT,
  RS_HOME_TAGS,
  RS_HOME_WORLD_GENERATION,
} rs_query_home;

typedef struct {
  const char *name; /* Without "query." */
  uint32_t fewest_arguments;
  uint32_t most_arguments;
  rs_side side;
  rs_query_home home;
  rs_version removed;
  const char *replacement; /* NULL unless it is deprecated. */
} rs_query;

/* Names are in small letters. NULL when there is none. */
const rs_function *rs_find_function(rs_str name);
const rs_query *rs_find_query(rs_str name);

/* Whether a name without its namespace reads as that of something that is 1 or 0. */
static inline bool rs_is_flag_name(rs_str name) {
  return rs_str_has_prefix(name, "is_") || rs_str_has_prefix(name, "has_") || rs_str_has_prefix(name, "can_");
}

void rs_offer_functions(rs_speller *speller);
void rs_offer_queries(rs_speller *speller);

#endif
