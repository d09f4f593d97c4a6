/* Puts the files of a stack of packs in the game's order, and merges them. */
#include "moves/pack.h"

/* The order of the packs only matters between files at one path. Packs of one layer go by their names. */
static int in_reading_order(const void *a, const void *b) {
  const rs_moves_file *first = ((const rs_stacked_file *)a)->file;
  const rs_moves_file *second = ((const rs_stacked_file *)b)->file;
  int order = RS_ORDER(first->kind, second->kind);
  if (!order) order = RS_ORDER(first->loose, second->loose);
  if (!order) order = rs_str_compare(first->path, second->path);
  if (!order) order = RS_ORDER(first->file->layer, second->file->layer);
  return order ? order : rs_str_compare(first->pack, second->pack);
}

/* The part of a pack's location that ends in "!/"; empty outside an archive. */
static rs_str archive_of(rs_str pack) {
  uint32_t end = pack.length;
  while (end >= 2 && !(pack.text[end - 2] == '!' && pack.text[end - 1] == '/')) end--;
  return rs_str_slice(pack, 0, end >= 2 ? end : 0);
}

static void mark_unread(rs_arena *arena, rs_moves_stack *stack) {
  rs_map packs = {0};
  for (uint32_t i = 0; i < stack->files.count; i++) rs_map_add(arena, &packs, stack->files.items[i].file->pack, NULL);
  for (uint32_t i = stack->files.count; i-- > 0;) {
    rs_stacked_file *stacked = &stack->files.items[i];
    rs_str archive = archive_of(stacked->file->pack);
    stacked->wrapped = archive.length > 0 && !rs_map_find(&packs, archive);
    if (i + 1 == stack->files.count || !rs_str_equal(stacked->file->path, stacked[1].file->path)) continue;
    stacked->hidden_by = stacked[1].hidden_by ? stacked[1].hidden_by : stacked[1].file;
  }
}

static void find_descriptions(rs_arena *arena, rs_moves_stack *stack, rs_moves_files files) {
  rs_map by_pack = {0};
  rs_map used = {0};
  for (uint32_t i = 0; i < files.count; i++) {
    if (files.items[i]->kind == RS_MOVES_DESCRIPTION) rs_map_put(arena, &by_pack, files.items[i]->pack, files.items[i]);
  }
  for (uint32_t i = 0; i < stack->files.count; i++) {
    rs_stacked_file *stacked = &stack->files.items[i];
    const rs_moves_file *description = stacked->file->loose ? NULL : rs_map_get(&by_pack, stacked->file->pack);
    if (!description) continue;
    stacked->unlisted = description->skipped;
    if (!rs_map_put(arena, &used, description->pack, description)) RS_PUSH(arena, &stack->descriptions, description);
  }
}

static void add_clip(rs_sink *sink, rs_arena *arena, rs_moves_stack *stack, rs_moves_clip clip) {
  rs_moves_clip *held = (rs_moves_clip *)rs_find_moves_clip(stack, clip.source->name);
  if (!held) {
    rs_map_entry *entry = rs_map_add(arena, &stack->clips_by_name, clip.source->name, NULL);
    if (entry) entry->value.number = stack->clips.count;
    RS_PUSH(arena, &stack->clips, clip);
    return;
  }
  rs_report_at(sink, RS_RULE_MOVES_DUPLICATE_CLIP, (rs_place){&held->file->file->source, held->source->json->key_span},
               "This \"%.*s\" never plays, because a file that is read later defines a clip of the same name",
               RS_SHOW(clip.source->name));
  rs_help(sink, "Rename or delete one of the two; animation files are read in the order of their paths");
  rs_relate(sink, (rs_place){&clip.file->file->source, clip.source->json->key_span}, "this one wins");
  *held = clip;
}

void rs_list_own_clips(rs_arena *arena, const rs_value *action, rs_values *clips) {
  RS_EACH_PART (part, action) {
    rs_key_id id = rs_value_id(part);
    if (id == RS_KEY_ONE_HANDED || id == RS_KEY_WAIST_BLEND || id == RS_KEY_ADD ||
        part->key->family == RS_TAKES_OVERLAYS) {
      continue;
    }
    if (part->key->type == RS_TYPE_CLIP) RS_PUSH(arena, clips, part);
    if (!rs_part_of(part, RS_KEY_ONE_HANDED)) rs_list_own_clips(arena, part, clips);
  }
}

static void remember_one_handed(rs_arena *arena, rs_moves_stack *stack, const rs_value *value) {
  const rs_value *one_handed = rs_part_of(value, RS_KEY_ONE_HANDED);
  rs_values clips = {0};
  if (one_handed) rs_list_own_clips(arena, value, &clips);
  for (uint32_t i = 0; i < clips.count; i++) rs_map_put(arena, &stack->one_handed, clips.items[i]->text, one_handed);
  RS_EACH_PART (part, value) {
    if (!rs_plays_on_arm(part)) remember_one_handed(arena, stack, part);
  }
}

rs_moves_stack rs_stack_moves(rs_sink *sink, rs_arena *arena, rs_moves_files files) {
  rs_moves_stack stack = {.root.key = rs_key_row(RS_KEY_ROOT)};
  for (uint32_t i = 0; i < files.count; i++) {
    if (rs_is_moves_content(files.items[i])) RS_PUSH(arena, &stack.files, (rs_stacked_file){.file = files.items[i]});
  }
  RS_SORT(&stack.files, in_reading_order);
  mark_unread(arena, &stack);
  find_descriptions(arena, &stack, files);
  for (uint32_t i = 0; i < stack.files.count && !arena->heap->failed; i++) {
    const rs_moves_file *file = stack.files.items[i].file;
    if (stack.files.items[i].hidden_by || file->skipped) continue;
    RS_EACH_PART (part, file->compat.root) rs_merge_part(sink, arena, &stack.root, part);
    for (uint32_t k = 0; k < file->clips.count; k++) {
      add_clip(sink, arena, &stack, (rs_moves_clip){file, file->clips.items[k]});
    }
  }
  remember_one_handed(arena, &stack, rs_default_actions(&stack));
  remember_one_handed(arena, &stack, rs_part_of(&stack.root, RS_KEY_EMOTES));
  return stack;
}

const rs_moves_clip *rs_find_moves_clip(const rs_moves_stack *stack, rs_str name) {
  const rs_map_entry *entry = rs_map_find(&stack->clips_by_name, name);
  return entry && entry->value.number < stack->clips.count ? &stack->clips.items[entry->value.number] : NULL;
}

const char *rs_verdict(const rs_stacked_file *stacked) {
  const rs_moves_file *file = stacked->file;
  if (stacked->hidden_by) return "hidden";
  if (file->skipped && file->file->unreadable.length == 0) return "dropped";
  bool unfound = stacked->wrapped || stacked->unlisted || file->file->backslashed;
  return file->skipped || unfound || !(file->loose || rs_is_java_path(file->path)) ? "unread" : "loads";
}
