/* Borrowed UTF-8 text. Letter case is folded for ASCII only, as in the game. */
#ifndef RS_BASE_STR_H
#define RS_BASE_STR_H

#include <stdarg.h>
#include <string.h>

#include "base/arena.h"

/* Not terminated. A zeroed one is empty. */
typedef struct {
  const char *text;
  uint32_t length;
} rs_str;
typedef RS_LIST(rs_str) rs_strs;

/* Byte offsets into some text; the end is exclusive. */
typedef struct {
  uint32_t start;
  uint32_t end;
} rs_span;

#if defined(__GNUC__)
#define RS_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define RS_PRINTF(format_index)
#endif

/* The arguments of "%.*s". RS_SHOW shortens a very long text, so that a message stays readable. */
#define RS_SHOW(str) rs_str_shown_length(str), ((str).text ? (str).text : "")
#define RS_WHOLE(str) (int)(str).length, ((str).text ? (str).text : "")
int rs_str_shown_length(rs_str str);

static inline rs_str rs_str_of(const char *text) { return (rs_str){text, (uint32_t)strlen(text)}; }
static inline rs_str rs_str_slice(rs_str str, uint32_t start, uint32_t end) {
  return (rs_str){start < end ? str.text + start : "", start < end ? end - start : 0};
}
static inline rs_str rs_str_from(rs_str str, uint32_t start) { return rs_str_slice(str, start, str.length); }
static inline bool rs_str_equal(rs_str a, rs_str b) {
  return a.length == b.length && (a.length == 0 || (a.text[0] == b.text[0] && memcmp(a.text, b.text, a.length) == 0));
}
static inline bool rs_str_is(rs_str str, const char *text) {
  return (str.length == 0 || str.text[0] == text[0]) && rs_str_equal(str, rs_str_of(text));
}
static inline bool rs_str_starts(rs_str str, rs_str prefix) {
  return str.length >= prefix.length && rs_str_equal((rs_str){str.text, prefix.length}, prefix);
}
static inline bool rs_str_has_prefix(rs_str str, const char *prefix) { return rs_str_starts(str, rs_str_of(prefix)); }

/* `str` itself when it does not begin so. */
static inline rs_str rs_str_without_prefix(rs_str str, const char *prefix) {
  return rs_str_has_prefix(str, prefix) ? rs_str_from(str, (uint32_t)strlen(prefix)) : str;
}
static inline bool rs_str_ends(rs_str str, rs_str suffix) {
  return str.length >= suffix.length && rs_str_equal(rs_str_from(str, str.length - suffix.length), suffix);
}

static inline bool rs_is_digit(char c) { return c >= '0' && c <= '9'; }
static inline bool rs_is_upper(char c) { return c >= 'A' && c <= 'Z'; }
static inline char rs_to_lower(char c) { return (char)(rs_is_upper(c) ? c + ('a' - 'A') : c); }
static inline bool rs_is_letter(char c) { return (c | ' ') >= 'a' && (c | ' ') <= 'z'; }
static inline bool rs_is_word(char c) { return rs_is_letter(c) || rs_is_digit(c) || c == '_'; }
static inline bool rs_is_space(char c) { return c == ' ' || c == '\n' || c == '\t' || c == '\r'; }

/* For loops that look at eight bytes at a time. RS_EIGHT is eight of one byte. */
#define RS_EIGHT(byte) (UINT64_C(0x0101010101010101) * (byte))
static inline uint64_t rs_eight_at(const char *text) {
  uint64_t bytes;
  memcpy(&bytes, text, sizeof bytes);
  return bytes;
}
/* Whether one of the bytes is below `limit`, which is at most 0x80. */
static inline bool rs_any_below(uint64_t bytes, uint8_t limit) {
  return (bytes - RS_EIGHT(limit)) & ~bytes & RS_EIGHT(0x80);
}
static inline bool rs_any_is(uint64_t bytes, uint8_t byte) { return rs_any_below(bytes ^ RS_EIGHT(byte), 1); }

int rs_str_compare(rs_str a, rs_str b);
/* How many bytes the two begin with alike, but for letter case. */
uint32_t rs_str_common_start(rs_str a, rs_str b);
static inline bool rs_str_equal_any_case(rs_str a, rs_str b) {
  return a.length == b.length && rs_str_common_start(a, b) == a.length;
}
bool rs_str_ends_any_case(rs_str str, const char *suffix);
bool rs_str_contains_any_case(rs_str str, rs_str part);
bool rs_str_has_upper(rs_str str);
/* The offset of the first `c`, or the length when there is none. */
uint32_t rs_str_find(rs_str str, char c);
/* Returns what stands before the first `separator`, and leaves `rest` at what follows it. */
rs_str rs_str_split(rs_str *rest, char separator);
rs_str rs_str_trim(rs_str str);

/* Searches a table that is sorted by name and whose rows begin with a `const char *`. Returns a row or NULL. */
const void *rs_table_find(const void *rows, size_t count, size_t row_size, rs_str name);
#define RS_TABLE_FIND(rows, name) rs_table_find(rows, RS_COUNT(rows), sizeof *(rows), name)

/* The bytes in the well-formed character at the start of `str`, or 0 when there is none. */
uint32_t rs_utf8_length(rs_str str);

/* These give an empty text when there is no memory. */
rs_str rs_str_copy(rs_arena *arena, rs_str str);
rs_str rs_str_join(rs_arena *arena, rs_str a, rs_str b);
/* `str` itself when it has no capital. */
rs_str rs_str_lower(rs_arena *arena, rs_str str);
/* No format may print a float, since that follows the locale: see rs_number_text. */
rs_str rs_str_format(rs_arena *arena, const char *format, ...) RS_PRINTF(2);
rs_str rs_str_vformat(rs_arena *arena, const char *format, va_list arguments);

#endif
