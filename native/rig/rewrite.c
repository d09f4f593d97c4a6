#include "rig/rewrite.h"

static void append(rs_rewrite *rewrite, rs_str text) {
  for (uint32_t i = 0; i < text.length; i++) RS_PUSH(rewrite->arena, &rewrite->text, text.text[i]);
}

void rs_rewrite_replace(rs_rewrite *rewrite, rs_span span, rs_str text) {
  append(rewrite, rs_str_slice(rewrite->original->text, rewrite->copied, span.start));
  append(rewrite, text);
  rewrite->copied = span.end;
}

void rs_rewrite_insert(rs_rewrite *rewrite, uint32_t offset, const char *text) {
  rs_rewrite_replace(rewrite, (rs_span){offset, offset}, rs_str_of(text));
}

const rs_expression *rs_rewrite_finish(rs_rewrite *rewrite) {
  if (rewrite->copied == 0 && rewrite->text.count == 0) return rewrite->original;
  append(rewrite, rs_str_from(rewrite->original->text, rewrite->copied));
  if (rewrite->arena->heap->failed) return NULL;
  return rs_parse_quietly(rewrite->arena, (rs_str){rewrite->text.items, rewrite->text.count});
}

const rs_expression *rs_parse_quietly(rs_arena *arena, rs_str text) {
  return rs_molang_parse(&(rs_sink){.arena = arena}, arena, text, RS_NEWEST);
}

/* Whether a minus in front of it applies to all of it. */
static bool binds_tightly(const rs_node *node) {
  if (node->grouped || node->kind <= RS_NODE_UNKNOWN) return true;
  for (const rs_node *factor = node->first->next; node->kind == RS_NODE_CHAIN && factor; factor = factor->next) {
    if (factor->joiner != RS_OP_MULTIPLY && factor->joiner != RS_OP_DIVIDE) return false;
  }
  return node->kind == RS_NODE_CHAIN;
}

static void negate_returns(rs_rewrite *rewrite, const rs_node *node);

static void negate_value(rs_rewrite *rewrite, const rs_node *value) {
  bool tight = (value->first || value->kind <= RS_NODE_UNKNOWN) && binds_tightly(value);
  const rs_node *lead = tight && value->kind == RS_NODE_CHAIN && !value->grouped ? value->first : value;
  if (lead->kind == RS_NODE_NEGATE && !lead->grouped) {
    rs_rewrite_replace(rewrite, lead->token, rs_str_of(""));
    negate_returns(rewrite, value);
    return;
  }
  rs_rewrite_insert(rewrite, value->span.start, tight ? "-" : "-(");
  negate_returns(rewrite, value);
  if (!tight) rs_rewrite_insert(rewrite, value->span.end, ")");
}

static void negate_returns(rs_rewrite *rewrite, const rs_node *node) {
  for (const rs_node *child = node->first; child; child = child->next) {
    (node->kind == RS_NODE_RETURN ? negate_value : negate_returns)(rewrite, child);
  }
}

const rs_expression *rs_negated(rs_arena *arena, const rs_expression *expression) {
  rs_rewrite rewrite = {.arena = arena, .original = expression};
  const rs_node *root = expression->root;
  (root->kind == RS_NODE_BLOCK || root->kind == RS_NODE_RETURN ? negate_returns : negate_value)(&rewrite, root);
  return rs_rewrite_finish(&rewrite);
}
