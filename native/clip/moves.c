/* Reads a clip as Punchy! Moves does: it takes plain numbers, and passes over all else without a word. */
#include "base/map.h"
#include "base/number.h"
#include "clip/reader.h"

static const char BAKE[] = "\"rigsmith export moves\" bakes it into keyframes that Moves reads";

typedef struct {
  const rs_reader *reader;
  rs_channel channel;
  rs_map reported; /* A channel tends to repeat its slip in every keyframe. */
} channel_reader;

static bool lose(channel_reader *r, rs_span span, const char *message, const char *help) {
  if (rs_map_put(r->reader->arena, &r->reported, rs_str_of(message), message)) return false;
  rs_report(r->reader->sink, RS_RULE_MOVES_LOST_VALUE, span, "%s", message);
  rs_help(r->reader->sink, "%s", help);
  return true;
}

static void report_unread(rs_sink *sink, const rs_json *member, const char *const *keys, size_t count) {
  rs_speller speller = {.word = rs_json_key(member)};
  for (size_t i = 0; i < count; i++) {
    if (rs_str_is(speller.word, keys[i])) return;
    rs_speller_offer(&speller, rs_str_of(keys[i]));
  }
  rs_report(sink, RS_RULE_MOVES_UNREAD_KEY, member->key_span, "Moves does not read \"%.*s\"", RS_SHOW(speller.word));
  rs_suggest(sink, &speller, "Delete it");
}

static bool read_number(const rs_json *node, float *value) {
  double number = node->type == RS_JSON_NUMBER ? node->as.number : 0;
  if (node->type != RS_JSON_NUMBER && !rs_number_parse(rs_str_trim(rs_json_text(node)), &number)) return false;
  *value = fabs(number) <= (double)FLT_MAX ? (float)number : 0;
  return true;
}

static rs_formula read_molang(const rs_reader *reader, const rs_json *node) {
  return rs_read_formula(reader->sink, reader->arena, node, reader->molang);
}

static void read_axis(channel_reader *r, const rs_json *node, rs_vector *vector, int axis) {
  vector->numbers[axis] = rs_rest_value(r->channel);
  if (read_number(node, &vector->numbers[axis])) return;
  if (node->type != RS_JSON_STRING) {
    lose(r, rs_json_head(node), "This is not a number, so this axis stays at rest", "Write a number");
  } else if (!r->reader->dialect->restores) {
    lose(r, node->span, "Moves reads no Molang, so this axis stays at rest", BAKE);
  } else {
    rs_formula formula = read_molang(r->reader, node);
    rs_term *term = formula.expression && !formula.expression->broken ? RS_NEW(r->reader->arena, rs_term) : NULL;
    if (term) term->expression = formula.expression;
    vector->numbers[axis] = formula.number;
    vector->terms[axis] = term;
  }
}

/* A single value fills the three axes, but only inside a keyframe object. */
static const rs_vector *read_vector(channel_reader *r, const rs_json *node, bool in_object) {
  if (!node) return NULL;
  bool restores = r->reader->dialect->restores;
  if (restores && node->type == RS_JSON_ARRAY && node->count == 1) node = rs_json_first(node);
  bool single = node->type == RS_JSON_NUMBER || node->type == RS_JSON_STRING;
  if (single && !in_object && !restores) {
    lose(r, node->span, "Moves takes no single value for all three axes, so this is lost",
         node->type == RS_JSON_NUMBER ? "Write it three times: [x, y, z]" : BAKE);
    return NULL;
  }
  if (!single && (node->type != RS_JSON_ARRAY || node->count < 3)) {
    lose(r, rs_json_size(node) ? rs_json_head(node) : node->span, "Moves needs three values here, so this is lost",
         "Write [x, y, z]");
    return NULL;
  }
  if (!single && node->count > 3) {
    lose(r, node->span, "Moves reads only the first three of these values",
         "Write [x, y, z]; a decimal comma, as in 0,5, splits a number in two");
  }
  rs_vector *vector = RS_NEW(r->reader->arena, rs_vector);
  for (int axis = 0; vector && axis < 3; axis++) {
    if (single && axis > 0) {
      vector->numbers[axis] = vector->numbers[0];
      vector->terms[axis] = vector->terms[0];
    } else {
      read_axis(r, single ? node : &node->as.children[axis], vector, axis);
    }
  }
  return vector;
}

static void read_easing(channel_reader *r, const rs_json *easing, const rs_json *arguments, rs_key *key) {
  rs_speller speller = {.word = rs_json_text(easing)};
  bool known = !easing || rs_str_equal_any_case(speller.word, rs_str_of("linear")) || rs_str_is(speller.word, "none") ||
               rs_find_penner_motion(speller.word, &key->motion);
  if (known && !arguments) return;
  bool is_geckolibs = rs_find_motion(speller.word, &(rs_motion){0});
  if (is_geckolibs && r->reader->dialect->restores) {
    rs_find_motion(speller.word, &key->motion);
    key->argument = read_molang(r->reader, rs_json_first(arguments));
  } else if (known) {
    lose(r, arguments->key_span, "Moves does not read \"easingArgs\", so the easing has its usual shape",
         is_geckolibs ? BAKE : "Delete it");
  } else if (lose(r, easing->span, "Moves does not have this easing, so the segment is linear",
                  is_geckolibs ? BAKE : "Use a name such as \"easeInOutSine\"")) {
    if (!is_geckolibs) rs_offer_motions(&speller);
    rs_suggest(r->reader->sink, &speller, NULL);
  }
}

/* The key's motion is still its own, and not yet that of the segment that leaves it. */
static void read_motion(channel_reader *r, const rs_json *node, rs_key *key) {
  const rs_json *mode = rs_json_get(node, "lerp_mode");
  read_easing(r, rs_json_get(node, "easing"), rs_json_get(node, "easingArgs"), key);
  if (rs_str_equal_any_case(rs_json_text(mode), rs_str_of("catmullrom"))) {
    key->motion = (rs_motion){.kind = RS_MOTION_CATMULL_ROM};
  } else if (mode && !rs_str_equal_any_case(rs_json_text(mode), rs_str_of("linear"))) {
    lose(r, mode->span, "Moves takes every lerp_mode but \"catmullrom\" for linear",
         "For a step, give the next keyframe a \"pre\" with this one's value");
  }
}

static bool has_value(const rs_json *key) {
  return rs_json_get(key, "pre") || rs_json_get(key, "post") || rs_json_get(key, "vector");
}

static void read_key(channel_reader *r, const rs_json *node, float time, rs_keys *keys) {
  static const char *const KEYS[] = {"pre", "post", "vector", "lerp_mode", "easing", "easingArgs"};
  rs_key key = {.time = time, .span = node->key_span};
  if (node->type == RS_JSON_OBJECT) {
    uint32_t reported = r->reader->sink->found.count;
    RS_EACH_CHILD (member, node) report_unread(r->reader->sink, member, KEYS, RS_COUNT(KEYS));
    bool is_misspelt = r->reader->sink->found.count > reported;
    read_motion(r, node, &key);
    key.pre = read_vector(r, rs_json_get(node, "pre"), true);
    key.post = read_vector(r, rs_json_get(node, "post"), true);
    if (!key.post) key.post = read_vector(r, rs_json_get(node, "vector"), true);
    if (!is_misspelt && !has_value(node)) {
      lose(r, node->key_span, "This keyframe has no value, so it is lost", "Add \"post\": [x, y, z]");
    }
  } else {
    key.post = read_vector(r, node, false);
  }
  if (!key.pre) key.pre = key.post;
  if (!key.post) key.post = key.pre;
  if (key.post) RS_PUSH(r->reader->arena, keys, key);
}

/* A loop borrows a missing neighbour from its other end. When both ends are one pose, that is the key beside it. */
static void borrow_neighbours(rs_arena *arena, rs_keys keys) {
  if (keys.count < 2) return;
  rs_key *first = keys.items;
  rs_key *last = first + keys.count - 1;
  bool closed = keys.count > 2;
  for (int axis = 0; axis < 3; axis++) closed &= first->post->numbers[axis] == last->pre->numbers[axis];
  rs_key_shape *shapes = RS_NEW_ARRAY(arena, rs_key_shape, 2);
  if (!shapes) return;
  shapes[0].before = last[-(int)closed].post;
  shapes[keys.count > 2].after = first[closed].pre;
  if (first->motion.kind == RS_MOTION_CATMULL_ROM) first->shape = shapes;
  if (last[-1].motion.kind == RS_MOTION_CATMULL_ROM) last[-1].shape = &shapes[keys.count > 2];
}

static rs_keys read_channel(const rs_reader *reader, const rs_json *node, rs_channel channel, bool loops) {
  channel_reader r = {reader, channel, {0}};
  rs_keys keys = {0};
  bool is_one_key = has_value(node);
  if (node->type != RS_JSON_OBJECT || (is_one_key && reader->dialect->restores)) {
    read_key(&r, node, 0, &keys);
    return keys;
  }
  RS_EACH_CHILD (member, node) {
    double time;
    if (rs_number_parse(rs_str_trim(rs_json_key(member)), &time) && fabs(time) < 1e9) {
      read_key(&r, member, (float)time + 0.0F, &keys);
    } else if (is_one_key) {
      lose(&r, member->key_span, "Moves needs a time for each keyframe, so this channel is lost",
           "Write the [x, y, z] by itself, or put this under \"0.0\"");
    } else {
      lose(&r, member->key_span, "This is not a time, so the keyframe is lost",
           "Write the seconds from the start, as in \"0.5\"");
    }
  }
  rs_sort_keys(reader, &keys);
  /* A spline at either end makes the segment one. Otherwise the later key's easing shapes it. */
  for (uint32_t i = 0; i + 1 < keys.count; i++) {
    if (keys.items[i].motion.kind == RS_MOTION_CATMULL_ROM) continue;
    keys.items[i].motion = keys.items[i + 1].motion;
    keys.items[i].argument = keys.items[i + 1].argument;
  }
  if (loops) borrow_neighbours(reader->arena, keys);
  return keys;
}

static void add_bone(const rs_reader *reader, rs_clip_source *clip, rs_map *indexes, rs_bone_source bone) {
  bool added;
  rs_map_entry *entry = rs_map_add(reader->arena, indexes, bone.name, &added);
  if (entry && added) {
    entry->value.number = clip->bones.count;
    RS_PUSH(reader->arena, &clip->bones, bone);
  } else if (entry && entry->value.number < clip->bones.count) {
    rs_bone_source *twin = &clip->bones.items[entry->value.number];
    rs_report(reader->sink, RS_RULE_DUPLICATE_BONE, bone.span,
              "This is \"%.*s\" a second time, because Moves ignores letter case", RS_SHOW(bone.name));
    rs_help(reader->sink, "Merge the two");
    rs_relate(reader->sink, (rs_place){reader->sink->source, twin->span}, "the other one");
    *twin = bone;
  }
}

static bool expect_object(const rs_reader *reader, const rs_json *node) {
  if (!node || node->type == RS_JSON_OBJECT) return node;
  rs_report(reader->sink, RS_RULE_MOVES_LOST_VALUE, rs_json_head(node), "\"%.*s\" is not an object, so it is lost",
            RS_SHOW(rs_json_key(node)));
  rs_help(reader->sink, "Write an object: { ... }");
  return false;
}

static void read_bone(const rs_reader *reader, const rs_json *member, rs_clip_source *clip, rs_map *indexes) {
  if (!expect_object(reader, member)) return;
  rs_bone_source bone = {.name = rs_str_lower(reader->arena, rs_json_key(member)), .span = member->key_span};
  RS_EACH_CHILD (child, member) report_unread(reader->sink, child, rs_channel_names, RS_CHANNELS);
  for (rs_channel channel = RS_POSITION; channel < RS_CHANNELS; channel++) {
    const rs_json *node = rs_json_get(member, rs_channel_names[channel]);
    if (node) bone.channels[channel] = read_channel(reader, node, channel, clip->loop == RS_PLAY_LOOP);
  }
  add_bone(reader, clip, indexes, bone);
}

/* A face is short for two bones, whose height is a weight. */
static void read_face(const rs_reader *reader, const rs_json *face, rs_clip_source *clip, rs_map *indexes) {
  rs_str look = rs_json_text(rs_json_is(face, RS_JSON_OBJECT) ? rs_json_get(face, "look") : face);
  const rs_json *mix = rs_json_get(face, "mix");
  const rs_str names[] = {rs_str_lower(reader->arena, look), rs_str_of("mix")};
  for (int i = 0; i < 2 && look.length > 0; i++) {
    rs_vector *weight = RS_NEW(reader->arena, rs_vector);
    if (!weight) return;
    weight->numbers[1] = 1;
    if (i == 1 && mix) read_number(mix, &weight->numbers[1]);
    rs_bone_source bone = {.name = rs_str_join(reader->arena, rs_str_of("face_"), names[i]), .span = face->key_span};
    RS_PUSH(reader->arena, &bone.channels[RS_POSITION],
            (rs_key){.span = face->key_span, .pre = weight, .post = weight});
    if (!rs_map_find(indexes, bone.name)) add_bone(reader, clip, indexes, bone);
  }
}

static rs_loop_mode read_loop(rs_sink *sink, const rs_json *loop) {
  if (!loop || loop->type == RS_JSON_BOOL) return rs_json_is_true(loop) ? RS_PLAY_LOOP : RS_PLAY_ONCE;
  if (rs_str_is(rs_json_text(loop), "hold_on_last_frame")) return RS_PLAY_HOLD;
  if (rs_str_is(rs_json_text(loop), "play_once") || rs_str_is(rs_json_text(loop), "false")) return RS_PLAY_ONCE;
  rs_report(sink, RS_RULE_MOVES_LOST_VALUE, loop->span, "Moves loops a clip only for true, so this one plays once");
  rs_help(sink, "Write true, without quotes");
  return RS_PLAY_ONCE;
}

/* A clip that does not loop grows to its last key. One that does is cut off, but never to nothing. */
static void read_length(const rs_reader *reader, const rs_json *length, rs_clip_source *clip) {
  static const float SHORTEST = 0.0001F;
  float latest = rs_latest_time(clip, false);
  if (length && !read_number(length, &clip->length)) {
    rs_report(reader->sink, RS_RULE_MOVES_LOST_VALUE, length->span,
              "This is not a number, so the clip has no length of its own");
    rs_help(reader->sink, "Write the seconds that the clip lasts");
  }
  clip->written_length = length;
  clip->length = rs_max(clip->length, clip->loop == RS_PLAY_LOOP ? 0 : latest);
  if (clip->length > 0 || latest == 0) {
    rs_check_key_times(reader->sink, clip);
    return;
  }
  clip->length = SHORTEST;
  rs_report(reader->sink, RS_RULE_NO_LENGTH, clip->json->key_span,
            "This loop has no length, so Moves never gets past its first frame");
  rs_help(reader->sink, "Add \"animation_length\": %s", rs_number_text(latest).text);
}

const rs_clip_source *rs_read_moves_clip(const rs_reader *reader, const rs_json *member) {
  static const char *const KEYS[] = {"animation_length", "loop", "bones", "face"};
  rs_clip_source *clip = RS_NEW(reader->arena, rs_clip_source);
  if (!clip) return NULL;
  *clip = (rs_clip_source){.name = rs_json_key(member), .json = member};
  if (!expect_object(reader, member)) return clip;
  RS_EACH_CHILD (child, member) report_unread(reader->sink, child, KEYS, RS_COUNT(KEYS));
  clip->loop = read_loop(reader->sink, rs_json_get(member, "loop"));
  const rs_json *bones = rs_json_get(member, "bones");
  rs_map indexes = {0};
  if (expect_object(reader, bones)) {
    RS_EACH_CHILD (bone, bones) read_bone(reader, bone, clip, &indexes);
  }
  read_face(reader, rs_json_get(member, "face"), clip, &indexes);
  read_length(reader, rs_json_get(member, "animation_length"), clip);
  return clip;
}
