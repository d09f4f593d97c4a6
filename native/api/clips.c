/* Finds a project's clips by name, whatever their format. */
#include "api/project.h"

static bool replaces(const rs_found_clip *later, const rs_found_clip *earlier) {
  if (later->poseless != earlier->poseless) return earlier->poseless;
  if (later->file->layer != earlier->file->layer) return later->file->layer > earlier->file->layer;
  return !later->optional || earlier->optional;
}

rs_found_clips rs_topmost_clips(rs_arena *scratch, rs_found_clips all) {
  rs_found_clips clips = {0};
  rs_map indexes = {0};
  for (uint32_t i = 0; i < all.count && !scratch->heap->failed; i++) {
    rs_found_clip clip = all.items[i];
    bool added;
    rs_map_entry *entry = rs_map_add(scratch, &indexes, clip.source->name, &added);
    if (!entry || (added && !RS_PUSH(scratch, &clips, clip))) return (rs_found_clips){0};
    if (added) entry->value.number = clips.count - 1;
    rs_found_clip *held = entry->value.number < clips.count ? &clips.items[entry->value.number] : NULL;
    if (held && replaces(&clip, held)) *held = clip;
  }
  return clips;
}

rs_status rs_project_clips(rs_engine *engine, rs_handle handle) {
  rs_project *project = rs_begin_with_project(engine, handle);
  if (!project) return rs_end(engine, RS_BAD_CALL);
  rs_found_clips clips = rs_topmost_clips(&engine->scratch, rs_survey_clips(engine, project).clips);
  rs_write_open(&engine->reply, NULL, '[');
  for (uint32_t i = 0; i < clips.count; i++) rs_write_string(&engine->reply, NULL, clips.items[i].source->name);
  rs_write_close(&engine->reply, ']');
  return rs_end_with_project(engine, project, RS_OK);
}

/* An id is often given without its first parts: "walk" for "animation.moth.walk", "moth" for "demo:moth". */
static bool is_last_part(rs_str part, rs_str id) {
  if (part.length == 0 || id.length <= part.length) return false;
  char before = id.text[id.length - part.length - 1];
  return (before == '.' || before == ':') && rs_str_equal_any_case(rs_str_from(id, id.length - part.length), part);
}

rs_str rs_help_with_name(rs_arena *scratch, rs_strs names, rs_str name, const char *plural) {
  enum { MOST_LISTED = 8 };
  rs_speller speller = {.word = name};
  rs_str list = {0};
  if (name.length > 0) rs_speller_offer_all(&speller, names.items, names.count);
  for (uint32_t i = 0; i < names.count && speller.best.length == 0; i++) {
    rs_str id = names.items[i];
    if (is_last_part(name, id)) speller.best = id;
    if (i < MOST_LISTED) list = rs_str_format(scratch, "%.*s%s%.*s", RS_WHOLE(list), i ? ", " : "", RS_SHOW(id));
  }
  if (speller.best.length > 0) return rs_suggestion(scratch, &speller, NULL);
  if (names.count > MOST_LISTED) {
    list = rs_str_format(scratch, "%.*s and %u more", RS_WHOLE(list), (unsigned)(names.count - MOST_LISTED));
  }
  return rs_str_format(scratch, "The %s here are %.*s", plural, RS_WHOLE(list));
}

static rs_str help_with_clip(rs_arena *scratch, rs_found_clips clips, rs_str name) {
  rs_strs names = {0};
  for (uint32_t i = 0; i < clips.count; i++) RS_PUSH(scratch, &names, clips.items[i].source->name);
  return names.count > 0 ? rs_help_with_name(scratch, names, name, "clips") : rs_str_of("These files hold no clips");
}

static rs_status refuse_for(rs_engine *engine, const rs_diagnostics *causes, rs_str name) {
  rs_str message =
      rs_str_format(&engine->scratch, "The clip \"%.*s\" may be in a file that cannot be read", RS_SHOW(name));
  return rs_fail(engine, RS_BAD_CONTENT, message, (rs_str){0}, causes);
}

static rs_status refuse_name(rs_engine *engine, const rs_survey *survey, rs_str name) {
  rs_sink causes = {.arena = &engine->scratch};
  rs_append_likely_causes(&causes, survey, name);
  if (causes.found.count > 0) return refuse_for(engine, &causes.found, name);
  rs_str message = rs_str_format(&engine->scratch, "No clip is named \"%.*s\"", RS_SHOW(name));
  rs_str help = help_with_clip(&engine->scratch, rs_topmost_clips(&engine->scratch, survey->clips), name);
  return rs_fail(engine, RS_BAD_CALL, message, help, NULL);
}

rs_status rs_find_clip(rs_engine *engine, rs_project *project, rs_str name, rs_found_clip *found) {
  const rs_found_clip *topmost = rs_topmost_clip(engine, project, name);
  if (engine->heap.failed) return RS_NO_MEMORY;
  if (topmost) {
    *found = *topmost;
    rs_sink causes = {.arena = &engine->scratch};
    rs_append_overriding(&causes, project->broken_clip_files, topmost->file, name);
    return causes.found.count > 0 ? refuse_for(engine, &causes.found, name) : RS_OK;
  }
  rs_survey survey = rs_survey_clips(engine, project);
  return refuse_name(engine, &survey, name);
}

const rs_clip_source *rs_read_found_clip(rs_found_clip found, const rs_dialect *dialect, rs_sink *sink) {
  sink->source = &found.file->source;
  if (!found.dialect) return found.read(&found, NULL, sink);
  rs_span span = found.source->json->span;
  rs_diagnostics of_json = found.file->sink.found;
  for (uint32_t i = 0; i < of_json.count; i++) {
    rs_span at = of_json.items[i].place.span;
    if (at.start >= span.start && at.start < span.end) RS_PUSH(sink->arena, &sink->found, of_json.items[i]);
  }
  return rs_read_clip((rs_reader){sink, sink->arena, dialect ? dialect : found.dialect, found.molang},
                      found.source->json);
}

const rs_clip_source *rs_exportable_clip(rs_found_clip found, rs_bake_options options, rs_sink *sink) {
  sink->source = &found.file->source;
  return found.dialect ? rs_read_found_clip(found, NULL, sink) : found.read(&found, &options, sink);
}
