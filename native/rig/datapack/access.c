/* The functions that run a map's command on the parts of a rig, and what a click on an interaction runs.
 * A command is pasted in as it was given and is never quoted, so that it may hold any text. */
#include "rig/datapack/packer.h"

typedef struct {
  rs_rig_node_kind kind;
  const char *word; /* As in function names and tags. */
  rs_indexes nodes;
  RS_LIST(const char *) names;
  RS_LIST(const char *) entity_names; /* Of those that have an entity. */
} family;

static family family_of(const rs_packer *p, rs_rig_node_kind kind) {
  family all = {.kind = kind, .word = rs_rig_node_kind_names[kind]};
  for (uint32_t i = 0; i < p->placed.count; i++) {
    uint32_t node = p->placed.items[i];
    if (p->rig->nodes[node].kind != kind) continue;
    RS_PUSH(p->arena, &all.nodes, node);
    RS_PUSH(p->arena, &all.names, p->names[node]);
    if (rs_entity_type(p, node)) RS_PUSH(p->arena, &all.entity_names, p->names[node]);
  }
  return all;
}

/* ---- As an entity ---- */

static void pack_as_one(rs_packer *p, const family *all, const char *name, bool moves_there) {
  rs_mcfunction f = rs_begin_function(p, "%s_%s", name, all->word);
  const char *entity = rs_select_loose(&f, rs_text(p, "tag=<tag>.%s.$(name)", all->word));
  rs_line(&f, "$execute %s%s run return run $(command)", entity, moves_there ? " at @s" : "");
  const char *choices = rs_choices(p, all->entity_names.items, all->entity_names.count);
  rs_complain(&f, f.name, rs_text(p, "this is not a root with such an entity. %s", choices));
  rs_end_function(&f);
}

static void pack_as_all(rs_packer *p, const family *all, const char *name, bool moves_there) {
  rs_mcfunction f = rs_begin_function(p, "%s_all_%ss", name, all->word);
  const char *entities = rs_select_loose(&f, rs_text(p, "tag=<tag>.%s", all->word));
  rs_line(&f, "$execute %s%s run $(command)", entities, moves_there ? " at @s" : "");
  rs_end_function(&f);
}

static void pack_as_node(rs_packer *p) {
  rs_mcfunction f = rs_begin_function(p, "as_node");
  rs_line(&f, "$execute on passengers if entity @s[tag=<tag>.node.$(name)] run return run $(command)");
  if (rs_has_loose_entities(p)) {
    rs_line(&f, "$execute %s run return run $(command)", rs_select_loose(&f, rs_text(p, "tag=<tag>.node.$(name)")));
  }
  rs_complain(&f, f.name, "this is not a root with such an entity.");
  rs_end_function(&f);

  f = rs_begin_function(p, "as_root");
  const char *root = rs_select_loose(&f, rs_text(p, "type=minecraft:item_display,tag=<tag>.root"));
  rs_line(&f, "$execute %s run return run $(command)", root);
  rs_complain(&f, f.name, "this is not a part of the rig.");
  rs_end_function(&f);
}

/* ---- At a place ----
 * A macro has one set of arguments, and those hold the command. So a marker carries the place to it. The marker is gone
 * before the command runs, which may then call these functions in its turn. */

#define AT_PROBE "at @e[type=minecraft:marker,tag=rigsmith.probe] if function <id>/zzz/drop_probe"

static void pack_probes(rs_packer *p) {
  rs_mcfunction f = rs_begin_function(p, "zzz/probe");
  rs_line(&f, "tag @s add rigsmith.probe");
  rs_line(&f, "tp @s ~ ~ ~ ~ ~");
  rs_end_function(&f);

  f = rs_begin_function(p, "zzz/drop_probe");
  rs_line(&f, "kill @e[type=minecraft:marker,tag=rigsmith.probe,distance=..0.001]");
  rs_line(&f, "return 1");
  rs_end_function(&f);
}

static void pack_at(rs_packer *p, const family *all) {
  rs_mcfunction one = rs_begin_function(p, "at_%s", all->word);
  rs_mcfunction every = rs_begin_function(p, "at_all_%ss", all->word);
  rs_line(&one, "$data modify " SCRATCH " name set value \"$(name)\"");
  for (uint32_t i = 0; i < all->nodes.count; i++) {
    const char *name = p->names[all->nodes.items[i]];
    rs_mcfunction probe = rs_begin_function(p, "zzz/nodes/%s/probe", name);
    rs_run_at(&probe, all->nodes.items[i], rs_text(p, "execute summon minecraft:marker run function <id>/zzz/probe"));
    rs_end_function(&probe);
    rs_line(&one, "execute if data " SCRATCH " {name:\"%s\"} run function <id>/%s", name, probe.name);
    rs_line(&every, "function <id>/%s", probe.name);
    rs_line(&every, "$execute " AT_PROBE " run $(command)");
  }
  rs_line(&one, "$execute " AT_PROBE " run return run $(command)");
  rs_complain(&one, one.name,
              rs_text(p, "there is no such %s. %s", all->word, rs_choices(p, all->names.items, all->names.count)));
  rs_end_function(&one);
  rs_end_function(&every);
}

/* ---- Clicks ---- */

typedef struct {
  const char *name;
  const char *trigger;
  const char *record; /* Where an interaction entity notes such a click. */
} click;

static void pack_advancement(rs_packer *p, const click *kind) {
  rs_writer json = {.heap = p->arena->heap, .indented = true};
  rs_write_open(&json, NULL, '{');
  rs_write_open(&json, "criteria", '{');
  rs_write_open(&json, "click", '{');
  rs_write_string(&json, "trigger", rs_str_of(kind->trigger));
  rs_write_open(&json, "conditions", '{');
  rs_write_open(&json, "entity", '{');
  const char *key = rs_java_has(p->version, RS_JAVA_ENTITY_TYPE_KEY) ? "entity_type" : "type";
  rs_write_string(&json, key, rs_str_of("minecraft:interaction"));
  for (int depth = 0; depth < 4; depth++) rs_write_close(&json, '}');
  rs_write_open(&json, "rewards", '{');
  rs_write_string(&json, "function", RS_TEXT(p, "<id>/zzz/%s", kind->name));
  rs_write_close(&json, '}');
  rs_write_close(&json, '}');
  rs_add_json(p, p->data, rs_text(p, "data/%s/advancement/%s/zzz/%s.json", p->space, p->path, kind->name), &json);
}

/* An advancement tells of the click, so that no interaction has to be polled. */
static void pack_click(rs_packer *p, const family *all, const click *kind, bool attacks) {
  enum { REACH = 64 };
  rs_mcfunction f = rs_begin_function(p, "zzz/%s", kind->name);
  for (uint32_t i = 0; i < all->nodes.count; i++) {
    const rs_rig_node *node = &p->rig->nodes[all->nodes.items[i]];
    const char *name = p->names[all->nodes.items[i]];
    const char *call = rs_authored(p, rs_text(p, "zzz/nodes/%s/on_%s", name, kind->name),
                                   attacks ? node->as.interaction.on_attack : node->as.interaction.on_interact);
    if (!call) continue;
    rs_mcfunction clicked = rs_begin_function(p, "zzz/nodes/%s/%s", name, kind->name);
    rs_line(&clicked, "%s", call);
    rs_line(&clicked, "data remove entity @s %s", kind->record);
    rs_end_function(&clicked);
    if (f.commands == 0) {
      rs_line(&f, "advancement revoke @s only <id>/%s", f.name);
      rs_line(&f, "tag @s add aj.interacting_player");
    }
    float reach = REACH + fabsf(node->as.interaction.width) + fabsf(node->as.interaction.height);
    rs_line(&f,
            "execute as @e[type=minecraft:interaction,tag=<tag>.node.%s,distance=..%d] if data entity @s %s at @s run "
            "function <id>/%s",
            name, reach < 1e6F ? (int)reach : 1000000, kind->record, clicked.name);
  }
  if (f.commands == 0) return;
  rs_line(&f, "tag @s remove aj.interacting_player");
  rs_end_function(&f);
  pack_advancement(p, kind);
}

/* Returns whether there are any such nodes. */
static bool pack_family(rs_packer *p, const family *all) {
  if (all->nodes.count == 0) return false;
  pack_as_one(p, all, "as", false);
  pack_as_one(p, all, "as_at", true);
  pack_as_all(p, all, "as", false);
  pack_as_all(p, all, "as_at", true);
  pack_at(p, all);
  return true;
}

void rs_pack_access(rs_packer *p) {
  static const click INTERACT = {"interact", "minecraft:player_interacted_with_entity", "interaction"};
  static const click ATTACK = {"attack", "minecraft:player_hurt_entity", "attack"};
  family locators = family_of(p, RS_RIG_LOCATOR);
  family interactions = family_of(p, RS_RIG_INTERACTION);
  family cameras = family_of(p, RS_RIG_CAMERA);
  pack_as_node(p);
  bool has_places = pack_family(p, &locators);
  has_places |= pack_family(p, &interactions);
  if (has_places) pack_probes(p);
  if (cameras.nodes.count > 0) pack_as_one(p, &cameras, "as", true);
  pack_click(p, &interactions, &INTERACT, false);
  pack_click(p, &interactions, &ATTACK, true);
}
