#include "api/project.h"

#include "api/config.h"
#include "api/saved_bindings.h"

/* Bedrock's comes last, since it takes every file that is left. */
const rs_format *const rs_formats[] = {&rs_config_format, &rs_rig_format, &rs_scenario_format, &rs_moves_format,
                                       &rs_bedrock_format};
const size_t rs_format_count = RS_COUNT(rs_formats);

static void forget(rs_project_file *file) {
  for (uint32_t i = 0; file->pack && i < file->pack->count; i++) forget(&file->pack->files[i]);
  file->pack = NULL;
  rs_document_forget(&file->document);
  rs_arena_release(&file->arena);
  file->format = NULL;
  file->reading = NULL;
}

static void free_file(rs_heap *heap, rs_project_file *file) {
  forget(file);
  rs_heap_give(heap, file, file->size);
}

static void note_change(rs_project *project) {
  project->is_configured = false;
  project->clips_by_name = (rs_map){0};
  project->broken_clip_files = (rs_broken_files){0};
  rs_arena_release(&project->catalogue);
}

static void destroy_project(rs_object *object) {
  rs_project *p = (rs_project *)object;
  for (uint32_t i = 0; i < p->files.count; i++) free_file(p->arena.heap, p->files.items[i]);
  rs_arena_release(&p->configured);
  rs_arena_release(&p->catalogue);
  rs_arena_release(&p->arena);
}

rs_project *rs_begin_with_project(rs_engine *engine, rs_handle handle) {
  rs_begin(engine);
  return (rs_project *)rs_lookup(engine, handle, destroy_project);
}

rs_status rs_end_with_project(rs_engine *engine, rs_project *project, rs_status status) {
  if (project && engine->heap.failed) {
    for (uint32_t i = 0; i < project->files.count; i++) forget(project->files.items[i]);
    note_change(project);
  }
  return rs_end(engine, status);
}

rs_status rs_project_open(rs_engine *engine) {
  rs_begin(engine);
  rs_arena arena = {.heap = &engine->heap};
  rs_project *p = RS_NEW(&arena, rs_project);
  if (!p) return rs_end(engine, RS_NO_MEMORY);
  *p = (rs_project){
      .object = {destroy_project}, .arena = arena, .configured.heap = &engine->heap, .catalogue.heap = &engine->heap};
  return rs_end(engine, rs_adopt(engine, &p->object));
}

/* A file, its paths and its text are one block of the heap. */
static rs_project_file *new_file(rs_engine *engine, rs_str path, rs_str location, uint32_t flags, const uint8_t *data,
                                 uint32_t size) {
  static const uint8_t TOO_LARGE[] = "it is too large";
  if (size > engine->max_file_bytes) {
    flags |= RS_FILE_UNREADABLE;
    data = TOO_LARGE;
    size = sizeof TOO_LARGE - 1;
  }
  size_t bytes = sizeof(rs_project_file) + path.length + size + location.length;
  rs_project_file *made = rs_heap_take(&engine->heap, bytes);
  if (!made) return NULL;
  char *text = (char *)(made + 1);
  memcpy(text, path.text, path.length);
  if (size > 0) memcpy(text + path.length, data, size);
  rs_file file = {
      .source = {{text, path.length}, rs_str_of("")}, .named = flags & RS_FILE_NAMED, .arena.heap = &engine->heap};
  *(flags & RS_FILE_UNREADABLE ? &file.unreadable : &file.source.text) = (rs_str){text + path.length, size};
  memcpy(text + path.length + size, location.text, location.length);
  file.location = location.length ? (rs_str){text + path.length + size, location.length} : file.source.path;
  file.context = flags & RS_FILE_CONTEXT;
  file.backslashed = flags & RS_FILE_BACKSLASHED;
  *made = (rs_project_file){.document = {.file = file, .arena.heap = &engine->heap},
                            .arena.heap = &engine->heap,
                            .size = bytes,
                            .came_along = file.context};
  return made;
}

rs_status rs_project_put(rs_engine *engine, rs_handle handle, const char *path, const char *location, uint32_t layer,
                         uint32_t flags, const uint8_t *data, uint32_t size) {
  rs_project *p = rs_begin_with_project(engine, handle);
  if (!p) return rs_end(engine, RS_BAD_CALL);
  rs_str name = rs_str_of(path);
  rs_map_entry *entry = (rs_map_entry *)rs_map_find(&p->indexes, name);
  if (!entry) entry = rs_map_add(&p->arena, &p->indexes, rs_str_copy(&p->arena, name), NULL);
  rs_project_file *file =
      entry && !engine->heap.failed ? new_file(engine, name, rs_str_of(location), flags, data, size) : NULL;
  if (!file) return rs_end(engine, RS_NO_MEMORY);
  file->document.file.layer = layer;
  file->document.edition = ++p->editions;
  note_change(p);
  if (entry->value.number) {
    free_file(&engine->heap, p->files.items[entry->value.number - 1]);
    p->files.items[entry->value.number - 1] = file;
  } else if (RS_PUSH(&p->arena, &p->files, file)) {
    entry->value.number = p->files.count;
  } else {
    free_file(&engine->heap, file);
  }
  return rs_end(engine, RS_OK);
}

rs_status rs_project_remove(rs_engine *engine, rs_handle handle, const char *path) {
  rs_project *p = rs_begin_with_project(engine, handle);
  if (!p) return rs_end(engine, RS_BAD_CALL);
  rs_map_entry *entry = (rs_map_entry *)rs_map_find(&p->indexes, rs_str_of(path));
  if (!entry || !entry->value.number) {
    return rs_end(engine, rs_bad_call(engine, "The project has no file at that path"));
  }
  rs_project_file **place = &p->files.items[entry->value.number - 1];
  rs_project_file *last = p->files.items[--p->files.count];
  ((rs_map_entry *)rs_map_find(&p->indexes, last->document.file.source.path))->value.number = entry->value.number;
  entry->value.number = 0;
  note_change(p);
  free_file(&engine->heap, *place);
  *place = last;
  return rs_end(engine, RS_OK);
}

static rs_project_files claimed_by(rs_engine *engine, rs_project *project, const rs_format *format) {
  rs_project_files files = {0};
  rs_configure(project);
  for (uint32_t i = 0; i < project->files.count; i++) {
    rs_project_file *file = project->files.items[i];
    if (file->left_out) continue;
    for (size_t k = 0; !file->format && k < rs_format_count; k++) {
      if (rs_formats[k]->claims(&file->document.file)) file->format = rs_formats[k];
    }
    if (file->format == format) RS_PUSH(&engine->scratch, &files, file);
  }
  return files;
}

rs_project_files rs_files_of(rs_engine *engine, rs_project *project, const rs_format *format) {
  if (format != &rs_moves_format && format != &rs_rig_format) return claimed_by(engine, project, format);
  /* The rigs' format, too, has to know which of its files are packs. */
  rs_project_files moves = claimed_by(engine, project, &rs_moves_format);
  rs_add_projects_as_packs(&engine->scratch, project, &moves);
  return format == &rs_moves_format ? moves : claimed_by(engine, project, format);
}

static rs_survey survey_clips_in(rs_arena *arena, rs_engine *engine, rs_project *project) {
  rs_survey survey = {.sink.arena = arena};
  for (size_t i = 0; i < rs_format_count; i++) {
    if (rs_formats[i]->list_clips) rs_formats[i]->list_clips(&survey, rs_files_of(engine, project, rs_formats[i]));
  }
  return survey;
}

rs_survey rs_survey_clips(rs_engine *engine, rs_project *project) {
  return survey_clips_in(&engine->scratch, engine, project);
}

const rs_found_clip *rs_topmost_clip(rs_engine *engine, rs_project *project, rs_str name) {
  rs_arena *arena = &project->catalogue;
  if (project->clips_by_name.count == 0) {
    rs_arena_release(arena);
    rs_survey survey = survey_clips_in(arena, engine, project);
    rs_found_clips clips = rs_topmost_clips(arena, survey.clips);
    project->broken_clip_files = survey.broken;
    for (uint32_t i = 0; i < clips.count; i++) {
      rs_map_put(arena, &project->clips_by_name, clips.items[i].source->name, &clips.items[i]);
    }
  }
  return rs_map_get(&project->clips_by_name, name);
}

static void write_verdicts(rs_writer *reply, const rs_survey *survey) {
  rs_write_open(reply, "verdicts", '[');
  for (uint32_t i = 0; i < survey->verdicts.count; i++) {
    rs_write_open(reply, NULL, '{');
    rs_write_string(reply, "file", survey->verdicts.items[i].file->source.path);
    rs_write_string(reply, "verdict", rs_str_of(survey->verdicts.items[i].verdict));
    rs_write_close(reply, '}');
  }
  rs_write_close(reply, ']');
}

rs_status rs_project_check(rs_engine *engine, rs_handle handle) {
  rs_project *p = rs_begin_with_project(engine, handle);
  if (!p) return rs_end(engine, RS_BAD_CALL);
  rs_survey survey;
  rs_diagnostics shown = rs_wanted_findings(engine, p, &survey);
  uint32_t accepted = rs_apply_baselines(engine, p, &shown);
  rs_write_open(&engine->reply, NULL, '{');
  rs_write_count(&engine->reply, "files", survey.files);
  rs_write_diagnostics(&engine->reply, "diagnostics", &engine->scratch, shown);
  if (accepted > 0) rs_write_count(&engine->reply, "accepted", accepted);
  if (survey.verdicts.count > 0) write_verdicts(&engine->reply, &survey);
  rs_write_close(&engine->reply, '}');
  return rs_end_with_project(engine, p, RS_OK);
}
