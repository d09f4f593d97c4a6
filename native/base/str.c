#include "base/str.h"

#include <stdio.h>

int rs_str_shown_length(rs_str str) {
  enum { LONGEST = 160 };
  if (str.length <= LONGEST) return (int)str.length;
  int length = LONGEST;
  while (length > 0 && (str.text[length] & 0xC0) == 0x80) length--;
  return length;
}

int rs_str_compare(rs_str a, rs_str b) {
  uint32_t shared = a.length < b.length ? a.length : b.length;
  int order = shared ? memcmp(a.text, b.text, shared) : 0;
  return order ? order : RS_ORDER(a.length, b.length);
}

uint32_t rs_str_common_start(rs_str a, rs_str b) {
  uint32_t shared = a.length < b.length ? a.length : b.length;
  uint32_t at = 0;
  while (at + 8 <= shared && rs_eight_at(a.text + at) == rs_eight_at(b.text + at)) at += 8;
  while (at < shared && (a.text[at] == b.text[at] || rs_to_lower(a.text[at]) == rs_to_lower(b.text[at]))) at++;
  return at;
}

bool rs_str_ends_any_case(rs_str str, const char *suffix) {
  rs_str end = rs_str_of(suffix);
  return str.length >= end.length && rs_str_equal_any_case(rs_str_from(str, str.length - end.length), end);
}

bool rs_str_contains_any_case(rs_str str, rs_str part) {
  for (uint32_t i = 0; i + part.length <= str.length; i++) {
    if (part.length > 0 && (str.text[i] | ' ') != (part.text[0] | ' ')) continue;
    if (rs_str_equal_any_case(rs_str_slice(str, i, i + part.length), part)) return true;
  }
  return false;
}

bool rs_str_has_upper(rs_str str) {
  uint8_t any = 0;
  for (uint32_t i = 0; i < str.length; i++) any |= (uint8_t)(str.text[i] - 'A') <= 'Z' - 'A';
  return any;
}

/* Most texts here are too short for a call of memchr to pay. */
uint32_t rs_str_find(rs_str str, char c) {
  uint32_t at = 0;
  while (at + 8 <= str.length && !rs_any_is(rs_eight_at(str.text + at), (uint8_t)c)) at += 8;
  while (at < str.length && str.text[at] != c) at++;
  return at;
}

rs_str rs_str_split(rs_str *rest, char separator) {
  uint32_t at = rs_str_find(*rest, separator);
  rs_str first = rs_str_slice(*rest, 0, at);
  *rest = rs_str_from(*rest, at + 1);
  return first;
}

rs_str rs_str_trim(rs_str str) {
  uint32_t start = 0;
  uint32_t end = str.length;
  while (start < end && rs_is_space(str.text[start])) start++;
  while (end > start && rs_is_space(str.text[end - 1])) end--;
  return rs_str_slice(str, start, end);
}

/* As rs_str_compare, without measuring `terminated` first. */
static int compare_with(rs_str str, const char *terminated) {
  uint32_t at = 0;
  while (at < str.length && terminated[at] && str.text[at] == terminated[at]) at++;
  if (at == str.length) return terminated[at] ? -1 : 0;
  return (unsigned char)str.text[at] < (unsigned char)terminated[at] ? -1 : 1;
}

const void *rs_table_find(const void *rows, size_t count, size_t row_size, rs_str name) {
  size_t low = 0;
  while (low < count) {
    size_t middle = low + (count - low) / 2;
    const void *row = (const char *)rows + middle * row_size;
    int order = compare_with(name, *(const char *const *)row);
    if (order == 0) return row;
    if (order < 0) {
      count = middle;
    } else {
      low = middle + 1;
    }
  }
  return NULL;
}

uint32_t rs_utf8_length(rs_str str) {
  if (str.length == 0) return 0;
  const unsigned char *bytes = (const unsigned char *)str.text;
  if (bytes[0] < 0x80) return 1;
  uint32_t length = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
  if (bytes[0] < 0xC2 || bytes[0] > 0xF4 || str.length < length) return 0;
  uint32_t point = bytes[0] & (0x7FU >> length);
  for (uint32_t i = 1; i < length; i++) {
    if ((bytes[i] & 0xC0) != 0x80) return 0;
    point = point << 6 | (bytes[i] & 0x3FU);
  }
  static const uint32_t SMALLEST[] = {0, 0, 0x80, 0x800, 0x10000};
  bool surrogate = point >= 0xD800 && point < 0xE000;
  return point < SMALLEST[length] || point > 0x10FFFF || surrogate ? 0 : length;
}

rs_str rs_str_copy(rs_arena *arena, rs_str str) { return rs_str_join(arena, str, rs_str_of("")); }

rs_str rs_str_join(rs_arena *arena, rs_str a, rs_str b) {
  char *text = rs_arena_take(arena, (size_t)a.length + b.length, 1);
  if (!text) return rs_str_of("");
  if (a.length) memcpy(text, a.text, a.length);
  if (b.length) memcpy(text + a.length, b.text, b.length);
  return (rs_str){text, a.length + b.length};
}

rs_str rs_str_lower(rs_arena *arena, rs_str str) {
  if (!rs_str_has_upper(str)) return str;
  char *text = rs_arena_take(arena, str.length, 1);
  if (!text) return rs_str_of("");
  for (uint32_t i = 0; i < str.length; i++) text[i] = rs_to_lower(str.text[i]);
  return (rs_str){text, str.length};
}

rs_str rs_str_format(rs_arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  rs_str str = rs_str_vformat(arena, format, arguments);
  va_end(arguments);
  return str;
}

rs_str rs_str_vformat(rs_arena *arena, const char *format, va_list arguments) {
  char first_try[256];
  va_list again;
  va_copy(again, arguments);
  int length = vsnprintf(first_try, sizeof first_try, format, again);
  va_end(again);
  if (length < 0) return rs_str_of("");
  if (length < (int)sizeof first_try) return rs_str_copy(arena, (rs_str){first_try, (uint32_t)length});
  char *text = rs_arena_take(arena, (size_t)length + 1, 1);
  if (!text) return rs_str_of("");
  (void)vsnprintf(text, (size_t)length + 1, format, arguments);
  return (rs_str){text, (uint32_t)length};
}
