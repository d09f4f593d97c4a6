#include "moves/rules.h"

#include "moves/groups.h"

/* The base temperatures of Java Edition's biomes. */
static const struct {
  float temperature;
  const char *biomes;
} CLIMATES[] = {
    {-0.7F, "frozen_peaks jagged_peaks"},
    {-0.5F, "snowy_taiga"},
    {-0.3F, "snowy_slopes"},
    {-0.2F, "grove"},
    {0, "snowy_plains ice_spikes frozen_ocean frozen_river"},
    {0.05F, "snowy_beach"},
    {0.2F, "windswept_hills windswept_gravelly_hills windswept_forest stony_shore"},
    {0.25F, "taiga old_growth_spruce_taiga"},
    {0.3F, "old_growth_pine_taiga"},
    {0.5F, "meadow cherry_grove river *ocean lush_caves the_end end_* small_end_islands the_void"},
    {0.6F, "birch_forest old_growth_birch_forest"},
    {0.7F, "forest flower_forest dark_forest pale_garden"},
    {0.8F, "plains sunflower_plains beach swamp mangrove_swamp dripstone_caves deep_dark"},
    {0.9F, "mushroom_fields"},
    {0.95F, "jungle sparse_jungle bamboo_jungle"},
    {1, "stony_peaks"},
    {2,
     "desert *badlands *savanna savanna_plateau nether_wastes crimson_forest warped_forest soul_sand_valley "
     "basalt_deltas"},
};

float rs_biome_temperature(rs_str biome) {
  for (size_t i = 0; i < RS_COUNT(CLIMATES) && rs_str_has_prefix(biome, "minecraft:"); i++) {
    if (rs_is_one_of(biome, CLIMATES[i].biomes)) return CLIMATES[i].temperature;
  }
  return NAN;
}

bool rs_ride_matches(const rs_value *rule, rs_str vehicle) {
  RS_EACH_PART (entity, rs_part_of(rule, RS_KEY_ENTITIES)) {
    if (rs_fits_pattern(entity->text, vehicle)) return true;
  }
  return false;
}

const rs_value *rs_find_ride(const rs_moves_stack *stack, rs_str vehicle) {
  const rs_value *found = NULL;
  RS_EACH_PART (rule, rs_part_of(rs_default_actions(stack), RS_KEY_RIDING)) {
    if (rs_ride_matches(rule, vehicle)) found = rule;
  }
  return found;
}

bool rs_rides_without_idle(const rs_value *rule, rs_str vehicle) {
  bool is_boat = rs_is_one_of(vehicle, "*boat *raft") && !rs_is_one_of(vehicle, "*craft");
  return is_boat && rs_part_of(rule, RS_KEY_RIDE_POSE) && !rs_part_of(rule, RS_KEY_RIDE_MOVING);
}

rs_temperatures rs_temperatures_of(const rs_value *rule) {
  const rs_value *low = rs_part_of(rule, RS_KEY_TEMPERATURE_MIN);
  const rs_value *high = rs_part_of(rule, RS_KEY_TEMPERATURE_MAX);
  return (rs_temperatures){low ? low->number : -INFINITY, high ? high->number : INFINITY};
}

bool rs_lists_biome(const rs_value *rule, rs_str biome) {
  const rs_value *biomes = rs_part_of(rule, RS_KEY_BIOMES);
  RS_EACH_PART (listed, biomes) {
    if (rs_str_equal(listed->text, biome)) return true;
  }
  return rs_count_parts(biomes) == 0;
}

const rs_value *rs_find_biome_rule(const rs_moves_stack *stack, rs_str biome, float temperature) {
  const rs_value *found = NULL;
  RS_EACH_PART (rule, rs_part_of(rs_default_actions(stack), RS_KEY_BIOME)) {
    rs_temperatures range = rs_temperatures_of(rule);
    bool unlimited = !rs_is_finite(range.low) && !rs_is_finite(range.high);
    if (rs_lists_biome(rule, biome) && (unlimited || (temperature >= range.low && temperature <= range.high))) {
      found = rule;
    }
  }
  return found;
}

const rs_value *rs_emote_id(const rs_value *emote) {
  return rs_part_of(emote, rs_part_text(emote, RS_KEY_EMOTE_ID).length > 0 ? RS_KEY_EMOTE_ID : RS_KEY_EMOTE_CLIP);
}
