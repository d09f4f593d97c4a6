/* Makes one Bedrock animation file of a project's clips. */
#include "api/export.h"
#include "api/rig.h"
#include "clip/convert.h"
#include "clip/reader.h"

typedef struct {
  rs_arena *arena;
  rs_sink sink;
  rs_conversion conversion;
  rs_writer text;
  rs_writer *report;
  rs_map reported; /* What has been said for one clip, and need not be for the next. */
} exporter;

/* ---- Which clips, under which ids ---- */

typedef struct {
  rs_str id;
  rs_found_clip found;
} chosen_clip;
typedef RS_LIST(chosen_clip) chosen_clips;

/* The game loads only ids that begin with "animation.", and all its packs share them. */
static rs_str id_of(rs_arena *arena, rs_found_clip found) {
  static const char PREFIX[] = "animation.";
  rs_str name = found.source->name;
  bool prefixed = name.length >= sizeof PREFIX && rs_str_has_prefix(name, PREFIX);
  if (prefixed) name = rs_str_from(name, sizeof PREFIX - 1);
  if (!rs_is_plain_name(name, ".-")) name = rs_path_name(arena, name);
  rs_str owner = rs_str_of("");
  if (!prefixed) owner = rs_str_join(arena, rs_path_name_of_file(arena, found.file->source.path), rs_str_of("."));
  return rs_str_format(arena, "%s%.*s%.*s", PREFIX, RS_WHOLE(owner), RS_WHOLE(name));
}

static rs_place place_of(rs_found_clip found) {
  const rs_json *name = found.dialect ? NULL : rs_json_get(found.source->json, "name");
  return (rs_place){&found.file->source, name ? name->span : rs_json_head(found.source->json)};
}

/* Of two with one id, that of the higher layer is meant to win. Within a layer it is a mistake. */
static void contend(rs_sink *sink, chosen_clip *held, rs_found_clip found) {
  if (found.file->layer == held->found.file->layer) {
    rs_report_at(sink, RS_RULE_DUPLICATE_ID, place_of(found), "Two clips would be \"%.*s\", so this one is left out",
                 RS_SHOW(held->id));
    rs_help(sink, "Rename one of them");
    rs_relate(sink, place_of(held->found), "the other one");
  }
  if (found.file->layer > held->found.file->layer) held->found = found;
}

/* A folder of rigs may also hold what was exported from them, which must not come back in. */
static chosen_clips choose(exporter *e, rs_found_clips all, bool has_rigs) {
  chosen_clips chosen = {0};
  rs_map indexes = {0};
  for (uint32_t i = 0; i < all.count && !e->arena->heap->failed; i++) {
    rs_found_clip found = all.items[i];
    if (found.poseless || (found.dialect && (found.optional || (has_rigs && !found.file->named)))) continue;
    chosen_clip clip = {id_of(e->arena, found), found};
    bool added;
    rs_map_entry *entry = rs_map_add(e->arena, &indexes, clip.id, &added);
    if (!entry) break;
    if (added) {
      entry->value.number = chosen.count;
      RS_PUSH(e->arena, &chosen, clip);
    } else if (entry->value.number < chosen.count) {
      contend(&e->sink, &chosen.items[entry->value.number], found);
    }
  }
  return chosen;
}

/* ---- One clip ---- */

static bool is_first_time(exporter *e, rs_str subject) {
  bool added = false;
  rs_map_add(e->arena, &e->reported, subject, &added);
  return added;
}

/* The game refuses some characters, and takes names that differ only in letter case for one. */
static void name_bones(exporter *e, rs_clip_source *clip) {
  rs_map taken = {.any_case = true};
  for (uint32_t i = 0; i < clip->bones.count; i++) {
    rs_bone_source *bone = &clip->bones.items[i];
    rs_str name = rs_is_plain_name(bone->name, ".-") ? bone->name : rs_path_name(e->arena, bone->name);
    while (rs_map_put(e->arena, &taken, name, bone)) {
      name = rs_str_format(e->arena, "%.*s_%u", RS_WHOLE(name), (unsigned)i + 1);
    }
    if (rs_str_equal(name, bone->name)) continue;
    if (is_first_time(e, bone->name)) {
      rs_report(&e->sink, RS_RULE_ODD_NAME, bone->span,
                "Bedrock cannot have a bone \"%.*s\" here, so it is written as \"%.*s\"", RS_SHOW(bone->name),
                RS_SHOW(name));
      rs_help(&e->sink, "Give it that name in the geometry, or a name of its own, of the letters a to z, digits and _");
    }
    bone->name = name;
  }
}

static void report_instructions(rs_sink *sink, const rs_clip_source *clip) {
  for (uint32_t i = 0; i < clip->events.count; i++) {
    const rs_event *event = &clip->events.items[i];
    if (event->entries.count == 0 || event->entries.items->kind != RS_ENTRY_TEXT) continue;
    rs_report(sink, RS_RULE_NOT_CARRIED, event->span, "The timeline of \"%.*s\" is for a mod, and is left out",
              RS_SHOW(clip->name));
    rs_help(sink, "Bedrock's timeline holds Molang; write it again in the exported file");
    return;
  }
}

static void report_clip(rs_writer *report, chosen_clip clip, const rs_converted *converted) {
  rs_write_open(report, NULL, '{');
  rs_write_string(report, "id", clip.id);
  rs_write_string(report, "name", clip.found.source->name);
  rs_write_string(report, "file", clip.found.file->source.path);
  rs_write_count(report, "kept", converted->kept);
  rs_write_count(report, "baked", converted->baked);
  rs_write_count(report, "keyframes", converted->keys);
  rs_write_float(report, "difference", converted->error);
  rs_write_close(report, '}');
}

/* A rig's clips share the findings of its placeholders. */
static void drop_repeats(exporter *e, uint32_t first) {
  rs_diagnostics *found = &e->sink.found;
  uint32_t kept = first;
  for (uint32_t i = first; i < found->count; i++) {
    rs_diagnostic finding = found->items[i];
    rs_str key = rs_str_format(e->arena, "%u %u %.*s", (unsigned)finding.rule, (unsigned)finding.place.span.start,
                               RS_WHOLE(finding.place.source->path));
    if (is_first_time(e, key)) found->items[kept++] = finding;
  }
  found->count = kept;
}

static void export_clip(exporter *e, chosen_clip clip) {
  uint32_t reported = e->sink.found.count;
  const rs_clip_source *source = rs_exportable_clip(clip.found, e->conversion.bake, &e->sink);
  bool usable = source && !rs_has_errors(&e->sink, reported);
  drop_repeats(e, reported);
  rs_converted converted;
  if (!usable || !rs_convert_clip(&e->sink, source, e->conversion, &converted)) return;
  name_bones(e, &converted.clip);
  report_instructions(&e->sink, source);
  rs_write_key(&e->text, clip.id);
  rs_write_open(&e->text, NULL, '{');
  rs_write_clip(&e->text, &converted.clip, &rs_bedrock_dialect);
  rs_write_clip_playback(&e->text, source);
  rs_write_close(&e->text, '}');
  report_clip(e->report, clip, &converted);
}

/* ---- The file ---- */

static rs_status write_file(rs_engine *engine, exporter *e, chosen_clips clips, rs_str name) {
  rs_output output = rs_new_output(engine);
  e->report = &output.report;
  rs_write_open(e->report, NULL, '{');
  rs_write_open(e->report, "clips", '[');
  rs_write_open(&e->text, NULL, '{');
  rs_write_string(&e->text, "format_version", rs_str_of("1.8.0"));
  rs_write_open(&e->text, "animations", '{');
  for (uint32_t i = 0; i < clips.count && !engine->heap.failed; i++) export_clip(e, clips.items[i]);
  for (uint32_t i = 0; i < clips.count; i++) {
    const rs_file *file = clips.items[i].found.file;
    if (i == 0 || file != clips.items[i - 1].found.file) rs_require_utf8(&e->sink, file);
  }
  rs_write_close(&e->text, '}');
  rs_write_close(&e->text, '}');
  rs_write_close(e->report, ']');
  rs_write_close(e->report, '}');
  rs_output_pack *pack = rs_output_add_pack(&output, (rs_output_pack){.kind = RS_LOOSE_FILES, .folder = ""});
  rs_output_begin_source(&output, rs_str_join(e->arena, rs_str_of("bedrock "), name));
  rs_output_add_file(&output, pack, name, rs_written(&e->text));
  rs_writer_release(&e->text);
  return rs_finish_export(engine, &output, e->sink.found);
}

static rs_status export_bedrock(rs_engine *engine, rs_project *project, rs_str name, rs_conversion conversion) {
  rs_arena *arena = &engine->scratch;
  exporter e = {arena, {.arena = arena}, conversion, .text = {.heap = &engine->heap, .indented = true}};
  rs_survey survey = rs_survey_clips(engine, project);
  bool has_rigs = rs_rig_files(engine, project).count > 0;
  for (uint32_t i = 0; i < survey.broken.count; i++) {
    const rs_file *file = survey.broken.items[i];
    bool is_rig = ((const rs_project_file *)file)->format == &rs_rig_format;
    if (is_rig || file->named || !has_rigs) rs_append_findings(&e.sink, file->sink.found);
  }
  chosen_clips clips = choose(&e, survey.clips, has_rigs);
  if (clips.count == 0 && !rs_has_errors(&e.sink, 0)) {
    return rs_fail(engine, RS_BAD_CALL, rs_str_of("There is no animation to export"),
                   rs_str_of("Give an .ajblueprint or a .bbmodel that has animations"), NULL);
  }
  return write_file(engine, &e, clips, name);
}

rs_status rs_export_bedrock(rs_engine *engine, rs_handle handle, const char *name, double tolerance, const char *inputs,
                            uint32_t seed) {
  rs_project *project = rs_begin_with_project(engine, handle);
  if (!project) return rs_end(engine, RS_BAD_CALL);
  rs_str file = rs_str_of(name);
  rs_conversion conversion = {.dialect = &rs_bedrock_dialect};
  rs_status status = rs_read_bake_options(engine, inputs, seed, &conversion.bake);
  if (status != RS_OK) return rs_end(engine, status);
  if (!(tolerance == 0 || (tolerance >= 1e-4 && tolerance <= 1e6))) {
    status = rs_bad_call(engine, "A tolerance must be from 0.0001 to a million");
  } else if (!rs_path_is_inner(file)) {
    status = rs_fail(engine, RS_BAD_CALL,
                     rs_str_format(&engine->scratch, "An animation file cannot be named \"%.*s\"", RS_SHOW(file)),
                     rs_str_of("Name it as in door.animation.json"), NULL);
  } else {
    conversion.tolerance = (float)tolerance;
    status = export_bedrock(engine, project, file, conversion);
  }
  return rs_end_with_project(engine, project, status);
}
