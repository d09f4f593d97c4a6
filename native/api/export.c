#include "api/export.h"

#include "api/project.h"
#include "output/plan.h"

typedef struct {
  rs_object object;
  rs_output output;
  rs_arena plan_arena;
  rs_plan plan; /* The one that was replied with last. */
} export_object;

static void destroy_export(rs_object *object) {
  export_object *e = (export_object *)object;
  rs_arena_release(&e->plan_arena);
  rs_output_release(&e->output);
  rs_heap_give(e->plan_arena.heap, e, sizeof *e);
}

rs_output rs_new_output(rs_engine *engine) {
  return (rs_output){.arena.heap = &engine->heap, .report.heap = &engine->heap};
}

const rs_java_version *rs_chosen_version(rs_engine *engine, rs_str name, const rs_java_version *oldest) {
  const rs_java_version *version = rs_java_find(name);
  if (version && version >= oldest) return version;
  rs_str message = rs_str_format(&engine->scratch, "There is no export for Minecraft \"%.*s\"", RS_SHOW(name));
  rs_fail(engine, RS_BAD_CALL, message, rs_java_help(&engine->scratch, name, oldest), NULL);
  return NULL;
}

static void write_files(rs_writer *reply, const char *key, const rs_plan *plan) {
  rs_write_open(reply, key, '[');
  for (uint32_t i = 0; i < plan->written.count; i++) {
    rs_write_open(reply, NULL, '{');
    rs_write_string(reply, "path", plan->written.items[i].path);
    rs_write_count(reply, "size", plan->written.items[i].bytes.length);
    rs_write_close(reply, '}');
  }
  rs_write_close(reply, ']');
}

static rs_status make_plan(rs_engine *engine, export_object *e, const rs_map *present, bool force) {
  rs_arena_release(&e->plan_arena);
  e->plan = (rs_plan){0};
  if (engine->heap.failed) return RS_NO_MEMORY;
  rs_plan plan = rs_plan_make(&e->plan_arena, &e->output, present, force);
  if (engine->heap.failed) return RS_NO_MEMORY;
  if (plan.refusal.length > 0) return rs_fail(engine, RS_BAD_CONTENT, plan.refusal, plan.help, &plan.causes);
  e->plan = plan;
  return RS_OK;
}

static rs_status refuse_errors(rs_engine *engine, rs_diagnostics findings) {
  unsigned errors = 0;
  for (uint32_t i = 0; i < findings.count; i++) errors += rs_rules[findings.items[i].rule].severity == RS_ERROR;
  if (errors == 0) return RS_OK;
  rs_str message =
      rs_str_format(&engine->scratch, "Nothing was exported, because of %u error%s", errors, errors == 1 ? "" : "s");
  return rs_fail(engine, RS_BAD_CONTENT, message, (rs_str){0}, &findings);
}

rs_status rs_finish_export(rs_engine *engine, rs_output *output, rs_diagnostics findings) {
  export_object *e = rs_heap_take(&engine->heap, sizeof *e);
  if (!e) {
    rs_output_release(output);
    return RS_NO_MEMORY;
  }
  *e = (export_object){.object = {destroy_export}, .output = *output, .plan_arena.heap = &engine->heap};
  rs_status status = refuse_errors(engine, findings);
  if (status == RS_OK) status = make_plan(engine, e, &(rs_map){0}, false);
  if (status != RS_OK) {
    destroy_export(&e->object);
    return status;
  }
  rs_writer *reply = &engine->reply;
  rs_write_open(reply, NULL, '{');
  write_files(reply, "files", &e->plan);
  rs_write_diagnostics(reply, "diagnostics", &engine->scratch, findings);
  rs_write_raw(reply, "report", e->output.report.length ? rs_written(&e->output.report) : rs_str_of("{}"));
  rs_write_close(reply, '}');
  return rs_adopt(engine, &e->object);
}

rs_status rs_export_read(rs_engine *engine, rs_handle handle, uint8_t *bytes, uint32_t size) {
  rs_begin(engine);
  const export_object *e = (export_object *)rs_lookup(engine, handle, destroy_export);
  if (!e) return rs_end(engine, RS_BAD_CALL);
  for (uint32_t i = 0; i < e->plan.written.count; i++) {
    rs_str file = e->plan.written.items[i].bytes;
    if (file.length > size) return rs_end(engine, rs_bad_call(engine, "There is too little room for the files"));
    if (file.length == 0) continue;
    memcpy(bytes, file.text, file.length);
    bytes += file.length;
    size -= file.length;
  }
  return rs_end(engine, RS_OK);
}

static rs_map by_location(rs_engine *engine, const rs_project *project) {
  rs_map present = {0};
  for (uint32_t i = 0; i < project->files.count; i++) {
    const rs_file *file = &project->files.items[i]->document.file;
    rs_map_put(&engine->scratch, &present, file->location, file);
  }
  return present;
}

rs_status rs_export_reads(rs_engine *engine, rs_handle handle, rs_handle folder) {
  rs_project *project = rs_begin_with_project(engine, folder);
  const export_object *e = project ? (export_object *)rs_lookup(engine, handle, destroy_export) : NULL;
  if (!e) return rs_end(engine, RS_BAD_CALL);
  rs_map present = by_location(engine, project);
  rs_write_strings(&engine->reply, NULL, rs_plan_reads(&engine->scratch, &e->output, &present));
  return rs_end_with_project(engine, project, RS_OK);
}

rs_status rs_export_changes(rs_engine *engine, rs_handle handle, rs_handle folder, uint32_t force) {
  rs_project *project = rs_begin_with_project(engine, folder);
  export_object *e = project ? (export_object *)rs_lookup(engine, handle, destroy_export) : NULL;
  if (!e) return rs_end(engine, RS_BAD_CALL);
  rs_map present = by_location(engine, project);
  rs_status status = make_plan(engine, e, &present, force != 0);
  if (status == RS_OK) {
    rs_writer *reply = &engine->reply;
    rs_write_open(reply, NULL, '{');
    write_files(reply, "written", &e->plan);
    rs_write_strings(reply, "removed", e->plan.removed);
    rs_write_strings(reply, "unchanged", e->plan.unchanged);
    rs_write_strings(reply, "notices", e->plan.notices);
    rs_write_close(reply, '}');
  }
  return rs_end_with_project(engine, project, status);
}
