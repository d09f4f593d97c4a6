/* Each track is first written as it is, read back by the dialect's own reader, and compared with the source. Those that
 * differ are baked, and the whole is compared once more. */
#include "base/number.h"
#include "clip/dense.h"
#include "clip/reader.h"

typedef struct {
  rs_sink *sink;
  rs_arena scratch;
  const rs_clip_source *source;
  rs_conversion options;
  rs_curves curves;
  rs_dense dense;
  rs_clip_source *clip;
  bool *trusted; /* For each track: it is kept with its Molang, and so is not compared. */
  float *errors;
  bool random;
  bool remembers; /* Its Molang carries variables from one frame to the next. */
} converter;

static rs_keys *keys_of(const rs_clip_source *clip, uint32_t track) {
  return &clip->bones.items[track / RS_CHANNELS].channels[track % RS_CHANNELS];
}

/* ---- Keeping what is written ---- */

/* NULL when it depends on something. */
static const rs_vector *as_numbers(rs_arena *arena, const rs_vector *vector) {
  if (!vector->terms[0] && !vector->terms[1] && !vector->terms[2]) return vector;
  rs_vector *numbers = RS_NEW(arena, rs_vector);
  for (int axis = 0; numbers && axis < 3; axis++) {
    numbers->numbers[axis] = vector->numbers[axis];
    for (const rs_term *term = vector->terms[axis]; term; term = term->next) {
      float value;
      if (!rs_formula_constant((rs_formula){term->expression, 0, true}, &value)) return NULL;
      numbers->numbers[axis] += value;
    }
  }
  return numbers;
}

static bool has_molang(rs_arena *arena, rs_keys keys) {
  for (uint32_t i = 0; i < keys.count; i++) {
    if (!as_numbers(arena, keys.items[i].pre) || !as_numbers(arena, keys.items[i].post)) return true;
  }
  return false;
}

static bool is_straight(rs_keys keys) {
  for (uint32_t i = 0; i + 1 < keys.count; i++) {
    if (keys.items[i].motion.kind > RS_MOTION_HOLD) return false;
  }
  return true;
}

/* The keys in the dialect's terms, as nearly as that goes. None when it has no way to say them. */
static rs_keys guess_keys(converter *c, rs_keys written, uint32_t track) {
  static const rs_vector RESTS[] = {{.numbers = {0, 0, 0}}, {.numbers = {1, 1, 1}}};
  rs_arena *arena = c->sink->arena;
  bool numbers_only = c->options.dialect->numbers_only;
  bool molang = has_molang(&c->scratch, written);
  bool spherical =
      c->clip->bones.items[track / RS_CHANNELS].spherical && track % RS_CHANNELS == RS_ROTATION && written.count > 1;
  bool too_long = written.count > 0 && written.items[written.count - 1].time > c->clip->length;
  rs_keys keys = {0};
  if ((molang && (numbers_only || spherical || !is_straight(written))) || (numbers_only && too_long)) return keys;
  c->trusted[track] = molang;
  for (uint32_t i = 0; i < written.count; i++) {
    rs_key key = written.items[i];
    bool jumps = key.pre != key.post;
    if (numbers_only) key.post = as_numbers(arena, key.post);
    key.pre = !jumps ? key.post : numbers_only ? as_numbers(arena, key.pre) : key.pre;
    if (key.arrives_at_rest) key.pre = &RESTS[track % RS_CHANNELS == RS_SCALE];
    if (i > 0 && written.items[i - 1].motion.kind == RS_MOTION_HOLD) key.pre = keys.items[i - 1].post;
    if (!key.pre || !key.post || !RS_PUSH(arena, &keys, key)) return (rs_keys){0};
  }
  return keys;
}

/* ---- Comparing ---- */

static void compare(converter *c, rs_curves *written, const rs_clip_source *read) {
  uint32_t batch = rs_curves_batch(written, 256);
  size_t floats = (size_t)read->bones.count * RS_POSE_FLOATS;
  float *poses = RS_NEW_ARRAY(&c->scratch, float, floats *batch);
  float *times = RS_NEW_ARRAY(&c->scratch, float, batch);
  for (const rs_dense_sample *sample = c->dense.first; poses && times && sample;) {
    uint32_t count = 0;
    for (const rs_dense_sample *at = sample; at && count < batch; at = at->next) times[count++] = at->time;
    rs_curves_sample(written, times, count, poses);
    for (uint32_t i = 0; i < count && sample; i++, sample = sample->next) {
      for (uint32_t track = 0; track < c->dense.track_count; track++) {
        if (c->trusted[track] || (c->dense.noisy[track] && !sample->regular)) continue;
        float distance =
            rs_track_distance(track, sample->pose + (size_t)track * 3, poses + i * floats + (size_t)track * 3);
        c->errors[track] = rs_max(c->errors[track], distance);
      }
    }
  }
}

/* Sets each track's error. The bones are numbered for this, since the reader might take two names for one. */
static bool measure(converter *c) {
  rs_clip_source numbered = *c->clip;
  numbered.bones.items = RS_NEW_ARRAY(&c->scratch, rs_bone_source, numbered.bones.count);
  if (!numbered.bones.items) return false;
  for (uint32_t i = 0; i < numbered.bones.count; i++) {
    numbered.bones.items[i] = c->clip->bones.items[i];
    numbered.bones.items[i].name = rs_str_format(&c->scratch, "b%u", (unsigned)i);
  }
  rs_writer text = {.heap = c->scratch.heap};
  rs_write_open(&text, NULL, '{');
  rs_write_clip(&text, &numbered, c->options.dialect);
  rs_write_close(&text, '}');
  rs_source file = {.text = rs_written(&text)};
  rs_sink unheard = {.arena = &c->scratch, .source = &file};
  const rs_json *json = c->scratch.heap->failed ? NULL : rs_json_parse(&unheard, &c->scratch).root;
  const rs_clip_source *read =
      json ? rs_read_clip((rs_reader){&unheard, &c->scratch, c->options.dialect, {.engine = RS_NEWEST}}, json) : NULL;
  rs_curves written = {0};
  bool ready =
      read && read->bones.count == numbered.bones.count && rs_curves_open(&written, &c->scratch, read, c->options.bake);
  memset(c->errors, 0, c->dense.track_count * sizeof *c->errors);
  if (ready) compare(c, &written, read);
  rs_curves_release(&written);
  rs_writer_release(&text);
  return ready && !c->scratch.heap->failed;
}

/* ---- Molang that is baked ---- */

static bool is_random(const rs_point *point) {
  for (int axis = 0; point && axis < 3; axis++) {
    for (const rs_addend *addend = point->addends[axis]; addend; addend = addend->next) {
      if (addend->program && addend->program->random) return true;
    }
  }
  return false;
}

static bool track_is_random(const rs_track *track) {
  for (uint32_t i = 0; i <= track->key_count; i++) {
    if (is_random(track->segments[i].from) || is_random(track->segments[i].to)) return true;
  }
  return false;
}

/* Chance spreads from one track to the others through variables, and through a remapping. */
static void find_noise(converter *c, bool *noisy) {
  const rs_clip *clip = c->curves.clip;
  bool has_variables = false;
  for (uint32_t i = 0; i < c->curves.scope.slots.count; i++) {
    const rs_slot *slot = c->curves.scope.slots.items[i];
    bool lasts = slot->written && rs_str_has_prefix(slot->name, "variable.");
    has_variables |= lasts;
    c->remembers |= lasts && slot->input;
  }
  for (uint32_t i = 0; i < clip->tracks.count; i++) c->random |= track_is_random(&clip->tracks.items[i]);
  bool spreads = c->remembers || (c->random && has_variables);
  for (uint32_t i = 0; i < clip->tracks.count && !c->options.remap; i++) {
    const rs_track *track = &clip->tracks.items[i];
    uint32_t index = track->bone * RS_CHANNELS + track->channel;
    noisy[index] = track_is_random(track) || (spreads && has_molang(&c->scratch, *keys_of(c->source, index)));
  }
  for (uint32_t i = 0; i < c->dense.track_count && c->options.remap; i++) noisy[i] = c->random || c->remembers;
  c->dense.endless = c->random || c->remembers;
}

static bool is_provided(const rs_clip *clip, const rs_slot *slot) {
  for (uint32_t i = 0; i < clip->fallbacks.count; i++) {
    if (clip->fallbacks.items[i].slot == slot) return true;
  }
  return slot == clip->anim_time || slot == clip->life_time || slot == clip->key_progress || slot == clip->this_value;
}

static void report_baked_molang(const converter *c, rs_span head) {
  rs_str name = c->source->name;
  for (uint32_t i = 0; i < c->curves.scope.slots.count; i++) {
    const rs_slot *slot = c->curves.scope.slots.items[i];
    if (!slot->input || slot->written || is_provided(c->curves.clip, slot) || rs_is_given(&c->curves.machine, slot)) {
      continue;
    }
    rs_report(c->sink, RS_RULE_UNSET_INPUT, head,
              "\"%.*s\" reads %.*s, which was not given, and is baked as if it were not set", RS_SHOW(name),
              RS_SHOW(slot->name));
    rs_help(c->sink, "Give it a value, as in --set \"%.*s=1\"", RS_SHOW(slot->name));
  }
  if (c->random) {
    rs_report(c->sink, RS_RULE_BAKED_CHANCE, head,
              "\"%.*s\" uses random numbers, which are baked from the seed %u, and so are the same each time it plays",
              RS_SHOW(name), (unsigned)c->options.bake.seed);
    rs_help(c->sink, "Another --seed gives other numbers");
  }
  if (c->remembers) {
    rs_report(c->sink, RS_RULE_BAKED_CHANCE, head,
              "\"%.*s\" keeps variables from frame to frame, and is baked at about 240 frames a second", RS_SHOW(name));
    rs_help(c->sink, "Work the values out from q.anim_time, so that they do not depend on the frame rate");
  }
}

/* ---- The whole ---- */

static bool refuse(const converter *c, rs_rule rule, const char *cause, const char *help) {
  if (c->scratch.heap->failed) return false;
  rs_report(c->sink, rule, rs_json_head(c->source->json), "\"%.*s\" %s", RS_SHOW(c->source->name), cause);
  rs_help(c->sink, "%s", help);
  return false;
}

static const rs_bone_source *written_bones(const converter *c) {
  return c->options.remap ? c->options.remap->bones : c->source->bones.items;
}

static bool prepare(converter *c) {
  const rs_remap *remap = c->options.remap;
  uint32_t bones = remap ? remap->bone_count : c->source->bones.count;
  for (uint32_t i = 0; i < bones; i++) RS_PUSH(c->sink->arena, &c->clip->bones, written_bones(c)[i]);
  uint32_t tracks = bones * RS_CHANNELS;
  bool *noisy = RS_NEW_ARRAY(&c->scratch, bool, tracks);
  c->trusted = RS_NEW_ARRAY(&c->scratch, bool, tracks);
  c->errors = RS_NEW_ARRAY(&c->scratch, float, tracks);
  if (!noisy || !c->trusted || !c->errors || !rs_curves_open(&c->curves, &c->scratch, c->source, c->options.bake)) {
    return false;
  }
  c->dense = (rs_dense){&c->scratch, &c->curves, remap, tracks, noisy, c->options.tolerance, .first = NULL};
  find_noise(c, noisy);
  for (uint32_t track = 0; track < tracks; track++) {
    *keys_of(c->clip, track) = guess_keys(c, *keys_of(c->clip, track), track);
    noisy[track] |= c->trusted[track];
  }
  return true;
}

static bool convert(converter *c, rs_converted *result) {
  if (!prepare(c)) return false;
  if (c->clip->length == 0 && c->curves.clip->moves && c->options.dialect->numbers_only) {
    return refuse(c, RS_RULE_NOTHING_TO_BAKE, "moves with time, and has no length to bake",
                  "Give it an \"animation_length\", export with --length SECONDS, or choose the others with --clip");
  }
  if (!rs_sample_densely(&c->dense, c->clip->length)) {
    return c->curves.machine.exhausted
               ? refuse(c, RS_RULE_CANNOT_BAKE, "has Molang that was stopped at the limit of its steps",
                        "Nested loops multiply their counts; lower them")
               : refuse(c, RS_RULE_CANNOT_BAKE, "is too long, or changes too fast, to be baked within the tolerance",
                        "Shorten it, slow its Molang down, or raise --tolerance");
  }
  if (!measure(c)) return false;
  bool bakes_molang = false;
  for (uint32_t track = 0; track < c->dense.track_count; track++) {
    /* A track at rest is not the same as none: it hides the layers below. */
    bool is_lost = keys_of(c->clip, track)->count == 0 &&
                   written_bones(c)[track / RS_CHANNELS].channels[track % RS_CHANNELS].count > 0;
    bool bakes = is_lost || c->errors[track] > c->options.tolerance * RS_SAMPLING_SHARE;
    if (bakes) *keys_of(c->clip, track) = rs_fit_keys(c->sink->arena, &c->dense, track);
    result->baked += bakes;
    result->kept += !bakes && keys_of(c->clip, track)->count > 0;
    result->keys += keys_of(c->clip, track)->count;
  }
  for (uint32_t track = 0; track < c->source->bones.count * RS_CHANNELS; track++) {
    bakes_molang |= (c->options.remap || !c->trusted[track]) && has_molang(&c->scratch, *keys_of(c->source, track));
  }
  if (bakes_molang) report_baked_molang(c, rs_json_head(c->source->json));
  result->random = bakes_molang && c->random;
  if (result->baked > 0 && !measure(c)) return false;
  for (uint32_t track = 0; track < c->dense.track_count; track++) {
    result->error = rs_max(result->error, c->errors[track]);
  }
  return result->error <= c->options.tolerance ||
         refuse(c, RS_RULE_CANNOT_BAKE, "has values too large to be baked within the tolerance", "Raise --tolerance");
}

static void drop_empty_bones(rs_clip_source *clip) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < clip->bones.count; i++) {
    if (rs_has_tracks(&clip->bones.items[i])) clip->bones.items[kept++] = clip->bones.items[i];
  }
  clip->bones.count = kept;
}

bool rs_convert_clip(rs_sink *sink, const rs_clip_source *source, rs_conversion conversion, rs_converted *result) {
  if (conversion.tolerance == 0) conversion.tolerance = RS_DEFAULT_TOLERANCE;
  float length = source->length > 0 ? source->length : conversion.length;
  *result =
      (rs_converted){.clip = {.name = source->name, .json = source->json, .loop = source->loop, .length = length}};
  if (source->bones.count == 0 || (conversion.remap && conversion.remap->bone_count == 0)) return true;
  converter c = {sink, {.heap = sink->arena->heap}, source, conversion, .clip = &result->clip};
  bool converted = convert(&c, result);
  drop_empty_bones(&result->clip);
  rs_curves_release(&c.curves);
  rs_arena_release(&c.scratch);
  return converted && !sink->arena->heap->failed;
}
