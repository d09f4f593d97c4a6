/* Reads animations: their settings, and which keyframes belong to which node and channel. */
#include "rig/reading.h"

enum { FUNCTION = RS_CHANNELS, VARIANT, TEXTURE_SLOT, PARTICLE, SOUND, TIMELINE, CHANNEL_COUNT };
static const char *const CHANNELS[CHANNEL_COUNT] = {"position",     "rotation", "scale", "function", "variant",
                                                    "texture_slot", "particle", "sound", "timeline"};

/* Sets of channels. */
enum {
  MOVES = 1 << RS_POSITION,
  TRANSFORMS = MOVES | 1 << RS_ROTATION | 1 << RS_SCALE,
  RUNS = 1 << FUNCTION,
  OF_EFFECTS = (1 << CHANNEL_COUNT) - 1 - TRANSFORMS,
};
static const uint32_t CHANNELS_OF[RS_RIG_NODE_KINDS] = {
    [RS_RIG_BONE] = TRANSFORMS,
    [RS_RIG_TEXT_DISPLAY] = TRANSFORMS,
    [RS_RIG_ITEM_DISPLAY] = TRANSFORMS,
    [RS_RIG_BLOCK_DISPLAY] = TRANSFORMS,
    [RS_RIG_LOCATOR] = RUNS,
    [RS_RIG_INTERACTION] = MOVES | RUNS,
    [RS_RIG_CAMERA] = MOVES | 1 << RS_ROTATION,
    [RS_RIG_GROUP] = TRANSFORMS,
    [RS_RIG_NULL_OBJECT] = MOVES,
};

typedef struct {
  const rs_json *json;
  uint32_t node; /* RS_NO_INDEX for the effects. */
  bool by_name;
} animator;
typedef RS_LIST(animator) animators;

/* ---- Keyframes ---- */

static uint32_t channel_named(rs_str name) {
  if (rs_str_is(name, "commands")) return FUNCTION;
  uint32_t channel = 0;
  while (channel < CHANNEL_COUNT && !rs_str_is(name, CHANNELS[channel])) channel++;
  return channel;
}

static void report_channel(rs_rig_reading *r, const rs_json *keyframe, uint32_t node, uint32_t allowed) {
  const rs_json *written = rs_json_get(keyframe, "channel");
  rs_speller speller = {.word = rs_json_text(written)};
  const char *owner = node == RS_NO_INDEX ? "effects row" : rs_rig_node_kind_names[r->rig->nodes[node].kind];
  rs_report(r->sink, RS_RULE_RIG_UNUSED_KEYS, written ? written->span : rs_json_head(keyframe),
            "This %s has no channel \"%.*s\", so the keyframes on it do nothing", owner, RS_SHOW(speller.word));
  for (uint32_t i = 0; i < CHANNEL_COUNT; i++) {
    if (allowed >> i & 1) rs_speller_offer(&speller, rs_str_of(CHANNELS[i]));
  }
  bool moves = node != RS_NO_INDEX && channel_named(speller.word) < RS_CHANNELS;
  rs_suggest(r->sink, &speller, moves ? "Put it in a group, and animate the group" : "Delete them");
}

static void sort_into_channels(rs_rig_reading *r, animator a, rs_timed_keys channels[CHANNEL_COUNT]) {
  uint32_t allowed = a.node == RS_NO_INDEX ? OF_EFFECTS : CHANNELS_OF[r->rig->nodes[a.node].kind];
  uint32_t reported = 0;
  const rs_json *keyframes = rs_member(r, a.json, "keyframes", RS_ARRAY);
  RS_EACH_CHILD (keyframe, keyframes) {
    if (!rs_expect(r->sink, keyframe, RS_OBJECT)) continue;
    uint32_t channel = channel_named(rs_json_text(rs_json_get(keyframe, "channel")));
    if (allowed >> channel & 1) {
      rs_add_timed_key(r, keyframe, &channels[channel]);
    } else if (!(reported >> channel & 1)) {
      reported |= 1U << channel;
      report_channel(r, keyframe, a.node, allowed);
    }
  }
  for (uint32_t i = 0; i < CHANNEL_COUNT; i++) {
    bool on_ticks = i < RS_CHANNELS ? r->rig->is_blueprint : i < PARTICLE;
    rs_order_keys(r, &channels[i], on_ticks);
  }
}

static void read_bone(rs_rig_reading *r, rs_rig_animation *animation, animator a, const rs_timed_keys *channels) {
  const rs_rig_node *node = &r->rig->nodes[a.node];
  bool is_group = rs_is_group(node);
  rs_bone_source bone = {.name = node->bone_name, .span = a.json->key_span};
  bone.rotates_with_entity = is_group && rs_flag_at(r, a.json, "rotation_global", false);
  bone.spherical = r->has_quaternions && rs_flag_at(r, a.json, "quaternion_interpolation", false);
  /* Animated Java never changed the signs of its own three displays. */
  bool bedrock_signs = r->bedrock_signs || (rs_is_display(node->kind) && !is_group);
  bone.rest_rotation = bedrock_signs ? rs_flip_rotation(node->rotation) : node->rotation;
  bool keyed = false;
  for (rs_channel channel = RS_POSITION; channel < RS_CHANNELS; channel++) {
    if (channels[channel].count == 0) continue;
    bool spherical = bone.spherical && channel == RS_ROTATION;
    bone.channels[channel] =
        rs_read_curve(r, channels[channel], channel, animation->clip.loop == RS_PLAY_LOOP, spherical);
    keyed = true;
  }
  bone.spherical &= channels[RS_ROTATION].count > 1;
  if (!keyed && !bone.rotates_with_entity) return;
  RS_PUSH(r->arena, &animation->clip.bones, bone);
  RS_PUSH(r->arena, &animation->animators, (rs_animator){a.node, bedrock_signs});
  animation->unexported_bones += a.node >= r->rig->node_count;
}

static void read_effects(rs_rig_reading *r, rs_rig_animation *animation, animator a, const rs_timed_keys *channels) {
  if (a.node != RS_NO_INDEX) {
    bool of_locator = r->rig->nodes[a.node].kind == RS_RIG_LOCATOR;
    if (a.node >= r->rig->node_count) return;
    rs_read_effect_keys(r, animation, channels[FUNCTION], of_locator ? RS_EFFECT_LOCATOR : RS_EFFECT_INTERACTION,
                        a.node);
    return;
  }
  rs_read_effect_keys(r, animation, channels[VARIANT], RS_EFFECT_VARIANTS, RS_NO_INDEX);
  rs_read_effect_keys(r, animation, channels[TEXTURE_SLOT], RS_EFFECT_TEXTURE_SLOTS, RS_NO_INDEX);
  rs_read_effect_keys(r, animation, channels[FUNCTION], RS_EFFECT_FUNCTION, RS_NO_INDEX);
  rs_read_event_keys(r, animation, channels[PARTICLE], RS_ENTRY_PARTICLE);
  rs_read_event_keys(r, animation, channels[SOUND], RS_ENTRY_SOUND);
  rs_read_event_keys(r, animation, channels[TIMELINE], RS_ENTRY_MOLANG);
}

/* ---- Animators ---- */

static void read_animator(rs_rig_reading *r, rs_rig_animation *animation, animator a) {
  rs_timed_keys channels[CHANNEL_COUNT] = {0};
  sort_into_channels(r, a, channels);
  if (a.node != RS_NO_INDEX) read_bone(r, animation, a, channels);
  read_effects(r, animation, a, channels);
}

static void read_authored_animators(rs_rig_reading *r, rs_rig_animation *animation, const rs_json *authored) {
  const rs_json *map = rs_member(r, authored, "animators", RS_OBJECT);
  RS_EACH_CHILD (json, map) {
    animator a = {.json = json, .node = rs_look_up(&r->nodes, rs_json_key(json))};
    bool is_deleted = a.node == RS_NO_INDEX && !rs_str_is(rs_json_key(json), "effects");
    if (is_deleted || !rs_expect(r->sink, json, RS_OBJECT)) continue;
    rs_timed_keys channels[CHANNEL_COUNT] = {0};
    sort_into_channels(r, a, channels);
    read_effects(r, animation, a, channels);
  }
}

static bool has_keyframes(const rs_json *json) { return rs_json_size(rs_json_get(json, "keyframes")) > 0; }

static void report_lost_animator(rs_rig_reading *r, const rs_json *json, const char *reason) {
  const rs_json *name = rs_json_get(json, "name");
  rs_speller speller = {.word = name ? rs_json_text(name) : rs_json_key(json)};
  rs_report(r->sink, RS_RULE_RIG_UNKNOWN_NODE, json->key_span, "The keyframes for \"%.*s\" do nothing, because %s",
            RS_SHOW(speller.word), reason);
  bool may_compare = rs_may_compare(r->sink, r->rig->node_count);
  for (uint32_t i = 0; may_compare && i < r->rig->node_count; i++) {
    rs_str candidate = r->rig->nodes[i].name.written;
    if (!rs_str_equal_any_case(candidate, speller.word)) rs_speller_offer(&speller, candidate);
  }
  rs_suggest(r->sink, &speller, "Move them to another node, or delete them");
}

/* False when its keyframes can have no effect. The editor keeps those of a deleted group, and gives them to a new group
 * of that name. */
static bool attach(rs_rig_reading *r, animator *a) {
  rs_str key = rs_json_key(a->json);
  a->node = rs_look_up(&r->nodes, key);
  if (a->node != RS_NO_INDEX) return a->node < r->rig->node_count || r->rig->goals.count > 0;
  if (rs_str_is(key, "effects")) return true;
  if (rs_map_get(&r->elements, key) || !has_keyframes(a->json)) return false;
  if (rs_str_is(rs_text_at(r, a->json, "type", "bone"), "bone")) {
    a->by_name = true;
    a->node = rs_look_up(&r->groups_by_name, key);
    if (a->node == RS_NO_INDEX) a->node = rs_look_up(&r->groups_by_name, rs_json_text(rs_json_get(a->json, "name")));
  }
  if (a->node == RS_NO_INDEX) report_lost_animator(r, a->json, "the rig has no such node");
  return a->node != RS_NO_INDEX;
}

static int by_node(const void *a, const void *b) {
  const animator *first = a;
  const animator *second = b;
  if (first->node != second->node) return RS_ORDER(first->node, second->node);
  return first->by_name != second->by_name ? RS_ORDER(first->by_name, second->by_name)
                                           : RS_ORDER(first->json, second->json);
}

static int by_order_of_firing(const void *a, const void *b) {
  const rs_effect *first = a;
  const rs_effect *second = b;
  if (first->kind != second->kind) return RS_ORDER(first->kind, second->kind);
  if (first->node != second->node) return RS_ORDER(first->node, second->node);
  return first->frame != second->frame ? RS_ORDER(first->frame, second->frame)
                                       : RS_ORDER(first->json->span.start, second->json->span.start);
}

static void read_animators(rs_rig_reading *r, rs_rig_animation *animation) {
  const rs_json *map = rs_member(r, animation->clip.json, "animators", RS_OBJECT);
  animators all = {0};
  RS_EACH_CHILD (json, map) {
    animator a = {.json = json};
    if (rs_expect(r->sink, json, RS_OBJECT) && attach(r, &a)) RS_PUSH(r->arena, &all, a);
  }
  RS_SORT(&all, by_node);
  for (uint32_t i = 0; i < all.count; i++) {
    if (i > 0 && all.items[i - 1].node == all.items[i].node) {
      report_lost_animator(r, all.items[i].json, "they are of a deleted group, and the one of that name has its own");
    } else {
      read_animator(r, animation, all.items[i]);
    }
  }
}

/* ---- Settings ---- */

static rs_formula read_clock_formula(rs_rig_reading *r, const rs_json *json, const char *key) {
  const rs_json *node = r->rig->is_blueprint ? NULL : rs_member(r, json, key, RS_NUMBER | RS_STRING);
  bool blank = rs_json_is(node, RS_JSON_STRING) && rs_str_trim(rs_json_text(node)).length == 0;
  return node && !blank ? rs_read_key_formula(r, node) : (rs_formula){0};
}

/* A rig that is baked counts it in ticks. A project for the game has seconds there, or Molang. */
static void read_loop_delay(rs_rig_reading *r, rs_rig_animation *animation) {
  rs_clip_source *clip = &animation->clip;
  if (!r->rig->is_for_baking) {
    clip->loop_delay = read_clock_formula(r, clip->json, "loop_delay");
    animation->loop_delay = (uint32_t)rs_round(rs_clamp(clip->loop_delay.number, 0, 1e6F) * RS_FRAMES_PER_SECOND);
    return;
  }
  const rs_json *node = rs_member(r, clip->json, "loop_delay", RS_NUMBER | RS_STRING);
  rs_str text = rs_str_trim(rs_json_text(node));
  double ticks = rs_json_is(node, RS_JSON_NUMBER) ? node->as.number : 0;
  bool is_number = text.length == 0 || rs_number_parse(text, &ticks);
  if (is_number && ticks >= 0 && ticks <= 1e9) animation->loop_delay = (uint32_t)ticks;
  if (!node || clip->loop != RS_PLAY_LOOP) return;
  clip->loop_delay.number = (float)animation->loop_delay / RS_FRAMES_PER_SECOND;
  clip->loop_delay.given = animation->loop_delay > 0;
  if (is_number && ticks == animation->loop_delay) return;
  rs_report(r->sink, RS_RULE_RIG_LOOP_DELAY, node->span,
            "A loop delay is a whole number of ticks, so this counts as %u", (unsigned)animation->loop_delay);
  rs_help(r->sink, "Write the ticks to wait between laps; 20 are a second");
}

static rs_rig_animation read_animation(rs_rig_reading *r, const rs_json *json) {
  rs_rig_animation animation = {.name = rs_name_of(r, json, "animation")};
  rs_clip_source *clip = &animation.clip;
  *clip = (rs_clip_source){.name = animation.name.written, .json = json, .key_window = RS_KEY_WINDOW};
  clip->loop = (rs_loop_mode)RS_WORD_AT(r, json, "loop", rs_loop_mode_names);
  clip->overrides = !r->rig->is_blueprint && rs_flag_at(r, json, "override", false);
  clip->clock = read_clock_formula(r, json, "anim_time_update");
  clip->weight = read_clock_formula(r, json, "blend_weight");
  clip->start_delay = read_clock_formula(r, json, "start_delay");
  read_loop_delay(r, &animation);
  r->length_is_wrong = !rs_read_length(r, &animation);
  const rs_json *authored = rs_enter_authored_animation(r, json);
  animation.excluded = rs_read_excluded_nodes(r, authored);
  animation.preview_variants = rs_read_variant_list(r, rs_member(r, authored, "preview_variants", RS_ARRAY));
  animation.preview_choices = rs_read_slot_choices(r, rs_member(r, authored, "preview_texture_slots", RS_OBJECT));
  read_animators(r, &animation);
  if (authored != json) read_authored_animators(r, &animation, authored);
  RS_SORT(&animation.effects, by_order_of_firing);
  rs_add_stand_ins(&r->placeholders, clip);
  clip->bones.count -= r->arena->heap->failed ? 0 : animation.unexported_bones;
  if (!r->length_is_wrong) rs_check_keys_past_end(r, &animation);
  return animation;
}

void rs_read_animations(rs_rig_reading *r) {
  rs_rig *rig = r->rig;
  rig->placeholders = rs_command_text_at(r, rig->json, "animation_variable_placeholders").json;
  if (!rig->placeholders) rig->placeholders = rs_command_text_at(r, rig->json, "variable_placeholders").json;
  rs_read_placeholders(&r->placeholders);
  const rs_json *list = rs_member(r, rig->json, "animations", RS_ARRAY);
  RS_EACH_CHILD (json, list) {
    if (rs_expect(r->sink, json, RS_OBJECT)) RS_PUSH(r->arena, &rig->animations, read_animation(r, json));
  }
  rs_report_unset_names(&r->placeholders);
  rig->molang_names = r->placeholders.used;
  const char *kind = rig->is_for_baking ? "animations" : NULL;
  RS_MAKE_UNIQUE(r, rig->animations.items, rig->animations.count, kind, RS_RULE_RIG_NAME_COLLISION);
}
