/* The five numbers of a camera, and when they switch it on. */
#ifndef RS_MOVES_CAMERAS_H
#define RS_MOVES_CAMERAS_H

#include "moves/value.h"

/* The numbers, with commas, that keep a camera off. */
rs_str rs_camera_lacks(rs_arena *arena, const rs_value *owner, const rs_value *camera);
/* The built-in value of a number that the camera of `owner` may leave out; else NaN. */
float rs_camera_default(rs_key_id owner, rs_key_id number);
bool rs_is_camera_on(const rs_value *owner, const rs_value *camera);

/* A number of a camera as it takes effect. NaN when it is missing. */
float rs_camera_number(rs_key_id owner, const rs_value *camera, rs_key_id number);

#endif
