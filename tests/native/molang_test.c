/* Compares the bytecode, in lanes and on one lane, with the tree-walking evaluator on generated expressions. */
#include <stdio.h>

#include "molang/check.h"
#include "molang/inputs.h"
#include "testing.h"
#include "walker.h"

typedef struct {
  uint32_t seed;
  bool stateful;
  int loops;
  char text[1 << 16];
  uint32_t length;
} generator;

static void put(generator *g, const char *text) {
  for (; *text; text++) {
    assert_true(g->length < sizeof g->text);
    g->text[g->length++] = *text;
  }
}

static uint32_t roll(generator *g, size_t sides) { return next_random(&g->seed) % (uint32_t)sides; }
#define PUT_ONE(g, ...) \
  put(g, ((const char *const[]){__VA_ARGS__})[roll(g, RS_COUNT(((const char *const[]){__VA_ARGS__})))])

static const struct {
  const char *name;
  int arguments;
} FUNCTIONS[] = {
#define FUNCTION(name, arguments, op) {"math." name, arguments},
#define EASING(name, end, curve) {"math." name, 3},
#include "molang/functions.def"
    {"q.in_range", 3},
    {"q.any", 3},
    {"q.all", 3},
};

static void put_value(generator *g, int depth);
static void put_statements(generator *g, int depth);

static void put_call(generator *g, int depth) {
  uint32_t chosen = roll(g, RS_COUNT(FUNCTIONS));
  put(g, FUNCTIONS[chosen].name);
  for (int i = 0; i < FUNCTIONS[chosen].arguments; i++) {
    put(g, i ? ", " : "(");
    put_value(g, depth - 1);
  }
  if (FUNCTIONS[chosen].arguments > 0) put(g, ")");
}

/* v.s and v.u are structs. */
static void put_variable(generator *g) {
  PUT_ONE(g, "v.a", "V.B", "t.x", "temp.y", "v.s", "v.s.x", "v.s.y.z", "v.u", "v.u.x", "v.u.y.z", "t.p", "t.p.x");
}

static void put_target(generator *g) {
  if (g->stateful) {
    PUT_ONE(g, "v.a", "v.b", "t.x", "t.y", "v.s", "v.s.x", "v.s.y.z", "v.u", "v.u.x", "t.p", "t.p.x");
  } else {
    PUT_ONE(g, "t.x", "t.y");
  }
  put(g, " = ");
}

static void put_leaf(generator *g) {
  switch (roll(g, 5)) {
    case 0: PUT_ONE(g, "0", "1", "2", "0.5", "3.25f", "90", "1e-8", "1e30", "true", "false"); break;
    case 1: put_variable(g); break;
    case 2:
      PUT_ONE(g, "(v.name == 'pig')", "(v.name != 'Pig')", "('a' == 'a')", "((q.life_time ? 'a' : 'b') == 'a')");
      break;
    default: PUT_ONE(g, "q.anim_time", "query.life_time", "q.health", "c.other", "this");
  }
}

static void put_value(generator *g, int depth) {
  uint32_t kind = depth > 0 ? roll(g, g->stateful ? 13 : 12) : 0;
  bool grouped = kind >= 10 || (kind > 2 && roll(g, 2));
  if (grouped) put(g, "(");
  if (kind == 0) {
    put_leaf(g);
  } else if (kind <= 2) {
    put_call(g, depth);
  } else if (kind == 3) {
    PUT_ONE(g, "- ", "!");
    put_value(g, depth - 1);
  } else if (kind <= 7) {
    put_value(g, depth - 1);
    PUT_ONE(g, " + ", " - ", " * ", " / ", " + ", " * ", " < ", " <= ", " > ", " >= ", " == ", " != ", " && ", " || ");
    put_value(g, depth - 1);
  } else if (kind <= 10) {
    for (uint32_t part = 0; part < (kind == 10 ? 2U : 3U); part++) {
      put(g, part == 0 ? "" : part == 1 ? " ? " : " : ");
      put_value(g, depth - 1);
    }
  } else {
    kind == 11 ? put_variable(g), put(g, " ?? ") : put_target(g);
    put_value(g, depth - 1);
  }
  if (grouped) put(g, ")");
}

static void put_block(generator *g, int depth) {
  put(g, "{ ");
  put_statements(g, depth - 1);
  put(g, "}");
}

static void put_statement(generator *g, int depth) {
  uint32_t kind = g->stateful && depth > 0 ? roll(g, 8) : 0;
  if (kind <= 2) {
    put_target(g);
    put_value(g, kind == 2 ? 1 : 2);
  } else if (kind == 3) {
    put_target(g);
    put_variable(g);
  } else if (kind == 4) {
    PUT_ONE(g, "loop(3, ", "loop(2.5, ", "loop(q.life_time, ", "loop(-1, ");
    g->loops++;
    put_block(g, depth);
    g->loops--;
    put(g, ")");
  } else {
    put(g, "(");
    put_value(g, 1);
    put(g, ") ? ");
    if (kind == 5 && g->loops) {
      PUT_ONE(g, "break", "continue");
    } else if (kind == 5) {
      PUT_ONE(g, "return v.a", "{ return q.anim_time; }");
    } else {
      put_block(g, depth);
    }
    if (kind == 7) put(g, " : "), put_block(g, depth);
  }
  put(g, "; ");
}

static void put_statements(generator *g, int depth) {
  for (uint32_t count = 1 + roll(g, 3); count > 0; count--) put_statement(g, depth);
}

static rs_str generate(generator *g) {
  g->length = 0;
  bool complex = g->stateful || roll(g, 3) == 0;
  if (complex) put_statements(g, 3), put(g, "return ");
  put_value(g, g->stateful ? 2 : 4);
  if (complex) put(g, ";");
  return (rs_str){g->text, g->length};
}

enum { ROWS = RS_LANES + 7 };
static float times[ROWS];
static float counts[ROWS];

static void run_bytecode(rs_arena *arena, const rs_expression *expression, bool watched, float results[2][ROWS],
                         uint32_t *seed, bool *in_lanes) {
  rs_expressions compiled = {0};
  rs_scope scope = {.arena = arena, .watched = watched ? &compiled : NULL};
  rs_scope_declare(&scope, expression);
  rs_scope_seal(&scope);
  rs_program program = *rs_compile(&scope, arena, expression);
  rs_machine machine;
  assert_true(rs_machine_init(&machine, &scope, arena->heap, 7, 0));
  rs_sink sink = {.arena = arena};
  const char *names[] = {"q.anim_time", "q.life_time", "v.a", "v.name", "this"};
  const float values[] = {0, 0, -1.5F, rs_machine_string(&machine, rs_str_of("pig")), 4};
  rs_binding bindings[5];
  for (uint32_t i = 0; i < 5; i++) {
    bindings[i] = (rs_binding){(uint32_t)rs_machine_input(&machine, &sink, rs_str_of(names[i])), i < 2 ? i + 1 : 0,
                               rs_bits(values[i])};
  }
  rs_inputs inputs = {bindings, 5, (const float *const[]){times, counts}, 2};
  rs_run_batch(&machine, &program, &inputs, 0, results[0], ROWS);
  *in_lanes = machine.width == RS_LANES;
  program.one_lane = true;
  rs_run_batch(&machine, &program, &inputs, 0, results[1], ROWS);
  *seed = machine.seed;
  rs_machine_release(&machine);
}

/* Returns whether it ran in lanes. */
static bool compare(rs_str text, rs_version engine) {
  rs_heap heap = {0};
  rs_arena arena = {.heap = &heap};
  rs_sink sink = {.arena = &arena};
  const rs_expression *expression = rs_molang_read(&sink, &arena, text, &(rs_molang_context){.engine = engine});
  if (rs_has_errors(&sink, 0)) fail_msg("%.*s: %.*s", RS_WHOLE(text), RS_WHOLE(sink.found.items[0].message));
  float results[2][ROWS];
  uint32_t seed;
  bool in_lanes;
  float watched[2][ROWS];
  run_bytecode(&arena, expression, true, watched, &seed, &in_lanes);
  run_bytecode(&arena, expression, false, results, &seed, &in_lanes);

  walker w = {.arena = &arena};
  walker_set(&w, rs_str_of("variable.a"), (walker_value){.number = -1.5F, .set = true});
  walker_set(&w, rs_str_of("variable.name"), (walker_value){.string = rs_str_of("pig"), .set = true});
  walker_set(&w, rs_str_of("this"), (walker_value){.number = 4, .set = true});
  for (uint32_t row = 0; row < ROWS; row++) {
    walker_set(&w, rs_str_of("query.anim_time"), (walker_value){.number = times[row]});
    walker_set(&w, rs_str_of("query.life_time"), (walker_value){.number = counts[row]});
    float wanted = walker_evaluate(&w, expression, seed + row).number;
    if (!isfinite(wanted)) wanted = 0;
    if (results[0][row] == wanted && results[1][row] == wanted && watched[1][row] == wanted) continue;
    fail_msg("%.*s\nrow %u, version %u: batch %.9g, one lane %.9g, watched %.9g, tree %.9g", RS_WHOLE(text), row,
             engine, (double)results[0][row], (double)results[1][row], (double)watched[1][row], (double)wanted);
  }
  rs_arena_release(&arena);
  assert_int_equal(heap.used, 0);
  return in_lanes;
}

/* Returns how many ran in lanes. */
static int compare_many(bool stateful, int count) {
  static generator g;
  g = (generator){.seed = 20240607, .stateful = stateful};
  for (int row = 0; row < ROWS; row++) {
    times[row] = (float)(row - 20) / 16;
    counts[row] = (float)(row % 5);
  }
  int in_lanes = 0;
  for (int i = 0; i < count; i++) in_lanes += compare(generate(&g), i % 3 ? RS_NEWEST : RS_VERSION(1, 18, 0));
  return in_lanes;
}

TEST(stateless_expressions_agree_and_all_run_in_lanes) { assert_int_equal(compare_many(false, 6000), 6000); }

TEST(stateful_programs_agree) { assert_true(compare_many(true, 6000) < 600); }

static const char *const QUERIES[] = {
#define QUERY(name, ...) name,
#include "molang/queries.def"
};

TEST(every_name_of_the_tables_is_found) {
  assert_int_equal(RS_COUNT(QUERIES), 315);
  assert_int_equal(RS_COUNT(FUNCTIONS) - 3, 61);
  for (size_t i = 0; i < RS_COUNT(QUERIES); i++) {
    const rs_query *query = rs_find_query(rs_str_of(QUERIES[i]));
    assert_true(query && (query->removed == UINT32_MAX || query->replacement));
  }
  for (size_t i = 0; i < 61; i++) assert_non_null(rs_find_function(rs_str_of(FUNCTIONS[i].name + strlen("math."))));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(stateless_expressions_agree_and_all_run_in_lanes),
      cmocka_unit_test(stateful_programs_agree),
      cmocka_unit_test(every_name_of_the_tables_is_found),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
