/* Inverse kinematics, by forward and backward reaching (Aristidou and Lasenby's FABRIK). Every frame starts from the
 * chain's rest rotations, so no frame depends on another. */
#include "json/json.h"
#include "rig/pose.h"

/* An outliner cannot be nested deeper than its JSON. */
enum { MOST_JOINTS = RS_JSON_MAX_DEPTH, MOST_ROUNDS = 24, MOST_PASSES = 12 };
static const float NEAR_ENOUGH = 0.001F;

/* From the outermost node that turns to the target. Points are in the space of the chain's parent. */
typedef struct {
  uint32_t count;
  uint32_t nodes[MOST_JOINTS];
  rs_vec3 points[MOST_JOINTS];
  float lengths[MOST_JOINTS]; /* From each point to the next. */
} chain;

static float distance(rs_vec3 a, rs_vec3 b) { return rs_vec3_length(rs_vec3_subtract(a, b)); }

static rs_vec3 toward(rs_vec3 from, rs_vec3 to, float length) {
  rs_vec3 way = rs_vec3_subtract(to, from);
  return rs_vec3_add(from, rs_vec3_scale(rs_vec3_dot(way, way) > 0 ? rs_vec3_unit(way) : (rs_vec3){0, 1, 0}, length));
}

/* A straight chain that points at its goal would only slide along itself, so its inner joints are pushed aside. */
static void unbend_dead_lock(chain *c, rs_vec3 goal) {
  rs_vec3 line = rs_vec3_unit(rs_vec3_subtract(c->points[c->count - 1], c->points[0]));
  for (uint32_t i = 1; i < c->count; i++) {
    rs_vec3 point = i + 1 < c->count ? c->points[i] : goal;
    if (rs_vec3_length(rs_vec3_cross(rs_vec3_subtract(point, c->points[0]), line)) > NEAR_ENOUGH) return;
  }
  for (uint32_t i = 1; i + 1 < c->count; i++) {
    c->points[i] = rs_vec3_add(c->points[i], rs_vec3_scale(rs_vec3_perpendicular(line), c->lengths[i] * 0.1F));
  }
}

static void turn_about(chain *c, uint32_t joint, rs_vec3 end) {
  rs_vec3 pivot = c->points[joint];
  rs_quaternion turn =
      rs_quaternion_between(rs_vec3_subtract(c->points[c->count - 1], pivot), rs_vec3_subtract(end, pivot));
  for (uint32_t i = joint + 1; i < c->count; i++) {
    c->points[i] = rs_vec3_add(pivot, rs_quaternion_rotate(turn, rs_vec3_subtract(c->points[i], pivot)));
  }
}

/* Bends one joint, in the plane that it bends in already, until the chain's two ends are as near `span` apart as that
 * can bring them: the law of cosines. */
static void bend_to_span(chain *c, uint32_t joint, float span) {
  rs_vec3 pivot = c->points[joint];
  rs_vec3 inner = rs_vec3_subtract(pivot, c->points[0]);
  rs_vec3 outer = rs_vec3_subtract(c->points[c->count - 1], pivot);
  float twice_product = 2 * rs_vec3_length(inner) * rs_vec3_length(outer);
  if (!(twice_product > 0)) return;
  float cosine = rs_clamp((span * span - rs_vec3_dot(inner, inner) - rs_vec3_dot(outer, outer)) / twice_product, -1, 1);
  rs_vec3 along = rs_vec3_unit(inner);
  rs_vec3 aside = rs_vec3_cross(rs_vec3_cross(along, outer), along);
  aside = rs_vec3_length(aside) > NEAR_ENOUGH ? rs_vec3_unit(aside) : rs_vec3_perpendicular(along);
  rs_vec3 way = rs_vec3_add(rs_vec3_scale(along, cosine), rs_vec3_scale(aside, sqrtf(1 - cosine * cosine)));
  turn_about(c, joint, rs_vec3_add(pivot, way));
}

/* Reaching slows to a crawl when the chain is almost straight or almost folded, so the rest is worked out directly. */
static void close_gap(chain *c, rs_vec3 goal) {
  uint32_t end = c->count - 1;
  float span = distance(c->points[0], goal);
  for (uint32_t i = 1; i < end && fabsf(distance(c->points[0], c->points[end]) - span) > NEAR_ENOUGH; i++) {
    bend_to_span(c, i, span);
  }
  turn_about(c, 0, goal);
}

static void reach(chain *c, rs_vec3 goal) {
  uint32_t end = c->count - 1;
  float span = 0;
  for (uint32_t i = 0; i < end; i++) {
    c->lengths[i] = distance(c->points[i], c->points[i + 1]);
    span += c->lengths[i];
  }
  if (distance(c->points[end], goal) <= NEAR_ENOUGH) return;
  if (distance(c->points[0], goal) >= span) {
    for (uint32_t i = 0; i < end; i++) c->points[i + 1] = toward(c->points[i], goal, c->lengths[i]);
    return;
  }
  unbend_dead_lock(c, goal);
  for (int round = 0; round < MOST_ROUNDS && distance(c->points[end], goal) > NEAR_ENOUGH; round++) {
    c->points[end] = goal;
    for (uint32_t i = end; i > 1; i--) c->points[i - 1] = toward(c->points[i], c->points[i - 1], c->lengths[i - 1]);
    for (uint32_t i = 0; i < end; i++) c->points[i + 1] = toward(c->points[i], c->points[i + 1], c->lengths[i]);
  }
  close_gap(c, goal);
}

/* From the world to the space in which a node is placed. False when that space has collapsed. */
static bool space_of(const rs_pose *pose, uint32_t node, rs_matrix *from_world) {
  uint32_t parent = pose->rig->nodes[node].parent;
  *from_world = RS_IDENTITY;
  return parent == RS_NO_INDEX || rs_matrix_invert(&pose->joints[parent].world, from_world);
}

static void set_rotation(rs_pose *pose, uint32_t node, rs_quaternion rotation) {
  rs_joint *joint = &pose->joints[node];
  joint->angles = rs_quaternion_to_euler(rotation, joint->angles);
  joint->global = false;
  joint->solved = true;
  rs_pose_place(pose, node);
}

/* Turns `node` so that its child lies toward a point of the world. */
static void aim(rs_pose *pose, uint32_t node, uint32_t child, rs_vec3 point) {
  rs_pose_place(pose, node);
  rs_pose_place(pose, child);
  rs_matrix space;
  if (!space_of(pose, node, &space)) return;
  const rs_joint *joint = &pose->joints[node];
  rs_vec3 now = rs_matrix_apply(&space, rs_matrix_translation(&pose->joints[child].world));
  rs_quaternion turn = rs_quaternion_between(rs_vec3_subtract(now, joint->translation),
                                             rs_vec3_subtract(rs_matrix_apply(&space, point), joint->translation));
  set_rotation(pose, node, rs_quaternion_multiply(turn, rs_quaternion_from_euler(joint->angles)));
}

static void gather(const rs_rig *rig, const rs_rig_node *goal, chain *c) {
  c->count = 1;
  for (uint32_t node = goal->as.goal.target; node != goal->as.goal.first; node = rig->nodes[node].parent) c->count++;
  uint32_t node = goal->as.goal.target;
  for (uint32_t i = c->count; i-- > 0; node = rig->nodes[node].parent) c->nodes[i] = node;
}

/* False when nothing had to turn, or nothing could. */
static bool turn_toward(rs_pose *pose, chain *c, rs_vec3 goal) {
  uint32_t parent = pose->rig->nodes[c->nodes[0]].parent;
  rs_matrix to_world = parent == RS_NO_INDEX ? RS_IDENTITY : pose->joints[parent].world;
  rs_matrix from_world;
  if (!rs_matrix_invert(&to_world, &from_world)) return false;
  for (uint32_t i = 0; i < c->count; i++) {
    rs_pose_place(pose, c->nodes[i]);
    c->points[i] = rs_matrix_apply(&from_world, rs_matrix_translation(&pose->joints[c->nodes[i]].world));
  }
  rs_vec3 before = c->points[c->count - 1];
  reach(c, rs_matrix_apply(&from_world, goal));
  for (uint32_t i = 0; i + 1 < c->count; i++) {
    aim(pose, c->nodes[i], c->nodes[i + 1], rs_matrix_apply(&to_world, c->points[i + 1]));
  }
  return distance(before, c->points[c->count - 1]) > 2 * NEAR_ENOUGH;
}

static void solve(rs_pose *pose, uint32_t goal_node) {
  const rs_rig *rig = pose->rig;
  const rs_rig_node *goal = &rig->nodes[goal_node];
  uint32_t target = goal->as.goal.target;
  rs_vec3 wanted = rs_matrix_translation(&pose->joints[goal_node].world);
  rs_quaternion kept = rs_matrix_rotation(&pose->joints[target].world);
  chain c;
  gather(rig, goal, &c);
  for (uint32_t i = 0; i + 1 < c.count; i++) {
    pose->joints[c.nodes[i]].angles = rig->nodes[c.nodes[i]].rotation;
    pose->joints[c.nodes[i]].global = false;
  }
  /* Under a bone that is scaled unevenly, turning the next one changes its length, so one pass may fall short. */
  int passes = 0;
  while (passes < MOST_PASSES && turn_toward(pose, &c, wanted)) passes++;
  if (goal->as.goal.locks_target_rotation && rs_is_group(&rig->nodes[target])) {
    rs_quaternion undo = rs_quaternion_inverse(rs_matrix_rotation(&pose->joints[rig->nodes[target].parent].world));
    set_rotation(pose, target, rs_quaternion_multiply(undo, kept));
  }
}

/* An earlier chain may have moved them. */
static void place_with_ancestors(rs_pose *pose, uint32_t node) {
  if (node == RS_NO_INDEX) return;
  place_with_ancestors(pose, pose->rig->nodes[node].parent);
  rs_pose_place(pose, node);
}

void rs_solve_ik(rs_pose *pose) {
  const rs_rig *rig = pose->rig;
  for (uint32_t i = 0; i < rig->goals.count; i++) {
    uint32_t goal = rig->goals.items[i];
    place_with_ancestors(pose, goal);
    place_with_ancestors(pose, rig->nodes[goal].as.goal.target);
    solve(pose, goal);
  }
  if (rig->goals.count > 0) rs_pose_place_all(pose);
}
