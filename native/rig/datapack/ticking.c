/* What the game calls: the load function, and each rig's tick. */
#include "rig/datapack/packer.h"

static void add_to_tag(const rs_packer *p, const char *tag, const char *name) {
  const char *path = rs_text(p, "data/minecraft/tags/function/%s.json", tag);
  rs_output_add_entry(p->output, p->data, path, "values", RS_TEXT(p, "\"<id>/%s\"", name));
}

static void pack_objectives(rs_packer *p) {
  static const char *const SHARED[] = {"aj.i", "aj.id", "aj.tween_duration", "rigsmith.halting", "rigsmith.sought"};
  rs_mcfunction load = rs_begin_function(p, "zzz/load");
  rs_mcfunction removal = rs_begin_function(p, "remove_animation_objectives");
  for (size_t i = 0; i < RS_COUNT(SHARED); i++) rs_line(&load, "scoreboard objectives add %s dummy", SHARED[i]);
  if (p->teleport_commands > 0) rs_line(&load, "scoreboard objectives add rigsmith.teleported dummy");
  for (uint32_t i = 0; i < p->rig->animations.count * 2; i++) {
    const char *name = p->animation_names[i / 2];
    const char *objective = i % 2 ? rs_text(p, "rigsmith.%s.next", name) : rs_text(p, "aj.%s.frame", name);
    rs_line(&load, "scoreboard objectives add %s dummy", objective);
    rs_line(&removal, "scoreboard objectives remove %s", objective);
  }
  for (uint32_t i = 0; i < p->placed.count * RS_PLACEMENT_NUMBERS; i++) {
    rs_line(&load, "scoreboard objectives add rigsmith.%s.%s dummy",
            p->names[p->placed.items[i / RS_PLACEMENT_NUMBERS]], rs_placement_names[i % RS_PLACEMENT_NUMBERS]);
  }
  add_to_tag(p, "load", load.name);
  rs_end_function(&load);
  rs_end_function(&removal);
}

/* ---- Following the root ----
 * Reading the root's NBT would cost more than turning its passengers, since it includes theirs. So one entity stays
 * where the root was, facing as it did, and the parts are only moved once the two differ. That witness is the first
 * display, unless that rides the root while other entities do not. Then it is a marker. */

bool rs_needs_marker(const rs_packer *p) {
  const rs_rig_settings *settings = &p->rig->settings;
  return settings->follows_root && rs_has_loose_entities(p) && (settings->stacks_entities || p->displays.count == 0);
}

static void pack_align(rs_packer *p) {
  rs_mcfunction f = rs_begin_function(p, "zzz/align");
  for (uint32_t i = 0; i < p->placed.count; i++) {
    uint32_t node = p->placed.items[i];
    if (rs_entity_type(p, node)) rs_line(&f, "function <id>/zzz/nodes/%s/place", p->names[node]);
  }
  if (!p->rig->settings.stacks_entities) {
    const char *displays = rs_select_displays(&f, "display_node");
    rs_line(&f, "execute at @s %s run %s", displays, rs_exact_teleport(p));
  }
  if (rs_needs_marker(p)) {
    const char *marker = rs_select_loose(&f, rs_text(p, "type=minecraft:marker,tag=<tag>.zzz.witness"));
    rs_line(&f, "execute at @s %s run tp @s ~ ~ ~ ~ ~", marker);
  }
  rs_line(&f, "execute at @s on passengers run rotate @s ~ ~");
  rs_end_function(&f);

  f = rs_begin_function(p, "move");
  rs_line(&f, "tp @s ~ ~ ~ ~ ~");
  rs_line(&f, "function <id>/zzz/align");
  rs_end_function(&f);
}

/* A long step out as the root faces, and back as the witness does, ends at the witness only if they face alike. */
static uint32_t pack_follow(rs_packer *p, rs_mcfunction *tick) {
  if (!p->rig->settings.follows_root || (p->displays.count == 0 && !rs_needs_marker(p))) return 0;
  const char *type = rs_needs_marker(p) ? "minecraft:marker" : rs_entity_type(p, p->displays.items[0]);
  rs_mcfunction f = rs_begin_function(p, "zzz/follow");
  const char *witness = rs_select_loose(&f, rs_text(p, "type=%s,tag=<tag>.zzz.witness,distance=..0.001", type));
  rs_line(&f,
          "execute at @s %s positioned ^100 ^ ^100 rotated as @s positioned ^-100 ^ ^-100 if entity "
          "@s[distance=..0.05] run return 0",
          witness);
  rs_line(&f, "function <id>/zzz/align");
  rs_line(tick, "function <id>/%s", f.name);
  return rs_end_function(&f) - 1;
}

/* Whether the entity of a placed node could fall, walk or be pushed from its place. */
static bool can_stray(const rs_packer *p, uint32_t node) {
  static const char *const STILL[] = {"minecraft:block_display", "minecraft:interaction", "minecraft:item_display",
                                      "minecraft:marker", "minecraft:text_display"};
  const char *type = rs_entity_type(p, node);
  return type && !RS_TABLE_FIND(STILL, rs_str_of(type));
}

/* Returns the commands that it runs beyond its lines in `tick`. */
static uint32_t tick_placed_node(rs_mcfunction *tick, uint32_t node) {
  rs_packer *p = tick->packer;
  uint32_t before = tick->commands;
  uint32_t cost = 0;
  if (p->rig->settings.follows_root && can_stray(p, node)) {
    rs_line(tick, "function <id>/zzz/nodes/%s/place", p->names[node]);
    cost += rs_place_cost(p, node);
  }
  const char *on_tick = rs_authored(p, rs_text(p, "zzz/nodes/%s/on_tick", p->names[node]), p->rig->nodes[node].on_tick);
  if (on_tick) cost += rs_run_on(tick, node, on_tick);
  return cost - (tick->commands - before);
}

static void run_hook(rs_mcfunction *tick, const char *name, rs_command_text commands) {
  const char *call = rs_authored(tick->packer, name, commands);
  if (call) rs_line(tick, "execute at @s run %s", call);
}

static void pack_tick(rs_packer *p) {
  const rs_rig *rig = p->rig;
  rs_mcfunction f = rs_begin_function(p, "zzz/tick_root");
  run_hook(&f, "zzz/on_pre_tick", rig->settings.on_pre_tick);
  for (uint32_t i = 0; i < rig->animations.count; i++) {
    rs_put(&f, "%stag=!<tag>.animation.%s.playing", i ? "," : "execute unless entity @s[", p->animation_names[i]);
  }
  if (rig->animations.count > 0) rs_line(&f, "] run function <id>/zzz/animate");
  if (rig->functions.count > 0 && f.commands > 0) rs_line(&f, "execute unless entity @s[tag=<tag>.root] run return 0");
  uint32_t cost = pack_follow(p, &f);
  for (uint32_t i = 0; i < p->placed.count; i++) cost += tick_placed_node(&f, p->placed.items[i]);
  run_hook(&f, "zzz/on_post_tick", rig->settings.on_post_tick);
  if (f.commands == 0) return;
  p->idle_cost = 1 + cost + rs_end_function(&f);

  f = rs_begin_function(p, "zzz/tick");
  rs_line(&f, "execute as @e[type=minecraft:item_display,tag=<tag>.root] run function <id>/zzz/tick_root");
  add_to_tag(p, "tick", f.name);
  rs_end_function(&f);
}

void rs_pack_ticking(rs_packer *p) {
  pack_align(p);
  pack_objectives(p);
  pack_tick(p);
}
