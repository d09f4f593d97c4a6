/* cmocka, and what several tests share. */
#ifndef RS_TESTS_TESTING_H
#define RS_TESTS_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

/* After the four headers that it needs. */
#include <cmocka.h>

#include "base/str.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

static inline void assert_text(rs_str actual, const char *expected) {
  if (rs_str_compare(actual, rs_str_of(expected)) != 0) {
    fail_msg("got \"%.*s\", wanted \"%s\"", RS_WHOLE(actual), expected);
  }
}

static inline void assert_contains(rs_str actual, const char *part) {
  if (!rs_str_contains_any_case(actual, rs_str_of(part))) fail_msg("\"%.*s\" lacks \"%s\"", RS_WHOLE(actual), part);
}

/* xorshift32, so that every run sees the same cases. */
static inline uint32_t next_random(uint32_t *seed) {
  *seed ^= *seed << 13;
  *seed ^= *seed >> 17;
  return *seed ^= *seed << 5;
}

#endif
