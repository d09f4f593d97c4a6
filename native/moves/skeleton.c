#include "moves/skeleton.h"

/* The waist turns about the neck, not the hips, and the head and arms hang from it, not from the body. */
const rs_player_bone_row rs_player_bones[RS_PLAYER_BONES] = {
    {"root", "root", RS_BONE_ROOT, RS_BONE_ROOT, {0, 24, 0}},
    {"waist", "waist", RS_BONE_ROOT, RS_BONE_WAIST, {0, 0, 0}},
    {"body", "body", RS_BONE_WAIST, RS_BONE_BODY, {0, 0, 0}},
    {"head", "head", RS_BONE_WAIST, RS_BONE_HEAD, {0, 0, 0}},
    {"right_arm", "rightArm", RS_BONE_WAIST, RS_BONE_LEFT_ARM, {-5, 2, 0}},
    {"left_arm", "leftArm", RS_BONE_WAIST, RS_BONE_RIGHT_ARM, {5, 2, 0}},
    {"right_leg", "rightLeg", RS_BONE_ROOT, RS_BONE_LEFT_LEG, {-1.9F, 12, 0}},
    {"left_leg", "leftLeg", RS_BONE_ROOT, RS_BONE_RIGHT_LEG, {1.9F, 12, 0}},
    {"right_item", "rightItem", RS_BONE_RIGHT_ARM, RS_BONE_LEFT_ITEM, {-6, 12, -2}},
    {"left_item", "leftItem", RS_BONE_LEFT_ARM, RS_BONE_RIGHT_ITEM, {6, 12, -2}},
};

rs_player_bone rs_find_player_bone(rs_str name) {
  rs_player_bone bone = RS_BONE_ROOT;
  while (bone < RS_PLAYER_BONES && !rs_str_equal_any_case(name, rs_str_of(rs_player_bones[bone].name))) bone++;
  return bone;
}

rs_player_bone rs_find_bedrock_bone(rs_str name) {
  rs_player_bone bone = RS_BONE_ROOT;
  while (bone < RS_PLAYER_BONES && !rs_str_equal_any_case(name, rs_str_of(rs_player_bones[bone].bedrock_name))) bone++;
  return bone;
}
