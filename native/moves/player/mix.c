/* Blends the playing clips into one pose. It is kept as three parts that add up, so that an action can hold back the
 * walk and leave the rest. All are differences from the rest pose. */
#include "moves/player/figure.h"

enum { CALM, GAIT, POSED, PARTS };
typedef float parts[PARTS][3];

/* Everything here is for one channel of one bone. */
typedef struct {
  parts now;
  parts body;    /* As it was before the hands. */
  parts pending; /* What the clips of this layer would make of it, times their weights. */
  float weight;
} channel_mix;

struct rs_mixer {
  channel_mix (*bones)[RS_CHANNELS];
  uint32_t bone_count;
};

rs_mixer *rs_new_mixer(rs_stage *stage) {
  rs_mixer *mixer = RS_NEW(&stage->arena, rs_mixer);
  if (mixer) {
    *mixer = (rs_mixer){rs_arena_zeroed(&stage->arena, stage->bones.count, sizeof *mixer->bones), stage->bones.count};
  }
  return mixer && mixer->bones ? mixer : NULL;
}

static int part_of_layer(rs_layer layer) {
  return layer == RS_LAYER_IDLE ? CALM : layer <= RS_LAYER_LANDING ? GAIT : POSED;
}
static bool is_arm(uint32_t bone) { return bone == RS_BONE_RIGHT_ARM || bone == RS_BONE_LEFT_ARM; }
static bool is_leg(uint32_t bone) { return bone == RS_BONE_RIGHT_LEG || bone == RS_BONE_LEFT_LEG; }

static bool is_hidden(const rs_cue *cue, uint32_t bone) {
  return cue->hidden & (bone < RS_PLAYER_BONES ? 1U << bone : RS_FACE_BONES);
}

static void mirror(rs_clip_pose *pose) {
  static const float SIGNS[RS_CHANNELS][3] = {
      [RS_POSITION] = {-1, 1, 1}, [RS_ROTATION] = {1, -1, -1}, [RS_SCALE] = {1, 1, 1}};
  for (rs_player_bone bone = 0; bone < RS_PLAYER_BONES; bone++) {
    rs_player_bone twin = rs_player_bones[bone].mirror;
    for (int i = 0; i < RS_POSE_FLOATS && twin >= bone; i++) {
      float sign = SIGNS[i / 3][i % 3];
      float own = pose->values[bone][i];
      pose->values[bone][i] = sign * pose->values[twin][i];
      pose->values[twin][i] = sign * own;
    }
    uint8_t tracks = pose->tracks[bone];
    if (twin > bone) pose->tracks[bone] = pose->tracks[twin];
    if (twin > bone) pose->tracks[twin] = tracks;
  }
}

static const rs_clip_pose *pose_of(const rs_figure *f, const rs_voice *voice, uint32_t bone_count) {
  rs_clip_pose *poses = f->library->poses;
  rs_pose_clip(f->library, voice->clip, voice->time, &poses[0]);
  if (voice->cue.mirrored) mirror(&poses[0]);
  if (!voice->beneath) return poses;
  rs_pose_clip(f->library, voice->beneath, voice->beneath->clip->length, &poses[1]);
  for (uint32_t bone = 0; bone < bone_count; bone++) {
    poses[0].tracks[bone] |= poses[1].tracks[bone];
    for (int i = 0; i < RS_POSE_FLOATS; i++) poses[0].values[bone][i] += poses[1].values[bone][i];
  }
  return poses;
}

/* ---- How much of what lies under an action is kept ---- */

static float influence_now(const rs_figure *f, const rs_cue *cue) {
  float influence[3];
  rs_influence_of(rs_key_row(cue->action), cue->settings, influence);
  float jumping = 0;
  for (const rs_voice *voice = f->voices; voice < f->voices + f->voice_count; voice++) {
    if (voice->cue.layer == RS_LAYER_JUMP) jumping = rs_max(jumping, voice->level);
  }
  if (f->body.stance == RS_AIRBORNE && jumping == 0) jumping = 1;
  return rs_lerp(rs_lerp(influence[0], influence[1], f->signals[RS_SIGNAL_SPRINT_WEIGHT]), influence[2], jumping);
}

static bool holds_with_both_hands(const rs_voice *voice) {
  return voice->clip->two_handed && rs_may_hold_with_both_hands(voice->cue.action, voice->cue.clip);
}

/* A hold with both hands keeps the walk off the arms also under the clips that play over it. */
static float share_left_by_holds(const rs_figure *f, const rs_voice *over) {
  float share = 1;
  for (const rs_voice *held = f->voices; held < f->voices + f->voice_count; held++) {
    if (held->clip && !held->is_companion && held->cue.layer < over->cue.layer && holds_with_both_hands(held)) {
      share = rs_min(share, 1 - held->weight);
    }
  }
  return share;
}

static float walk_under_action(const rs_figure *f, const rs_voice *voice, uint32_t bone) {
  enum { MASKS_LEFT = 1, MASKS_RIGHT = 2 };
  const rs_cue *cue = &voice->cue;
  if (!is_arm(bone)) return cue->action == RS_KEY_COLD ? influence_now(f, cue) : 1;
  bool left = bone == RS_BONE_LEFT_ARM;
  if (holds_with_both_hands(voice) ||
      (int)rs_part_number(cue->settings, RS_KEY_ARM_SWING_MASK) & (left ? MASKS_LEFT : MASKS_RIGHT)) {
    return 0;
  }
  const rs_value *retain = rs_part_of(cue->settings, RS_KEY_LOCOMOTION_RETAIN);
  if (rs_part_number(rs_part_of(cue->settings, RS_KEY_INFLUENCE), RS_KEY_INFLUENCE_HAND_ONLY) != 0 &&
      left != cue->left) {
    return 1;
  }
  return retain ? retain->number : influence_now(f, cue);
}

static float walk_under_phase(const rs_figure *f, const rs_voice *voice, uint32_t bone, bool tracked) {
  const rs_cue *cue = &voice->cue;
  const rs_value *legs = is_leg(bone) ? rs_setting_of(cue, RS_KEY_LEGS_RETAIN) : NULL;
  const rs_value *retain = legs ? legs : rs_setting_of(cue, RS_KEY_LOCOMOTION_RETAIN);
  if (!legs && !tracked && !is_arm(bone)) return 1;
  if (is_arm(bone) && holds_with_both_hands(voice)) return 0;
  if (is_arm(bone) && rs_part_of(cue->settings, RS_KEY_INFLUENCE)) return influence_now(f, cue);
  return retain                                ? retain->number
         : cue->action == RS_KEY_BETTER_COMBAT ? rs_assumed(RS_ASSUMED_COMBAT_RETAIN)
                                               : rs_key_row(RS_KEY_LOCOMOTION_RETAIN)->number;
}

/* The sides swap for a left arm, and the waist stands in for what it carries. NULL when nothing is said. */
static const rs_value *retain_of(const rs_cue *cue, uint32_t bone) {
  static const rs_key_id KEYS[RS_PLAYER_BONES] = {
      [RS_BONE_ROOT] = RS_KEY_RETAIN_ROOT,           [RS_BONE_WAIST] = RS_KEY_RETAIN_WAIST,
      [RS_BONE_BODY] = RS_KEY_RETAIN_BODY,           [RS_BONE_HEAD] = RS_KEY_RETAIN_HEAD,
      [RS_BONE_RIGHT_ARM] = RS_KEY_RETAIN_RIGHT_ARM, [RS_BONE_LEFT_ARM] = RS_KEY_RETAIN_LEFT_ARM,
      [RS_BONE_RIGHT_LEG] = RS_KEY_RETAIN_RIGHT_LEG, [RS_BONE_LEFT_LEG] = RS_KEY_RETAIN_LEFT_LEG,
  };
  const rs_value *retain = bone < RS_PLAYER_BONES && KEYS[bone] ? rs_part_of(cue->settings, RS_KEY_RETAIN) : NULL;
  if (!retain) return NULL;
  rs_player_bone named = cue->left ? rs_player_bones[bone].mirror : (rs_player_bone)bone;
  const rs_value *own = rs_part_of(retain, KEYS[named]);
  return own || rs_player_bones[bone].parent != RS_BONE_WAIST ? own : rs_part_of(retain, RS_KEY_RETAIN_WAIST);
}

/* ---- Layers ---- */

static void propose(channel_mix *mix, parts target, float weight) {
  for (int i = 0; i < PARTS * 3; i++) mix->pending[i / 3][i % 3] += weight * target[i / 3][i % 3];
  mix->weight += weight;
}

/* A channel that the clip has is built on the body's, so one action takes the place of another. One that it lacks only
 * loses some of the walk. base_pose_retain is a share of all that lies below, the pose that is held too. */
static void propose_action(const rs_figure *f, const rs_voice *voice, const rs_clip_pose *pose, uint32_t bone,
                           channel_mix *channels) {
  const rs_cue *cue = &voice->cue;
  const rs_value *retain = retain_of(cue, bone);
  bool is_phase = cue->mix == RS_MIX_PHASE;
  float walk = is_phase ? walk_under_phase(f, voice, bone, pose->tracks[bone]) : walk_under_action(f, voice, bone);
  if (is_phase && retain) walk = 1;
  if (is_arm(bone) && cue->on_arm && !retain && pose->tracks[bone]) walk *= share_left_by_holds(f, voice);
  float weight = voice->weight;
  if (is_phase && is_leg(bone)) {
    weight *= rs_lerp(1, rs_part_number(cue->settings, RS_KEY_MOVING_LEGS), f->signals[RS_SIGNAL_LIMB_SPEED]);
  }
  for (rs_channel channel = 0; channel < RS_CHANNELS; channel++) {
    channel_mix *mix = &channels[channel];
    bool tracked = pose->tracks[bone] >> channel & 1;
    if (!tracked && !retain && walk == 1) continue;
    bool replaces = tracked && cue->on_arm && !retain;
    const float kept[PARTS] = {
        [CALM] = is_arm(bone) ? walk : 1,
        [GAIT] = walk,
        [POSED] = replaces && is_arm(bone) ? 0 : 1,
    };
    parts target;
    for (int i = 0; i < PARTS * 3; i++) {
      float below = (replaces ? mix->body : mix->now)[i / 3][i % 3];
      target[i / 3][i % 3] = below * kept[i / 3] * (retain ? retain->number : 1) +
                             (i / 3 == POSED ? pose->values[bone][channel * 3 + i % 3] : 0);
    }
    propose(mix, target, weight);
  }
}

static void propose_plain(const rs_voice *voice, const rs_clip_pose *pose, uint32_t bone, channel_mix *channels) {
  const rs_cue *cue = &voice->cue;
  int part = part_of_layer(cue->layer);
  bool has_list_of_bones = cue->hidden & RS_FACE_BONES;
  bool takes_bone = cue->mix == RS_MIX_EXCLUSIVE && (pose->tracks[bone] || has_list_of_bones);
  for (rs_channel channel = 0; channel < RS_CHANNELS; channel++) {
    const float *value = pose->values[bone] + (size_t)channel * 3;
    parts target = {{0}};
    memcpy(target[part], value, sizeof target[part]);
    if (cue->mix == RS_MIX_ADD) {
      for (int axis = 0; axis < 3; axis++) channels[channel].now[part][axis] += voice->weight * value[axis];
    } else if (takes_bone || pose->tracks[bone] >> channel & 1) {
      propose(&channels[channel], target, voice->weight);
    }
  }
}

/* Clips that fade into each other share the channel between them, so that nothing below shows through meanwhile. */
static void settle(rs_mixer *mixer) {
  for (uint32_t i = 0; i < mixer->bone_count * RS_CHANNELS; i++) {
    channel_mix *mix = &mixer->bones[i / RS_CHANNELS][i % RS_CHANNELS];
    for (int k = 0; k < PARTS * 3 && mix->weight > 0; k++) {
      mix->now[k / 3][k % 3] =
          rs_lerp(mix->now[k / 3][k % 3], mix->pending[k / 3][k % 3] / mix->weight, rs_min(mix->weight, 1));
    }
    memset(mix->pending, 0, sizeof mix->pending);
    mix->weight = 0;
  }
}

static void mix_voice(rs_mixer *mixer, const rs_figure *f, const rs_voice *voice) {
  const rs_clip_pose *pose = pose_of(f, voice, mixer->bone_count);
  for (uint32_t bone = 0; bone < mixer->bone_count; bone++) {
    if (is_hidden(&voice->cue, bone)) continue;
    if (voice->cue.mix == RS_MIX_ACTION || voice->cue.mix == RS_MIX_PHASE) {
      propose_action(f, voice, pose, bone, mixer->bones[bone]);
    } else {
      propose_plain(voice, pose, bone, mixer->bones[bone]);
    }
  }
}

/* First what replaces, all together; then what is added, and the overlays, one by one. */
static void mix_layer(rs_mixer *mixer, const rs_figure *f, rs_layer layer) {
  for (int pass = 0; pass < 2; pass++) {
    for (const rs_voice *voice = f->voices; voice < f->voices + f->voice_count; voice++) {
      bool comes_later = voice->is_companion || voice->cue.mix == RS_MIX_ADD;
      bool is_due = voice->clip && voice->weight > 0 && comes_later == (pass == 1);
      if (!is_due || rs_shared_layer(f, voice) != layer) continue;
      mix_voice(mixer, f, voice);
      if (comes_later) settle(mixer);
    }
    if (pass == 0) settle(mixer);
  }
}

void rs_mix_pose(rs_mixer *mixer, const rs_figure *f, float *pose) {
  uint32_t channels = mixer->bone_count * RS_CHANNELS;
  memset(mixer->bones, 0, mixer->bone_count * sizeof *mixer->bones);
  for (rs_layer layer = 0; layer < RS_LAYERS; layer++) {
    for (uint32_t i = 0; i < channels && layer == RS_LAYER_OFF_HOLD; i++) {
      channel_mix *mix = &mixer->bones[i / RS_CHANNELS][i % RS_CHANNELS];
      memcpy(mix->body, mix->now, sizeof mix->body);
    }
    mix_layer(mixer, f, layer);
  }
  for (uint32_t i = 0; i < channels * 3; i++) {
    const channel_mix *mix = &mixer->bones[i / RS_POSE_FLOATS][i / 3 % RS_CHANNELS];
    float sum = mix->now[CALM][i % 3] + mix->now[GAIT][i % 3] + mix->now[POSED][i % 3];
    pose[i] += rs_is_finite(sum) ? sum : 0;
  }
}
