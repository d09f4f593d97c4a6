/* A behavior entity's events, and the component groups and properties that they change, as they run. */
#ifndef RS_BEDROCK_SIMULATOR_BEHAVIOR_H
#define RS_BEDROCK_SIMULATOR_BEHAVIOR_H

#include "bedrock/simulator/actor.h"

typedef struct {
  uint32_t group;
  float value;
} rs_grant;

/* A component that Molang or a filter can see. */
typedef struct {
  const rs_slot *query; /* NULL when only has_component sees it. */
  bool valued;          /* The query gives its "value", and not whether it is there. */
  uint32_t presence;    /* The register that tells whether it is there. */
  uint32_t index;
  RS_LIST(rs_grant) grants;
} rs_component;

/* The first group is the entity's own "components". */
typedef struct {
  rs_str name;
  RS_LIST(rs_component *) components;
  rs_str timer_event; /* What its minecraft:timer would fire. */
} rs_component_group;

typedef struct {
  rs_str name;
  const rs_slot *query;  /* NULL on a client that it is not synced to, */
  const rs_slot *exists; /* and so is this, of query.has_property. */
  float key;             /* Its name, as a string of the scope. */
  uint32_t place;        /* Its register. */
  enum { RS_BOOL_PROPERTY, RS_INT_PROPERTY, RS_FLOAT_PROPERTY, RS_ENUM_PROPERTY } type;
  float least;
  float most;
  rs_floats choices; /* Of an enum, as strings of the scope. */
  rs_script first;
} rs_property;

typedef struct rs_filter rs_filter;
struct rs_filter {
  enum { RS_ALL_OF, RS_ANY_OF, RS_NONE_OF, RS_TEST } kind;
  rs_filter *first;
  rs_filter *next;
  /* A test compares a register with a value. The register of one that cannot be known is unset until it is given. */
  uint32_t place;
  rs_op comparison;
  float value;
  rs_str name; /* Of the input that decides it. */
  rs_origin origin;
};

typedef enum {
  RS_DO_ALL,         /* Its children, in order. */
  RS_DO_ONE,         /* One of its children, by their weights. */
  RS_DO_FIRST_VALID, /* The first of its children whose filter holds. */
  RS_DO_ADD,
  RS_DO_REMOVE,
  RS_DO_SET,
  RS_DO_TRIGGER,
  RS_DO_COMMAND,
  RS_DO_NOTHING, /* It is not simulated, for the reason in `trouble`. */
} rs_response_kind;

/* A part of what an event does. */
typedef struct rs_response rs_response;
struct rs_response {
  rs_response_kind kind;
  const rs_filter *filter; /* May be NULL. */
  float weight;
  rs_response *first;
  rs_response *next;
  uint32_t index; /* Of the group or the property. */
  rs_cue cue;     /* Its text and its place; the value to set; the event to trigger. */
  const char *trouble;
};

struct rs_behavior_event {
  rs_str name;
  rs_origin origin;
  uint32_t complaint;
  rs_response *response;
};

struct rs_behavior {
  rs_map events; /* From a name to its rs_behavior_event. */
  rs_strs event_names;
  RS_LIST(rs_component *) components;
  RS_LIST(rs_component_group) groups;
  rs_property *properties;
  uint32_t property_count;
  rs_map unknowns; /* From the name of a filter's input to its register. */
  rs_strs unknown_names;
};

#endif
