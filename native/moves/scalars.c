/* Reads the plain values of a compat file: names, choices, numbers, switches and expressions. */
#include "base/floats.h"
#include "base/number.h"
#include "moves/groups.h"
#include "moves/keybinds.h"
#include "moves/reader.h"
#include "output/ids.h"

static bool is_in_range(const rs_moves_key *key, double number) {
  if (key->flags & RS_KEY_EXCLUDES_LOW) return number > (double)key->low;
  double high = key->flags & RS_KEY_IS_PERCENT ? 100 : (double)key->high;
  /* A limit such as 0.4 is a float, and may lie just inside the number that is written the same. */
  bool is_limit = !(key->flags & RS_KEY_IS_STRICT) && fabs(number) < 1e9 &&
                  ((float)number == key->low || (float)number == key->high);
  return is_limit || ((!(key->flags & RS_KEY_HAS_LOW) || number >= (double)key->low) &&
                      (!(key->flags & RS_KEY_HAS_HIGH) || number <= high));
}

static rs_str range_text(rs_arena *arena, const rs_moves_key *key) {
  rs_short_text low = rs_number_text(key->low);
  if (key->flags & RS_KEY_IS_PERCENT) return rs_str_of("from 0 to 1, or a percentage up to 100");
  if (key->flags & RS_KEY_HAS_HIGH) {
    return rs_str_format(arena, "from %s to %s", low.text, rs_number_text(key->high).text);
  }
  return rs_str_format(arena, key->flags & RS_KEY_EXCLUDES_LOW ? "above %s" : "%s or more", low.text);
}

static bool take_number(const rs_compat_reader *r, rs_value *value, double number) {
  const rs_moves_key *key = value->key;
  value->number = (float)(number > 1e30 ? 1e30 : number < -1e30 ? -1e30 : number);
  if (key->flags & RS_KEY_IS_PERCENT && value->number > 1) value->number /= 100;
  if (key->flags & RS_KEY_HAS_LOW) value->number = rs_max(value->number, key->low);
  if (key->flags & RS_KEY_HAS_HIGH) value->number = rs_min(value->number, key->high);
  if (is_in_range(key, number)) return true;
  rs_str range = range_text(r->arena, key);
  rs_str cause =
      rs_str_format(r->arena, "%.*s is not %.*s", RS_WHOLE(rs_title_of(r, key, value->json)), RS_WHOLE(range));
  if (key->flags & RS_KEY_IS_STRICT) {
    rs_drop(r, RS_RULE_MOVES_BAD_VALUE, value->json, value->json->span, "%.*s", RS_WHOLE(cause));
  } else if (key->flags & RS_KEY_IS_FRAGILE) {
    rs_may_drop(r, value->json->span, "%.*s", RS_WHOLE(cause));
  } else {
    rs_report(r->sink, RS_RULE_MOVES_OUT_OF_RANGE, value->json->span, "%.*s, and counts as %s", RS_WHOLE(cause),
              rs_number_text(value->number).text);
  }
  rs_help(r->sink, "Write a number that is %.*s", RS_WHOLE(range));
  return !(key->flags & RS_KEY_IS_STRICT);
}

static bool read_number(const rs_compat_reader *r, rs_value *value) {
  const rs_json *json = value->json;
  double number;
  if (json->type == RS_JSON_NUMBER) return take_number(r, value, json->as.number);
  if (value->key->flags & RS_KEY_IS_STRICT || !rs_number_parse(rs_str_trim(rs_json_text(json)), &number)) {
    rs_refuse_type(r, value->key, json, "a number");
    return false;
  }
  rs_report(r->sink, RS_RULE_MOVES_IGNORED_VALUE, json->span,
            "This number is written as text, which Moves is not documented to read");
  rs_help(r->sink, "Write it without the quotes");
  return take_number(r, value, number);
}

static bool read_expression(const rs_compat_reader *r, rs_value *value) {
  const rs_moves_key *key = value->key;
  const rs_json *json = value->json;
  if (json->type == RS_JSON_NUMBER || json->type == RS_JSON_BOOL) {
    return take_number(r, value, key->type == RS_TYPE_CONDITION ? json->as.number != 0 : json->as.number);
  }
  if (json->type != RS_JSON_STRING) {
    rs_refuse_type(r, key, json,
                   key->type == RS_TYPE_CONDITION ? "true, false or an expression" : "a number or an expression");
    return false;
  }
  rs_moves_context context = {
      .field = key->parent == RS_KEY_CANDIDATE ? r->candidates : RS_IN_TIMERS,
      .fallback = rs_id_of(key) == RS_KEY_VARIABLE ? "the variable stays 0"
                  : key->type == RS_TYPE_CONDITION ? "it always counts as true"
                                                   : "it always counts as 1",
      .cursor = {.file = r->file->source.text, .quoted = json->span},
  };
  value->is_expression = true;
  value->number = key->number;
  value->expression = rs_moves_parse(r->sink, r->arena, value->text, context);
  return true;
}

/* A bone that matches nothing is kept: without it, the list might be empty, and that means every bone. */
static bool read_overlay_bone(const rs_compat_reader *r, rs_value *value) {
  rs_str folded = rs_folded(r->arena, value->text);
  value->number = (float)rs_word_rank(value->key->choices, folded) - 1;
  if (value->number >= 0) return true;
  rs_speller speller = {.word = folded};
  rs_offer_words(&speller, value->key->choices);
  rs_report(r->sink, RS_RULE_MOVES_OVERLAY_BONE, value->json->span,
            "\"%.*s\" never matches, because only root, waist, head and body do", RS_SHOW(value->text));
  rs_suggest(r->sink, &speller,
             "Delete \"bones\", so that the overlay plays all of its tracks, or move the limb's track into the "
             "action's own clip");
  return true;
}

static bool read_choice(const rs_compat_reader *r, rs_value *value) {
  const rs_moves_key *key = value->key;
  if (rs_id_of(key) == RS_KEY_OVERLAY_BONE) return read_overlay_bone(r, value);
  rs_speller speller = {.word = value->text};
  if (rs_id_of(key) != RS_KEY_BEHAVIOR) value->text = rs_str_lower(r->arena, value->text);
  value->number = (float)rs_word_rank(key->choices, value->text) - 1;
  if (value->number >= 0 && key->flags & RS_KEY_IS_STRICT && rs_str_has_upper(speller.word)) {
    rs_may_drop(r, value->json->span, "\"%.*s\" is not in lower case", RS_SHOW(speller.word));
    rs_help(r->sink, "Write \"%.*s\"", RS_SHOW(value->text));
  }
  if (value->number >= 0) return true;
  rs_str cause = rs_str_format(r->arena, "\"%.*s\" is not a %s", RS_SHOW(speller.word), key->name);
  if (key->flags & RS_KEY_IS_STRICT) {
    rs_drop(r, RS_RULE_MOVES_BAD_VALUE, value->json, value->json->span, "%.*s", RS_WHOLE(cause));
  } else if (key->flags & RS_KEY_IS_FRAGILE) {
    rs_may_drop(r, value->json->span, "%.*s", RS_WHOLE(cause));
  } else {
    rs_report(r->sink, RS_RULE_MOVES_IGNORED_VALUE, value->json->span, "%.*s that Moves is known to have, so it %s%s",
              RS_WHOLE(cause), key->text ? "counts as " : "has no effect", key->text ? key->text : "");
  }
  rs_help(r->sink, "The choices are: %.*s", RS_WHOLE(rs_list_words(r->arena, key->choices)));
  rs_offer_words(&speller, key->choices);
  rs_suggest(r->sink, &speller, NULL);
  return false;
}

static void check_id(const rs_compat_reader *r, const rs_value *value) {
  bool patterns = rs_id_of(value->key) == RS_KEY_ENTITY;
  if (rs_is_full_id(value->text, patterns ? "*" : "")) return;
  bool bare = rs_str_find(value->text, ':') == value->text.length;
  if (patterns && bare && value->text.text[0] == '*' && !rs_str_has_upper(value->text)) return;
  rs_report(r->sink, RS_RULE_MOVES_BAD_ID, value->json->span, "\"%.*s\" %s, so it is not known to match any %s",
            RS_SHOW(value->text), bare ? "has no namespace" : "is not an id in lower case", value->key->name);
  rs_help(r->sink, "Write an id such as \"minecraft:%.*s\"",
          RS_SHOW(bare ? rs_str_lower(r->arena, value->text) : rs_str_of(patterns ? "pig" : "desert")));
}

static bool read_text(const rs_compat_reader *r, rs_value *value) {
  rs_key_type type = value->key->type;
  bool may_be_blank = type == RS_TYPE_TEXT || type == RS_TYPE_KEYBIND;
  if (value->json->type != RS_JSON_STRING || (!may_be_blank && rs_str_trim(value->text).length == 0)) {
    rs_refuse_type(r, value->key, value->json, type == RS_TYPE_CLIP ? "a clip's name" : "text");
    return false;
  }
  if (type == RS_TYPE_ID) check_id(r, value);
  if (type == RS_TYPE_KEYBIND) rs_check_keybind(r->sink, value->text, value->json->span);
  return type != RS_TYPE_CHOICE || read_choice(r, value);
}

static bool read_switch(const rs_compat_reader *r, rs_value *value) {
  value->number = rs_json_is_true(value->json);
  if (value->json->type == RS_JSON_BOOL) return true;
  rs_refuse_type(r, value->key, value->json, "true or false");
  return rs_id_of(value->key) == RS_KEY_STATIC_WHEN_USING;
}

rs_value *rs_read_scalar(const rs_compat_reader *r, const rs_moves_key *key, const rs_json *json) {
  rs_value *value = rs_new_value(r, key, json);
  if (!value) return NULL;
  if (key->type == RS_TYPE_NUMBER) return read_number(r, value) ? value : NULL;
  if (key->type == RS_TYPE_SWITCH) return read_switch(r, value) ? value : NULL;
  value->text = rs_json_text(json);
  bool formula = key->type == RS_TYPE_FORMULA || key->type == RS_TYPE_CONDITION;
  return (formula ? read_expression(r, value) : read_text(r, value)) ? value : NULL;
}
