/* Finds animations that play together and overwrite each other. */
#include "rig/player/playing.h"

/* Two that hold a node still in the same pose do no harm. */
static bool is_contested(const rs_played_rig *rig, const rs_played_animation *a, const rs_played_animation *b,
                         uint32_t node) {
  if (!rs_is_in_game(rig->nodes.items[node].kind) || !a->included[node] || !b->included[node]) return false;
  return a->moving[node] || b->moving[node] || a->first_poses[node] != b->first_poses[node];
}

static void report(const rs_played_rig *rig, const rs_played_animation *earlier, const rs_played_animation *later) {
  enum { MOST_LISTED = 5 };
  rs_trace *trace = &rig->stage->trace;
  rs_str first = {0};
  rs_str list = {0};
  unsigned count = 0;
  for (uint32_t node = 0; node < rig->nodes.count; node++) {
    if (!is_contested(rig, earlier, later, node) || ++count > MOST_LISTED) continue;
    rs_str name = rig->nodes.items[node].name;
    if (count == 1) first = name;
    list = rs_str_format(&trace->arena, "%.*s%s%.*s", RS_WHOLE(list), count > 1 ? ", " : "", RS_WHOLE(name));
  }
  if (count == 0) return;
  if (count > MOST_LISTED) list = rs_str_format(&trace->arena, "%.*s and %u more", RS_WHOLE(list), count - MOST_LISTED);
  rs_str text = rs_str_format(&trace->arena, "%.*s and %.*s both write %.*s", RS_WHOLE(earlier->name),
                              RS_WHOLE(later->name), RS_WHOLE(list));
  rs_notice(rig->stage, "conflict", "%.*s, so they overwrite each other while both play", RS_WHOLE(text));
  rs_emit(trace, "conflict", later->origin);
  rs_with_text(trace, "text", text);
  rs_with_text(trace, "animation", later->name);
  rs_with_text(trace, "other", earlier->name);
  rs_with_text(trace, "node", first);
  rs_with_why(trace, "they overwrite each other, which looks like jitter; exclude each node from one of them");
}

/* A pair is told of once, on the first tick on which both run after either has started. */
void rs_report_conflicts(const rs_played_rig *rig, rs_rig_instance *instance) {
  rs_track_state *states = instance->animations;
  for (uint32_t i = 0; rig->stage->trace.kept && i < rig->animations.count; i++) {
    if (!states[i].ran || !states[i].unchecked || !states[i].playing) continue;
    for (uint32_t k = 0; k < rig->animations.count; k++) {
      bool comes_later = k > i && states[k].unchecked;
      if (k == i || !states[k].ran || !states[k].playing || comes_later) continue;
      report(rig, &rig->animations.items[k < i ? k : i], &rig->animations.items[k < i ? i : k]);
    }
  }
  for (uint32_t i = 0; i < rig->animations.count; i++) states[i].unchecked &= !states[i].ran;
}
