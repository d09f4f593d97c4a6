/* The table of keys, for editors and for the manual. */
#ifndef RS_MOVES_DESCRIBE_H
#define RS_MOVES_DESCRIBE_H

#include "json/writer.h"
#include "moves/keys.h"

/* {"keys", "groups", "names", "bones"} */
void rs_write_moves_reference(rs_writer *writer, rs_arena *arena);
/* A JSON Schema, of draft 7, for a format 2 file. */
void rs_write_moves_schema(rs_writer *writer, rs_arena *arena);

/* What both call a row: its id in keys.def, in lower case. */
rs_str rs_row_name(rs_arena *arena, const rs_moves_key *key);
void rs_write_words(rs_writer *writer, const char *key, const char *words);
/* Nothing, when the row has no default. */
void rs_write_default(rs_writer *writer, const char *name, const rs_moves_key *key);

#endif
