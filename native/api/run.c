/* Gives inputs to clips and expressions, and runs them. */
#include "api/subject.h"

rs_status rs_input(rs_engine *engine, rs_handle handle, const char *name) {
  rs_subject *subject = rs_begin_with_subject(engine, handle);
  if (!subject) return rs_end(engine, RS_BAD_CALL);
  rs_source source = {.text = rs_str_of(name)};
  rs_sink sink = {.arena = &engine->scratch, .source = &source};
  rs_status input = rs_machine_input(&subject->machine, &sink, source.text);
  if (input < 0 && sink.found.count > 0) {
    const rs_diagnostic *cause = sink.found.items;
    rs_str message =
        rs_str_format(&engine->scratch, "Cannot set \"%.*s\": %.*s", RS_SHOW(source.text), RS_WHOLE(cause->message));
    rs_fail(engine, RS_BAD_CALL, message, cause->help, NULL);
  }
  return rs_end(engine, input);
}

rs_status rs_string_bits(rs_engine *engine, rs_handle handle, const char *text) {
  rs_subject *subject = rs_begin_with_subject(engine, handle);
  return rs_end(engine,
                subject ? (rs_status)rs_bits(rs_machine_string(&subject->machine, rs_str_of(text))) : RS_BAD_CALL);
}

/* NULL, with a failure in the reply, unless the subject is of the wanted kind and the inputs are its own. */
static rs_subject *begin_run(rs_engine *engine, rs_handle handle, const rs_inputs *inputs, bool clip) {
  rs_subject *subject = rs_begin_with_subject(engine, handle);
  if (!subject || ((subject->clip != NULL) == clip && rs_inputs_valid(&subject->machine, inputs))) return subject;
  rs_bad_call(engine, "These inputs or this call do not belong to that handle");
  return NULL;
}

static rs_status end_run(rs_engine *engine, const rs_subject *subject) {
  if (!subject->machine.exhausted) return rs_end(engine, RS_OK);
  rs_str message = rs_str_format(&engine->scratch, "The Molang was stopped at the limit of %u steps",
                                 (unsigned)subject->machine.max_steps);
  return rs_end(engine,
                rs_fail(engine, RS_BAD_CONTENT, message,
                        rs_str_of("Nested loops multiply their counts, and would freeze the game; lower them"), NULL));
}

double rs_evaluate(rs_engine *engine, rs_handle handle, const rs_inputs *inputs) {
  rs_subject *subject = begin_run(engine, handle, inputs, false);
  if (!subject || !rs_begin_run(&subject->machine, inputs, true, 1)) return (double)NAN;
  rs_machine *machine = &subject->machine;
  if (inputs->column_count > 0) rs_load_rows(machine, inputs, 0, 1);
  machine->narrow[RS_REGISTER_KEY] = rs_float(machine->seed + subject->rows++);
  float value = rs_run_one(machine, subject->program);
  if (end_run(engine, subject) != RS_OK) return (double)NAN;
  if (rs_is_finite(value)) return (double)(value + 0.0F); /* Adding 0 turns -0 into 0. */
  rs_str text;
  if (rs_machine_text(machine, value, &text)) {
    rs_write_string(&engine->reply, NULL, text);
    return (double)NAN;
  }
  rs_settle(machine, &value, &value, 1);
  return (double)value;
}

rs_status rs_evaluate_batch(rs_engine *engine, rs_handle handle, const rs_inputs *inputs, float *results,
                            uint32_t count) {
  rs_subject *subject = begin_run(engine, handle, inputs, false);
  if (!subject) return rs_end(engine, RS_BAD_CALL);
  rs_run_batch(&subject->machine, subject->program, inputs, subject->rows, results, count);
  subject->rows += count;
  return end_run(engine, subject);
}

rs_status rs_sample(rs_engine *engine, rs_handle handle, const rs_inputs *inputs, const float *times, uint32_t count,
                    float *poses, uint32_t pose_floats) {
  rs_subject *subject = begin_run(engine, handle, inputs, true);
  if (!subject) return rs_end(engine, RS_BAD_CALL);
  if ((uint64_t)count * subject->clip->bones.count * RS_POSE_FLOATS != pose_floats) {
    return rs_end(engine, rs_bad_call(engine, "The poses need nine floats for each bone at each time"));
  }
  rs_clip_sample(subject->clip, &subject->machine, inputs, times, count, poses);
  return end_run(engine, subject);
}

static void write_notice(rs_writer *reply, const char *kind, rs_str message) {
  rs_write_open(reply, NULL, '{');
  rs_write_string(reply, "kind", rs_str_of(kind));
  rs_write_string(reply, "message", message);
  rs_write_close(reply, '}');
}

rs_status rs_notices(rs_engine *engine, rs_handle handle) {
  const rs_subject *subject = rs_begin_with_subject(engine, handle);
  if (!subject) return rs_end(engine, RS_BAD_CALL);
  const rs_machine *machine = &subject->machine;
  rs_writer *reply = &engine->reply;
  rs_write_open(reply, NULL, '[');
  for (uint32_t i = 0; i < subject->scope.slots.count; i++) {
    const rs_slot *slot = subject->scope.slots.items[i];
    if (!slot->unguarded || rs_is_given(machine, slot)) continue;
    write_notice(
        reply, "unset",
        rs_str_format(
            &engine->scratch,
            "%.*s is not set, and counts as 0 here; the game logs an error, and may skip the rest of the expression",
            RS_SHOW(slot->name)));
  }
  for (uint32_t i = 0; i < machine->inputs.count; i++) {
    const rs_named_input *input = &machine->inputs.items[i];
    if (!input->given || rs_is_read(machine, input)) continue;
    write_notice(reply, "unused",
                 rs_str_format(&engine->scratch, "%.*s is given, but nothing reads it", RS_SHOW(input->name)));
  }
  if (machine->not_finite) {
    write_notice(reply, "not-finite", rs_str_of("A result was infinite or not a number, and became 0"));
  }
  rs_write_close(reply, ']');
  return rs_end(engine, RS_OK);
}
