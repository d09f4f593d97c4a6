#include "output/merge.h"
#include "output/plan.h"
#include "output/record.h"
#include "testing.h"

static rs_heap heap;
static rs_arena arena = {.heap = &heap};
static rs_map folder;

static int clear(void **state __attribute__((unused))) {
  for (uint32_t i = 0; i < folder.capacity; i++) {
    if (folder.entries[i].key && folder.entries[i].value.pointer) {
      rs_file_forget((rs_file *)folder.entries[i].value.pointer);
    }
  }
  folder = (rs_map){0};
  rs_arena_release(&arena);
  return 0;
}

static void store(rs_str path, const rs_str *text) {
  rs_file *file = text ? RS_NEW(&arena, rs_file) : NULL;
  if (file) *file = (rs_file){.source = {rs_str_copy(&arena, path), rs_str_copy(&arena, *text)}, .arena.heap = &heap};
  rs_file *old = (rs_file *)rs_map_put(&arena, &folder, rs_str_copy(&arena, path), file);
  if (old) rs_file_forget(old);
}

static void save(const char *path, const char *text) {
  store(rs_str_of(path), &(rs_str){text, (uint32_t)strlen(text)});
}

static rs_str text_at(const char *path) {
  const rs_file *file = rs_map_get(&folder, rs_str_of(path));
  return file ? file->source.text : rs_str_of("(missing)");
}

/* Exports `files`, which is "path=text path=text", and one entry of a tag, and applies the plan to the folder. */
static rs_plan export_files(const char *source, const char *files, const char *entry, bool force) {
  rs_output output = {.arena.heap = &heap, .report.heap = &heap};
  rs_output_pack *pack = rs_output_add_pack(&output, (rs_output_pack){RS_DATA_PACK, "", rs_java_newest(), {0}, {0}});
  rs_output_begin_source(&output, rs_str_of(source));
  for (rs_str rest = rs_str_of(files); rest.length > 0;) {
    rs_str text = rs_str_split(&rest, ' ');
    rs_str path = rs_str_split(&text, '=');
    rs_output_add_file(&output, pack, path, text);
  }
  if (entry) rs_output_add_entry(&output, pack, "tag.json", "values", rs_str_of(entry));
  rs_plan plan = rs_plan_make(&arena, &output, &folder, force);
  for (uint32_t i = 0; plan.refusal.length == 0 && i < plan.written.count; i++) {
    store(plan.written.items[i].path, &plan.written.items[i].bytes);
  }
  for (uint32_t i = 0; plan.refusal.length == 0 && i < plan.removed.count; i++) store(plan.removed.items[i], NULL);
  rs_output_release(&output);
  return plan;
}

TEST(a_second_export_touches_only_what_changed_and_only_its_own) {
  export_files("one", "a=1 b=2 c=3", "\"one:old\"", false);
  export_files("two", "d=4", "\"two:tick\"", false);
  rs_plan plan = export_files("one", "a=1 b=5", "\"one:tick\"", false);
  assert_int_equal(plan.written.count, 3);
  assert_int_equal(plan.unchanged.count, 2);
  assert_int_equal(plan.notices.count, 0);
  assert_text(text_at("b"), "5");
  assert_text(text_at("c"), "(missing)");
  assert_text(text_at("d"), "4");
  assert_text(text_at("tag.json"), "{\n  \"values\": [\"two:tick\", \"one:tick\"]\n}\n");
  assert_int_equal(export_files("one", "a=1 b=5", "\"one:tick\"", false).written.count, 0);
}

TEST(a_file_of_someone_else_is_refused_or_set_aside) {
  save("a", "mine");
  save("same", "1");
  export_files("two", "b=2", NULL, false);
  assert_contains(export_files("one", "a=1", NULL, false).refusal, "a is in the way");
  assert_contains(export_files("one", "b=1", NULL, false).refusal, "that of two");
  assert_int_equal(export_files("one", "same=1", NULL, false).refusal.length, 0);
  rs_plan plan = export_files("one", "a=1", NULL, true);
  assert_text(plan.written.items[0].bytes, "mine");
  assert_true(rs_str_ends_any_case(plan.written.items[0].path, ".bak"));
  assert_text(text_at("a"), "1");
}

TEST(an_edit_to_an_exported_file_is_never_lost) {
  export_files("one", "a=1\n b=2 c=3", NULL, false);
  save("a", "1\r\n");
  save("b", "edited");
  save("c", "edited too");
  rs_plan plan = export_files("one", "a=4 b=5", NULL, false);
  assert_int_equal(plan.notices.count, 2);
  assert_text(plan.written.items[1].bytes, "edited");
  assert_text(text_at("c"), "edited too");
}

TEST(a_record_that_cannot_be_trusted_is_refused) {
  save(RS_RECORD_NAME, "{\"version\":1,\"exports\":{\"one\":{\"files\":{\"../x\":\"0\"}}}}");
  assert_contains(export_files("one", "a=1", NULL, false).refusal, "is damaged");
  save(RS_RECORD_NAME, "{\"version\":2}");
  assert_contains(export_files("one", "a=1", NULL, true).refusal, "newer Rigsmith");
}

TEST(no_path_leads_out_of_its_pack) {
  static const char *const OUTER[] = {"", "/a", "a/", "a//b", "../a", "a/../../b", "a/.. /b", "c:a", "a\\b", "./a"};
  for (size_t i = 0; i < RS_COUNT(OUTER); i++) assert_false(rs_path_is_inner(rs_str_of(OUTER[i])));
  assert_true(rs_path_is_inner(rs_str_of("a/.b/c..d.json")));
  assert_contains(export_files("one", "../a=1", NULL, true).refusal, "not a path inside");
}

static void assert_merged(const char *path, const char *before, const char *after) {
  save(path, before);
  assert_text(export_files("one", "", "\"a:b\"", false).refusal, "");
  assert_text(text_at(path), after);
}

TEST(a_merge_keeps_every_other_byte) {
  assert_merged("tag.json", "\xEF\xBB\xBF{ \"values\": [ // mine\r\n\t\"x:y\"\r\n], \"replace\": false }",
                "\xEF\xBB\xBF{ \"values\": [ // mine\r\n\t\"x:y\",\r\n\t\"a:b\"\r\n], \"replace\": false }");
  assert_merged("tag.json", "{\"values\":[{\"id\":\"a:b\"}]}", "{\"values\":[{\"id\":\"a:b\"}]}");
  assert_merged("tag.json", "{}", "{\n  \"values\":[\"a:b\"]\n}");
  assert_merged("pack.mcmeta", "{\"pack\":{\"pack_format\":48,\"description\":[1.50]},\"x\":1}",
                "{\"pack\":{\"description\":[1.50], \"min_format\": [107, 1], \"max_format\": [107, 1]},\"x\":1}");
  static const char COVERS[] = "{\"pack\":{\"min_format\":88,\"max_format\":107,\"description\":\"\"}}";
  assert_merged("pack.mcmeta", COVERS, COVERS);
}

TEST(removing_an_entry_keeps_the_comments_round_it) {
  export_files("one", "", "\"one:old\"", false);
  save("tag.json", "{\"values\": [\n  \"x:y\", // first\n  \"one:old\",\n  // last\n  \"x:z\"\n]}");
  export_files("one", "", NULL, false);
  assert_text(text_at("tag.json"), "{\"values\": [\n  \"x:y\", // first\n  // last\n  \"x:z\"\n]}");
}

TEST(a_shared_file_with_a_flaw_is_told_of_or_refused) {
  save("tag.json", "{\"values\": [\"x:y\",]}");
  assert_int_equal(export_files("one", "", "\"a:b\"", false).notices.count, 0);
  assert_text(text_at("tag.json"), "{\"values\": [\"x:y\", \"a:b\"]}");
  save("tag.json", "{\"values\": [\"x:y\"],}");
  assert_contains(export_files("one", "", "\"a:b\"", false).notices.items[0], "may not read tag.json");
  save("tag.json", "{\"values\": [");
  assert_int_equal(export_files("one", "", "\"a:b\"", true).causes.count, 1);
  save("tag.json", "{\"values\": 1}");
  assert_contains(export_files("one", "", "\"a:b\"", true).refusal, "no list of values");
}

TEST(a_version_is_found_or_answered_with_the_nearest) {
  const rs_java_version *oldest = rs_java_since(RS_JAVA_ITEM_DEFINITIONS);
  assert_int_equal(rs_java_find(rs_str_of("1.21.0"))->formats[RS_RESOURCE_PACK].major, 34);
  assert_null(rs_java_find(rs_str_of("1.21.12")));
  assert_string_equal(rs_java_nearest(rs_str_of("1.21.12"), oldest)->name, "1.21.11");
  assert_string_equal(rs_java_nearest(rs_str_of("1.19"), oldest)->name, "1.21.4");
  assert_string_equal(rs_java_nearest(rs_str_of("1,21.8"), oldest)->name, "1.21.8");
#define FEATURE(id, since) assert_string_equal(rs_java_since(RS_JAVA_##id)->name, since);
#include "output/features.def"
#undef FEATURE
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_teardown(a_second_export_touches_only_what_changed_and_only_its_own, clear),
      cmocka_unit_test_teardown(a_file_of_someone_else_is_refused_or_set_aside, clear),
      cmocka_unit_test_teardown(an_edit_to_an_exported_file_is_never_lost, clear),
      cmocka_unit_test_teardown(a_record_that_cannot_be_trusted_is_refused, clear),
      cmocka_unit_test_teardown(no_path_leads_out_of_its_pack, clear),
      cmocka_unit_test_teardown(a_merge_keeps_every_other_byte, clear),
      cmocka_unit_test_teardown(removing_an_entry_keeps_the_comments_round_it, clear),
      cmocka_unit_test_teardown(a_shared_file_with_a_flaw_is_told_of_or_refused, clear),
      cmocka_unit_test(a_version_is_found_or_answered_with_the_nearest),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
