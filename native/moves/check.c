/* Gathers the findings of a stack, and checks the paths of its files. */
#include "moves/pack.h"
#include "moves/variables.h"

static bool is_path_character(char c) { return (rs_is_word(c) && !rs_is_upper(c)) || c == '.' || c == '-' || c == '/'; }

bool rs_is_java_path(rs_str path) {
  for (uint32_t i = 0; i < path.length; i++) {
    if (!is_path_character(path.text[i])) return false;
  }
  return true;
}

rs_str rs_java_path(rs_arena *arena, rs_str path) {
  RS_LIST(char) made = {0};
  for (uint32_t i = 0; i < path.length; i++) {
    char c = rs_to_lower(path.text[i]);
    if (is_path_character(c)) {
      RS_PUSH(arena, &made, c);
    } else if (made.count == 0 || made.items[made.count - 1] != '_') {
      RS_PUSH(arena, &made, '_');
    }
  }
  return (rs_str){made.items, made.count};
}

static void check_path(rs_sink *sink, rs_map *unfound, const rs_stacked_file *stacked) {
  const rs_moves_file *file = stacked->file;
  rs_place whole = {&file->file->source, {0, 0}};
  if (stacked->hidden_by) {
    rs_report_at(sink, RS_RULE_MOVES_HIDDEN_FILE, whole,
                 "The game does not read this file, because a higher pack has one at the same path");
    rs_help(sink, "Rename one of the two, so that they are both read and merge");
    rs_relate(sink, (rs_place){&stacked->hidden_by->file->source, {0, 0}}, "this one is read");
  }
  if (!file->loose && !rs_is_java_path(file->path)) {
    rs_report_at(
        sink, RS_RULE_MOVES_BAD_PATH, whole,
        "Java Edition does not load this file, because its path has a character other than a-z, 0-9, _, -, . and /");
    rs_help(sink, "Rename it to %.*s", RS_SHOW(rs_java_path(sink->arena, file->path)));
  }
  if (!(stacked->wrapped || file->file->backslashed) || rs_map_put(sink->arena, unfound, file->pack, file)) return;
  if (file->file->backslashed) {
    rs_report_at(sink, RS_RULE_MOVES_BACKSLASHES, whole,
                 "Java Edition does not find the files of this pack, because its zip has \\ between their folders");
    rs_help(sink, "Zip it with another tool; Compress-Archive of Windows PowerShell writes such names");
  }
  if (stacked->wrapped) {
    rs_report_at(sink, RS_RULE_MOVES_WRAPPED_PACK, whole,
                 "Java Edition does not load this pack, because it lies in a folder inside its zip");
    rs_help(sink, "Zip what is in that folder, so that pack.mcmeta and assets are at the top");
  }
}

static void append_errors(rs_sink *sink, const rs_moves_file *file) {
  for (uint32_t i = 0; i < file->sink.found.count; i++) {
    rs_diagnostic finding = file->sink.found.items[i];
    if (rs_rules[finding.rule].severity == RS_ERROR) RS_PUSH(sink->arena, &sink->found, finding);
  }
}

void rs_append_moves_errors(rs_sink *sink, const rs_moves_stack *stack) {
  for (uint32_t i = 0; i < stack->descriptions.count; i++) append_errors(sink, stack->descriptions.items[i]);
  for (uint32_t i = 0; i < stack->files.count; i++) append_errors(sink, stack->files.items[i].file);
}

void rs_check_moves(rs_sink *sink, const rs_moves_stack *stack) {
  rs_map unfound = {0};
  for (uint32_t i = 0; i < stack->descriptions.count; i++) {
    rs_append_findings(sink, stack->descriptions.items[i]->sink.found);
  }
  for (uint32_t i = 0; i < stack->files.count; i++) {
    rs_append_findings(sink, stack->files.items[i].file->sink.found);
    check_path(sink, &unfound, &stack->files.items[i]);
  }
  rs_check_moves_clips(sink, stack);
  rs_check_moves_settings(sink, stack);
  rs_check_moves_lists(sink, stack);
  rs_check_variables(sink, &stack->root);
}
