#include "moves/value.h"

const rs_value *rs_part_of(const rs_value *owner, rs_key_id id) {
  rs_key_id wanted = rs_identity(rs_key_row(id));
  RS_EACH_PART (part, owner) {
    if (rs_value_id(part) == wanted) return part;
  }
  return NULL;
}

const rs_value *rs_named_part(const rs_value *owner, rs_str name) {
  const rs_map_entry *entry = owner ? rs_map_find(&owner->parts_by_name, name) : NULL;
  return entry && entry->value.number < owner->parts.count ? owner->parts.items[entry->value.number] : NULL;
}

float rs_part_number(const rs_value *owner, rs_key_id id) {
  const rs_value *part = rs_part_of(owner, id);
  return part ? part->number : rs_key_row(id)->number;
}

rs_str rs_part_text(const rs_value *owner, rs_key_id id) {
  const rs_value *part = rs_part_of(owner, id);
  return part ? part->text : rs_str_of("");
}

const rs_value *rs_clip_of(const rs_value *owner) {
  return owner && owner->key->type == RS_TYPE_CLIP ? owner : rs_part_of(owner, RS_KEY_CLIP);
}

static bool says_the_same(const rs_value *a, const rs_value *b) {
  if (rs_value_id(a) != rs_value_id(b) || a->parts.count != b->parts.count) return false;
  for (uint32_t i = 0; i < a->parts.count; i++) {
    const rs_value *twin =
        a->key->type == RS_TYPE_LIST ? b->parts.items[i] : rs_part_of(b, rs_value_id(a->parts.items[i]));
    if (!twin || !says_the_same(a->parts.items[i], twin)) return false;
  }
  return rs_str_equal(a->text, b->text) && a->number == b->number;
}

static void report_overridden(rs_sink *sink, const rs_value *earlier, const rs_value *later) {
  /* A clip beside variants drops the file, which is reported as that. */
  if (says_the_same(earlier, later) || (earlier->file == later->file && rs_value_id(earlier) != rs_value_id(later))) {
    return;
  }
  rs_place place = rs_has_parts(earlier->key) ? rs_head_of(earlier) : rs_place_of(earlier);
  if (earlier->file == later->file) {
    rs_report_at(sink, RS_RULE_MOVES_OVERRIDDEN, place,
                 "This is never used, because the file says it again under a name that means the same");
    rs_help(sink, "Keep one of the two");
  } else {
    rs_report_at(sink, RS_RULE_MOVES_OVERRIDDEN, place,
                 "This is never used, because a file that is read later sets it too");
    rs_help(sink,
            "Delete one of the two, or rename a file: they are read in the order of their paths, whatever the order of "
            "the packs");
  }
  rs_relate(sink, rs_head_of(later), "this one wins");
}

/* A direction that is written without brackets is an object to the game, and merges as one. */
static bool is_bare_item(const rs_value *value) {
  return value->key->type == RS_TYPE_LIST && !(value->key->flags & RS_KEY_ADDS_UP) &&
         value->json->type != RS_JSON_ARRAY;
}

static bool merges(const rs_value *value) {
  if (value->key->type != RS_TYPE_LIST) return rs_has_parts(value->key);
  return value->key->flags & RS_KEY_ADDS_UP || is_bare_item(value);
}

/* The index of the part that `part` meets, or the count. */
static uint32_t find_rival(rs_arena *arena, rs_value *owner, const rs_value *part) {
  if (owner->key->type == RS_TYPE_LIST) return is_bare_item(owner) ? 0 : owner->parts.count;
  if (owner->key->type == RS_TYPE_MAP) {
    bool added;
    rs_map_entry *entry = rs_map_add(arena, &owner->parts_by_name, part->name, &added);
    if (entry && added) entry->value.number = owner->parts.count;
    return entry && entry->value.number < owner->parts.count ? entry->value.number : owner->parts.count;
  }
  uint32_t i = 0;
  while (i < owner->parts.count && !rs_are_rivals(rs_value_id(owner->parts.items[i]), rs_value_id(part))) i++;
  return i;
}

static rs_value *copy_of(rs_sink *sink, rs_arena *arena, const rs_value *value) {
  if (!merges(value)) return (rs_value *)value;
  rs_value *copy = RS_NEW(arena, rs_value);
  if (!copy) return NULL;
  *copy = *value;
  copy->parts_by_name = (rs_map){0};
  memset(&copy->parts, 0, sizeof copy->parts);
  RS_EACH_PART (part, value) rs_merge_part(sink, arena, copy, part);
  return copy;
}

static void add_part(rs_sink *sink, rs_arena *arena, rs_value *owner, const rs_value *part, bool owned) {
  uint32_t index = find_rival(arena, owner, part);
  rs_value *held = index < owner->parts.count ? owner->parts.items[index] : NULL;
  if (held && rs_value_id(held) == rs_value_id(part) && merges(held) && merges(part)) {
    held->in_sequence |= part->in_sequence;
    held->has_slip |= part->has_slip;
    RS_EACH_PART (inner, part) add_part(sink, arena, held, inner, owned);
    return;
  }
  rs_value *added = owned ? (rs_value *)part : copy_of(sink, arena, part);
  if (added && held) {
    report_overridden(sink, held, part);
    owner->parts.items[index] = added;
  } else if (added) {
    RS_PUSH(arena, &owner->parts, added);
  }
}

void rs_merge_part(rs_sink *sink, rs_arena *arena, rs_value *owner, const rs_value *part) {
  add_part(sink, arena, owner, part, false);
}

void rs_adopt_part(rs_sink *sink, rs_arena *arena, rs_value *owner, rs_value *part) {
  if (part) add_part(sink, arena, owner, part, true);
}
