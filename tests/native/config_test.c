/* rigsmith.json, baselines and fixes, under shortages of memory and on damaged files. */
#include "shortage.h"

/* JSON without the escapes. */
#define JSON(...) #__VA_ARGS__

/* clang-format off */
static const char CONFIG[] = JSON({"version": 1, "ignore": ["build", "rp/**/o?d*", "!a"], "packs": ["../lib", "/a/../b"],
  "rules": {"molang/*": "note", "molang/syntax": "off", "no-value": "of"}, "variables": {"v.a.b": "c", "q.a": 1}});
static const char SOUND_CONFIG[] = JSON({"version": 1, "ignore": ["build"], "variables": {"v.d": 1}});
static const char BASELINE[] = JSON({"version": 1, "findings": {
  "rp/animations/a.json": {"json/number-form": {"animations.animation.a.animation_length": 1}}, "gone.json": {"a": {"": 2}}}});
static const char MANIFEST[] = JSON({"header": {"min_engine_version": [1, 21, 0]}, "modules": [{"type": "resources"}]});
static const char CLIPS[] = JSON({"format_version": "1.8.0", "animations": {"animation.a": {
  "animation_length": 01, "Loop": "true", "timeline": {"0": "v.e = v.d"},}}});
static const char ENTITY[] = JSON({"format_version": "1.10.0", "minecraft:client_entity": {"description": {
  "identifier": "a:b", "animations": {"a": "animation.a"}, "scripts": {"animate": ["a"]}}}});
/* clang-format on */

static const char *const FILES[][2] = {
    {"rp/rigsmith.json", SOUND_CONFIG}, {"rigsmith.baseline.json", BASELINE}, {"rp/manifest.json", MANIFEST},
    {"rp/animations/a.json", CLIPS},    {"rp/entity/a.json", ENTITY},         {"rp/build/a.json", CLIPS},
};

static void check_and_accept(transcript *t) {
  rs_handle project = open_files(t, FILES, RS_COUNT(FILES));
  rs_status status;
  RETRY(t, status, rs_project_check(t->engine, project));
  RETRY(t, status, rs_project_baselines(t->engine, project));
  assert_int_equal(status, RS_OK);
  RETRY(t, status, rs_simulation_open(t->engine, project, "", "", 0, 1, 0));
  assert_true(status >= 0);
  RETRY(t, status, put(t->engine, project, "rigsmith.json", rs_str_of(CONFIG)));
  RETRY(t, status, rs_project_configuration(t->engine, project));
  RETRY(t, status, rs_configuration_schema(t->engine));
}

TEST(survives_every_shortage) {
  rs_str answers = refuse_each_allocation(check_and_accept);
  static const char *const PARTS[] = {"\"accepted\":1", "config/stale-baseline", "\"packs\":[\"../lib\",\"/b\"]",
                                      "\"fix\":{\"text\":\";\""};
  for (size_t i = 0; i < RS_COUNT(PARTS); i++) assert_true(rs_str_contains_any_case(answers, rs_str_of(PARTS[i])));
}

TEST(a_cut_file_is_a_finding) {
  static const char *const OWN[][2] = {{"rigsmith.json", CONFIG}, {"rigsmith.baseline.json", BASELINE}};
  rs_engine *engine = rs_engine_create(NULL);
  for (size_t i = 0; i < RS_COUNT(OWN); i++) {
    rs_handle project = rs_project_open(engine);
    for (uint32_t length = 0; length < strlen(OWN[i][1]); length++) {
      put(engine, project, OWN[i][0], (rs_str){OWN[i][1], length});
      assert_int_equal(rs_project_check(engine, project), RS_OK);
      assert_true(rs_str_contains_any_case(reply(engine), rs_str_of("json/syntax")));
    }
  }
  rs_engine_destroy(engine);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(survives_every_shortage),
      cmocka_unit_test(a_cut_file_is_a_finding),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
