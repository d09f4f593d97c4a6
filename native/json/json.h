/* JSON documents in which every key and value knows its place. */
#ifndef RS_JSON_JSON_H
#define RS_JSON_JSON_H

#include "base/diagnostic.h"
#include "base/limits.h"

typedef enum { RS_JSON_NULL, RS_JSON_BOOL, RS_JSON_NUMBER, RS_JSON_STRING, RS_JSON_ARRAY, RS_JSON_OBJECT } rs_json_type;

typedef struct rs_json rs_json;
struct rs_json {
  const char *key; /* NULL unless this is a member of an object. */
  union {
    double number; /* Also 0 or 1 for a bool. */
    const char *text;
    const rs_json *children; /* In file order. Of members with one key, only the last is here. */
  } as;
  rs_span key_span; /* Spans include the quotes. */
  rs_span span;
  uint32_t key_length;
  uint32_t count : 29; /* Children, or bytes of text. */
  uint32_t type : 3;   /* An rs_json_type. */
};

typedef struct {
  const rs_json *root; /* NULL when the text could not be parsed. */
  bool cut;            /* It could not be parsed, and may have been meant to hold more than it does. */
} rs_json_document;

/* Parses the sink's source, which the nodes borrow from. Comments and a byte order mark are accepted. */
rs_json_document rs_json_parse(rs_sink *sink, rs_arena *arena);
/* The same, but a list under the key `unread` (NULL: none) is checked and then left empty, unless there are findings.
 */
rs_json_document rs_json_parse_without(rs_sink *sink, rs_arena *arena, const char *unread);

/* For a text whose mistakes nobody is told of. NULL when it is not JSON. */
const rs_json *rs_json_parse_text(rs_arena *arena, rs_str text);

/* Those that take a node also take NULL. */
static inline bool rs_json_is(const rs_json *node, rs_json_type type) { return node && node->type == type; }
static inline uint32_t rs_json_size(const rs_json *node) {
  return node && node->type >= RS_JSON_ARRAY ? (uint32_t)node->count : 0;
}
static inline rs_str rs_json_key(const rs_json *node) {
  return node && node->key ? (rs_str){node->key, node->key_length} : rs_str_of("");
}
static inline rs_str rs_json_text(const rs_json *node) {
  return rs_json_is(node, RS_JSON_STRING) ? (rs_str){node->as.text, node->count} : rs_str_of("");
}
static inline bool rs_json_is_true(const rs_json *node) {
  return rs_json_is(node, RS_JSON_BOOL) && node->as.number != 0;
}
static inline const rs_json *rs_json_first(const rs_json *node) {
  return node && rs_json_size(node) ? node->as.children : NULL;
}
static inline const rs_json *rs_json_at(const rs_json *node, uint32_t index) {
  return node && index < rs_json_size(node) ? &node->as.children[index] : NULL;
}
static inline const rs_json *rs_json_next(const rs_json *parent, const rs_json *child) {
  return child + 1 < parent->as.children + parent->count ? child + 1 : NULL;
}
/* NOLINTBEGIN(bugprone-macro-parentheses): `child` is a declarator. */
#define RS_EACH_CHILD(child, parent) \
  for (const rs_json *child = rs_json_first(parent); child; child = rs_json_next(parent, child))
/* NOLINTEND(bugprone-macro-parentheses) */

/* The member with exactly this key, or NULL. */
const rs_json *rs_json_get(const rs_json *object, const char *key);
/* A number or a bool. Anything else, and a number that no float holds, gives `fallback`. */
float rs_json_float(const rs_json *node, float fallback);
/* The short place that stands for a whole node: its key, else its opening bracket, else itself. */
rs_span rs_json_head(const rs_json *node);
/* "a string", "a list", and so on. */
const char *rs_json_type_name(rs_json_type type);

/* Printable ASCII that a string holds as it is. */
static inline bool rs_is_plain(char c) { return (signed char)c >= ' ' && c != '"' && c != '\\'; }
static inline bool rs_are_plain(uint64_t bytes) {
  return !((bytes & RS_EIGHT(0x80)) | rs_any_below(bytes, ' ') | rs_any_is(bytes, '"') | rs_any_is(bytes, '\\'));
}
/* Where the run of such bytes at `at` ends. */
static inline uint32_t rs_plain_end(rs_str text, uint32_t at) {
  while (at + 8 <= text.length && rs_are_plain(rs_eight_at(text.text + at))) at += 8;
  while (at < text.length && rs_is_plain(text.text[at])) at++;
  return at;
}

/* Maps offsets in the text of a string to offsets in its file, across escapes. Set `file` and `quoted` (the string's
 * span) and leave the rest zero. Offsets that ascend cost one pass in all. */
typedef struct {
  rs_str file;
  rs_span quoted;
  uint32_t in_text;
  uint32_t in_file;
} rs_json_cursor;
uint32_t rs_json_file_offset(rs_json_cursor *cursor, uint32_t text_offset);

/* The way from `root` to the deepest node at `offset`, such as "animations.walk.bones.leg.rotation[0]". */
rs_str rs_json_path(rs_arena *arena, const rs_json *root, uint32_t offset);

#endif
