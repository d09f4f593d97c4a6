/* Rigs, as a format of a project. Private to this folder. */
#ifndef RS_API_RIG_H
#define RS_API_RIG_H

#include "api/project.h"
#include "rig/bake.h"

/* Reads the file, unless that has been done. NULL when it cannot be read. */
const rs_rig *rs_rig_of(rs_project_file *file);
/* Adds what reading the file finds. That is all of a check, but for what matters only to a data pack. */
void rs_add_rig_findings(rs_sink *sink, rs_project_file *file);
/* The rigs that were asked about, readable or not, in the order of their layers and then of their paths. */
rs_project_files rs_rig_files(rs_engine *engine, rs_project *project);

/* These two give NULL, with a failure in the reply, when there is none. An empty `path` is the only rig, and `verb`
 * says what it is wanted for. An animation goes by its name in function paths, or as it is written. */
rs_project_file *rs_choose_rig(rs_engine *engine, rs_project *project, rs_str path, const char *verb);
const rs_rig_animation *rs_choose_animation(rs_engine *engine, const rs_rig *rig, rs_str name);

/* `json` is an object from names to numbers and strings, or empty. The inputs live in the engine's scratch. */
rs_status rs_read_bake_options(rs_engine *engine, const char *json, uint32_t seed, rs_bake_options *options);

#endif
