#include "rig/rig.h"

#include "base/accents.h"
#include "output/ids.h"

#include <stdlib.h>

const char *const rs_direction_names[RS_DIRECTIONS] = {"north", "east", "south", "west", "up", "down"};

const char *const rs_rig_node_kind_names[RS_RIG_NODE_KINDS] = {
    [RS_RIG_BONE] = "bone",
    [RS_RIG_TEXT_DISPLAY] = "text_display",
    [RS_RIG_ITEM_DISPLAY] = "item_display",
    [RS_RIG_BLOCK_DISPLAY] = "block_display",
    [RS_RIG_LOCATOR] = "locator",
    [RS_RIG_INTERACTION] = "interaction",
    [RS_RIG_CAMERA] = "camera",
    [RS_RIG_GROUP] = "group",
    [RS_RIG_NULL_OBJECT] = "null_object",
};

rs_str rs_path_name(rs_arena *arena, rs_str name) {
  char *path = name.length ? rs_arena_take(arena, name.length, 1) : NULL;
  if (!path) return rs_str_of("_");
  uint32_t length = 0;
  for (uint32_t i = 0; i < name.length; i++) {
    if (rs_is_word(name.text[i])) {
      path[length++] = rs_to_lower(name.text[i]);
    } else if (i == 0 || rs_is_word(name.text[i - 1])) {
      path[length++] = '_';
    }
  }
  return (rs_str){path, length};
}

rs_str rs_path_name_of_file(rs_arena *arena, rs_str path) {
  rs_str name = path;
  while (path.length > 0) name = rs_str_split(&path, '/');
  name = rs_with_accents_apart(arena, rs_str_split(&name, '.'));
  return rs_str_join(arena, rs_path_name(arena, name), rs_mark_of_name(arena, name));
}

static int by_leading_index(const void *a, const void *b) {
  return RS_ORDER(*(const uint32_t *)a, *(const uint32_t *)b);
}

/* Searches a list whose items begin with an index, by which they ascend. */
#define FIND(list, index) \
  ((list).count ? bsearch(&(index), (list).items, (list).count, sizeof *(list).items, by_leading_index) : NULL)

bool rs_indexes_have(rs_indexes ascending, uint32_t index) { return FIND(ascending, index) != NULL; }

rs_indexes rs_slots_shown_by(rs_arena *arena, const rs_rig_node *node) {
  rs_indexes slots = {0};
  for (uint32_t i = 0; node->kind == RS_RIG_BONE && i < node->as.bone.cubes.count * RS_DIRECTIONS; i++) {
    const rs_face *face = &node->as.bone.cubes.items[i / RS_DIRECTIONS].faces[i % RS_DIRECTIONS];
    if (face->texture == RS_NO_INDEX || face->slot == RS_NO_INDEX || rs_indexes_have(slots, face->slot)) continue;
    RS_PUSH(arena, &slots, face->slot);
    RS_SORT(&slots, by_leading_index);
  }
  return slots;
}

uint32_t rs_variant_choice(const rs_variant *variant, uint32_t slot) {
  const rs_slot_choice *found = FIND(variant->choices, slot);
  return found ? found->choice : variant->resets_slots ? 0 : RS_NO_INDEX;
}

const rs_display_config *rs_variant_config(const rs_rig *rig, uint32_t variant, uint32_t node) {
  return rs_indexes_have(rig->variants.items[variant].excluded, node) ? NULL : FIND(rig->nodes[node].configs, variant);
}

bool rs_effect_fires(const rs_effect *effect, uint32_t frame) {
  if (frame == effect->frame) return true;
  return effect->period > 0 && frame >= effect->first_repeat && frame <= effect->last_repeat &&
         (frame - effect->first_repeat) % effect->period == 0;
}

rs_vec3 rs_bone_model_point(const rs_rig_node *bone, rs_vec3 point) {
  rs_vec3 offset = rs_vec3_subtract(point, bone->origin);
  float scale = bone->as.bone.model_scale;
  return (rs_vec3){offset.x / scale + 8, offset.y / scale + 8, offset.z / scale + 8};
}
