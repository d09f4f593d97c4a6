/* Bedrock packs, GeckoLib's files and loose files, as a format of a project. */
#include "api/project.h"
#include "bedrock/simulator/simulator.h"
#include "bedrock/stand_in.h"

rs_documents rs_arrange_bedrock(rs_sink *sink, rs_project_files files) {
  rs_documents all = {0};
  for (uint32_t i = 0; i < files.count; i++) RS_PUSH(sink->arena, &all, &files.items[i]->document);
  rs_documents related = rs_arrange(sink, sink->arena, all);
  return sink->arena->heap->failed ? (rs_documents){0} : related;
}

bool rs_may_be_of(const rs_document *document, uint32_t kinds) {
  return document->role.kind == RS_DOCUMENT_UNKNOWN || kinds >> document->role.kind & 1;
}

static void list_broken_of(rs_survey *survey, rs_documents related, uint32_t kinds) {
  for (uint32_t i = 0; i < related.count; i++) {
    if (rs_may_be_of(related.items[i], kinds)) rs_list_if_broken(survey, &related.items[i]->file);
  }
}

/* Outside a pack, a file that has lost the text that would show its kind may have been meant all the same. */
static void list_broken(rs_survey *survey, rs_project_files files) {
  list_broken_of(survey, rs_arrange_bedrock(&survey->sink, files), UINT32_MAX);
  for (uint32_t i = 0; i < files.count; i++) {
    const rs_document *document = &files.items[i]->document;
    bool is_stray = !document->pack && document->role.kind == RS_DOCUMENT_UNRELATED;
    if (is_stray && document->file.json.cut) rs_list_if_broken(survey, &document->file);
  }
}

static bool claims(rs_file *file) {
  (void)file;
  return true;
}

static void check(rs_survey *survey, rs_project_files files) {
  rs_documents related = rs_arrange_bedrock(&survey->sink, files);
  rs_link(&survey->sink, survey->sink.arena, related);
  for (uint32_t i = 0; i < related.count; i++) {
    if (related.items[i]->file.context) continue;
    survey->files++;
    rs_append_findings(&survey->sink, related.items[i]->file.sink.found);
    rs_append_findings(&survey->sink, related.items[i]->sink.found);
  }
}

/* The two sides may each have a clip of one name, and it is the client's that has a pose. Nothing tells which subpack
 * is chosen, so the pack's own clip is preferred. */
static void list_clips(rs_survey *survey, rs_project_files files) {
  rs_documents related = rs_arrange_bedrock(&survey->sink, files);
  for (uint32_t i = 0; i < related.count; i++) {
    const rs_document *document = related.items[i];
    if (document->file.context) continue;
    rs_role role = document->role;
    bool matters = role.side != RS_SIDE_SERVER || document->file.named;
    if (matters && rs_may_be_of(document, 1U << RS_DOCUMENT_ANIMATIONS)) rs_list_if_broken(survey, &document->file);
    rs_found_clip clip = {
        .file = &document->file,
        .dialect = role.dialect,
        .molang = {.engine = role.engine, .side = role.side},
        .poseless = role.side == RS_SIDE_SERVER,
        .optional = document->subpack.length > 0,
    };
    for (uint32_t k = 0; k < document->clips.count; k++) {
      clip.source = document->clips.items[k];
      RS_PUSH(survey->sink.arena, &survey->clips, clip);
    }
  }
}

/* ---- Simulating ---- */

typedef struct {
  rs_documents related;
  rs_stack stack;
} world;

typedef struct {
  const world *world;
  const rs_definition *entity;
} playable_entity;

static void offer(rs_survey *survey, const world *all, const rs_definition *entity) {
  playable_entity *source = entity ? RS_NEW(survey->sink.arena, playable_entity) : NULL;
  if (!source) return;
  *source = (playable_entity){all, entity};
  rs_playable playable = {entity->id, entity->entity->kind == RS_SERVER_ENTITY ? "server" : "client", source, NULL};
  RS_PUSH(survey->sink.arena, &survey->playables, playable);
}

/* The shelves put the server's side first. */
static void list_playables(rs_survey *survey, rs_project_files files) {
  rs_arena *scratch = survey->sink.arena;
  world *all = RS_NEW(scratch, world);
  if (!all) return;
  all->related = rs_arrange_bedrock(&survey->sink, files);
  all->stack = rs_build_stack(scratch, all->related, RS_DEFAULT_VIEW);
  list_broken_of(survey, all->related,
                 1U << RS_DOCUMENT_SERVER_ENTITY | 1U << RS_DOCUMENT_CLIENT_ENTITY | 1U << RS_DOCUMENT_ATTACHABLE);
  for (rs_shelf shelf = RS_SHELF_SERVER_ENTITIES; shelf < RS_SHELVES; shelf++) {
    for (uint32_t i = 0; i < all->stack.all.count; i++) {
      const rs_definition *top = all->stack.all.items[i];
      if (top->shelf != shelf || rs_map_get(&all->stack.shelves[shelf], top->id) != top) continue;
      if (!top->document->file.context) offer(survey, all, rs_version_in_use(top));
    }
  }
  offer(survey, all, rs_make_stand_in(scratch, &all->stack, RS_SHELF_SERVER_ANIMATIONS, survey->wanted));
  offer(survey, all, rs_make_stand_in(scratch, &all->stack, RS_SHELF_CLIENT_ANIMATIONS, survey->wanted));
}

/* A file that has lost its text may have held whatever is missing from its shelf. */
static bool may_hold(const playable_entity *playable, const rs_file *broken, rs_shelf shelf, rs_str id) {
  if (rs_str_contains_any_case(broken->source.text, id)) return true;
  const rs_definition *found = rs_resolve(&playable->world->stack, shelf, id, playable->entity->document);
  return found ? found->document && rs_may_override(broken, &found->document->file, id) : broken->json.cut;
}

static bool may_hold_part(const playable_entity *playable, const rs_document *broken) {
  const rs_entity *entity = playable->entity->entity;
  bool on_server = entity->kind == RS_SERVER_ENTITY;
  rs_document_kind kind = broken->role.kind;
  if (kind == RS_DOCUMENT_GEOMETRY || kind == RS_DOCUMENT_MANIFEST) return false;
  if (kind == RS_DOCUMENT_SERVER_ENTITY && !on_server) {
    return !entity->stands_in && may_hold(playable, &broken->file, RS_SHELF_SERVER_ENTITIES, entity->id);
  }
  if (broken->role.side == (on_server ? RS_SIDE_CLIENT : RS_SIDE_SERVER)) return false;
  if (kind != RS_DOCUMENT_ANIMATIONS && kind != RS_DOCUMENT_CONTROLLERS) {
    if (rs_may_override(&broken->file, &playable->entity->document->file, entity->id)) return true;
    if (kind != RS_DOCUMENT_UNKNOWN) return false;
  }
  rs_shelf shelf = on_server ? RS_SHELF_SERVER_ANIMATIONS : RS_SHELF_CLIENT_ANIMATIONS;
  RS_EACH_CHILD (id, entity->animations.json) {
    if (may_hold(playable, &broken->file, shelf, rs_json_text(id))) return true;
  }
  return false;
}

/* What the entity lists, or the server's side that has its properties, may be missing because a file cannot be read. */
static void add_broken_parts(rs_stage *stage, const playable_entity *playable) {
  rs_documents related = playable->world->related;
  for (uint32_t i = 0; i < related.count; i++) {
    const rs_file *file = &related.items[i]->file;
    if (!file->json.root && (file->named || may_hold_part(playable, related.items[i]))) {
      rs_append_findings(&stage->findings, file->sink.found);
    }
  }
}

static void *open_player(rs_stage *stage, const void *source) {
  const playable_entity *playable = source;
  add_broken_parts(stage, playable);
  return rs_open_bedrock_player(stage, &playable->world->stack, playable->entity);
}

const rs_format rs_bedrock_format = {
    .claims = claims,
    .check = check,
    .list_broken = list_broken,
    .list_clips = list_clips,
    .player = &rs_bedrock_player,
    .list_playables = list_playables,
    .open_player = open_player,
};
