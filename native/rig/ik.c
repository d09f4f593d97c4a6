/* Inverse kinematics, by forward and backward reaching (Aristidou and Lasenby's FABRIK). Every frame starts from the
 * chain's rest rotations, so no frame depends on another.
 *
 * The aim is the pose that the animator saw, and not the closest reach: the limits below, and each shortcut that a
 * comment names, are those of Blockbench's preview. */
#include "json/json.h"
#include "rig/pose.h"

/* An outliner cannot be nested deeper than its JSON. */
enum { MOST_JOINTS = RS_JSON_MAX_DEPTH, MOST_ROUNDS = 20 };
static const double NEAR_ENOUGH = 1; /* Pixels from the goal. */
static const double STALLED = 0.01;  /* Pixels of change in a round that came no nearer. */

/* From the outermost node that turns to the target. */
typedef struct {
  uint32_t count;
  uint32_t nodes[MOST_JOINTS];
  rs_vec3 points[MOST_JOINTS]; /* In the world. */
} chain;

/* In doubles, as in the editor. A goal exactly on the last joint gives its link no direction, and rounding then decides
 * which way the chain goes. */
typedef struct {
  double x, y, z;
} point;

static point widened(rs_vec3 a) { return (point){(double)a.x, (double)a.y, (double)a.z}; }

static double distance(point a, point b) {
  point d = {b.x - a.x, b.y - a.y, b.z - a.z};
  return sqrt(d.x * d.x + d.y * d.y + d.z * d.z);
}

static point toward(point from, point to, double length) {
  double apart = distance(from, to);
  if (apart == 0) return from;
  double share = 1 / apart;
  return (point){from.x + (to.x - from.x) * share * length, from.y + (to.y - from.y) * share * length,
                 from.z + (to.z - from.z) * share * length};
}

static void keep(chain *c, const point *points) {
  for (uint32_t i = 0; i < c->count; i++) {
    c->points[i] = (rs_vec3){(float)points[i].x, (float)points[i].y, (float)points[i].z};
  }
}

/* Leaves the points as they were in the round that came nearest, or as they are if none came nearer. */
static void reach(chain *c, point goal) {
  uint32_t end = c->count - 1;
  double lengths[MOST_JOINTS];
  point points[MOST_JOINTS];
  for (uint32_t i = 0; i <= end; i++) points[i] = widened(c->points[i]);
  for (uint32_t i = 0; i < end; i++) lengths[i] = distance(points[i], points[i + 1]);
  double at_first = distance(points[end], goal);
  double least = HUGE_VAL;
  double before = HUGE_VAL;
  for (int round = 0; round < MOST_ROUNDS && least > NEAR_ENOUGH; round++) {
    points[end] = goal;
    for (uint32_t i = end; i > 1; i--) points[i - 1] = toward(points[i], points[i - 1], lengths[i - 1]);
    for (uint32_t i = 0; i < end; i++) points[i + 1] = toward(points[i], points[i + 1], lengths[i]);
    double gap = distance(points[end], goal);
    if (gap >= least && fabs(gap - before) < STALLED) return;
    if (gap < least && gap < at_first) keep(c, points);
    least = fmin(least, gap);
    before = gap;
  }
}

static void set_rotation(rs_pose *pose, uint32_t node, rs_quaternion rotation) {
  rs_joint *joint = &pose->joints[node];
  joint->angles = rs_quaternion_to_euler(rotation, joint->angles);
  joint->global = false;
  joint->solved = true;
  rs_pose_place(pose, node);
}

/* Of the two sets of angles for a rotation, the one whose y is within a quarter turn. */
static rs_vec3 plain_angles(rs_quaternion rotation) {
  rs_vec3 angles = rs_quaternion_to_euler(rotation, (rs_vec3){0, 0, 0});
  return fabsf(angles.y) <= 90 ? angles : (rs_vec3){angles.x + 180, 180 - angles.y, angles.z + 180};
}

/* Turns a bone from where its child rests to along its link of the chain. The turn is added to the rest rotation angle
 * by angle, which is exact only where that is 0 or about the same axis. */
static void aim(rs_pose *pose, const chain *c, uint32_t link) {
  uint32_t node = c->nodes[link];
  const rs_rig_node *bone = &pose->rig->nodes[node];
  rs_pose_place(pose, node);
  rs_matrix from_world;
  if (!rs_matrix_invert(&pose->joints[node].world, &from_world)) return;
  rs_vec3 rests = rs_vec3_subtract(pose->rig->nodes[c->nodes[link + 1]].origin, bone->origin);
  rs_vec3 wanted = rs_vec3_subtract(rs_matrix_apply(&from_world, c->points[link + 1]),
                                    rs_matrix_apply(&from_world, c->points[link]));
  rs_vec3 turn = plain_angles(rs_quaternion_between(rests, wanted));
  set_rotation(pose, node, rs_quaternion_from_euler(rs_vec3_add(bone->rotation, turn)));
}

/* Where a null object is, at `offset` from its parent. The scale of the groups around it plays no part, but
 * where it shears them, their rotation stretches the offset. */
static rs_vec3 goal_at(const rs_pose *pose, const rs_rig_node *goal, rs_vec3 offset) {
  if (goal->parent == RS_NO_INDEX) return offset;
  const rs_matrix *world = &pose->joints[goal->parent].world;
  rs_quaternion raw = rs_matrix_raw_rotation(world);
  float stretch = raw.x * raw.x + raw.y * raw.y + raw.z * raw.z + raw.w * raw.w;
  rs_vec3 turned = rs_quaternion_rotate(rs_matrix_rotation(world), offset);
  return rs_vec3_add(rs_matrix_translation(world), rs_vec3_scale(turned, stretch));
}

static void place_with_ancestors(rs_pose *pose, uint32_t node) {
  if (node == RS_NO_INDEX) return;
  place_with_ancestors(pose, pose->rig->nodes[node].parent);
  rs_pose_place(pose, node);
}

/* Puts the chain in its rest rotations. Its last link ends where the null object rests, and not at the target. */
static void gather(rs_pose *pose, const rs_rig_node *goal, chain *c) {
  const rs_rig_node *nodes = pose->rig->nodes;
  c->count = 1;
  for (uint32_t node = goal->as.goal.target; node != goal->as.goal.first; node = nodes[node].parent) c->count++;
  uint32_t node = goal->as.goal.target;
  for (uint32_t i = c->count; i-- > 0; node = nodes[node].parent) c->nodes[i] = node;
  for (uint32_t i = 0; i + 1 < c->count; i++) {
    rs_joint *joint = &pose->joints[c->nodes[i]];
    joint->angles = nodes[c->nodes[i]].rotation;
    joint->global = false;
    rs_pose_place(pose, c->nodes[i]);
    c->points[i] = rs_matrix_translation(&joint->world);
  }
  place_with_ancestors(pose, goal->parent);
  c->points[c->count - 1] = goal_at(pose, goal, rs_rest_offset(pose->rig, goal));
}

static void solve(rs_pose *pose, uint32_t goal_node) {
  const rs_rig *rig = pose->rig;
  const rs_rig_node *goal = &rig->nodes[goal_node];
  uint32_t target = goal->as.goal.target;
  /* An earlier chain may have moved them. */
  place_with_ancestors(pose, goal_node);
  place_with_ancestors(pose, target);
  rs_vec3 wanted = goal_at(pose, goal, pose->joints[goal_node].translation);
  rs_quaternion kept = rs_matrix_rotation(&pose->joints[target].world);
  chain c;
  gather(pose, goal, &c);
  reach(&c, widened(wanted));
  for (uint32_t i = 0; i + 1 < c.count; i++) aim(pose, &c, i);
  if (goal->as.goal.locks_target_rotation && rs_is_group(&rig->nodes[target])) {
    rs_quaternion undo = rs_quaternion_inverse(rs_matrix_rotation(&pose->joints[rig->nodes[target].parent].world));
    set_rotation(pose, target, rs_quaternion_multiply(undo, kept));
  }
}

void rs_solve_ik(rs_pose *pose) {
  const rs_rig *rig = pose->rig;
  for (uint32_t i = 0; i < rig->goals.count; i++) solve(pose, rig->goals.items[i]);
  if (rig->goals.count > 0) rs_pose_place_all(pose);
}
