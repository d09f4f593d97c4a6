/* Moves packs as a format of a project, and the calls that need no project. */
#include "api/moves.h"

#include "api/saved_bindings.h"
#include "moves/describe.h"
#include "moves/player/player.h"

static void read_file(rs_arena *arena, rs_project_file *file, rs_moves_files *read) {
  if (!file->reading) file->reading = rs_read_moves_file(&file->arena, &file->document.file);
  if (file->reading) RS_PUSH(arena, read, file->reading);
}

static rs_moves_files read_files(rs_arena *arena, rs_project_files files) {
  rs_moves_files read = {0};
  for (uint32_t i = 0; i < files.count; i++) {
    rs_saved_pack *pack = files.items[i]->is_pack ? rs_pack_of(files.items[i]) : NULL;
    for (uint32_t k = 0; pack && k < pack->count; k++) read_file(arena, &pack->files[k], &read);
    if (!files.items[i]->is_pack) read_file(arena, files.items[i], &read);
  }
  return arena->heap->failed ? (rs_moves_files){0} : read;
}

/* A project's clips are listed by the rigs' format, as they were written. */
static rs_project_files without_projects(rs_project_files files) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < files.count; i++) {
    if (!files.items[i]->is_pack) files.items[kept++] = files.items[i];
  }
  files.count = kept;
  return files;
}

rs_moves_files rs_moves_context_files(rs_engine *engine, rs_project *project) {
  rs_moves_files all = read_files(&engine->scratch, without_projects(rs_files_of(engine, project, &rs_moves_format)));
  rs_moves_files context = {0};
  for (uint32_t i = 0; i < all.count; i++) {
    if (all.items[i]->file->context) RS_PUSH(&engine->scratch, &context, all.items[i]);
  }
  return context;
}

rs_moves_stack rs_stack_moves_files(rs_sink *sink, rs_project_files files) {
  return rs_stack_moves(sink, sink->arena, read_files(sink->arena, files));
}

static void check(rs_survey *survey, rs_project_files files) {
  rs_moves_stack stack = rs_stack_moves_files(&survey->sink, files);
  if (survey->sink.arena->heap->failed) return;
  rs_check_moves(&survey->sink, &stack);
  for (uint32_t i = 0; i < stack.files.count; i++) {
    const rs_moves_file *file = stack.files.items[i].file;
    if (file->file->context) continue;
    survey->files++;
    if (file->kind == RS_MOVES_COMPAT) {
      RS_PUSH(survey->sink.arena, &survey->verdicts, (rs_verdict_row){file->file, rs_verdict(&stack.files.items[i])});
    }
  }
  for (uint32_t i = 0; i < files.count; i++) {
    const rs_saved_pack *pack = files.items[i]->is_pack ? rs_pack_of(files.items[i]) : NULL;
    if (!pack) continue;
    rs_append_findings(&survey->sink, pack->sink.found);
    survey->files -= pack->count; /* The project is one file, and has been counted. */
  }
}

static void list_broken(rs_survey *survey, rs_project_files files) {
  rs_moves_stack stack = rs_stack_moves_files(&survey->sink, without_projects(files));
  for (uint32_t i = 0; i < stack.descriptions.count; i++) rs_list_if_broken(survey, stack.descriptions.items[i]->file);
  for (uint32_t i = 0; i < stack.files.count; i++) rs_list_if_broken(survey, stack.files.items[i].file->file);
}

/* A file that the game skips for a slip that Rigsmith can read past still has clips to look at. */
static void list_clips(rs_survey *survey, rs_project_files files) {
  rs_arena *arena = survey->sink.arena;
  rs_moves_stack stack = rs_stack_moves_files(&survey->sink, without_projects(files));
  for (uint32_t i = 0; i < stack.files.count; i++) {
    const rs_moves_file *file = stack.files.items[i].file;
    if (file->kind != RS_MOVES_ANIMATIONS || file->file->context || stack.files.items[i].hidden_by) continue;
    rs_list_if_broken(survey, file->file);
    for (uint32_t k = 0; k < file->clips.count; k++) {
      const rs_moves_clip *winner = rs_find_moves_clip(&stack, file->clips.items[k]->name);
      if (winner && winner->file != file) continue;
      RS_PUSH(arena, &survey->clips,
              (rs_found_clip){.file = file->file, .source = file->clips.items[k], .dialect = &rs_moves_dialect});
    }
  }
}

/* All the packs together are one subject, as they are for one player in the game. */
static void list_playables(rs_survey *survey, rs_project_files files) {
  rs_moves_files *read = RS_NEW(survey->sink.arena, rs_moves_files);
  if (!read) return;
  *read = read_files(survey->sink.arena, files);
  uint32_t i = 0;
  while (i < read->count && (!rs_is_moves_content(read->items[i]) || read->items[i]->file->context)) i++;
  if (i < read->count) {
    RS_PUSH(survey->sink.arena, &survey->playables,
            (rs_playable){.name = rs_str_of("punchy_moves:player"), .source = read});
  }
}

static void *open_player(rs_stage *stage, const void *source) {
  return rs_open_moves_player(stage, *(const rs_moves_files *)source);
}

const rs_format rs_moves_format = {
    .claims = rs_is_moves_file,
    .check = check,
    .list_broken = list_broken,
    .list_clips = list_clips,
    .player = &rs_moves_player,
    .list_playables = list_playables,
    .open_player = open_player,
};

const rs_json *rs_read_options(rs_engine *engine, const char *json) {
  rs_source source = {.text = rs_str_of(*json ? json : "{}")};
  const rs_json *root = rs_json_parse(&(rs_sink){.arena = &engine->scratch, .source = &source}, &engine->scratch).root;
  if (rs_json_is(root, RS_JSON_OBJECT)) return root;
  rs_bad_call(engine, "The options must be an object");
  return NULL;
}

rs_status rs_moves_reference(rs_engine *engine) {
  rs_begin(engine);
  rs_write_moves_reference(&engine->reply, &engine->scratch);
  return rs_end(engine, RS_OK);
}

rs_status rs_moves_schema(rs_engine *engine) {
  rs_begin(engine);
  rs_write_moves_schema(&engine->reply, &engine->scratch);
  return rs_end(engine, RS_OK);
}

/* ---- Expressions ---- */

static const rs_json *find_input(const rs_json *inputs, rs_str name) {
  const rs_json *found = NULL;
  RS_EACH_CHILD (input, inputs) {
    if (rs_str_equal_any_case(rs_json_key(input), name)) found = input;
  }
  return found;
}

static float input_value(const void *inputs, rs_str name) {
  const rs_json *input = find_input(inputs, name);
  float value = input ? (float)input->as.number : 0;
  return rs_str_has_prefix(name, "varb.") ? (float)(value != 0) : value;
}

static void write_unread_inputs(rs_writer *reply, rs_moves_expression expression, const rs_json *inputs) {
  rs_write_open(reply, "unused", '[');
  RS_EACH_CHILD (input, inputs) {
    uint32_t i = 0;
    while (i < expression.count && !rs_str_equal_any_case(expression.items[i].name, rs_json_key(input))) i++;
    if (i == expression.count) rs_write_string(reply, NULL, rs_json_key(input));
  }
  rs_write_close(reply, ']');
}

static rs_status evaluate(rs_engine *engine, rs_str text, const rs_json *inputs, uint32_t seed) {
  RS_EACH_CHILD (input, inputs) {
    if ((input->type == RS_JSON_NUMBER && fabs(input->as.number) <= (double)FLT_MAX) || input->type == RS_JSON_BOOL) {
      continue;
    }
    return rs_fail(engine, RS_BAD_CALL,
                   rs_str_format(&engine->scratch, "Cannot set \"%.*s\" to that", RS_SHOW(rs_json_key(input))),
                   rs_str_of("The expressions of Moves have only numbers, true and false"), NULL);
  }
  rs_file file = {.source = {rs_str_of("expression"), text}};
  rs_sink sink = {.arena = &engine->scratch, .source = &file.source};
  rs_moves_context context = {.field = RS_IN_ANY_FIELD, .fallback = "the game uses the field's default"};
  rs_moves_expression expression = rs_moves_parse(&sink, &engine->scratch, text, context);
  float signals[RS_SIGNAL_COUNT];
  for (size_t i = 0; i < RS_SIGNAL_COUNT; i++) signals[i] = input_value(inputs, rs_str_of(rs_signals[i].name));
  float value = rs_moves_evaluate(expression, &(rs_moves_names){signals, input_value, inputs, seed});
  bool fails = false;
  for (uint32_t i = 0; i < sink.found.count; i++) fails |= sink.found.items[i].rule == RS_RULE_MOVES_FAILED_EXPRESSION;
  if (fails || !rs_is_finite(value)) {
    return rs_fail(engine, RS_BAD_CONTENT,
                   rs_str_of(fails ? "The expression fails" : "The expression fails, because its value is not finite"),
                   (rs_str){0}, &sink.found);
  }
  rs_write_open(&engine->reply, NULL, '{');
  rs_write_float(&engine->reply, "value", value);
  write_unread_inputs(&engine->reply, expression, inputs);
  rs_write_diagnostics(&engine->reply, "diagnostics", &engine->scratch, sink.found);
  rs_write_close(&engine->reply, '}');
  return RS_OK;
}

rs_status rs_moves_eval(rs_engine *engine, const char *text, const char *inputs, uint32_t seed) {
  rs_begin(engine);
  const rs_json *values = rs_read_options(engine, inputs);
  return rs_end(engine, values ? evaluate(engine, rs_str_of(text), values, seed) : RS_BAD_CALL);
}
