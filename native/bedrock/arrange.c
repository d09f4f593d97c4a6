/* Works out which pack each file is in, and what kind of file it is. */
#include "base/accents.h"
#include "bedrock/document.h"

typedef struct {
  const char *folder;
  const char *key;
  const char *what;
  rs_side side;
} kind_row;

static const kind_row KINDS[RS_DOCUMENT_KINDS] = {
    [RS_DOCUMENT_ANIMATIONS] = {"animations", "animations", "animations", RS_SIDE_EITHER},
    [RS_DOCUMENT_CONTROLLERS] = {"animation_controllers", "animation_controllers", "animation controllers",
                                 RS_SIDE_EITHER},
    [RS_DOCUMENT_GEOMETRY] = {"models", "minecraft:geometry", "geometry", RS_SIDE_CLIENT},
    [RS_DOCUMENT_SERVER_ENTITY] = {"entities", "minecraft:entity", "behavior entities", RS_SIDE_SERVER},
    [RS_DOCUMENT_CLIENT_ENTITY] = {"entity", "minecraft:client_entity", "client entities", RS_SIDE_CLIENT},
    [RS_DOCUMENT_ATTACHABLE] = {"attachables", "minecraft:attachable", "attachables", RS_SIDE_CLIENT},
};

/* Folders of a pack that hold other things, sorted. Their files are not even parsed. */
static const char *const OTHER_FOLDERS[] = {
    "biomes",    "blocks", "dialogue",    "feature_rules", "features",  "fogs",     "font",
    "functions", "items",  "loot_tables", "materials",     "particles", "recipes",  "render_controllers",
    "scripts",   "sounds", "spawn_rules", "structures",    "texts",     "textures", "trading",
    "ui"};

static rs_document_kind kind_of_folder(rs_str folder) {
  for (rs_document_kind kind = RS_DOCUMENT_ANIMATIONS; kind < RS_DOCUMENT_UNKNOWN; kind++) {
    if (rs_str_equal_any_case(folder, rs_str_of(KINDS[kind].folder))) return kind;
  }
  return RS_DOCUMENT_UNRELATED;
}

/* "animations" is a key of many formats, so by itself it is not enough. */
static bool looks_like_animations(const rs_json *root) {
  const rs_json *clips = rs_json_get(root, "animations");
  if (!rs_json_is(clips, RS_JSON_OBJECT)) return false;
  RS_EACH_CHILD (clip, clips) {
    if (rs_str_has_prefix(rs_json_key(clip), "animation.") || rs_json_get(clip, "bones")) return true;
  }
  return rs_json_is(rs_json_get(root, "format_version"), RS_JSON_STRING);
}

static rs_document_kind kind_of_keys(const rs_json *root) {
  for (rs_document_kind kind = RS_DOCUMENT_CONTROLLERS; kind < RS_DOCUMENT_UNKNOWN; kind++) {
    if (rs_json_get(root, KINDS[kind].key)) return kind;
  }
  return looks_like_animations(root) ? RS_DOCUMENT_ANIMATIONS
         : rs_is_geometry_file(root) ? RS_DOCUMENT_GEOMETRY
                                     : RS_DOCUMENT_UNRELATED;
}

static bool is_broken_relative(rs_file *file) {
  static const char *const SIGNS[] = {
      "\"animation.",         "\"controller.animation.",     "\"geometry.",
      "\"minecraft:entity\"", "\"minecraft:client_entity\"", "\"animation_controllers\""};
  static const char *const ENDINGS[] = {".animation.json", ".animation_controllers.json", ".entity.json", ".geo.json"};
  if (rs_file_root(file)) return false;
  bool related = file->named;
  for (size_t i = 0; i < RS_COUNT(ENDINGS); i++) related |= rs_str_ends_any_case(file->location, ENDINGS[i]);
  for (size_t i = 0; !related && i < RS_COUNT(SIGNS); i++) related = rs_file_mentions(file, SIGNS[i]);
  return related || (rs_file_mentions(file, "\"animations\"") &&
                     (rs_file_mentions(file, "\"bones\"") || rs_file_mentions(file, "\"format_version\"")));
}

/* `expected` is what the file's folder holds, if anything. */
static rs_document_kind kind_of_file(rs_file *file, rs_document_kind expected) {
  const rs_json *root = rs_file_root(file);
  if (expected && rs_json_get(root, KINDS[expected].key)) return expected;
  rs_document_kind kind = kind_of_keys(root);
  return kind ? kind : expected ? expected : is_broken_relative(file) ? RS_DOCUMENT_UNKNOWN : RS_DOCUMENT_UNRELATED;
}

/* ---- Files outside packs ---- */

/* What follows assets/<namespace>/ in the path of a Java mod's or pack's file. */
static bool split_assets(rs_str path, rs_str *space, rs_str *rest) {
  bool found = false;
  while (path.length > 0) {
    if (!rs_str_is(rs_str_split(&path, '/'), "assets")) continue;
    *rest = path;
    *space = rs_str_split(rest, '/');
    found = true;
  }
  return found;
}

static rs_role loose_role(rs_document *document) {
  rs_file *file = &document->file;
  rs_str space = {0};
  rs_str rest = {0};
  rs_document_kind expected = RS_DOCUMENT_UNRELATED;
  if (split_assets(file->location, &space, &rest)) {
    if (rs_str_is(space, "punchy_moves")) return (rs_role){0};
    if (rs_str_has_prefix(rest, "animations/") || rs_str_has_prefix(rest, "geckolib/animations/")) {
      expected = RS_DOCUMENT_ANIMATIONS;
    }
    if (rs_str_has_prefix(rest, "geo/") || rs_str_has_prefix(rest, "geckolib/models/")) expected = RS_DOCUMENT_GEOMETRY;
  }
  /* Other mods keep formats of their own in these folders, so only a broken file is judged by its place. */
  const rs_json *root = rs_file_root(file);
  bool by_place = !root || (expected && rs_json_is(rs_json_get(root, KINDS[expected].key), RS_JSON_OBJECT));
  rs_document_kind kind = kind_of_file(file, by_place ? expected : RS_DOCUMENT_UNRELATED);
  bool geckolib = (expected && kind == expected) || (kind == RS_DOCUMENT_ANIMATIONS && rs_uses_geckolib_keys(root));
  return (rs_role){kind, geckolib ? &rs_geckolib_dialect : &rs_bedrock_dialect, KINDS[kind].side, RS_NEWEST};
}

/* ---- Files in packs ---- */

static bool is_client_entity(rs_document_kind kind) {
  return kind == RS_DOCUMENT_CLIENT_ENTITY || kind == RS_DOCUMENT_ATTACHABLE;
}

static void check_folder(rs_sink *sink, rs_document *document, rs_document_kind expected) {
  rs_document_kind kind = document->role.kind;
  rs_side side = document->pack->manifest.side;
  bool wrong_side = side && KINDS[kind].side && side != KINDS[kind].side;
  bool at_home = kind == expected || (is_client_entity(kind) && is_client_entity(expected));
  const rs_json *root = document->file.json.root;
  if (!root || !KINDS[kind].folder || (at_home && !wrong_side)) return;
  const rs_json *key = rs_json_get(root, KINDS[kind].key);
  const char *pack = !wrong_side ? "the pack" : side == RS_SIDE_CLIENT ? "a behavior pack" : "a resource pack";
  rs_report_at(sink, RS_RULE_WRONG_FOLDER, (rs_place){&document->file.source, rs_json_head(key ? key : root)},
               "The game looks for %s in the folder \"%s\" of %s, and this file is not there", KINDS[kind].what,
               KINDS[kind].folder, pack);
  rs_help(sink, "Move the file there");
}

static void read_in_pack(rs_sink *sink, rs_arena *scratch, rs_document *document) {
  uint64_t pack_print = rs_mix_document(0, document->pack);
  if (document->at_home_print == pack_print) return;
  rs_str rest = document->inner_path;
  rs_str folder = rs_str_split(&rest, '/');
  if (rest.length == 0) folder = rest;
  const rs_manifest *manifest = &document->pack->manifest;
  rs_document_kind expected = kind_of_folder(folder);
  /* Cubes are most of a geometry, and nothing here reads them. */
  if (expected == RS_DOCUMENT_GEOMETRY) document->file.unread_key = "cubes";
  rs_role role = {RS_DOCUMENT_UNRELATED, &rs_bedrock_dialect, manifest->side, manifest->engine};
  if (!RS_TABLE_FIND(OTHER_FOLDERS, rs_str_lower(scratch, folder))) {
    /* A folder of the other side's kind, such as "models" in a behavior pack, promises nothing about its files. */
    bool promised = !manifest->side || !KINDS[expected].side || KINDS[expected].side == manifest->side;
    role.kind = kind_of_file(&document->file, promised ? expected : RS_DOCUMENT_UNRELATED);
  }
  if (KINDS[role.kind].side) role.side = KINDS[role.kind].side;
  rs_document_read(document, role);
  uint32_t reported = sink->found.count;
  check_folder(sink, document, expected);
  document->at_home_print = sink->found.count == reported ? pack_print : 0;
}

static void find_subpack(rs_document *document) {
  rs_str rest = document->inner_path;
  if (!rs_str_equal_any_case(rs_str_split(&rest, '/'), rs_str_of("subpacks"))) return;
  rs_str name = rs_str_split(&rest, '/');
  if (rest.length == 0) return;
  const rs_manifest *manifest = &document->pack->manifest;
  document->subpack = name;
  document->inner_path = rest;
  document->unlisted = true;
  for (uint32_t i = 0; i < manifest->subpacks.count; i++) {
    document->unlisted &= !rs_str_equal_any_case(name, manifest->subpacks.items[i]);
  }
}

static void find_pack(const rs_map *packs, rs_document *document) {
  rs_str path = document->file.location;
  document->pack = NULL;
  document->subpack = document->inner_path = (rs_str){0};
  document->unlisted = false;
  for (uint32_t end = path.length; end-- > 0 && !document->pack;) {
    if (end > 0 && path.text[end - 1] != '/') continue;
    /* A manifest at the top holds no file that is reached from elsewhere. */
    if (end == 0 && (path.text[0] == '/' || rs_str_has_prefix(path, "../"))) break;
    document->pack = rs_map_get(packs, rs_str_slice(path, 0, end));
    document->inner_path = rs_str_from(path, end);
  }
  if (document->pack) find_subpack(document);
}

static void report_unlisted(rs_sink *sink, rs_arena *scratch, rs_map *reported, const rs_document *document) {
  const rs_document *pack = document->pack;
  if (!document->unlisted || pack->manifest.misread) return;
  rs_str path = document->file.location;
  if (rs_map_put(scratch, reported, rs_str_slice(path, 0, path.length - document->inner_path.length), document)) return;
  const rs_json *list = rs_json_get(pack->file.json.root, "subpacks");
  rs_report_at(sink, RS_RULE_UNLISTED_SUBPACK,
               (rs_place){&pack->file.source, rs_json_head(list ? list : pack->file.json.root)},
               "The folder subpacks/%.*s is not listed here, so the game never loads it", RS_SHOW(document->subpack));
  rs_help(sink, "Add { \"folder_name\": \"%.*s\", \"name\": ... } to \"subpacks\"", RS_SHOW(document->subpack));
  for (uint32_t i = 0; i < pack->manifest.subpacks.count; i++) {
    if (!rs_differ_by_accents(pack->manifest.subpacks.items[i], document->subpack)) continue;
    rs_suggest(sink, &(rs_speller){.word = pack->manifest.subpacks.items[i], .best = document->subpack}, NULL);
  }
}

/* ---- The stack ---- */

static bool is_manifest_path(rs_str path) {
  return rs_str_ends_any_case(path, "/manifest.json") || rs_str_equal_any_case(path, rs_str_of("manifest.json"));
}

static int from_bottom_to_top(const void *a, const void *b) {
  const rs_document *first = *(rs_document *const *)a;
  const rs_document *second = *(rs_document *const *)b;
  if (first->file.layer != second->file.layer) return RS_ORDER(first->file.layer, second->file.layer);
  if (!first->subpack.length != !second->subpack.length) return first->subpack.length ? 1 : -1;
  return rs_str_compare(first->file.location, second->file.location);
}

rs_documents rs_arrange(rs_sink *sink, rs_arena *scratch, rs_documents all) {
  rs_map packs = {0};
  for (uint32_t i = 0; i < all.count; i++) {
    rs_document *document = all.items[i];
    rs_str path = document->file.location;
    if (!is_manifest_path(path) || !rs_is_pack_manifest(&document->file)) continue;
    rs_document_read(document, (rs_role){RS_DOCUMENT_MANIFEST, &rs_bedrock_dialect, RS_SIDE_EITHER, RS_NEWEST});
    rs_map_put(scratch, &packs, rs_str_slice(path, 0, path.length - (uint32_t)strlen("manifest.json")), document);
  }
  rs_documents related = {0};
  rs_map unlisted = {0};
  for (uint32_t i = 0; i < all.count && !scratch->heap->failed; i++) {
    rs_document *document = all.items[i];
    find_pack(&packs, document);
    if (document->role.kind == RS_DOCUMENT_MANIFEST) {
      /* It has been read above. */
    } else if (!document->file.named && !rs_str_ends_any_case(document->file.location, ".json")) {
      rs_document_read(document, (rs_role){0});
    } else if (document->pack) {
      read_in_pack(sink, scratch, document);
    } else {
      rs_document_read(document, loose_role(document));
    }
    if (document->role.kind == RS_DOCUMENT_UNRELATED) continue;
    report_unlisted(sink, scratch, &unlisted, document);
    RS_PUSH(scratch, &related, document);
  }
  RS_SORT(&related, from_bottom_to_top);
  return related;
}
