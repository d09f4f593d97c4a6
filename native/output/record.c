/* {"version": 1, "exports": {SOURCE: {"files": {PATH: FINGERPRINT}, "entries": [{"file", "list", "entry"}]}}} */
#include "output/record.h"

enum { RECORD_VERSION = 1 };

/* FNV-1a in 64 bits. It has to notice an edit, not withstand a forger. */
rs_str rs_fingerprint(rs_arena *arena, rs_str bytes) {
  uint64_t hash = UINT64_C(0xCBF29CE484222325);
  for (uint32_t i = 0; i < bytes.length; i++) {
    if (bytes.text[i] != '\r') hash = (hash ^ (unsigned char)bytes.text[i]) * UINT64_C(0x100000001B3);
  }
  return rs_str_format(arena, "%08x%08x", (unsigned)(hash >> 32), (unsigned)hash);
}

static bool add_part(rs_arena *arena, rs_parts *parts, rs_part part) {
  return rs_path_is_inner(part.path) && part.bytes.length > 0 && RS_PUSH(arena, parts, part);
}

static bool read_export(rs_arena *arena, const rs_json *exported, rs_parts *parts) {
  rs_str source = rs_json_key(exported);
  const rs_json *files = rs_json_get(exported, "files");
  if (!rs_json_is(files, RS_JSON_OBJECT)) return false;
  RS_EACH_CHILD (file, files) {
    if (!add_part(arena, parts, (rs_part){source, rs_json_key(file), {0}, rs_json_text(file)})) return false;
  }
  const rs_json *entries = rs_json_get(exported, "entries");
  RS_EACH_CHILD (entry, entries) {
    rs_part part = {source, rs_json_text(rs_json_get(entry, "file")), rs_json_text(rs_json_get(entry, "list")),
                    rs_json_text(rs_json_get(entry, "entry"))};
    if (part.list.length == 0 || !add_part(arena, parts, part)) return false;
  }
  return true;
}

rs_record_state rs_record_read(rs_arena *arena, const rs_json *root, rs_parts *parts) {
  const rs_json *version = rs_json_get(root, "version");
  const rs_json *exports = rs_json_get(root, "exports");
  *parts = (rs_parts){0};
  if (!rs_json_is(version, RS_JSON_NUMBER)) return RS_RECORD_DAMAGED;
  if (version->as.number > RECORD_VERSION) return RS_RECORD_NEWER;
  if (version->as.number != RECORD_VERSION || !rs_json_is(exports, RS_JSON_OBJECT)) return RS_RECORD_DAMAGED;
  rs_parts read = {0};
  RS_EACH_CHILD (exported, exports) {
    if (!read_export(arena, exported, &read)) return RS_RECORD_DAMAGED;
  }
  *parts = read;
  return RS_RECORD_READ;
}

/* Whole files have no list, and so come before the entries of their source. */
static int by_source(const void *a, const void *b) {
  const rs_part *first = a;
  const rs_part *second = b;
  int order = rs_str_compare(first->source, second->source);
  if (!order) order = rs_str_compare(first->list, second->list);
  if (!order) order = rs_str_compare(first->path, second->path);
  return order ? order : rs_str_compare(first->bytes, second->bytes);
}

/* Writes the parts of one source, and returns the first that is another's. */
static const rs_part *write_export(rs_writer *writer, const rs_part *part, const rs_part *end) {
  rs_str source = part->source;
  rs_write_key(writer, source);
  rs_write_open(writer, NULL, '{');
  rs_write_open(writer, "files", '{');
  for (; part < end && rs_str_equal(part->source, source) && part->list.length == 0; part++) {
    rs_write_key(writer, part->path);
    rs_write_string(writer, NULL, part->bytes);
  }
  rs_write_close(writer, '}');
  rs_write_open(writer, "entries", '[');
  for (; part < end && rs_str_equal(part->source, source); part++) {
    rs_write_open(writer, NULL, '{');
    rs_write_string(writer, "file", part->path);
    rs_write_string(writer, "list", part->list);
    rs_write_string(writer, "entry", part->bytes);
    rs_write_close(writer, '}');
  }
  rs_write_close(writer, ']');
  rs_write_close(writer, '}');
  return part;
}

void rs_record_write(rs_writer *writer, rs_parts parts) {
  RS_SORT(&parts, by_source);
  rs_write_open(writer, NULL, '{');
  rs_write_count(writer, "version", RECORD_VERSION);
  rs_write_open(writer, "exports", '{');
  for (uint32_t i = 0; i < parts.count;) {
    i = (uint32_t)(write_export(writer, parts.items + i, parts.items + parts.count) - parts.items);
  }
  rs_write_close(writer, '}');
  rs_write_close(writer, '}');
}
