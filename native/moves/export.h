/* Makes the files of a Moves pack from clips, and checks them. */
#ifndef RS_MOVES_EXPORT_H
#define RS_MOVES_EXPORT_H

#include "clip/convert.h"
#include "moves/pack.h"

typedef enum { RS_RIG_UNKNOWN, RS_RIG_OF_MOVES, RS_RIG_OF_BEDROCK } rs_source_rig;

typedef struct {
  const rs_file *file;
  const rs_clip_source *source;
  rs_source_rig rig;      /* That it was made for. */
  rs_converted converted; /* Filled in by rs_convert_for_moves. */
} rs_exported_clip;
typedef RS_LIST(rs_exported_clip) rs_exported_clips;

/* Of what reading clips found, keeps the errors and the lost values, which alone bear on an export. */
void rs_keep_relevant_to_moves(rs_sink *sink);
/* Settles the rig of each clip whose rig is unknown, and reports the guess. */
void rs_guess_rigs(rs_sink *sink, rs_exported_clips clips);
/* False when there is no memory, or with an error in `sink`. */
bool rs_convert_for_moves(rs_sink *sink, rs_exported_clip *clip, rs_conversion conversion);
/* Reports the bones of converted clips that the player lacks. They are exported all the same. */
void rs_report_foreign_bones(rs_sink *sink, rs_exported_clips clips);

/* A file's name without its folders and the endings of its kind, in characters that Java Edition accepts. */
rs_str rs_pack_file_stem(rs_arena *arena, rs_str path);
/* One animation file for each file that the clips are from, which follow one another. Each has its path in the pack
 * as its location. Forget them afterwards. */
typedef RS_LIST(rs_file *) rs_made_files;
void rs_make_animation_files(rs_arena *arena, rs_exported_clips clips, rs_made_files *files);
rs_file *rs_make_pack_file(rs_arena *arena, rs_str path, rs_str text);

/* Reports what a check of the pack would, in its compat file. A missing clip is an error here, unless one of the
 * files `below`, which are context, has it. */
void rs_check_made_files(rs_sink *sink, rs_made_files files, rs_moves_files below);

#endif
