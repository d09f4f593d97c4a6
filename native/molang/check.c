#include "molang/check.h"

#include "base/map.h"
#include "molang/lexer.h"

typedef struct {
  rs_sink *sink;
  rs_arena *arena;
  const rs_molang_context *context;
  rs_map temps; /* By the first part of their names, those that are set or already reported. */
  RS_LIST(const rs_node *) temp_reads;
  bool returns;
  bool acts;
} checker;

/* NOLINTBEGIN(clang-analyzer-core.NullDereference): the kind of a node fixes which children it has. */

static void mention(checker *c, rs_mention_kind kind, rs_span span, rs_str name, rs_str detail) {
  if (c->context->mentions) RS_PUSH(c->arena, c->context->mentions, (rs_mention){kind, span, name, detail});
}

static void note_write(checker *c, const rs_node *target) {
  if (target->kind == RS_NODE_TEMP) rs_map_add(c->arena, &c->temps, rs_bare_name(target), NULL);
  if (target->kind == RS_NODE_VARIABLE) mention(c, RS_MENTION_WRITE, target->token, target->text, (rs_str){0});
  c->acts |= target->kind != RS_NODE_TEMP;
}

static const rs_node *property_name(const rs_node *node) {
  return rs_is_query(node, "property") && node->count == 1 && node->first->kind == RS_NODE_STRING &&
                 !node->first->lowercased
             ? node->first
             : NULL;
}

static void note_query(checker *c, const rs_node *node) {
  const rs_node *property = property_name(node);
  if (property) mention(c, RS_MENTION_PROPERTY, property->token, property->text, (rs_str){0});
  if (rs_is_query(node, "has_property") && node->first) {
    mention(c, RS_MENTION_TESTED, node->token, node->first->text, (rs_str){0});
  }
  if (rs_is_query(node, "all_animations_finished") || rs_is_query(node, "any_animation_finished")) {
    mention(c, RS_MENTION_FINISHED, node->token, node->text, (rs_str){0});
  }
  c->acts |= rs_is_query(node, "log") || rs_is_query(node, "debug_output");
}

static void note_comparison(checker *c, const rs_node *query, const rs_node *value) {
  const rs_node *property = property_name(query);
  if (property && value->kind == RS_NODE_STRING && !value->lowercased) {
    mention(c, RS_MENTION_COMPARED, value->token, value->text, property->text);
  }
}

static void refuse_string(checker *c, const rs_node *operand) {
  if (operand->kind != RS_NODE_STRING) return;
  bool rejected = c->context->engine >= RS_SINCE_STRING_ERRORS;
  rs_report(c->sink, rejected ? RS_RULE_STRING_ARITHMETIC : RS_RULE_OLD_RULES, operand->token,
            "A string cannot be used as a number%s",
            rejected ? "" : "; from min_engine_version 1.17.40 on the game rejects it");
  rs_help(c->sink, "Strings can only be compared, with == and !=");
}

static void report_old_grouping(checker *c, rs_span span, const char *reading, rs_version corrected) {
  rs_report(c->sink, RS_RULE_OLD_RULES, span, "Under this pack's min_engine_version, %s, the game reads %s",
            rs_version_text(c->context->engine).text, reading);
  rs_help(c->sink, "Add parentheses, or raise min_engine_version to %s or more", rs_version_text(corrected).text);
}

static bool is_equality(rs_op op) { return op == RS_OP_EQUAL || op == RS_OP_NOT_EQUAL; }

static void check_chain(checker *c, const rs_node *chain) {
  const rs_node *second = chain->first->next;
  bool after_equality = false;
  for (const rs_node *operand = chain->first; operand; operand = operand->next) {
    rs_op op = operand == chain->first ? second->joiner : operand->joiner;
    if (op >= RS_OP_ADD && op <= RS_OP_GREATER_OR_EQUAL) refuse_string(c, operand);
    if (operand->joiner == RS_OP_DIVIDE && operand->kind == RS_NODE_NUMBER && rs_is_zero_divisor(operand->as.number)) {
      rs_report(c->sink, RS_RULE_DIVISION_BY_ZERO, operand->span, "Dividing by 0 always gives 0");
      rs_help(c->sink, "Divide by the number that you meant");
    }
    /* Only the old rules build these two shapes without parentheses. */
    if (op == RS_OP_AND && operand->kind == RS_NODE_CHAIN && !operand->grouped &&
        operand->first->next->joiner == RS_OP_OR) {
      report_old_grouping(c, operand->token, "a && b || c as a && (b || c)", RS_SINCE_C_PRECEDENCE);
    } else if (after_equality && !is_equality(op)) {
      report_old_grouping(c, operand->span, "a == b < c as (a == b) < c", RS_SINCE_C_PRECEDENCE);
    }
    after_equality = is_equality(operand->joiner);
  }
  if (is_equality(second->joiner)) {
    note_comparison(c, chain->first, second);
    note_comparison(c, second, chain->first);
  }
}

static void check_coalesce(checker *c, const rs_node *node) {
  const rs_node *value = node->first;
  if (value->next->kind == RS_NODE_COALESCE && !value->next->grouped) {
    rs_report(c->sink, RS_RULE_COALESCE, value->next->token, "The game is reported to reject a chain of ??");
    rs_help(c->sink, "Write a ?? (b ?? c)");
  } else if (!rs_is_assignable(value) && value->kind != RS_NODE_CONTEXT && value->kind != RS_NODE_ARROW) {
    rs_report(c->sink, RS_RULE_COALESCE, node->token,
              "?? applies to all that is left of it, which here is not a variable");
    rs_help(c->sink, "Put parentheses round the variable and its fallback: (v.name ?? 0)");
  }
}

static void check_block(checker *c, const rs_node *block) {
  for (const rs_node *statement = block->first; statement && statement->next; statement = statement->next) {
    if (statement->kind < RS_NODE_RETURN) continue;
    rs_report(c->sink, RS_RULE_UNREACHABLE_CODE, statement->next->span,
              "This never runs, because of the %.*s before it", RS_SHOW(statement->text));
    rs_help(c->sink, "Delete it, or put a condition on the %.*s", RS_SHOW(statement->text));
    return;
  }
}

static void lowercase_string(checker *c, rs_node *node) {
  if (!c->context->lowercased_to || !rs_str_has_upper(node->text)) return;
  node->text = rs_str_lower(c->arena, node->text);
  node->lowercased = true;
  rs_report(c->sink, RS_RULE_LOWERCASED_STRING, node->token,
            "With this file's format_version the game reads this as '%.*s'", RS_SHOW(node->text));
  rs_help(c->sink, "Raise format_version to %s or more", rs_version_text(c->context->lowercased_to).text);
}

static void check_shape(checker *c, const rs_node *node) {
  const rs_node *first = node->first;
  switch (node->kind) {
    case RS_NODE_CHAIN: check_chain(c, node); break;
    case RS_NODE_COALESCE: check_coalesce(c, node); break;
    case RS_NODE_BLOCK: check_block(c, node); break;
    case RS_NODE_RETURN: c->returns = true; break;
    case RS_NODE_NEGATE:
    case RS_NODE_FUNCTION:
      for (const rs_node *operand = first; operand; operand = operand->next) refuse_string(c, operand);
      break;
    case RS_NODE_CONDITIONAL:
      if (first->kind != RS_NODE_CONDITIONAL || first->grouped) break;
      report_old_grouping(c, node->token, "a ? b : c ? d : e as (a ? b : c) ? d : e", RS_SINCE_RIGHT_TERNARY);
      break;
    case RS_NODE_LOOP:
      if (first->kind != RS_NODE_NUMBER || first->as.number <= RS_MAX_LOOP_COUNT) break;
      rs_report(c->sink, RS_RULE_LOOP_COUNT, first->span, "Mojang documents at most %d laps for a loop",
                RS_MAX_LOOP_COUNT);
      rs_help(c->sink, "Lower the count, or nest two loops");
      break;
    default: break;
  }
}

/* `write` is the index of an assignment's mention. Those after it are of its value. */
static void note_update(rs_mentions *mentions, uint32_t write) {
  if (!mentions || write >= mentions->count || mentions->items[write].kind != RS_MENTION_WRITE) return;
  for (uint32_t i = write + 1; i < mentions->count; i++) {
    if (mentions->items[i].kind != RS_MENTION_READ ||
        !rs_str_equal(mentions->items[i].name, mentions->items[write].name)) {
      continue;
    }
    mentions->items[write].kind = RS_MENTION_UPDATE;
  }
}

/* `guarded` is true left of a ??, and right of a ->, where a name is not one that this entity must have. */
static void check_node(checker *c, rs_node *node, bool guarded) {
  bool assigns = node->kind == RS_NODE_ASSIGN || node->kind == RS_NODE_FOR_EACH;
  uint32_t mentioned = c->context->mentions ? c->context->mentions->count : 0;
  for (rs_node *child = node->first; child; child = child->next) {
    bool first = child == node->first;
    if (assigns && first) note_write(c, child);
    check_node(c, child, guarded || (first ? assigns || node->kind == RS_NODE_COALESCE : node->kind == RS_NODE_ARROW));
  }
  if (node->kind == RS_NODE_ASSIGN && node->first->kind == RS_NODE_VARIABLE) {
    note_update(c->context->mentions, mentioned);
  }
  rs_check_name(c->sink, node, c->context);
  check_shape(c, node);
  if (node->kind == RS_NODE_STRING) lowercase_string(c, node);
  if (guarded) return;
  if (node->kind == RS_NODE_QUERY) note_query(c, node);
  if (node->kind == RS_NODE_VARIABLE) mention(c, RS_MENTION_READ, node->token, node->text, (rs_str){0});
  if (node->kind == RS_NODE_TEMP) RS_PUSH(c->arena, &c->temp_reads, node);
}

/* NOLINTEND(clang-analyzer-core.NullDereference) */

static void check_temps(checker *c) {
  for (uint32_t i = 0; i < c->temp_reads.count; i++) {
    const rs_node *read = c->temp_reads.items[i];
    bool unset;
    rs_map_add(c->arena, &c->temps, rs_bare_name(read), &unset);
    if (!unset) continue;
    rs_report(c->sink, RS_RULE_UNSET_TEMP, read->token,
              "%.*s is not set in this expression, and a temp lasts for one expression only", RS_SHOW(read->text));
    rs_help(c->sink, "Set it here, or use a variable to carry a value between expressions");
  }
}

static void check_purpose(checker *c, const rs_node *root) {
  bool empty = root->kind == RS_NODE_BLOCK && !root->first;
  if (c->context->purpose == RS_FOR_VALUE && root->kind == RS_NODE_BLOCK && !c->returns) {
    const rs_node *last = root->first;
    while (last && last->next) last = last->next;
    rs_report(c->sink, RS_RULE_NO_VALUE, last ? last->span : root->span, "This is always 0, because it %s",
              empty ? "is empty" : "has a \";\" but no return");
    rs_help(c->sink, empty                              ? "Write a value"
                     : root->effects || root->count > 1 ? "End it with return and the value"
                                                        : "Delete the \";\"");
  } else if (c->context->purpose == RS_FOR_EFFECT && !c->acts && !empty) {
    rs_report(c->sink, RS_RULE_NO_EFFECT, root->span, "This sets no variable, so it does nothing");
    rs_help(c->sink, "Assign the value, as in v.name = 1;");
  }
}

/* What a broken statement would have set must not be reported as never set. */
static void salvage_writes(checker *c, rs_str text) {
  rs_token token = rs_next_token(text, 0);
  while (token.kind != RS_TOKEN_END) {
    rs_token next = rs_next_token(text, token.span.end);
    rs_str name;
    if (token.kind == RS_TOKEN_WORD && (next.kind == '=' || next.kind == RS_TOKEN_INVALID) &&
        rs_classify_name(c->arena, rs_str_slice(text, token.span.start, token.span.end), &name) == RS_NODE_VARIABLE) {
      mention(c, RS_MENTION_WRITE, token.span, name, (rs_str){0});
    }
    token = next;
  }
}

rs_expression *rs_molang_read(rs_sink *sink, rs_arena *arena, rs_str text, const rs_molang_context *context) {
  uint32_t reported = sink->found.count;
  rs_expression *expression = rs_molang_parse(sink, arena, text, context->engine);
  if (!expression) return NULL;
  checker c = {.sink = sink, .arena = arena, .context = context};
  check_node(&c, (rs_node *)expression->root, false);
  if (expression->broken) {
    salvage_writes(&c, text);
    return expression;
  }
  check_temps(&c);
  if (!rs_has_errors(sink, reported)) check_purpose(&c, expression->root);
  return expression;
}
