#include "rig/portable.h"

#include "rig/pose.h"
#include "rig/rewrite.h"

/* ---- Signs ---- */

/* `axes` is how many of them, from x on, change their sign. A rig's axis has at most one term. */
static const rs_vector *flip_vector(rs_arena *arena, const rs_vector *vector, int axes) {
  rs_vector *flipped = vector ? RS_NEW(arena, rs_vector) : NULL;
  if (!flipped) return vector;
  *flipped = *vector;
  for (int axis = 0; axis < axes; axis++) {
    flipped->numbers[axis] = 0 - vector->numbers[axis];
    rs_term *term = vector->terms[axis] ? RS_NEW(arena, rs_term) : NULL;
    if (term) term->expression = rs_negated(arena, vector->terms[axis]->expression);
    flipped->terms[axis] = term && term->expression ? term : NULL;
  }
  return flipped;
}

static const rs_key_shape *flip_shape(rs_arena *arena, const rs_key_shape *shape, int axes) {
  rs_key_shape *flipped = shape ? RS_NEW(arena, rs_key_shape) : NULL;
  if (!flipped) return shape;
  *flipped = *shape;
  flipped->before = flip_vector(arena, shape->before, axes);
  flipped->after = flip_vector(arena, shape->after, axes);
  for (int axis = 0; axis < axes; axis++) {
    flipped->handles[axis].leaving_value *= -1;
    flipped->handles[axis].arriving_value *= -1;
  }
  return flipped;
}

static rs_keys flip_keys(rs_arena *arena, rs_keys keys, int axes) {
  rs_keys flipped = {0};
  for (uint32_t i = 0; i < keys.count; i++) {
    rs_key key = keys.items[i];
    key.pre = flip_vector(arena, key.pre, axes);
    key.post = keys.items[i].post == keys.items[i].pre ? key.pre : flip_vector(arena, key.post, axes);
    key.shape = flip_shape(arena, key.shape, axes);
    RS_PUSH(arena, &flipped, key);
  }
  return flipped;
}

static rs_bone_source in_bedrock_signs(rs_arena *arena, rs_bone_source bone) {
  bone.channels[RS_POSITION] = flip_keys(arena, bone.channels[RS_POSITION], 1);
  bone.channels[RS_ROTATION] = flip_keys(arena, bone.channels[RS_ROTATION], 2);
  bone.rest_rotation = rs_flip_rotation(bone.rest_rotation);
  return bone;
}

/* ---- IK ---- */

typedef struct {
  rs_arena *arena;
  double rate;
  rs_keys *turns; /* For each exported node: the rotations that IK gave it. */
} recording;

static void record(void *context, const rs_pose *pose, uint32_t index) {
  recording *r = context;
  for (uint32_t i = 0; i < pose->rig->node_count; i++) {
    rs_vector *vector = pose->joints[i].solved ? RS_NEW(r->arena, rs_vector) : NULL;
    if (!vector) continue;
    const rs_rig_node *node = &pose->rig->nodes[i];
    rs_keys *keys = &r->turns[i];
    /* Of the angles that give this rotation, those nearest the key before, so that the way between them is short. */
    rs_vec3 before = keys->count ? rs_vec3_of(keys->items[keys->count - 1].post->numbers) : (rs_vec3){0, 0, 0};
    rs_vec3 near = rs_vec3_add(node->rotation, rs_flip_rotation(before));
    rs_vec3 angles = rs_quaternion_to_euler(rs_quaternion_from_euler(pose->joints[i].angles), near);
    rs_vec3 turn = rs_flip_rotation(rs_vec3_subtract(angles, node->rotation));
    const float axes[3] = {turn.x, turn.y, turn.z};
    for (int axis = 0; axis < 3; axis++) vector->numbers[axis] = rs_round(axes[axis] * 1000) / 1000 + 0.0F;
    RS_PUSH(r->arena, keys,
            (rs_key){.time = (float)(index / r->rate), .span = node->name.span, .pre = vector, .post = vector});
  }
}

/* About a key a tick, spread so that the last is at the end. */
static rs_keys *solve_turns(rs_sink *sink, const rs_rig *rig, const rs_rig_animation *animation,
                            rs_bake_options options) {
  float length = animation->clip.length;
  uint32_t steps = length > 0 ? animation->last_frame : 0;
  recording r = {sink->arena, steps ? steps / (double)length : 1, RS_NEW_ARRAY(sink->arena, rs_keys, rig->node_count)};
  return r.turns && rs_pose_each(sink, rig, animation, options, r.rate, steps + 1, record, &r) ? r.turns : NULL;
}

/* Takes the turns, so that those left are of nodes that have no keys of their own. */
static void take_turns(rs_bone_source *bone, rs_keys *turns) {
  if (turns->count == 0) return;
  bone->channels[RS_ROTATION] = *turns;
  bone->spherical = bone->rotates_with_entity = false;
  *turns = (rs_keys){0};
}

/* ---- The whole ---- */

/* A rotation that is relative to the entity needs a key to take effect. */
static void key_global_rotation(rs_arena *arena, rs_bone_source *bone) {
  static const rs_vector NONE = {.numbers = {0, 0, 0}};
  if (!bone->rotates_with_entity || bone->channels[RS_ROTATION].count > 0) return;
  RS_PUSH(arena, &bone->channels[RS_ROTATION], (rs_key){.span = bone->span, .pre = &NONE, .post = &NONE});
}

static void report_effects(rs_sink *sink, const rs_rig_animation *animation) {
  if (animation->effects.count == 0) return;
  const rs_json *channel = rs_json_get(animation->effects.items->json, "channel");
  rs_report(sink, RS_RULE_NOT_CARRIED, channel->span,
            "An animation file cannot hold the function, variant and texture slot keyframes of \"%.*s\"",
            RS_SHOW(animation->name.written));
  rs_help(sink, "They are left out; only a data pack plays them");
}

const rs_clip_source *rs_portable_clip(rs_sink *sink, const rs_rig *rig, const rs_rig_animation *animation,
                                       rs_bake_options options) {
  rs_arena *arena = sink->arena;
  rs_clip_source *clip = RS_NEW(arena, rs_clip_source);
  rs_keys *turns = rig->goals.count > 0 ? solve_turns(sink, rig, animation, options) : NULL;
  if (!clip || (rig->goals.count > 0 && !turns)) return NULL;
  *clip = animation->clip;
  clip->key_window = 0;
  report_effects(sink, animation);
  memset(&clip->bones, 0, sizeof clip->bones);
  for (uint32_t i = 0; i < animation->clip.bones.count; i++) {
    rs_animator animator = animation->animators.items[i];
    rs_bone_source bone = animation->clip.bones.items[i];
    if (rig->nodes[animator.node].kind == RS_RIG_NULL_OBJECT) continue;
    if (!animator.bedrock_signs) bone = in_bedrock_signs(arena, bone);
    if (turns) take_turns(&bone, &turns[animator.node]);
    key_global_rotation(arena, &bone);
    RS_PUSH(arena, &clip->bones, bone);
  }
  for (uint32_t i = 0; turns && i < rig->node_count; i++) {
    if (turns[i].count == 0) continue;
    rs_bone_source bone = {.name = rig->nodes[i].bone_name, .span = rig->nodes[i].name.span};
    take_turns(&bone, &turns[i]);
    RS_PUSH(arena, &clip->bones, bone);
  }
  return arena->heap->failed ? NULL : clip;
}
