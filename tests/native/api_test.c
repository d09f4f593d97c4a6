/* Uses the core through its public header, under every shortage of memory and on damaged files. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "shortage.h"

static const char *const FILES[][2] = {
    {"rp/manifest.json",
     "{\"header\":{\"min_engine_version\":[1,18,0]},\"modules\":[{\"type\":\"resources\"}],\"subpacks\":[{\"folder_"
     "name\":\"s\"}]}"},
    {"rp/animations/a.json",
     "{\"format_version\":\"1.8.0\",\"animations\":{\"animation.a\":{\"loop\":true,\"loop\":true,\"animation_length\":"
     "1,\"bones\":{"
     "\"leg\":{\"rotation\":[{\"y\":\"this + v.p.x\"},{\"y\":\"math.random(0, "
     "q.property('d:p'))\"}],\"scale\":{\"0\":1,\"0.5\":{\"post\":2,"
     "\"lerp_mode\":\"catmullrom\"},\"2\":[3]}},\"lge\":{\"position\":\"t.a = v.p; loop(2, {t.a.x ? break;}); return "
     "t.a.x;\"}},"
     "\"timeline\":{\"0.5\":[\"v.p.x = 1;\",\"say \\u00e9\",\"q.is_baby ? "
     "{\",\"};\"]},\"sound_effects\":{\"0\":{\"effect\":\"stpe\"}}}}}"},
    {"rp/subpacks/s/animation_controllers/a.json",
     "{\"format_version\":\"1.10.0\",\"animation_controllers\":{\"controller.animation.a\":{\"states\":{\"default\":{"
     "\"animations\":[{\"a\":0},"
     "\"c\",\"x\"],\"variables\":{\"k\":{\"input\":1,\"remap_curve\":{\"0\":1}}},\"transitions\":[{\"b\":\"q.all_"
     "animations_finished && v.zz\"}],"
     "\"particle_effects\":[{\"effect\":\"p\",\"locator\":\"l\"}]},\"b\":{\"blend_transition\":0.2},\"lost\":{}}}}}"},
    {"rp/entity/a.json",
     "{\"format_version\":\"1.10.0\",\"minecraft:client_entity\":{\"description\":{\"identifier\":\"d:a\",\"geometry\":"
     "{\"default\":"
     "\"geometry.b\"},\"sound_effects\":{\"step\":\"s\"},\"animations\":{\"a\":\"animation.a\",\"c\":\"controller."
     "animation.a\",\"m\":"
     "\"animation.m\"},\"scripts\":{\"initialize\":[\"v.i = q.get_name == 'A';\",\"v.j = "
     "(1\"],\"animate\":[\"c\"]}}}}"},
    {"rp/models/a.json",
     "{\"geometry.a\":{\"bones\":[{\"name\":\"leg\",\"locators\":{\"k\":[]}}]},\"geometry.b:geometry.a\":{\"bones\":[{"
     "\"name\":\"toe\",\"parent\":\"lag\"}]}}"},
    {"bp/e.json",
     "{\"format_version\":\"1.21.0\",\"minecraft:entity\":{\"description\":{\"identifier\":\"d:a\",\"properties\":{\"d:"
     "p\":{}}},\"events\":{}}}"},
    {"assets/m/animations/g.json",
     "{\"animations\":{\"g\":{\"bones\":{\"a\":{\"scale\":{\"0\":1,\"1\":{\"vector\":[2,2,2],\"easing\":\"step\","
     "\"easingArgs\":[\"v.n\"]}}}}}}}"},
};

static const char EXPRESSION[] =
    "v.c = v.s; for_each(t.e, v.list, { v.n = (v.n ?? 0) + t.e->q.health + q.position(v.c.x); }); return v.name == "
    "'pig' ? v.n : -1;";

static void sample_clip(transcript *t, rs_handle project, const char *name, uint32_t bones) {
  static const float TIMES[8] = {0, 0.25F, 0.5F, 0.75F, 1, 1.25F, 3, -1};
  float poses[8 * 2 * 9];
  rs_handle clip;
  rs_status status;
  RETRY(t, clip, rs_clip_open(t->engine, project, name, "", 0, 1));
  RETRY(t, status, rs_describe(t->engine, clip));
  RETRY(t, status, rs_sample(t->engine, clip, &(rs_inputs){0}, TIMES, 8, poses, 8 * bones * 9));
  note(t, poses, sizeof(float) * 8 * bones * 9);
  RETRY(t, status, rs_notices(t->engine, clip));
}

static void evaluate_expression(transcript *t) {
  static const char *const NAMES[] = {"v.name", "v.list[0]->q.health", "v.list[1]->q.health", "v.s.x", "q.position(2)"};
  rs_handle expression;
  rs_status status;
  rs_binding bindings[5];
  RETRY(t, expression, rs_expression_open(t->engine, EXPRESSION, "", 0));
  for (int i = 0; i < 5; i++) {
    RETRY(t, status, rs_input(t->engine, expression, NAMES[i]));
    bindings[i] = (rs_binding){(uint32_t)status, 0, 0x40000000 /* 2.0 */};
  }
  RETRY(t, status, rs_string_bits(t->engine, expression, "other"));
  RETRY(t, status, rs_string_bits(t->engine, expression, "pig"));
  bindings[0].value = (uint32_t)status;
  float results[2];
  RETRY(t, status, rs_evaluate_batch(t->engine, expression, &(rs_inputs){bindings, 5, NULL, 0}, results, 2));
  assert_true(results[0] == 8 && results[1] == 16);
}

static void use_everything(transcript *t) {
  rs_handle project = open_files(t, FILES, RS_COUNT(FILES));
  rs_status status;
  RETRY(t, status, rs_project_check(t->engine, project));
  RETRY(t, status, rs_project_clips(t->engine, project));
  sample_clip(t, project, "animation.a", 2);
  sample_clip(t, project, "g", 1);
  evaluate_expression(t);
}

TEST(any_allocation_may_fail_and_the_call_then_works_again) {
  assert_contains(refuse_each_allocation(use_everything), "entity/unsynced-property");
}

static void check_and_sample(rs_engine *engine, rs_handle project) {
  assert_int_equal(rs_project_check(engine, project), RS_OK);
  for (int i = 0; i < 2; i++) {
    rs_handle clip = rs_clip_open(engine, project, i ? "g" : "animation.a", "", 0, 0);
    if (clip < 0) continue;
    float poses[3 * 9];
    uint32_t bones = 0;
    while (bones <= 3 && rs_sample(engine, clip, &(rs_inputs){0}, &(float){0.3F}, 1, poses, bones * 9) != RS_OK) {
      bones++;
    }
    assert_true(bones <= 3);
    for (uint32_t k = 0; k < bones * 9; k++) assert_true(isfinite(poses[k]));
    rs_release(engine, clip);
  }
}

TEST(every_cut_and_many_changed_bytes_are_survived) {
  static const char BYTES[] = "\"'{}[](),:;.=?-0a \\";
  rs_engine *engine = rs_engine_create(NULL);
  rs_handle project = rs_project_open(engine);
  for (size_t i = 0; i < RS_COUNT(FILES); i++) put(engine, project, FILES[i][0], rs_str_of(FILES[i][1]));
  uint32_t seed = 5;
  for (size_t i = 0; i < RS_COUNT(FILES); i++) {
    rs_str whole = rs_str_of(FILES[i][1]);
    char text[1024];
    assert_true(whole.length <= sizeof text);
    for (uint32_t at = 0; at < whole.length; at++) {
      for (int round = 0; round < 5; round++) {
        memcpy(text, whole.text, whole.length);
        text[at] = BYTES[next_random(&seed) % (sizeof BYTES - 1)];
        put(engine, project, FILES[i][0], (rs_str){text, round ? whole.length : at});
        check_and_sample(engine, project);
      }
    }
    put(engine, project, FILES[i][0], whole);
  }
  rs_engine_destroy(engine);
}

TEST(any_run_of_tokens_compiles_or_is_refused) {
  static const char *const TOKENS[] = {
      "v.a",    "v.a.b", "t.x",  "q.position", "q.count", "math.abs", "math.",   "1",
      "'s'",    "(",     ")",    "(",          ")",       "{",        "}",       "[",
      "]",      ",",     ";",    ";",          "?",       ":",        "??",      "->",
      "=",      "=",     "&&",   "-",          "!",       ".x",       "loop(2,", "for_each(t.x,v.a,",
      "return", "break", "this", "array.a"};
  rs_engine *engine = rs_engine_create(NULL);
  uint32_t seed = 6;
  int compiled = 0;
  for (int i = 0; i < 150000; i++) {
    char text[256];
    int length = 0;
    for (uint32_t count = 1 + next_random(&seed) % 8; count > 0; count--) {
      length +=
          snprintf(text + length, sizeof text - (size_t)length, "%s ", TOKENS[next_random(&seed) % RS_COUNT(TOKENS)]);
    }
    rs_handle expression = rs_expression_open(engine, text, i % 2 ? "" : "1.16.0", 0);
    assert_true(expression > 0 || expression == RS_BAD_CONTENT);
    if (expression < 0) continue;
    compiled++;
    rs_binding binding = {(uint32_t)rs_input(engine, expression, text), 0, 0};
    float results[8];
    rs_inputs inputs = {&binding, (int32_t)binding.input >= 0, NULL, 0};
    assert_int_equal(rs_evaluate_batch(engine, expression, &inputs, results, 8), RS_OK);
    rs_release(engine, expression);
  }
  assert_true(compiled > 5000);
  rs_engine_destroy(engine);
}

TEST(a_stale_or_wrong_handle_is_refused) {
  rs_engine *engine = rs_engine_create(NULL);
  rs_handle first = rs_project_open(engine);
  assert_int_equal(rs_describe(engine, first), RS_BAD_CALL);
  assert_int_equal(rs_release(engine, first), RS_OK);
  for (int i = 0; i < 3000; i++) {
    rs_handle next = rs_project_open(engine);
    assert_int_equal(rs_project_check(engine, first), RS_BAD_CALL);
    assert_int_equal(rs_release(engine, next), RS_OK);
  }
  assert_int_equal(rs_release(engine, -1), RS_BAD_CALL);
  rs_handle expression = rs_expression_open(engine, "1", "", 0);
  assert_true(isnan(rs_evaluate(engine, expression, &(rs_inputs){&(rs_binding){9, 0, 0}, 1, NULL, 0})));
  assert_int_equal(rs_sample(engine, expression, &(rs_inputs){0}, NULL, 0, NULL, 0), RS_BAD_CALL);
  rs_engine_destroy(engine);
}

TEST(the_options_set_the_limits) {
  rs_engine *engine =
      rs_engine_create(&(rs_options){.max_memory_bytes = 100000, .max_file_bytes = 200000, .max_steps = 10});
  static char large[200001];
  rs_handle project = rs_project_open(engine);
  assert_int_equal(put(engine, project, "a.animation.json", (rs_str){large, 150000}), RS_NO_MEMORY);
  assert_int_equal(put(engine, project, "a.animation.json", (rs_str){large, sizeof large}), RS_OK);
  assert_int_equal(rs_project_check(engine, project), RS_OK);
  assert_contains(reply(engine), "it is too large");
  assert_true(rs_evaluate(engine, rs_expression_open(engine, "loop(10, {v.n = v.n + 1;}); return v.n;", "", 0),
                          &(rs_inputs){0}) == 10);
  assert_true(isnan(rs_evaluate(engine, rs_expression_open(engine, "loop(11, {v.n = 1;});", "", 0), &(rs_inputs){0})));
  assert_contains(reply(engine), "limit of 10 steps");
  rs_engine_destroy(engine);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(any_allocation_may_fail_and_the_call_then_works_again),
      cmocka_unit_test(every_cut_and_many_changed_bytes_are_survived),
      cmocka_unit_test(any_run_of_tokens_compiles_or_is_refused),
      cmocka_unit_test(a_stale_or_wrong_handle_is_refused),
      cmocka_unit_test(the_options_set_the_limits),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
