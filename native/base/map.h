/* A hash map from text to a number or a pointer. It borrows its keys, and has no order. */
#ifndef RS_BASE_MAP_H
#define RS_BASE_MAP_H

#include "base/str.h"

typedef struct {
  const char *key; /* NULL in a free entry. */
  uint32_t length;
  uint32_t hash;
  union {
    const void *pointer;
    uint32_t number;
  } value;
} rs_map_entry;

/* A zeroed map is empty, and tells capitals from small letters. */
typedef struct {
  rs_map_entry *entries;
  uint32_t count;
  uint32_t capacity;
  bool any_case;
} rs_map;

uint32_t rs_str_hash(rs_str str);

/* Makes room for `count` entries at once. A map that grows step by step leaves each smaller table in the arena. */
void rs_map_reserve(rs_arena *arena, rs_map *map, uint32_t count);

/* An entry is valid until the next one is added. */
const rs_map_entry *rs_map_find(const rs_map *map, rs_str key);
/* Finds the entry, or adds one whose value is zero. NULL when there is no memory. `added` may be NULL. */
rs_map_entry *rs_map_add(rs_arena *arena, rs_map *map, rs_str key, bool *added);

/* NULL when the key is missing. */
const void *rs_map_get(const rs_map *map, rs_str key);
/* Returns the pointer that the key had before, or NULL. */
const void *rs_map_put(rs_arena *arena, rs_map *map, rs_str key, const void *pointer);

#endif
