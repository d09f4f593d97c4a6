/* The variables of a stack of packs, in the order in which they are worked out. */
#ifndef RS_MOVES_VARIABLES_H
#define RS_MOVES_VARIABLES_H

#include "moves/value.h"

typedef struct {
  const rs_value *value;
  bool stuck; /* Its reads lead into a loop, so it keeps the value 0. */
} rs_variable;

typedef struct {
  RS_LIST(rs_variable) all;
  rs_map indexes;
} rs_variables;

/* A name that is defined again keeps its first place, and takes its last expression. */
rs_variables rs_list_variables(rs_arena *arena, const rs_value *root);
/* The count when there is none of that name. */
uint32_t rs_find_variable(const rs_variables *variables, rs_str name);

void rs_check_variables(rs_sink *sink, const rs_value *root);

#endif
