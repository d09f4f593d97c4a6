#include "base/arena.h"

#include <stdlib.h>

struct rs_arena_block {
  rs_arena_block *next;
  size_t size;
};

static char *add_block(rs_arena *arena, size_t room) {
  size_t size = sizeof(rs_arena_block) + room;
  rs_arena_block *block = rs_heap_take(arena->heap, size);
  if (!block) return NULL;
  *block = (rs_arena_block){arena->blocks, size};
  arena->blocks = block;
  arena->total += size;
  return (char *)(block + 1);
}

void *rs_arena_extend(rs_arena *arena, uint64_t bytes) {
  if (bytes > INT32_MAX) {
    arena->heap->failed = true;
    return NULL;
  }
  /* Blocks grow with the arena, so that the unused end stays a small share of it. */
  size_t room = arena->total / 16 / RS_ALIGNMENT * RS_ALIGNMENT;
  if (room <= RS_SMALLEST_BLOCK) room = RS_SMALLEST_BLOCK;
  if (room > RS_LARGEST_BLOCK) room = RS_LARGEST_BLOCK;
  if (bytes >= room / 2) return add_block(arena, (size_t)bytes);
  char *block = add_block(arena, room);
  if (!block) return NULL;
  arena->next = block + bytes;
  arena->room = room - (size_t)bytes;
  return block;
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
