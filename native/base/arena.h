/* Memory that is released all at once, and lists that grow inside it. */
#ifndef RS_BASE_ARENA_H
#define RS_BASE_ARENA_H

#include <stdint.h>
#include <string.h>

#include "base/heap.h"

typedef struct rs_arena_block rs_arena_block;

/* Ready to use once `heap` is set and the rest is zero. */
typedef struct {
  rs_heap *heap;
  rs_arena_block *blocks;
  char *next;
  size_t room;
  size_t total;
} rs_arena;

/* With RS_EXACT_ARENAS every allocation is a block of its own, so that a sanitizer sees its bounds and a test can
 * refuse any one of them. */
#ifdef RS_EXACT_ARENAS
enum { RS_ALIGNMENT = 1, RS_SMALLEST_BLOCK = 0, RS_LARGEST_BLOCK = 0 };
#else
enum { RS_ALIGNMENT = 8, RS_SMALLEST_BLOCK = 1008, RS_LARGEST_BLOCK = 256 * 1024 };
#endif

/* What rs_arena_take does when the current block has no room. */
void *rs_arena_extend(rs_arena *arena, uint64_t bytes);

/* Uninitialised memory, aligned for a pointer or a double, or NULL. */
static inline void *rs_arena_take(rs_arena *arena, size_t count, size_t size) {
  if (count > INT32_MAX) return rs_arena_extend(arena, UINT64_MAX);
  uint64_t bytes = ((uint64_t)count * size + RS_ALIGNMENT - 1) / RS_ALIGNMENT * RS_ALIGNMENT;
  if (bytes >= arena->room) return rs_arena_extend(arena, bytes);
  void *memory = arena->next;
  arena->next += bytes;
  arena->room -= (size_t)bytes;
  return memory;
}

/* The same, zeroed. */
static inline void *rs_arena_zeroed(rs_arena *arena, size_t count, size_t size) {
  void *memory = rs_arena_take(arena, count, size);
  return memory ? memset(memory, 0, count * size) : NULL;
}

/* Leaves the arena empty and usable. */
void rs_arena_release(rs_arena *arena);

#define RS_NEW(arena, type) ((type *)rs_arena_zeroed(arena, 1, sizeof(type)))
#define RS_NEW_ARRAY(arena, type, count) ((type *)rs_arena_zeroed(arena, count, sizeof(type)))
#define RS_COUNT(array) (sizeof(array) / sizeof *(array))

/* A zeroed list is empty. Growing it moves its items. */
#define RS_LIST(type)  \
  struct {             \
    type *items;       \
    uint32_t count;    \
    uint32_t capacity; \
  }

typedef RS_LIST(uint32_t) rs_indexes;

/* `items` is the address of a list's pointer. */
bool rs_list_grow(rs_arena *arena, void *items, uint32_t *capacity, size_t item_size);

/* Appends a value, and is false when there is no memory. The value must not itself append to this list. */
#define RS_PUSH(arena, list, ...)                                                                                    \
  ((list)->count < (list)->capacity || rs_list_grow(arena, &(list)->items, &(list)->capacity, sizeof *(list)->items) \
       ? ((list)->items[(list)->count] = (__VA_ARGS__), (list)->count++, true)                                       \
       : false)

/* qsort, for a list that may be empty. It is not stable, so `compare` must break every tie. */
#define RS_SORT(list, compare) rs_sort((list)->items, (list)->count, sizeof *(list)->items, compare)
void rs_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

#define RS_ORDER(a, b) (((a) > (b)) - ((a) < (b)))

#endif
