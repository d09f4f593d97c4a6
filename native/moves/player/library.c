#include "moves/player/library.h"

static void copy_packs(rs_library *library, rs_moves_files files) {
  rs_arena *arena = &library->stage->arena;
  rs_moves_files copies = {0};
  for (uint32_t i = 0; i < files.count && !arena->heap->failed; i++) {
    const rs_file *from = files.items[i]->file;
    rs_file *file = RS_NEW(arena, rs_file);
    if (!file || !RS_PUSH(arena, &library->files, file)) break;
    *file = (rs_file){
        .source = {rs_str_copy(arena, from->source.path), rs_str_copy(arena, from->source.text)},
        .location = rs_str_copy(arena, from->location),
        .layer = from->layer,
        .named = from->named,
        .unreadable = rs_str_copy(arena, from->unreadable),
        .arena.heap = arena->heap,
    };
    const rs_moves_file *read = arena->heap->failed ? NULL : rs_read_moves_file(arena, file);
    if (read) RS_PUSH(arena, &copies, read);
  }
  library->stack = rs_stack_moves(&(rs_sink){.arena = library->stage->scratch}, arena,
                                  arena->heap->failed ? (rs_moves_files){0} : copies);
}

/* ---- Clips ---- */

static bool new_clip_pose(rs_stage *stage, rs_clip_pose *pose) {
  pose->values = rs_arena_zeroed(&stage->arena, stage->bones.count, sizeof *pose->values);
  pose->tracks = RS_NEW_ARRAY(&stage->arena, uint8_t, stage->bones.count);
  return pose->values && pose->tracks;
}

/* In the clip of this one name the root turns about the hips, and the pose has it turn about the feet. */
static void turn_about_hips(rs_clip_pose *pose) {
  float *root = pose->values[RS_BONE_ROOT];
  const float *scale = root + (size_t)RS_SCALE * 3;
  rs_vec3 rise = {0, rs_player_bones[RS_BONE_RIGHT_LEG].pivot[1] - rs_player_bones[RS_BONE_ROOT].pivot[1], 0};
  rs_matrix turn = rs_matrix_from_euler((rs_vec3){0, 0, 0}, rs_vec3_of(root + 3),
                                        (rs_vec3){scale[0] + 1, scale[1] + 1, scale[2] + 1});
  rs_vec3 back = rs_vec3_subtract(rise, rs_matrix_apply(&turn, rise));
  root[0] += back.x;
  root[1] -= back.y;
  root[2] += back.z;
  pose->tracks[RS_BONE_ROOT] |= 1 << RS_POSITION;
}

void rs_pose_clip(rs_library *library, const rs_played_clip *played, float time, rs_clip_pose *pose) {
  static const float UNREAD[3] = {0};
  const rs_clip *clip = played->clip;
  memset(pose->values, 0, library->stage->bones.count * sizeof *pose->values);
  memset(pose->tracks, 0, library->stage->bones.count);
  for (uint32_t i = 0; i < clip->tracks.count; i++) {
    const rs_track *track = &clip->tracks.items[i];
    int32_t bone = played->bones[track->bone];
    if (bone == RS_NO_BONE) continue;
    float *value = pose->values[bone] + (size_t)track->channel * 3;
    rs_track_value(clip, track, &library->machine, time, UNREAD, value);
    for (int axis = 0; axis < 3; axis++) value[axis] -= rs_rest_value(track->channel);
    pose->tracks[bone] |= (uint8_t)(1 << track->channel);
  }
  if (pose->tracks[RS_BONE_ROOT] && rs_str_is(clip->name, "idle")) turn_about_hips(pose);
}

static int32_t stage_bone(rs_stage *stage, rs_map *faces, rs_str name) {
  enum { MOST_BONES = 256 };
  if (rs_find_player_bone(name) < RS_PLAYER_BONES) return (int32_t)rs_find_player_bone(name);
  bool added = false;
  bool fits = rs_is_face_bone(name) && (stage->bones.count < MOST_BONES || rs_map_find(faces, name));
  rs_map_entry *entry = fits ? rs_map_add(stage->scratch, faces, name, &added) : NULL;
  if (entry && added) entry->value.number = stage->bones.count;
  return entry && (!added || RS_PUSH(&stage->arena, &stage->bones, name)) ? (int32_t)entry->value.number : RS_NO_BONE;
}

static bool compile_clips(rs_library *library) {
  rs_stage *stage = library->stage;
  uint32_t count = library->stack.clips.count;
  rs_map faces = {0};
  library->clips = RS_NEW_ARRAY(&stage->arena, rs_played_clip, count);
  library->scope.arena = &stage->arena;
  rs_scope_seal(&library->scope);
  for (rs_player_bone bone = 0; bone < RS_PLAYER_BONES; bone++) {
    RS_PUSH(&stage->arena, &stage->bones, rs_str_of(rs_player_bones[bone].name));
  }
  for (uint32_t i = 0; i < count && !stage->arena.heap->failed; i++) {
    const rs_clip_source *source = library->stack.clips.items[i].source;
    int32_t *bones = RS_NEW_ARRAY(&stage->arena, int32_t, source->bones.count);
    for (uint32_t k = 0; bones && k < source->bones.count; k++) {
      bones[k] = stage_bone(stage, &faces, source->bones.items[k].name);
    }
    library->clips[i] = (rs_played_clip){rs_clip_compile(&library->scope, stage->scratch, source), bones,
                                         rs_ends_with_both_arms_turned(source), rs_moves_both_legs(source)};
  }
  return !stage->arena.heap->failed && rs_machine_init(&library->machine, &library->scope, stage->arena.heap, 0, 1) &&
         rs_machine_start(&library->machine, false) && new_clip_pose(stage, &library->poses[0]) &&
         new_clip_pose(stage, &library->poses[1]);
}

/* ---- The names of clips ---- */

static const rs_played_clip *played_clip(const rs_library *library, rs_str name) {
  const rs_moves_clip *found = rs_find_moves_clip(&library->stack, name);
  return found ? &library->clips[found - library->stack.clips.items] : NULL;
}

static rs_str address_of(const rs_value *const *value) { return (rs_str){(const char *)value, sizeof(uintptr_t)}; }

const rs_named_clip *rs_named_clip_of(const rs_library *library, const rs_value *value) {
  return rs_map_get(&library->named, address_of(&value));
}

/* `owner` is how coverage names the place: the level, unless that is "defaults", and the action. */
static void name_clips(rs_library *library, const rs_value *value, rs_str owner) {
  rs_stage *stage = library->stage;
  rs_key_id id = rs_value_id(value);
  if (id == RS_KEY_GROUP || id == RS_KEY_ITEM || id == RS_KEY_EMPTY_HAND) {
    owner =
        rs_str_join(&stage->arena, id == RS_KEY_EMPTY_HAND ? rs_str_of(value->key->name) : value->name, rs_str_of(":"));
  } else if (rs_is_action(value->key) || id == RS_KEY_BETTER_COMBAT || id == RS_KEY_EMOTES) {
    owner = rs_str_join(&stage->arena, owner, rs_str_of(value->key->name));
  }
  RS_EACH_PART (part, value) name_clips(library, part, owner);
  /* Two arms can each fade out one action's overlays while they play the next one's. */
  bool sounds_together =
      value->key->type == RS_TYPE_LIST && (value->key->family == RS_TAKES_OVERLAYS || id == RS_KEY_OVERLAYS ||
                                           (value->key->flags & RS_KEY_IS_SINGLE && !rs_is_action(value->key)));
  if (sounds_together && library->most_voices < RS_FEWEST_VOICES + value->parts.count * 4) {
    library->most_voices = RS_FEWEST_VOICES + value->parts.count * 4;
  }
  rs_named_clip *named = value->key->type == RS_TYPE_CLIP ? RS_NEW(&stage->arena, rs_named_clip) : NULL;
  if (!named) return;
  *named = (rs_named_clip){.value = value, .plain = played_clip(library, value->text), .goal = stage->goals.count};
  for (int left = 0; left < 2; left++) {
    named->on_arm[left] = played_clip(library, rs_clip_for_arm(stage->scratch, &library->stack, value->text, left));
  }
  RS_PUSH(&stage->arena, &stage->goals,
          (rs_goal){"clip", owner, value->text, {value->file->source.path, value->line}, 0});
  rs_map_put(&stage->arena, &library->named, address_of(&named->value), named);
}

/* ---- Items ---- */

static const rs_kit_action *resolve_for_kit(rs_arena *arena, const rs_levels *levels, rs_key_id id) {
  rs_kit_action *made = RS_NEW(arena, rs_kit_action);
  if (!made) return NULL;
  made->action = rs_resolve_action(arena, levels, id);
  made->step_count = rs_count_steps(made->action.value);
  made->forms = rs_arena_zeroed(arena, made->step_count + 1, sizeof *made->forms);
  for (uint32_t i = 0; made->forms && (i == 0 || i < made->step_count); i++) {
    const rs_value *step = rs_step_of(arena, made->action.value, i);
    const rs_value *one_handed = rs_part_of(step, RS_KEY_ONE_HANDED);
    made->forms[i][0] = step;
    made->forms[i][1] = rs_count_parts(one_handed) ? rs_underlay(arena, one_handed, step) : step;
  }
  return made;
}

/* The game goes by how an item is used, which an id does not always tell. So what a pack declares for it counts too. */
static rs_use use_of(const rs_kit *kit) {
  static const struct {
    rs_use use;
    rs_key_id action;
    rs_group group;
  } USES[] = {
      {RS_USE_CROSSBOW, RS_KEY_CROSSBOW, RS_GROUP_CROSSBOW},
      {RS_USE_TRIDENT, RS_KEY_TRIDENT, RS_GROUP_TRIDENT},
      {RS_USE_SPEAR, RS_KEY_SPEAR, RS_GROUP_SPEAR},
      {RS_USE_THROW, RS_KEY_THROWABLE, RS_GROUP_THROWABLE},
      {RS_USE_SPYGLASS, RS_KEY_SPYGLASS, RS_GROUP_SPYGLASS},
      {RS_USE_SHIELD, RS_KEY_SHIELD_POSE, RS_GROUP_SHIELD},
      {RS_USE_EAT, RS_KEY_EATING, RS_GROUP_CONSUMABLE},
      {RS_USE_DRINK, RS_KEY_DRINKING, RS_GROUP_COUNT},
      {RS_USE_BOW, RS_KEY_NONE, RS_GROUP_BOW},
      {RS_USE_HELD, RS_KEY_NONE, RS_GROUP_BRUSH},
      {RS_USE_HELD, RS_KEY_NONE, RS_GROUP_HORNS},
  };
  if (kit->group == RS_GROUP_CONSUMABLE && rs_is_one_of(kit->item, "*potion *_bucket *_bottle")) return RS_USE_DRINK;
  for (size_t i = 0; i < RS_COUNT(USES); i++) {
    if (kit->group == USES[i].group && kit->group != RS_GROUP_COUNT) return USES[i].use;
  }
  for (size_t i = 0; i < RS_COUNT(USES) * 2; i++) {
    const rs_value *level = kit->levels.at[i < RS_COUNT(USES) ? RS_LEVEL_ITEM : RS_LEVEL_GROUP];
    if (rs_part_of(rs_actions_of(level), USES[i % RS_COUNT(USES)].action)) return USES[i % RS_COUNT(USES)].use;
  }
  return RS_USE_ONCE;
}

const rs_kit *rs_kit_for(rs_library *library, rs_str item, rs_str group) {
  rs_arena *arena = &library->stage->arena;
  if (item.length == 0) group = item;
  rs_str key = rs_str_format(library->stage->scratch, "%.*s %.*s", RS_WHOLE(item), RS_WHOLE(group));
  const rs_kit *known = rs_map_get(&library->kits, key);
  rs_kit *kit = known ? NULL : RS_NEW(arena, rs_kit);
  if (!kit) return known;
  kit->item = rs_str_copy(arena, item);
  kit->levels = rs_find_levels(&library->stack, (rs_hand){kit->item, rs_str_copy(arena, group), item.length == 0});
  kit->group = rs_find_group(kit->levels.group);
  kit->sequence = rs_resolve_member(arena, &kit->levels, RS_KEY_SEQUENCE);
  kit->behavior = rs_behavior_at(&kit->levels);
  kit->camera = rs_resolve_member(arena, &kit->levels, RS_KEY_ITEM_CAMERA);
  kit->use = use_of(kit);
  RS_EACH_MEMBER (action, rs_key_row(RS_KEY_ANIMATIONS)) {
    if (action->flags & RS_KEY_IS_HELD) {
      kit->actions[rs_id_of(action)] = resolve_for_kit(arena, &kit->levels, rs_id_of(action));
    }
  }
  if (!arena->heap->failed) rs_map_put(arena, &library->kits, rs_str_copy(arena, key), kit);
  return arena->heap->failed ? NULL : kit;
}

bool rs_open_library(rs_library *library, rs_stage *stage, rs_moves_files files) {
  *library = (rs_library){.stage = stage, .most_voices = RS_FEWEST_VOICES};
  copy_packs(library, files);
  if (stage->arena.heap->failed || !compile_clips(library)) return false;
  library->actions = rs_default_actions(&library->stack);
  library->variables = rs_list_variables(&stage->arena, &library->stack.root);
  name_clips(library, &library->stack.root, (rs_str){0});
  library->empty_hand = rs_kit_for(library, (rs_str){0}, (rs_str){0});
  return !stage->arena.heap->failed;
}

void rs_release_library(rs_library *library) {
  rs_machine_release(&library->machine);
  for (uint32_t i = 0; i < library->files.count; i++) rs_file_forget(library->files.items[i]);
}
