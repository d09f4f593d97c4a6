/* rigsmith.json: what an author tells Rigsmith about the files in its folder and below. */
#ifndef RS_CONFIG_CONFIG_H
#define RS_CONFIG_CONFIG_H

#include "json/file.h"
#include "json/writer.h"

#define RS_CONFIG_NAME "rigsmith.json"

typedef struct {
  rs_str location;
  const rs_json *written;
} rs_leaned_pack;

typedef struct {
  rs_strs ignored; /* From rs_make_pattern. */
  RS_LIST(rs_leaned_pack) packs;
  rs_settings settings;
} rs_config;

/* Lays the file's settings over `inherited`, which may be NULL. What is wrong in it is reported and passed over. */
rs_config rs_read_config(rs_sink *sink, rs_file *file, const rs_settings *inherited);
/* The root of a file of Rigsmith's own, with the findings of its JSON. NULL unless it is of a version that is read. */
const rs_json *rs_read_versioned(rs_sink *sink, rs_file *file);
void rs_write_config_schema(rs_writer *writer, rs_arena *scratch);

enum { RS_CONFIG_VERSION = 1 };

#endif
