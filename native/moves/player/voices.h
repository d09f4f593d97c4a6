/* The clips that one instance is playing. Whoever decides asks each tick for what should go on, and fires what plays
 * once. A clip that is no longer asked for fades out. */
#ifndef RS_MOVES_PLAYER_VOICES_H
#define RS_MOVES_PLAYER_VOICES_H

#include "moves/player/library.h"

/* From the bottom to the top. Firing a clip ends what its layer was playing. */
typedef enum {
  RS_LAYER_IDLE,
  RS_LAYER_GAIT,
  RS_LAYER_FOOTWORK, /* Starting, stopping, turning. */
  RS_LAYER_JUMP,
  RS_LAYER_LANDING,
  RS_LAYER_CROUCH,
  RS_LAYER_STATE, /* Falling, swimming, riding and the like. */
  RS_LAYER_STATE_SHOT,
  RS_LAYER_CLIMATE,
  RS_LAYER_CLIMATE_SHOT,
  RS_LAYER_MOOD,
  RS_LAYER_OFF_HOLD,
  RS_LAYER_MAIN_HOLD,
  RS_LAYER_OFF_ACT,
  RS_LAYER_MAIN_ACT,
  RS_LAYER_FIDGET, /* The idle events. */
  RS_LAYER_EMOTE,
  RS_LAYER_SHOT,
  RS_LAYERS
} rs_layer;

typedef enum {
  RS_MIX_REPLACE, /* Its tracks take the place of those below. */
  RS_MIX_ADD,
  RS_MIX_EXCLUSIVE, /* It takes its bones over, also in the channels that it lacks. */
  RS_MIX_ACTION,    /* By locomotion_influence and base_pose_retain. */
  RS_MIX_PHASE,     /* By locomotion_retain and the other settings of a phase. */
} rs_mix_kind;

typedef enum {
  RS_CLOCK_OWN, /* It loops if its clip does. */
  RS_CLOCK_LOOP,
  RS_CLOCK_STRIDE, /* One lap for each cycle of the walk. */
  RS_CLOCK_DRIVEN, /* Whoever asks for it sets its time. */
} rs_clock_kind;

/* Sets of bones, as bits. The one after the rig's stands for all those of the face, which no list of bones can name. */
enum {
  RS_FACE_BONES = 1 << RS_PLAYER_BONES,
  RS_EVERY_BONE = RS_FACE_BONES * 2 - 1,
  RS_LOWER_BODY = 1 << RS_BONE_ROOT | 1 << RS_BONE_RIGHT_LEG | 1 << RS_BONE_LEFT_LEG,
  RS_ITEM_BONES = 1 << RS_BONE_RIGHT_ITEM | 1 << RS_BONE_LEFT_ITEM,
  RS_ONE_WORD_BONES = 1 << RS_BONE_ROOT | 1 << RS_BONE_WAIST | 1 << RS_BONE_BODY | 1 << RS_BONE_HEAD,
};

typedef struct {
  rs_layer layer;
  rs_key_id action;
  const char *key;          /* Which of the action's clips it is. May be NULL. */
  const rs_value *clip;     /* Its name. NULL when nothing is bound. */
  const rs_value *settings; /* These two may be NULL. */
  const rs_value *outer;    /* For what `settings` lacks. */
  const rs_value *added;    /* A second clip that plays along, added to it. May be NULL. */
  const char *why;
  bool is_expected; /* The trace says so when nothing is bound. */
  bool on_arm;
  bool left;
  bool busy; /* The other hand holds something. */
  bool mirrored;
  bool reversed;
  rs_mix_kind mix;
  rs_clock_kind clock;
  uint32_t hidden; /* The bones that it leaves alone, as bits. */
  float fade;      /* Seconds. 0: the usual. Below 0: none. */
  float fade_in;   /* Unless 0, `fade` is only for the way out. */
} rs_cue;

/* An attack of Better Combat is mixed like a phase, and is none. */
static inline bool rs_is_phase(const rs_cue *cue) {
  return cue->mix == RS_MIX_PHASE && cue->action != RS_KEY_BETTER_COMBAT;
}

typedef struct {
  rs_cue cue;
  const rs_played_clip *clip;    /* NULL when it plays nothing. */
  const rs_played_clip *beneath; /* The idle whose last frame it plays over. */
  double elapsed;                /* On its own clock, without wrapping. */
  float limit;                   /* Unless below 0, where it waits. */
  float time;                    /* In its clip. */
  float speed;                   /* Like `gain`, for whoever asks for it to set. */
  float gain;
  float level; /* Of its fade. */
  float ramp;  /* How far its "blending" has got. */
  float weight;
  uint32_t take;
  bool is_companion; /* An overlay or the like of the voice before it. */
  bool takes_turns;  /* A phase or a stage of a crossbow, or a companion of one. */
  bool once;
  bool wanted;
  bool released;
} rs_voice;

#endif
