/* Walks the objects, lists and maps of a compat file along the table of keys. */
#include "moves/reader.h"

#include "base/lines.h"
#include "moves/groups.h"
#include "output/ids.h"

rs_value *rs_new_value(const rs_compat_reader *r, const rs_moves_key *key, const rs_json *json) {
  rs_value *value = RS_NEW(r->arena, rs_value);
  if (value) {
    *value = (rs_value){.key = key,
                        .file = r->file,
                        .json = json,
                        .line = rs_line_at(r->lines, rs_json_head(json).start),
                        .level = r->level,
                        .in_sequence = r->in_sequence};
  }
  return value;
}

void rs_read_unused(const rs_compat_reader *r, const rs_moves_key *key, const rs_json *json) {
  rs_compat_reader quiet = *r;
  quiet.unread = true;
  uint32_t kept = r->sink->found.count;
  rs_read_value(&quiet, key, json);
  for (uint32_t i = kept; i < r->sink->found.count; i++) {
    rs_diagnostic finding = r->sink->found.items[i];
    if (finding.drops_file || finding.rule == RS_RULE_MOVES_MAY_DROP || finding.rule == RS_RULE_MOVES_NO_NEWER_FORM) {
      r->sink->found.items[kept++] = finding;
    }
  }
  r->sink->found.count = kept;
}

static void adopt(const rs_compat_reader *r, rs_value *owner, rs_value *part) {
  rs_adopt_part(r->sink, r->arena, owner, part);
}

static void report_disputed(const rs_compat_reader *r, const rs_moves_key *key, rs_span span) {
  if (!(key->flags & RS_KEY_IS_DISPUTED) || r->unread) return;
  rs_may_drop(r, span, "The mod's manual does not allow \"%s\" here, though some versions read it", key->name);
  rs_help(r->sink, "Delete it, unless you have seen your version load the file");
}

static bool is_camera_number(const rs_moves_key *shape, const rs_json *member) {
  return shape->takes & RS_TAKES_CAMERA && rs_find_member(rs_key_row(RS_KEY_CAMERA), rs_json_key(member), NULL);
}

/* The numbers of a camera stray together, so the first speaks for all. */
static void refuse_camera_number(const rs_compat_reader *r, const rs_value *owner, const rs_moves_key *shape,
                                 const rs_json *member) {
  RS_EACH_CHILD (earlier, owner->json) {
    if (earlier < member && is_camera_number(shape, earlier)) return;
  }
  rs_report(r->sink, RS_RULE_MOVES_UNREAD_KEY, member->key_span,
            "The numbers of a camera do nothing outside a \"camera\" block");
  rs_help(r->sink, "Put them into \"camera\": { ... }");
}

/* Returns the row that a misspelt or malformed member was meant to be, or NULL. */
static const rs_moves_key *read_member(const rs_compat_reader *r, rs_value *owner, const rs_moves_key *shape,
                                       const rs_json *member) {
  const rs_moves_key *key = rs_find_member(shape, rs_json_key(member), NULL);
  if (!key && is_camera_number(shape, member)) {
    refuse_camera_number(r, owner, shape, member);
    return rs_key_row(RS_KEY_CAMERA);
  }
  if (!key) return rs_refuse_member(r, shape, member);
  rs_key_id id = rs_id_of(key);
  if (id == RS_KEY_FORMAT_VERSION || id == RS_KEY_SCHEMA) return NULL;
  if (!rs_is_read_at(key, r->level)) {
    rs_refuse_level(r, key, member);
  } else if (id == RS_KEY_ONE_HANDED && member->type == RS_JSON_OBJECT && rs_is_action_shape(shape)) {
    rs_drop(r, RS_RULE_MOVES_MISPLACED_KEY, member, member->key_span, "\"one_handed\" is an object outside a sequence");
    rs_help(r->sink, "Write only the clip's name; settings of its own are for the phases of a sequence");
  } else {
    rs_value *value = rs_read_value(r, key, member);
    /* In a strict shape, the lack of a member is graver than its wrong type. */
    if (!value) return shape->flags & RS_KEY_IS_STRICT ? NULL : key;
    report_disputed(r, key, member->key_span);
    adopt(r, owner, value);
  }
  return NULL;
}

/* A key beats its aliases, and an alias those after it. So they are read last first. Returns whether a slip has taken
 * a member that the object needs. */
static bool read_members(const rs_compat_reader *r, rs_value *owner, const rs_moves_key *shape, const rs_json *object) {
  enum { LAST_ALIAS = 2 };
  bool lost_needed = false;
  for (uint32_t turn = LAST_ALIAS + 1; turn-- > 0;) {
    RS_EACH_CHILD (member, object) {
      uint32_t rank = 0;
      rs_find_member(shape, rs_json_key(member), &rank);
      const rs_moves_key *meant = rank == turn ? read_member(r, owner, shape, member) : NULL;
      if (!meant) continue;
      owner->has_slip = true;
      lost_needed |= rs_id_of(meant) == shape->needs || (meant->type == RS_TYPE_CLIP && !meant->family);
    }
  }
  return lost_needed;
}

static void read_short_form(const rs_compat_reader *r, rs_value *owner, const rs_moves_key *shape,
                            const rs_json *json) {
  const rs_moves_key *clip = rs_find_member(shape, rs_str_of("clip"), NULL);
  if (clip && clip->family) {
    adopt(r, owner, rs_read_scalar(r, clip, json));
    return;
  }
  owner->has_slip = true;
  const rs_moves_key *example = rs_next_member(shape, NULL);
  RS_EACH_MEMBER (member, shape) {
    if (member->type == RS_TYPE_CLIP && !member->family && (example->type != RS_TYPE_CLIP || example->family)) {
      example = member;
    }
  }
  rs_report(r->sink, RS_RULE_MOVES_IGNORED_VALUE, json->span,
            "%.*s takes an object and not a clip's name, so this plays nothing", RS_WHOLE(rs_title_of(r, shape, json)));
  rs_help(r->sink, "Write an object with keys such as \"%s\"",
          rs_id_of(shape) == RS_KEY_WALKING || rs_id_of(shape) == RS_KEY_CRAWLING ? "directions" : example->name);
}

static void read_one_influence(const rs_compat_reader *r, rs_value *owner, const rs_json *json) {
  rs_value *walk = rs_read_scalar(r, rs_key_row(RS_KEY_INFLUENCE_WALK), json);
  for (rs_key_id id = RS_KEY_INFLUENCE_WALK; walk && id <= RS_KEY_INFLUENCE_JUMP; id++) {
    rs_value *part = rs_new_value(r, rs_key_row(id), json);
    if (part) part->number = walk->number;
    adopt(r, owner, part);
  }
}

/* What a rule, a candidate, an overlay or an emote lacks to be used. NULL when nothing. */
static const char *lack_of(const rs_value *value, const rs_moves_key *shape) {
  const rs_value *needed = shape->needs ? rs_part_of(value, shape->needs) : NULL;
  if (shape->needs && (!needed || (needed->key->type == RS_TYPE_LIST && needed->parts.count == 0))) {
    return shape->needs == RS_KEY_ENTITIES ? "\"entities\""
           : shape->needs == RS_KEY_CLIP   ? "\"clip\""
                                           : "\"animation\"";
  }
  if (rs_id_of(shape) == RS_KEY_RIDE && !rs_part_of(value, RS_KEY_RIDE_POSE) && !rs_part_of(value, RS_KEY_RIDE_IDLE) &&
      !rs_part_of(value, RS_KEY_RIDE_MOVING)) {
    return "\"pose\", \"idle\" or \"moving\"";
  }
  bool plays = rs_part_of(value, RS_KEY_BIOME_POSE) || rs_part_of(value, RS_KEY_BIOME_EVENT);
  return rs_id_of(shape) == RS_KEY_BIOME_RULE && !plays ? "\"pose\" or \"event\"" : NULL;
}

static void report_lack(const rs_compat_reader *r, const rs_moves_key *shape, const rs_json *json, const char *lack) {
  if (shape->flags & RS_KEY_IS_STRICT) {
    rs_drop(r, RS_RULE_MOVES_MISSING_KEY, json, rs_json_head(json), "This %s has no %s", shape->name, lack);
  } else {
    rs_report(r->sink, RS_RULE_MOVES_SKIPPED, rs_json_head(json),
              "This %s has no %s, so the game skips it without a word", shape->name, lack);
  }
  rs_help(r->sink, "Add %s, or delete the %s", lack, shape->name);
}

rs_value *rs_read_object(const rs_compat_reader *r, const rs_moves_key *key, const rs_moves_key *shape,
                         const rs_json *json) {
  rs_value *value = rs_new_value(r, key, json);
  if (!value) return NULL;
  bool explained = false;
  if (json->type == RS_JSON_OBJECT) {
    if (rs_is_action_shape(shape)) rs_screen_action(r, shape, json);
    explained = read_members(r, value, shape, json);
  } else if (shape->type == RS_TYPE_ENTRY && rs_str_trim(rs_json_text(json)).length > 0) {
    read_short_form(r, value, shape, json);
    explained = true;
  } else if (shape->type == RS_TYPE_INFLUENCE) {
    read_one_influence(r, value, json);
  } else {
    rs_refuse_type(r, shape, json, shape->type == RS_TYPE_ENTRY ? "a clip's name or an object" : "an object");
    return NULL;
  }
  const char *lack = lack_of(value, shape);
  if (lack && !explained) report_lack(r, shape, json, lack);
  return lack || (shape->type == RS_TYPE_INFLUENCE && json->type != RS_JSON_OBJECT && value->parts.count == 0) ? NULL
                                                                                                               : value;
}

static rs_value *read_list(const rs_compat_reader *r, const rs_moves_key *key, const rs_json *json) {
  if (json->type != RS_JSON_ARRAY && !(key->flags & RS_KEY_IS_SINGLE)) {
    rs_refuse_type(r, key, json, "a list");
    return NULL;
  }
  rs_value *list = rs_new_value(r, key, json);
  const rs_moves_key *item = rs_next_member(key, NULL);
  if (list && json->type != RS_JSON_ARRAY) {
    adopt(r, list, rs_read_value(r, item, json));
  } else if (list) {
    RS_EACH_CHILD (child, json) adopt(r, list, rs_read_value(r, item, child));
  }
  return list;
}

static void check_group_name(const rs_compat_reader *r, const rs_json *member) {
  rs_str written = rs_json_key(member);
  if (rs_find_group(written) < RS_GROUP_COUNT) return;
  rs_speller speller = rs_spell_group(r->arena, written);
  rs_report(r->sink, RS_RULE_MOVES_UNKNOWN_GROUP, member->key_span,
            "\"%.*s\" is not a known item group, so no item matches it", RS_SHOW(written));
  rs_suggest(r->sink, &speller,
             rs_str_find(written, ':') < written.length
                 ? "An exact id goes under \"items\""
                 : "Use a group such as SWORD, or \"_\" for the items that have none");
}

static void check_item_id(const rs_compat_reader *r, const rs_json *member) {
  rs_str id = rs_json_key(member);
  if (rs_is_full_id(id, "")) return;
  bool bare = rs_str_find(id, ':') == id.length;
  rs_report(r->sink, RS_RULE_MOVES_BAD_ID, member->key_span, "\"%.*s\" %s, so no item matches it", RS_SHOW(id),
            bare ? "has no namespace" : "is not an exact id in lower case");
  if (rs_str_find(id, '*') < id.length || rs_str_has_prefix(id, "#")) {
    rs_help(r->sink, "Wildcards and tags are not read here; name each item, or use \"item_groups\"");
  } else {
    rs_help(r->sink, "Write an id such as \"%s%.*s\"", bare ? "minecraft:" : "", RS_SHOW(rs_str_lower(r->arena, id)));
  }
}

/* The name under which a member of a map is kept. False when it is not read. */
static bool name_member(const rs_compat_reader *r, const rs_moves_key *map, const rs_json *member, rs_str *name) {
  *name = rs_json_key(member);
  switch (rs_id_of(map)) {
    case RS_KEY_ITEM_GROUPS:
      check_group_name(r, member);
      *name = rs_group_name(r->arena, *name);
      return true;
    case RS_KEY_ITEMS: check_item_id(r, member); return true;
    case RS_KEY_VARIABLE_SET:
      *name = rs_str_lower(r->arena, *name);
      if (rs_is_variable_name(*name)) return true;
      rs_report(r->sink, RS_RULE_MOVES_UNREAD_KEY, member->key_span,
                "\"%.*s\" is ignored, because it does not begin with var. or varb.", RS_SHOW(*name));
      rs_help(r->sink, "Name a number var.NAME, and a switch varb.NAME");
      return false;
    default:
      if (rs_str_find(*name, ':') < name->length && name->text[0] != ':') return true;
      rs_drop(r, RS_RULE_MOVES_BAD_VALUE, member, member->key_span, "The id \"%.*s\" has no namespace", RS_SHOW(*name));
      rs_help(r->sink, "Write \"bettercombat%s%.*s\"", rs_str_has_prefix(*name, ":") ? "" : ":", RS_SHOW(*name));
      rs_read_unused(r, rs_next_member(map, NULL), member);
      return false;
  }
}

static rs_value *read_map(const rs_compat_reader *r, const rs_moves_key *key, const rs_json *json) {
  if (json->type != RS_JSON_OBJECT) {
    rs_refuse_type(r, key, json, "an object");
    return NULL;
  }
  rs_value *map = rs_new_value(r, key, json);
  RS_EACH_CHILD (member, json) {
    rs_str name;
    rs_value *part =
        map && name_member(r, key, member, &name) ? rs_read_value(r, rs_next_member(key, NULL), member) : NULL;
    if (part) part->name = name;
    adopt(r, map, part);
  }
  return map;
}

static rs_value *read_actions(const rs_compat_reader *r, const rs_moves_key *key, const rs_json *json) {
  if (json->type != RS_JSON_OBJECT) return rs_read_object(r, key, key, json);
  rs_value *actions = rs_new_value(r, key, json);
  RS_EACH_CHILD (member, json) {
    if (actions) adopt(r, actions, rs_read_action(r, member));
  }
  return actions;
}

rs_value *rs_read_value(const rs_compat_reader *r, const rs_moves_key *key, const rs_json *json) {
  rs_compat_reader inner = *r;
  switch (rs_id_of(key)) {
    case RS_KEY_ANIMATIONS: return read_actions(r, key, json);
    case RS_KEY_CRAWL_DIRECTIONS: inner.candidates = RS_IN_CRAWL; break;
    case RS_KEY_EMPTY_HAND: inner.level = RS_LEVEL_EMPTY_HAND; break;
    case RS_KEY_GROUP:
    case RS_KEY_ITEM:
      inner.level = rs_id_of(key) == RS_KEY_ITEM ? RS_LEVEL_ITEM : RS_LEVEL_GROUP;
      inner.in_sequence = rs_json_get(json, "sequence");
      break;
    case RS_KEY_SEQUENCE:
      if (json->type != RS_JSON_OBJECT || rs_json_get(json, "behavior")) break;
      rs_may_drop(r, rs_json_head(json), "This sequence has no \"behavior\"");
      rs_help(r->sink, "Add one of: %.*s", RS_WHOLE(rs_list_words(r->arena, rs_key_row(RS_KEY_BEHAVIOR)->choices)));
      break;
    default: break;
  }
  if (!rs_has_parts(key)) return rs_read_scalar(r, key, json);
  if (key->type == RS_TYPE_LIST) return read_list(r, key, json);
  return key->type == RS_TYPE_MAP ? read_map(r, key, json) : rs_read_object(&inner, key, key, json);
}
