/* Turns a compat file of the older layout into format 2. */
#include "api/moves.h"

static rs_str refuse(rs_engine *engine, const rs_file *file, const char *cause, const rs_diagnostics *findings) {
  rs_fail(engine, RS_BAD_CONTENT, rs_str_format(&engine->scratch, "%.*s %s", RS_SHOW(file->source.path), cause),
          (rs_str){0}, findings);
  return (rs_str){0};
}

static bool loads(rs_arena *scratch, rs_str text) {
  rs_file file = {.source.text = text, .arena.heap = scratch->heap};
  bool dropped = rs_read_compat(&(rs_sink){.arena = scratch, .source = &file.source}, scratch, &file).dropped;
  rs_file_forget(&file);
  return !dropped;
}

rs_str rs_migrate_file(rs_engine *engine, rs_sink *sink, rs_file *file, bool *changed) {
  rs_arena *scratch = &engine->scratch;
  rs_sink all = {.arena = scratch, .source = &file->source};
  rs_compat compat = rs_read_compat(&all, scratch, file);
  *changed = compat.converted;
  if (engine->heap.failed) return (rs_str){0};
  if (compat.dropped) return refuse(engine, file, "would be skipped by the game", &all.found);
  rs_sink strays = {.arena = scratch};
  if (compat.converted) {
    rs_require_utf8(&strays, file);
  } else {
    rs_require_whole_utf8(&strays, &file->source);
  }
  if (strays.found.count > 0) return refuse(engine, file, "is not UTF-8", &strays.found);
  if (!compat.converted) return file->source.text;
  if (rs_json_size(file->json.root) > 0 && rs_json_size(compat.converted) == 1) {
    return refuse(engine, file, "has nothing that a compat file has", &all.found);
  }
  for (uint32_t i = 0; i < all.found.count; i++) {
    rs_rule rule = all.found.items[i].rule;
    if (rule == RS_RULE_MOVES_NO_NEWER_FORM || rule == RS_RULE_MOVES_MAY_DROP || rule == RS_RULE_MOVES_OVERRIDDEN) {
      RS_PUSH(scratch, &sink->found, all.found.items[i]);
    }
  }
  const rs_json *migrated = rs_migrated(scratch, &compat);
  rs_writer writer = {.heap = &engine->heap, .indented = true};
  if (migrated) rs_write_json(&writer, NULL, migrated, file->source.text);
  rs_str text = rs_str_copy(scratch, rs_written(&writer));
  rs_writer_release(&writer);
  if (engine->heap.failed || loads(scratch, text)) return text;
  return refuse(engine, file, "cannot be turned into a format 2 file that loads, until these are mended", &sink->found);
}

rs_status rs_moves_migrate(rs_engine *engine, rs_handle holder) {
  rs_project *project = rs_begin_with_project(engine, holder);
  if (!project) return rs_end(engine, RS_BAD_CALL);
  if (project->files.count != 1) return rs_end(engine, rs_bad_call(engine, "One file is migrated at a time"));
  rs_sink sink = {.arena = &engine->scratch};
  bool changed;
  rs_str text = rs_migrate_file(engine, &sink, &project->files.items[0]->document.file, &changed);
  if (text.length == 0) return rs_end_with_project(engine, project, RS_BAD_CONTENT);
  rs_write_open(&engine->reply, NULL, '{');
  rs_write_string(&engine->reply, "text", text);
  rs_write_bool(&engine->reply, "changed", changed);
  rs_write_diagnostics(&engine->reply, "diagnostics", &engine->scratch, sink.found);
  rs_write_close(&engine->reply, '}');
  return rs_end_with_project(engine, project, RS_OK);
}
