/* A rig's nodes in one pose, in the editor's space. Private to this folder. */
#ifndef RS_RIG_POSE_H
#define RS_RIG_POSE_H

#include "rig/bake.h"

typedef struct {
  /* Relative to the parent, with the rest pose included. */
  rs_vec3 translation, angles, scale;
  bool global; /* Its angles are relative to the model, and not to its parent. */
  bool solved; /* IK has set its angles. */
  rs_matrix world;
} rs_joint;

typedef struct {
  const rs_rig *rig;
  rs_joint *joints; /* One for each node, exported or not. */
} rs_pose;

/* From the pivot of its parent to its own. */
static inline rs_vec3 rs_rest_offset(const rs_rig *rig, const rs_rig_node *node) {
  return node->parent == RS_NO_INDEX ? node->origin : rs_vec3_subtract(node->origin, rig->nodes[node->parent].origin);
}

/* False when there is no memory. */
bool rs_pose_init(rs_pose *pose, rs_arena *arena, const rs_rig *rig);
/* Finds the world matrix of one joint, from that of its parent. */
void rs_pose_place(rs_pose *pose, uint32_t node);
void rs_pose_place_all(rs_pose *pose);

/* Turns each IK chain toward its null object. */
void rs_solve_ik(rs_pose *pose);

typedef void rs_pose_visitor(void *context, const rs_pose *pose, uint32_t index);

/* Poses the rig at the times i / `rate`, for each i below `count`, in order. False as for rs_bake. */
bool rs_pose_each(rs_sink *sink, const rs_rig *rig, const rs_rig_animation *animation, rs_bake_options options,
                  double rate, uint32_t count, rs_pose_visitor *visit, void *context);

#endif
