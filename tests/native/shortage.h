/* Runs calls of the public header under every shortage of memory. */
#ifndef RS_TESTS_SHORTAGE_H
#define RS_TESTS_SHORTAGE_H

#include "rigsmith.h"
#include "testing.h"

/* All that an engine answered, to compare runs by. */
typedef struct {
  rs_engine *engine;
  char text[1 << 18];
  size_t length;
  int refusals;
} transcript;

static inline rs_str reply(const rs_engine *engine) { return (rs_str){rs_reply(engine), rs_reply_length(engine)}; }

static inline rs_status put(rs_engine *engine, rs_handle project, const char *path, rs_str text) {
  return rs_project_put(engine, project, path, "", 0, 0, (const uint8_t *)text.text, text.length);
}

/* Adds a result that is not in the reply. */
void note(transcript *t, const void *bytes, size_t length);
bool refused(transcript *t, rs_status status);

/* A call that was refused memory must work when it is made again. */
#define RETRY(t, result, call) \
  do (result) = (call);        \
  while (refused(t, result))

/* Opens a project of files, each a path and a text. */
rs_handle open_files(transcript *t, const char *const (*files)[2], size_t count);

/* Runs `use` on a new engine once with all the memory that it wants, and then again for each of its requests, refusing
 * that one. Every run must answer the same and leak nothing. Returns the answers, which last until the next call. */
rs_str refuse_each_allocation(void (*use)(transcript *t));

#endif
