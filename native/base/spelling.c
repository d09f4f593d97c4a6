#include "base/spelling.h"

enum { LONGEST_DIFFERENCE = 48, TOO_FAR = 99 };

static uint32_t least(uint32_t a, uint32_t b) { return a < b ? a : b; }
static bool same(char a, char b) { return rs_to_lower(a) == rs_to_lower(b); }

/* Edits between two short texts, where swapping two neighbours counts as one. */
static uint32_t edit_distance(rs_str a, rs_str b, uint32_t limit) {
  uint32_t rows[3][LONGEST_DIFFERENCE + 1];
  for (uint32_t j = 0; j <= b.length; j++) rows[0][j] = j;
  for (uint32_t i = 1; i <= a.length; i++) {
    uint32_t *row = rows[i % 3];
    const uint32_t *above = rows[(i + 2) % 3];
    uint32_t lowest = row[0] = i;
    for (uint32_t j = 1; j <= b.length; j++) {
      row[j] = least(least(above[j], row[j - 1]) + 1, above[j - 1] + !same(a.text[i - 1], b.text[j - 1]));
      if (i > 1 && j > 1 && same(a.text[i - 1], b.text[j - 2]) && same(a.text[i - 2], b.text[j - 1])) {
        row[j] = least(row[j], rows[(i + 1) % 3][j - 2] + 1);
      }
      lowest = least(lowest, row[j]);
    }
    if (lowest > limit) return TOO_FAR;
  }
  return rows[a.length % 3][b.length];
}

/* Ids share long beginnings, so the edits allowed follow the part that differs: "animation.gob.run" is no misspelling
 * of "animation.gob.sit". */
static uint32_t edits_allowed(rs_str word, uint32_t difference) {
  uint32_t start = difference;
  uint32_t end = difference;
  while (start > 0 && word.text[start - 1] != '.' && word.text[start - 1] != ':') start--;
  while (end < word.length && word.text[end] != '.' && word.text[end] != ':') end++;
  uint32_t length = end - start;
  return word.length < 3 ? 0 : length < 6 ? 1 : length < 14 ? 2 : 3;
}

void rs_speller_offer(rs_speller *speller, rs_str candidate) {
  rs_str a = speller->word;
  rs_str b = candidate;
  if (a.length > b.length + 3 || b.length > a.length + 3 || rs_str_equal(a, b)) return;
  uint32_t start = 0;
  while (start < a.length && start < b.length && same(a.text[start], b.text[start])) start++;
  while (a.length > start && b.length > start && same(a.text[a.length - 1], b.text[b.length - 1])) {
    a.length--;
    b.length--;
  }
  a = rs_str_from(a, start);
  b = rs_str_from(b, start);
  if (a.length > LONGEST_DIFFERENCE || b.length > LONGEST_DIFFERENCE) return;
  uint32_t limit = edits_allowed(speller->word, start);
  uint32_t distance = edit_distance(a, b, limit);
  bool better = distance != speller->distance ? distance < speller->distance : start > speller->agreement;
  if (distance <= limit && (speller->best.length == 0 || better)) {
    speller->agreement = start;
    speller->best = candidate;
    speller->distance = distance;
  }
}

void rs_speller_offer_table(rs_speller *speller, const void *rows, size_t count, size_t row_size) {
  for (size_t i = 0; i < count; i++) {
    rs_speller_offer(speller, rs_str_of(*(const char *const *)((const char *)rows + i * row_size)));
  }
}
