#include "moves/form/fields.h"

#include "json/splice.h"
#include "moves/bind.h"
#include "moves/groups.h"

static rs_way named(rs_str name) { return (rs_way){.name = name}; }
static rs_way numbered(int32_t index) { return (rs_way){.is_index = true, .index = index}; }

rs_form_field rs_root_field(const rs_json *root) {
  const rs_moves_key *key = rs_key_row(RS_KEY_ROOT);
  return (rs_form_field){.key = key, .shape = key, .json = root, .level = RS_LEVEL_DEFAULTS, .root = root};
}

bool rs_is_page(const rs_form_field *field) {
  rs_key_id id = rs_field_id(field);
  return id == RS_KEY_EMOTES || id == RS_KEY_CAMERAS || id == RS_KEY_VARIABLES ||
         (field->key && field->key->like == RS_KEY_LEVEL);
}

/* ---- Short forms ---- */

static bool is_bare_list(const rs_form_field *field) {
  return field->json && field->shape->flags & RS_KEY_IS_SINGLE && field->json->type != RS_JSON_ARRAY;
}

static bool is_clip_name(const rs_form_field *field) {
  return rs_json_is(field->json, RS_JSON_STRING) && rs_takes_clip_name(field->shape);
}

bool rs_has_fields(const rs_form_field *field) {
  if (!field->key || !rs_has_parts(field->shape)) return false;
  if (!field->json || is_bare_list(field) || is_clip_name(field)) return true;
  if (field->shape->type == RS_TYPE_INFLUENCE && field->json->type == RS_JSON_NUMBER) return true;
  return field->json->type == (field->shape->type == RS_TYPE_LIST ? RS_JSON_ARRAY : RS_JSON_OBJECT);
}

bool rs_may_stand_for(const rs_form_field *field, const rs_form_field *owner) {
  uint32_t flags = owner->shape->flags;
  if (owner->shape->type != RS_TYPE_LIST) return rs_takes_clip_name(owner->shape) && rs_field_id(field) == RS_KEY_CLIP;
  return flags & RS_KEY_IS_ONLY_ONE || (flags & RS_KEY_IS_SINGLE && !rs_is_action(owner->key));
}

/* ---- One field ---- */

static const rs_json *find_group_member(const rs_json *groups, rs_group group) {
  RS_EACH_CHILD (member, rs_json_is(groups, RS_JSON_OBJECT) ? groups : NULL) {
    if (rs_find_group(rs_json_key(member)) == group) return member;
  }
  return NULL;
}

static void enter_holder(rs_arena *arena, rs_form_field *field) {
  field->level = rs_field_id(field) == RS_KEY_ITEM ? RS_LEVEL_ITEM : RS_LEVEL_GROUP;
  field->holder = field->json;
  const rs_json *sequence = rs_json_get(field->json, "sequence");
  field->behavior = rs_json_text(rs_json_get(sequence, "behavior"));
  field->has_sequence = sequence;
  if (field->level == RS_LEVEL_ITEM && field->behavior.length == 0) {
    const rs_json *groups = rs_json_get(field->root, "item_groups");
    sequence = rs_json_get(find_group_member(groups, rs_group_of_item(field->way.name)), "sequence");
    field->behavior = rs_json_text(rs_json_get(sequence, "behavior"));
    field->has_sequence |= sequence != NULL;
  }
  if (!field->has_sequence) field->behavior = rs_usual_behavior(arena, field->way.name);
}

static rs_form_field field_of(rs_arena *arena, const rs_form_field *owner, rs_way way, const rs_moves_key *key,
                              const rs_json *json) {
  rs_form_field field = *owner;
  field.way = way;
  field.key = field.shape = key;
  field.json = json;
  field.is_short = json && json == owner->json;
  rs_key_id id = rs_field_id(&field);
  if (id == RS_KEY_EMPTY_HAND) field.level = RS_LEVEL_EMPTY_HAND;
  if (id == RS_KEY_GROUP || id == RS_KEY_ITEM) enter_holder(arena, &field);
  if (key && rs_is_action(key)) field.shape = rs_shape_of_action(key, rs_json_get(owner->holder, "sequence"));
  return field;
}

static const rs_moves_key *row_named(const rs_form_field *owner, rs_str name) {
  if (owner->shape->type == RS_TYPE_MAP) return rs_next_member(owner->shape, NULL);
  return rs_field_id(owner) == RS_KEY_ANIMATIONS ? rs_find_action(name) : rs_find_member(owner->shape, name, NULL);
}

static uint32_t count_written(const rs_form_field *owner) {
  return is_bare_list(owner) || is_clip_name(owner) ? 1 : rs_json_size(owner->json);
}

static rs_form_field written_field(rs_arena *arena, const rs_form_field *owner, uint32_t index) {
  if (is_clip_name(owner)) {
    return field_of(arena, owner, named(rs_str_of("clip")), rs_key_row(RS_KEY_CLIP), owner->json);
  }
  const rs_json *json = is_bare_list(owner) ? owner->json : rs_json_at(owner->json, index);
  if (owner->shape->type == RS_TYPE_LIST) {
    return field_of(arena, owner, numbered((int32_t)index), rs_next_member(owner->shape, NULL), json);
  }
  return field_of(arena, owner, named(rs_json_key(json)), row_named(owner, rs_json_key(json)), json);
}

static bool has_room(const rs_form_field *list) { return !(list->shape->flags & RS_KEY_IS_ONLY_ONE && list->json); }

bool rs_find_field(rs_arena *arena, const rs_form_field *owner, rs_way way, rs_form_field *found) {
  if (!rs_has_fields(owner) || way.is_index != (owner->shape->type == RS_TYPE_LIST)) return false;
  if (way.is_index && way.index == RS_NEW_ITEM) {
    *found = field_of(arena, owner, way, rs_next_member(owner->shape, NULL), NULL);
    return has_room(owner);
  }
  for (uint32_t i = 0; i < count_written(owner); i++) {
    rs_str name = is_clip_name(owner) ? rs_str_of("clip") : rs_json_key(rs_json_at(owner->json, i));
    if (way.is_index ? (uint32_t)way.index != i : !rs_str_equal(name, way.name)) continue;
    *found = written_field(arena, owner, i);
    return true;
  }
  if (!way.is_index) *found = field_of(arena, owner, way, row_named(owner, way.name), NULL);
  return !way.is_index;
}

bool rs_field_at(rs_arena *arena, const rs_form_field *owner, uint32_t offset, rs_form_field *found) {
  bool is_short = rs_has_fields(owner) && (is_bare_list(owner) || is_clip_name(owner));
  for (uint32_t i = 0; rs_has_fields(owner) && i < count_written(owner); i++) {
    rs_span span = is_short ? owner->json->span : rs_json_extent(rs_json_at(owner->json, i));
    if (offset < span.start || offset >= span.end) continue;
    *found = written_field(arena, owner, i);
    return true;
  }
  return false;
}

/* ---- All the fields of one ---- */

static bool is_written(rs_form_fields written, rs_key_id id) {
  for (uint32_t i = 0; i < written.count; i++) {
    if (written.items[i].key && rs_id_of(written.items[i].key) == id) return true;
  }
  return false;
}

static bool is_offered(const rs_form_field *owner, rs_form_fields written, const rs_moves_key *member) {
  if (member->flags & RS_KEY_IS_DISPUTED || !rs_is_read_at(member, owner->level)) return false;
  if (rs_id_of(member) == RS_KEY_CLIP) {
    return !is_written(written, RS_KEY_VARIANTS) && !is_written(written, RS_KEY_PHASE_VARIANTS);
  }
  if (!member->behaviors || (rs_is_action(member) && !(member->flags & RS_KEY_IS_ONLY_PHASE))) return true;
  uint32_t rank = rs_word_rank(rs_key_row(RS_KEY_BEHAVIOR)->choices, owner->behavior);
  return rank > 0 && member->behaviors >> (rank - 1) & 1;
}

/* What plays comes before how it plays. */
static uint32_t turn_of(const rs_moves_key *member) {
  rs_key_id id = rs_identity(member);
  if (id == RS_KEY_CLIP || id == RS_KEY_VARIANTS) return 0;
  return member->family ? 2 : 1;
}

static rs_form_fields with_members(rs_arena *arena, const rs_form_field *owner, rs_form_fields written) {
  rs_form_fields all = {0};
  for (uint32_t i = 0; i < written.count; i++) {
    if (!written.items[i].key) RS_PUSH(arena, &all, written.items[i]);
  }
  for (uint32_t turn = 0; turn < 3; turn++) {
    RS_EACH_MEMBER (member, owner->shape) {
      if (turn_of(member) != turn) continue;
      for (uint32_t i = 0; i < written.count; i++) {
        if (written.items[i].key == member) RS_PUSH(arena, &all, written.items[i]);
      }
      if (is_written(written, rs_id_of(member)) || !is_offered(owner, written, member)) continue;
      rs_form_field field = field_of(arena, owner, named(rs_str_of(member->name)), member, NULL);
      RS_PUSH(arena, &all, field);
    }
  }
  return all;
}

rs_form_fields rs_list_fields(rs_arena *arena, const rs_form_field *owner) {
  rs_form_fields fields = {0};
  if (!rs_has_fields(owner)) return fields;
  for (uint32_t i = 0; i < count_written(owner); i++) {
    rs_form_field field = written_field(arena, owner, i);
    RS_PUSH(arena, &fields, field);
  }
  if (owner->shape->type != RS_TYPE_LIST && owner->shape->type != RS_TYPE_MAP) {
    return with_members(arena, owner, fields);
  }
  const rs_moves_key *item = rs_next_member(owner->shape, NULL);
  for (rs_group group = 0; rs_id_of(item) == RS_KEY_GROUP && group < RS_GROUP_COUNT; group++) {
    if (find_group_member(owner->json, group)) continue;
    rs_form_field field = field_of(arena, owner, named(rs_str_of(rs_groups[group].name)), item, NULL);
    RS_PUSH(arena, &fields, field);
  }
  rs_form_field more = field_of(arena, owner, numbered(RS_NEW_ITEM), item, NULL);
  if (has_room(owner) && !rs_is_page(&more)) RS_PUSH(arena, &fields, more);
  return fields;
}

bool rs_read_ways(rs_arena *arena, const rs_json *list, rs_ways *ways) {
  *ways = (rs_ways){0};
  RS_EACH_CHILD (item, list) {
    double number = item->type == RS_JSON_NUMBER ? item->as.number : -2;
    bool is_index = number >= RS_NEW_ITEM && number <= INT32_MAX && number == (int32_t)number;
    if (!is_index && item->type != RS_JSON_STRING) return false;
    if (!RS_PUSH(arena, ways, is_index ? numbered((int32_t)number) : named(rs_json_text(item)))) return false;
  }
  return rs_json_is(list, RS_JSON_ARRAY);
}
