/* What the WebAssembly build exports besides rigsmith.h. js/backends/wasm.ts lays these structs out by hand. */
#include <stdlib.h>

#include "rigsmith.h"

#ifdef __wasm32__
_Static_assert(sizeof(rs_binding) == 12 && sizeof(rs_inputs) == 16, "js/backends/wasm.ts must change with these");
#endif

/* Replaces the block in which JavaScript passes arguments with one of `size` bytes. NULL when there is no memory. */
void *rs_wasm_block(void *old, size_t size) {
  free(old);
  return malloc(size);
}
