/* A clip as it runs: immutable, with no places and no dialect. */
#ifndef RS_CLIP_CLIP_H
#define RS_CLIP_CLIP_H

#include "clip/source.h"
#include "molang/inputs.h"

enum { RS_POSE_FLOATS = 9 }; /* For each bone: position, rotation and scale, each x, y and z. */

typedef struct rs_addend rs_addend;
struct rs_addend {
  const rs_program *program;
  rs_addend *next;
};

typedef struct {
  float numbers[3];
  rs_addend *addends[3];
  bool uniform; /* The first axis is evaluated, and fills the others. */
} rs_point;

/* What a channel does between two keys. It holds `from` when `to` is NULL. */
typedef struct {
  const rs_point *before; /* The neighbours of a spline. */
  const rs_point *from;
  const rs_point *to;
  const rs_point *after;
  const rs_point *at_key;    /* Unless NULL, what it shows within the key window of its start. */
  const rs_handles *handles; /* For each axis of a Bezier segment. */
  rs_motion motion;
  float argument;
  const rs_program *argument_program; /* Unless NULL, it gives the argument. */
  bool has_molang;
} rs_segment;

typedef struct {
  uint32_t bone;
  rs_channel channel;
  uint32_t key_count;
  const float *times;
  const rs_segment *segments; /* One more than the keys: segment i ends at key i. */
  bool spherical;
  rs_vec3 rest_rotation;
} rs_track;

typedef struct {
  const rs_slot *slot;
  const rs_program *program;
} rs_fallback;

typedef struct {
  rs_str name;
  rs_loop_mode loop;
  float length; /* 0: it has none. */
  float key_window;
  rs_strs bones;
  RS_LIST(rs_fallback) fallbacks; /* Its stand-ins. */
  RS_LIST(rs_track) tracks;
  bool one_lane; /* Some of its Molang cannot run in lanes. */
  bool moves;    /* Its pose can change with time. */
  /* What the sampler provides; NULL when no expression reads it. */
  const rs_slot *anim_time;
  const rs_slot *life_time;
  const rs_slot *key_progress;
  const rs_slot *this_value;
} rs_clip;

/* The two steps of filling a scope. The clip lives in the scope's arena. NULL when there is no memory. */
void rs_clip_declare(rs_scope *scope, const rs_clip_source *source);
rs_clip *rs_clip_compile(rs_scope *scope, rs_arena *scratch, const rs_clip_source *source);

/* Writes the clip's own curves at each time. `machine` has the clip's scope; its flags tell how the run went. */
void rs_clip_sample(const rs_clip *clip, rs_machine *machine, const rs_inputs *inputs, const float *times,
                    uint32_t count, float *poses);

/* One track at one time of its clip, for a player that blends clips. `machine` is in a run on one lane, and the player
 * has given it the times. `so_far` is what `this` is for each axis. */
void rs_track_value(const rs_clip *clip, const rs_track *track, rs_machine *machine, float time, const float so_far[3],
                    float value[3]);

#endif
