/* Walks the outliner, and makes the rig's nodes of it. */
#include "rig/reading.h"

static const struct {
  const char *type;
  rs_rig_node_kind kind;
} ELEMENT_TYPES[] = {
    {"animated_java:text_display", RS_RIG_TEXT_DISPLAY},
    {"animated_java:vanilla_item_display", RS_RIG_ITEM_DISPLAY},
    {"animated_java:vanilla_block_display", RS_RIG_BLOCK_DISPLAY},
    {"animated_java:interaction", RS_RIG_INTERACTION},
    {"locator", RS_RIG_LOCATOR},
    {"camera", RS_RIG_CAMERA},
    {"null_object", RS_RIG_NULL_OBJECT},
};

/* An entry of the outliner, with the element or group that it stands for. */
typedef struct {
  const rs_json *entry;
  const rs_json *json;
  uint32_t parent;
  bool is_group;
} item;

typedef struct {
  rs_rig_reading *r;
  rs_map groups; /* From a uuid to a group that is kept apart from the outliner. */
  rs_map listed; /* The uuids that the outliner has named so far. */
  RS_LIST(rs_rig_node) nodes;
  RS_LIST(item) postponed; /* Not exported. */
  bool exporting;
} walk;

static void index_list(rs_rig_reading *r, const char *key, rs_map *also) {
  const rs_json *list = rs_member(r, r->rig->json, key, RS_ARRAY);
  rs_map seen = {0};
  RS_EACH_CHILD (json, list) {
    if (!rs_expect(r->sink, json, RS_OBJECT)) continue;
    rs_enter_uuid(r, &seen, json, 0);
    rs_str uuid = rs_json_text(rs_json_get(json, "uuid"));
    if (uuid.length == 0 || rs_map_get(&r->elements, uuid)) continue;
    rs_map_put(r->arena, &r->elements, uuid, json);
    if (also) rs_map_put(r->arena, also, uuid, json);
  }
}

/* False when it has been reported. */
static bool resolve(walk *w, item *it) {
  rs_rig_reading *r = w->r;
  if (!rs_expect(r->sink, it->entry, RS_STRING | RS_OBJECT)) return false;
  bool is_object = it->entry->type == RS_JSON_OBJECT;
  const rs_json *uuid = is_object ? rs_json_get(it->entry, "uuid") : it->entry;
  rs_str key = rs_json_text(uuid);
  rs_span span = key.length > 0 ? uuid->span : rs_json_head(it->entry);
  it->json = rs_map_get(&r->elements, key);
  it->is_group = rs_map_get(&w->groups, key) != NULL;
  if (!it->json && is_object && (w->groups.count == 0 || rs_json_get(it->entry, "name"))) {
    it->json = it->entry;
    it->is_group = true;
  }
  if (!it->json) {
    rs_report(r->sink, RS_RULE_RIG_UNKNOWN_NODE, span, "The outliner lists a uuid that no element or group has");
    rs_help(r->sink, "Delete this entry, or put back what it stood for");
    return false;
  }
  if (key.length == 0 || rs_enter(r, &w->listed, key, 0)) return true;
  rs_report(r->sink, RS_RULE_RIG_DUPLICATE_UUID, span, "The outliner lists this uuid twice, and only the first counts");
  rs_help(r->sink, "Delete this entry, or give it a uuid of its own");
  return false;
}

/* RS_NO_INDEX when there is no memory. */
static uint32_t add_node(walk *w, item it, rs_rig_node_kind kind) {
  rs_rig_reading *r = w->r;
  rs_rig_node node = {.kind = kind, .json = it.json, .parent = it.parent, .scale = {1, 1, 1}};
  node.name = rs_name_of(r, it.json, rs_rig_node_kind_names[kind]);
  const char *origin = it.is_group ? "origin" : rs_either_key(it.json, "position", "from");
  node.origin = rs_vec3_at(r, it.json, origin, 0);
  if (kind != RS_RIG_NULL_OBJECT && kind != RS_RIG_INTERACTION) node.rotation = rs_vec3_at(r, it.json, "rotation", 0);
  if (it.is_group && r->mirrors_group_z) node.rotation.z = -node.rotation.z;
  if (rs_is_display(kind)) node.scale = rs_vec3_at(r, it.json, "scale", 1);
  if (!RS_PUSH(r->arena, &w->nodes, node)) return RS_NO_INDEX;
  uint32_t index = w->nodes.count - 1;
  const rs_json *uuid = rs_json_get(it.json, "uuid");
  if (rs_json_text(uuid).length > 0) rs_enter(r, &r->nodes, rs_json_text(uuid), index);
  if (it.is_group) rs_enter(r, &r->groups_by_name, node.name.written, index);
  return index;
}

/* The box around a group's pivot and its cubes. */
typedef struct {
  rs_vec3 low, high;
} box;

static void enclose(box *b, rs_vec3 point) {
  b->low = (rs_vec3){rs_min(b->low.x, point.x), rs_min(b->low.y, point.y), rs_min(b->low.z, point.z)};
  b->high = (rs_vec3){rs_max(b->high.x, point.x), rs_max(b->high.y, point.y), rs_max(b->high.z, point.z)};
}

/* A cube that is not shown still counts toward the box, as it does in Animated Java. */
static void add_cube(walk *w, item it, bool exported, box *bounds) {
  rs_rig_reading *r = w->r;
  rs_cube cube = rs_read_cube(r, it.json);
  enclose(bounds, cube.from);
  enclose(bounds, cube.to);
  if (!exported || !rs_read_faces(r, &cube)) return;
  if (it.parent == RS_NO_INDEX) {
    RS_PUSH(r->arena, &r->rig->loose_cubes, it.json);
    return;
  }
  rs_rig_node *group = &w->nodes.items[it.parent];
  group->kind = RS_RIG_BONE;
  RS_PUSH(r->arena, &group->as.bone.cubes, cube);
}

static void add_item(walk *w, item it);

static box add_children(walk *w, const rs_json *children, uint32_t parent, rs_vec3 pivot) {
  box bounds = {pivot, pivot};
  RS_EACH_CHILD (entry, children) {
    item it = {.entry = entry, .parent = parent};
    if (!resolve(w, &it)) continue;
    bool exported = rs_flag_at(w->r, it.json, "export", true);
    if (!it.is_group && rs_str_is(rs_text_at(w->r, it.json, "type", "cube"), "cube")) {
      add_cube(w, it, exported && w->exporting, &bounds);
    } else if (exported || !w->exporting) {
      add_item(w, it);
    } else {
      RS_PUSH(w->r->arena, &w->postponed, it);
    }
  }
  return bounds;
}

/* A Java model reaches 24 pixels from its middle, and the pivot is put there. */
static float model_scale(box bounds) {
  rs_vec3 size = rs_vec3_subtract(bounds.high, bounds.low);
  return rs_max(rs_max(rs_max(size.x, size.y), size.z) / 24, 1);
}

static void add_item(walk *w, item it) {
  rs_rig_reading *r = w->r;
  if (it.is_group) {
    uint32_t index = add_node(w, it, RS_RIG_GROUP);
    if (index == RS_NO_INDEX) return;
    box bounds = add_children(w, rs_member(r, it.entry, "children", RS_ARRAY), index, w->nodes.items[index].origin);
    w->nodes.items[index].as.bone.model_scale = model_scale(bounds);
    return;
  }
  rs_str type = rs_json_text(rs_json_get(it.json, "type"));
  for (size_t i = 0; i < RS_COUNT(ELEMENT_TYPES); i++) {
    if (!rs_str_is(type, ELEMENT_TYPES[i].type)) continue;
    rs_rig_node_kind kind = ELEMENT_TYPES[i].kind;
    /* A generic model has no interactions, so a locator stands in for one. */
    bool stands_in =
        kind == RS_RIG_LOCATOR && rs_flag_at(r, rs_authored_for(&r->authored.locators, it.json), "interaction", false);
    add_node(w, it, stands_in ? RS_RIG_INTERACTION : kind);
    return;
  }
  if (w->exporting) RS_PUSH(r->arena, &r->rig->foreign_elements, it.json);
}

/* ---- Names ---- */

/* Groups that show nothing are in no command, so they must not take a name from a node that is. */
static void name_for_commands(rs_rig_reading *r) {
  rs_rig *rig = r->rig;
  rs_rig_name *names = RS_NEW_ARRAY(r->arena, rs_rig_name, rig->node_count);
  rs_indexes order = {0};
  for (uint32_t i = 0; i < rig->node_count; i++) {
    if (rs_is_in_game(rig->nodes[i].kind)) RS_PUSH(r->arena, &order, i);
  }
  uint32_t in_game = order.count;
  for (uint32_t i = 0; i < rig->node_count; i++) {
    if (!rs_is_in_game(rig->nodes[i].kind)) RS_PUSH(r->arena, &order, i);
  }
  if (!names) return;
  for (uint32_t i = 0; i < order.count; i++) names[i] = rig->nodes[order.items[i]].name;
  rs_make_unique(r, names, in_game, sizeof *names, rig->is_for_baking ? "nodes" : NULL, RS_RULE_RIG_NODE_COLLISION);
  rs_make_unique(r, names, order.count, sizeof *names, NULL, RS_RULE_COUNT);
  for (uint32_t i = 0; i < order.count; i++) rig->nodes[order.items[i]].name = names[i];
}

static void name_for_clips(rs_rig_reading *r) {
  rs_rig *rig = r->rig;
  rs_rig_name *names = RS_NEW_ARRAY(r->arena, rs_rig_name, rig->posed_count);
  if (!names) return;
  for (uint32_t i = 0; i < rig->posed_count; i++) names[i].path = rig->nodes[i].name.written;
  rs_make_unique(r, names, rig->posed_count, sizeof *names, NULL, RS_RULE_COUNT);
  for (uint32_t i = 0; i < rig->posed_count; i++) rig->nodes[i].bone_name = names[i].path;
}

static int by_place_in_file(const void *a, const void *b) {
  return RS_ORDER((*(const rs_rig_node *const *)a)->json->span.start,
                  (*(const rs_rig_node *const *)b)->json->span.start);
}

/* One chain may move another, and Blockbench solves them in the order of "elements", not of the outliner. */
static void read_goals(rs_rig_reading *r) {
  RS_LIST(const rs_rig_node *) goals = {0};
  for (uint32_t i = 0; i < r->rig->posed_count; i++) {
    if (r->rig->nodes[i].kind == RS_RIG_NULL_OBJECT) RS_PUSH(r->arena, &goals, &r->rig->nodes[i]);
  }
  RS_SORT(&goals, by_place_in_file);
  for (uint32_t i = 0; i < goals.count; i++) rs_read_goal(r, (uint32_t)(goals.items[i] - r->rig->nodes));
}

void rs_read_nodes(rs_rig_reading *r) {
  rs_rig *rig = r->rig;
  walk w = {.r = r, .exporting = true};
  index_list(r, "elements", NULL);
  index_list(r, "groups", &w.groups);
  add_children(&w, rs_member(r, rig->json, "outliner", RS_ARRAY), RS_NO_INDEX, (rs_vec3){0, 0, 0});
  rig->node_count = w.nodes.count;
  w.exporting = false;
  for (uint32_t i = 0; i < w.postponed.count; i++) add_item(&w, w.postponed.items[i]);
  rig->nodes = w.nodes.items;
  rig->posed_count = w.nodes.count;
  for (uint32_t i = 0; i < rig->node_count; i++) rs_read_node_fields(r, &rig->nodes[i]);
  read_goals(r);
  name_for_commands(r);
  name_for_clips(r);
}

rs_indexes rs_read_excluded_nodes(rs_rig_reading *r, const rs_json *owner) {
  const rs_json *list = rs_member(r, owner, rs_either_key(owner, "excluded_nodes", "excluded_bones"), RS_ARRAY);
  rs_indexes nodes = {0};
  RS_EACH_CHILD (entry, list) {
    if (!rs_expect(r->sink, entry, RS_STRING | RS_OBJECT)) continue;
    const rs_json *uuid = entry->type == RS_JSON_STRING ? entry : rs_json_get(entry, "value");
    uint32_t node = rs_look_up(&r->nodes, rs_json_text(uuid));
    if (node < r->rig->node_count) RS_PUSH(r->arena, &nodes, node);
    if (node != RS_NO_INDEX || rs_map_get(&r->elements, rs_json_text(uuid))) continue;
    rs_str name = rs_json_text(rs_json_get(entry, "name"));
    rs_str subject = name.length ? rs_str_format(r->arena, "\"%.*s\"", RS_SHOW(name)) : rs_str_of("it");
    rs_report(r->sink, RS_RULE_RIG_UNKNOWN_NODE, uuid ? uuid->span : rs_json_head(entry),
              "No node has this uuid, so %.*s is not excluded", RS_WHOLE(subject));
    rs_help(r->sink, "The node may have been deleted or made anew; choose the excluded nodes again");
  }
  rs_make_ascending(&nodes);
  return nodes;
}
