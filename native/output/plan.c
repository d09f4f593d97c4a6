#include "output/plan.h"

#include "output/merge.h"
#include "output/record.h"

static const char MCMETA[] = "pack.mcmeta";

/* The planning of one pack. */
typedef struct {
  rs_arena *arena;
  const rs_output *output;
  const rs_output_pack *pack;
  const rs_map *present;
  bool force;
  rs_plan *plan;
  rs_parts earlier; /* What the record says that these sources wrote. */
  rs_parts others;  /* And other sources. */
  rs_map recorded;  /* From the path of a whole file to its part in either; `earlier` comes first. */
  rs_map taken;     /* The paths that this export has dealt with. */
  rs_parts record;  /* The next one. */
  rs_writer text;
} planner;

static rs_str full_path(const planner *p, rs_str path) {
  return *p->pack->folder ? rs_str_join(p->arena, rs_str_of(p->pack->folder), path) : path;
}

static rs_file *file_at(const planner *p, rs_str path) {
  return p->present->count ? (rs_file *)rs_map_get(p->present, full_path(p, path)) : NULL;
}

static bool is_exported(const planner *p, rs_str source) {
  for (uint32_t i = 0; i < p->output->sources.count; i++) {
    if (rs_str_equal(p->output->sources.items[i], source)) return true;
  }
  return false;
}

/* Only the first refusal is told. */
static bool refuse(const planner *p, rs_str path, const char *fault, const char *help) {
  if (p->plan->refusal.length > 0) return false;
  const rs_file *file = file_at(p, path);
  rs_str shown = file ? file->source.path : full_path(p, path);
  p->plan->refusal = rs_str_format(p->arena, "Nothing was written, because %.*s %s", RS_WHOLE(shown), fault);
  p->plan->help = rs_str_of(help);
  return true;
}

static const char *phrase(const planner *p, const char *start, rs_str detail) {
  rs_str text = rs_str_format(p->arena, "%s%.*s%c", start, RS_SHOW(detail), '\0');
  return text.length ? text.text : "";
}

static bool is_readable(const planner *p, rs_str path, const rs_file *file) {
  if (!file || file->unreadable.length == 0) return true;
  refuse(p, path, phrase(p, "cannot be replaced: ", file->unreadable), "Move it away, or export to another place");
  return false;
}

static void put(const planner *p, rs_str path, rs_str bytes) {
  const rs_file *file = file_at(p, path);
  if (file && rs_str_equal(file->source.text, bytes)) {
    RS_PUSH(p->arena, &p->plan->unchanged, full_path(p, path));
  } else {
    RS_PUSH(p->arena, &p->plan->written, (rs_planned_file){full_path(p, path), bytes});
  }
}

static void put_text(planner *p, rs_str path) {
  put(p, path, rs_str_copy(p->arena, rs_written(&p->text)));
  rs_writer_clear(&p->text);
}

/* The copy is named after its contents, so it cannot replace a different one. */
static void set_aside(const planner *p, rs_str path, const rs_file *file, const char *reason) {
  rs_str mark = rs_str_slice(rs_fingerprint(p->arena, file->source.text), 0, p->arena->heap->failed ? 0 : 12);
  rs_str ending = rs_str_format(p->arena, ".%.*s.bak", RS_WHOLE(mark));
  put(p, rs_str_join(p->arena, path, ending), rs_str_copy(p->arena, file->source.text));
  RS_PUSH(p->arena, &p->plan->notices,
          rs_str_format(p->arena, "%.*s %s, so a copy is kept beside it, ending in %.*s", RS_WHOLE(file->source.path),
                        reason, RS_WHOLE(ending)));
}

static bool is_as_recorded(const planner *p, const rs_file *file, const rs_part *recorded) {
  return rs_str_equal(rs_fingerprint(p->arena, file->source.text), recorded->bytes);
}

/* ---- The record ---- */

static rs_record_state read_record(planner *p) {
  rs_file *file = file_at(p, rs_str_of(RS_RECORD_NAME));
  rs_parts parts = {0};
  rs_record_state state = file ? rs_record_read(p->arena, rs_file_root(file), &parts) : RS_RECORD_READ;
  for (uint32_t i = 0; i < parts.count; i++) {
    const rs_part *part = &parts.items[i];
    bool ours = is_exported(p, part->source);
    RS_PUSH(p->arena, ours ? &p->earlier : &p->others, *part);
    if (part->list.length == 0 && (ours || !rs_map_get(&p->recorded, part->path))) {
      rs_map_put(p->arena, &p->recorded, part->path, part);
    }
  }
  return state;
}

static void accept_record(const planner *p, rs_record_state state) {
  rs_str path = rs_str_of(RS_RECORD_NAME);
  const rs_file *file = file_at(p, path);
  if (!is_readable(p, path, file) || state == RS_RECORD_READ) return;
  if (state == RS_RECORD_NEWER) {
    refuse(p, path, "is from a newer Rigsmith", "Update Rigsmith, or export to another place");
  } else if (p->force) {
    set_aside(p, path, file, "was damaged");
  } else if (refuse(p, path, "is damaged, and it tells the exported files from yours",
                    "Restore it, or force the export, which keeps a copy of each file that it replaces")) {
    p->plan->causes = file->sink.found;
  }
}

/* ---- Whole files ---- */

static void clear_the_way(const planner *p, rs_str path, const rs_file *file) {
  static const char HELP[] = "Move it away, export to another place, or force the export, which keeps a copy of it";
  const rs_part *recorded = rs_map_get(&p->recorded, path);
  if (recorded && is_exported(p, recorded->source)) {
    if (!is_as_recorded(p, file, recorded)) set_aside(p, path, file, "was edited after it was exported");
  } else if (p->force) {
    set_aside(p, path, file, "was in the way");
  } else if (recorded) {
    refuse(p, path, phrase(p, "belongs to another export, that of ", recorded->source), HELP);
  } else {
    refuse(p, path, "is in the way, and no earlier export wrote it", HELP);
  }
}

static void plan_file(planner *p, const rs_part *part) {
  if (!rs_path_is_inner(part->path)) refuse(p, part->path, "is not a path inside the pack", "Use a plainer name");
  if (rs_map_put(p->arena, &p->taken, part->path, part)) {
    refuse(p, part->path, "would be written twice", "Give the two things that it is named after different names");
  }
  const rs_file *file = file_at(p, part->path);
  if (!is_readable(p, part->path, file)) return;
  if (file && !rs_str_equal(file->source.text, part->bytes)) clear_the_way(p, part->path, file);
  put(p, part->path, part->bytes);
  RS_PUSH(p->arena, &p->record, (rs_part){part->source, part->path, {0}, rs_fingerprint(p->arena, part->bytes)});
}

/* Carries over what other sources wrote, but for the files that this export has taken from them. */
static void keep_others(planner *p) {
  for (uint32_t i = 0; i < p->others.count; i++) {
    const rs_part *part = &p->others.items[i];
    const rs_part *taker = part->list.length == 0 ? rs_map_get(&p->taken, part->path) : NULL;
    if (taker && !rs_str_equal(rs_fingerprint(p->arena, taker->bytes), part->bytes)) continue;
    RS_PUSH(p->arena, &p->record, *part);
    if (part->list.length == 0) rs_map_put(p->arena, &p->taken, part->path, taker ? taker : part);
  }
}

static void remove_stale(const planner *p) {
  for (uint32_t i = 0; i < p->earlier.count; i++) {
    const rs_part *part = &p->earlier.items[i];
    const rs_file *file = part->list.length || rs_map_get(&p->taken, part->path) ? NULL : file_at(p, part->path);
    if (!file) continue;
    if (file->unreadable.length == 0 && is_as_recorded(p, file, part)) {
      RS_PUSH(p->arena, &p->plan->removed, full_path(p, part->path));
    } else {
      RS_PUSH(p->arena, &p->plan->notices,
              rs_str_format(p->arena, "%.*s is no longer exported, but it has been changed since, so it stays",
                            RS_WHOLE(file->source.path)));
    }
  }
}

/* ---- Shared files ---- */

/* Such as a trailing comma. It is the author's to mend, but the export's entries depend on that file too. */
static void tell_of_flaw(const planner *p, const rs_file *file) {
  if (file->sink.found.count == 0) return;
  rs_sink left = {.arena = p->arena, .source = &(rs_source){.text = rs_written(&p->text)}};
  rs_json_parse(&left, p->arena); /* The merge may have mended it. */
  if (left.found.count == 0) return;
  RS_PUSH(p->arena, &p->plan->notices,
          rs_str_format(p->arena, "The game may not read %.*s. %.*s", RS_WHOLE(file->source.path),
                        RS_WHOLE(left.found.items[0].message)));
}

/* What other exports wrote stays as it is, though it is for the version that the pack had. */
static void tell_of_version(const planner *p, const rs_file *file) {
  enum { MOST_NAMED = 5 };
  rs_map seen = {0};
  rs_str stale = rs_str_of("");
  for (uint32_t i = 0; i < p->others.count; i++) {
    rs_str source = p->others.items[i].source;
    if (rs_map_put(p->arena, &seen, source, p) || seen.count > MOST_NAMED) continue;
    stale = rs_str_format(
        p->arena, "%.*s%s%.*s", RS_WHOLE(stale),
        stale.length > 0 ? ", " : ". Export the rest of the pack again for that version: ", RS_SHOW(source));
  }
  RS_PUSH(p->arena, &p->plan->notices,
          rs_str_format(p->arena, "%.*s was for another version of the game, and is now for %s%.*s%s",
                        RS_WHOLE(file->source.path), p->pack->version->name, RS_WHOLE(stale),
                        seen.count > MOST_NAMED ? " and more" : ""));
}

static void require_utf8(const planner *p, rs_str path, const rs_file *file) {
  rs_sink strays = {.arena = p->arena};
  if (rs_require_whole_utf8(&strays, &file->source)) return;
  if (refuse(p, path, "has to be added to, and is not UTF-8", "Save it as UTF-8")) p->plan->causes = strays.found;
}

/* Merges a list into the file at `path`, or, without one, the pack's format. */
static void plan_shared(planner *p, rs_str path, const rs_list_edit *edit) {
  rs_file *file = file_at(p, path);
  if (!is_readable(p, path, file) || (!file && edit && edit->wanted.count == 0)) return;
  rs_str text = file ? file->source.text : rs_str_of("");
  const rs_json *root = rs_str_trim(text).length > 0 ? rs_file_root(file) : NULL;
  if (!root && rs_str_trim(text).length > 0) {
    if (refuse(p, path, "has to be added to, and is not valid JSON", "Mend it")) p->plan->causes = file->sink.found;
  } else if (edit ? rs_merge_list(&p->text, p->arena, text, root, *edit)
                  : rs_merge_mcmeta(&p->text, p->arena, text, root, p->pack)) {
    if (root) tell_of_flaw(p, file);
    if (root && !rs_str_equal(text, rs_written(&p->text))) require_utf8(p, path, file);
    put_text(p, path);
    if (root && !edit && rs_replaces_format(root, p->pack)) tell_of_version(p, file);
  } else {
    refuse(p, path, edit ? phrase(p, "has to be added to, and has no list of ", edit->list) : "has no \"pack\" object",
           "Mend it, or remove it");
  }
}

static void collect_entries(const planner *p, rs_parts parts, rs_str path, rs_strs *entries, rs_map *seen) {
  for (uint32_t i = 0; i < parts.count; i++) {
    const rs_part *part = &parts.items[i];
    if (part->list.length == 0 || !rs_str_equal(part->path, path)) continue;
    if (!rs_map_put(p->arena, seen, part->bytes, part) && entries) RS_PUSH(p->arena, entries, part->bytes);
  }
}

static void plan_lists(planner *p, rs_parts parts) {
  for (uint32_t i = 0; i < parts.count; i++) {
    const rs_part *part = &parts.items[i];
    if (part->list.length == 0 || rs_map_put(p->arena, &p->taken, part->path, part)) continue;
    rs_list_edit edit = {.list = part->list};
    rs_map seen = {0};
    collect_entries(p, p->pack->parts, part->path, &edit.wanted, &seen);
    collect_entries(p, p->others, part->path, NULL, &seen);
    collect_entries(p, p->earlier, part->path, &edit.dropped, &seen);
    plan_shared(p, part->path, &edit);
  }
}

static void plan_pack(planner *p) {
  rs_parts parts = p->pack->parts;
  accept_record(p, read_record(p));
  for (uint32_t i = 0; i < parts.count; i++) {
    if (parts.items[i].list.length == 0) {
      plan_file(p, &parts.items[i]);
    } else {
      RS_PUSH(p->arena, &p->record, parts.items[i]);
    }
  }
  keep_others(p);
  remove_stale(p);
  plan_lists(p, parts);
  plan_lists(p, p->earlier);
  if (p->pack->kind != RS_LOOSE_FILES) plan_shared(p, rs_str_of(MCMETA), NULL);
  rs_record_write(&p->text, p->record);
  put_text(p, rs_str_of(RS_RECORD_NAME));
}

rs_plan rs_plan_make(rs_arena *arena, const rs_output *output, const rs_map *present, bool force) {
  rs_plan plan = {0};
  for (uint32_t i = 0; i < output->pack_count; i++) {
    planner p = {.arena = arena, .output = output, .pack = &output->packs[i], .present = present, .force = force};
    p.plan = &plan;
    p.text = (rs_writer){.heap = arena->heap, .indented = true};
    plan_pack(&p);
    rs_writer_release(&p.text);
  }
  return plan;
}

static void add_paths(const planner *p, rs_parts parts, rs_strs *paths) {
  for (uint32_t i = 0; i < parts.count; i++) RS_PUSH(p->arena, paths, full_path(p, parts.items[i].path));
}

rs_strs rs_plan_reads(rs_arena *arena, const rs_output *output, const rs_map *present) {
  rs_strs paths = {0};
  for (uint32_t i = 0; i < output->pack_count; i++) {
    planner p = {.arena = arena, .output = output, .pack = &output->packs[i], .present = present};
    read_record(&p);
    RS_PUSH(arena, &paths, full_path(&p, rs_str_of(RS_RECORD_NAME)));
    if (p.pack->kind != RS_LOOSE_FILES) RS_PUSH(arena, &paths, full_path(&p, rs_str_of(MCMETA)));
    add_paths(&p, p.pack->parts, &paths);
    add_paths(&p, p.earlier, &paths);
  }
  return paths;
}
