/* Bedrock's chain is root > waist (at the hips) > body (at the neck) > head and arms. The waist of Moves is at the neck
 * and carries the head, the arms and the body. So it takes on Bedrock's waist and body together, and every other bone
 * keeps its own tracks. Both games give a file's numbers the same meaning. */
#include "moves/retarget.h"

/* The bones of Bedrock's player that Moves has nothing for. */
static const char LAYERS[] = "hat jacket cape leftsleeve rightsleeve leftpants rightpants";
static const rs_vec3 HIPS = {0, 12, 0};
enum { POSITION = RS_POSITION * 3, ROTATION = RS_ROTATION * 3, SCALE = RS_SCALE * 3 };

const rs_bone_source *rs_bedrock_sign(const rs_clip_source *clip) {
  for (uint32_t i = 0; i < clip->bones.count; i++) {
    rs_str name = clip->bones.items[i].name;
    bool is_layer = false;
    for (rs_str rest = rs_str_of(LAYERS); rest.length > 0;) {
      is_layer |= rs_str_equal_any_case(name, rs_str_split(&rest, ' '));
    }
    if (is_layer || (rs_find_bedrock_bone(name) < RS_PLAYER_BONES && rs_find_player_bone(name) == RS_PLAYER_BONES)) {
      return &clip->bones.items[i];
    }
  }
  return NULL;
}

const rs_bone_source *rs_moves_sign(const rs_clip_source *clip) {
  for (uint32_t i = 0; i < clip->bones.count; i++) {
    rs_str name = clip->bones.items[i].name;
    if (rs_find_player_bone(name) < RS_PLAYER_BONES && rs_find_bedrock_bone(name) == RS_PLAYER_BONES) {
      return &clip->bones.items[i];
    }
  }
  return NULL;
}

static void store(float *axes, rs_vec3 vector) {
  axes[0] = vector.x;
  axes[1] = vector.y;
  axes[2] = vector.z;
}

/* A file's y points up, and the model's down. */
static rs_vec3 flipped(rs_vec3 v) { return (rs_vec3){v.x, -v.y, v.z}; }
static rs_quaternion turn_of(const float *pose) { return rs_quaternion_from_euler(rs_vec3_of(pose + ROTATION)); }

/* Where a bone that turns about `pivot` takes a point. */
static rs_vec3 carry(const float *pose, rs_vec3 pivot, rs_vec3 point) {
  rs_vec3 origin = rs_vec3_add(pivot, flipped(rs_vec3_of(pose + POSITION)));
  rs_matrix matrix = rs_matrix_from_euler(origin, rs_vec3_of(pose + ROTATION), rs_vec3_of(pose + SCALE));
  return rs_matrix_apply(&matrix, rs_vec3_subtract(point, pivot));
}

static bool turns(const rs_bone_source *bone) { return bone && bone->channels[RS_ROTATION].count > 0; }

static void join_waist(rs_retargeting *r, const float *before, float *waist, float *body) {
  static const float REST[RS_POSE_FLOATS] = {0, 0, 0, 0, 0, 0, 1, 1, 1};
  rs_vec3 neck = carry(waist, HIPS, flipped(rs_vec3_of(body + POSITION)));
  rs_vec3 angles = rs_vec3_add(rs_vec3_of(waist + ROTATION), rs_vec3_of(body + ROTATION));
  bool uneven = fabsf(waist[SCALE] - waist[SCALE + 1]) + fabsf(waist[SCALE] - waist[SCALE + 2]) > 0.005F;
  r->sheared |= uneven && rs_vec3_length(rs_vec3_of(body + ROTATION)) > 0.1F;
  if (turns(r->counterparts[RS_BONE_WAIST]) && turns(r->counterparts[RS_BONE_BODY])) {
    angles = rs_quaternion_to_euler(rs_quaternion_multiply(turn_of(waist), turn_of(body)),
                                    before ? rs_vec3_of(before + ROTATION) : angles);
  }
  store(waist + POSITION, flipped(neck));
  store(waist + ROTATION, angles);
  for (int axis = SCALE; axis < SCALE + 3; axis++) waist[axis] *= body[axis];
  memcpy(body, REST, sizeof REST);
}

/* A rotation that is relative to the entity has to undo those of its parents. */
static void undo_parents(rs_player_bone bone, const float *before, float poses[][RS_POSE_FLOATS]) {
  rs_quaternion parents = RS_NO_ROTATION;
  for (rs_player_bone at = bone; at != RS_BONE_ROOT;) {
    at = rs_player_bones[at].parent;
    parents = rs_quaternion_multiply(turn_of(poses[at]), parents);
  }
  rs_quaternion own = rs_quaternion_multiply(rs_quaternion_inverse(parents), turn_of(poses[bone]));
  store(poses[bone] + ROTATION, rs_quaternion_to_euler(own, rs_vec3_of((before ? before : poses[bone]) + ROTATION)));
}

static void map_pose(void *context, const float *source, const float *before, float *pose) {
  rs_retargeting *r = context;
  float(*poses)[RS_POSE_FLOATS] = (float(*)[RS_POSE_FLOATS])pose;
  for (rs_player_bone bone = 0; bone < RS_PLAYER_BONES; bone++) {
    const float *own =
        r->counterparts[bone] ? source + (r->counterparts[bone] - r->source->bones.items) * RS_POSE_FLOATS : NULL;
    for (int i = 0; i < RS_POSE_FLOATS; i++) poses[bone][i] = own ? own[i] : rs_rest_value((rs_channel)(i / 3));
  }
  join_waist(r, before ? before + (size_t)RS_BONE_WAIST * RS_POSE_FLOATS : NULL, poses[RS_BONE_WAIST],
             poses[RS_BONE_BODY]);
  for (rs_player_bone bone = RS_BONE_HEAD; bone < RS_PLAYER_BONES; bone++) {
    if (r->counterparts[bone] && r->counterparts[bone]->rotates_with_entity) {
      undo_parents(bone, before ? before + (size_t)bone * RS_POSE_FLOATS : NULL, poses);
    }
  }
  /* In the clip of this one name, Moves turns the root about the hips and not the feet. */
  if (!rs_str_is(r->source->name, "idle")) return;
  rs_vec3 hips = carry(poses[RS_BONE_ROOT], rs_vec3_of(rs_player_bones[RS_BONE_ROOT].pivot), HIPS);
  store(poses[RS_BONE_ROOT] + POSITION, flipped(rs_vec3_subtract(hips, HIPS)));
}

void rs_plan_retargeting(rs_sink *sink, const rs_clip_source *source, rs_retargeting *r) {
  *r = (rs_retargeting){.remap = {r->bones, RS_PLAYER_BONES, map_pose, r}, .source = source};
  for (uint32_t i = 0; i < source->bones.count; i++) {
    const rs_bone_source *bone = &source->bones.items[i];
    rs_player_bone twin = rs_find_bedrock_bone(bone->name);
    if (twin < RS_PLAYER_BONES) {
      r->counterparts[twin] = bone;
      r->bones[twin] = *bone;
      continue;
    }
    rs_report(sink, RS_RULE_NOT_CARRIED, bone->span,
              "\"%.*s\" has no counterpart in the player of Moves, and is left out", RS_SHOW(bone->name));
    rs_help(sink, "The bones that are carried over are root, waist, body, head, and right and left Arm, Leg and Item");
  }
  for (rs_channel channel = RS_POSITION; channel < RS_CHANNELS; channel++) {
    rs_keys *of_body = &r->bones[RS_BONE_BODY].channels[channel];
    if (of_body->count > 0) r->bones[RS_BONE_WAIST].channels[channel] = *of_body;
    *of_body = (rs_keys){0};
  }
  for (rs_player_bone bone = 0; bone < RS_PLAYER_BONES; bone++) {
    r->bones[bone].name = rs_str_of(rs_player_bones[bone].name);
  }
}
