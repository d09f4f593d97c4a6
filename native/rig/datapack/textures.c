/* The images of a rig's resource pack. */
#include "rig/datapack/packer.h"

static const char ATLAS[] = "assets/minecraft/atlases/blocks.json";

static rs_str with_slashes(rs_arena *arena, rs_str path) {
  char *text = rs_arena_take(arena, path.length, 1);
  for (uint32_t i = 0; text && i < path.length; i++) text[i] = (char)(path.text[i] == '\\' ? '/' : path.text[i]);
  return text ? (rs_str){text, path.length} : rs_str_of("");
}

/* With its last slash. */
static rs_str folder_of(rs_str path) {
  while (path.length > 0 && path.text[path.length - 1] != '/') path.length--;
  return path;
}

rs_str rs_image_path(rs_arena *arena, const rs_rig *rig, const rs_texture *texture) {
  rs_str relative = with_slashes(arena, texture->relative_path);
  bool is_relative = !rs_str_has_prefix(relative, "/") && rs_str_find(relative, ':') == relative.length;
  if (texture->png_base64.length > 0 || !is_relative || !rs_str_ends_any_case(relative, ".png")) return rs_str_of("");
  rs_str folder = folder_of(rig->source->path);
  for (;; relative = rs_str_from(relative, rs_str_find(relative, '/') + 1)) {
    rs_str above = folder_of(rs_str_slice(folder, 0, folder.length > 0 ? folder.length - 1 : 0));
    rs_str name = rs_str_from(folder, above.length);
    if (rs_str_has_prefix(relative, "../") && name.length > 1 && !rs_str_is(name, "../") && !rs_str_is(name, "./")) {
      folder = above;
    } else if (!rs_str_has_prefix(relative, "./")) {
      return rs_str_join(arena, folder, relative);
    }
  }
}

/* What is not of the alphabet, such as padding, is passed over. */
static rs_str decode_base64(rs_arena *arena, rs_str text) {
  static const char ALPHABET[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  uint8_t values[256] = {0};
  for (uint8_t i = 0; i < 64; i++) values[(uint8_t)ALPHABET[i]] = i + 1;
  char *bytes = rs_arena_take(arena, text.length, 1);
  uint32_t length = 0;
  for (uint32_t i = 0, bits = 0, count = 0; bytes && i < text.length; i++) {
    uint32_t value = values[(uint8_t)text.text[i]];
    if (value == 0) continue;
    bits = (bits & 0xFF) << 6 | (value - 1);
    count += 6;
    if (count < 8) continue;
    count -= 8;
    bytes[length++] = (char)(bits >> count);
  }
  return (rs_str){bytes, length};
}

static uint32_t big_endian(rs_str bytes, uint32_t at) {
  const uint8_t *b = (const uint8_t *)bytes.text + at;
  return (uint32_t)b[0] << 24 | (uint32_t)b[1] << 16 | (uint32_t)b[2] << 8 | b[3];
}

/* Whether it has the signature, and chunks that lead to the last one. */
static bool is_png(rs_str bytes) {
  if (bytes.length < 33 || !rs_str_has_prefix(bytes, "\x89PNG\r\n\x1A\n")) return false;
  for (uint64_t at = 8; at + 12 <= bytes.length; at += 12 + (uint64_t)big_endian(bytes, (uint32_t)at)) {
    if (rs_str_has_prefix(rs_str_from(bytes, (uint32_t)at + 4), "IEND")) return true;
  }
  return false;
}

/* ---- Animated textures ---- */

static void write_frame_order(rs_writer *json, const rs_texture *texture, uint32_t frames) {
  bool backwards = rs_str_is(texture->frame_order_type, "backwards");
  bool both_ways = rs_str_is(texture->frame_order_type, "back_and_forth");
  rs_str custom = rs_str_is(texture->frame_order_type, "custom") ? rs_str_trim(texture->frame_order) : rs_str_of("");
  if (!backwards && !both_ways && custom.length == 0) return;
  rs_write_open(json, "frames", '[');
  for (uint32_t i = 0; both_ways && i + 1 < frames; i++) rs_write_count(json, NULL, i);
  for (uint32_t i = frames; custom.length == 0 && i > (both_ways ? 1 : 0); i--) rs_write_count(json, NULL, i - 1);
  while (custom.length > 0) {
    /* "3", or "3:10" for a frame that stays ten ticks. */
    rs_str ticks = rs_str_split(&custom, ' ');
    double index;
    double time;
    if (!rs_number_parse(rs_str_split(&ticks, ':'), &index) || index < 0 || index >= frames) continue;
    bool timed = rs_number_parse(ticks, &time) && time >= 1 && time < INT32_MAX;
    if (timed) rs_write_open(json, NULL, '{');
    rs_write_count(json, timed ? "index" : NULL, (uint32_t)index);
    if (!timed) continue;
    rs_write_count(json, "time", (uint32_t)time);
    rs_write_close(json, '}');
  }
  rs_write_close(json, ']');
}

/* An image that is several times as tall as its UVs ask for is a strip of frames. A blueprint has one UV space for all
 * its textures, so there a square image beside a wide skin is still. */
static void pack_animation(rs_packer *p, const rs_texture *texture, rs_str png, const char *path) {
  enum { MOST_FRAMES = 65536 };
  uint32_t width = big_endian(png, 16);
  uint32_t height = big_endian(png, 20);
  double tallness = (double)height * (double)texture->uv_width / ((double)width * (double)texture->uv_height);
  uint32_t frames = tallness >= 1.5 && tallness < MOST_FRAMES ? (uint32_t)(tallness + 0.5) : 1;
  if (frames == 1 || height % frames != 0 || (p->rig->is_blueprint && height <= width)) return;
  rs_writer json = {.heap = p->arena->heap, .indented = true};
  rs_write_open(&json, NULL, '{');
  rs_write_open(&json, "animation", '{');
  rs_write_count(&json, "frametime", texture->frame_time > 0 ? texture->frame_time : 1);
  if (texture->frame_interpolate) rs_write_bool(&json, "interpolate", true);
  if (height / frames != width) {
    rs_write_count(&json, "width", width);
    rs_write_count(&json, "height", height / frames);
  }
  write_frame_order(&json, texture, frames);
  rs_write_close(&json, '}');
  rs_write_close(&json, '}');
  rs_add_json(p, p->assets, rs_text(p, "%s.mcmeta", path), &json);
}

/* ---- Textures of other packs ---- */

/* Of ".../assets/minecraft/textures/block/stone.png", "minecraft:block/stone". Otherwise NULL. */
static const char *id_in_pack(const rs_packer *p, rs_str path) {
  if (!rs_str_ends_any_case(path, ".png")) return NULL;
  for (rs_str rest = with_slashes(p->arena, rs_str_slice(path, 0, path.length - 4)); rest.length > 0;) {
    if (!rs_str_is(rs_str_split(&rest, '/'), "assets")) continue;
    rs_str inner = rest;
    rs_str space = rs_str_split(&inner, '/');
    if (!rs_str_is(rs_str_split(&inner, '/'), "textures")) continue;
    rs_str id = rs_str_format(p->arena, "%.*s:%.*s", RS_WHOLE(space), RS_WHOLE(inner));
    if (rs_is_game_id(id) && rs_path_is_inner(inner)) return rs_game_id(p, id);
  }
  return NULL;
}

/* The game's own textures need no image, so no export ever waits for the game's assets. */
static const char *borrow_texture(rs_packer *p, const rs_texture *texture) {
  const char *id = id_in_pack(p, texture->absolute_path);
  if (!id) id = id_in_pack(p, texture->relative_path);
  if (!id || strncmp(id, "minecraft:", 10) != 0) return NULL;
  if (!strstr(id, ":block/") && !strstr(id, ":item/")) {
    rs_output_add_entry(p->output, p->assets, ATLAS, "sources",
                        RS_TEXT(p, "{\"type\":\"single\",\"resource\":\"%s\"}", id));
  }
  return id;
}

static void report_missing(const rs_packer *p, const rs_texture *texture, rs_str png, rs_str file) {
  if (png.length > 0) {
    rs_report(p->sink, RS_RULE_MISSING_IMAGE, texture->name.span, "The image of \"%.*s\" is not a whole PNG",
              RS_SHOW(texture->name.written));
  } else {
    rs_report(p->sink, RS_RULE_MISSING_IMAGE, texture->name.span, "The image of \"%.*s\" is not in this file%s%.*s",
              RS_SHOW(texture->name.written), file.length > 0 ? ", nor at " : "", RS_SHOW(file));
  }
  rs_help(p->sink, "Load the image in Blockbench, and save the project with its textures embedded");
}

const char *rs_pack_texture(rs_packer *p, const rs_map *images, uint32_t index) {
  const rs_texture *texture = &p->rig->textures.items[index];
  rs_str file = rs_image_path(p->arena, p->rig, texture);
  const rs_source *image = file.length > 0 ? rs_map_get(images, file) : NULL;
  rs_str png = image ? image->text : decode_base64(p->arena, texture->png_base64);
  const char *borrowed = png.length == 0 ? borrow_texture(p, texture) : NULL;
  if (borrowed) return borrowed;
  bool is_first = p->image_names.count == 0;
  /* Textures of different slots may have one name. */
  const char *name = rs_text(p, "%.*s", RS_WHOLE(texture->name.path));
  if (rs_map_put(p->arena, &p->image_names, texture->name.path, texture)) {
    name = rs_text(p, "%s-%u", name, (unsigned)index);
  }
  const char *path = rs_text(p, "assets/%s/textures/blueprint/%s/%s.png", p->space, p->path, name);
  if (is_png(png)) {
    rs_output_add_file(p->output, p->assets, rs_str_of(path), png);
    pack_animation(p, texture, png, path);
  } else {
    report_missing(p, texture, png, file);
  }
  if (is_first) {
    rs_output_add_entry(p->output, p->assets, ATLAS, "sources",
                        rs_str_of("{\"type\":\"directory\",\"source\":\"blueprint\",\"prefix\":\"blueprint/\"}"));
  }
  return rs_text(p, "%s:blueprint/%s/%s", p->space, p->path, name);
}
