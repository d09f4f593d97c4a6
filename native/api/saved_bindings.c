#include "api/saved_bindings.h"

#include "api/rig.h"
#include "moves/export.h"

enum { VERSION = 1 };

const rs_json *rs_saved_bindings(rs_project_file *file) {
  const rs_rig *rig = file->format == &rs_rig_format ? rs_rig_of(file) : NULL;
  return rig ? rs_json_get(rs_json_get(rig->json, "export_options"), "rigsmith_bindings") : NULL;
}

bool rs_are_newer_bindings(const rs_json *saved) {
  return rs_json_float(rs_json_get(saved, "version"), VERSION + 1) > VERSION;
}

/* A text that Blockbench would not save as it is, such as one with CRLF, is stored as a JSON string. */
static rs_str saved_text(rs_arena *arena, const rs_json *saved) {
  rs_source source = {.text = rs_json_text(rs_json_get(saved, "compat"))};
  if (!rs_json_is_true(rs_json_get(saved, "escaped"))) return source.text;
  return rs_json_text(rs_json_parse(&(rs_sink){.arena = arena, .source = &source}, arena).root);
}

rs_file *rs_saved_compat(rs_arena *arena, const rs_file *model, const rs_json *saved) {
  rs_file *compat = rs_make_pack_file(arena, model->source.path, saved_text(arena, saved));
  if (compat) compat->source.path = rs_str_join(arena, model->source.path, rs_str_of("!/bindings.json"));
  return compat;
}

void rs_add_projects_as_packs(rs_arena *arena, const rs_project *project, rs_project_files *moves) {
  bool has_packs = false;
  for (uint32_t i = 0; i < moves->count; i++) {
    const rs_file *file = &moves->items[i]->document.file;
    has_packs |= !file->context && rs_str_contains_any_case(file->location, rs_str_of(RS_MOVES_FOLDER));
  }
  for (uint32_t i = 0; i < project->files.count; i++) {
    rs_project_file *held = project->files.items[i];
    const rs_file *file = &held->document.file;
    held->is_pack = !held->left_out && !file->context && (file->named || !has_packs) && rs_saved_bindings(held);
    if (held->is_pack) RS_PUSH(arena, moves, held);
  }
}

/* A clip with an error stays, and does nothing, so that its bindings are not blamed for it. */
static rs_exported_clips convert_clips(rs_sink *sink, rs_project_file *file, float tolerance) {
  rs_survey survey = {.sink.arena = sink->arena};
  rs_rig_format.list_clips(&survey, (rs_project_files){&file, 1, 1});
  rs_found_clips found = rs_topmost_clips(sink->arena, survey.clips);
  rs_exported_clips sound = {0};
  rs_exported_clips faulty = {0};
  for (uint32_t i = 0; i < found.count; i++) {
    uint32_t first = sink->found.count;
    const rs_clip_source *source = rs_exportable_clip(found.items[i], (rs_bake_options){0}, sink);
    bool is_sound = source && !rs_has_errors(sink, first);
    rs_exported_clip clip = {.file = found.items[i].file, .source = is_sound ? source : found.items[i].source};
    RS_PUSH(sink->arena, is_sound ? &sound : &faulty, clip);
  }
  rs_keep_relevant_to_moves(sink);
  rs_guess_rigs(sink, sound);
  for (uint32_t i = 0; i < sound.count && !sink->arena->heap->failed; i++) {
    if (rs_convert_for_moves(sink, &sound.items[i], (rs_conversion){.tolerance = tolerance})) continue;
    memset(&sound.items[i].converted, 0, sizeof sound.items[i].converted);
  }
  rs_report_foreign_bones(sink, sound);
  for (uint32_t i = 0; i < faulty.count; i++) RS_PUSH(sink->arena, &sound, faulty.items[i]);
  return sound;
}

static void add_file(rs_saved_pack *pack, const rs_file *model, const rs_file *made, rs_str path) {
  rs_arena *arena = pack->sink.arena;
  rs_project_file *file = &pack->files[pack->count++];
  *file = (rs_project_file){
      .document = {.file = *made, .arena.heap = arena->heap}, .format = &rs_moves_format, .arena.heap = arena->heap};
  file->document.file.location = rs_str_format(arena, "%.*s!/%.*s", RS_WHOLE(model->location), RS_WHOLE(path));
  file->document.file.layer = model->layer;
}

static void make_pack(rs_saved_pack *pack, rs_project_file *file, const rs_json *saved) {
  rs_arena *arena = &file->arena;
  const rs_file *model = &file->document.file;
  float tolerance = rs_json_float(rs_json_get(saved, "tolerance"), 0);
  rs_made_files made = {0};
  rs_exported_clips clips = convert_clips(&pack->sink, file, tolerance >= 0.001F ? tolerance : 0.1F);
  if (!arena->heap->failed) rs_make_animation_files(arena, clips, &made);
  rs_file *compat = rs_saved_compat(arena, model, saved);
  if (!compat || arena->heap->failed) return;
  if (made.count > 0) {
    made.items[0]->source.path = rs_str_join(arena, model->source.path, rs_str_of("!/clips.json"));
    add_file(pack, model, made.items[0], made.items[0]->location);
    rs_moves_file *read = rs_read_moves_file(&pack->files[0].arena, &pack->files[0].document.file);
    /* What is amiss in a clip has been reported at its source. */
    if (read && !read->skipped) read->sink.found.count = 0;
    pack->files[0].reading = read;
  }
  rs_str name = rs_json_text(rs_json_get(saved, "name"));
  rs_str stem = rs_pack_file_stem(arena, name.length > 0 ? name : model->location);
  add_file(pack, model, compat, rs_str_format(arena, RS_MOVES_FOLDER "compat/%.*s.json", RS_WHOLE(stem)));
}

static rs_saved_pack *new_pack(rs_project_file *file) {
  const rs_json *saved = rs_saved_bindings(file);
  rs_saved_pack *pack = saved ? RS_NEW(&file->arena, rs_saved_pack) : NULL;
  if (!pack) return NULL;
  *pack = (rs_saved_pack){.sink = {.arena = &file->arena, .source = &file->document.file.source}};
  if (rs_are_newer_bindings(saved)) {
    rs_report(&pack->sink, RS_RULE_RIG_DATA_VERSION, rs_json_head(saved),
              "This project's bindings were saved by a newer Rigsmith, and are not read");
    rs_help(&pack->sink, "Update Rigsmith; until then they stay in the file as they are");
  } else {
    make_pack(pack, file, saved);
  }
  return pack;
}

rs_saved_pack *rs_pack_of(rs_project_file *file) {
  if (!file->pack) file->pack = new_pack(file);
  for (uint32_t i = 0; file->pack && i < file->pack->count; i++) {
    file->pack->files[i].document.file.settings = file->document.file.settings;
    file->pack->files[i].baseline = file->baseline;
  }
  return file->pack;
}
