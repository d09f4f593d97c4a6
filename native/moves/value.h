/* What compat files say, as a tree: aliases and short forms are resolved, and what the game does not read is left out.
 * Each value keeps its place. */
#ifndef RS_MOVES_VALUE_H
#define RS_MOVES_VALUE_H

#include "base/map.h"
#include "json/file.h"
#include "moves/expression.h"

typedef struct rs_value rs_value;
struct rs_value {
  const rs_moves_key *key;
  const rs_file *file;
  const rs_json *json;
  uint32_t line;
  rs_level level;
  bool in_sequence; /* Its file gives its group or item a sequence. */
  bool has_slip;    /* A member is misspelt or malformed, and may be the one that it seems to lack. */
  rs_str name;      /* Of a member of a map. */
  rs_str text;      /* Of an expression too, unless it is just `number`. */
  float number;     /* As it takes effect. Also a switch, and the index of a choice. */
  bool is_expression;
  rs_moves_expression expression;
  RS_LIST(rs_value *) parts; /* Members or items. */
  rs_map parts_by_name;      /* Of a map: the index of each member. */
};
typedef RS_LIST(const rs_value *) rs_values;

static inline rs_key_id rs_value_id(const rs_value *value) { return rs_identity(value->key); }
/* Where its key stands; and where the value itself does. */
static inline rs_place rs_head_of(const rs_value *value) {
  return (rs_place){&value->file->source, rs_json_head(value->json)};
}
static inline rs_place rs_place_of(const rs_value *value) {
  return (rs_place){&value->file->source, value->json->span};
}

/* All of these also take NULL for `owner`. */
static inline uint32_t rs_count_parts(const rs_value *owner) { return owner ? owner->parts.count : 0; }
const rs_value *rs_part_of(const rs_value *owner, rs_key_id id);
const rs_value *rs_named_part(const rs_value *owner, rs_str name);
/* The member's number, else the default of row `id`. */
float rs_part_number(const rs_value *owner, rs_key_id id);
/* The member's text, else empty. */
rs_str rs_part_text(const rs_value *owner, rs_key_id id);
/* The value that names the clip: `owner` itself, or its "clip". NULL when there is none. */
const rs_value *rs_clip_of(const rs_value *owner);

/* NOLINTBEGIN(bugprone-macro-parentheses): `part` is a declarator. */
#define RS_EACH_PART(part, owner)                                                                             \
  for (rs_value *part##_owner = (rs_value *)(owner), *part,                                                   \
                **part##_at = rs_count_parts(part##_owner) ? part##_owner->parts.items : NULL;                \
       part##_at && part##_at < part##_owner->parts.items + part##_owner->parts.count && (part = *part##_at); \
       part##_at++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Adds a copy of `part` to `owner` as the game does with a later file: objects merge key by key, some lists add up,
 * and anything else replaces. What is lost by it is reported. */
void rs_merge_part(rs_sink *sink, rs_arena *arena, rs_value *owner, const rs_value *part);
/* The same, but `part` is from `arena` and nothing else holds it, so it need not be copied. */
void rs_adopt_part(rs_sink *sink, rs_arena *arena, rs_value *owner, rs_value *part);

#endif
