/* An animation as the game gets it: transformations in the decimals that a data pack keeps, and which of them each
 * frame writes. The exporter and the player both work from this, so they agree on what moves. */
#ifndef RS_RIG_TIMELINE_H
#define RS_RIG_TIMELINE_H

#include "rig/bake.h"

enum { RS_TIMELINE_SCALE = 10000, RS_MATRIX_NUMBERS = 12, RS_PLACEMENT_NUMBERS = 5 };

/* In ten-thousandths: the rows of a matrix, or for a locator, an interaction or a camera x, y, z, yaw and pitch. */
typedef struct {
  int32_t numbers[RS_MATRIX_NUMBERS];
} rs_node_state;

static inline bool rs_is_placed(rs_rig_node_kind kind) { return rs_is_in_game(kind) && !rs_is_display(kind); }
rs_node_state rs_node_state_of(rs_rig_node_kind kind, const rs_matrix *transformation);

typedef struct {
  rs_baked_animation baked;
  const bool *included;      /* For each node: whether the animation writes it at all. */
  const bool *moving;        /* For each node: whether it is written after frame 0. */
  const bool *writes;        /* For each frame, for each node. Frame 0 writes all that are included. */
  const rs_indexes *firings; /* For each frame, the effects that fire on it, in order. */
} rs_timeline;

/* For each node, whether that frame writes it. */
static inline const bool *rs_timeline_frame(const rs_timeline *timeline, uint32_t frame) {
  return &timeline->writes[(size_t)frame * timeline->baked.node_count];
}
static inline bool rs_timeline_writes(const rs_timeline *timeline, uint32_t frame, uint32_t node) {
  return rs_timeline_frame(timeline, frame)[node];
}

/* As rs_bake. */
bool rs_make_timeline(rs_sink *sink, rs_arena *arena, const rs_rig *rig, const rs_rig_animation *animation,
                      rs_bake_options options, rs_timeline *timeline);

#endif
