#include "clip/reader.h"

#include "base/map.h"

const char *const rs_channel_names[RS_CHANNELS] = {"position", "rotation", "scale"};

static void read_relative_to(rs_sink *sink, const rs_json *node, rs_bone_source *bone) {
  static const rs_field FIELDS[] = {{"rotation", RS_STRING}};
  const rs_json *rotation = NULL;
  RS_READ_FIELDS(sink, node, FIELDS, RS_RULE_UNKNOWN_KEY, &rotation);
  bone->rotates_with_entity = rs_str_is(rs_json_text(rotation), "entity");
  if (!rotation || bone->rotates_with_entity) return;
  rs_report(sink, RS_RULE_BAD_VALUE, rotation->span, "A rotation can only be relative to \"entity\"");
  rs_help(sink, "Write \"entity\", or delete \"relative_to\" to follow the parent bone");
}

static rs_bone_source read_bone(const rs_reader *reader, const rs_json *member) {
  enum { CHANNEL = RS_MOLANG | RS_ARRAY | RS_OBJECT, RELATIVE_TO = RS_CHANNELS };
  static const rs_field FIELDS[] = {
      [RS_POSITION] = {"position", CHANNEL},
      [RS_ROTATION] = {"rotation", CHANNEL},
      [RS_SCALE] = {"scale", CHANNEL},
      [RELATIVE_TO] = {"relative_to", RS_OBJECT},
  };
  rs_bone_source bone = {.name = rs_json_key(member), .span = member->key_span};
  if (reader->dialect->strict && !rs_is_plain_name(bone.name, ".-")) {
    rs_report(reader->sink, RS_RULE_BAD_ID, bone.span, "The game refuses \"%.*s\" as the name of a bone",
              RS_SHOW(bone.name));
    rs_help(reader->sink, "Use only the letters a to z, digits, _, - and dots, here and in the geometry");
  }
  const rs_json *found[RS_COUNT(FIELDS)];
  RS_READ_FIELDS(reader->sink, member, FIELDS, reader->dialect->unknown_key, found);
  for (rs_channel channel = RS_POSITION; channel < RS_CHANNELS; channel++) {
    if (found[channel]) bone.channels[channel] = rs_read_channel(reader, found[channel], channel);
  }
  read_relative_to(reader->sink, found[RELATIVE_TO], &bone);
  return bone;
}

static void read_bones(const rs_reader *reader, const rs_json *bones, rs_clip_source *clip) {
  rs_sink *sink = reader->sink;
  if (reader->dialect->strict) rs_refuse_empty(sink, bones, "the game drops the whole file");
  rs_arena scratch = {.heap = reader->arena->heap};
  rs_map seen = {.any_case = reader->dialect->strict};
  rs_map_reserve(&scratch, &seen, rs_json_size(bones));
  clip->bones.items = rs_arena_take(reader->arena, rs_json_size(bones), sizeof *clip->bones.items);
  clip->bones.capacity = clip->bones.items ? rs_json_size(bones) : 0;
  RS_EACH_CHILD (member, bones) {
    rs_bone_source bone = read_bone(reader, member);
    RS_PUSH(reader->arena, &clip->bones, bone);
    const rs_json *twin = rs_map_put(&scratch, &seen, bone.name, member);
    if (!twin) continue;
    rs_report(sink, RS_RULE_DUPLICATE_BONE, bone.span,
              "\"%.*s\" and \"%.*s\" are one bone, because the game ignores letter case", RS_SHOW(rs_json_key(twin)),
              RS_SHOW(bone.name));
    rs_help(sink, "Merge the two");
    rs_relate(sink, (rs_place){sink->source, twin->key_span}, "the other one");
  }
  rs_arena_release(&scratch);
}

static rs_loop_mode read_loop(const rs_reader *reader, const rs_json *node) {
  if (!node || node->type == RS_JSON_BOOL) return rs_json_is_true(node) ? RS_PLAY_LOOP : RS_PLAY_ONCE;
  rs_str word = rs_json_text(node);
  if (rs_str_is(word, "hold_on_last_frame")) return RS_PLAY_HOLD;
  bool loops =
      rs_str_is(word, "loop") || rs_str_is(word, "true") || (node->type == RS_JSON_NUMBER && node->as.number != 0);
  bool once = rs_str_is(word, "play_once") || rs_str_is(word, "false");
  bool holds = rs_str_contains_any_case(word, rs_str_of("hold"));
  if (reader->dialect->loop_words && node->type == RS_JSON_STRING) {
    if (loops || once) return loops ? RS_PLAY_LOOP : RS_PLAY_ONCE;
    rs_report(reader->sink, RS_RULE_GECKOLIB_NAME, node->span,
              "The loop type \"%.*s\" plays once, unless the mod registers it", RS_SHOW(word));
    holds = false;
  } else {
    rs_report(reader->sink, RS_RULE_BAD_LOOP, node->span, "\"loop\" must be true, false or \"hold_on_last_frame\"");
    if (node->type == RS_JSON_STRING && (loops || once)) {
      rs_fix(reader->sink, node->span, rs_str_of(loops ? "true" : "false"));
    }
  }
  rs_help(reader->sink, "%s",
          holds   ? "Did you mean \"hold_on_last_frame\"?"
          : loops ? "Write true, without quotes"
          : once  ? "Write false, without quotes"
                  : "Write true to repeat, false to play once, or \"hold_on_last_frame\" to stay at the end");
  /* Going on with what was meant keeps the other checks quiet. */
  return holds ? RS_PLAY_HOLD : once || reader->dialect->loop_words ? RS_PLAY_ONCE : RS_PLAY_LOOP;
}

static void read_events(const rs_reader *reader, const rs_json *times, rs_entry_kind kind, rs_clip_source *clip) {
  RS_EACH_CHILD (member, times) {
    rs_event event = {.span = member->key_span};
    bool timed = rs_read_time(reader->sink, member, &event.time);
    if (kind == RS_ENTRY_MOLANG) {
      rs_read_entries(reader, member, &event.entries);
    } else {
      rs_read_effects(reader, member, kind, &event.entries);
    }
    if (timed) RS_PUSH(reader->arena, &clip->events, event);
  }
}

float rs_latest_time(const rs_clip_source *clip, bool with_events) {
  float latest = 0;
  for (uint32_t i = 0; i < clip->bones.count; i++) {
    for (int channel = 0; channel < RS_CHANNELS; channel++) {
      rs_keys keys = clip->bones.items[i].channels[channel];
      if (keys.count > 0) latest = rs_max(latest, keys.items[keys.count - 1].time);
    }
  }
  for (uint32_t i = 0; with_events && i < clip->events.count; i++) latest = rs_max(latest, clip->events.items[i].time);
  return latest;
}

static void read_length(const rs_reader *reader, const rs_json *node, rs_clip_source *clip) {
  if (node && node->as.number < 0) {
    rs_report(reader->sink, RS_RULE_BAD_TIME, node->span, "A length cannot be negative");
    rs_help(reader->sink, "Write the seconds that the animation lasts");
    node = NULL;
  }
  clip->written_length = node;
  clip->length = node ? (float)node->as.number : rs_latest_time(clip, reader->dialect->runs_entries);
}

/* Returns `member`, unless the dialect ignores it. */
static const rs_json *clock_key(const rs_reader *reader, const rs_json *member) {
  if (!member || reader->dialect->has_clock) return member;
  rs_report(reader->sink, RS_RULE_GECKOLIB_UNUSED, member->key_span, "GeckoLib does not use \"%.*s\"",
            RS_SHOW(rs_json_key(member)));
  rs_help(reader->sink, "Delete it, and get the effect from the mod's animation controller");
  return NULL;
}

static rs_formula read_clock_formula(const rs_reader *reader, const rs_json *member) {
  return rs_read_formula(reader->sink, reader->arena, clock_key(reader, member), reader->molang);
}

enum { LOOP, LENGTH, CLOCK, WEIGHT, START_DELAY, LOOP_DELAY, OVERRIDE, BONES, PARTICLES, SOUNDS, TIMELINE };
static const rs_field CLIP_FIELDS[] = {
    [LOOP] = {"loop", RS_ANYTHING},
    [LENGTH] = {"animation_length", RS_NUMBER},
    [CLOCK] = {"anim_time_update", RS_MOLANG},
    [WEIGHT] = {"blend_weight", RS_MOLANG},
    [START_DELAY] = {"start_delay", RS_MOLANG},
    [LOOP_DELAY] = {"loop_delay", RS_MOLANG},
    [OVERRIDE] = {"override_previous_animation", RS_BOOL},
    [BONES] = {"bones", RS_OBJECT},
    [PARTICLES] = {"particle_effects", RS_OBJECT},
    [SOUNDS] = {"sound_effects", RS_OBJECT},
    [TIMELINE] = {"timeline", RS_OBJECT},
};

const rs_clip_source *rs_read_clip(rs_reader reader, const rs_json *member) {
  if (reader.dialect->numbers_only) return rs_read_moves_clip(&reader, member);
  rs_clip_source *clip = RS_NEW(reader.arena, rs_clip_source);
  if (!clip) return NULL;
  *clip = (rs_clip_source){.name = rs_json_key(member), .json = member};
  reader.molang.mentions = &clip->mentions;
  reader.molang.owner = RS_IN_ANIMATION;
  reader.molang.open_queries = reader.dialect->open_queries;
  uint32_t reported = reader.sink->found.count;
  const rs_json *found[RS_COUNT(CLIP_FIELDS)];
  RS_READ_FIELDS(reader.sink, member, CLIP_FIELDS, reader.dialect->unknown_key, found);
  clip->loop = read_loop(&reader, found[LOOP]);
  bool misread = rs_has_errors(reader.sink, reported);
  clip->clock = read_clock_formula(&reader, found[CLOCK]);
  clip->weight = read_clock_formula(&reader, found[WEIGHT]);
  clip->start_delay = read_clock_formula(&reader, found[START_DELAY]);
  clip->loop_delay = read_clock_formula(&reader, found[LOOP_DELAY]);
  clip->overrides = rs_json_is_true(found[OVERRIDE]) && clock_key(&reader, found[OVERRIDE]);
  read_bones(&reader, rs_client_only(&reader, found[BONES]), clip);
  read_events(&reader, rs_client_only(&reader, found[PARTICLES]), RS_ENTRY_PARTICLE, clip);
  read_events(&reader, rs_client_only(&reader, found[SOUNDS]), RS_ENTRY_SOUND, clip);
  read_events(&reader, found[TIMELINE], RS_ENTRY_MOLANG, clip);
  read_length(&reader, found[LENGTH], clip);
  for (uint32_t i = reported; i < reader.sink->found.count; i++) {
    misread |= reader.sink->found.items[i].rule == RS_RULE_BAD_TIME;
  }
  if (!misread) rs_check_timing(&reader, clip);
  return clip;
}

rs_clip_sources rs_read_animation_file(rs_reader reader, const rs_json *root) {
  enum { FORMAT, ANIMATIONS, GECKOLIB_FORMAT };
  static const rs_field FIELDS[] = {
      [FORMAT] = {"format_version", RS_ANYTHING},
      [ANIMATIONS] = {"animations", RS_OBJECT | RS_REQUIRED},
      [GECKOLIB_FORMAT] = {"geckolib_format_version", RS_ANYTHING},
  };
  const rs_json *found[RS_COUNT(FIELDS)] = {0};
  if (reader.dialect->strict) {
    rs_read_fields(reader.sink, root, FIELDS,
                   rs_json_get(root, FIELDS[GECKOLIB_FORMAT].key) ? RS_COUNT(FIELDS) : GECKOLIB_FORMAT,
                   RS_RULE_UNKNOWN_KEY, found);
    rs_read_format_version(reader.sink, root, "1.8.0");
    if (found[ANIMATIONS] && rs_json_size(found[ANIMATIONS]) == 0) {
      rs_report(reader.sink, RS_RULE_NO_ANIMATIONS, found[ANIMATIONS]->key_span, "This file holds no animation");
      rs_help(reader.sink, "Delete the file; Mojang's schema asks for at least one");
    }
    if (found[GECKOLIB_FORMAT]) rs_report_geckolib_key(reader.sink, found[GECKOLIB_FORMAT]);
  } else if (rs_expect(reader.sink, root, RS_OBJECT)) {
    found[ANIMATIONS] = rs_read_field(reader.sink, root, FIELDS[ANIMATIONS]);
  }
  rs_clip_sources clips = {0};
  RS_EACH_CHILD (member, found[ANIMATIONS]) {
    if (reader.dialect->strict) rs_check_id(&reader, member, "animation.");
    const rs_clip_source *clip = rs_read_clip(reader, member);
    if (clip) RS_PUSH(reader.arena, &clips, clip);
  }
  return clips;
}

static bool has_eased_key(const rs_json *node) {
  if (!rs_json_is(node, RS_JSON_OBJECT)) return false;
  if (rs_json_is(rs_json_get(node, "vector"), RS_JSON_ARRAY) ||
      rs_json_is(rs_json_get(node, "easing"), RS_JSON_STRING)) {
    return true;
  }
  RS_EACH_CHILD (member, node) {
    if (has_eased_key(member)) return true;
  }
  return false;
}

bool rs_uses_geckolib_keys(const rs_json *root) {
  return rs_json_get(root, "geckolib_format_version") || has_eased_key(rs_json_get(root, "animations"));
}
