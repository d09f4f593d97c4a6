/* What a display shows and how it is drawn: at first, and after a variant or a texture slot is switched. */
#include "rig/datapack/component.h"
#include "rig/datapack/packer.h"

#define STRINGS "item.components.\"minecraft:custom_model_data\".strings"

static const char *choice_name(const rs_packer *p, rs_slot_choice choice) {
  const rs_texture *texture = &p->rig->textures.items[p->rig->slots.items[choice.slot].textures.items[choice.choice]];
  return rs_text(p, "%.*s", RS_WHOLE(texture->name.path));
}

const char *rs_slot_function(const rs_packer *p, rs_slot_choice choice) {
  return rs_text(p, "texture_slots/%.*s/%s", RS_WHOLE(p->rig->slots.items[choice.slot].name.path),
                 choice_name(p, choice));
}

/* ---- Configs ---- */

typedef enum { BILLBOARD, BRIGHTNESS, GLOWING, GLOW_COLOR, SHADOW_RADIUS, SHADOW_STRENGTH, GLINT, PROPERTIES } property;

static const rs_display_config PLAIN = {.billboard = {"fixed", 5}, .shadow_strength = 1};

/* As a member of NBT. Brightness that is not overridden is told by its absence, and so is empty here. */
static const char *member_of(const rs_packer *p, const rs_display_config *config, property which) {
  switch (which) {
    case BILLBOARD: return rs_text(p, "billboard:\"%.*s\"", RS_WHOLE(config->billboard));
    case BRIGHTNESS:
      if (!config->overrides_brightness) return "";
      return rs_text(p, "brightness:{sky:%u,block:%u}", (unsigned)config->sky_brightness,
                     (unsigned)config->block_brightness);
    case GLOWING: return config->glowing ? "Glowing:1b" : "Glowing:0b";
    case GLOW_COLOR:
      return rs_text(p, "glow_color_override:%d", config->overrides_glow_color ? (int)config->glow_color : -1);
    case SHADOW_RADIUS: return rs_text(p, "shadow_radius:%sf", rs_number_text(config->shadow_radius).text);
    case SHADOW_STRENGTH: return rs_text(p, "shadow_strength:%sf", rs_number_text(config->shadow_strength).text);
    default:
      return config->enchanted ? "\"minecraft:enchantment_glint_override\":true"
                               : "\"minecraft:enchantment_glint_override\":false";
  }
}

static bool differ(const rs_packer *p, const rs_display_config *a, const rs_display_config *b, property which) {
  return strcmp(member_of(p, a, which), member_of(p, b, which)) != 0;
}

/* A bit for each property in which a display's configs differ. A variant sets only these, so that whatever else the map
 * has set on the entity stays. */
static uint32_t varying_in(const rs_packer *p, const rs_rig_node *node) {
  uint32_t bits = 0;
  for (uint32_t i = 1; i < node->configs.count; i++) {
    for (property which = 0; which < PROPERTIES; which++) {
      if (differ(p, &node->configs.items[0], &node->configs.items[i], which)) bits |= 1U << which;
    }
  }
  return bits;
}

/* ---- A new display ---- */

static void put_item(rs_mcfunction *f, uint32_t index, const rs_display_config *config) {
  const rs_packer *p = f->packer;
  const rs_rig_node *node = &p->rig->nodes[index];
  bool is_bone = node->kind == RS_RIG_BONE;
  rs_put(f, ",item_display:\"%.*s\",item:{id:\"%s\",count:1,components:{",
         RS_WHOLE(is_bone ? rs_str_of("head") : node->as.item.display),
         rs_game_id(p, is_bone ? p->rig->settings.display_item : node->as.item.id));
  if (config->enchanted) rs_put(f, "%s%s", member_of(p, config, GLINT), is_bone ? "," : "");
  if (is_bone) rs_put(f, "\"minecraft:item_model\":\"%s:blueprint/%s/%s\"", p->space, p->path, p->names[index]);
  rs_indexes slots = p->slots[index];
  for (uint32_t i = 0; i < slots.count; i++) {
    rs_put(f, "%s\"%s\"", i ? "," : ",\"minecraft:custom_model_data\":{strings:[",
           choice_name(p, (rs_slot_choice){slots.items[i], 0}));
  }
  rs_put(f, "%s}}", slots.count > 0 ? "]}" : "");
}

static void put_text(rs_mcfunction *f, const rs_rig_node *node) {
  const rs_packer *p = f->packer;
  rs_sink reported = {.arena = p->arena, .source = p->rig->source};
  rs_str json = rs_read_component(&reported, p->arena, node->as.text.component);
  bool is_snbt = rs_java_has(p->version, RS_JAVA_SNBT_TEXT);
  rs_put(f, ",text:%.*s", RS_WHOLE(is_snbt ? json : rs_str_of(rs_quoted(p, json))));
  uint32_t color = node->as.text.background;
  rs_put(f, ",line_width:%u,background:%s%u,alignment:\"%.*s\",shadow:%db,see_through:%db",
         (unsigned)node->as.text.line_width, color > INT32_MAX ? "-" : "",
         (unsigned)(color > INT32_MAX ? 0U - color : color), RS_WHOLE(node->as.text.alignment), node->as.text.shadow,
         node->as.text.see_through);
}

static void put_block(rs_mcfunction *f, const rs_rig_node *node) {
  const rs_packer *p = f->packer;
  rs_put(f, ",block_state:{Name:\"%s\"", rs_game_id(p, node->as.block.id));
  const char *opening = ",Properties:{";
  for (rs_str rest = node->as.block.properties; rest.length > 0; opening = ",") {
    rs_str value = rs_str_split(&rest, ',');
    rs_str key = rs_str_trim(rs_str_split(&value, '='));
    rs_put(f, "%s%.*s:%s", opening, RS_WHOLE(key), rs_quoted(p, rs_str_trim(value)));
  }
  rs_put(f, "%s}", node->as.block.properties.length > 0 ? "}" : "");
}

static bool has_item(const rs_rig_node *node) { return node->kind == RS_RIG_BONE || node->kind == RS_RIG_ITEM_DISPLAY; }

void rs_put_look(rs_mcfunction *f, uint32_t index) {
  const rs_rig_node *node = &f->packer->rig->nodes[index];
  const rs_display_config *config = node->configs.count > 0 ? &node->configs.items[0] : &PLAIN;
  for (property which = 0; which < GLINT; which++) {
    if (differ(f->packer, config, &PLAIN, which)) rs_put(f, ",%s", member_of(f->packer, config, which));
  }
  if (has_item(node)) put_item(f, index, config);
  if (node->kind == RS_RIG_TEXT_DISPLAY) put_text(f, node);
  if (node->kind == RS_RIG_BLOCK_DISPLAY) put_block(f, node);
}

/* ---- Switching ---- */

static void apply_config(rs_mcfunction *f, uint32_t node, const rs_display_config *config) {
  rs_packer *p = f->packer;
  const char *opening = "data merge entity @s {";
  for (property which = 0; which < (has_item(&p->rig->nodes[node]) ? PROPERTIES : GLINT); which++) {
    const char *member = p->varying[node] & 1U << which ? member_of(p, config, which) : "";
    if (!*member) continue;
    rs_put(f, "%s%s%s%s", opening, which == GLINT ? "item:{components:{" : "", member, which == GLINT ? "}}" : "");
    opening = ",";
  }
  if (*opening == ',') rs_line(f, "}");
  if (!config->overrides_brightness && p->varying[node] & 1U << BRIGHTNESS) {
    rs_line(f, "data remove entity @s brightness");
  }
  const char *on_apply = rs_authored(p, rs_text(p, "%s/on_apply", f->name), config->on_apply);
  if (on_apply) rs_line(f, "execute at @s run %s", on_apply);
}

static const char *switch_slot(const rs_packer *p, uint32_t position, rs_slot_choice choice) {
  return rs_text(p, "data modify entity @s " STRINGS "[%u] set value \"%s\"", (unsigned)position,
                 choice_name(p, choice));
}

/* Returns the command that gives a display a variant, or NULL. */
static const char *vary_display(rs_packer *p, uint32_t variant, uint32_t node, uint32_t *cost) {
  const rs_variant *it = &p->rig->variants.items[variant];
  if (rs_indexes_have(it->excluded, node)) return NULL;
  rs_mcfunction f = rs_begin_function(p, "zzz/variants/%s/nodes/%s", p->variant_names[variant], p->names[node]);
  for (uint32_t i = 0; i < p->slots[node].count; i++) {
    rs_slot_choice choice = {p->slots[node].items[i], rs_variant_choice(it, p->slots[node].items[i])};
    if (choice.choice != RS_NO_INDEX) rs_line(&f, "%s", switch_slot(p, i, choice));
  }
  const rs_display_config *config = rs_variant_config(p->rig, variant, node);
  if (config) apply_config(&f, node, config);
  return rs_end_as_command(&f, cost);
}

static void pack_variant(rs_packer *p, uint32_t variant, const char **commands) {
  uint32_t cost = 0;
  for (uint32_t i = 0; i < p->displays.count; i++) commands[i] = vary_display(p, variant, p->displays.items[i], &cost);
  rs_mcfunction f = rs_begin_function(p, "variants/%s/apply", p->variant_names[variant]);
  cost += rs_run_on_displays(&f, commands, NULL);
  const char *name = rs_text(p, "zzz/variants/%s/on_apply", p->variant_names[variant]);
  const char *on_apply = rs_authored(p, name, p->rig->variants.items[variant].on_apply);
  if (on_apply) rs_line(&f, "execute at @s run %s", on_apply);
  rs_line(&f, "return 1");
  p->variant_costs[variant] = cost + rs_end_function(&f);
}

static void pack_choice(rs_packer *p, rs_slot_choice choice, const char **commands) {
  for (uint32_t i = 0; i < p->displays.count; i++) {
    rs_indexes slots = p->slots[p->displays.items[i]];
    commands[i] = NULL;
    for (uint32_t k = 0; k < slots.count; k++) {
      if (slots.items[k] == choice.slot) commands[i] = switch_slot(p, k, choice);
    }
  }
  rs_mcfunction f = rs_begin_function(p, "%s", rs_slot_function(p, choice));
  uint32_t cost = rs_run_on_displays(&f, commands, NULL);
  rs_line(&f, "return 1");
  p->slot_costs[choice.slot] = cost + rs_end_function(&f);
}

void rs_pack_looks(rs_packer *p) {
  const char **commands = RS_NEW_ARRAY(p->arena, const char *, p->displays.count);
  for (uint32_t i = 0; i < p->rig->node_count; i++) p->varying[i] = varying_in(p, &p->rig->nodes[i]);
  for (uint32_t i = 0; commands && i < p->rig->variants.count; i++) pack_variant(p, i, commands);
  for (uint32_t slot = 0; commands && slot < p->rig->slots.count; slot++) {
    for (uint32_t i = 0; i < p->rig->slots.items[slot].textures.count; i++) {
      pack_choice(p, (rs_slot_choice){slot, i}, commands);
    }
  }
}
