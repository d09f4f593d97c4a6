/* A player with its trace, behind a handle. Private to this folder. */
#ifndef RS_API_SIMULATION_H
#define RS_API_SIMULATION_H

#include "api/project.h"
#include "play/playback.h"

typedef struct {
  rs_object object;
  rs_playback playback;
  rs_str findings; /* As JSON. */
  bool spoilt;     /* Memory ran out halfway through a change. */
} rs_simulation;

typedef struct {
  rs_str entity; /* Empty: the only one that there is. */
  rs_str side;   /* Empty: the first that it has. */
  uint32_t seed;
  uint32_t instances;
  bool traced;
} rs_play_options;

/* Chooses a subject and opens its player. NULL when there is no memory. Otherwise the caller destroys or adopts the
 * result. It has no player after rs_refuse, and the stage's findings then hold the causes that lie in the content. */
rs_simulation *rs_open_simulation(rs_engine *engine, rs_project *project, rs_play_options options);
void rs_destroy_simulation(rs_object *object);

/* False, with a failure in the reply, unless `side` is one or is empty. */
bool rs_check_side(rs_engine *engine, rs_str side);

#endif
