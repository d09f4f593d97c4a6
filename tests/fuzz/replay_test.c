/* Runs the fuzz targets without a fuzzer, on what seeds.mjs has written: whole, cut, and short of memory. */
#include <execinfo.h>
#include <stdlib.h>

#include "../native/testing.h"
#include "base/map.h"
#include "targets.h"
#include "uses.h"

static void for_each_seed(void (*use)(const fuzz_target *target, rs_str seed)) {
  for (const fuzz_target *target = fuzz_targets; target < fuzz_targets + fuzz_target_count; target++) {
    rs_str seed;
    for (int index = 0; (seed = read_seed(target->name, index)).text; index++) use(target, seed);
  }
}

/* The copy ends where the cut does, so that the sanitizer sees a read past it. */
static void use_cut(void (*use)(session *s, rs_str input), rs_str whole, uint32_t length) {
  char *copy = malloc(length + !length);
  assert_non_null(memcpy(copy, whole.text, length));
  with_session(use, (rs_str){copy, length});
  free(copy);
}

static void cut_text(const fuzz_target *target, rs_str seed) {
  if (target->bundled || strcmp(target->name, "json") == 0) return;
  for (uint32_t length = 0; length < seed.length; length++) use_cut(target->use, seed, length);
}

TEST(every_expression_and_command_may_be_cut_at_every_length) { for_each_seed(cut_text); }

static void check_cut_file(session *s, rs_str input) {
  bundled_file file;
  assert_true(next_file(&input, &file));
  if (!rs_str_ends_any_case(file.path, "pack.mcmeta")) {
    check_alone(s, file, false);
    return;
  }
  /* It is only checked as a part of a Moves pack. */
  rs_handle project = open_bundle(s, rs_str_of("p/assets/punchy_moves/compat/a.json\n{\"format_version\":2}"));
  put_file(s, project, (bundled_file){rs_str_of("p/pack.mcmeta"), file.text});
  assert_true(check_project(s, project));
  assert_contains((rs_str){rs_reply(s->engine), rs_reply_length(s->engine)}, "\"file\":\"p/pack.mcmeta\"");
}

TEST(every_fixture_cut_at_every_length_gives_a_finding) {
  rs_str rest = read_seed("fixtures", 0);
  int files = 0;
  for (bundled_file file; next_file(&rest, &file); files++) {
    rs_str whole = {file.path.text, file.path.length + 1 + file.text.length};
    while (whole.length > file.path.length && !strchr("]}", whole.text[whole.length - 1])) whole.length--;
    for (uint32_t length = file.path.length + 1; length < whole.length; length++) {
      use_cut(check_cut_file, whole, length);
    }
  }
  assert_true(files > 50);
}

/* A site is told by the innermost calls that lead to a request. The longest way from a site to here is that of a
 * message: rs_report, add, rs_str_vformat, rs_arena_take, rs_arena_extend, add_block, rs_heap_take, the allocator, this
 * function and a sanitizer's wrapper of backtrace. */
enum { FRAMES = 11 };

static rs_heap site_heap;
static rs_arena site_arena = {.heap = &site_heap};
static rs_map sites;
static RS_LIST(long) at_new_sites;

static void note_site(long request) {
  void *frames[FRAMES] = {0};
  backtrace(frames, FRAMES);
  rs_str site = {(const char *)frames, sizeof frames};
  if (rs_map_find(&sites, site)) return;
  assert_non_null(rs_map_add(&site_arena, &sites, rs_str_copy(&site_arena, site), NULL));
  assert_true(RS_PUSH(&site_arena, &at_new_sites, request));
}

static void refuse_new_sites(const fuzz_target *target, rs_str seed) {
  at_new_sites.count = 0;
  with_ledger(target->use, seed, (ledger){.refused = -1, .watch = note_site});
  for (uint32_t i = 0; i < at_new_sites.count; i++) {
    assert_true(with_ledger(target->use, seed, (ledger){.refused = at_new_sites.items[i]}) > at_new_sites.items[i]);
  }
}

TEST(every_seed_is_survived_and_each_site_that_they_reach_may_be_refused_memory) {
  for_each_seed(refuse_new_sites);
  print_message("Memory was refused at %u sites\n", (unsigned)sites.count);
  assert_true(sites.count > 1000);
  rs_arena_release(&site_arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_seed_is_survived_and_each_site_that_they_reach_may_be_refused_memory),
      cmocka_unit_test(every_expression_and_command_may_be_cut_at_every_length),
      cmocka_unit_test(every_fixture_cut_at_every_length_gives_a_finding),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
