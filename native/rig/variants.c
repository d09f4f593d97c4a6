/* Reads variants. Those of older files swap one texture for another, and each such texture becomes a slot. */
#include "rig/reading.h"

static uint32_t slot_for_texture(rs_rig_reading *r, uint32_t texture) {
  uint32_t *slot = &r->texture_slots.items[texture];
  if (*slot != RS_NO_INDEX) return *slot;
  rs_rig_name name = r->rig->textures.items[texture].name;
  name.written = name.path = rs_str_join(r->arena, name.path, rs_str_of("_slot"));
  rs_str uuid = rs_uuid_of(r->rig->textures.items[texture].json);
  rs_texture_slot made = {.name = name, .face_uuid = uuid, .converted = true};
  if (!RS_PUSH(r->arena, &r->rig->slots, made)) return RS_NO_INDEX;
  *slot = r->rig->slots.count - 1;
  rs_add_choice(r, *slot, texture);
  return *slot;
}

static rs_slot_choices convert_texture_map(rs_rig_reading *r, const rs_json *map) {
  static const char EFFECT[] = "the variant does not make this swap";
  rs_slot_choices choices = {0};
  RS_EACH_CHILD (member, map) {
    if (!rs_expect(r->sink, member, RS_STRING)) continue;
    uint32_t from = rs_find_texture(r, rs_json_key(member), member->key_span, EFFECT);
    uint32_t to = from != RS_NO_INDEX ? rs_find_texture(r, rs_json_text(member), member->span, EFFECT) : RS_NO_INDEX;
    uint32_t slot = to != RS_NO_INDEX ? slot_for_texture(r, from) : RS_NO_INDEX;
    if (slot != RS_NO_INDEX) RS_PUSH(r->arena, &choices, (rs_slot_choice){slot, rs_add_choice(r, slot, to)});
  }
  return choices;
}

static int by_slot(const void *a, const void *b) {
  return RS_ORDER(((const rs_slot_choice *)a)->slot, ((const rs_slot_choice *)b)->slot);
}

/* The first is the default, and its `json` may be NULL. */
static void read_variant(rs_rig_reading *r, const rs_json *json) {
  bool is_default = r->rig->variants.count == 0;
  rs_variant variant = {.name = rs_name_of(r, json, is_default ? "default" : "variant"), .resets_slots = is_default};
  variant.on_apply = rs_function_at(r, json, "on_apply_function");
  const rs_json *slots = rs_member(r, json, "slot_textures", RS_OBJECT);
  const rs_json *swaps = slots ? NULL : rs_member(r, json, "texture_map", RS_OBJECT);
  if (!is_default) variant.choices = swaps ? convert_texture_map(r, swaps) : rs_read_slot_choices(r, slots);
  variant.resets_slots |= swaps != NULL;
  RS_SORT(&variant.choices, by_slot);
  rs_enter_uuid(r, &r->variants, json, r->rig->variants.count);
  RS_PUSH(r->arena, &r->rig->variants, variant);
  RS_PUSH(r->arena, &r->variant_objects, json);
}

void rs_read_variants(rs_rig_reading *r) {
  const rs_json *variants = rs_member(r, r->authored.json, "variants", RS_OBJECT);
  if (!variants) variants = rs_member(r, r->rig->json, "variants", RS_OBJECT);
  read_variant(r, rs_member(r, variants, "default", RS_OBJECT));
  const rs_json *list = rs_member(r, variants, "list", RS_ARRAY);
  RS_EACH_CHILD (json, list) {
    if (rs_expect(r->sink, json, RS_OBJECT)) read_variant(r, json);
  }
  RS_MAKE_UNIQUE(r, r->rig->variants.items, r->rig->variants.count, "variants", RS_RULE_RIG_NAME_COLLISION);
}

void rs_read_variant_exclusions(rs_rig_reading *r) {
  for (uint32_t i = 0; i < r->rig->variants.count; i++) {
    r->rig->variants.items[i].excluded = rs_read_excluded_nodes(r, r->variant_objects.items[i]);
  }
}

uint32_t rs_find_variant(rs_rig_reading *r, rs_str uuid, rs_span span, const char *effect) {
  uint32_t variant = rs_look_up(&r->variants, uuid);
  if (variant != RS_NO_INDEX) return variant;
  rs_report(r->sink, RS_RULE_RIG_UNKNOWN_VARIANT, span, "No variant has this uuid, so %s", effect);
  rs_help(r->sink, "The variant may have been deleted; choose another, or delete this");
  return RS_NO_INDEX;
}

static void add_variant(rs_rig_reading *r, const rs_json *uuid, rs_indexes *variants) {
  if (!rs_expect(r->sink, uuid, RS_STRING) || uuid->count == 0) return;
  uint32_t variant = rs_find_variant(r, rs_json_text(uuid), uuid->span, "it is not applied");
  if (variant != RS_NO_INDEX) RS_PUSH(r->arena, variants, variant);
}

rs_indexes rs_read_variant_list(rs_rig_reading *r, const rs_json *list) {
  rs_indexes variants = {0};
  if (rs_json_is(list, RS_JSON_STRING)) add_variant(r, list, &variants);
  RS_EACH_CHILD (uuid, list) add_variant(r, uuid, &variants);
  return variants;
}
