/* The textures that an editor shows while it plays one animation by itself. */
#ifndef RS_RIG_LOOK_H
#define RS_RIG_LOOK_H

#include "rig/rig.h"

/* The choice that a bone shows for a slot once `frame` has fired. The animation begins with its preview variants and
 * slots, and every condition counts as met. */
uint32_t rs_previewed_choice(const rs_rig *rig, const rs_rig_animation *animation, uint32_t frame, uint32_t node,
                             uint32_t slot);

#endif
