/* Reads textures and texture slots. */
#include "rig/reading.h"

/* Older blueprints refer to this texture without holding it. */
static const char CLEAR_UUID[] = "797174ae-5c58-4a83-a630-eefd51007c80";
static const char CLEAR_PNG[] =
    "iVBORw0KGgoAAAANSUhEUgAAABAAAAAQCAYAAAAf8/9hAAAAEklEQVR42mNgGAWjYBSMAggAAAQQAAGvRYgsAAAAAElFTkSuQmCC";

static rs_rig_name texture_name(rs_rig_reading *r, const rs_json *json) {
  rs_rig_name name = rs_name_of(r, json, "texture");
  if (rs_str_ends_any_case(name.written, ".png")) {
    name.path = rs_path_name(r->arena, rs_str_slice(name.written, 0, name.written.length - 4));
  }
  return name;
}

static float uv_size(rs_rig_reading *r, const rs_json *json, const char *key, float of_rig) {
  float size = r->has_texture_uv_sizes ? rs_number_at(r, json, key, of_rig) : of_rig;
  return size >= 1 ? size : 16;
}

/* `json` may be NULL. */
static rs_texture read_texture(rs_rig_reading *r, const rs_json *json) {
  static const char *const ORDERS[] = {"loop", "backwards", "back_and_forth", "custom"};
  static const char PNG_URL[] = "data:image/png;base64,";
  rs_texture texture = {.name = texture_name(r, json), .json = json};
  rs_str source = rs_text_at(r, json, "source", "");
  texture.png_base64 = rs_str_from(source, rs_str_has_prefix(source, PNG_URL) ? sizeof PNG_URL - 1 : source.length);
  texture.relative_path = rs_text_at(r, json, "relative_path", "");
  texture.absolute_path = rs_text_at(r, json, "path", "");
  texture.width = rs_number_at(r, json, "width", 0);
  texture.height = rs_number_at(r, json, "height", 0);
  texture.uv_width = uv_size(r, json, "uv_width", r->resolution[0]);
  texture.uv_height = uv_size(r, json, "uv_height", r->resolution[1]);
  texture.frame_time = rs_whole_at(r, json, "frame_time", 1, INT32_MAX);
  texture.frame_order_type = rs_str_of(ORDERS[RS_WORD_AT(r, json, "frame_order_type", ORDERS)]);
  texture.frame_order = rs_text_at(r, json, "frame_order", "");
  texture.frame_interpolate = rs_flag_at(r, json, "frame_interpolate", false);
  return texture;
}

static uint32_t add_texture(rs_rig_reading *r, rs_texture texture) {
  bool added = RS_PUSH(r->arena, &r->texture_slots, RS_NO_INDEX) && RS_PUSH(r->arena, &r->rig->textures, texture);
  return added ? r->rig->textures.count - 1 : RS_NO_INDEX;
}

static uint32_t add_clear_texture(rs_rig_reading *r, rs_span span) {
  rs_texture texture = read_texture(r, NULL);
  texture.name = (rs_rig_name){rs_str_of("transparent"), rs_str_of("transparent"), span};
  texture.json = r->rig->json;
  texture.png_base64 = rs_str_of(CLEAR_PNG);
  texture.width = texture.height = 16;
  uint32_t index = add_texture(r, texture);
  rs_enter(r, &r->textures, rs_str_of(CLEAR_UUID), index);
  return index;
}

uint32_t rs_find_texture(rs_rig_reading *r, rs_str uuid, rs_span span, const char *effect) {
  uint32_t texture = rs_look_up(&r->textures, uuid);
  if (texture != RS_NO_INDEX) return texture;
  if (rs_str_is(uuid, CLEAR_UUID)) return add_clear_texture(r, span);
  rs_report(r->sink, RS_RULE_RIG_UNKNOWN_TEXTURE, span, "No texture has this uuid, so %s", effect);
  rs_help(r->sink, "The texture may have been deleted; choose another");
  return RS_NO_INDEX;
}

/* ---- Slots ---- */

static rs_str choice_key(rs_rig_reading *r, uint32_t slot, uint32_t texture) {
  return rs_str_format(r->arena, "%u %u", (unsigned)slot, (unsigned)texture);
}

uint32_t rs_add_choice(rs_rig_reading *r, uint32_t slot, uint32_t texture) {
  rs_indexes *textures = &r->rig->slots.items[slot].textures;
  rs_str key = choice_key(r, slot, texture);
  if (rs_enter(r, &r->choices, key, textures->count)) RS_PUSH(r->arena, textures, texture);
  return rs_look_up(&r->choices, key);
}

/* Returns its index. A slot without a texture is left out. */
static uint32_t read_slot(rs_rig_reading *r, const rs_json *json) {
  rs_rig *rig = r->rig;
  uint32_t index = rig->slots.count;
  rs_texture_slot slot = {.name = texture_name(r, json), .face_uuid = rs_uuid_of(json)};
  if (!RS_PUSH(r->arena, &rig->slots, slot)) return RS_NO_INDEX;
  const rs_json *list = rs_member(r, json, "slot_textures", RS_ARRAY);
  RS_EACH_CHILD (uuid, list) {
    if (!rs_expect(r->sink, uuid, RS_STRING)) continue;
    uint32_t texture = rs_find_texture(r, rs_json_text(uuid), uuid->span, "the slot cannot show it");
    if (texture != RS_NO_INDEX) rs_add_choice(r, index, texture);
  }
  if (rig->slots.items[index].textures.count > 0) return index;
  rs_rig_name name = rig->slots.items[--rig->slots.count].name;
  if (rs_json_size(list) == 0) {
    rs_report(r->sink, RS_RULE_RIG_UNKNOWN_TEXTURE, name.span,
              "The slot \"%.*s\" has no texture, so its faces are not drawn", RS_SHOW(name.written));
    rs_help(r->sink, "Add a texture to the slot");
  }
  return RS_NO_INDEX;
}

static uint32_t read_choice(rs_rig_reading *r, uint32_t slot, const rs_json *member) {
  if (!rs_expect(r->sink, member, RS_STRING)) return RS_NO_INDEX;
  uint32_t texture = rs_find_texture(r, rs_json_text(member), member->span, "the slot stays as it is");
  if (texture == RS_NO_INDEX) return RS_NO_INDEX;
  uint32_t choice = rs_look_up(&r->choices, choice_key(r, slot, texture));
  if (choice != RS_NO_INDEX) return choice;
  rs_report(r->sink, RS_RULE_RIG_UNKNOWN_TEXTURE, member->span,
            "\"%.*s\" is not a texture of the slot \"%.*s\", so the slot stays as it is",
            RS_SHOW(r->rig->textures.items[texture].name.written), RS_SHOW(r->rig->slots.items[slot].name.written));
  rs_help(r->sink, "Add the texture to the slot, or choose one that it has");
  return RS_NO_INDEX;
}

rs_slot_choices rs_read_slot_choices(rs_rig_reading *r, const rs_json *map) {
  rs_slot_choices choices = {0};
  RS_EACH_CHILD (member, map) {
    const rs_map_entry *entry = rs_map_find(&r->slots, rs_json_key(member));
    if (!entry) {
      rs_report(r->sink, RS_RULE_RIG_UNKNOWN_SLOT, member->key_span, "No texture slot has this uuid, so none is set");
      rs_help(r->sink, "The slot may have been deleted; choose another, or delete this");
    }
    uint32_t slot = entry ? entry->value.number : RS_NO_INDEX;
    uint32_t choice = slot != RS_NO_INDEX ? read_choice(r, slot, member) : RS_NO_INDEX;
    if (choice != RS_NO_INDEX) RS_PUSH(r->arena, &choices, (rs_slot_choice){slot, choice});
  }
  return choices;
}

/* A face of a generic model can only have a real texture, so a slot takes the faces that have its default. */
static void read_authored_slot(rs_rig_reading *r, const rs_json *json) {
  uint32_t index = read_slot(r, json);
  rs_enter_uuid(r, &r->slots, json, index);
  if (index == RS_NO_INDEX) return;
  rs_texture_slot *slot = &r->rig->slots.items[index];
  const rs_texture *usual = &r->rig->textures.items[slot->textures.items[0]];
  uint32_t *owner = &r->texture_slots.items[slot->textures.items[0]];
  if (*owner == RS_NO_INDEX) {
    *owner = index;
    slot->face_uuid = rs_uuid_of(usual->json);
    return;
  }
  rs_report(r->sink, RS_RULE_RIG_SLOT_COLLISION, slot->name.span,
            "The faces with \"%.*s\" belong to the slot \"%.*s\", so \"%.*s\" changes nothing",
            RS_SHOW(usual->name.written), RS_SHOW(r->rig->slots.items[*owner].name.written),
            RS_SHOW(slot->name.written));
  rs_help(r->sink, "Duplicate the texture, give the copy to this slot's faces, and make it this slot's default");
}

/* ---- The list, in which slots stand among the textures ---- */

void rs_read_textures(rs_rig_reading *r) {
  const rs_json *resolution = rs_member(r, r->rig->json, "resolution", RS_OBJECT);
  r->resolution[0] = rs_number_at(r, resolution, "width", 16);
  r->resolution[1] = rs_number_at(r, resolution, "height", 16);
  const rs_json *list = rs_member(r, r->rig->json, "textures", RS_ARRAY);
  r->listed_textures = RS_NEW_ARRAY(r->arena, rs_listed_texture, rs_json_size(list));
  if (!r->listed_textures) return;
  r->listed_texture_count = rs_json_size(list);
  rs_json_list slots = {0};
  RS_EACH_CHILD (json, list) {
    rs_listed_texture *listed = &r->listed_textures[json - list->as.children];
    *listed = (rs_listed_texture){RS_NO_INDEX, RS_NO_INDEX};
    if (!rs_expect(r->sink, json, RS_OBJECT)) continue;
    if (rs_flag_at(r, json, "is_texture_slot", false)) {
      RS_PUSH(r->arena, &slots, json);
    } else {
      listed->texture = add_texture(r, read_texture(r, json));
      rs_enter_uuid(r, &r->textures, json, listed->texture);
    }
  }
  for (uint32_t i = 0; i < slots.count; i++) {
    uint32_t slot = read_slot(r, slots.items[i]);
    r->listed_textures[slots.items[i] - list->as.children].slot = slot;
    rs_enter_uuid(r, &r->slots, slots.items[i], slot);
  }
  const rs_json *authored = rs_member(r, r->authored.json, "texture_slots", RS_ARRAY);
  RS_EACH_CHILD (json, authored) {
    if (!r->arena->heap->failed && rs_expect(r->sink, json, RS_OBJECT)) read_authored_slot(r, json);
  }
}

/* A texture's name is in a function path only as a choice of a slot that the author made. */
static void check_choice_names(rs_rig_reading *r, const rs_texture_slot *slot) {
  rs_rig_name *names = RS_NEW_ARRAY(r->arena, rs_rig_name, slot->textures.count);
  if (!names) return;
  for (uint32_t i = 0; i < slot->textures.count; i++) names[i] = r->rig->textures.items[slot->textures.items[i]].name;
  rs_make_unique(r, names, slot->textures.count, sizeof *names, "textures of one slot", RS_RULE_RIG_NAME_COLLISION);
}

void rs_name_textures(rs_rig_reading *r) {
  rs_rig *rig = r->rig;
  uint32_t written = 0;
  while (written < rig->slots.count && !rig->slots.items[written].converted) {
    check_choice_names(r, &rig->slots.items[written++]);
  }
  RS_MAKE_UNIQUE(r, rig->slots.items, written, "texture slots", RS_RULE_RIG_NAME_COLLISION);
  RS_MAKE_UNIQUE(r, rig->slots.items, rig->slots.count, NULL, RS_RULE_COUNT);
  RS_MAKE_UNIQUE(r, rig->textures.items, rig->textures.count, NULL, RS_RULE_COUNT);
}
