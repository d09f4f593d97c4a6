#include "uses.h"

#include <math.h>

#include "json/file.h"
#include "json/writer.h"
#include "output/output.h"

enum { MOST_OF_A_KIND = 3, STEPS = 10 };

static uint32_t size_at(const rs_json *object, const char *key) { return rs_json_size(rs_json_get(object, key)); }

static float number_at(const rs_json *object, const char *key) { return rs_json_float(rs_json_get(object, key), 0); }

static void require_finite(const float *values, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) REQUIRE(isfinite(values[i]));
}

bool check_project(session *s, rs_handle project) {
  if (!answered(s, rs_project_check(s->engine, project))) return false;
  RS_EACH_CHILD (finding, rs_json_get(s->reply, "diagnostics")) {
    REQUIRE(rs_json_text(rs_json_get(finding, "message")).length > 0);
    float lines = number_at(finding, "endLine") - number_at(finding, "line");
    REQUIRE(lines > 0 || (lines == 0 && number_at(finding, "endColumn") >= number_at(finding, "column")));
  }
  return true;
}

void check_alone(session *s, bundled_file file, bool is_json) {
  rs_handle project = rs_project_open(s->engine);
  rs_status status = rs_project_put(s->engine, project, terminated(s, file.path), "", 0, RS_FILE_NAMED,
                                    (const uint8_t *)file.text.text, file.text.length);
  if (status == RS_OK && check_project(s, project)) REQUIRE(is_json || size_at(s->reply, "diagnostics") > 0);
}

void check_again(session *s, rs_handle project, rs_str input) {
  bundled_file file = {0};
  uint32_t wanted = input.length / 4 % 5;
  while (next_file(&input, &file) && wanted > 0) wanted--;
  if (file.path.length == 0 || put_file(s, project, file) != RS_OK || !check_project(s, project)) return;
  uint32_t findings = size_at(s->reply, "diagnostics");
  rs_project_remove(s->engine, project, terminated(s, file.path));
  check_project(s, project);
  if (put_file(s, project, file) == RS_OK && check_project(s, project)) {
    REQUIRE(size_at(s->reply, "diagnostics") == findings);
  }
}

const float *run_subject(session *s, rs_handle subject, uint32_t rows) {
  if (!answered(s, subject) || !answered(s, rs_describe(s->engine, subject))) return NULL;
  const rs_json *description = s->reply;
  float column[MANY_ROWS];
  for (int i = 0; i < MANY_ROWS; i++) column[i] = (float)((i + 5) % MANY_ROWS - 2) / 16;
  RS_LIST(rs_binding) bindings = {0};
  RS_EACH_CHILD (input, rs_json_get(description, "inputs")) {
    const char *name =
        rs_json_is(input, RS_JSON_STRING) ? terminated(s, rs_json_text(input)) : text_at(s, input, "name");
    rs_status number = rs_input(s->engine, subject, name);
    if (number == RS_NO_MEMORY) return NULL;
    if (number >= 0) RS_PUSH(&s->arena, &bindings, (rs_binding){(uint32_t)number, 1, 0});
  }
  rs_inputs inputs = {bindings.items, bindings.count, (const float *[]){column}, 1};
  bool is_clip = rs_json_get(description, "bones");
  uint32_t floats = is_clip ? rows * 9 * size_at(description, "bones") : rows;
  float *results = RS_NEW_ARRAY(&s->arena, float, floats);
  if (answered(s, is_clip ? rs_sample(s->engine, subject, &inputs, column, rows, results, floats)
                          : rs_evaluate_batch(s->engine, subject, &inputs, results, rows))) {
    require_finite(results, floats);
  } else {
    results = NULL;
  }
  if (!is_clip && isnan(rs_evaluate(s->engine, subject, &(rs_inputs){0}))) REQUIRE(answered(s, RS_OK) && s->reply);
  answered(s, rs_notices(s->engine, subject));
  return results;
}

void sample_clips(session *s, rs_handle project) {
  answered(s, rs_project_broken(s->engine, project));
  if (!answered(s, rs_project_clips(s->engine, project))) return;
  const rs_json *names = s->reply;
  for (uint32_t i = 0; i < rs_json_size(names) && i < MOST_OF_A_KIND; i++) {
    run_subject(s, rs_clip_open(s->engine, project, terminated(s, rs_json_text(rs_json_at(names, i))), "", 0, 0),
                MANY_ROWS);
  }
}

/* ---- Simulations ---- */

/* One of `list`, or NULL if it is empty. */
static const rs_json *any_of(const rs_json *list, uint32_t *seed) {
  *seed = *seed * 1664525 + 1013904223;
  return rs_json_at(list, rs_json_size(list) ? (*seed >> 8) % rs_json_size(list) : 0);
}

/* The form of an action with its brackets left out, and 2 for each number. */
static const char *filled_in(session *s, rs_str form) {
  char *action = (char *)terminated(s, rs_str_trim(rs_str_split(&form, '[')));
  for (char *at = strstr(action, "=N"); at; at = strstr(at, "=N")) at[1] = '2';
  return action;
}

static void stimulate(session *s, rs_handle simulation, const rs_json *description, uint32_t *seed) {
  const rs_json *input = any_of(rs_json_get(description, "inputs"), seed);
  const rs_json *choice = any_of(rs_json_get(input, "choices"), seed);
  const char *name = text_at(s, input, "name");
  answered(s, choice ? rs_simulation_set_text(s->engine, simulation, 0, name, terminated(s, rs_json_text(choice)))
                     : rs_simulation_set_number(s->engine, simulation, 0, name, *seed >> 30 ? 1 : 0));
  const rs_json *action = any_of(rs_json_get(description, "actions"), seed);
  answered(s, rs_simulation_do(s->engine, simulation, 0, filled_in(s, rs_json_text(rs_json_get(action, "name")))));
}

static void simulate(session *s, rs_handle simulation, uint32_t seed) {
  if (!answered(s, simulation) || !answered(s, rs_simulation_describe(s->engine, simulation))) return;
  const rs_json *description = s->reply;
  uint32_t floats = 9 * size_at(description, "bones");
  float *poses = RS_NEW_ARRAY(&s->arena, float, floats);
  for (int i = 0; i < STEPS; i++) {
    stimulate(s, simulation, description, &seed);
    answered(s, rs_simulation_step(s->engine, simulation, 3));
    if (answered(s, rs_simulation_pose(s->engine, simulation, 0, poses, floats))) require_finite(poses, floats);
  }
  answered(s, rs_simulation_find_bone(s->engine, simulation, "rightArm"));
  answered(s, rs_simulation_playing(s->engine, simulation, 0));
  answered(s, rs_simulation_state(s->engine, simulation, 0));
  answered(s, rs_simulation_events(s->engine, simulation, 0));
  answered(s, rs_simulation_summary(s->engine, simulation));
  answered(s, rs_simulation_scenario(s->engine, simulation));
  rs_release(s->engine, simulation);
}

void simulate_all(session *s, rs_handle project, uint32_t seed) {
  if (!answered(s, rs_project_playables(s->engine, project))) return;
  const rs_json *playables = s->reply;
  for (uint32_t i = 0; i < rs_json_size(playables) && i < MOST_OF_A_KIND; i++) {
    const char *entity = text_at(s, rs_json_at(playables, i), "entity");
    const char *side = text_at(s, rs_json_at(playables, i), "side");
    simulate(s, rs_simulation_open(s->engine, project, entity, side, 0, 1, RS_KEEP_TRACE), seed);
  }
}

void test_scenarios(session *s, rs_handle project, rs_str input) {
  for (bundled_file file; next_file(&input, &file);) {
    const char *path = terminated(s, file.path);
    if (rs_str_ends_any_case(file.path, ".scenario.json") &&
        answered(s, rs_scenario_describe(s->engine, project, path)) &&
        number_at(rs_json_get(s->reply, "plan"), "ticks") <= 300) {
      answered(s, rs_scenario_test(s->engine, project, path, project));
    }
  }
}

/* ---- Compat files ---- */

/* As JSON, the keys and indexes on some way down from `node`. */
static rs_str any_path(session *s, const rs_json *node, uint32_t steps, uint32_t *seed) {
  rs_writer writer = {.heap = &s->heap};
  rs_write_open(&writer, NULL, '[');
  for (const rs_json *child; steps-- > 0 && (child = any_of(node, seed)); node = child) {
    if (child->key) {
      rs_write_string(&writer, NULL, rs_json_key(child));
    } else {
      rs_write_count(&writer, NULL, (uint32_t)(child - node->as.children));
    }
  }
  rs_write_close(&writer, ']');
  rs_str path = rs_str_copy(&s->arena, rs_written(&writer));
  rs_writer_release(&writer);
  return path;
}

void edit_compat(session *s, rs_handle project, rs_handle holder, bundled_file compat) {
  static const char *const KINDS[] = {"set", "remove", "moveUp", "moveDown", "rename", "renameClip"};
  const rs_json *root = parsed(&s->arena, compat.text);
  uint32_t seed = compat.text.length;
  for (size_t i = 0; i < RS_COUNT(KINDS); i++) {
    rs_str path = any_path(s, root, 1 + seed % 6, &seed);
    rs_str edit =
        rs_str_format(&s->arena, "{\"kind\":\"%s\",\"path\":%.*s,\"value\":{\"clip\":[1]},\"from\":\"a\",\"to\":\"b\"}",
                      KINDS[i], RS_WHOLE(path));
    if (answered(s, rs_moves_edit(s->engine, holder, terminated(s, edit)))) {
      REQUIRE(parsed(&s->arena, rs_json_text(s->reply)));
    }
  }
  rs_str page = any_path(s, root, seed % 4, &seed);
  rs_str options = rs_str_format(&s->arena, "{\"page\":%.*s}", RS_WHOLE(page));
  answered(s, rs_project_compat_form(s->engine, project, terminated(s, compat.path), terminated(s, options)));
}

/* ---- Exports ---- */

static void examine_file(session *s, rs_str path, rs_str bytes) {
  REQUIRE(rs_path_is_inner(path));
  bool is_text = !rs_str_ends_any_case(path, ".png") && !rs_str_ends_any_case(path, ".bak");
  REQUIRE(!is_text || rs_require_whole_utf8(&(rs_sink){.arena = &s->arena}, &(rs_source){path, bytes}));
  if (rs_str_ends_any_case(path, ".json") || rs_str_ends_any_case(path, ".mcmeta")) REQUIRE(parsed(&s->arena, bytes));
  if (!rs_str_ends_any_case(path, ".mcfunction")) return;
  /* The game takes a carriage return for the end of a line, and joins a line that ends in a backslash to the next. */
  REQUIRE(rs_str_find(bytes, '\r') == bytes.length);
  REQUIRE(!rs_str_contains_any_case(bytes, rs_str_of("\\\n")));
}

void examine_files(session *s, rs_handle exported, const char *key) {
  const rs_json *files = rs_json_get(s->reply, key);
  uint32_t size = 0;
  RS_EACH_CHILD (file, files) size += (uint32_t)number_at(file, "size");
  char *bytes = RS_NEW_ARRAY(&s->arena, char, size);
  REQUIRE(rs_export_read(s->engine, exported, (uint8_t *)bytes, size) == RS_OK);
  RS_EACH_CHILD (file, files) {
    size = (uint32_t)number_at(file, "size");
    examine_file(s, rs_json_text(rs_json_get(file, "path")), (rs_str){bytes, size});
    bytes += size;
  }
}

void examine_export(session *s, rs_status exported) {
  if (!answered(s, exported)) return;
  examine_files(s, exported, "files");
  rs_release(s->engine, exported);
}
