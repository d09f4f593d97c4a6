#include "moves/bind.h"

#include "json/draft.h"
#include "moves/groups.h"
#include "moves/keys.h"

static bool refuse(rs_binder *b, rs_str cause, const rs_speller *speller, rs_str otherwise) {
  b->refusal = cause;
  b->remedy = speller && speller->best.length > 0
                  ? rs_str_format(b->arena, "Did you mean \"%.*s\"?", RS_SHOW(speller->best))
                  : otherwise;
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
    bool leads_to_clips = member->type == RS_TYPE_CLIP ||
                          (rs_id_of(member) != RS_KEY_DYNAMICS && member->type >= RS_TYPE_OBJECT && !member->family);
    if (!leads_to_clips || member->flags & RS_KEY_IS_DISPUTED || rs_identity(member) == RS_KEY_ONE_HANDED) continue;
    *list = rs_str_format(arena, "%.*s%s%s", RS_WHOLE(*list), list->length ? ", " : "", member->name);
  }
}

static bool refuse_key(rs_binder *b, const rs_moves_key *owner, rs_str name) {
  rs_speller speller = {.word = name};
  rs_str list = {0};
  rs_offer_members(&speller, owner);
  list_clip_keys(b->arena, owner, &list);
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

static bool set_clip(rs_binder *b, rs_json *parent, rs_str name, const rs_moves_key *key, bool again) {
  rs_json clip = rs_draft_text(NULL, b->clip);
  if (rs_identity(key) == RS_KEY_VARIANTS) {
    rs_draft_remove(parent, rs_draft_find(parent, rs_str_of("clip")));
    if (!again) rs_draft_remove(parent, rs_draft_find(parent, name));
    rs_draft_append(b->arena, rs_draft_enter(b->arena, parent, name, NULL, RS_JSON_ARRAY), clip);
    return true;
  }
  bool is_entry = shape_of(key)->type == RS_TYPE_ENTRY && shape_of(key)->takes & RS_TAKES_CLIP;
  if (key->type != RS_TYPE_CLIP && !is_entry && !(key->flags & RS_KEY_IS_ONLY_PHASE)) {
    return refuse_key(b, shape_of(key), (rs_str){0});
  }
  if (again) {
    return refuse(b, rs_str_of("That key is bound twice"), NULL,
                  rs_str_of("For a combo, bind attack.variants once for each clip"));
  }
  rs_json *held = rs_draft_find(parent, name);
  if (rs_json_is(held, RS_JSON_OBJECT)) {
    parent = held;
    name = rs_str_of("clip");
  }
  if (rs_str_is(name, "clip")) rs_draft_remove(parent, rs_draft_find(parent, rs_str_of("variants")));
  rs_draft_set(b->arena, parent, name, clip);
  return true;
}

static bool bind_emote(rs_binder *b, rs_str id) {
  rs_json *entries =
      rs_draft_enter(b->arena, enter(b, b->root, rs_str_of("emotes")), rs_str_of("entries"), NULL, RS_JSON_ARRAY);
  rs_json *emote = NULL;
  RS_EACH_CHILD (entry, entries) {
    if (rs_str_equal(rs_json_text(rs_json_get(entry, "id")), id)) emote = (rs_json *)entry;
  }
  if (!emote) emote = rs_draft_append(b->arena, entries, rs_draft_like(NULL, RS_JSON_OBJECT));
  rs_draft_set(b->arena, emote, rs_str_of("id"), rs_draft_text(NULL, id));
  rs_draft_set(b->arena, emote, rs_str_of("animation"), rs_draft_text(NULL, b->clip));
  return true;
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

static bool bind_path(rs_binder *b, rs_level level, rs_json *parent, rs_str path, bool again) {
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
  b->on_arm = key->flags & RS_KEY_IS_HELD && !(rs_id_of(key) == RS_KEY_IDLE && level == RS_LEVEL_DEFAULTS);
  rs_str name = key_in(parent, rs_str_of(key->name));
  while (rs_is_read_at(key, level) && path.length > 0) {
    parent = enter(b, parent, name);
    name = rs_str_split(&path, '.');
    const rs_moves_key *member = rs_find_member(shape_of(key), name, NULL);
    if (!member) return refuse_key(b, shape_of(key), name);
    key = member;
  }
  return rs_is_read_at(key, level) ? set_clip(b, parent, name, key, again) : refuse_level(b, key, level);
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
  bool again = rs_map_put(b->arena, &b->bound, target, b);
  if (start == 0 && rs_str_has_prefix(target, "emotes.")) {
    return bind_emote(b, rs_str_from(target, (uint32_t)strlen("emotes.")));
  }
  rs_level level;
  rs_json *holder;
  if (!enter_level(b, rs_str_slice(target, 0, start ? start - 1 : 0), &level, &holder)) return false;
  return bind_path(b, level, enter(b, holder, rs_str_of("animations")), rs_str_from(target, start), again);
}
