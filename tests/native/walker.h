/* A plain tree-walking evaluator of Molang, to compare the bytecode with. It shares the parser and the formulas of the
 * math functions, and nothing else: it has named variables, real short circuits, and no registers or folding. */
#ifndef RS_TESTS_WALKER_H
#define RS_TESTS_WALKER_H

#include "molang/syntax.h"

typedef struct {
  float number;
  rs_str string; /* It is a string when this has text. */
  bool set;
} walker_value;

typedef struct {
  rs_str name;
  walker_value value;
} walker_variable;

typedef struct {
  rs_arena *arena;
  RS_LIST(walker_variable) variables; /* Queries too. */
  rs_version engine;
  uint32_t key; /* Of the random functions. */
  enum { RUNNING, BREAKING, CONTINUING, RETURNING } flow;
  walker_value returned;
} walker;

void walker_set(walker *w, rs_str name, walker_value value);
/* Variables last from one call to the next; temps do not. */
walker_value walker_evaluate(walker *w, const rs_expression *expression, uint32_t key);

#endif
