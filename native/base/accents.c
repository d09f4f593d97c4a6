#include "base/accents.h"

#include <stdlib.h>

typedef struct {
  uint16_t letter;
  uint16_t base;
  uint16_t mark;
} accent;

static const accent ACCENTS[] = {
#include "base/accents.def"
};

static int by_letter(const void *point, const void *row) {
  return RS_ORDER(*(const uint32_t *)point, ((const accent *)row)->letter);
}

/* Korean syllables come apart by a formula. */
static accent parts_of(uint32_t point) {
  enum { SYLLABLES = 0xAC00, ONSETS = 0x1100, VOWELS = 0x1161, CODAS = 0x11A7, EACH_VOWEL = 28, EACH_ONSET = 21 * 28 };
  uint32_t index = point - SYLLABLES;
  if (index >= 19 * EACH_ONSET) {
    const accent *row = bsearch(&point, ACCENTS, RS_COUNT(ACCENTS), sizeof *row, by_letter);
    return row ? *row : (accent){0};
  }
  uint32_t coda = index % EACH_VOWEL;
  uint32_t base = coda ? point - coda : ONSETS + index / EACH_ONSET;
  uint32_t mark = coda ? CODAS + coda : VOWELS + index % EACH_ONSET / EACH_VOWEL;
  return (accent){(uint16_t)point, (uint16_t)base, (uint16_t)mark};
}

/* Gives the bytes of a text with its marks apart, one at a time. */
typedef struct {
  rs_str rest;
  uint8_t pending[16]; /* Last first. A letter has at most three marks. */
  uint32_t count;
} reader;

static void push(reader *r, uint32_t point) {
  if (point >= 0x80) r->pending[r->count++] = (uint8_t)(0x80 | (point & 0x3F));
  if (point >= 0x800) r->pending[r->count++] = (uint8_t)(0x80 | (point >> 6 & 0x3F));
  r->pending[r->count++] = (uint8_t)(point < 0x80 ? point : point < 0x800 ? 0xC0 | point >> 6 : 0xE0 | point >> 12);
}

/* -1 at the end. */
static int next_byte(reader *r) {
  if (r->count > 0) return r->pending[--r->count];
  if (r->rest.length == 0) return -1;
  const uint8_t *bytes = (const uint8_t *)r->rest.text;
  uint32_t length = rs_utf8_length(r->rest);
  if (length != 2 && length != 3) {
    r->rest = rs_str_from(r->rest, 1);
    return bytes[0];
  }
  r->rest = rs_str_from(r->rest, length);
  uint32_t point = bytes[0] & (0x7FU >> length);
  for (uint32_t i = 1; i < length; i++) point = point << 6 | (bytes[i] & 0x3FU);
  for (accent parts = parts_of(point); parts.mark; parts = parts_of(point)) {
    push(r, parts.mark);
    point = parts.base;
  }
  push(r, point);
  return r->pending[--r->count];
}

bool rs_is_ascii(rs_str text) {
  uint8_t any = 0;
  for (uint32_t i = 0; i < text.length; i++) any |= (uint8_t)text.text[i];
  return any < 0x80;
}

bool rs_differ_by_accents(rs_str a, rs_str b) {
  reader first = {.rest = a};
  reader second = {.rest = b};
  for (int byte = 0; byte >= 0;) {
    byte = next_byte(&first);
    if (byte != next_byte(&second)) return false;
  }
  return !rs_str_equal(a, b);
}

rs_str rs_with_accents_apart(rs_arena *arena, rs_str text) {
  if (rs_is_ascii(text)) return text;
  RS_LIST(char) made = {0};
  reader r = {.rest = text};
  for (int byte = next_byte(&r); byte >= 0; byte = next_byte(&r)) {
    if (!RS_PUSH(arena, &made, (char)byte)) return text;
  }
  return (rs_str){made.items, made.count};
}

const char *rs_accents_remark(rs_str word, rs_str name) {
  if (!rs_differ_by_accents(word, name)) return "";
  return " The two look alike, but one has an accent as a character of its own (Unicode's NFD against NFC), as names "
         "from macOS do; copy the name from where it is defined";
}
