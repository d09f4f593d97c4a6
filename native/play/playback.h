/* Drives a player, and keeps its trace. */
#ifndef RS_PLAY_PLAYBACK_H
#define RS_PLAY_PLAYBACK_H

#include "base/limits.h"
#include "play/player.h"
#include "rigsmith.h"

typedef struct {
  rs_stage stage;
  const rs_player_type *type;
  void *player; /* NULL until it is open. */
  rs_str name;
  const char *side; /* May be NULL. */
  uint32_t ticks;   /* Done so far. */
} rs_playback;

/* `instance` may be RS_EVERY_INSTANCE. These are false after rs_refuse. */
bool rs_playback_set(rs_playback *playback, uint32_t instance, rs_str name, rs_datum value);
bool rs_playback_do(rs_playback *playback, uint32_t instance, rs_str step);
bool rs_playback_advance(rs_playback *playback, uint32_t ticks);

/* These add members to an open object. */
void rs_write_controls(rs_writer *writer, const rs_controls *controls);
void rs_write_coverage(rs_writer *writer, const rs_stage *stage);
void rs_write_remarks(rs_writer *writer, const rs_stage *stage);
/* What was set and done, as the "steps" of a scenario. */
void rs_write_steps(rs_writer *writer, const rs_trace *trace);

/* Writes the run so far as a scenario that it passes, but for "packs". */
void rs_write_scenario(rs_writer *writer, const rs_playback *playback);

#endif
