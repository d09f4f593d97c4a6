/* Gives values to a machine's queries and variables from outside. */
#ifndef RS_MOLANG_INPUTS_H
#define RS_MOLANG_INPUTS_H

#include "molang/machine.h"
#include "rigsmith.h"

/* Returns the index of an input, which is written as in Molang: "q.is_baby", "q.property('demo:mood')", "v.list[2]" or
 * "v.friend->q.health". Naming an element makes an array, and naming something after -> makes an entity.
 * Returns -1, with a finding, when `name` is not an input. */
int32_t rs_machine_input(rs_machine *machine, rs_sink *sink, rs_str name);

/* Whether the bindings name only inputs of this machine and columns that exist. */
bool rs_inputs_valid(const rs_machine *machine, const rs_inputs *inputs);

/* Starts a run of `rows` rows, in lanes if that is possible and worth it, and gives the inputs that hold for all rows.
 * False when there is no memory. */
bool rs_begin_run(rs_machine *machine, const rs_inputs *inputs, bool one_lane, uint32_t rows);
/* Gives the columns' values for `count` rows, which is at most the machine's width. */
void rs_load_rows(rs_machine *machine, const rs_inputs *inputs, uint32_t first, uint32_t count);

/* Gives one input a value in the middle of a run on one lane. It holds until something else is written there. */
void rs_give(rs_machine *machine, uint32_t input, float value);
/* Makes `value` the result of a query, such as "query.property", whose one argument is computed and turns out to be
 * `argument`. Only the first call for an argument allocates. */
void rs_give_call(rs_machine *machine, rs_str query, float argument, float value);

/* Whether any expression can read an input. */
bool rs_is_read(const rs_machine *machine, const rs_named_input *input);
/* Whether the current run gives a value for `slot`, or for a part of it. */
bool rs_is_given(const rs_machine *machine, const rs_slot *slot);

/* Evaluates `count` rows in order. `first_row` numbers the first of them for random functions. */
void rs_run_batch(rs_machine *machine, const rs_program *program, const rs_inputs *inputs, uint32_t first_row,
                  float *results, uint32_t count);

#endif
