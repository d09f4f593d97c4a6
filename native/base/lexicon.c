/* Sorted names are a tree: those that share a beginning are a range, and their next letters divide it. */
#include "base/lexicon.h"

enum { FEW_NAMES = 64, FEW_SEARCHES = 32, SMALL_RANGE = 2 };

/* The names that share their first `depth` letters. */
typedef struct {
  const rs_str **first;
  const rs_str **end;
  uint32_t depth;
} range;

typedef struct {
  rs_sink *sink;
  rs_str word;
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

/* Considers at least those names of the range whose rest is within `edits` of the word from `at` on. */
static void explore(search *s, range r, uint32_t at, uint32_t edits) {
  if (r.end - r.first <= SMALL_RANGE || at > s->word.length) {
    for (; r.first < r.end && rs_may_compare(s->sink, 1); r.first++) consider(s, *r.first);
  } else if (rs_may_compare(s->sink, 1)) {
    explore(s, going_on_with(r, letter_at(s->word, at)), at + 1, edits);
    bool is_first = edits == s->edits;
    if (is_first ? edits <= rs_edits_allowed(s->word, at) && !is_beaten(s, at) : edits > 0) {
      explore_edits(s, r, at, edits - 1);
    }
  }
}

static void sort(rs_arena *arena, rs_lexicon *lexicon) {
  lexicon->sorted = rs_arena_take(arena, lexicon->names.count, sizeof *lexicon->sorted);
  if (!lexicon->sorted) return;
  for (uint32_t i = 0; i < lexicon->names.count; i++) lexicon->sorted[i] = &lexicon->names.items[i];
  rs_sort(lexicon->sorted, lexicon->names.count, sizeof *lexicon->sorted, alphabetically);
}

void rs_offer_lexicon(rs_sink *sink, rs_speller *speller, rs_lexicon *lexicon) {
  const rs_strs *names = &lexicon->names;
  if (!lexicon->sorted && names->count > FEW_NAMES && ++lexicon->searches > FEW_SEARCHES) sort(sink->arena, lexicon);
  if (!lexicon->sorted) {
    if (rs_may_compare(sink, names->count)) rs_speller_offer_all(speller, names->items, names->count);
    return;
  }
  search s = {.sink = sink, .word = rs_str_trim(speller->word), .nearest.word = speller->word};
  if (s.word.length > RS_LONGEST_MISSPELLING) return;
  range all = {lexicon->sorted, lexicon->sorted + names->count, 0};
  for (s.edits = 1; s.edits <= RS_MOST_EDITS; s.edits++) {
    explore(&s, all, 0, s.edits);
    if (s.nearest_name && s.nearest.distance <= s.edits) break;
  }
  if (s.nearest_name) rs_speller_offer(speller, *s.nearest_name);
}
