/* The fuzz targets. Each takes any bytes, and aborts if the core breaks a promise on them. */
#ifndef RS_FUZZ_TARGETS_H
#define RS_FUZZ_TARGETS_H

#include "session.h"

typedef struct {
  const char *name;
  void (*use)(session *s, rs_str input);
  bool bundled; /* Its input is several JSON files. */
} fuzz_target;

extern const fuzz_target fuzz_targets[];
extern const size_t fuzz_target_count;

#endif
