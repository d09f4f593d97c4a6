#include "api/project.h"

/* A document, its paths and its text are one block of the heap. */
typedef struct {
  rs_document document;
  size_t size;
} block;

typedef struct {
  rs_object object;
  rs_arena arena;
  rs_documents documents;
  rs_map indexes; /* From a path to one more than its index in `documents`; 0 once it is removed. */
} project;

static void free_document(rs_heap *heap, rs_document *document) {
  rs_document_forget(document);
  rs_heap_give(heap, document, ((block *)document)->size);
}

static void destroy_project(rs_object *object) {
  project *p = (project *)object;
  for (uint32_t i = 0; i < p->documents.count; i++) free_document(p->arena.heap, p->documents.items[i]);
  rs_arena_release(&p->arena);
}

static project *begin(rs_engine *engine, rs_handle handle) {
  rs_begin(engine);
  return (project *)rs_lookup(engine, handle, destroy_project);
}

rs_status rs_project_open(rs_engine *engine) {
  rs_begin(engine);
  rs_arena arena = {.heap = &engine->heap};
  project *p = RS_NEW(&arena, project);
  if (!p) return rs_end(engine, RS_NO_MEMORY);
  *p = (project){.object = {destroy_project}, .arena = arena};
  return rs_end(engine, rs_adopt(engine, &p->object));
}

static rs_document *new_document(rs_engine *engine, rs_str path, rs_str location, uint32_t flags, const uint8_t *data,
                                 uint32_t size) {
  static const uint8_t TOO_LARGE[] = "it is too large";
  if (size > engine->max_file_bytes) {
    flags |= RS_FILE_UNREADABLE;
    data = TOO_LARGE;
    size = sizeof TOO_LARGE - 1;
  }
  size_t bytes = sizeof(block) + path.length + size + location.length;
  block *made = rs_heap_take(&engine->heap, bytes);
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
  *made = (block){{.file = file, .arena.heap = &engine->heap}, bytes};
  return &made->document;
}

rs_status rs_project_put(rs_engine *engine, rs_handle handle, const char *path, const char *location, uint32_t layer,
                         uint32_t flags, const uint8_t *data, uint32_t size) {
  project *p = begin(engine, handle);
  if (!p) return rs_end(engine, RS_BAD_CALL);
  rs_str name = rs_str_of(path);
  rs_map_entry *entry = (rs_map_entry *)rs_map_find(&p->indexes, name);
  if (!entry) entry = rs_map_add(&p->arena, &p->indexes, rs_str_copy(&p->arena, name), NULL);
  rs_document *document =
      entry && !engine->heap.failed ? new_document(engine, name, rs_str_of(location), flags, data, size) : NULL;
  if (!document) return rs_end(engine, RS_NO_MEMORY);
  document->file.layer = layer;
  if (entry->value.number) {
    free_document(&engine->heap, p->documents.items[entry->value.number - 1]);
    p->documents.items[entry->value.number - 1] = document;
  } else if (RS_PUSH(&p->arena, &p->documents, document)) {
    entry->value.number = p->documents.count;
  } else {
    free_document(&engine->heap, document);
  }
  return rs_end(engine, RS_OK);
}

rs_status rs_project_remove(rs_engine *engine, rs_handle handle, const char *path) {
  project *p = begin(engine, handle);
  if (!p) return rs_end(engine, RS_BAD_CALL);
  rs_map_entry *entry = (rs_map_entry *)rs_map_find(&p->indexes, rs_str_of(path));
  if (!entry || !entry->value.number) {
    return rs_end(engine, rs_bad_call(engine, "The project has no file at that path"));
  }
  rs_document **place = &p->documents.items[entry->value.number - 1];
  rs_document *last = p->documents.items[--p->documents.count];
  ((rs_map_entry *)rs_map_find(&p->indexes, last->file.source.path))->value.number = entry->value.number;
  entry->value.number = 0;
  free_document(&engine->heap, *place);
  *place = last;
  return rs_end(engine, RS_OK);
}

/* What was read while memory was short may be incomplete, and must not be kept. */
static rs_documents arrange(rs_engine *engine, project *p, rs_sink *sink) {
  rs_documents related = rs_arrange(sink, &engine->scratch, p->documents);
  if (!engine->heap.failed) return related;
  for (uint32_t i = 0; i < p->documents.count; i++) rs_document_forget(p->documents.items[i]);
  return (rs_documents){0};
}

static void append(rs_sink *sink, rs_diagnostics findings) {
  for (uint32_t i = 0; i < findings.count; i++) RS_PUSH(sink->arena, &sink->found, findings.items[i]);
}

static bool is_asked_about(rs_place place) { return place.source && !((const rs_file *)place.source)->context; }

rs_status rs_project_check(rs_engine *engine, rs_handle handle) {
  project *p = begin(engine, handle);
  if (!p) return rs_end(engine, RS_BAD_CALL);
  rs_sink sink = {.arena = &engine->scratch};
  rs_documents related = arrange(engine, p, &sink);
  rs_link(&sink, &engine->scratch, related);
  uint32_t files = 0;
  uint32_t shown = 0;
  for (uint32_t i = 0; i < sink.found.count; i++) {
    if (is_asked_about(sink.found.items[i].place) || is_asked_about(sink.found.items[i].related)) {
      sink.found.items[shown++] = sink.found.items[i];
    }
  }
  sink.found.count = shown;
  for (uint32_t i = 0; i < related.count; i++) {
    if (related.items[i]->file.context) continue;
    files++;
    append(&sink, related.items[i]->file.sink.found);
    append(&sink, related.items[i]->sink.found);
  }
  rs_write_open(&engine->reply, NULL, '{');
  rs_write_count(&engine->reply, "files", files);
  rs_write_diagnostics(&engine->reply, "diagnostics", &engine->scratch, sink.found);
  rs_write_close(&engine->reply, '}');
  return rs_end(engine, RS_OK);
}

/* ---- Clips ---- */

typedef RS_LIST(rs_found_clip) found_clips;

/* The two sides may each have a clip of one name, and it is the client's that has a pose. Nothing tells which subpack
 * is chosen, so within a layer the pack's own clip is preferred. */
static bool replaces(const rs_document *later, const rs_document *earlier) {
  bool server = later->role.side == RS_SIDE_SERVER;
  if (server != (earlier->role.side == RS_SIDE_SERVER)) return !server;
  return later->file.layer > earlier->file.layer || later->subpack.length == 0 || earlier->subpack.length > 0;
}

/* Of every name, or of `only`. */
static found_clips topmost_clips(rs_arena *scratch, rs_documents related, const rs_str *only) {
  found_clips clips = {0};
  rs_map indexes = {0};
  for (uint32_t i = 0; i < related.count; i++) {
    for (uint32_t k = 0; k < related.items[i]->clips.count && !related.items[i]->file.context; k++) {
      rs_found_clip clip = {related.items[i], related.items[i]->clips.items[k]};
      if (only && !rs_str_equal(clip.source->name, *only)) continue;
      bool added;
      rs_map_entry *entry = rs_map_add(scratch, &indexes, clip.source->name, &added);
      if (!entry || (added && !RS_PUSH(scratch, &clips, clip))) return (found_clips){0};
      if (added) entry->value.number = clips.count - 1;
      rs_found_clip *held = entry->value.number < clips.count ? &clips.items[entry->value.number] : NULL;
      if (held && replaces(clip.document, held->document)) *held = clip;
    }
  }
  return clips;
}

rs_status rs_project_clips(rs_engine *engine, rs_handle handle) {
  project *p = begin(engine, handle);
  if (!p) return rs_end(engine, RS_BAD_CALL);
  found_clips clips = topmost_clips(&engine->scratch, arrange(engine, p, &(rs_sink){.arena = &engine->scratch}), NULL);
  rs_write_open(&engine->reply, NULL, '[');
  for (uint32_t i = 0; i < clips.count; i++) rs_write_string(&engine->reply, NULL, clips.items[i].source->name);
  rs_write_close(&engine->reply, ']');
  return rs_end(engine, RS_OK);
}

static rs_str help_with_name(rs_arena *scratch, found_clips clips, rs_str name) {
  enum { MOST_LISTED = 8 };
  if (clips.count == 0) return rs_str_of("These files hold no clips");
  rs_speller speller = {.word = name};
  rs_str ending = rs_str_join(scratch, rs_str_of("."), name);
  rs_str list = {0};
  for (uint32_t i = 0; i < clips.count; i++) rs_speller_offer(&speller, clips.items[i].source->name);
  for (uint32_t i = 0; i < clips.count && speller.best.length == 0; i++) {
    rs_str id = clips.items[i].source->name;
    if (id.length > ending.length && rs_str_equal_any_case(rs_str_from(id, id.length - ending.length), ending)) {
      speller.best = id;
    }
    if (i < MOST_LISTED) list = rs_str_format(scratch, "%.*s%s%.*s", RS_WHOLE(list), i ? ", " : "", RS_SHOW(id));
  }
  if (speller.best.length > 0) return rs_str_format(scratch, "Did you mean \"%.*s\"?", RS_SHOW(speller.best));
  if (clips.count > MOST_LISTED) {
    list = rs_str_format(scratch, "%.*s and %u more", RS_WHOLE(list), (unsigned)(clips.count - MOST_LISTED));
  }
  return rs_str_format(scratch, "The clips here are %.*s", RS_WHOLE(list));
}

static rs_status refuse_name(rs_engine *engine, rs_documents related, rs_str name) {
  rs_sink causes = {.arena = &engine->scratch};
  for (uint32_t i = 0; i < related.count; i++) {
    const rs_document *document = related.items[i];
    bool could_hold_clips = document->role.kind == RS_DOCUMENT_ANIMATIONS || document->role.kind == RS_DOCUMENT_UNKNOWN;
    if (!could_hold_clips || document->file.json.root || document->file.context) continue;
    if (document->file.json.cut || rs_str_contains_any_case(document->file.source.text, name)) {
      append(&causes, document->file.sink.found);
    }
  }
  if (causes.found.count > 0) {
    rs_str message =
        rs_str_format(&engine->scratch, "The clip \"%.*s\" may be in a file that cannot be read", RS_SHOW(name));
    return rs_fail(engine, RS_BAD_CONTENT, message, (rs_str){0}, &causes.found);
  }
  rs_str message = rs_str_format(&engine->scratch, "No clip is named \"%.*s\"", RS_SHOW(name));
  rs_str help = help_with_name(&engine->scratch, topmost_clips(&engine->scratch, related, NULL), name);
  return rs_fail(engine, RS_BAD_CALL, message, help, NULL);
}

rs_status rs_find_clip(rs_engine *engine, rs_handle handle, rs_str name, rs_found_clip *found) {
  project *p = (project *)rs_lookup(engine, handle, destroy_project);
  if (!p) return RS_BAD_CALL;
  rs_documents related = arrange(engine, p, &(rs_sink){.arena = &engine->scratch});
  found_clips clips = topmost_clips(&engine->scratch, related, &name);
  if (clips.count == 0) return refuse_name(engine, related, name);
  *found = clips.items[0];
  return RS_OK;
}
