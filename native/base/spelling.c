#include "base/spelling.h"

#include "base/accents.h"

static bool same(char a, char b) { return rs_to_lower(a) == rs_to_lower(b); }

static bool try_edits(rs_str a, rs_str b, uint32_t edits);

/* Whether a few edits turn one text into the other. Swapping two neighbours counts as one. */
static inline bool is_within(rs_str a, rs_str b, uint32_t edits) {
  if (a.length > b.length + edits || b.length > a.length + edits) return false;
  if (edits == 0 && a.length > 0 && !same(a.text[0], b.text[0])) return false;
  return try_edits(a, b, edits);
}

static bool try_edits(rs_str a, rs_str b, uint32_t edits) {
  uint32_t at = 0;
  while (at < a.length && at < b.length && same(a.text[at], b.text[at])) at++;
  if (at == a.length || at == b.length) return true;
  if (edits-- == 0) return false;
  bool swapped =
      at + 1 < a.length && at + 1 < b.length && same(a.text[at], b.text[at + 1]) && same(a.text[at + 1], b.text[at]);
  return is_within(rs_str_from(a, at + 1), rs_str_from(b, at + 1), edits) ||
         is_within(rs_str_from(a, at + 1), rs_str_from(b, at), edits) ||
         is_within(rs_str_from(a, at), rs_str_from(b, at + 1), edits) ||
         (swapped && is_within(rs_str_from(a, at + 2), rs_str_from(b, at + 2), edits));
}

/* Ids share long beginnings, so the edits allowed follow the part that differs: "animation.gob.run" is no misspelling
 * of "animation.gob.sit". */
uint32_t rs_edits_allowed(rs_str word, uint32_t difference) {
  uint32_t start = difference;
  uint32_t end = difference;
  while (start > 0 && word.text[start - 1] != '.' && word.text[start - 1] != ':') start--;
  while (end < word.length && word.text[end] != '.' && word.text[end] != ':') end++;
  uint32_t length = end - start;
  return word.length < 3 ? 0 : length < 6 ? 1 : length < 14 ? 2 : RS_MOST_EDITS;
}

static bool could_be_near(rs_str word, uint32_t length) {
  return word.length <= RS_LONGEST_MISSPELLING && word.length <= length + RS_MOST_EDITS &&
         length <= word.length + RS_MOST_EDITS;
}

/* `word` is the speller's, trimmed. */
static void compare(rs_speller *speller, rs_str word, rs_str candidate) {
  uint32_t agreement = rs_str_common_start(word, candidate);
  uint32_t distance = rs_edits_allowed(word, agreement);
  if (speller->best.length > 0) {
    if (speller->distance == 0) return;
    uint32_t to_win = speller->distance - (agreement <= speller->agreement);
    if (to_win < distance) distance = to_win;
  }
  rs_str a = rs_str_from(word, agreement);
  rs_str b = rs_str_from(candidate, agreement);
  if (!is_within(a, b, distance) || rs_str_equal(speller->word, candidate)) return;
  while (distance > 0 && is_within(a, b, distance - 1)) distance--;
  *speller = (rs_speller){speller->word, candidate, distance, agreement};
}

void rs_speller_offer_all(rs_speller *speller, const rs_str *candidates, size_t count) {
  rs_str word = rs_str_trim(speller->word);
  bool may_have_accents = !rs_is_ascii(word);
  for (size_t i = 0; i < count; i++) {
    if (may_have_accents && rs_differ_by_accents(speller->word, candidates[i])) {
      *speller = (rs_speller){.word = speller->word, .best = candidates[i]};
    } else if (could_be_near(word, candidates[i].length)) {
      compare(speller, word, candidates[i]);
    }
  }
}

void rs_speller_offer(rs_speller *speller, rs_str candidate) { rs_speller_offer_all(speller, &candidate, 1); }

void rs_speller_offer_table(rs_speller *speller, const void *rows, size_t count, size_t row_size) {
  rs_str word = rs_str_trim(speller->word);
  for (size_t i = 0; i < count; i++) {
    rs_str candidate = rs_str_of(*(const char *const *)((const char *)rows + i * row_size));
    if (could_be_near(word, candidate.length)) compare(speller, word, candidate);
  }
}

rs_str rs_suggestion(rs_arena *arena, const rs_speller *speller, const char *otherwise) {
  if (!speller || speller->best.length == 0) {
    return otherwise ? rs_str_copy(arena, rs_str_of(otherwise)) : rs_str_of("");
  }
  return rs_str_format(arena, "Did you mean \"%.*s\"?%s", RS_SHOW(speller->best),
                       rs_accents_remark(speller->word, speller->best));
}
