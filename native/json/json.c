#include "json/json.h"

#include "base/floats.h"

#include "json/tokens.h"

const rs_json *rs_json_get(const rs_json *object, const char *key) {
  if (!rs_json_is(object, RS_JSON_OBJECT)) return NULL;
  rs_str wanted = rs_str_of(key);
  RS_EACH_CHILD (member, object) {
    if (rs_str_equal(rs_json_key(member), wanted)) return member;
  }
  return NULL;
}

float rs_json_float(const rs_json *node, float fallback) {
  bool numeric = rs_json_is(node, RS_JSON_NUMBER) || rs_json_is(node, RS_JSON_BOOL);
  return numeric && fabs(node->as.number) <= (double)FLT_MAX ? (float)node->as.number : fallback;
}

rs_span rs_json_head(const rs_json *node) {
  if (node->key) return node->key_span;
  return rs_json_size(node) ? (rs_span){node->span.start, node->span.start + 1} : node->span;
}

const char *rs_json_type_name(rs_json_type type) {
  static const char *const NAMES[] = {"null", "true or false", "a number", "a string", "a list", "an object"};
  return NAMES[type];
}

uint32_t rs_json_file_offset(rs_json_cursor *cursor, uint32_t text_offset) {
  if (cursor->in_file == 0 || text_offset < cursor->in_text) {
    cursor->in_text = 0;
    cursor->in_file = cursor->quoted.start + 1;
  }
  while (cursor->in_text < text_offset && cursor->in_file + 1 < cursor->quoted.end) {
    /* Up to the next escape, the text and the file are alike. */
    uint32_t wanted = cursor->in_file + (text_offset - cursor->in_text);
    rs_str ahead =
        rs_str_slice(cursor->file, cursor->in_file, wanted < cursor->quoted.end ? wanted : cursor->quoted.end - 1);
    uint32_t plain = rs_str_find(ahead, '\\');
    rs_json_escape step =
        plain ? (rs_json_escape){plain, plain, false} : rs_json_read_escape(rs_str_from(cursor->file, cursor->in_file));
    cursor->in_file += step.written;
    cursor->in_text += step.decoded;
  }
  return cursor->in_file;
}

static const rs_json *child_at(const rs_json *parent, uint32_t offset) {
  uint32_t low = 0;
  uint32_t high = rs_json_size(parent);
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    const rs_json *child = &parent->as.children[middle];
    if (offset < (child->key ? child->key_span.start : child->span.start)) {
      high = middle;
    } else if (offset >= child->span.end) {
      low = middle + 1;
    } else {
      return child;
    }
  }
  return NULL;
}

rs_str rs_json_path(rs_arena *arena, const rs_json *root, uint32_t offset) {
  RS_LIST(char) path = {0};
  for (const rs_json *node = root, *child; (child = child_at(node, offset)); node = child) {
    rs_str step = child->key ? rs_json_key(child) : rs_str_format(arena, "[%d]", (int)(child - node->as.children));
    if (child->key && node != root) RS_PUSH(arena, &path, '.');
    for (int i = 0; i < rs_str_shown_length(step); i++) RS_PUSH(arena, &path, step.text[i]);
  }
  return (rs_str){path.items, path.count};
}
