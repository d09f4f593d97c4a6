/* The functions that control animations, and what one tick of one does. rig/player plays by the same rules.
 *
 * Besides the public scores, a root has these:
 *   rigsmith.NAME.next  The frame after the one that was shown last. Any other frame is written in full.
 *   rigsmith.halting    The number of the animation that pauses when the tween ends.
 *   rigsmith.sought     The number of the animation that was sought last. */
#include "rig/datapack/packer.h"

typedef struct {
  rs_packer *packer;
  const rs_rig_animation *source;
  const char *name;
  unsigned number;     /* From 1. */
  const char *playing; /* Its tag. */
  const char *frame;   /* Its score. */
  const char *own;     /* The id that its private functions are below. */
  bool has_effects;
  bool ends_with_effects;
} animation;

static animation animation_at(rs_packer *p, uint32_t index) {
  const char *name = p->animation_names[index];
  return (animation){.packer = p,
                     .source = &p->rig->animations.items[index],
                     .name = name,
                     .number = index + 1,
                     .playing = rs_text(p, "<tag>.animation.%s.playing", name),
                     .frame = rs_text(p, "@s aj.%s.frame", name),
                     .own = rs_text(p, "<id>/zzz/animations/%s", name)};
}

static rs_mcfunction begin_public(const animation *a, const char *name) {
  return rs_begin_function(a->packer, "animations/%s/%s", a->name, name);
}

static rs_mcfunction begin_private(const animation *a, const char *name) {
  return rs_begin_function(a->packer, "zzz/animations/%s/%s", a->name, name);
}

/* ---- Calls ---- */

static void pack_seeking(const animation *a) {
  rs_mcfunction f = begin_private(a, "seek");
  rs_line(&f, "scoreboard players set @s rigsmith.sought %u", a->number);
  rs_line(&f, "scoreboard players set #first aj.i 0");
  rs_line(&f, "function %s/load", a->own);
  rs_end_function(&f);

  f = begin_private(a, "rewind");
  rs_line(&f, "scoreboard players set %s 0", a->frame);
  rs_line(&f, "function %s/seek", a->own);
  rs_line(&f, "function <id>/zzz/snap");
  rs_end_function(&f);

  f = begin_public(a, "set_frame");
  rs_line(&f, "$scoreboard players set %s $(frame)", a->frame);
  rs_line(&f, "function %s/seek", a->own);
  rs_line(&f, "function <id>/zzz/snap");
  rs_end_function(&f);
}

static void apply_frame(const animation *a, rs_mcfunction *f, const char *load) {
  rs_line(f, "function %s/%s", a->own, load);
  rs_line(f, "function <id>/zzz/blend");
  if (a->has_effects) rs_line(f, "function %s/effects", a->own);
}

/* A keyframe may have removed the rig, and a score that is set after that would stay in the world for ever. */
static void stop_if_removed(const animation *a, rs_mcfunction *f) {
  if (a->has_effects) rs_line(f, "execute unless entity @s[tag=<tag>.root] run return 0");
}

static void pack_stepping(const animation *a) {
  rs_mcfunction f = begin_public(a, "apply_frame");
  rs_line(&f, "$scoreboard players set %s $(frame)", a->frame);
  apply_frame(a, &f, "seek");
  rs_end_function(&f);

  f = begin_public(a, "next_frame");
  rs_line(&f, "execute if score %s matches %u.. run scoreboard players set %s 1", a->frame,
          (unsigned)a->source->last_frame + 1, a->frame);
  apply_frame(a, &f, "seek");
  stop_if_removed(a, &f);
  rs_line(&f, "scoreboard players add %s 1", a->frame);
  rs_end_function(&f);
}

static void pack_play(const animation *a, const char *name, const char *first) {
  rs_mcfunction f = begin_public(a, name);
  rs_line(&f, "%s", first);
  rs_line(&f, "tag @s add %s", a->playing);
  rs_line(&f, "function %s/rewind", a->own);
  rs_end_function(&f);
}

static void pack_switching(const animation *a) {
  const char *pause_all = rs_text(a->packer, "function <id>/animations/pause_all");
  pack_play(a, "play", "scoreboard players reset @s rigsmith.halting");
  pack_play(a, "play_exclusive", pause_all);

  rs_mcfunction f = begin_public(a, "stop");
  rs_line(&f, "%s", pause_all);
  rs_line(&f, "function %s/rewind", a->own);
  rs_end_function(&f);

  f = begin_public(a, "pause");
  rs_line(&f, "tag @s remove %s", a->playing);
  rs_end_function(&f);

  /* Anything may have moved the nodes during the pause. */
  f = begin_public(a, "resume");
  rs_line(&f, "execute unless entity @s[tag=%s] run scoreboard players set @s rigsmith.%s.next 0", a->playing, a->name);
  rs_line(&f, "tag @s add %s", a->playing);
  rs_end_function(&f);
}

static void pack_tween(const animation *a, const char *name, bool halts) {
  rs_mcfunction f = begin_public(a, name);
  rs_line(&f, "function <id>/animations/pause_all");
  rs_line(&f, "tag @s add %s", a->playing);
  rs_line(&f, "$scoreboard players set @s aj.tween_duration $(duration)");
  rs_line(&f, "$scoreboard players set %s $(to_frame)", a->frame);
  rs_line(&f, "function %s/seek", a->own);
  rs_line(&f, "function <id>/zzz/tween");
  if (halts) {
    rs_line(&f, "scoreboard players set @s rigsmith.halting %u", a->number);
    rs_line(&f, "execute if score @s aj.tween_duration matches ..0 run function <id>/zzz/halt");
  }
  rs_end_function(&f);
}

/* ---- A tick ---- */

/* Subcommands that pass while the animation is to move on. A tween's last tick is the first of its animation. */
static const char *is_running(const animation *a) {
  return rs_text(
      a->packer,
      "if entity @s[tag=%s] unless score @s aj.tween_duration matches 2.. unless score @s rigsmith.halting matches %u",
      a->playing, a->number);
}

/* Snapping back must not undo the pose of an animation that the last frame has just started. */
static uint32_t pack_finish(const animation *a) {
  rs_packer *p = a->packer;
  rs_mcfunction f = begin_private(a, "finish");
  rs_line(&f, "tag @s remove %s", a->playing);
  if (a->has_effects) rs_line(&f, "scoreboard players operation #sought aj.i = @s rigsmith.sought");
  rs_line(&f, "function %s/rewind", a->own);
  if (a->has_effects) {
    rs_line(
        &f,
        "execute if score #sought aj.i matches 1.. unless score #sought aj.i matches %u run function <id>/zzz/restate",
        a->number);
  }
  p->restates |= a->has_effects;
  return rs_end_function(&f) + 6;
}

static void pack_restate(rs_packer *p) {
  rs_mcfunction f = rs_begin_function(p, "zzz/restate");
  for (uint32_t i = 0; i < p->rig->animations.count; i++) {
    rs_line(&f, "execute if score #sought aj.i matches %u run function <id>/zzz/animations/%s/seek", (unsigned)i + 1,
            p->animation_names[i]);
  }
  rs_line(&f, "execute if score @s aj.tween_duration matches 1.. run return run function <id>/zzz/tween");
  rs_line(&f, "function <id>/zzz/snap");
  rs_end_function(&f);
}

/* A loop without a delay never shows its last frame, but fires its effects. They may well switch to something else. */
static uint32_t pack_wrap(const animation *a, rs_mcfunction *tick) {
  if (!a->ends_with_effects) {
    rs_line(tick, "execute if score %s matches -1 run scoreboard players set %s 0", a->frame, a->frame);
    return 0;
  }
  rs_mcfunction f = begin_private(a, "wrap");
  rs_line(&f, "scoreboard players set %s 0", a->frame);
  rs_line(&f, "execute unless entity @s[tag=aj.transforms_only] run function %s/effects/%u", a->own,
          (unsigned)a->source->last_frame);
  rs_line(&f, "execute %s run function %s/tick", is_running(a), a->own);
  rs_line(tick, "execute if score %s matches -1 run return run function %s/wrap", a->frame, a->own);
  return 1 + rs_end_function(&f);
}

/* Returns the commands that the tick has of its own, and sets `at_end` to those that the end of the animation adds. */
static uint32_t pack_tick(const animation *a, uint32_t *at_end) {
  rs_loop_mode mode = a->source->clip.loop;
  uint64_t last = a->source->last_frame;
  uint32_t delay = a->source->loop_delay;
  rs_mcfunction f = begin_private(a, "tick");
  if (mode == RS_PLAY_LOOP && delay == 0) *at_end = pack_wrap(a, &f);
  if (mode == RS_PLAY_ONCE && a->has_effects) rs_line(&f, "scoreboard players set @s rigsmith.sought 0");
  rs_line(&f, "scoreboard players operation #first aj.i = @s rigsmith.%s.next", a->name);
  apply_frame(a, &f, "load");
  stop_if_removed(a, &f);
  if (mode == RS_PLAY_LOOP) last = last - 1 + delay;
  rs_put(&f, "execute if score %s matches %d.. run return run ", a->frame, last < INT32_MAX ? (int)last : INT32_MAX);
  if (mode == RS_PLAY_LOOP) {
    rs_line(&f, "scoreboard players set %s %d", a->frame, delay == 0 ? -1 : 0);
  } else if (mode == RS_PLAY_HOLD) {
    rs_line(&f, "tag @s remove %s", a->playing);
  } else {
    *at_end = pack_finish(a);
    rs_line(&f, "function %s/finish", a->own);
  }
  rs_line(&f, "scoreboard players add %s 1", a->frame);
  return rs_end_function(&f);
}

/* ---- All the animations ---- */

static void pack_tween_end(rs_packer *p, rs_mcfunction *animate) {
  rs_mcfunction f = rs_begin_function(p, "zzz/count_down");
  rs_line(&f, "scoreboard players remove @s aj.tween_duration 1");
  rs_line(&f, "execute if score @s aj.tween_duration matches 0 run function <id>/zzz/halt");
  rs_end_function(&f);
  rs_line(animate, "execute if score @s aj.tween_duration matches 1.. run function <id>/%s", f.name);

  f = rs_begin_function(p, "zzz/halt");
  rs_mcfunction pause_all = rs_begin_function(p, "animations/pause_all");
  for (uint32_t i = 0; i < p->rig->animations.count; i++) {
    animation a = animation_at(p, i);
    rs_line(&f, "execute if score @s rigsmith.halting matches %u run tag @s remove %s", a.number, a.playing);
    rs_line(&pause_all, "tag @s remove %s", a.playing);
  }
  rs_line(&f, "scoreboard players reset @s rigsmith.halting");
  rs_line(&pause_all, "scoreboard players reset @s rigsmith.halting");
  rs_end_function(&f);
  rs_end_function(&pause_all);
}

/* The tween counts down once a tick, and at its end, so that one which a keyframe starts loses no tick. */
static uint32_t pack_animate(rs_packer *p) {
  rs_mcfunction f = rs_begin_function(p, "zzz/animate");
  const char *displays = rs_select_displays(&f, "display_node");
  rs_line(&f,
          "execute if score @s aj.tween_duration matches 1 %s run data modify entity @s interpolation_duration set "
          "value %u",
          displays, (unsigned)p->rig->settings.interpolation_duration);
  for (uint32_t i = 0; i < p->rig->animations.count; i++) {
    animation a = animation_at(p, i);
    rs_line(&f, "execute %s run function %s/tick", is_running(&a), a.own);
  }
  pack_tween_end(p, &f);
  return rs_end_function(&f);
}

static void pack_animation(rs_packer *p, uint32_t index, rs_animation_cost *cost) {
  animation a = animation_at(p, index);
  cost->effects = RS_NEW_ARRAY(p->arena, uint32_t, (size_t)a.source->last_frame + 1);
  if (!cost->effects) return;
  cost->load = rs_pack_frames(p, index);
  uint32_t choosing = rs_pack_effects(p, index, cost->effects);
  a.has_effects = choosing > 0;
  a.ends_with_effects = cost->effects[a.source->last_frame] > 0;
  pack_seeking(&a);
  pack_stepping(&a);
  pack_switching(&a);
  pack_tween(&a, "tween", false);
  pack_tween(&a, "tween_paused", true);
  cost->own += choosing + pack_tick(&a, &cost->at_end);
}

void rs_pack_playback(rs_packer *p) {
  if (p->rig->animations.count == 0) return;
  uint32_t shared = pack_animate(p);
  for (uint32_t i = 0; i < p->rig->animations.count; i++) {
    p->animation_costs[i].own = shared;
    pack_animation(p, i, &p->animation_costs[i]);
  }
  if (p->restates) pack_restate(p);
}
