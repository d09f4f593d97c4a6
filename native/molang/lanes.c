/* Runs a program on RS_LANES rows at once. Each operation is a plain loop of fixed length over arrays that cannot
 * overlap its result, which compilers turn into SIMD. */
#include "molang/machine.h"

typedef void kernel(float *restrict out, const float *restrict as, const float *restrict bs, const float *restrict cs,
                    const float *restrict ds);

#define OPERATION(name, formula)                                                                       \
  static void rs_lanes_##name(float *restrict out, const float *restrict as, const float *restrict bs, \
                              const float *restrict cs, const float *restrict ds) {                    \
    for (int i = 0; i < RS_LANES; i++) out[i] = rs_apply(RS_OP_##name, as[i], bs[i], cs[i], ds[i]);    \
  }
#include "molang/operations.def"
#undef OPERATION

static kernel *const KERNELS[] = {
#define OPERATION(name, formula) rs_lanes_##name,
#include "molang/operations.def"
#undef OPERATION
};

void rs_run_lanes(rs_machine *machine, const rs_program *program) {
  float(*r)[RS_LANES] = (float(*)[RS_LANES])machine->wide;
  for (uint32_t i = 0; i < program->length; i++) {
    const rs_instruction *in = &program->code[i];
    KERNELS[in->op](r[in->target], r[in->a], r[in->b], r[in->c], r[in->d]);
  }
}
