/* Compiles cJSON into this file, so that its process-wide hooks are ours alone and its numbers ignore the locale. */
#define CJSON_NESTING_LIMIT 256

#include "json/cjson.h"

#include <stdlib.h>

#include "base/number.h"
#include "json/json.h"

_Static_assert(CJSON_NESTING_LIMIT == RS_JSON_MAX_DEPTH, "rs_json_explain must refuse the same depth as cJSON");

static double read_number(const char *text, char **end) {
  double value = 0;
  *end = (char *)text + rs_number_scan(rs_str_of(text), &value);
  return value;
}

/* cJSON tries every value for null, false and true. */
static inline int compare_start(const char *text, const char *word, size_t length) {
  return text[0] == word[0] ? strncmp(text, word, length) : 1;
}

#undef strncmp
#define strncmp compare_start
#define strtod read_number
#include <cJSON.c> /* NOLINT(bugprone-suspicious-include) */
#undef strncmp
#undef strtod

/* cJSON's hooks take no context and it records errors in a global, so threads take turns. */
#if defined(_MSC_VER)
#include <intrin.h>
static volatile long busy;
static bool try_lock(void) { return _InterlockedExchange(&busy, 1) == 0; }
static void unlock(void) { _InterlockedExchange(&busy, 0); }
#else
static char busy;
static bool try_lock(void) { return !__atomic_test_and_set(&busy, __ATOMIC_ACQUIRE); }
static void unlock(void) { __atomic_clear(&busy, __ATOMIC_RELEASE); }
#endif

static rs_arena *current_arena;

static void *CJSON_CDECL take(size_t size) { return rs_arena_take(current_arena, size, 1); }
static void CJSON_CDECL keep(void *block) { (void)block; }

const cJSON *rs_cjson_parse(rs_arena *arena, rs_str text) {
  while (!try_lock()) continue;
  current_arena = arena;
  cJSON_InitHooks(&(cJSON_Hooks){take, keep});
  const cJSON *tree = cJSON_ParseWithLengthOpts(text.text, (size_t)text.length + 1, NULL, true);
  current_arena = NULL;
  unlock();
  return tree;
}
