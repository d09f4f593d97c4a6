/* Checks that JSON has the keys and types that a format asks for. */
#ifndef RS_JSON_SHAPE_H
#define RS_JSON_SHAPE_H

#include "json/json.h"

/* Sets of types. */
enum {
  RS_BOOL = 1 << RS_JSON_BOOL,
  RS_NUMBER = 1 << RS_JSON_NUMBER,
  RS_STRING = 1 << RS_JSON_STRING,
  RS_ARRAY = 1 << RS_JSON_ARRAY,
  RS_OBJECT = 1 << RS_JSON_OBJECT,
  RS_MOLANG = RS_BOOL | RS_NUMBER | RS_STRING,
  RS_ANYTHING = 0xFF,
  RS_REQUIRED = 0x100,
};

typedef struct {
  const char *key;
  uint32_t types; /* With RS_REQUIRED, if it is. */
} rs_field;

/* True when `node` has one of `types`. Otherwise it is reported, unless it is NULL. */
bool rs_expect(rs_sink *sink, const rs_json *node, uint32_t types);

/* Sets found[i] to the member for fields[i], or to NULL if it is missing or has the wrong type. Reports those, and
 * reports other keys under `unknown`. A misspelt key stands in for the field that it was meant to be, so that one slip
 * gives one finding. False, with nothing found, when `object` is not an object. */
bool rs_read_fields(rs_sink *sink, const rs_json *object, const rs_field *fields, size_t count, rs_rule unknown,
                    const rs_json **found);
#define RS_READ_FIELDS(sink, object, fields, unknown, found) \
  rs_read_fields(sink, object, fields, RS_COUNT(fields), unknown, found)

/* The member of that key and type, for an object whose other keys are not checked. */
const rs_json *rs_read_field(rs_sink *sink, const rs_json *object, rs_field field);

/* Reports a list or object with nothing in it. `effect` says what the game does then. */
void rs_refuse_empty(rs_sink *sink, const rs_json *node, const char *effect);

/* Gives the last finding a fix that replaces the text of a string or a key, unless that is written with escapes. */
void rs_fix_string(rs_sink *sink, rs_span quoted, rs_str written, rs_str meant);

/* Offers the keys of `object`, which may be NULL. */
void rs_speller_offer_keys(rs_speller *speller, const rs_json *object);

#endif
