/* Works out an expression. A failure is NaN, which every step passes on. */
#include "base/floats.h"
#include "moves/expression.h"

static const float DEGREES_PER_RADIAN = 57.2957795F;

float rs_moves_random(uint32_t seed, float x) {
  uint32_t bits = (rs_bits(x + 0.0F) ^ seed * 0x9E3779B9U) + 0x7F4A7C15U;
  bits = (bits ^ bits >> 16) * 0x7FEB352DU;
  bits = (bits ^ bits >> 15) * 0x846CA68BU;
  return (float)((bits ^ bits >> 16) >> 8) / (float)(1 << 24);
}

static float smoothstep(float from, float to, float x) {
  float t = from == to ? 0 : rs_clamp((x - from) / (to - from), 0, 1);
  return t * t * (3 - 2 * t);
}

static float apply(rs_moves_operation operation, const float *x, uint32_t seed) {
  switch (operation) {
    case RS_DO_NOT: return (float)(x[0] == 0);
    case RS_DO_NEGATE: return -x[0];
    case RS_DO_OR:
    case RS_DO_AND: return (float)(x[1] != 0);
    case RS_DO_EQUAL: return (float)(x[0] == x[1]);
    case RS_DO_UNEQUAL: return (float)(x[0] != x[1]);
    case RS_DO_AT_MOST: return (float)(x[0] <= x[1]);
    case RS_DO_AT_LEAST: return (float)(x[0] >= x[1]);
    case RS_DO_LESS: return (float)(x[0] < x[1]);
    case RS_DO_MORE: return (float)(x[0] > x[1]);
    case RS_DO_ADD: return x[0] + x[1];
    case RS_DO_SUBTRACT: return x[0] - x[1];
    case RS_DO_MULTIPLY: return x[0] * x[1];
    case RS_DO_DIVIDE: return x[1] == 0 ? 0 : x[0] / x[1];
    case RS_DO_REMAINDER: return x[1] == 0 ? 0 : rs_remainder(x[0], x[1]);
    case RS_DO_SIN: return rs_sin(x[0] * DEGREES_PER_RADIAN);
    case RS_DO_COS: return rs_cos(x[0] * DEGREES_PER_RADIAN);
    case RS_DO_ABS: return fabsf(x[0]);
    case RS_DO_SQRT: return sqrtf(rs_max(x[0], 0));
    case RS_DO_ROUND: return rs_floor(x[0]) + (float)(x[0] - rs_floor(x[0]) >= 0.5F);
    case RS_DO_RANDOM: return rs_moves_random(seed, x[0]);
    case RS_DO_MIN: return rs_min(x[0], x[1]);
    case RS_DO_MAX: return rs_max(x[0], x[1]);
    case RS_DO_CLAMP: return rs_max(x[1], rs_min(x[0], x[2]));
    case RS_DO_SMOOTHSTEP: return smoothstep(x[0], x[1], x[2]);
    default: return x[1] + x[0] * (x[2] - x[1]);
  }
}

static float run_step(const rs_moves_step *step, const float *operands, const rs_moves_names *names) {
  if (step->operation == RS_DO_NUMBER) return step->number;
  if (step->operation == RS_DO_SIGNAL) return names->signals[step->signal];
  if (step->operands == 0) return names->look_up ? names->look_up(names->context, step->name) : NAN;
  for (uint32_t i = 0; i < step->operands; i++) {
    if (!rs_is_finite(operands[i])) return NAN;
    /* The right side of && and || cannot fail when the left side decides. */
    if (i == 0 && step->operation == (operands[0] != 0 ? RS_DO_OR : RS_DO_AND)) return (float)(operands[0] != 0);
  }
  return apply(step->operation, operands, names->seed);
}

float rs_moves_evaluate(rs_moves_expression expression, const rs_moves_names *names) {
  /* At each level of nesting, at most the three earlier arguments of a call wait. */
  float stack[RS_MOVES_DEEPEST * 3 + 3];
  uint32_t height = 0;
  stack[0] = NAN;
  for (uint32_t i = 0; i < expression.count; i++) {
    height -= expression.items[i].operands;
    stack[height] = run_step(&expression.items[i], stack + height, names);
    height++;
  }
  return rs_is_finite(stack[0]) ? stack[0] + 0.0F : NAN;
}
