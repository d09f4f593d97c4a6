/* The public calls on Moves packs, under shortages of memory and on damaged files. */
#include <stdio.h>
#include <stdlib.h>

#include "shortage.h"

/* JSON without the escapes. */
#define JSON(...) #__VA_ARGS__
#define PACK "p/assets/punchy_moves/"

/* clang-format off */
static const char COMPAT[] = JSON({
  "format_version": 2,
  "variables": [{"var.a": "var.b + sin(limb_speed)", "var.b": "var.a", "varb.c": "!is_sneaking && nope"}],
  "defaults": {"better_combat": {"attacks": ["swing", {"clip": "gone"}], "animations": {"a:b": "swing"}}, "animations": {
    "idle": {"clip": "swing", "one_handed": "walk"}, "atack": "swing", "jump": {"right": "swing"},
    "walking": {"directions": {"forward": [{"clip": "walk", "weight": "1 - crouch_modifier"}]}},
    "attack": {"variants": ["swing", "walk"], "locomotion_influence": 50, "overlays": [{"clip": "walk", "bones": ["left_arm"]}]},
    "passenger_state": [{"entities": ["a:b"], "pose": "walk"}, {"entities": ["a:*"], "pose": "swing", "camera": {"fov": 1}}],
    "biome": [{"pose": "walk"}, {"event": "swing"}], "turn_in_place": {"enabled": true, "left": "walk", "right": "walk"}}},
  "item_groups": {"BOW": {"sequence": {"behavior": "bow", "defaults": {"over_idle": true}}, "animations": {
    "charge": {"clip": "swing", "one_handed": {"clip": "walk"}}, "attack": {"variants": [{"clip": "swing"}]}}}},
  "emotes": {"entries": [{"animation": "swing", "keybind": "nokey"}]}
});

static const char SMALL[] = JSON({"format_version": 2, "cameras": {"aiming": {"camera": {"fov": 1}}},
  "defaults": {"animations": {"atack": "a", "jump": {"right": "walk"}}}});

static const char OLDER[] = JSON({
  "default_animations": [{"type": "attack", "var_1": "walk", "var_3": "x"}, {"type": "attack", "start_at_end": 1},
                         {"type": "emotes", "entries": [{"name": "walk"}]}, {"type": "biome", "pose": "walk"}],
  "item": {"BOW": {"customAnimation": [{"type": "item_sequence", "behavior": "bow", "over_idle": true},
                                       {"type": "sequence_attack_2_one_handed", "name": "walk"}]}}
});

static const char CLIPS[] = JSON({"animations": {
  "swing": {"face": "calm", "bones": {"right_arm": {"rotation": {"0": [0, "q.x", 0], "0.2": {"vector": 9, "easing": "easeInBack"}}}}},
  "walk": {"loop": true, "animation_length": 0.1, "bones": {"tail": {"position": {"0": {"post": 1, "lerp_mode": "catmullrom"}, "0.1": [0, 0, 0]}}}}
}});

static const char BEDROCK[] = JSON({"format_version": "1.8.0", "animations": {"walk": {"animation_length": 0.05, "bones": {
  "waist": {"rotation": [5, 0, 0]}, "body": {"rotation": [0, "q.anim_time > 0.02 ? v.speed : 9", 0]}, "rightArm": {"scale": "1 + 1"}}}
}});
/* clang-format on */

static rs_handle open_with(transcript *t, const char *path, const char *text) {
  rs_status status;
  rs_handle project;
  RETRY(t, project, rs_project_open(t->engine));
  RETRY(t, status, put(t->engine, project, path, rs_str_of(text)));
  return project;
}

static void check_and_explain(transcript *t) {
  rs_status status;
  rs_handle project = open_with(t, PACK "compat/a.json", COMPAT);
  RETRY(t, status, put(t->engine, project, PACK "compat/B.json", rs_str_of(OLDER)));
  RETRY(t, status, put(t->engine, project, PACK "animations/a.json", rs_str_of(CLIPS)));
  RETRY(t, status, rs_project_check(t->engine, project));
  RETRY(t, status,
        rs_project_explain(t->engine, project, JSON({"item" : "bow", "otherHandBusy" : true, "vehicle" : "a:b"})));
  assert_int_equal(status, RS_OK);
  RETRY(t, status, rs_moves_eval(t->engine, "min(1, var.a) + nope", JSON({"var.a" : 0.5}), 0));
  assert_int_equal(status, RS_OK);
}

/* clang-format off */
static const char PROJECT[] = JSON({"meta": {"format_version": "4.10", "model_format": "free"},
  "outliner": [{"name": "right_arm", "uuid": "r", "children": []}],
  "animations": [{"name": "a", "length": 0.1, "animators": {"r": {"name": "right_arm", "keyframes": [
    {"channel": "rotation", "time": 0, "data_points": [{"x": "9", "y": 0, "z": 0}]}]}}}],
  "export_options": {"rigsmith_bindings": {"version": 1,
    "compat": "{\"format_version\": 2, \"defaults\": {\"animations\": {\"attack\": \"b\"}}}"}}});
/* clang-format on */

static void check_a_project(transcript *t) {
  rs_status status;
  rs_handle project = open_with(t, "p.bbmodel", PROJECT);
  RETRY(t, status, rs_project_check(t->engine, project));
  assert_int_equal(status, RS_OK);
}

static void saved_bindings_survive_every_shortage(void **state) {
  (void)state;
  assert_true(rs_str_contains_any_case(refuse_each_allocation(check_a_project), rs_str_of("moves/missing-clip")));
}

static void migrate_and_export(transcript *t) {
  rs_status status;
  rs_handle older = open_with(t, "old.json", OLDER);
  rs_handle source = open_with(t, "a.json", BEDROCK);
  RETRY(t, status, rs_moves_migrate(t->engine, older));
  assert_int_equal(status, RS_OK);
  RETRY(t, status,
        rs_export_moves(t->engine, source, older, JSON({"bind" : [ "SWORD:attack.variants=walk", "emotes.a=walk" ]}),
                        "", 0));
  assert_true(status >= 0);
}

static void show_and_edit(transcript *t) {
  static const char *const EDITS[] = {
      JSON({
        "kind" : "set",
        "path" : [ "item_groups", "MACE", "animations", "slam", "overlays", -1, "clip" ],
        "value" : "a"
      }),
      JSON({"kind" : "remove", "path" : [ "defaults", "animations", "jump", "right" ]}),
      JSON({"kind" : "rename", "path" : [ "defaults", "animations", "atack" ], "to" : "mining"}),
      JSON({"kind" : "renameClip", "from" : "walk", "to" : "stroll"}),
  };
  rs_status status;
  rs_handle project = open_with(t, PACK "compat/a.json", SMALL);
  RETRY(t, status, rs_project_compat_form(t->engine, project, PACK "compat/a.json", JSON({"page" : ["cameras"]})));
  assert_int_equal(status, RS_OK);
  for (size_t i = 0; i < RS_COUNT(EDITS); i++) {
    RETRY(t, status, rs_moves_edit(t->engine, project, EDITS[i]));
    assert_int_equal(status, RS_OK);
  }
}

static void play(transcript *t) {
  rs_status status;
  rs_handle project = open_with(t, PACK "compat/a.json", COMPAT);
  RETRY(t, status, put(t->engine, project, PACK "animations/a.json", rs_str_of(CLIPS)));
  /* A simulation that was refused memory can only be released, so the whole run is made again. */
  do {
    rs_handle run = rs_simulation_open(t->engine, project, "", "", 0, 1, RS_KEEP_TRACE);
    status = run;
    if (status >= 0) status = rs_simulation_set_text(t->engine, run, 0, "main_hand", "bow");
    if (status >= 0) status = rs_simulation_set_number(t->engine, run, 0, "forward", 1);
    if (status >= 0) status = rs_simulation_do(t->engine, run, 0, "attack");
    if (status >= 0) status = rs_simulation_do(t->engine, run, 0, "jump");
    if (status >= 0) status = rs_simulation_step(t->engine, run, 14);
    if (status >= 0) status = rs_simulation_events(t->engine, run, 0);
    bool again = refused(t, status);
    if (run >= 0) rs_release(t->engine, run);
    if (!again) return;
  } while (true);
}

static void playing_survives_every_shortage(void **state) {
  (void)state;
  assert_true(rs_str_contains_any_case(refuse_each_allocation(play), rs_str_of("the player jumps out of a walk")));
}

static void *count_request(void *context, size_t size) {
  ++*(size_t *)context;
  return malloc(size);
}

static void stepping_allocates_nothing(void **state) {
  (void)state;
  size_t requests = 0;
  rs_engine *engine = rs_engine_create(&(rs_options){.allocate = count_request, .context = &requests});
  rs_handle project = rs_project_open(engine);
  put(engine, project, PACK "compat/a.json", rs_str_of(COMPAT));
  put(engine, project, PACK "animations/a.json", rs_str_of(CLIPS));
  rs_handle run = rs_simulation_open(engine, project, "", "", 0, 1, 0);
  rs_simulation_set_text(engine, run, 0, "main_hand", "bow");
  rs_simulation_set_number(engine, run, 0, "is_using_item", 1);
  rs_simulation_do(engine, run, 0, "fall 30");
  size_t before = requests;
  assert_int_equal(rs_simulation_step(engine, run, 2000), 2000);
  assert_int_equal(requests, before);
  rs_engine_destroy(engine);
}

static void reading_survives_every_shortage(void **state) {
  (void)state;
  assert_true(rs_str_contains_any_case(refuse_each_allocation(check_and_explain), rs_str_of("moves/variable-loop")));
}

static void writing_survives_every_shortage(void **state) {
  (void)state;
  assert_true(rs_str_contains_any_case(refuse_each_allocation(migrate_and_export), rs_str_of("export/guessed-rig")));
}

static void editing_survives_every_shortage(void **state) {
  (void)state;
  assert_true(rs_str_contains_any_case(refuse_each_allocation(show_and_edit), rs_str_of("stroll")));
}

/* Each value in turn becomes one of every other type, which no reader may trip over. */
static void values_of_any_type_are_read(void **state) {
  (void)state;
  static const char *const STRANGERS[] = {"null", "-1e30", "\"\"", "[]", "[[1]]", "{}", "{\"clip\": {}}"};
  static const char *const FILES[][2] = {
      {PACK "compat/a.json", COMPAT}, {PACK "compat/b.json", OLDER}, {PACK "animations/a.json", CLIPS}};
  rs_engine *engine = rs_engine_create(NULL);
  rs_handle project = rs_project_open(engine);
  uint32_t tried = 0;
  for (size_t file = 0; file < RS_COUNT(FILES); file++) {
    const char *text = FILES[file][1];
    for (const char *colon = strstr(text, "\": "); colon; colon = strstr(colon + 1, "\": "), tried++) {
      for (size_t i = 0; i < RS_COUNT(STRANGERS); i++) {
        char changed[4096];
        int length =
            snprintf(changed, sizeof changed, "%.*s\": %s, \"was%s", (int)(colon - text), text, STRANGERS[i], colon);
        put(engine, project, FILES[file][0], (rs_str){changed, (uint32_t)length});
        assert_int_equal(rs_project_check(engine, project), RS_OK);
        assert_false(rs_str_contains_any_case(reply(engine), rs_str_of("json/syntax")));
        assert_int_equal(rs_project_explain(engine, project, JSON({"item" : "bow", "biome" : "desert"})), RS_OK);
        const char *page = tried % 4 ? JSON({"page" : [ "item_groups", "BOW" ]}) : JSON({"page" : ["defaults"]});
        if (file < 2 && i == tried % RS_COUNT(STRANGERS)) {
          assert_int_equal(rs_project_compat_form(engine, project, FILES[file][0], page), RS_OK);
        }
      }
    }
    put(engine, project, FILES[file][0], rs_str_of(text));
  }
  assert_true(tried > 80);
  rs_engine_destroy(engine);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(reading_survives_every_shortage), cmocka_unit_test(writing_survives_every_shortage),
      cmocka_unit_test(playing_survives_every_shortage), cmocka_unit_test(saved_bindings_survive_every_shortage),
      cmocka_unit_test(stepping_allocates_nothing),      cmocka_unit_test(values_of_any_type_are_read),
      cmocka_unit_test(editing_survives_every_shortage),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
