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
/* Offers the names of a table whose rows begin with a `const char *`. */
void rs_speller_offer_table(rs_speller *speller, const void *rows, size_t count, size_t row_size);
#define RS_OFFER_TABLE(speller, rows) rs_speller_offer_table(speller, rows, RS_COUNT(rows), sizeof *(rows))

#endif
