/* A compiled clip or expression, with a machine to run it. Private to this folder. */
#ifndef RS_API_SUBJECT_H
#define RS_API_SUBJECT_H

#include "api/engine.h"
#include "clip/clip.h"

typedef struct {
  rs_object object;
  rs_arena arena;
  rs_scope scope;
  rs_machine machine;
  const rs_program *program; /* Either this, */
  const rs_clip *clip;       /* or this. */
  const char *dialect;
  rs_str findings; /* As JSON. */
  uint32_t rows;   /* Evaluated so far, so that random functions go on from one call to the next. */
} rs_subject;

/* Begins a call. NULL, with a failure in the reply, unless `handle` names a subject. */
rs_subject *rs_begin_with_subject(rs_engine *engine, rs_handle handle);

#endif
