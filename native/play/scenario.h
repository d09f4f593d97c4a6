/* Scenario files: what to play, what to do to it, and what must happen. */
#ifndef RS_PLAY_SCENARIO_H
#define RS_PLAY_SCENARIO_H

#include "play/playback.h"

enum { RS_SCENARIO_VERSION = 1 };

typedef struct {
  rs_stimulus stimulus;
  rs_span span;
} rs_scenario_step;

typedef struct {
  const rs_json *json;
  uint32_t tick; /* 0: any. */
  rs_str kind;   /* Empty: any. */
  rs_detail *fields;
  rs_detail *values;
  bool counted; /* Otherwise one or more events must match. */
  uint32_t count;
} rs_expectation;

typedef struct {
  const rs_json *packs;
  const rs_json *entity;      /* May be NULL, */
  const rs_json *side;        /* and so may this, */
  const rs_json *description; /* and this. */
  const rs_json *length;      /* Of "ticks". */
  uint32_t ticks;
  uint32_t seed;
  RS_LIST(rs_scenario_step) steps; /* In the order in which they are taken. */
  RS_LIST(rs_expectation) expectations;
} rs_scenario;

/* The result lives in the sink's arena, and can only be played if no error was reported. */
rs_scenario rs_read_scenario(rs_sink *sink, const rs_json *root);

/* Plays a scenario from its start. False when the subject cannot take a step or give an expected event, which is
 * reported. */
bool rs_play_scenario(rs_sink *sink, const rs_scenario *scenario, rs_playback *playback);
/* Reports each expectation that the run missed, and writes for each in turn what was expected and what was seen. */
void rs_judge_scenario(rs_sink *sink, const rs_scenario *scenario, const rs_playback *playback, rs_writer *writer);

/* NULL when the player has no such kind of event. */
const rs_event_form *rs_find_event_form(const rs_player_type *type, rs_str kind);

#endif
