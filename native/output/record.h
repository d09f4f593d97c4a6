/* The file in which a pack remembers what exports wrote into it. */
#ifndef RS_OUTPUT_RECORD_H
#define RS_OUTPUT_RECORD_H

#include "output/output.h"

/* It does not end in .json, so that no game and no checker takes it for content. */
#define RS_RECORD_NAME ".rigsmith-export"

/* Stands for the bytes of a file in a record. Line ends do not count, since version control changes them. */
rs_str rs_fingerprint(rs_arena *arena, rs_str bytes);

typedef enum { RS_RECORD_READ, RS_RECORD_DAMAGED, RS_RECORD_NEWER } rs_record_state;

/* In these parts, the `bytes` of a whole file are its fingerprint. `root` may be NULL. */
rs_record_state rs_record_read(rs_arena *arena, const rs_json *root, rs_parts *parts);
/* Sorts the parts, so that the text does not depend on the order of the exports. */
void rs_record_write(rs_writer *writer, rs_parts parts);

#endif
