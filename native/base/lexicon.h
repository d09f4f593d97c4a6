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

/* What the search has to know of the speller. */
enum { RS_MOST_EDITS = 3, RS_LONGEST_MISSPELLING = 256 };
/* How far a name may be from `word`, when the two first differ at `difference`. */
uint32_t rs_edits_allowed(rs_str word, uint32_t difference);
void rs_speller_offer_all(rs_speller *speller, const rs_str *candidates, size_t count);

#endif
