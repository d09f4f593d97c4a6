#include "api/config.h"

#include "base/accents.h"
#include "config/paths.h"
#include "moves/pack.h"

/* A folder that has a rigsmith.json, a baseline or a pack's manifest. */
typedef struct scope scope;
struct scope {
  rs_str folder;
  rs_project_file *config_file;
  rs_config config;
  rs_baseline *baseline;
  const rs_file *manifest;
  const scope *outer;
};

typedef struct {
  rs_project *project;
  rs_arena *arena;
  rs_map by_folder;
  RS_LIST(scope *) scopes;
  bool heeds_outer; /* Whether "ignore" counts in the files above the paths that were asked about. */
} configurer;

/* In a Moves pack, any name is free for a compat file. */
bool rs_is_config_file(const rs_file *file) {
  return (rs_is_called(file->location, RS_CONFIG_NAME) || rs_is_called(file->location, RS_BASELINE_NAME)) &&
         !rs_str_contains_any_case(file->location, rs_str_of(RS_MOVES_FOLDER));
}

/* ---- Scopes ---- */

static scope *scope_at(configurer *c, rs_str folder) {
  scope *found = (scope *)rs_map_get(&c->by_folder, folder);
  if (found) return found;
  found = RS_NEW(c->arena, scope);
  if (!found || !RS_PUSH(c->arena, &c->scopes, found)) return NULL;
  found->folder = folder;
  rs_map_put(c->arena, &c->by_folder, folder, found);
  return found;
}

/* A file at the top governs none that is reached from elsewhere. */
static const scope *scope_around(const configurer *c, rs_str path) {
  bool from_elsewhere = rs_str_has_prefix(path, "/") || rs_str_has_prefix(path, "../");
  const scope *found = NULL;
  while (!found && path.length > 0) {
    path = rs_folder_of(path);
    if (path.length > 0 || !from_elsewhere) found = rs_map_get(&c->by_folder, path);
  }
  return found;
}

static const rs_settings *settings_in(const scope *s) {
  while (s && !s->config_file) s = s->outer;
  return s ? &s->config.settings : NULL;
}

static rs_baseline *baseline_in(const scope *s) {
  while (s && !s->baseline) s = s->outer;
  return s ? s->baseline : NULL;
}

/* Systems differ in how they write the accents of a file's name. */
static bool matches(rs_arena *arena, rs_str pattern, rs_str path) {
  if (rs_pattern_matches(pattern, path)) return true;
  return !rs_is_ascii(pattern) && !rs_is_ascii(path) &&
         rs_pattern_matches(rs_with_accents_apart(arena, pattern), rs_with_accents_apart(arena, path));
}

static bool is_ignored(const configurer *c, const scope *s, rs_str location) {
  for (; s; s = s->outer) {
    if (!s->config_file || (s->config_file->came_along && !c->heeds_outer)) continue;
    for (uint32_t i = 0; i < s->config.ignored.count; i++) {
      if (matches(c->arena, s->config.ignored.items[i], rs_str_from(location, s->folder.length))) return true;
    }
  }
  return false;
}

static void read_own_file(configurer *c, scope *s, rs_project_file *own) {
  rs_configuration *all = c->project->configuration;
  rs_file *file = &own->document.file;
  if (is_ignored(c, s->outer, file->location)) return;
  if (rs_is_called(file->location, RS_BASELINE_NAME)) {
    s->baseline = RS_NEW(c->arena, rs_baseline);
    if (s->baseline && RS_PUSH(c->arena, &all->baselines, s->baseline)) {
      *s->baseline = rs_read_baseline(&all->sink, file);
    }
    return;
  }
  s->config = rs_read_config(&all->sink, file, settings_in(s->outer));
  s->config_file = own;
  for (uint32_t i = 0; i < s->config.packs.count; i++) RS_PUSH(c->arena, &all->packs, s->config.packs.items[i]);
}

static int by_depth(const void *a, const void *b) {
  rs_str first = (*(rs_project_file *const *)a)->document.file.location;
  rs_str second = (*(rs_project_file *const *)b)->document.file.location;
  int order = RS_ORDER(rs_folder_of(first).length, rs_folder_of(second).length);
  return order ? order : rs_str_compare(first, second);
}

static void find_scopes(configurer *c, rs_project_files own) {
  for (uint32_t i = 0; i < c->project->files.count; i++) {
    const rs_file *file = &c->project->files.items[i]->document.file;
    bool is_manifest = rs_is_called(file->location, "manifest.json");
    scope *s = is_manifest || rs_is_config_file(file) ? scope_at(c, rs_folder_of(file->location)) : NULL;
    if (s && is_manifest) s->manifest = file;
  }
  for (uint32_t i = 0; i < c->scopes.count; i++) {
    c->scopes.items[i]->outer = scope_around(c, c->scopes.items[i]->folder);
  }
  RS_SORT(&own, by_depth);
  for (uint32_t i = 0; i < own.count && !c->arena->heap->failed; i++) {
    scope *s = scope_at(c, rs_folder_of(own.items[i]->document.file.location));
    if (s) read_own_file(c, s, own.items[i]);
  }
}

/* ---- Files ---- */

/* The game loads an ignored file of a pack all the same, so others may still refer to it. */
static bool is_still_loaded(const configurer *c, const scope *s, rs_str location) {
  const rs_configuration *all = c->project->configuration;
  for (uint32_t i = 0; i < all->packs.count; i++) {
    if (rs_lies_in(location, all->packs.items[i].location)) return true;
  }
  for (rs_str folder = rs_folder_of(location); folder.length > 0; folder = rs_folder_of(folder)) {
    if (rs_str_ends_any_case(folder, RS_MOVES_FOLDER)) return !is_ignored(c, s, folder);
  }
  while (s && !s->manifest) s = s->outer;
  return s && !is_ignored(c, s, s->manifest->location);
}

/* False when all that was asked about is ignored. */
static bool mark_files(configurer *c) {
  bool heeded = false;
  for (uint32_t i = 0; i < c->project->files.count; i++) {
    rs_project_file *held = c->project->files.items[i];
    rs_file *file = &held->document.file;
    const scope *s = scope_around(c, file->location);
    bool ignored = is_ignored(c, s, file->location);
    heeded |= !ignored && !held->came_along && !rs_is_config_file(file);
    held->ignored = ignored && !(file->named && file->unreadable.length == 0);
    held->left_out = held->ignored && !held->came_along && !is_still_loaded(c, s, file->location);
    held->baseline = baseline_in(s);
    file->context = held->came_along || held->ignored;
    file->settings = settings_in(s);
  }
  return heeded;
}

static void report_missing_packs(const configurer *c, const scope *s) {
  rs_sink *sink = &c->project->configuration->sink;
  rs_project_files files = c->project->files;
  for (uint32_t i = 0; i < s->config.packs.count && rs_may_compare(sink, files.count); i++) {
    rs_leaned_pack pack = s->config.packs.items[i];
    rs_place place = {&s->config_file->document.file.source, pack.written->span};
    bool is_there = false;
    for (uint32_t k = 0; k < files.count; k++) {
      const rs_file *file = &files.items[k]->document.file;
      if (!rs_lies_in(file->location, pack.location)) continue;
      is_there = true;
      if (file->unreadable.length == 0 || !files.items[k]->came_along) continue;
      rs_report_at(sink, RS_RULE_CONFIG_MISSING_PACK, place, "%.*s cannot be read: %.*s", RS_SHOW(file->source.path),
                   RS_SHOW(file->unreadable));
      rs_help(sink, "Mend or replace it; until then, what it defines is not known");
    }
    if (is_there) continue;
    rs_report_at(sink, RS_RULE_CONFIG_MISSING_PACK, place,
                 "There is no pack at \"%.*s\", so what it defines is not known", RS_SHOW(rs_json_text(pack.written)));
    rs_help(sink, "Write the path of a folder or an archive, from the folder of this file");
  }
}

static bool configure(rs_project *project, bool heeds_outer) {
  rs_arena *arena = &project->configured;
  rs_arena_release(arena);
  rs_project_files own = {0};
  for (uint32_t i = 0; i < project->files.count; i++) {
    rs_project_file *file = project->files.items[i];
    file->document.file.context = file->came_along;
    file->document.file.settings = NULL;
    file->ignored = file->left_out = false;
    file->baseline = NULL;
    if (rs_is_config_file(&file->document.file)) RS_PUSH(arena, &own, file);
  }
  project->configuration = own.count > 0 ? RS_NEW(arena, rs_configuration) : NULL;
  if (!project->configuration) return true;
  project->configuration->sink.arena = arena;
  configurer c = {.project = project, .arena = arena, .heeds_outer = heeds_outer};
  find_scopes(&c, own);
  if (arena->heap->failed) return true;
  for (uint32_t i = 0; i < c.scopes.count; i++) report_missing_packs(&c, c.scopes.items[i]);
  return mark_files(&c);
}

/* Someone who points at an ignored folder wants it read. */
void rs_configure(rs_project *project) {
  if (project->is_configured) return;
  if (!configure(project, true)) configure(project, false);
  project->is_configured = !project->arena.heap->failed;
}

/* ---- Findings ---- */

static bool claims(rs_file *file) { return rs_is_config_file(file); }

static void count_files(rs_survey *survey, rs_project_files files) {
  for (uint32_t i = 0; i < files.count; i++) survey->files += !files.items[i]->document.file.context;
}

const rs_format rs_config_format = {.claims = claims, .check = count_files};

static bool is_asked_about(rs_place place) { return place.source && !((const rs_file *)place.source)->context; }

static rs_rule_level level_of(const rs_diagnostic *finding) {
  const rs_settings *settings = ((const rs_file *)finding->place.source)->settings;
  return settings ? (rs_rule_level)settings->levels[finding->rule] : RS_AS_LISTED;
}

/* An error in rigsmith.json stays one, since the file is then not applied as it was meant. */
static void add_own_findings(rs_arena *scratch, const rs_project *project, rs_diagnostics *wanted) {
  for (uint32_t i = 0; project->configuration && i < project->configuration->sink.found.count; i++) {
    rs_diagnostic finding = project->configuration->sink.found.items[i];
    if (rs_rules[finding.rule].severity != RS_ERROR) finding.level = (uint8_t)level_of(&finding);
    if (finding.level != RS_SILENCED) RS_PUSH(scratch, wanted, finding);
  }
}

rs_diagnostics rs_wanted_findings(rs_engine *engine, rs_project *project, rs_survey *survey) {
  *survey = (rs_survey){.sink.arena = &engine->scratch};
  for (size_t i = 0; i < rs_format_count; i++) {
    rs_formats[i]->check(survey, rs_files_of(engine, project, rs_formats[i]));
  }
  rs_diagnostics wanted = {survey->sink.found.items, 0, survey->sink.found.capacity};
  for (uint32_t i = 0; i < survey->sink.found.count; i++) {
    rs_diagnostic finding = survey->sink.found.items[i];
    if (!is_asked_about(finding.place) && !is_asked_about(finding.related)) continue;
    finding.level = (uint8_t)level_of(&finding);
    bool ignored = ((const rs_project_file *)finding.place.source)->ignored;
    if (finding.level != RS_SILENCED && !ignored) wanted.items[wanted.count++] = finding;
  }
  add_own_findings(&engine->scratch, project, &wanted);
  return wanted;
}

/* ---- Calls ---- */

rs_status rs_project_configuration(rs_engine *engine, rs_handle handle) {
  rs_project *p = rs_begin_with_project(engine, handle);
  if (!p) return rs_end(engine, RS_BAD_CALL);
  rs_configure(p);
  rs_writer *reply = &engine->reply;
  rs_write_open(reply, NULL, '{');
  rs_write_open(reply, "packs", '[');
  for (uint32_t i = 0; p->configuration && i < p->configuration->packs.count; i++) {
    rs_write_string(reply, NULL, p->configuration->packs.items[i].location);
  }
  rs_write_close(reply, ']');
  rs_write_open(reply, "ignored", '[');
  for (uint32_t i = 0; i < p->files.count; i++) {
    if (p->files.items[i]->ignored) rs_write_string(reply, NULL, p->files.items[i]->document.file.source.path);
  }
  rs_write_close(reply, ']');
  rs_diagnostics findings = {0};
  add_own_findings(&engine->scratch, p, &findings);
  rs_write_diagnostics(reply, "diagnostics", &engine->scratch, findings);
  rs_write_close(reply, '}');
  return rs_end_with_project(engine, p, RS_OK);
}

rs_status rs_configuration_schema(rs_engine *engine) {
  rs_begin(engine);
  rs_write_config_schema(&engine->reply, &engine->scratch);
  return rs_end(engine, RS_OK);
}
