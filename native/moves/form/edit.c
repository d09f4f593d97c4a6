#include "moves/form/edit.h"

#include "json/splice.h"
#include "json/writer.h"

static bool refuse(rs_compat_editor *e, const char *cause, rs_way way) {
  rs_str title = way.is_index ? rs_str_format(e->arena, "Item %d", (int)way.index)
                              : rs_str_format(e->arena, "\"%.*s\"", RS_SHOW(way.name));
  e->refusal = rs_str_format(e->arena, "%.*s %s", RS_WHOLE(title), cause);
  return false;
}

static rs_str quoted(rs_arena *arena, rs_str text) {
  rs_writer writer = {.heap = arena->heap};
  rs_write_string(&writer, NULL, text);
  return rs_writer_finish(&writer, arena);
}

/* Parses the text as it is now. Gives the root, and then the field after each step. */
static bool walk(rs_compat_editor *e, rs_ways path, rs_form_fields *fields) {
  const rs_json *root = rs_json_parse_text(e->arena, e->text);
  *fields = (rs_form_fields){0};
  if (!root || e->arena->heap->failed || !RS_PUSH(e->arena, fields, rs_root_field(root))) return false;
  for (uint32_t i = 0; i < path.count; i++) {
    rs_form_field field;
    if (!rs_find_field(e->arena, &fields->items[i], path.items[i], &field)) {
      return refuse(e, "is not a field there", path.items[i]);
    }
    if (!RS_PUSH(e->arena, fields, field)) return false;
  }
  return true;
}

static bool walk_to_written(rs_compat_editor *e, rs_ways path, rs_form_fields *fields) {
  return walk(e, path, fields) &&
         (fields->items[path.count].json || refuse(e, "is not in the file", path.items[path.count - 1]));
}

static rs_str text_of(const rs_compat_editor *e, const rs_json *json) {
  return rs_str_slice(e->text, json->span.start, json->span.end);
}

static void replace(rs_compat_editor *e, rs_span span, rs_str text) {
  e->text = rs_splice(e->arena, e->text, span, text);
}

static void append(rs_compat_editor *e, const rs_json *parent, rs_way way, rs_str value) {
  rs_str key = way.is_index ? rs_str_of("") : rs_str_join(e->arena, quoted(e->arena, way.name), rs_str_of(": "));
  rs_str child = rs_str_join(e->arena, key, value);
  e->text = rs_splice_append(e->arena, e->text, parent, (rs_strs){&child, 1, 1});
}

/* ---- Setting ---- */

/* Writes a short form out, so that it can hold more. */
static bool write_out(rs_compat_editor *e, const rs_form_field *field) {
  rs_key_type type = field->shape->type;
  if (field->json->type == (type == RS_TYPE_LIST ? RS_JSON_ARRAY : RS_JSON_OBJECT)) return false;
  rs_str was = text_of(e, field->json);
  replace(e, field->json->span,
          type == RS_TYPE_LIST    ? rs_str_format(e->arena, "[%.*s]", RS_WHOLE(was))
          : type == RS_TYPE_ENTRY ? rs_str_format(e->arena, "{ \"clip\": %.*s }", RS_WHOLE(was))
                                  : rs_str_format(e->arena, "{ \"walk\": %.*s, \"sprint\": %.*s, \"jump\": %.*s }",
                                                  RS_WHOLE(was), RS_WHOLE(was), RS_WHOLE(was)));
  return true;
}

/* A clip beside variants drops the file, so the clip becomes the first of them. */
static bool begin_combo(rs_compat_editor *e, const rs_form_field *owner, const rs_form_field *field) {
  const rs_json *clip = rs_field_id(field) == RS_KEY_VARIANTS ? rs_json_get(owner->json, "clip") : NULL;
  if (!clip) return false;
  replace(e, rs_json_extent(clip), rs_str_format(e->arena, "\"variants\": [%.*s]", RS_WHOLE(text_of(e, clip))));
  return true;
}

/* A phase plays only in a sequence. */
static bool begin_sequence(rs_compat_editor *e, const rs_form_field *field) {
  if (!field->key || !(field->key->flags & RS_KEY_IS_ONLY_PHASE) || field->has_sequence || !field->behavior.length) {
    return false;
  }
  append(e, field->holder, (rs_way){.name = rs_str_of("sequence")},
         rs_str_format(e->arena, "{ \"behavior\": \"%.*s\" }", RS_WHOLE(field->behavior)));
  return true;
}

/* Adds the field at `first`, which is missing. True when that was the value itself, and not a container for it. */
static bool add_missing(rs_compat_editor *e, rs_ways path, rs_form_fields fields, uint32_t first, rs_str value) {
  const rs_form_field *owner = &fields.items[first - 1];
  uint32_t last = first;
  while (last < path.count && rs_may_stand_for(&fields.items[last + 1], &fields.items[last])) last++;
  if (last < path.count) value = rs_str_of(fields.items[last].shape->type == RS_TYPE_LIST ? "[]" : "{}");
  append(e, owner->json, path.items[first - 1], value);
  for (uint32_t i = first; i <= last; i++) path.items[i - 1].index = i == first ? (int32_t)owner->json->count : 0;
  return last == path.count;
}

bool rs_set_field(rs_compat_editor *e, rs_ways path, rs_str value) {
  for (rs_form_fields fields; walk(e, path, &fields);) {
    uint32_t first = 1;
    while (first <= path.count && fields.items[first].json) first++;
    if (first > path.count) {
      replace(e, fields.items[path.count].json->span, value);
      return true;
    }
    const rs_form_field *owner = &fields.items[first - 1];
    if (write_out(e, owner) || begin_combo(e, owner, owner + 1) || begin_sequence(e, owner + 1)) continue;
    if (add_missing(e, path, fields, first, value)) return true;
  }
  return false;
}

/* ---- The other edits ---- */

bool rs_remove_field(rs_compat_editor *e, rs_ways path) {
  rs_form_fields fields;
  if (!walk_to_written(e, path, &fields)) return false;
  do {
    while (fields.items[path.count].is_short) path.count--;
    e->text = rs_splice_remove(e->arena, e->text, fields.items[path.count - 1].json, fields.items[path.count].json);
    path.count--;
    if (!walk(e, path, &fields)) return false;
  } while (path.count > 0 && rs_json_is_blank(e->text, fields.items[path.count].json));
  return true;
}

bool rs_rename_field(rs_compat_editor *e, rs_ways path, rs_str name) {
  rs_form_fields fields;
  if (!walk_to_written(e, path, &fields)) return false;
  const rs_form_field *field = &fields.items[path.count];
  if (field->way.is_index || field->is_short) return refuse(e, "has no name in the file", field->way);
  RS_EACH_CHILD (member, field[-1].json) {
    if (member == field->json || !rs_str_equal(rs_json_key(member), name)) continue;
    return refuse(e, "is there already", (rs_way){.name = name});
  }
  replace(e, field->json->key_span, quoted(e->arena, name));
  return true;
}

bool rs_move_field(rs_compat_editor *e, rs_ways path, bool forward) {
  rs_form_fields fields;
  if (!walk_to_written(e, path, &fields)) return false;
  const rs_form_field *field = &fields.items[path.count];
  const rs_json *parent = field[-1].json;
  if (field->is_short || field->json == rs_json_at(parent, forward ? parent->count - 1 : 0)) return true;
  const rs_json *first = forward ? field->json : field->json - 1;
  e->text = rs_splice_swap(e->arena, e->text, first, first + 1);
  return true;
}

typedef RS_LIST(rs_span) span_list;

static void find_mentions(rs_arena *arena, const rs_form_field *field, rs_str clip, span_list *found) {
  if (!field->json || !field->key) return;
  if (field->key->type == RS_TYPE_CLIP && rs_json_is(field->json, RS_JSON_STRING) &&
      rs_str_equal(rs_json_text(field->json), clip)) {
    RS_PUSH(arena, found, field->json->span);
  }
  rs_form_fields fields = rs_list_fields(arena, field);
  for (uint32_t i = 0; i < fields.count; i++) find_mentions(arena, &fields.items[i], clip, found);
}

static int by_start(const void *a, const void *b) {
  return RS_ORDER(((const rs_span *)a)->start, ((const rs_span *)b)->start);
}

static bool replace_mentions(rs_compat_editor *e, rs_str from, rs_str to) {
  rs_form_fields fields;
  if (!walk(e, (rs_ways){0}, &fields)) return false;
  span_list found = {0};
  find_mentions(e->arena, fields.items, from, &found);
  RS_SORT(&found, by_start);
  rs_str name = quoted(e->arena, to);
  rs_writer writer = {.heap = e->arena->heap};
  uint32_t copied = 0;
  for (uint32_t i = 0; i < found.count; copied = found.items[i++].end) {
    rs_write_bytes(&writer, rs_str_slice(e->text, copied, found.items[i].start));
    rs_write_bytes(&writer, name);
  }
  e->text = rs_str_join(e->arena, rs_written(&writer), rs_str_from(e->text, copied));
  rs_writer_release(&writer);
  return true;
}

/* "swing" of "swing_left". Empty when the name does not end in that side. */
static rs_str stem_of(rs_str name, rs_str side) {
  return rs_str_slice(name, 0, rs_str_ends(name, side) ? name.length - side.length : 0);
}

static bool stands_for_any(rs_str stem, const rs_json *clips) {
  RS_EACH_CHILD (clip, clips) {
    rs_str name = rs_json_text(clip);
    if (!rs_str_starts(name, stem)) continue;
    if (name.length == stem.length || rs_word_rank("_left _right", rs_str_from(name, stem.length))) return true;
  }
  return false;
}

bool rs_rename_clip(rs_compat_editor *e, rs_str from, rs_str to, const rs_json *clips) {
  if (!replace_mentions(e, from, to)) return false;
  rs_str side = rs_str_of(rs_str_ends_any_case(from, "_left") ? "_left" : "_right");
  rs_str old_stem = stem_of(from, side);
  rs_str new_stem = stem_of(to, side);
  if (!clips || old_stem.length == 0 || new_stem.length == 0 || stands_for_any(old_stem, clips)) return true;
  return replace_mentions(e, old_stem, new_stem);
}
