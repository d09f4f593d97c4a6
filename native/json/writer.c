#include "json/writer.h"

#include <stdio.h>

#include "base/number.h"

void rs_writer_release(rs_writer *writer) {
  rs_heap_give(writer->heap, writer->text, writer->capacity);
  *writer = (rs_writer){.heap = writer->heap};
}

static void append(rs_writer *writer, rs_str text) {
  if (text.length == 0) return;
  if (text.length > writer->capacity - writer->length) {
    uint64_t capacity = ((uint64_t)writer->length + text.length) * 2 + 256;
    if (capacity > INT32_MAX) writer->heap->failed = true;
    char *larger = writer->heap->failed ? NULL : rs_heap_take(writer->heap, (size_t)capacity);
    if (!larger) return;
    if (writer->length) memcpy(larger, writer->text, writer->length);
    rs_heap_give(writer->heap, writer->text, writer->capacity);
    writer->text = larger;
    writer->capacity = (uint32_t)capacity;
  }
  memcpy(writer->text + writer->length, text.text, text.length);
  writer->length += text.length;
}

void rs_write_raw(rs_writer *writer, const char *key, rs_str json) {
  const char *last = writer->length ? &writer->text[writer->length - 1] : "[";
  if (*last != '[' && *last != '{') append(writer, rs_str_of(","));
  if (key) {
    append(writer, rs_str_of("\""));
    append(writer, rs_str_of(key));
    append(writer, rs_str_of("\":"));
  }
  append(writer, json);
}

void rs_write_open(rs_writer *writer, const char *key, char bracket) {
  rs_write_raw(writer, key, (rs_str){&bracket, 1});
}

void rs_write_close(rs_writer *writer, char bracket) { append(writer, (rs_str){&bracket, 1}); }

void rs_write_string(rs_writer *writer, const char *key, rs_str value) {
  rs_write_raw(writer, key, rs_str_of("\""));
  uint32_t plain = 0;
  for (uint32_t at = 0; at < value.length;) {
    unsigned char c = (unsigned char)value.text[at];
    uint32_t length = c >= 0x80 ? rs_utf8_length(rs_str_from(value, at)) : c >= 0x20 && c != '"' && c != '\\';
    if (length > 0) {
      at += length;
      continue;
    }
    char escape[8] = {'\\', (char)c};
    if (c != '"' && c != '\\') (void)snprintf(escape, sizeof escape, "\\u%04x", c < 0x20 ? c : 0xFFFDU);
    append(writer, rs_str_slice(value, plain, at));
    append(writer, rs_str_of(escape));
    plain = ++at;
  }
  append(writer, rs_str_from(value, plain));
  append(writer, rs_str_of("\""));
}

void rs_write_count(rs_writer *writer, const char *key, uint32_t value) {
  char digits[12];
  (void)snprintf(digits, sizeof digits, "%u", (unsigned)value);
  rs_write_raw(writer, key, rs_str_of(digits));
}

void rs_write_float(rs_writer *writer, const char *key, float value) {
  rs_write_raw(writer, key, rs_str_of(rs_number_text(value).text));
}
