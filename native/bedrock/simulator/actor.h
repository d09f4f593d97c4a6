/* One side of an entity as it runs, with all that it plays: immutable, and shared by its instances. */
#ifndef RS_BEDROCK_SIMULATOR_ACTOR_H
#define RS_BEDROCK_SIMULATOR_ACTOR_H

#include "bedrock/stack.h"
#include "clip/clip.h"
#include "play/player.h"

/* Clocks count microseconds, so that twenty ticks are exactly a second, however long the run. */
typedef int64_t rs_micros;
enum { RS_MICROS_PER_SECOND = 1000000, RS_TICK = RS_MICROS_PER_SECOND / RS_TICKS_PER_SECOND };

rs_micros rs_micros_of(float seconds);
static inline float rs_seconds_of(rs_micros time) { return (float)((double)time / RS_MICROS_PER_SECOND); }

/* A formula. */
typedef struct {
  const rs_program *program; /* NULL when it is `number`. */
  float number;
} rs_script;

typedef struct {
  uint32_t offset;
  uint32_t line;
} rs_site_line;

/* Where a program was written. */
typedef struct {
  rs_str text;
  rs_origin origin;
  RS_LIST(rs_site_line) later_lines; /* Of a list of strings, where each begins. */
  rs_str flaw;
  uint32_t flaw_line;
  RS_LIST(const rs_slot *) reads; /* The queries and variables that it names, each once. */
} rs_site;

typedef struct rs_behavior_event rs_behavior_event;

/* What a timeline or a state sets off. */
typedef struct {
  rs_entry_kind kind;
  rs_micros time; /* In a timeline. */
  rs_str text;
  rs_str id; /* What the short name of a sound or particle stands for. */
  rs_origin origin;
  rs_script script;
  rs_str event_name;              /* Unless empty, it sends this event to the entity itself. */
  const rs_behavior_event *event; /* NULL when the entity lacks it. */
  rs_str tag_filter; /* Unless empty, it adds or removes a tag of the entity, which decides the filter of this name. */
  bool adds_tag;
  uint32_t complaint; /* Of one that is refused. */
  bool opaque;        /* It is a command that may change the entity in ways that are not followed. */
} rs_cue;

typedef struct {
  rs_cue *items;
  uint32_t count;
} rs_cues;

enum { RS_PARTICLE_CUES, RS_SOUND_CUES, RS_TIMELINE_CUES, RS_CUE_LISTS };

typedef struct {
  const rs_track *track;
  uint32_t offset; /* Of its channel in a pose. */
} rs_bound_track;

/* A value of a bone that could not be read, and so stays at rest. */
typedef struct {
  rs_str message;
  rs_origin origin;
  uint32_t complaint;
} rs_lost_value;

typedef struct {
  const rs_clip *clip;
  rs_loop_mode loop;
  rs_micros length;
  rs_script clock; /* Only if `has_clock`. */
  bool has_clock;
  bool clock_builds_on_itself; /* It reads query.anim_time. */
  rs_script weight;
  rs_script start_delay;
  rs_script loop_delay;
  bool has_cues;
  rs_cues cues[RS_CUE_LISTS]; /* In the order in which they are gone through, and each by time. */
  RS_LIST(rs_bound_track) tracks;
  RS_LIST(rs_lost_value) lost_values;
  rs_indexes overridden; /* The bones that it puts back to rest first. */
} rs_animation;

typedef struct rs_part rs_part;

/* One item of a state's "animations", or of "animate". */
typedef struct {
  const rs_part *part; /* NULL when it cannot be played, */
  rs_str trouble;      /* for this reason, */
  bool is_error;       /* which is certain, and does not depend on packs that are not here. */
  rs_str name;
  rs_origin origin;
  rs_script weight;
  uint32_t cell; /* Where its state lies, counted from that of the controller that plays it. */
} rs_turn;

typedef struct {
  rs_turn *items;
  uint32_t count;
} rs_playlist;

typedef struct {
  uint32_t target;
  rs_script condition;
  rs_str text;
  rs_origin origin;
  uint32_t goal;      /* Or, when the target is RS_NO_STATE and `text` says so, */
  uint32_t complaint; /* this. */
} rs_exit;

typedef struct {
  uint32_t place; /* The variable's register, */
  uint32_t saved; /* and the one that keeps its value from outside the state. */
  rs_script input;
  rs_curve_points remap; /* By input. */
} rs_local;

typedef struct {
  rs_str name;
  rs_origin origin;
  uint32_t goal;
  rs_playlist plays;
  rs_exit *exits;
  uint32_t exit_count;
  rs_local *locals;
  uint32_t local_count;
  rs_cues on_entry;
  rs_cues on_exit;
  rs_cues effects;
  rs_curve_points fade; /* By time, from 0 on. Empty when it has none. */
  bool shortest_path;
} rs_running_state;

/* An animation or a controller. It is compiled once, and has a state of its own in each place that plays it. */
struct rs_part {
  rs_str id;
  rs_animation *animation; /* NULL in a controller. */
  rs_running_state *states;
  uint32_t initial;
  bool enters_first; /* It enters its initial state before it tests any transition. */
  uint32_t cells;    /* For its own state, and those of all that it plays. 0 while it is compiled. */
  uint32_t height;   /* How many controllers deep it goes. */
};

/* The queries that the simulator answers itself. */
typedef enum {
  RS_ANIM_TIME,
  RS_DELTA_TIME,
  RS_LIFE_TIME,
  RS_STATE_TIME,
  RS_ALL_FINISHED,
  RS_ANY_FINISHED,
  RS_ANSWERS
} rs_answer;

typedef struct rs_behavior rs_behavior;

typedef struct {
  rs_scope scope;
  rs_site *sites; /* By the number of the program. */
  const rs_slot *answers[RS_ANSWERS];
  bool client;
  rs_script initialize;
  rs_script pre_animation;
  rs_script keeps_bones;   /* Off screen, */
  rs_script keeps_effects; /* or only these. */
  rs_playlist plays;
  uint32_t cells;
  uint32_t height;
  uint32_t pose_floats;
  float *rest_pose;
  float *geometry; /* In the shape of a pose: what `this` has besides the pose so far. */
  const rs_behavior *behavior;
  uint32_t complaints; /* How many numbers it has given out. See rs_first_complaint. */
  rs_str graphs;       /* As JSON. */
} rs_actor;

/* Two things that an author may expect and must ask for, with the kinds of the notices that say so until then. */
#define RS_ALIVE "query.is_alive"
#define RS_NOT_ALIVE "not-alive"
#define RS_SPAWN_EVENT "minecraft:entity_spawned"
#define RS_NOT_SPAWNED "not-spawned"

#define RS_RELOAD "reload"
/* Those of an entity that has `events`; or, when that is NULL, of any. */
void rs_list_actions(rs_arena *arena, rs_controls *controls, const rs_strs *events);

/* Also gives the stage its bones, controls, goals and findings. NULL after rs_refuse, or when there is no memory. */
const rs_actor *rs_compile_actor(rs_stage *stage, const rs_stack *stack, const rs_definition *entity);

#endif
