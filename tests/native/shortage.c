#include "shortage.h"

#include <stdlib.h>

typedef struct {
  long remaining; /* The request that finds this at 0 is refused. */
  long live;
} budget;

static void *allocate(void *context, size_t size) {
  budget *b = context;
  if (b->remaining-- == 0) return NULL;
  b->live++;
  return malloc(size);
}

static void release(void *context, void *block) {
  ((budget *)context)->live--;
  free(block);
}

void note(transcript *t, const void *bytes, size_t length) {
  assert_true(t->length + length <= sizeof t->text);
  memcpy(t->text + t->length, bytes, length);
  t->length += length;
}

rs_handle open_files(transcript *t, const char *const (*files)[2], size_t count) {
  rs_handle project;
  rs_status status;
  RETRY(t, project, rs_project_open(t->engine));
  for (size_t i = 0; i < count; i++) RETRY(t, status, put(t->engine, project, files[i][0], rs_str_of(files[i][1])));
  return project;
}

bool refused(transcript *t, rs_status status) {
  if (status == RS_NO_MEMORY) {
    assert_contains(reply(t->engine), "not enough memory");
    t->refusals++;
    return true;
  }
  if (status < 0) fail_msg("the call failed with %.*s", RS_WHOLE(reply(t->engine)));
  note(t, rs_reply(t->engine), rs_reply_length(t->engine));
  return false;
}

static void run(void (*use)(transcript *t), transcript *t, budget *b) {
  t->length = 0;
  t->refusals = 0;
  while (!(t->engine = rs_engine_create(&(rs_options){allocate, release, b, 0, 0, 0}))) t->refusals++;
  use(t);
  rs_engine_destroy(t->engine);
  assert_int_equal(b->live, 0);
}

rs_str refuse_each_allocation(void (*use)(transcript *t)) {
  static transcript whole;
  static transcript disturbed;
  budget plenty = {-1, 0};
  run(use, &whole, &plenty);
  for (long request = 0; request < -plenty.remaining - 1; request++) {
    run(use, &disturbed, &(budget){request, 0});
    assert_int_equal(disturbed.refusals, 1);
    assert_int_equal(disturbed.length, whole.length);
    assert_memory_equal(disturbed.text, whole.text, whole.length);
  }
  return (rs_str){whole.text, (uint32_t)whole.length};
}
