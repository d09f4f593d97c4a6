#include "moves/bind.h"

#include "json/draft.h"
#include "moves/groups.h"
#include "moves/keys.h"
#include "output/ids.h"

static const char COMBO[] = "For a combo, bind attack.variants once for each clip";

static bool refuse(rs_binder *b, rs_str cause, const rs_speller *speller, rs_str otherwise) {
  b->refusal = cause;
  b->remedy = speller && speller->best.length > 0 ? rs_suggestion(b->arena, speller, NULL) : otherwise;
  return false;
}

/* The member whose name folds to the same as `name`, so that a binding meets what --compat wrote. */
static rs_str key_in(const rs_json *object, rs_str name) {
  RS_EACH_CHILD (member, object) {
    if (rs_same_folded(rs_json_key(member), name)) return rs_json_key(member);
  }
  return name;
}

/* A clip's name that stands where the object has to be becomes its "clip". */
static rs_json *enter(rs_binder *b, rs_json *parent, rs_str key) {
  const rs_json *held = rs_draft_find(parent, key);
  rs_json before = held ? *held : (rs_json){0};
  rs_json *object = rs_draft_enter(b->arena, parent, key, NULL, RS_JSON_OBJECT);
  if (before.type == RS_JSON_STRING) rs_draft_add(b->arena, object, rs_str_of("clip"), before);
  return object;
}

static bool enter_level(rs_binder *b, rs_str name, rs_level *level, rs_json **object) {
  if (name.length == 0 || rs_word_rank("defaults empty_hand", name)) {
    *level = rs_str_is(name, "empty_hand") ? RS_LEVEL_EMPTY_HAND : RS_LEVEL_DEFAULTS;
    *object = enter(b, b->root, rs_str_of(rs_level_names[*level]));
  } else if (rs_is_full_id(name, "")) {
    *level = RS_LEVEL_ITEM;
    *object = enter(b, enter(b, b->root, rs_str_of("items")), name);
  } else if (rs_find_group(name) < RS_GROUP_COUNT) {
    *level = RS_LEVEL_GROUP;
    rs_json *groups = enter(b, b->root, rs_str_of("item_groups"));
    *object = enter(b, groups, key_in(groups, rs_str_of(rs_groups[rs_find_group(name)].name)));
  } else {
    rs_speller speller = rs_spell_group(b->arena, name);
    rs_speller_offer(&speller, rs_str_of("empty_hand"));
    return refuse(
        b, rs_str_format(b->arena, "\"%.*s\" is not a level", RS_SHOW(name)), &speller,
        rs_str_of("Write a group such as SWORD, an id with its namespace such as minecraft:trident, or empty_hand"));
  }
  return true;
}

/* Adds the keys below `key` that take a clip. */
static void list_clip_keys(rs_arena *arena, const rs_moves_key *key, rs_str *list) {
  RS_EACH_MEMBER (member, key) {
    bool leads_to_clips = member->type == RS_TYPE_CLIP || rs_id_of(member) == RS_KEY_VARIANTS ||
                          (rs_has_parts(member) && !member->family);
    if (!leads_to_clips || member->flags & RS_KEY_IS_DISPUTED || rs_identity(member) == RS_KEY_ONE_HANDED) continue;
    *list = rs_with_comma(arena, *list, rs_str_of(member->name));
  }
}

static bool refuse_key(rs_binder *b, const rs_moves_key *owner, rs_str name) {
  rs_speller speller = {.word = name};
  rs_str list = {0};
  if (rs_identity(owner) == RS_KEY_VARIANTS || rs_str_has_prefix(name, "variants[")) {
    return refuse(b, rs_str_of("Variants have no numbers"), NULL, rs_str_of(COMBO));
  }
  rs_offer_members(&speller, owner);
  if (owner->type != RS_TYPE_LIST) list_clip_keys(b->arena, owner, &list);
  rs_str cause = name.length > 0
                     ? rs_str_format(b->arena, "\"%s\" has no key \"%.*s\" for a clip", owner->name, RS_SHOW(name))
                     : rs_str_format(b->arena, "\"%s\" does not take a clip by itself", owner->name);
  return refuse(b, cause, &speller,
                list.length > 0 ? rs_str_format(b->arena, "Go on, after a dot, with one of: %.*s", RS_WHOLE(list))
                                : rs_str_of("Settings go in a file for --compat"));
}

/* The row that has the members of a key: of a direction, its candidate. */
static const rs_moves_key *shape_of(const rs_moves_key *key) {
  return key->flags & RS_KEY_IS_SINGLE ? rs_next_member(key, NULL) : key;
}

/* What an earlier binding wrote has no place in the file of --compat. */
static bool is_bound(const rs_json *value) { return value && value->type != RS_JSON_OBJECT && value->span.end == 0; }

/* Removes what the file has for `key`, under any of its names. An object has a clip or variants, and not both. */
static bool clear(rs_binder *b, rs_json *object, const rs_moves_key *shape, const rs_moves_key *key) {
  bool is_variants = rs_identity(key) == RS_KEY_VARIANTS;
  for (uint32_t i = rs_json_size(object); i-- > 0;) {
    const rs_json *member = &object->as.children[i];
    const rs_moves_key *row = rs_find_member(shape, rs_json_key(member), NULL);
    if (!row || !rs_are_rivals(rs_identity(row), rs_identity(key))) continue;
    if (!is_bound(member)) {
      rs_draft_remove(object, member);
    } else if (!is_variants || row != key) {
      return refuse(b, rs_str_of("That key is bound twice"), NULL, rs_str_of(COMBO));
    }
  }
  return true;
}

/* `shape` is the row that has the members of `parent`. */
static bool set_clip(rs_binder *b, rs_json *parent, const rs_moves_key *shape, rs_str name, const rs_moves_key *key) {
  bool is_variants = rs_identity(key) == RS_KEY_VARIANTS;
  bool is_entry = rs_takes_clip_name(shape_of(key));
  if (key->type != RS_TYPE_CLIP && !is_entry && !is_variants) return refuse_key(b, shape_of(key), (rs_str){0});
  rs_json *held = rs_draft_find(parent, name);
  if (is_entry && rs_json_is(held, RS_JSON_OBJECT)) {
    return set_clip(b, held, shape_of(key), rs_str_of("clip"), rs_key_row(RS_KEY_CLIP));
  }
  if (!clear(b, parent, shape, key)) return false;
  rs_json clip = rs_draft_text(NULL, b->clip);
  if (is_variants) {
    rs_draft_append(b->arena, rs_draft_enter(b->arena, parent, name, NULL, RS_JSON_ARRAY), clip);
  } else {
    rs_draft_set(b->arena, parent, name, clip);
  }
  return true;
}

static bool bind_emote(rs_binder *b, rs_str id) {
  if (id.length == 0) {
    return refuse(b, rs_str_of("The emote has no id"), NULL,
                  rs_str_of("Write emotes.ID=CLIP, as in emotes.wave=my_wave"));
  }
  rs_json *entries =
      rs_draft_enter(b->arena, enter(b, b->root, rs_str_of("emotes")), rs_str_of("entries"), NULL, RS_JSON_ARRAY);
  rs_json *emote = NULL;
  RS_EACH_CHILD (entry, entries) {
    if (rs_str_equal(rs_json_text(rs_json_get(entry, "id")), id)) emote = (rs_json *)entry;
  }
  if (!emote) emote = rs_draft_append(b->arena, entries, rs_draft_like(NULL, RS_JSON_OBJECT));
  rs_draft_set(b->arena, emote, rs_str_of("id"), rs_draft_text(NULL, id));
  return set_clip(b, emote, rs_key_row(RS_KEY_EMOTE), rs_str_of("animation"), rs_key_row(RS_KEY_EMOTE_CLIP));
}

rs_str rs_usual_behavior(rs_arena *arena, rs_str holder) {
  rs_group group = rs_is_full_id(holder, "") ? rs_group_of_item(holder) : rs_find_group(holder);
  for (rs_str rest = rs_str_lower(arena, rs_str_of(group < RS_GROUP_COUNT ? rs_groups[group].name : ""));
       rest.length > 0;) {
    rs_str word = rs_str_split(&rest, '_');
    if (rs_word_rank(rs_key_row(RS_KEY_BEHAVIOR)->choices, word)) return word;
  }
  return (rs_str){0};
}

/* A phase plays only in a sequence, and a turn only once it is enabled. */
static void switch_on(rs_binder *b, rs_json *holder, const rs_moves_key *action) {
  if (rs_id_of(action) == RS_KEY_TURN_IN_PLACE) {
    rs_json *actions = enter(b, holder, rs_str_of("animations"));
    rs_json *turn = enter(b, actions, key_in(actions, rs_str_of(action->name)));
    if (rs_json_get(turn, "enabled")) return;
    rs_draft_add(b->arena, turn, rs_str_of("enabled"), (rs_json){.type = RS_JSON_BOOL, .as.number = 1});
  } else if (holder && action->flags & RS_KEY_IS_ONLY_PHASE && !rs_json_get(holder, "sequence")) {
    rs_str behavior = rs_usual_behavior(b->arena, rs_json_key(holder));
    if (behavior.length == 0) return;
    rs_draft_add(b->arena, enter(b, holder, rs_str_of("sequence")), rs_str_of("behavior"),
                 rs_draft_text(NULL, behavior));
  }
}

static bool refuse_level(rs_binder *b, const rs_moves_key *key, rs_level level) {
  return refuse(b,
                rs_str_format(b->arena, "The game does not read \"%s\" from %s%s", key->name,
                              level <= RS_LEVEL_GROUP ? "an item or a group" : "",
                              level <= RS_LEVEL_GROUP ? "" : rs_level_names[level]),
                NULL,
                rs_str_of(rs_is_read_at(key, RS_LEVEL_DEFAULTS) ? "Leave the level out"
                                                                : "Put a group or an item in front, as in BOW:charge"));
}

static bool bind_path(rs_binder *b, rs_level level, rs_json *holder, rs_str path) {
  rs_speller speller = {.word = rs_str_split(&path, '.')};
  const rs_moves_key *key = rs_find_action(speller.word);
  if (!key) {
    rs_offer_members(&speller, rs_key_row(RS_KEY_ANIMATIONS));
    return refuse(b, rs_str_format(b->arena, "\"%.*s\" is not an action", RS_SHOW(speller.word)), &speller,
                  rs_str_of("\"rigsmith explain\" without --action lists them"));
  }
  if (key->type == RS_TYPE_LIST) {
    return refuse(b, rs_str_of("A rule needs more than a clip"), NULL, rs_str_of("Write it in a file for --compat"));
  }
  b->on_arm = rs_is_for_arm(key, level);
  switch_on(b, holder, key);
  rs_json *parent = enter(b, holder, rs_str_of("animations"));
  const rs_moves_key *shape = rs_key_row(RS_KEY_ANIMATIONS);
  rs_str name = key_in(parent, rs_str_of(key->name));
  while (rs_is_read_at(key, level) && path.length > 0) {
    parent = enter(b, parent, name);
    name = rs_str_split(&path, '.');
    shape = shape_of(key);
    key = shape->type == RS_TYPE_LIST ? NULL : rs_find_member(shape, name, NULL);
    if (!key) return refuse_key(b, shape, name);
  }
  return rs_is_read_at(key, level) ? set_clip(b, parent, shape, name, key) : refuse_level(b, key, level);
}

bool rs_bind(rs_binder *b, rs_str binding) {
  b->clip = binding;
  b->on_arm = false;
  rs_str target = rs_str_trim(rs_str_split(&b->clip, '='));
  if (target.length == 0 || b->clip.length == 0) {
    return refuse(b, rs_str_of("It needs a key and a clip"), NULL,
                  rs_str_of("Write [LEVEL:]KEY=CLIP, as in idle=my_idle or SWORD:attack=my_slash"));
  }
  uint32_t start = target.length;
  while (start > 0 && target.text[start - 1] != ':') start--;
  if (start == 0 && rs_str_has_prefix(target, "emotes.")) {
    return bind_emote(b, rs_str_from(target, (uint32_t)strlen("emotes.")));
  }
  rs_level level;
  rs_json *holder;
  if (!enter_level(b, rs_str_slice(target, 0, start ? start - 1 : 0), &level, &holder)) return false;
  return bind_path(b, level, holder, rs_str_from(target, start));
}
