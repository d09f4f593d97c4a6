#include "api/engine.h"

#include "base/limits.h"

/* A handle is an index and a generation. A slot whose generations are used up is not used again. */
enum { HANDLE_SLOTS = 1 << 21, GENERATIONS = 1 << 10 };

static const char NO_MEMORY[] =
    "{\"message\":\"There is not enough memory for this\",\"help\":\"It is past a limit of Rigsmith or of this "
    "machine. Ask for less at once\"}";

static void clear_scratch(rs_engine *engine) {
  if (engine->scratch.blocks) rs_arena_release(&engine->scratch);
  engine->scratch.next = (char *)engine->first_scratch;
  engine->scratch.room = RS_SMALLEST_BLOCK > 0 ? sizeof engine->first_scratch : 0;
}

rs_engine *rs_engine_create(const rs_options *options) {
  rs_options given = options ? *options : (rs_options){0};
  rs_heap heap = {given.allocate,
                  given.release,
                  given.context,
                  given.max_memory_bytes ? given.max_memory_bytes : (size_t)RS_MOST_MEMORY_MIB << 20,
                  0,
                  false};
  rs_engine *engine = rs_heap_take(&heap, sizeof *engine);
  if (!engine) return NULL;
  /* A JSON node counts the bytes of a string in 29 bits. */
  size_t largest = (size_t)RS_MOST_FILE_MIB << 20;
  *engine =
      (rs_engine){.heap = heap, .max_reply_bytes = (uint32_t)RS_MOST_REPLY_MIB << 20, .max_steps = given.max_steps};
  engine->max_file_bytes = given.max_file_bytes && given.max_file_bytes < largest ? given.max_file_bytes : largest;
  engine->arena.heap = engine->scratch.heap = engine->reply.heap = &engine->heap;
  return engine;
}

void rs_engine_destroy(rs_engine *engine) {
  if (!engine) return;
  for (uint32_t i = 0; i < engine->handles.count; i++) {
    rs_object *object = engine->handles.items[i].object;
    if (object) object->destroy(object);
  }
  rs_arena_release(&engine->arena);
  rs_writer_release(&engine->reply);
  rs_heap heap = engine->heap;
  rs_heap_give(&heap, engine, sizeof *engine);
}

void rs_begin(rs_engine *engine) {
  engine->heap.failed = false;
  engine->reply.length = 0;
}

static void limit_reply(rs_engine *engine) {
  if (engine->reply.length > engine->max_reply_bytes) engine->heap.failed = true;
}

rs_status rs_end(rs_engine *engine, rs_status status) {
  limit_reply(engine);
  clear_scratch(engine);
  return engine->heap.failed ? RS_NO_MEMORY : status;
}

const char *rs_reply(const rs_engine *engine) {
  return engine->heap.failed ? NO_MEMORY : engine->reply.text ? engine->reply.text : "";
}

uint32_t rs_reply_length(const rs_engine *engine) {
  return engine->heap.failed ? (uint32_t)strlen(NO_MEMORY) : engine->reply.length;
}

rs_status rs_fail(rs_engine *engine, rs_status status, rs_str message, rs_str help, const rs_diagnostics *findings) {
  rs_writer *reply = &engine->reply;
  rs_write_open(reply, NULL, '{');
  rs_write_string(reply, "message", message);
  if (help.length > 0) rs_write_string(reply, "help", help);
  if (findings) rs_write_diagnostics(reply, "diagnostics", &engine->scratch, *findings);
  if (status == RS_BAD_CONTENT) rs_write_raw(reply, "content", rs_str_of("true"));
  rs_write_close(reply, '}');
  return status;
}

rs_status rs_bad_call(rs_engine *engine, const char *message) {
  return rs_fail(engine, RS_BAD_CALL, rs_str_of(message), (rs_str){0}, NULL);
}

rs_status rs_adopt(rs_engine *engine, rs_object *object) {
  limit_reply(engine);
  if (!engine->first_free && engine->handles.count == HANDLE_SLOTS) engine->heap.failed = true;
  if (!engine->heap.failed && !engine->first_free &&
      RS_PUSH(&engine->arena, &engine->handles, (rs_handle_slot){.generation = 1})) {
    engine->first_free = engine->handles.count;
  }
  if (engine->heap.failed) {
    object->destroy(object);
    return RS_NO_MEMORY;
  }
  uint32_t index = engine->first_free - 1;
  rs_handle_slot *slot = &engine->handles.items[index];
  engine->first_free = slot->next_free;
  slot->object = object;
  return (rs_handle)(slot->generation * HANDLE_SLOTS + index);
}

static rs_handle_slot *slot_of(const rs_engine *engine, rs_handle handle) {
  uint32_t index = (uint32_t)handle % HANDLE_SLOTS;
  rs_handle_slot *slot = index < engine->handles.count ? &engine->handles.items[index] : NULL;
  return slot && slot->object && slot->generation == (uint32_t)handle / HANDLE_SLOTS ? slot : NULL;
}

static rs_status refuse_handle(rs_engine *engine) {
  return rs_bad_call(engine, "This has been disposed of, and cannot be used any more");
}

rs_object *rs_lookup(rs_engine *engine, rs_handle handle, void (*destroy)(rs_object *)) {
  rs_handle_slot *slot = slot_of(engine, handle);
  if (slot && slot->object->destroy == destroy) return slot->object;
  refuse_handle(engine);
  return NULL;
}

rs_status rs_release(rs_engine *engine, rs_handle handle) {
  rs_begin(engine);
  rs_handle_slot *slot = slot_of(engine, handle);
  if (!slot) return rs_end(engine, refuse_handle(engine));
  slot->object->destroy(slot->object);
  slot->object = NULL;
  if (++slot->generation < GENERATIONS) {
    slot->next_free = engine->first_free;
    engine->first_free = (uint32_t)(slot - engine->handles.items) + 1;
  }
  return rs_end(engine, RS_OK);
}

rs_status rs_list_rules(rs_engine *engine) {
  rs_begin(engine);
  rs_writer *reply = &engine->reply;
  rs_write_open(reply, NULL, '[');
  for (const rs_rule_row *rule = rs_rules; rule < rs_rules + RS_RULE_COUNT; rule++) {
    rs_write_open(reply, NULL, '{');
    rs_write_string(reply, "name", rs_str_of(rule->name));
    rs_write_string(reply, "severity", rs_str_of(rs_severity_name(rule->severity)));
    rs_write_string(reply, "summary", rs_str_of(rule->summary));
    rs_write_close(reply, '}');
  }
  rs_write_close(reply, ']');
  return rs_end(engine, RS_OK);
}

rs_status rs_nearest(rs_engine *engine, const char *word, const char *candidates) {
  rs_begin(engine);
  rs_speller speller = {.word = rs_str_of(word)};
  for (rs_str rest = rs_str_of(candidates); rest.length > 0;) rs_speller_offer(&speller, rs_str_split(&rest, '\n'));
  if (speller.best.length > 0) {
    rs_write_string(&engine->reply, NULL, speller.best);
  } else {
    rs_write_raw(&engine->reply, NULL, rs_str_of("null"));
  }
  return rs_end(engine, RS_OK);
}
