/* One entity while it is played, and the steps of its tick. Private to this folder. */
#ifndef RS_BEDROCK_SIMULATOR_INSTANCE_H
#define RS_BEDROCK_SIMULATOR_INSTANCE_H

#include "bedrock/simulator/behavior.h"

/* The state of an animation or a controller in one place that plays it. A zeroed one has not started. */
typedef struct {
  rs_micros clock; /* Of a controller, its time in its state. */
  union {
    struct {
      rs_micros cursor; /* Cues up to this time have been passed. */
      rs_micros delay;  /* What is left of it. */
      int64_t lap;
      bool finished;
      bool between_laps;
    };
    struct {
      rs_micros last_clock; /* Of the animation that it updated last. */
      rs_micros fade_clock;
      rs_micros faded_clock; /* Its time in the state that it has left. */
      uint32_t state;
      uint32_t fading; /* The state that it has left and that still plays, or RS_NO_STATE. */
    };
  };
  float weight;
  uint32_t shown; /* The last tick in which it played. */
  uint32_t take;
  bool started;
} rs_cell;

enum { RS_MOST_QUEUED = 32 };

/* What events have changed. Molang and filters only see it once it is committed. */
typedef struct {
  uint32_t *stamps; /* For each group, when it was added; 0 while it is not there. */
  uint32_t last_stamp;
  bool pending;
  bool *touched;     /* For each component. */
  float *properties; /* For each, its next value, or unset. */
  const rs_cue *queue[RS_MOST_QUEUED];
  uint32_t queued;
} rs_changes;

typedef struct {
  const rs_actor *actor;
  rs_stage *stage;
  rs_machine machine;
  float *answers[RS_ANSWERS]; /* Their registers; or `unheard`, when nothing reads one or the caller gives it. */
  float unheard;
  rs_cell *cells;
  float *pose;    /* NULL while bones are not updated. */
  float *blended; /* Where `pose` points otherwise. */
  /* Room that all instances share: a pose for each level of controllers, and the values that a condition has read. */
  float *spare_poses;
  float *reads;
  rs_changes changes;
  bool *complained; /* By the number of the complaint. */
  bool lenient;     /* An unset variable is no fault for now. */
  bool offscreen;
  uint32_t ticks;
  uint32_t age; /* The ticks since it was made or reloaded. */
  uint32_t seed;
  uint32_t draws;
} rs_instance;

/* Whose cue it is: an animation, a state of a controller, or an event. */
typedef struct {
  const char *field;
  rs_str id;
  const rs_running_state *state; /* May be NULL. */
  const char *moment;            /* NULL in a timeline. */
} rs_cause;

static inline rs_trace *rs_trace_of(const rs_instance *in) { return &in->stage->trace; }

/* Gives random functions a new key. */
static inline uint32_t rs_draw(rs_instance *in) {
  uint32_t key = rs_mix(in->seed, in->draws++);
  in->machine.narrow[RS_REGISTER_KEY] = rs_float(key);
  return key;
}

static inline float rs_evaluate_script(rs_instance *in, const rs_script *script) {
  if (!script->program) return script->number;
  if (script->program->random) rs_draw(in);
  return rs_run_number(&in->machine, script->program);
}

/* ---- reports.c ---- */

/* Each thing that can go wrong on every tick has a number, and is only reported once. */
uint32_t rs_count_complaints(const rs_actor *actor);
bool rs_first_complaint(rs_instance *in, uint32_t number);
void rs_report_fault(void *instance, rs_fault fault);
rs_datum rs_datum_of(const rs_instance *in, float value);
/* Begins an event that has a text and belongs to `cause`, which may be NULL. False as rs_emit is. */
bool rs_tell(rs_instance *in, const char *kind, rs_origin origin, rs_str text, const rs_cause *cause);
void rs_tell_cue(rs_instance *in, const rs_cue *cue, const rs_cause *cause);
/* Runs a cue, and reports it. */
void rs_fire(rs_instance *in, const rs_cue *cue, const rs_cause *cause);

/* ---- animation.c and control.c ---- */

/* Moves an animation on by a tick, and adds it to the pose. */
void rs_play_animation(rs_instance *in, const rs_part *part, rs_cell *cell, float weight);
/* The same for a list. `cells` is the state of whatever has the list. Returns the last animation's clock, or `last`. */
rs_micros rs_play_list(rs_instance *in, rs_playlist list, rs_cell *cells, float weight, rs_micros last);
void rs_list_playing(const rs_instance *in, rs_arena *arena, rs_activities *activities);

/* ---- events.c and changes.c ---- */

/* Runs the event that a cue names. */
void rs_send_event(rs_instance *in, const rs_cue *cue);
/* At the end of a tick, runs the events that commands have queued. */
void rs_run_queue(rs_instance *in);

/* Gives a new instance its components and its properties. */
void rs_spawn(rs_instance *in);
void rs_change_group(rs_instance *in, const rs_response *response, const rs_cause *cause);
void rs_change_property(rs_instance *in, const rs_response *response, const rs_cause *cause);
/* Takes effect at once, since only filters see a tag. */
void rs_change_tag(rs_instance *in, const rs_cue *cue);
void rs_commit_changes(rs_instance *in);

#endif
