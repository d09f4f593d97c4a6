#include "session.h"

#include <stdio.h>
#include <stdlib.h>

void broken_promise(const char *file, int line, const char *promise) {
  (void)fprintf(stderr, "%s:%d: broken promise: %s\n", file, line, promise);
  abort();
}

static void *allocate(void *context, size_t size) {
  ledger *l = context;
  if (l->watch) l->watch(l->requests);
  if (l->requests++ == l->refused) return NULL;
  l->live++;
  return malloc(size);
}

static void release(void *context, void *block) {
  ((ledger *)context)->live--;
  free(block);
}

long with_ledger(void (*use)(session *s, rs_str input), rs_str input, ledger memory) {
  session s = {.engine = rs_engine_create(&(rs_options){allocate, release, &memory, 8 << 20, 0, 300}),
               .memory = &memory};
  s.arena.heap = &s.heap;
  if (s.engine) use(&s, input);
  rs_engine_destroy(s.engine);
  rs_arena_release(&s.arena);
  REQUIRE(memory.live == 0);
  return memory.requests;
}

rs_str read_seed(const char *folder, int index) {
  static char text[1 << 20];
  char path[64];
  (void)snprintf(path, sizeof path, "build/seeds/%s/%d", folder, index);
  FILE *file = fopen(path, "rb");
  REQUIRE(file || index > 0);
  if (!file) return (rs_str){0};
  size_t length = fread(text, 1, sizeof text, file);
  REQUIRE(fclose(file) == 0 && length < sizeof text);
  return (rs_str){text, (uint32_t)length};
}

const rs_json *parsed(rs_arena *arena, rs_str text) {
  rs_source source = {.text = text};
  return rs_json_parse(&(rs_sink){.arena = arena, .source = &source}, arena).root;
}

bool answered(session *s, rs_status status) {
  rs_str reply = rs_str_copy(&s->arena, (rs_str){rs_reply(s->engine), rs_reply_length(s->engine)});
  s->reply = reply.length > 0 ? parsed(&s->arena, reply) : NULL;
  REQUIRE(s->reply || reply.length == 0);
  REQUIRE(status >= 0 || rs_json_text(rs_json_get(s->reply, "message")).length > 0);
  return status >= 0;
}

const char *terminated(session *s, rs_str text) { return rs_str_join(&s->arena, text, (rs_str){"", 1}).text; }

const char *text_at(session *s, const rs_json *object, const char *key) {
  return terminated(s, rs_json_text(rs_json_get(object, key)));
}

bool next_file(rs_str *rest, bundled_file *file) {
  rs_str text = {0};
  while (text.length == 0 && rest->length > 0) text = rs_str_split(rest, FILE_MARK);
  if (text.length == 0) return false;
  file->path = rs_str_split(&text, '\n');
  file->text = text;
  return true;
}

rs_status put_file(session *s, rs_handle project, bundled_file file) {
  return rs_project_put(s->engine, project, terminated(s, file.path), "", 0, 0, (const uint8_t *)file.text.text,
                        file.text.length);
}

rs_handle open_bundle(session *s, rs_str input) {
  rs_handle project = rs_project_open(s->engine);
  for (bundled_file file; next_file(&input, &file);) put_file(s, project, file);
  return project;
}
