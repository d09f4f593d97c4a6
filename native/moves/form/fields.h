/* A compat file as a form sees it: what is written beside what could be, and the same whether a value is written in a
 * short form or in full. A clip's name that stands for an object has the field "clip", and a list of one without its
 * brackets has the item 0. */
#ifndef RS_MOVES_FORM_FIELDS_H
#define RS_MOVES_FORM_FIELDS_H

#include "json/json.h"
#include "moves/keys.h"

/* The index of the item that could be added to a list, and of the nameless member that could be added to a map. */
enum { RS_NEW_ITEM = -1 };

/* One step of the way to a field. */
typedef struct {
  bool is_index;
  int32_t index;
  rs_str name;
} rs_way;
typedef RS_LIST(rs_way) rs_ways;

typedef struct {
  rs_way way;
  const rs_moves_key *key;   /* NULL for a member that the table lacks. */
  const rs_moves_key *shape; /* The row that has its members. */
  const rs_json *json;       /* NULL when it is not written. */
  bool is_short;             /* `json` is its owner's too. */
  rs_level level;
  const rs_json *root;
  const rs_json *holder; /* The object of its level. */
  bool has_sequence;     /* Its group or item has one, or the item's group does. */
  rs_str behavior;       /* Of that sequence; else the one that is usual for the item, if any is. */
} rs_form_field;
typedef RS_LIST(rs_form_field) rs_form_fields;

rs_form_field rs_root_field(const rs_json *root);
/* False for a plain value, an unknown member, and a value of a type that its key does not take. */
bool rs_has_fields(const rs_form_field *field);
/* Those that are written and those that the game would read here: clips first, then in the order of the table. */
rs_form_fields rs_list_fields(rs_arena *arena, const rs_form_field *owner);
/* Any name is a field of an object or a map. False when `owner` cannot have such a field. */
bool rs_find_field(rs_arena *arena, const rs_form_field *owner, rs_way way, rs_form_field *found);
/* The written field of `owner` that `offset` lies in. */
bool rs_field_at(rs_arena *arena, const rs_form_field *owner, uint32_t offset, rs_form_field *found);

/* Whether `field` may be written in the place of its owner. */
bool rs_may_stand_for(const rs_form_field *field, const rs_form_field *owner);
/* Whether it has a page of its own: a level, the emotes, the cameras or the variables. */
bool rs_is_page(const rs_form_field *field);
static inline rs_key_id rs_field_id(const rs_form_field *field) {
  return field->key ? rs_identity(field->key) : RS_KEY_NONE;
}

/* Reads a list of names and indexes. False when it is anything else. */
bool rs_read_ways(rs_arena *arena, const rs_json *list, rs_ways *ways);

#endif
