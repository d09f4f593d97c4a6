#include "molang/machine.h"

bool rs_machine_init(rs_machine *machine, const rs_scope *scope, rs_heap *heap, uint32_t seed, uint32_t max_steps) {
  *machine = (rs_machine){.scope = scope, .arena.heap = heap, .run_arena.heap = heap, .seed = rs_mix(0, seed)};
  machine->max_steps = max_steps ? max_steps : RS_DEFAULT_MAX_STEPS;
  machine->narrow = rs_arena_take(&machine->arena, scope->registers.count, sizeof(float));
  if (!machine->narrow || heap->failed) return false;
  memcpy(machine->narrow, scope->registers.items, scope->registers.count * sizeof(float));
  return true;
}

void rs_machine_release(rs_machine *machine) {
  rs_arena_release(&machine->arena);
  rs_arena_release(&machine->run_arena);
}

static void fill(float *lanes, float value) {
  for (uint32_t lane = 0; lane < RS_LANES; lane++) lanes[lane] = value;
}

static bool widen(rs_machine *machine) {
  const rs_scope *scope = machine->scope;
  machine->wide = rs_arena_take(&machine->arena, scope->registers.count, RS_LANES * sizeof(float));
  if (!machine->wide) return false;
  for (uint32_t i = 0; i < scope->registers.count; i++) {
    fill(machine->wide + (size_t)i * RS_LANES, scope->registers.items[i]);
  }
  return true;
}

bool rs_machine_start(rs_machine *machine, bool in_lanes) {
  if (in_lanes && !machine->wide && !widen(machine)) return false;
  machine->registers = in_lanes ? machine->wide : machine->narrow;
  machine->width = in_lanes ? RS_LANES : 1;
  machine->exhausted = machine->not_finite = false;
  if (machine->run_arena.blocks) {
    rs_arena_release(&machine->run_arena);
    memset(&machine->entities, 0, sizeof machine->entities);
    memset(&machine->arrays, 0, sizeof machine->arrays);
    memset(&machine->calls, 0, sizeof machine->calls);
  }
  const rs_scope *scope = machine->scope;
  for (uint32_t i = 0; i < scope->slots.count; i++) {
    const rs_slot *slot = scope->slots.items[i];
    if (slot->remote) continue;
    if (in_lanes) {
      fill(rs_lanes_of(machine, slot->place), scope->registers.items[slot->place]);
    } else {
      machine->narrow[slot->place] = scope->registers.items[slot->place];
    }
  }
  for (uint32_t i = 0; i < machine->inputs.count; i++) machine->inputs.items[i].given = false;
  return true;
}

void rs_settle(rs_machine *machine, const float *values, float *results, uint32_t count) {
  uint32_t odd = 0;
  for (uint32_t i = 0; i < count; i++) {
    float value = values[i];
    odd |= (uint32_t)!rs_is_finite(value) & (uint32_t)!rs_is_boxed(value);
    results[i] = rs_pick(rs_is_finite(value), value, 0) + 0.0F; /* Adding 0 turns -0 into 0. */
  }
  machine->not_finite |= odd != 0;
}

void rs_run(rs_machine *machine, const rs_program *program, float *results, uint32_t first, uint32_t end) {
  if (machine->width == 1) {
    *results = rs_run_number(machine, program);
  } else {
    rs_run_lanes(machine, program);
    rs_settle(machine, rs_lanes_of(machine, program->result) + first, results + first, end - first);
  }
}

float rs_machine_string(rs_machine *machine, rs_str text) {
  const rs_map_entry *known = rs_map_find(&machine->scope->strings_by_text, text);
  if (!known) known = rs_map_find(&machine->strings_by_text, text);
  if (known) return rs_boxed(RS_BOX_STRING, known->value.number);
  uint32_t index = machine->scope->strings.count + machine->strings.count;
  if (index >= RS_BOX_INDEXES) machine->arena.heap->failed = true;
  text = rs_str_copy(&machine->arena, text);
  if (machine->arena.heap->failed || !RS_PUSH(&machine->arena, &machine->strings, text)) return 0;
  rs_map_entry *entry = rs_map_add(&machine->arena, &machine->strings_by_text, text, NULL);
  if (entry) entry->value.number = index;
  return rs_boxed(RS_BOX_STRING, index);
}

bool rs_machine_text(const rs_machine *machine, float value, rs_str *text) {
  const rs_strs *shared = &machine->scope->strings;
  uint32_t index = rs_box_index(value);
  if (!rs_is_box(value, RS_BOX_STRING) || index >= shared->count + machine->strings.count) return false;
  *text = index < shared->count ? shared->items[index] : machine->strings.items[index - shared->count];
  return true;
}

float *rs_machine_entity(const rs_machine *machine, float value) {
  bool known = rs_is_box(value, RS_BOX_ENTITY) && rs_box_index(value) < machine->entities.count;
  return known ? machine->entities.items[rs_box_index(value)] : NULL;
}

rs_floats *rs_machine_array(const rs_machine *machine, float value) {
  bool known = rs_is_box(value, RS_BOX_ARRAY) && rs_box_index(value) < machine->arrays.count;
  return known ? &machine->arrays.items[rs_box_index(value)] : NULL;
}
