/* Works out what has to change in a folder for it to hold an export, without harm to anything else in it. */
#ifndef RS_OUTPUT_PLAN_H
#define RS_OUTPUT_PLAN_H

#include "base/map.h"
#include "json/file.h"
#include "output/output.h"

typedef struct {
  rs_str path;
  rs_str bytes;
} rs_planned_file;

/* Paths are from the top of the folder. The bytes may be borrowed from the output. */
typedef struct {
  RS_LIST(rs_planned_file) written; /* A pack's record follows its other files. */
  rs_strs removed;
  rs_strs unchanged;
  rs_strs notices;
  rs_str refusal; /* Unless empty, why nothing may be written. */
  rs_str help;
  rs_diagnostics causes; /* Of the refusal, where it is a shared file that does not parse. */
} rs_plan;

/* `present` maps a path to the rs_file that is there. */

/* The paths that a plan has to know about. There are more of them once the records are present. */
rs_strs rs_plan_reads(rs_arena *arena, const rs_output *output, const rs_map *present);
/* With `force`, a file of the author's that is in the way is set aside under another name, and not refused. */
rs_plan rs_plan_make(rs_arena *arena, const rs_output *output, const rs_map *present, bool force);

#endif
