/* Walks the tokens of a text that cJSON refused, to name the first mistake. */
#include "json/tokens.h"

/* A list or object that the walk is in. A lost closing bracket shows long after it, when the brackets do not add up.
 * But indentation gives it away: each bracket around it is then closed by the one that lines up with its parent. */
typedef struct {
  rs_span open;
  uint32_t indent;
  rs_span last;         /* Its last token by indentation, once a line has fallen back to `indent`. */
  rs_span unclosed;     /* Unless empty, the bracket inside it that seems to have lost its partner, */
  rs_span unclosed_end; /* and the token that the partner should follow. */
} container;

typedef struct {
  rs_json_scan *scan;
  uint32_t next;
  uint32_t line_indent; /* Of the line that the last token is on. */
  uint32_t depth;
  container open[RS_JSON_MAX_DEPTH + 1]; /* The first stands for the file. */
  rs_span early_closer;                  /* The first one that is indented more than its opener. */
  bool reported;
} walk;

#define MID_LINE UINT32_MAX

static bool at_end(const walk *w) { return w->next == w->scan->tokens.count; }
static rs_span here(const walk *w) { return w->scan->tokens.items[w->next]; }
static rs_span before(const walk *w) { return w->scan->tokens.items[w->next - 1]; }
static char kind_at(const walk *w, uint32_t index) {
  return (char)(index < w->scan->tokens.count ? w->scan->text.text[w->scan->tokens.items[index].start] : '\0');
}
static char kind(const walk *w) { return kind_at(w, w->next); }
static bool begins_value(char c) { return c != '\0' && !strchr(",:]}", c); }

/* The indentation of the next token, if it begins a line. */
static uint32_t indent_here(const walk *w) {
  const char *text = w->scan->text.text;
  uint32_t indent = 0;
  uint32_t at = here(w).start;
  for (; at > 0 && (text[at - 1] == ' ' || text[at - 1] == '\t'); at--) indent += text[at - 1] == '\t' ? 4 : 1;
  return at == 0 || text[at - 1] == '\n' || text[at - 1] == '\r' ? indent : MID_LINE;
}

static void take(walk *w) {
  uint32_t indent = indent_here(w);
  container *inner = &w->open[w->depth];
  if (indent != MID_LINE) w->line_indent = indent;
  if (w->depth > 0 && indent <= inner->indent && !inner->last.end) {
    inner->last = w->scan->tokens.items[w->next - (kind_at(w, w->next - 1) == ',' ? 2 : 1)];
  }
  w->next++;
}

static void take_closer(walk *w) {
  uint32_t indent = indent_here(w);
  rs_span closer = here(w);
  bool among_closers = indent != MID_LINE || strchr("}]", kind_at(w, w->next - 1));
  take(w);
  const container *inner = &w->open[w->depth--];
  container *outer = &w->open[w->depth];
  if (among_closers && w->line_indent > inner->indent && !w->early_closer.end) w->early_closer = closer;
  if (indent >= inner->indent || indent != outer->indent || outer->unclosed.end) return;
  outer->unclosed = inner->unclosed.end ? inner->unclosed : inner->open;
  outer->unclosed_end = inner->unclosed.end ? inner->unclosed_end : inner->last;
}

/* Call when the brackets do not add up. False when indentation does not tell why. */
static bool report_lost_closer(walk *w) {
  const container *inner = &w->open[w->depth];
  rs_span open = inner->unclosed;
  rs_span end = inner->unclosed_end;
  if (!open.end) return false;
  rs_sink *sink = w->scan->sink;
  char closing = w->scan->text.text[open.start] == '{' ? '}' : ']';
  rs_report(sink, RS_RULE_JSON_SYNTAX, end, "A closing \"%c\" is missing; by the indentation, it belongs after this",
            closing);
  rs_help(sink, "Add the \"%c\"", closing);
  rs_relate(sink, (rs_place){sink->source, open}, "never closed");
  w->reported = true;
  return true;
}

/* Stops the walk. When the tokens have run out, that is the mistake instead. */
static bool stop(walk *w, rs_span span, const char *message, const char *help) {
  if (at_end(w)) return false;
  rs_report(w->scan->sink, RS_RULE_JSON_SYNTAX, span, "%s", message);
  rs_help(w->scan->sink, "%s", help);
  w->reported = true;
  return false;
}

static bool stop_here(walk *w, const char *message, const char *help) {
  return !at_end(w) && stop(w, here(w), message, help);
}

static bool walk_key(walk *w) {
  if (kind(w) == '"') {
    take(w);
    if (kind(w) != ':') return stop(w, before(w), "A colon is missing after this key", "Write \"key\": value");
    take(w);
    return true;
  }
  if (report_lost_closer(w)) return false;
  if (kind(w) == ',') return stop_here(w, "There is one comma too many here", "Delete it");
  bool after_digits = kind_at(w, w->next - 1) == ',' && rs_is_digit(w->scan->text.text[before(w).start - 1]);
  if (after_digits && rs_is_digit(kind(w)) && here(w).start == before(w).end) {
    return stop(w, before(w), "This number has a decimal comma", "Write a point instead, as in 0.5");
  }
  return stop_here(w, "A key in double quotes must stand here", "Each member of an object is written \"key\": value");
}

static bool stop_after_item(walk *w, rs_span open, bool object) {
  if (begins_value(kind(w))) {
    rs_span item = before(w);
    return stop(w, item, "A comma is missing after this", "Add \",\" between the two items");
  }
  if (at_end(w) || report_lost_closer(w)) return false;
  if (kind(w) == ':') {
    stop_here(w, object ? "A value cannot be followed by a colon" : "A list cannot hold keys",
              object ? "A comma, a value or a { may be missing before this"
                     : "Put { } round the key and its value, or close the list with ]");
  } else {
    stop_here(w,
              object ? "This ] closes an object that was opened with {" : "This } closes a list that was opened with [",
              object ? "Write } here, or before it" : "Write ] here, or before it");
  }
  rs_relate(w->scan->sink, (rs_place){w->scan->sink->source, open}, "opened here");
  return false;
}

static bool walk_value(walk *w) {
  char opening = kind(w);
  if (!begins_value(opening)) {
    return stop_here(w, "A value is missing before this", "Add the value, or delete what is left over");
  }
  rs_span open = here(w);
  take(w);
  if (opening != '{' && opening != '[') return true;
  if (w->depth >= RS_JSON_MAX_DEPTH) {
    rs_report(w->scan->sink, RS_RULE_JSON_LIMIT, open, "Brackets are nested more than %d deep here", RS_JSON_MAX_DEPTH);
    rs_help(w->scan->sink, "No real file needs that; look for brackets that were pasted many times");
    w->reported = true;
    return false;
  }
  bool object = opening == '{';
  char closing = object ? '}' : ']';
  w->open[++w->depth] = (container){.open = open, .indent = w->line_indent};
  for (bool first = true; kind(w) != closing; first = false) {
    if (!first && kind(w) != ',') return stop_after_item(w, open, object);
    if (!first) take(w);
    if ((object && !walk_key(w)) || !walk_value(w)) return false;
  }
  take_closer(w);
  return true;
}

void rs_json_explain(rs_json_scan *scan) {
  walk w = {.scan = scan};
  rs_sink *sink = scan->sink;
  bool whole = walk_value(&w);
  if (whole && !at_end(&w)) {
    bool early = w.early_closer.end > 0;
    stop(&w, early ? w.early_closer : here(&w),
         early ? "The file goes on after its outermost bracket has closed; by the indentation, this bracket is one too "
                 "many"
               : "The file goes on after its outermost bracket has closed",
         "Delete a }, or add the { that is missing before this");
    rs_relate(sink, (rs_place){sink->source, before(&w)}, "the outermost bracket closes here");
  }
  if (w.reported) {
    scan->cut = false;
  } else if (scan->faulty) {
    rs_report(sink, scan->fault.rule, scan->fault.place.span, "%.*s", RS_WHOLE(scan->fault.message));
    rs_help(sink, "%.*s", RS_WHOLE(scan->fault.help));
  } else if (scan->tokens.count == 0) {
    scan->cut = true;
    rs_report(sink, RS_RULE_JSON_SYNTAX, (rs_span){0, 0}, "The file is empty");
    rs_help(sink, "Fill it in, or delete it");
  } else if (!report_lost_closer(&w)) {
    scan->cut = w.depth > 1 || kind_at(&w, w.next - 1) != '}';
    rs_report(sink, RS_RULE_JSON_SYNTAX, before(&w), "The file ends here with a bracket still open");
    rs_help(sink, "A closing bracket is missing, or the file was cut short");
    rs_relate(sink, (rs_place){sink->source, w.open[w.depth].open}, "still open");
  }
}
