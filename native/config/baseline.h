/* rigsmith.baseline.json: the findings that an author has accepted for now.
 *
 * A finding is known by its file, its rule and its way through the JSON, with the places in lists left out. So it stays
 * accepted when lines move or a message is reworded, and one more of its kind in another clip or state is still new. */
#ifndef RS_CONFIG_BASELINE_H
#define RS_CONFIG_BASELINE_H

#include "base/map.h"
#include "config/config.h"

#define RS_BASELINE_NAME "rigsmith.baseline.json"

typedef struct {
  rs_str file; /* From the baseline's folder. */
  rs_str rule;
  rs_str path;
  uint32_t accepted;
  uint32_t found;
  const rs_json *written; /* NULL for what is found and not listed. */
} rs_baseline_entry;

typedef struct {
  const rs_file *file;
  RS_LIST(rs_baseline_entry *) entries;
  rs_map by_key;
} rs_baseline;

rs_baseline rs_read_baseline(rs_sink *sink, rs_file *file);
/* The entry for a finding in a file below the baseline's folder, added if need be. NULL when there is no memory. */
rs_baseline_entry *rs_baseline_entry_for(rs_arena *arena, rs_baseline *baseline, const rs_diagnostic *finding);
/* Writes the file, with the entries that accept something. Returns how many findings those are. */
uint32_t rs_write_baseline(rs_writer *writer, rs_baseline *baseline);

#endif
