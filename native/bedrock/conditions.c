#include "bedrock/conditions.h"

#include "play/player.h"

static bool is_repeatable(const rs_node *node) {
  if (node->effects ||
      (node->kind == RS_NODE_FUNCTION && node->as.function && rs_op_is_random(node->as.function->op))) {
    return false;
  }
  for (const rs_node *child = node->first; child; child = child->next) {
    if (!is_repeatable(child)) return false;
  }
  return true;
}

/* The node that gives a formula its value, if that is the same at each reading. */
static const rs_node *value_of(rs_formula formula) {
  const rs_expression *expression = formula.expression;
  const rs_node *node = expression && !expression->broken && !expression->flaw ? expression->root : NULL;
  if (node && node->kind == RS_NODE_BLOCK && node->first && node->first->kind == RS_NODE_RETURN) node = node->first;
  if (node && node->kind == RS_NODE_RETURN) node = node->first;
  return node && is_repeatable(node) ? node : NULL;
}

rs_claim rs_claim_of(const rs_transition *transition) { return (rs_claim){value_of(transition->condition), true}; }

/* The value of arithmetic on plain numbers; and on query.anim_time and query.delta_time, unless `clock` is NULL. */
static bool fold(const rs_node *node, const float *clock, float *value) {
  if (clock && (rs_is_query(node, "anim_time") || rs_is_query(node, "delta_time"))) {
    *value = rs_is_query(node, "anim_time") ? *clock : 1.0F / RS_TICKS_PER_SECOND;
    return true;
  }
  if (node->kind == RS_NODE_NUMBER) *value = node->as.number;
  bool unary = node->kind == RS_NODE_NEGATE || node->kind == RS_NODE_NOT;
  if (!unary && node->kind != RS_NODE_CHAIN) return node->kind == RS_NODE_NUMBER;
  if (!fold(node->first, clock, value)) return false;
  if (unary) *value = rs_fold(node->kind == RS_NODE_NOT ? RS_OP_NOT : RS_OP_NEGATE, *value, 0, 0, 0);
  for (const rs_node *operand = node->first->next; operand; operand = operand->next) {
    float right;
    if (!fold(operand, clock, &right)) return false;
    *value = rs_fold(operand->joiner, *value, right, 0, 0);
  }
  return true;
}

static bool fold_formula(rs_formula formula, const float *clock, float *value) {
  if (rs_formula_constant(formula, value)) return true;
  const rs_node *node = value_of(formula);
  return node && fold(node, clock, value) && rs_is_finite(*value);
}

bool rs_is_always_zero(rs_formula formula) {
  float value;
  return fold_formula(formula, NULL, &value) && value == 0;
}

bool rs_clock_sticks(rs_formula clock, float length) {
  const float start = 0;
  float first;
  float second;
  return fold_formula(clock, &start, &first) && fold_formula(clock, &first, &second) && second == first &&
         first < length;
}

bool rs_always_holds(const rs_state *state, const rs_transition *transition) {
  float value;
  if (fold_formula(transition->condition, NULL, &value)) return value != 0;
  const rs_node *node = rs_claim_of(transition).node;
  return node && rs_is_query(node, "all_animations_finished") && state->plays.count == 0 && !state->misread;
}

/* ---- Single tests ---- */

static bool is_same(const rs_node *a, const rs_node *b) {
  if (a->kind != b->kind) return false;
  if (a->kind == RS_NODE_NUMBER) return a->as.number == b->as.number;
  if (!rs_str_equal(a->text, b->text)) return false;
  for (a = a->first, b = b->first; a && b; a = a->next, b = b->next) {
    if (!is_same(a, b) || (a->next && b->next && a->next->joiner != b->next->joiner)) return false;
  }
  return !a && !b;
}

/* A value and a number. A bare value is compared with 0. */
typedef struct {
  const rs_node *value;
  rs_op op;
  float number;
  bool truth;
} comparison;

/* The comparison that says the same with its operands swapped. */
static rs_op mirrored(rs_op op) {
  switch (op) {
    case RS_OP_LESS: return RS_OP_GREATER;
    case RS_OP_LESS_OR_EQUAL: return RS_OP_GREATER_OR_EQUAL;
    case RS_OP_GREATER: return RS_OP_LESS;
    case RS_OP_GREATER_OR_EQUAL: return RS_OP_LESS_OR_EQUAL;
    default: return op;
  }
}

static comparison comparison_of(rs_claim claim) {
  const rs_node *left = claim.node->kind == RS_NODE_CHAIN ? claim.node->first : NULL;
  const rs_node *right = left ? left->next : NULL;
  bool compares = right && !right->next && right->joiner >= RS_OP_LESS && right->joiner <= RS_OP_NOT_EQUAL;
  float number;
  if (compares && fold(right, NULL, &number)) return (comparison){left, right->joiner, number, claim.truth};
  if (compares && fold(left, NULL, &number)) return (comparison){right, mirrored(right->joiner), number, claim.truth};
  return (comparison){claim.node, RS_OP_NOT_EQUAL, 0, claim.truth};
}

static bool can_be(const rs_node *node, float value) {
  static const char *const NEVER_NEGATIVE[] = {"ground_speed", "life_time", "modified_move_speed", "state_time"};
  if (node->kind != RS_NODE_QUERY) return true;
  if (rs_is_flag_name(rs_bare_name(node))) return value == 0 || value == 1;
  return value >= 0 || !RS_TABLE_FIND(NEVER_NEGATIVE, rs_bare_name(node));
}

/* Whether some value satisfies both. Two numbers cut the line into five parts, and one value stands for each. */
static bool can_both_hold(comparison a, comparison b) {
  float low = rs_min(a.number, b.number);
  float high = rs_max(a.number, b.number);
  const float values[] = {0, 1, -FLT_MAX, low, low / 2 + high / 2, high, FLT_MAX};
  for (size_t i = 0; i < RS_COUNT(values); i++) {
    if (can_be(a.value, values[i]) && (rs_fold(a.op, values[i], a.number, 0, 0) != 0) == a.truth &&
        (rs_fold(b.op, values[i], b.number, 0, 0) != 0) == b.truth) {
      return true;
    }
  }
  return false;
}

static rs_claim without_negations(rs_claim claim) {
  while (claim.node->kind == RS_NODE_NOT) claim = (rs_claim){claim.node->first, !claim.truth};
  return claim;
}

bool rs_ranges_overlap(rs_claim a, rs_claim b) {
  if (!a.node || !b.node) return false;
  comparison first = comparison_of(without_negations(a));
  comparison second = comparison_of(without_negations(b));
  /* Most values that are compared with whole numbers are whole themselves, and then "> 0" and "< 1" never meet. */
  bool strict = first.op != second.op && (first.op == RS_OP_LESS || first.op == RS_OP_GREATER) &&
                (second.op == RS_OP_LESS || second.op == RS_OP_GREATER);
  bool neighbours = strict && first.number == rs_floor(first.number) && fabsf(first.number - second.number) == 1;
  return first.value != a.node && second.value != b.node && !neighbours && is_same(first.value, second.value) &&
         can_both_hold(first, second);
}

/* ---- && and || ---- */

typedef enum { SINGLE, EVERY_PART, SOME_PART } shape;

/* A denial of "a || b" denies every part, and one of "a && b" some part. */
static shape shape_of(rs_claim claim) {
  const rs_node *second = claim.node->kind == RS_NODE_CHAIN ? claim.node->first->next : NULL;
  if (!second || (second->joiner != RS_OP_AND && second->joiner != RS_OP_OR)) return SINGLE;
  for (const rs_node *part = second; part; part = part->next) {
    if (part->joiner != second->joiner) return SINGLE;
  }
  return (second->joiner == RS_OP_AND) == claim.truth ? EVERY_PART : SOME_PART;
}

/* Tries each part of the premise, or else of the conclusion, and is true when every or some part gives true. */
static bool implies_by_parts(rs_claim premise, rs_claim conclusion, bool of_premise, bool every, uint32_t *budget) {
  rs_claim *split = of_premise ? &premise : &conclusion;
  for (const rs_node *part = split->node->first; part; part = part->next) {
    split->node = part;
    if (rs_implies(premise, conclusion, budget) != every) return !every;
  }
  return every;
}

bool rs_implies(rs_claim premise, rs_claim conclusion, uint32_t *budget) {
  if (!premise.node || !conclusion.node || *budget == 0) return false;
  --*budget;
  premise = without_negations(premise);
  conclusion = without_negations(conclusion);
  shape given = shape_of(premise);
  shape wanted = shape_of(conclusion);
  if (given == SOME_PART) return implies_by_parts(premise, conclusion, true, true, budget);
  if (wanted == EVERY_PART) return implies_by_parts(premise, conclusion, false, true, budget);
  if (given == EVERY_PART && implies_by_parts(premise, conclusion, true, false, budget)) return true;
  if (wanted == SOME_PART) return implies_by_parts(premise, conclusion, false, false, budget);
  comparison known = comparison_of(premise);
  comparison denied = comparison_of(rs_denial(conclusion));
  return given == SINGLE && is_same(known.value, denied.value) && can_both_hold(known, known) &&
         !can_both_hold(known, denied);
}
