/* Writes the form of a compat file: its fields, with what each would be if it were left out. js/compat.ts describes it.
 */
#ifndef RS_MOVES_FORM_FORM_H
#define RS_MOVES_FORM_FORM_H

#include "json/writer.h"
#include "moves/form/fields.h"
#include "moves/pack.h"

/* Adds the members "file", "page", "clips" and "armClips" to an open object. `file` is in the stack, and its JSON is an
 * object. "page" is left out when the file cannot have the field at that path. */
void rs_write_form(rs_writer *writer, rs_arena *arena, const rs_moves_stack *stack, const rs_moves_file *file,
                   rs_ways page);
/* Adds the path of the innermost field of `root` at an offset. */
void rs_write_path_at(rs_writer *writer, rs_arena *arena, const rs_json *root, uint32_t offset);

#endif
