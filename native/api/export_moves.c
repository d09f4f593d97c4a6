/* Exports a project's clips, of any format, as a Moves pack. */
#include "api/export.h"
#include "api/moves.h"
#include "api/rig.h"
#include "api/saved_bindings.h"
#include "json/draft.h"
#include "moves/bind.h"
#include "moves/export.h"
#include "moves/retarget.h"

typedef struct {
  rs_engine *engine;
  rs_arena *scratch;
  const rs_json *options;
  const rs_json *saved; /* The bindings and settings that the plugin saved in a source, or NULL. */
  rs_sink sink;
  const rs_java_version *version;
  const rs_dialect *dialect; /* NULL: each file's own. */
  rs_source_rig rig;
  rs_conversion conversion;
  rs_str name;
  rs_exported_clips clips;
  rs_made_files files;
} exporter;

static rs_status refuse(const exporter *e, rs_status status, const char *message, const char *help) {
  return rs_fail(e->engine, status, rs_str_of(message), rs_str_of(help), NULL);
}

static bool read_amount(const rs_json *option, double least, float *amount) {
  if (option && !(option->type == RS_JSON_NUMBER && option->as.number >= least && option->as.number <= 1e6)) {
    return false;
  }
  if (option) *amount = (float)option->as.number;
  return true;
}

/* What the call does not say is as in the source's last export from Blockbench. */
static const rs_json *setting(const exporter *e, const char *key) {
  const rs_json *given = rs_json_get(e->options, key);
  return given ? given : rs_json_get(e->saved, key);
}

static rs_status read_options(exporter *e) {
  rs_str minecraft = rs_json_text(setting(e, "minecraft"));
  rs_str dialect = rs_json_text(rs_json_get(e->options, "dialect"));
  rs_str rig = rs_json_text(rs_json_get(e->options, "rig"));
  e->version = minecraft.length > 0 ? rs_chosen_version(e->engine, minecraft, rs_java_oldest()) : rs_java_newest();
  e->dialect = rs_find_dialect(dialect);
  e->rig = (rs_source_rig)rs_word_rank("moves bedrock", rig);
  e->conversion.tolerance = 0.1F;
  if (!e->version) return RS_BAD_CALL;
  if (dialect.length > 0 && !e->dialect) {
    return refuse(e, RS_BAD_CALL, "There is no such dialect", "The dialects are bedrock, geckolib and moves");
  }
  if (rig.length > 0 && !e->rig) {
    return refuse(e, RS_BAD_CALL, "There is no such rig", "The rigs are bedrock and moves");
  }
  if (!read_amount(setting(e, "tolerance"), 0.001, &e->conversion.tolerance)) {
    return refuse(e, RS_BAD_CALL, "The tolerance must be a number from 0.001 up",
                  "It is in degrees or pixels; the default is 0.1");
  }
  bool has_length = read_amount(rs_json_get(e->options, "length"), 0, &e->conversion.length);
  return has_length ? RS_OK : rs_bad_call(e->engine, "A length must be a number of seconds, and not negative");
}

/* ---- Clips ---- */

static int by_place(const void *a, const void *b) {
  const rs_found_clip *first = a;
  const rs_found_clip *second = b;
  int order = RS_ORDER(first->file->layer, second->file->layer);
  if (!order) order = rs_str_compare(first->file->location, second->file->location);
  return order ? order : RS_ORDER(first->source->json->span.start, second->source->json->span.start);
}

static void report_namesakes(exporter *e, rs_found_clips all, const rs_map *chosen) {
  for (uint32_t i = 0; i < all.count; i++) {
    const rs_found_clip *clip = &all.items[i];
    const rs_found_clip *winner = rs_map_get(chosen, clip->source->name);
    if (!winner || winner->source == clip->source || clip->poseless) continue;
    rs_report_at(&e->sink, RS_RULE_NOT_CARRIED, (rs_place){&clip->file->source, rs_json_head(clip->source->json)},
                 "This \"%.*s\" is left out, because a pack can have only one clip of a name",
                 RS_SHOW(clip->source->name));
    rs_help(&e->sink, "Rename one of the two");
    rs_relate(&e->sink, (rs_place){&winner->file->source, rs_json_head(winner->source->json)}, "this one is exported");
  }
}

/* Only Moves has "face", so that shows a clip of its own outside a pack. */
static bool is_written_for_moves(const rs_found_clip *found) {
  return found->dialect == &rs_moves_dialect || (found->dialect && rs_json_get(found->source->json, "face"));
}

static void add_clip(exporter *e, rs_found_clip found) {
  if (found.dialect && e->dialect) {
    found.dialect = e->dialect;
  } else if (is_written_for_moves(&found)) {
    found.dialect = &rs_meant_moves_dialect;
    found.molang = (rs_molang_context){.engine = RS_NEWEST, .owner = RS_IN_ANIMATION};
  }
  bool for_moves = found.dialect && found.dialect->numbers_only;
  const rs_clip_source *source = rs_exportable_clip(found, e->conversion.bake, &e->sink);
  rs_source_rig rig =
      e->rig == RS_RIG_UNKNOWN && for_moves && source && !rs_bedrock_sign(source) ? RS_RIG_OF_MOVES : e->rig;
  if (source) RS_PUSH(e->scratch, &e->clips, (rs_exported_clip){found.file, source, rig, .converted.kept = 0});
}

static void report_unusable_files(exporter *e, rs_broken_files broken, bool wants_all) {
  for (uint32_t i = 0; i < broken.count; i++) {
    bool bears = wants_all;
    for (uint32_t k = 0; !bears && k < e->clips.count; k++) {
      bears = rs_may_override(broken.items[i], e->clips.items[k].file, e->clips.items[k].source->name);
    }
    if (bears) rs_append_findings(&e->sink, broken.items[i]->sink.found);
  }
  for (uint32_t i = 0; i < e->clips.count; i++) {
    const rs_file *file = e->clips.items[i].file;
    if (i == 0 || file != e->clips.items[i - 1].file) rs_require_utf8(&e->sink, file);
  }
}

static rs_status choose_clips(exporter *e, rs_project *project) {
  const rs_json *names = rs_json_get(e->options, "clips");
  rs_survey survey = rs_survey_clips(e->engine, project);
  rs_found_clips top = rs_topmost_clips(e->scratch, survey.clips);
  rs_map chosen = {0};
  rs_map wanted = {0};
  RS_SORT(&top, by_place);
  RS_EACH_CHILD (name, names) rs_map_add(e->scratch, &wanted, rs_json_text(name), NULL);
  for (uint32_t i = 0; i < top.count; i++) {
    if (top.items[i].poseless || (wanted.count > 0 && !rs_map_find(&wanted, top.items[i].source->name))) continue;
    rs_map_put(e->scratch, &chosen, top.items[i].source->name, &top.items[i]);
    add_clip(e, top.items[i]);
  }
  RS_EACH_CHILD (name, names) {
    rs_found_clip found;
    rs_status status =
        rs_map_get(&chosen, rs_json_text(name)) ? RS_OK : rs_find_clip(e->engine, project, rs_json_text(name), &found);
    if (status != RS_OK) return status;
  }
  report_unusable_files(e, survey.broken, wanted.count == 0);
  report_namesakes(e, survey.clips, &chosen);
  if (e->clips.count > 0 || rs_has_errors(&e->sink, 0)) return RS_OK;
  return refuse(e, RS_BAD_CALL, "There are no clips to export",
                "Give an animation file, a pack that has some, or a .bbmodel");
}

static void convert_clips(exporter *e) {
  rs_keep_relevant_to_moves(&e->sink);
  if (rs_has_errors(&e->sink, 0)) return;
  rs_guess_rigs(&e->sink, e->clips);
  for (uint32_t i = 0; i < e->clips.count && !e->engine->heap.failed; i++) {
    rs_convert_for_moves(&e->sink, &e->clips.items[i], e->conversion);
  }
  rs_report_foreign_bones(&e->sink, e->clips);
}

/* ---- The compat file ---- */

/* A project's own bindings stand in for a compat file, unless only some of the clips that they name are wanted. */
static rs_status take_saved(exporter *e, rs_project *project, rs_file **compat) {
  if (*compat || rs_json_size(rs_json_get(e->options, "clips")) > 0) return RS_OK;
  rs_project_files files = rs_rig_files(e->engine, project);
  for (uint32_t i = 0; i < files.count; i++) {
    const rs_file *model = &files.items[i]->document.file;
    const rs_json *saved = rs_saved_bindings(files.items[i]);
    if (!saved) continue;
    bool is_newer = rs_are_newer_bindings(saved);
    if (is_newer || e->saved) {
      const char *cause = is_newer ? "that a newer Rigsmith saved" : "and so has another of the sources";
      return rs_fail(e->engine, RS_BAD_CONTENT,
                     rs_str_format(e->scratch, "%.*s has bindings %s", RS_SHOW(model->source.path), cause),
                     rs_str_of(is_newer ? "Update Rigsmith, or give a compat file with --compat"
                                        : "Export the projects one at a time, or give a compat file with --compat"),
                     NULL);
    }
    e->saved = saved;
    *compat = rs_saved_compat(e->scratch, model, saved);
    if (!*compat) return RS_NO_MEMORY;
  }
  return RS_OK;
}

static rs_status add_binding(exporter *e, rs_binder *binder, rs_str binding) {
  if (!rs_bind(binder, binding)) {
    rs_str message =
        rs_str_format(e->scratch, "Cannot bind \"%.*s\": %.*s", RS_SHOW(binding), RS_WHOLE(binder->refusal));
    return rs_fail(e->engine, RS_BAD_CALL, message, binder->remedy, NULL);
  }
  rs_strs names = {0};
  for (uint32_t i = 0; i < e->clips.count; i++) {
    rs_str name = e->clips.items[i].source->name;
    bool is_sided = binder->on_arm && rs_str_starts(name, binder->clip);
    if (rs_str_equal(name, binder->clip) ||
        (is_sided && rs_word_rank("_left _right", rs_str_from(name, binder->clip.length)))) {
      return RS_OK;
    }
    RS_PUSH(e->scratch, &names, name);
  }
  rs_str message =
      rs_str_format(e->scratch, "Nothing was written, because \"%.*s\" binds a clip that is not among those exported",
                    RS_SHOW(binding));
  return rs_fail(e->engine, RS_BAD_CONTENT, message, rs_help_with_name(e->scratch, names, binder->clip, "clips"), NULL);
}

/* `text` is a format 2 file that loads. */
static rs_status add_bindings(exporter *e, rs_str *text) {
  rs_source source = {.text = *text};
  const rs_json *parsed = rs_json_parse(&(rs_sink){.arena = e->scratch, .source = &source}, e->scratch).root;
  if (!parsed) return RS_NO_MEMORY;
  rs_json root = rs_draft_copy(e->scratch, parsed);
  rs_binder binder = {.arena = e->scratch, .root = &root};
  RS_EACH_CHILD (binding, rs_json_get(e->options, "bind")) {
    rs_status status = add_binding(e, &binder, rs_json_text(binding));
    if (status != RS_OK) return status;
  }
  rs_writer writer = {.heap = &e->engine->heap, .indented = true};
  rs_write_json(&writer, NULL, &root, source.text);
  *text = rs_str_copy(e->scratch, rs_written(&writer));
  rs_writer_release(&writer);
  return RS_OK;
}

static rs_status make_compat(exporter *e, rs_file *given) {
  bool binds = rs_json_size(rs_json_get(e->options, "bind")) > 0;
  bool changed = !given;
  rs_str text = given ? rs_migrate_file(e->engine, &e->sink, given, &changed) : rs_str_of("{\"format_version\": 2}");
  if (text.length == 0) return RS_BAD_CONTENT;
  rs_status status = binds || !given ? add_bindings(e, &text) : RS_OK;
  if (status != RS_OK) return status;
  rs_str stem = given && !setting(e, "name") ? rs_pack_file_stem(e->scratch, given->location) : e->name;
  rs_file *file = rs_make_pack_file(
      e->scratch, rs_str_format(e->scratch, RS_MOVES_FOLDER "compat/%.*s.json", RS_WHOLE(stem)), text);
  /* While it is the author's own text, findings can point at the author's file. */
  if (file && given && !changed && !binds) file->source.path = given->source.path;
  return file && RS_PUSH(e->scratch, &e->files, file) ? RS_OK : RS_NO_MEMORY;
}

/* ---- The pack ---- */

static void write_report(const exporter *e, rs_writer *report, bool binds) {
  rs_write_open(report, NULL, '{');
  rs_write_string(report, "minecraft", rs_str_of(e->version->name));
  rs_write_float(report, "tolerance", e->conversion.tolerance);
  rs_write_count(report, "seed", e->conversion.bake.seed);
  rs_write_bool(report, "binds", binds);
  rs_write_open(report, "clips", '[');
  for (uint32_t i = 0; i < e->clips.count; i++) {
    const rs_exported_clip *clip = &e->clips.items[i];
    rs_write_open(report, NULL, '{');
    rs_write_string(report, "name", clip->source->name);
    rs_write_string(report, "rig", rs_str_of(clip->rig == RS_RIG_OF_BEDROCK ? "bedrock" : "moves"));
    rs_write_count(report, "kept", clip->converted.kept);
    rs_write_count(report, "baked", clip->converted.baked);
    rs_write_count(report, "keys", clip->converted.keys);
    rs_write_float(report, "error", clip->converted.error);
    rs_write_bool(report, "random", clip->converted.random);
    rs_write_close(report, '}');
  }
  rs_write_close(report, ']');
  rs_write_close(report, '}');
}

static rs_status finish(exporter *e, bool binds) {
  rs_output output = rs_new_output(e->engine);
  rs_str description = rs_str_format(e->scratch, "%.*s, for Punchy! Moves", RS_WHOLE(e->name));
  rs_output_pack *pack = rs_output_add_pack(
      &output,
      (rs_output_pack){.kind = RS_RESOURCE_PACK, .folder = "", .version = e->version, .description = description});
  rs_output_begin_source(&output, rs_str_format(e->scratch, "moves %.*s", RS_WHOLE(e->name)));
  for (uint32_t i = 0; i < e->files.count; i++) {
    rs_output_add_file(&output, pack, e->files.items[i]->location, e->files.items[i]->source.text);
  }
  write_report(e, &output.report, binds);
  return rs_finish_export(e->engine, &output, e->sink.found);
}

static rs_status export_moves(exporter *e, rs_project *project, rs_file *compat) {
  rs_status status = read_options(e);
  if (status == RS_OK) status = choose_clips(e, project);
  if (status != RS_OK) return status;
  convert_clips(e);
  if (e->engine->heap.failed) return RS_NO_MEMORY;
  if (rs_has_errors(&e->sink, 0)) return finish(e, false);
  rs_str name = rs_json_text(setting(e, "name"));
  e->name = rs_pack_file_stem(e->scratch, name.length > 0 ? name : e->clips.items[0].file->location);
  rs_make_animation_files(e->scratch, e->clips, &e->files);
  status = make_compat(e, compat);
  if (status != RS_OK) return status;
  rs_check_made_files(&e->sink, e->files, rs_moves_context_files(e->engine, project));
  /* A file that binds nothing has only its version. */
  return finish(e, rs_json_size(rs_file_root(e->files.items[e->files.count - 1])) > 1);
}

rs_status rs_export_moves(rs_engine *engine, rs_handle handle, rs_handle holder, const char *options,
                          const char *inputs, uint32_t seed) {
  rs_project *with_compat = rs_begin_with_project(engine, holder);
  rs_project *project = with_compat ? rs_begin_with_project(engine, handle) : NULL;
  exporter e = {engine, &engine->scratch, project ? rs_read_options(engine, options) : NULL, NULL,
                .sink.arena = &engine->scratch};
  rs_status status = e.options ? rs_read_bake_options(engine, inputs, seed, &e.conversion.bake) : RS_BAD_CALL;
  rs_file *given = with_compat && with_compat->files.count > 0 ? &with_compat->files.items[0]->document.file : NULL;
  rs_file *compat = given;
  if (status == RS_OK) status = take_saved(&e, project, &compat);
  if (status == RS_OK) status = export_moves(&e, project, compat);
  for (uint32_t i = 0; i < e.files.count; i++) rs_file_forget(e.files.items[i]);
  if (compat && (compat != given || engine->heap.failed)) rs_file_forget(compat);
  return rs_end_with_project(engine, project, status);
}
