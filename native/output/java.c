#include "output/java.h"

#include "base/number.h"
#include "base/spelling.h"

static const rs_java_version VERSIONS[] = {
#define VERSION(name, resource, resource_minor, data, data_minor) \
  {name, {{resource, resource_minor}, {data, data_minor}}},
#include "output/versions.def"
#undef VERSION
};

static rs_version number_of(rs_str name) {
  rs_version number = 0;
  return rs_version_parse(name, &number) ? number : 0;
}

const rs_java_version *rs_java_oldest(void) { return VERSIONS; }
const rs_java_version *rs_java_newest(void) { return &VERSIONS[RS_COUNT(VERSIONS) - 1]; }

const rs_java_version *rs_java_find(rs_str name) {
  rs_version wanted = number_of(rs_str_trim(name));
  for (size_t i = 0; i < RS_COUNT(VERSIONS); i++) {
    if (number_of(rs_str_of(VERSIONS[i].name)) == wanted) return &VERSIONS[i];
  }
  return NULL;
}

const rs_java_version *rs_java_since(rs_java_feature feature) {
  static const char *const SINCE[] = {
#define FEATURE(id, since) since,
#include "output/features.def"
#undef FEATURE
  };
  const rs_java_version *version = rs_java_newest();
  while (version > VERSIONS && strcmp(version->name, SINCE[feature]) != 0) version--;
  return version;
}

const rs_java_version *rs_java_nearest(rs_str name, const rs_java_version *oldest) {
  rs_version wanted = number_of(name);
  const rs_java_version *nearest = rs_java_newest();
  if (wanted) {
    while (nearest > oldest && number_of(rs_str_of(nearest->name)) > wanted) nearest--;
    return nearest;
  }
  rs_speller speller = {.word = name};
  rs_speller_offer_table(&speller, oldest, (size_t)(nearest - oldest) + 1, sizeof *oldest);
  return speller.best.length > 0 ? rs_java_find(speller.best) : nearest;
}

rs_str rs_java_help(rs_arena *arena, rs_str name, const rs_java_version *oldest) {
  return rs_str_format(arena, "The nearest is \"%s\". This export is for the releases from %s to %s",
                       rs_java_nearest(name, oldest)->name, oldest->name, rs_java_newest()->name);
}

void rs_write_java_versions(rs_writer *writer, const char *key, const rs_java_version *oldest) {
  rs_write_open(writer, key, '[');
  for (const rs_java_version *version = oldest; version <= rs_java_newest(); version++) {
    rs_write_string(writer, NULL, rs_str_of(version->name));
  }
  rs_write_close(writer, ']');
}
