/* Bindings as a command line gives them: [LEVEL:]KEY=CLIP. */
#ifndef RS_MOVES_BIND_H
#define RS_MOVES_BIND_H

#include "json/json.h"

/* Ready to use once `arena` and `root`, a draft of a format 2 file, are set and the rest is zero. */
typedef struct {
  rs_arena *arena;
  rs_json *root;
  /* Of the last binding. */
  rs_str clip;
  bool on_arm;
  rs_str refusal;
  rs_str remedy;
} rs_binder;

/* False, with a refusal, when the binding is malformed or would do nothing. */
bool rs_bind(rs_binder *binder, rs_str binding);
/* The behavior that a group, or the group of an item, is named after. Empty when there is none. */
rs_str rs_usual_behavior(rs_arena *arena, rs_str holder);

#endif
