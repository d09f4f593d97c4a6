/* Simulations, scenarios and graphs, under every shortage of memory and on damaged files. */
#include <stdlib.h>

#include "shortage.h"

/* Double quotes are written as backticks. */
static const char *const FILES[][2] = {
    {"bp/manifest.json", "{`header`:{},`modules`:[{`type`:`data`}]}"},
    {"bp/entities/a.json",
     "{`format_version`:`1.21.0`,`minecraft:entity`:{`description`:{`identifier`:`d:a`,`properties`:{"
     "`d:m`:{`type`:`enum`,`values`:[`a`,`b`],`default`:`a`,`client_sync`:true},"
     "`d:n`:{`type`:`int`,`range`:[0,9],`default`:`1 + 1`}},"
     "`animations`:{`c`:`controller.animation.s`},`scripts`:{`animate`:[`c`]}},"
     "`components`:{`minecraft:variant`:{`value`:1}},`component_groups`:{`g`:{`minecraft:is_baby`:{}}},`events`:{"
     "`e`:{`sequence`:[{`filters`:[{`test`:`is_variant`,`value`:1}],`add`:{`component_groups`:[`g`]}},"
     "{`filters`:{`test`:`has_tag`,`value`:`x`},`remove`:{`component_groups`:[`g`]}},"
     "{`randomize`:[{`set_property`:{`d:m`:`b`,`d:n`:`q.property('d:n') + 1`}}]}],"
     "`queue_command`:{`command`:`event entity @s loop`}},`loop`:{`trigger`:`loop`}}}}"},
    {"bp/animation_controllers/a.json",
     "{`format_version`:`1.18.10`,`animation_controllers`:{`controller.animation.s`:{`states`:{"
     "`default`:{`on_entry`:[`/say a`,`@s e`],`transitions`:[{`b`:`t.n = 'd:n'; return q.property(t.n) > 2;`}]},"
     "`b`:{`transitions`:[{`gone`:1},{`default`:`q.is_baby && !v.unset`}]}}}}}"},
    {"rp/manifest.json", "{`header`:{},`modules`:[{`type`:`resources`}]}"},
    {"rp/entity/a.json",
     "{`format_version`:`1.10.0`,`minecraft:client_entity`:{`description`:{`identifier`:`d:a`,"
     "`geometry`:{`default`:`geometry.a`},`animations`:{`a`:`animation.a`,`c`:`controller.animation.c`},"
     "`scripts`:{`initialize`:[`v.i = q.get_name == 'a';`,`v.j = "
     "v.list[1];`],`animate`:[`c`,{`a`:`q.is_baby`},`x`]}}}}"},
    {"rp/models/a.json", "{`geometry.a`:{`bones`:[{`name`:`leg`,`pivot`:[1,2,3]}]}}"},
    {"rp/animations/a.json",
     "{`format_version`:`1.8.0`,`animations`:{`animation.a`:{`loop`:true,`animation_length`:0.12,`loop_delay`:`v.i`,"
     "`override_previous_animation`:true,`bones`:{`leg`:{`position`:`-this`,`scale`:`1(`,"
     "`rotation`:{`0`:[0,0,`math.random(0, 9)`],`0.1`:[`math.sqrt(-v.i - 1)`,5,5]}}},"
     "`timeline`:{`0.11`:`v.t = 1;`},`sound_effects`:{`0`:{`effect`:`s`}}}}}"},
    {"rp/animation_controllers/a.json",
     "{`format_version`:`1.10.0`,`animation_controllers`:{`controller.animation.c`:{`states`:{"
     "`default`:{`animations`:[`a`,`c`],`variables`:{`k`:{`input`:`q.life_time`,`remap_curve`:{`0`:0,`1`:2}}},"
     "`blend_transition`:0.2,`blend_via_shortest_path`:true,`transitions`:[{`b`:`q.all_animations_finished`}]},"
     "`b`:{`animations`:[`a`],`blend_transition`:{`0.1`:0},`transitions`:[{`default`:`q.state_time > 0.1`}]}}}}}"},
    {"a.scenario.json",
     "{`version`:1,`packs`:[`bp`],`entity`:`d:a`,`ticks`:6,`steps`:[{`tick`:2,`set`:{`v.unset`:0,`q.get_name`:`a`},"
     "`do`:[`event "
     "e`]}],`expect`:[{`tick`:2,`kind`:`command`},{`kind`:`enter`,`values`:{`query.is_baby`:1},`count`:1}]}"},
};
static const char SCENARIO[] = "a.scenario.json";

/* Valid until the next call. */
static rs_str text_of(size_t file) {
  static char text[2048];
  rs_str written = rs_str_of(FILES[file][1]);
  assert_true(written.length <= sizeof text);
  for (uint32_t i = 0; i < written.length; i++) text[i] = (char)(written.text[i] == '`' ? '"' : written.text[i]);
  return (rs_str){text, written.length};
}

static rs_handle open_project(rs_engine *engine) {
  rs_handle project = rs_project_open(engine);
  for (size_t i = 0; i < RS_COUNT(FILES); i++) assert_int_equal(put(engine, project, FILES[i][0], text_of(i)), RS_OK);
  return project;
}

/* The first status that is a failure, or the last. */
static rs_status play(rs_engine *engine, rs_handle simulation) {
  /* The reason for this refusal must not outlive it. */
  rs_status status = rs_simulation_do(engine, simulation, 0, "nonsense");
  if (status == RS_BAD_CALL) status = rs_simulation_set_text(engine, simulation, RS_EVERY_INSTANCE, "q.get_name", "b");
  if (status >= 0) status = rs_simulation_set_number(engine, simulation, 0, "v.list[1]", 2);
  if (status >= 0) status = rs_simulation_step(engine, simulation, 3);
  if (status >= 0) status = rs_simulation_do(engine, simulation, RS_EVERY_INSTANCE, "event e");
  if (status >= 0) status = rs_simulation_do(engine, simulation, 0, "reload");
  return status >= 0 ? rs_simulation_step(engine, simulation, 9) : status;
}

/* A simulation that was refused memory halfway through a change says so from then on, and is opened anew. */
static rs_handle open_and_play(transcript *t, rs_handle project, const char *side, uint32_t instances) {
  for (;;) {
    rs_handle simulation;
    RETRY(t, simulation, rs_simulation_open(t->engine, project, "", side, 1, instances, RS_KEEP_TRACE));
    if (!refused(t, play(t->engine, simulation))) return simulation;
    assert_int_equal(rs_simulation_step(t->engine, simulation, 1), RS_BAD_CALL);
    assert_int_equal(rs_release(t->engine, simulation), RS_OK);
  }
}

static void use_simulations(transcript *t) {
  rs_engine *engine = t->engine;
  rs_handle project;
  rs_status status;
  RETRY(t, project, rs_project_open(engine));
  for (size_t i = 0; i < RS_COUNT(FILES); i++) RETRY(t, status, put(engine, project, FILES[i][0], text_of(i)));
  RETRY(t, status, rs_list_players(engine));
  RETRY(t, status, rs_project_playables(engine, project));
  RETRY(t, status, rs_project_graph(engine, project, "", "client"));
  rs_handle server = open_and_play(t, project, "server", 1);
  RETRY(t, status, rs_simulation_events(engine, server, 0));
  RETRY(t, status, rs_simulation_scenario(engine, server));
  rs_handle client = open_and_play(t, project, "client", 2);
  float poses[2 * 9];
  RETRY(t, status, rs_simulation_describe(engine, client));
  RETRY(t, status, rs_simulation_pose(engine, client, RS_EVERY_INSTANCE, poses, RS_COUNT(poses)));
  note(t, poses, sizeof poses);
  RETRY(t, status, rs_simulation_playing(engine, client, 1));
  RETRY(t, status, rs_simulation_events(engine, client, 0));
  RETRY(t, status, rs_simulation_summary(engine, client));
  RETRY(t, status, rs_simulation_state(engine, client, 1));
  rs_handle stand_in;
  RETRY(t, stand_in, rs_simulation_open(engine, project, "controller.animation.c,x=animation.a", "", 0, 1, 0));
  RETRY(t, status, rs_simulation_describe(engine, stand_in));
  RETRY(t, status, rs_scenario_describe(engine, project, SCENARIO));
  RETRY(t, status, rs_scenario_test(engine, project, SCENARIO, project));
  RETRY(t, status, rs_scenario_blame_pack(engine, project, SCENARIO, 0, "It is gone", ""));
}

TEST(any_allocation_may_fail) {
  rs_str answers = refuse_each_allocation(use_simulations);
  static const char *const MET[] = {"without end: loop -> loop", "is read before it is set", "infinite or not a number",
                                    "would be inside itself",    "the loop wrapped",         "scenario/missed"};
  for (size_t i = 0; i < RS_COUNT(MET); i++) assert_contains(answers, MET[i]);
}

static void *count_allocation(void *context, size_t size) {
  ++*(long *)context;
  return malloc(size);
}

TEST(stepping_without_a_trace_allocates_nothing) {
  long allocations = 0;
  rs_engine *engine = rs_engine_create(&(rs_options){.allocate = count_allocation, .context = &allocations});
  rs_handle project = open_project(engine);
  for (int side = 0; side < 2; side++) {
    rs_handle simulation = rs_simulation_open(engine, project, "d:a", side ? "client" : "server", 0, 3, 0);
    long before = allocations;
    assert_int_equal(rs_simulation_step(engine, simulation, 500), 500);
    assert_int_equal(rs_simulation_do(engine, simulation, RS_EVERY_INSTANCE, "event e"), 500);
    assert_int_equal(rs_simulation_step(engine, simulation, 500), 1000);
    assert_int_equal(allocations, before);
  }
  rs_engine_destroy(engine);
}

/* Returns how many sides could still be played. */
static int use_damaged(rs_engine *engine, rs_handle project) {
  int played = 0;
  for (int side = 0; side < 2; side++) {
    rs_handle simulation = rs_simulation_open(engine, project, "d:a", side ? "client" : "server", 0, 1, RS_KEEP_TRACE);
    assert_int_not_equal(simulation, RS_NO_MEMORY);
    if (simulation < 0) continue;
    played += play(engine, simulation) >= 0;
    assert_int_equal(rs_simulation_summary(engine, simulation), RS_OK);
    assert_int_equal(rs_release(engine, simulation), RS_OK);
  }
  assert_int_equal(rs_scenario_test(engine, project, SCENARIO, project), RS_OK);
  return played;
}

/* Puts something else in place of one value, so that the file is still JSON and gets past the parser. */
static rs_str with_value_replaced(rs_str text, uint32_t start, const char *other) {
  static char changed[2200];
  uint32_t end = start;
  bool quoted = false;
  for (int depth = 0; quoted || depth > 0 || !strchr(",]}", text.text[end]); end++) {
    quoted ^= text.text[end] == '"';
    if (!quoted) depth += (strchr("[{", text.text[end]) != NULL) - (strchr("]}", text.text[end]) != NULL);
  }
  size_t length = strlen(other);
  memcpy(changed, text.text, start);
  memcpy(changed + start, other, length + 1);
  memcpy(changed + start + length, text.text + end, text.length - end);
  return (rs_str){changed, (uint32_t)(text.length - (end - start) + length)};
}

TEST(every_value_may_be_of_any_other_kind) {
  static const char *const OTHERS[] = {"null",  "-1", "1e300", "3e38",  "\"\"",
                                       "\"'\"", "[]", "{}",    "[[0]]", "{\"0\":true}"};
  rs_engine *engine = rs_engine_create(NULL);
  rs_handle project = open_project(engine);
  int played = 0;
  for (size_t file = 0; file < RS_COUNT(FILES); file++) {
    rs_str text = text_of(file);
    for (uint32_t at = 2; at < text.length; at++) {
      for (size_t i = 0; i < RS_COUNT(OTHERS) && text.text[at - 2] == '"' && text.text[at - 1] == ':'; i++) {
        assert_int_equal(put(engine, project, FILES[file][0], with_value_replaced(text, at, OTHERS[i])), RS_OK);
        played += use_damaged(engine, project);
      }
    }
    assert_int_equal(put(engine, project, FILES[file][0], text), RS_OK);
  }
  assert_true(played > 2000);
  rs_engine_destroy(engine);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(stepping_without_a_trace_allocates_nothing),
      cmocka_unit_test(every_value_may_be_of_any_other_kind),
      cmocka_unit_test(any_allocation_may_fail),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
