#include "json/draft.h"

rs_json rs_draft_like(const rs_json *origin, rs_json_type type) {
  rs_json made = {.type = type};
  if (origin) made.span = origin->span;
  if (origin) made.key_span = rs_json_head(origin);
  return made;
}

rs_json rs_draft_text(const rs_json *origin, rs_str text) {
  rs_json made = rs_draft_like(origin, RS_JSON_STRING);
  made.as.text = text.text;
  made.count = text.length;
  return made;
}

rs_json rs_draft_copy(rs_arena *arena, const rs_json *value) {
  rs_json copy = *value;
  if (value->type < RS_JSON_ARRAY) return copy;
  copy.count = 0;
  RS_EACH_CHILD (child, value)
    rs_draft_add(arena, &copy, (rs_str){child->key, child->key_length}, rs_draft_copy(arena, child));
  return copy;
}

/* A draft has room for the power of two that is not below its count. */
rs_json *rs_draft_add(rs_arena *arena, rs_json *parent, rs_str key, rs_json value) {
  if (!parent) return NULL;
  uint32_t count = parent->count;
  if ((count & (count - 1)) == 0) {
    rs_json *grown = RS_NEW_ARRAY(arena, rs_json, count ? (size_t)count * 2 : 1);
    if (!grown) return NULL;
    if (count > 0) memcpy(grown, parent->as.children, count * sizeof *grown);
    parent->as.children = grown;
  }
  if (!value.key && value.key_span.end == 0) value.key_span = rs_json_head(&value);
  value.key = parent->type != RS_JSON_OBJECT ? NULL : key.text ? key.text : "";
  value.key_length = value.key ? key.length : 0;
  rs_json *added = (rs_json *)parent->as.children + parent->count++;
  *added = value;
  return added;
}

rs_json *rs_draft_append(rs_arena *arena, rs_json *parent, rs_json value) {
  return rs_draft_add(arena, parent, (rs_str){0}, value);
}

rs_json *rs_draft_find(rs_json *parent, rs_str key) {
  RS_EACH_CHILD (member, parent) {
    if (member->key && rs_str_equal(rs_json_key(member), key)) return (rs_json *)member;
  }
  return NULL;
}

rs_json *rs_draft_set(rs_arena *arena, rs_json *parent, rs_str key, rs_json value) {
  rs_json *held = rs_draft_find(parent, key);
  if (!held) return rs_draft_add(arena, parent, key, value);
  if (!value.key && value.key_span.end == 0) value.key_span = rs_json_head(&value);
  value.key = held->key;
  value.key_length = held->key_length;
  *held = value;
  return held;
}

rs_json *rs_draft_enter(rs_arena *arena, rs_json *parent, rs_str key, const rs_json *origin, rs_json_type type) {
  rs_json *held = rs_draft_find(parent, key);
  return rs_json_is(held, type) ? held : rs_draft_set(arena, parent, key, rs_draft_like(origin, type));
}

void rs_draft_remove(rs_json *parent, const rs_json *child) {
  if (!child) return;
  parent->count--;
  size_t after = parent->count - (size_t)(child - parent->as.children);
  memmove((rs_json *)child, child + 1, after * sizeof *child);
}
