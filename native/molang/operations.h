/* The instruction set. */
#ifndef RS_MOLANG_OPERATIONS_H
#define RS_MOLANG_OPERATIONS_H

#include "base/easing.h"
#include "molang/value.h"

typedef enum {
#define OPERATION(name, formula) RS_OP_##name,
#include "molang/operations.def"
#undef OPERATION
  /* From here on an operation needs the machine or changes the order of work, so its program runs on one lane.
   * `target` is a register unless the comment says otherwise. */
  RS_OP_JUMP,         /* To the instruction `target`. */
  RS_OP_JUMP_UNLESS,  /* To the instruction `target`, when a is 0. */
  RS_OP_RETURN,       /* Ends the program with a. */
  RS_OP_LAP,          /* Begins a lap of a loop, which costs `target` steps. The bits of a are its offset. */
  RS_OP_READ,         /* The variable a; or 0 and a fault, for the slot and the offset that are the bits of b and c. */
  RS_OP_FLAW,         /* The fault that the expression has an error. */
  RS_OP_LENGTH,       /* Of the array a, or b when a is no array. */
  RS_OP_ELEMENT,      /* Of the array a, at b. */
  RS_OP_REMOTE_READ,  /* From the entity a, the slot whose index is the bits of b. */
  RS_OP_REMOTE_WRITE, /* The value c to the same. */
  RS_OP_CALL,         /* The input whose key is a, or b when none was given. */
} rs_op;

static inline bool rs_op_is_random(rs_op op) { return op >= RS_OP_RANDOM && op <= RS_OP_DIE_ROLL_INTEGER; }

/* `op` is a row of operations.def. */
RS_INLINE float rs_apply(rs_op op, float a, float b, float c, float d) {
  switch (op) {
#define OPERATION(name, formula) \
  case RS_OP_##name:             \
    return formula;
#include "molang/operations.def"
#undef OPERATION
    default: return 0;
  }
}

/* The same, where speed does not matter. */
float rs_fold(rs_op op, float a, float b, float c, float d);

#endif
