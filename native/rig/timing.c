/* Puts the keyframes of one channel in time order, and on ticks. */
#include "base/limits.h"
#include "rig/reading.h"

/* False, with 0 seconds, when it has been reported. */
static bool read_seconds(rs_rig_reading *r, const rs_json *node, const char *what, double *seconds) {
  uint32_t reported = r->sink->found.count;
  double number = rs_number_in(r, node, 0);
  *seconds = number > 0 && number <= RS_MOST_SECONDS ? number : 0;
  if (!node || (number > -(double)RS_KEY_WINDOW && number <= RS_MOST_SECONDS)) return r->sink->found.count == reported;
  rs_report(r->sink, RS_RULE_BAD_TIME, node->span, "%s must be from 0 to %d seconds", what, RS_MOST_SECONDS);
  rs_help(r->sink, "Write it in seconds; a tick is 0.05");
  return false;
}

/* A rig is posed ahead of time, every node on every frame. Only the first length that is too much is reported. */
static bool has_room(rs_rig_reading *r, const rs_json *written, double length) {
  bool had_room = r->poses <= RS_MOST_RIG_POSES;
  r->poses += r->rig->is_for_baking ? length * RS_FRAMES_PER_SECOND * r->rig->posed_count : 0;
  if (r->poses <= RS_MOST_RIG_POSES || !written) return true;
  if (had_room) {
    rs_report(r->sink, RS_RULE_BAD_TIME, written->span,
              "With this length, the rig's frames times its %u nodes are past Rigsmith's limit of %d",
              (unsigned)r->rig->posed_count, RS_MOST_RIG_POSES);
    rs_help(r->sink, "Shorten the animations, or share them out among several rigs");
  }
  return false;
}

bool rs_read_length(rs_rig_reading *r, rs_rig_animation *animation) {
  const rs_json *written = rs_json_get(animation->clip.json, "length");
  double length;
  bool valid = read_seconds(r, written, "A length", &length);
  if (!has_room(r, written, length)) {
    valid = false;
    length = 0;
  }
  uint32_t last_frame = (uint32_t)(length * RS_FRAMES_PER_SECOND + 1e-9);
  animation->last_frame = last_frame > 0 ? last_frame : 1;
  animation->clip.written_length = written;
  animation->clip.length = last_frame == 0 && r->rig->is_blueprint ? 1.0F / RS_FRAMES_PER_SECOND : (float)length;
  return valid;
}

void rs_add_timed_key(rs_rig_reading *r, const rs_json *keyframe, rs_timed_keys *keys) {
  const rs_json *written = rs_json_get(keyframe, "time");
  rs_timed_key key = {.json = keyframe, .span = written ? written->span : rs_json_head(keyframe)};
  if (!read_seconds(r, written, "The time of a keyframe", &key.time)) return;
  key.frame = (uint32_t)(key.time * RS_FRAMES_PER_SECOND + 0.5);
  RS_PUSH(r->arena, keys, key);
}

static int by_time(const void *a, const void *b) {
  const rs_timed_key *first = a;
  const rs_timed_key *second = b;
  return first->time != second->time ? RS_ORDER(first->time, second->time)
                                     : RS_ORDER(first->span.start, second->span.start);
}

static void report_collision(rs_rig_reading *r, rs_timed_key key, rs_timed_key other, bool on_ticks, bool moves) {
  const char *outcome = moves ? "moves a tick later" : "is left out";
  if (on_ticks) {
    rs_report(r->sink, RS_RULE_RIG_KEY_COLLISION, key.span,
              "This channel already has a keyframe on tick %u, so this one %s", (unsigned)key.frame, outcome);
  } else {
    rs_report(r->sink, RS_RULE_RIG_KEY_COLLISION, key.span,
              "This channel already has a keyframe at %s s, so this one %s", rs_number_text((float)key.time).text,
              outcome);
  }
  rs_help(r->sink, "Keep one, or put them a tick (0.05 s) apart");
  rs_relate(r->sink, (rs_place){r->sink->source, other.span}, "the other one");
}

/* A key moves only to a tick that is free, so that dense keys cannot push the rest of the curve ever later. */
static bool can_move_on(rs_timed_keys keys, uint32_t i, rs_timed_key holder) {
  uint32_t frame = keys.items[i].frame;
  if (holder.frame != frame || holder.time == keys.items[i].time) return false;
  while (i < keys.count && keys.items[i].frame == frame) i++;
  return i == keys.count || keys.items[i].frame > frame + 1;
}

void rs_order_keys(rs_rig_reading *r, rs_timed_keys *keys, bool on_ticks) {
  RS_SORT(keys, by_time);
  uint32_t kept = 0;
  uint32_t crowded = RS_NO_INDEX; /* The last frame for which a later one has been sought. */
  for (uint32_t i = 0; i < keys->count; i++) {
    rs_timed_key key = keys->items[i];
    const rs_timed_key *last = kept > 0 ? &keys->items[kept - 1] : NULL;
    if (last && (on_ticks ? last->frame >= key.frame : (float)last->time == (float)key.time)) {
      bool moves = on_ticks && crowded != key.frame && can_move_on(*keys, i, *last);
      if (last->time != key.time) crowded = key.frame;
      report_collision(r, key, *last, on_ticks, moves);
      if (!moves) continue;
      key.frame++;
    }
    keys->items[kept++] = key;
  }
  keys->count = kept;
  for (uint32_t i = 0; i < kept && on_ticks; i++) {
    keys->items[i].time = (double)keys->items[i].frame / RS_FRAMES_PER_SECOND;
  }
}

/* A smooth curve's last key may lie past the end on purpose, to shape the part that is seen. */
static uint32_t reachable_count(rs_keys keys) {
  return keys.count - (keys.count > 1 && keys.items[keys.count - 2].motion.kind == RS_MOTION_CATMULL_ROM);
}

/* A length that is too short is one mistake, however many keys it cuts off. */
void rs_check_keys_past_end(rs_rig_reading *r, const rs_rig_animation *animation) {
  const rs_clip_source *clip = &animation->clip;
  const rs_key *latest = NULL;
  uint32_t count = 0;
  for (uint32_t i = 0; i < clip->bones.count * RS_CHANNELS; i++) {
    rs_keys keys = clip->bones.items[i / RS_CHANNELS].channels[i % RS_CHANNELS];
    for (uint32_t k = reachable_count(keys); k > 0 && keys.items[k - 1].time > clip->length + RS_KEY_WINDOW; k--) {
      if (!latest || keys.items[k - 1].time > latest->time) latest = &keys.items[k - 1];
      count++;
    }
  }
  if (!latest) return;
  rs_str subject = count == 1 ? rs_str_of("This keyframe is")
                              : rs_str_format(r->arena, "This keyframe and %u more are", (unsigned)count - 1);
  rs_report(r->sink, RS_RULE_KEY_PAST_END, latest->span, "%.*s never reached, because \"%.*s\" ends at %s s",
            RS_WHOLE(subject), RS_SHOW(clip->name), rs_number_text(clip->length).text);
  rs_help(r->sink, "Make the animation %s s long, or move the keyframe", rs_number_text(latest->time).text);
  if (clip->written_length) rs_relate(r->sink, (rs_place){r->sink->source, clip->written_length->span}, "the length");
}
