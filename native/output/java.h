/* The versions of Java Edition that exports are made for. */
#ifndef RS_OUTPUT_JAVA_H
#define RS_OUTPUT_JAVA_H

#include "json/writer.h"

typedef enum { RS_RESOURCE_PACK, RS_DATA_PACK, RS_LOOSE_FILES } rs_pack_kind;

typedef struct {
  uint32_t major;
  uint32_t minor;
} rs_pack_format;

/* Rows of one table, so a later version has a higher address. */
typedef struct {
  const char *name;
  rs_pack_format formats[2]; /* By rs_pack_kind. */
} rs_java_version;

typedef enum {
#define FEATURE(id, since) RS_JAVA_##id,
#include "output/features.def"
#undef FEATURE
} rs_java_feature;

/* NULL when no version has that name. "1.21.0" is "1.21". */
const rs_java_version *rs_java_find(rs_str name);
const rs_java_version *rs_java_oldest(void);
const rs_java_version *rs_java_newest(void);
/* The first version with that feature. */
const rs_java_version *rs_java_since(rs_java_feature feature);
static inline bool rs_java_has(const rs_java_version *version, rs_java_feature feature) {
  return version >= rs_java_since(feature);
}

/* The version from `oldest` on that `name` is closest to. */
const rs_java_version *rs_java_nearest(rs_str name, const rs_java_version *oldest);
/* The remedy for a `name` that is not a version from `oldest` on. */
rs_str rs_java_help(rs_arena *arena, rs_str name, const rs_java_version *oldest);

/* Writes the names of the versions from `oldest` on. */
void rs_write_java_versions(rs_writer *writer, const char *key, const rs_java_version *oldest);

#endif
