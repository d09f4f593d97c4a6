/* Writes JSON, compact or indented. */
#ifndef RS_JSON_WRITER_H
#define RS_JSON_WRITER_H

#include "json/json.h"

/* Ready to use once `heap` is set and the rest is zero. The text is not terminated. */
typedef struct {
  rs_heap *heap;
  char *text;
  uint32_t length;
  uint32_t capacity;
  /* For people to read: two spaces a level, a short list of plain values on one line, and a final line break. */
  bool indented;
  bool after_key;
  uint32_t depth;
  uint32_t plain_list; /* Where the items of the open list begin, while none of them is a list or an object. Else 0. */
} rs_writer;

/* Leaves the writer empty and usable. */
void rs_writer_release(rs_writer *writer);
/* The same, but keeps its memory for the next text. */
void rs_writer_clear(rs_writer *writer);
/* Releases the writer, and returns a copy of its text. */
rs_str rs_writer_finish(rs_writer *writer, rs_arena *arena);
/* Valid until the next write. */
static inline rs_str rs_written(const rs_writer *writer) {
  return (rs_str){writer->text ? writer->text : "", writer->length};
}

/* `key` is the member's key inside an object. It is NULL elsewhere, and after rs_write_key. */
void rs_write_open(rs_writer *writer, const char *key, char bracket);
void rs_write_close(rs_writer *writer, char bracket);
/* Begins a member whose key is an author's text, and so may need escaping. */
void rs_write_key(rs_writer *writer, rs_str key);
/* Bytes that are not UTF-8 become U+FFFD. */
void rs_write_string(rs_writer *writer, const char *key, rs_str value);
void rs_write_strings(rs_writer *writer, const char *key, rs_strs values);
void rs_write_count(rs_writer *writer, const char *key, uint32_t value);
void rs_write_integer(rs_writer *writer, const char *key, int32_t value);
void rs_write_float(rs_writer *writer, const char *key, float value);
void rs_write_bool(rs_writer *writer, const char *key, bool value);
/* `json` is a whole value that needs no escaping. */
void rs_write_raw(rs_writer *writer, const char *key, rs_str json);
/* Copies a value that was parsed from the text `file`. Numbers keep their digits; comments are lost. */
void rs_write_json(rs_writer *writer, const char *key, const rs_json *value, rs_str file);

/* Appends bytes as they are, for a text that is not JSON. */
void rs_write_bytes(rs_writer *writer, rs_str bytes);

#endif
