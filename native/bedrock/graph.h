/* A controller's states and transitions as JSON, for drawing. */
#ifndef RS_BEDROCK_GRAPH_H
#define RS_BEDROCK_GRAPH_H

#include "bedrock/stack.h"
#include "play/player.h"

/* The stage only serves to find lines. */
void rs_write_graph(rs_writer *writer, rs_stage *stage, const rs_definition *definition);

/* A formula as it was written, or its number. A new text is made in `arena`. */
rs_str rs_formula_text(rs_arena *arena, rs_formula formula);

#endif
