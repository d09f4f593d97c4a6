/* Writes what a stack of packs plays, and where each value comes from. */
#ifndef RS_MOVES_EXPLAIN_H
#define RS_MOVES_EXPLAIN_H

#include "json/writer.h"
#include "moves/resolve.h"

typedef struct {
  rs_hand hand;
  bool left;
  bool other_hand_busy;
  /* These choose among rules and attacks, and may be empty. */
  rs_str vehicle;
  rs_str biome;
  rs_str combat_id;
} rs_situation;

/* An action; or another part that can be explained, such as "better_combat". NULL when there is none of that name. */
const rs_moves_key *rs_find_topic(rs_str name);
void rs_offer_topics(rs_speller *speller);

/* Adds members to an open object: those of one topic, or, when that is NULL, "actions" with all of them. */
void rs_explain(rs_writer *writer, rs_arena *arena, const rs_moves_stack *stack, const rs_situation *situation,
                const rs_moves_key *topic);

#endif
