/* A Molang value is a float. Whatever is not a number is boxed in a signalling NaN, which arithmetic never produces, so
 * one register holds any value and lanes need no types. */
#ifndef RS_MOLANG_VALUE_H
#define RS_MOLANG_VALUE_H

#include "base/floats.h"

typedef enum {
  RS_BOX_UNSET = 0x7F900000,
  RS_BOX_STRING = 0x7FA00000,
  RS_BOX_ENTITY = 0x7FB00000,
  RS_BOX_ARRAY = 0x7FB80000,
} rs_box;

enum { RS_BOX_INDEXES = 0x80000 };

RS_INLINE float rs_boxed(rs_box box, uint32_t index) { return rs_float((uint32_t)box | index); }
RS_INLINE uint32_t rs_box_index(float value) { return rs_bits(value) % RS_BOX_INDEXES; }
RS_INLINE bool rs_is_box(float value, rs_box box) { return rs_bits(value) - rs_box_index(value) == (uint32_t)box; }
RS_INLINE bool rs_is_boxed(float value) { return rs_bits(value) - RS_BOX_UNSET < 0x300000U; }
RS_INLINE float rs_unset(void) { return rs_boxed(RS_BOX_UNSET, 0); }

RS_INLINE bool rs_is_unset(float value) { return rs_bits(value) == RS_BOX_UNSET; }

RS_INLINE bool rs_same(float a, float b) { return (a == b) | ((rs_bits(a) == rs_bits(b)) & rs_is_boxed(a)); }
RS_INLINE float rs_truth(bool condition) { return rs_pick(condition, 1, 0); }

/* The game also takes a divisor as small as 1e-7 for 0. */
RS_INLINE bool rs_is_zero_divisor(float divisor) { return fabsf(divisor) < FLT_EPSILON; }
RS_INLINE float rs_divide(float a, float b) { return rs_pick(rs_is_zero_divisor(b), 0, a / b); }

/* Random numbers come from hashing a key, not from a stream, so they do not depend on the order of evaluation. */
RS_INLINE uint32_t rs_mix(uint32_t key, uint32_t more) {
  uint32_t x = key + (more + 1) * 0x9E3779B9U;
  x = (x ^ x >> 16) * 0x85EBCA6BU;
  x = (x ^ x >> 13) * 0xC2B2AE35U;
  return x ^ x >> 16;
}

RS_INLINE float rs_random(float low, float high, uint32_t key) {
  return rs_lerp(low, high, (float)(int32_t)(key >> 8) * (1.0F / 16777216));
}

RS_INLINE float rs_random_integer(float low, float high, uint32_t key) {
  float from = rs_round(rs_min(low, high));
  float to = rs_round(rs_max(low, high));
  return rs_min(from + rs_floor(rs_random(0, to - from + 1, key)), to);
}

enum { RS_MAX_LOOP_COUNT = 1024 };

static inline float rs_roll_dice(float count, float low, float high, uint32_t key, bool whole) {
  float sum = 0;
  for (uint32_t i = 0; i < RS_MAX_LOOP_COUNT && (float)(i + 1) <= count; i++) {
    sum += whole ? rs_random_integer(low, high, rs_mix(key, i)) : rs_random(low, high, rs_mix(key, i));
  }
  return sum;
}

#endif
