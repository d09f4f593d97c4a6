/* What all instances share: the packs, their compiled clips, and what each held item resolves to. */
#ifndef RS_MOVES_PLAYER_LIBRARY_H
#define RS_MOVES_PLAYER_LIBRARY_H

#include "clip/clip.h"
#include "moves/groups.h"
#include "moves/resolve.h"
#include "moves/skeleton.h"
#include "moves/variables.h"
#include "play/player.h"

enum { RS_NO_BONE = -1, RS_FEWEST_VOICES = 64 };

typedef struct {
  const rs_clip *clip;
  const int32_t *bones; /* For each of its own, the stage's. */
  bool two_handed;      /* Its last frame turns both arms far enough to hold the item with both. */
  bool moves_both_legs;
} rs_played_clip;

/* A clip's name in a compat file. */
typedef struct {
  const rs_value *value;
  const rs_played_clip *plain;     /* Like the next, NULL when there is no such clip. */
  const rs_played_clip *on_arm[2]; /* Right, left. */
  uint32_t goal;
} rs_named_clip;

/* An action for one item. */
typedef struct {
  rs_action action;
  uint32_t step_count;
  /* For each step, or for the action itself: its settings with the other hand free, and busy. */
  const rs_value *(*forms)[2];
} rs_kit_action;

/* What holding the use button does with an item that has no sequence. */
typedef enum {
  RS_USE_ONCE,
  RS_USE_EAT,
  RS_USE_DRINK,
  RS_USE_CROSSBOW,
  RS_USE_SPEAR,
  RS_USE_TRIDENT,
  RS_USE_THROW,
  RS_USE_SPYGLASS,
  RS_USE_SHIELD,
  RS_USE_BOW,
  RS_USE_HELD /* It lasts, and has no action of its own. */
} rs_use;

/* All that one item, or an empty hand, resolves to. */
typedef struct {
  rs_str item;
  rs_group group;
  rs_levels levels;
  const rs_value *sequence;
  const rs_value *behavior;
  const rs_value *camera;
  rs_use use;
  const rs_kit_action *actions[RS_KEY_COUNT]; /* Of the held actions. */
} rs_kit;

/* A clip's pose at a time, as differences from rest. */
typedef struct {
  float (*values)[RS_POSE_FLOATS];
  uint8_t *tracks; /* For each bone, a bit for each channel that the clip has. */
} rs_clip_pose;

typedef struct {
  rs_stage *stage;
  RS_LIST(rs_file *) files;
  rs_moves_stack stack;
  const rs_value *actions; /* Of "defaults". */
  rs_variables variables;
  rs_scope scope;
  rs_machine machine;
  rs_played_clip *clips; /* As in the stack. */
  rs_map named;          /* From the address of an rs_value to its rs_named_clip. */
  rs_map kits;
  rs_map texts; /* Those that inputs have given. */
  const rs_kit *empty_hand;
  uint32_t most_voices;
  rs_clip_pose poses[2]; /* For whoever needs them, briefly. */
} rs_library;

/* False when there is no memory. Release it either way. */
bool rs_open_library(rs_library *library, rs_stage *stage, rs_moves_files files);
void rs_release_library(rs_library *library);

/* `value` is one of the stack's clip names. */
const rs_named_clip *rs_named_clip_of(const rs_library *library, const rs_value *value);
/* `item` and `group` may be empty. It allocates for a pair that is new, and is NULL when there is no memory. */
const rs_kit *rs_kit_for(rs_library *library, rs_str item, rs_str group);

void rs_pose_clip(rs_library *library, const rs_played_clip *clip, float time, rs_clip_pose *pose);

#endif
