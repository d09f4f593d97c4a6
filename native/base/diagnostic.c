#include "base/diagnostic.h"

const rs_rule_row rs_rules[RS_RULE_COUNT] = {
#define RULE(id, name, severity, summary) {name, RS_##severity, summary},
#include "base/rules.def"
#undef RULE
};

const char *rs_severity_name(rs_severity severity) {
  return severity == RS_ERROR ? "error" : severity == RS_WARNING ? "warning" : "note";
}

static void add(rs_sink *sink, rs_rule rule, rs_place place, const char *format, va_list arguments) {
  rs_diagnostic diagnostic = {.rule = rule, .place = place, .message = rs_str_vformat(sink->arena, format, arguments)};
  RS_PUSH(sink->arena, &sink->found, diagnostic);
}

void rs_report(rs_sink *sink, rs_rule rule, rs_span span, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add(sink, rule, (rs_place){sink->source, span}, format, arguments);
  va_end(arguments);
}

void rs_report_at(rs_sink *sink, rs_rule rule, rs_place place, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add(sink, rule, place, format, arguments);
  va_end(arguments);
}

void rs_help(rs_sink *sink, const char *format, ...) {
  if (sink->found.count == 0) return;
  va_list arguments;
  va_start(arguments, format);
  sink->found.items[sink->found.count - 1].help = rs_str_vformat(sink->arena, format, arguments);
  va_end(arguments);
}

void rs_relate(rs_sink *sink, rs_place place, const char *message) {
  if (sink->found.count == 0) return;
  rs_diagnostic *last = &sink->found.items[sink->found.count - 1];
  last->related = place;
  last->related_message = message;
}

void rs_mark_dropped(rs_sink *sink) {
  if (sink->found.count > 0) sink->found.items[sink->found.count - 1].drops_file = true;
}

void rs_fix(rs_sink *sink, rs_span span, rs_str text) {
  rs_edit *edit = sink->found.count > 0 ? RS_NEW(sink->arena, rs_edit) : NULL;
  if (!edit) return;
  *edit = (rs_edit){span, rs_str_copy(sink->arena, text)};
  sink->found.items[sink->found.count - 1].fix = edit;
}

void rs_fix_by_inserting(rs_sink *sink, uint32_t offset, const char *text) {
  rs_fix(sink, (rs_span){offset, offset}, rs_str_of(text));
}

void rs_suggest(rs_sink *sink, const rs_speller *speller, const char *otherwise) {
  rs_str help = rs_suggestion(sink->arena, speller, otherwise);
  if (help.length > 0 && sink->found.count > 0) sink->found.items[sink->found.count - 1].help = help;
}

bool rs_may_compare(rs_sink *sink, uint32_t count) {
  enum { BUDGET = 4000000 };
  if (count > BUDGET - sink->comparisons) return false;
  sink->comparisons += count;
  return true;
}

void rs_append_findings(rs_sink *sink, rs_diagnostics findings) {
  for (uint32_t i = 0; i < findings.count; i++) RS_PUSH(sink->arena, &sink->found, findings.items[i]);
}

bool rs_has_errors(const rs_sink *sink, uint32_t first) {
  for (uint32_t i = first; i < sink->found.count; i++) {
    if (rs_rules[sink->found.items[i].rule].severity == RS_ERROR) return true;
  }
  return false;
}
