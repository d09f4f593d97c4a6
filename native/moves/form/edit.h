/* Changes one field of a compat file in format 2, and leaves the rest of its text as it is. */
#ifndef RS_MOVES_FORM_EDIT_H
#define RS_MOVES_FORM_EDIT_H

#include "moves/form/fields.h"

/* Set `arena` and `text`, which parses. The functions change `text`; or they are false, and give a `refusal` unless
 * memory ran out. They do not judge the result: an edit may make a file that the game drops. */
typedef struct {
  rs_arena *arena;
  rs_str text;
  rs_str refusal;
} rs_compat_editor;

/* `value` is JSON. Makes what is missing on the way, in the shortest form that holds the value. */
bool rs_set_field(rs_compat_editor *e, rs_ways path, rs_str value);
/* Also removes the lists and objects that this leaves empty. */
bool rs_remove_field(rs_compat_editor *e, rs_ways path);
bool rs_rename_field(rs_compat_editor *e, rs_ways path, rs_str name);
/* Swaps it with its neighbour. */
bool rs_move_field(rs_compat_editor *e, rs_ways path, bool forward);
/* Wherever the file names that clip. `clips`, unless NULL, lists the names that there are afterwards: a name that
 * stands for a left and a right clip then follows the last of the two. */
bool rs_rename_clip(rs_compat_editor *e, rs_str from, rs_str to, const rs_json *clips);

#endif
