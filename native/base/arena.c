#include "base/arena.h"

#include <stdlib.h>
#include <string.h>

struct rs_arena_block {
  rs_arena_block *next;
  size_t size;
};

/* With RS_EXACT_ARENAS every allocation is a block of its own, so that a sanitizer sees its bounds and a test can
 * refuse any one of them. */
#ifdef RS_EXACT_ARENAS
enum { ALIGNMENT = 1, SMALLEST_BLOCK = 0, LARGEST_BLOCK = 0 };
#else
enum { ALIGNMENT = 8, SMALLEST_BLOCK = 2048, LARGEST_BLOCK = 256 * 1024 };
#endif

static char *add_block(rs_arena *arena, size_t room) {
  size_t size = sizeof(rs_arena_block) + room;
  rs_arena_block *block = rs_heap_take(arena->heap, size);
  if (!block) return NULL;
  *block = (rs_arena_block){arena->blocks, size};
  arena->blocks = block;
  arena->total += size;
  return (char *)(block + 1);
}

void *rs_arena_take(rs_arena *arena, size_t count, size_t size) {
  if (count > INT32_MAX || (uint64_t)count * size > INT32_MAX) {
    arena->heap->failed = true;
    return NULL;
  }
  size_t bytes = (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  if (bytes > arena->room || !arena->next) {
    /* Blocks grow with the arena, so that the unused end stays a small share of it. */
    size_t room = SMALLEST_BLOCK + arena->total / 4 / ALIGNMENT * ALIGNMENT;
    if (room > LARGEST_BLOCK) room = LARGEST_BLOCK;
    if (bytes >= room / 2) return add_block(arena, bytes);
    char *block = add_block(arena, room);
    if (!block) return NULL;
    arena->next = block;
    arena->room = room;
  }
  void *memory = arena->next;
  arena->next += bytes;
  arena->room -= bytes;
  return memory;
}

void *rs_arena_zeroed(rs_arena *arena, size_t count, size_t size) {
  void *memory = rs_arena_take(arena, count, size);
  if (memory) memset(memory, 0, count * size);
  return memory;
}

void rs_arena_release(rs_arena *arena) {
  /* The arena may lie inside one of its own blocks. */
  rs_heap *heap = arena->heap;
  rs_arena_block *block = arena->blocks;
  *arena = (rs_arena){.heap = heap};
  while (block) {
    rs_arena_block *next = block->next;
    rs_heap_give(heap, block, block->size);
    block = next;
  }
}

bool rs_list_grow(rs_arena *arena, void *items, uint32_t *capacity, size_t item_size) {
  uint32_t larger = *capacity ? *capacity * 2 : 4;
  void *moved = rs_arena_take(arena, larger, item_size);
  if (!moved) return false;
  void *old;
  memcpy(&old, items, sizeof old);
  if (old) memcpy(moved, old, *capacity * item_size);
  memcpy(items, &moved, sizeof moved);
  *capacity = larger;
  return true;
}

void rs_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
  if (count > 1) qsort(items, count, size, compare);
}
