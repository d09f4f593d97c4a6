/* Finds the settings that do nothing for want of another key, or because of one. Another file may supply that key, so
 * this looks at the merged stack. */
#include "moves/cameras.h"
#include "moves/groups.h"
#include "moves/resolve.h"

typedef struct {
  rs_sink *sink;
  const rs_moves_stack *stack;
  bool has_one_handed[RS_KEY_COUNT]; /* For each action, at any level. */
} checker;

static void report_idle(rs_sink *sink, const rs_value *value, const char *why, const char *help) {
  if (!value) return;
  rs_report_at(sink, RS_RULE_MOVES_NO_EFFECT, rs_head_of(value), "\"%s\" does nothing, because %s", value->key->name,
               why);
  rs_help(sink, "%s", help);
}

/* A key, and the one or two beside it of which it needs either. */
static const rs_key_id NEEDS[][3] = {
    {RS_KEY_BLEND_SECONDS, RS_KEY_BLENDING},
    {RS_KEY_BLEND_CONDITION, RS_KEY_BLENDING},
    {RS_KEY_BLEND_MODIFIER, RS_KEY_BLENDING},
    {RS_KEY_SPRINT_TRANSITION, RS_KEY_ENTRY_LOOP, RS_KEY_SECOND_STAGE},
    {RS_KEY_RARE_LOOP, RS_KEY_ENTRY_LOOP, RS_KEY_SECOND_STAGE},
    {RS_KEY_ALTERNATE_LOOP, RS_KEY_ALTERNATE_AIR},
    {RS_KEY_ALTERNATE_CHANCE, RS_KEY_ALTERNATE_AIR},
    {RS_KEY_SNEAK_LOOP, RS_KEY_SNEAK_AIR},
    {RS_KEY_LATE_SNEAK_LOOP, RS_KEY_LATE_SNEAK_AIR},
    {RS_KEY_SNEAK_WINDOW, RS_KEY_SNEAK_AIR, RS_KEY_LATE_SNEAK_AIR},
};

static void check_needs(rs_sink *sink, const rs_value *owner, const rs_value *part) {
  for (size_t i = 0; i < RS_COUNT(NEEDS) && !owner->has_slip; i++) {
    rs_key_id second = NEEDS[i][2];
    if (NEEDS[i][0] != rs_value_id(part) || rs_part_of(owner, NEEDS[i][1]) || (second && rs_part_of(owner, second))) {
      continue;
    }
    rs_report_at(sink, RS_RULE_MOVES_NO_EFFECT, rs_head_of(part), "\"%s\" does nothing without \"%s%s%s\" beside it",
                 part->key->name, rs_key_row(NEEDS[i][1])->name, second ? "\" or \"" : "", rs_key_row(second)->name);
    rs_help(sink, "Add that, or delete this");
  }
}

static void check_camera(rs_sink *sink, const rs_value *owner, const rs_value *camera) {
  const rs_value *response = rs_part_of(camera, RS_KEY_CAMERA_RESPONSE);
  bool stalls = response && response->number <= 0;
  if (rs_value_id(owner) == RS_KEY_MAP_VIEW) {
    if (!stalls) return;
    rs_report_at(sink, RS_RULE_MOVES_OUT_OF_RANGE, rs_place_of(response),
                 "This is not above 0, so the map camera takes 0.1");
    rs_help(sink, "Write a number above 0");
    return;
  }
  rs_str missing = rs_camera_lacks(sink->arena, owner, camera);
  if (missing.length > 0 && !camera->has_slip) {
    rs_report_at(sink, RS_RULE_MOVES_CAMERA_OFF, rs_head_of(camera), "This camera stays off, because it has no %.*s",
                 RS_WHOLE(missing));
    rs_help(sink, "Give it all of horizontal, vertical, depth%s",
            rs_value_id(owner) == RS_KEY_RIDE ? " and fov" : ", fov and response");
  } else if (stalls && rs_value_id(owner) != RS_KEY_RIDE) {
    rs_report_at(sink, RS_RULE_MOVES_CAMERA_OFF, rs_place_of(response),
                 "This camera stays off, because its \"response\" is not above 0");
    rs_help(sink, "Write a number such as 4");
  }
}

static void check_dive(rs_sink *sink, const rs_value *dive) {
  bool tucks = rs_part_of(dive, RS_KEY_SNEAK_AIR) || rs_part_of(dive, RS_KEY_LATE_SNEAK_AIR);
  if (!rs_part_of(dive, RS_KEY_DIVE_AIR) && (tucks || !rs_part_of(dive, RS_KEY_ALTERNATE_AIR))) {
    report_idle(sink, dive, tucks ? "a dive with a tuck always begins with \"air\"" : "it has no \"air\" clip",
                "Add \"air\"");
  }
  if (tucks) {
    report_idle(sink, rs_part_of(dive, RS_KEY_ALTERNATE_AIR), "a dive with a tuck never uses its alternate",
                "Delete the alternate_ keys, or the sneak_ keys");
  }
}

static void check_sprint(rs_sink *sink, const rs_value *sprint) {
  if (!rs_count_parts(rs_part_of(sprint, RS_KEY_ENTRY_LOOP)) &&
      !rs_count_parts(rs_part_of(sprint, RS_KEY_SECOND_STAGE))) {
    return;
  }
  RS_EACH_PART (candidate, rs_part_of(sprint, RS_KEY_SPRINT_FORWARD)) {
    report_idle(sink, rs_part_of(candidate, RS_KEY_ADD), "the sprint has stages",
                "Delete it, or delete \"entry_loop\" and \"second_stage\"");
  }
}

static void check_candidate(rs_sink *sink, const rs_value *candidate) {
  for (rs_key_id id = RS_KEY_WHEN; id <= RS_KEY_WEIGHT; id++) {
    const rs_value *part = rs_part_of(candidate, id);
    if (!part || part->is_expression || part->number > RS_LEAST_WEIGHT) continue;
    rs_report_at(sink, RS_RULE_MOVES_SKIPPED, rs_place_of(part), "This candidate never plays, because %s",
                 id == RS_KEY_WHEN ? "its condition is false" : "its weight is 0.0001 or less");
    rs_help(sink, "Write an expression such as \"limb_speed > 0.3\", or delete the candidate");
    return;
  }
}

static void check_climbing(rs_sink *sink, const rs_value *actions) {
  if (!rs_climbs_with_one_clip(actions)) return;
  for (rs_key_id id = RS_KEY_CLIMB_UP; id <= RS_KEY_CLIMB_DOWN; id++) {
    report_idle(sink, rs_part_of(actions, id), "\"climbing\" names a clip",
                "Delete \"clip\" and \"up\" from \"climbing\" to use two clips");
  }
}

/* The mod's manual shows a block of settings alone in "defaults", where it tunes the attacks of another file. */
static void check_combat(rs_sink *sink, const rs_value *block) {
  if (block->level == RS_LEVEL_DEFAULTS) return;
  bool attacks = rs_count_parts(rs_part_of(block, RS_KEY_COMBAT_ATTACKS)) ||
                 rs_count_parts(rs_part_of(block, RS_KEY_COMBAT_ANIMATIONS));
  if (attacks || rs_part_number(block, RS_KEY_COMBAT_ENABLED) == 0) return;
  report_idle(sink, block, "it has no attack, and the levels do not pass their settings on",
              "Add \"attacks\" or \"animations\" to this block");
}

static void check_waits(rs_sink *sink, const rs_value *owner, rs_key_id shortest, rs_key_id longest) {
  const rs_value *written = rs_part_of(owner, shortest) ? rs_part_of(owner, shortest) : rs_part_of(owner, longest);
  if (!written || rs_part_number(owner, shortest) <= rs_part_number(owner, longest)) return;
  rs_report_at(sink, RS_RULE_MOVES_OUT_OF_RANGE, rs_place_of(written), "The shortest wait is longer than the longest");
  rs_help(sink, "Write both \"%s\" and \"%s\", the smaller first", rs_key_row(shortest)->name,
          rs_key_row(longest)->name);
}

static void check_grip(const checker *c, const rs_value *action) {
  const rs_value *influence = rs_part_of(action, RS_KEY_INFLUENCE);
  float shares[3];
  rs_influence_of(action->key, action, shares);
  if (!influence || action->in_sequence || shares[0] + shares[1] + shares[2] == 0) return;
  const rs_value *clip = rs_find_two_handed_clip(c->sink->arena, c->stack, action);
  if (!clip) return;
  rs_report_at(c->sink, RS_RULE_MOVES_BOTH_HANDS, rs_head_of(influence),
               "\"%.*s\" ends with both arms turned, which counts as a hold with both hands and overrules this",
               RS_SHOW(clip->text));
  rs_help(c->sink, "For a hold with one hand, end the clip with the other arm less than 20 degrees from rest");
}

static void check_members(rs_sink *sink, const rs_value *value) {
  switch (rs_value_id(value)) {
    case RS_KEY_CANDIDATE: check_candidate(sink, value); break;
    case RS_KEY_WATER_DIVE: check_dive(sink, value); break;
    case RS_KEY_SPRINT: check_sprint(sink, value); break;
    case RS_KEY_ANIMATIONS: check_climbing(sink, value); break;
    case RS_KEY_BETTER_COMBAT: check_combat(sink, value); break;
    case RS_KEY_IDLE_EVENTS: check_waits(sink, value, RS_KEY_IDLE_MIN_WAIT, RS_KEY_IDLE_MAX_WAIT); break;
    case RS_KEY_BIOME_RULE: check_waits(sink, value, RS_KEY_BIOME_MIN_WAIT, RS_KEY_BIOME_MAX_WAIT); break;
    case RS_KEY_PROXIMITY:
    case RS_KEY_AIMING:
      if (!rs_part_of(value, RS_KEY_CAMERA)) {
        report_idle(sink, value, "it has no \"camera\"", "Put the five numbers under \"camera\"");
      }
      break;
    default: break;
  }
}

static void check_value(const checker *c, const rs_value *value) {
  rs_sink *sink = c->sink;
  if (!value->has_slip) check_members(sink, value);
  if (rs_is_action(value->key)) check_grip(c, value);
  if (rs_is_action(value->key) && !value->has_slip && !c->has_one_handed[rs_value_id(value)]) {
    report_idle(sink, rs_part_of(value, RS_KEY_ONE_HANDED_OVERLAYS), "this action has no \"one_handed\" clip",
                "Add \"one_handed\", or delete this");
  }
  RS_EACH_PART (part, value) {
    if (rs_value_id(part) == RS_KEY_CAMERA || rs_value_id(part) == RS_KEY_ITEM_CAMERA) check_camera(sink, value, part);
    check_needs(sink, value, part);
    check_value(c, part);
  }
}

static void check_phase(rs_sink *sink, const rs_value *action, const rs_value *behavior) {
  bool only_phase = action->key->flags & RS_KEY_IS_ONLY_PHASE;
  if (!action->in_sequence && only_phase) {
    rs_report_at(sink, RS_RULE_MOVES_UNPLAYED_PHASE, rs_head_of(action), "\"%s\" is a phase, and %s", action->key->name,
                 behavior ? "the game may not play it, because its sequence is in another file or level"
                          : "plays nothing without a sequence");
    rs_help(sink, "Add \"sequence\": { \"behavior\": ... } beside this \"animations\"");
  } else if (behavior && action->in_sequence && action->key->behaviors &&
             !(action->key->behaviors >> (int)behavior->number & 1)) {
    rs_report_at(sink, RS_RULE_MOVES_UNPLAYED_PHASE, rs_head_of(action), "A %.*s sequence never plays \"%s\"",
                 RS_SHOW(behavior->text), action->key->name);
    rs_help(sink, "Its phases are: %.*s", RS_WHOLE(rs_list_phases(sink->arena, (rs_behavior)behavior->number)));
  }
}

/* Why no item of a group comes to play an action; NULL when one may. */
static const char *why_not_in(rs_group group, rs_key_id action) {
  if (action == RS_KEY_MAP_VIEW && group < RS_GROUP_NONE && group != RS_GROUP_MAP) {
    return "it plays only for a map, and maps are in the group MAP";
  }
  bool is_bucket = group == RS_GROUP_EMPTY_BUCKET || group == RS_GROUP_FILLED_BUCKET;
  return is_bucket && action == RS_KEY_DRINKING ? "a milk bucket is in the group CONSUMABLE" : NULL;
}

static bool has_timed_item(const checker *c, const rs_value *group) {
  RS_EACH_PART (item, rs_part_of(&c->stack->root, RS_KEY_ITEMS)) {
    bool timed = rs_part_of(rs_part_of(rs_actions_of(item), RS_KEY_POSE), RS_KEY_POSE_DURATION);
    if (timed && rs_str_is(group->name, rs_groups[rs_group_of_item(item->name)].name)) return true;
  }
  return false;
}

static void check_holder(const checker *c, const rs_value *holder) {
  rs_sink *sink = c->sink;
  bool is_item = rs_value_id(holder) == RS_KEY_ITEM;
  rs_levels levels =
      rs_find_levels(c->stack, is_item ? (rs_hand){.item = holder->name} : (rs_hand){.group = holder->name});
  const rs_value *behavior = rs_behavior_at(&levels);
  RS_EACH_PART (action, rs_actions_of(holder)) {
    check_phase(sink, action, behavior);
    const char *why = is_item ? NULL : why_not_in(rs_find_group(holder->name), rs_value_id(action));
    if (why) report_idle(sink, action, why, "Move it to that group");
    bool replaced = behavior && (rs_value_id(action) == RS_KEY_TRIDENT || rs_value_id(action) == RS_KEY_THROWABLE) &&
                    rs_str_is(behavior->text, action->key->name);
    if (replaced) {
      report_idle(sink, action, "the item has a sequence for that", "Move the clips into the sequence's phases");
    }
  }
  RS_EACH_PART (setting, behavior ? rs_part_of(holder, RS_KEY_SEQUENCE) : NULL) {
    if (!setting->key->behaviors || setting->key->behaviors >> (int)behavior->number & 1) continue;
    report_idle(sink, setting, "this sequence's behavior does not read it", "Delete it");
  }
  const rs_value *camera = rs_part_of(holder, RS_KEY_ITEM_CAMERA);
  if (!camera || (behavior && (rs_behavior)behavior->number == RS_THROWN)) return;
  const rs_value *pose = rs_resolve_action(sink->arena, &levels, RS_KEY_POSE).value;
  if (pose && (pose->has_slip || rs_part_number(pose, RS_KEY_POSE_DURATION) > 0)) return;
  if (!is_item && rs_may_compare(sink, rs_count_parts(rs_part_of(&c->stack->root, RS_KEY_ITEMS))) &&
      has_timed_item(c, holder)) {
    return;
  }
  report_idle(sink, camera, "it only frames a timed pose or a throwable sequence",
              "Give \"pose\" a \"pose_duration\", or use \"cameras\": { \"aiming\": ... }");
}

static void note_one_handed(checker *c, const rs_value *value, rs_key_id action) {
  if (rs_is_action(value->key)) action = rs_value_id(value);
  if (rs_value_id(value) == RS_KEY_ONE_HANDED) c->has_one_handed[action] = true;
  RS_EACH_PART (part, value) note_one_handed(c, part, action);
}

void rs_check_moves_settings(rs_sink *sink, const rs_moves_stack *stack) {
  checker c = {.sink = sink, .stack = stack};
  note_one_handed(&c, &stack->root, RS_KEY_NONE);
  check_value(&c, &stack->root);
  RS_EACH_PART (group, rs_part_of(&stack->root, RS_KEY_ITEM_GROUPS)) check_holder(&c, group);
  RS_EACH_PART (item, rs_part_of(&stack->root, RS_KEY_ITEMS)) check_holder(&c, item);
}
