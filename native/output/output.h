/* What an export makes: packs of files in memory. plan.h works out what that means for a folder. */
#ifndef RS_OUTPUT_OUTPUT_H
#define RS_OUTPUT_OUTPUT_H

#include "json/writer.h"
#include "output/java.h"

/* A whole file, or one entry of a list in a JSON file that others add to as well. */
typedef struct {
  rs_str source; /* What it was exported from. */
  rs_str path;   /* Within its pack, with "/". */
  rs_str list;   /* The key of the list. Empty for a whole file. */
  rs_str bytes;  /* The file, or the entry as compact JSON. */
} rs_part;
typedef RS_LIST(rs_part) rs_parts;

typedef struct {
  rs_pack_kind kind;  /* Loose files get no pack.mcmeta, and need no version or description. */
  const char *folder; /* "" or such as "datapack/". */
  const rs_java_version *version;
  rs_str description;
  rs_parts parts;
} rs_output_pack;

enum { RS_MOST_PACKS = 2 };

/* Ready to use once the heaps of `arena` and `report` are set and the rest is zero. It copies what it is given. */
typedef struct {
  rs_arena arena;
  rs_output_pack packs[RS_MOST_PACKS];
  uint32_t pack_count;
  rs_strs sources;
  rs_writer report; /* One JSON object, of the exporter's own design. */
} rs_output;

void rs_output_release(rs_output *output);

/* `pack` has no parts yet. */
rs_output_pack *rs_output_add_pack(rs_output *output, rs_output_pack pack);
/* Says whose the parts that follow are, such as "rig demo:golem". A later export replaces and removes only what an
 * earlier one wrote under the same name, so the name must not depend on anything else that may change. */
void rs_output_begin_source(rs_output *output, rs_str name);
void rs_output_add_file(rs_output *output, rs_output_pack *pack, rs_str path, rs_str bytes);
/* Adds `json` to the list under the key `list` of a shared file, such as the "values" of a function tag. */
void rs_output_add_entry(rs_output *output, rs_output_pack *pack, const char *path, const char *list, rs_str json);

/* Whether a path stays inside the folder that it is joined to, on every system. */
bool rs_path_is_inner(rs_str path);

#endif
