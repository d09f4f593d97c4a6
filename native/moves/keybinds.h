/* Java Edition's names for keys and mouse buttons. */
#ifndef RS_MOVES_KEYBINDS_H
#define RS_MOVES_KEYBINDS_H

#include "base/diagnostic.h"

/* The full name, such as key.keyboard.h for "H". Empty when the game knows none, and for "unknown". */
rs_str rs_full_keybind(rs_arena *arena, rs_str written);
void rs_check_keybind(rs_sink *sink, rs_str written, rs_span span);

#endif
