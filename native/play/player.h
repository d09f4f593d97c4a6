/* What a format implements so that its subjects can be simulated: a Bedrock entity, a Moves pack, a rig.
 *
 * A player is opened on a stage, and holds the compiled subject and the state of each instance. It is a snapshot: it
 * borrows nothing from the project's files. All its memory is the stage's, and is taken before the first tick or when
 * an input is set, so that a tick allocates nothing unless a trace is kept. */
#ifndef RS_PLAY_PLAYER_H
#define RS_PLAY_PLAYER_H

#include "base/diagnostic.h"
#include "play/trace.h"

enum { RS_TICKS_PER_SECOND = 20 };

/* An input that can be set, or a step that can be done. */
typedef struct {
  rs_str name; /* A step's is how it is written, as in "fall BLOCKS". */
  rs_str help;
  enum { RS_TAKES_ANYTHING, RS_TAKES_FLAG, RS_TAKES_NUMBER, RS_TAKES_TEXT } takes; /* For an editor's controls. */
  rs_strs choices; /* The texts that are known to make sense, if any are. */
} rs_control;

typedef struct {
  RS_LIST(rs_control) inputs;
  RS_LIST(rs_control) steps;
} rs_controls;

/* Something that a thorough set of scenarios reaches. */
typedef struct {
  const char *kind; /* "state", "transition" */
  rs_str owner;
  rs_str name;
  rs_origin origin;
  uint32_t count; /* How often it has been reached. The player adds to it. */
} rs_goal;

/* Something that holds for the whole run. */
typedef struct {
  const char *kind; /* "approximate", "assumed", "unused", "idle", "missing" */
  rs_str message;
} rs_remark;

typedef struct {
  rs_arena arena;
  rs_arena *scratch; /* Lasts for one call into the core. */
  rs_trace trace;
  uint32_t instances; /* At least 1. */
  uint32_t seed;
  uint32_t max_steps;

  /* The player fills these when it is opened, in `arena`. */
  rs_strs bones;
  rs_controls controls;
  RS_LIST(rs_goal) goals;
  RS_LIST(rs_remark) notices; /* See rs_notice. */

  /* Only while it is opened. */
  rs_sink findings; /* In the files that it plays. Errors among them make the command exit with 1. */
  rs_map lines;

  rs_str refusal; /* See rs_refuse. */
  rs_str remedy;
  rs_map noticed;
} rs_stage;

/* A kind of event. Scenarios are checked against these, so that a misspelt expectation cannot pass. */
typedef struct {
  const char *kind;
  const char *fields; /* All that it can have, separated by spaces. */
  bool minor;         /* It is left out of a run that is saved as a scenario. */
} rs_event_form;

/* `player` is whatever the format's opener returned. The trace's tick and instance are set before each call. */
typedef struct {
  const char *name; /* "bedrock", "moves", "rig" */
  const rs_event_form *events;
  size_t event_count;
  /* Adds the controls that hold for every subject, for the command's help. */
  void (*list_controls)(rs_arena *arena, rs_controls *controls);

  /* These two borrow their texts for the call. They return what rs_refuse does, or true. */
  bool (*set)(void *player, uint32_t instance, rs_str name, rs_datum value);
  bool (*act)(void *player, uint32_t instance, rs_str step);
  void (*tick)(void *player, uint32_t instance);

  /* The pose of the last tick. `pose` has nine floats for each of the stage's bones, and comes at rest. */
  void (*pose)(void *player, uint32_t instance, float *pose);
  /* The stage's name for a bone of a model, which may call it otherwise. May be NULL. */
  rs_str (*bone_name)(rs_str name);
  /* Adds what went on in the last tick. Its texts last as long as the stage. */
  void (*list_activities)(void *player, uint32_t instance, rs_arena *arena, rs_activities *activities);

  void (*describe)(void *player, rs_writer *writer); /* Adds members to the description. May be NULL. */
  /* Adds the members of an instance's state, for an editor to show. */
  void (*write_state)(void *player, uint32_t instance, rs_writer *writer);
  void (*release)(void *player); /* Frees what is not in the stage's arena, such as a machine. May be NULL. */
} rs_player_type;

/* Only while the player is opened. The first use of a file costs one pass over it. */
rs_origin rs_origin_of(rs_stage *stage, rs_place place);

/* Adds a notice, unless it has been added before. Not for use in a tick, which gives events instead. */
void rs_notice(rs_stage *stage, const char *kind, const char *format, ...) RS_PRINTF(3);

/* Drops the notices of a kind, once they no longer hold. */
void rs_withdraw_notices(rs_stage *stage, const char *kind);

/* Says why an input, a step or an option cannot be taken, and returns false. The texts last for this call into the
 * core. While the player is opened, errors in `findings` make it the content's fault, and not the caller's. */
bool rs_refuse(rs_stage *stage, const char *format, ...) RS_PRINTF(2);
/* Adds "Did you mean ...?" to the refusal if the speller found a name, else `otherwise`. Also returns false. */
bool rs_refuse_with(rs_stage *stage, const rs_speller *speller, const char *otherwise);

#endif
