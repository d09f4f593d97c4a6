#include "play/playback.h"

static bool give(rs_playback *playback, rs_stimulus given) {
  rs_stage *stage = &playback->stage;
  rs_trace *trace = &stage->trace;
  bool every = given.instance == RS_EVERY_INSTANCE;
  uint32_t end = every ? stage->instances : given.instance + 1;
  trace->tick = given.tick = playback->ticks + 1;
  for (trace->instance = every ? 0 : given.instance; trace->instance < end; trace->instance++) {
    bool taken = given.is_step ? playback->type->act(playback->player, trace->instance, given.name)
                               : playback->type->set(playback->player, trace->instance, given.name, given.value);
    if (!taken || stage->arena.heap->failed) return false;
  }
  if (stage->instances == 1) given.instance = RS_EVERY_INSTANCE;
  rs_trace_stimulus(trace, given);
  return true;
}

bool rs_playback_set(rs_playback *playback, uint32_t instance, rs_str name, rs_datum value) {
  return give(playback, (rs_stimulus){.instance = instance, .name = rs_str_trim(name), .value = value});
}

bool rs_playback_do(rs_playback *playback, uint32_t instance, rs_str step) {
  return give(playback, (rs_stimulus){.instance = instance, .is_step = true, .name = rs_str_trim(step)});
}

/* Instances do not affect one another, so each does several ticks while its state is in the cache. */
static void advance_each(rs_playback *playback, uint32_t ticks, rs_activities *activities) {
  rs_stage *stage = &playback->stage;
  rs_trace *trace = &stage->trace;
  uint32_t known = trace->events.count;
  for (trace->instance = 0; trace->instance < stage->instances && !stage->arena.heap->failed; trace->instance++) {
    for (trace->tick = playback->ticks + 1; trace->tick <= playback->ticks + ticks; trace->tick++) {
      playback->type->tick(playback->player, trace->instance);
      if (!trace->kept) continue;
      activities->count = 0;
      playback->type->list_activities(playback->player, trace->instance, stage->scratch, activities);
      rs_trace_activities(trace, *activities);
    }
  }
  playback->ticks += ticks;
  if (stage->instances > 1) rs_order_events(trace, known);
}

bool rs_playback_advance(rs_playback *playback, uint32_t ticks) {
  enum { AT_ONCE = 32 };
  rs_stage *stage = &playback->stage;
  if (ticks > RS_MOST_TICKS - playback->ticks) {
    return rs_refuse(stage, "A run lasts at most %u ticks", (unsigned)RS_MOST_TICKS);
  }
  rs_activities activities = {0};
  for (uint32_t done = 0; done < ticks && !stage->arena.heap->failed; done += AT_ONCE) {
    if (stage->trace.events.count + stage->trace.stretches.count > RS_MOST_EVENTS) {
      rs_refuse(stage, "The trace is full after %u ticks: it holds about %u entries", (unsigned)playback->ticks,
                (unsigned)RS_MOST_EVENTS);
      return rs_refuse_with(stage, NULL, "Simulate fewer ticks");
    }
    advance_each(playback, ticks - done < AT_ONCE ? ticks - done : AT_ONCE, &activities);
  }
  return true;
}
