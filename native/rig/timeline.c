#include "rig/timeline.h"

static int32_t scaled(float value) {
  double number = (double)value * RS_TIMELINE_SCALE;
  if (!(fabs(number) < INT32_MAX - 1)) return number < 0 ? -INT32_MAX : number > 0 ? INT32_MAX : 0;
  return (int32_t)(number < 0 ? number - 0.5 : number + 0.5);
}

rs_node_state rs_node_state_of(rs_rig_node_kind kind, const rs_matrix *transformation) {
  if (rs_is_placed(kind)) {
    rs_placement at = rs_placement_of(transformation);
    return (rs_node_state){
        {scaled(at.offset.x), scaled(at.offset.y), scaled(at.offset.z), scaled(at.yaw), scaled(at.pitch)}};
  }
  rs_node_state state;
  for (int i = 0; i < RS_MATRIX_NUMBERS; i++) state.numbers[i] = scaled(transformation->rows[i / 4][i % 4]);
  return state;
}

/* Such an animation is there to fire its keyframes beside another one, and must not reset that one's pose. */
static bool has_only_effects(const rs_rig_animation *animation) {
  for (uint32_t i = 0; i < animation->clip.bones.count; i++) {
    for (int channel = 0; channel < RS_CHANNELS; channel++) {
      if (animation->clip.bones.items[i].channels[channel].count > 0) return false;
    }
  }
  return animation->effects.count > 0;
}

static bool mark_writes(const rs_baked_animation *baked, uint32_t node, rs_rig_node_kind kind, bool *writes) {
  rs_node_state shown = rs_node_state_of(kind, &rs_baked_frame(baked, 0)[node].matrix);
  bool moving = false;
  writes[node] = true;
  for (uint32_t frame = 1; frame < baked->frame_count; frame++) {
    const rs_transformation *transformation = &rs_baked_frame(baked, frame)[node];
    if (!transformation->moved) continue;
    rs_node_state state = rs_node_state_of(kind, &transformation->matrix);
    if (memcmp(&state, &shown, sizeof state) == 0) continue;
    shown = state;
    moving = writes[(size_t)frame * baked->node_count + node] = true;
  }
  return moving;
}

static const rs_indexes *firings_of(rs_arena *arena, const rs_rig_animation *animation) {
  rs_indexes *firings = RS_NEW_ARRAY(arena, rs_indexes, (size_t)animation->last_frame + 1);
  for (uint32_t i = 0; firings && i < animation->effects.count; i++) {
    const rs_effect *effect = &animation->effects.items[i];
    uint32_t last = effect->period > 0 && effect->last_repeat > effect->frame ? effect->last_repeat : effect->frame;
    for (uint32_t frame = effect->frame; frame <= last && frame <= animation->last_frame; frame++) {
      if (rs_effect_fires(effect, frame)) RS_PUSH(arena, &firings[frame], i);
    }
  }
  return firings;
}

bool rs_make_timeline(rs_sink *sink, rs_arena *arena, const rs_rig *rig, const rs_rig_animation *animation,
                      rs_bake_options options, rs_timeline *timeline) {
  rs_baked_animation baked;
  if (!rs_bake(sink, arena, rig, animation, options, &baked)) return false;
  bool *included = RS_NEW_ARRAY(arena, bool, rig->node_count);
  bool *moving = RS_NEW_ARRAY(arena, bool, rig->node_count);
  bool *writes = rs_arena_zeroed(arena, baked.frame_count, rig->node_count * sizeof *writes);
  const rs_indexes *firings = firings_of(arena, animation);
  if (arena->heap->failed) return false;
  bool poses = !has_only_effects(animation);
  for (uint32_t node = 0; poses && node < rig->node_count; node++) {
    included[node] = !rs_indexes_have(animation->excluded, node);
    if (included[node]) moving[node] = mark_writes(&baked, node, rig->nodes[node].kind, writes);
  }
  *timeline = (rs_timeline){baked, included, moving, writes, firings};
  return true;
}
