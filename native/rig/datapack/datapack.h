/* Exports rigs as a data pack and a resource pack of display entities. */
#ifndef RS_RIG_DATAPACK_DATAPACK_H
#define RS_RIG_DATAPACK_DATAPACK_H

#include "base/map.h"
#include "output/output.h"
#include "rig/bake.h"

const rs_java_version *rs_oldest_datapack_version(void);
/* The version that a rig is for, or the nearest one that has data packs. */
const rs_java_version *rs_target_of(const rs_rig *rig);

/* Whether it has the form of the id of an item, a block, an entity type or a texture. */
bool rs_is_game_id(rs_str id);
/* Reports what is wrong with a rig's commands, ids and texts in that version. The sink's source is the rig's. */
void rs_check_datapack(rs_sink *sink, rs_arena *scratch, const rs_rig *rig, const rs_java_version *version);
/* Warns if the rig names a version other than this one, which it is exported for. */
void rs_check_target(rs_sink *sink, const rs_rig *rig, const rs_java_version *version);

/* The PNG file that a texture is read from, where the rig does not hold its image. Else empty. */
rs_str rs_image_path(rs_arena *arena, const rs_rig *rig, const rs_texture *texture);

typedef struct {
  rs_output *output;
  rs_output_pack *data;
  rs_output_pack *assets;
  const rs_map *images; /* From an rs_image_path to the rs_source that holds it. */
  rs_bake_options bake;
} rs_datapack;

/* Adds the two packs to an empty output. */
rs_datapack rs_begin_datapack(rs_output *output, const rs_java_version *version);
/* Adds a rig that has been checked, and one object about it to the output's report. */
void rs_add_to_datapack(const rs_datapack *pack, rs_sink *sink, const rs_rig *rig);
/* Adds the public function of animated_java:global, as a file of the last rig. */
void rs_add_global_functions(const rs_datapack *pack);

#endif
