/* Private to this folder. */
#ifndef RS_API_PROJECT_H
#define RS_API_PROJECT_H

#include "api/engine.h"
#include "bedrock/document.h"

typedef struct {
  const rs_document *document;
  const rs_clip_source *source;
} rs_found_clip;

/* Finds the topmost clip of that name. On failure the reply says why, with the nearest name. */
rs_status rs_find_clip(rs_engine *engine, rs_handle project, rs_str name, rs_found_clip *found);

#endif
