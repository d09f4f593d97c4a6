#include "molang/lexer.h"

#include "base/number.h"

static char at(rs_str text, uint32_t offset) { return (char)(offset < text.length ? text.text[offset] : '\0'); }

static rs_token invalid(uint32_t start, uint32_t end, const char *problem, const char *help) {
  return (rs_token){RS_TOKEN_INVALID, {start, end}, 0, problem, help};
}

static uint32_t word_end(rs_str text, uint32_t offset) {
  while (rs_is_word(at(text, offset)) || at(text, offset) == '.') offset++;
  return offset;
}

static rs_token word(rs_str text, uint32_t start) {
  uint32_t end = start;
  for (; end < text.length; end++) {
    if (rs_is_word(text.text[end])) continue;
    if (text.text[end] != '.') break;
    if (!rs_is_word(at(text, end + 1))) {
      return invalid(start, word_end(text, end), "A name must follow each dot",
                     "Use only the letters a to z, digits and _, with no spaces");
    }
  }
  return (rs_token){.kind = text.text[start] == '.' ? RS_TOKEN_MEMBER : RS_TOKEN_WORD, .span = {start, end}};
}

static rs_token number(rs_str text, uint32_t start) {
  double value = 0;
  uint32_t end = start + rs_number_scan(rs_str_from(text, start), &value);
  if (rs_to_lower(at(text, end)) == 'f' && !rs_is_word(at(text, end + 1))) end++;
  if (at(text, end) == '.') {
    return invalid(start, word_end(text, end), "This is not a number", "A number has one point at most");
  }
  if (value > 3.4028235e38) {
    return invalid(start, end, "This number is too large", "The game's numbers end at about 3e38");
  }
  return (rs_token){.kind = RS_TOKEN_NUMBER, .span = {start, end}, .number = (float)value};
}

static rs_token string(rs_str text, uint32_t start) {
  char quote = text.text[start];
  uint32_t end = start + 1;
  while (end < text.length && text.text[end] != quote && text.text[end] != '\n') end++;
  bool closed = at(text, end) == quote;
  if (quote == '"') return invalid(start, end + closed, "Molang strings stand in single quotes", "Write 'text'");
  if (!closed) return invalid(start, end, "This string has no closing quote", "End it with '");
  return (rs_token){.kind = RS_TOKEN_STRING, .span = {start, end + 1}};
}

typedef struct {
  const char *text;
  int kind;
  const char *problem;
  const char *help;
} symbol;

#define FOREIGN(text, help) \
  { text, RS_TOKEN_INVALID, "Molang has no " text " operator", help }
#define TYPOGRAPHIC(text, help) \
  { text, RS_TOKEN_INVALID, "This is a typographic sign, which Molang does not accept", help }

/* The first match wins. */
static const symbol SYMBOLS[] = {
    FOREIGN("===", "Write =="),
    FOREIGN("!==", "Write !="),
    {"==", RS_TOKEN_EQUAL, NULL, NULL},
    {"!=", RS_TOKEN_NOT_EQUAL, NULL, NULL},
    {"<=", RS_TOKEN_LESS_OR_EQUAL, NULL, NULL},
    {">=", RS_TOKEN_GREATER_OR_EQUAL, NULL, NULL},
    {"&&", RS_TOKEN_AND, NULL, NULL},
    {"||", RS_TOKEN_OR, NULL, NULL},
    {"??", RS_TOKEN_COALESCE, NULL, NULL},
    {"->", RS_TOKEN_ARROW, NULL, NULL},
    FOREIGN("=>", "Write >="),
    FOREIGN("=<", "Write <="),
    FOREIGN("<>", "Write !="),
    FOREIGN("+=", "Write v.x = v.x + 1;"),
    FOREIGN("-=", "Write v.x = v.x - 1;"),
    FOREIGN("*=", "Write v.x = v.x * 2;"),
    FOREIGN("/=", "Write v.x = v.x / 2;"),
    FOREIGN("++", "Write v.x = v.x + 1;"),
    FOREIGN("**", "Write math.pow(base, exponent)"),
    FOREIGN("^", "Write math.pow(base, exponent)"),
    FOREIGN("%", "Write math.mod(value, divisor)"),
    FOREIGN("&", "Write &&"),
    FOREIGN("|", "Write ||"),
    {"//", RS_TOKEN_INVALID, "Molang has no comments", "Put the comment outside the string"},
    {"/*", RS_TOKEN_INVALID, "Molang has no comments", "Put the comment outside the string"},
    TYPOGRAPHIC("\xE2\x80\x98", "Write a straight ' quote"),
    TYPOGRAPHIC("\xE2\x80\x99", "Write a straight ' quote"),
    TYPOGRAPHIC("\xE2\x80\x9C", "Write a straight ' quote"),
    TYPOGRAPHIC("\xE2\x80\x9D", "Write a straight ' quote"),
    TYPOGRAPHIC("\xE2\x88\x92", "Write -"),
    TYPOGRAPHIC("\xE2\x80\x93", "Write -"),
    TYPOGRAPHIC("\xC3\x97", "Write *"),
    TYPOGRAPHIC("\xC2\xA0", "Write an ordinary space"),
};

static bool is_sign(char c) {
  static const bool SIGNS[256] = {
      ['('] = 1, [')'] = 1, ['{'] = 1, ['}'] = 1, ['['] = 1, [']'] = 1, [','] = 1, [';'] = 1, [':'] = 1,
      ['?'] = 1, ['!'] = 1, ['+'] = 1, ['-'] = 1, ['*'] = 1, ['/'] = 1, ['<'] = 1, ['>'] = 1, ['='] = 1};
  return SIGNS[(unsigned char)c];
}

static rs_token punctuation(rs_str text, uint32_t start) {
  rs_str rest = rs_str_from(text, start);
  char c = rest.text[0];
  /* A symbol that begins with a sign goes on with another, and none begins with a parenthesis. */
  bool alone = is_sign(c) && (c == '(' || c == ')' || !is_sign(at(rest, 1)));
  for (size_t i = 0; !alone && i < RS_COUNT(SYMBOLS); i++) {
    const symbol *s = &SYMBOLS[i];
    if (s->text[0] == c && rs_str_has_prefix(rest, s->text)) {
      return (rs_token){s->kind, {start, start + (uint32_t)strlen(s->text)}, 0, s->problem, s->help};
    }
  }
  if (is_sign(c)) return (rs_token){.kind = c, .span = {start, start + 1}};
  uint32_t length = rs_utf8_length(rest);
  return invalid(start, start + (length ? length : 1), "This character has no meaning in Molang",
                 "Delete it, or put the text in single quotes");
}

rs_token rs_next_token(rs_str text, uint32_t offset) {
  while (rs_is_space(at(text, offset))) offset++;
  if (offset >= text.length) return (rs_token){.kind = RS_TOKEN_END, .span = {text.length, text.length}};
  char c = text.text[offset];
  if (rs_is_digit(c) || (c == '.' && rs_is_digit(at(text, offset + 1)))) return number(text, offset);
  if (rs_is_word(c) || c == '.') return word(text, offset);
  return c == '\'' || c == '"' ? string(text, offset) : punctuation(text, offset);
}
