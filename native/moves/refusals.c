/* Reports the members and values that the table of keys has no place for. */
#include "moves/reader.h"

rs_str rs_title_of(const rs_compat_reader *r, const rs_moves_key *key, const rs_json *json) {
  return json->key ? rs_str_format(r->arena, "\"%.*s\"", RS_SHOW(rs_json_key(json)))
                   : rs_str_format(r->arena, "This %s", key->name);
}

void rs_refuse_type(const rs_compat_reader *r, const rs_moves_key *key, const rs_json *json, const char *wanted) {
  bool blank = json->type == RS_JSON_STRING && rs_str_trim(rs_json_text(json)).length == 0;
  rs_str cause = rs_str_format(r->arena, "%.*s must be %s, and is %s", RS_WHOLE(rs_title_of(r, key, json)), wanted,
                               blank ? "empty text" : rs_json_type_name(json->type));
  rs_span span = rs_json_size(json) ? rs_json_head(json) : json->span;
  /* For a clip's name, the mod's manual speaks only of an object and of empty text. */
  bool certain = key->type != RS_TYPE_CLIP || blank || json->type == RS_JSON_OBJECT;
  if (key->flags & RS_KEY_IS_STRICT && certain) {
    rs_drop(r, RS_RULE_MOVES_WRONG_TYPE, json, span, "%.*s", RS_WHOLE(cause));
  } else if (key->flags & (RS_KEY_IS_STRICT | RS_KEY_IS_FRAGILE) || rs_is_action_shape(key)) {
    rs_may_drop(r, span, "%.*s", RS_WHOLE(cause));
  } else {
    rs_report(r->sink, RS_RULE_MOVES_IGNORED_VALUE, span, "%.*s, so it %s", RS_WHOLE(cause),
              rs_id_of(key) == RS_KEY_STATIC_WHEN_USING ? "counts as false" : "has no effect");
  }
  bool quoted = json->type == RS_JSON_STRING && !blank && (key->type == RS_TYPE_NUMBER || key->type == RS_TYPE_SWITCH);
  if (key->type == RS_TYPE_LIST) {
    rs_help(r->sink, "Put it in a list: [ ... ]");
  } else if (key->type == RS_TYPE_CHOICE) {
    rs_help(r->sink, "The choices are: %.*s", RS_WHOLE(rs_list_words(r->arena, key->choices)));
  } else {
    rs_help(r->sink, "Write %s%s", wanted, quoted ? ", without quotes" : ", or delete it");
  }
}

void rs_refuse_level(const rs_compat_reader *r, const rs_moves_key *key, const rs_json *member) {
  static const char *const LEVELS[] = {"an item", "an item group", "\"empty_hand\"", "\"defaults\""};
  if (key->refused >> r->level & 1) {
    rs_drop(r, RS_RULE_MOVES_MISPLACED_KEY, member, member->key_span, "%s cannot have \"%s\"", LEVELS[r->level],
            key->name);
  } else {
    rs_report(r->sink, RS_RULE_MOVES_WRONG_LEVEL, member->key_span,
              "\"%.*s\" is not read from %s, so it does nothing here", RS_SHOW(rs_json_key(member)), LEVELS[r->level]);
    if (!rs_is_action(key) && rs_id_of(key) != RS_KEY_ITEM_CAMERA && rs_id_of(key) != RS_KEY_BETTER_COMBAT) {
      rs_read_unused(r, key, member);
    }
  }
  bool in_defaults = rs_is_read_at(key, RS_LEVEL_DEFAULTS) && rs_id_of(key) != RS_KEY_THROWABLE;
  rs_help(r->sink, "Move it to %s", in_defaults ? "\"defaults\"" : "an item group or an item");
}

static bool is_older_key(rs_str name) {
  uint32_t end = (uint32_t)strlen("var_");
  while (end < name.length && rs_is_digit(name.text[end])) end++;
  return rs_word_rank("type name start_at_end", name) ||
         (rs_str_has_prefix(name, "var_") && name.length > 4 && end == name.length);
}

static void refuse_older_key(const rs_compat_reader *r, const rs_json *member) {
  rs_str name = rs_json_key(member);
  rs_drop(r, RS_RULE_MOVES_OLDER_KEY, member, member->key_span, "\"%.*s\" belongs to the older layout", RS_SHOW(name));
  rs_help(r->sink, "%s",
          rs_str_is(name, "type")           ? "Delete it; the action's key says what it is"
          : rs_str_is(name, "name")         ? "Rename it to \"clip\""
          : rs_str_is(name, "start_at_end") ? "Delete it; a phase of a sequence has \"hold_last_frame\" for this"
                                            : "List the clips under \"variants\"");
}

static const rs_moves_key *find_shared(rs_str name) {
  for (const rs_moves_key *key = rs_moves_keys; key < rs_moves_keys + RS_KEY_COUNT; key++) {
    if ((key->family || rs_id_of(key) == RS_KEY_TIMER_EFFECT) && rs_str_is(name, key->name)) return key;
  }
  return NULL;
}

static void help_with_takers(const rs_compat_reader *r, const rs_moves_key *setting) {
  enum { MOST_LISTED = 10 };
  rs_str list = {0};
  uint32_t count = 0;
  RS_EACH_MEMBER (action, rs_key_row(RS_KEY_ANIMATIONS)) {
    const rs_moves_key *own = rs_find_member(action, rs_str_of(setting->name), NULL);
    if (!own || own->flags & RS_KEY_IS_DISPUTED || action->flags & RS_KEY_IS_ONLY_PHASE || count++ >= MOST_LISTED) {
      continue;
    }
    list = rs_with_comma(r->arena, list, rs_str_of(action->name));
  }
  const rs_moves_key *in_phase = rs_find_member(rs_key_row(RS_KEY_PHASE), rs_str_of(setting->name), NULL);
  bool phases = in_phase && !(in_phase->flags & RS_KEY_IS_DISPUTED);
  rs_help(r->sink, "Delete it; it is for %.*s%s%s%s", RS_WHOLE(list), count > MOST_LISTED ? " and others" : "",
          count && phases ? ", and for " : "", phases ? "the phases of a sequence" : "");
}

/* Where a key that is right elsewhere belongs. NULL when nothing is known. */
static const char *advice_for(const rs_moves_key *shape, rs_str name) {
  rs_key_id id = rs_id_of(shape);
  if (id == RS_KEY_VARIANT) {
    return "Move it up to the action; only the attack of a sequence has settings for each variant";
  }
  if (id == RS_KEY_PHASE && rs_str_is(name, "variants")) {
    return "Only the attack phase has variants; write one \"clip\"";
  }
  if (id == RS_KEY_BETTER_COMBAT && rs_str_is(name, "retrigger_progress")) {
    return "Delete it; Better Combat has its own timing";
  }
  if (shape->like == RS_KEY_LEVEL && rs_find_action(name)) return "Move it into \"animations\"";
  if (id == RS_KEY_ROOT && rs_word_rank("default_animations emptyHand item itemSpecific", name)) {
    return "That key is of the older layout; delete \"format_version\", or use \"rigsmith migrate\"";
  }
  if (id == RS_KEY_ROOT && rs_find_member(rs_key_row(RS_KEY_LEVEL), name, NULL)) {
    return "Move it into \"defaults\", an item group or an item";
  }
  if (id == RS_KEY_SEQUENCE && rs_find_member(rs_key_row(RS_KEY_SEQUENCE_DEFAULTS), name, NULL)) {
    return "Move it into \"defaults\" of this sequence";
  }
  if (id == RS_KEY_SEQUENCE_DEFAULTS && rs_find_member(rs_key_row(RS_KEY_PHASE), name, NULL)) {
    return "Move it into a phase";
  }
  return NULL;
}

static void help_with_member(const rs_compat_reader *r, const rs_moves_key *shape, const rs_speller *speller) {
  const char *advice = advice_for(shape, speller->word);
  if (advice || speller->best.length > 0) {
    rs_suggest(r->sink, advice ? NULL : speller, advice);
  } else {
    rs_help(r->sink, "Delete it. The keys here are: %.*s", RS_WHOLE(rs_list_members(r->arena, shape, r->level)));
  }
}

static void refuse_shared(const rs_compat_reader *r, const rs_moves_key *shape, const rs_moves_key *shared,
                          const rs_json *member) {
  if (shared->flags & RS_KEY_IS_BANNED && rs_is_action_shape(shape)) {
    rs_drop(r, RS_RULE_MOVES_MISPLACED_KEY, member, member->key_span, "This action cannot have \"%s\"", shared->name);
    help_with_takers(r, shared);
    return;
  }
  rs_report(r->sink, RS_RULE_MOVES_UNREAD_KEY, member->key_span,
            "\"%s\" does nothing here, because %s%s does not read it", shared->name, rs_is_action(shape) ? "" : "this ",
            shape->name);
  if (rs_id_of(shared) == RS_KEY_CLIP) {
    rs_help(r->sink, "The keys here are: %.*s", RS_WHOLE(rs_list_members(r->arena, shape, r->level)));
  } else {
    help_with_takers(r, shared);
  }
  if (rs_is_action_shape(shape)) rs_read_unused(r, shared, member);
}

const rs_moves_key *rs_refuse_member(const rs_compat_reader *r, const rs_moves_key *shape, const rs_json *member) {
  rs_speller speller = {.word = rs_json_key(member)};
  const rs_moves_key *shared = find_shared(speller.word);
  if (rs_is_action_shape(shape) && is_older_key(speller.word)) {
    refuse_older_key(r, member);
    return NULL;
  }
  if (shared && !(shape->flags & RS_KEY_IS_CLOSED)) {
    refuse_shared(r, shape, shared, member);
    return NULL;
  }
  rs_offer_members(&speller, shape);
  if (rs_str_is(speller.word, "name") && rs_find_member(shape, rs_str_of("clip"), NULL)) {
    speller.best = rs_str_of("clip");
  }
  if (rs_identity(shape) == RS_KEY_RETAIN) {
    rs_drop(r, RS_RULE_MOVES_UNKNOWN_KEY, member, member->key_span,
            "\"%.*s\" is not a bone that \"base_pose_retain\" takes", RS_SHOW(speller.word));
  } else if (shape->flags & RS_KEY_IS_CLOSED) {
    rs_drop(r, RS_RULE_MOVES_UNKNOWN_KEY, member, member->key_span, "\"%.*s\" is not a valid key here",
            RS_SHOW(speller.word));
  } else if (!(shape->flags & RS_KEY_IS_INCOMPLETE) || speller.best.length > 0) {
    rs_report(r->sink, RS_RULE_MOVES_UNREAD_KEY, member->key_span,
              "\"%.*s\" is not a key that Moves is known to read here, so it does nothing", RS_SHOW(speller.word));
  } else {
    return NULL;
  }
  help_with_member(r, shape, &speller);
  return rs_find_member(shape, speller.best, NULL);
}
