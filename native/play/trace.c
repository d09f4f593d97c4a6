#include "play/trace.h"

bool rs_emit(rs_trace *trace, const char *kind, rs_origin origin) {
  if (!trace->kept) return false;
  rs_occurrence event = {kind, trace->tick, trace->instance, trace->events.count, .origin = origin};
  return RS_PUSH(&trace->arena, &trace->events, event);
}

static rs_occurrence *last_event(rs_trace *trace) {
  return trace->events.count > 0 ? &trace->events.items[trace->events.count - 1] : NULL;
}

static rs_detail *add_detail(rs_trace *trace, rs_detail **list, rs_str name, rs_datum value) {
  while (*list) list = &(*list)->next;
  *list = RS_NEW(&trace->arena, rs_detail);
  if (*list) **list = (rs_detail){.name = name, .value = value};
  return *list;
}

void rs_with_text(rs_trace *trace, const char *field, rs_str text) {
  rs_occurrence *event = last_event(trace);
  if (event) add_detail(trace, &event->fields, rs_str_of(field), rs_text_datum(text));
}

void rs_with_number(rs_trace *trace, const char *field, float number) {
  rs_occurrence *event = last_event(trace);
  if (event) add_detail(trace, &event->fields, rs_str_of(field), rs_number_datum(number));
}

void rs_with_why(rs_trace *trace, const char *format, ...) {
  rs_occurrence *event = last_event(trace);
  if (!event) return;
  va_list arguments;
  va_start(arguments, format);
  event->why = rs_str_vformat(&trace->arena, format, arguments);
  va_end(arguments);
}

void rs_with_condition(rs_trace *trace, rs_str condition) {
  rs_occurrence *event = last_event(trace);
  if (event) event->condition = condition;
}

void rs_with_value(rs_trace *trace, rs_str name, rs_datum value) {
  rs_occurrence *event = last_event(trace);
  if (!event) return;
  rs_detail **list = event->values && trace->last_value ? &trace->last_value->next : &event->values;
  trace->last_value = add_detail(trace, list, name, value);
}

static int by_tick(const void *a, const void *b) {
  const rs_occurrence *first = a;
  const rs_occurrence *second = b;
  return first->tick != second->tick ? RS_ORDER(first->tick, second->tick) : RS_ORDER(first->number, second->number);
}

void rs_order_events(rs_trace *trace, uint32_t first) {
  if (first == trace->events.count) return;
  rs_sort(trace->events.items + first, trace->events.count - first, sizeof *trace->events.items, by_tick);
}

void rs_trace_stimulus(rs_trace *trace, rs_stimulus stimulus) {
  if (!trace->kept) return;
  stimulus.name = rs_str_copy(&trace->arena, stimulus.name);
  stimulus.value.text = rs_str_copy(&trace->arena, stimulus.value.text);
  RS_PUSH(&trace->arena, &trace->stimuli, stimulus);
}

/* ---- Activities ---- */

static bool continues(const rs_stretch *stretch, const rs_activity *now, uint32_t tick) {
  const rs_activity *then = &stretch->activity;
  return stretch->last + 1 == tick && then->take == now->take && rs_str_equal(then->name, now->name) &&
         rs_str_equal(then->lane, now->lane) && strcmp(then->kind, now->kind) == 0;
}

/* Activities mostly keep their order from tick to tick. So the open stretches are moved into that order, and each is
 * found at the first try. */
void rs_trace_activities(rs_trace *trace, rs_activities activities) {
  while (trace->open.count <= trace->instance) {
    if (!RS_PUSH(&trace->arena, &trace->open, (rs_indexes){0})) return;
  }
  rs_indexes *open = &trace->open.items[trace->instance];
  for (uint32_t i = 0; i < activities.count; i++) {
    const rs_activity *activity = &activities.items[i];
    uint32_t at = i;
    while (at < open->count && !continues(&trace->stretches.items[open->items[at]], activity, trace->tick)) at++;
    if (at == open->count) {
      rs_stretch begun = {.activity = *activity, .instance = trace->instance, .first = trace->tick};
      if (!RS_PUSH(&trace->arena, &trace->stretches, begun)) return;
      if (!RS_PUSH(&trace->arena, open, trace->stretches.count - 1)) return;
    }
    uint32_t index = open->items[at];
    open->items[at] = open->items[i];
    open->items[i] = index;
    trace->stretches.items[index].last = trace->tick;
  }
  open->count = activities.count;
}

/* ---- As JSON ---- */

void rs_write_datum(rs_writer *writer, rs_str key, rs_datum value) {
  rs_write_key(writer, key);
  if (value.is_text) {
    rs_write_string(writer, NULL, value.text);
  } else {
    rs_write_float(writer, NULL, value.number);
  }
}

void rs_write_origin(rs_writer *writer, rs_origin origin) {
  if (origin.line == 0) return;
  rs_write_string(writer, "file", origin.file);
  rs_write_count(writer, "line", origin.line);
}

void rs_write_fields(rs_writer *writer, const rs_detail *fields) {
  for (; fields; fields = fields->next) rs_write_datum(writer, fields->name, fields->value);
}

void rs_write_event(rs_writer *writer, const rs_occurrence *event, bool numbered) {
  rs_write_open(writer, NULL, '{');
  rs_write_count(writer, "tick", event->tick);
  if (numbered) rs_write_count(writer, "instance", event->instance);
  rs_write_string(writer, "kind", rs_str_of(event->kind));
  rs_write_fields(writer, event->fields);
  if (event->why.length > 0) rs_write_string(writer, "why", event->why);
  if (event->condition.length > 0) rs_write_string(writer, "condition", event->condition);
  if (event->values) {
    rs_write_open(writer, "values", '{');
    rs_write_fields(writer, event->values);
    rs_write_close(writer, '}');
  }
  rs_write_origin(writer, event->origin);
  rs_write_close(writer, '}');
}
