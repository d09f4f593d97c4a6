#include "output/ids.h"

#include "base/accents.h"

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

rs_str rs_mark_of_name(rs_arena *arena, rs_str name) {
  if (rs_is_ascii(name)) return rs_str_of("");
  name = rs_with_accents_apart(arena, name);
  uint32_t hash = 2166136261U; /* FNV-1a */
  for (uint32_t i = 0; i < name.length; i++) {
    if (rs_to_lower(name.text[i]) >= 'a' && rs_to_lower(name.text[i]) <= 'z') return rs_str_of("");
    hash = (hash ^ (uint8_t)name.text[i]) * 16777619U;
  }
  return rs_str_format(arena, "%08x", (unsigned)hash);
}
