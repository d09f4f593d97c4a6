#include "walker.h"

static walker_value number(float value) { return (walker_value){.number = value, .set = true}; }
static bool is_true(walker_value value) { return value.string.text || value.number != 0; }

static bool equal(walker_value a, walker_value b) {
  if (a.string.text || b.string.text) return a.string.text && b.string.text && rs_str_equal(a.string, b.string);
  return a.number == b.number;
}

static bool is_member(rs_str name, rs_str of) {
  return name.length > of.length && rs_str_starts(name, of) && name.text[of.length] == '.';
}

static walker_value get(const walker *w, rs_str name) {
  for (uint32_t i = 0; i < w->variables.count; i++) {
    if (rs_str_equal(w->variables.items[i].name, name)) return w->variables.items[i].value;
  }
  return (walker_value){0};
}

void walker_set(walker *w, rs_str name, walker_value value) {
  for (uint32_t i = 0; i < w->variables.count; i++) {
    if (!rs_str_equal(w->variables.items[i].name, name)) continue;
    w->variables.items[i].value = value;
    return;
  }
  RS_PUSH(w->arena, &w->variables, (walker_variable){name, value});
}

static void unset_members(walker *w, rs_str name) {
  for (uint32_t i = 0; i < w->variables.count; i++) {
    if (is_member(w->variables.items[i].name, name)) w->variables.items[i].value = (walker_value){0};
  }
}

static bool is_name(const rs_node *node) {
  return node->kind == RS_NODE_VARIABLE || node->kind == RS_NODE_TEMP || node->kind == RS_NODE_CONTEXT;
}

static walker_value walk(walker *w, const rs_node *node);

/* Follows choices to the node that gives the value, which may be the name of a struct. NULL is 0. */
static const rs_node *choose(walker *w, const rs_node *node) {
  while (node && (node->kind == RS_NODE_CONDITIONAL || node->kind == RS_NODE_COALESCE)) {
    const rs_node *first = node->first;
    if (node->kind == RS_NODE_CONDITIONAL) {
      node = is_true(walk(w, first)) ? first->next : first->next->next;
    } else if (is_name(first)) {
      node = get(w, first->text).set ? first : first->next;
    } else {
      break;
    }
  }
  return node;
}

static walker_value assign(walker *w, rs_str name, const rs_node *node) {
  node = choose(w, node);
  walker_value value = node ? walk(w, node) : number(0);
  if (w->flow != RUNNING) return value;
  RS_LIST(walker_variable) members = {0};
  for (uint32_t i = 0; node && is_name(node) && i < w->variables.count; i++) {
    walker_variable from = w->variables.items[i];
    if (!is_member(from.name, node->text) || !from.value.set) continue;
    RS_PUSH(w->arena, &members,
            (walker_variable){rs_str_join(w->arena, name, rs_str_from(from.name, node->text.length)), from.value});
  }
  unset_members(w, name);
  walker_set(w, name, value);
  for (uint32_t i = 0; i < members.count; i++) walker_set(w, members.items[i].name, members.items[i].value);
  for (uint32_t end = rs_str_find(name, '.') + 1; end < name.length; end++) {
    if (name.text[end] == '.') walker_set(w, rs_str_slice(name, 0, end), number(0));
  }
  return value;
}

static walker_value join(walker *w, walker_value left, const rs_node *node) {
  if (node->joiner == RS_OP_AND) return number((float)(is_true(left) && is_true(walk(w, node))));
  if (node->joiner == RS_OP_OR) return number((float)(is_true(left) || is_true(walk(w, node))));
  walker_value right = walk(w, node);
  float a = left.number;
  float b = right.number;
  switch (node->joiner) {
    case RS_OP_ADD: return number(a + b);
    case RS_OP_SUBTRACT: return number(a - b);
    case RS_OP_MULTIPLY: return number(a * b);
    case RS_OP_DIVIDE:
      if (w->engine < RS_VERSION(1, 19, 60) && !node->constant) b = fabsf(b);
      return number(fabsf(b) < FLT_EPSILON ? 0 : a / b);
    case RS_OP_LESS: return number((float)(a < b));
    case RS_OP_LESS_OR_EQUAL: return number((float)(a <= b));
    case RS_OP_GREATER: return number((float)(a > b));
    case RS_OP_GREATER_OR_EQUAL: return number((float)(a >= b));
    default: return number((float)(equal(left, right) == (node->joiner == RS_OP_EQUAL)));
  }
}

static walker_value call(walker *w, const rs_node *node) {
  const rs_function *function = node->as.function;
  float in[4] = {0, 0, 0, rs_float(function->easing)};
  uint32_t count = 0;
  for (const rs_node *argument = node->first; argument; argument = argument->next) {
    in[count++] = walk(w, argument).number;
  }
  if (rs_op_is_random(function->op)) in[count] = rs_float(rs_mix(w->key, rs_mix(0, node->token.start)));
  return number(rs_fold(function->op, in[0], in[1], in[2], in[3]));
}

static walker_value query(walker *w, const rs_node *node) {
  if (!node->first) return number(get(w, node->text).number);
  walker_value first = walk(w, node->first);
  walker_value second = walk(w, node->first->next);
  walker_value third = walk(w, node->first->next->next);
  if (rs_is_query(node, "in_range")) {
    return number((float)(first.number >= second.number && first.number <= third.number));
  }
  return number((float)(rs_is_query(node, "any") ? equal(first, second) || equal(first, third)
                                                 : equal(first, second) && equal(first, third)));
}

static void loop(walker *w, const rs_node *node) {
  float count = walk(w, node->first).number;
  for (int lap = 1; lap <= 1024 && (float)lap <= count && w->flow == RUNNING; lap++) {
    w->key = rs_mix(w->key, 0);
    walk(w, node->first->next);
    bool broke = w->flow == BREAKING;
    if (w->flow != RETURNING) w->flow = RUNNING;
    if (broke) break;
  }
}

static walker_value walk(walker *w, const rs_node *node) {
  const rs_node *first = node->first;
  walker_value value = number(0);
  if (w->flow != RUNNING) return value;
  switch (node->kind) {
    case RS_NODE_NUMBER: return number(node->as.number);
    case RS_NODE_STRING: return (walker_value){.string = node->text, .set = true};
    case RS_NODE_QUERY: return query(w, node);
    case RS_NODE_FUNCTION: return call(w, node);
    case RS_NODE_NEGATE: return number(-walk(w, first).number);
    case RS_NODE_NOT: return number((float)!is_true(walk(w, first)));
    case RS_NODE_ASSIGN: return assign(w, first->text, first->next);
    case RS_NODE_CHAIN:
      value = walk(w, first);
      for (const rs_node *operand = first->next; operand; operand = operand->next) value = join(w, value, operand);
      return value;
    case RS_NODE_CONDITIONAL:
    case RS_NODE_COALESCE: {
      const rs_node *chosen = choose(w, node);
      return !chosen ? value : walk(w, chosen->kind == RS_NODE_COALESCE ? chosen->first : chosen);
    }
    case RS_NODE_BLOCK:
      for (const rs_node *statement = first; statement; statement = statement->next) walk(w, statement);
      return value;
    case RS_NODE_LOOP: loop(w, node); return value;
    case RS_NODE_BREAK: w->flow = BREAKING; return value;
    case RS_NODE_CONTINUE: w->flow = CONTINUING; return value;
    case RS_NODE_RETURN:
      value = walk(w, first);
      if (w->flow == RUNNING) w->returned = value;
      if (w->flow == RUNNING) w->flow = RETURNING;
      return value;
    default: return get(w, node->text).set ? get(w, node->text) : value;
  }
}

walker_value walker_evaluate(walker *w, const rs_expression *expression, uint32_t key) {
  w->engine = expression->engine;
  w->key = key;
  w->flow = RUNNING;
  unset_members(w, rs_str_of("temp"));
  walker_value value = walk(w, expression->root);
  return w->flow == RETURNING ? w->returned : value;
}
