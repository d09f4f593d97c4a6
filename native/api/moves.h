/* Punchy! Moves packs, as a format of a project. Private to this folder. */
#ifndef RS_API_MOVES_H
#define RS_API_MOVES_H

#include "api/project.h"
#include "moves/pack.h"

/* Reads the files that have not been read, and stacks them in the sink's arena. */
rs_moves_stack rs_stack_moves_files(rs_sink *sink, rs_project_files files);
/* Those of the packs that the project only leans on, in the engine's scratch. */
rs_moves_files rs_moves_context_files(rs_engine *engine, rs_project *project);
/* An object of options. NULL, with a failure in the reply, when `json` is not one. Empty text is an empty object. */
const rs_json *rs_read_options(rs_engine *engine, const char *json);
/* The text of an older file in format 2, in the engine's scratch. Findings go to `sink`. Empty, with a failure in the
 * reply, when it cannot be had. */
rs_str rs_migrate_file(rs_engine *engine, rs_sink *sink, rs_file *file, bool *changed);

#endif
