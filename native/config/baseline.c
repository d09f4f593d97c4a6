#include "config/baseline.h"

#include "base/accents.h"
#include "config/paths.h"
#include "json/shape.h"

static rs_baseline_entry *add_entry(rs_arena *arena, rs_baseline *baseline, rs_baseline_entry wanted) {
  rs_str key =
      rs_str_format(arena, "%.*s\n%.*s\n%.*s", RS_WHOLE(wanted.file), RS_WHOLE(wanted.rule), RS_WHOLE(wanted.path));
  key = rs_with_accents_apart(arena, key); /* A baseline is shared between systems. */
  rs_baseline_entry *entry = (rs_baseline_entry *)rs_map_get(&baseline->by_key, key);
  if (entry) return entry;
  entry = RS_NEW(arena, rs_baseline_entry);
  if (!entry || !RS_PUSH(arena, &baseline->entries, entry)) return NULL;
  *entry = wanted;
  rs_map_put(arena, &baseline->by_key, key, entry);
  return entry;
}

static void read_counts(rs_sink *sink, rs_baseline *baseline, const rs_json *file, const rs_json *rule) {
  enum { MOST = 1000000000 };
  if (!rs_expect(sink, rule, RS_OBJECT)) return;
  RS_EACH_CHILD (count, rule) {
    if (!rs_expect(sink, count, RS_NUMBER)) continue;
    double number = count->as.number;
    if (number >= 0 && number <= MOST && number == (uint32_t)number) {
      add_entry(
          sink->arena, baseline,
          (rs_baseline_entry){rs_json_key(file), rs_json_key(rule), rs_json_key(count), (uint32_t)number, 0, count});
    } else {
      rs_report(sink, RS_RULE_BAD_VALUE, count->span, "This is not a number of findings");
      rs_help(sink, "Write a whole number, or delete this file and run \"rigsmith check --update-baseline\"");
    }
  }
}

rs_baseline rs_read_baseline(rs_sink *sink, rs_file *file) {
  enum { VERSION, FINDINGS };
  static const rs_field FIELDS[] = {
      [VERSION] = {"version", RS_NUMBER | RS_REQUIRED}, [FINDINGS] = {"findings", RS_OBJECT | RS_REQUIRED}};
  const rs_json *found[RS_COUNT(FIELDS)];
  rs_baseline baseline = {.file = file};
  RS_READ_FIELDS(sink, rs_read_versioned(sink, file), FIELDS, RS_RULE_UNKNOWN_KEY, found);
  RS_EACH_CHILD (listed, found[FINDINGS]) {
    if (!rs_expect(sink, listed, RS_OBJECT)) continue;
    RS_EACH_CHILD (rule, listed) read_counts(sink, &baseline, listed, rule);
  }
  return baseline;
}

static rs_str without_indexes(rs_arena *arena, rs_str path) {
  char *text = rs_arena_take(arena, (size_t)path.length + 1, 1);
  uint32_t length = 0;
  for (uint32_t i = 0; text && i < path.length; i++) {
    if (length == 0 || text[length - 1] != '[' || !rs_is_digit(path.text[i])) text[length++] = path.text[i];
  }
  return (rs_str){text, length};
}

rs_baseline_entry *rs_baseline_entry_for(rs_arena *arena, rs_baseline *baseline, const rs_diagnostic *finding) {
  const rs_file *file = (const rs_file *)finding->place.source;
  rs_baseline_entry wanted = {
      .file = rs_str_from(file->location, rs_folder_of(baseline->file->location).length),
      .rule = rs_str_of(rs_rules[finding->rule].name),
      .path = without_indexes(arena, rs_json_path(arena, file->json.root, finding->place.span.start)),
  };
  return add_entry(arena, baseline, wanted);
}

static int by_name(const void *a, const void *b) {
  const rs_baseline_entry *first = *(rs_baseline_entry *const *)a;
  const rs_baseline_entry *second = *(rs_baseline_entry *const *)b;
  int order = rs_str_compare(first->file, second->file);
  if (!order) order = rs_str_compare(first->rule, second->rule);
  return order ? order : rs_str_compare(first->path, second->path);
}

static void open_member(rs_writer *writer, rs_str key) {
  rs_write_key(writer, key);
  rs_write_open(writer, NULL, '{');
}

uint32_t rs_write_baseline(rs_writer *writer, rs_baseline *baseline) {
  RS_SORT(&baseline->entries, by_name);
  rs_write_open(writer, NULL, '{');
  rs_write_count(writer, "version", RS_CONFIG_VERSION);
  rs_write_open(writer, "findings", '{');
  const rs_baseline_entry *last = NULL;
  uint32_t total = 0;
  for (uint32_t i = 0; i < baseline->entries.count; i++) {
    const rs_baseline_entry *entry = baseline->entries.items[i];
    if (entry->accepted == 0) continue;
    bool new_file = !last || !rs_str_equal(last->file, entry->file);
    bool new_rule = new_file || !rs_str_equal(last->rule, entry->rule);
    if (last && new_rule) rs_write_close(writer, '}');
    if (last && new_file) rs_write_close(writer, '}');
    if (new_file) open_member(writer, entry->file);
    if (new_rule) open_member(writer, entry->rule);
    rs_write_key(writer, entry->path);
    rs_write_count(writer, NULL, entry->accepted);
    total += entry->accepted;
    last = entry;
  }
  for (int open = last ? 4 : 2; open > 0; open--) rs_write_close(writer, '}');
  return total;
}
