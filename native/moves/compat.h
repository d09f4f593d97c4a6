/* One compat file, read as the game reads it. */
#ifndef RS_MOVES_COMPAT_H
#define RS_MOVES_COMPAT_H

#include "moves/value.h"

typedef struct {
  const rs_value *root; /* NULL when the file is not a JSON object. A dropped file has one too, for checking. */
  bool dropped;
  const rs_json *converted; /* Of a file in the older layout: the same in format 2, with the older file's places. */
  RS_LIST(const rs_json *) left_out; /* The values in `converted` that format 2 cannot hold. */
} rs_compat;

/* Reports all that the file shows by itself, its JSON's findings included. */
rs_compat rs_read_compat(rs_sink *sink, rs_arena *arena, rs_file *file);
/* Whether a file outside any pack has the keys of a compat file. */
bool rs_looks_like_compat(rs_file *file);

/* Parses a compat or animation file, and reports its JSON's findings as Moves takes them. `skipped` tells whether
 * the game skips the file for them; it can have a root even so. */
const rs_json *rs_read_moves_json(rs_sink *sink, rs_file *file, bool *skipped);

/* The format 2 form of a file in the older layout. */
const rs_json *rs_convert_older(rs_sink *sink, rs_arena *arena, const rs_json *root);
/* `converted` without what is left out. */
const rs_json *rs_migrated(rs_arena *arena, const rs_compat *compat);

#endif
