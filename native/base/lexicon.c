/* Sorted names are a tree: those that share a beginning are a range, and their next letters divide it. */
#include "base/lexicon.h"

#include <stdlib.h>

#include "base/accents.h"

enum { FEW_NAMES = 64, FEW_SEARCHES = 16, SMALL_RANGE = 2, TALLIED_LETTERS = 32 };

/* How often a name has each letter. Other characters are counted with one of the letters. */
struct rs_tally {
  uint8_t counts[TALLIED_LETTERS];
};

/* The names that share their first `depth` letters. */
typedef struct {
  const rs_str **first;
  const rs_str **end;
  uint32_t depth;
} range;

typedef struct {
  rs_sink *sink;
  const rs_lexicon *lexicon;
  rs_str word;
  rs_tally tally;
  uint32_t edits;
  rs_speller nearest;
  const rs_str *nearest_name;
} search;

/* -1 past its end. */
static int letter_at(rs_str name, uint32_t at) {
  return at < name.length ? (unsigned char)rs_to_lower(name.text[at]) : -1;
}

static int alphabetically(const void *a, const void *b) {
  const rs_str *first = *(const rs_str *const *)a;
  const rs_str *second = *(const rs_str *const *)b;
  uint32_t at = rs_str_common_start(*first, *second);
  int order = RS_ORDER(letter_at(*first, at), letter_at(*second, at));
  return order ? order : RS_ORDER(first, second);
}

static const rs_str **first_after(range r, int letter) {
  if (r.first == r.end || letter_at(*r.end[-1], r.depth) <= letter) return r.end;
  if (letter_at(**r.first, r.depth) > letter) return r.first;
  while (r.first < r.end) {
    const rs_str **middle = r.first + (r.end - r.first) / 2;
    if (letter_at(**middle, r.depth) <= letter) {
      r.first = middle + 1;
    } else {
      r.end = middle;
    }
  }
  return r.first;
}

static range going_on_with(range r, int letter) {
  r.first = first_after(r, letter - 1);
  return (range){r.first, first_after(r, letter), r.depth + 1};
}

static rs_tally tally_of(rs_str name) {
  rs_tally tally = {0};
  for (uint32_t at = 0; at < name.length; at++) {
    uint8_t *count = &tally.counts[(unsigned char)name.text[at] % TALLIED_LETTERS];
    *count += *count < UINT8_MAX;
  }
  return tally;
}

/* An edit changes two counts by one, or one count and the length. That rules out most names without reading them. */
static bool may_be_near(const search *s, const rs_str *name) {
  const rs_tally *tally = &s->lexicon->tallies[name - s->lexicon->names.items];
  int changes = 0;
  for (int i = 0; i < TALLIED_LETTERS; i++) changes += abs(tally->counts[i] - s->tally.counts[i]);
  return changes + abs((int)name->length - (int)s->word.length) <= 2 * (int)s->edits;
}

/* Names come in no order here, so of equally near ones the first in the list has to be picked. */
static void consider(search *s, const rs_str *name) {
  rs_speller own = {.word = s->nearest.word};
  rs_speller_offer(&own, *name);
  if (own.best.length == 0) return;
  int order = s->nearest_name ? RS_ORDER(own.distance, s->nearest.distance) : -1;
  if (!order) order = RS_ORDER(s->nearest.agreement, own.agreement);
  if (order > 0 || (order == 0 && name > s->nearest_name)) return;
  s->nearest = own;
  s->nearest_name = name;
}

static void explore(search *s, range r, uint32_t at, uint32_t edits);

/* The names that differ from the word at `at`, by each kind of edit. `edits` are left after that one. */
static void explore_edits(search *s, range r, uint32_t at, uint32_t edits) {
  int own = letter_at(s->word, at);
  while (r.first < r.end) {
    int letter = letter_at(**r.first, r.depth);
    range branch = going_on_with(r, letter);
    r.first = branch.end;
    if (letter == own) continue;
    if (own >= 0) explore(s, (range){branch.first, branch.end, r.depth}, at + 1, edits);
    if (letter < 0) continue;
    explore(s, branch, at, edits);
    if (own >= 0) explore(s, branch, at + 1, edits);
    if (letter == letter_at(s->word, at + 1)) explore(s, going_on_with(branch, own), at + 2, edits);
  }
}

/* Whether a name that first differs at `at` has lost already. None is nearer than the search's edits. */
static bool is_beaten(const search *s, uint32_t at) {
  return s->nearest_name && s->nearest.distance <= s->edits && s->nearest.agreement > at;
}

/* Each further edit multiplies the branches, so a search with many is slower than reading quite a long range through.
 * After an edit that does not hold, since other edits lead to the same range again. */
static bool is_small(const search *s, range r, uint32_t edits) {
  static const ptrdiff_t BEFORE_ANY_EDIT[RS_MOST_EDITS + 1] = {[1] = SMALL_RANGE, [2] = 128, [3] = 2048};
  return r.end - r.first <= (edits == s->edits ? BEFORE_ANY_EDIT[edits] : SMALL_RANGE);
}

/* Considers at least those names of the range whose rest is within `edits` of the word from `at` on. */
static void explore(search *s, range r, uint32_t at, uint32_t edits) {
  if (is_small(s, r, edits) || at > s->word.length) {
    for (; r.first < r.end; r.first++) {
      if (!may_be_near(s, *r.first)) continue;
      if (!rs_may_compare(s->sink, 1)) return;
      consider(s, *r.first);
    }
  } else if (rs_may_compare(s->sink, 1)) {
    explore(s, going_on_with(r, letter_at(s->word, at)), at + 1, edits);
    bool is_first = edits == s->edits;
    if (is_first ? edits <= rs_edits_allowed(s->word, at) && !is_beaten(s, at) : edits > 0) {
      explore_edits(s, r, at, edits - 1);
    }
  }
}

static void sort(rs_arena *arena, rs_lexicon *lexicon) {
  lexicon->tallies = rs_arena_take(arena, lexicon->names.count, sizeof *lexicon->tallies);
  lexicon->sorted = lexicon->tallies ? rs_arena_take(arena, lexicon->names.count, sizeof *lexicon->sorted) : NULL;
  if (!lexicon->sorted) return;
  for (uint32_t i = 0; i < lexicon->names.count; i++) {
    lexicon->sorted[i] = &lexicon->names.items[i];
    lexicon->tallies[i] = tally_of(lexicon->names.items[i]);
  }
  rs_sort(lexicon->sorted, lexicon->names.count, sizeof *lexicon->sorted, alphabetically);
}

void rs_offer_lexicon(rs_sink *sink, rs_speller *speller, rs_lexicon *lexicon) {
  const rs_strs *names = &lexicon->names;
  if (!lexicon->sorted && names->count > FEW_NAMES && ++lexicon->searches > FEW_SEARCHES) sort(sink->arena, lexicon);
  /* Another way to write an accent may be many edits away. */
  if (!lexicon->sorted || !rs_is_ascii(speller->word)) {
    if (rs_may_compare(sink, names->count)) rs_speller_offer_all(speller, names->items, names->count);
    return;
  }
  search s = {.sink = sink, .lexicon = lexicon, .word = rs_str_trim(speller->word), .nearest.word = speller->word};
  if (s.word.length > RS_LONGEST_MISSPELLING) return;
  s.tally = tally_of(s.word);
  range all = {lexicon->sorted, lexicon->sorted + names->count, 0};
  for (s.edits = 1; s.edits <= RS_MOST_EDITS; s.edits++) {
    explore(&s, all, 0, s.edits);
    if (s.nearest_name && s.nearest.distance <= s.edits) break;
  }
  if (s.nearest_name) rs_speller_offer(speller, *s.nearest_name);
}
