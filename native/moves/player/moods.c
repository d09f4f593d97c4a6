/* What plays by itself or on a key: biomes, idle events, music, cold, hunger, nausea, hurts, armor and emotes. */
#include "base/number.h"
#include "moves/player/figure.h"
#include "moves/rules.h"

static bool is_acting(const rs_figure *f) {
  return rs_leading(f, RS_LAYER_MAIN_ACT) || rs_leading(f, RS_LAYER_OFF_ACT) || rs_leading(f, RS_LAYER_SHOT);
}

typedef struct {
  rs_key_id shortest;
  rs_key_id longest;
  rs_key_id chance;
} wait_keys;

/* Counts a wait down, and begins one when none is running. True when it ends in a success. */
static bool has_waited(rs_figure *f, uint32_t *wait, const rs_value *settings, wait_keys keys) {
  if (*wait == 0) {
    float seconds =
        rs_lerp(rs_part_number(settings, keys.shortest), rs_part_number(settings, keys.longest), rs_roll(f));
    *wait = rs_ticks_of(rs_max(seconds, RS_TICK_SECONDS));
  }
  return --*wait == 0 && rs_roll(f) < rs_part_number(settings, keys.chance);
}

static rs_cue biome_cue(const rs_value *rule, rs_key_id key, rs_key_id layer_key, const char *why) {
  rs_cue cue = {key == RS_KEY_BIOME_POSE ? RS_LAYER_CLIMATE : RS_LAYER_CLIMATE_SHOT,
                RS_KEY_BIOME,
                rs_key_row(key)->name,
                rs_part_of(rule, key),
                rule,
                .why = why};
  cue.mix = key == RS_KEY_BIOME_POSE ? RS_MIX_ADD : RS_MIX_REPLACE;
  cue.hidden = rs_str_is(rs_part_text(rule, layer_key), "upper_body") ? RS_LOWER_BODY : 0;
  return cue;
}

static void play_biome(rs_figure *f) {
  const rs_value *rule = rs_find_biome_rule(&f->library->stack, f->biome, f->inputs[RS_INPUT_TEMPERATURE]);
  bool on_foot = rs_is_on_foot(&f->body);
  bool may_play = rs_stands_still(f) || (on_foot && rs_part_number(rule, RS_KEY_EVENT_WHILE_MOVING) != 0);
  if (rule != f->mood.rule || !may_play) {
    rs_cut_layer(f, RS_LAYER_CLIMATE_SHOT, rule != f->mood.rule ? "the player has left the biome" : "the player moves");
    f->mood.biome_wait = 0;
  }
  f->mood.rule = rule;
  if (on_foot) {
    rs_want_clip(f, biome_cue(rule, RS_KEY_BIOME_POSE, RS_KEY_POSE_LAYER, "this is the last rule that has the biome"));
  }
  if (!may_play || rs_leading(f, RS_LAYER_CLIMATE_SHOT) || !rs_part_of(rule, RS_KEY_BIOME_EVENT) ||
      !has_waited(f, &f->mood.biome_wait, rule,
                  (wait_keys){RS_KEY_BIOME_MIN_WAIT, RS_KEY_BIOME_MAX_WAIT, RS_KEY_BIOME_CHANCE})) {
    return;
  }
  rs_fire_clip(f, biome_cue(rule, RS_KEY_BIOME_EVENT, RS_KEY_EVENT_LAYER, "the rule's wait is over"));
}

/* One of an action's clips, but not the one before. `last` is one more than its index, or 0. */
static rs_cue any_variant(rs_figure *f, rs_cue cue, uint32_t *last) {
  const rs_value *variants = rs_part_of(cue.settings, RS_KEY_VARIANTS);
  uint32_t count = rs_count_parts(variants);
  if (count == 0) return cue;
  bool avoids = *last > 0 && count > 1;
  uint32_t index = (uint32_t)((double)rs_roll(f) * (count - avoids));
  index += avoids && index + 1 >= *last;
  *last = index + 1;
  cue.clip = rs_clip_of(variants->parts.items[index]);
  return cue;
}

static void play_idle_events(rs_figure *f) {
  rs_cue cue =
      rs_body_cue(f, RS_LAYER_FIDGET, RS_KEY_IDLE_EVENTS, RS_KEY_CLIP, "the player has stood still through the wait");
  bool is_busy = !rs_stands_still(f) || is_acting(f) || rs_leading(f, RS_LAYER_EMOTE);
  if (is_busy) {
    rs_cut_layer(f, RS_LAYER_FIDGET, rs_stands_still(f) ? "another clip begins" : "the player moves");
    f->mood.idle_wait = 0;
  }
  if (is_busy || rs_leading(f, RS_LAYER_FIDGET) || !cue.settings ||
      !has_waited(f, &f->mood.idle_wait, cue.settings,
                  (wait_keys){RS_KEY_IDLE_MIN_WAIT, RS_KEY_IDLE_MAX_WAIT, RS_KEY_IDLE_CHANCE})) {
    return;
  }
  rs_fire_clip(f, any_variant(f, cue, &f->mood.last_fidget));
}

static bool hears_music(rs_figure *f, const rs_value *music) {
  rs_mood *mood = &f->mood;
  const rs_value *radius = rs_part_of(music, RS_KEY_MUSIC_RADIUS);
  float distance = f->inputs[RS_INPUT_JUKEBOX];
  uint32_t interval = (uint32_t)rs_clamp(rs_part_number(music, RS_KEY_MUSIC_SCAN), 1, 1e6F);
  if ((f->tick - 1) % interval == 0) {
    mood->hears = distance > 0 && distance <= (radius ? radius->number : rs_assumed(RS_ASSUMED_MUSIC_RADIUS));
  }
  mood->music_ticks = mood->hears ? mood->music_ticks + 1 : 0;
  mood->has_moved |= !rs_stands_still(f);
  uint32_t rest = mood->has_moved ? rs_ticks_of(rs_part_number(music, RS_KEY_MUSIC_STOP_DELAY)) : 0;
  return f->body.still_ticks > rest && mood->music_ticks > rs_ticks_of(rs_part_number(music, RS_KEY_MUSIC_START_DELAY));
}

static void play_loops(rs_figure *f) {
  rs_cue music =
      rs_body_cue(f, RS_LAYER_MOOD, RS_KEY_MUSIC, RS_KEY_MUSIC_LOOP, "the player stands still near a jukebox");
  rs_cue nausea = rs_body_cue(f, RS_LAYER_MOOD, RS_KEY_NAUSEA, RS_KEY_CLIP, "the player stands still with nausea");
  rs_cue hunger =
      rs_body_cue(f, RS_LAYER_MOOD, RS_KEY_LOW_HUNGER, RS_KEY_CLIP, "the player stands still, and is hungry");
  music.mirrored =
      rs_is_on(f, RS_INPUT_MAIN_ARM) != rs_str_is(rs_part_text(music.settings, RS_KEY_MUSIC_HAND), "off_hand");
  music.is_expected = nausea.is_expected = hunger.is_expected = true;
  bool is_hungry = f->inputs[RS_INPUT_FOOD] <= rs_part_number(hunger.settings, RS_KEY_FOOD_LEVEL);
  if (hears_music(f, music.settings)) rs_want_clip(f, music);
  if (!rs_stands_still(f)) return;
  bool is_sick = rs_is_on(f, RS_INPUT_EFFECTS) && rs_want_clip(f, nausea);
  if (is_hungry && !is_sick) rs_want_clip(f, hunger);
}

static void play_cold(rs_figure *f) {
  rs_cue cue = rs_body_cue(f, RS_LAYER_SHOT, RS_KEY_COLD, RS_KEY_CLIP, "freezing has reached trigger_progress");
  float frozen = f->inputs[RS_INPUT_FREEZING];
  if (frozen <= rs_part_number(cue.settings, RS_KEY_COLD_RESET) &&
      frozen < rs_max(rs_part_number(cue.settings, RS_KEY_COLD_TRIGGER), FLT_MIN)) {
    f->mood.shivered = false;
  }
  if (f->mood.shivered || frozen == 0 || frozen < rs_part_number(cue.settings, RS_KEY_COLD_TRIGGER)) return;
  f->mood.shivered = cue.is_expected = true;
  cue.mix = RS_MIX_ACTION;
  rs_fire_clip(f, cue);
}

/* Plays `first`, or `second` when only that has a clip. */
static void fire_either(rs_figure *f, rs_key_id first, rs_key_id second, const char *why) {
  rs_cue cue = rs_body_cue(f, RS_LAYER_SHOT, first, RS_KEY_CLIP, why);
  rs_cue other = rs_body_cue(f, RS_LAYER_SHOT, second, RS_KEY_CLIP, why);
  cue.is_expected = true;
  rs_fire_clip(f, any_variant(f, !rs_clip_of_cue(f, cue) && rs_clip_of_cue(f, other) ? other : cue, &(uint32_t){0}));
}

/* ---- Emotes ---- */

static const char *why_no_emote(const rs_figure *f) {
  const rs_voice *main = rs_leading(f, RS_LAYER_MAIN_ACT);
  if (f->body.stance != RS_STANDING || f->air.dive_air) return "the player is not standing on the ground";
  if (f->body.moving) return "the player is moving";
  if (rs_is_on(f, RS_INPUT_USING)) return "an item is in use";
  if (rs_is_on(f, RS_INPUT_MINING)) return "the player is mining";
  return main && main->cue.action == RS_KEY_ATTACK ? "the player is swinging"
         : is_acting(f)                            ? "another action's clip is playing"
                                                   : NULL;
}

static void play_emote(rs_figure *f, rs_str id) {
  const rs_value *emotes = rs_part_of(&f->library->stack.root, RS_KEY_EMOTES);
  const rs_value *entry = NULL;
  RS_EACH_PART (emote, rs_part_of(emotes, RS_KEY_EMOTE_ENTRIES)) {
    if (rs_str_equal(rs_emote_id(emote)->text, id)) entry = emote;
  }
  const rs_voice *playing = rs_leading(f, RS_LAYER_EMOTE);
  float needed = rs_part_number(emotes, RS_KEY_EMOTE_RETRIGGER);
  const char *cause = entry ? why_no_emote(f) : "no file that loads has it";
  if (cause) {
    rs_tell_skipped(f, RS_KEY_EMOTES, entry, "emote dropped", "%s", cause);
  } else if (playing && rs_percent_played(playing) < needed) {
    rs_tell_skipped(f, RS_KEY_EMOTES, entry, "emote dropped", "%s%% of the last one played, %s%% needed",
                    rs_number_text(rs_floor(rs_percent_played(playing))).text, rs_number_text(needed).text);
  } else {
    rs_voice *voice =
        rs_fire_clip(f, (rs_cue){RS_LAYER_EMOTE, RS_KEY_EMOTES, NULL, rs_part_of(entry, RS_KEY_EMOTE_CLIP), entry,
                                 .why = "its key is pressed"});
    if (voice && voice->clip->clip->loop == RS_PLAY_LOOP) voice->cue.clock = RS_CLOCK_LOOP;
  }
}

static void do_deed(rs_figure *f, const rs_deed *deed) {
  bool from_front = deed->choice == RS_HIT_FROM_FRONT;
  switch (deed->id) {
    case RS_STEP_HURT:
      fire_either(f, from_front ? RS_KEY_HURT_BACKWARD : RS_KEY_HURT_FORWARD,
                  from_front ? RS_KEY_HURT_FORWARD : RS_KEY_HURT_BACKWARD,
                  from_front ? "a hit comes from the front" : "a hit comes from elsewhere than the front");
      break;
    case RS_STEP_ARMOR:
      fire_either(f, deed->choice == RS_ARMOR_HELMET ? RS_KEY_ARMOR_HELMET : RS_KEY_ARMOR, RS_KEY_ARMOR,
                  "armor goes on");
      break;
    case RS_STEP_GREET: fire_either(f, RS_KEY_GREETING, RS_KEY_GREETING, "the player greets"); break;
    case RS_STEP_ALIGN: fire_either(f, RS_KEY_ALIGNMENT, RS_KEY_ALIGNMENT, "G is pressed"); break;
    case RS_STEP_EMOTE: play_emote(f, deed->text); break;
    default: break;
  }
}

void rs_play_moods(rs_figure *f) {
  play_cold(f);
  for (uint32_t i = 0; i < f->deed_count; i++) do_deed(f, &f->deeds[i]);
  if (why_no_emote(f)) rs_cut_layer(f, RS_LAYER_EMOTE, why_no_emote(f));
  play_loops(f);
  play_biome(f);
  play_idle_events(f);
}
