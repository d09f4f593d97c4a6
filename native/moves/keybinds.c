#include "moves/keybinds.h"

#include "base/words.h"

#define KEYBOARD "key.keyboard."

static const char KEYS[] =
    "a b c d e f g h i j k l m n o p q r s t u v w x y z 0 1 2 3 4 5 6 7 8 9 "
    "f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 f13 f14 f15 f16 f17 f18 f19 f20 f21 f22 f23 f24 f25 "
    "keypad.0 keypad.1 keypad.2 keypad.3 keypad.4 keypad.5 keypad.6 keypad.7 keypad.8 keypad.9 keypad.add "
    "keypad.decimal keypad.divide keypad.enter keypad.equal keypad.multiply keypad.subtract num.lock "
    "up down left right apostrophe backslash comma equal grave.accent left.bracket right.bracket minus period "
    "semicolon slash space tab left.alt left.control left.shift left.win right.alt right.control right.shift right.win "
    "enter escape backspace delete end home insert page.down page.up caps.lock pause scroll.lock menu print.screen "
    "world.1 world.2";
static const char BUTTONS[] =
    "key.mouse.left key.mouse.right key.mouse.middle key.mouse.4 key.mouse.5 key.mouse.6 key.mouse.7 key.mouse.8";

static rs_str short_name(rs_arena *arena, rs_str written) {
  return rs_str_without_prefix(rs_str_lower(arena, rs_str_trim(written)), KEYBOARD);
}

rs_str rs_full_keybind(rs_arena *arena, rs_str written) {
  rs_str name = short_name(arena, written);
  if (rs_word_rank(BUTTONS, name)) return name;
  return rs_word_rank(KEYS, name) ? rs_str_join(arena, rs_str_of(KEYBOARD), name) : rs_str_of("");
}

void rs_check_keybind(rs_sink *sink, rs_str written, rs_span span) {
  rs_speller speller = {.word = short_name(sink->arena, written)};
  if (speller.word.length == 0 || rs_str_is(speller.word, "unknown") ||
      rs_full_keybind(sink->arena, written).length > 0) {
    return;
  }
  rs_offer_words(&speller, KEYS);
  rs_offer_words(&speller, BUTTONS);
  rs_report(sink, RS_RULE_MOVES_UNKNOWN_KEYBIND, span, "The game has no key named \"%.*s\", so no key is set",
            RS_SHOW(written));
  rs_suggest(
      sink, &speller,
      "Write a name such as H, F7, left.shift or semicolon; a mouse button needs its full name, as in key.mouse.left");
}
