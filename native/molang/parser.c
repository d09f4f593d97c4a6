/* A recursive-descent parser. After a mistake it gives up on that statement only. A function that returns a node
 * returns NULL when it has reported one, or has no memory. */
#include "molang/lexer.h"
#include "molang/syntax.h"

typedef struct {
  rs_sink *sink;
  rs_arena *arena;
  rs_str text;
  rs_version engine;
  rs_token token;
  rs_span previous;
  uint32_t depth;
  uint32_t loops;
} parser;

static rs_str text_of(const parser *p, rs_span span) { return rs_str_slice(p->text, span.start, span.end); }

static rs_span advance(parser *p) {
  p->previous = p->token.span;
  p->token = rs_next_token(p->text, p->previous.end);
  return p->previous;
}

static bool accept(parser *p, int kind) {
  if (p->token.kind != kind) return false;
  advance(p);
  return true;
}

static rs_node *new_node(parser *p, rs_node_kind kind, rs_span token) {
  rs_node *node = RS_NEW(p->arena, rs_node);
  if (!node) return NULL;
  node->kind = (uint8_t)kind;
  node->span = node->token = token;
  node->effects = kind == RS_NODE_ASSIGN || kind >= RS_NODE_LOOP;
  node->constant = kind == RS_NODE_NUMBER || (kind >= RS_NODE_NEGATE && kind <= RS_NODE_CONDITIONAL);
  return node;
}

/* Adds `child` after `last`, which is NULL for the first one. Passes on a failure of either node. */
static rs_node *attach(rs_node *parent, rs_node *last, rs_node *child) {
  if (!parent || !child) return NULL;
  *(last ? &last->next : &parent->first) = child;
  parent->count++;
  parent->effects |= child->effects;
  parent->constant &= child->constant;
  if (child->span.start < parent->span.start) parent->span.start = child->span.start;
  if (child->span.end > parent->span.end) parent->span.end = child->span.end;
  return parent;
}

static rs_node *pair(parser *p, rs_node_kind kind, rs_span token, rs_node *left, rs_node *right) {
  return attach(attach(new_node(p, kind, token), NULL, left), left, right);
}

/* ---- Mistakes ---- */

static rs_node *fail(parser *p, rs_span span, const char *message, const char *help) {
  rs_report(p->sink, RS_RULE_MOLANG_SYNTAX, span, "%s", message);
  rs_help(p->sink, "%s", help);
  return NULL;
}

static bool begins_value(int kind) {
  return kind == RS_TOKEN_NUMBER || kind == RS_TOKEN_STRING || kind == RS_TOKEN_WORD || kind == '(' || kind == '{' ||
         kind == '!';
}

static bool is_bare_word(rs_str text) { return rs_is_letter(text.text[0]) && rs_str_find(text, '.') == text.length; }

/* The token cannot follow the complete value before it. */
static rs_node *fail_after_value(parser *p) {
  rs_token token = p->token;
  rs_str text = text_of(p, token.span);
  if (token.kind == RS_TOKEN_INVALID) return fail(p, token.span, token.problem, token.help);
  if (token.kind == ',' && rs_is_digit(p->text.text[p->previous.end - 1]) && token.span.end < p->text.length &&
      rs_is_digit(p->text.text[token.span.end])) {
    return fail(p, token.span, "This number has a decimal comma", "Write a point instead, as in 0.5");
  }
  if (token.kind == ':' && token.span.start == p->previous.end && is_bare_word(text_of(p, p->previous))) {
    return fail(p, (rs_span){p->previous.start, rs_next_token(p->text, token.span.end).span.end},
                "A name with a colon must stand in single quotes", "Write it as in 'demo:name'");
  }
  if (token.kind == '{') return fail(p, token.span, "A block cannot follow a value", "Write condition ? { ... };");
  if (!begins_value(token.kind)) {
    bool bracket = token.kind == ')' || token.kind == ']' || token.kind == '}';
    rs_report(p->sink, RS_RULE_MOLANG_SYNTAX, token.span, "This \"%.*s\" %s", RS_SHOW(text),
              bracket ? "closes nothing" : "cannot stand here");
    rs_help(p->sink, bracket             ? "Delete it, or add the bracket that opens it"
                     : token.kind == ':' ? "A : belongs to a ? before it"
                                         : "Delete it");
    return NULL;
  }
  rs_report(p->sink, RS_RULE_MOLANG_SYNTAX, token.span, "An operator is missing before \"%.*s\"", RS_SHOW(text));
  bool is_and = rs_str_equal_any_case(text, rs_str_of("and"));
  if (is_and || rs_str_equal_any_case(text, rs_str_of("or"))) {
    rs_help(p->sink, "Write %s", is_and ? "&&" : "||");
  } else {
    rs_help(p->sink, "Write * to multiply, or && for \"and\"");
  }
  return NULL;
}

static rs_node *fail_before_value(parser *p) {
  rs_token token = p->token;
  if (token.kind == RS_TOKEN_INVALID) return fail(p, token.span, token.problem, token.help);
  if (token.kind == '+') return fail(p, token.span, "Molang has no + in front of a value", "Delete it");
  bool after = p->previous.end > 0 && p->text.text[p->previous.start] != ';' && token.kind != RS_TOKEN_MEMBER;
  if (!after && (token.kind == ')' || token.kind == '}' || token.kind == ']')) return fail_after_value(p);
  rs_span span = after ? p->previous : token.span;
  rs_report(p->sink, RS_RULE_MOLANG_SYNTAX, span, "A value is missing %s \"%.*s\"", after ? "after" : "before",
            RS_SHOW(text_of(p, span)));
  rs_help(p->sink, "Add the value, or delete the \"%.*s\"", RS_SHOW(text_of(p, span)));
  return NULL;
}

/* Ends `node` with the bracket that matches the one at `open`. */
static rs_node *close(parser *p, rs_node *node, rs_span open, char closing) {
  if (!node) return NULL;
  if (accept(p, closing)) {
    node->span.end = p->previous.end;
    return node;
  }
  int kind = p->token.kind;
  if (kind != RS_TOKEN_END && kind != ';' && kind != '}' && kind != ')' && kind != ']') return fail_after_value(p);
  rs_report(p->sink, RS_RULE_MOLANG_SYNTAX, open, "This \"%c\" is never closed", p->text.text[open.start]);
  rs_help(p->sink, "Add the missing \"%c\"", closing);
  return NULL;
}

static bool descend(parser *p) {
  if (p->depth++ <= RS_MOLANG_MAX_DEPTH) return true;
  rs_report(p->sink, RS_RULE_MOLANG_LIMIT, p->previous, "This expression is nested more than %d levels deep",
            RS_MOLANG_MAX_DEPTH);
  rs_help(p->sink, "Work out the inner parts in temp variables first");
  return false;
}

/* ---- Values ---- */

static rs_node *parse_expression(parser *p);
static bool parse_statement(parser *p, rs_node *block, rs_node **last);

static rs_node *parse_arguments(parser *p, rs_node *call) {
  rs_span open = advance(p);
  rs_node *last = NULL;
  for (bool more = p->token.kind != ')'; more; more = accept(p, ',')) {
    bool body = call->kind >= RS_NODE_LOOP && call->count == (call->kind == RS_NODE_LOOP ? 1U : 2U);
    p->loops += body;
    rs_node *argument = parse_expression(p);
    p->loops -= body;
    if (!attach(call, last, argument)) return NULL;
    last = argument;
  }
  return close(p, call, open, ')');
}

static rs_node *parse_loop(parser *p, rs_node *node) {
  bool each = node->kind == RS_NODE_FOR_EACH;
  if (p->token.kind == '(' && !parse_arguments(p, node)) return NULL;
  if (node->count == (each ? 3U : 2U) && (!each || (rs_is_assignable(node->first) && !node->first->first))) return node;
  return each ? fail(p, node->token, "for_each takes a variable, an array and a body",
                     "Write for_each(t.item, array, { ... });")
              : fail(p, node->token, "loop takes a count and a body", "Write loop(10, { ... });");
}

static rs_node *parse_keyword(parser *p, rs_node *node) {
  static const struct {
    const char *word;
    rs_node_kind kind;
  } KEYWORDS[] = {{"break", RS_NODE_BREAK},       {"continue", RS_NODE_CONTINUE}, {"false", RS_NODE_NUMBER},
                  {"for_each", RS_NODE_FOR_EACH}, {"loop", RS_NODE_LOOP},         {"return", RS_NODE_RETURN},
                  {"this", RS_NODE_THIS},         {"true", RS_NODE_NUMBER}};
  for (size_t i = 0; i < RS_COUNT(KEYWORDS); i++) {
    if (rs_str_is(node->text, KEYWORDS[i].word)) node->kind = (uint8_t)KEYWORDS[i].kind;
  }
  node->effects = node->kind >= RS_NODE_LOOP;
  switch (node->kind) {
    case RS_NODE_NUMBER:
      node->constant = true;
      node->as.number = rs_truth(rs_str_is(node->text, "true"));
      return node;
    case RS_NODE_RETURN: return attach(node, NULL, parse_expression(p));
    case RS_NODE_LOOP:
    case RS_NODE_FOR_EACH: return parse_loop(p, node);
    case RS_NODE_BREAK:
    case RS_NODE_CONTINUE:
      return p->loops ? node : fail(p, node->token, "This stands outside any loop", "Use return to end the expression");
    case RS_NODE_UNKNOWN:
      if (rs_str_is(node->text, "if")) {
        return fail(p, node->token, "Molang has no if", "Write condition ? { ... } : { ... };");
      }
      return p->token.kind == '(' ? parse_arguments(p, node) : node;
    default: return node;
  }
}

static rs_node *parse_word(parser *p) {
  rs_node *node = new_node(p, RS_NODE_UNKNOWN, advance(p));
  if (!node) return NULL;
  node->kind = (uint8_t)rs_classify_name(p->arena, text_of(p, node->token), &node->text);
  if (node->kind == RS_NODE_UNKNOWN) return parse_keyword(p, node);
  if (node->kind == RS_NODE_FUNCTION) {
    node->as.function = rs_find_function(rs_str_from(node->text, sizeof "math"));
    node->constant = node->as.function && !rs_op_is_random(node->as.function->op);
  } else if (node->kind == RS_NODE_QUERY) {
    node->as.query = rs_find_query(rs_bare_name(node));
  } else {
    return node;
  }
  if (p->token.kind == '(' && !parse_arguments(p, node)) return NULL;
  if (node->kind == RS_NODE_QUERY && accept(p, RS_TOKEN_MEMBER)) {
    node->text = rs_str_join(p->arena, node->text, rs_str_lower(p->arena, text_of(p, p->previous)));
    node->span.end = p->previous.end;
  }
  return node;
}

static rs_node *parse_block(parser *p) {
  rs_span open = advance(p);
  rs_node *block = new_node(p, RS_NODE_BLOCK, open);
  rs_node *last = NULL;
  while (block && p->token.kind != '}' && p->token.kind != RS_TOKEN_END) {
    if (!accept(p, ';') && !parse_statement(p, block, &last)) return NULL;
  }
  return close(p, block, open, '}');
}

static rs_node *parse_primary(parser *p) {
  rs_token token = p->token;
  if (token.kind == RS_TOKEN_WORD) return parse_word(p);
  if (token.kind == '{') return parse_block(p);
  if (accept(p, '(')) {
    rs_node *inner = close(p, parse_expression(p), token.span, ')');
    if (!inner) return NULL;
    inner->grouped = true;
    inner->span.start = token.span.start;
    return inner;
  }
  if (token.kind != RS_TOKEN_NUMBER && token.kind != RS_TOKEN_STRING) return fail_before_value(p);
  rs_node *node = new_node(p, token.kind == RS_TOKEN_NUMBER ? RS_NODE_NUMBER : RS_NODE_STRING, advance(p));
  if (!node) return NULL;
  node->as.number = token.number;
  if (token.kind == RS_TOKEN_STRING) node->text = rs_str_slice(p->text, token.span.start + 1, token.span.end - 1);
  return node;
}

static rs_node *parse_postfix(parser *p) {
  uint32_t depth = p->depth;
  rs_node *node = parse_primary(p);
  while (node && (p->token.kind == '[' || p->token.kind == RS_TOKEN_ARROW)) {
    bool index = p->token.kind == '[';
    rs_span token = advance(p);
    if (!descend(p)) return NULL;
    if (index) {
      node = close(p, pair(p, RS_NODE_INDEX, token, node, parse_expression(p)), token, ']');
      continue;
    }
    rs_node *remote = p->token.kind == RS_TOKEN_WORD ? parse_word(p) : fail_before_value(p);
    if (remote && remote->kind != RS_NODE_VARIABLE && remote->kind != RS_NODE_QUERY) {
      return fail(p, remote->token, "Only a variable or a query can follow ->",
                  "Write entity->v.name or entity->q.name");
    }
    node = pair(p, RS_NODE_ARROW, token, node, remote);
  }
  p->depth = depth;
  return node;
}

static rs_node *parse_unary(parser *p) {
  if (p->token.kind != '-' && p->token.kind != '!') return parse_postfix(p);
  rs_node_kind kind = p->token.kind == '-' ? RS_NODE_NEGATE : RS_NODE_NOT;
  rs_node *node = new_node(p, kind, advance(p));
  if (!descend(p)) return NULL;
  node = attach(node, NULL, parse_unary(p));
  p->depth--;
  return node;
}

/* ---- Operators ---- */

/* 0 when the token is no binary operator. Old packs bind || tighter than &&, and == as tightly as <. */
static int precedence(const parser *p, rs_op *op) {
  bool old = p->engine < RS_SINCE_C_PRECEDENCE;
  switch (p->token.kind) {
    case RS_TOKEN_OR: *op = RS_OP_OR; return old ? 2 : 1;
    case RS_TOKEN_AND: *op = RS_OP_AND; return old ? 1 : 2;
    case RS_TOKEN_EQUAL: *op = RS_OP_EQUAL; return old ? 4 : 3;
    case RS_TOKEN_NOT_EQUAL: *op = RS_OP_NOT_EQUAL; return old ? 4 : 3;
    case '<': *op = RS_OP_LESS; return 4;
    case '>': *op = RS_OP_GREATER; return 4;
    case RS_TOKEN_LESS_OR_EQUAL: *op = RS_OP_LESS_OR_EQUAL; return 4;
    case RS_TOKEN_GREATER_OR_EQUAL: *op = RS_OP_GREATER_OR_EQUAL; return 4;
    case '+': *op = RS_OP_ADD; return 5;
    case '-': *op = RS_OP_SUBTRACT; return 5;
    case '*': *op = RS_OP_MULTIPLY; return 6;
    case '/': *op = RS_OP_DIVIDE; return 6;
    default: return 0;
  }
}

static rs_node *parse_binary(parser *p, int loosest) {
  rs_node *node = parse_unary(p);
  rs_op op = RS_OP_MOVE;
  for (int level; node && (level = precedence(p, &op)) >= loosest;) {
    rs_node *last = node;
    node = attach(new_node(p, RS_NODE_CHAIN, p->token.span), NULL, last);
    while (node && precedence(p, &op) == level) {
      advance(p);
      rs_node *operand = parse_binary(p, level + 1);
      if (!attach(node, last, operand)) return NULL;
      operand->joiner = (uint8_t)op;
      last = operand;
    }
  }
  return node;
}

static rs_node *parse_conditional(parser *p);

/* A branch may be an assignment, as in q.is_baby ? v.size = 1 : v.size = 2; */
static rs_node *finish_assignment(parser *p, rs_node *target) {
  if (!target || !accept(p, '=')) return target;
  if (!rs_is_assignable(target)) {
    rs_report(p->sink, RS_RULE_BAD_ASSIGNMENT, target->span,
              "\"%.*s\" cannot be assigned to: only a variable or a temp can", RS_SHOW(text_of(p, target->span)));
    rs_help(p->sink, target->kind == RS_NODE_NEGATE ? "Delete the - here, and negate the value that is returned"
                                                    : "Write == to compare");
    return NULL;
  }
  rs_span token = p->previous;
  return pair(p, RS_NODE_ASSIGN, token, target, parse_expression(p));
}

/* Old packs read a ? b : c ? d : e as (a ? b : c) ? d : e. */
static rs_node *parse_conditional(parser *p) {
  uint32_t depth = p->depth;
  rs_node *node = parse_binary(p, 1);
  while (node && p->token.kind == '?') {
    rs_span token = advance(p);
    rs_node *chosen = parse_expression(p);
    node = pair(p, RS_NODE_CONDITIONAL, token, node, chosen);
    if (!node || !descend(p)) return NULL;
    if (!accept(p, ':')) continue;
    rs_node *other = p->engine < RS_SINCE_RIGHT_TERNARY ? parse_binary(p, 1) : parse_conditional(p);
    node = attach(node, chosen, finish_assignment(p, other));
  }
  p->depth = depth;
  return node;
}

static rs_node *parse_expression(parser *p) {
  if (!descend(p)) return NULL;
  rs_node *node = parse_conditional(p);
  if (node && accept(p, RS_TOKEN_COALESCE)) {
    rs_span token = p->previous;
    node = pair(p, RS_NODE_COALESCE, token, node, parse_expression(p));
  }
  node = finish_assignment(p, node);
  p->depth--;
  return node;
}

/* ---- Statements ---- */

/* Whether the token looks like the start of another statement, so that what is missing is a ; and no operator. */
static bool begins_statement(const parser *p, const rs_node *before) {
  if (!begins_value(p->token.kind)) return false;
  rs_str gap = rs_str_slice(p->text, p->previous.end, p->token.span.start);
  if (before->effects && (rs_str_find(gap, '\n') < gap.length || p->text.text[p->previous.start] == '}')) return true;
  if (p->token.kind != RS_TOKEN_WORD) return false;
  return rs_str_equal_any_case(text_of(p, p->token.span), rs_str_of("return")) ||
         rs_next_token(p->text, p->token.span.end).kind == '=';
}

static bool end_statement(parser *p, const rs_node *statement) {
  if (accept(p, ';')) return true;
  bool in_block = p->depth > 0;
  bool ended = p->token.kind == RS_TOKEN_END || (in_block && p->token.kind == '}');
  if (!ended && !begins_statement(p, statement)) return fail_after_value(p) != NULL;
  if (in_block && p->token.kind == RS_TOKEN_END) return true; /* The open brace is the mistake. */
  rs_report(p->sink, RS_RULE_MISSING_SEMICOLON, p->previous,
            "A \";\" is missing after this, so the game rejects the expression");
  bool lone_assignment =
      statement->kind == RS_NODE_ASSIGN && text_of(p, statement->span).length == rs_str_trim(p->text).length;
  rs_help(p->sink, lone_assignment ? "End it with \";\", or write == if you meant to compare"
                                   : "End every statement with \";\", the last one too");
  return true;
}

static bool parse_statement(parser *p, rs_node *block, rs_node **last) {
  bool is_first = p->previous.end == 0;
  rs_node *statement = parse_expression(p);
  if (!statement) return false;
  /* A text with neither = nor ; is one simple expression. */
  bool simple = p->token.kind == RS_TOKEN_END && p->depth == 0 && is_first &&
                (!statement->effects || (statement->kind == RS_NODE_RETURN && !statement->first->effects));
  if (!simple && !end_statement(p, statement)) return false;
  attach(block, *last, statement);
  *last = statement;
  return true;
}

/* Moves past the ; that ends the broken statement at `start`. Only braces are counted, since a lost parenthesis is the
 * likeliest mistake. */
static void skip_statement(parser *p, uint32_t start) {
  uint32_t mistake = p->token.span.start;
  int32_t braces = 0;
  p->token = rs_next_token(p->text, start);
  p->depth = p->loops = 0;
  while (p->token.kind != RS_TOKEN_END) {
    braces += (p->token.kind == '{') - (p->token.kind == '}');
    bool ends = p->token.kind == ';' && braces <= 0 && p->token.span.start >= mistake;
    advance(p);
    if (ends) return;
  }
}

rs_expression *rs_molang_parse(rs_sink *sink, rs_arena *arena, rs_str text, rs_version engine) {
  parser p = {.sink = sink, .arena = arena, .text = text, .engine = engine, .token = rs_next_token(text, 0)};
  rs_expression *expression = RS_NEW(arena, rs_expression);
  if (!expression) return NULL;
  rs_node block = {.kind = RS_NODE_BLOCK, .span = {0, text.length}, .token = {0, text.length}};
  *expression = (rs_expression){.text = text, .engine = engine};
  rs_node *last = NULL;
  while (p.token.kind != RS_TOKEN_END) {
    uint32_t start = p.token.span.start;
    if (accept(&p, ';') || parse_statement(&p, &block, &last)) continue;
    expression->broken = true;
    skip_statement(&p, start);
  }
  bool simple = last && block.count == 1 && !expression->broken && last->span.end == p.previous.end;
  rs_node *root = simple ? last : RS_NEW(arena, rs_node);
  if (!root) return NULL;
  if (!simple) *root = block;
  expression->root = root;
  return expression;
}
