/* Reads the plain values of a rig. */
#include "base/words.h"
#include "rig/reading.h"

const rs_json *rs_member(rs_rig_reading *r, const rs_json *object, const char *key, uint32_t types) {
  const rs_json *member = rs_json_get(object, key);
  return !rs_json_is(member, RS_JSON_NULL) && rs_expect(r->sink, member, types) ? member : NULL;
}

const char *rs_either_key(const rs_json *object, const char *key, const char *former) {
  return !rs_json_get(object, key) && rs_json_get(object, former) ? former : key;
}

double rs_number_in(rs_rig_reading *r, const rs_json *node, double otherwise) {
  if (!node || node->type == RS_JSON_NULL) return otherwise;
  rs_str text = rs_str_trim(rs_json_text(node));
  if (node->type == RS_JSON_STRING && text.length == 0) return otherwise;
  double number = 0;
  if (!rs_number_parse(text, &number)) {
    if (!rs_expect(r->sink, node, RS_NUMBER)) return otherwise;
    number = node->as.number;
  }
  if (fabs(number) <= 1e9) return number;
  rs_report(r->sink, RS_RULE_BAD_VALUE, node->span, "This number is too large");
  rs_help(r->sink, "Keep it within a billion of 0");
  return otherwise;
}

float rs_number_at(rs_rig_reading *r, const rs_json *object, const char *key, float otherwise) {
  return (float)rs_number_in(r, rs_json_get(object, key), (double)otherwise);
}

uint32_t rs_whole_at(rs_rig_reading *r, const rs_json *object, const char *key, uint32_t otherwise, uint32_t most) {
  double number = rs_number_in(r, rs_json_get(object, key), otherwise);
  return number <= 0 ? 0 : number >= most ? most : (uint32_t)(number + 0.5);
}

bool rs_flag_at(rs_rig_reading *r, const rs_json *object, const char *key, bool otherwise) {
  const rs_json *flag = rs_member(r, object, key, RS_BOOL);
  return flag ? rs_json_is_true(flag) : otherwise;
}

rs_str rs_text_at(rs_rig_reading *r, const rs_json *object, const char *key, const char *otherwise) {
  rs_str text = rs_str_trim(rs_json_text(rs_member(r, object, key, RS_STRING)));
  return text.length > 0 ? text : rs_str_of(otherwise);
}

void rs_numbers_at(rs_rig_reading *r, const rs_json *object, const char *key, float *numbers, uint32_t count) {
  const rs_json *list = rs_member(r, object, key, RS_ARRAY);
  if (!list) return;
  if (list->count != count) {
    rs_report(r->sink, RS_RULE_WRONG_TYPE, list->span, "\"%s\" has %u numbers, and must have %u", key,
              (unsigned)list->count, (unsigned)count);
    rs_help(r->sink, list->count < count ? "Add the missing ones"
                                         : "Delete the others; a decimal comma, as in 0,5, splits a number in two");
  }
  for (uint32_t i = 0; i < count && i < list->count; i++) {
    const rs_json *item = &list->as.children[i];
    numbers[i] = (float)rs_number_in(r, item, (double)numbers[i]);
    if (item->type != RS_JSON_NULL) continue;
    rs_report(r->sink, RS_RULE_RIG_LOST_NUMBER, item->span, "A number of \"%s\" is lost, so it counts as %d", key,
              (int)numbers[i]);
    rs_help(r->sink, "Type it again; the editor saves null for the result of a calculation that failed");
  }
}

rs_vec3 rs_vec3_at(rs_rig_reading *r, const rs_json *object, const char *key, float otherwise) {
  float axes[3] = {otherwise, otherwise, otherwise};
  rs_numbers_at(r, object, key, axes, 3);
  return rs_vec3_of(axes);
}

uint32_t rs_word_at(rs_rig_reading *r, const rs_json *object, const char *key, const char *const *words, size_t count) {
  const rs_json *member = rs_member(r, object, key, RS_STRING);
  rs_speller speller = {.word = rs_json_text(member)};
  if (speller.word.length == 0) return 0;
  for (uint32_t i = 0; i < count; i++) {
    if (rs_str_is(speller.word, words[i])) return i;
  }
  rs_report(r->sink, RS_RULE_RIG_UNKNOWN_WORD, member->span, "\"%s\" cannot be \"%.*s\", so it counts as \"%s\"", key,
            RS_SHOW(speller.word), words[0]);
  rs_str list = rs_str_of(words[0]);
  for (size_t i = 1; i < count; i++) list = rs_with_comma(r->arena, list, rs_str_of(words[i]));
  rs_help(r->sink, "Write one of %.*s", RS_WHOLE(list));
  rs_speller_offer_table(&speller, words, count, sizeof *words);
  rs_suggest(r->sink, &speller, NULL);
  return 0;
}

static bool parse_color(rs_str text, uint32_t *color) {
  static const rs_str DIGITS = {"0123456789abcdef", 16};
  if (!rs_str_has_prefix(text, "#") || (text.length != 7 && text.length != 9)) return false;
  uint32_t value = 0;
  for (uint32_t i = 1; i < text.length; i++) {
    uint32_t digit = rs_str_find(DIGITS, rs_to_lower(text.text[i]));
    if (digit == DIGITS.length) return false;
    value = value << 4 | digit;
  }
  *color = text.length == 7 ? value | 0xFF000000U : value >> 8 | value << 24;
  return true;
}

uint32_t rs_color_at(rs_rig_reading *r, const rs_json *object, const char *key, uint32_t otherwise) {
  const rs_json *member = rs_member(r, object, key, RS_STRING);
  uint32_t color = otherwise;
  if (!member || member->count == 0 || parse_color(rs_json_text(member), &color)) return color;
  rs_report(r->sink, RS_RULE_RIG_UNKNOWN_WORD, member->span, "\"%.*s\" is not a color, so the default is used",
            RS_SHOW(rs_json_text(member)));
  rs_help(r->sink, "Write it as in \"#ff8800\"");
  return otherwise;
}

rs_command_text rs_command_text_at(rs_rig_reading *r, const rs_json *object, const char *key) {
  const rs_json *member = rs_member(r, object, key, RS_STRING);
  if (rs_str_trim(rs_json_text(member)).length == 0) return (rs_command_text){rs_str_of(""), NULL};
  return (rs_command_text){rs_json_text(member), member};
}

rs_command_text rs_function_at(rs_rig_reading *r, const rs_json *object, const char *key) {
  rs_command_text commands = rs_command_text_at(r, object, key);
  if (commands.json) RS_PUSH(r->arena, &r->rig->functions, commands);
  return commands;
}
