/* Many names that many misspelt words are compared with. A search passes over those that begin unlike the word, so a
 * pack full of slips costs no more for each than a pack with one. */
#ifndef RS_BASE_LEXICON_H
#define RS_BASE_LEXICON_H

#include "base/diagnostic.h"

typedef struct rs_tally rs_tally;

/* A zeroed one is empty. */
typedef struct {
  rs_strs names;         /* Add to them until the first search. */
  const rs_str **sorted; /* The names without regard to letter case, once sorting them has come to pay. */
  rs_tally *tallies;     /* From then on, the letters of each name. */
  uint32_t searches;
} rs_lexicon;

/* Has the effect of offering each name in turn. The work counts against what `sink` may compare, and takes
 * memory from its arena. */
void rs_offer_lexicon(rs_sink *sink, rs_speller *speller, rs_lexicon *lexicon);

#endif
