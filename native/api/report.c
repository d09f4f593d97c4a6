/* Turns findings into JSON. Lines and columns are only worked out here, in one pass over each file. */
#include "api/engine.h"
#include "json/file.h"

typedef struct {
  uint32_t line;
  uint32_t column;
} position;

typedef struct {
  const rs_source *source;
  uint32_t offset;
  position *answer;
} question;

static const rs_file *file_of(const rs_source *source) { return (const rs_file *)source; }

static int compare_sources(const rs_source *a, const rs_source *b) {
  if (a == b) return 0;
  int order = RS_ORDER(file_of(a)->layer, file_of(b)->layer);
  return order ? order : rs_str_compare(a->path, b->path);
}

static int by_offset(const void *a, const void *b) {
  const question *first = a;
  const question *second = b;
  int order = compare_sources(first->source, second->source);
  return order ? order : RS_ORDER(first->offset, second->offset);
}

static int by_place(const void *a, const void *b) {
  const rs_diagnostic *first = a;
  const rs_diagnostic *second = b;
  int order = compare_sources(first->place.source, second->place.source);
  if (!order) order = RS_ORDER(first->place.span.start, second->place.span.start);
  if (!order) order = RS_ORDER(first->rule, second->rule);
  if (!order) order = RS_ORDER(first->place.span.end, second->place.span.end);
  return order ? order : rs_str_compare(first->message, second->message);
}

/* Where the run of bytes at `at` ends that are a column each. */
static uint32_t plain_end(rs_str text, uint32_t at) {
  for (; at + 8 <= text.length; at += 8) {
    uint64_t bytes = rs_eight_at(text.text + at);
    if (bytes & RS_EIGHT(0x80) || rs_any_below(bytes, '\r' + 1)) break;
  }
  while (at < text.length && (signed char)text.text[at] > '\r') at++;
  return at;
}

/* Columns count UTF-16 units, as editors do. A line ends at LF, CRLF or a lone CR. */
static uint32_t advance(rs_str text, uint32_t at, uint32_t end, position *here) {
  while (at < end && at < text.length) {
    uint32_t plain = plain_end(rs_str_slice(text, 0, end < text.length ? end : text.length), at);
    here->column += plain - at;
    at = plain;
    if (at == end || at == text.length) break;
    char c = text.text[at];
    uint32_t length = (unsigned char)c < 0x80 ? 1 : rs_utf8_length(rs_str_from(text, at));
    at += length ? length : 1;
    here->column += length == 4 ? 2 : 1;
    if (c == '\n' || (c == '\r' && (at == text.length || text.text[at] != '\n'))) *here = (position){here->line + 1, 1};
  }
  return at;
}

/* The places of a finding, each of which has two positions: its start and its end. */
enum { OWN, RELATED, FIX, PLACES };

/* Without a source when there is none. A file that is only context is not the author's to mend here. */
static rs_place place_of(const rs_diagnostic *finding, uint32_t which) {
  if (which != FIX) return which == OWN ? finding->place : finding->related;
  bool offered = finding->fix && !file_of(finding->place.source)->context;
  return offered ? (rs_place){finding->place.source, finding->fix->span} : (rs_place){0};
}

static position *locate(rs_arena *scratch, rs_diagnostics findings) {
  position *positions = RS_NEW_ARRAY(scratch, position, (size_t)findings.count * PLACES * 2);
  RS_LIST(question) questions = {0};
  for (uint32_t i = 0; positions && i < findings.count * PLACES; i++) {
    rs_place place = place_of(&findings.items[i / PLACES], i % PLACES);
    if (!place.source) continue;
    RS_PUSH(scratch, &questions, (question){place.source, place.span.start, &positions[(size_t)i * 2]});
    RS_PUSH(scratch, &questions, (question){place.source, place.span.end, &positions[(size_t)i * 2 + 1]});
  }
  RS_SORT(&questions, by_offset);
  position here = {1, 1};
  uint32_t at = 0;
  for (uint32_t i = 0; i < questions.count; i++) {
    const question *asked = &questions.items[i];
    if (i == 0 || asked->source != asked[-1].source) {
      here = (position){1, 1};
      at = rs_str_has_prefix(asked->source->text, "\xEF\xBB\xBF") ? 3 : 0;
    }
    at = advance(asked->source->text, at, asked->offset, &here);
    *asked->answer = here;
  }
  return positions;
}

static void write_ends(rs_writer *writer, const position *ends) {
  rs_write_count(writer, "line", ends[0].line);
  rs_write_count(writer, "column", ends[0].column);
  rs_write_count(writer, "endLine", ends[1].line);
  rs_write_count(writer, "endColumn", ends[1].column);
}

static void write_fix(rs_writer *writer, const rs_edit *fix, const position *ends) {
  rs_write_open(writer, "fix", '{');
  rs_write_string(writer, "text", fix->text);
  rs_write_count(writer, "byteOffset", fix->span.start);
  rs_write_count(writer, "byteLength", fix->span.end - fix->span.start);
  write_ends(writer, ends);
  rs_write_close(writer, '}');
}

static void write_place(rs_writer *writer, rs_arena *scratch, rs_place place, const position *ends) {
  rs_write_string(writer, "file", place.source->path);
  write_ends(writer, ends);
  rs_write_string(writer, "path", rs_json_path(scratch, file_of(place.source)->json.root, place.span.start));
}

static void write_finding(rs_writer *writer, rs_arena *scratch, const rs_diagnostic *finding, const position *ends) {
  const rs_rule_row *rule = &rs_rules[finding->rule];
  rs_write_open(writer, NULL, '{');
  rs_write_string(writer, "rule", rs_str_of(rule->name));
  rs_severity severity = finding->level >= RS_AS_NOTE ? (rs_severity)(finding->level - RS_AS_NOTE) : rule->severity;
  rs_write_string(writer, "severity", rs_str_of(rs_severity_name(severity)));
  rs_write_string(writer, "message", finding->message);
  rs_write_string(writer, "help", finding->help);
  write_place(writer, scratch, finding->place, ends);
  if (finding->drops_file) rs_write_bool(writer, "dropsFile", true);
  if (place_of(finding, FIX).source) write_fix(writer, finding->fix, ends + (size_t)FIX * 2);
  if (finding->related.source) {
    rs_write_open(writer, "related", '[');
    rs_write_open(writer, NULL, '{');
    rs_write_string(writer, "message", rs_str_of(finding->related_message));
    write_place(writer, scratch, finding->related, ends + (size_t)RELATED * 2);
    rs_write_close(writer, '}');
    rs_write_close(writer, ']');
  }
  rs_write_close(writer, '}');
}

/* A check has given each finding its level. Whatever plays or exports takes only the choices that make a warning or a
 * note quieter, since an error still stops it and a warning still does not. */
static rs_rule_level level_of(const rs_diagnostic *finding) {
  const rs_settings *settings = file_of(finding->place.source)->settings;
  if (finding->level || !settings || rs_rules[finding->rule].severity == RS_ERROR) return (rs_rule_level)finding->level;
  rs_rule_level chosen = (rs_rule_level)settings->levels[finding->rule];
  return chosen <= RS_AS_NOTE ? chosen : RS_AS_LISTED;
}

void rs_write_diagnostics(rs_writer *writer, const char *key, rs_arena *scratch, rs_diagnostics findings) {
  if (scratch->heap->failed) return;
  RS_SORT(&findings, by_place);
  const position *positions = locate(scratch, findings);
  rs_write_open(writer, key, '[');
  for (uint32_t i = 0; positions && i < findings.count; i++) {
    rs_diagnostic finding = findings.items[i];
    finding.level = (uint8_t)level_of(&finding);
    if (finding.level != RS_SILENCED) write_finding(writer, scratch, &finding, positions + (size_t)i * PLACES * 2);
  }
  rs_write_close(writer, ']');
}
