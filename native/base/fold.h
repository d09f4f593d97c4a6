/* Names that are compared without letter case, "_", "-" and spaces. */
#ifndef RS_BASE_FOLD_H
#define RS_BASE_FOLD_H

#include "base/str.h"

bool rs_same_folded(rs_str a, rs_str b);
rs_str rs_folded(rs_arena *arena, rs_str name);

#endif
