#include "molang/inputs.h"

#include "molang/check.h"

/* Below this many rows, filling 64 lanes costs more than it saves. */
enum { FEWEST_ROWS_FOR_LANES = 6, LAST_ELEMENT = 65535 };

static bool is_input(const rs_node *node) {
  const rs_node *second = node->first ? node->first->next : NULL;
  switch (node->kind) {
    case RS_NODE_THIS:
    case RS_NODE_VARIABLE:
    case RS_NODE_CONTEXT:
    case RS_NODE_RESOURCE: return true;
    case RS_NODE_QUERY: return rs_has_plain_arguments(node) && !rs_is_computed_query(node);
    case RS_NODE_ARROW: return second && is_input(node->first) && is_input(second);
    case RS_NODE_INDEX:
      return second && is_input(node->first) && second->kind == RS_NODE_NUMBER && second->as.number <= LAST_ELEMENT;
    default: return false;
  }
}

/* The name that an input begins with. */
static const rs_node *head_of(const rs_node *node) {
  while (node->kind == RS_NODE_ARROW || node->kind == RS_NODE_INDEX) node = node->first;
  return node;
}

static uint32_t call_key(rs_machine *machine, const rs_node *query) {
  uint32_t key = rs_call_key(query->text);
  for (const rs_node *argument = query->first; argument; argument = argument->next) {
    float value =
        argument->kind == RS_NODE_STRING ? rs_machine_string(machine, argument->text) : rs_plain_number(argument);
    key = rs_mix(key, rs_bits(value));
  }
  return key;
}

int32_t rs_machine_input(rs_machine *machine, rs_sink *sink, rs_str name) {
  name = rs_str_copy(&machine->arena, name);
  const rs_expression *parsed = rs_molang_parse(sink, &machine->arena, name, RS_NEWEST);
  if (!parsed || parsed->broken) return -1;
  const rs_node *node = parsed->root;
  const rs_node *last = node->kind == RS_NODE_ARROW ? node->first->next : head_of(node);
  rs_named_input input = {.name = name, .node = node, .indirect = head_of(node) != node};
  if (is_input(node)) input.slot = rs_scope_slot(machine->scope, sink->arena, head_of(node));
  /* A query that is in use needs no place in the table: a GeckoLib mod can define its own. */
  if (last->kind == RS_NODE_UNKNOWN || (last->kind == RS_NODE_QUERY && !last->as.query && !input.slot)) {
    rs_check_name(sink, last, &(rs_molang_context){.engine = RS_NEWEST});
  } else if (!is_input(node)) {
    rs_report(sink, RS_RULE_BAD_ASSIGNMENT, node->span, "\"%.*s\" is not something that can be given a value",
              RS_SHOW(name));
    rs_help(sink, "Name a query, a variable or a context value, such as q.is_baby or v.size");
  }
  if (rs_has_errors(sink, 0) || machine->arena.heap->failed) return -1;
  if (node->kind == RS_NODE_QUERY && node->first) input.call_key = call_key(machine, node);
  return RS_PUSH(&machine->arena, &machine->inputs, input) ? (int32_t)machine->inputs.count - 1 : -1;
}

bool rs_inputs_valid(const rs_machine *machine, const rs_inputs *inputs) {
  for (uint32_t i = 0; i < inputs->binding_count; i++) {
    const rs_binding *binding = &inputs->bindings[i];
    if (binding->input >= machine->inputs.count || binding->column > inputs->column_count) return false;
  }
  return true;
}

/* ---- Arrays and other entities ---- */

static float *ensure_entity(rs_machine *machine, float *holder) {
  float *entity = rs_machine_entity(machine, *holder);
  if (entity) return entity;
  const rs_scope *scope = machine->scope;
  entity = RS_NEW_ARRAY(&machine->run_arena, float, scope->remote_count);
  if (!entity || machine->entities.count == RS_BOX_INDEXES ||
      !RS_PUSH(&machine->run_arena, &machine->entities, entity)) {
    return NULL;
  }
  for (uint32_t i = 0; i < scope->slots.count; i++) {
    const rs_slot *slot = scope->slots.items[i];
    if (slot->remote) entity[slot->place] = rs_slot_first_value(slot);
  }
  *holder = rs_boxed(RS_BOX_ENTITY, machine->entities.count - 1);
  return entity;
}

static float *ensure_element(rs_machine *machine, float *holder, uint32_t index) {
  if (!rs_machine_array(machine, *holder)) {
    if (machine->arrays.count == RS_BOX_INDEXES || !RS_PUSH(&machine->run_arena, &machine->arrays, (rs_floats){0})) {
      return NULL;
    }
    *holder = rs_boxed(RS_BOX_ARRAY, machine->arrays.count - 1);
  }
  rs_floats *array = rs_machine_array(machine, *holder);
  while (array->count <= index) {
    if (!RS_PUSH(&machine->run_arena, array, 0)) return NULL;
  }
  return &array->items[index];
}

/* Where the value of `node` lives on one lane, made on the way. NULL when no expression can read it. */
static float *ensure_home(rs_machine *machine, const rs_node *node) {
  float *values = machine->narrow;
  if (node->kind == RS_NODE_ARROW || node->kind == RS_NODE_INDEX) {
    float *holder = ensure_home(machine, node->first);
    if (!holder) return NULL;
    if (node->kind == RS_NODE_INDEX) return ensure_element(machine, holder, (uint32_t)node->first->next->as.number);
    values = ensure_entity(machine, holder);
  }
  rs_arena scratch = {.heap = machine->arena.heap};
  const rs_slot *slot = rs_scope_slot(machine->scope, &scratch, node);
  rs_arena_release(&scratch);
  if (!slot || !values) return NULL;
  for (const rs_slot *outer = slot->parent; outer; outer = outer->parent) values[outer->place] = 0;
  return &values[slot->place];
}

/* ---- Giving values ---- */

typedef struct {
  const float *values; /* NULL when `value` holds for all lanes. */
  float value;
  uint32_t count;
} rows;

static void write_slot(rs_machine *machine, const rs_slot *slot, rows given) {
  float *lanes = rs_lanes_of(machine, slot->place);
  if (!given.values) {
    for (uint32_t i = 0; i < machine->width; i++) lanes[i] = given.value;
  } else if (given.count == RS_LANES) {
    memcpy(lanes, given.values, RS_LANES * sizeof *lanes); /* A fixed size is copied inline. */
  } else {
    for (uint32_t i = 0; i < given.count; i++) lanes[i] = given.values[i];
  }
}

static void write_call(rs_machine *machine, uint32_t key, float value) {
  for (uint32_t i = 0; i < machine->calls.count; i++) {
    if (machine->calls.items[i].key != key) continue;
    machine->calls.items[i].value = value;
    return;
  }
  RS_PUSH(&machine->run_arena, &machine->calls, (rs_call){key, value});
}

static void give(rs_machine *machine, const rs_named_input *input, rows given) {
  float first = given.values ? given.values[0] : given.value;
  if (input->indirect) {
    float *home = ensure_home(machine, input->node);
    if (home) *home = first;
    return;
  }
  if (input->call_key && machine->width == 1) write_call(machine, input->call_key, first);
  if (!input->slot) return;
  write_slot(machine, input->slot, given);
  for (const rs_slot *outer = input->slot->parent; outer; outer = outer->parent) write_slot(machine, outer, (rows){0});
  if (input->node->first) return;
  /* A query given without arguments holds for every call of it that is not given by itself. */
  for (const rs_slot *call = input->slot->calls; call; call = call->calls) {
    if (!rs_is_given(machine, call)) write_slot(machine, call, given);
  }
}

void rs_give(rs_machine *machine, uint32_t input, float value) {
  rs_named_input *named = &machine->inputs.items[input];
  named->given = true;
  named->value = value;
  give(machine, named, (rows){.value = value});
}

void rs_give_call(rs_machine *machine, rs_str query, float argument, float value) {
  write_call(machine, rs_mix(rs_call_key(query), rs_bits(argument)), value);
}

bool rs_is_read(const rs_machine *machine, const rs_named_input *input) {
  return input->slot || (input->call_key && rs_scope_find(machine->scope, input->node->text));
}

bool rs_is_given(const rs_machine *machine, const rs_slot *slot) {
  for (uint32_t i = 0; slot && i < machine->inputs.count; i++) {
    const rs_named_input *input = &machine->inputs.items[i];
    for (const rs_slot *part = input->given ? input->slot : NULL; part; part = part->parent) {
      if (part == slot) return true;
    }
  }
  return false;
}

bool rs_begin_run(rs_machine *machine, const rs_inputs *inputs, bool one_lane, uint32_t row_count) {
  for (uint32_t i = 0; i < inputs->binding_count; i++) {
    one_lane |= machine->inputs.items[inputs->bindings[i].input].indirect;
  }
  if (!rs_machine_start(machine, !one_lane && row_count >= FEWEST_ROWS_FOR_LANES)) return false;
  for (uint32_t i = 0; i < inputs->binding_count; i++) machine->inputs.items[inputs->bindings[i].input].given = true;
  for (uint32_t i = 0; i < inputs->binding_count; i++) {
    const rs_binding *binding = &inputs->bindings[i];
    if (!binding->column) {
      give(machine, &machine->inputs.items[binding->input], (rows){.value = rs_float(binding->value)});
    }
  }
  return !machine->arena.heap->failed;
}

void rs_load_rows(rs_machine *machine, const rs_inputs *inputs, uint32_t first, uint32_t count) {
  for (uint32_t i = 0; i < inputs->binding_count; i++) {
    const rs_binding *binding = &inputs->bindings[i];
    if (!binding->column) continue;
    give(machine, &machine->inputs.items[binding->input],
         (rows){inputs->columns[binding->column - 1] + first, 0, count});
  }
}

void rs_run_batch(rs_machine *machine, const rs_program *program, const rs_inputs *inputs, uint32_t first_row,
                  float *results, uint32_t count) {
  if (!rs_begin_run(machine, inputs, program->one_lane, count)) return;
  float *keys = rs_lanes_of(machine, RS_REGISTER_KEY);
  for (uint32_t first = 0; first < count && !machine->exhausted; first += machine->width) {
    uint32_t lanes = count - first < machine->width ? count - first : machine->width;
    rs_load_rows(machine, inputs, first, lanes);
    for (uint32_t i = 0; program->random && i < lanes; i++) keys[i] = rs_float(machine->seed + first_row + first + i);
    rs_run(machine, program, results + first, 0, lanes);
  }
}
