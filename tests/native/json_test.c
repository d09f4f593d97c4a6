#include "json/json.h"

#include <locale.h>

#include "base/number.h"
#include "testing.h"

static rs_heap heap;
static rs_arena arena = {.heap = &heap};
static rs_source source = {.text.text = ""};
static rs_sink sink;

/* The text is copied, so that a read past its end is caught. */
static const rs_json *parse_bytes(rs_str text) {
  rs_arena_release(&arena);
  source.text = rs_str_copy(&arena, text);
  sink = (rs_sink){.arena = &arena, .source = &source};
  return rs_json_parse(&sink, &arena).root;
}

static const rs_json *parse(const char *text) { return parse_bytes(rs_str_of(text)); }
static rs_str marked(rs_span span) { return rs_str_slice(source.text, span.start, span.end); }

static const char SAMPLE[] =
    "\xEF\xBB\xBF// first\r\n{ \"a\" /* \"b\": */ : [1, -2.5e1, true, null, {}],\n\"caf\\u00e9\": "
    "\"x\\n\\ud83d\\udc11y // z\" }";

TEST(every_key_and_value_has_its_place) {
  const rs_json *root = parse(SAMPLE);
  assert_int_equal(sink.found.count, 0);
  const rs_json *list = rs_json_get(root, "a");
  assert_text(marked(list->key_span), "\"a\"");
  assert_text(marked(list->span), "[1, -2.5e1, true, null, {}]");
  assert_text(marked(list->as.children[1].span), "-2.5e1");
  assert_true(list->as.children[1].as.number == -25 && rs_json_is_true(&list->as.children[2]));
  assert_text(rs_json_path(&arena, root, list->as.children[4].span.start), "a[4]");
  assert_null(rs_json_get(root, "A"));
}

TEST(offsets_in_a_string_map_across_escapes) {
  const rs_json *string = rs_json_get(parse(SAMPLE), "caf\xC3\xA9");
  assert_text(rs_json_text(string), "x\n\xF0\x9F\x90\x91y // z");
  rs_json_cursor cursor = {.file = source.text, .quoted = string->span};
  assert_int_equal(source.text.text[rs_json_file_offset(&cursor, 6)], 'y');
  assert_int_equal(source.text.text[rs_json_file_offset(&cursor, 0)], 'x');
}

TEST(the_last_duplicate_wins_and_both_are_shown) {
  static const char *const TEXTS[] = {"{\"k\": 1, \"other\": 0, \"\\u006b\": 2}",
                                      "{\"k\":1,\"a\":0,\"b\":0,\"c\":0,\"d\":0,\"e\":0,\"f\":0,\"g\":0,\"h\":0,\"i\":"
                                      "0,\"j\":0,\"K\":0,\"l\":0,\"\\u006b\":2}"};
  for (size_t i = 0; i < RS_COUNT(TEXTS); i++) {
    assert_true(rs_json_get(parse(TEXTS[i]), "k")->as.number == 2);
    assert_int_equal(sink.found.count, 1);
    assert_text(marked(sink.found.items[0].place.span), "\"\\u006b\"");
    assert_text(marked(sink.found.items[0].related.span), "\"k\"");
  }
}

static const rs_json *parse_without_cubes(const char *text) {
  parse(text);
  sink = (rs_sink){.arena = &arena, .source = &source};
  return rs_json_parse_without(&sink, &arena, "cubes").root;
}

TEST(an_unread_list_is_checked_and_only_kept_for_a_finding) {
  const rs_json *root = parse_without_cubes("[{\"cubes\": [{\"a\": [1]}], \"b\": [2, 3]}, {\"cubes\": {\"c\": 4}}]");
  const rs_json *cubes = rs_json_get(rs_json_at(root, 0), "cubes");
  assert_true(rs_json_is(cubes, RS_JSON_ARRAY) && rs_json_size(cubes) == 0);
  assert_text(marked(cubes->span), "[{\"a\": [1]}]");
  assert_true(rs_json_at(rs_json_get(rs_json_at(root, 0), "b"), 1)->as.number == 3);
  assert_true(rs_json_get(rs_json_get(rs_json_at(root, 1), "cubes"), "c")->as.number == 4);

  static const char *const FLAWED[] = {"{\"cubes\": [{\"a\": 1, \"a\": 2}]}", "{\"cubes\": [{\"a\": 01}]}"};
  for (size_t i = 0; i < RS_COUNT(FLAWED); i++) {
    root = parse_without_cubes(FLAWED[i]);
    assert_int_equal(sink.found.count, 1);
    assert_text(rs_json_path(&arena, root, sink.found.items[0].place.span.start), "cubes[0].a");
  }
}

TEST(a_syntax_error_names_its_cause_and_place) {
  static const char *const CASES[][3] = {
      {"{\"a\": 1 \"b\": 2}", "comma is missing", "1"},
      {"[1 2]", "comma is missing", "1"},
      {"[1/**/2]", "comma is missing", "1"},
      {"{\"a\" 1}", "colon is missing", "\"a\""},
      {"{\"a\": }", "value is missing", "}"},
      {"[1,,2]", "value is missing", ","},
      {"[,]", "value is missing", ","},
      {"{\"a\": 1,, \"b\": 2}", "comma too many", ","},
      {"{\"a\": 0,5}", "decimal comma", ","},
      {"{a: 1}", "no quotes", "a"},
      {"{'a': 1}", "single quotes", "'"},
      {"{\xE2\x80\x9C"
       "a\xE2\x80\x9D: 1}",
       "typographic", "\xE2\x80\x9C"},
      {"{\"a\xE2\x80\x9D: 1,\n\"b\": 2}", "typographic", "\xE2\x80\x9D"},
      {"{\"a\": \"x,\n\"b\": 2}", "no closing quote", "\"x,"},
      {"{\"a\": True}", "capitals", "True"},
      {"[.5]", "not a JSON number", ".5"},
      {"[1e999]", "too large", "1e999"},
      {"[\"a\\qb\"]", "escape", "\\q"},
      {"[\"a\\u0000b\"]", "escape", "\\u0000"},
      {"[\"a\\uZZZZ\"]", "escape", "\\u"},
      {"[\"\\ud83d\"]", "escape", "\\ud83d"},
      {"{\"a\": [1}", "closes a list", "}"},
      {"[\"a\": 1]", "cannot hold keys", ":"},
      {"{} }", "goes on after", "}"},
      {"{\"a\": [1]", "still open", "]"},
      {"{\n \"a\": {\n  \"b\": {\n   \"c\": 7\n },\n \"d\": {\n }\n}", "closing \"}\" is missing", "7"},
      {"{\n\t\"a\": { \"b\": 7,\n\t\"c\": 8\n}", "closing \"}\" is missing", "7"},
      {"[\n {\n  \"a\": {\n   \"b\": 7\n }\n]", "closing \"}\" is missing", "7"},
      {"{\n \"a\": [\n  [\n  ]]\n} }", "one too many", "]"},
      {"{} /* x", "never closed", "/*"},
      {"{\xC2\xA0}", "no-break space", "\xC2\xA0"},
      {"{\n<<<<<<< HEAD", "merge conflict", "<<<<<<<"},
      {" // nothing", "empty", ""},
  };
  for (size_t i = 0; i < RS_COUNT(CASES); i++) {
    assert_null(parse(CASES[i][0]));
    assert_int_equal(sink.found.count, 1);
    assert_contains(sink.found.items[0].message, CASES[i][1]);
    assert_text(marked(sink.found.items[0].place.span), CASES[i][2]);
  }
}

TEST(what_cjson_lets_through_is_reported) {
  static const struct {
    const char *text;
    rs_rule rule;
  } CASES[] = {{"[01]", RS_RULE_JSON_NUMBER},
               {"[1.]", RS_RULE_JSON_NUMBER},
               {"[1, /* c */ ]", RS_RULE_JSON_TRAILING_COMMA},
               {"[\"a\nb\"]", RS_RULE_JSON_LINE_BREAK},
               {"[\"caf\xE9\"]", RS_RULE_JSON_BAD_CHARACTER},
               {"[\"\x1B\"]", RS_RULE_JSON_BAD_CHARACTER}};
  for (size_t i = 0; i < RS_COUNT(CASES); i++) {
    assert_int_equal(rs_json_size(parse(CASES[i].text)), 1);
    assert_int_equal(sink.found.count, 1);
    assert_int_equal(sink.found.items[0].rule, CASES[i].rule);
  }
}

TEST(nesting_stops_at_the_limit) {
  char text[2 * (RS_JSON_MAX_DEPTH + 1)];
  for (uint32_t depth = RS_JSON_MAX_DEPTH; depth <= RS_JSON_MAX_DEPTH + 1; depth++) {
    memset(text, '[', depth);
    memset(text + depth, ']', depth);
    assert_true((parse_bytes((rs_str){text, 2 * depth}) != NULL) == (depth == RS_JSON_MAX_DEPTH));
  }
  assert_int_equal(sink.found.items[0].rule, RS_RULE_JSON_LIMIT);
}

TEST(every_cut_and_every_changed_byte_parses_or_gives_one_error) {
  static const char BYTES[] = "\"\\{}[],:/*0-.eu \n\0\x80\xE2";
  char text[sizeof SAMPLE];
  for (uint32_t at = 0; at < sizeof SAMPLE - 1; at++) {
    assert_null(parse_bytes((rs_str){SAMPLE, at}));
    assert_true(sink.found.count == 1 && rs_has_errors(&sink, 0));
    for (size_t i = 0; i < sizeof BYTES - 1; i++) {
      memcpy(text, SAMPLE, sizeof text);
      text[at] = BYTES[i];
      bool parsed = parse_bytes((rs_str){text, sizeof text - 1});
      assert_true(parsed ? !rs_has_errors(&sink, 0) : sink.found.count == 1 && rs_has_errors(&sink, 0));
    }
  }
}

/* scripts/test.mjs builds this locale where it can. */
TEST(numbers_ignore_a_decimal_comma_locale) {
  if (!setlocale(LC_ALL, "de_DE.UTF-8")) skip();
  assert_string_equal(localeconv()->decimal_point, ",");
  const rs_json *root = parse("[0.5]");
  rs_short_text written = rs_number_text(0.25F);
  assert_non_null(setlocale(LC_ALL, "C"));
  assert_true(root && root->as.children[0].as.number == 0.5);
  assert_string_equal(written.text, "0.25");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_key_and_value_has_its_place),
      cmocka_unit_test(offsets_in_a_string_map_across_escapes),
      cmocka_unit_test(the_last_duplicate_wins_and_both_are_shown),
      cmocka_unit_test(an_unread_list_is_checked_and_only_kept_for_a_finding),
      cmocka_unit_test(a_syntax_error_names_its_cause_and_place),
      cmocka_unit_test(what_cjson_lets_through_is_reported),
      cmocka_unit_test(nesting_stops_at_the_limit),
      cmocka_unit_test(every_cut_and_every_changed_byte_parses_or_gives_one_error),
      cmocka_unit_test(numbers_ignore_a_decimal_comma_locale),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
