/* The frames of a rig that is played. As in its data pack, Molang is worked out before anything plays. */
#include "rig/player/playing.h"
#include "rig/read.h"
#include "rig/timeline.h"

typedef struct {
  rs_arena *arena;
  rs_sink *sink;
  const rs_rig *source;
  rs_bake_options options;
  rs_map first_poses; /* From the bytes of a node's state to its number. */
} baker;

static const rs_indexes *copy_firings(const baker *b, const rs_timeline *timeline) {
  rs_indexes *firings = rs_copy_items(b->arena, timeline->firings, timeline->baked.frame_count, sizeof *firings);
  for (uint32_t i = 0; firings && i < timeline->baked.frame_count; i++) {
    if (firings[i].count == 0) continue;
    firings[i].items = rs_copy_items(b->arena, firings[i].items, firings[i].count, sizeof *firings[i].items);
  }
  return firings;
}

static const rs_transformation *copy_places(const baker *b, const rs_baked_animation *baked) {
  size_t count = (size_t)baked->frame_count * baked->node_count;
  rs_transformation *places = rs_copy_items(b->arena, baked->transformations, count, sizeof *places);
  for (size_t i = 0; places && i < count; i++) {
    places[i].matrix = rs_model_matrix_of(&b->source->nodes[i % baked->node_count], &places[i].matrix);
  }
  return places;
}

static const uint32_t *number_first_poses(baker *b, const rs_transformation *frame) {
  rs_arena *scratch = b->sink->arena;
  uint32_t *numbers = RS_NEW_ARRAY(b->arena, uint32_t, b->source->node_count);
  for (uint32_t i = 0; numbers && i < b->source->node_count; i++) {
    rs_node_state state = rs_node_state_of(b->source->nodes[i].kind, &frame[i].matrix);
    bool added;
    rs_str key = rs_str_copy(scratch, (rs_str){(const char *)&state, sizeof state});
    rs_map_entry *entry = rs_map_add(scratch, &b->first_poses, key, &added);
    if (entry && added) entry->value.number = b->first_poses.count;
    if (entry) numbers[i] = entry->value.number;
  }
  return numbers;
}

static bool add_timeline(baker *b, rs_arena *scratch, const rs_rig_animation *source, rs_played_animation *animation) {
  uint32_t nodes = b->source->node_count;
  rs_timeline timeline;
  if (!rs_make_timeline(b->sink, scratch, b->source, source, b->options, &timeline)) return false;
  animation->firings = copy_firings(b, &timeline);
  animation->places = copy_places(b, &timeline.baked);
  animation->first_poses = number_first_poses(b, rs_baked_frame(&timeline.baked, 0));
  animation->included = rs_copy_items(b->arena, timeline.included, nodes, sizeof(bool));
  animation->moving = rs_copy_items(b->arena, timeline.moving, nodes, sizeof(bool));
  animation->writes =
      rs_copy_items(b->arena, timeline.writes, (size_t)timeline.baked.frame_count * nodes, sizeof(bool));
  return true;
}

/* The clip's own curves on every frame. Its last frame is its own, and not the first of the next round. */
static void add_samples(const baker *b, rs_arena *scratch, const rs_rig_animation *source,
                        rs_played_animation *animation) {
  uint32_t frames = source->last_frame + 1;
  float *times = RS_NEW_ARRAY(scratch, float, frames);
  float *samples = rs_arena_take(b->arena, frames, (size_t)source->clip.bones.count * RS_POSE_FLOATS * sizeof(float));
  rs_curves curves;
  if (rs_curves_open(&curves, scratch, &source->clip, b->options)) {
    for (uint32_t i = 0; i < frames; i++) times[i] = (float)i / RS_FRAMES_PER_SECOND;
    rs_curves_sample(&curves, times, frames, samples);
  }
  rs_curves_release(&curves);
  animation->samples = samples;
  animation->track_count = source->clip.bones.count;
}

bool rs_bake_played(rs_played_rig *rig, const rs_rig *source, rs_sink *sink) {
  rs_stage *stage = rig->stage;
  rs_arena frames = {.heap = stage->arena.heap};
  baker b = {&frames, sink, source, {stage->seed, stage->max_steps, rig->inputs.items, rig->inputs.count}, {0}};
  uint32_t count = rig->animations.count;
  rs_played_animation *animations = rs_copy_items(stage->scratch, rig->animations.items, count, sizeof *animations);
  rs_baked_animation rest;
  bool baked = !frames.heap->failed && rs_bake_rest(stage->scratch, source, &rest);
  const rs_transformation *places = baked ? copy_places(&b, &rest) : NULL;
  for (uint32_t i = 0; baked && i < count; i++) {
    rs_arena scratch = {.heap = frames.heap};
    baked = add_timeline(&b, &scratch, &source->animations.items[i], &animations[i]);
    if (baked) add_samples(&b, &scratch, &source->animations.items[i], &animations[i]);
    rs_arena_release(&scratch);
  }
  if (!baked || frames.heap->failed) {
    rs_arena_release(&frames);
    return rs_refuse(stage, "The rig cannot be baked");
  }
  for (uint32_t i = 0; i < count; i++) rig->animations.items[i] = animations[i];
  rig->rest = places;
  rs_arena_release(&rig->frames);
  rig->frames = frames;
  return true;
}

/* ---- Inputs ---- */

const rs_rig *rs_read_again(const rs_played_rig *rig) {
  rs_arena *scratch = rig->stage->scratch;
  rs_sink told = {.arena = scratch, .source = &rig->kept};
  const rs_json *root = rig->kept.text.length > 0 ? rs_json_parse(&told, scratch).root : NULL;
  return root && !scratch->heap->failed ? rs_read_rig(&told, scratch, root) : NULL;
}

bool rs_was_given_last(const rs_played_rig *rig, rs_str name, rs_datum value) {
  const rs_bake_input *last = rig->inputs.count > 0 ? &rig->inputs.items[rig->inputs.count - 1] : NULL;
  if (!last || !rs_str_equal(last->name, name) || value.is_text != (last->text.text != NULL)) return false;
  return value.is_text ? rs_str_equal(last->text, value.text) : last->number == value.number;
}

bool rs_give_to_molang(rs_played_rig *rig, const rs_rig *source, rs_str name, rs_datum value) {
  rs_stage *stage = rig->stage;
  if (stage->trace.tick > 1) {
    rs_refuse(stage, "%.*s cannot change while a rig plays, since its data pack holds the finished frames",
              RS_SHOW(name));
    return rs_refuse_with(stage, &(rs_speller){0}, "Give it for tick 1, with the value that the export gets");
  }
  rs_bake_input input = {rs_str_copy(&stage->arena, name), {0}, value.is_text ? 0 : value.number};
  if (value.is_text) input.text = value.text.length > 0 ? rs_str_copy(&stage->arena, value.text) : rs_str_of("");
  if (stage->arena.heap->failed || !RS_PUSH(&stage->arena, &rig->inputs, input)) return false;
  bool baked = rs_bake_played(rig, source, &(rs_sink){.arena = stage->scratch, .source = &rig->kept});
  rig->inputs.count -= !baked;
  return baked;
}
