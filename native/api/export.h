/* What every kind of export shares. Private to this folder. */
#ifndef RS_API_EXPORT_H
#define RS_API_EXPORT_H

#include "api/engine.h"
#include "output/output.h"

/* An empty output to fill, which then goes to rs_finish_export or to rs_output_release. */
rs_output rs_new_output(rs_engine *engine);

/* Takes `output` over, and returns the handle of an export, with the reply that rigsmith.h describes. If one of the
 * findings is an error, the export is refused with them instead. */
rs_status rs_finish_export(rs_engine *engine, rs_output *output, rs_diagnostics findings);

/* The version of that name, from `oldest` on. Otherwise NULL, with a bad call in the reply. */
const rs_java_version *rs_chosen_version(rs_engine *engine, rs_str name, const rs_java_version *oldest);

#endif
