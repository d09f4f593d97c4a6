/* Finds the chain of groups that a null object turns by IK. */
#include "rig/reading.h"

static uint32_t read_chain_end(rs_rig_reading *r, const rs_json *uuid) {
  uint32_t node = rs_look_up(&r->nodes, rs_json_text(uuid));
  if (node != RS_NO_INDEX || rs_map_get(&r->elements, rs_json_text(uuid))) return node;
  rs_report(r->sink, RS_RULE_RIG_UNKNOWN_NODE, uuid->span, "No node has this uuid, so this null object turns nothing");
  rs_help(r->sink, "Set its IK %s again", rs_str_is(rs_json_key(uuid), "ik_target") ? "target" : "source");
  return RS_NO_INDEX;
}

/* The ancestor of `target` that is `source`, or without one, that is a child of `holder`. */
static uint32_t find_chain_start(const rs_rig *rig, uint32_t target, uint32_t source, uint32_t holder) {
  uint32_t node = rig->nodes[target].parent;
  while (node != RS_NO_INDEX && (source != RS_NO_INDEX ? node != source : rig->nodes[node].parent != holder)) {
    node = rig->nodes[node].parent;
  }
  return node;
}

/* The last bone is taken to reach to where the null object rests. That only tells in a chain that can bend. */
static void check_rest(rs_rig_reading *r, const rs_rig_node *goal) {
  const rs_rig_node *target = &r->rig->nodes[goal->as.goal.target];
  rs_vec3 joint = r->rig->nodes[target->parent].origin;
  float error =
      rs_vec3_length(rs_vec3_subtract(goal->origin, joint)) - rs_vec3_length(rs_vec3_subtract(target->origin, joint));
  if (target->parent == goal->as.goal.first || fabsf(error) < 1) return;
  rs_report(
      r->sink, RS_RULE_RIG_IK_REST, goal->name.span,
      "This does not rest on \"%.*s\", which will therefore miss it by about %d px, in the editor and in the game",
      RS_SHOW(target->name.written), (int)rs_round(rs_min(fabsf(error), 1e9F)));
  rs_help(r->sink, "In Edit mode, move the null object onto the pivot of its target");
}

void rs_read_goal(rs_rig_reading *r, uint32_t index) {
  rs_rig_node *goal = &r->rig->nodes[index];
  const rs_json *target_uuid = rs_command_text_at(r, goal->json, "ik_target").json;
  const rs_json *source_uuid = rs_command_text_at(r, goal->json, "ik_source").json;
  uint32_t target = target_uuid ? read_chain_end(r, target_uuid) : RS_NO_INDEX;
  if (target == RS_NO_INDEX) return;
  uint32_t source = source_uuid ? read_chain_end(r, source_uuid) : RS_NO_INDEX;
  if (source_uuid && source == RS_NO_INDEX) return;
  const rs_rig_node *end = &r->rig->nodes[target];
  goal->as.goal.first = find_chain_start(r->rig, target, source, goal->parent);
  if (goal->as.goal.first == RS_NO_INDEX) {
    rs_report(r->sink, RS_RULE_RIG_IK_CHAIN, target_uuid->span, "\"%.*s\" is not inside %s, so nothing turns",
              RS_SHOW(end->name.written), source_uuid ? "the IK source" : "a group beside this null object");
    rs_help(r->sink, "Set the IK source to the outermost group that should turn");
    return;
  }
  goal->as.goal.target = target;
  goal->as.goal.locks_target_rotation = rs_flag_at(r, goal->json, "lock_ik_target_rotation", false);
  RS_PUSH(r->arena, &r->rig->goals, index);
  check_rest(r, goal);
}
