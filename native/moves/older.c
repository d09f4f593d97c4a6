/* Turns the older layout into format 2, so that one reader serves both. */
#include "base/map.h"
#include "base/number.h"
#include "json/draft.h"
#include "moves/compat.h"

typedef struct {
  rs_sink *sink;
  rs_arena *arena;
  rs_json *root;
} converter;

static void leave_out(const converter *c, const rs_json *node, const char *why) {
  rs_report(c->sink, RS_RULE_MOVES_NO_NEWER_FORM, rs_json_head(node), "%s; Rigsmith passes it over", why);
  rs_help(c->sink, "Mend or delete it");
}

static rs_json *enter(const converter *c, rs_json *parent, const char *key, const rs_json *origin) {
  return rs_draft_enter(c->arena, parent, rs_str_of(key), origin, RS_JSON_OBJECT);
}

/* The n of "PREFIXn", or 0. */
static uint32_t number_after(rs_str name, const char *prefix) {
  uint32_t number = 0;
  if (!rs_str_has_prefix(name, prefix)) return 0;
  for (uint32_t i = (uint32_t)strlen(prefix); i < name.length; i++) {
    if (!rs_is_digit(name.text[i]) || number > 1000) return 0;
    number = number * 10 + (uint32_t)(name.text[i] - '0');
  }
  return number;
}

/* "name" becomes `word`, and a member that holds nothing but a name becomes that name. */
static void rename_clips(rs_json *node, const char *word) {
  bool is_taken = rs_json_get(node, word);
  RS_EACH_CHILD (child, node) {
    rs_json *draft = (rs_json *)child;
    const rs_json *name = child->key && rs_json_size(child) == 1 ? rs_json_get(child, "name") : NULL;
    if (!is_taken && rs_str_is(rs_json_key(child), "name")) {
      draft->key = word;
      draft->key_length = (uint32_t)strlen(word);
    }
    if (name && name->type == RS_JSON_STRING) {
      *draft = (rs_json){child->key, name->as, child->key_span, name->span, child->key_length, name->count, name->type};
    }
    rename_clips(draft, word);
  }
}

static void gather_variants(const converter *c, rs_json *body) {
  rs_json variants = rs_draft_like(rs_json_get(body, "var_1"), RS_JSON_ARRAY);
  for (unsigned n = 1; !c->arena->heap->failed; n++) {
    const rs_json *variant = rs_draft_find(body, rs_str_format(c->arena, "var_%u", n));
    if (!variant) break;
    rs_draft_append(c->arena, &variants, *variant);
    rs_draft_remove(body, variant);
  }
  for (uint32_t i = body->count; i-- > 0;) {
    const rs_json *member = &body->as.children[i];
    bool beaten = variants.count > 0 && rs_str_is(rs_json_key(member), "clip");
    if (!beaten && !number_after(rs_json_key(member), "var_")) continue;
    leave_out(c, member,
              beaten ? "The variants play in place of this clip"
                     : "The variants end at the first missing number, so this one never plays");
    rs_draft_remove(body, member);
  }
  if (variants.count > 0) rs_draft_set(c->arena, body, rs_str_of("variants"), variants);
}

static rs_str type_of(const converter *c, const rs_json *entry) {
  return rs_str_lower(c->arena, rs_str_trim(rs_json_text(rs_json_get(entry, "type"))));
}

/* An entry without its type, in the words of format 2. */
static rs_json body_of(const converter *c, const rs_json *entry) {
  rs_json body = rs_draft_copy(c->arena, entry);
  body.key_span = rs_json_get(entry, "type")->span;
  rs_draft_remove(&body, rs_json_get(&body, "type"));
  rename_clips(&body, rs_str_is(type_of(c, entry), "emotes") ? "animation" : "clip");
  gather_variants(c, &body);
  rs_json *hold = rs_draft_find(&body, rs_str_of("start_at_end"));
  if (hold && (hold->type == RS_JSON_NUMBER || hold->type == RS_JSON_BOOL) && hold->as.number == 0) {
    rs_draft_remove(&body, hold);
  } else if (hold && (hold->type == RS_JSON_NUMBER || hold->type == RS_JSON_BOOL)) {
    *hold = (rs_json){"hold_last_frame", {1}, hold->key_span, hold->span, (uint32_t)strlen("hold_last_frame"), 0,
                      RS_JSON_BOOL};
  }
  return body;
}

/* Entries of one type merge key by key, as files do. */
static void merge_into(const converter *c, rs_json *target, const rs_json *body) {
  RS_EACH_CHILD (member, body) {
    rs_str key = rs_json_key(member);
    rs_json *held = rs_draft_find(target, key);
    if (rs_json_is(held, RS_JSON_OBJECT) && member->type == RS_JSON_OBJECT) {
      merge_into(c, held, member);
    } else if (rs_json_is(held, RS_JSON_ARRAY) && member->type == RS_JSON_ARRAY &&
               rs_word_rank("entries emotes", key)) {
      RS_EACH_CHILD (item, member) rs_draft_append(c->arena, held, *item);
    } else if (target) {
      uint32_t rival = rs_word_rank("variants clip", key);
      if (!held && rival) held = rs_draft_find(target, rs_str_of(rival == 1 ? "clip" : "variants"));
      if (held) {
        rs_report(c->sink, RS_RULE_MOVES_OVERRIDDEN, rs_json_head(held),
                  "This is never used, because a later entry of the same type sets it too");
        rs_help(c->sink, "Keep one of the two");
        rs_relate(c->sink, (rs_place){c->sink->source, rs_json_head(member)}, "this one wins");
      }
      rs_draft_remove(target, held);
      rs_draft_add(c->arena, target, key, *member);
    }
  }
}

static void add_sequence(const converter *c, rs_json *level, const rs_json *body) {
  rs_json *sequence = enter(c, level, "sequence", body);
  RS_EACH_CHILD (member, body) {
    rs_str key = rs_json_key(member);
    bool own = rs_find_member(rs_key_row(RS_KEY_SEQUENCE), key, NULL);
    bool is_behavior = rs_str_is(key, "behavior") && member->type == RS_JSON_STRING;
    rs_draft_set(c->arena, own ? sequence : enter(c, sequence, "defaults", member), key,
                 is_behavior ? rs_draft_text(member, rs_str_lower(c->arena, rs_json_text(member))) : *member);
  }
}

/* sequence_PHASE, sequence_attack_N, and either with _one_handed. */
static void add_phase(const converter *c, rs_json *level, rs_str phase, const rs_json *body) {
  bool one_handed = rs_str_ends_any_case(phase, "_one_handed");
  if (one_handed) phase.length -= (uint32_t)strlen("_one_handed");
  uint32_t step = number_after(phase, "attack_");
  rs_json *target = rs_draft_enter(c->arena, enter(c, level, "animations", body), step ? rs_str_of("attack") : phase,
                                   body, RS_JSON_OBJECT);
  if (step) {
    rs_json *variants = rs_draft_enter(c->arena, target, rs_str_of("variants"), body, RS_JSON_ARRAY);
    for (uint32_t i = rs_json_size(variants); i < step; i++) {
      rs_draft_append(c->arena, variants, rs_draft_like(NULL, RS_JSON_NULL));
    }
    target = variants && variants->count >= step ? (rs_json *)&variants->as.children[step - 1] : NULL;
    if (target && target->type != RS_JSON_OBJECT) *target = rs_draft_like(body, RS_JSON_OBJECT);
  }
  merge_into(c, one_handed ? enter(c, target, "one_handed", body) : target, body);
}

/* The steps of a sequence's attack end at the first gap, as variants do. */
static void close_attack(const converter *c, rs_json *attack) {
  rs_json *variants = rs_draft_find(attack, rs_str_of("variants"));
  if (!rs_json_is(variants, RS_JSON_ARRAY)) return;
  uint32_t kept = 0;
  while (kept < variants->count && variants->as.children[kept].type != RS_JSON_NULL) kept++;
  for (uint32_t i = kept; i < variants->count; i++) {
    const rs_json *step = &variants->as.children[i];
    if (step->type != RS_JSON_NULL) {
      leave_out(c, step, "The steps of an attack end at the first missing number, so this one never plays");
    }
  }
  variants->count = kept;
  if (kept == 0) rs_draft_remove(attack, variants);
}

/* Entries whose type is no action. There may be any number of them, so they wait outside the level, with an index. */
typedef struct {
  rs_json members;
  rs_map indexes;
} strays;

static rs_json *stray_of(const converter *c, strays *all, rs_str type, const rs_json *body) {
  rs_map_entry *known = rs_map_add(c->arena, &all->indexes, type, NULL);
  if (known && !known->value.number &&
      rs_draft_add(c->arena, &all->members, type, rs_draft_like(body, RS_JSON_OBJECT))) {
    known->value.number = all->members.count;
  }
  return known ? (rs_json *)rs_json_at(&all->members, known->value.number - 1) : NULL;
}

static void add_action(const converter *c, rs_json *level, strays *unknown, rs_str type, const rs_json *body) {
  const rs_moves_key *action = rs_find_action(type);
  rs_json *actions = enter(c, level, "animations", body);
  if (!action) {
    merge_into(c, stray_of(c, unknown, type, body), body);
  } else if (action->type == RS_TYPE_LIST) {
    /* One list keeps the order of rules that have different types. */
    rs_str name = rs_str_of(rs_key_row(rs_identity(action))->name);
    rs_draft_append(c->arena, rs_draft_enter(c->arena, actions, name, body, RS_JSON_ARRAY), *body);
  } else {
    merge_into(c, rs_draft_enter(c->arena, actions, rs_str_of(action->name), body, RS_JSON_OBJECT), body);
  }
}

/* What the entries of one level have of a sequence. */
typedef struct {
  bool sequence, idle, attack;
} sequence_parts;

static sequence_parts find_sequence_parts(const converter *c, const rs_json *entries) {
  sequence_parts has = {0};
  RS_EACH_CHILD (entry, entries) {
    rs_str type = type_of(c, entry);
    has.sequence |= rs_same_folded(type, rs_str_of("item_sequence"));
    has.idle |= rs_str_has_prefix(type, "sequence_idle");
    has.attack |= rs_str_has_prefix(type, "sequence_attack");
  }
  return has;
}

/* In format 2, "idle" and "attack" each name both an action and a phase. NULL when the entry has a place. */
static const char *why_left_out(rs_str type, sequence_parts has) {
  if (type.length == 0) return "This entry has no \"type\", so it plays nothing";
  if (!has.sequence) {
    return rs_str_has_prefix(type, "sequence_") ? "This phase plays nothing without an \"item_sequence\" entry" : NULL;
  }
  bool replaced = (has.idle && rs_str_is(type, "idle")) || (has.attack && rs_str_is(type, "attack"));
  return replaced ? "The sequence has a phase that plays in place of this action" : NULL;
}

static void add_entries(const converter *c, rs_json *level, const rs_json *entries, bool in_defaults) {
  if (entries->type != RS_JSON_ARRAY) {
    leave_out(c, entries, "This must be a list of entries");
    return;
  }
  sequence_parts has = find_sequence_parts(c, entries);
  strays unknown = {.members.type = RS_JSON_OBJECT};
  RS_EACH_CHILD (entry, entries) {
    rs_str type = type_of(c, entry);
    if (why_left_out(type, has)) {
      leave_out(c, entry, why_left_out(type, has));
      continue;
    }
    rs_json body = body_of(c, entry);
    bool proximity = rs_same_folded(type, rs_str_of("proximity_camera"));
    if (rs_same_folded(type, rs_str_of("item_sequence"))) {
      add_sequence(c, level, &body);
    } else if (rs_str_has_prefix(type, "sequence_")) {
      add_phase(c, level, rs_str_from(type, (uint32_t)strlen("sequence_")), &body);
    } else if (in_defaults && (proximity || rs_same_folded(type, rs_str_of("bow_and_crossbow_camera_fix")))) {
      merge_into(c, enter(c, enter(c, c->root, "cameras", &body), proximity ? "proximity" : "aiming", &body), &body);
    } else if (in_defaults && rs_str_is(type, "emotes")) {
      merge_into(c, enter(c, c->root, "emotes", &body), &body);
    } else {
      add_action(c, level, &unknown, type, &body);
    }
  }
  rs_json *actions = rs_draft_find(level, rs_str_of("animations"));
  close_attack(c, rs_draft_find(actions, rs_str_of("attack")));
  RS_EACH_CHILD (stray, &unknown.members) rs_draft_add(c->arena, actions, rs_json_key(stray), *stray);
}

static void report_unread(const converter *c, const rs_json *member, const char *keys) {
  rs_speller speller = {.word = rs_json_key(member)};
  rs_offer_words(&speller, keys);
  leave_out(c, member, "The older layout does not read this key");
  rs_suggest(c->sink, &speller, NULL);
}

static void add_level_key(const converter *c, rs_json *level, const rs_json *member) {
  rs_json copy = rs_draft_copy(c->arena, member);
  rename_clips(&copy, "clip");
  rs_draft_set(c->arena, level, rs_json_key(member), copy);
}

static rs_json convert_level(const converter *c, const rs_json *older) {
  rs_json level = rs_draft_like(older, RS_JSON_OBJECT);
  if (older->type != RS_JSON_OBJECT) leave_out(c, older, "This must be an object with \"customAnimation\"");
  RS_EACH_CHILD (member, older->type == RS_JSON_OBJECT ? older : NULL) {
    if (rs_str_is(rs_json_key(member), "customAnimation")) {
      add_entries(c, &level, member, false);
    } else if (rs_word_rank("static_when_using camera better_combat", rs_json_key(member))) {
      add_level_key(c, &level, member);
    } else {
      report_unread(c, member, "customAnimation static_when_using camera better_combat");
    }
  }
  return level;
}

static void convert_levels(const converter *c, const char *key, const rs_json *older) {
  if (older->type != RS_JSON_OBJECT) {
    leave_out(c, older, "This must be an object");
    return;
  }
  rs_json levels = rs_draft_like(older, RS_JSON_OBJECT);
  RS_EACH_CHILD (member, older) rs_draft_add(c->arena, &levels, rs_json_key(member), convert_level(c, member));
  rs_draft_add(c->arena, c->root, rs_str_of(key), levels);
}

const rs_json *rs_convert_older(rs_sink *sink, rs_arena *arena, const rs_json *root) {
  enum { ENTRIES = 1, STATIC, COMBAT, EMPTY_HAND, GROUPS, ITEMS, VARIABLES, SCHEMA };
  static const char KEYS[] =
      "default_animations static_when_using better_combat emptyHand item itemSpecific variables $schema";
  converter c = {sink, arena, RS_NEW(arena, rs_json)};
  if (!c.root) return NULL;
  *c.root = rs_draft_like(root, RS_JSON_OBJECT);
  rs_draft_add(arena, c.root, rs_str_of("format_version"), (rs_json){.type = RS_JSON_NUMBER, .as.number = 2});
  enter(&c, c.root, "defaults", root); /* It keeps its place in the file while it is filled. */
  rs_json defaults = rs_draft_like(root, RS_JSON_OBJECT);
  RS_EACH_CHILD (member, root) {
    switch (rs_word_rank(KEYS, rs_json_key(member))) {
      case ENTRIES: add_entries(&c, &defaults, member, true); break;
      case STATIC:
      case COMBAT: add_level_key(&c, &defaults, member); break;
      case EMPTY_HAND: rs_draft_add(arena, c.root, rs_str_of("empty_hand"), convert_level(&c, member)); break;
      case GROUPS: convert_levels(&c, "item_groups", member); break;
      case ITEMS: convert_levels(&c, "items", member); break;
      case VARIABLES:
      case SCHEMA: rs_draft_add(arena, c.root, rs_json_key(member), *member); break;
      default: report_unread(&c, member, KEYS);
    }
  }
  const rs_json *placed = rs_draft_set(arena, c.root, rs_str_of("defaults"), defaults);
  if (defaults.count == 0) rs_draft_remove(c.root, placed);
  return c.root;
}
