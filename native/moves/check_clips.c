/* Checks the clips that compat files name against those that animation files define. */
#include "moves/resolve.h"
#include "moves/skeleton.h"

typedef struct {
  rs_sink *sink;
  const rs_moves_stack *stack;
  rs_map unloaded; /* From each string in a file that is not read to that rs_stacked_file. */
  bool has_lost_text;
  const rs_file *unreported; /* Has lost text, and only came along, so that no finding says so. */
} checker;

static void note_unloaded(checker *c, const rs_stacked_file *stacked) {
  const rs_moves_file *file = stacked->file;
  if (file->kind == RS_MOVES_COMPAT || !(file->skipped || stacked->hidden_by || file->kind == RS_MOVES_MISPLACED)) {
    return;
  }
  bool is_lost = file->file->json.cut && !stacked->hidden_by;
  c->has_lost_text |= is_lost && !file->file->context;
  if (is_lost && file->file->context) c->unreported = file->file;
  for (rs_str rest = file->file->source.text; rest.length > 0;) {
    rs_map_put(c->sink->arena, &c->unloaded, rs_str_split(&rest, '"'), stacked);
  }
}

static rs_str with_suffix(const checker *c, rs_str name, const char *suffix) {
  return rs_str_join(c->sink->arena, name, rs_str_of(suffix));
}

static void suggest_clip(checker *c, rs_str name, bool on_arm) {
  rs_speller speller = {.word = name};
  rs_str ending = rs_str_join(c->sink->arena, rs_str_of("."), name);
  uint32_t count = rs_may_compare(c->sink, c->stack->clips.count) ? c->stack->clips.count : 0;
  for (uint32_t i = 0; i < count; i++) {
    rs_str clip = c->stack->clips.items[i].source->name;
    uint32_t side = !on_arm                                ? 0
                    : rs_str_ends_any_case(clip, "_left")  ? 5
                    : rs_str_ends_any_case(clip, "_right") ? 6
                                                           : 0;
    rs_speller_offer(&speller, rs_str_slice(clip, 0, clip.length - side));
    rs_speller_offer(&speller, clip);
    bool prefixed = clip.length > ending.length && rs_str_ends(clip, ending);
    if (prefixed || rs_str_equal_any_case(clip, name)) speller = (rs_speller){.word = name, .best = clip};
  }
  rs_suggest(c->sink, &speller,
             c->stack->clips.count
                 ? "Copy the name from its animation file; if another pack has it, check the two together"
                 : "No clips were found under " RS_MOVES_FOLDER
                   "animations; if another pack has them, check the two together");
}

static void check_clip(checker *c, const rs_value *value, bool on_arm) {
  rs_arena *arena = c->sink->arena;
  rs_str name = value->text;
  if (rs_find_moves_clip(c->stack, name)) return;
  bool left = rs_find_moves_clip(c->stack, rs_clip_for_arm(arena, c->stack, name, true));
  bool right = rs_find_moves_clip(c->stack, rs_clip_for_arm(arena, c->stack, name, false));
  if (on_arm && left && right) return;
  const rs_stacked_file *holder = rs_map_get(&c->unloaded, name);
  if (!holder) holder = rs_map_get(&c->unloaded, with_suffix(c, name, "_right"));
  const rs_file *unread = holder && !holder->hidden_by ? holder->file->file : NULL;
  /* The file that holds it has a finding of its own. */
  if ((unread && !unread->context) || c->has_lost_text) return;
  if (on_arm && (left || right)) {
    rs_report_at(c->sink, RS_RULE_MOVES_ONE_SIDED_CLIP, rs_place_of(value),
                 "\"%.*s\" exists only for the %s arm, so the %s arm plays nothing", RS_SHOW(name),
                 left ? "left" : "right", left ? "right" : "left");
    rs_help(c->sink, "Add a clip \"%.*s_%s\", or a plain \"%.*s\"; Moves does not mirror it", RS_SHOW(name),
            left ? "right" : "left", RS_SHOW(name));
    return;
  }
  rs_report_at(c->sink, RS_RULE_MOVES_MISSING_CLIP, rs_place_of(value), "No animation file defines \"%.*s\", so %s",
               RS_SHOW(name),
               rs_value_id(value) == RS_KEY_EMOTE_CLIP ? "the emote is left out of the wheel" : "this plays nothing");
  if (unread || (c->unreported && !holder)) {
    rs_blame_unreadable(c->sink, unread ? unread : c->unreported);
  } else if (holder) {
    rs_help(c->sink, "It is in a file that a higher pack hides");
    rs_relate(c->sink, (rs_place){&holder->file->file->source, {0, 0}}, "hidden");
  } else if (left || right) {
    rs_help(c->sink, "Only the actions of an arm add _left or _right; write the whole name, as in \"%.*s_%s\"",
            RS_SHOW(name), right ? "right" : "left");
  } else {
    suggest_clip(c, name, on_arm);
  }
}

static void check_names(checker *c, const rs_value *value, bool on_arm) {
  if (value->key->type == RS_TYPE_CLIP) check_clip(c, value, on_arm);
  RS_EACH_PART (part, value) check_names(c, part, on_arm || rs_plays_on_arm(value));
}

/* A set of rs_player_bone, in which RS_PLAYER_BONES stands for all others. */
static uint32_t moved_bones(const rs_clip_source *clip) {
  uint32_t bones = 0;
  for (uint32_t i = 0; i < clip->bones.count; i++) {
    if (rs_has_tracks(&clip->bones.items[i])) bones |= 1U << rs_find_player_bone(clip->bones.items[i].name);
  }
  return bones;
}

bool rs_moves_both_legs(const rs_clip_source *clip) {
  enum { LEGS = 1 << RS_BONE_LEFT_LEG | 1 << RS_BONE_RIGHT_LEG };
  return (moved_bones(clip) & LEGS) == LEGS;
}

/* `spares_items`: the action's overlays leave the two item bones alone. */
static void check_overlay(rs_sink *sink, const rs_moves_stack *stack, const rs_value *overlay, bool spares_items) {
  const rs_moves_clip *clip = rs_find_moves_clip(stack, rs_part_text(overlay, RS_KEY_CLIP));
  const rs_value *listed = rs_part_of(overlay, RS_KEY_OVERLAY_BONES);
  uint32_t moved = clip ? moved_bones(clip->source) : 0;
  uint32_t items = 1U << RS_BONE_LEFT_ITEM | 1U << RS_BONE_RIGHT_ITEM;
  if (!spares_items || rs_count_parts(listed) > 0 || moved == 0 || moved & ~items) return;
  rs_report_at(sink, RS_RULE_MOVES_OVERLAY_BONE, rs_place_of(rs_clip_of(overlay)),
               "This overlay does nothing, because \"%.*s\" moves only item bones, which it never covers",
               RS_SHOW(clip->source->name));
  rs_help(sink, "Move the item's tracks into the action's own clip");
}

static void check_overlays(rs_sink *sink, const rs_moves_stack *stack, const rs_value *value, bool spares_items) {
  if (rs_is_action(value->key)) {
    spares_items = value->key->takes & RS_TAKES_TIMERS && !(value->in_sequence && rs_phase_row(value->key));
  }
  if (rs_value_id(value) == RS_KEY_OVERLAY) check_overlay(sink, stack, value, spares_items);
  RS_EACH_PART (part, value) check_overlays(sink, stack, part, spares_items);
}

static void check_turn(rs_sink *sink, const rs_moves_stack *stack) {
  const rs_value *turn = rs_part_of(rs_default_actions(stack), RS_KEY_TURN_IN_PLACE);
  const rs_value *enabled = rs_part_of(turn, RS_KEY_TURN_ENABLED);
  if (!turn || turn->has_slip || (enabled && enabled->number == 0)) return;
  if (!enabled || !(rs_part_of(turn, RS_KEY_TURN_LEFT) || rs_part_of(turn, RS_KEY_TURN_MODE))) {
    rs_report_at(sink, RS_RULE_MOVES_TURN_OFF, rs_head_of(turn), "\"turn_in_place\" stays off without %s",
                 enabled ? "its clips" : "\"enabled\"");
    rs_help(sink, "Add %s", enabled ? "\"left\" and \"right\"" : "\"enabled\": true");
  }
  for (rs_key_id side = RS_KEY_TURN_LEFT; side <= RS_KEY_TURN_RIGHT; side++) {
    const rs_moves_clip *clip = rs_find_moves_clip(stack, rs_part_text(turn, side));
    if (!clip || !rs_part_of(turn, side) || rs_moves_both_legs(clip->source)) continue;
    rs_report_at(sink, RS_RULE_MOVES_TURN_OFF, rs_place_of(rs_part_of(turn, side)),
                 "\"turn_in_place\" stays off, because \"%.*s\" does not move both legs", RS_SHOW(clip->source->name));
    rs_help(sink, "Give the clip tracks for left_leg and right_leg");
    rs_relate(sink, (rs_place){&clip->file->file->source, clip->source->json->key_span}, "the clip");
  }
}

/* A body action ties its one_handed to the clip's name. Other actions may do so too, so those of one level that each
 * have one are compared as well. */
static void check_sharing(rs_sink *sink, const rs_moves_stack *stack, rs_map *in_level, const rs_value *value) {
  rs_map of_actions = {0};
  if (rs_value_id(value) == RS_KEY_ANIMATIONS) in_level = &of_actions;
  const rs_value *own = rs_clip_of(rs_part_of(value, RS_KEY_ONE_HANDED));
  rs_values clips = {0};
  if (own || rs_is_action(value->key) || rs_value_id(value) == RS_KEY_EMOTE_ENTRIES) {
    rs_list_own_clips(sink->arena, value, &clips);
  }
  for (uint32_t i = 0; i < clips.count; i++) {
    const rs_value *other = rs_map_get(&stack->one_handed, clips.items[i]->text);
    /* A phase keeps its one-handed clip under a name of its own. */
    if (!other && own && !own->in_sequence) other = rs_map_put(sink->arena, in_level, clips.items[i]->text, own);
    if (!other || (own && rs_str_equal(own->text, other->text))) continue;
    rs_report_at(sink, RS_RULE_MOVES_SHARED_CLIP, rs_place_of(clips.items[i]),
                 "Another action ties \"%.*s\" to the one-handed clip \"%.*s\", so %s", RS_SHOW(clips.items[i]->text),
                 RS_SHOW(other->text),
                 own ? "either of the two may play here" : "that also plays here while the other hand holds something");
    rs_help(sink, "Give each action a clip name of its own");
    rs_relate(sink, rs_place_of(other), "the other one_handed");
  }
  RS_EACH_PART (part, value) {
    if (rs_value_id(part) != RS_KEY_ONE_HANDED) check_sharing(sink, stack, in_level, part);
  }
}

void rs_check_moves_clips(rs_sink *sink, const rs_moves_stack *stack) {
  checker c = {.sink = sink, .stack = stack};
  for (uint32_t i = 0; i < stack->files.count; i++) note_unloaded(&c, &stack->files.items[i]);
  for (uint32_t i = 0; i < stack->files.count; i++) {
    const rs_moves_file *file = stack->files.items[i].file;
    if (!file->compat.root || stack->files.items[i].hidden_by) continue;
    if (file->loose && stack->clips.count == 0) {
      rs_report_at(sink, RS_RULE_MOVES_NO_CLIPS, rs_head_of(file->compat.root),
                   "This file is in no pack, so its clips were not looked for");
      rs_help(sink, "Put it under " RS_MOVES_FOLDER "compat of a pack, or name the pack after it");
    } else {
      check_names(&c, file->compat.root, false);
    }
  }
  check_turn(sink, stack);
  check_overlays(sink, stack, &stack->root, false);
  check_sharing(sink, stack, &(rs_map){0}, &stack->root);
}
