/* The skeletons of geometry files, in both layouts. Cubes are not read. */
#ifndef RS_BEDROCK_GEOMETRY_H
#define RS_BEDROCK_GEOMETRY_H

#include "clip/reader.h"

typedef struct {
  const rs_json *name;
  const rs_json *parent;  /* May be NULL, */
  bool parent_is_foreign; /* or name a bone that this geometry itself lacks. */
  const rs_json *locators;
  const rs_json *pivot;
  const rs_json *rotation;
} rs_geometry_bone;

typedef struct {
  rs_str id;
  rs_span span;
  rs_str base; /* The geometry that it inherits from, or empty. */
  RS_LIST(rs_geometry_bone) bones;
  bool misread; /* It may have been meant to have more bones. */
} rs_geometry;
typedef RS_LIST(const rs_geometry *) rs_geometries;

rs_geometries rs_read_geometry_file(rs_reader reader, const rs_json *root);
bool rs_is_geometry_file(const rs_json *root);

/* Reports the parent of `bone`, in the file `source`. `speller` has been offered every bone that there is. */
void rs_report_bone_parent(rs_sink *sink, const rs_source *source, const rs_geometry_bone *bone,
                           const rs_speller *speller);

#endif
