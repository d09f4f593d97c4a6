/* What happened in a run, in order. */
#ifndef RS_PLAY_TRACE_H
#define RS_PLAY_TRACE_H

#include "base/map.h"
#include "json/writer.h"

/* A place that outlives its file. See rs_origin_of. */
typedef struct {
  rs_str file;
  uint32_t line; /* 0: there is no place. */
} rs_origin;

/* The value of an input, or of a field of an event. */
typedef struct {
  rs_str text;
  float number;
  bool is_text;
} rs_datum;

static inline rs_datum rs_text_datum(rs_str text) { return (rs_datum){.text = text, .is_text = true}; }
static inline rs_datum rs_number_datum(float number) { return (rs_datum){.number = number}; }

typedef struct rs_detail rs_detail;
struct rs_detail {
  rs_str name;
  rs_datum value;
  rs_detail *next;
};

typedef struct {
  const char *kind;
  uint32_t tick;
  uint32_t instance;
  uint32_t number; /* How many were emitted before it. */
  rs_origin origin;
  rs_detail *fields; /* What a scenario can expect. */
  rs_str why;
  rs_str condition;  /* The formula that caused it, if one did, */
  rs_detail *values; /* and what that read. Or the values that it has changed. */
} rs_occurrence;

/* An input that was set, or a step that was done. */
typedef struct {
  uint32_t tick;
  uint32_t instance; /* Or RS_EVERY_INSTANCE. */
  bool is_step;
  rs_str name; /* Of a step, its whole text. */
  rs_datum value;
} rs_stimulus;

/* Something that is going on: a controller in a state, or a clip that plays. */
typedef struct {
  const char *kind; /* "state" or "clip". */
  rs_str lane;      /* Whose it is: a controller, an action, a layer. The HTML page gives each lane its rows. */
  rs_str name;
  float time; /* In seconds. */
  float weight;
  uint32_t take; /* A different number tells that the same thing has started anew. */
} rs_activity;
typedef RS_LIST(rs_activity) rs_activities;

/* The ticks through which an activity went on. */
typedef struct {
  rs_activity activity;
  uint32_t instance;
  uint32_t first;
  uint32_t last;
} rs_stretch;

/* Ready to use once `arena.heap` and `kept` are set and the rest is zero. */
typedef struct {
  rs_arena arena;
  bool kept;         /* Otherwise nothing is recorded, and nothing is allocated. */
  uint32_t tick;     /* The one in hand; between ticks, the next. */
  uint32_t instance; /* The one in hand. */
  RS_LIST(rs_occurrence) events;
  rs_detail *last_value; /* The one that was added last. A condition may read thousands. */
  RS_LIST(rs_stimulus) stimuli;
  RS_LIST(rs_stretch) stretches;
  RS_LIST(rs_indexes) open; /* For each instance, its stretches that reach the last tick. */
} rs_trace;

/* Adds an event at the tick and for the instance in hand. False when no trace is kept; the caller then skips the
 * calls below. The kind "error" makes the command exit with 1, and "skipped" marks what is not simulated. */
bool rs_emit(rs_trace *trace, const char *kind, rs_origin origin);

/* These add to the last event. They borrow their texts, which must last as long as the trace: make a new one in the
 * trace's arena. Most kinds have the field "text", which the output shows first. */
void rs_with_text(rs_trace *trace, const char *field, rs_str text);
void rs_with_number(rs_trace *trace, const char *field, float number);
/* What caused it, as a phrase without a capital or a full stop: "the timeline reached 0.2 s". */
void rs_with_why(rs_trace *trace, const char *format, ...) RS_PRINTF(2);
void rs_with_condition(rs_trace *trace, rs_str condition);
void rs_with_value(rs_trace *trace, rs_str name, rs_datum value);

/* The rest is for whoever drives a player. */

/* Puts the events from index `first` on in the order of their ticks. */
void rs_order_events(rs_trace *trace, uint32_t first);
/* Copies the texts. */
void rs_trace_stimulus(rs_trace *trace, rs_stimulus stimulus);
/* Records what the instance in hand was doing in the tick in hand. */
void rs_trace_activities(rs_trace *trace, rs_activities activities);

void rs_write_datum(rs_writer *writer, rs_str key, rs_datum value);
void rs_write_origin(rs_writer *writer, rs_origin origin);
void rs_write_fields(rs_writer *writer, const rs_detail *fields);
/* `numbered` adds the instance. */
void rs_write_event(rs_writer *writer, const rs_occurrence *event, bool numbered);

#endif
