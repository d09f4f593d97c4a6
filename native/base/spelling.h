/* Finds the name that a misspelt one was meant to be. */
#ifndef RS_BASE_SPELLING_H
#define RS_BASE_SPELLING_H

#include "base/str.h"

/* Set `word` and leave the rest zero, then offer the candidates. Of equally near ones, the one that
 * agrees with the word for longest wins, and then the first. */
typedef struct {
  rs_str word;
  rs_str best; /* Empty when no candidate is near enough. */
  uint32_t distance;
  uint32_t agreement;
} rs_speller;

void rs_speller_offer(rs_speller *speller, rs_str candidate);
void rs_speller_offer_all(rs_speller *speller, const rs_str *candidates, size_t count);
/* Offers the names of a table whose rows begin with a `const char *`. */
void rs_speller_offer_table(rs_speller *speller, const void *rows, size_t count, size_t row_size);
#define RS_OFFER_TABLE(speller, rows) rs_speller_offer_table(speller, rows, RS_COUNT(rows), sizeof *(rows))

/* "Did you mean ...?" if the speller found a name, else `otherwise`. Either may be NULL. */
rs_str rs_suggestion(rs_arena *arena, const rs_speller *speller, const char *otherwise);

enum { RS_MOST_EDITS = 3, RS_LONGEST_MISSPELLING = 256 };
/* How far a name may be from `word`, when the two first differ at `difference`. */
uint32_t rs_edits_allowed(rs_str word, uint32_t difference);

#endif
