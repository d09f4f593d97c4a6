/* Summoning a rig, and removing it. */
#include "rig/datapack/packer.h"

/* ---- Arguments ---- */

static void refuse_if(rs_mcfunction *f, const char *condition, const char *argument, const char *complaint) {
  rs_mcfunction refusal = rs_begin_function(f->packer, "zzz/refuse_%s", argument);
  rs_complain(&refusal, "summon", complaint);
  rs_end_function(&refusal);
  rs_line(f, "execute %s run return run function <id>/%s", condition, refusal.name);
}

/* Sets the score #ARGUMENT to the number of the name that was given, from 1, or to 0. */
static void read_name(rs_mcfunction *f, const char *argument, const char *const *names, uint32_t count) {
  const rs_packer *p = f->packer;
  rs_line(f, "scoreboard players set #%s aj.i 0", argument);
  for (uint32_t i = 0; i < count; i++) {
    rs_line(f, "execute if data " SCRATCH " {args:{%s:\"%s\"}} run scoreboard players set #%s aj.i %u", argument,
            names[i], argument, (unsigned)i + 1);
  }
  refuse_if(f, rs_text(p, "if data " SCRATCH " args.%s if score #%s aj.i matches 0", argument, argument), argument,
            rs_text(p, "there is no such %s. %s", argument, rs_choices(p, names, count)));
}

/* A bad argument is found before anything is summoned. */
static void pack_arguments(rs_packer *p) {
  const rs_rig *rig = p->rig;
  rs_mcfunction f = rs_begin_function(p, "summon");
  rs_line(&f, "$data modify " SCRATCH " args set value $(args)");
  read_name(&f, "variant", p->variant_names, rig->variants.count);
  read_name(&f, "animation", p->animation_names, rig->animations.count);
  rs_line(&f, "execute store result score #frame aj.i run data get " SCRATCH " args.frame");
  rs_line(&f, "scoreboard players set #last aj.i %d", INT32_MAX);
  for (uint32_t i = 0; i < rig->animations.count; i++) {
    rs_line(&f, "execute if score #animation aj.i matches %u run scoreboard players set #last aj.i %u", (unsigned)i + 1,
            (unsigned)rig->animations.items[i].last_frame);
  }
  rs_line(&f, "execute if score #frame aj.i matches ..-1 run scoreboard players set #last aj.i %d", INT32_MIN);
  refuse_if(&f, "if score #frame aj.i > #last aj.i", "frame", "the animation has no such frame.");
  rs_line(&f, "execute summon minecraft:item_display run function <id>/zzz/summon");
  rs_line(&f, "return 1");
  rs_end_function(&f);
}

static void apply_arguments(rs_mcfunction *f) {
  rs_packer *p = f->packer;
  for (uint32_t i = 0; i < p->rig->animations.count; i++) {
    const char *name = p->animation_names[i];
    rs_mcfunction start = rs_begin_function(p, "zzz/animations/%s/summon", name);
    rs_line(&start, "scoreboard players operation @s aj.%s.frame = #frame aj.i", name);
    rs_line(&start, "function <id>/zzz/animations/%s/seek", name);
    rs_line(&start, "function <id>/zzz/snap");
    rs_line(&start,
            "execute if data " SCRATCH " {args:{start_animation:true}} run tag @s add <tag>.animation.%s.playing",
            name);
    rs_end_function(&start);
    rs_line(f, "execute if score #animation aj.i matches %u run function <id>/%s", (unsigned)i + 1, start.name);
  }
  /* A variant's commands may summon another rig, which sets the score anew. */
  rs_mcfunction choice = rs_begin_function(p, "zzz/summon_variant");
  for (uint32_t i = 0; i < p->rig->variants.count; i++) {
    rs_line(&choice, "execute if score #variant aj.i matches %u run return run function <id>/variants/%s/apply",
            (unsigned)i + 1, p->variant_names[i]);
  }
  rs_end_function(&choice);
  rs_line(f, "function <id>/%s", choice.name);
}

/* ---- Entities ---- */

static void summon_display(rs_mcfunction *f, uint32_t display) {
  const rs_packer *p = f->packer;
  const rs_rig_settings *settings = &p->rig->settings;
  uint32_t node = p->displays.items[display];
  rs_node_state rest = rs_node_state_of(p->rig->nodes[node].kind, &p->rest[node].matrix);
  rs_put(f, "summon %s ~ ~ ~ {", rs_entity_type(p, node));
  rs_put_node_tags(f, node, display);
  rs_put(f, ",transformation:");
  rs_put_matrix(f, &rest);
  rs_put(f, ",interpolation_duration:%u,width:%sf,height:%sf", (unsigned)settings->interpolation_duration,
         rs_number_text(fabsf(settings->render_width)).text, rs_number_text(fabsf(settings->render_height)).text);
  rs_put_look(f, node);
  rs_line(f, "}");
}

static void summon_placed(rs_mcfunction *f, uint32_t node) {
  const rs_rig_node *it = &f->packer->rig->nodes[node];
  const char *type = rs_entity_type(f->packer, node);
  if (!type) return;
  rs_put(f, "summon %s ~ ~ ~ {", type);
  rs_put_node_tags(f, node, RS_NO_INDEX);
  if (it->kind == RS_RIG_INTERACTION) {
    rs_put(f, ",width:%sf,height:%sf,response:%db", rs_number_text(it->as.interaction.width).text,
           rs_number_text(it->as.interaction.height).text, it->as.interaction.responds);
  }
  rs_line(f, "%s}", it->kind == RS_RIG_CAMERA ? ",teleport_duration:2" : "");
}

/* Each part has a command of its own and then mounts the root, so that no number of them passes the length limit. */
static void summon_parts(rs_mcfunction *f) {
  rs_packer *p = f->packer;
  for (uint32_t i = 0; i < p->displays.count; i++) summon_display(f, i);
  for (uint32_t i = 0; i < p->placed.count; i++) summon_placed(f, p->placed.items[i]);
  if (rs_needs_marker(p)) {
    rs_line(f,
            "summon minecraft:marker ~ ~ ~ "
            "{Tags:[\"rigsmith.new\",\"<tag>.entity\",\"aj.global.entity\",\"<tag>.zzz.witness\"]}");
  }
  rs_mcfunction adopt = rs_begin_function(p, "zzz/adopt");
  rs_line(&adopt, "tag @s remove rigsmith.new");
  rs_line(&adopt, "scoreboard players operation @s aj.id = aj.last_id aj.id");
  rs_line(&adopt, "tp @s ~ ~ ~ ~ ~");
  rs_line(&adopt, "execute unless entity @s[tag=<tag>.display_node] run return 0");
  rs_line(&adopt, "data modify entity @s teleport_duration set value %u",
          (unsigned)p->rig->settings.teleportation_duration);
  if (p->rig->settings.stacks_entities) {
    rs_line(&adopt, "ride @s mount @e[type=minecraft:item_display,tag=rigsmith.mount,distance=..0.001,limit=1]");
  }
  rs_end_function(&adopt);
  /* Parts that were summoned into a chunk which was not loaded keep that tag. A hanging entity moves to its block. */
  rs_line(f, "execute as @e[tag=rigsmith.new,distance=..2] run function <id>/%s", adopt.name);
}

static void run_node_hooks(rs_mcfunction *f, rs_indexes nodes, bool removing) {
  rs_packer *p = f->packer;
  for (uint32_t i = 0; i < nodes.count; i++) {
    const rs_rig_node *node = &p->rig->nodes[nodes.items[i]];
    /* A locator's summon function is for its entity, and may be left over from when it had one. */
    if (!removing && !rs_entity_type(p, nodes.items[i])) continue;
    const char *name = rs_text(p, "zzz/nodes/%s/on_%s", p->names[nodes.items[i]], removing ? "remove" : "summon");
    const char *call = rs_authored(p, name, removing ? node->on_remove : node->on_summon);
    if (call) rs_run_on(f, nodes.items[i], call);
  }
}

static const char *select_all(rs_mcfunction *f) { return rs_select_loose(f, rs_text(f->packer, "tag=<tag>.entity")); }

static void pack_creation(rs_packer *p) {
  rs_mcfunction f = rs_begin_function(p, "zzz/summon");
  rs_line(&f, "tp @s ~ ~ ~ ~ ~");
  rs_put(&f, "data merge entity @s {");
  rs_put_root_tags(&f);
  rs_line(&f, ",teleport_duration:%u}", (unsigned)p->rig->settings.teleportation_duration);
  rs_line(&f, "execute store result score @s aj.id run scoreboard players add aj.last_id aj.id 1");
  summon_parts(&f);
  rs_line(&f, "tag @s remove rigsmith.mount");
  if (p->placed.count > 0) rs_line(&f, "function <id>/set_default_pose");
  apply_arguments(&f);
  run_node_hooks(&f, p->placed, false);
  run_node_hooks(&f, p->displays, false);
  const char *on_summon = rs_authored(p, "zzz/on_summon", p->rig->settings.on_summon);
  if (on_summon) rs_line(&f, "execute at @s run %s", on_summon);
  rs_line(&f, "execute %s run tag @s remove aj.new", select_all(&f));
  rs_end_function(&f);
}

/* ---- Removal ---- */

static void pack_removal(rs_packer *p) {
  rs_mcfunction f = rs_begin_function(p, "zzz/kill");
  rs_line(&f, "execute on passengers unless entity @s[type=minecraft:player] run function <id>/zzz/kill");
  rs_line(&f, "kill @s");
  rs_end_function(&f);

  /* Without its tags, whatever is still running as the root stops. */
  f = rs_begin_function(p, "remove/this");
  rs_line(&f, "execute unless entity @s[tag=<tag>.root] run return fail");
  const char *on_remove = rs_authored(p, "zzz/on_remove", p->rig->settings.on_remove);
  if (on_remove) rs_line(&f, "execute at @s run %s", on_remove);
  run_node_hooks(&f, p->placed, true);
  if (p->rig->animations.count > 0) rs_line(&f, "function <id>/animations/pause_all");
  if (rs_has_loose_entities(p)) {
    rs_line(&f, "execute %s unless entity @s[tag=<tag>.root] run function <id>/zzz/kill", select_all(&f));
  }
  rs_line(&f, "tag @s remove <tag>.root");
  rs_line(&f, "function <id>/zzz/kill");
  rs_end_function(&f);

  f = rs_begin_function(p, "remove/all");
  rs_line(&f, "execute as @e[type=minecraft:item_display,tag=<tag>.root] run function <id>/remove/this");
  rs_end_function(&f);

  f = rs_begin_function(p, "remove/entities");
  rs_line(&f, "kill @e[tag=<tag>.entity]");
  rs_end_function(&f);
  rs_output_add_entry(p->output, p->data, "data/rigsmith/tags/function/remove/everything.json", "values",
                      RS_TEXT(p, "\"<id>/remove/entities\""));
}

void rs_pack_summon(rs_packer *p) {
  pack_arguments(p);
  pack_creation(p);
  pack_removal(p);
}
