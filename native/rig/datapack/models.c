/* Each bone's models and item definition. The faces of a texture slot are a model of their own, so that the files grow
 * with the sum of the slots' textures and not with their product. */
#include "rig/datapack/packer.h"

/* The faces of a bone that are not in a slot. The game's item textures have an atlas of their own, and a model can
 * only use one. */
enum { PLAIN_FACES = -1, ITEM_FACES = -2 };

typedef struct {
  rs_packer *packer;
  const rs_map *images;
  const char **texture_ids; /* NULL until a texture is first shown. */
  uint32_t *listed_in;      /* For each texture, the number of the last model that has it. */
  uint32_t models;
  uint32_t node;
  rs_writer json;
} modeller;

static const char *texture_id(modeller *m, uint32_t texture) {
  if (!m->texture_ids[texture]) m->texture_ids[texture] = rs_pack_texture(m->packer, m->images, texture);
  return m->texture_ids[texture];
}

static bool is_in(modeller *m, const rs_face *face, int64_t part) {
  if (face->texture == RS_NO_INDEX) return false;
  if (face->slot != RS_NO_INDEX) return part == face->slot;
  return part == (strncmp(texture_id(m, face->texture), "minecraft:item/", 15) == 0 ? ITEM_FACES : PLAIN_FACES);
}

static bool has_faces(modeller *m, const rs_cube *cube, int64_t part) {
  for (int side = 0; side < RS_DIRECTIONS; side++) {
    if (is_in(m, &cube->faces[side], part)) return true;
  }
  return false;
}

/* ---- Elements ---- */

static void write_numbers(rs_writer *json, const char *key, const float *numbers, int count) {
  rs_write_open(json, key, '[');
  for (int i = 0; i < count; i++) rs_write_raw(json, NULL, rs_str_of(rs_rounded_text(numbers[i]).text));
  rs_write_close(json, ']');
}

static void write_point(modeller *m, const char *key, rs_vec3 point) {
  rs_vec3 at = rs_bone_model_point(&m->packer->rig->nodes[m->node], point);
  write_numbers(&m->json, key, (float[]){at.x, at.y, at.z}, 3);
}

/* The check for the version has made sure that the cube turns in a way that the version can tell. */
static void write_rotation(modeller *m, const rs_cube *cube) {
  static const char *const AXES[] = {"x", "y", "z"};
  float angles[] = {cube->rotation.x, cube->rotation.y, cube->rotation.z};
  int axis = 0;
  for (int i = 1; i < 3; i++) axis = fabsf(angles[i]) > fabsf(angles[axis]) ? i : axis;
  if (angles[axis] == 0) return;
  rs_writer *json = &m->json;
  rs_write_open(json, "rotation", '{');
  write_point(m, "origin", cube->origin);
  if (rs_java_has(m->packer->version, RS_JAVA_FREE_CUBE_TURNS)) {
    for (int i = 0; i < 3; i++) rs_write_float(json, AXES[i], angles[i]);
  } else {
    rs_write_string(json, "axis", rs_str_of(AXES[axis]));
    rs_write_float(json, "angle", angles[axis]);
  }
  if (cube->rescale) rs_write_bool(json, "rescale", true);
  rs_write_close(json, '}');
}

/* The variable of a slot's model is always "0", so that another texture's model only has to set that. */
static const char *variable_of(const modeller *m, const rs_face *face) {
  return rs_text(m->packer, "%u", face->slot == RS_NO_INDEX ? (unsigned)face->texture : 0);
}

/* From 26.1 on, one UV outside its texture makes the game drop the whole model. */
static void write_face(modeller *m, int side, const rs_face *face) {
  rs_writer *json = &m->json;
  float uv[4];
  for (int i = 0; i < 4; i++) uv[i] = rs_clamp(face->uv[i], 0, RS_PIXELS_PER_BLOCK);
  rs_write_open(json, rs_direction_names[side], '{');
  write_numbers(json, "uv", uv, 4);
  rs_write_string(json, "texture", RS_TEXT(m->packer, "#%s", variable_of(m, face)));
  if (face->rotation) rs_write_count(json, "rotation", face->rotation);
  if (face->cullface.length > 0) rs_write_string(json, "cullface", face->cullface);
  if (face->tint >= 0) rs_write_count(json, "tintindex", (uint32_t)face->tint);
  rs_write_close(json, '}');
}

static void write_element(modeller *m, const rs_cube *cube, int64_t part) {
  rs_writer *json = &m->json;
  rs_write_open(json, NULL, '{');
  write_point(m, "from", cube->from);
  write_point(m, "to", cube->to);
  write_rotation(m, cube);
  if (!cube->shade) rs_write_bool(json, "shade", false);
  if (cube->light_emission) rs_write_count(json, "light_emission", cube->light_emission);
  rs_write_open(json, "faces", '{');
  for (int side = 0; side < RS_DIRECTIONS; side++) {
    if (is_in(m, &cube->faces[side], part)) write_face(m, side, &cube->faces[side]);
  }
  rs_write_close(json, '}');
  rs_write_close(json, '}');
}

/* ---- Models ---- */

static void write_textures(modeller *m, const rs_rig_node *bone, int64_t part) {
  const char *particle = NULL;
  m->models++;
  rs_write_open(&m->json, "textures", '{');
  for (uint32_t i = 0; i < bone->as.bone.cubes.count * RS_DIRECTIONS; i++) {
    const rs_face *face = &bone->as.bone.cubes.items[i / RS_DIRECTIONS].faces[i % RS_DIRECTIONS];
    if (!is_in(m, face, part) || m->listed_in[face->texture] == m->models) continue;
    m->listed_in[face->texture] = m->models;
    rs_write_string(&m->json, variable_of(m, face), rs_str_of(texture_id(m, face->texture)));
    if (!particle) particle = rs_text(m->packer, "#%s", variable_of(m, face));
  }
  if (particle) rs_write_string(&m->json, "particle", rs_str_of(particle));
  rs_write_close(&m->json, '}');
}

static const char *finish_model(modeller *m, const char *name) {
  rs_packer *p = m->packer;
  rs_write_close(&m->json, '}');
  rs_add_json(p, p->assets, rs_text(p, "assets/%s/models/blueprint/%s/%s.json", p->space, p->path, name), &m->json);
  return rs_text(p, "%s:blueprint/%s/%s", p->space, p->path, name);
}

/* Returns the model's id, or NULL when the part has no faces. The half turn undoes the one that the game gives the item
 * of an item display. */
static const char *pack_model(modeller *m, int64_t part, const char *name) {
  const rs_rig_node *bone = &m->packer->rig->nodes[m->node];
  uint32_t first = 0;
  while (first < bone->as.bone.cubes.count && !has_faces(m, &bone->as.bone.cubes.items[first], part)) first++;
  if (first == bone->as.bone.cubes.count) return NULL;
  rs_write_open(&m->json, NULL, '{');
  write_textures(m, bone, part);
  rs_write_raw(&m->json, "display", rs_str_of("{\"head\":{\"rotation\":[0,180,0]}}"));
  rs_write_open(&m->json, "elements", '[');
  for (uint32_t i = first; i < bone->as.bone.cubes.count; i++) {
    if (has_faces(m, &bone->as.bone.cubes.items[i], part)) write_element(m, &bone->as.bone.cubes.items[i], part);
  }
  rs_write_close(&m->json, ']');
  return finish_model(m, name);
}

static const char *pack_retextured(modeller *m, const char *parent, uint32_t texture, const char *name) {
  rs_write_open(&m->json, NULL, '{');
  rs_write_string(&m->json, "parent", rs_str_of(parent));
  rs_write_open(&m->json, "textures", '{');
  rs_write_string(&m->json, "0", rs_str_of(texture_id(m, texture)));
  rs_write_close(&m->json, '}');
  return finish_model(m, name);
}

/* ---- Item definitions ---- */

static void write_reference(const modeller *m, rs_writer *item, const char *key, const char *model) {
  const rs_rig *rig = m->packer->rig;
  const rs_json *tints = rig->nodes[m->node].as.bone.tints;
  rs_write_open(item, key, '{');
  rs_write_string(item, "type", rs_str_of("minecraft:model"));
  rs_write_string(item, "model", rs_str_of(model));
  if (rs_json_size(tints) > 0) rs_write_json(item, "tints", tints, rig->source->text);
  rs_write_close(item, '}');
}

static void write_selection(modeller *m, rs_writer *item, const char *key, uint32_t position) {
  rs_packer *p = m->packer;
  uint32_t index = p->slots[m->node].items[position];
  const rs_texture_slot *slot = &p->rig->slots.items[index];
  const char *base = NULL;
  rs_write_open(item, key, '{');
  rs_write_string(item, "type", rs_str_of("minecraft:select"));
  rs_write_string(item, "property", rs_str_of("minecraft:custom_model_data"));
  rs_write_count(item, "index", position);
  rs_write_open(item, "cases", '[');
  for (uint32_t i = 0; i < slot->textures.count; i++) {
    rs_str texture = p->rig->textures.items[slot->textures.items[i]].name.path;
    const char *name = rs_text(p, "%s/%.*s/%.*s", p->names[m->node], RS_WHOLE(slot->name.path), RS_WHOLE(texture));
    const char *model = base ? pack_retextured(m, base, slot->textures.items[i], name) : pack_model(m, index, name);
    if (!base) base = model;
    rs_write_open(item, NULL, '{');
    rs_write_string(item, "when", texture);
    write_reference(m, item, "model", model ? model : "");
    rs_write_close(item, '}');
  }
  rs_write_close(item, ']');
  write_reference(m, item, "fallback", base ? base : "");
  rs_write_close(item, '}');
}

static void pack_bone(modeller *m) {
  rs_packer *p = m->packer;
  const char *name = p->names[m->node];
  const char *plain = pack_model(m, PLAIN_FACES, name);
  const char *of_items = pack_model(m, ITEM_FACES, rs_text(p, "%s/items", name));
  bool composite = (plain != NULL) + (of_items != NULL) + p->slots[m->node].count > 1;
  const char *key = composite ? NULL : "model";
  rs_writer item = {.heap = p->arena->heap, .indented = true};
  rs_write_open(&item, NULL, '{');
  if (composite) {
    rs_write_open(&item, "model", '{');
    rs_write_string(&item, "type", rs_str_of("minecraft:composite"));
    rs_write_open(&item, "models", '[');
  }
  if (plain) write_reference(m, &item, key, plain);
  if (of_items) write_reference(m, &item, key, of_items);
  for (uint32_t i = 0; i < p->slots[m->node].count; i++) write_selection(m, &item, key, i);
  if (composite) {
    rs_write_close(&item, ']');
    rs_write_close(&item, '}');
  }
  rs_write_close(&item, '}');
  rs_add_json(p, p->assets, rs_text(p, "assets/%s/items/blueprint/%s/%s.json", p->space, p->path, name), &item);
}

void rs_pack_models(rs_packer *p, const rs_map *images) {
  uint32_t textures = p->rig->textures.count;
  modeller m = {.packer = p,
                .images = images,
                .texture_ids = RS_NEW_ARRAY(p->arena, const char *, textures),
                .listed_in = RS_NEW_ARRAY(p->arena, uint32_t, textures),
                .json.heap = p->arena->heap};
  for (; m.texture_ids && m.listed_in && m.node < p->rig->node_count; m.node++) {
    if (p->rig->nodes[m.node].kind == RS_RIG_BONE) pack_bone(&m);
  }
}
