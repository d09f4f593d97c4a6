/* Float maths that gives the same bits in every build. The C library's functions differ between platforms, so these
 * use only the operations that IEEE 754 defines exactly. They have no branches, so that loops over them vectorise.
 * Angles are in degrees, as in Molang. */
#ifndef RS_BASE_FLOATS_H
#define RS_BASE_FLOATS_H

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(__GNUC__)
#define RS_INLINE static inline __attribute__((always_inline))
#else
#define RS_INLINE static __forceinline
#endif

RS_INLINE uint32_t rs_bits(float value) {
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

RS_INLINE float rs_float(uint32_t bits) {
  float value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

RS_INLINE uint64_t rs_double_bits(double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

RS_INLINE double rs_double(uint64_t bits) {
  double value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

/* `condition ? a : b` on the bits, which a compiler can neither turn into a branch nor into arithmetic. */
RS_INLINE float rs_pick(bool condition, float a, float b) {
  uint32_t mask = 0U - (uint32_t)condition;
  return rs_float((rs_bits(a) & mask) | (rs_bits(b) & ~mask));
}

RS_INLINE bool rs_is_finite(float x) { return fabsf(x) <= FLT_MAX; }
RS_INLINE float rs_min(float a, float b) { return rs_pick(b < a, b, a); }
RS_INLINE float rs_max(float a, float b) { return rs_pick(b > a, b, a); }
RS_INLINE float rs_clamp(float x, float low, float high) { return rs_min(rs_max(x, low), high); }
RS_INLINE float rs_lerp(float from, float to, float progress) { return from + (to - from) * progress; }

/* To the nearest whole number, halves to even: adding 2^23 leaves no bits for a fraction. */
RS_INLINE float rs_nearest_whole(float x) {
  float size = fabsf(x);
  return rs_pick(size < 8388608.0F, copysignf(size + 8388608.0F - 8388608.0F, x), x);
}

RS_INLINE float rs_floor(float x) {
  float whole = rs_nearest_whole(x);
  return whole - rs_pick(whole > x, 1, 0);
}

RS_INLINE float rs_ceil(float x) { return -rs_floor(-x); }
RS_INLINE float rs_trunc(float x) { return copysignf(rs_floor(fabsf(x)), x); }

/* Halves go away from zero. */
RS_INLINE float rs_round(float x) {
  float whole = rs_floor(fabsf(x));
  return copysignf(whole + rs_pick(fabsf(x) - whole >= 0.5F, 1, 0), x);
}

/* The remainder, with the sign of `x`. Exact while the quotient is below 2^29. `divisor` is not 0. */
RS_INLINE float rs_remainder(float x, float divisor) {
  double size = (double)fabsf(x);
  double step = (double)fabsf(divisor);
  double nearest = size / step + 4503599627370496.0 - 4503599627370496.0;
  float rest = (float)(size - nearest * step);
  rest += rs_pick(rest < 0, fabsf(divisor), 0);
  rest = rs_pick((rest < 0) | (rest >= fabsf(divisor)), 0, rest);
  return rs_pick(fabsf(x) < fabsf(divisor), x, copysignf(rest, x));
}

/* The sine of `degrees` plus some quarter turns. Working in degrees makes every multiple of 90 exact. */
RS_INLINE float rs_turned_sine(float degrees, uint32_t quarter_turns) {
  float shifted = degrees * (1.0F / 90) + 12582912.0F; /* Its low bits now count the quarter turns. */
  uint32_t quadrant = rs_bits(shifted) + quarter_turns;
  float rest = degrees - (shifted - 12582912.0F) * 90;
  /* Beyond about 10^8 degrees a float no longer holds an angle; this keeps the result within -1 and 1. */
  float x = rs_pick(fabsf(rest) > 90, 0, rest) * 0.017453292519943295F;
  float xx = x * x;
  float sine = x + x * xx * (-1.0F / 6 + xx * (1.0F / 120 + xx * (-1.0F / 5040 + xx * (1.0F / 362880))));
  float cosine = 1 + xx * (-0.5F + xx * (1.0F / 24 + xx * (-1.0F / 720 + xx * (1.0F / 40320))));
  return rs_float(rs_bits(rs_pick(quadrant & 1, cosine, sine)) ^ (quadrant & 2) << 30);
}

RS_INLINE float rs_sin(float degrees) { return rs_turned_sine(degrees, 0); }
RS_INLINE float rs_cos(float degrees) { return rs_turned_sine(degrees, 1); }

#define RS_LN2 0.6931471805599453

/* e^x, worked out in doubles so that the float is almost always the nearest one. */
RS_INLINE float rs_exp_wide(double x) {
  double shifted = x * (1 / RS_LN2) + 6755399441055744.0; /* Its low bits now hold the power of two. */
  double r = x - (shifted - 6755399441055744.0) * RS_LN2;
  double tail = 1.0 / 720 + r * (1.0 / 5040 + r * (1.0 / 40320 + r * (1.0 / 362880 + r * (1.0 / 3628800))));
  double series = 1 + r * (1 + r * (0.5 + r * (1.0 / 6 + r * (1.0 / 24 + r * (1.0 / 120 + r * tail)))));
  float result = (float)(series * rs_double((rs_double_bits(shifted) + 1023) << 52));
  float exponent = (float)x;
  return rs_pick(exponent > 100, INFINITY, rs_pick(exponent < -110, 0, rs_pick(exponent == exponent, result, NAN)));
}

/* The natural logarithm of a positive, finite `x`. */
RS_INLINE double rs_ln_wide(float x) {
  bool tiny = x < FLT_MIN;
  uint32_t bits = rs_bits(x * rs_pick(tiny, 16777216.0F, 1)) + (0x3F800000U - 0x3F3504F3U);
  float power = (float)((int32_t)(bits >> 23) - 127) - rs_pick(tiny, 24, 0);
  double fraction = (double)rs_float((bits & 0x007FFFFFU) + 0x3F3504F3U); /* Between 1/sqrt(2) and sqrt(2). */
  double s = (fraction - 1) / (fraction + 1);
  double ss = s * s;
  double tail = 1.0 / 9 + ss * (1.0 / 11 + ss * (1.0 / 13 + ss * (1.0 / 15)));
  return (double)power * RS_LN2 + 2 * s * (1 + ss * (1.0 / 3 + ss * (1.0 / 5 + ss * (1.0 / 7 + ss * tail))));
}

RS_INLINE float rs_exp(float x) { return rs_exp_wide((double)x); }

RS_INLINE float rs_ln(float x) {
  return rs_pick(x > 0, rs_pick(x > FLT_MAX, x, (float)rs_ln_wide(x)), rs_pick(x == 0, -INFINITY, NAN));
}

RS_INLINE float rs_pow(float base, float exponent) {
  float size = fabsf(base);
  float result = rs_exp_wide((double)exponent * rs_ln_wide(size));
  result = rs_pick((size == 0) | (size > FLT_MAX), rs_pick((size == 0) == (exponent > 0), 0, INFINITY), result);
  bool whole = rs_nearest_whole(exponent) == exponent;
  bool even = rs_nearest_whole(exponent * 0.5F) == exponent * 0.5F;
  result = rs_pick(base < 0, rs_pick(whole, rs_pick(even, result, -result), NAN), result);
  result = rs_pick((base == base) & (exponent == exponent), result, NAN);
  return rs_pick((exponent == 0) | (base == 1), 1, result);
}

RS_INLINE float rs_atan2(float y, float x) {
  float low = rs_min(fabsf(x), fabsf(y));
  float high = rs_max(fabsf(x), fabsf(y));
  double t = (double)low / (double)rs_pick(high == 0, 1, high);
  /* Halving the angle twice leaves one that a short series gets right. */
  t = t / (1 + sqrt(1 + t * t));
  t = t / (1 + sqrt(1 + t * t));
  double tt = t * t;
  double series = 1 + tt * (-1.0 / 3 + tt * (1.0 / 5 + tt * (-1.0 / 7 + tt * (1.0 / 9 + tt * (-1.0 / 11)))));
  float angle = (float)(t * series * (4 * 57.29577951308232));
  angle = rs_pick(fabsf(y) > fabsf(x), 90 - angle, angle);
  angle = rs_pick(x < 0, 180 - angle, angle);
  return rs_pick((x == x) & (y == y), rs_pick(y < 0, -angle, angle), NAN);
}

RS_INLINE float rs_asin(float x) { return rs_atan2(x, sqrtf((1 - x) * (1 + x))); }
RS_INLINE float rs_acos(float x) { return rs_atan2(sqrtf((1 - x) * (1 + x)), x); }

/* The same direction, from -180 up to but not including 180. */
RS_INLINE float rs_min_angle(float degrees) {
  float angle = degrees - rs_nearest_whole(degrees * (1.0F / 360)) * 360;
  return angle + rs_pick(angle >= 180, -360, rs_pick(angle < -180, 360, 0));
}

#endif
