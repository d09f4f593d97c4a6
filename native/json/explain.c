/* Walks the tokens of a text that cJSON refused, to name the first mistake. */
#include "json/tokens.h"

typedef struct {
  rs_json_scan *scan;
  uint32_t next;
  rs_span innermost; /* The opening bracket that is still open when the tokens run out. */
  bool reported;
} walk;

static bool at_end(const walk *w) { return w->next == w->scan->tokens.count; }
static rs_span here(const walk *w) { return w->scan->tokens.items[w->next]; }
static rs_span before(const walk *w) { return w->scan->tokens.items[w->next - 1]; }
static char kind_at(const walk *w, uint32_t index) {
  return (char)(index < w->scan->tokens.count ? w->scan->text.text[w->scan->tokens.items[index].start] : '\0');
}
static char kind(const walk *w) { return kind_at(w, w->next); }
static bool begins_value(char c) { return c != '\0' && !strchr(",:]}", c); }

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
    w->next++;
    if (kind(w) != ':') return stop(w, before(w), "A colon is missing after this key", "Write \"key\": value");
    w->next++;
    return true;
  }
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
  if (at_end(w)) return false;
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

static bool walk_value(walk *w, uint32_t depth) {
  char opening = kind(w);
  if (!begins_value(opening))
    return stop_here(w, "A value is missing before this", "Add the value, or delete what is left over");
  rs_span open = here(w);
  w->next++;
  if (opening != '{' && opening != '[') return true;
  if (depth >= RS_JSON_MAX_DEPTH) {
    rs_report(w->scan->sink, RS_RULE_JSON_LIMIT, open, "Brackets are nested more than %d deep here", RS_JSON_MAX_DEPTH);
    rs_help(w->scan->sink, "No real file needs that; look for brackets that were pasted many times");
    w->reported = true;
    return false;
  }
  bool object = opening == '{';
  char closing = object ? '}' : ']';
  for (bool first = true; kind(w) != closing; first = false) {
    w->innermost = open;
    if (!first && kind(w) != ',') return stop_after_item(w, open, object);
    w->next += !first;
    if ((object && !walk_key(w)) || !walk_value(w, depth + 1)) return false;
  }
  w->next++;
  return true;
}

void rs_json_explain(rs_json_scan *scan) {
  walk w = {.scan = scan};
  rs_sink *sink = scan->sink;
  bool whole = walk_value(&w, 0);
  if (whole && !at_end(&w)) {
    stop_here(&w, "The file goes on after its outermost bracket has closed",
              "There is a } too many, or a { too few, before this");
    rs_relate(sink, (rs_place){sink->source, before(&w)}, "closed here");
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
  } else {
    scan->cut = true;
    rs_report(sink, RS_RULE_JSON_SYNTAX, before(&w), "The file ends here with a bracket still open");
    rs_help(sink, "A closing bracket is missing, or the file was cut short");
    rs_relate(sink, (rs_place){sink->source, w.innermost}, "still open");
  }
}
