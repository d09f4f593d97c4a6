#include "output/merge.h"

#include "json/splice.h"

/* A change to one list or object. */
typedef struct {
  rs_str text;
  const rs_json *container;
  bool *removed; /* For each child. NULL: none is. */
  rs_strs added; /* Items or members, as JSON. */
} splice;

/* From the end to the start, so that the places of the children stay true. Each step makes a new text, and frees the
 * one before. */
static void write_splice(rs_writer *merged, const splice *edit) {
  rs_arena held = {.heap = merged->heap};
  rs_str text = rs_splice_append(&held, edit->text, edit->container, edit->added);
  for (uint32_t i = edit->container->count; edit->removed && i-- > 0;) {
    if (!edit->removed[i]) continue;
    rs_arena next = {.heap = merged->heap};
    text = rs_splice_remove(&next, text, edit->container, rs_json_at(edit->container, i));
    rs_arena_release(&held);
    held = next;
  }
  rs_write_bytes(merged, text);
  rs_arena_release(&held);
}

/* ---- pack.mcmeta ---- */

/* 88, [88] or [88, 1] as one number. A missing minor part is `minor`. Negative for anything else. */
static double format_number(const rs_json *format, double minor) {
  const rs_json *major = rs_json_is(format, RS_JSON_ARRAY) ? rs_json_first(format) : format;
  if (!rs_json_is(major, RS_JSON_NUMBER)) return -1;
  if (rs_json_size(format) > 1 && rs_json_is(&major[1], RS_JSON_NUMBER)) minor = major[1].as.number;
  return major->as.number + minor / 1000;
}

static bool is_within(rs_pack_format format, const rs_json *least, const rs_json *most) {
  double number = format.major + (double)format.minor / 1000;
  return format_number(least, 0) >= 0 && format_number(least, 0) <= number && number <= format_number(most, 999);
}

static bool declares(const rs_json *section, const rs_output_pack *pack) {
  rs_pack_format format = pack->version->formats[pack->kind];
  if (rs_java_has(pack->version, RS_JAVA_FORMAT_RANGE)) {
    return is_within(format, rs_json_get(section, "min_format"), rs_json_get(section, "max_format"));
  }
  const rs_json *single = rs_json_get(section, "pack_format");
  const rs_json *range = rs_json_get(section, "supported_formats");
  if (!single || !range) return is_within(format, single, single);
  if (rs_json_is(range, RS_JSON_OBJECT)) {
    return is_within(format, rs_json_get(range, "min_inclusive"), rs_json_get(range, "max_inclusive"));
  }
  return rs_json_size(range) == 2 ? is_within(format, &range->as.children[0], &range->as.children[1])
                                  : is_within(format, range, range);
}

static bool is_format_key(rs_str key) {
  return rs_str_is(key, "pack_format") || rs_str_is(key, "supported_formats") || rs_str_is(key, "min_format") ||
         rs_str_is(key, "max_format");
}

bool rs_replaces_format(const rs_json *root, const rs_output_pack *pack) {
  const rs_json *section = rs_json_get(root, "pack");
  RS_EACH_CHILD (member, section) {
    if (is_format_key(rs_json_key(member))) return !declares(section, pack);
  }
  return false;
}

static rs_strs format_members(rs_arena *scratch, const rs_output_pack *pack) {
  rs_pack_format format = pack->version->formats[pack->kind];
  rs_strs members = {0};
  if (!rs_java_has(pack->version, RS_JAVA_FORMAT_RANGE)) {
    RS_PUSH(scratch, &members, rs_str_format(scratch, "\"pack_format\": %u", (unsigned)format.major));
    return members;
  }
  rs_str value = format.minor ? rs_str_format(scratch, "[%u, %u]", (unsigned)format.major, (unsigned)format.minor)
                              : rs_str_format(scratch, "%u", (unsigned)format.major);
  RS_PUSH(scratch, &members, rs_str_join(scratch, rs_str_of("\"min_format\": "), value));
  RS_PUSH(scratch, &members, rs_str_join(scratch, rs_str_of("\"max_format\": "), value));
  return members;
}

static void write_new_mcmeta(rs_writer *writer, rs_str description, rs_strs formats) {
  rs_write_open(writer, NULL, '{');
  rs_write_open(writer, "pack", '{');
  rs_write_string(writer, "description", description);
  for (uint32_t i = 0; i < formats.count; i++) rs_write_raw(writer, NULL, formats.items[i]);
  rs_write_close(writer, '}');
  rs_write_close(writer, '}');
}

bool rs_merge_mcmeta(rs_writer *merged, rs_arena *scratch, rs_str text, const rs_json *root,
                     const rs_output_pack *pack) {
  if (!root) {
    write_new_mcmeta(merged, pack->description, format_members(scratch, pack));
    return true;
  }
  splice edit = {.text = text, .container = rs_json_get(root, "pack")};
  if (!rs_json_is(edit.container, RS_JSON_OBJECT)) return false;
  if (!declares(edit.container, pack)) {
    edit.added = format_members(scratch, pack);
    edit.removed = RS_NEW_ARRAY(scratch, bool, edit.container->count);
    for (uint32_t i = 0; edit.removed && i < edit.container->count; i++) {
      edit.removed[i] = is_format_key(rs_json_key(&edit.container->as.children[i]));
    }
  }
  /* The game does not load a pack without one. */
  if (!rs_json_get(edit.container, "description")) RS_PUSH(scratch, &edit.added, rs_str_of("\"description\": \"\""));
  write_splice(merged, &edit);
  return true;
}

/* ---- Lists ---- */

/* An id means the same with "minecraft:" before it, and a tag's {"id": X} the same as X. */
static bool is_same(const rs_json *theirs, const rs_json *ours) {
  if (ours->type == RS_JSON_STRING) {
    rs_str id = rs_json_text(theirs->type == RS_JSON_OBJECT ? rs_json_get(theirs, "id") : theirs);
    return rs_str_equal(id, rs_json_text(ours)) ||
           rs_str_equal(rs_str_without_prefix(id, "minecraft:"), rs_json_text(ours));
  }
  if (theirs->type != ours->type || rs_json_size(theirs) != rs_json_size(ours)) return false;
  if (ours->type < RS_JSON_STRING) return ours->type == RS_JSON_NULL || theirs->as.number == ours->as.number;
  RS_EACH_CHILD (child, ours) {
    const rs_json *match = &theirs->as.children[child - ours->as.children];
    RS_EACH_CHILD (member, theirs) {
      if (child->key && rs_str_equal(rs_json_key(member), rs_json_key(child))) match = member;
    }
    if (!rs_str_equal(rs_json_key(match), rs_json_key(child)) || !is_same(match, child)) return false;
  }
  return true;
}

/* Sets `marks` to `mark` for the items that are this entry, and says whether there was one. */
static bool mark_entry(rs_arena *scratch, const rs_json *list, rs_str json, bool *marks, bool mark) {
  const rs_json *entry = rs_json_parse_text(scratch, json);
  bool found = false;
  for (uint32_t i = 0; entry && marks && i < rs_json_size(list); i++) {
    if (!is_same(&list->as.children[i], entry)) continue;
    marks[i] = mark;
    found = true;
  }
  return found;
}

static void write_new_list(rs_writer *writer, rs_arena *scratch, rs_list_edit edit) {
  rs_write_key(writer, edit.list);
  rs_write_open(writer, NULL, '[');
  for (uint32_t i = 0; i < edit.wanted.count; i++) {
    const rs_json *entry = rs_json_parse_text(scratch, edit.wanted.items[i]);
    if (entry) rs_write_json(writer, NULL, entry, edit.wanted.items[i]);
  }
  rs_write_close(writer, ']');
}

bool rs_merge_list(rs_writer *merged, rs_arena *scratch, rs_str text, const rs_json *root, rs_list_edit edit) {
  if (!root) {
    rs_write_open(merged, NULL, '{');
    write_new_list(merged, scratch, edit);
    rs_write_close(merged, '}');
    return true;
  }
  if (root->type != RS_JSON_OBJECT) return false;
  splice change = {.text = text, .container = root};
  RS_EACH_CHILD (member, root) {
    if (rs_str_equal(rs_json_key(member), edit.list)) change.container = member;
  }
  if (change.container == root) {
    rs_writer member = {.heap = scratch->heap};
    write_new_list(&member, scratch, edit);
    rs_str added = rs_writer_finish(&member, scratch);
    if (edit.wanted.count > 0) RS_PUSH(scratch, &change.added, added);
  } else {
    if (change.container->type != RS_JSON_ARRAY) return false;
    change.removed = RS_NEW_ARRAY(scratch, bool, change.container->count);
    for (uint32_t i = 0; i < edit.dropped.count; i++) {
      mark_entry(scratch, change.container, edit.dropped.items[i], change.removed, true);
    }
    for (uint32_t i = 0; i < edit.wanted.count; i++) {
      rs_str entry = edit.wanted.items[i];
      if (!mark_entry(scratch, change.container, entry, change.removed, false)) RS_PUSH(scratch, &change.added, entry);
    }
  }
  write_splice(merged, &change);
  return true;
}
