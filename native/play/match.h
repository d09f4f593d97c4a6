/* Finds the events of a trace that an expectation describes, and those that come nearest. */
#ifndef RS_PLAY_MATCH_H
#define RS_PLAY_MATCH_H

#include "play/scenario.h"

/* The events of a finished run by the values that they have, so that an expectation need not go through them all. */
typedef struct {
  const rs_trace *trace;
  rs_indexes all;
  rs_map by_value; /* To an rs_indexes, in the order of the trace. */
} rs_event_index;

/* Leaves out what an action has set off after the last tick. */
rs_event_index rs_index_events(rs_arena *arena, const rs_playback *playback);

enum { RS_MOST_SEEN = 5 };

typedef struct {
  uint32_t matches;
  /* In the order of the trace: the first matches, or else the events that differ least and are nearest in time. */
  const rs_occurrence *seen[RS_MOST_SEEN];
  uint32_t seen_count;
  uint32_t other_tick; /* Unless 0, the nearest tick of an event that differs in nothing else. */
} rs_sighting;

rs_sighting rs_find_matches(const rs_event_index *index, const rs_expectation *wanted);
/* For an expectation that has no match. */
rs_sighting rs_find_near_misses(const rs_event_index *index, const rs_expectation *wanted);

#endif
