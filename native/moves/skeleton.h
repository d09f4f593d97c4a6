/* The player's rig in Moves. Its space is Java Edition's: pixels from the neck, with +x to the player's left, +y down
 * and -z forward. */
#ifndef RS_MOVES_SKELETON_H
#define RS_MOVES_SKELETON_H

#include "base/spelling.h"

/* The first eight are in the order of the members of base_pose_retain. */
typedef enum {
  RS_BONE_ROOT,
  RS_BONE_WAIST,
  RS_BONE_BODY,
  RS_BONE_HEAD,
  RS_BONE_RIGHT_ARM,
  RS_BONE_LEFT_ARM,
  RS_BONE_RIGHT_LEG,
  RS_BONE_LEFT_LEG,
  RS_BONE_RIGHT_ITEM,
  RS_BONE_LEFT_ITEM,
  RS_PLAYER_BONES
} rs_player_bone;

typedef struct {
  const char *name;
  const char *bedrock_name; /* Of its counterpart in Bedrock's player. */
  rs_player_bone parent;    /* The root's is itself. */
  rs_player_bone mirror;
  float pivot[3];
} rs_player_bone_row;
extern const rs_player_bone_row rs_player_bones[RS_PLAYER_BONES];

/* These ignore letter case, and give RS_PLAYER_BONES for a name that the rig lacks. */
rs_player_bone rs_find_player_bone(rs_str name);
rs_player_bone rs_find_bedrock_bone(rs_str name);

static inline bool rs_is_face_bone(rs_str lower) { return rs_str_has_prefix(lower, "face_"); }

#endif
