/* Writes what a player has told its stage: its controls, its goals and its notices. */
#include "play/playback.h"

static void write_control_list(rs_writer *writer, const char *key, const rs_control *controls, uint32_t count) {
  static const char *const TAKES[] = {[RS_TAKES_FLAG] = "flag", [RS_TAKES_NUMBER] = "number", [RS_TAKES_TEXT] = "text"};
  rs_write_open(writer, key, '[');
  for (uint32_t i = 0; i < count; i++) {
    const rs_control *control = &controls[i];
    rs_write_open(writer, NULL, '{');
    rs_write_string(writer, "name", control->name);
    rs_write_string(writer, "help", control->help);
    if (TAKES[control->takes]) rs_write_string(writer, "takes", rs_str_of(TAKES[control->takes]));
    if (control->choices.count > 0) rs_write_strings(writer, "choices", control->choices);
    rs_write_close(writer, '}');
  }
  rs_write_close(writer, ']');
}

void rs_write_controls(rs_writer *writer, const rs_controls *controls) {
  write_control_list(writer, "inputs", controls->inputs.items, controls->inputs.count);
  write_control_list(writer, "actions", controls->steps.items, controls->steps.count);
}

void rs_write_coverage(rs_writer *writer, const rs_stage *stage) {
  rs_write_open(writer, "coverage", '[');
  for (uint32_t i = 0; i < stage->goals.count; i++) {
    const rs_goal *goal = &stage->goals.items[i];
    rs_write_open(writer, NULL, '{');
    rs_write_string(writer, "kind", rs_str_of(goal->kind));
    rs_write_string(writer, "owner", goal->owner);
    rs_write_string(writer, "name", goal->name);
    rs_write_count(writer, "count", goal->count);
    rs_write_origin(writer, goal->origin);
    rs_write_close(writer, '}');
  }
  rs_write_close(writer, ']');
}

void rs_write_remarks(rs_writer *writer, const rs_stage *stage) {
  rs_write_open(writer, "notices", '[');
  for (uint32_t i = 0; i < stage->notices.count; i++) {
    rs_write_open(writer, NULL, '{');
    rs_write_string(writer, "kind", rs_str_of(stage->notices.items[i].kind));
    rs_write_string(writer, "message", stage->notices.items[i].message);
    rs_write_close(writer, '}');
  }
  rs_write_close(writer, ']');
}
