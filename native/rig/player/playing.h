/* A rig as it is played, and the state of its instances. Private to this folder. Names are those of function paths. */
#ifndef RS_RIG_PLAYER_PLAYING_H
#define RS_RIG_PLAYER_PLAYING_H

#include "rig/bake.h"
#include "rig/player/player.h"

typedef enum {
#define CALL(id, scope, name, arguments, help) RS_CALL_##id,
#include "rig/player/calls.def"
#undef CALL
  RS_CALL_SET_COUNTER, /* A command that sets an animation's frame score. */
  RS_CALL_NONE,
} rs_call_kind;

typedef struct {
  rs_call_kind kind;
  uint32_t animation, variant, node; /* Each RS_NO_INDEX unless it is given. */
  rs_slot_choice choice;
  int32_t frame, duration;
  bool starts;
  rs_rig_node_kind node_kind; /* Of the nodes that a command is run on. RS_RIG_NODE_KINDS: any. */
  bool needs_entity;
  rs_str command;
} rs_rig_call;

typedef struct {
  rs_str text;
  rs_rig_call call; /* What it does to this rig, as far as that can be told. */
} rs_played_command;

/* An author's function. */
typedef struct {
  RS_LIST(rs_played_command) commands;
  rs_origin origin;
} rs_hook;

typedef struct {
  rs_effect effect;   /* Its texts are not to be used. */
  uint32_t condition; /* Or RS_NO_INDEX. */
  rs_hook hook;
  uint32_t goal;
} rs_played_effect;

typedef struct {
  rs_str name;
  rs_origin origin;
  rs_loop_mode loop;
  int32_t last_frame;
  uint32_t loop_delay;
  RS_LIST(rs_played_effect) effects;
  uint32_t goal;
  const bool *included, *moving, *writes; /* As in rs_timeline. */
  const rs_indexes *firings;              /* The same. */
  const uint32_t *first_poses;            /* For each node, a number that is the same for the same pose on frame 0. */
  const uint32_t *tracks;                 /* For each node, its bone in `samples`, or RS_NO_INDEX. */
  const float *samples;
  uint32_t track_count;
  const rs_transformation *places; /* For each frame, for each node. Their matrices are those of the model. */
} rs_played_animation;

typedef struct {
  rs_str name;
  rs_rig_node_kind kind;
  bool has_entity;
  uint32_t bone; /* Among the stage's, or RS_NO_INDEX. */
  rs_hook on_summon, on_remove, on_tick, on_interact, on_attack;
} rs_played_node;

typedef struct {
  uint32_t node; /* RS_NO_INDEX for the root. */
  rs_hook hook;
} rs_node_hook;

typedef struct {
  rs_str name;
  RS_LIST(rs_node_hook) on_apply;
  rs_indexes configured; /* The nodes that get its config. */
  uint32_t *choices;     /* For each of the rig's surfaces; RS_NO_INDEX where it changes nothing. */
} rs_played_variant;

typedef struct {
  rs_str name;
  rs_strs textures;
} rs_played_slot;

/* The faces of one bone that are in one slot. */
typedef struct {
  uint32_t node, slot;
} rs_surface;

/* One animation of one instance. */
typedef struct {
  int32_t frame;
  int32_t next;  /* The frame after the one that was shown last. */
  int32_t shown; /* The last frame that there was to show. */
  uint32_t take;
  bool playing;
  bool ran;       /* In the last tick. */
  bool unchecked; /* It has started, and has not been compared with the others that play. */
} rs_track_state;

typedef struct {
  rs_track_state *animations;
  uint32_t *posed_by; /* For each node, the animation that wrote it last, or RS_NO_INDEX. */
  uint32_t *configs;  /* For each node, the variant whose config it has. */
  uint32_t *choices;  /* For each surface, its texture in the slot. */
  bool *conditions;
  int32_t tween;
  int32_t tween_length;
  uint32_t halting, sought; /* Animations, or RS_NO_INDEX. */
  uint32_t variant;
  uint32_t variant_tick;
  bool tweened; /* In the last tick. */
  bool removed;
} rs_rig_instance;

typedef struct {
  rs_stage *stage;
  rs_str id, former_id;
  RS_LIST(rs_played_node) nodes;
  RS_LIST(rs_played_animation) animations;
  RS_LIST(rs_played_variant) variants;
  RS_LIST(rs_played_slot) slots;
  RS_LIST(rs_surface) surfaces; /* By node. */
  rs_strs conditions;
  const rs_transformation *rest; /* As one frame of an animation's `places`. */
  rs_hook on_summon, on_remove, on_pre_tick, on_post_tick;
  rs_rig_instance *instances;
  rs_arena frames;               /* Holds what is baked. */
  RS_LIST(rs_bake_input) inputs; /* Of the Molang in its keyframes. */
  rs_source kept;                /* A copy of its file, to bake again with those. Empty when it has no Molang. */
} rs_played_rig;

static inline void *rs_copy_items(rs_arena *arena, const void *items, size_t count, size_t size) {
  void *made = rs_arena_take(arena, count, size);
  return made && count > 0 ? memcpy(made, items, count * size) : made;
}

/* baking.c. Gives each animation its frames. After rs_refuse it is false, and they are as before. */
bool rs_bake_played(rs_played_rig *rig, const rs_rig *source, rs_sink *sink);
/* From `kept`, for this call into the core. May be NULL. */
const rs_rig *rs_read_again(const rs_played_rig *rig);
bool rs_was_given_last(const rs_played_rig *rig, rs_str name, rs_datum value);
/* Bakes again, for all instances. False after rs_refuse. */
bool rs_give_to_molang(rs_played_rig *rig, const rs_rig *source, rs_str name, rs_datum value);

/* calls.c */
void rs_list_calls(rs_arena *arena, rs_controls *controls);
void rs_list_calls_of(const rs_played_rig *rig, rs_controls *controls);
/* Reads "walk/tween duration=4 to_frame=0". False after rs_refuse. The call borrows from `step`. */
bool rs_read_step(const rs_played_rig *rig, rs_str step, rs_rig_call *call);
/* What a command that runs as the root does to its own rig. */
rs_rig_call rs_read_own_call(const rs_played_rig *rig, rs_str command);

/* run.c */
void rs_reset_instance(const rs_played_rig *rig, rs_rig_instance *instance);
void rs_do_call(const rs_played_rig *rig, rs_rig_instance *instance, const rs_rig_call *call);
void rs_tick_rig(const rs_played_rig *rig, rs_rig_instance *instance);

/* conflicts.c. Tells of animations that have begun to play together and write the same nodes. */
void rs_report_conflicts(const rs_played_rig *rig, rs_rig_instance *instance);

#endif
