/* Parses an expression into steps, and reports what makes it fail. */
#include "moves/expression.h"

#include "base/number.h"

enum { WALK = RS_IN_WALK, TIMERS = RS_IN_TIMERS, CANDIDATES = RS_IN_WALK | RS_IN_CRAWL, EVERYWHERE = RS_IN_ANY_FIELD };

const rs_signal_row rs_signals[RS_SIGNAL_COUNT] = {
#define SIGNAL(id, name, fields, evidence, summary) {name, fields, RS_##evidence, summary},
#include "moves/signals.def"
#undef SIGNAL
};

typedef struct {
  const char *name;
  rs_moves_operation operation;
  uint32_t number; /* How tightly an operator binds; how many arguments a function needs. */
} word;

/* A sign comes before any that it begins with. */
static const word OPERATORS[] = {
    {"||", RS_DO_OR, 1},       {"&&", RS_DO_AND, 2},      {"==", RS_DO_EQUAL, 3},   {"!=", RS_DO_UNEQUAL, 3},
    {"<=", RS_DO_AT_MOST, 4},  {">=", RS_DO_AT_LEAST, 4}, {"<", RS_DO_LESS, 4},     {">", RS_DO_MORE, 4},
    {"+", RS_DO_ADD, 5},       {"-", RS_DO_SUBTRACT, 5},  {"*", RS_DO_MULTIPLY, 6}, {"/", RS_DO_DIVIDE, 6},
    {"%", RS_DO_REMAINDER, 6},
};

/* Sorted. */
static const word FUNCTIONS[] = {
    {"abs", RS_DO_ABS, 1},       {"clamp", RS_DO_CLAMP, 3},
    {"cos", RS_DO_COS, 1},       {"lerp", RS_DO_LERP, 3},
    {"max", RS_DO_MAX, 2},       {"min", RS_DO_MIN, 2},
    {"random", RS_DO_RANDOM, 1}, {"round", RS_DO_ROUND, 1},
    {"sin", RS_DO_SIN, 1},       {"smoothstep", RS_DO_SMOOTHSTEP, 3},
    {"sqrt", RS_DO_SQRT, 1},
};

typedef struct {
  const char *name;
  float value;
} constant;
static const constant CONSTANTS[] = {{"false", 0}, {"pi", 3.14159265F}, {"true", 1}};

typedef struct {
  rs_sink *sink;
  rs_arena *arena;
  rs_str text;
  rs_moves_context context;
  uint32_t at;
  uint32_t depth;
  rs_moves_expression steps;
} parser;

static rs_span span_of(parser *p, uint32_t start, uint32_t end) {
  rs_json_cursor *cursor = &p->context.cursor;
  if (cursor->quoted.end == 0) return (rs_span){start, end};
  if (start == p->text.length) return cursor->quoted;
  uint32_t first = rs_json_file_offset(cursor, start);
  return (rs_span){first, rs_json_file_offset(cursor, end)};
}

static bool fail(parser *p, rs_span span, rs_str cause, const char *help) {
  rs_report(p->sink, RS_RULE_MOVES_FAILED_EXPRESSION, span, "%.*s, so %s", RS_WHOLE(cause), p->context.fallback);
  if (help) rs_help(p->sink, "%s", help);
  return false;
}

static char peek(parser *p) {
  while (p->at < p->text.length && rs_is_space(p->text.text[p->at])) p->at++;
  if (p->at == p->text.length) return '\0';
  return p->text.text[p->at];
}

static bool take(parser *p, char sign) {
  if (peek(p) != sign) return false;
  p->at++;
  return true;
}

static bool fail_here(parser *p, const char *wanted) {
  char c = peek(p);
  if (p->at == p->text.length) {
    return fail(p, span_of(p, p->at, p->at), rs_str_format(p->arena, "The expression ends where %s is needed", wanted),
                "Complete it, or delete the key");
  }
  uint32_t length = rs_utf8_length(rs_str_from(p->text, p->at));
  uint32_t end = p->at + (length ? length : 1);
  while (rs_is_word(c) && end < p->text.length && rs_is_word(p->text.text[end])) end++;
  const char *help = c == '?'               ? "This is not Molang, and has no a ? b : c. Write lerp(a, c, b)"
                     : c == ';'             ? "This is not Molang, and has no statements. Write one value"
                     : c == '='             ? "Write == to compare"
                     : c == '&' || c == '|' ? "Write && and ||"
                     : c == ','             ? "Write a decimal point, as in 0.5"
                                            : "The operators are + - * / % < <= > >= == != && || and !";
  rs_str cause =
      rs_str_format(p->arena, "\"%.*s\" stands where %s is needed", RS_SHOW(rs_str_slice(p->text, p->at, end)), wanted);
  return fail(p, span_of(p, p->at, end), cause, help);
}

static bool emit(parser *p, rs_moves_step step) { return RS_PUSH(p->arena, &p->steps, step); }
static bool parse_operators(parser *p, uint32_t loosest);

static bool is_molang(rs_str name) {
  rs_str rest = name;
  return rs_word_rank("math q query v variable t temp c context", rs_str_split(&rest, '.')) && rest.length > 0;
}

static rs_str last_part(rs_str name) {
  while (rs_str_find(name, '.') < name.length) rs_str_split(&name, '.');
  return name;
}

static bool parse_call(parser *p, rs_str name, rs_span span) {
  const word *function = RS_TABLE_FIND(FUNCTIONS, name);
  if (!function) {
    rs_speller speller = {.word = last_part(name)};
    RS_OFFER_TABLE(&speller, FUNCTIONS);
    fail(p, span, rs_str_format(p->arena, "There is no function \"%.*s\"", RS_SHOW(name)), NULL);
    rs_suggest(p->sink, &speller,
               "The functions are sin, cos, abs, sqrt, round, random, min, max, clamp, smoothstep and lerp");
    if (rs_word_rank("math.sin math.cos", name)) {
      rs_help(p->sink, "This is not Molang: write %.*s, which takes radians", RS_SHOW(speller.word));
    }
    return false;
  }
  uint32_t count = 0;
  for (bool more = peek(p) != ')'; more && count <= 3; more = take(p, ','), count++) {
    if (!parse_operators(p, 1)) return false;
  }
  if (count <= 3 && !take(p, ')')) return fail_here(p, "\")\"");
  if (count >= function->number && count <= 3) return emit(p, (rs_moves_step){function->operation, .operands = count});
  rs_str cause =
      rs_str_format(p->arena, "%s needs %u argument%s, and has %s", function->name, (unsigned)function->number,
                    function->number > 1 ? "s" : "", count > 3 ? "more than the 3 that are read" : "fewer");
  return fail(p, span, cause, "Write the arguments with commas between them");
}

static void report_unknown_name(parser *p, rs_moves_step step) {
  rs_field_kind field = p->context.field;
  rs_speller speller = {.word = is_molang(step.name) ? last_part(step.name) : step.name};
  for (size_t i = 0; i < RS_SIGNAL_COUNT; i++) {
    if (rs_signals[i].fields & field) rs_speller_offer(&speller, rs_str_of(rs_signals[i].name));
  }
  if (field & RS_IN_TIMERS && !is_molang(step.name)) {
    rs_report(p->sink, RS_RULE_MOVES_UNKNOWN_NAME, step.span,
              "\"%.*s\" is not a name that Moves is known to have here; if it has not, %s", RS_SHOW(step.name),
              p->context.fallback);
    rs_suggest(p->sink, &speller,
               "The documented names are is_sneaking, is_sprinting, limb_speed, var.NAME and varb.NAME");
    return;
  }
  const char *reader = is_molang(step.name)  ? "This is not Molang, and"
                       : field == RS_IN_WALK ? "A walking candidate"
                                             : "A crawling candidate";
  fail(p, step.span, rs_str_format(p->arena, "%s cannot read \"%.*s\"", reader, RS_SHOW(step.name)), NULL);
  rs_suggest(p->sink, &speller,
             field & RS_IN_TIMERS
                 ? "Write a name such as is_sneaking or var.NAME"
                 : "Candidates read names such as limb_speed, crouch_modifier and sprint_weight, and no variables");
}

static bool parse_name(parser *p, rs_str name, rs_span span) {
  const constant *fixed = RS_TABLE_FIND(CONSTANTS, name);
  if (fixed) return emit(p, (rs_moves_step){RS_DO_NUMBER, .number = fixed->value});
  rs_moves_step step = {RS_DO_UNKNOWN, .name = name, .span = span};
  if (rs_is_variable_name(name) && p->context.field & RS_IN_TIMERS) step.operation = RS_DO_VARIABLE;
  for (rs_signal signal = 0; signal < RS_SIGNAL_COUNT; signal++) {
    if (!rs_str_is(name, rs_signals[signal].name) || !(rs_signals[signal].fields & p->context.field)) continue;
    step.operation = RS_DO_SIGNAL;
    step.signal = signal;
    if (rs_signals[signal].evidence != RS_GUESSED) continue;
    rs_report(p->sink, RS_RULE_MOVES_UNSURE_NAME, span, "Only an unofficial port of Moves is known to have \"%.*s\"",
              RS_SHOW(name));
    rs_help(p->sink, "Try it in the game; without it, %s", p->context.fallback);
  }
  if (step.operation == RS_DO_UNKNOWN) report_unknown_name(p, step);
  return emit(p, step);
}

static bool parse_word(parser *p) {
  uint32_t start = p->at;
  while (p->at < p->text.length && (rs_is_word(p->text.text[p->at]) || p->text.text[p->at] == '.')) p->at++;
  rs_str text = rs_str_lower(p->arena, rs_str_slice(p->text, start, p->at));
  rs_span span = span_of(p, start, p->at);
  if (text.length == 0) return false;
  if (!rs_is_digit(text.text[0]) && text.text[0] != '.') {
    return take(p, '(') ? parse_call(p, text, span) : parse_name(p, text, span);
  }
  double value;
  if (rs_str_find(text, 'e') == text.length && rs_number_parse(text, &value)) {
    return emit(p, (rs_moves_step){RS_DO_NUMBER, .number = (float)value});
  }
  return fail(p, span, rs_str_format(p->arena, "\"%.*s\" is not a number", RS_SHOW(text)),
              "Write digits and at most one dot, as in 0.25");
}

static bool parse_value(parser *p) {
  if (take(p, '(')) return parse_operators(p, 1) && (take(p, ')') || fail_here(p, "\")\""));
  char sign = peek(p);
  if (rs_is_word(sign) || sign == '.') return parse_word(p);
  if (sign != '!' && sign != '-' && sign != '+') return fail_here(p, "a value");
  p->at++;
  if (!parse_operators(p, UINT32_MAX)) return false;
  return sign == '+' || emit(p, (rs_moves_step){sign == '!' ? RS_DO_NOT : RS_DO_NEGATE, .operands = 1});
}

static const word *next_operator(parser *p) {
  peek(p);
  for (size_t i = 0; i < RS_COUNT(OPERATORS); i++) {
    if (rs_str_has_prefix(rs_str_from(p->text, p->at), OPERATORS[i].name)) return &OPERATORS[i];
  }
  return NULL;
}

static bool parse_operators(parser *p, uint32_t loosest) {
  if (p->depth == RS_MOVES_DEEPEST) {
    rs_report(p->sink, RS_RULE_MOVES_FAILED_EXPRESSION, span_of(p, p->at - 1, p->at),
              "The expression is nested more than %d levels deep, which Rigsmith does not read", RS_MOVES_DEEPEST);
    rs_help(p->sink, "Move a part of it into a variable");
    return false;
  }
  p->depth++;
  bool read = parse_value(p);
  for (const word *sign; read && (sign = next_operator(p)) && sign->number >= loosest;) {
    p->at += (uint32_t)strlen(sign->name);
    read = parse_operators(p, sign->number + 1) && emit(p, (rs_moves_step){sign->operation, .operands = 2});
  }
  p->depth--;
  return read;
}

rs_moves_expression rs_moves_parse(rs_sink *sink, rs_arena *arena, rs_str text, rs_moves_context context) {
  parser p = {sink, arena, text, context, .at = 0};
  uint32_t reported = sink->found.count;
  bool read = parse_operators(&p, 1);
  peek(&p);
  if (read && (p.at == text.length || fail_here(&p, "an operator"))) return p.steps;
  /* The names in an expression that does not parse are of no account. */
  if (sink->found.count > reported) {
    sink->found.items[reported] = sink->found.items[sink->found.count - 1];
    sink->found.count = reported + 1;
  }
  return (rs_moves_expression){0};
}
