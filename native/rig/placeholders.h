/* The Molang of a rig's keyframes, and the variable placeholders that give its names their values. Private to this
 * folder.
 *
 * What comes out is plain Bedrock Molang. A bare word is replaced by its placeholder. A variable falls back on its
 * placeholder with ??, and a query gets a stand-in, so that a value from the caller or the game comes first. */
#ifndef RS_RIG_PLACEHOLDERS_H
#define RS_RIG_PLACEHOLDERS_H

#include "base/map.h"
#include "rig/rig.h"

typedef struct rs_placeholder rs_placeholder;

/* Ready for rs_read_placeholders once `sink`, `arena` and `rig` are set and the rest is zero. */
typedef struct {
  rs_sink *sink;
  rs_arena *arena;
  const rs_rig *rig;
  bool open_queries; /* The project is for a mod, which may have queries of its own. */
  RS_LIST(rs_placeholder *) all;
  rs_map by_name;
  bool has_queries;
  rs_map controls;   /* From the id of a slider or a toggle to its saved value. */
  rs_map used;       /* Every variable and query that the Molang names. */
  rs_map known;      /* Names that some keyframe sets, or that have been reported. */
  rs_mentions unset; /* Names that are read, and have no placeholder. */
  uint32_t clips;    /* That have been given their stand-ins. */
  uint32_t depth;
  size_t growth; /* The bytes that placeholders have added to all the Molang so far. */
} rs_placeholders;

void rs_read_placeholders(rs_placeholders *p);

/* `string` is one axis of a keyframe. What cannot be read gives a formula that is not `given`. */
rs_formula rs_read_key_molang(rs_placeholders *p, const rs_json *string);
/* Gives the clip a stand-in for each query that it reads and that has a placeholder. */
void rs_add_stand_ins(rs_placeholders *p, rs_clip_source *clip);
/* Reports each name that the Molang read so far uses, and that nothing gives a value. */
void rs_report_unset_names(rs_placeholders *p);

/* ---- Shared by placeholders.c and editor_molang.c ---- */

/* Some of the text of a JSON string. */
typedef struct {
  rs_str text;
  uint32_t offset;
  rs_json_cursor cursor; /* At or before that offset. */
} rs_excerpt;

/* Parses and checks Molang as the editor runs it. NULL when there is no memory. */
const rs_expression *rs_check_editor_molang(rs_placeholders *p, rs_excerpt source);
/* NULL unless `node` is a name that has a placeholder. */
rs_placeholder *rs_placeholder_for(const rs_placeholders *p, const rs_node *node);
void rs_offer_placeholders(const rs_placeholders *p, rs_speller *speller);

#endif
