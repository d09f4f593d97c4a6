#include "bedrock/document.h"

static void forget_reading(rs_document *document) {
  rs_arena_release(&document->arena);
  document->role = (rs_role){0};
  document->sink = (rs_sink){.arena = &document->arena, .source = &document->file.source};
  document->manifest = (rs_manifest){0};
  document->clips = (rs_clip_sources){0};
  document->controllers = (rs_controllers){0};
  document->geometries = (rs_geometries){0};
  document->entity = NULL;
  document->at_home_print = document->boned_print = document->faultless_print = 0;
}

void rs_document_forget(rs_document *document) {
  forget_reading(document);
  rs_file_forget(&document->file);
}

/* An outdated query, or an export for the wrong game, is one decision of the author's, however often a file repeats it.
 */
static void fold_repeats(rs_sink *sink) {
  rs_map firsts = {0};
  uint32_t *repeats = RS_NEW_ARRAY(sink->arena, uint32_t, sink->found.count);
  uint32_t kept = 0;
  if (!repeats) return;
  for (uint32_t i = 0; i < sink->found.count; i++) {
    rs_diagnostic finding = sink->found.items[i];
    bool folds = finding.rule == RS_RULE_DEPRECATED_QUERY || finding.rule == RS_RULE_UNAVAILABLE_QUERY ||
                 finding.rule == RS_RULE_GECKOLIB_KEY;
    bool added = false;
    rs_map_entry *first = folds ? rs_map_add(sink->arena, &firsts, finding.message, &added) : NULL;
    if (first && !added) {
      rs_diagnostic *shown = &sink->found.items[first->value.number];
      if (finding.place.span.start < shown->place.span.start) *shown = finding;
      repeats[first->value.number]++;
      continue;
    }
    if (first) first->value.number = kept;
    sink->found.items[kept++] = finding;
  }
  sink->found.count = kept;
  for (uint32_t i = 0; i < kept; i++) {
    rs_str *message = &sink->found.items[i].message;
    if (repeats[i]) {
      *message =
          rs_str_format(sink->arena, "%.*s (used %u times in this file)", RS_WHOLE(*message), (unsigned)repeats[i] + 1);
    }
  }
}

void rs_document_read(rs_document *document, rs_role role) {
  rs_role held = document->role;
  if (held.kind == role.kind && held.dialect == role.dialect && held.side == role.side && held.engine == role.engine) {
    return;
  }
  forget_reading(document);
  document->role = role;
  if (role.kind == RS_DOCUMENT_UNRELATED) return;
  const rs_json *root = rs_file_root(&document->file);
  rs_reader reader = {&document->sink, &document->arena, role.dialect, {.engine = role.engine, .side = role.side}};
  if (role.kind == RS_DOCUMENT_MANIFEST) document->manifest = rs_read_manifest(reader.sink, reader.arena, root);
  if (!root) return;
  switch (role.kind) {
    case RS_DOCUMENT_ANIMATIONS: document->clips = rs_read_animation_file(reader, root); break;
    case RS_DOCUMENT_CONTROLLERS: document->controllers = rs_read_controller_file(reader, root); break;
    case RS_DOCUMENT_GEOMETRY: document->geometries = rs_read_geometry_file(reader, root); break;
    case RS_DOCUMENT_SERVER_ENTITY: document->entity = rs_read_entity_file(reader, root, RS_SERVER_ENTITY); break;
    case RS_DOCUMENT_CLIENT_ENTITY: document->entity = rs_read_entity_file(reader, root, RS_CLIENT_ENTITY); break;
    case RS_DOCUMENT_ATTACHABLE: document->entity = rs_read_entity_file(reader, root, RS_ATTACHABLE); break;
    default: break;
  }
  fold_repeats(reader.sink);
}
