#include "json/writer.h"

#include <stdio.h>

#include "base/number.h"

void rs_writer_release(rs_writer *writer) {
  rs_heap_give(writer->heap, writer->text, writer->capacity);
  *writer = (rs_writer){.heap = writer->heap, .indented = writer->indented};
}

void rs_writer_clear(rs_writer *writer) {
  writer->length = writer->depth = writer->plain_list = 0;
  writer->after_key = false;
}

rs_str rs_writer_finish(rs_writer *writer, rs_arena *arena) {
  rs_str text = rs_str_copy(arena, rs_written(writer));
  rs_writer_release(writer);
  return text;
}

void rs_write_bytes(rs_writer *writer, rs_str bytes) {
  if (bytes.length == 0) return;
  if (bytes.length > writer->capacity - writer->length) {
    uint64_t capacity = ((uint64_t)writer->length + bytes.length) * 2 + 256;
    if (capacity > INT32_MAX) writer->heap->failed = true;
    char *larger = writer->heap->failed ? NULL : rs_heap_take(writer->heap, (size_t)capacity);
    if (!larger) return;
    if (writer->length) memcpy(larger, writer->text, writer->length);
    rs_heap_give(writer->heap, writer->text, writer->capacity);
    writer->text = larger;
    writer->capacity = (uint32_t)capacity;
  }
  memcpy(writer->text + writer->length, bytes.text, bytes.length);
  writer->length += bytes.length;
}

static void break_line(rs_writer *writer) {
  rs_write_bytes(writer, rs_str_of("\n"));
  for (uint32_t i = 0; i < writer->depth; i++) rs_write_bytes(writer, rs_str_of("  "));
}

static bool is_first_item(const rs_writer *writer) {
  return writer->length == 0 || writer->text[writer->length - 1] == '[' || writer->text[writer->length - 1] == '{';
}

static void end_key(rs_writer *writer) { rs_write_bytes(writer, rs_str_of(writer->indented ? ": " : ":")); }

void rs_write_raw(rs_writer *writer, const char *key, rs_str json) {
  if (!writer->after_key && !is_first_item(writer)) rs_write_bytes(writer, rs_str_of(","));
  if (!writer->after_key && writer->indented && writer->depth > 0) break_line(writer);
  writer->after_key = false;
  if (key) {
    rs_write_bytes(writer, rs_str_of("\""));
    rs_write_bytes(writer, rs_str_of(key));
    rs_write_bytes(writer, rs_str_of("\""));
    end_key(writer);
  }
  rs_write_bytes(writer, json);
}

void rs_write_open(rs_writer *writer, const char *key, char bracket) {
  rs_write_raw(writer, key, (rs_str){&bracket, 1});
  writer->depth++;
  writer->plain_list = bracket == '[' ? writer->length : 0;
}

/* Puts the items of the open list on one line, if they are plain and fit. No string holds a raw line break. */
static bool join_items(rs_writer *writer) {
  enum { WIDEST = 72 };
  uint32_t start = writer->plain_list;
  if (start == 0 || writer->heap->failed) return false;
  uint32_t indent = (writer->depth + 1) * 2;
  uint32_t width = writer->length - start;
  for (uint32_t at = start; at < writer->length; at++) width -= writer->text[at] == '\n' ? indent : 0;
  if (width > WIDEST) return false;
  uint32_t kept = start;
  for (uint32_t at = start + 1 + indent; at < writer->length; at++) {
    bool broken = writer->text[at] == '\n';
    writer->text[kept++] = (char)(broken ? ' ' : writer->text[at]);
    if (broken) at += indent;
  }
  writer->length = kept;
  return true;
}

void rs_write_close(rs_writer *writer, char bracket) {
  writer->depth--;
  if (writer->indented && !is_first_item(writer) && !join_items(writer)) break_line(writer);
  writer->plain_list = 0;
  rs_write_bytes(writer, (rs_str){&bracket, 1});
  if (writer->indented && writer->depth == 0) break_line(writer);
}

void rs_write_key(rs_writer *writer, rs_str key) {
  rs_write_string(writer, NULL, key);
  end_key(writer);
  writer->after_key = true;
}

void rs_write_string(rs_writer *writer, const char *key, rs_str value) {
  rs_write_raw(writer, key, rs_str_of("\""));
  uint32_t plain = 0;
  for (uint32_t at = 0; (at = rs_plain_end(value, at)) < value.length;) {
    unsigned char c = (unsigned char)value.text[at];
    uint32_t length = c >= 0x80 ? rs_utf8_length(rs_str_from(value, at)) : 0;
    if (length > 0) {
      at += length;
      continue;
    }
    char escape[8] = {'\\', (char)(c == '\n' ? 'n' : c)};
    if (c != '"' && c != '\\' && c != '\n') (void)snprintf(escape, sizeof escape, "\\u%04x", c < 0x20 ? c : 0xFFFDU);
    rs_write_bytes(writer, rs_str_slice(value, plain, at));
    rs_write_bytes(writer, rs_str_of(escape));
    plain = ++at;
  }
  rs_write_bytes(writer, rs_str_from(value, plain));
  rs_write_bytes(writer, rs_str_of("\""));
}

void rs_write_strings(rs_writer *writer, const char *key, rs_strs values) {
  rs_write_open(writer, key, '[');
  for (uint32_t i = 0; i < values.count; i++) rs_write_string(writer, NULL, values.items[i]);
  rs_write_close(writer, ']');
}

void rs_write_count(rs_writer *writer, const char *key, uint32_t value) {
  char digits[10];
  uint32_t first = sizeof digits;
  for (; value > 0 || first == sizeof digits; value /= 10) digits[--first] = (char)('0' + value % 10);
  rs_write_raw(writer, key, rs_str_from((rs_str){digits, sizeof digits}, first));
}

void rs_write_integer(rs_writer *writer, const char *key, int32_t value) {
  char digits[12];
  (void)snprintf(digits, sizeof digits, "%d", (int)value);
  rs_write_raw(writer, key, rs_str_of(digits));
}

void rs_write_float(rs_writer *writer, const char *key, float value) {
  rs_write_raw(writer, key, rs_str_of(rs_number_text(value).text));
}

void rs_write_bool(rs_writer *writer, const char *key, bool value) {
  rs_write_raw(writer, key, rs_str_of(value ? "true" : "false"));
}

void rs_write_json(rs_writer *writer, const char *key, const rs_json *value, rs_str file) {
  bool object = value->type == RS_JSON_OBJECT;
  if (value->type == RS_JSON_STRING) {
    rs_write_string(writer, key, rs_json_text(value));
  } else if (object || value->type == RS_JSON_ARRAY) {
    rs_write_open(writer, key, object ? '{' : '[');
    RS_EACH_CHILD (child, value) {
      if (object) rs_write_key(writer, rs_json_key(child));
      rs_write_json(writer, NULL, child, file);
    }
    rs_write_close(writer, object ? '}' : ']');
  } else if (value->type == RS_JSON_BOOL) {
    rs_write_bool(writer, key, rs_json_is_true(value));
  } else if (value->type == RS_JSON_NUMBER && value->span.end == 0) {
    rs_write_float(writer, key, (float)value->as.number); /* It is from no file. */
  } else {
    rs_write_raw(writer, key, rs_str_slice(file, value->span.start, value->span.end));
  }
}
