/* How a project's rigsmith.json files and baselines bear on its other files. Private to this folder. */
#ifndef RS_API_CONFIG_H
#define RS_API_CONFIG_H

#include "api/project.h"

struct rs_configuration {
  rs_sink sink; /* The findings in those files. */
  RS_LIST(rs_leaned_pack) packs;
  RS_LIST(rs_baseline *) baselines;
};

/* Gives each file its settings and its baseline, and marks those that are ignored, unless no file has changed. */
void rs_configure(rs_project *project);
/* Whether it is a rigsmith.json or a baseline. */
bool rs_is_config_file(const rs_file *file);

/* The findings of a check that the author wants to see, each at the level chosen for it. Fills in `survey`. */
rs_diagnostics rs_wanted_findings(rs_engine *engine, rs_project *project, rs_survey *survey);
/* Takes out what the baselines accept, and returns how many findings those are. */
uint32_t rs_apply_baselines(rs_engine *engine, rs_project *project, rs_diagnostics *findings);

#endif
