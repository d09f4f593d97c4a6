/* Molang inside a JSON file. Findings and mentions point into that file. */
#ifndef RS_MOLANG_SCRIPT_H
#define RS_MOLANG_SCRIPT_H

#include "json/json.h"
#include "molang/check.h"

/* A value that is a number or Molang. */
typedef struct {
  const rs_expression *expression; /* NULL when it is `number`. */
  float number;
  bool given;
} rs_formula;

/* `node` is a string, or a list whose strings form one program. NULL when there is no memory. */
const rs_expression *rs_read_script(rs_sink *sink, rs_arena *arena, const rs_json *node,
                                    const rs_molang_context *context);

/* Reports a node that is neither a number nor Molang. That, and NULL, give a formula that is not `given`. */
rs_formula rs_read_formula(rs_sink *sink, rs_arena *arena, const rs_json *node, rs_molang_context context);

/* Whether a formula is given and always has the same value, and which. */
bool rs_formula_constant(rs_formula formula, float *value);

#endif
