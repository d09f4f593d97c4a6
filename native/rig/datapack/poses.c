/* The pose in storage, and the functions that write it to the entities:
 *   {g0: {NODE: MATRIX}, g1: ..., at: {NODE: [I; x, y, z, yaw, pitch]}, snaps: {NODE: 1b}}
 * The root keeps where each placed node is in scores, which the game drops along with it. */
#include "rig/datapack/packer.h"

const char *const rs_placement_names[RS_PLACEMENT_NUMBERS] = {"x", "y", "z", "yaw", "pitch"};

/* Far below the game's limit, and short enough for an editor. */
enum { LONG_LINE = 30000 };

typedef struct {
  rs_mcfunction *f;
  const char *condition;
  bool open;
  uint32_t group; /* RS_NO_INDEX for the placed nodes. */
} merge;

static void end_merge(merge *m) {
  if (m->open) rs_line(m->f, "}}");
  m->open = false;
}

static void begin_node(merge *m, uint32_t group, const char *name) {
  rs_writer *text = &m->f->text;
  if (text->length - m->f->line_start > LONG_LINE) end_merge(m);
  if (!m->open) rs_put(m->f, "%sdata modify " SCRATCH " pose merge value {", m->condition);
  if (m->open) rs_write_bytes(text, rs_str_of(group == m->group ? "," : "},"));
  if (!m->open || group != m->group) {
    if (group == RS_NO_INDEX) {
      rs_put(m->f, "at:{");
    } else {
      rs_put(m->f, "g%u:{", (unsigned)group);
    }
  }
  rs_write_bytes(text, rs_str_of(name));
  rs_write_bytes(text, rs_str_of(":"));
  m->open = true;
  m->group = group;
}

void rs_merge_pose(rs_mcfunction *f, const char *condition, const rs_transformation *frame, const bool *chosen) {
  const rs_packer *p = f->packer;
  merge m = {.f = f, .condition = condition};
  for (uint32_t i = 0; i < p->displays.count; i++) {
    uint32_t node = p->displays.items[i];
    if (chosen && !chosen[node]) continue;
    rs_node_state state = rs_node_state_of(p->rig->nodes[node].kind, &frame[node].matrix);
    begin_node(&m, i / p->group_size, p->names[node]);
    rs_put_matrix(f, &state);
  }
  for (uint32_t i = 0; i < p->placed.count; i++) {
    uint32_t node = p->placed.items[i];
    if (chosen && !chosen[node]) continue;
    rs_node_state at = rs_node_state_of(p->rig->nodes[node].kind, &frame[node].matrix);
    begin_node(&m, RS_NO_INDEX, p->names[node]);
    for (int k = 0; k < RS_PLACEMENT_NUMBERS; k++) rs_put(f, "%s%d", k ? "," : "[I;", (int)at.numbers[k]);
    rs_put(f, "]");
  }
  end_merge(&m);
}

/* ---- Writing ---- */

static const char *pack_display_write(rs_packer *p, uint32_t display) {
  uint32_t node = p->displays.items[display];
  const char *source = rs_text(p, SCRATCH " pose.g%u.%s", (unsigned)(display / p->group_size), p->names[node]);
  rs_mcfunction f = rs_begin_function(p, "zzz/nodes/%s/write", p->names[node]);
  rs_line(&f, "execute unless data %s run return 0", source);
  rs_line(&f, "data modify " SCRATCH " write.transformation set from %s", source);
  if (p->snapping[node]) {
    rs_line(&f, "execute if data " SCRATCH " pose.snaps.%s run return run function <id>/zzz/jump", p->names[node]);
  }
  rs_line(&f, "data modify entity @s {} merge from " SCRATCH " write");
  rs_end_function(&f);
  return rs_text(p, "function <id>/%s", f.name);
}

static void pack_jump(rs_packer *p) {
  rs_mcfunction f = rs_begin_function(p, "zzz/jump");
  rs_line(&f, "data modify " SCRATCH " jump set value {" SNAP_FLAGS "}");
  rs_line(&f, "data modify " SCRATCH " jump.transformation set from " SCRATCH " write.transformation");
  rs_line(&f, "data modify entity @s {} merge from " SCRATCH " jump");
  rs_end_function(&f);
}

static bool turns_passengers(const rs_rig_node *node) {
  return node->kind == RS_RIG_LOCATOR && node->as.locator.turns_passengers;
}

/* The game tells clients of a rotation in steps of 1.4 degrees, unless OnGround has changed since it last told them
 * (MC-272913). A second change within one tick would undo the first. */
static void pack_exact_teleport(rs_packer *p) {
  rs_mcfunction f = rs_begin_function(p, "zzz/teleport");
  rs_line(&f, "tp @s ~ ~ ~ ~ ~");
  rs_line(&f, "execute store result score #now aj.i run time query gametime");
  rs_line(&f, "execute if score @s rigsmith.teleported = #now aj.i run return 0");
  rs_line(&f, "scoreboard players operation @s rigsmith.teleported = #now aj.i");
  rs_line(&f, "execute if data entity @s {OnGround:1b} run return run data merge entity @s {OnGround:0b}");
  rs_line(&f, "data merge entity @s {OnGround:1b}");
  p->teleport_commands = rs_end_function(&f);
}

const char *rs_exact_teleport(rs_packer *p) {
  if (p->teleport_commands == 0) pack_exact_teleport(p);
  return rs_text(p, "function <id>/zzz/teleport");
}

static void pack_place(rs_packer *p, uint32_t node) {
  rs_mcfunction f = rs_begin_function(p, "zzz/nodes/%s/place", p->names[node]);
  const char *entity = rs_select(&f, node);
  const char *teleport = p->rig->nodes[node].kind == RS_RIG_CAMERA ? rs_exact_teleport(p) : "tp @s ~ ~ ~ ~ ~";
  rs_run_at(&f, node, rs_text(p, "execute %s run %s", entity, teleport));
  if (turns_passengers(&p->rig->nodes[node])) rs_line(&f, "execute %s at @s on passengers run rotate @s ~ ~", entity);
  rs_end_function(&f);
}

uint32_t rs_place_cost(const rs_packer *p, uint32_t node) {
  const rs_rig_node *it = &p->rig->nodes[node];
  if (!rs_entity_type(p, node)) return 0;
  return 2 + RS_RUN_AT_COST + (it->kind == RS_RIG_CAMERA ? p->teleport_commands : turns_passengers(it));
}

static void pack_placed_node(rs_packer *p, uint32_t node) {
  const char *name = p->names[node];
  rs_mcfunction write = rs_begin_function(p, "zzz/nodes/%s/write", name);
  rs_mcfunction locate = rs_begin_function(p, "zzz/nodes/%s/locate", name);
  for (int i = 0; i < RS_PLACEMENT_NUMBERS; i++) {
    const char *score = rs_text(p, "@s rigsmith.%s.%s", name, rs_placement_names[i]);
    rs_line(&write, "execute store result score %s run data get " SCRATCH " pose.at.%s[%d]", score, name, i);
    rs_line(&locate, "execute store result " SCRATCH " at.%s double 0.0001 run scoreboard players get %s",
            rs_placement_names[i], score);
  }
  if (rs_entity_type(p, node)) {
    pack_place(p, node);
    rs_line(&write, "function <id>/zzz/nodes/%s/place", name);
  }
  rs_end_function(&write);
  rs_end_function(&locate);
}

static void pack_write(rs_packer *p) {
  const char **writes = RS_NEW_ARRAY(p->arena, const char *, p->displays.count);
  bool snaps = false;
  for (uint32_t i = 0; writes && i < p->displays.count; i++) {
    writes[i] = pack_display_write(p, i);
    snaps |= p->snapping[p->displays.items[i]];
  }
  if (snaps) pack_jump(p);
  rs_mcfunction f = rs_begin_function(p, "zzz/write");
  rs_run_on_displays(&f, writes, "if data " SCRATCH " pose.g");
  for (uint32_t i = 0; i < p->placed.count; i++) {
    const char *name = p->names[p->placed.items[i]];
    pack_placed_node(p, p->placed.items[i]);
    rs_line(&f, "execute if data " SCRATCH " pose.at.%s run function <id>/zzz/nodes/%s/write", name, name);
  }
  rs_line(&f, "data remove " SCRATCH " pose");
  p->write_commands = rs_end_function(&f);
  if (p->placed.count == 0) return;
  f = rs_begin_function(p, "zzz/at");
  rs_line(&f, "$execute at @s positioned ^$(x) ^$(y) ^$(z) rotated ~$(yaw) ~$(pitch) run $(command)");
  rs_end_function(&f);
}

uint32_t rs_write_cost(const rs_packer *p, const bool *chosen) {
  uint32_t cost = 2 + p->write_commands;
  uint32_t of_group = 0;
  bool any = false;
  for (uint32_t i = 0; i < p->displays.count; i++) {
    uint32_t node = p->displays.items[i];
    of_group += i % p->group_size + 2 + (!chosen[node] ? 0 : p->snapping[node] ? 5 : 2);
    any |= chosen[node];
    if ((i + 1) % p->group_size != 0 && i + 1 < p->displays.count) continue;
    cost += any ? of_group : 0;
    of_group = any = false;
  }
  for (uint32_t i = 0; i < p->placed.count; i++) {
    if (chosen[p->placed.items[i]]) cost += RS_PLACEMENT_NUMBERS + rs_place_cost(p, p->placed.items[i]);
  }
  return cost;
}

/* ---- The three ways to write, and the default pose ---- */

static void pack_manners(rs_packer *p) {
  rs_mcfunction f = rs_begin_function(p, "zzz/snap");
  rs_line(&f, "data modify " SCRATCH " write set value {" SNAP_FLAGS "}");
  rs_line(&f, "function <id>/zzz/write");
  rs_end_function(&f);

  f = rs_begin_function(p, "zzz/blend");
  rs_line(&f, "data modify " SCRATCH " write set value {start_interpolation:0,interpolation_duration:%u}",
          (unsigned)p->rig->settings.interpolation_duration);
  rs_line(&f, "function <id>/zzz/write");
  rs_end_function(&f);

  if (p->rig->animations.count == 0) return;
  f = rs_begin_function(p, "zzz/tween");
  rs_line(&f, "data modify " SCRATCH " write set value {start_interpolation:0}");
  rs_line(&f, "execute store result " SCRATCH
              " write.interpolation_duration int 1 run scoreboard players get @s aj.tween_duration");
  rs_line(&f, "data remove " SCRATCH " pose.snaps");
  rs_line(&f, "function <id>/zzz/write");
  rs_end_function(&f);
}

static void pack_default_pose(rs_packer *p, const char *name, const char *manner) {
  rs_mcfunction f = rs_begin_function(p, "%s", name);
  rs_line(&f, "function <id>/zzz/rest");
  rs_line(&f, "function <id>/zzz/%s", manner);
  rs_end_function(&f);
}

void rs_pack_poses(rs_packer *p) {
  pack_write(p);
  pack_manners(p);
  rs_mcfunction f = rs_begin_function(p, "zzz/rest");
  rs_merge_pose(&f, "", p->rest, NULL);
  rs_end_function(&f);
  pack_default_pose(p, "set_default_pose", "snap");
  pack_default_pose(p, "apply_default_pose", "blend");
}
