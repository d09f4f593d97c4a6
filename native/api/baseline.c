/* Compares the findings of a check with the baselines, and writes those anew. */
#include "api/config.h"
#include "base/accents.h"
#include "config/paths.h"

/* A file that cannot be parsed hides all else that is wrong in it, so that is never accepted. */
static bool is_comparable(const rs_file *file) { return file->json.root && !rs_is_config_file(file); }

/* Entries that are only found are kept as long as the baseline is, so they live in its arena. */
static rs_baseline_entry *entry_for(rs_project *project, const rs_diagnostic *finding) {
  const rs_project_file *file = (const rs_project_file *)finding->place.source;
  if (!file->baseline || !is_comparable(&file->document.file)) return NULL;
  return rs_baseline_entry_for(&project->configured, file->baseline, finding);
}

/* Counts the findings into their entries, and returns the entry of each. NULL when there is no baseline or memory. */
static rs_baseline_entry **tally(rs_engine *engine, rs_project *project, rs_diagnostics findings) {
  if (engine->heap.failed || !project->configuration || project->configuration->baselines.count == 0) return NULL;
  project->is_configured = false; /* The next call reads the baselines again, without these counts. */
  rs_baseline_entry **entries = RS_NEW_ARRAY(&engine->scratch, rs_baseline_entry *, (size_t)findings.count + 1);
  for (uint32_t i = 0; entries && i < findings.count; i++) {
    entries[i] = entry_for(project, &findings.items[i]);
    if (entries[i]) entries[i]->found++;
  }
  return engine->heap.failed ? NULL : entries;
}

static rs_map files_by_location(rs_arena *scratch, const rs_project *project) {
  rs_map files = {0};
  for (uint32_t i = 0; i < project->files.count; i++) {
    const rs_project_file *file = project->files.items[i];
    rs_map_put(scratch, &files, rs_with_accents_apart(scratch, file->document.file.location), file);
  }
  return files;
}

/* Whether this check has seen all that there is to find for an entry. A file that is not here is only known to be gone
 * when the baseline's whole folder was read. Archives in a folder are not read. */
static bool is_decided(rs_arena *scratch, const rs_map *files, const rs_baseline *baseline, rs_str name) {
  rs_str location = rs_str_join(scratch, rs_folder_of(baseline->file->location), name);
  const rs_project_file *held = rs_map_get(files, rs_with_accents_apart(scratch, location));
  if (!held) {
    return !baseline->file->context && !baseline->file->named && !rs_str_contains_any_case(name, rs_str_of("!/"));
  }
  const rs_file *file = &held->document.file;
  return !held->came_along && (held->ignored || !file->parsed || file->json.root);
}

static void report_stale(rs_sink *sink, const rs_map *files, const rs_baseline *baseline) {
  uint32_t gone = 0;
  const rs_json *first = NULL;
  for (uint32_t i = 0; i < baseline->entries.count; i++) {
    const rs_baseline_entry *entry = baseline->entries.items[i];
    if (entry->found >= entry->accepted || !is_decided(sink->arena, files, baseline, entry->file)) continue;
    gone += entry->accepted - entry->found;
    if (!first) first = entry->written;
  }
  const rs_settings *settings = baseline->file->settings;
  uint8_t level = settings ? settings->levels[RS_RULE_CONFIG_STALE_BASELINE] : RS_AS_LISTED;
  if (!first || level == RS_SILENCED) return;
  rs_report_at(sink, RS_RULE_CONFIG_STALE_BASELINE, (rs_place){&baseline->file->source, first->key_span},
               "%u accepted finding%s gone, and could come back unnoticed", (unsigned)gone,
               gone == 1 ? " is" : "s are");
  rs_help(sink, "Run \"rigsmith check --update-baseline\" on these packs");
  if (!sink->arena->heap->failed) sink->found.items[sink->found.count - 1].level = level;
}

uint32_t rs_apply_baselines(rs_engine *engine, rs_project *project, rs_diagnostics *findings) {
  rs_baseline_entry **entries = tally(engine, project, *findings);
  if (!entries) return 0;
  rs_sink rest = {.arena = &engine->scratch};
  /* Where there are more than were accepted, nothing tells which is the new one, so all are shown. */
  for (uint32_t i = 0; i < findings->count; i++) {
    if (!entries[i] || entries[i]->found > entries[i]->accepted) RS_PUSH(rest.arena, &rest.found, findings->items[i]);
  }
  uint32_t accepted = findings->count - rest.found.count;
  rs_map files = files_by_location(&engine->scratch, project);
  for (uint32_t i = 0; i < project->configuration->baselines.count; i++) {
    report_stale(&rest, &files, project->configuration->baselines.items[i]);
  }
  *findings = rest.found;
  return accepted;
}

static void write_anew(rs_engine *engine, const rs_map *files, rs_baseline *baseline) {
  for (uint32_t i = 0; i < baseline->entries.count; i++) {
    rs_baseline_entry *entry = baseline->entries.items[i];
    if (entry->found > entry->accepted || is_decided(&engine->scratch, files, baseline, entry->file)) {
      entry->accepted = entry->found;
    }
  }
  rs_writer text = {.heap = &engine->heap, .indented = true};
  rs_write_open(&engine->reply, NULL, '{');
  rs_write_string(&engine->reply, "file", baseline->file->source.path);
  rs_write_count(&engine->reply, "accepted", rs_write_baseline(&text, baseline));
  rs_write_string(&engine->reply, "text", rs_written(&text));
  rs_write_close(&engine->reply, '}');
  rs_writer_release(&text);
}

static rs_status write_baselines(rs_engine *engine, rs_project *project) {
  rs_survey survey;
  bool any = tally(engine, project, rs_wanted_findings(engine, project, &survey));
  if (any && rs_has_errors(&project->configuration->sink, 0)) {
    return rs_fail(engine, RS_BAD_CONTENT, rs_str_of("No baseline was made, because Rigsmith's own files have errors"),
                   (rs_str){0}, &project->configuration->sink.found);
  }
  rs_map files = files_by_location(&engine->scratch, project);
  rs_write_open(&engine->reply, NULL, '[');
  for (uint32_t i = 0; any && i < project->configuration->baselines.count; i++) {
    write_anew(engine, &files, project->configuration->baselines.items[i]);
  }
  rs_write_close(&engine->reply, ']');
  return RS_OK;
}

rs_status rs_project_baselines(rs_engine *engine, rs_handle handle) {
  rs_project *p = rs_begin_with_project(engine, handle);
  return p ? rs_end_with_project(engine, p, write_baselines(engine, p)) : rs_end(engine, RS_BAD_CALL);
}
