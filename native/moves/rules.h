/* Which riding rule, biome rule or emote applies. */
#ifndef RS_MOVES_RULES_H
#define RS_MOVES_RULES_H

#include "moves/pack.h"

bool rs_ride_matches(const rs_value *rule, rs_str vehicle);
/* The last rule that matches, or NULL. */
const rs_value *rs_find_ride(const rs_moves_stack *stack, rs_str vehicle);
/* In a boat or a raft, a rule with a pose and without "moving" plays the pose alone. */
bool rs_rides_without_idle(const rs_value *rule, rs_str vehicle);

typedef struct {
  float low;
  float high;
} rs_temperatures;
rs_temperatures rs_temperatures_of(const rs_value *rule);
/* A rule without a list has every biome. */
bool rs_lists_biome(const rs_value *rule, rs_str biome);
/* The last rule that matches, or NULL. A temperature that is NaN fits no rule that has a limit. */
const rs_value *rs_find_biome_rule(const rs_moves_stack *stack, rs_str biome, float temperature);
/* Of one of the game's own biomes; else NaN. */
float rs_biome_temperature(rs_str biome);

/* Its id, or else its clip. */
const rs_value *rs_emote_id(const rs_value *emote);

#endif
