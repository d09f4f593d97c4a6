/* Turns a rig's animations into one transformation for each node on each frame. */
#ifndef RS_RIG_BAKE_H
#define RS_RIG_BAKE_H

#include "clip/curves.h"
#include "rig/rig.h"

typedef struct {
  rs_matrix matrix; /* A display's `transformation`, in blocks. Other nodes are placed by it. */
  bool moved;       /* It differs from the frame before. On frame 0 every node has moved. */
  bool snaps;       /* The node jumps to it, without interpolation. */
} rs_transformation;

typedef struct {
  uint32_t frame_count; /* One more than the last frame. */
  uint32_t node_count;  /* Of the rig. Excluded nodes are here too, since they are only left unwritten. */
  const rs_transformation *transformations;
} rs_baked_animation;

static inline const rs_transformation *rs_baked_frame(const rs_baked_animation *baked, uint32_t frame) {
  return baked->transformations + (size_t)frame * baked->node_count;
}

/* The result lives in `arena`. False when there is no memory, or when the animation cannot be baked; the sink, whose
 * source is the rig's, then has an error. */
bool rs_bake(rs_sink *sink, rs_arena *arena, const rs_rig *rig, const rs_rig_animation *animation,
             rs_bake_options options, rs_baked_animation *baked);
/* The pose without any animation, as one frame. False when there is no memory. */
bool rs_bake_rest(rs_arena *arena, const rs_rig *rig, rs_baked_animation *baked);

/* The reverse of what a bake does last: from a node's transformation to its place in the model, in pixels. */
rs_matrix rs_model_matrix_of(const rs_rig_node *node, const rs_matrix *transformation);

/* Takes back the reader's findings about names without a value, where the options give them one. */
void rs_withdraw_given_names(rs_sink *sink, rs_bake_options options);
/* Whether any of the rig's Molang uses that input. */
bool rs_rig_reads(rs_arena *scratch, const rs_rig *rig, rs_bake_input input);

/* Where a locator, an interaction or a camera is, seen from the root: "^x ^y ^z ~yaw ~pitch". */
typedef struct {
  rs_vec3 offset;
  float yaw, pitch;
} rs_placement;
rs_placement rs_placement_of(const rs_matrix *transformation);

#endif
