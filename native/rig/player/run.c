/* The rules of playback. rig/datapack/playback.c writes the same rules as commands, and a test holds the two together.
 */
#include "rig/player/playing.h"

/* The game ends a chain after this many commands. Calls that nest this deep would get there too. */
enum { MOST_COMMANDS = 65536, DEEPEST_CALL = 100 };

/* One chain of commands: a tick of one instance, or one call. */
typedef struct {
  const rs_played_rig *rig;
  rs_rig_instance *it;
  rs_trace *trace;
  uint32_t commands;
  uint32_t depth;
} chain;

/* Why something happens. */
typedef struct {
  const char *what;
  uint32_t node;
  uint32_t animation; /* Unless RS_NO_INDEX, it is a keyframe of this one. */
  int32_t frame;
  rs_origin origin;
} cause;

static cause because(const char *what, uint32_t node) { return (cause){what, node, RS_NO_INDEX, 0, {{0}, 0}}; }

static bool emit(const chain *c, const char *kind, rs_str text, cause why) {
  if (!rs_emit(c->trace, kind, why.origin)) return false;
  rs_with_text(c->trace, "text", text);
  if (why.node != RS_NO_INDEX) rs_with_text(c->trace, "node", c->rig->nodes.items[why.node].name);
  if (why.animation != RS_NO_INDEX) {
    rs_with_text(c->trace, "animation", c->rig->animations.items[why.animation].name);
    rs_with_number(c->trace, "frame", (float)why.frame);
  }
  rs_with_why(c->trace, "%s", why.what);
  return true;
}

/* ---- Effects ---- */

static void call(chain *c, const rs_rig_call *called);

static void run_hook(chain *c, const rs_hook *hook, cause why) {
  why.origin = hook->origin;
  for (uint32_t i = 0; i < hook->commands.count && c->commands <= MOST_COMMANDS; i++) {
    const rs_played_command *command = &hook->commands.items[i];
    if (++c->commands > MOST_COMMANDS || c->depth == DEEPEST_CALL) {
      c->commands = MOST_COMMANDS + 1;
      emit(c, "error", rs_str_of("These commands call one another without end, so the game gives up on them"), why);
      return;
    }
    emit(c, "command", command->text, why);
    c->depth++;
    if (!c->it->removed) call(c, &command->call);
    c->depth--;
  }
}

static void apply_variant(chain *c, uint32_t index, cause why) {
  const rs_played_variant *variant = &c->rig->variants.items[index];
  c->it->variant = index;
  c->it->variant_tick = c->trace->tick;
  for (uint32_t i = 0; i < variant->configured.count; i++) c->it->configs[variant->configured.items[i]] = index;
  for (uint32_t i = 0; i < c->rig->surfaces.count; i++) {
    if (variant->choices[i] != RS_NO_INDEX) c->it->choices[i] = variant->choices[i];
  }
  emit(c, "variant", variant->name, why);
  for (uint32_t i = 0; i < variant->on_apply.count; i++) {
    run_hook(c, &variant->on_apply.items[i].hook, because("a variant was applied", variant->on_apply.items[i].node));
  }
}

static void switch_slot(const chain *c, rs_slot_choice choice, cause why) {
  const rs_played_slot *slot = &c->rig->slots.items[choice.slot];
  for (uint32_t i = 0; i < c->rig->surfaces.count; i++) {
    if (c->rig->surfaces.items[i].slot == choice.slot) c->it->choices[i] = choice.choice;
  }
  if (!c->trace->kept) return;
  rs_str texture = slot->textures.items[choice.choice];
  emit(c, "texture_slot", rs_str_format(&c->trace->arena, "%.*s/%.*s", RS_WHOLE(slot->name), RS_WHOLE(texture)), why);
  rs_with_text(c->trace, "slot", slot->name);
  rs_with_text(c->trace, "texture", texture);
}

static void fire(chain *c, uint32_t animation, const rs_played_effect *played, int32_t frame) {
  const rs_effect *effect = &played->effect;
  cause why = {effect->frame == (uint32_t)frame ? "a keyframe" : "a keyframe repeats",
               effect->kind <= RS_EFFECT_LOCATOR ? effect->node : RS_NO_INDEX, animation, frame, played->hook.origin};
  if (played->condition != RS_NO_INDEX && !c->it->conditions[played->condition]) {
    why.what = "this condition of a keyframe is not met; set it to 1";
    emit(c, "skipped", c->rig->conditions.items[played->condition], why);
    return;
  }
  c->rig->stage->goals.items[played->goal].count++;
  for (uint32_t i = 0; i < effect->variants.count; i++) apply_variant(c, effect->variants.items[i], why);
  for (uint32_t i = 0; i < effect->choices.count; i++) switch_slot(c, effect->choices.items[i], why);
  run_hook(c, &played->hook, why);
}

static void fire_effects(chain *c, uint32_t index, int32_t frame) {
  const rs_played_animation *animation = &c->rig->animations.items[index];
  rs_indexes firings = animation->firings[frame];
  for (uint32_t i = 0; i < firings.count && !c->it->removed; i++) {
    fire(c, index, &animation->effects.items[firings.items[i]], frame);
  }
}

/* ---- Poses ---- */

/* Writes the nodes that the animation's frame moves; all of them unless it is the next in turn. False when there is no
 * such frame. */
static bool show(const chain *c, uint32_t index, bool in_turn) {
  const rs_played_animation *animation = &c->rig->animations.items[index];
  rs_track_state *state = &c->it->animations[index];
  uint32_t nodes = c->rig->nodes.count;
  in_turn &= state->next == state->frame;
  state->next = state->frame + 1;
  if (state->frame < 0 || state->frame > animation->last_frame) return false;
  const bool *written = in_turn ? &animation->writes[(size_t)state->frame * nodes] : animation->included;
  for (uint32_t node = 0; node < nodes; node++) {
    if (written[node]) c->it->posed_by[node] = index;
  }
  state->shown = state->frame;
  return true;
}

static void seek(const chain *c, uint32_t index, int32_t frame) {
  c->it->animations[index].frame = frame;
  c->it->sought = index;
  show(c, index, false);
}

static void apply_frame(chain *c, uint32_t index, bool in_turn) {
  const rs_played_animation *animation = &c->rig->animations.items[index];
  int32_t frame = c->it->animations[index].frame;
  if (!in_turn) c->it->sought = index;
  if (!show(c, index, in_turn)) return;
  if (frame == 0) c->rig->stage->goals.items[animation->goal].count++;
  if (rs_emit(c->trace, "frame", animation->origin)) {
    rs_with_text(c->trace, "animation", animation->name);
    rs_with_number(c->trace, "frame", (float)frame);
  }
  fire_effects(c, index, frame);
}

static void rest(const chain *c) {
  for (uint32_t node = 0; node < c->rig->nodes.count; node++) c->it->posed_by[node] = RS_NO_INDEX;
}

/* ---- Calls ---- */

static void pause_all(const chain *c) {
  for (uint32_t i = 0; i < c->rig->animations.count; i++) c->it->animations[i].playing = false;
  c->it->halting = RS_NO_INDEX;
}

static void start(rs_track_state *state) {
  state->playing = state->unchecked = true;
  state->take++;
}

static void halt(const chain *c) {
  if (c->it->halting != RS_NO_INDEX) c->it->animations[c->it->halting].playing = false;
  c->it->halting = RS_NO_INDEX;
}

static void tween(const chain *c, const rs_rig_call *called) {
  pause_all(c);
  start(&c->it->animations[called->animation]);
  c->it->tween = c->it->tween_length = called->duration;
  seek(c, called->animation, called->frame);
  if (called->kind != RS_CALL_TWEEN_PAUSED) return;
  c->it->halting = called->animation;
  if (called->duration <= 0) halt(c);
}

static void call_animation(chain *c, const rs_rig_call *called) {
  uint32_t index = called->animation;
  rs_track_state *state = &c->it->animations[index];
  switch (called->kind) {
    case RS_CALL_PLAY:
    case RS_CALL_PLAY_EXCLUSIVE:
    case RS_CALL_STOP:
      if (called->kind != RS_CALL_PLAY) pause_all(c);
      if (called->kind != RS_CALL_STOP) start(state);
      c->it->halting = RS_NO_INDEX;
      seek(c, index, 0);
      break;
    case RS_CALL_PAUSE: state->playing = false; break;
    case RS_CALL_RESUME:
      if (state->playing) break;
      state->next = 0;
      start(state);
      break;
    case RS_CALL_SET_FRAME: seek(c, index, called->frame); break;
    case RS_CALL_APPLY_FRAME:
      state->frame = called->frame;
      apply_frame(c, index, false);
      break;
    case RS_CALL_NEXT_FRAME:
      if (state->frame > c->rig->animations.items[index].last_frame) state->frame = 1;
      apply_frame(c, index, false);
      state->frame++;
      break;
    default: tween(c, called);
  }
}

void rs_reset_instance(const rs_played_rig *rig, rs_rig_instance *it) {
  chain c = {.rig = rig, .it = it};
  pause_all(&c);
  rest(&c);
  for (uint32_t i = 0; i < rig->animations.count; i++) {
    it->animations[i] = (rs_track_state){.take = it->animations[i].take};
  }
  for (uint32_t i = 0; i < rig->nodes.count; i++) it->configs[i] = 0;
  for (uint32_t i = 0; i < rig->surfaces.count; i++) it->choices[i] = 0;
  it->tween = 0;
  it->variant = 0;
  it->variant_tick = rig->stage->trace.tick;
  it->sought = RS_NO_INDEX;
  it->removed = false;
}

static void summon(chain *c, const rs_rig_call *called) {
  static const char SUMMONED[] = "the rig was summoned";
  const rs_played_rig *rig = c->rig;
  rs_reset_instance(rig, c->it);
  if (called->animation != RS_NO_INDEX) {
    seek(c, called->animation, called->frame);
    if (called->starts) start(&c->it->animations[called->animation]);
  }
  if (called->variant != RS_NO_INDEX) apply_variant(c, called->variant, because(SUMMONED, RS_NO_INDEX));
  for (uint32_t i = 0; i < rig->nodes.count * 2; i++) {
    const rs_played_node *node = &rig->nodes.items[i % rig->nodes.count];
    if (rs_is_display(node->kind) == (i >= rig->nodes.count)) {
      run_hook(c, &node->on_summon, because(SUMMONED, i % rig->nodes.count));
    }
  }
  run_hook(c, &rig->on_summon, because(SUMMONED, RS_NO_INDEX));
}

static void remove_rig(chain *c, bool with_hooks) {
  static const char REMOVED[] = "the rig is being removed";
  if (with_hooks) run_hook(c, &c->rig->on_remove, because(REMOVED, RS_NO_INDEX));
  for (uint32_t i = 0; with_hooks && i < c->rig->nodes.count; i++) {
    run_hook(c, &c->rig->nodes.items[i].on_remove, because(REMOVED, i));
  }
  pause_all(c);
  c->it->removed = true;
}

static void run_given_command(const chain *c, const rs_rig_call *called) {
  if (!c->trace->kept) return;
  rs_str command = rs_str_copy(&c->trace->arena, called->command);
  if (called->kind != RS_CALL_ON_ALL) emit(c, "command", command, because("a call", called->node));
  for (uint32_t i = 0; called->kind == RS_CALL_ON_ALL && i < c->rig->nodes.count; i++) {
    const rs_played_node *node = &c->rig->nodes.items[i];
    if (node->kind == called->node_kind && (node->has_entity || !called->needs_entity)) {
      emit(c, "command", command, because("a call", i));
    }
  }
}

static void call(chain *c, const rs_rig_call *called) {
  rs_call_kind kind = called->kind;
  if (kind < RS_CALL_PAUSE_ALL) call_animation(c, called);
  if (kind == RS_CALL_PAUSE_ALL) pause_all(c);
  if (kind == RS_CALL_SET_COUNTER) c->it->animations[called->animation].frame = called->frame;
  if (kind == RS_CALL_VARIANT) apply_variant(c, called->variant, because("a call", RS_NO_INDEX));
  if (kind == RS_CALL_SLOT) switch_slot(c, called->choice, because("a call", RS_NO_INDEX));
  if (kind == RS_CALL_SET_DEFAULT_POSE || kind == RS_CALL_APPLY_DEFAULT_POSE) rest(c);
  if (kind == RS_CALL_SUMMON) summon(c, called);
  if (kind >= RS_CALL_REMOVE && kind <= RS_CALL_REMOVE_ENTITIES) remove_rig(c, kind != RS_CALL_REMOVE_ENTITIES);
  if (kind >= RS_CALL_AS_ROOT && kind <= RS_CALL_ON_ALL) run_given_command(c, called);
  if (kind == RS_CALL_INTERACT || kind == RS_CALL_ATTACK) {
    const rs_played_node *node = &c->rig->nodes.items[called->node];
    run_hook(c, kind == RS_CALL_ATTACK ? &node->on_attack : &node->on_interact,
             because("a player clicked", called->node));
  }
}

void rs_do_call(const rs_played_rig *rig, rs_rig_instance *it, const rs_rig_call *called) {
  chain c = {rig, it, &rig->stage->trace, 0, 0};
  if (!it->removed || called->kind == RS_CALL_SUMMON) {
    call(&c, called);
  } else {
    emit(&c, "skipped", rs_str_of("a call"), because("the rig has been removed", RS_NO_INDEX));
  }
}

/* ---- A tick ---- */

static bool is_running(const chain *c, uint32_t index) {
  return c->it->animations[index].playing && c->it->tween < 2 && c->it->halting != index;
}

/* Snapping back must not undo the pose of an animation that the last frame has just started. */
static void finish(const chain *c, uint32_t index) {
  uint32_t sought = c->it->sought;
  c->it->animations[index].playing = false;
  seek(c, index, 0);
  if (sought != RS_NO_INDEX && sought != index) seek(c, sought, c->it->animations[sought].frame);
}

static void tick_animation(chain *c, uint32_t index) {
  const rs_played_animation *animation = &c->rig->animations.items[index];
  rs_track_state *state = &c->it->animations[index];
  bool wraps = animation->loop == RS_PLAY_LOOP && animation->loop_delay == 0;
  if (wraps && state->frame == -1) {
    state->frame = 0;
    fire_effects(c, index, animation->last_frame);
    if (!is_running(c, index)) return;
  }
  c->it->sought = RS_NO_INDEX;
  state->ran = true;
  apply_frame(c, index, true);
  int64_t end = animation->last_frame + (animation->loop == RS_PLAY_LOOP ? (int64_t)animation->loop_delay - 1 : 0);
  if (state->frame < end) {
    state->frame++;
  } else if (animation->loop == RS_PLAY_LOOP) {
    state->frame = wraps ? -1 : 0;
  } else if (animation->loop == RS_PLAY_HOLD) {
    state->playing = false;
  } else {
    finish(c, index);
  }
}

void rs_tick_rig(const rs_played_rig *rig, rs_rig_instance *it) {
  static const char EACH_TICK[] = "it runs on every tick";
  chain c = {rig, it, &rig->stage->trace, 0, 0};
  bool any = false;
  if (!it->removed) run_hook(&c, &rig->on_pre_tick, because(EACH_TICK, RS_NO_INDEX));
  for (uint32_t i = 0; i < rig->animations.count; i++) {
    any |= it->animations[i].playing;
    it->animations[i].ran = false;
  }
  for (uint32_t i = 0; any && i < rig->animations.count; i++) {
    if (is_running(&c, i)) tick_animation(&c, i);
  }
  it->tweened = any && it->tween > 0;
  if (it->tweened && --it->tween == 0) halt(&c);
  if (any) rs_report_conflicts(rig, it);
  if (it->removed) return;
  for (uint32_t i = 0; i < rig->nodes.count; i++) run_hook(&c, &rig->nodes.items[i].on_tick, because(EACH_TICK, i));
  run_hook(&c, &rig->on_post_tick, because(EACH_TICK, RS_NO_INDEX));
}
