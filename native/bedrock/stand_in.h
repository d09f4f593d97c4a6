/* An entity that no file has, to play controllers and animations by themselves. */
#ifndef RS_BEDROCK_STAND_IN_H
#define RS_BEDROCK_STAND_IN_H

#include "bedrock/stack.h"

/* `parts` has commas between the ids that it plays and any short names that it is given, as NAME=ID. Any other short
 * name is an id, or the end of one. `shelf` is one of the two of animations.
 *
 * NULL unless the shelf has every id that is to be played, or when there is no memory. */
const rs_definition *rs_make_stand_in(rs_arena *arena, const rs_stack *stack, rs_shelf shelf, rs_str parts);

#endif
