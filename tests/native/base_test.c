#include <stdio.h>
#include <stdlib.h>

#include "base/floats.h"
#include "base/lexicon.h"
#include "base/map.h"
#include "base/number.h"
#include "base/spelling.h"
#include "testing.h"

TEST(numbers_are_read_as_the_c_library_reads_them) {
  static const char *const TEXTS[] = {
      "0", "-0.5", ".5", "1.", "015.0", "1e2", "1E-3", "38.17", "0.1", "123456789012345", "1.0417", "1e22"};
  for (size_t i = 0; i < RS_COUNT(TEXTS); i++) {
    double value = -1;
    assert_true(rs_number_parse(rs_str_of(TEXTS[i]), &value));
    assert_true(value == strtod(TEXTS[i], NULL));
  }
  double value;
  static const char *const WRONG[] = {"", "-", ".", "1,5", "1e", "1.2.3", "+1", " 1", "0x10", "nan"};
  for (size_t i = 0; i < RS_COUNT(WRONG); i++) assert_false(rs_number_parse(rs_str_of(WRONG[i]), &value));
}

TEST(a_written_float_reads_back_as_itself) {
  assert_string_equal(rs_number_text(0.1F).text, "0.1");
  assert_string_equal(rs_number_text(-1200).text, "-1200");
  assert_string_equal(rs_number_text(1.04167F).text, "1.04167");
  assert_string_equal(rs_number_text(0.00025F).text, "0.00025");
  assert_string_equal(rs_number_text(1e30F).text, "1e30");
  uint32_t seed = 1;
  for (int i = 0; i < 100000; i++) {
    float value = rs_float(next_random(&seed));
    if (rs_is_finite(value)) assert_true(strtof(rs_number_text(value).text, NULL) == value);
  }
}

TEST(versions_compare_by_their_parts) {
  rs_version version = 0;
  assert_true(rs_version_parse(rs_str_of("1.10"), &version));
  assert_true(version == RS_VERSION(1, 10, 0) && version > RS_VERSION(1, 8, 0));
  assert_string_equal(rs_version_text(RS_VERSION(1, 21, 100)).text, "1.21.100");
  static const char *const WRONG[] = {"", "1", "1.", "1..2", "v1.2", "1.2.x", "1.2.3.4.5", "1.2000"};
  for (size_t i = 0; i < RS_COUNT(WRONG); i++) assert_false(rs_version_parse(rs_str_of(WRONG[i]), &version));
}

static void assert_close(const char *name, float x, float actual, double exact, double floor) {
  if (fabs((double)actual - exact) <= 2.5e-7 * fmax(fabs(exact), floor)) return;
  fail_msg("%s(%.9g) is %.9g, not %.9g", name, (double)x, (double)actual, exact);
}

static float between(uint32_t *seed, float low, float high) {
  return rs_lerp(low, high, (float)(next_random(seed) >> 8) / 16777216);
}

TEST(own_functions_are_as_accurate_as_a_float) {
  const double degree = 3.14159265358979323846 / 180;
  uint32_t seed = 2;
  for (int i = 0; i < 100000; i++) {
    float angle = between(&seed, -1, 1) * (i % 2 ? 400.0F : 2e6F);
    float unit = between(&seed, -1, 1);
    float power = between(&seed, -80, 80);
    float positive = rs_float(next_random(&seed) % 0x7F7FFFFFU + 1);
    float base = between(&seed, 0.01F, 50);
    assert_close("sin", angle, rs_sin(angle), sin(fmod((double)angle, 360) * degree), 1);
    assert_close("cos", angle, rs_cos(angle), cos(fmod((double)angle, 360) * degree), 1);
    assert_close("asin", unit, rs_asin(unit), asin((double)unit) / degree, 0);
    assert_close("acos", unit, rs_acos(unit), acos((double)unit) / degree, 0);
    assert_close("atan2", unit, rs_atan2(unit, power), atan2((double)unit, (double)power) / degree, 0);
    assert_close("exp", power, rs_exp(power), exp((double)power), 0);
    assert_close("ln", positive, rs_ln(positive), log((double)positive), 0);
    assert_close("pow", base, rs_pow(base, power / 8), pow((double)base, (double)(power / 8)), 0);
    assert_close("mod", angle, rs_remainder(angle, base), fmod((double)angle, (double)base), 0);
  }
}

TEST(rounding_is_exact) {
  uint32_t seed = 3;
  for (int i = 0; i < 200000; i++) {
    float x = i % 2 ? rs_float(next_random(&seed)) : (float)(i - 100000) / 8;
    if (!rs_is_finite(x)) continue;
    assert_true(rs_floor(x) == floorf(x) && rs_ceil(x) == ceilf(x) && rs_trunc(x) == truncf(x) &&
                rs_round(x) == roundf(x));
    assert_true(fabsf(rs_sin(x)) <= 1);
  }
}

TEST(special_values_are_exact) {
  assert_true(rs_sin(180) == 0 && rs_cos(90) == 0 && rs_sin(-90) == -1 && rs_cos(720) == 1);
  assert_true(rs_pow(2, 10) == 1024 && rs_pow(-2, 3) == -8 && rs_pow(0, 2) == 0 && rs_pow(0, 0) == 1 &&
              rs_pow(9, 0.5F) == 3);
  assert_true(isnan(rs_pow(-2, 0.5F)) && isnan(rs_ln(-1)) && isnan(rs_asin(2)) && isinf(rs_exp(1000)) &&
              rs_exp(-1000) == 0);
  assert_true(rs_atan2(1, 1) == 45 && rs_atan2(0, -1) == 180 && rs_atan2(0, 0) == 0 && rs_acos(-1) == 180 &&
              rs_ln(1) == 0);
  assert_true(rs_min_angle(180) == -180 && rs_min_angle(-180) == -180 && rs_min_angle(370) == 10 &&
              rs_min_angle(540) == -180);
}

static rs_str nearest(const char *word, const char *candidates) {
  rs_speller speller = {.word = rs_str_of(word)};
  for (rs_str rest = rs_str_of(candidates); rest.length > 0;) rs_speller_offer(&speller, rs_str_split(&rest, ' '));
  return speller.best;
}

TEST(only_a_likely_misspelling_is_suggested) {
  assert_text(nearest("wlak", "wake walk talk"), "walk");
  assert_text(nearest("WALK", "talk walk"), "walk");
  assert_text(nearest("blend_transiton", "transitions blend_transition"), "blend_transition");
  assert_text(nearest("animation.moth.run", "animation.moth.sit"), "");
  assert_text(nearest("sinn", "sign sin"), "sin");
  assert_text(nearest("  walk ", "walk"), "walk");
  assert_text(nearest("a", "b"), "");
}

TEST(malformed_utf8_has_no_length) {
  assert_int_equal(rs_utf8_length(rs_str_of("\xF0\x9F\x90\x91")), 4);
  static const char *const WRONG[] = {"\x80",     "\xC0\xAF", "\xE0\x80\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80",
                                      "\xE2\x82", "\xE9x"};
  for (size_t i = 0; i < RS_COUNT(WRONG); i++) assert_int_equal(rs_utf8_length(rs_str_of(WRONG[i])), 0);
}

TEST(a_map_keeps_every_key_as_it_grows) {
  rs_heap heap = {0};
  rs_arena arena = {.heap = &heap};
  rs_map map = {.any_case = true};
  for (uint32_t i = 0; i < 1000; i++) {
    rs_map_add(&arena, &map, rs_str_format(&arena, "bone%u", i), NULL)->value.number = i;
  }
  for (uint32_t i = 0; i < 1000; i++) {
    assert_int_equal(rs_map_find(&map, rs_str_format(&arena, "Bone%u", i))->value.number, i);
  }
  assert_null(rs_map_find(&map, rs_str_of("bone")));
  rs_arena_release(&arena);
  assert_int_equal(heap.used, 0);
}

/* Few letters, so that many names are equally near. */
static rs_str random_name(rs_arena *arena, uint32_t *seed) {
  static const char *const STARTS[] = {"", "", "animation.", "a_long_beginning_"};
  char rest[8];
  uint32_t length = next_random(seed) % sizeof rest;
  for (uint32_t i = 0; i < length; i++) rest[i] = "abcdB."[next_random(seed) % 6];
  return rs_str_join(arena, rs_str_of(STARTS[next_random(seed) % RS_COUNT(STARTS)]), (rs_str){rest, length});
}

TEST(a_lexicon_suggests_what_offering_every_name_does) {
  rs_heap heap = {0};
  rs_arena arena = {.heap = &heap};
  uint32_t seed = 1;
  uint32_t suggested = 0;
  for (uint32_t count = 70; count < 1000; count *= 3) {
    rs_lexicon lexicon = {0};
    while (lexicon.names.count < count) RS_PUSH(&arena, &lexicon.names, random_name(&arena, &seed));
    for (int i = 0; i < 1000; i++) {
      rs_speller plain = {.word = random_name(&arena, &seed)};
      rs_speller indexed = plain;
      for (uint32_t k = 0; k < count; k++) rs_speller_offer(&plain, lexicon.names.items[k]);
      rs_offer_lexicon(&(rs_sink){.arena = &arena}, &indexed, &lexicon);
      assert_int_equal(rs_str_compare(indexed.best, plain.best), 0);
      suggested += plain.best.length > 0;
    }
    assert_non_null(lexicon.sorted);
  }
  assert_in_range(suggested, 1000, 2900);
  rs_arena_release(&arena);
}

/* So many that even a search with the most edits goes branch by branch. */
TEST(a_large_lexicon_finds_names_that_are_several_edits_away) {
  rs_heap heap = {0};
  rs_arena arena = {.heap = &heap};
  uint32_t seed = 1;
  rs_lexicon lexicon = {0};
  while (lexicon.names.count < 2500) {
    rs_str name =
        rs_str_format(&arena, "animation.%08x%08X", (unsigned)next_random(&seed), (unsigned)next_random(&seed));
    RS_PUSH(&arena, &lexicon.names, name);
  }
  uint32_t farthest = 0;
  for (uint32_t i = 0; i < 200; i++) {
    rs_str word = lexicon.names.items[i];
    for (uint32_t edit = 0; edit <= i % 4; edit++) {
      uint32_t at = 10 + next_random(&seed) % 8;
      rs_str start = rs_str_join(&arena, rs_str_slice(word, 0, at), (rs_str){"z", next_random(&seed) % 2});
      word = rs_str_join(&arena, start, rs_str_from(word, at + next_random(&seed) % 2));
    }
    rs_speller plain = {.word = word};
    rs_speller indexed = plain;
    rs_speller_offer_all(&plain, lexicon.names.items, lexicon.names.count);
    rs_offer_lexicon(&(rs_sink){.arena = &arena}, &indexed, &lexicon);
    assert_int_equal(rs_str_compare(indexed.best, plain.best), 0);
    farthest += plain.distance == RS_MOST_EDITS;
  }
  assert_in_range(farthest, 10, 100);
  rs_arena_release(&arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(numbers_are_read_as_the_c_library_reads_them),
      cmocka_unit_test(a_written_float_reads_back_as_itself),
      cmocka_unit_test(versions_compare_by_their_parts),
      cmocka_unit_test(own_functions_are_as_accurate_as_a_float),
      cmocka_unit_test(rounding_is_exact),
      cmocka_unit_test(special_values_are_exact),
      cmocka_unit_test(only_a_likely_misspelling_is_suggested),
      cmocka_unit_test(a_lexicon_suggests_what_offering_every_name_does),
      cmocka_unit_test(a_large_lexicon_finds_names_that_are_several_edits_away),
      cmocka_unit_test(malformed_utf8_has_no_length),
      cmocka_unit_test(a_map_keeps_every_key_as_it_grows),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
