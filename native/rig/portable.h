/* A rig's animation as an animation file would hold it. */
#ifndef RS_RIG_PORTABLE_H
#define RS_RIG_PORTABLE_H

#include "rig/bake.h"

/* The clip in Bedrock's signs, with IK turned into rotation keys, and without the null objects. It lives in the sink's
 * arena, and borrows from the rig. NULL as when rs_bake is false. */
const rs_clip_source *rs_portable_clip(rs_sink *sink, const rs_rig *rig, const rs_rig_animation *animation,
                                       rs_bake_options options);

#endif
