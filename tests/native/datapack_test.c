/* Exports and plays a rig under every shortage of memory, and reads damaged commands and texts. */
#include "json/writer.h"
#include "rig/commands.h"
#include "rig/datapack/component.h"
#include "shortage.h"

#define IMAGE \
  "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR42mNoSHAAAAKEASFXNm5OAAAAAElFTkSuQmCC"

/* With ` for each double quote. */
static const char BLUEPRINT[] =
    "{`meta`:{`format`:`animated_java_blueprint`,`format_version`:`1.8.1`},`resolution`:{`width`:16,`height`:16},"
    "`blueprint_settings`:{`export_namespace`:`a`,`custom_rig_entity_tags`:`t`,`on_summon_function`:`block {\\nsay "
    "a\\n}`},"
    "`textures`:[{`uuid`:`r`,`name`:`r`,`source`:`" IMAGE "`},{`uuid`:`g`,`name`:`g`,`source`:`" IMAGE
    "`},"
    "{`uuid`:`v`,`name`:`v`,`relative_path`:`../assets/minecraft/textures/item/v.png`}],"
    "`variants`:{`default`:{`uuid`:`d`,`name`:`default`},`list`:[{`uuid`:`x`,`name`:`x`,`texture_map`:{`r`:`g`}}]},"
    "`elements`:[{`uuid`:`c`,`type`:`cube`,`from`:[0,0,0],`to`:[1,1,1],`faces`:{`up`:{`texture`:0},`down`:{`texture`:2}"
    "}},"
    "{`uuid`:`t`,`name`:`t`,`type`:`animated_java:text_display`,`text`:`{text:'a'}`},"
    "{`uuid`:`k`,`name`:`k`,`type`:`animated_java:vanilla_block_display`,`block`:`a[b=c]`},"
    "{`uuid`:`l`,`name`:`l`,`type`:`locator`,`config`:{`use_entity`:true,`on_tick_function`:`say t`}},"
    "{`uuid`:`i`,`name`:`i`,`type`:`animated_java:interaction`,`config`:{`on_attack_function`:`say i`}}],"
    "`outliner`:[{`uuid`:`b`,`name`:`b`,`configs`:{`variants`:{`x`:{`glowing`:true}}},`children`:[`c`,`l`]},`t`,`k`,`i`"
    "],"
    "`animations`:[{`name`:`go`,`length`:0.7,`animators`:{`b`:{`keyframes`:[{`channel`:`position`,`time`:0,"
    "`interpolation`:`step`,`data_points`:[{`y`:`q.anim_time`}]},{`channel`:`position`,`time`:0.1,"
    "`data_points`:[{`x`:`q.anim_time`}]}]},`effects`:{`keyframes`:[{`channel`:`variant`,`time`:0,"
    "`data_points`:[{`variant`:`x`,`execute_condition`:`if entity @p`}]},{`channel`:`function`,`time`:0.05,"
    "`data_points`:[{`function`:`function aj:a/animations/no/tween {duration:1,\\\\\\nto_frame:0}`}]}]}}},"
    "{`name`:`no`,`length`:0.1,`loop`:`loop`}]}";

static rs_handle open_project(transcript *t) {
  char text[sizeof BLUEPRINT];
  for (size_t i = 0; i < sizeof text; i++) text[i] = (char)(BLUEPRINT[i] == '`' ? '"' : BLUEPRINT[i]);
  rs_handle project;
  rs_status status;
  RETRY(t, project, rs_project_open(t->engine));
  RETRY(t, status, put(t->engine, project, "a/a.ajblueprint", rs_str_of(text)));
  return project;
}

static void export_and_plan(transcript *t) {
  static const char *const PRESENT[][2] = {
      {"datapack/pack.mcmeta", "{\"pack\":{\"pack_format\":1}}"},
      {"datapack/data/minecraft/tags/function/tick.json", "{\"values\":[\"aj:old\"]}"},
      {"datapack/data/aj/function/a/summon.mcfunction", "say mine"},
      {"datapack/stale", ""},
      {"datapack/.rigsmith-export",
       "{\"version\":1,\"exports\":{\"rig aj:a\":{\"files\":{\"stale\":\"cbf29ce484222325\"},\"entries\":[{\"file\":"
       "\"data/minecraft/tags/function/tick.json\",\"list\":\"values\",\"entry\":\"\\\"aj:old\\\"\"}]}}}"},
  };
  static uint8_t bytes[1 << 17];
  rs_handle project = open_project(t);
  rs_handle exported;
  rs_status status;
  RETRY(t, status, rs_project_images(t->engine, project));
  RETRY(t, exported, rs_export_datapack(t->engine, project, "1.21.5", "", "", 0, RS_STANDALONE));
  rs_handle folder = open_files(t, PRESENT, RS_COUNT(PRESENT));
  RETRY(t, status, rs_export_reads(t->engine, exported, folder));
  RETRY(t, status, rs_export_changes(t->engine, exported, folder, 1));
  RETRY(t, status, rs_export_read(t->engine, exported, bytes, sizeof bytes));
  note(t, bytes, sizeof bytes);
}

TEST(any_allocation_of_an_export_may_fail) {
  rs_str answers = refuse_each_allocation(export_and_plan);
  assert_contains(answers, "\"removed\":[\"datapack/stale\"]");
  assert_contains(answers, "{\"values\":[\"aj:a/zzz/tick\"]}");
}

/* A simulation that ran out of memory cannot go on, so this starts again with a new one. */
static bool play_through(transcript *t, rs_handle simulation) {
  rs_engine *engine = t->engine;
  rs_status status = rs_simulation_set_number(engine, simulation, 0, "if entity @p", 1);
  if (status >= 0) status = rs_simulation_do(engine, simulation, 0, "summon animation=no start_animation=true");
  if (status >= 0) status = rs_simulation_do(engine, simulation, 0, "go/play");
  if (status >= 0) status = rs_simulation_step(engine, simulation, 4);
  return !refused(t, status);
}

static void play(transcript *t) {
  rs_handle project = open_project(t);
  rs_handle simulation;
  rs_status status;
  do {
    RETRY(t, simulation, rs_simulation_open(t->engine, project, "", "", 0, 1, RS_KEEP_TRACE));
  } while (!play_through(t, simulation));
  RETRY(t, status, rs_simulation_events(t->engine, simulation, 0));
  RETRY(t, status, rs_simulation_state(t->engine, simulation, 0));
}

TEST(any_allocation_of_a_simulation_may_fail) {
  rs_str answers = refuse_each_allocation(play);
  assert_contains(answers, "go and no both write b, l");
  assert_contains(answers, "\"no\":{\"playing\":true");
}

static void assert_lines_are_whole(rs_statements statements) {
  for (uint32_t i = 0; i < statements.count; i++) {
    const rs_statement *statement = &statements.items[i];
    rs_str end = statement->is_block ? statement->arguments : statement->text;
    assert_true(statement->is_block || statement->text.length > 0);
    assert_int_equal(rs_str_find(statement->text, '\n'), statement->text.length);
    assert_true(end.length == 0 || end.text[end.length - 1] != '\\');
    assert_lines_are_whole(statement->body);
  }
}

TEST(any_run_of_pieces_is_read_into_whole_lines_or_reported_in_its_place) {
  static const char *const PIECES[] = {
      "execute ", "if ", "function ", "./a",   "run ", "block ", "return ", "{",  "}",   "{\n",     "\n}", "\n",
      "\r",       "\\",  "\\\n",      "#",     "###",  "$",      "$(a)",    "<%", "<%%", "%>",      "\"",  "'",
      "say ",     "/",   "with a",    "else ", " ",    "[",      "]",       ":",  ",",   "\\u00e9", "1b",  "\xC3\xA9"};
  rs_heap heap = {0};
  uint32_t seed = 9;
  uint32_t clean = 0;
  for (int i = 0; i < 100000; i++) {
    rs_arena arena = {.heap = &heap};
    rs_str text = rs_str_of("");
    for (uint32_t count = 1 + next_random(&seed) % 9; count > 0; count--) {
      text = rs_str_join(&arena, text, rs_str_of(PIECES[next_random(&seed) % RS_COUNT(PIECES)]));
    }
    rs_writer file = {.heap = &heap};
    rs_write_string(&file, NULL, text);
    rs_source source = {.text = rs_str_copy(&arena, rs_written(&file))};
    rs_sink sink = {.arena = &arena, .source = &source};
    rs_command_text commands = {text, rs_json_parse(&sink, &arena).root};
    assert_lines_are_whole(rs_read_commands(&sink, &arena, commands));
    clean += sink.found.count == 0;
    rs_str condition = rs_read_condition(&sink, &arena, commands);
    assert_int_equal(rs_str_find(condition, '\n'), condition.length);
    rs_source json = {.text = rs_read_component(&sink, &arena, commands)};
    assert_non_null(rs_json_parse(&(rs_sink){.arena = &arena, .source = &json}, &arena).root);
    for (uint32_t k = 0; k < sink.found.count; k++) {
      rs_span span = sink.found.items[k].place.span;
      assert_true(span.start > 0 && span.start <= span.end && span.end < source.text.length);
    }
    rs_writer_release(&file);
    rs_arena_release(&arena);
  }
  assert_true(clean > 5000);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(any_allocation_of_an_export_may_fail),
      cmocka_unit_test(any_allocation_of_a_simulation_may_fail),
      cmocka_unit_test(any_run_of_pieces_is_read_into_whole_lines_or_reported_in_its_place),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
