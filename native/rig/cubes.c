/* Reads a cube and its faces. */
#include "rig/reading.h"

/* A deleted texture is one mistake, however many faces had it. */
static void report_missing_texture(rs_rig_reading *r, const rs_json *reference) {
  rs_str written = rs_str_slice(r->sink->source->text, reference->span.start, reference->span.end);
  if (!rs_enter(r, &r->missing_textures, written, 0)) return;
  rs_report(r->sink, RS_RULE_RIG_UNKNOWN_TEXTURE, reference->span,
            "There is no texture %.*s, so the faces that have it are not drawn", RS_SHOW(written));
  rs_help(r->sink, "The texture may have been deleted; give these faces another");
}

/* `reference` is a place in the list of textures, or a uuid. */
static rs_listed_texture find_listed(rs_rig_reading *r, const rs_json *reference) {
  rs_listed_texture listed = {RS_NO_INDEX, RS_NO_INDEX};
  if (reference->type == RS_JSON_NUMBER) {
    double place = reference->as.number;
    if (place >= 0 && place < r->listed_texture_count) return r->listed_textures[(uint32_t)place];
  } else {
    listed.texture = rs_look_up(&r->textures, rs_json_text(reference));
    listed.slot = rs_look_up(&r->slots, rs_json_text(reference));
    if (listed.texture != RS_NO_INDEX || rs_map_find(&r->slots, rs_json_text(reference))) return listed;
  }
  report_missing_texture(r, reference);
  return listed;
}

static rs_face read_face(rs_rig_reading *r, const rs_json *json) {
  rs_face face = {.texture = RS_NO_INDEX, .slot = RS_NO_INDEX, .tint = -1, .cullface = rs_str_of("")};
  const rs_json *reference = rs_member(r, json, "texture", RS_NUMBER | RS_STRING | RS_BOOL);
  if (!reference || reference->type == RS_JSON_BOOL) return face; /* Blockbench has false for a blank face. */
  rs_listed_texture listed = find_listed(r, reference);
  face.slot = listed.texture != RS_NO_INDEX ? r->texture_slots.items[listed.texture] : listed.slot;
  face.texture = face.slot != RS_NO_INDEX ? r->rig->slots.items[face.slot].textures.items[0] : listed.texture;
  if (face.texture == RS_NO_INDEX) return face;
  const rs_texture *texture = &r->rig->textures.items[face.texture];
  rs_numbers_at(r, json, "uv", face.uv, 4);
  for (int i = 0; i < 4; i++) face.uv[i] = face.uv[i] * 16 / (i % 2 ? texture->uv_height : texture->uv_width);
  int32_t quarter_turns = (int32_t)rs_round(rs_number_at(r, json, "rotation", 0) / 90);
  face.rotation = (uint32_t)quarter_turns % 4 * 90;
  face.tint = (int32_t)rs_max(rs_number_at(r, json, "tint", -1), -1);
  rs_str cullface = rs_text_at(r, json, "cullface", "");
  for (rs_direction direction = RS_NORTH; direction < RS_DIRECTIONS; direction++) {
    if (rs_str_is(cullface, rs_direction_names[direction])) face.cullface = cullface;
  }
  return face;
}

/* Dragging a cube round in the editor leaves errors in the last digits, and older games take only exact angles. */
static float exact_angle(float degrees) {
  float nearest = rs_nearest_whole(degrees / 22.5F) * 22.5F + 0.0F;
  return fabsf(degrees - nearest) < 0.001F ? nearest : degrees;
}

rs_cube rs_read_cube(rs_rig_reading *r, const rs_json *json) {
  float inflate = rs_number_at(r, json, "inflate", 0);
  rs_vec3 margin = {inflate, inflate, inflate};
  rs_cube cube = {.json = json};
  cube.from = rs_vec3_subtract(rs_vec3_at(r, json, "from", 0), margin);
  cube.to = rs_vec3_add(rs_vec3_at(r, json, "to", 1), margin);
  cube.origin = rs_vec3_at(r, json, "origin", 0);
  rs_vec3 angles = rs_vec3_at(r, json, "rotation", 0);
  cube.rotation = (rs_vec3){exact_angle(angles.x), exact_angle(angles.y), exact_angle(angles.z)};
  cube.rescale = rs_flag_at(r, json, "rescale", false);
  cube.shade = rs_flag_at(r, json, "shade", true);
  cube.light_emission = rs_whole_at(r, json, "light_emission", 0, RS_BRIGHTEST);
  return cube;
}

bool rs_read_faces(rs_rig_reading *r, rs_cube *cube) {
  const rs_json *faces = rs_member(r, cube->json, "faces", RS_OBJECT);
  bool drawn = false;
  for (rs_direction direction = RS_NORTH; direction < RS_DIRECTIONS; direction++) {
    cube->faces[direction] = read_face(r, rs_member(r, faces, rs_direction_names[direction], RS_OBJECT));
    drawn |= cube->faces[direction].texture != RS_NO_INDEX;
  }
  return drawn;
}
