/* What stands between a rig and a working data pack. */
#include "rig/commands.h"
#include "rig/datapack/component.h"
#include "rig/datapack/datapack.h"

static bool is_made_of(rs_str text, const char *marks) {
  for (uint32_t i = 0; i < text.length; i++) {
    char c = text.text[i];
    if (rs_is_upper(c) || (!rs_is_word(c) && (c == '\0' || !strchr(marks, c)))) return false;
  }
  return text.length > 0;
}

bool rs_is_game_id(rs_str id) {
  uint32_t colon = rs_str_find(id, ':');
  if (colon == id.length) return is_made_of(id, "-./");
  return is_made_of(rs_str_slice(id, 0, colon), "-.") && is_made_of(rs_str_from(id, colon + 1), "-./");
}

static rs_span span_at(const rs_json *object, const char *key) {
  const rs_json *member = rs_json_get(object, key);
  return member ? member->span : rs_json_head(object);
}

static bool check_id(rs_sink *sink, rs_str id, rs_span span, const char *example) {
  if (rs_is_game_id(rs_str_trim(id))) return true;
  rs_report(sink, RS_RULE_BAD_GAME_ID, span, "\"%.*s\" is not an id, so the game could not summon the rig",
            RS_SHOW(id));
  rs_help(sink, "Write it in small letters, as in %s", example);
  return false;
}

static void check_block(rs_sink *sink, const rs_rig_node *node) {
  static const char EXAMPLE[] = "minecraft:furnace[facing=north,lit=true]";
  rs_span span = span_at(node->json, "block");
  if (!check_id(sink, node->as.block.id, span, EXAMPLE)) return;
  for (rs_str rest = node->as.block.properties; rest.length > 0;) {
    rs_str property = rs_str_split(&rest, ',');
    rs_str value = property;
    rs_str key = rs_str_trim(rs_str_split(&value, '='));
    if (is_made_of(key, "") && is_made_of(rs_str_trim(value), "")) continue;
    rs_report(sink, RS_RULE_BAD_GAME_ID, span, "\"%.*s\" is not a property of a block", RS_SHOW(property));
    rs_help(sink, "Write it as in %s", EXAMPLE);
    return;
  }
}

static void check_feature(rs_sink *sink, const rs_java_version *version, rs_java_feature feature, rs_span span,
                          const char *what) {
  if (rs_java_has(version, feature)) return;
  rs_report(sink, RS_RULE_CANNOT_SHOW, span, "Minecraft %s cannot show %s", version->name, what);
  rs_help(sink, "Do without it, or target %s or later", rs_java_since(feature)->name);
}

/* In the compact JSON, a quote inside a string has a backslash before it, so these can only be keys. */
static void check_text(rs_sink *sink, rs_arena *scratch, rs_command_text component, const rs_java_version *version) {
  static const char *const PICTURES[] = {"{\"sprite\":", ",\"sprite\":", "{\"player\":", ",\"player\":"};
  rs_str json = rs_read_component(sink, scratch, component);
  bool has_picture = false;
  for (size_t i = 0; i < RS_COUNT(PICTURES); i++) has_picture |= rs_str_contains_any_case(json, rs_str_of(PICTURES[i]));
  if (has_picture) {
    check_feature(sink, version, RS_JAVA_PICTURES_IN_TEXT, component.json->span, "a sprite or a head in a text");
  }
}

static void check_item(rs_sink *sink, const rs_rig_node *node, const rs_java_version *version) {
  check_id(sink, node->as.item.id, span_at(node->json, "item"), "minecraft:diamond");
  if (!rs_str_is(node->as.item.display, "on_shelf")) return;
  check_feature(sink, version, RS_JAVA_SHELF_DISPLAY, span_at(node->json, "itemDisplay"), "an item as on a shelf");
}

static void check_entity(rs_sink *sink, const rs_rig_node *locator) {
  const rs_json *config = rs_json_get(locator->json, "config");
  rs_span span = span_at(config ? config : locator->json, "entity_type");
  rs_str type = rs_str_trim(locator->as.locator.entity_type);
  rs_str name = type;
  if (rs_str_has_prefix(name, "minecraft:")) rs_str_split(&name, ':');
  bool is_refused = rs_str_is(name, "player") || rs_str_is(name, "fishing_bobber");
  if (!check_id(sink, type, span, "minecraft:marker") || !is_refused) return;
  rs_report(sink, RS_RULE_BAD_GAME_ID, span, "The game cannot summon \"%.*s\", so it could not summon the rig",
            RS_SHOW(type));
  rs_help(sink, "Choose another entity, such as minecraft:marker");
}

static bool leaves_texture(const rs_face *face) {
  static const float ROUNDING = 0.001F;
  bool outside = false;
  for (int i = 0; i < 4; i++) outside |= face->uv[i] < -ROUNDING || face->uv[i] > RS_PIXELS_PER_BLOCK + ROUNDING;
  return outside && face->texture != RS_NO_INDEX;
}

/* A wrong texture size moves many faces at once, so a bone gets one finding. */
static void check_faces(rs_sink *sink, const rs_rig_node *bone) {
  const rs_json *first = NULL;
  unsigned count = 0;
  for (uint32_t i = 0; i < bone->as.bone.cubes.count * RS_DIRECTIONS; i++) {
    const rs_cube *cube = &bone->as.bone.cubes.items[i / RS_DIRECTIONS];
    if (!leaves_texture(&cube->faces[i % RS_DIRECTIONS]) || count++ > 0) continue;
    first = rs_json_get(rs_json_get(cube->json, "faces"), rs_direction_names[i % RS_DIRECTIONS]);
  }
  if (!first) return;
  rs_report(
      sink, RS_RULE_UV_OUTSIDE, span_at(first, "uv"),
      "The UV of %u %s of \"%.*s\" leaves the texture. The game cannot show that, so the export cuts it at the edge",
      count, count > 1 ? "faces" : "face", RS_SHOW(bone->name.written));
  rs_help(sink, "Move the UV onto the texture, or correct the texture size of the project");
}

static void check_node(rs_sink *sink, rs_arena *scratch, const rs_rig_node *node, const rs_java_version *version) {
  if (node->kind == RS_RIG_BONE) check_faces(sink, node);
  if (node->kind == RS_RIG_TEXT_DISPLAY) check_text(sink, scratch, node->as.text.component, version);
  if (node->kind == RS_RIG_BLOCK_DISPLAY) check_block(sink, node);
  if (node->kind == RS_RIG_ITEM_DISPLAY) check_item(sink, node, version);
  if (node->kind == RS_RIG_LOCATOR && node->as.locator.has_entity) check_entity(sink, node);
}

void rs_check_datapack(rs_sink *sink, rs_arena *scratch, const rs_rig *rig, const rs_java_version *version) {
  const rs_json *settings = rs_json_get(rig->json, "blueprint_settings");
  check_id(sink, rig->settings.display_item, span_at(settings ? settings : rig->json, "display_item"),
           "minecraft:white_dye");
  for (uint32_t i = 0; i < rig->node_count; i++) check_node(sink, scratch, &rig->nodes[i], version);
  for (uint32_t i = 0; i < rig->functions.count; i++) {
    rs_check_commands(sink, scratch, rig->functions.items[i], rig, version);
  }
  for (uint32_t i = 0; i < rig->animations.count; i++) {
    const rs_rig_animation *animation = &rig->animations.items[i];
    for (uint32_t k = 0; k < animation->effects.count; k++) {
      rs_read_condition(sink, scratch, animation->effects.items[k].condition);
    }
  }
}

const rs_java_version *rs_oldest_datapack_version(void) { return rs_java_since(RS_JAVA_ITEM_DEFINITIONS); }

const rs_java_version *rs_target_of(const rs_rig *rig) {
  return rs_java_nearest(rs_str_of(rs_version_text(rig->settings.target).text), rs_oldest_datapack_version());
}

void rs_check_target(rs_sink *sink, const rs_rig *rig, const rs_java_version *version) {
  const rs_json *target = rig->settings.target_json;
  const rs_java_version *named = rs_java_find(rs_json_text(target));
  if (!target || named == version) return;
  if (named && named >= rs_oldest_datapack_version()) {
    rs_report(sink, RS_RULE_TARGET_VERSION, target->span, "This rig is for %s, but shares a pack with one for %s",
              named->name, version->name);
  } else {
    rs_report(sink, RS_RULE_TARGET_VERSION, target->span, "Data packs are exported for %s to %s, so this one is for %s",
              rs_oldest_datapack_version()->name, rs_java_newest()->name, version->name);
  }
  rs_help(sink, "Set the version that the map runs on, here or when you export");
}
