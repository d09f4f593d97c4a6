#include "json/writer.h"

#include "testing.h"

static rs_heap heap;

static void assert_copy(const char *text, bool indented, const char *expected) {
  rs_arena arena = {.heap = &heap};
  rs_source source = {.text = rs_str_of(text)};
  const rs_json *root = rs_json_parse(&(rs_sink){.arena = &arena, .source = &source}, &arena).root;
  rs_writer writer = {.heap = &heap, .indented = indented};
  rs_write_json(&writer, NULL, root, source.text);
  assert_text(rs_written(&writer), expected);
  rs_writer_release(&writer);
  rs_arena_release(&arena);
}

TEST(a_copy_keeps_digits_and_escapes_keys) {
  assert_copy("{ \"a\\\"[\": [1.50, 12345678901234567890, true, null], /* gone */ \"b\": \"x\\ny{\" }", false,
              "{\"a\\\"[\":[1.50,12345678901234567890,true,null],\"b\":\"x\\ny{\"}");
}

TEST(an_indented_text_keeps_short_plain_lists_on_one_line) {
  assert_copy("{\"a\":[1,2,\"c\"],\"b\":[[0],{}],\"c\":[]}", true,
              "{\n  \"a\": [1, 2, \"c\"],\n  \"b\": [\n    [0],\n    {}\n  ],\n  \"c\": []\n}\n");
}

TEST(an_indented_text_breaks_a_long_list) {
#define LONG "\"0123456789012345678901234567890123456789\""
  assert_copy("[" LONG "," LONG "]", true, "[\n  " LONG ",\n  " LONG "\n]\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_copy_keeps_digits_and_escapes_keys),
      cmocka_unit_test(an_indented_text_keeps_short_plain_lists_on_one_line),
      cmocka_unit_test(an_indented_text_breaks_a_long_list),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
