/* Writes compact JSON. */
#ifndef RS_JSON_WRITER_H
#define RS_JSON_WRITER_H

#include "base/str.h"

/* Ready to use once `heap` is set and the rest is zero. The text is not terminated. */
typedef struct {
  rs_heap *heap;
  char *text;
  uint32_t length;
  uint32_t capacity;
} rs_writer;

void rs_writer_release(rs_writer *writer);

/* `key` is the member's key inside an object, and NULL elsewhere. */
void rs_write_open(rs_writer *writer, const char *key, char bracket);
void rs_write_close(rs_writer *writer, char bracket);
/* Bytes that are not UTF-8 become U+FFFD. */
void rs_write_string(rs_writer *writer, const char *key, rs_str value);
void rs_write_count(rs_writer *writer, const char *key, uint32_t value);
void rs_write_float(rs_writer *writer, const char *key, float value);
/* `json` is a whole value that needs no escaping. */
void rs_write_raw(rs_writer *writer, const char *key, rs_str json);

#endif
