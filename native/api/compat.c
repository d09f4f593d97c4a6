/* The form of a compat file, and edits of its text. */
#include "api/moves.h"
#include "moves/form/edit.h"
#include "moves/form/form.h"

static rs_status refuse_path(rs_engine *engine) {
  return rs_fail(engine, RS_BAD_CALL, rs_str_of("A path must be a list of names and indexes"),
                 rs_str_of("Write one such as [\"defaults\", \"animations\", \"attack\", \"clip\"]"), NULL);
}

/* ---- The form ---- */

/* Besides the findings, the field that each one's "path" leads to. */
static void write_findings(rs_engine *engine, rs_diagnostics all, const rs_moves_file *file) {
  rs_arena *scratch = &engine->scratch;
  const rs_json *root = file->file->json.root;
  rs_diagnostics own = {0};
  rs_write_open(&engine->reply, "fieldsByPath", '{');
  for (uint32_t i = 0; i < all.count; i++) {
    if (all.items[i].place.source != &file->file->source) continue;
    RS_PUSH(scratch, &own, all.items[i]);
    if (!root || file->compat.converted) continue;
    rs_write_key(&engine->reply, rs_json_path(scratch, root, all.items[i].place.span.start));
    rs_write_path_at(&engine->reply, scratch, root, all.items[i].place.span.start);
  }
  rs_write_close(&engine->reply, '}');
  rs_write_diagnostics(&engine->reply, "diagnostics", scratch, own);
}

static rs_status write_form(rs_engine *engine, rs_project *project, rs_str path, const rs_json *options) {
  rs_arena *scratch = &engine->scratch;
  rs_ways page;
  if (!rs_read_ways(scratch, rs_json_get(options, "page"), &page)) return refuse_path(engine);
  rs_sink sink = {.arena = scratch};
  rs_moves_stack stack = rs_stack_moves_files(&sink, rs_files_of(engine, project, &rs_moves_format));
  if (engine->heap.failed) return RS_NO_MEMORY;
  for (uint32_t i = 0; i < stack.files.count; i++) {
    const rs_moves_file *file = stack.files.items[i].file;
    if (file->kind != RS_MOVES_COMPAT || !rs_str_equal(file->file->source.path, path)) continue;
    rs_check_moves(&sink, &stack);
    if (engine->heap.failed) return RS_NO_MEMORY;
    rs_write_open(&engine->reply, NULL, '{');
    rs_write_string(&engine->reply, "packPath", file->path);
    rs_write_string(&engine->reply, "verdict", rs_str_of(rs_verdict(&stack.files.items[i])));
    rs_write_bool(&engine->reply, "older", file->compat.converted);
    write_findings(engine, sink.found, file);
    if (rs_json_is(file->file->json.root, RS_JSON_OBJECT)) rs_write_form(&engine->reply, scratch, &stack, file, page);
    rs_write_close(&engine->reply, '}');
    return RS_OK;
  }
  return rs_fail(engine, RS_BAD_CALL, rs_str_format(scratch, "There is no compat file at %.*s", RS_SHOW(path)),
                 rs_str_of("Give the path of a file under " RS_MOVES_FOLDER "compat"), NULL);
}

rs_status rs_project_compat_form(rs_engine *engine, rs_handle handle, const char *path, const char *options) {
  rs_project *project = rs_begin_with_project(engine, handle);
  const rs_json *read = project ? rs_read_options(engine, options) : NULL;
  return rs_end_with_project(engine, project, read ? write_form(engine, project, rs_str_of(path), read) : RS_BAD_CALL);
}

/* ---- Edits ---- */

/* `written` is the text that `edit` was parsed from. */
static rs_status apply(rs_engine *engine, rs_compat_editor *e, const rs_json *edit, rs_str written) {
  rs_str kind = rs_json_text(rs_json_get(edit, "kind"));
  const rs_json *value = rs_json_get(edit, "value");
  const rs_json *from = rs_json_get(edit, "from");
  const rs_json *to = rs_json_get(edit, "to");
  rs_ways path;
  bool has_path = rs_read_ways(e->arena, rs_json_get(edit, "path"), &path) && path.count > 0;
  bool done;
  if (rs_str_is(kind, "renameClip") && rs_json_is(from, RS_JSON_STRING) && rs_json_is(to, RS_JSON_STRING)) {
    done = rs_rename_clip(e, rs_json_text(from), rs_json_text(to), rs_json_get(edit, "clips"));
  } else if (!has_path && rs_word_rank("set remove rename moveUp moveDown", kind)) {
    return refuse_path(engine);
  } else if (rs_str_is(kind, "set") && value) {
    done = rs_set_field(e, path, rs_str_slice(written, value->span.start, value->span.end));
  } else if (rs_str_is(kind, "remove")) {
    done = rs_remove_field(e, path);
  } else if (rs_str_is(kind, "rename") && rs_json_is(to, RS_JSON_STRING)) {
    done = rs_rename_field(e, path, rs_json_text(to));
  } else if (rs_word_rank("moveUp moveDown", kind)) {
    done = rs_move_field(e, path, rs_str_is(kind, "moveDown"));
  } else {
    return rs_fail(engine, RS_BAD_CALL, rs_str_of("That is not an edit"),
                   rs_str_of("The kinds are set (with a value), remove, rename (with to), moveUp, moveDown and "
                             "renameClip (with from and to)"),
                   NULL);
  }
  if (done) return RS_OK;
  return rs_fail(engine, RS_BAD_CALL, e->refusal.length ? e->refusal : rs_str_of("The value is nested too deeply"),
                 (rs_str){0}, NULL);
}

static rs_status edit_file(rs_engine *engine, rs_file *file, const char *json) {
  const rs_json *edit = rs_read_options(engine, json);
  if (!edit) return RS_BAD_CALL;
  rs_sink sink = {.arena = &engine->scratch, .source = &file->source};
  bool is_older = rs_read_compat(&sink, &engine->scratch, file).converted;
  if (is_older || !rs_json_is(file->json.root, RS_JSON_OBJECT)) {
    return rs_fail(engine, RS_BAD_CONTENT,
                   rs_str_of(is_older ? "A file in the older layout has no fields to edit"
                                      : "A file that is not a JSON object has no fields to edit"),
                   rs_str_of(is_older ? "Migrate it to format 2 first" : "Mend its text first"), &sink.found);
  }
  rs_sink strays = {.arena = &engine->scratch};
  if (!rs_require_whole_utf8(&strays, &file->source)) {
    return rs_fail(engine, RS_BAD_CONTENT, rs_str_of("A file that is not UTF-8 cannot be edited"),
                   rs_str_of("Save it as UTF-8 first"), &strays.found);
  }
  rs_compat_editor editor = {.arena = &engine->scratch, .text = file->source.text};
  rs_status status = apply(engine, &editor, edit, rs_str_of(json));
  if (status == RS_OK) rs_write_string(&engine->reply, NULL, editor.text);
  return status;
}

rs_status rs_moves_edit(rs_engine *engine, rs_handle holder, const char *edit) {
  rs_project *project = rs_begin_with_project(engine, holder);
  if (!project) return rs_end(engine, RS_BAD_CALL);
  if (project->files.count != 1) return rs_end(engine, rs_bad_call(engine, "One file is edited at a time"));
  return rs_end_with_project(engine, project, edit_file(engine, &project->files.items[0]->document.file, edit));
}
