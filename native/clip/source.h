/* A clip as it was written, with its dialect resolved. It keeps places, for checking. */
#ifndef RS_CLIP_SOURCE_H
#define RS_CLIP_SOURCE_H

#include "clip/easing.h"
#include "molang/script.h"

typedef enum { RS_POSITION, RS_ROTATION, RS_SCALE, RS_CHANNELS } rs_channel;
typedef enum { RS_PLAY_ONCE, RS_PLAY_LOOP, RS_PLAY_HOLD } rs_loop_mode;

static inline float rs_rest_value(rs_channel channel) { return channel == RS_SCALE ? 1 : 0; }

typedef struct rs_term rs_term;
struct rs_term {
  const rs_expression *expression;
  rs_term *next;
};

/* Each axis is its number plus its terms. Only a rotation written as a list of axes has more than one of them. */
typedef struct {
  float numbers[3];
  rs_term *terms[3];
} rs_vector;

typedef struct {
  float time;
  rs_span span;
  const rs_vector *pre;
  const rs_vector *post;
  bool arrives_at_rest; /* The segment before this key ends at the rest value, not at `pre`. */
  rs_motion motion;     /* Of the segment that leaves this key. */
  rs_formula argument;  /* Of that motion. */
} rs_key;
typedef RS_LIST(rs_key) rs_keys;

typedef struct {
  rs_str name;
  rs_span span;
  bool rotates_with_entity;
  rs_keys channels[RS_CHANNELS]; /* In time order. A channel without keyframes has one key, at 0. */
} rs_bone_source;

typedef enum {
  RS_ENTRY_COMMAND,
  RS_ENTRY_EVENT,
  RS_ENTRY_MOLANG,
  RS_ENTRY_TEXT, /* For the host's own code. */
  RS_ENTRY_SOUND,
  RS_ENTRY_PARTICLE,
} rs_entry_kind;

/* Something that a timeline or a state sets off. */
typedef struct {
  rs_entry_kind kind;
  rs_span span;
  rs_str text; /* As written; of a sound or particle, its short name. */
  const rs_expression *expression;
} rs_entry;
typedef RS_LIST(rs_entry) rs_entries;

typedef struct {
  float time;
  rs_span span;
  rs_entries entries;
} rs_event;

typedef struct {
  rs_str name;
  const rs_json *json;
  rs_loop_mode loop;
  float length; /* 0: it has none. */
  const rs_json *written_length;
  bool overrides;
  rs_formula clock;
  rs_formula weight;
  rs_formula start_delay;
  rs_formula loop_delay;
  RS_LIST(rs_bone_source) bones;
  RS_LIST(rs_event) events; /* Particles, sounds, then the timeline; each in file order. */
  rs_mentions mentions;
} rs_clip_source;
typedef RS_LIST(const rs_clip_source *) rs_clip_sources;

#endif
