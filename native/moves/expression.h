/* The small language of compat files. It is not Molang. */
#ifndef RS_MOVES_EXPRESSION_H
#define RS_MOVES_EXPRESSION_H

#include "base/limits.h"
#include "json/json.h"
#include "moves/keys.h"

/* Where an expression stands, which decides the names that it can read. */
typedef enum { RS_IN_WALK = 1, RS_IN_CRAWL = 2, RS_IN_TIMERS = 4, RS_IN_ANY_FIELD = 7 } rs_field_kind;

typedef enum {
#define SIGNAL(id, ...) RS_SIGNAL_##id,
#include "moves/signals.def"
#undef SIGNAL
  RS_SIGNAL_COUNT
} rs_signal;

typedef struct {
  const char *name;
  uint32_t fields; /* The rs_field_kinds that have it. */
  rs_evidence evidence;
  const char *summary;
} rs_signal_row;
extern const rs_signal_row rs_signals[RS_SIGNAL_COUNT];

typedef enum {
  RS_DO_NUMBER,
  RS_DO_SIGNAL,
  RS_DO_VARIABLE,
  RS_DO_UNKNOWN, /* A name that has no value here. */
  RS_DO_NOT,
  RS_DO_NEGATE,
  RS_DO_OR,
  RS_DO_AND,
  RS_DO_EQUAL,
  RS_DO_UNEQUAL,
  RS_DO_AT_MOST,
  RS_DO_AT_LEAST,
  RS_DO_LESS,
  RS_DO_MORE,
  RS_DO_ADD,
  RS_DO_SUBTRACT,
  RS_DO_MULTIPLY,
  RS_DO_DIVIDE,
  RS_DO_REMAINDER,
  RS_DO_SIN,
  RS_DO_COS,
  RS_DO_ABS,
  RS_DO_SQRT,
  RS_DO_ROUND,
  RS_DO_RANDOM,
  RS_DO_MIN,
  RS_DO_MAX,
  RS_DO_CLAMP,
  RS_DO_SMOOTHSTEP,
  RS_DO_LERP,
} rs_moves_operation;

/* It takes its operands off a stack, and puts its result there. */
typedef struct {
  rs_moves_operation operation;
  uint32_t operands;
  float number;
  rs_signal signal;
  rs_str name;  /* In lower case. */
  rs_span span; /* Of a name, in the file. */
} rs_moves_step;

/* Without steps, it fails. */
typedef RS_LIST(rs_moves_step) rs_moves_expression;

typedef struct {
  rs_field_kind field;
  const char *fallback; /* What the game does when it fails, such as "it counts as 1". */
  /* Where the text stands in the sink's source. Zeroed, the text is that source. */
  rs_json_cursor cursor;
} rs_moves_context;

rs_moves_expression rs_moves_parse(rs_sink *sink, rs_arena *arena, rs_str text, rs_moves_context context);

typedef struct {
  const float *signals;
  /* The value of a name that is no signal; NaN when it has none. May be NULL. */
  float (*look_up)(const void *context, rs_str name);
  const void *context;
  uint32_t seed;
} rs_moves_names;

/* From 0 up to 1. */
float rs_moves_random(uint32_t seed, float x);
/* NaN when it fails. */
float rs_moves_evaluate(rs_moves_expression expression, const rs_moves_names *names);

static inline bool rs_is_variable_name(rs_str lower) {
  return rs_str_has_prefix(lower, "var.") || rs_str_has_prefix(lower, "varb.");
}

#endif
