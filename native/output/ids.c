#include "output/ids.h"

bool rs_is_full_id(rs_str id, const char *more) {
  uint32_t colon = rs_str_find(id, ':');
  for (uint32_t i = 0; i < id.length; i++) {
    char c = id.text[i];
    bool allowed = (rs_is_word(c) && !rs_is_upper(c)) || c == '.' || c == '-' || (c == '/' && i > colon) || i == colon;
    if (!allowed && !(c && strchr(more, c))) return false;
  }
  return colon > 0 && colon + 1 < id.length;
}

rs_str rs_with_namespace(rs_arena *arena, rs_str id) {
  return id.length == 0 || rs_str_find(id, ':') < id.length ? id : rs_str_join(arena, rs_str_of("minecraft:"), id);
}
