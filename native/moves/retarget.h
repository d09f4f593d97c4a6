/* Carries a clip from Bedrock's player rig over to that of Moves, so that each limb stays where it is in the world. */
#ifndef RS_MOVES_RETARGET_H
#define RS_MOVES_RETARGET_H

#include "clip/convert.h"
#include "moves/skeleton.h"

typedef struct {
  rs_remap remap;
  rs_bone_source bones[RS_PLAYER_BONES];
  const rs_clip_source *source;
  const rs_bone_source *counterparts[RS_PLAYER_BONES]; /* In the source; NULL where it has none. */
  bool sheared; /* Some pose scaled the waist unevenly under a turned body, which one bone cannot do. */
} rs_retargeting;

/* `retargeting` must not move afterwards. Reports the bones that have no counterpart. */
void rs_plan_retargeting(rs_sink *sink, const rs_clip_source *source, rs_retargeting *retargeting);

/* A bone of the clip whose name only Bedrock's player has, or NULL; and the same for the player of Moves. */
const rs_bone_source *rs_bedrock_sign(const rs_clip_source *clip);
const rs_bone_source *rs_moves_sign(const rs_clip_source *clip);

#endif
