/* The engine's handles and its reply. Private to this folder. */
#ifndef RS_API_ENGINE_H
#define RS_API_ENGINE_H

#include "base/diagnostic.h"
#include "json/writer.h"
#include "rigsmith.h"

/* What a handle names begins with this. */
typedef struct rs_object rs_object;
struct rs_object {
  void (*destroy)(rs_object *object); /* It also tells the kinds of object apart. */
};

typedef struct {
  rs_object *object;
  uint32_t generation; /* Part of the handle, so that a stale one does not name the next object here. */
  uint32_t next_free;  /* One more than an index; 0 ends the list. */
} rs_handle_slot;

struct rs_engine {
  rs_heap heap;
  size_t max_file_bytes;
  uint32_t max_reply_bytes;
  uint32_t max_steps;
  rs_arena arena;
  RS_LIST(rs_handle_slot) handles;
  uint32_t first_free;
  rs_arena scratch; /* Lasts for one call. */
  rs_writer reply;
  uint64_t first_scratch[2048]; /* Small calls need no more. */
};

/* Every public call is bracketed by these. rs_end gives RS_NO_MEMORY in place of `status` if memory ran out. */
void rs_begin(rs_engine *engine);
rs_status rs_end(rs_engine *engine, rs_status status);

/* Replies with a failure, and returns `status`. `help` may be empty, and `findings` NULL. */
rs_status rs_fail(rs_engine *engine, rs_status status, rs_str message, rs_str help, const rs_diagnostics *findings);
rs_status rs_bad_call(rs_engine *engine, const char *message);

/* Returns a handle for `object`; or destroys it, when memory has run out during this call. */
rs_status rs_adopt(rs_engine *engine, rs_object *object);
/* NULL, with a failure in the reply, unless `handle` names an object of that kind. */
rs_object *rs_lookup(rs_engine *engine, rs_handle handle, void (*destroy)(rs_object *));

/* Writes a list of findings, in the order of their places. Their sources are those of rs_files. */
void rs_write_diagnostics(rs_writer *writer, const char *key, rs_arena *scratch, rs_diagnostics findings);

#endif
