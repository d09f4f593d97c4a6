/* Reads the keyframes of one position, rotation or scale channel into the clip model. */
#include "rig/easings.h"
#include "rig/reading.h"

typedef enum { LINEAR, STEP, CATMULL_ROM, BEZIER } interpolation;
static const char *const INTERPOLATIONS[] = {"linear", "step", "catmullrom", "bezier"};

/* What a keyframe says about the segments on either side of it. */
typedef struct {
  const rs_json *json;
  interpolation interpolation;
  bool has_two_points;
} key_style;

/* ---- Values ---- */

rs_formula rs_read_key_formula(rs_rig_reading *r, const rs_json *node) {
  if (!rs_json_is(node, RS_JSON_STRING)) return (rs_formula){.number = (float)rs_number_in(r, node, 0), .given = true};
  rs_str text = rs_str_trim(rs_json_text(node));
  double number = 0;
  if (text.length > 0 && !(rs_number_parse(text, &number) && fabs(number) <= (double)FLT_MAX)) {
    return rs_read_key_molang(&r->placeholders, node);
  }
  return (rs_formula){.number = (float)number, .given = true};
}

/* NULL when there is no memory. An axis that is missing, or cannot be read, stays at rest. */
static const rs_vector *read_point(rs_rig_reading *r, const rs_json *point, rs_channel channel) {
  static const char *const AXES[] = {"x", "y", "z"};
  rs_vector *vector = RS_NEW(r->arena, rs_vector);
  if (!vector) return NULL;
  rs_str before = {0};
  for (int axis = 0; axis < 3; axis++) {
    const rs_json *node = rs_member(r, point, AXES[axis], RS_NUMBER | RS_STRING);
    uint32_t reported = r->sink->found.count;
    rs_formula formula = node ? rs_read_key_formula(r, node) : (rs_formula){0};
    /* The editor copies one text into every axis of a uniform scale, and with it any mistake. */
    if (before.length > 0 && rs_str_equal(before, rs_json_text(node))) r->sink->found.count = reported;
    before = rs_json_text(node);
    vector->numbers[axis] = formula.given ? formula.number : rs_rest_value(channel);
    if (!formula.expression) continue;
    vector->terms[axis] = RS_NEW(r->arena, rs_term);
    if (vector->terms[axis]) vector->terms[axis]->expression = formula.expression;
  }
  return vector;
}

static bool are_alike(const rs_vector *a, const rs_vector *b) {
  for (int axis = 0; axis < 3; axis++) {
    const rs_term *first = a->terms[axis];
    const rs_term *second = b->terms[axis];
    if (a->numbers[axis] != b->numbers[axis] || !first != !second) return false;
    if (first && second && !rs_str_equal(first->expression->text, second->expression->text)) return false;
  }
  return true;
}

/* False when there is no memory. */
static bool read_key(rs_rig_reading *r, rs_timed_key timed, rs_channel channel, rs_key *key, key_style *style) {
  const rs_json *points = rs_member(r, timed.json, "data_points", RS_ARRAY);
  const rs_json *first = rs_json_first(points);
  const rs_json *second = first ? rs_json_next(points, first) : NULL;
  if (!rs_expect(r->sink, second, RS_OBJECT)) second = NULL;
  *key = (rs_key){.time = (float)timed.time, .span = timed.span};
  key->pre = read_point(r, rs_expect(r->sink, first, RS_OBJECT) ? first : timed.json, channel);
  key->post = second ? read_point(r, second, channel) : key->pre;
  if (!key->pre || !key->post) return false;
  if (second && are_alike(key->pre, key->post)) key->post = key->pre;
  *style = (key_style){timed.json, RS_WORD_AT(r, timed.json, "interpolation", INTERPOLATIONS), second != NULL};
  return true;
}

/* ---- Segments ---- */

static void read_easing(rs_rig_reading *r, const rs_json *arriving, rs_key *key) {
  const rs_json *name = rs_member(r, arriving, "easing", RS_STRING);
  rs_speller speller = {.word = rs_json_text(name)};
  if (speller.word.length == 0 || rs_str_is(speller.word, "linear")) return;
  if (!rs_find_rig_easing(speller.word, &key->motion)) {
    key->motion = (rs_motion){.kind = RS_MOTION_LINEAR};
    rs_report(r->sink, RS_RULE_RIG_UNKNOWN_WORD, name->span, "There is no easing \"%.*s\", so this segment is linear",
              RS_SHOW(speller.word));
    rs_offer_motions(&speller);
    if (rs_str_equal_any_case(speller.best, speller.word)) speller.best = (rs_str){0};
    rs_suggest(r->sink, &speller, "Use a name such as \"easeInOutSine\"");
    return;
  }
  double usual = (double)rs_rig_easing_argument(key->motion).usual;
  const rs_json *argument = rs_json_first(rs_member(r, arriving, "easingArgs", RS_ARRAY));
  key->argument = (rs_formula){.number = (float)rs_number_in(r, argument, usual), .given = true};
}

static const rs_key_shape *read_handles(rs_rig_reading *r, const key_style *styles, float duration) {
  rs_key_shape *shape = RS_NEW(r->arena, rs_key_shape);
  float leaving_times[3] = {0.1F, 0.1F, 0.1F};
  float arriving_times[3] = {-0.1F, -0.1F, -0.1F};
  float leaving_values[3] = {0};
  float arriving_values[3] = {0};
  rs_numbers_at(r, styles[0].json, "bezier_right_time", leaving_times, 3);
  rs_numbers_at(r, styles[0].json, "bezier_right_value", leaving_values, 3);
  rs_numbers_at(r, styles[1].json, "bezier_left_time", arriving_times, 3);
  rs_numbers_at(r, styles[1].json, "bezier_left_value", arriving_values, 3);
  for (int axis = 0; shape && axis < 3; axis++) {
    shape->handles[axis] =
        (rs_handles){rs_clamp(leaving_times[axis] / duration, 0, 1),
                     rs_clamp(1 + arriving_times[axis] / duration, 0, 1), leaving_values[axis], arriving_values[axis]};
  }
  return shape;
}

/* A key with two points cuts the spline. In a loop, whose last key repeats its first, it goes on round the end. */
static const rs_key_shape *spline_neighbours(rs_arena *arena, rs_keys keys, const key_style *styles, uint32_t i,
                                             bool loops) {
  bool wraps = loops && keys.count >= 3;
  rs_key_shape found = {0};
  if (i > 0 && styles[i].has_two_points) found.before = keys.items[i].post;
  if (i == 0 && wraps && !styles[i].has_two_points) found.before = keys.items[keys.count - 2].post;
  if (i + 2 < keys.count && styles[i + 1].has_two_points) found.after = keys.items[i + 1].pre;
  if (i + 2 == keys.count && wraps && !styles[i + 1].has_two_points) found.after = keys.items[1].pre;
  rs_key_shape *shape = found.before || found.after ? RS_NEW(arena, rs_key_shape) : NULL;
  if (shape) *shape = found;
  return shape;
}

static rs_motion_kind motion_between(interpolation from, interpolation to, bool spherical) {
  if (from == STEP) return RS_MOTION_HOLD;
  if (spherical) return RS_MOTION_LINEAR;
  if (from == CATMULL_ROM || to == CATMULL_ROM) return RS_MOTION_CATMULL_ROM;
  return from == BEZIER || to == BEZIER ? RS_MOTION_BEZIER : RS_MOTION_LINEAR;
}

rs_keys rs_read_curve(rs_rig_reading *r, rs_timed_keys timed, rs_channel channel, bool loops, bool spherical) {
  rs_keys keys = {RS_NEW_ARRAY(r->arena, rs_key, timed.count), timed.count, timed.count};
  key_style *styles = RS_NEW_ARRAY(r->arena, key_style, timed.count);
  if (!keys.items || !styles) return (rs_keys){0};
  for (uint32_t i = 0; i < keys.count; i++) {
    if (!read_key(r, timed.items[i], channel, &keys.items[i], &styles[i])) return (rs_keys){0};
  }
  for (uint32_t i = 0; i + 1 < keys.count; i++) {
    rs_key *key = &keys.items[i];
    key->motion.kind = motion_between(styles[i].interpolation, styles[i + 1].interpolation, spherical);
    switch (key->motion.kind) {
      case RS_MOTION_LINEAR: read_easing(r, rs_authored_for(&r->authored.easings, styles[i + 1].json), key); break;
      case RS_MOTION_BEZIER: key->shape = read_handles(r, &styles[i], key[1].time - key->time); break;
      case RS_MOTION_CATMULL_ROM: key->shape = spline_neighbours(r->arena, keys, styles, i, loops); break;
      default: break;
    }
  }
  return keys;
}
