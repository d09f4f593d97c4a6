/* What the WebAssembly build exports besides rigsmith.h. js/backends/wasm.ts lays these structs out by hand. */
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "rigsmith.h"

#ifdef __wasm32__
_Static_assert(sizeof(rs_binding) == 12 && sizeof(rs_inputs) == 16, "js/backends/wasm.ts must change with these");
#endif

/* Replaces the block in which JavaScript passes arguments with one of `size` bytes. NULL when there is no memory. */
void *rs_wasm_block(void *old, size_t size) {
  free(old);
  return malloc(size);
}

#ifdef __wasm32__
static bool same_eight(const char *a, const char *b) {
  uint64_t first;
  uint64_t second;
  memcpy(&first, a, sizeof first);
  memcpy(&second, b, sizeof second);
  return first == second;
}

/* What malloc asks for more memory. The C library's own grows by just that much, and each growth can cost the host a
 * garbage collection, so this one takes a quarter more. Pages that are never touched cost nothing. */
void *sbrk(intptr_t increment) {
  enum { PAGE = 65536 };
  static size_t given; /* In pages. */
  size_t had = __builtin_wasm_memory_size(0);
  if (given == 0) given = had;
  size_t wanted = given + (size_t)increment / PAGE;
  bool fits = increment >= 0 && (wanted <= had || __builtin_wasm_memory_grow(0, wanted - had + had / 4) != SIZE_MAX ||
                                 __builtin_wasm_memory_grow(0, wanted - had) != SIZE_MAX);
  if (!fits) return (void *)-1;
  void *start = (void *)(given * PAGE);
  given = wanted;
  return start;
}

/* The C library's own goes byte by byte, and every lookup of a name ends in it. */
int memcmp(const void *first, const void *second, size_t size) {
  const char *a = first;
  const char *b = second;
  size_t at = 0;
  while (at + 8 <= size && same_eight(a + at, b + at)) at += 8;
  if (size >= 8 && at + 8 > size && same_eight(a + size - 8, b + size - 8)) return 0;
  while (at < size && a[at] == b[at]) at++;
  return at < size ? (unsigned char)a[at] - (unsigned char)b[at] : 0;
}
#endif
