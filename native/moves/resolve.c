#include "moves/resolve.h"

#include "moves/groups.h"
#include "moves/skeleton.h"

rs_levels rs_find_levels(const rs_moves_stack *stack, rs_hand hand) {
  const rs_value *root = &stack->root;
  rs_levels levels = {.group = hand.group};
  if (hand.group.length == 0 && hand.item.length > 0) {
    levels.group = rs_str_of(rs_groups[rs_group_of_item(hand.item)].name);
  }
  if (hand.item.length > 0) levels.at[RS_LEVEL_ITEM] = rs_named_part(rs_part_of(root, RS_KEY_ITEMS), hand.item);
  if (levels.group.length > 0) {
    levels.at[RS_LEVEL_GROUP] = rs_named_part(rs_part_of(root, RS_KEY_ITEM_GROUPS), levels.group);
  }
  if (hand.empty) levels.at[RS_LEVEL_EMPTY_HAND] = rs_part_of(root, RS_KEY_EMPTY_HAND);
  levels.at[RS_LEVEL_DEFAULTS] = rs_part_of(root, RS_KEY_DEFAULTS);
  return levels;
}

/* A level has no overlays with an empty list of them, and no blend without "blending". */
static bool counts(const rs_value *owner, const rs_value *part) {
  if (rs_value_id(part) == RS_KEY_OVERLAYS) return part->parts.count > 0;
  return part->key->family != RS_TAKES_BLENDING || rs_part_of(owner, RS_KEY_BLENDING);
}

static bool has_kin(const rs_value *owner, const rs_value *part) {
  uint32_t family = part->key->family;
  bool names_clips = rs_value_id(part) == RS_KEY_CLIP || rs_value_id(part) == RS_KEY_VARIANTS;
  if (names_clips) return rs_part_of(owner, RS_KEY_CLIP) || rs_part_of(owner, RS_KEY_VARIANTS);
  RS_EACH_PART (held, owner) {
    bool whole_family = (family == RS_TAKES_BLENDING || family == RS_TAKES_TIMERS) && held->key->family == family;
    if (counts(owner, held) && (whole_family || rs_value_id(held) == rs_value_id(part))) return true;
  }
  return false;
}

const rs_value *rs_underlay(rs_arena *arena, const rs_value *upper, const rs_value *lower) {
  rs_value *both = upper || lower ? RS_NEW(arena, rs_value) : NULL;
  if (!both) return NULL;
  *both = upper ? *upper : *lower;
  memset(&both->parts, 0, sizeof both->parts);
  RS_EACH_PART (part, upper) {
    const rs_value *below = part->key->type == RS_TYPE_OBJECT && !(part->key->flags & RS_KEY_IS_WHOLE)
                                ? rs_part_of(lower, rs_value_id(part))
                                : NULL;
    const rs_value *kept = below ? rs_underlay(arena, part, below) : part;
    if (kept && counts(upper, part)) RS_PUSH(arena, &both->parts, (rs_value *)kept);
  }
  RS_EACH_PART (part, lower) {
    if (counts(lower, part) && !has_kin(upper, part)) RS_PUSH(arena, &both->parts, part);
  }
  return both;
}

const rs_value *rs_resolve_member(rs_arena *arena, const rs_levels *levels, rs_key_id id) {
  const rs_value *found = NULL;
  for (rs_level level = 0; level < RS_LEVELS; level++) {
    const rs_value *here = rs_part_of(levels->at[level], id);
    if (here && (!rs_has_parts(here->key) || here->key->flags & RS_KEY_IS_WHOLE)) return here;
    if (here) found = rs_underlay(arena, found, here);
  }
  return found;
}

const rs_value *rs_behavior_at(const rs_levels *levels) {
  const rs_value *own = rs_part_of(rs_part_of(levels->at[RS_LEVEL_ITEM], RS_KEY_SEQUENCE), RS_KEY_BEHAVIOR);
  return own ? own : rs_part_of(rs_part_of(levels->at[RS_LEVEL_GROUP], RS_KEY_SEQUENCE), RS_KEY_BEHAVIOR);
}

rs_str rs_list_phases(rs_arena *arena, rs_behavior behavior) {
  rs_str list = {0};
  RS_EACH_MEMBER (action, rs_key_row(RS_KEY_ANIMATIONS)) {
    if (action->behaviors >> behavior & 1) list = rs_with_comma(arena, list, rs_str_of(action->name));
  }
  return list;
}

uint32_t rs_count_steps(const rs_value *action) {
  return rs_part_of(action, RS_KEY_CLIP) ? 1 : rs_count_parts(rs_part_of(action, RS_KEY_VARIANTS));
}

static const rs_value *action_at(const rs_levels *levels, rs_level level, rs_key_id id) {
  return rs_part_of(rs_actions_of(levels->at[level]), id);
}

/* "attack" and "idle" are phases when the level that gives their clip has the sequence. */
static bool is_phase(const rs_levels *levels, const rs_moves_key *action, const rs_value *behavior) {
  if (!behavior || !(action->behaviors >> (int)behavior->number & 1)) return false;
  for (rs_level level = RS_LEVEL_ITEM; level <= RS_LEVEL_GROUP && !(action->flags & RS_KEY_IS_ONLY_PHASE); level++) {
    if (rs_count_steps(action_at(levels, level, rs_id_of(action)))) {
      return rs_part_of(levels->at[level], RS_KEY_SEQUENCE);
    }
  }
  return action->flags & RS_KEY_IS_ONLY_PHASE;
}

/* Leaves out what `shape` does not read, which a level can have when it takes the action for a phase and another does
 * not. */
static const rs_value *only_members(rs_arena *arena, const rs_value *value, const rs_moves_key *shape) {
  rs_value *kept = (rs_value *)rs_underlay(arena, value, NULL);
  uint32_t count = 0;
  RS_EACH_PART (part, kept) {
    if (rs_find_member(shape, rs_str_of(part->key->name), NULL)) kept->parts.items[count++] = part;
  }
  if (kept) kept->parts.count = count;
  return kept;
}

static const rs_value *resolve_phase(rs_arena *arena, const rs_levels *levels, const rs_action *phase) {
  rs_key_id id = rs_id_of(phase->action);
  const rs_value *value =
      rs_underlay(arena, action_at(levels, RS_LEVEL_ITEM, id), action_at(levels, RS_LEVEL_GROUP, id));
  if (!value) return NULL;
  const rs_value *sequence = rs_resolve_member(arena, levels, RS_KEY_SEQUENCE);
  value = rs_underlay(arena, rs_underlay(arena, value, rs_part_of(sequence, RS_KEY_SEQUENCE_DEFAULTS)), sequence);
  return only_members(arena, value, phase->shape);
}

/* Why an action is not read for this hand at all; NULL when it is. */
static const char *exception_for(const rs_levels *levels, const rs_moves_key *action, const rs_value *behavior) {
  rs_key_id id = rs_id_of(action);
  if (action->flags & RS_KEY_IS_ONLY_PHASE) {
    return behavior ? "The item's sequence does not have this phase" : "This is a phase, and the item has no sequence";
  }
  if (behavior && (id == RS_KEY_TRIDENT || id == RS_KEY_THROWABLE) && rs_str_is(behavior->text, action->name)) {
    return "The item's sequence plays in its place";
  }
  bool declared = action_at(levels, RS_LEVEL_ITEM, id) || action_at(levels, RS_LEVEL_GROUP, id);
  return id == RS_KEY_THROWABLE && !declared
             ? "Neither the item nor its group has it, and that of \"defaults\" never plays"
             : NULL;
}

bool rs_climbs_with_one_clip(const rs_value *actions) {
  const rs_value *climbing = rs_part_of(actions, RS_KEY_CLIMBING);
  return rs_clip_of(climbing) || rs_part_of(climbing, RS_KEY_CLIMBING_UP);
}

rs_action rs_resolve_action(rs_arena *arena, const rs_levels *levels, rs_key_id id) {
  const rs_moves_key *key = rs_key_row(rs_identity(rs_key_row(id)));
  const rs_value *behavior = rs_behavior_at(levels);
  rs_action action = {key, key, NULL, is_phase(levels, key, behavior), key->flags & RS_KEY_IS_HELD, NULL};
  id = rs_id_of(key);
  if ((id == RS_KEY_CLIMB_UP || id == RS_KEY_CLIMB_DOWN) &&
      rs_climbs_with_one_clip(rs_actions_of(levels->at[RS_LEVEL_DEFAULTS]))) {
    action.note = "\"climbing\" names a clip, which plays in its place";
    return action;
  }
  if (!action.on_arm) {
    action.value = action_at(levels, RS_LEVEL_DEFAULTS, id);
    return action;
  }
  if (action.is_phase) {
    action.shape = rs_phase_row(key);
    action.value = resolve_phase(arena, levels, &action);
    return action;
  }
  action.note = exception_for(levels, key, behavior);
  for (rs_level level = 0; level < RS_LEVELS && !action.note; level++) {
    const rs_value *here = action_at(levels, level, id);
    bool is_unplayed_phase =
        here && here->in_sequence && id == RS_KEY_ATTACK && behavior && !(key->behaviors >> (int)behavior->number & 1);
    if (here && !is_unplayed_phase) action.value = rs_underlay(arena, action.value, here);
  }
  action.value = only_members(arena, action.value, key);
  const rs_value *clip = rs_clip_of(action.value);
  if (id == RS_KEY_IDLE && (!clip || clip->level == RS_LEVEL_DEFAULTS)) {
    action.on_arm = false;
    action.value = action_at(levels, RS_LEVEL_DEFAULTS, id);
    if (clip && levels->group.length > 0) action.note = "This is the standing idle; the item has no idle of its own";
  }
  return action;
}

const rs_value *rs_step_of(rs_arena *arena, const rs_value *action, uint32_t index) {
  const rs_value *variants = rs_part_of(action, RS_KEY_VARIANTS);
  return index < rs_count_parts(variants) ? rs_underlay(arena, variants->parts.items[index], action) : action;
}

const rs_value *rs_one_handed_clip(const rs_moves_stack *stack, const rs_value *settings, const rs_value *clip) {
  const rs_value *own = rs_clip_of(rs_part_of(settings, RS_KEY_ONE_HANDED));
  const rs_value *remembered = own ? own : rs_map_get(&stack->one_handed, clip->text);
  return remembered ? remembered : clip;
}

rs_str rs_clip_for_arm(rs_arena *arena, const rs_moves_stack *stack, rs_str name, bool left) {
  const char *side = left ? "left" : "right";
  rs_str sided = rs_str_format(arena, "%.*s_%s", RS_WHOLE(name), side);
  if (!rs_find_moves_clip(stack, sided) && rs_str_ends_any_case(name, "_alt")) {
    sided = rs_str_format(arena, "%.*s_%s_alt", (int)name.length - 4, name.text, side);
  }
  const rs_moves_clip *clip = rs_find_moves_clip(stack, sided);
  return clip ? clip->source->name : name;
}

void rs_influence_of(const rs_moves_key *action, const rs_value *settings, float influence[3]) {
  static const rs_key_id PACES[] = {RS_KEY_INFLUENCE_WALK, RS_KEY_INFLUENCE_SPRINT, RS_KEY_INFLUENCE_JUMP};
  const rs_value *written = rs_part_of(settings, RS_KEY_INFLUENCE);
  for (int i = 0; i < 3; i++) {
    const rs_value *part = rs_part_of(written, PACES[i]);
    influence[i] = part                            ? part->number
                   : written || !action->influence ? rs_part_number(written, RS_KEY_INFLUENCE_DEFAULT)
                                                   : action->influence[i];
  }
}

bool rs_ends_with_both_arms_turned(const rs_clip_source *clip) {
  uint32_t turned = 0;
  for (uint32_t i = 0; i < clip->bones.count; i++) {
    rs_player_bone bone = rs_find_player_bone(clip->bones.items[i].name);
    rs_keys keys = clip->bones.items[i].channels[RS_ROTATION];
    if ((bone != RS_BONE_LEFT_ARM && bone != RS_BONE_RIGHT_ARM) || keys.count == 0) continue;
    turned += rs_vec3_length(rs_vec3_of(keys.items[keys.count - 1].post->numbers)) >= 20;
  }
  return turned == 2;
}

bool rs_may_hold_with_both_hands(rs_key_id action, const rs_value *clip) {
  bool is_a_hold = rs_value_id(clip) != RS_KEY_CROSSBOW_CHARGE && rs_value_id(clip) != RS_KEY_CROSSBOW_SHOOT;
  return is_a_hold && rs_word_rank("pose crossbow attack mining spear trident", rs_str_of(rs_key_row(action)->name));
}

const rs_value *rs_find_two_handed_clip(rs_arena *arena, const rs_moves_stack *stack, const rs_value *action) {
  rs_values clips = {0};
  rs_list_own_clips(arena, action, &clips);
  for (uint32_t i = 0; i < clips.count; i++) {
    if (!rs_may_hold_with_both_hands(rs_value_id(action), clips.items[i])) continue;
    const rs_moves_clip *clip = rs_find_moves_clip(stack, rs_clip_for_arm(arena, stack, clips.items[i]->text, false));
    if (clip && rs_ends_with_both_arms_turned(clip->source)) return clips.items[i];
  }
  return NULL;
}

rs_combat rs_find_combat(const rs_levels *levels, rs_str id) {
  for (rs_level level = 0; level < RS_LEVELS; level++) {
    const rs_value *block = rs_part_of(levels->at[level], RS_KEY_BETTER_COMBAT);
    const rs_value *named = rs_named_part(rs_part_of(block, RS_KEY_COMBAT_ANIMATIONS), id);
    const rs_value *attacks = rs_part_of(block, RS_KEY_COMBAT_ATTACKS);
    if (block && rs_part_number(block, RS_KEY_COMBAT_ENABLED) == 0) return (rs_combat){block, NULL};
    if (named || rs_count_parts(attacks)) return (rs_combat){block, named ? named : attacks};
  }
  return (rs_combat){0};
}
