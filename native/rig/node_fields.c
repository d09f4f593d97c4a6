/* Reads what each kind of node has. */
#include "rig/reading.h"

/* Older blueprints could give a display any NBT, in place of its config. */
static void check_custom_nbt(rs_rig_reading *r, const rs_json *config) {
  const rs_json *nbt = rs_json_get(config, "nbt");
  if (!rs_json_is_true(rs_json_get(config, "use_nbt")) || rs_json_text(nbt).length == 0) return;
  rs_report(r->sink, RS_RULE_RIG_CUSTOM_NBT, nbt->span, "This NBT is not exported, so the display will not have it");
  rs_help(r->sink, "Set it with \"data merge entity\" in the rig's summon function, and turn use_nbt off");
}

static rs_display_config read_config(rs_rig_reading *r, const rs_json *json, uint32_t variant) {
  static const char *const BILLBOARDS[] = {"fixed", "vertical", "horizontal", "center"};
  rs_display_config config = {.variant = variant};
  config.billboard = rs_str_of(BILLBOARDS[RS_WORD_AT(r, json, "billboard", BILLBOARDS)]);
  config.overrides_brightness = rs_flag_at(r, json, "override_brightness", false);
  uint32_t brightness = rs_whole_at(r, json, "brightness_override", 0, RS_BRIGHTEST);
  config.sky_brightness = rs_whole_at(r, json, "sky_brightness", brightness, RS_BRIGHTEST);
  config.block_brightness = rs_whole_at(r, json, "block_brightness", brightness, RS_BRIGHTEST);
  config.enchanted = rs_flag_at(r, json, "enchanted", false);
  config.glowing = rs_flag_at(r, json, "glowing", false);
  config.overrides_glow_color = rs_flag_at(r, json, "override_glow_color", false);
  config.glow_color = rs_color_at(r, json, "glow_color", 0xFFFFFF) & 0xFFFFFF;
  config.shadow_radius = rs_number_at(r, json, "shadow_radius", 0);
  config.shadow_strength = rs_number_at(r, json, "shadow_strength", 1);
  config.on_apply = rs_function_at(r, json, "on_apply_function");
  check_custom_nbt(r, json);
  return config;
}

static int by_variant(const void *a, const void *b) {
  return RS_ORDER(((const rs_display_config *)a)->variant, ((const rs_display_config *)b)->variant);
}

static void read_display(rs_rig_reading *r, rs_rig_node *node) {
  node->on_summon = rs_function_at(r, node->json, "onSummonFunction");
  const rs_json *configs = rs_member(r, node->json, "configs", RS_OBJECT);
  const rs_json *usual = rs_member(r, configs ? configs : node->json, configs ? "default" : "config", RS_OBJECT);
  RS_PUSH(r->arena, &node->configs, read_config(r, usual, 0));
  const rs_json *variants = rs_member(r, configs, "variants", RS_OBJECT);
  RS_EACH_CHILD (json, variants) {
    if (!rs_expect(r->sink, json, RS_OBJECT)) continue;
    uint32_t variant = rs_find_variant(r, rs_json_key(json), json->key_span, "this config is never applied");
    if (variant != RS_NO_INDEX && variant != 0) RS_PUSH(r->arena, &node->configs, read_config(r, json, variant));
  }
  RS_SORT(&node->configs, by_variant);
}

static void read_text(rs_rig_reading *r, rs_rig_node *node) {
  static const char *const ALIGNMENTS[] = {"center", "left", "right"};
  const rs_json *json = node->json;
  node->as.text.component = rs_command_text_at(r, json, "text");
  node->as.text.line_width = rs_whole_at(r, json, "lineWidth", 200, INT32_MAX);
  uint32_t color = rs_color_at(r, json, "backgroundColor", 0x40000000);
  float alpha = rs_number_at(r, json, "backgroundAlpha", -1);
  if (alpha >= 0) color = (color & 0xFFFFFF) | (uint32_t)rs_round(rs_min(alpha, 1) * 255) << 24;
  node->as.text.background = color;
  node->as.text.alignment = rs_str_of(ALIGNMENTS[RS_WORD_AT(r, json, "align", ALIGNMENTS)]);
  node->as.text.shadow = rs_flag_at(r, json, "shadow", false);
  node->as.text.see_through = rs_flag_at(r, json, "seeThrough", false);
}

static void read_item(rs_rig_reading *r, rs_rig_node *node) {
  static const char *const DISPLAYS[] = {"none",
                                         "thirdperson_lefthand",
                                         "thirdperson_righthand",
                                         "firstperson_lefthand",
                                         "firstperson_righthand",
                                         "head",
                                         "gui",
                                         "ground",
                                         "fixed",
                                         "on_shelf"};
  node->as.item.id = rs_text_at(r, node->json, "item", "minecraft:diamond");
  const char *key = rs_either_key(node->json, "itemDisplay", "item_display");
  node->as.item.display = rs_str_of(DISPLAYS[RS_WORD_AT(r, node->json, key, DISPLAYS)]);
}

static void read_block(rs_rig_reading *r, rs_rig_node *node) {
  rs_str rest = rs_text_at(r, node->json, "block", "minecraft:stone");
  node->as.block.id = rs_str_trim(rs_str_split(&rest, '['));
  node->as.block.properties = rs_str_trim(rs_str_split(&rest, ']'));
}

/* Reads what locators and interactions share, and returns their config. */
static const rs_json *read_hooks(rs_rig_reading *r, rs_rig_node *node) {
  const rs_json *config = rs_member(r, rs_authored_for(&r->authored.locators, node->json), "config", RS_OBJECT);
  node->on_summon = rs_function_at(r, config, rs_either_key(config, "on_summon_function", "summon_commands"));
  node->on_remove = rs_function_at(r, config, rs_either_key(config, "on_remove_function", "remove_commands"));
  node->on_tick = rs_function_at(r, config, rs_either_key(config, "on_tick_function", "ticking_commands"));
  return config;
}

static void read_locator(rs_rig_reading *r, rs_rig_node *node) {
  const rs_json *config = read_hooks(r, node);
  node->as.locator.has_entity = rs_flag_at(r, config, "use_entity", false);
  node->as.locator.entity_type = rs_text_at(r, config, "entity_type", "minecraft:pig");
  node->as.locator.turns_passengers = rs_flag_at(r, config, "sync_passenger_rotation", false);
}

/* Its scale is the size of its box, and no part of its transformation. */
static void read_interaction(rs_rig_reading *r, rs_rig_node *node) {
  const rs_json *config = read_hooks(r, node);
  rs_vec3 size = rs_vec3_at(r, rs_authored_for(&r->authored.locators, node->json), "scale", RS_PIXELS_PER_BLOCK);
  node->as.interaction.width = size.x / RS_PIXELS_PER_BLOCK;
  node->as.interaction.height = size.y / RS_PIXELS_PER_BLOCK;
  node->as.interaction.responds = rs_flag_at(r, config, "response", false);
  node->as.interaction.on_interact = rs_function_at(r, config, "on_interact_function");
  node->as.interaction.on_attack = rs_function_at(r, config, "on_attack_function");
}

static void read_bone(rs_rig_reading *r, rs_rig_node *node) {
  const rs_json *tints = rs_member(r, rs_member(r, node->json, "itemModelProperties", RS_OBJECT), "tints", RS_ARRAY);
  node->as.bone.tints = rs_json_size(tints) > 0 ? tints : NULL;
}

void rs_read_node_fields(rs_rig_reading *r, rs_rig_node *node) {
  if (rs_is_display(node->kind)) read_display(r, node);
  switch (node->kind) {
    case RS_RIG_BONE: read_bone(r, node); break;
    case RS_RIG_TEXT_DISPLAY: read_text(r, node); break;
    case RS_RIG_ITEM_DISPLAY: read_item(r, node); break;
    case RS_RIG_BLOCK_DISPLAY: read_block(r, node); break;
    case RS_RIG_LOCATOR: read_locator(r, node); break;
    case RS_RIG_INTERACTION: read_interaction(r, node); break;
    default: break;
  }
}
