/* What a manifest says that matters to animation. */
#ifndef RS_BEDROCK_MANIFEST_H
#define RS_BEDROCK_MANIFEST_H

#include "json/file.h"
#include "molang/names.h"

typedef struct {
  rs_side side;
  rs_version engine;
  rs_strs subpacks; /* Folder names. */
  bool misread;     /* It may have been meant to list more subpacks. */
} rs_manifest;

/* Other programs have a manifest.json too. */
bool rs_is_pack_manifest(rs_file *file);
/* `root` is NULL when the file is broken. */
rs_manifest rs_read_manifest(rs_sink *sink, rs_arena *arena, const rs_json *root);

#endif
