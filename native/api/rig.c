#include "api/rig.h"

#include "api/saved_bindings.h"
#include "rig/datapack/datapack.h"
#include "rig/player/player.h"
#include "rig/portable.h"
#include "rig/read.h"

static bool claims(rs_file *file) {
  rs_str path = file->source.path;
  return rs_str_ends_any_case(path, ".ajblueprint") || rs_str_ends_any_case(path, ".bbmodel") ||
         rs_str_ends_any_case(path, ".ajmodel");
}

static int by_start(const void *a, const void *b) {
  const rs_diagnostic *first = a;
  const rs_diagnostic *second = b;
  int order = RS_ORDER(first->place.span.start, second->place.span.start);
  return order ? order : rs_str_compare(first->message, second->message);
}

/* The reader's findings join those of the JSON, in the file's own sink, in the order of their places. */
const rs_rig *rs_rig_of(rs_project_file *file) {
  rs_file *json = &file->document.file;
  const rs_rig **kept = file->reading;
  if (kept) return *kept;
  file->reading = kept = RS_NEW(&file->arena, const rs_rig *);
  if (!kept) return NULL;
  const rs_json *root = rs_file_root(json);
  if (!root) rs_explain_compressed_rig(&json->sink);
  if (root && !file->arena.heap->failed) *kept = rs_read_rig(&json->sink, &file->arena, root);
  RS_SORT(&json->sink.found, by_start);
  return *kept;
}

void rs_add_rig_findings(rs_sink *sink, rs_project_file *file) {
  rs_rig_of(file);
  rs_append_findings(sink, file->document.file.sink.found);
}

static int by_layer_and_path(const void *a, const void *b) {
  const rs_file *first = &(*(rs_project_file *const *)a)->document.file;
  const rs_file *second = &(*(rs_project_file *const *)b)->document.file;
  return first->layer != second->layer ? RS_ORDER(first->layer, second->layer)
                                       : rs_str_compare(first->source.path, second->source.path);
}

static rs_project_files asked_about(rs_project_files files) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < files.count; i++) {
    if (!files.items[i]->document.file.context) files.items[kept++] = files.items[i];
  }
  files.count = kept;
  RS_SORT(&files, by_layer_and_path);
  return files;
}

rs_project_files rs_rig_files(rs_engine *engine, rs_project *project) {
  return asked_about(rs_files_of(engine, project, &rs_rig_format));
}

static void check(rs_survey *survey, rs_project_files files) {
  files = asked_about(files);
  survey->files += files.count;
  for (uint32_t i = 0; i < files.count; i++) {
    if (files.items[i]->is_pack) continue;
    rs_add_rig_findings(&survey->sink, files.items[i]);
    const rs_rig *rig = rs_rig_of(files.items[i]);
    if (!rig || !rig->is_for_baking || rig->settings.for_plugin || rs_saved_bindings(files.items[i])) continue;
    survey->sink.source = rig->source;
    rs_check_rig_for_game(&survey->sink, rig, rig->settings.target);
    rs_check_datapack(&survey->sink, survey->sink.arena, rig, rs_target_of(rig));
    rs_check_target(&survey->sink, rig, rs_target_of(rig));
  }
}

static void list_broken(rs_survey *survey, rs_project_files files) {
  for (uint32_t i = 0; i < files.count; i++) {
    const rs_file *file = &files.items[i]->document.file;
    if (!file->context && !rs_rig_of(files.items[i])) RS_PUSH(survey->sink.arena, &survey->broken, file);
  }
}

/* ---- Clips ---- */

/* `node` may be NULL. Whoever runs the clip tells of names without a value, knowing its inputs. */
static void add_findings_within(rs_sink *sink, rs_diagnostics sorted, const rs_json *node) {
  if (!node) return;
  uint32_t first = 0;
  for (uint32_t end = sorted.count; first < end;) {
    uint32_t middle = first + (end - first) / 2;
    if (sorted.items[middle].place.span.start < node->span.start) {
      first = middle + 1;
    } else {
      end = middle;
    }
  }
  for (uint32_t i = first; i < sorted.count && sorted.items[i].place.span.start < node->span.end; i++) {
    rs_rule rule = sorted.items[i].rule;
    if (rs_is_about_function_paths(rule) || rule == RS_RULE_RIG_UNSET_NAME) continue;
    RS_PUSH(sink->arena, &sink->found, sorted.items[i]);
  }
}

static const rs_clip_source *read_clip(const rs_found_clip *found, const rs_bake_options *for_export, rs_sink *sink) {
  const rs_rig *rig = rs_rig_of((rs_project_file *)found->file);
  const rs_rig_animation *animation = found->origin;
  add_findings_within(sink, found->file->sink.found, animation->clip.json);
  add_findings_within(sink, found->file->sink.found, rig->placeholders);
  return for_export ? rs_portable_clip(sink, rig, animation, *for_export) : &animation->clip;
}

/* A project that lies beside the animation file that was exported from it must not take the place of that file. */
static void list_clips(rs_survey *survey, rs_project_files files) {
  files = asked_about(files);
  list_broken(survey, files);
  for (uint32_t i = 0; i < files.count; i++) {
    const rs_file *file = &files.items[i]->document.file;
    const rs_rig *rig = rs_rig_of(files.items[i]);
    for (uint32_t k = 0; rig && k < rig->animations.count; k++) {
      const rs_rig_animation *animation = &rig->animations.items[k];
      rs_found_clip clip = {
          .file = file, .source = &animation->clip, .read = read_clip, .origin = animation, .optional = true};
      RS_PUSH(survey->sink.arena, &survey->clips, clip);
    }
  }
}

/* ---- Playing ---- */

/* A rig goes by its id, unless another has that too, as blueprints that keep the default one do. Then by its path. */
static void list_playables(rs_survey *survey, rs_project_files files) {
  rs_arena *arena = survey->sink.arena;
  rs_map uses = {0};
  files = asked_about(files);
  list_broken(survey, files);
  for (uint32_t i = 0; i < files.count; i++) {
    const rs_rig *rig = rs_rig_of(files.items[i]);
    rs_map_entry *entry = rig ? rs_map_add(arena, &uses, rig->settings.id, NULL) : NULL;
    if (entry) entry->value.number++;
  }
  for (uint32_t i = 0; i < files.count; i++) {
    const rs_rig *rig = rs_rig_of(files.items[i]);
    bool is_meant = rig && !files.items[i]->is_pack && (rig->is_for_baking || files.items[i]->document.file.named);
    const rs_map_entry *entry = is_meant ? rs_map_find(&uses, rig->settings.id) : NULL;
    if (!entry) continue;
    rs_str name = entry->value.number > 1 ? rig->source->path : rig->settings.id;
    RS_PUSH(arena, &survey->playables, (rs_playable){.name = name, .source = files.items[i]});
  }
}

static void *open_player(rs_stage *stage, const void *source) {
  rs_project_file *file = (rs_project_file *)source;
  rs_add_rig_findings(&stage->findings, file);
  return rs_open_rig_player(stage, rs_rig_of(file));
}

const rs_format rs_rig_format = {
    .claims = claims,
    .check = check,
    .list_broken = list_broken,
    .list_clips = list_clips,
    .player = &rs_rig_player,
    .list_playables = list_playables,
    .open_player = open_player,
};
