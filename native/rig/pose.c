#include "rig/pose.h"

static void rest(rs_pose *pose) {
  const rs_rig_node *nodes = pose->rig->nodes;
  for (uint32_t i = 0; i < pose->rig->posed_count; i++) {
    const rs_rig_node *node = &nodes[i];
    rs_joint *joint = &pose->joints[i];
    joint->translation = rs_rest_offset(pose->rig, node);
    joint->angles = node->rotation;
    joint->scale = node->scale;
    joint->global = joint->solved = false;
  }
}

bool rs_pose_init(rs_pose *pose, rs_arena *arena, const rs_rig *rig) {
  *pose = (rs_pose){rig, RS_NEW_ARRAY(arena, rs_joint, rig->posed_count)};
  if (pose->joints) rest(pose);
  return pose->joints != NULL;
}

/* The editor keeps a matrix from collapsing, so that a rotation can still be found in it. */
static float never_zero(float scale) { return scale == 0 ? 0.00001F : scale; }

void rs_pose_place(rs_pose *pose, uint32_t node) {
  rs_joint *joint = &pose->joints[node];
  rs_vec3 scale = {never_zero(joint->scale.x), never_zero(joint->scale.y), never_zero(joint->scale.z)};
  uint32_t parent = pose->rig->nodes[node].parent;
  rs_matrix local;
  if (joint->global && parent != RS_NO_INDEX) {
    rs_quaternion undo = rs_quaternion_inverse(rs_matrix_raw_rotation(&pose->joints[parent].world));
    local = rs_matrix_compose(joint->translation, rs_quaternion_multiply(undo, rs_quaternion_from_euler(joint->angles)),
                              scale);
  } else {
    local = rs_matrix_from_euler(joint->translation, joint->angles, scale);
  }
  joint->world = parent == RS_NO_INDEX ? local : rs_matrix_multiply(&pose->joints[parent].world, &local);
}

void rs_pose_place_all(rs_pose *pose) {
  for (uint32_t i = 0; i < pose->rig->posed_count; i++) rs_pose_place(pose, i);
}

/* `values` are those of the animation's bones at one time. */
static void apply(rs_pose *pose, const rs_rig_animation *animation, const float *values) {
  rest(pose);
  for (uint32_t i = 0; i < animation->animators.count; i++, values += RS_POSE_FLOATS) {
    rs_animator animator = animation->animators.items[i];
    const rs_bone_source *bone = &animation->clip.bones.items[i];
    rs_joint *joint = &pose->joints[animator.node];
    rs_vec3 position = rs_vec3_of(values);
    rs_vec3 rotation = rs_vec3_of(values + 3);
    rs_vec3 scale = rs_vec3_of(values + 6);
    joint->translation =
        rs_vec3_add(joint->translation, animator.bedrock_signs ? rs_flip_position(position) : position);
    joint->angles = rs_vec3_add(joint->angles, animator.bedrock_signs ? rs_flip_rotation(rotation) : rotation);
    joint->global = bone->rotates_with_entity;
    bool replaces = pose->rig->nodes[animator.node].kind == RS_RIG_ITEM_DISPLAY && bone->channels[RS_SCALE].count > 0;
    rs_vec3 base = replaces ? (rs_vec3){1, 1, 1} : joint->scale;
    joint->scale = (rs_vec3){base.x * scale.x, base.y * scale.y, base.z * scale.z};
  }
  rs_pose_place_all(pose);
  rs_solve_ik(pose);
}

/* ---- Running an animation's curves ---- */

bool rs_pose_each(rs_sink *sink, const rs_rig *rig, const rs_rig_animation *animation, rs_bake_options options,
                  double rate, uint32_t count, rs_pose_visitor *visit, void *context) {
  rs_arena scratch = {.heap = sink->arena->heap};
  rs_curves c = {0};
  rs_clip_source source = animation->clip;
  source.bones.count = animation->animators.count;
  rs_pose pose;
  size_t pose_floats = (size_t)animation->animators.count * RS_POSE_FLOATS;
  float *times = rs_arena_take(&scratch, count, sizeof *times);
  float *values = rs_arena_take(&scratch, count, pose_floats * sizeof *values);
  if (times && values && rs_pose_init(&pose, &scratch, rig) && rs_curves_open(&c, &scratch, &source, options)) {
    for (uint32_t i = 0; i < count; i++) times[i] = (float)(i / rate);
    /* In one run, so that a variable that a key sets lasts from each frame to the next. */
    rs_curves_sample(&c, times, count, values);
    for (uint32_t i = 0; i < count && !scratch.heap->failed && !c.machine.exhausted; i++) {
      apply(&pose, animation, values + i * pose_floats);
      visit(context, &pose, i);
    }
  }
  bool exhausted = c.machine.exhausted;
  if (exhausted) {
    rs_report_at(sink, RS_RULE_RIG_ENDLESS, (rs_place){rig->source, animation->name.span},
                 "The Molang of \"%.*s\" was stopped at the limit of %u steps", RS_SHOW(animation->name.written),
                 (unsigned)c.machine.max_steps);
    rs_help(sink, "Nested loops multiply their counts; lower them");
  }
  rs_curves_release(&c);
  rs_arena_release(&scratch);
  return !exhausted && !scratch.heap->failed;
}
