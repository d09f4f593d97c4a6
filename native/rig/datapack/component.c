#include "rig/datapack/component.h"

#include "base/limits.h"
#include "json/writer.h"

typedef struct {
  rs_str text;
  uint32_t at;
  rs_writer json;
  rs_writer word; /* The string in hand, without its quotes and escapes. */
  bool in_colour;
} reader;

static char peek(reader *r) {
  while (r->at < r->text.length && rs_is_space(r->text.text[r->at])) r->at++;
  return (char)(r->at < r->text.length ? r->text.text[r->at] : '\0');
}

static bool take(reader *r, char c) {
  bool there = peek(r) == c;
  r->at += there;
  return there;
}

static void add_character(reader *r, uint32_t point) {
  uint32_t length = point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
  char bytes[4];
  for (uint32_t i = length - 1; i > 0; i--, point >>= 6) bytes[i] = (char)(0x80 | (point & 0x3F));
  bytes[0] = (char)(length == 1 ? point : (0xF00U >> length) | point);
  rs_write_bytes(&r->word, (rs_str){bytes, length});
}

static bool read_hex(reader *r, uint32_t digits, uint32_t *point) {
  *point = 0;
  for (; digits > 0; digits--, r->at++) {
    char c = (char)(r->at < r->text.length ? rs_to_lower(r->text.text[r->at]) : '\0');
    if (!rs_is_digit(c) && (c < 'a' || c > 'f')) return false;
    *point = *point * 16 + (uint32_t)(rs_is_digit(c) ? c - '0' : c - 'a' + 10);
  }
  return *point <= 0x10FFFF;
}

/* After the backslash. */
static bool read_escape(reader *r) {
  static const char LETTERS[] = "bfnrst\\/'\"";
  static const char MEANINGS[] = "\b\f\n\r \t\\/'\"";
  char letter = r->text.text[r->at++];
  uint32_t plain = rs_str_find(rs_str_of(LETTERS), letter);
  uint32_t point = (unsigned char)MEANINGS[plain];
  uint32_t digits = letter == 'x' ? 2 : letter == 'u' ? 4 : letter == 'U' ? 8 : 0;
  if (digits ? !read_hex(r, digits, &point) : point == 0) return false;
  if (point >= 0xD800 && point < 0xDC00 && rs_str_has_prefix(rs_str_from(r->text, r->at), "\\u")) {
    uint32_t low;
    r->at += 2;
    if (!read_hex(r, 4, &low)) return false;
    point = 0x10000 + ((point & 0x3FF) << 10 | (low & 0x3FF));
  }
  add_character(r, point);
  return true;
}

static bool is_bare(char c) { return rs_is_word(c) || c == '-' || c == '+' || c == '.'; }

static bool read_word(reader *r) {
  rs_str text = r->text;
  char quote = peek(r);
  rs_writer_clear(&r->word);
  if (quote != '"' && quote != '\'') {
    uint32_t start = r->at;
    while (r->at < text.length && is_bare(text.text[r->at])) r->at++;
    rs_write_bytes(&r->word, rs_str_slice(text, start, r->at));
    return r->at > start;
  }
  for (r->at++; r->at < text.length;) {
    char c = text.text[r->at++];
    if (c == quote) return true;
    if (c != '\\') {
      rs_write_bytes(&r->word, (rs_str){&c, 1});
    } else if (r->at == text.length || !read_escape(r)) {
      return false;
    }
  }
  return false;
}

/* SNBT writes true as 1b, and gives a number a letter for its type. A colour with alpha may be written without a sign,
 * and the game holds it with one. Any other number too large for an int becomes its digits, which read the same. */
static void write_bare(reader *r, rs_str word) {
  double number;
  uint32_t digits = rs_number_scan(word, &number);
  bool suffixed = digits + 1 == word.length && strchr("bslfd", rs_to_lower(word.text[digits]));
  bool padded = word.length > 1 && word.text[0] == '0' && rs_is_digit(word.text[1]);
  if (rs_str_is(word, "true") || rs_str_is(word, "1b") || rs_str_is(word, "false") || rs_str_is(word, "0b")) {
    rs_write_bool(&r->json, NULL, word.text[0] == 't' || word.text[0] == '1');
  } else if (digits == 0 || (digits < word.length && !suffixed) || padded) {
    rs_write_string(&r->json, NULL, word);
  } else if (r->in_colour && number > INT32_MAX && number <= UINT32_MAX) {
    rs_write_integer(&r->json, NULL, (int32_t)(number - 0x1p32));
  } else if (!(number >= INT32_MIN && number <= INT32_MAX)) {
    rs_write_string(&r->json, NULL, rs_str_slice(word, 0, digits));
  } else if (number == (int32_t)number) {
    rs_write_integer(&r->json, NULL, (int32_t)number);
  } else {
    rs_write_float(&r->json, NULL, (float)number);
  }
}

static bool read_value(reader *r, uint32_t depth, bool is_component);

/* SNBT wraps a string in the empty key, in a list that also has objects. */
static bool gives_content(rs_str key) {
  static const char *const KEYS[] = {"",        "text", "translate", "score", "selector",
                                     "keybind", "nbt",  "sprite",    "player"};
  for (size_t i = 0; i < RS_COUNT(KEYS); i++) {
    if (rs_str_is(key, KEYS[i])) return true;
  }
  return false;
}

/* A component must say something: a list needs an entry, and an object a key with content. */
static bool read_container(reader *r, char opener, uint32_t depth, bool is_component) {
  uint32_t start = r->at - 1;
  bool has_content = false;
  char closer = opener == '{' ? '}' : ']';
  rs_write_open(&r->json, NULL, opener);
  /* An array of one type, as a uuid is in [I; 1, 2, 3, 4], becomes a plain list. */
  bool has_type = opener == '[' && !is_component && peek(r) != '\0' && strchr("BIL", peek(r));
  if (has_type && rs_str_has_prefix(rs_str_from(r->text, r->at + 1), ";")) r->at += 2;
  while (!take(r, closer)) {
    bool holds_component = is_component;
    if (opener == '{') {
      if (!read_word(r) || !take(r, ':')) return false;
      rs_write_key(&r->json, rs_written(&r->word));
      r->in_colour = rs_str_is(rs_written(&r->word), "shadow_color");
      holds_component &= rs_str_is(rs_written(&r->word), "extra");
    }
    has_content |= opener == '[' || gives_content(rs_written(&r->word));
    if (!read_value(r, depth + 1, holds_component) || (!take(r, ',') && peek(r) != closer)) return false;
  }
  rs_write_close(&r->json, closer);
  if (is_component && !has_content) r->at = start;
  return has_content || !is_component;
}

static bool read_value(reader *r, uint32_t depth, bool is_component) {
  char first = peek(r);
  if (first == '{' || first == '[') {
    return depth < RS_DEEPEST_BLOCK && take(r, first) && read_container(r, first, depth, is_component);
  }
  if (!read_word(r)) return false;
  if (depth > 0 && is_bare(first) && r->word.length > 0) {
    write_bare(r, rs_written(&r->word));
  } else {
    rs_write_string(&r->json, NULL, rs_written(&r->word));
  }
  return true;
}

rs_str rs_read_component(rs_sink *sink, rs_arena *arena, rs_command_text component) {
  if (component.text.length == 0) return rs_str_of("\"\"");
  reader r = {.text = component.text, .json.heap = arena->heap, .word.heap = arena->heap};
  bool whole = read_value(&r, 0, true) && peek(&r) == '\0' && r.at == r.text.length;
  rs_str json = whole ? rs_str_copy(arena, rs_written(&r.json)) : rs_str_of("\"\"");
  rs_writer_release(&r.json);
  rs_writer_release(&r.word);
  if (whole) return json;
  rs_json_cursor cursor = {.file = sink->source->text, .quoted = component.json->span};
  uint32_t at = r.at < r.text.length ? r.at : r.text.length - 1;
  rs_span span = {rs_json_file_offset(&cursor, at), component.json->span.end - 1};
  rs_report(sink, RS_RULE_BAD_TEXT_COMPONENT, span,
            "From here on this is not a text component, so the game could not summon the rig");
  rs_help(
      sink,
      "Write plain text in quotes, as in \"Hello there\", or a component such as {\"text\":\"Hi\",\"color\":\"red\"}");
  return json;
}
