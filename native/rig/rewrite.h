/* Makes new Molang out of old by editing its text, so that the result can be written to a file as well as run. Private
 * to this folder. */
#ifndef RS_RIG_REWRITE_H
#define RS_RIG_REWRITE_H

#include "molang/syntax.h"

/* Ready to use once `arena` and `original` are set and the rest is zero. Edits are made from left to right. */
typedef struct {
  rs_arena *arena;
  const rs_expression *original;
  RS_LIST(char) text;
  uint32_t copied; /* Up to here, the original is in `text` or has been replaced. */
} rs_rewrite;

/* Puts `text` in the place of `span`, which may be empty. */
void rs_rewrite_replace(rs_rewrite *rewrite, rs_span span, rs_str text);
void rs_rewrite_insert(rs_rewrite *rewrite, uint32_t offset, const char *text);
/* The original itself when nothing was edited. NULL when there is no memory. */
const rs_expression *rs_rewrite_finish(rs_rewrite *rewrite);

/* Parses text whose mistakes have been reported elsewhere. NULL when there is no memory. */
const rs_expression *rs_parse_quietly(rs_arena *arena, rs_str text);
/* Molang that gives the opposite value. NULL when there is no memory. */
const rs_expression *rs_negated(rs_arena *arena, const rs_expression *expression);

#endif
