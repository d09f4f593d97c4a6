/* Checks a clip's times against its length and its loop mode. */
#include "clip/reader.h"

/* Editors round a key's time and the length to different numbers of digits. */
static const float ROUNDING = 0.001F;

static void relate_length(rs_sink *sink, const rs_clip_source *clip) {
  if (clip->written_length) rs_relate(sink, (rs_place){sink->source, clip->written_length->span}, "the length");
}

/* A length that is too short is one mistake, however many keys it cuts off. */
void rs_check_key_times(rs_sink *sink, const rs_clip_source *clip) {
  const rs_key *latest = NULL;
  uint32_t count = 0;
  for (uint32_t i = 0; i < clip->bones.count * RS_CHANNELS; i++) {
    rs_keys keys = clip->bones.items[i / RS_CHANNELS].channels[i % RS_CHANNELS];
    for (uint32_t k = keys.count; k > 0 && keys.items[k - 1].time > clip->length + ROUNDING; k--, count++) {
      if (!latest || keys.items[k - 1].time > latest->time) latest = &keys.items[k - 1];
    }
  }
  if (!latest) return;
  rs_str subject = count == 1 ? rs_str_of("This keyframe is")
                              : rs_str_format(sink->arena, "This keyframe and %u more are", (unsigned)count - 1);
  rs_report(sink, RS_RULE_KEY_PAST_END, latest->span, "%.*s never reached, because the animation ends at %s s",
            RS_WHOLE(subject), rs_number_text(clip->length).text);
  rs_help(sink, "Set \"animation_length\" to %s, or move the keyframe", rs_number_text(latest->time).text);
  relate_length(sink, clip);
}

/* A loop whose length is not a whole number of ticks wraps from a different time on each lap. The earliest of those
 * lies a tick before the end, plus the largest step that goes into both the length and a tick. */
static float earliest_wrap(const rs_clip_source *clip) {
  enum { TICK_MILLIS = 50 };
  if (clip->clock.given || clip->loop_delay.given || clip->length < 0.05F || clip->length > 1e5F) return clip->length;
  uint32_t length = (uint32_t)(clip->length * 1000 + 0.5F);
  uint32_t step = TICK_MILLIS;
  while (TICK_MILLIS % step != 0 || length % step != 0) step--;
  return (float)(length - TICK_MILLIS + step) / 1000;
}

static void check_event(const rs_reader *reader, const rs_clip_source *clip, const rs_event *event) {
  rs_sink *sink = reader->sink;
  if (event->time > clip->length + ROUNDING && (clip->length > 0 || reader->dialect->runs_entries)) {
    rs_report(sink, RS_RULE_EVENT_PAST_END, event->span, "This never fires, because the animation ends at %s s",
              rs_number_text(clip->length).text);
    rs_help(sink, "Move it earlier, or make \"animation_length\" more than %s", rs_number_text(event->time).text);
    relate_length(sink, clip);
  } else if (clip->loop == RS_PLAY_LOOP && reader->dialect->runs_entries && event->time > 0 &&
             event->time >= clip->length) {
    rs_report(sink, RS_RULE_EVENT_AT_LOOP_END, event->span,
              "This is at the very end of the loop, so it only fires if the clock lands exactly on %s s",
              rs_number_text(clip->length).text);
    rs_help(sink, "Move it to \"0.0\", or set \"animation_length\" a tick (0.05) or more past it");
    relate_length(sink, clip);
  } else if (clip->loop == RS_PLAY_LOOP && reader->dialect->runs_entries && reader->molang.side != RS_SIDE_CLIENT &&
             event->time > earliest_wrap(clip) + ROUNDING / 2) {
    rs_report(sink, RS_RULE_EVENT_AT_LOOP_END, event->span,
              "Some laps lose this: a loop of %s s is not a whole number of ticks, and can wrap straight from %s s",
              rs_number_text(clip->length).text, rs_number_text(earliest_wrap(clip)).text);
    rs_help(sink, "Make \"animation_length\" a multiple of 0.05, or move this earlier");
    relate_length(sink, clip);
  }
}

static void check_no_length(const rs_reader *reader, const rs_clip_source *clip) {
  rs_sink *sink = reader->sink;
  rs_span head = clip->json->key_span;
  if (clip->loop == RS_PLAY_ONCE && clip->bones.count > 0) {
    rs_report(sink, RS_RULE_NO_LENGTH, head, "This animation has no length and does not loop, so %s",
              reader->dialect->has_clock ? "it is over at once and its pose does not show" : "it never ends");
    rs_help(sink, "Add \"loop\": true, or an \"animation_length\"");
  } else if (clip->loop == RS_PLAY_LOOP && clip->events.count > 0 && clip->bones.count == 0 &&
             reader->dialect->runs_entries) {
    rs_report(sink, RS_RULE_NO_LENGTH, head, "This loop has no length, so it is reported to fire its events only once");
    rs_help(sink, "Add an \"animation_length\"; 0.05 is one tick");
  }
}

void rs_check_timing(const rs_reader *reader, const rs_clip_source *clip) {
  rs_check_key_times(reader->sink, clip);
  for (uint32_t i = 0; i < clip->events.count; i++) check_event(reader, clip, &clip->events.items[i]);
  if (clip->length == 0) check_no_length(reader, clip);
  const rs_json *delay = rs_json_get(clip->json, "loop_delay");
  if (delay && clip->loop_delay.given && clip->loop != RS_PLAY_LOOP) {
    rs_report(reader->sink, RS_RULE_UNUSED_LOOP_DELAY, delay->key_span,
              "\"loop_delay\" does nothing, because this animation does not loop");
    rs_help(reader->sink, "Add \"loop\": true, or use \"start_delay\"");
  }
}
