#include "moves/export.h"

#include "moves/retarget.h"
#include "output/ids.h"

static bool file_has_moves_sign(rs_exported_clips clips, uint32_t first) {
  bool moves = false;
  for (uint32_t i = first; i < clips.count && clips.items[i].file == clips.items[first].file; i++) {
    if (rs_bedrock_sign(clips.items[i].source) && !rs_moves_sign(clips.items[i].source)) return false;
    moves |= rs_moves_sign(clips.items[i].source) != NULL;
  }
  return moves;
}

/* A clip with only a head and a body shows nothing, so the others decide for it. */
void rs_keep_relevant_to_moves(rs_sink *sink) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < sink->found.count; i++) {
    rs_rule rule = sink->found.items[i].rule;
    bool is_mended = rule == RS_RULE_SMOOTH_MOLANG || rule == RS_RULE_NO_LENGTH || rule == RS_RULE_EVENT_AT_LOOP_END;
    if (rs_rules[rule].severity != RS_NOTE && !is_mended) sink->found.items[kept++] = sink->found.items[i];
  }
  sink->found.count = kept;
}

void rs_guess_rigs(rs_sink *sink, rs_exported_clips clips) {
  rs_place sign = {0};
  bool for_moves = false;
  for (uint32_t i = 0; i < clips.count; i++) {
    rs_exported_clip *clip = &clips.items[i];
    if (i == 0 || clip->file != clip[-1].file) for_moves = file_has_moves_sign(clips, i);
    if (clip->rig == RS_RIG_UNKNOWN && (for_moves || (rs_moves_sign(clip->source) && !rs_bedrock_sign(clip->source)))) {
      clip->rig = RS_RIG_OF_MOVES;
    }
    const rs_bone_source *bone = clip->rig == RS_RIG_UNKNOWN && !sign.source ? rs_bedrock_sign(clip->source) : NULL;
    if (!bone) continue;
    sign = (rs_place){&clip->file->source, bone->span};
    rs_report_at(sink, RS_RULE_GUESSED_RIG, sign,
                 "Only Bedrock's player has \"%.*s\", so the clips were taken to be for that rig, and are retargeted",
                 RS_SHOW(bone->name));
    rs_help(sink, "Say --rig bedrock to confirm it, or --rig moves to keep the bones as they are");
  }
  for (uint32_t i = 0; i < clips.count; i++) {
    if (clips.items[i].rig == RS_RIG_UNKNOWN) clips.items[i].rig = sign.source ? RS_RIG_OF_BEDROCK : RS_RIG_OF_MOVES;
  }
}

static void report_losses(rs_sink *sink, const rs_exported_clip *clip) {
  static const char *const KEYS[] = {"anim_time_update", "blend_weight", "start_delay", "loop_delay"};
  const rs_clip_source *source = clip->source;
  const rs_formula formulas[] = {source->clock, source->weight, source->start_delay, source->loop_delay};
  for (size_t i = 0; i < RS_COUNT(KEYS); i++) {
    const rs_json *member = formulas[i].given ? rs_json_get(source->json, KEYS[i]) : NULL;
    if (!member) continue;
    rs_report(sink, RS_RULE_NOT_CARRIED, member->key_span,
              "Moves has no \"%s\", so the clip is exported as if it had none", KEYS[i]);
    rs_help(sink, "In Moves, the compat file sets the speed and weight of an action");
  }
  if (source->events.count > 0) {
    rs_report(sink, RS_RULE_NOT_CARRIED, source->events.items->span,
              "Moves plays no sounds, particles or timelines, so those of \"%.*s\" are left out",
              RS_SHOW(source->name));
    rs_help(sink, "Only the bones' tracks are exported");
  }
  for (uint32_t i = 0; i < source->bones.count && clip->rig == RS_RIG_OF_MOVES; i++) {
    if (!source->bones.items[i].rotates_with_entity) continue;
    rs_report(sink, RS_RULE_NOT_CARRIED, source->bones.items[i].span,
              "Moves has no \"relative_to\", so this bone turns with its parents");
    rs_help(sink, "Take the parents' rotation out of its keys");
  }
}

/* Moves ignores the letter case of bones, and would play only one of two such. */
static void lower_bone_names(rs_sink *sink, rs_clip_source *clip) {
  rs_map seen = {0};
  uint32_t kept = 0;
  for (uint32_t i = 0; i < clip->bones.count; i++) {
    rs_bone_source bone = clip->bones.items[i];
    bone.name = rs_str_lower(sink->arena, bone.name);
    if (!rs_map_put(sink->arena, &seen, bone.name, clip)) {
      clip->bones.items[kept++] = bone;
      continue;
    }
    rs_report(sink, RS_RULE_NOT_CARRIED, bone.span, "To Moves this is \"%.*s\" a second time, so it is left out",
              RS_SHOW(bone.name));
    rs_help(sink, "Merge or rename the two");
  }
  clip->bones.count = kept;
}

bool rs_convert_for_moves(rs_sink *sink, rs_exported_clip *clip, rs_conversion conversion) {
  sink->source = &clip->file->source;
  conversion.dialect = &rs_moves_dialect;
  report_losses(sink, clip);
  rs_retargeting retargeting = {0};
  if (clip->rig == RS_RIG_OF_BEDROCK) {
    rs_plan_retargeting(sink, clip->source, &retargeting);
    conversion.remap = &retargeting.remap;
    conversion.tolerance /= 4; /* The errors of a limb and of its two parents add up, on three axes. */
  }
  if (!rs_convert_clip(sink, clip->source, conversion, &clip->converted)) return false;
  lower_bone_names(sink, &clip->converted.clip);
  if (retargeting.sheared) {
    rs_report(sink, RS_RULE_NOT_CARRIED, retargeting.counterparts[RS_BONE_WAIST]->span,
              "The waist is scaled unevenly while the body is turned, which the one waist of Moves can only come near");
    rs_help(sink, "Scale the waist by the same on all axes, or scale the body");
  }
  return true;
}

void rs_report_foreign_bones(rs_sink *sink, rs_exported_clips clips) {
  rs_map reported = {0};
  for (uint32_t i = 0; i < clips.count; i++) {
    if (i > 0 && clips.items[i].file != clips.items[i - 1].file) reported = (rs_map){0};
    sink->source = &clips.items[i].file->source;
    rs_check_player_bones(sink, &clips.items[i].converted.clip, &reported);
  }
}

rs_str rs_pack_file_stem(rs_arena *arena, rs_str path) {
  static const char *const ENDINGS[] = {".json", ".bbmodel", ".ajblueprint", ".animation", ".animations"};
  while (rs_str_find(path, '/') < path.length) rs_str_split(&path, '/');
  for (size_t i = 0; i < RS_COUNT(ENDINGS); i++) {
    if (rs_str_ends_any_case(path, ENDINGS[i])) path.length -= (uint32_t)strlen(ENDINGS[i]);
  }
  /* A dot at the start would hide the file. */
  while (rs_str_has_prefix(path, ".")) path = rs_str_from(path, 1);
  rs_str mark = rs_mark_of_name(arena, path);
  if (mark.length > 0) return rs_str_join(arena, rs_str_of("clips_"), mark);
  rs_str stem = rs_java_path(arena, path);
  return stem.length > 0 && !rs_str_is(stem, "_") ? stem : rs_str_of("clips");
}

rs_file *rs_make_pack_file(rs_arena *arena, rs_str path, rs_str text) {
  rs_file *file = RS_NEW(arena, rs_file);
  if (file) *file = (rs_file){.source = {path, rs_str_copy(arena, text)}, .location = path, .arena.heap = arena->heap};
  return file;
}

static rs_str unused_path(rs_arena *arena, rs_map *taken, rs_str source) {
  rs_str stem = rs_pack_file_stem(arena, source);
  rs_str name = stem;
  for (unsigned n = 2; rs_map_put(arena, taken, name, taken) && !arena->heap->failed; n++) {
    name = rs_str_format(arena, "%.*s_%u", RS_WHOLE(stem), n);
  }
  return rs_str_format(arena, RS_MOVES_FOLDER "animations/%.*s.animation.json", RS_WHOLE(name));
}

void rs_make_animation_files(rs_arena *arena, rs_exported_clips clips, rs_made_files *files) {
  rs_map taken = {0};
  rs_writer text = {.heap = arena->heap, .indented = true};
  for (uint32_t i = 0; i < clips.count;) {
    const rs_file *source = clips.items[i].file;
    rs_writer_clear(&text);
    rs_write_open(&text, NULL, '{');
    rs_write_string(&text, "format_version", rs_str_of("1.8.0"));
    rs_write_open(&text, "animations", '{');
    for (; i < clips.count && clips.items[i].file == source; i++) {
      rs_write_key(&text, clips.items[i].source->name);
      rs_write_open(&text, NULL, '{');
      rs_write_clip(&text, &clips.items[i].converted.clip, &rs_moves_dialect);
      rs_write_close(&text, '}');
    }
    rs_write_close(&text, '}');
    rs_write_close(&text, '}');
    rs_file *file = rs_make_pack_file(arena, unused_path(arena, &taken, source->location), rs_written(&text));
    if (file) RS_PUSH(arena, files, file);
  }
  rs_writer_release(&text);
}

void rs_check_made_files(rs_sink *sink, rs_made_files files, rs_moves_files below) {
  rs_arena *arena = sink->arena;
  rs_moves_files read = {0};
  for (uint32_t i = 0; i < below.count; i++) {
    if (below.items[i]->kind == RS_MOVES_ANIMATIONS && !below.items[i]->skipped) RS_PUSH(arena, &read, below.items[i]);
  }
  for (uint32_t i = 0; i < files.count && !arena->heap->failed; i++) {
    files.items[i]->layer = UINT32_MAX;
    rs_moves_file *file = rs_read_moves_file(arena, files.items[i]);
    /* What is amiss in a clip is reported at its source. */
    if (file && file->kind == RS_MOVES_ANIMATIONS && !file->skipped) file->sink.found.count = 0;
    if (file) RS_PUSH(arena, &read, file);
  }
  uint32_t first = sink->found.count;
  rs_moves_stack stack = rs_stack_moves(sink, arena, read);
  if (!arena->heap->failed) rs_check_moves(sink, &stack);
  uint32_t kept = first;
  for (uint32_t i = first; i < sink->found.count; i++) {
    rs_diagnostic finding = sink->found.items[i];
    if (finding.rule == RS_RULE_MOVES_MISSING_CLIP) finding.rule = RS_RULE_BINDS_NOTHING;
    if (!finding.place.source || !((const rs_file *)finding.place.source)->context) sink->found.items[kept++] = finding;
  }
  sink->found.count = kept;
}
