/* What can be told about conditions, weights and clocks without running them. Each answer is false when in doubt. */
#ifndef RS_BEDROCK_CONDITIONS_H
#define RS_BEDROCK_CONDITIONS_H

#include "bedrock/controller.h"

/* That a node is true, or that it is false. */
typedef struct {
  const rs_node *node;
  bool truth;
} rs_claim;

static inline rs_claim rs_denial(rs_claim claim) { return (rs_claim){claim.node, !claim.truth}; }

/* That a transition's condition holds. It has no node if it is a plain number, or may differ between two readings. */
rs_claim rs_claim_of(const rs_transition *transition);
/* Whether it holds in every update of its state. */
bool rs_always_holds(const rs_state *state, const rs_transition *transition);
bool rs_is_always_zero(rs_formula formula);
/* Whether an anim_time_update stays at the time of its first update, short of `length`. */
bool rs_clock_sticks(rs_formula clock, float length);

/* `budget` is the steps that are left, so that a controller full of long conditions does not take quadratic time. */
bool rs_implies(rs_claim premise, rs_claim conclusion, uint32_t *budget);
/* Whether both compare one value with numbers, and some value satisfies both. */
bool rs_ranges_overlap(rs_claim a, rs_claim b);

/* Reports two states that lead to each other under conditions that hold together. */
void rs_check_swaps(rs_sink *sink, const rs_controller *controller, uint32_t *budget);

#endif
