/* Short lists of names: as one text with spaces between them in a table, and with commas in a message. */
#ifndef RS_BASE_WORDS_H
#define RS_BASE_WORDS_H

#include "base/spelling.h"

/* One more than the place of `word` among `words`, which may be NULL; 0 when it is not there. */
uint32_t rs_word_rank(const char *words, rs_str word);
void rs_offer_words(rs_speller *speller, const char *words);

/* `list`, which may be empty, with `word` added. */
rs_str rs_with_comma(rs_arena *arena, rs_str list, rs_str word);
rs_str rs_list_words(rs_arena *arena, const char *words);

#endif
