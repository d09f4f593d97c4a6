#include "moves/groups.h"

#include "base/fold.h"

const rs_group_row rs_groups[RS_GROUP_COUNT] = {
#define GROUP(id, members) {#id, members},
#include "moves/groups.def"
#undef GROUP
    {"_", "*"},
};

rs_group rs_find_group(rs_str name) {
  rs_group group = 0;
  while (group < RS_GROUP_COUNT && !rs_same_folded(name, rs_str_of(rs_groups[group].name))) group++;
  return group;
}

rs_str rs_group_name(rs_arena *arena, rs_str written) {
  rs_group group = rs_find_group(written);
  return group < RS_GROUP_COUNT ? rs_str_of(rs_groups[group].name) : rs_folded(arena, written);
}

rs_group rs_group_of_item(rs_str id) {
  rs_group group = 0;
  while (group < RS_GROUP_NONE && !rs_is_one_of(id, rs_groups[group].members)) group++;
  return group;
}

rs_speller rs_spell_group(rs_arena *arena, rs_str name) {
  rs_speller speller = {.word = rs_folded(arena, name)};
  for (rs_group group = 0; group < RS_GROUP_NONE; group++) {
    rs_speller_offer(&speller, rs_folded(arena, rs_str_of(rs_groups[group].name)));
  }
  if (speller.best.length > 0) speller.best = rs_str_of(rs_groups[rs_find_group(speller.best)].name);
  return speller;
}

bool rs_fits_pattern(rs_str pattern, rs_str text) {
  uint32_t after_star = 0; /* 0 until there has been one. */
  uint32_t swallowed = 0;
  uint32_t p = 0;
  for (uint32_t t = 0; t < text.length;) {
    if (p < pattern.length && pattern.text[p] == '*') {
      after_star = ++p;
      swallowed = t;
    } else if (p < pattern.length && pattern.text[p] == text.text[t]) {
      p++;
      t++;
    } else if (after_star) {
      p = after_star;
      t = ++swallowed;
    } else {
      return false;
    }
  }
  while (p < pattern.length && pattern.text[p] == '*') p++;
  return p == pattern.length;
}

bool rs_is_one_of(rs_str id, const char *patterns) {
  if (rs_str_find(id, ':') < id.length) rs_str_split(&id, ':');
  for (rs_str rest = rs_str_of(patterns); rest.length > 0;) {
    if (rs_fits_pattern(rs_str_split(&rest, ' '), id)) return true;
  }
  return false;
}
