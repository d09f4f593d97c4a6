/* Animation controllers as they were written. */
#ifndef RS_BEDROCK_CONTROLLER_H
#define RS_BEDROCK_CONTROLLER_H

#include "clip/reader.h"

#define RS_NO_STATE UINT32_MAX
/* The format_version from which a controller enters its initial state before it tests a transition. */
#define RS_SINCE_INITIAL_ENTRY RS_VERSION(1, 18, 10)

/* One animation or controller that a state or an entity plays. */
typedef struct {
  rs_str name; /* The entity's short name for it. */
  rs_span span;
  rs_formula weight;
} rs_play;
typedef RS_LIST(rs_play) rs_plays;

typedef struct {
  const rs_json *json; /* Its key is the name of the target. */
  uint32_t target;     /* The index of a state, or RS_NO_STATE. */
  rs_formula condition;
} rs_transition;

typedef struct {
  float input;
  float output;
} rs_curve_point;
typedef RS_LIST(rs_curve_point) rs_curve_points; /* In file order. */

typedef struct {
  rs_str name; /* "variable.name" */
  rs_formula input;
  rs_curve_points remap;
} rs_state_variable;

typedef struct {
  rs_str name;
  rs_span span;
  rs_plays plays;
  RS_LIST(rs_transition) transitions;
  RS_LIST(rs_state_variable) variables;
  rs_entries on_entry;
  rs_entries on_exit;
  rs_entries effects;
  rs_curve_points fade; /* Seconds since the state was left, to its weight. */
  bool shortest_path;
  bool misread; /* It may have been meant to have more transitions or animations. */
  uint32_t first_mention;
  uint32_t mention_end;
} rs_state;

typedef struct {
  rs_str id;
  const rs_json *json;
  rs_version format;
  RS_LIST(rs_state) states;
  uint32_t initial;
  rs_mentions mentions;
} rs_controller;
typedef RS_LIST(const rs_controller *) rs_controllers;

/* Whether a command, with or without its slash, only shows something and so changes nothing that Molang reads. */
bool rs_only_shows(rs_str command);

rs_controllers rs_read_controller_file(rs_reader reader, const rs_json *root);
/* Reads a state's "animations" or an entity's "animate". `list` may be NULL. */
rs_plays rs_read_plays(const rs_reader *reader, const rs_json *list);

/* Finds the initial state and the transitions' targets, and checks the graph that they make. */
void rs_connect_states(const rs_reader *reader, rs_controller *controller, const rs_json *initial);

#endif
