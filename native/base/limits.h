/* The rows of limits.def, as constants. */
#ifndef RS_BASE_LIMITS_H
#define RS_BASE_LIMITS_H

enum {
#define SECTION(title)
#define LIMIT(name, value, unit, what, outcome) RS_##name = (value),
#include "base/limits.def"
#undef LIMIT
#undef SECTION
};

#endif
