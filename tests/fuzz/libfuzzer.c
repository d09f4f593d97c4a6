/* Joins the target that RIGSMITH_FUZZ_TARGET names to libFuzzer. Changed bytes seldom get past the JSON parser, so the
 * files of most inputs are changed a value at a time. */
#include <stdlib.h>

#include "json/writer.h"
#include "targets.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

static const fuzz_target *chosen(void) {
  static const fuzz_target *target;
  for (size_t i = 0; !target && i < fuzz_target_count; i++) {
    const char *name = getenv("RIGSMITH_FUZZ_TARGET");
    if (name && strcmp(name, fuzz_targets[i].name) == 0) target = &fuzz_targets[i];
  }
  REQUIRE(target);
  return target;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  with_session(chosen()->use, (rs_str){(const char *)data, (uint32_t)size});
  return 0;
}

typedef struct {
  rs_arena arena;
  unsigned seed;
} mutator;

static uint32_t below(mutator *m, size_t count) {
  m->seed = m->seed * 1664525 + 1013904223;
  return (uint32_t)((m->seed >> 8) % count);
}

/* A value, as the text that it has in its input. */
typedef struct {
  const rs_json *node;
  rs_str text;
  rs_str key; /* With its quotes. Empty in a list. */
} value;
typedef RS_LIST(value) values;

static void collect(mutator *m, values *all, rs_str file, const rs_json *parent) {
  RS_EACH_CHILD (node, parent) {
    rs_str key = rs_str_slice(file, node->key_span.start, node->key_span.end);
    RS_PUSH(&m->arena, all, (value){node, rs_str_slice(file, node->span.start, node->span.end), key});
    collect(m, all, file, node);
  }
}

/* A value of one of the files, so that a long file is chosen more often. Its node is NULL if that file has none. */
static value any_value(mutator *m, rs_str input) {
  const char *aim = input.text + below(m, input.length + 1);
  bundled_file file = {0};
  while (next_file(&input, &file) && file.text.text + file.text.length < aim) {
  }
  values all = {0};
  if (file.text.length > 0) collect(m, &all, file.text, parsed(&m->arena, file.text));
  return all.count > 0 ? all.items[below(m, all.count)] : (value){0};
}

static rs_str quoted(mutator *m, rs_str text) {
  rs_writer writer = {.heap = m->arena.heap};
  rs_write_string(&writer, NULL, text);
  rs_str copy = rs_str_copy(&m->arena, rs_written(&writer));
  rs_writer_release(&writer);
  return copy;
}

static rs_str mutated(mutator *m, rs_str text) {
  size_t room = text.length + 40;
  char *bytes = RS_NEW_ARRAY(&m->arena, char, room);
  memcpy(bytes, text.text, text.length);
  return (rs_str){bytes, (uint32_t)LLVMFuzzerMutate((uint8_t *)bytes, text.length, room)};
}

/* A string from the dictionary, which libFuzzer only offers among its other changes to a text. */
static rs_str any_word(mutator *m) {
  rs_str word = {0};
  for (int i = 0; i < 20 && (word.length < 3 || !rs_is_letter(word.text[0]) || !rs_is_letter(word.text[2])); i++) {
    word = mutated(m, rs_str_of(""));
  }
  return quoted(m, word);
}

static rs_str stranger(mutator *m, value other) {
  static const char *const STRANGERS[] = {"null", "true", "false", "0",    "-1",    "1",    "2",  "0.05", "1e-9",
                                          "90",   "1e9",  "3e38",  "1e99", "-3e38", "\"\"", "[]", "{}",   "[0,0,0]"};
  uint32_t choice = below(m, 3);
  return choice == 0 ? rs_str_of(STRANGERS[below(m, RS_COUNT(STRANGERS))]) : choice == 1 ? any_word(m) : other.text;
}

/* Returns what takes the place of `*old`, which is the value's text or its key. */
static rs_str change(mutator *m, value v, value other, rs_str *old) {
  rs_str colon = rs_str_of(v.key.length ? ":" : "");
  *old = v.text;
  switch (below(m, 8)) {
    case 0:
    case 1:
      return rs_json_is(v.node, RS_JSON_STRING) ? quoted(m, mutated(m, rs_json_text(v.node))) : stranger(m, other);
    case 2: return rs_str_format(&m->arena, "[%.*s]", RS_WHOLE(v.text));
    case 3:
    case 4: {
      bool borrows = other.key.length > 0 && below(m, 2);
      rs_str key = v.key.length == 0 ? v.key : borrows ? other.key : any_word(m);
      rs_str added = borrows ? other.text : below(m, 2) ? v.text : stranger(m, other);
      return rs_str_format(&m->arena, "%.*s,%.*s%.*s%.*s", RS_WHOLE(v.text), RS_WHOLE(key), RS_WHOLE(colon),
                           RS_WHOLE(added));
    }
    case 5:
      if (v.key.length == 0) return other.text;
      *old = v.key;
      return below(m, 2) ? any_word(m) : quoted(m, mutated(m, rs_json_key(v.node)));
    default: return stranger(m, other);
  }
}

/* Changes one value of `input`, perhaps with one of `donor`, and writes the result to `out`. 0 if it could not. */
static size_t mutate_value(rs_str input, rs_str donor, uint8_t *out, size_t most, unsigned seed) {
  rs_heap heap = {0};
  mutator m = {{.heap = &heap}, seed};
  value v = any_value(&m, input);
  value other = any_value(&m, donor);
  rs_str whole = {0};
  if (v.node && other.node) {
    rs_str old;
    rs_str replacement = change(&m, v, other, &old);
    uint32_t start = (uint32_t)(old.text - input.text);
    whole = rs_str_join(&m.arena, rs_str_join(&m.arena, rs_str_slice(input, 0, start), replacement),
                        rs_str_from(input, start + old.length));
  }
  size_t size = whole.length <= most ? whole.length : 0;
  if (size > 0) memmove(out, whole.text, size);
  rs_arena_release(&m.arena);
  return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
  rs_str input = {(const char *)data, (uint32_t)size};
  size_t changed = chosen()->bundled && seed % 16 != 0 ? mutate_value(input, input, data, most, seed) : 0;
  return changed ? changed : LLVMFuzzerMutate(data, size, most);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second, size_t second_size,
                                 uint8_t *out, size_t most, unsigned seed) {
  if (!chosen()->bundled) return 0;
  return mutate_value((rs_str){(const char *)first, (uint32_t)first_size},
                      (rs_str){(const char *)second, (uint32_t)second_size}, out, most, seed);
}
