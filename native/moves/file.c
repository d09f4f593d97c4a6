/* Finds what kind of file a Moves pack has at a path, and reads it. */
#include "clip/reader.h"
#include "json/shape.h"
#include "moves/pack.h"
#include "moves/skeleton.h"

static bool starts_any_case(rs_str text, const char *prefix) {
  uint32_t length = (uint32_t)strlen(prefix);
  return text.length >= length && rs_str_equal_any_case(rs_str_slice(text, 0, length), rs_str_of(prefix));
}

/* Where the last folder that begins with `folder` does; the length when none does. */
static uint32_t find_folder(rs_str location, const char *folder) {
  uint32_t last = location.length;
  for (rs_str rest = location; rest.length > 0; rs_str_split(&rest, '/')) {
    if (starts_any_case(rest, folder)) last = location.length - rest.length;
  }
  return last;
}

/* The folder of a pack.mcmeta; no text for any other file. */
static rs_str described_pack(rs_str location) {
  static const char NAME[] = "pack.mcmeta";
  uint32_t at = find_folder(location, NAME);
  return at + strlen(NAME) == location.length ? rs_str_slice(location, 0, at) : (rs_str){0};
}

static void read_description(rs_moves_file *read) {
  const rs_json *root = rs_file_root(read->file);
  rs_append_findings(&read->sink, read->file->sink.found);
  if (rs_expect(&read->sink, root, RS_OBJECT)) {
    rs_read_field(&read->sink, root, (rs_field){"pack", RS_OBJECT | RS_REQUIRED});
  }
  read->pack = described_pack(read->file->location);
  read->skipped = rs_has_errors(&read->sink, 0);
}

bool rs_is_moves_file(rs_file *file) {
  rs_str location = file->location;
  if (described_pack(location).text || find_folder(location, RS_MOVES_FOLDER) < location.length) return true;
  /* The first-person Punchy! has files with the same keys, under a namespace of its own. */
  bool is_anothers = find_folder(location, "assets/") < location.length && !file->named;
  return !is_anothers && rs_str_ends_any_case(location, ".json") && rs_looks_like_compat(file);
}

void rs_check_player_bones(rs_sink *sink, const rs_clip_source *clip, rs_map *reported) {
  for (uint32_t k = 0; k < clip->bones.count; k++) {
    const rs_bone_source *bone = &clip->bones.items[k];
    if (rs_find_player_bone(bone->name) < RS_PLAYER_BONES || rs_is_face_bone(bone->name)) continue;
    if (rs_map_put(sink->arena, reported, bone->name, bone)) continue;
    rs_speller speller = {.word = bone->name};
    RS_OFFER_TABLE(&speller, rs_player_bones);
    rs_report(sink, RS_RULE_MOVES_UNKNOWN_BONE, bone->span,
              "The player has no bone \"%.*s\" in Moves, so its tracks in this file move nothing", RS_SHOW(bone->name));
    rs_suggest(sink, &speller, "The bones are root, waist, body, head, and right_ and left_ arm, leg and item");
    if (rs_find_bedrock_bone(bone->name) == RS_PLAYER_BONES) continue;
    rs_help(
        sink,
        "That is Bedrock's name for \"%s\"; \"rigsmith export moves --rig bedrock\" converts clips made for that rig",
        rs_player_bones[rs_find_bedrock_bone(bone->name)].name);
  }
}

static void read_animations(rs_arena *arena, rs_moves_file *read) {
  const rs_json *root = rs_read_moves_json(&read->sink, read->file, &read->skipped);
  if (!root) return;
  if (!rs_json_is(rs_json_get(root, "animations"), RS_JSON_OBJECT) && rs_looks_like_compat(read->file)) {
    read->kind = RS_MOVES_MISPLACED;
    return;
  }
  read->clips = rs_read_animation_file((rs_reader){&read->sink, arena, &rs_moves_dialect, {0}}, root);
  rs_map reported = {0};
  for (uint32_t i = 0; i < read->clips.count; i++) rs_check_player_bones(&read->sink, read->clips.items[i], &reported);
}

static rs_moves_kind kind_of(const rs_moves_file *read) {
  if (described_pack(read->file->location).text) return RS_MOVES_DESCRIPTION;
  if (read->loose) return RS_MOVES_COMPAT;
  rs_str inner = rs_str_from(read->path, (uint32_t)strlen(RS_MOVES_FOLDER));
  if (!rs_str_ends_any_case(inner, ".json") && read->file->unreadable.length == 0) return RS_MOVES_OTHER;
  if (starts_any_case(inner, "compat/")) return RS_MOVES_COMPAT;
  if (starts_any_case(inner, "animations/") || read->file->unreadable.length > 0) return RS_MOVES_ANIMATIONS;
  bool has_clips = rs_json_is(rs_json_get(rs_file_root(read->file), "animations"), RS_JSON_OBJECT);
  return has_clips || rs_looks_like_compat(read->file) ? RS_MOVES_MISPLACED : RS_MOVES_OTHER;
}

rs_moves_file *rs_read_moves_file(rs_arena *arena, rs_file *file) {
  rs_moves_file *read = RS_NEW(arena, rs_moves_file);
  if (!read) return NULL;
  uint32_t start = find_folder(file->location, RS_MOVES_FOLDER);
  bool loose = start == file->location.length;
  *read = (rs_moves_file){
      .file = file,
      .loose = loose,
      .pack = rs_str_slice(file->location, 0, loose ? 0 : start),
      .path = rs_str_from(file->location, loose ? 0 : start),
      .sink = {.arena = arena, .source = &file->source},
  };
  read->kind = kind_of(read);
  if (read->kind == RS_MOVES_DESCRIPTION) read_description(read);
  if (read->kind == RS_MOVES_ANIMATIONS) read_animations(arena, read);
  if (read->kind == RS_MOVES_COMPAT) {
    read->compat = rs_read_compat(&read->sink, arena, file);
    read->skipped = read->compat.dropped;
  }
  if (read->kind == RS_MOVES_MISPLACED) {
    rs_report(&read->sink, RS_RULE_MOVES_WRONG_FOLDER, (rs_span){0, 0},
              "The game does not look for a file of this kind here");
    rs_help(&read->sink, "Move it to " RS_MOVES_FOLDER "%s", rs_looks_like_compat(file) ? "compat" : "animations");
  }
  return read;
}
