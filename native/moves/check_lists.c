/* Checks the lists that add up across files: riding rules, biome rules and emotes. */
#include "moves/groups.h"
#include "moves/keybinds.h"
#include "moves/rules.h"

/* The last rule after `index` that has `id`; a * in that is covered only by another *. */
static const rs_value *later_ride(rs_sink *sink, const rs_value *rules, uint32_t index, rs_str id) {
  for (uint32_t i = rules->parts.count; --i > index;) {
    const rs_value *rule = rules->parts.items[i];
    if (!rs_may_compare(sink, rs_count_parts(rs_part_of(rule, RS_KEY_ENTITIES)))) return NULL;
    if (rs_ride_matches(rule, id)) return rule;
  }
  return NULL;
}

static void report_beaten(rs_sink *sink, const rs_value *rule, const rs_value *winner) {
  rs_report_at(sink, RS_RULE_MOVES_BEATEN_RULE, rs_head_of(rule),
               "This rule never plays, because a later one matches wherever it does, and the last match wins");
  rs_help(sink, "Put the narrower rule last, or delete one");
  rs_relate(sink, rs_head_of(winner), "this one wins");
}

static void check_rides(rs_sink *sink, const rs_value *rules) {
  for (uint32_t i = 0; i < rs_count_parts(rules); i++) {
    const rs_value *rule = rules->parts.items[i];
    const rs_value *winner = NULL;
    bool beaten = true;
    bool only_boats = true;
    RS_EACH_PART (entity, rs_part_of(rule, RS_KEY_ENTITIES)) {
      beaten = beaten && (winner = later_ride(sink, rules, i, entity->text));
      only_boats &= rs_rides_without_idle(rule, entity->text);
    }
    if (beaten && winner) {
      report_beaten(sink, rule, winner);
    } else if (only_boats && rs_part_of(rule, RS_KEY_RIDE_IDLE)) {
      rs_report_at(sink, RS_RULE_MOVES_NO_EFFECT, rs_head_of(rs_part_of(rule, RS_KEY_RIDE_IDLE)),
                   "\"idle\" does nothing, because boats and rafts get the pose alone");
      rs_help(sink, "Put the movement into the \"pose\" clip");
    }
  }
}

static bool covers_biomes(rs_sink *sink, const rs_value *later, const rs_value *earlier) {
  const rs_value *wide = rs_part_of(later, RS_KEY_BIOMES);
  const rs_value *narrow = rs_part_of(earlier, RS_KEY_BIOMES);
  if (!rs_may_compare(sink, 1 + rs_count_parts(wide) + rs_count_parts(narrow))) return false;
  rs_temperatures outer = rs_temperatures_of(later);
  rs_temperatures inner = rs_temperatures_of(earlier);
  if (outer.low > inner.low || outer.high < inner.high || (rs_count_parts(wide) && !rs_count_parts(narrow))) {
    return false;
  }
  RS_EACH_PART (biome, narrow) {
    if (!rs_may_compare(sink, rs_count_parts(wide)) || !rs_lists_biome(later, biome->text)) return false;
  }
  return true;
}

static void check_biomes(rs_sink *sink, const rs_value *rules) {
  for (uint32_t i = 0; i < rs_count_parts(rules); i++) {
    const rs_value *rule = rules->parts.items[i];
    if (rs_temperatures_of(rule).low > rs_temperatures_of(rule).high) {
      rs_report_at(sink, RS_RULE_MOVES_SKIPPED, rs_head_of(rule),
                   "This rule never matches, because its \"temperature_min\" is above its \"temperature_max\"");
      rs_help(sink, "Swap the two");
      continue;
    }
    uint32_t later = i + 1;
    while (later < rules->parts.count && rs_may_compare(sink, 1) &&
           !covers_biomes(sink, rules->parts.items[later], rule)) {
      later++;
    }
    if (later < rules->parts.count && covers_biomes(sink, rules->parts.items[later], rule)) {
      report_beaten(sink, rule, rules->parts.items[later]);
    }
  }
}

static void check_emotes(rs_sink *sink, const rs_value *emotes) {
  rs_map ids = {0};
  rs_map keys = {0};
  const rs_value *menu = rs_part_of(emotes, RS_KEY_MENU_KEY);
  if (menu) rs_map_put(sink->arena, &keys, rs_full_keybind(sink->arena, menu->text), menu);
  RS_EACH_PART (emote, rs_part_of(emotes, RS_KEY_EMOTE_ENTRIES)) {
    const rs_value *id = rs_emote_id(emote);
    const rs_value *twin = rs_map_put(sink->arena, &ids, id->text, id);
    if (twin) {
      rs_report_at(sink, RS_RULE_MOVES_EMOTE_CLASH, rs_place_of(id), "Another emote has the id \"%.*s\"",
                   RS_SHOW(id->text));
      rs_help(sink, "Give each emote an \"id\" of its own");
      rs_relate(sink, rs_place_of(twin), "the other one");
      continue;
    }
    const rs_value *key = rs_part_of(emote, RS_KEY_EMOTE_KEY);
    rs_str name = key ? rs_full_keybind(sink->arena, key->text) : (rs_str){0};
    const rs_value *taker = key && name.length > 0 ? rs_map_put(sink->arena, &keys, name, key) : NULL;
    if (!taker) continue;
    rs_report_at(sink, RS_RULE_MOVES_EMOTE_CLASH, rs_place_of(key), "This key already %s",
                 taker == menu ? "opens the wheel" : "plays another emote");
    rs_help(sink, "Choose another key");
    rs_relate(sink, rs_place_of(taker), "its other use");
  }
}

void rs_check_moves_lists(rs_sink *sink, const rs_moves_stack *stack) {
  check_rides(sink, rs_part_of(rs_default_actions(stack), RS_KEY_RIDING));
  check_biomes(sink, rs_part_of(rs_default_actions(stack), RS_KEY_BIOME));
  check_emotes(sink, rs_part_of(&stack->root, RS_KEY_EMOTES));
}
