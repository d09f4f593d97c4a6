/* What each frame of an animation holds: a pose, and effects. */
#include "rig/commands.h"
#include "rig/datapack/packer.h"

/* ---- Poses ----
 * The function `load` merges the frames from #first to #last into the pose. For the next frame in turn the two are the
 * same. For a seek #first is 0, and it takes frame 0, what the leaf says has moved before it, and the leaf's frames. */

typedef struct {
  const rs_timeline *timeline;
  bool *displaced; /* For each node: whether it has moved before the leaf in hand. */
  bool *chosen;
} pose_leaves;

static void mark_snaps(rs_mcfunction *f, const rs_timeline *timeline, uint32_t frame) {
  const rs_packer *p = f->packer;
  bool any = false;
  for (uint32_t i = 0; i < p->displays.count; i++) {
    uint32_t node = p->displays.items[i];
    if (!rs_timeline_writes(timeline, frame, node) || !rs_baked_frame(&timeline->baked, frame)[node].snaps) continue;
    if (!any) {
      rs_put(f, "execute if score #last aj.i matches %u run data modify " SCRATCH " pose.snaps set value ",
             (unsigned)frame);
    }
    rs_put(f, "%c%s:1b", any ? ',' : '{', p->names[node]);
    any = p->snapping[node] = true;
  }
  if (any) rs_line(f, "}");
}

static uint32_t write_pose_leaf(rs_mcfunction *f, const uint32_t *frames, uint32_t count, void *context) {
  const pose_leaves *leaves = context;
  const rs_timeline *timeline = leaves->timeline;
  uint32_t nodes = timeline->baked.node_count;
  uint32_t before = f->commands;
  if (count == 0) return 0;
  for (uint32_t node = 0; node < nodes; node++) {
    leaves->chosen[node] = leaves->displaced[node] && !rs_timeline_writes(timeline, frames[0], node);
  }
  rs_merge_pose(f, "execute if score #first aj.i matches 0 run ", rs_baked_frame(&timeline->baked, frames[0]),
                leaves->chosen);
  for (uint32_t i = 0; i < count; i++) {
    unsigned frame = frames[i];
    const char *condition = rs_text(
        f->packer, "execute if score #first aj.i matches ..%u if score #last aj.i matches %u.. run ", frame, frame);
    rs_merge_pose(f, condition, rs_baked_frame(&timeline->baked, frame), rs_timeline_frame(timeline, frame));
    mark_snaps(f, timeline, frame);
    for (uint32_t node = 0; node < nodes; node++) leaves->displaced[node] |= rs_timeline_writes(timeline, frame, node);
  }
  return f->commands - before;
}

static rs_indexes frames_that_write(const rs_packer *p, const rs_timeline *timeline) {
  rs_indexes frames = {0};
  for (uint32_t frame = 1; frame < timeline->baked.frame_count; frame++) {
    bool any = false;
    for (uint32_t node = 0; node < p->rig->node_count && !any; node++) {
      any = rs_timeline_writes(timeline, frame, node) && rs_is_in_game(p->rig->nodes[node].kind);
    }
    if (any) RS_PUSH(p->arena, &frames, frame);
  }
  return frames;
}

uint32_t rs_pack_frames(rs_packer *p, uint32_t animation) {
  const rs_timeline *timeline = &p->timelines[animation];
  const char *name = p->animation_names[animation];
  pose_leaves leaves = {timeline, RS_NEW_ARRAY(p->arena, bool, p->rig->node_count),
                        RS_NEW_ARRAY(p->arena, bool, p->rig->node_count)};
  if (!leaves.displaced || !leaves.chosen) return 0;
  rs_mcfunction f = rs_begin_function(p, "zzz/animations/%s/load", name);
  rs_line(&f,
          "execute store result score @s rigsmith.%s.next run scoreboard players operation #last aj.i = @s aj.%s.frame",
          name, name);
  rs_line(&f, "scoreboard players add @s rigsmith.%s.next 1", name);
  rs_line(&f, "execute unless score #last aj.i matches 0..%u run return 0", (unsigned)timeline->baked.frame_count - 1);
  rs_line(&f, "execute unless score #first aj.i = #last aj.i run scoreboard players set #first aj.i 0");
  rs_merge_pose(&f, "execute if score #first aj.i matches 0 run ", rs_baked_frame(&timeline->baked, 0),
                timeline->included);
  mark_snaps(&f, timeline, 0);
  uint32_t cost = f.commands;
  const char *folder = rs_text(p, "zzz/animations/%s/frames", name);
  cost += rs_dispatch(&f, folder, frames_that_write(p, timeline), write_pose_leaf, &leaves);
  rs_end_function(&f);
  return cost;
}

/* ---- Effects ---- */

typedef struct {
  const rs_effect *effect;
  const char *condition; /* With a space after it, or empty. */
  const char *command;   /* NULL when it does nothing. */
  uint32_t cost;
} packed_effect;

/* One condition guards all that a keyframe switches, so that is one function. */
static void pack_switches(rs_packer *p, const char *name, packed_effect *packed) {
  const rs_effect *effect = packed->effect;
  rs_mcfunction f = rs_begin_function(p, "%s", name);
  for (uint32_t i = 0; i < effect->variants.count; i++) {
    uint32_t variant = effect->variants.items[i];
    rs_line(&f, "function <id>/variants/%s/apply", p->variant_names[variant]);
    packed->cost += p->variant_costs[variant];
  }
  for (uint32_t i = 0; i < effect->choices.count; i++) {
    rs_line(&f, "function <id>/%s", rs_slot_function(p, effect->choices.items[i]));
    packed->cost += p->slot_costs[effect->choices.items[i].slot];
  }
  packed->command = rs_end_as_command(&f, &packed->cost);
}

static packed_effect pack_effect(rs_packer *p, uint32_t animation, uint32_t index) {
  const rs_effect *effect = &p->rig->animations.items[animation].effects.items[index];
  rs_sink reported = {.arena = p->arena, .source = p->rig->source};
  rs_str condition = rs_read_condition(&reported, p->arena, effect->condition);
  packed_effect packed = {effect, condition.length ? rs_text(p, "%.*s ", RS_WHOLE(condition)) : "", NULL, 0};
  const char *name = rs_text(p, "zzz/animations/%s/keyframes/%u", p->animation_names[animation], (unsigned)index);
  if (effect->kind == RS_EFFECT_VARIANTS || effect->kind == RS_EFFECT_TEXTURE_SLOTS) {
    pack_switches(p, name, &packed);
  } else {
    packed.command = rs_authored(p, name, effect->commands);
  }
  return packed;
}

/* A node's commands run where this frame has it, which for the last frame of a loop is a place that is never shown. */
static void fire(rs_mcfunction *f, const packed_effect *packed, const rs_transformation *frame) {
  const rs_packer *p = f->packer;
  uint32_t node = packed->effect->node;
  if (packed->effect->kind > RS_EFFECT_LOCATOR) {
    rs_line(f, "execute at @s %srun %s", packed->condition, packed->command);
    return;
  }
  const char *entity = rs_entity_type(p, node) ? rs_text(p, "%s ", rs_select(f, node)) : "";
  rs_node_state at = rs_node_state_of(p->rig->nodes[node].kind, &frame[node].matrix);
  rs_put(f, "execute at @s positioned ^%s ^%s ^%s ", rs_decimal(at.numbers[0]).text, rs_decimal(at.numbers[1]).text,
         rs_decimal(at.numbers[2]).text);
  rs_line(f, "rotated ~%s ~%s %s%srun %s", rs_decimal(at.numbers[3]).text, rs_decimal(at.numbers[4]).text, entity,
          packed->condition, packed->command);
}

static uint32_t write_effect_leaf(rs_mcfunction *f, const uint32_t *frames, uint32_t count, void *folder) {
  for (uint32_t i = 0; i < count; i++) {
    rs_line(f, "execute if score #last aj.i matches %u run return run function <id>/%s/%u", (unsigned)frames[i],
            (const char *)folder, (unsigned)frames[i]);
  }
  return count;
}

uint32_t rs_pack_effects(rs_packer *p, uint32_t index, uint32_t *costs) {
  const rs_rig_animation *animation = &p->rig->animations.items[index];
  packed_effect *packed = RS_NEW_ARRAY(p->arena, packed_effect, animation->effects.count);
  for (uint32_t i = 0; packed && i < animation->effects.count; i++) packed[i] = pack_effect(p, index, i);
  const rs_timeline *timeline = &p->timelines[index];
  const char *folder = rs_text(p, "zzz/animations/%s/effects", p->animation_names[index]);
  rs_indexes frames = {0};
  for (uint32_t frame = 0; packed && frame <= animation->last_frame; frame++) {
    rs_indexes firings = timeline->firings[frame];
    if (firings.count == 0) continue;
    rs_mcfunction f = rs_begin_function(p, "%s/%u", folder, (unsigned)frame);
    for (uint32_t i = 0; i < firings.count; i++) {
      const packed_effect *effect = &packed[firings.items[i]];
      if (effect->command) fire(&f, effect, rs_baked_frame(&timeline->baked, frame));
      costs[frame] += effect->cost;
    }
    if (f.commands == 0) continue;
    costs[frame] += rs_end_function(&f);
    RS_PUSH(p->arena, &frames, frame);
  }
  if (frames.count == 0) return 0;
  rs_mcfunction f = rs_begin_function(p, "%s", folder);
  rs_line(&f, "execute if entity @s[tag=aj.transforms_only] run return 0");
  uint32_t cost = 1 + rs_dispatch(&f, folder, frames, write_effect_leaf, (void *)folder);
  rs_end_function(&f);
  return cost;
}
