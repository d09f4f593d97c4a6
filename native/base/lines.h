/* The line that an offset lies on. */
#ifndef RS_BASE_LINES_H
#define RS_BASE_LINES_H

#include "base/str.h"

/* Where each line but the first begins. A line ends at LF, CRLF or a lone CR. */
rs_indexes rs_line_starts(rs_arena *arena, rs_str text);
/* Counts from 1. */
uint32_t rs_line_at(rs_indexes starts, uint32_t offset);

#endif
