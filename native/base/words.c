#include "base/words.h"

uint32_t rs_word_rank(const char *words, rs_str word) {
  if (!words || word.length == 0 || word.text[0] == '\0') return 0;
  for (const char *at = words; (at = strchr(at, word.text[0])); at++) {
    if (at > words && at[-1] != ' ') continue;
    uint32_t length = 1;
    while (length < word.length && at[length] > ' ' && at[length] == word.text[length]) length++;
    if (length < word.length || (at[length] != ' ' && at[length] != '\0')) continue;
    uint32_t rank = 1;
    for (; words < at; words++) rank += *words == ' ';
    return rank;
  }
  return 0;
}

void rs_offer_words(rs_speller *speller, const char *words) {
  for (rs_str rest = rs_str_of(words ? words : ""); rest.length > 0;) {
    rs_speller_offer(speller, rs_str_split(&rest, ' '));
  }
}

rs_str rs_with_comma(rs_arena *arena, rs_str list, rs_str word) {
  return rs_str_format(arena, "%.*s%s%.*s", RS_WHOLE(list), list.length ? ", " : "", RS_WHOLE(word));
}

rs_str rs_list_words(rs_arena *arena, const char *words) {
  rs_str list = {0};
  for (rs_str rest = rs_str_of(words); rest.length > 0;) list = rs_with_comma(arena, list, rs_str_split(&rest, ' '));
  return list;
}
