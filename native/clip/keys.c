/* Reads one channel of one bone into keys. */
#include "clip/reader.h"

enum { VALUE = RS_MOLANG | RS_ARRAY };

typedef struct {
  const rs_reader *reader;
  rs_channel channel;
} channel_reader;

/* The term goes in front of those that the axis has. */
static void add_to_axis(const rs_reader *reader, rs_vector *vector, int axis, rs_formula formula) {
  vector->numbers[axis] += formula.number;
  rs_term *term = formula.expression ? RS_NEW(reader->arena, rs_term) : NULL;
  if (!term) return;
  *term = (rs_term){formula.expression, vector->terms[axis]};
  vector->terms[axis] = term;
}

/* A value that cannot be read stays at rest. */
static rs_formula read_formula(const channel_reader *r, const rs_json *node) {
  rs_formula formula = rs_read_formula(r->reader->sink, r->reader->arena, node, r->reader->molang);
  if (formula.given && !(formula.expression && formula.expression->broken)) return formula;
  return (rs_formula){.number = rs_rest_value(r->channel)};
}

/* [{"y": 180}, {"x": "q.body_x_rotation"}, {"y": 20}] */
static void read_turns(const channel_reader *r, const rs_json *list, rs_vector *vector) {
  static const rs_field AXES[] = {{"x", RS_MOLANG}, {"y", RS_MOLANG}, {"z", RS_MOLANG}};
  for (uint32_t index = list->count; index-- > 0;) {
    const rs_json *item = &list->as.children[index];
    const rs_json *found[3] = {0};
    if (item->type != RS_JSON_OBJECT && index < 3) {
      found[index] = item;
    } else {
      RS_READ_FIELDS(r->reader->sink, item, AXES, RS_RULE_UNKNOWN_KEY, found);
    }
    for (int axis = 0; axis < 3; axis++) {
      if (found[axis]) add_to_axis(r->reader, vector, axis, read_formula(r, found[axis]));
    }
  }
}

static bool has_object(const rs_json *list) {
  RS_EACH_CHILD (item, list) {
    if (item->type == RS_JSON_OBJECT) return true;
  }
  return false;
}

/* NULL when it cannot be read. */
static const rs_vector *read_vector(const channel_reader *r, const rs_json *node) {
  const rs_reader *reader = r->reader;
  rs_vector *vector = rs_expect(reader->sink, node, VALUE) ? RS_NEW(reader->arena, rs_vector) : NULL;
  if (!vector) return NULL;
  uint32_t count = node->type == RS_JSON_ARRAY ? rs_json_size(node) : 1;
  if (r->channel == RS_ROTATION && has_object(node)) {
    read_turns(r, node, vector);
  } else if (count == 1) {
    rs_formula formula = read_formula(r, node->type == RS_JSON_ARRAY ? node->as.children : node);
    for (int axis = 0; axis < 3; axis++) add_to_axis(reader, vector, axis, formula);
  } else if (count == 3) {
    for (int axis = 0; axis < 3; axis++) add_to_axis(reader, vector, axis, read_formula(r, &node->as.children[axis]));
  } else {
    rs_report(reader->sink, RS_RULE_WRONG_TYPE, node->span,
              "This list has %u values, and must have 3, or 1 for all axes", (unsigned)count);
    rs_help(reader->sink,
            count > 1 ? "Write [x, y, z]; a decimal comma, as in 0,5, splits a number in two" : "Write [x, y, z]");
    return NULL;
  }
  return vector;
}

/* ---- Keyframe objects ---- */

enum { PRE, POST, LERP_MODE, VECTOR, EASING, EASING_ARGUMENTS, KEY_FIELD_COUNT };
static const rs_field KEY_FIELDS[] = {
    [PRE] = {"pre", VALUE | RS_OBJECT},     [POST] = {"post", VALUE | RS_OBJECT},
    [LERP_MODE] = {"lerp_mode", RS_STRING}, [VECTOR] = {"vector", VALUE},
    [EASING] = {"easing", RS_STRING},       [EASING_ARGUMENTS] = {"easingArgs", RS_ARRAY},
};

void rs_report_geckolib_key(rs_sink *sink, const rs_json *member) {
  rs_report(sink, RS_RULE_GECKOLIB_KEY, member->key_span, "\"%.*s\" is GeckoLib's, and Bedrock refuses it",
            RS_SHOW(rs_json_key(member)));
  rs_help(sink, "Export the animation for Bedrock, with the easings baked into keyframes");
}

static void read_bedrock_motion(const channel_reader *r, const rs_json *mode, rs_key *key) {
  static const char *const MODES[] = {"linear", "catmullrom"};
  rs_speller speller = {.word = rs_json_text(mode)};
  if (rs_str_is(speller.word, "catmullrom")) key->motion.kind = RS_MOTION_CATMULL_ROM;
  if (!mode || key->motion.kind != RS_MOTION_LINEAR || rs_str_is(speller.word, "linear")) return;
  rs_report(r->reader->sink, RS_RULE_BAD_VALUE, mode->span, "\"%.*s\" is not a lerp_mode", RS_SHOW(speller.word));
  RS_OFFER_TABLE(&speller, MODES);
  rs_suggest(r->reader->sink, &speller,
             "Write \"linear\" or \"catmullrom\"; a step is a keyframe with different \"pre\" and \"post\"");
  if (rs_str_is(speller.best, "catmullrom")) key->motion.kind = RS_MOTION_CATMULL_ROM;
}

static void read_eased_motion(const channel_reader *r, const rs_json *const *found, rs_key *key) {
  rs_sink *sink = r->reader->sink;
  const rs_json *name = found[LERP_MODE] ? found[LERP_MODE] : found[EASING];
  if (name && !rs_find_motion(rs_json_text(name), &key->motion)) {
    rs_speller speller = {.word = rs_json_text(name)};
    rs_report(sink, RS_RULE_GECKOLIB_NAME, name->span,
              "The easing \"%.*s\" plays as linear, unless the mod registers it", RS_SHOW(speller.word));
    rs_offer_motions(&speller);
    rs_suggest(sink, &speller, "Use a name such as \"easeInOutSine\"");
  }
  const rs_json *argument = rs_json_first(found[EASING_ARGUMENTS]);
  if (argument) key->argument = rs_read_formula(sink, r->reader->arena, argument, r->reader->molang);
  float steps;
  if (argument && key->motion.kind == RS_MOTION_STEPS && rs_formula_constant(key->argument, &steps) && steps < 2) {
    rs_report(sink, RS_RULE_GECKOLIB_STEPS, argument->span, "With fewer than 2 steps, GeckoLib throws an exception");
    rs_help(sink, "Write 2 or more");
  }
}

static void read_key_object(const channel_reader *r, const rs_json *node, rs_key *key);

/* GeckoLib's pre and post may be keyframe objects themselves. */
static const rs_vector *read_side(const channel_reader *r, const rs_json *node, rs_key *key) {
  if (!rs_json_is(node, RS_JSON_OBJECT) || (!r->reader->dialect->easings && !rs_json_get(node, "vector"))) {
    return read_vector(r, node);
  }
  rs_key inner = {0};
  read_key_object(r, node, &inner);
  if (key->motion.kind == RS_MOTION_LINEAR) {
    key->motion = inner.motion;
    key->argument = inner.argument;
  }
  return inner.post ? inner.post : inner.pre;
}

static void read_key_object(const channel_reader *r, const rs_json *node, rs_key *key) {
  const rs_reader *reader = r->reader;
  uint32_t reported = reader->sink->found.count;
  bool foreign = rs_json_get(node, "vector") || rs_json_get(node, "easing") || rs_json_get(node, "easingArgs");
  const rs_json *found[KEY_FIELD_COUNT] = {0};
  rs_read_fields(reader->sink, node, KEY_FIELDS, reader->dialect->easings || foreign ? KEY_FIELD_COUNT : VECTOR,
                 reader->dialect->unknown_key, found);
  if (reader->dialect->easings) {
    read_eased_motion(r, found, key);
  } else {
    for (int i = VECTOR; i < KEY_FIELD_COUNT; i++) {
      if (found[i]) rs_report_geckolib_key(reader->sink, found[i]);
    }
    read_bedrock_motion(r, found[LERP_MODE], key);
  }
  key->pre = read_side(r, found[PRE], key);
  key->post = read_side(r, found[POST] ? found[POST] : found[VECTOR], key);
  key->arrives_at_rest = reader->dialect->post_only_rests && found[POST] && !rs_json_get(node, "pre") && !found[PRE];
  if (key->pre || key->post || rs_has_errors(reader->sink, reported)) return;
  rs_report(reader->sink, RS_RULE_MISSING_KEY, rs_json_head(node), "This keyframe has no value");
  rs_help(reader->sink, "Add \"%s\": [x, y, z]", reader->dialect->easings ? "vector" : "post");
}

static void read_key(const channel_reader *r, const rs_json *node, float time, rs_keys *keys) {
  rs_key key = {.time = time, .span = node->key_span};
  if (node->type == RS_JSON_OBJECT) {
    read_key_object(r, node, &key);
  } else {
    key.post = read_vector(r, node);
  }
  if (!key.pre) key.pre = key.post;
  if (!key.post) key.post = key.pre;
  if (key.post) RS_PUSH(r->reader->arena, keys, key);
}

/* ---- The keys together ---- */

static int by_time(const void *a, const void *b) {
  const rs_key *first = a;
  const rs_key *second = b;
  return first->time != second->time ? RS_ORDER(first->time, second->time)
                                     : RS_ORDER(first->span.start, second->span.start);
}

void rs_sort_keys(const rs_reader *reader, rs_keys *keys) {
  uint32_t ordered = 1;
  while (ordered < keys->count && keys->items[ordered - 1].time <= keys->items[ordered].time) ordered++;
  if (ordered < keys->count && reader->dialect->ordered_keys) {
    rs_report(reader->sink, RS_RULE_GECKOLIB_ORDER, keys->items[ordered].span,
              "This keyframe is earlier than the one before it, so GeckoLib may drop the channel");
    rs_help(reader->sink, "Write the keyframes in time order");
  }
  if (ordered < keys->count) RS_SORT(keys, by_time);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < keys->count; i++) {
    const rs_key *key = &keys->items[i];
    if (kept > 0 && keys->items[kept - 1].time == key->time) {
      rs_report(reader->sink, RS_RULE_DUPLICATE_TIME, key->span, "This channel already has a keyframe at %s s",
                rs_number_text(key->time).text);
      rs_help(reader->sink, "Keep one; for a jump, give it \"pre\" and \"post\"");
      rs_relate(reader->sink, (rs_place){reader->sink->source, keys->items[--kept].span}, "the other one");
    }
    keys->items[kept++] = *key;
  }
  keys->count = kept;
}

static bool varies(const rs_vector *vector) {
  for (int axis = 0; axis < 3; axis++) {
    for (const rs_term *term = vector->terms[axis]; term; term = term->next) {
      if (!term->expression->root->constant) return true;
    }
  }
  return false;
}

static bool is_at_rest(const rs_vector *vector, rs_channel channel) {
  for (int axis = 0; axis < 3; axis++) {
    if (vector->terms[axis] || vector->numbers[axis] != rs_rest_value(channel)) return false;
  }
  return true;
}

static void check_smooth_segments(rs_sink *sink, rs_keys keys) {
  for (uint32_t i = 0; i < keys.count; i++) {
    if (keys.items[i].motion.kind != RS_MOTION_CATMULL_ROM) continue;
    for (uint32_t near = i ? i - 1 : 0; near <= i + 2 && near < keys.count; near++) {
      const rs_key *key = &keys.items[near];
      if (!varies(key->pre) && !varies(key->post)) continue;
      rs_report(sink, RS_RULE_SMOOTH_MOLANG, key->span,
                "A catmullrom curve needs this keyframe to be constant, so the game may fail to load the animation");
      rs_help(sink, "Make the nearby keyframes linear, or move the Molang to an animation of its own");
      if (near != i) rs_relate(sink, (rs_place){sink->source, keys.items[i].span}, "the catmullrom keyframe");
      return;
    }
  }
}

static void resolve_segments(const channel_reader *r, rs_keys keys) {
  rs_sink *sink = r->reader->sink;
  for (uint32_t i = 0; i < keys.count; i++) {
    rs_key *key = &keys.items[i];
    if (r->reader->dialect->easings) {
      key->motion = i + 1 < keys.count ? key[1].motion : (rs_motion){0};
      key->argument = i + 1 < keys.count ? key[1].argument : (rs_formula){0};
    }
    key->arrives_at_rest &= i > 0 && key[-1].motion.kind == RS_MOTION_LINEAR;
    if (!key->arrives_at_rest || is_at_rest(key->post, r->channel)) continue;
    rs_report(sink, RS_RULE_MISSING_PRE, key->span,
              "This keyframe has no \"pre\", so the linear segment before it heads for %d and then jumps",
              (int)rs_rest_value(r->channel));
    rs_help(sink, "Add \"pre\" with the same value as \"post\"");
  }
  if (r->reader->dialect->strict) check_smooth_segments(sink, keys);
}

static bool is_keyframe_object(const rs_json *node) {
  rs_str first = rs_json_key(rs_json_first(node));
  for (size_t i = 0; first.length > 0 && !rs_is_digit(first.text[0]) && i < RS_COUNT(KEY_FIELDS); i++) {
    if (rs_str_is(first, KEY_FIELDS[i].key)) return true;
  }
  return false;
}

rs_keys rs_read_channel(const rs_reader *reader, const rs_json *node, rs_channel channel) {
  channel_reader r = {reader, channel};
  bool whole = node->type != RS_JSON_OBJECT || is_keyframe_object(node);
  rs_keys keys = {.capacity = whole ? 1 : rs_json_size(node)};
  keys.items = rs_arena_take(reader->arena, keys.capacity, sizeof *keys.items);
  if (!keys.items) return (rs_keys){0};
  if (whole && node->type == RS_JSON_OBJECT && !reader->dialect->easings && !rs_json_get(node, "vector")) {
    rs_report(reader->sink, RS_RULE_BAD_TIME, node->as.children->key_span, "A keyframe needs a time");
    rs_help(reader->sink, "Put it under one: \"0.0\": { ... }");
  } else if (whole) {
    read_key(&r, node, 0, &keys);
  } else {
    RS_EACH_CHILD (member, node) {
      float time;
      if (rs_read_time(reader->sink, member, &time)) read_key(&r, member, time, &keys);
    }
  }
  rs_sort_keys(reader, &keys);
  resolve_segments(&r, keys);
  return keys;
}
