/* One instance of the player, and what the files that move it share. Private to this folder. */
#ifndef RS_MOVES_PLAYER_FIGURE_H
#define RS_MOVES_PLAYER_FIGURE_H

#include "moves/player/voices.h"

#define RS_TICK_SECONDS (1.0F / RS_TICKS_PER_SECOND)

typedef enum {
#define NUMBER(id, ...) RS_ASSUMED_##id,
#include "moves/player/numbers.def"
#undef NUMBER
} rs_assumed_id;
float rs_assumed(rs_assumed_id id);

typedef enum {
#define INPUT(id, ...) RS_INPUT_##id,
#define STEP(...)
#include "moves/player/controls.def"
#undef INPUT
#undef STEP
  RS_INPUT_COUNT
} rs_input_id;

typedef enum {
#define INPUT(...)
#define STEP(id, ...) RS_STEP_##id,
#include "moves/player/controls.def"
#undef INPUT
#undef STEP
  RS_STEP_COUNT
} rs_step_id;

/* In the order of the choices of the input "fluid". */
typedef enum { RS_DRY, RS_WATER, RS_LAVA } rs_fluid;

/* In the order of the words of the steps "hurt" and "armor". */
enum { RS_HIT_FROM_FRONT, RS_HIT_FROM_BACK, RS_HIT_FROM_SIDE };
enum { RS_ARMOR_CHESTPLATE, RS_ARMOR_HELMET, RS_ARMOR_LEGGINGS, RS_ARMOR_BOOTS };
/* The choice of a "fall" is an rs_fluid, or this when it names none. */
enum { RS_FALL_AS_SET = RS_LAVA + 1 };

/* A step that waits for the next tick. */
typedef struct {
  rs_step_id id;
  float number;
  uint32_t choice;
  rs_str text;
} rs_deed;

/* Of those that apply, the first. */
typedef enum {
  RS_RIDING,
  RS_GLIDING,
  RS_FLYING,
  RS_CLIMBING,
  RS_AIRBORNE,
  RS_SWIMMING,
  RS_CRAWLING,
  RS_STANDING,
  RS_STANCES
} rs_stance;

typedef struct {
  rs_stance stance;
  bool moving;
  bool sprinting;
  bool wading;
  float ahead; /* What the movement keys add up to: -1, 0 or 1. */
  float aside; /* To the right. */
  float speed; /* Blocks per tick. */
  float rise;
  double height; /* Above where a fall ends. */
  double peak;
  float fall_distance;
  rs_fluid below;
  uint32_t air_ticks;
  uint32_t still_ticks;
  uint32_t rocket_ticks;
  float body_yaw;
  float last_yaw;
  uint32_t look_ticks; /* Since the head last turned. */
  /* What happened in this tick. */
  bool jumped;
  bool dropped;
  bool landed;
  float impact;
} rs_body;

typedef struct {
  float phase;
  uint32_t sprint_ticks;
  float sprint_speed;
  bool rare;
  bool crouched;
  bool turning;
  float turn_from;
  float turn_to;
} rs_gait;

typedef struct {
  bool left_is_due;
  const rs_value *contact; /* Of the jump in hand. */
  rs_key_id dive_air;      /* NONE while there is no dive. */
  rs_key_id dive_loop;
  bool tuck_chosen;
  uint32_t dive_ticks;
  uint32_t wet_ticks;
  bool climbs_down;
} rs_air;

typedef struct {
  const rs_value *rule; /* The biome rule that the wait is for. */
  uint32_t biome_wait;  /* Ticks. 0: none is running. */
  uint32_t idle_wait;
  uint32_t last_fidget; /* One more than its index. */
  uint32_t music_ticks;
  bool hears;
  bool has_moved;
  bool shivered;
} rs_mood;

typedef struct {
  const rs_kit *kit;
  const rs_kit *next; /* What the inputs give it. */
  uint32_t held_ticks;
  uint32_t use_ticks;
  uint32_t combo;      /* The steps played so far. */
  uint32_t swing_tick; /* Of the last. */
  uint32_t mining_laps;
  uint32_t equips;
  bool line_is_out;
  bool charging;   /* A mace, in this fall, */
  bool has_struck; /* until it hits. */
  bool map_is_up;
  bool timed_pose;
} rs_grip;

enum { RS_MAIN, RS_OFF, RS_MOST_DEEDS = 16 };

typedef struct {
  rs_library *library;
  rs_trace *trace;
  uint32_t tick;
  uint32_t dice;
  float inputs[RS_INPUT_COUNT]; /* Of a text, its choice, or 1 when it is not empty. */
  rs_str main_group;
  rs_str biome;
  const rs_value *ride;
  bool ride_has_idle;
  bool has_own_temperature;
  rs_deed deeds[RS_MOST_DEEDS];
  uint32_t deed_count;

  float signals[RS_SIGNAL_COUNT];
  float *variables;
  rs_body body;
  rs_gait gait;
  rs_air air;
  rs_mood mood;
  rs_grip grips[2];
  int user; /* The hand whose item is in use, or -1. */
  bool was_using;
  const char *camera;
  const rs_value *camera_owner;
  const rs_value *camera_that_is_off;
  uint32_t mined_tick;

  rs_voice *voices; /* In the order in which they began. */
  uint32_t voice_count;
  uint32_t takes;
  rs_map failed; /* The expressions that the trace has been told of. */
} rs_figure;

static inline bool rs_is_on(const rs_figure *f, rs_input_id input) { return f->inputs[input] != 0; }
static inline const rs_value *rs_body_action(const rs_figure *f, rs_key_id id) {
  return rs_part_of(f->library->actions, id);
}
static inline bool rs_is_on_foot(const rs_body *body) {
  return body->stance == RS_STANDING || body->stance == RS_AIRBORNE;
}
/* Whether something bears the player, who then cannot fall. */
static inline bool rs_is_carried(rs_stance stance) {
  return stance == RS_RIDING || stance == RS_GLIDING || stance == RS_FLYING || stance == RS_CLIMBING;
}
static inline bool rs_stands_still(const rs_figure *f) {
  return f->body.stance == RS_STANDING && !f->body.moving && !f->air.dive_air;
}
static inline uint32_t rs_ticks_of(float seconds) {
  return (uint32_t)rs_clamp(rs_ceil(seconds * RS_TICKS_PER_SECOND - 0.001F), 0, 1e9F);
}
static inline rs_origin rs_origin_of_value(const rs_value *value) {
  return value && value->file ? (rs_origin){value->file->source.path, value->line} : (rs_origin){0};
}

/* ---- controls.c ---- */

void rs_list_moves_controls(rs_arena *arena, rs_controls *controls);
/* Adds the ids that the packs name, as choices. */
void rs_offer_pack_choices(const rs_library *library, rs_controls *controls);
void rs_reset_inputs(rs_figure *f);
bool rs_take_input(rs_figure *f, rs_str name, rs_datum value);
bool rs_take_step(rs_figure *f, rs_str step);

/* ---- signals.c ---- */

/* From 0 up to 1. */
float rs_roll(rs_figure *f);
void rs_update_signals(rs_figure *f);
/* The value of a number, a switch or an expression. When it is missing or fails, the default of row `id`. */
float rs_work_out(rs_figure *f, const rs_value *owner, rs_key_id id);

/* ---- voices.c ---- */

/* These two give NULL when it plays nothing. The voice is valid until the next is asked for. */
rs_voice *rs_want_clip(rs_figure *f, rs_cue cue);
rs_voice *rs_fire_clip(rs_figure *f, rs_cue cue);
/* The newest of a layer that is not fading out, or NULL. */
rs_voice *rs_leading(const rs_figure *f, rs_layer layer);
/* The layer in which a voice fades and is mixed. While a phase or a stage of a crossbow takes its turn with what the
 * hand holds, both count as that hand's action. */
rs_layer rs_shared_layer(const rs_figure *f, const rs_voice *voice);
/* Ends a layer's clips. With a `why`, the trace tells of it. */
void rs_cut_layer(rs_figure *f, rs_layer layer, const char *why);
/* The clip that a cue would play, or NULL. */
const rs_played_clip *rs_clip_of_cue(const rs_figure *f, rs_cue cue);
/* Of its clip, from 0 to 100. */
float rs_percent_played(const rs_voice *voice);
const rs_value *rs_setting_of(const rs_cue *cue, rs_key_id id);
void rs_advance_voices(rs_figure *f);
/* Tells that something asked for plays nothing. */
void rs_tell_skipped(rs_figure *f, rs_key_id action, const rs_value *place, const char *what, const char *why, ...)
    RS_PRINTF(5);
/* A cue for the clip `key` of a body action. */
rs_cue rs_body_cue(const rs_figure *f, rs_layer layer, rs_key_id action, rs_key_id key, const char *why);

/* ---- Those that decide, in the order in which they do ---- */

void rs_move_body(rs_figure *f);
void rs_play_gait(rs_figure *f);
void rs_play_air(rs_figure *f);
void rs_play_stance(rs_figure *f);
void rs_play_hands(rs_figure *f);
void rs_play_moods(rs_figure *f);
void rs_choose_camera(rs_figure *f);

bool rs_holds_rocket(const rs_figure *f);
void rs_set_off_rocket(rs_figure *f);

/* ---- mix.c ---- */

typedef struct rs_mixer rs_mixer;
rs_mixer *rs_new_mixer(rs_stage *stage);
/* Adds to `pose`, which comes at rest. */
void rs_mix_pose(rs_mixer *mixer, const rs_figure *f, float *pose);

#endif
