#include "base/heap.h"

#include <stdlib.h>

void *rs_heap_take(rs_heap *heap, size_t size) {
  void *block = NULL;
  if (heap->limit == 0 || size <= heap->limit - heap->used) {
    block = heap->allocate ? heap->allocate(heap->context, size) : malloc(size);
  }
  if (block) {
    heap->used += size;
  } else {
    heap->failed = true;
  }
  return block;
}

void rs_heap_give(rs_heap *heap, void *block, size_t size) {
  if (!block) return;
  heap->used -= size;
  if (heap->release) {
    heap->release(heap->context, block);
  } else {
    free(block);
  }
}
