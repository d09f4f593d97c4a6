/* A clip as it was written, with its dialect resolved. It keeps places, for checking. */
#ifndef RS_CLIP_SOURCE_H
#define RS_CLIP_SOURCE_H

#include "base/matrix.h"
#include "clip/easing.h"
#include "molang/script.h"

typedef enum { RS_POSITION, RS_ROTATION, RS_SCALE, RS_CHANNELS } rs_channel;
typedef enum { RS_PLAY_ONCE, RS_PLAY_LOOP, RS_PLAY_HOLD } rs_loop_mode;
extern const char *const rs_loop_mode_names[3];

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

/* The inner control points of a Bezier segment on one axis. */
typedef struct {
  float leaving_time, arriving_time;   /* From 0 at the start of the segment to 1 at its end. */
  float leaving_value, arriving_value; /* Added to the value at its start, and at its end. */
} rs_handles;

/* What an editor's curves have beyond those of an animation file. */
typedef struct {
  rs_handles handles[3];
  /* A Catmull-Rom segment's neighbours, where they are not the keys on either side. */
  const rs_vector *before;
  const rs_vector *after;
} rs_key_shape;

typedef struct {
  float time;
  rs_span span;
  const rs_vector *pre;
  const rs_vector *post;
  bool arrives_at_rest;      /* The segment before this key ends at the rest value, not at `pre`. */
  rs_motion motion;          /* Of the segment that leaves this key. */
  rs_formula argument;       /* Of that motion. */
  const rs_key_shape *shape; /* Of that segment. Only a Bezier one must have it. */
} rs_key;
typedef RS_LIST(rs_key) rs_keys;

typedef struct {
  rs_str name;
  rs_span span;
  bool rotates_with_entity;
  bool spherical; /* Between keys it turns the short way round one axis, as quaternions do, and not angle by angle. */
  rs_vec3 rest_rotation;         /* What the keys of a spherical bone are added to. */
  rs_keys channels[RS_CHANNELS]; /* In time order. A channel without keyframes has one key, at 0. */
} rs_bone_source;

static inline bool rs_has_tracks(const rs_bone_source *bone) {
  return bone->channels[RS_POSITION].count || bone->channels[RS_ROTATION].count || bone->channels[RS_SCALE].count;
}

typedef enum {
  RS_ENTRY_COMMAND,
  RS_ENTRY_EVENT,
  RS_ENTRY_MOLANG,
  RS_ENTRY_TEXT,    /* For the host's own code. */
  RS_ENTRY_REFUSED, /* The game cannot run it there, which has been reported. */
  RS_ENTRY_SOUND,
  RS_ENTRY_PARTICLE,
} rs_entry_kind;

/* Something that a timeline or a state sets off. */
typedef struct {
  rs_entry_kind kind;
  rs_span span;
  rs_str text; /* As written; of a sound or particle, its short name. */
  const rs_expression *expression;
  rs_str locator; /* Of a sound or particle; may be empty. */
  bool unbound;   /* A particle that stays where it starts, and does not follow the entity. */
} rs_entry;
typedef RS_LIST(rs_entry) rs_entries;

/* As written. Of a Molang block that spans several entries, all of them. */
static inline rs_str rs_entry_text(const rs_entry *entry) {
  return entry->kind == RS_ENTRY_MOLANG && entry->expression ? entry->expression->text : entry->text;
}

typedef struct {
  float time;
  rs_span span;
  rs_entries entries;
} rs_event;

/* What a query gives while the caller has no value for it. */
typedef struct {
  const rs_expression *query;
  const rs_expression *value;
} rs_stand_in;
typedef RS_LIST(rs_stand_in) rs_stand_ins;

typedef struct {
  rs_str name;
  const rs_json *json;
  rs_loop_mode loop;
  float length; /* 0: it has none. */
  const rs_json *written_length;
  float key_window;       /* Unless 0, a key shows `pre` up to this many seconds either side of it, as in Blockbench. */
  rs_stand_ins stand_ins; /* Each may read those before it. */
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
