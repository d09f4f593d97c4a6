/* Scenario files, as a format of a project, and their runs. */
#include "play/scenario.h"

#include "api/simulation.h"

/* The sink gets the file's findings. */
static rs_scenario read_file(rs_sink *sink, rs_file *file) {
  const rs_json *root = rs_file_root(file);
  sink->source = &file->source;
  rs_append_findings(sink, file->sink.found);
  return root ? rs_read_scenario(sink, root) : (rs_scenario){0};
}

static bool claims(rs_file *file) { return rs_str_ends_any_case(file->location, ".scenario.json"); }

static void check(rs_survey *survey, rs_project_files files) {
  for (uint32_t i = 0; i < files.count; i++) {
    rs_file *file = &files.items[i]->document.file;
    if (file->context) continue;
    rs_sink sink = {.arena = survey->sink.arena};
    read_file(&sink, file);
    rs_append_findings(&survey->sink, sink.found);
    survey->files++;
  }
}

const rs_format rs_scenario_format = {.claims = claims, .check = check};

/* A call about the scenario at `path`. */
typedef struct {
  rs_project *holder; /* NULL, with a failure in the reply, when there is no such file. */
  rs_sink sink;
  rs_scenario scenario;
} reading;

static reading begin(rs_engine *engine, rs_handle handle, const char *path) {
  reading r = {.holder = rs_begin_with_project(engine, handle), .sink.arena = &engine->scratch};
  const rs_map_entry *entry = r.holder ? rs_map_find(&r.holder->indexes, rs_str_of(path)) : NULL;
  if (entry && entry->value.number) {
    r.scenario = read_file(&r.sink, &r.holder->files.items[entry->value.number - 1]->document.file);
  } else if (r.holder) {
    rs_bad_call(engine, "The project has no file at that path");
    r.holder = NULL;
  }
  return r;
}

/* Closes the object of the reply. */
static rs_status end(rs_engine *engine, const reading *r) {
  rs_write_diagnostics(&engine->reply, "diagnostics", &engine->scratch, r->sink.found);
  rs_write_close(&engine->reply, '}');
  return rs_end_with_project(engine, r->holder, RS_OK);
}

static void write_plan(rs_writer *reply, rs_arena *scratch, const rs_scenario *scenario) {
  rs_write_open(reply, "packs", '[');
  RS_EACH_CHILD (pack, scenario->packs) rs_write_string(reply, NULL, rs_json_text(pack));
  rs_write_close(reply, ']');
  if (scenario->description) rs_write_string(reply, "description", rs_json_text(scenario->description));
  if (scenario->entity) rs_write_string(reply, "entity", rs_json_text(scenario->entity));
  if (scenario->side) rs_write_string(reply, "side", rs_json_text(scenario->side));
  rs_write_count(reply, "seed", scenario->seed);
  rs_write_count(reply, "ticks", scenario->ticks);
  rs_trace planned = {0};
  for (uint32_t i = 0; i < scenario->steps.count; i++) {
    const rs_stimulus *stimulus = &scenario->steps.items[i].stimulus;
    if (stimulus->tick <= scenario->ticks) RS_PUSH(scratch, &planned.stimuli, *stimulus);
  }
  rs_write_steps(reply, &planned);
}

rs_status rs_scenario_describe(rs_engine *engine, rs_handle holder, const char *path) {
  reading r = begin(engine, holder, path);
  if (!r.holder) return rs_end(engine, RS_BAD_CALL);
  rs_write_open(&engine->reply, NULL, '{');
  if (!rs_has_errors(&r.sink, 0)) {
    rs_write_open(&engine->reply, "plan", '{');
    write_plan(&engine->reply, &engine->scratch, &r.scenario);
    rs_write_close(&engine->reply, '}');
  }
  return end(engine, &r);
}

rs_status rs_scenario_blame_pack(rs_engine *engine, rs_handle holder, const char *path, uint32_t index,
                                 const char *message, const char *help) {
  reading r = begin(engine, holder, path);
  if (!r.holder) return rs_end(engine, RS_BAD_CALL);
  if (index < rs_json_size(r.scenario.packs)) {
    rs_report(&r.sink, RS_RULE_SCENARIO_REFUSED, r.scenario.packs->as.children[index].span, "%s", message);
    rs_help(&r.sink, "%s", help[0] ? help : "The paths of \"packs\" begin at the folder of the scenario");
  }
  rs_write_open(&engine->reply, NULL, '{');
  return end(engine, &r);
}

static void report_unopened(reading *r, const rs_stage *stage) {
  const rs_json *named = r->scenario.entity;
  rs_report(&r->sink, RS_RULE_SCENARIO_REFUSED, named ? named->span : rs_json_head(r->scenario.packs), "%.*s",
            RS_WHOLE(stage->refusal));
  rs_str remedy = stage->remedy.length ? stage->remedy : rs_str_of("Mend the errors in its files");
  rs_help(&r->sink, "%.*s", RS_WHOLE(remedy));
  rs_append_findings(&r->sink, stage->findings.found);
}

/* What may explain a miss, though no expectation speaks of it. */
static void write_troubles(rs_engine *engine, const rs_stage *stage) {
  uint32_t errors = 0;
  for (uint32_t i = 0; i < stage->trace.events.count; i++) {
    errors += strcmp(stage->trace.events.items[i].kind, "error") == 0;
  }
  rs_diagnostics flaws = {0};
  for (uint32_t i = 0; i < stage->findings.found.count; i++) {
    rs_diagnostic finding = stage->findings.found.items[i];
    if (rs_rules[finding.rule].severity == RS_ERROR) RS_PUSH(&engine->scratch, &flaws, finding);
  }
  rs_write_count(&engine->reply, "errorEvents", errors);
  rs_write_diagnostics(&engine->reply, "packErrors", &engine->scratch, flaws);
  rs_write_remarks(&engine->reply, stage);
}

static void test(rs_engine *engine, reading *r, rs_project *packs) {
  const rs_scenario *scenario = &r->scenario;
  rs_play_options options = {rs_json_text(scenario->entity), rs_json_text(scenario->side), scenario->seed, 1, true};
  rs_simulation *simulation = rs_open_simulation(engine, packs, options);
  if (!simulation) return;
  rs_playback *playback = &simulation->playback;
  rs_writer *reply = &engine->reply;
  if (!playback->player) {
    report_unopened(r, &playback->stage);
  } else if (rs_play_scenario(&r->sink, scenario, playback) && !engine->heap.failed) {
    rs_write_count(reply, "expectations", scenario->expectations.count);
    rs_write_open(reply, "misses", '[');
    rs_judge_scenario(&r->sink, scenario, playback, reply);
    rs_write_close(reply, ']');
    rs_write_coverage(reply, &playback->stage);
    write_troubles(engine, &playback->stage);
  }
  rs_destroy_simulation(&simulation->object);
}

rs_status rs_scenario_test(rs_engine *engine, rs_handle holder, const char *path, rs_handle project) {
  rs_project *packs = rs_begin_with_project(engine, project);
  reading r = packs ? begin(engine, holder, path) : (reading){0};
  if (!r.holder) return rs_end(engine, RS_BAD_CALL);
  rs_write_open(&engine->reply, NULL, '{');
  if (!rs_has_errors(&r.sink, 0) && !engine->heap.failed) test(engine, &r, packs);
  return rs_end_with_project(engine, packs, end(engine, &r));
}
