/* Tells of the files that cannot be read, so that no answer passes over one in silence. */
#include "api/project.h"

void rs_list_if_broken(rs_survey *survey, const rs_file *file) {
  if (!file->json.root && !file->context) RS_PUSH(survey->sink.arena, &survey->broken, file);
}

static bool may_have_held(const rs_file *broken, rs_str name) {
  return broken->json.cut || rs_str_contains_any_case(broken->source.text, name);
}

void rs_append_likely_causes(rs_sink *sink, const rs_survey *survey, rs_str name) {
  for (uint32_t i = 0; i < survey->broken.count; i++) {
    if (may_have_held(survey->broken.items[i], name)) rs_append_findings(sink, survey->broken.items[i]->sink.found);
  }
}

/* Within a layer an id is meant to be defined once, unless the broken thing is a whole archive or folder. */
bool rs_may_override(const rs_file *broken, const rs_file *holder, rs_str name) {
  bool is_above = broken->layer > holder->layer || (broken->layer == holder->layer && broken->named);
  return is_above && may_have_held(broken, name);
}

void rs_append_overriding(rs_sink *sink, rs_broken_files broken, const rs_file *holder, rs_str name) {
  for (uint32_t i = 0; i < broken.count; i++) {
    if (rs_may_override(broken.items[i], holder, name)) rs_append_findings(sink, broken.items[i]->sink.found);
  }
}

static rs_broken_files all_broken(rs_engine *engine, rs_project *project, const rs_format *except) {
  rs_survey survey = {.sink.arena = &engine->scratch};
  for (size_t i = 0; i < rs_format_count; i++) {
    const rs_format *format = rs_formats[i];
    if (format->list_broken && format != except) format->list_broken(&survey, rs_files_of(engine, project, format));
  }
  return survey.broken;
}

void rs_append_named_strays(rs_sink *sink, rs_engine *engine, rs_project *project, const rs_format *own) {
  bool any_named = false;
  for (uint32_t i = 0; i < project->files.count; i++) any_named |= project->files.items[i]->document.file.named;
  rs_broken_files broken = any_named ? all_broken(engine, project, own) : (rs_broken_files){0};
  for (uint32_t i = 0; i < broken.count; i++) {
    if (broken.items[i]->named) rs_append_findings(sink, broken.items[i]->sink.found);
  }
}

rs_status rs_project_broken(rs_engine *engine, rs_handle handle) {
  rs_project *project = rs_begin_with_project(engine, handle);
  if (!project) return rs_end(engine, RS_BAD_CALL);
  rs_sink causes = {.arena = &engine->scratch};
  rs_broken_files broken = all_broken(engine, project, NULL);
  for (uint32_t i = 0; i < broken.count; i++) rs_append_findings(&causes, broken.items[i]->sink.found);
  rs_write_diagnostics(&engine->reply, NULL, &engine->scratch, causes.found);
  return rs_end_with_project(engine, project, RS_OK);
}
