/* What the fuzz targets share: an engine whose every answer is examined, and inputs that hold several files. */
#ifndef RS_FUZZ_SESSION_H
#define RS_FUZZ_SESSION_H

#include "json/json.h"
#include "rigsmith.h"

void broken_promise(const char *file, int line, const char *promise) __attribute__((noreturn));
#define REQUIRE(promise) ((promise) ? (void)0 : broken_promise(__FILE__, __LINE__, #promise))

/* The engine's requests for memory. */
typedef struct {
  long refused;              /* The index of the one that is refused; -1 for none. */
  void (*watch)(long index); /* Unless NULL, it is called within each. */
  long requests;
  long live;
} ledger;

typedef struct {
  rs_engine *engine;
  const ledger *memory;
  rs_heap heap;
  rs_arena arena;       /* Lasts as long as the session. */
  const rs_json *reply; /* Of the last call that went through `answered`; NULL if it gave none. */
} session;

/* Runs `use` on a new engine, which has little memory and few Molang steps, so that no input takes long. Nothing may
 * leak. Returns how many requests for memory it made. */
long with_ledger(void (*use)(session *s, rs_str input), rs_str input, ledger memory);
static inline long with_session(void (*use)(session *s, rs_str input), rs_str input) {
  return with_ledger(use, input, (ledger){.refused = -1});
}

/* What seeds.mjs has written at build/seeds/FOLDER/INDEX. Valid until the next call, and without text past the last. */
rs_str read_seed(const char *folder, int index);

/* Whether the call succeeded. Either way its reply must be JSON, and a failure must say why. */
bool answered(session *s, rs_status status);

/* `text` as a C string. */
const char *terminated(session *s, rs_str text);
const char *text_at(session *s, const rs_json *object, const char *key);
/* NULL unless `text` is JSON. The nodes borrow from it. */
const rs_json *parsed(rs_arena *arena, rs_str text);

/* In an input of several files, each is a form feed, its path, a line break and its text. */
enum { FILE_MARK = '\f' };
typedef struct {
  rs_str path;
  rs_str text;
} bundled_file;
/* Takes the next file off an input. False at its end. */
bool next_file(rs_str *rest, bundled_file *file);
rs_status put_file(session *s, rs_handle project, bundled_file file);
/* A project of all the files of an input. */
rs_handle open_bundle(session *s, rs_str input);

#endif
