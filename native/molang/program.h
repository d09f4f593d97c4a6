/* Molang as it runs: register bytecode. */
#ifndef RS_MOLANG_PROGRAM_H
#define RS_MOLANG_PROGRAM_H

#include "molang/scope.h"

/* An operand that the operation does not use is RS_REGISTER_ZERO. In a program that runs in lanes, `target` is never
 * one of the operands. */
typedef struct {
  rs_op op;
  uint32_t target;
  uint32_t a, b, c, d;
} rs_instruction;

typedef struct {
  const rs_instruction *code;
  uint32_t length;
  uint32_t result; /* The register that holds the value, until the next program runs. */
  uint32_t number; /* Among those of its scope. */
  bool reads_this;
  bool one_lane; /* It writes a variable, branches round an effect, or looks something up. */
  bool random;   /* It reads RS_REGISTER_KEY. */
} rs_program;

/* `expression` was declared in the sealed `scope`. A broken one gives 0. The program lives in the scope's arena, and
 * `scratch` is only needed during the call. NULL when there is no memory. */
const rs_program *rs_compile(rs_scope *scope, rs_arena *scratch, const rs_expression *expression);

/* The key under which RS_OP_CALL finds a query's input, before the arguments are mixed in. */
static inline uint32_t rs_call_key(rs_str query) { return rs_str_hash(query); }

#endif
