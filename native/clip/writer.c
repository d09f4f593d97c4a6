/* Writes a clip as an animation file holds it. */
#include "base/number.h"
#include "clip/convert.h"
#include "clip/reader.h"

typedef struct {
  rs_writer *out;
  const rs_dialect *dialect;
  rs_arena scratch;
} writer;

static void write_axis(writer *w, const char *key, const rs_vector *vector, int axis) {
  const rs_term *term = vector->terms[axis];
  if (!term) {
    rs_write_float(w->out, key, vector->numbers[axis]);
  } else if (!term->next && vector->numbers[axis] == 0) {
    rs_write_string(w->out, key, term->expression->text);
  } else {
    rs_str sum = rs_str_format(&w->scratch, "%s", rs_number_text(vector->numbers[axis]).text);
    for (; term; term = term->next) {
      sum = rs_str_format(&w->scratch, "%.*s + (%.*s)", RS_WHOLE(sum), RS_WHOLE(term->expression->text));
    }
    rs_write_string(w->out, key, sum);
  }
}

/* Statements cannot stand in parentheses, and `this` would lack the parts before it. */
static bool can_be_summed(const rs_node *node) {
  bool can = !node->effects && node->kind != RS_NODE_BLOCK && node->kind != RS_NODE_THIS;
  for (const rs_node *child = node->first; child && can; child = child->next) can = can_be_summed(child);
  return can;
}

static bool needs_turns(const rs_vector *vector) {
  for (int axis = 0; axis < 3; axis++) {
    const rs_term *term = vector->terms[axis];
    bool is_sum = term && (term->next || vector->numbers[axis] != 0);
    for (; is_sum && term; term = term->next) {
      if (!can_be_summed(term->expression->root)) return true;
    }
  }
  return false;
}

/* A rotation as a list of parts: [{"y": 180}, {"y": "this * 2"}]. */
static void write_turns(rs_writer *out, const char *key, const rs_vector *vector) {
  static const char *const AXES[] = {"x", "y", "z"};
  rs_write_open(out, key, '[');
  for (int axis = 0; axis < 3; axis++) {
    if (vector->numbers[axis] != 0) {
      rs_write_open(out, NULL, '{');
      rs_write_float(out, AXES[axis], vector->numbers[axis]);
      rs_write_close(out, '}');
    }
    for (const rs_term *term = vector->terms[axis]; term; term = term->next) {
      rs_write_open(out, NULL, '{');
      rs_write_string(out, AXES[axis], term->expression->text);
      rs_write_close(out, '}');
    }
  }
  rs_write_close(out, ']');
}

/* One formula for all axes is evaluated once, so it stays one. */
static void write_vector(writer *w, const char *key, const rs_vector *vector) {
  if (needs_turns(vector)) {
    write_turns(w->out, key, vector);
    return;
  }
  if (vector->terms[0] && vector->terms[1] && vector->terms[0]->expression == vector->terms[1]->expression) {
    write_axis(w, key, vector, 0);
    return;
  }
  rs_write_open(w->out, key, '[');
  for (int axis = 0; axis < 3; axis++) write_axis(w, NULL, vector, axis);
  rs_write_close(w->out, ']');
}

static bool is_spline(const rs_key *key) { return key->motion.kind == RS_MOTION_CATMULL_ROM; }

/* In Bedrock a key's mode shapes the segment that leaves it. In Moves it shapes both, and its easing the one before. */
static void write_key(writer *w, rs_keys keys, uint32_t i) {
  const rs_key *key = &keys.items[i];
  bool first = i == 0;
  bool last = i + 1 == keys.count;
  bool spline_before = !first && is_spline(key - 1);
  bool spline = last ? spline_before : is_spline(key) && (!w->dialect->easings || first || spline_before);
  bool eased = w->dialect->easings && !first && key[-1].motion.kind >= RS_MOTION_GECKOLIB;
  if (!spline && !eased && key->pre == key->post) {
    write_vector(w, NULL, key->post);
    return;
  }
  bool with_pre = key->pre != key->post || (w->dialect->post_only_rests && !first && !spline_before);
  rs_write_open(w->out, NULL, '{');
  if (with_pre) write_vector(w, "pre", key->pre);
  write_vector(w, eased && !with_pre ? "vector" : "post", key->post);
  if (spline) rs_write_string(w->out, "lerp_mode", rs_str_of("catmullrom"));
  if (eased) rs_write_string(w->out, "easing", rs_str_of(rs_curve_name(key[-1].motion)));
  rs_write_close(w->out, '}');
}

static void write_time(writer *w, float seconds) {
  rs_short_text time = rs_number_text(seconds);
  rs_write_key(w->out, rs_str_format(&w->scratch, "%s%s", time.text, strpbrk(time.text, ".e") ? "" : ".0"));
}

static void write_channel(writer *w, const char *name, rs_keys keys) {
  if (keys.count == 1 && keys.items->time == 0 && keys.items->pre == keys.items->post) {
    write_vector(w, name, keys.items->post);
    return;
  }
  rs_write_open(w->out, name, '{');
  for (uint32_t i = 0; i < keys.count; i++) {
    write_time(w, keys.items[i].time);
    write_key(w, keys, i);
  }
  rs_write_close(w->out, '}');
}

void rs_write_clip(rs_writer *out, const rs_clip_source *clip, const rs_dialect *dialect) {
  writer w = {out, dialect, {.heap = out->heap}};
  if (clip->loop == RS_PLAY_LOOP) rs_write_bool(out, "loop", true);
  if (clip->loop == RS_PLAY_HOLD) rs_write_string(out, "loop", rs_str_of("hold_on_last_frame"));
  if (clip->length > 0) rs_write_float(out, "animation_length", clip->length);
  if (clip->bones.count > 0) rs_write_open(out, "bones", '{');
  for (uint32_t i = 0; i < clip->bones.count; i++) {
    const rs_bone_source *bone = &clip->bones.items[i];
    rs_write_key(out, bone->name);
    rs_write_open(out, NULL, '{');
    if (bone->rotates_with_entity && !dialect->numbers_only) {
      rs_write_open(out, "relative_to", '{');
      rs_write_string(out, "rotation", rs_str_of("entity"));
      rs_write_close(out, '}');
    }
    for (rs_channel channel = RS_POSITION; channel < RS_CHANNELS; channel++) {
      if (bone->channels[channel].count > 0) write_channel(&w, rs_channel_names[channel], bone->channels[channel]);
    }
    rs_write_close(out, '}');
  }
  if (clip->bones.count > 0) rs_write_close(out, '}');
  rs_arena_release(&w.scratch);
}

/* ---- Playback ---- */

/* `usual` is what the game takes when the key is missing. */
static void write_formula(rs_writer *out, const char *key, rs_formula formula, float usual) {
  if (formula.expression) {
    rs_write_string(out, key, formula.expression->text);
  } else if (formula.given && formula.number != usual) {
    rs_write_float(out, key, formula.number);
  }
}

static void write_entry(rs_writer *out, const rs_entry *entry) {
  if (entry->kind != RS_ENTRY_SOUND && entry->kind != RS_ENTRY_PARTICLE) {
    rs_write_string(out, NULL, rs_entry_text(entry));
    return;
  }
  rs_write_open(out, NULL, '{');
  rs_write_string(out, "effect", entry->text);
  if (entry->locator.length > 0) rs_write_string(out, "locator", entry->locator);
  if (entry->expression) rs_write_string(out, "pre_effect_script", entry->expression->text);
  if (entry->unbound) rs_write_bool(out, "bind_to_actor", false);
  rs_write_close(out, '}');
}

typedef struct {
  float time;
  uint32_t number;
  const rs_entry *entry;
} timed_entry;

static int by_time(const void *a, const void *b) {
  const timed_entry *first = a;
  const timed_entry *second = b;
  return first->time != second->time ? RS_ORDER(first->time, second->time) : RS_ORDER(first->number, second->number);
}

/* `kinds` is a set of rs_entry_kind. Events at one time, as "0" and "0.0" are, have to share their key. */
static void write_events(writer *w, const rs_clip_source *clip, const char *key, uint32_t kinds) {
  RS_LIST(timed_entry) all = {0};
  for (uint32_t i = 0; i < clip->events.count; i++) {
    const rs_event *event = &clip->events.items[i];
    for (uint32_t k = 0; k < event->entries.count; k++) {
      timed_entry timed = {event->time, all.count, &event->entries.items[k]};
      if (kinds >> timed.entry->kind & 1) RS_PUSH(&w->scratch, &all, timed);
    }
  }
  if (all.count == 0) return;
  RS_SORT(&all, by_time);
  rs_write_open(w->out, key, '{');
  for (uint32_t first = 0, end = 0; first < all.count; first = end) {
    end = first + 1;
    while (end < all.count && all.items[end].time == all.items[first].time) end++;
    write_time(w, all.items[first].time);
    if (end - first > 1) rs_write_open(w->out, NULL, '[');
    for (uint32_t i = first; i < end; i++) write_entry(w->out, all.items[i].entry);
    if (end - first > 1) rs_write_close(w->out, ']');
  }
  rs_write_close(w->out, '}');
}

void rs_write_clip_playback(rs_writer *out, const rs_clip_source *clip) {
  writer w = {out, &rs_bedrock_dialect, {.heap = out->heap}};
  if (clip->overrides) rs_write_bool(out, "override_previous_animation", true);
  write_formula(out, "anim_time_update", clip->clock, NAN);
  write_formula(out, "blend_weight", clip->weight, 1);
  write_formula(out, "start_delay", clip->start_delay, 0);
  if (clip->loop == RS_PLAY_LOOP) write_formula(out, "loop_delay", clip->loop_delay, 0);
  write_events(&w, clip, "particle_effects", 1U << RS_ENTRY_PARTICLE);
  write_events(&w, clip, "sound_effects", 1U << RS_ENTRY_SOUND);
  write_events(&w, clip, "timeline",
               1U << RS_ENTRY_COMMAND | 1U << RS_ENTRY_EVENT | 1U << RS_ENTRY_MOLANG | 1U << RS_ENTRY_REFUSED);
  rs_arena_release(&w.scratch);
}
