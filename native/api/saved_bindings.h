/* A Blockbench project with the plugin's bindings stands for the Moves pack that it exports. Private to this folder. */
#ifndef RS_API_SAVED_BINDINGS_H
#define RS_API_SAVED_BINDINGS_H

#include "api/project.h"

struct rs_saved_pack {
  rs_project_file files[2]; /* The clips, and the compat file. */
  uint32_t count;           /* 0 when the bindings cannot be read. */
  rs_sink sink;             /* What making it found, in the project's own file. */
};

/* The bindings and the settings of an export. NULL unless the file is a project that has them. */
const rs_json *rs_saved_bindings(rs_project_file *file);
bool rs_are_newer_bindings(const rs_json *saved);
/* Their compat file, which findings call MODEL!/bindings.json. NULL when there is no memory. */
rs_file *rs_saved_compat(rs_arena *arena, const rs_file *model, const rs_json *saved);

/* Marks the projects that are read as packs, and adds them to `moves`, which has the files of real packs. One that was
 * only found in a folder gives way to those, since they are usually its export. */
void rs_add_projects_as_packs(rs_arena *arena, const rs_project *project, rs_project_files *moves);
/* Of such a project. It is kept until the file changes. NULL when there is no memory. */
rs_saved_pack *rs_pack_of(rs_project_file *file);

#endif
