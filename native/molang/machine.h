/* The changing half of running Molang: registers, inputs and other entities. One machine serves one caller. */
#ifndef RS_MOLANG_MACHINE_H
#define RS_MOLANG_MACHINE_H

#include "base/limits.h"
#include "molang/program.h"

enum { RS_LANES = 64 };

typedef RS_LIST(float) rs_floats;

typedef struct {
  uint32_t key;
  float value;
} rs_call;

typedef enum { RS_FAULT_FLAW, RS_FAULT_UNSET, RS_FAULT_NOT_FINITE, RS_FAULT_ENDLESS } rs_fault_kind;

typedef struct {
  rs_fault_kind kind;
  uint32_t program; /* Its number. */
  uint32_t offset;  /* In its text. */
  uint32_t slot;    /* The index of the variable that is unset. */
} rs_fault;

/* Hears of what goes wrong in the programs of a watched scope, which then go on as they would without it. */
typedef struct {
  void (*report)(void *context, rs_fault fault);
  void *context;
  bool *endless; /* By program. One that has run out of steps ends at its first loop from then on. */
} rs_watcher;

/* A name that the caller gives values for. */
typedef struct {
  rs_str name;
  const rs_node *node;
  const rs_slot *slot; /* NULL when no expression names it. */
  uint32_t call_key;
  bool indirect; /* It is an element of an array, or belongs to another entity. */
  bool given;    /* In the last run. */
  float value;   /* What rs_give gave it last. */
} rs_named_input;

typedef struct {
  const rs_scope *scope;
  rs_arena arena;
  uint32_t seed;
  uint32_t max_steps;
  rs_watcher watcher; /* The caller sets it, if the scope is watched. */
  float *narrow;      /* One value for each register. */
  float *wide;        /* RS_LANES values for each register; NULL until a run needs it. */
  RS_LIST(rs_named_input) inputs;
  rs_strs strings; /* Those that only inputs hold, numbered on from the scope's. */
  rs_map strings_by_text;

  /* The state of the current run. */
  float *registers; /* `narrow` or `wide`. */
  uint32_t width;   /* 1 or RS_LANES. */
  rs_arena run_arena;
  RS_LIST(float *) entities;
  RS_LIST(rs_floats) arrays;
  RS_LIST(rs_call) calls;
  bool exhausted;  /* An evaluation ran out of steps. */
  bool not_finite; /* A result was infinite or NaN, and became 0. */
} rs_machine;

/* `scope` is compiled, and outlives the machine. `max_steps` may be 0, for the default. False when there is no memory;
 * release it either way. */
bool rs_machine_init(rs_machine *machine, const rs_scope *scope, rs_heap *heap, uint32_t seed, uint32_t max_steps);
void rs_machine_release(rs_machine *machine);

/* Starts a run on one lane or on all, with no input given and no variable set. False when there is no memory. */
bool rs_machine_start(rs_machine *machine, bool in_lanes);

static inline float *rs_lanes_of(const rs_machine *machine, uint32_t place) {
  return machine->registers + (size_t)place * machine->width;
}

/* Runs a program on one lane. The result may be any value. */
float rs_run_one(rs_machine *machine, const rs_program *program);
/* The same, for a finite number. */
float rs_run_number(rs_machine *machine, const rs_program *program);
/* Runs a program on every lane. `one_lane` must be false. */
void rs_run_lanes(rs_machine *machine, const rs_program *program);
/* Runs a program at the machine's width, and writes the lanes from `first` up to `end` to the same places in
 * `results`, as finite numbers. */
void rs_run(rs_machine *machine, const rs_program *program, float *results, uint32_t first, uint32_t end);
/* Makes numbers finite, as rs_run does. */
void rs_settle(rs_machine *machine, const float *values, float *results, uint32_t count);

/* The boxed value of a string. */
float rs_machine_string(rs_machine *machine, rs_str text);
/* False when `value` is not a string of this machine. */
bool rs_machine_text(const rs_machine *machine, float value, rs_str *text);

/* NULL when `value` is not an entity, or an array, of this run. */
float *rs_machine_entity(const rs_machine *machine, float value);
rs_floats *rs_machine_array(const rs_machine *machine, float value);

#endif
