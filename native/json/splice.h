/* Changes JSON as text. Every byte outside the change stays: comments, layout, digits and duplicate keys. */
#ifndef RS_JSON_SPLICE_H
#define RS_JSON_SPLICE_H

#include "json/json.h"

/* The nodes are those that `text` was parsed into. Each result is a new text in `arena`. */

rs_str rs_splice(rs_arena *arena, rs_str text, rs_span span, rs_str replacement);
/* Adds last children, laid out like their neighbours. Each is JSON: a value, or in an object a key, a colon and one. */
rs_str rs_splice_append(rs_arena *arena, rs_str text, const rs_json *parent, rs_strs children);
/* The text may have changed since it was parsed, as long as that was after `child`. */
rs_str rs_splice_remove(rs_arena *arena, rs_str text, const rs_json *parent, const rs_json *child);
/* `first` and `second` have one parent, and stand in that order. */
rs_str rs_splice_swap(rs_arena *arena, rs_str text, const rs_json *first, const rs_json *second);

/* From its key, if it has one, to the end of its value. */
static inline rs_span rs_json_extent(const rs_json *node) {
  return (rs_span){node->key ? node->key_span.start : node->span.start, node->span.end};
}
/* Whether a list or an object holds nothing, not even a comment. */
static inline bool rs_json_is_blank(rs_str text, const rs_json *node) {
  return node->type >= RS_JSON_ARRAY &&
         rs_str_trim(rs_str_slice(text, node->span.start + 1, node->span.end - 1)).length == 0;
}

#endif
