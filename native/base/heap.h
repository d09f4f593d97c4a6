/* The one source of memory, with a ceiling. */
#ifndef RS_BASE_HEAP_H
#define RS_BASE_HEAP_H

#include <stdbool.h>
#include <stddef.h>

/* A refused request sets `failed`, and it stays set. Code that is refused memory only has to stay safe: it may leave
 * its result incomplete, because the call that started the work sees the flag and throws the result away. */
typedef struct {
  void *(*allocate)(void *context, size_t size); /* NULL: malloc */
  void (*release)(void *context, void *block);   /* NULL: free */
  void *context;
  size_t limit; /* 0: none */
  size_t used;
  bool failed;
} rs_heap;

void *rs_heap_take(rs_heap *heap, size_t size);
/* `size` is the one that `block` was taken with. `block` may be NULL. */
void rs_heap_give(rs_heap *heap, void *block, size_t size);

#endif
