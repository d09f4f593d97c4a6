#include "targets.h"

#include "json/writer.h"
#include "output/output.h"
#include "uses.h"

#define JSON(...) #__VA_ARGS__

static void require_places(const rs_json *node, rs_str text, rs_span around) {
  REQUIRE(around.start <= node->span.start && node->span.start < node->span.end && node->span.end <= around.end);
  if (node->key) REQUIRE(text.text[node->key_span.start] == '"' && node->key_span.end < node->span.start);
  if (rs_json_is(node, RS_JSON_STRING)) {
    rs_json_cursor cursor = {.file = text, .quoted = node->span};
    for (uint32_t i = 0; i <= node->count; i++) {
      uint32_t offset = rs_json_file_offset(&cursor, i);
      REQUIRE(node->span.start < offset && offset < node->span.end);
    }
  }
  RS_EACH_CHILD (child, node) require_places(child, text, node->span);
}

static rs_str rewritten(session *s, const rs_json *root, rs_str text) {
  rs_writer writer = {.heap = &s->heap, .indented = text.length % 2};
  rs_write_json(&writer, NULL, root, text);
  rs_str copy = rs_str_copy(&s->arena, rs_written(&writer));
  rs_writer_release(&writer);
  return copy;
}

static void json(session *s, rs_str input) {
  const rs_json *root = parsed(&s->arena, input);
  if (root) {
    require_places(root, input, (rs_span){0, input.length});
    REQUIRE(parsed(&s->arena, rewritten(s, root, input)));
  }
  check_alone(s, (bundled_file){rs_str_of("a.json"), input}, root);
}

static void molang(session *s, rs_str input) {
  const char *version = input.length % 4 ? "" : "1.16.0";
  const float *in_lanes = run_subject(s, rs_expression_open(s->engine, terminated(s, input), version, 0), MANY_ROWS);
  if (!in_lanes) return;
  const float *alone = run_subject(s, rs_expression_open(s->engine, terminated(s, input), version, 0), 1);
  REQUIRE(!alone || alone[0] == in_lanes[0]);
}

/* The first line is the expression, and the rest its inputs. */
static void moves_expression(session *s, rs_str input) {
  const char *text = terminated(s, rs_str_split(&input, '\n'));
  answered(s, rs_moves_eval(s->engine, text, terminated(s, input), 0));
}

static void bedrock(session *s, rs_str input) {
  rs_handle project = open_bundle(s, input);
  check_project(s, project);
  sample_clips(s, project);
  answered(s, rs_project_graph(s->engine, project, "", input.length % 2 ? "client" : "server"));
  simulate_all(s, project, input.length);
  test_scenarios(s, project, input);
  if (input.length % 4 == 1) check_again(s, project, input);
  if (input.length % 4 == 0) examine_export(s, rs_export_bedrock(s->engine, project, "a.json", 1, "", 0));
}

static void moves(session *s, rs_str input) {
  static const char *const SITUATIONS[] = {
      JSON({"action" : "idle"}),
      JSON({"action" : "attack", "item" : "iron_sword"}),
      JSON({"item" : "bow", "otherHandBusy" : true, "vehicle" : "a:b", "biome" : "desert"}),
  };
  rs_handle project = open_bundle(s, input);
  check_project(s, project);
  answered(s, rs_project_explain(s->engine, project, SITUATIONS[input.length % RS_COUNT(SITUATIONS)]));
  sample_clips(s, project);
  simulate_all(s, project, input.length);
  test_scenarios(s, project, input);
  bundled_file compat;
  if (!next_file(&input, &compat)) return;
  rs_handle holder = rs_project_open(s->engine);
  put_file(s, holder, compat);
  if (compat.text.length % 2 == 1) edit_compat(s, project, holder, compat);
  if (answered(s, rs_moves_migrate(s->engine, holder)) && rs_json_is_true(rs_json_get(s->reply, "changed"))) {
    REQUIRE(parsed(&s->arena, rs_json_text(rs_json_get(s->reply, "text"))));
  }
  if (input.length % 4 == 0) examine_export(s, rs_export_moves(s->engine, project, holder, "", "", 0));
}

static void use_rig(session *s, rs_handle project, uint32_t choice) {
  static const char *const VERSIONS[] = {"", "1.21.4", "1.21.11"};
  check_project(s, project);
  simulate_all(s, project, choice);
  examine_export(
      s, rs_export_datapack(s->engine, project, VERSIONS[choice % RS_COUNT(VERSIONS)], "", "", 0, RS_STANDALONE));
}

static void rig(session *s, rs_str input) {
  rs_handle project = open_bundle(s, input);
  answered(s, rs_project_rigs(s->engine, project));
  const rs_json *animation = rs_json_first(rs_json_get(rs_json_first(s->reply), "animations"));
  answered(s, rs_project_look(s->engine, project, "", text_at(s, animation, "name"), input.length % 30));
  answered(s, rs_project_images(s->engine, project));
  switch (input.length % 8) {
    case 0: answered(s, rs_project_bake(s->engine, project, "", "", "", 0)); break;
    case 1: examine_export(s, rs_export_bedrock(s->engine, project, "a.json", 1, "", 0)); break;
    case 2: examine_export(s, rs_export_moves(s->engine, project, rs_project_open(s->engine), "", "", 0)); break;
    case 3: sample_clips(s, project); break;
    default: use_rig(s, project, input.length / 8);
  }
}

/* The first byte says whether the rest is a function, a condition, a text or a block. */
static void commands(session *s, rs_str input) {
  /* clang-format off */
  static const char BLUEPRINT[] = JSON({
    "meta": {"format": "animated-java:format/blueprint", "format_version": "1.10.0"},
    "blueprint_settings": {"blueprint_id": "a:b"},
    "elements": [{"uuid": "t", "name": "t", "type": "animated_java:text_display", "text": %.*s},
                 {"uuid": "k", "name": "k", "type": "animated_java:vanilla_block_display", "block": %.*s}],
    "outliner": ["t", "k"],
    "animations": [{"name": "go", "length": 0.05, "animators": {"effects": {"keyframes": [
      {"channel": "function", "time": 0, "data_points": [{"function": %.*s, "execute_condition": %.*s}]}]}}}]
  });
  /* clang-format on */
  if (input.length == 0) return;
  rs_str fields[] = {rs_str_of("\"say a\""), rs_str_of("\"\""), rs_str_of("\"'a'\""), rs_str_of("\"stone\"")};
  rs_writer quoted = {.heap = &s->heap};
  rs_write_string(&quoted, NULL, rs_str_from(input, 1));
  fields[input.text[0] & 3] = rs_written(&quoted);
  rs_str text = rs_str_format(&s->arena, BLUEPRINT, RS_WHOLE(fields[2]), RS_WHOLE(fields[3]), RS_WHOLE(fields[0]),
                              RS_WHOLE(fields[1]));
  rs_writer_release(&quoted);
  rs_handle project = rs_project_open(s->engine);
  put_file(s, project, (bundled_file){rs_str_of("a.ajblueprint"), text});
  check_project(s, project);
  if (rs_json_size(rs_json_get(s->reply, "diagnostics")) > 0 && input.length % 8 != 0) return;
  rs_handle simulation = rs_simulation_open(s->engine, project, "", "", 0, 1, RS_KEEP_TRACE);
  rs_simulation_do(s->engine, simulation, 0, "go/play");
  rs_simulation_step(s->engine, simulation, 3);
  answered(s, rs_simulation_events(s->engine, simulation, 0));
  examine_export(
      s, rs_export_datapack(s->engine, project, input.length % 2 ? "1.21.4" : "1.21.11", "", "", 0, RS_STANDALONE));
}

static void export_into(session *s, rs_handle present, rs_str input) {
  /* clang-format off */
  static const char BLUEPRINT[] = JSON({
    "meta": {"format": "animated-java:format/blueprint", "format_version": "1.10.0"},
    "blueprint_settings": {"blueprint_id": "demo:chest"}
  });
  /* clang-format on */
  rs_handle source = rs_project_open(s->engine);
  put_file(s, source, (bundled_file){rs_str_of("a.ajblueprint"), rs_str_of(BLUEPRINT)});
  rs_handle exported =
      rs_export_datapack(s->engine, source, input.length % 4 < 2 ? "1.21.4" : "1.21.11", "", "", 0, RS_STANDALONE);
  REQUIRE(exported != RS_BAD_CONTENT);
  answered(s, rs_export_reads(s->engine, exported, present));
  if (!answered(s, rs_export_changes(s->engine, exported, present, input.length % 2))) return;
  RS_EACH_CHILD (path, rs_json_get(s->reply, "removed")) REQUIRE(rs_path_is_inner(rs_json_text(path)));
  examine_files(s, exported, "written");
}

/* What lies in an author's folder beside the packs: rigsmith.json and its baseline, or what an export has left. */
static void folder(session *s, rs_str input) {
  rs_handle present = open_bundle(s, input);
  if (rs_str_contains_any_case(input, rs_str_of("\fdatapack/"))) {
    export_into(s, present, input);
    return;
  }
  answered(s, rs_project_configuration(s->engine, present));
  check_project(s, present);
  if (answered(s, rs_project_baselines(s->engine, present))) {
    RS_EACH_CHILD (baseline, s->reply) REQUIRE(parsed(&s->arena, rs_json_text(rs_json_get(baseline, "text"))));
  }
  if (input.length % 4 == 0) simulate_all(s, present, input.length);
}

const fuzz_target fuzz_targets[] = {
    {"json", json, false},      {"molang", molang, false},     {"moves-expression", moves_expression, false},
    {"bedrock", bedrock, true}, {"moves", moves, true},        {"rig", rig, true},
    {"folder", folder, true},   {"commands", commands, false},
};
const size_t fuzz_target_count = RS_COUNT(fuzz_targets);
