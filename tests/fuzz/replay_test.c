/* Runs the fuzz targets without a fuzzer, on what seeds.mjs has written: whole, cut, and short of memory. */
#include <stdio.h>
#include <stdlib.h>

#include "../native/testing.h"
#include "targets.h"
#include "uses.h"

/* Valid until the next call. Without text when there is no such file. */
static rs_str read_seed(const char *path) {
  static char text[1 << 20];
  FILE *file = fopen(path, "rb");
  if (!file) return (rs_str){0};
  size_t length = fread(text, 1, sizeof text, file);
  assert_true(fclose(file) == 0 && length < sizeof text);
  return (rs_str){text, (uint32_t)length};
}

static void for_each_seed(void (*use)(const fuzz_target *target, rs_str seed, int index)) {
  for (const fuzz_target *target = fuzz_targets; target < fuzz_targets + fuzz_target_count; target++) {
    for (int index = 0;; index++) {
      char path[64];
      (void)snprintf(path, sizeof path, "build/seeds/%s/%d", target->name, index);
      rs_str seed = read_seed(path);
      assert_true(seed.text || index > 0);
      if (!seed.text) break;
      use(target, seed, index);
    }
  }
}

/* The copy ends where the cut does, so that the sanitizer sees a read past it. */
static void use_cut(void (*use)(session *s, rs_str input), rs_str whole, uint32_t length) {
  char *copy = malloc(length + !length);
  assert_non_null(memcpy(copy, whole.text, length));
  with_session(use, (rs_str){copy, length}, -1);
  free(copy);
}

static void cut_text(const fuzz_target *target, rs_str seed, int index) {
  (void)index;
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
  rs_str rest = read_seed("build/seeds/fixtures");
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

/* The tests in tests/native refuse every request, on files that are small enough. For these that takes hours, so
 * RIGSMITH_REFUSALS says how many to refuse for each seed. */
static void run_short_of_memory(const fuzz_target *target, rs_str seed, int index) {
  long requests = with_session(target->use, seed, -1);
  const char *wanted = getenv("RIGSMITH_REFUSALS");
  long stride = 1 + requests / (wanted ? 1 + labs(strtol(wanted, NULL, 10)) : 4);
  for (long refused = index * 7919L % stride; refused < requests; refused += stride) {
    assert_true(with_session(target->use, seed, refused) > refused);
  }
}

TEST(every_seed_and_every_past_finding_is_survived_also_without_memory) { for_each_seed(run_short_of_memory); }

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_seed_and_every_past_finding_is_survived_also_without_memory),
      cmocka_unit_test(every_expression_and_command_may_be_cut_at_every_length),
      cmocka_unit_test(every_fixture_cut_at_every_length_gives_a_finding),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
