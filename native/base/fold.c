#include "base/fold.h"

static bool is_folded_away(char c) { return c == '_' || c == '-' || c == ' '; }

bool rs_same_folded(rs_str a, rs_str b) {
  for (uint32_t i = 0, k = 0;; i++, k++) {
    while (i < a.length && is_folded_away(a.text[i])) i++;
    while (k < b.length && is_folded_away(b.text[k])) k++;
    if (i == a.length || k == b.length) return i == a.length && k == b.length;
    if (rs_to_lower(a.text[i]) != rs_to_lower(b.text[k])) return false;
  }
}

rs_str rs_folded(rs_arena *arena, rs_str name) {
  char *text = rs_arena_take(arena, name.length + 1, 1);
  uint32_t length = 0;
  for (uint32_t i = 0; text && i < name.length; i++) {
    if (!is_folded_away(name.text[i])) text[length++] = rs_to_lower(name.text[i]);
  }
  return (rs_str){text ? text : "", length};
}
