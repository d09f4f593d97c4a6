/* Reads the keyframes that do something other than move a node. */
#include "rig/reading.h"
#include "rig/rewrite.h"

/* `end` is the first frame on which it no longer repeats. */
static void read_repeat(rs_rig_reading *r, const rs_rig_animation *animation, const rs_json *point, uint32_t end,
                        rs_effect *effect) {
  float frequency = rs_number_at(r, point, "repeat_frequency", 1);
  if (!rs_flag_at(r, point, "repeat", false) || frequency < 1) return;
  uint32_t period = (uint32_t)rs_round(frequency);
  effect->period = period;
  effect->first_repeat = effect->frame + period - (r->repeats_from_key ? 0 : effect->frame % period);
  effect->last_repeat = end - 1;
  if (!r->repeats_from_key) return;
  uint32_t duration = rs_whole_at(r, point, "repeat_duration", 0, INT32_MAX);
  if (duration > 0 && effect->frame + duration < end) effect->last_repeat = effect->frame + duration;
  /* A loop fires its last frame and its first on one tick. */
  bool doubles = animation->clip.loop == RS_PLAY_LOOP && effect->frame == 0;
  if (doubles && effect->last_repeat == animation->last_frame) effect->last_repeat--;
}

/* False when it does nothing. */
static bool read_action(rs_rig_reading *r, const rs_json *point, rs_effect *effect) {
  effect->condition = rs_command_text_at(r, point, "execute_condition");
  effect->commands.text = rs_str_of("");
  if (effect->kind == RS_EFFECT_VARIANTS) {
    const char *key = rs_either_key(point, "variants", "variant");
    effect->variants = rs_read_variant_list(r, rs_member(r, point, key, RS_STRING | RS_ARRAY));
  } else if (effect->kind == RS_EFFECT_TEXTURE_SLOTS) {
    effect->choices = rs_read_slot_choices(r, rs_member(r, point, "texture_slots", RS_OBJECT));
  } else {
    effect->commands = rs_function_at(r, point, rs_either_key(point, "function", "commands"));
  }
  return effect->variants.count > 0 || effect->choices.count > 0 || effect->commands.json;
}

static void report_past_end(rs_rig_reading *r, const rs_rig_animation *animation, rs_timed_key key) {
  rs_report(r->sink, RS_RULE_EVENT_PAST_END, key.span, "This never fires: it is on frame %u, and \"%.*s\" ends on %u",
            (unsigned)key.frame, RS_SHOW(animation->name.written), (unsigned)animation->last_frame);
  rs_help(r->sink, "Move it earlier, or make the animation %s s long",
          rs_number_text((float)key.frame / RS_FRAMES_PER_SECOND).text);
}

void rs_read_effect_keys(rs_rig_reading *r, rs_rig_animation *animation, rs_timed_keys keys, rs_effect_kind kind,
                         uint32_t node) {
  bool silenced = node != RS_NO_INDEX && rs_indexes_have(animation->excluded, node);
  for (uint32_t i = 0; i < keys.count; i++) {
    rs_timed_key key = keys.items[i];
    const rs_json *point = rs_json_first(rs_member(r, key.json, "data_points", RS_ARRAY));
    rs_effect effect = {.kind = kind, .json = key.json, .frame = key.frame, .node = node};
    if (!rs_expect(r->sink, point, RS_OBJECT) || !read_action(r, point, &effect) || silenced) continue;
    if (key.frame > animation->last_frame) {
      if (!r->length_is_wrong) report_past_end(r, animation, key);
      continue;
    }
    bool followed = i + 1 < keys.count && keys.items[i + 1].frame <= animation->last_frame;
    uint32_t end = followed ? keys.items[i + 1].frame : animation->last_frame + 1;
    if (node != RS_NO_INDEX) read_repeat(r, animation, point, end, &effect);
    RS_PUSH(r->arena, &animation->effects, effect);
  }
}

/* ---- What only Bedrock plays ---- */

/* The editor adds the semicolon that the game needs, when it writes an animation file. */
static const rs_expression *as_statements(rs_arena *arena, rs_str text) {
  return rs_parse_quietly(arena, rs_str_ends_any_case(text, ";") ? text : rs_str_join(arena, text, rs_str_of(";")));
}

/* Each line is an entry. */
static void read_instructions(rs_rig_reading *r, const rs_json *script, rs_entries *entries) {
  for (rs_str rest = rs_json_text(script); rest.length > 0;) {
    rs_entry entry = {.span = script->span, .text = rs_str_trim(rs_str_split(&rest, '\n'))};
    if (entry.text.length == 0) continue;
    char first = entry.text.text[0];
    entry.kind = first == '/' ? RS_ENTRY_COMMAND : first == '@' ? RS_ENTRY_EVENT : RS_ENTRY_MOLANG;
    bool opens_block = rs_str_ends_any_case(entry.text, "{");
    if (entry.kind == RS_ENTRY_MOLANG && !opens_block) entry.expression = as_statements(r->arena, entry.text);
    if (entry.expression) entry.text = entry.expression->text;
    RS_PUSH(r->arena, entries, entry);
  }
}

static void read_sound_or_particle(rs_rig_reading *r, const rs_json *point, rs_entry_kind kind, rs_event *event) {
  rs_entry entry = {.kind = kind, .span = event->span, .text = rs_text_at(r, point, "effect", "")};
  entry.locator = rs_text_at(r, point, "locator", "");
  if (kind == RS_ENTRY_PARTICLE) {
    rs_str script = rs_text_at(r, point, "script", "");
    if (script.length > 0) entry.expression = as_statements(r->arena, script);
    entry.unbound = !rs_flag_at(r, point, "bind_to_actor", true);
  }
  if (entry.text.length > 0) RS_PUSH(r->arena, &event->entries, entry);
}

void rs_read_event_keys(rs_rig_reading *r, rs_rig_animation *animation, rs_timed_keys keys, rs_entry_kind kind) {
  for (uint32_t i = 0; i < keys.count; i++) {
    rs_event event = {.time = (float)keys.items[i].time, .span = keys.items[i].span};
    const rs_json *points = rs_member(r, keys.items[i].json, "data_points", RS_ARRAY);
    RS_EACH_CHILD (point, points) {
      if (kind == RS_ENTRY_MOLANG) {
        read_instructions(r, rs_member(r, point, "script", RS_STRING), &event.entries);
      } else {
        read_sound_or_particle(r, point, kind, &event);
      }
    }
    if (event.entries.count > 0) RS_PUSH(r->arena, &animation->clip.events, event);
  }
}
