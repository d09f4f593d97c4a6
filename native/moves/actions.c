/* Reads the members of "animations": their names, and what drops a file whatever the action is. */
#include "moves/reader.h"

static void screen_turn(const rs_compat_reader *r, const rs_json *object) {
  const rs_json *left = rs_json_get(object, "left");
  const rs_json *right = rs_json_get(object, "right");
  const rs_json *lone = left ? left : right;
  if (!left == !right) return;
  rs_drop(r, RS_RULE_MOVES_MISSING_KEY, lone, lone->key_span, "\"turn_in_place\" has \"%s\" and no \"%s\"",
          left ? "left" : "right", left ? "right" : "left");
  rs_help(r->sink, "Give it both clips");
}

void rs_screen_action(const rs_compat_reader *r, const rs_moves_key *shape, const rs_json *object) {
  const rs_json *clip = rs_json_get(object, "clip");
  const rs_json *variants = rs_json_get(object, "variants");
  if (rs_id_of(shape) == RS_KEY_TURN_IN_PLACE) screen_turn(r, object);
  /* A closed shape without variants drops the file for that key alone. */
  if (!variants || (shape->flags & RS_KEY_IS_CLOSED && rs_id_of(shape) != RS_KEY_ATTACK_PHASE)) return;
  rs_str title = rs_title_of(r, shape, object);
  if (clip) {
    rs_drop(r, RS_RULE_MOVES_CLIP_AND_VARIANTS, clip, variants->key_span, "%.*s has both \"clip\" and \"variants\"",
            RS_WHOLE(title));
    rs_help(r->sink, "Keep one of them; \"variants\" plays as a combo");
  }
  if (variants->type == RS_JSON_ARRAY && variants->count == 0) {
    rs_drop(r, RS_RULE_MOVES_BAD_VALUE, variants, variants->span, "The \"variants\" of %.*s are empty",
            RS_WHOLE(title));
    rs_help(r->sink, "Name at least one clip, or delete \"variants\"");
  }
}

static bool is_well_formed(rs_str name) {
  for (uint32_t i = 0; i < name.length; i++) {
    if (!rs_is_word(name.text[i]) || rs_is_upper(name.text[i])) return false;
  }
  return name.length > 0 && rs_is_letter(name.text[0]);
}

static bool is_numbered_attack(rs_str name) {
  uint32_t end = (uint32_t)strlen("attack_");
  if (!rs_str_has_prefix(name, "attack_") || name.length == end) return false;
  while (end < name.length && rs_is_digit(name.text[end])) end++;
  return end == name.length;
}

/* For a name that makes an action of what belongs inside another; else NULL. */
static const char *help_with_split_action(rs_str name) {
  if (is_numbered_attack(name)) return "List the steps under \"variants\" of \"attack\"";
  return rs_str_ends_any_case(name, "_one_handed") ? "Put \"one_handed\" inside the action that it is for" : NULL;
}

static void suggest_action(const rs_compat_reader *r, rs_str name, const char *otherwise) {
  const rs_moves_key *same = rs_find_action(name);
  rs_speller speller = {.word = rs_str_lower(r->arena, name), .best = rs_str_of(same ? same->name : "")};
  if (!same) rs_offer_members(&speller, rs_key_row(RS_KEY_ANIMATIONS));
  rs_suggest(r->sink, &speller, otherwise);
}

static bool accept_name(const rs_compat_reader *r, const rs_json *member) {
  rs_str name = rs_json_key(member);
  const char *cause = NULL;
  const char *help = NULL;
  if (rs_str_is(name, "useItem")) {
    rs_may_drop(r, member->key_span, "\"useItem\" has a capital, which the mod's manual does not allow");
    rs_help(r->sink, "Write \"useitem\"");
  } else if (!is_well_formed(name)) {
    cause = "is not an action's name, which has only small letters, digits and _, and begins with a letter";
  } else if (rs_str_has_prefix(name, "sequence_") || rs_str_is(name, "item_sequence")) {
    cause = "is a name of the older layout";
    help = "Put \"sequence\" beside \"animations\", and name the phases equip, idle, charge and so on";
  } else if (r->in_sequence && help_with_split_action(name)) {
    cause = "is a name that a sequence keeps for itself";
    help = help_with_split_action(name);
  }
  if (!cause) return true;
  rs_drop(r, RS_RULE_MOVES_ACTION_NAME, member, member->key_span, "\"%.*s\" %s", RS_SHOW(name), cause);
  if (help) {
    rs_help(r->sink, "%s", help);
  } else {
    suggest_action(r, name, "Rename it, or delete it");
  }
  return false;
}

static void report_unknown(const rs_compat_reader *r, const rs_json *member) {
  rs_str name = rs_json_key(member);
  rs_report(r->sink, RS_RULE_MOVES_UNKNOWN_ACTION, member->key_span,
            "\"%.*s\" is not a known action, so it plays nothing", RS_SHOW(name));
  if (rs_word_rank("emotes cameras variables", name)) {
    rs_help(r->sink, "Move it to the top of the file, beside \"defaults\"");
  } else if (rs_find_member(rs_key_row(RS_KEY_LEVEL), name, NULL)) {
    rs_help(r->sink, "Move it out of \"animations\", to stand beside it");
  } else if (help_with_split_action(name)) {
    rs_help(r->sink, "%s", help_with_split_action(name));
  } else if (rs_word_rank("walk run sprint running sprinting", name)) {
    rs_help(r->sink, "Walks and sprints go under \"walking\": { \"directions\": ... }");
  } else {
    suggest_action(r, name, "\"rigsmith explain\" without --action lists the actions");
  }
}

rs_value *rs_read_action(const rs_compat_reader *r, const rs_json *member) {
  const rs_moves_key *action = rs_find_action(rs_json_key(member));
  const rs_moves_key *shape = rs_shape_of_action(action, r->in_sequence);
  bool named = accept_name(r, member);
  if (member->type == RS_JSON_ARRAY && (shape->type != RS_TYPE_LIST || shape->flags & RS_KEY_IS_ONLY_ONE)) {
    rs_drop(r, RS_RULE_MOVES_WRONG_TYPE, member, member->key_span, "\"%.*s\" is a list", RS_SHOW(rs_json_key(member)));
    if (shape->joins) {
      rs_help(r->sink, "Rename it to \"%s\", which takes a list of rules", rs_key_row(shape->joins)->name);
    } else {
      rs_help(
          r->sink,
          "Only biome, passenger_state and sitting_state take one. For several clips, write { \"variants\": [...] }");
    }
    return NULL;
  }
  if (named && action && rs_is_read_at(action, r->level)) {
    return shape == action ? rs_read_value(r, action, member) : rs_read_object(r, action, shape, member);
  }
  if (named && action) rs_refuse_level(r, action, member);
  if (named && !action) report_unknown(r, member);
  /* What a phase's name would have allowed is no second mistake. */
  if (named || action) rs_read_unused(r, shape, member);
  return NULL;
}
