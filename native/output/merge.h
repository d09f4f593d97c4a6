/* Files that an export shares with their author. A merge edits the text, so that all else in it keeps its bytes. */
#ifndef RS_OUTPUT_MERGE_H
#define RS_OUTPUT_MERGE_H

#include "output/output.h"

/* These take the text of a file and its parsed root, or NULL for a file that is not there yet. They are false when the
 * file has a shape that cannot be added to. */

/* Makes pack.mcmeta declare the pack's format, unless it does already. */
bool rs_merge_mcmeta(rs_writer *merged, rs_arena *scratch, rs_str text, const rs_json *root,
                     const rs_output_pack *pack);
/* Whether that takes away a format that the file has declared. */
bool rs_replaces_format(const rs_json *root, const rs_output_pack *pack);

typedef struct {
  rs_str list;     /* Its key. */
  rs_strs wanted;  /* Entries as JSON, which are added unless they are there. */
  rs_strs dropped; /* These are removed, unless they are wanted. */
} rs_list_edit;

bool rs_merge_list(rs_writer *merged, rs_arena *scratch, rs_str text, const rs_json *root, rs_list_edit edit);

#endif
