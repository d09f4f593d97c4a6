/* Runs any program, one row at a time. */
#include "molang/machine.h"

float rs_fold(rs_op op, float a, float b, float c, float d) { return rs_apply(op, a, b, c, d); }

/* A negative index is 0, and one past the end wraps. */
static float element(const rs_floats *array, float index) {
  if (!array || array->count == 0) return 0;
  return array->items[index > 0 && index < 2147483648.0F ? (uint32_t)index % array->count : 0];
}

static float look_up(const rs_machine *machine, rs_op op, float a, float b) {
  if (op == RS_OP_CALL) {
    for (uint32_t i = 0; i < machine->calls.count; i++) {
      if (machine->calls.items[i].key == rs_bits(a)) return machine->calls.items[i].value;
    }
    return b;
  }
  if (op == RS_OP_REMOTE_READ) {
    const float *entity = rs_machine_entity(machine, a);
    return entity ? entity[rs_bits(b)] : rs_unset();
  }
  const rs_floats *array = rs_machine_array(machine, a);
  return op == RS_OP_ELEMENT ? element(array, b) : array ? (float)array->count : b;
}

static void report(const rs_machine *machine, rs_fault fault) {
  if (machine->watcher.report) machine->watcher.report(machine->watcher.context, fault);
}

/* False when the program must end. */
static bool begin_lap(rs_machine *machine, const rs_program *program, uint64_t steps, uint32_t offset) {
  bool *endless = machine->watcher.endless ? &machine->watcher.endless[program->number] : &machine->exhausted;
  if (*endless) return false;
  if (steps > machine->max_steps) {
    *endless = true;
    report(machine, (rs_fault){.kind = RS_FAULT_ENDLESS, .program = program->number, .offset = offset});
    return false;
  }
  machine->narrow[RS_REGISTER_KEY] = rs_float(rs_mix(rs_bits(machine->narrow[RS_REGISTER_KEY]), 0));
  return true;
}

float rs_run_one(rs_machine *machine, const rs_program *program) {
  float *r = machine->narrow;
  uint64_t steps = 0;
  const rs_instruction *end = program->code + program->length;
  for (const rs_instruction *next = program->code; next < end;) {
    const rs_instruction *in = next++;
    float a = r[in->a];
    float b = r[in->b];
    switch (in->op) {
      case RS_OP_JUMP: next = program->code + in->target; break;
      case RS_OP_JUMP_UNLESS: next = a != 0 ? next : program->code + in->target; break;
      case RS_OP_RETURN: return a;
      case RS_OP_LAP:
        steps += in->target;
        if (!begin_lap(machine, program, steps, rs_bits(a))) return 0;
        break;
      case RS_OP_READ:
        r[in->target] = rs_apply(RS_OP_COALESCE, a, 0, 0, 0);
        if (!rs_is_unset(a)) break;
        report(machine, (rs_fault){RS_FAULT_UNSET, program->number, rs_bits(r[in->c]), rs_bits(b)});
        break;
      case RS_OP_FLAW: report(machine, (rs_fault){.kind = RS_FAULT_FLAW, .program = program->number}); break;
      case RS_OP_REMOTE_WRITE: {
        float *entity = rs_machine_entity(machine, a);
        if (entity) entity[rs_bits(b)] = r[in->c];
        break;
      }
      case RS_OP_LENGTH:
      case RS_OP_ELEMENT:
      case RS_OP_REMOTE_READ:
      case RS_OP_CALL: r[in->target] = look_up(machine, in->op, a, b); break;
#define OPERATION(name, formula)                                      \
  case RS_OP_##name:                                                  \
    r[in->target] = rs_apply(RS_OP_##name, a, b, r[in->c], r[in->d]); \
    break;
#include "molang/operations.def"
#undef OPERATION
    }
  }
  return r[program->result];
}

float rs_run_number(rs_machine *machine, const rs_program *program) {
  float value = rs_run_one(machine, program);
  if (rs_is_finite(value)) return value + 0.0F; /* Adding 0 turns -0 into 0. */
  if (rs_is_boxed(value)) return 0;
  machine->not_finite = true;
  report(machine, (rs_fault){.kind = RS_FAULT_NOT_FINITE, .program = program->number});
  return 0;
}
