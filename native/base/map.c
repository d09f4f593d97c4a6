#include "base/map.h"

static uint64_t stir(uint64_t hash, uint64_t bytes) {
  hash = (hash ^ (bytes | RS_EIGHT(' '))) * UINT64_C(0x9E3779B97F4A7C15);
  return hash ^ hash >> 32;
}

/* Blind to letter case, so that it serves both kinds of map. */
uint32_t rs_str_hash(rs_str str) {
  uint64_t hash = stir(str.length, 0);
  uint64_t last = 0;
  for (uint32_t at = 0; at + 8 < str.length; at += 8) hash = stir(hash, rs_eight_at(str.text + at));
  if (str.length >= 8) {
    last = rs_eight_at(str.text + str.length - 8);
  } else {
    for (uint32_t at = 0; at < str.length; at++) last = last << 8 | (unsigned char)str.text[at];
  }
  return (uint32_t)stir(stir(hash, last), 0);
}

static inline rs_map_entry *probe(const rs_map *map, rs_str key, uint32_t hash) {
  for (uint32_t i = hash;; i++) {
    rs_map_entry *entry = &map->entries[i & (map->capacity - 1)];
    if (!entry->key) return entry;
    if (entry->hash != hash) continue;
    rs_str held = {entry->key, entry->length};
    if (rs_str_equal(held, key) || (map->any_case && rs_str_equal_any_case(held, key))) return entry;
  }
}

static bool grow(rs_arena *arena, rs_map *map, uint32_t count) {
  rs_map larger = *map;
  larger.capacity = 8;
  while (larger.capacity / 4 * 3 < count && larger.capacity <= INT32_MAX) larger.capacity *= 2;
  larger.entries = RS_NEW_ARRAY(arena, rs_map_entry, larger.capacity);
  if (!larger.entries) return false;
  for (uint32_t i = 0; i < map->capacity; i++) {
    const rs_map_entry *entry = &map->entries[i];
    if (entry->key) *probe(&larger, (rs_str){entry->key, entry->length}, entry->hash) = *entry;
  }
  *map = larger;
  return true;
}

void rs_map_reserve(rs_arena *arena, rs_map *map, uint32_t count) {
  if (count > map->capacity / 4 * 3) grow(arena, map, count);
}

const rs_map_entry *rs_map_find(const rs_map *map, rs_str key) {
  if (map->count == 0) return NULL;
  const rs_map_entry *entry = probe(map, key, rs_str_hash(key));
  return entry->key ? entry : NULL;
}

rs_map_entry *rs_map_add(rs_arena *arena, rs_map *map, rs_str key, bool *added) {
  if (added) *added = false;
  if (map->count >= map->capacity / 4 * 3 && !grow(arena, map, map->count + 1)) return NULL;
  uint32_t hash = rs_str_hash(key);
  rs_map_entry *entry = probe(map, key, hash);
  if (!entry->key) {
    *entry = (rs_map_entry){.key = key.text ? key.text : "", .length = key.length, .hash = hash};
    map->count++;
    if (added) *added = true;
  }
  return entry;
}

const void *rs_map_get(const rs_map *map, rs_str key) {
  const rs_map_entry *entry = rs_map_find(map, key);
  return entry ? entry->value.pointer : NULL;
}

const void *rs_map_put(rs_arena *arena, rs_map *map, rs_str key, const void *pointer) {
  rs_map_entry *entry = rs_map_add(arena, map, key, NULL);
  if (!entry) return NULL;
  const void *before = entry->value.pointer;
  entry->value.pointer = pointer;
  return before;
}
