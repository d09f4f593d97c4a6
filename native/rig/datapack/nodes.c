/* How a function that runs as the root gets to the other entities of its rig, and to places. */
#include "rig/datapack/packer.h"

const char *rs_entity_type(const rs_packer *p, uint32_t node) {
  static const char *const TYPES[RS_RIG_NODE_KINDS] = {
      [RS_RIG_BONE] = "minecraft:item_display",         [RS_RIG_TEXT_DISPLAY] = "minecraft:text_display",
      [RS_RIG_ITEM_DISPLAY] = "minecraft:item_display", [RS_RIG_BLOCK_DISPLAY] = "minecraft:block_display",
      [RS_RIG_INTERACTION] = "minecraft:interaction",   [RS_RIG_CAMERA] = "minecraft:item_display",
  };
  const rs_rig_node *it = &p->rig->nodes[node];
  if (it->kind != RS_RIG_LOCATOR || !it->as.locator.has_entity) return TYPES[it->kind];
  return rs_game_id(p, it->as.locator.entity_type);
}

bool rs_has_loose_entities(const rs_packer *p) {
  for (uint32_t i = 0; i < p->placed.count; i++) {
    if (rs_entity_type(p, p->placed.items[i])) return true;
  }
  return p->displays.count > 0 && !p->rig->settings.stacks_entities;
}

/* The id is noted anew each time, since an author's commands may have run another rig in between. */
const char *rs_select_loose(rs_mcfunction *f, const char *filter) {
  rs_line(f, "scoreboard players operation #id aj.i = @s aj.id");
  return rs_text(f->packer, "as @e[%s] " SAME_RIG, filter);
}

const char *rs_select_displays(rs_mcfunction *f, const char *tag) {
  const rs_packer *p = f->packer;
  if (p->rig->settings.stacks_entities) return rs_text(p, "on passengers if entity @s[tag=<tag>.%s]", tag);
  return rs_select_loose(f, rs_text(p, "tag=<tag>.%s", tag));
}

const char *rs_select(rs_mcfunction *f, uint32_t node) {
  const rs_packer *p = f->packer;
  const char *tag = rs_text(p, "node.%s", p->names[node]);
  if (rs_is_display(p->rig->nodes[node].kind)) return rs_select_displays(f, tag);
  return rs_select_loose(f, rs_text(p, "type=%s,tag=<tag>.%s", rs_entity_type(p, node), tag));
}

uint32_t rs_run_at(rs_mcfunction *f, uint32_t node, const char *command) {
  rs_line(f, "function <id>/zzz/nodes/%s/locate", f->packer->names[node]);
  rs_line(f, "data modify " SCRATCH " at.command set value \"%s\"", command);
  rs_line(f, "function <id>/zzz/at with " SCRATCH " at");
  return RS_RUN_AT_COST;
}

uint32_t rs_run_on(rs_mcfunction *f, uint32_t node, const char *command) {
  if (!rs_entity_type(f->packer, node)) return rs_run_at(f, node, command);
  uint32_t before = f->commands;
  rs_line(f, "execute %s at @s run %s", rs_select(f, node), command);
  return f->commands - before;
}

/* Each display of the group goes down the lines until it meets its own. */
static uint32_t run_on_group(rs_mcfunction *f, uint32_t first, uint32_t end, const char *const *commands,
                             const char *condition) {
  rs_packer *p = f->packer;
  unsigned number = first / p->group_size;
  rs_mcfunction group = rs_begin_function(p, "%s%s/%u", strncmp(f->name, "zzz/", 4) ? "zzz/" : "", f->name, number);
  uint32_t cost = 0;
  for (uint32_t i = first; i < end; i++) {
    if (!commands[i]) continue;
    const char *name = p->names[p->displays.items[i]];
    rs_line(&group, "execute if entity @s[tag=<tag>.node.%s] run return run %s", name, commands[i]);
    cost += group.commands;
  }
  if (group.commands == 0) return 0;
  cost += (end - first - group.commands) * group.commands;
  rs_end_function(&group);
  const char *members = rs_select_displays(f, rs_text(p, "zzz.group.%u", number));
  if (condition) {
    rs_line(f, "execute %s%u %s run function <id>/%s", condition, number, members, group.name);
  } else {
    rs_line(f, "execute %s run function <id>/%s", members, group.name);
  }
  return cost;
}

uint32_t rs_run_on_displays(rs_mcfunction *f, const char *const *commands, const char *condition) {
  const rs_packer *p = f->packer;
  uint32_t cost = 0;
  for (uint32_t first = 0; commands && first < p->displays.count; first += p->group_size) {
    uint32_t end = first + p->group_size < p->displays.count ? first + p->group_size : p->displays.count;
    cost += run_on_group(f, first, end, commands, condition);
  }
  return cost;
}
