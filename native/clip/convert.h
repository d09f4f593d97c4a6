/* Turns a clip into one that a dialect of animation file plays alike. What the dialect can hold is kept as written; the
 * rest is baked into few linear keys. */
#ifndef RS_CLIP_CONVERT_H
#define RS_CLIP_CONVERT_H

#include "clip/curves.h"
#include "clip/dialect.h"
#include "json/writer.h"

/* Gives the result other bones than the source has. */
typedef struct {
  /* Its channels are guesses, which are kept where they turn out right. */
  const rs_bone_source *bones;
  uint32_t bone_count;
  /* Makes their pose from the source's. `before` is theirs a moment earlier, or NULL at the start. */
  void (*map)(void *context, const float *source, const float *before, float *pose);
  void *context;
} rs_remap;

#define RS_DEFAULT_TOLERANCE 0.1F

/* Zeroed options mean defaults. */
typedef struct {
  const rs_dialect *dialect; /* Bedrock's or Moves'. */
  float tolerance;           /* In degrees or pixels; for scale, a twentieth of it. 0: the default. */
  float length;              /* For a clip that has none. */
  rs_bake_options bake;
  const rs_remap *remap;
} rs_conversion;

typedef struct {
  rs_clip_source clip; /* Its name, loop, length and bones. */
  uint32_t kept;       /* Tracks. */
  uint32_t baked;
  uint32_t keys;
  float error; /* The most that the written clip was found to differ, with scale counting twentyfold. */
  bool random;
} rs_converted;

/* The result lives in the sink's arena, and borrows from `source`, whose file is the sink's source. False when there
 * is no memory, or with an error in `sink`. */
bool rs_convert_clip(rs_sink *sink, const rs_clip_source *source, rs_conversion conversion, rs_converted *result);

/* Adds "loop", "animation_length" and "bones" of a converted clip to an open object. */
void rs_write_clip(rs_writer *writer, const rs_clip_source *clip, const rs_dialect *dialect);
/* Adds the rest of what Bedrock reads in a clip: its clock, weight and delays, and its events. */
void rs_write_clip_playback(rs_writer *writer, const rs_clip_source *clip);

#endif
