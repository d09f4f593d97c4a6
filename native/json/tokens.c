#include "json/tokens.h"

#include "base/number.h"

static int32_t hex_unit(rs_str text) {
  if (text.length < 6 || text.text[0] != '\\' || text.text[1] != 'u') return -1;
  int32_t unit = 0;
  for (int i = 2; i < 6; i++) {
    char c = rs_to_lower(text.text[i]);
    if (!rs_is_digit(c) && (c < 'a' || c > 'f')) return -1;
    unit = unit * 16 + (rs_is_digit(c) ? c - '0' : c - 'a' + 10);
  }
  return unit;
}

rs_json_escape rs_json_read_escape(rs_str text) {
  if (text.length < 2) return (rs_json_escape){1, 1, true};
  if (text.text[1] != 'u') return (rs_json_escape){2, 1, !text.text[1] || !strchr("\"\\/bfnrt", text.text[1])};
  int32_t unit = hex_unit(text);
  if (unit < 0) return (rs_json_escape){2, 1, true};
  if (unit >= 0xD800 && unit < 0xE000) {
    int32_t second = hex_unit(rs_str_from(text, 6));
    bool paired = unit < 0xDC00 && second >= 0xDC00 && second < 0xE000;
    return (rs_json_escape){paired ? 12 : 6, 4, !paired};
  }
  /* cJSON would silently end the string at \u0000. */
  return (rs_json_escape){6, unit < 0x80 ? 1 : unit < 0x800 ? 2 : 3, unit == 0};
}

/* Returns 0, for the caller to pass on as "no token here". */
static uint32_t fail(rs_json_scan *scan, rs_span span, const char *message, const char *help) {
  scan->faulty = true;
  scan->fault = (rs_diagnostic){
      .rule = RS_RULE_JSON_SYNTAX, .place.span = span, .message = rs_str_of(message), .help = rs_str_of(help)};
  return 0;
}

static uint32_t skip_comment(rs_json_scan *scan, uint32_t start) {
  rs_str text = scan->text;
  uint32_t at = start + 2;
  if (text.text[start + 1] == '/') {
    while (at < text.length && text.text[at] != '\n' && text.text[at] != '\r') at++;
    return at;
  }
  for (; at + 1 < text.length; at++) {
    if (text.text[at] == '*' && text.text[at + 1] == '/') return at + 2;
  }
  return fail(scan, (rs_span){start, start + 2}, "This comment is never closed", "End it with */");
}

static bool is_typographic_quote(rs_str text) {
  static const char *const QUOTES[] = {"\xE2\x80\x9C", "\xE2\x80\x9D", "\xE2\x80\x9E", "\xE2\x80\x98",
                                       "\xE2\x80\x99", "\xC2\xAB",     "\xC2\xBB",     "\xEF\xBC\x82"};
  for (size_t i = 0; i < RS_COUNT(QUOTES); i++) {
    if (rs_str_has_prefix(text, QUOTES[i])) return true;
  }
  return false;
}

static uint32_t fail_typographic(rs_json_scan *scan, uint32_t at) {
  return fail(scan, (rs_span){at, at + rs_utf8_length(rs_str_from(scan->text, at))},
              "This is a typographic quote, which JSON does not accept",
              "Write a straight \" instead, and turn off smart quotes in your editor");
}

static uint32_t fail_unclosed(rs_json_scan *scan, uint32_t start, uint32_t line_end) {
  for (uint32_t at = start; at < line_end; at++) {
    if (is_typographic_quote(rs_str_from(scan->text, at))) return fail_typographic(scan, at);
  }
  if (line_end == scan->text.length) {
    scan->cut = true;
    return fail(scan, (rs_span){start, line_end}, "The file ends in the middle of this string",
                "The file may have been cut short; otherwise close the string with \"");
  }
  return fail(scan, (rs_span){start, line_end}, "This string has no closing quote", "End it with \"");
}

/* A line break in a string is either deliberate, as in long Molang, or the sign of a lost quote. What follows the next
 * quote tells which. */
static bool may_follow_string(rs_str text, uint32_t at) {
  while (at < text.length && rs_is_space(text.text[at])) at++;
  if (at >= text.length || text.text[at] == '\0') return false;
  rs_str rest = rs_str_from(text, at);
  return strchr(",]}", text.text[at]) || rs_str_has_prefix(rest, "//") || rs_str_has_prefix(rest, "/*");
}

static void report_odd_byte(rs_json_scan *scan, uint32_t at) {
  bool control = (unsigned char)scan->text.text[at] < 0x20;
  rs_report(scan->sink, RS_RULE_JSON_BAD_CHARACTER, (rs_span){at, at + 1}, "This string holds %s",
            control ? "an invisible control character" : "bytes that are not UTF-8");
  rs_help(scan->sink, control ? "Delete it" : "Save the file as UTF-8");
}

/* A string with escapes or other characters than those of ASCII that can be printed. */
static uint32_t scan_string(rs_json_scan *scan, uint32_t start) {
  rs_str text = scan->text;
  uint32_t line_end = 0;
  uint32_t odd_byte = 0;
  uint32_t at = start + 1;
  while (at < text.length && text.text[at] != '"') {
    unsigned char c = (unsigned char)text.text[at];
    uint32_t length = 1;
    if (c == '\\' && at + 1 < text.length) {
      rs_json_escape escape = rs_json_read_escape(rs_str_from(text, at));
      if (escape.invalid) {
        return fail(scan, (rs_span){at, at + escape.written}, "This is not an escape that a string can hold",
                    "Write \\\\ for a backslash, or \\u and four hex digits for a character");
      }
      length = escape.written;
    } else if (c >= 0x80) {
      length = rs_utf8_length(rs_str_from(text, at));
    } else if (c < 0x20) {
      if (c == 0) return fail(scan, (rs_span){at, at + 1}, "This string holds a zero byte", "Delete it");
      if ((c == '\n' || c == '\r') && !line_end) line_end = at;
      length = rs_is_space((char)c);
    }
    /* A stray byte stops an export, so a control character must not hide it. */
    bool is_graver = c >= 0x80 && (unsigned char)text.text[odd_byte] < 0x20;
    if (length == 0 && (!odd_byte || is_graver)) odd_byte = at;
    at += length ? length : 1;
  }
  if (at >= text.length) return fail_unclosed(scan, start, line_end ? line_end : text.length);
  if (line_end && !may_follow_string(text, at + 1)) return fail_unclosed(scan, start, line_end);
  if (odd_byte) report_odd_byte(scan, odd_byte);
  if (line_end) {
    rs_report(scan->sink, RS_RULE_JSON_LINE_BREAK, (rs_span){start, line_end},
              "This string runs over several lines, which most JSON tools refuse");
    rs_help(scan->sink, "Put it on one line if other tools must read this file");
  }
  return at + 1;
}

static uint32_t fail_word(rs_json_scan *scan, rs_span span) {
  rs_str word = rs_str_slice(scan->text, span.start, span.end);
  if (span.end == scan->text.length && scan->tokens.count > 0) {
    scan->cut = true;
    return fail(scan, span, "The file ends in the middle of this value", "The file may have been cut short");
  }
  if (rs_str_equal_any_case(word, rs_str_of("true")) || rs_str_equal_any_case(word, rs_str_of("false"))) {
    return fail(scan, span, "JSON has no capitals in true and false", "Write it in small letters");
  }
  if (word.text[0] == '.' || word.text[0] == '+' || word.text[0] == '-' || rs_is_digit(word.text[0])) {
    return fail(scan, span, "This is not a JSON number", "Write a number like -0.5, or put Molang in double quotes");
  }
  return fail(scan, span, "This text has no quotes round it", "Keys, names and Molang stand in double quotes");
}

static bool is_strict_number(rs_str digits) {
  if (digits.length > 1 && digits.text[0] == '0' && rs_is_digit(digits.text[1])) return false;
  uint32_t point = rs_str_find(digits, '.');
  return point == digits.length || (point > 0 && point + 1 < digits.length && rs_is_digit(digits.text[point + 1]));
}

/* Keeps every digit that counts, which a float would not. */
static rs_str strict_number(rs_arena *arena, rs_str word) {
  bool negative = word.text[0] == '-';
  rs_str rest = rs_str_from(word, negative || word.text[0] == '+');
  while (rest.length > 1 && rest.text[0] == '0' && rs_is_digit(rest.text[1])) rest = rs_str_from(rest, 1);
  bool has_point = rs_str_find(rest, '.') < rest.length;
  rs_str whole = rs_str_split(&rest, '.');
  const char *point = !has_point ? "" : rest.length > 0 && rs_is_digit(rest.text[0]) ? "." : ".0";
  return rs_str_format(arena, "%s%s%.*s%s%.*s", negative ? "-" : "", whole.length ? "" : "0", RS_WHOLE(whole), point,
                       RS_WHOLE(rest));
}

static uint32_t scan_word(rs_json_scan *scan, uint32_t start) {
  rs_str text = scan->text;
  rs_span span = {start, start};
  for (; span.end < text.length; span.end++) {
    char c = text.text[span.end];
    if (!rs_is_word(c) && c != '.' && c != '-' && c != '+') break;
  }
  rs_str word = rs_str_slice(text, start, span.end);
  if (rs_str_is(word, "true") || rs_str_is(word, "false") || rs_str_is(word, "null")) return span.end;
  double number;
  if (word.text[0] == '.' || !rs_number_parse(word, &number)) return fail_word(scan, span);
  /* cJSON reads no more than 63 bytes of a number. */
  if (word.length > 63) return fail(scan, span, "This number has too many digits", "The game keeps about seven");
  if (number > 3.4028235e38 || number < -3.4028235e38) {
    return fail(scan, span, "This number is too large", "The game's numbers end at about 3e38");
  }
  if (!is_strict_number(rs_str_from(word, word.text[0] == '-'))) {
    rs_report(scan->sink, RS_RULE_JSON_NUMBER, span, "JSON does not allow a number written as %.*s", RS_SHOW(word));
    rs_help(scan->sink, "Write %s", rs_number_text((float)number).text);
    rs_fix(scan->sink, span, strict_number(scan->scratch, word));
  }
  return span.end;
}

static uint32_t fail_character(rs_json_scan *scan, uint32_t at) {
  rs_str rest = rs_str_from(scan->text, at);
  uint32_t length = rs_utf8_length(rest);
  rs_span span = {at, at + (length ? length : 1)};
  if (is_typographic_quote(rest)) return fail_typographic(scan, at);
  if (rest.text[0] == '\'') return fail(scan, span, "JSON does not accept single quotes", "Write \" instead");
  if (rs_str_has_prefix(rest, "<<<<<<<")) {
    return fail(scan, (rs_span){at, at + 7}, "This is the marker of a merge conflict",
                "Keep one side, and delete the markers");
  }
  if (rs_str_has_prefix(rest, "\xC2\xA0")) {
    return fail(scan, span, "This is a no-break space, which JSON does not accept", "Write an ordinary space instead");
  }
  if (rs_str_has_prefix(rest, "```")) {
    return fail(scan, (rs_span){at, at + 3}, "This is a code fence from a chat or a web page, and no part of the JSON",
                "Delete this line, and the ``` at the end");
  }
  if (rs_str_has_prefix(rest, "\xEF\xBB\xBF")) {
    return fail(scan, span, "This is an invisible byte order mark, which may only stand first in a file", "Delete it");
  }
  if (rest.text[0] == '\0') {
    return fail(scan, span, "The file has zero bytes here, as a save or a download that failed leaves them",
                "Delete them, and see whether anything is missing");
  }
  if (rest.text[0] == '#') return fail(scan, span, "A comment does not begin with #", "Write // instead");
  if (length != 1 || (unsigned char)rest.text[0] < 0x20) {
    return fail(scan, span, "This character, which may be invisible, cannot stand outside a string",
                "Delete it, or type it again on an English keyboard layout");
  }
  return fail(scan, span, "This character cannot stand outside a string", "Delete it, or put Molang in double quotes");
}

static char kind_from_end(const rs_json_scan *scan, uint32_t back) {
  if (scan->tokens.count <= back) return ',';
  return scan->text.text[scan->tokens.items[scan->tokens.count - 1 - back].start];
}

static bool drop_trailing_comma(rs_json_scan *scan) {
  if (kind_from_end(scan, 0) != ',' || strchr(",:[{", kind_from_end(scan, 1))) return false;
  rs_span comma = scan->tokens.items[--scan->tokens.count];
  rs_report(scan->sink, RS_RULE_JSON_TRAILING_COMMA, comma,
            "Nothing follows this comma, which is not valid JSON; the game may refuse the whole file");
  rs_help(scan->sink, "Delete the comma");
  rs_fix(scan->sink, comma, rs_str_of(""));
  return true;
}

/* Returns where the token at `at` ends, or 0 when there is none. */
static uint32_t scan_token(rs_json_scan *scan, uint32_t at) {
  char c = scan->text.text[at];
  if (c == '"') return scan_string(scan, at);
  return rs_is_word(c) || c == '-' || c == '.' || c == '+' ? scan_word(scan, at) : fail_character(scan, at);
}

/* ---- Shortcuts for what nearly every token is. Each returns where it ends, or 0 to leave it to scan_token. ---- */

static uint32_t plain_string_end(rs_str text, uint32_t start) {
  uint32_t at = rs_plain_end(text, start + 1);
  return at < text.length && text.text[at] == '"' ? at + 1 : 0;
}

static uint32_t digits_end(rs_str text, uint32_t at) {
  while (at < text.length && rs_is_digit(text.text[at])) at++;
  return at;
}

static uint32_t plain_number_end(rs_str text, uint32_t start) {
  enum { SURELY_IN_RANGE = 32 };
  uint32_t first = start + (text.text[start] == '-');
  uint32_t end = digits_end(text, first);
  if (end == first || (text.text[first] == '0' && end > first + 1)) return 0;
  if (end + 1 < text.length && text.text[end] == '.' && rs_is_digit(text.text[end + 1])) {
    end = digits_end(text, end + 1);
  }
  if (end == text.length || end - start > SURELY_IN_RANGE) return 0;
  char after = text.text[end];
  return after == ',' || after == ']' || after == '}' || rs_is_space(after) ? end : 0;
}

/* ---- The whole text ---- */

static uint32_t skip_space(rs_str text, uint32_t at) {
  while (at < text.length && (unsigned char)text.text[at] <= ' ' && rs_is_space(text.text[at])) {
    at++;
    while (at + 4 <= text.length && memcmp(text.text + at, "    ", 4) == 0) at += 4;
  }
  return at;
}

static bool expects_value(char before) { return before == ',' || before == ':' || before == '['; }

/* Returns where the value or key at `at` ends, or 0 when there is none, and adds it to the `written` bytes for cJSON.
 */
static inline uint32_t take_value(rs_json_scan *scan, rs_str text, uint32_t at, uint32_t *written) {
  bool string = text.text[at] == '"';
  uint32_t end = string ? plain_string_end(text, at) : plain_number_end(text, at);
  char *clean = scan->clean;
  if (end && string) {
    clean[(*written)++] = '"';
    clean[(*written)++] = '"';
    return end;
  }
  if (!end) end = scan_token(scan, at);
  /* Two numbers with only a space between them must not run together. */
  if (*written > 0 && *written < at && !expects_value(clean[*written - 1])) clean[(*written)++] = ' ';
  while (at < end) clean[(*written)++] = text.text[at++];
  return end;
}

void rs_json_scan_text(rs_json_scan *scan) {
  enum { MOST_GUESSED_TOKENS = 1 << 20 };
  rs_str text = scan->text;
  char *clean = scan->clean = rs_arena_take(scan->scratch, (size_t)text.length + 1, 1);
  /* Room for the tokens of a file with the usual spacing. */
  scan->tokens.capacity = text.length / 4 < MOST_GUESSED_TOKENS ? text.length / 4 + 1 : MOST_GUESSED_TOKENS;
  scan->tokens.items = rs_arena_take(scan->scratch, scan->tokens.capacity, sizeof *scan->tokens.items);
  if (!clean || !scan->tokens.items) return;
  uint32_t written = 0;
  uint32_t at = rs_str_has_prefix(text, "\xEF\xBB\xBF") ? 3 : 0;
  while ((at = skip_space(text, at)) < text.length) {
    char c = text.text[at];
    uint32_t end = at + 1;
    if (c == ',' || c == '{' || c == '[' || c == ':') {
      scan->separators += c != ':';
      clean[written++] = c;
    } else if (c == '}' || c == ']') {
      written -= drop_trailing_comma(scan);
      clean[written++] = c;
    } else if (c == '/' && end < text.length && (text.text[end] == '/' || text.text[end] == '*')) {
      at = skip_comment(scan, at);
      if (at == 0) break;
      continue;
    } else {
      end = take_value(scan, text, at, &written);
    }
    if (end == 0 || !RS_PUSH(scan->scratch, &scan->tokens, (rs_span){at, end})) break;
    at = end;
  }
  clean[written] = '\0';
  scan->clean_length = written;
}
