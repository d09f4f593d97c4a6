/* Findings, and the sink that collects them. */
#ifndef RS_BASE_DIAGNOSTIC_H
#define RS_BASE_DIAGNOSTIC_H

#include "base/spelling.h"

typedef enum { RS_NOTE, RS_WARNING, RS_ERROR } rs_severity;
/* What an author can make of a rule. The last three are in the order of rs_severity. */
typedef enum { RS_AS_LISTED, RS_SILENCED, RS_AS_NOTE, RS_AS_WARNING, RS_AS_ERROR } rs_rule_level;

typedef enum {
#define RULE(id, name, severity, summary) RS_RULE_##id,
#include "base/rules.def"
#undef RULE
  RS_RULE_COUNT
} rs_rule;

typedef struct {
  const char *name;
  rs_severity severity;
  const char *summary;
} rs_rule_row;

extern const rs_rule_row rs_rules[RS_RULE_COUNT];
const char *rs_severity_name(rs_severity severity);

/* A text that findings point into. */
typedef struct {
  rs_str path;
  rs_str text;
} rs_source;

typedef struct {
  const rs_source *source;
  rs_span span;
} rs_place;

/* Bytes of the finding's file, and what takes their place. */
typedef struct {
  rs_span span;
  rs_str text;
} rs_edit;

typedef struct {
  rs_rule rule;
  rs_place place;
  rs_str message;
  rs_str help;
  rs_place related; /* The other half of the finding, such as an earlier definition. No source when there is none. */
  const char *related_message;
  const rs_edit *fix; /* NULL unless there is a safe remedy. */
  uint8_t level;      /* The rs_rule_level that the author has chosen for it. */
  bool drops_file;    /* Moves skips the whole file for it. */
} rs_diagnostic;
typedef RS_LIST(rs_diagnostic) rs_diagnostics;

/* Ready to use once `arena` and `source` are set and the rest is zero. */
typedef struct {
  rs_arena *arena;
  const rs_source *source; /* Where rs_report's spans point. */
  rs_diagnostics found;
  uint32_t comparisons;
} rs_sink;

void rs_report(rs_sink *sink, rs_rule rule, rs_span span, const char *format, ...) RS_PRINTF(4);
void rs_report_at(rs_sink *sink, rs_rule rule, rs_place place, const char *format, ...) RS_PRINTF(4);

/* These add to the finding that was reported last. */
void rs_help(rs_sink *sink, const char *format, ...) RS_PRINTF(2);
void rs_relate(rs_sink *sink, rs_place place, const char *message);
void rs_mark_dropped(rs_sink *sink);
/* A safe remedy: only one thing can have been meant, and the edit loses nothing of the author's. */
void rs_fix(rs_sink *sink, rs_span span, rs_str text);
void rs_fix_by_inserting(rs_sink *sink, uint32_t offset, const char *text);
/* Helps with what rs_suggestion makes, unless that is empty. */
void rs_suggest(rs_sink *sink, const rs_speller *speller, const char *otherwise);
/* Asks to compare a word with `count` more names, and is false once the sink has compared millions. A search among the
 * author's own names asks first, so that a pack full of misspellings does not take quadratic time. */
bool rs_may_compare(rs_sink *sink, uint32_t count);

void rs_append_findings(rs_sink *sink, rs_diagnostics findings);

/* Whether any finding from index `first` on is an error. */
bool rs_has_errors(const rs_sink *sink, uint32_t first);

#endif
