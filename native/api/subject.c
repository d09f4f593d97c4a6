/* Compiles clips and expressions, and describes them. */
#include "api/subject.h"

#include "api/project.h"

static void destroy_subject(rs_object *object) {
  rs_subject *subject = (rs_subject *)object;
  rs_machine_release(&subject->machine);
  rs_arena_release(&subject->arena);
}

rs_subject *rs_begin_with_subject(rs_engine *engine, rs_handle handle) {
  rs_begin(engine);
  return (rs_subject *)rs_lookup(engine, handle, destroy_subject);
}

static rs_subject *new_subject(rs_engine *engine, rs_diagnostics findings) {
  rs_arena arena = {.heap = &engine->heap};
  rs_subject *subject = engine->heap.failed ? NULL : RS_NEW(&arena, rs_subject);
  if (!subject) return NULL;
  *subject = (rs_subject){
      .object = {destroy_subject}, .arena = arena, .scope.arena = &subject->arena, .findings = rs_str_of("[]")};
  if (findings.count > 0) {
    rs_write_diagnostics(&engine->reply, NULL, &engine->scratch, findings);
    subject->findings = rs_str_copy(&subject->arena, rs_written(&engine->reply));
    rs_writer_clear(&engine->reply);
  }
  return subject;
}

static rs_status finish_subject(rs_engine *engine, rs_subject *subject, uint32_t seed) {
  if (!engine->heap.failed) rs_machine_init(&subject->machine, &subject->scope, &engine->heap, seed, engine->max_steps);
  return rs_adopt(engine, &subject->object);
}

static rs_status open_expression(rs_engine *engine, rs_str text, rs_str version, uint32_t seed) {
  rs_molang_context context = {.engine = RS_NEWEST};
  if (version.length > 0 && !rs_version_parse(version, &context.engine)) {
    return rs_fail(engine, RS_BAD_CALL, rs_str_format(&engine->scratch, "\"%.*s\" is not a version", RS_SHOW(version)),
                   rs_str_of("Write it as in 1.18.10"), NULL);
  }
  rs_file file = {.source = {rs_str_of("expression"), text}};
  rs_sink sink = {.arena = &engine->scratch, .source = &file.source};
  const rs_expression *expression = rs_molang_read(&sink, &engine->scratch, text, &context);
  for (uint32_t i = 0; i < sink.found.count; i++) {
    rs_diagnostic finding = sink.found.items[i];
    if (rs_rules[finding.rule].severity == RS_ERROR) {
      return rs_fail(engine, RS_BAD_CONTENT, finding.message, finding.help, &sink.found);
    }
  }
  rs_subject *subject = expression ? new_subject(engine, sink.found) : NULL;
  if (!subject) return RS_NO_MEMORY;
  rs_scope_declare(&subject->scope, expression);
  rs_scope_seal(&subject->scope);
  subject->program = rs_compile(&subject->scope, &engine->scratch, expression);
  return finish_subject(engine, subject, seed);
}

rs_status rs_expression_open(rs_engine *engine, const char *text, const char *engine_version, uint32_t seed) {
  rs_begin(engine);
  return rs_end(engine, open_expression(engine, rs_str_of(text), rs_str_of(engine_version), seed));
}

static rs_status open_clip(rs_engine *engine, rs_project *project, rs_str name, rs_str dialect_name, double length,
                           uint32_t seed) {
  const rs_dialect *dialect = rs_find_dialect(dialect_name);
  if (!dialect && dialect_name.length > 0) {
    return rs_fail(engine, RS_BAD_CALL,
                   rs_str_format(&engine->scratch, "There is no dialect \"%.*s\"", RS_SHOW(dialect_name)),
                   rs_str_of("The dialects are bedrock, geckolib and moves"), NULL);
  }
  if (!(length >= 0 && length <= (double)FLT_MAX)) {
    return rs_bad_call(engine, "A length must be a number of seconds, and not negative");
  }
  rs_found_clip found;
  rs_status status = rs_find_clip(engine, project, name, &found);
  if (status != RS_OK) return status;
  if (dialect && !found.dialect) return rs_bad_call(engine, "A dialect applies only to the clips of an animation file");
  if (!dialect) dialect = found.dialect;
  rs_sink sink = {.arena = &engine->scratch};
  const rs_clip_source *source = rs_read_found_clip(found, dialect, &sink);
  rs_subject *subject = source ? new_subject(engine, sink.found) : NULL;
  if (!subject) return RS_NO_MEMORY;
  rs_clip_declare(&subject->scope, source);
  rs_scope_seal(&subject->scope);
  rs_clip *clip = rs_clip_compile(&subject->scope, &engine->scratch, source);
  if (clip && clip->length == 0) clip->length = (float)length;
  subject->clip = clip;
  subject->dialect = dialect ? dialect->name : "blockbench";
  return finish_subject(engine, subject, seed);
}

rs_status rs_clip_open(rs_engine *engine, rs_handle project, const char *name, const char *dialect, double length,
                       uint32_t seed) {
  rs_project *p = rs_begin_with_project(engine, project);
  if (!p) return rs_end(engine, RS_BAD_CALL);
  return rs_end_with_project(engine, p, open_clip(engine, p, rs_str_of(name), rs_str_of(dialect), length, seed));
}

static void describe_clip(rs_writer *reply, const rs_subject *subject) {
  const rs_clip *clip = subject->clip;
  rs_write_string(reply, "name", clip->name);
  rs_write_string(reply, "dialect", rs_str_of(subject->dialect));
  rs_write_float(reply, "length", clip->length);
  rs_write_string(reply, "loop", rs_str_of(rs_loop_mode_names[clip->loop]));
  rs_write_bool(reply, "moves", clip->moves);
  rs_write_strings(reply, "bones", clip->bones);
}

rs_status rs_describe(rs_engine *engine, rs_handle handle) {
  const rs_subject *subject = rs_begin_with_subject(engine, handle);
  if (!subject) return rs_end(engine, RS_BAD_CALL);
  rs_writer *reply = &engine->reply;
  rs_write_open(reply, NULL, '{');
  if (subject->clip) describe_clip(reply, subject);
  rs_write_open(reply, "inputs", '[');
  for (uint32_t i = 0; i < subject->scope.slots.count; i++) {
    const rs_slot *slot = subject->scope.slots.items[i];
    if (slot->input) rs_write_string(reply, NULL, slot->name);
  }
  rs_strs remote = subject->scope.remote_inputs;
  for (uint32_t i = 0; i < remote.count; i++) rs_write_string(reply, NULL, remote.items[i]);
  rs_write_close(reply, ']');
  rs_write_raw(reply, "diagnostics", subject->findings);
  rs_write_close(reply, '}');
  return rs_end(engine, RS_OK);
}
