/* Compiles a rig for playing. Nothing of the result borrows from the rig. */
#include "rig/commands.h"
#include "rig/player/playing.h"

typedef struct {
  rs_stage *stage;
  rs_arena *arena;
  const rs_rig *source;
  rs_played_rig *rig;
  rs_map conditions; /* From a text to its index. */
} opener;

static rs_origin origin_of(const opener *o, const rs_json *json) {
  return json ? rs_origin_of(o->stage, (rs_place){o->source->source, rs_json_head(json)}) : (rs_origin){{0}, 0};
}

static uint32_t add_goal(const opener *o, const char *kind, rs_str owner, rs_str name, rs_origin origin) {
  RS_PUSH(o->arena, &o->stage->goals, (rs_goal){kind, owner, name, origin, 0});
  return o->stage->goals.count - 1;
}

/* ---- Commands ---- */

static void write_statement(rs_writer *text, const rs_statement *statement) {
  rs_write_bytes(text, statement->text);
  if (!statement->is_block) return;
  rs_write_bytes(text, rs_str_of(statement->arguments.length > 0 ? "{ " : "{"));
  rs_write_bytes(text, statement->arguments);
  for (uint32_t i = 0; i < statement->body.count; i++) {
    rs_write_bytes(text, rs_str_of("\n"));
    write_statement(text, &statement->body.items[i]);
  }
  rs_write_bytes(text, rs_str_of("\n}"));
}

/* Nothing here knows the world, so a block that depends on it is one command. */
static void add_commands(const opener *o, rs_statements statements, bool as_root, rs_hook *hook) {
  for (uint32_t i = 0; i < statements.count; i++) {
    const rs_statement *statement = &statements.items[i];
    if (statement->is_block && statement->text.length + statement->arguments.length == 0) {
      add_commands(o, statement->body, as_root, hook);
      continue;
    }
    rs_writer text = {.heap = o->arena->heap};
    write_statement(&text, statement);
    rs_played_command command = {rs_str_copy(o->arena, rs_written(&text)), {.kind = RS_CALL_NONE}};
    rs_writer_release(&text);
    if (as_root) command.call = rs_read_own_call(o->rig, command.text);
    RS_PUSH(o->arena, &hook->commands, command);
    if (rs_str_has_prefix(command.text, "return ")) return;
  }
}

/* `node` is the one that it runs on, or RS_NO_INDEX. A locator without an entity leaves the root to run it. */
static rs_hook hook_of(const opener *o, rs_command_text commands, uint32_t node) {
  rs_hook hook = {.origin = origin_of(o, commands.json)};
  bool as_root = node == RS_NO_INDEX || !o->rig->nodes.items[node].has_entity;
  add_commands(o, rs_read_commands(&o->stage->findings, o->stage->scratch, commands), as_root, &hook);
  return hook;
}

static uint32_t condition_of(opener *o, rs_command_text condition) {
  rs_str text = rs_read_condition(&o->stage->findings, o->stage->scratch, condition);
  bool added;
  rs_map_entry *entry = text.length > 0 ? rs_map_add(o->stage->scratch, &o->conditions, text, &added) : NULL;
  if (!entry) return RS_NO_INDEX;
  if (!added) return entry->value.number;
  text = rs_str_copy(o->arena, text);
  entry->value.number = o->rig->conditions.count;
  RS_PUSH(o->arena, &o->rig->conditions, text);
  rs_control input = {text, rs_str_of("whether this condition of a keyframe is met"), RS_TAKES_FLAG, {0}};
  RS_PUSH(o->arena, &o->stage->controls.inputs, input);
  return entry->value.number;
}

/* ---- Names, which commands may refer to ---- */

static void add_names(const opener *o) {
  const rs_rig *source = o->source;
  rs_played_rig *rig = o->rig;
  rig->id = rs_str_copy(o->arena, source->settings.id);
  rig->former_id = rs_former_id(o->arena, source);
  for (uint32_t i = 0; i < source->node_count; i++) {
    const rs_rig_node *node = &source->nodes[i];
    bool has_entity = node->kind == RS_RIG_LOCATOR ? node->as.locator.has_entity : rs_is_in_game(node->kind);
    rs_str name = rs_str_copy(o->arena, node->name.path);
    RS_PUSH(o->arena, &rig->nodes,
            (rs_played_node){.name = name, .kind = node->kind, .has_entity = has_entity, .bone = RS_NO_INDEX});
  }
  for (uint32_t i = 0; i < source->animations.count; i++) {
    RS_PUSH(o->arena, &rig->animations,
            (rs_played_animation){.name = rs_str_copy(o->arena, source->animations.items[i].name.path)});
  }
  for (uint32_t i = 0; i < source->variants.count; i++) {
    RS_PUSH(o->arena, &rig->variants,
            (rs_played_variant){.name = rs_str_copy(o->arena, source->variants.items[i].name.path)});
  }
  for (uint32_t i = 0; i < source->slots.count; i++) {
    const rs_texture_slot *slot = &source->slots.items[i];
    rs_played_slot played = {.name = rs_str_copy(o->arena, slot->name.path)};
    for (uint32_t k = 0; k < slot->textures.count; k++) {
      RS_PUSH(o->arena, &played.textures,
              rs_str_copy(o->arena, source->textures.items[slot->textures.items[k]].name.path));
    }
    RS_PUSH(o->arena, &rig->slots, played);
  }
}

static void add_looks(const opener *o) {
  const rs_rig *source = o->source;
  rs_played_rig *rig = o->rig;
  for (uint32_t node = 0; node < source->node_count; node++) {
    rs_indexes slots = rs_slots_shown_by(o->stage->scratch, &source->nodes[node]);
    for (uint32_t i = 0; i < slots.count; i++) RS_PUSH(o->arena, &rig->surfaces, (rs_surface){node, slots.items[i]});
  }
  for (uint32_t i = 0; i < source->variants.count; i++) {
    const rs_variant *variant = &source->variants.items[i];
    rs_played_variant *played = &rig->variants.items[i];
    played->choices = RS_NEW_ARRAY(o->arena, uint32_t, rig->surfaces.count);
    for (uint32_t k = 0; played->choices && k < rig->surfaces.count; k++) {
      rs_surface surface = rig->surfaces.items[k];
      played->choices[k] =
          rs_indexes_have(variant->excluded, surface.node) ? RS_NO_INDEX : rs_variant_choice(variant, surface.slot);
    }
    for (uint32_t node = 0; node < source->node_count; node++) {
      if (rs_variant_config(source, i, node)) RS_PUSH(o->arena, &played->configured, node);
    }
  }
}

static void add_variant_hook(const opener *o, uint32_t variant, uint32_t node, rs_command_text commands) {
  if (commands.text.length == 0) return;
  RS_PUSH(o->arena, &o->rig->variants.items[variant].on_apply, (rs_node_hook){node, hook_of(o, commands, node)});
}

static void add_hooks(const opener *o) {
  const rs_rig *source = o->source;
  rs_played_rig *rig = o->rig;
  rig->on_summon = hook_of(o, source->settings.on_summon, RS_NO_INDEX);
  rig->on_remove = hook_of(o, source->settings.on_remove, RS_NO_INDEX);
  rig->on_pre_tick = hook_of(o, source->settings.on_pre_tick, RS_NO_INDEX);
  rig->on_post_tick = hook_of(o, source->settings.on_post_tick, RS_NO_INDEX);
  for (uint32_t i = 0; i < source->node_count; i++) {
    const rs_rig_node *node = &source->nodes[i];
    rs_played_node *played = &rig->nodes.items[i];
    if (played->has_entity) played->on_summon = hook_of(o, node->on_summon, i);
    played->on_remove = hook_of(o, node->on_remove, i);
    played->on_tick = hook_of(o, node->on_tick, i);
    for (uint32_t k = 0; rs_is_display(node->kind) && k < node->configs.count; k++) {
      const rs_display_config *config = &node->configs.items[k];
      if (rs_variant_config(source, config->variant, i)) add_variant_hook(o, config->variant, i, config->on_apply);
    }
    if (node->kind != RS_RIG_INTERACTION) continue;
    played->on_interact = hook_of(o, node->as.interaction.on_interact, i);
    played->on_attack = hook_of(o, node->as.interaction.on_attack, i);
  }
  for (uint32_t i = 0; i < source->variants.count; i++) {
    add_variant_hook(o, i, RS_NO_INDEX, source->variants.items[i].on_apply);
  }
}

/* ---- Animations ---- */

static void add_effects(opener *o, const rs_rig_animation *source, rs_played_animation *animation) {
  static const char *const KINDS[] = {"interaction", "locator", "variant", "texture slot", "function"};
  for (uint32_t i = 0; i < source->effects.count; i++) {
    rs_effect effect = source->effects.items[i];
    rs_played_effect played = {.condition = condition_of(o, effect.condition)};
    played.hook = hook_of(o, effect.commands, effect.kind <= RS_EFFECT_LOCATOR ? effect.node : RS_NO_INDEX);
    if (!effect.commands.json) played.hook.origin = origin_of(o, effect.json);
    rs_str name = rs_str_format(o->arena, "%s keyframe on frame %u", KINDS[effect.kind], (unsigned)effect.frame);
    played.goal = add_goal(o, "keyframe", animation->name, name, played.hook.origin);
    effect.variants.items =
        rs_copy_items(o->arena, effect.variants.items, effect.variants.count, sizeof *effect.variants.items);
    effect.choices.items =
        rs_copy_items(o->arena, effect.choices.items, effect.choices.count, sizeof *effect.choices.items);
    played.effect = effect;
    RS_PUSH(o->arena, &animation->effects, played);
  }
}

static void add_tracks(const opener *o, const rs_rig_animation *source, rs_played_animation *animation) {
  uint32_t *tracks = RS_NEW_ARRAY(o->arena, uint32_t, o->source->node_count);
  for (uint32_t i = 0; tracks && i < o->source->node_count; i++) tracks[i] = RS_NO_INDEX;
  for (uint32_t i = 0; tracks && i < source->clip.bones.count; i++) {
    uint32_t node = source->animators.items[i].node;
    tracks[node] = i;
    if (o->rig->nodes.items[node].bone != RS_NO_INDEX) continue;
    o->rig->nodes.items[node].bone = o->stage->bones.count;
    RS_PUSH(o->arena, &o->stage->bones, rs_str_copy(o->arena, o->source->nodes[node].bone_name));
  }
  animation->tracks = tracks;
}

static void add_animation(opener *o, uint32_t index) {
  const rs_rig_animation *source = &o->source->animations.items[index];
  rs_played_animation *animation = &o->rig->animations.items[index];
  animation->origin = rs_origin_of(o->stage, (rs_place){o->source->source, source->name.span});
  animation->loop = source->clip.loop;
  animation->last_frame = (int32_t)source->last_frame;
  animation->loop_delay = source->loop_delay;
  animation->goal = add_goal(o, "animation", o->rig->id, animation->name, animation->origin);
  add_effects(o, source, animation);
  add_tracks(o, source, animation);
}

static void add_instances(const opener *o) {
  rs_played_rig *rig = o->rig;
  rig->instances = RS_NEW_ARRAY(o->arena, rs_rig_instance, o->stage->instances);
  for (uint32_t i = 0; rig->instances && i < o->stage->instances; i++) {
    rs_rig_instance *instance = &rig->instances[i];
    instance->animations = RS_NEW_ARRAY(o->arena, rs_track_state, rig->animations.count);
    instance->posed_by = RS_NEW_ARRAY(o->arena, uint32_t, rig->nodes.count);
    instance->configs = RS_NEW_ARRAY(o->arena, uint32_t, rig->nodes.count);
    instance->choices = RS_NEW_ARRAY(o->arena, uint32_t, rig->surfaces.count);
    instance->conditions = RS_NEW_ARRAY(o->arena, bool, rig->conditions.count);
    if (o->arena->heap->failed) return;
    rs_reset_instance(rig, instance);
  }
}

void *rs_open_rig_player(rs_stage *stage, const rs_rig *source) {
  opener o = {.stage = stage, .arena = &stage->arena, .source = source, .rig = RS_NEW(&stage->arena, rs_played_rig)};
  if (!o.rig) return NULL;
  o.rig->stage = stage;
  stage->findings.source = source->source;
  add_names(&o);
  if (o.arena->heap->failed) return NULL;
  add_looks(&o);
  add_hooks(&o);
  for (uint32_t i = 0; i < source->animations.count; i++) add_animation(&o, i);
  if (o.arena->heap->failed || !rs_bake_played(o.rig, source, &stage->findings)) return NULL;
  rs_list_calls_of(o.rig, &stage->controls);
  add_instances(&o);
  if (source->molang_names.count > 0) {
    o.rig->kept.path = rs_str_copy(o.arena, source->source->path);
    o.rig->kept.text = rs_str_copy(o.arena, source->source->text);
  }
  return o.rig;
}
