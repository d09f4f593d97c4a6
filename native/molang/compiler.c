/* Turns a tree into bytecode. What has no effects is compiled without jumps, both branches and a select, so that it
 * can run in lanes. */
#include "molang/program.h"

/* A constant has no register until an instruction needs it. */
typedef struct {
  enum { CONSTANT, NAMED, SPARE } kind;
  uint32_t place;
  float value;
} operand;

enum { NO_JUMP = INT32_MAX };

typedef struct {
  uint32_t start;
  uint32_t exits; /* Jumps that wait for their destination are linked through their `target`. */
} loop;

typedef struct {
  rs_scope *scope;
  rs_arena *scratch;
  rs_version engine;
  RS_LIST(rs_instruction) code;
  rs_map temps;
  loop *loop;
  bool one_lane;
  bool random;
  bool reads_this;
} compiler;

static operand constant(float value) { return (operand){CONSTANT, 0, value}; }
static operand integer(uint32_t bits) { return constant(rs_float(bits)); }
static operand named(uint32_t place) { return (operand){NAMED, place, 0}; }
/* The same register, for a use that must not free it. */
static operand kept(operand value) { return value.kind == SPARE ? named(value.place) : value; }
static const operand NONE = {CONSTANT, 0, 0};

static operand take_spare(compiler *c) {
  rs_scope *scope = c->scope;
  return (operand){SPARE, scope->spare.count ? scope->spare.items[--scope->spare.count] : rs_scope_register(scope, 0),
                   0};
}

static void discard(compiler *c, operand value) {
  if (value.kind == SPARE) RS_PUSH(c->scope->arena, &c->scope->spare, value.place);
}

static uint32_t consume(compiler *c, operand value) {
  discard(c, value);
  return value.kind == CONSTANT ? rs_scope_constant(c->scope, value.value) : value.place;
}

/* Returns the index of the instruction. */
static uint32_t emit(compiler *c, rs_op op, uint32_t target, const operand in[4]) {
  rs_instruction instruction = {.op = op, .target = target};
  instruction.a = consume(c, in[0]);
  instruction.b = consume(c, in[1]);
  instruction.c = consume(c, in[2]);
  instruction.d = consume(c, in[3]);
  c->one_lane |= op >= RS_OP_JUMP;
  return RS_PUSH(c->scratch, &c->code, instruction) ? c->code.count - 1 : NO_JUMP;
}

static operand compute_all(compiler *c, rs_op op, const operand in[4]) {
  bool known = op < RS_OP_JUMP;
  for (int i = 0; i < 4; i++) known &= in[i].kind == CONSTANT;
  if (known) return constant(rs_fold(op, in[0].value, in[1].value, in[2].value, in[3].value));
  operand result = take_spare(c);
  emit(c, op, result.place, in);
  return result;
}

static operand compute(compiler *c, rs_op op, operand a, operand b) { return compute_all(c, op, (operand[4]){a, b}); }
static void move(compiler *c, uint32_t place, operand value) { emit(c, RS_OP_MOVE, place, (operand[4]){value}); }
static uint32_t jump(compiler *c, uint32_t to) { return emit(c, RS_OP_JUMP, to, (operand[4]){NONE}); }
static uint32_t jump_unless(compiler *c, operand condition, uint32_t to) {
  return emit(c, RS_OP_JUMP_UNLESS, to, (operand[4]){condition});
}

static void land(compiler *c, uint32_t jumps) {
  while (jumps != NO_JUMP) {
    rs_instruction *instruction = &c->code.items[jumps];
    jumps = instruction->target;
    instruction->target = c->code.count;
  }
}

static operand compile(compiler *c, const rs_node *node);

/* ---- Names ---- */

/* A name and where it lives. */
typedef struct {
  const rs_slot *slot; /* NULL only when memory ran out. */
  operand entity;
} location;

static location locate(compiler *c, const rs_node *node) {
  operand entity = node->kind == RS_NODE_ARROW ? compile(c, node->first) : NONE;
  return (location){rs_scope_slot(c->scope, c->scratch, node), entity};
}

/* The value as it is stored, which may be unset. It is only good until the next write. */
static operand stored(compiler *c, const rs_slot *slot, operand entity) {
  if (!slot) return constant(rs_unset());
  return slot->remote ? compute(c, RS_OP_REMOTE_READ, kept(entity), integer(slot->place)) : named(slot->place);
}

static void store(compiler *c, const rs_slot *slot, operand entity, operand value) {
  if (slot->remote) {
    emit(c, RS_OP_REMOTE_WRITE, 0, (operand[4]){kept(entity), integer(slot->place), value});
  } else {
    move(c, slot->place, value);
    c->one_lane |= slot->kind != RS_NODE_TEMP;
  }
}

static bool may_be_unset(const rs_node *node) {
  return (node->kind >= RS_NODE_VARIABLE && node->kind <= RS_NODE_RESOURCE) || node->kind == RS_NODE_ARROW;
}

static operand compile_stored(compiler *c, const rs_node *node) {
  location from = locate(c, node);
  operand value = stored(c, from.slot, from.entity);
  discard(c, from.entity);
  return value;
}

static operand compile_read(compiler *c, const rs_node *node) {
  const rs_slot *slot =
      c->scope->watched && node->kind == RS_NODE_VARIABLE ? rs_scope_find(c->scope, node->text) : NULL;
  if (!slot || slot->excused) return compute(c, RS_OP_COALESCE, compile_stored(c, node), NONE);
  return compute_all(c, RS_OP_READ, (operand[4]){named(slot->place), integer(slot->index), integer(node->token.start)});
}

static operand is_unset(compiler *c, operand value) {
  return compute(c, RS_OP_EQUAL, kept(value), constant(rs_unset()));
}

/* ---- Assignments ---- */

/* The registers of a value on its way to a slot: one for the slot, then one for each member, depth first. */
typedef struct {
  const rs_slot *shape;
  RS_LIST(uint32_t) places;
} bundle;

static void shape_bundle(compiler *c, bundle *b, const rs_slot *slot) {
  RS_PUSH(c->scratch, &b->places, take_spare(c).place);
  for (const rs_slot *member = slot->members; member; member = member->sibling) shape_bundle(c, b, member);
}

static const uint32_t *gather(compiler *c, const uint32_t *place, const rs_slot *shape, location from) {
  move(c, *place++, stored(c, from.slot, from.entity));
  for (const rs_slot *member = shape->members; member; member = member->sibling) {
    place = gather(c, place, member, (location){rs_matching_member(c->scope, from.slot, member), from.entity});
  }
  return place;
}

static const uint32_t *scatter(compiler *c, const uint32_t *place, location to) {
  store(c, to.slot, to.entity, named(*place++));
  for (const rs_slot *member = to.slot->members; member; member = member->sibling) {
    place = scatter(c, place, (location){member, to.entity});
  }
  return place;
}

static void fill_with_value(compiler *c, const bundle *b, operand value) {
  move(c, b->places.items[0], value);
  for (uint32_t i = 1; i < b->places.count; i++) move(c, b->places.items[i], constant(rs_unset()));
}

static void fill_bundle(compiler *c, const bundle *b, const rs_node *value) {
  bool plain_query =
      value && value->kind == RS_NODE_QUERY && !rs_is_computed_query(value) && rs_has_plain_arguments(value);
  if (value && value->kind == RS_NODE_CONDITIONAL) {
    uint32_t otherwise = jump_unless(c, compile(c, value->first), NO_JUMP);
    fill_bundle(c, b, value->first->next);
    uint32_t done = jump(c, NO_JUMP);
    land(c, otherwise);
    fill_bundle(c, b, value->first->next->next);
    land(c, done);
  } else if (value && value->kind == RS_NODE_COALESCE && may_be_unset(value->first)) {
    fill_bundle(c, b, value->first);
    uint32_t done = jump_unless(c, is_unset(c, named(b->places.items[0])), NO_JUMP);
    fill_bundle(c, b, value->first->next);
    land(c, done);
  } else if (value && (may_be_unset(value) || plain_query)) {
    location from = locate(c, value);
    gather(c, b->places.items, b->shape, from);
    discard(c, from.entity);
  } else {
    fill_with_value(c, b, value ? compile(c, value) : NONE);
  }
}

/* Assigns the node `value`, or `given` when that is NULL. */
static operand assign(compiler *c, const rs_node *target, const rs_node *value, operand given) {
  bundle b = {.shape = rs_scope_slot(c->scope, c->scratch, target)};
  if (b.shape && b.shape->members) shape_bundle(c, &b, b.shape);
  if (!b.shape || c->scratch->heap->failed) return NONE;
  operand result;
  if (b.places.count == 0) {
    result = value ? compile(c, value) : given;
  } else {
    value ? fill_bundle(c, &b, value) : fill_with_value(c, &b, given);
    result = compute(c, RS_OP_COALESCE, named(b.places.items[0]), NONE);
    move(c, b.places.items[0], kept(result));
  }
  location to = locate(c, target);
  if (!to.slot) return NONE;
  b.places.count ? (void)scatter(c, b.places.items, to) : store(c, to.slot, to.entity, kept(result));
  /* A struct with a member counts as set, and as 0 where a number is needed. */
  for (const rs_slot *outer = to.slot->parent; outer; outer = outer->parent) store(c, outer, to.entity, NONE);
  discard(c, to.entity);
  for (uint32_t i = 0; i < b.places.count; i++) discard(c, (operand){SPARE, b.places.items[i], 0});
  return result;
}

/* ---- Calls ---- */

static operand compile_function(compiler *c, const rs_node *node) {
  const rs_function *function = node->as.function;
  if (!function || node->count != function->arguments) return NONE;
  operand in[4] = {NONE, NONE, NONE, integer(function->easing)};
  uint32_t count = 0;
  for (const rs_node *argument = node->first; argument; argument = argument->next) in[count++] = compile(c, argument);
  if (rs_op_is_random(function->op)) {
    c->random = true;
    uint32_t site = rs_mix(c->scope->program_count, node->token.start);
    in[count] = compute(c, RS_OP_MIX, named(RS_REGISTER_KEY), integer(site));
  }
  return compute_all(c, function->op, in);
}

static operand compile_computed_query(compiler *c, const rs_node *node) {
  operand first = compile(c, node->first);
  const rs_node *rest = node->first->next;
  if (rs_is_query(node, "in_range") && node->count == 3) {
    operand low = compile(c, rest);
    return compute_all(c, RS_OP_IN_RANGE, (operand[4]){first, low, compile(c, rest->next)});
  }
  if (rs_is_query(node, "log") || rs_is_query(node, "debug_output")) return first;
  bool counts = rs_is_query(node, "count");
  bool any = rs_is_query(node, "any");
  operand result = counts ? compute(c, RS_OP_LENGTH, kept(first), constant(1)) : constant(rs_truth(!any));
  for (; rest; rest = rest->next) {
    operand value = compile(c, rest);
    value = counts ? compute(c, RS_OP_LENGTH, value, constant(1)) : compute(c, RS_OP_EQUAL, kept(first), value);
    result = compute(c, counts ? RS_OP_ADD : any ? RS_OP_OR : RS_OP_AND, result, value);
  }
  discard(c, first);
  return result;
}

/* A query is 0 until it is given. Its members are unset instead, since a copy of it must not gain any. */
static operand given_query(compiler *c, const rs_node *node) {
  const rs_slot *slot = rs_scope_slot(c->scope, c->scratch, node);
  return slot && !slot->parent ? named(slot->place) : compute(c, RS_OP_COALESCE, stored(c, slot, NONE), NONE);
}

static operand compile_query(compiler *c, const rs_node *node) {
  if (rs_is_computed_query(node)) return compile_computed_query(c, node);
  if (rs_has_plain_arguments(node)) return given_query(c, node);
  c->scope->computes_calls = true;
  operand key = integer(rs_call_key(node->text));
  for (const rs_node *argument = node->first; argument; argument = argument->next) {
    operand value = compile(c, argument);
    value = compute_all(c, RS_OP_SELECT, (operand[4]){kept(value), value, NONE}); /* -0 is the argument 0. */
    key = compute(c, RS_OP_MIX, key, value);
  }
  return compute(c, RS_OP_CALL, key, given_query(c, node));
}

/* ---- Choices ---- */

/* Whether a branch must only run when it is chosen. In a watched scope, reading an unset variable is an effect too. */
static bool needs_jump(const compiler *c, const rs_node *node) {
  if (!node) return false;
  return node->effects || (c->scope->watched && !node->constant && (node->first || node->kind == RS_NODE_VARIABLE));
}

/* Replaces the spare `result` with the value of `node`, unless `condition` is 0. */
static void replace_if(compiler *c, operand result, operand condition, const rs_node *node) {
  uint32_t skip = jump_unless(c, condition, NO_JUMP);
  move(c, result.place, compile(c, node));
  land(c, skip);
}

static operand in_spare(compiler *c, operand value) {
  if (value.kind == SPARE) return value;
  operand spare = take_spare(c);
  move(c, spare.place, value);
  return spare;
}

static operand compile_chain(compiler *c, const rs_node *chain) {
  operand left = compile(c, chain->first);
  for (const rs_node *node = chain->first->next; node; node = node->next) {
    rs_op op = node->joiner;
    if ((op == RS_OP_AND || op == RS_OP_OR) && needs_jump(c, node)) {
      left = in_spare(c, left);
      replace_if(c, left, op == RS_OP_AND ? kept(left) : compute(c, RS_OP_NOT, kept(left), NONE), node);
      left = compute(c, RS_OP_OR, left, NONE);
      continue;
    }
    operand right = compile(c, node);
    if (op == RS_OP_DIVIDE && c->engine < RS_SINCE_SIGNED_DIVISOR && !node->constant) {
      right = compute(c, RS_OP_ABS, right, NONE);
    }
    left = compute(c, op, left, right);
  }
  return left;
}

static operand compile_conditional(compiler *c, const rs_node *node) {
  const rs_node *chosen = node->first->next;
  const rs_node *other = chosen->next;
  operand condition = compile(c, node->first);
  if (condition.kind == CONSTANT) return condition.value != 0 ? compile(c, chosen) : other ? compile(c, other) : NONE;
  if (!needs_jump(c, chosen) && !needs_jump(c, other)) {
    operand value = compile(c, chosen);
    return compute_all(c, RS_OP_SELECT, (operand[4]){condition, value, other ? compile(c, other) : NONE});
  }
  operand result = take_spare(c);
  uint32_t otherwise = jump_unless(c, condition, NO_JUMP);
  move(c, result.place, compile(c, chosen));
  uint32_t done = jump(c, NO_JUMP);
  land(c, otherwise);
  move(c, result.place, other ? compile(c, other) : NONE);
  land(c, done);
  return result;
}

static operand compile_coalesce(compiler *c, const rs_node *node) {
  if (!may_be_unset(node->first)) return compile(c, node->first);
  const rs_node *fallback = node->first->next;
  operand value = compile_stored(c, node->first);
  if (!needs_jump(c, fallback)) return compute(c, RS_OP_COALESCE, value, compile(c, fallback));
  value = in_spare(c, value);
  replace_if(c, value, is_unset(c, value), fallback);
  return value;
}

/* ---- Loops ---- */

/* A lap costs one step, and more when its body is long, so that the step limit also bounds the time. */
static uint32_t lap_cost(const compiler *c, uint32_t first) {
  uint32_t work = 0;
  for (uint32_t i = first; i < c->code.count; i++) {
    work += c->code.items[i].op >= RS_OP_DIE_ROLL && rs_op_is_random(c->code.items[i].op) ? 256 : 1;
  }
  return 1 + work / 64;
}

static operand compile_loop(compiler *c, const rs_node *node) {
  bool each = node->kind == RS_NODE_FOR_EACH;
  const rs_node *subject = each ? node->first->next : node->first;
  operand value = in_spare(c, compile(c, subject));
  operand laps = compute(c, each ? RS_OP_LENGTH : RS_OP_MIN, kept(value), constant(each ? 0 : RS_MAX_LOOP_COUNT));
  operand begun = in_spare(c, NONE);

  loop inner = {.start = c->code.count};
  move(c, begun.place, compute(c, RS_OP_ADD, kept(begun), constant(1)));
  inner.exits = jump_unless(c, compute(c, RS_OP_LESS_OR_EQUAL, kept(begun), kept(laps)), NO_JUMP);
  uint32_t lap = emit(c, RS_OP_LAP, 0, (operand[4]){integer(c->scope->watched ? node->token.start : 0)});
  if (each) {
    operand index = compute(c, RS_OP_SUBTRACT, kept(begun), constant(1));
    discard(c, assign(c, node->first, NULL, compute(c, RS_OP_ELEMENT, kept(value), index)));
  }
  loop *outer = c->loop;
  c->loop = &inner;
  discard(c, compile(c, subject->next));
  c->loop = outer;
  jump(c, inner.start);
  land(c, inner.exits);

  if (lap != NO_JUMP) c->code.items[lap].target = lap_cost(c, lap);
  discard(c, value);
  discard(c, laps);
  discard(c, begun);
  return NONE;
}

static operand compile_statement(compiler *c, const rs_node *node) {
  if (node->kind == RS_NODE_RETURN) emit(c, RS_OP_RETURN, 0, (operand[4]){compile(c, node->first)});
  if (node->kind == RS_NODE_BREAK && c->loop) c->loop->exits = jump(c, c->loop->exits);
  if (node->kind == RS_NODE_CONTINUE && c->loop) jump(c, c->loop->start);
  for (const rs_node *inner = node->kind == RS_NODE_BLOCK ? node->first : NULL; inner; inner = inner->next) {
    if (inner->effects) discard(c, compile(c, inner));
  }
  return NONE;
}

static operand compile(compiler *c, const rs_node *node) {
  switch ((rs_node_kind)node->kind) {
    case RS_NODE_NUMBER: return constant(node->as.number);
    case RS_NODE_STRING: return constant(rs_scope_string(c->scope, node->text));
    case RS_NODE_THIS: c->reads_this = true; return compile_stored(c, node);
    case RS_NODE_VARIABLE:
    case RS_NODE_TEMP:
    case RS_NODE_CONTEXT:
    case RS_NODE_RESOURCE:
    case RS_NODE_ARROW: return compile_read(c, node);
    case RS_NODE_QUERY: return compile_query(c, node);
    case RS_NODE_FUNCTION: return compile_function(c, node);
    case RS_NODE_UNKNOWN: return NONE;
    case RS_NODE_NEGATE: return compute(c, RS_OP_NEGATE, compile(c, node->first), NONE);
    case RS_NODE_NOT: return compute(c, RS_OP_NOT, compile(c, node->first), NONE);
    case RS_NODE_CHAIN: return compile_chain(c, node);
    case RS_NODE_CONDITIONAL: return compile_conditional(c, node);
    case RS_NODE_COALESCE: return compile_coalesce(c, node);
    case RS_NODE_ASSIGN: return assign(c, node->first, node->first->next, NONE);
    case RS_NODE_INDEX: {
      operand array = compile(c, node->first);
      return compute(c, RS_OP_ELEMENT, array, compile(c, node->first->next));
    }
    case RS_NODE_LOOP:
    case RS_NODE_FOR_EACH: return compile_loop(c, node);
    default: return compile_statement(c, node);
  }
}

/* ---- Programs ---- */

static void unset_slot(compiler *c, const rs_slot *slot) {
  move(c, slot->place, constant(rs_unset()));
  for (const rs_slot *member = slot->members; member; member = member->sibling) unset_slot(c, member);
}

/* A temp lasts for one evaluation. */
static void unset_temps(compiler *c, const rs_node *node) {
  const rs_slot *slot = node->kind == RS_NODE_TEMP ? rs_scope_find(c->scope, node->text) : NULL;
  while (slot && slot->parent) slot = slot->parent;
  if (slot && !rs_map_put(c->scratch, &c->temps, slot->name, slot)) unset_slot(c, slot);
  for (const rs_node *child = node->first; child; child = child->next) unset_temps(c, child);
}

/* A return that nothing can skip is the end of the program, and needs no jump. */
static operand compile_root(compiler *c, const rs_node *root) {
  if (root->kind != RS_NODE_BLOCK) return compile(c, root->kind == RS_NODE_RETURN ? root->first : root);
  for (const rs_node *statement = root->first; statement; statement = statement->next) {
    if (statement->kind == RS_NODE_RETURN) return compile(c, statement->first);
    if (statement->effects) discard(c, compile(c, statement));
  }
  return NONE;
}

const rs_program *rs_compile(rs_scope *scope, rs_arena *scratch, const rs_expression *expression) {
  compiler c = {.scope = scope, .scratch = scratch, .engine = expression->engine};
  if (scratch->heap->failed) return NULL;
  uint32_t result = RS_REGISTER_ZERO;
  if (scope->watched) {
    RS_PUSH(scratch, scope->watched, expression);
    if (expression->flaw) emit(&c, RS_OP_FLAW, 0, (operand[4]){NONE});
  }
  if (!expression->broken) {
    unset_temps(&c, expression->root);
    result = consume(&c, compile_root(&c, expression->root));
  }
  uint32_t number = scope->program_count++;
  rs_program *program = RS_NEW(scope->arena, rs_program);
  rs_instruction *code = rs_arena_take(scope->arena, c.code.count, sizeof *code);
  if (!program || !code || scratch->heap->failed) return NULL;
  if (c.code.count) memcpy(code, c.code.items, c.code.count * sizeof *code);
  *program = (rs_program){code, c.code.count, result, number, c.reads_this, c.one_lane, c.random};
  return program;
}
