#include "json/shape.h"

#include "base/floats.h"
#include "base/number.h"
#include "base/words.h"

/* A node that was made, and not read, has no such bytes. */
static bool is_written_as(const rs_sink *sink, rs_span span, rs_str text) {
  rs_str file = sink->source ? sink->source->text : rs_str_of("");
  return span.end <= file.length && span.end - span.start == text.length + 2 && file.text[span.start] == '"' &&
         rs_str_equal(rs_str_slice(file, span.start + 1, span.end - 1), text);
}

void rs_fix_string(rs_sink *sink, rs_span quoted, rs_str written, rs_str meant) {
  if (is_written_as(sink, quoted, written)) rs_fix(sink, (rs_span){quoted.start + 1, quoted.end - 1}, meant);
}

/* Whether the text would be read as a number without its quotes. */
static bool is_bare_number(rs_str text) {
  double number;
  return text.length < 32 && rs_number_parse(text, &number) && fabs(number) <= (double)FLT_MAX;
}

static rs_str type_list(rs_arena *arena, uint32_t types) {
  rs_str list = {0};
  if ((types & RS_MOLANG) == RS_MOLANG) {
    list = rs_str_of("a number or Molang");
    types &= ~(uint32_t)RS_MOLANG;
  }
  for (rs_json_type type = RS_JSON_BOOL; type <= RS_JSON_OBJECT; type++) {
    if (!(types & 1U << type)) continue;
    list = rs_str_format(arena, "%.*s%s%s", RS_WHOLE(list), list.length ? " or " : "", rs_json_type_name(type));
  }
  return list;
}

static void help_with_type(rs_sink *sink, const rs_json *node, uint32_t types, rs_str wanted) {
  rs_str text = rs_json_text(node);
  bool quoted_bool = types & RS_BOOL && (rs_str_is(text, "true") || rs_str_is(text, "false"));
  bool quoted_number =
      types & RS_NUMBER && text.length > 0 && rs_is_digit(text.text[text.length - 1]) && rs_is_digit(text.text[0]);
  if (quoted_bool || quoted_number) {
    rs_help(sink, "Write it without the quotes");
    if ((quoted_bool || is_bare_number(text)) && is_written_as(sink, node->span, text)) rs_fix(sink, node->span, text);
  } else if (types & RS_ARRAY && (node->type == RS_JSON_STRING || node->type == RS_JSON_OBJECT)) {
    rs_help(sink, "Put it in a list: [ ... ]");
  } else {
    rs_help(sink, "Write %.*s here", RS_WHOLE(wanted));
  }
}

bool rs_expect(rs_sink *sink, const rs_json *node, uint32_t types) {
  if (!node) return false;
  if (types & 1U << node->type) return true;
  rs_str wanted = type_list(sink->arena, types);
  rs_span span = rs_json_size(node) ? (rs_span){node->span.start, node->span.start + 1} : node->span;
  const char *actual = rs_json_type_name(node->type);
  if (node->key) {
    rs_report(sink, RS_RULE_WRONG_TYPE, span, "\"%.*s\" must be %.*s, not %s", RS_SHOW(rs_json_key(node)),
              RS_WHOLE(wanted), actual);
  } else {
    rs_report(sink, RS_RULE_WRONG_TYPE, span, "This must be %.*s, not %s", RS_WHOLE(wanted), actual);
  }
  help_with_type(sink, node, types, wanted);
  return false;
}

static size_t field_index(const rs_field *fields, size_t count, rs_str key) {
  size_t i = 0;
  while (i < count && !rs_str_is(key, fields[i].key)) i++;
  return i;
}

/* Returns the index of the field that the key was meant to be, or `count`. */
static size_t report_unknown(rs_sink *sink, const rs_json *member, const rs_field *fields, size_t count, rs_rule rule) {
  rs_speller speller = {.word = rs_json_key(member)};
  rs_speller_offer_table(&speller, fields, count, sizeof *fields);
  rs_report(sink, rule, member->key_span, "\"%.*s\" is not a %s key here", RS_SHOW(speller.word),
            rule == RS_RULE_UNKNOWN_KEY ? "valid" : "known");
  if (speller.best.length > 0) {
    rs_suggest(sink, &speller, NULL);
    return field_index(fields, count, speller.best);
  }
  rs_str keys = {0};
  for (size_t i = 0; i < count; i++) keys = rs_with_comma(sink->arena, keys, rs_str_of(fields[i].key));
  rs_help(sink, "Delete it, or move it to where it belongs. The keys here are: %.*s", RS_WHOLE(keys));
  return count;
}

static void report_missing(rs_sink *sink, const rs_json *object, const rs_field *field) {
  rs_report(sink, RS_RULE_MISSING_KEY, rs_json_head(object), "\"%s\" is missing here", field->key);
  rs_str wanted = type_list(sink->arena, field->types);
  rs_help(sink, "Add \"%s\", which is %.*s", field->key, RS_WHOLE(wanted));
}

bool rs_read_fields(rs_sink *sink, const rs_json *object, const rs_field *fields, size_t count, rs_rule unknown,
                    const rs_json **found) {
  for (size_t i = 0; i < count; i++) found[i] = NULL;
  if (!rs_expect(sink, object, RS_OBJECT)) return false;
  uint64_t present = 0;
  RS_EACH_CHILD (member, object) {
    size_t i = field_index(fields, count, rs_json_key(member));
    if (i < count) {
      found[i] = rs_expect(sink, member, fields[i].types) ? member : NULL;
    } else if (!rs_str_is(rs_json_key(member), "$schema")) { /* Editors add this one. */
      i = report_unknown(sink, member, fields, count, unknown);
      if (i < count && !found[i] && !rs_json_get(object, fields[i].key) &&
          rs_str_equal_any_case(rs_json_key(member), rs_str_of(fields[i].key))) {
        rs_fix_string(sink, member->key_span, rs_json_key(member), rs_str_of(fields[i].key));
      }
      if (i < count && !found[i] && fields[i].types & 1U << member->type) found[i] = member;
    }
    if (i < count) present |= UINT64_C(1) << i;
  }
  for (size_t i = 0; i < count; i++) {
    if (fields[i].types & RS_REQUIRED && !(present >> i & 1)) report_missing(sink, object, &fields[i]);
  }
  return true;
}

const rs_json *rs_read_field(rs_sink *sink, const rs_json *object, rs_field field) {
  const rs_json *member = rs_json_get(object, field.key);
  if (!member && field.types & RS_REQUIRED && rs_json_is(object, RS_JSON_OBJECT)) report_missing(sink, object, &field);
  return rs_expect(sink, member, field.types) ? member : NULL;
}

void rs_refuse_empty(rs_sink *sink, const rs_json *node, const char *effect) {
  if (!node || rs_json_size(node) > 0) return;
  rs_report(sink, RS_RULE_EMPTY, rs_json_head(node), "\"%.*s\" is empty, so %s", RS_SHOW(rs_json_key(node)), effect);
  rs_help(sink, "Fill it in, or delete it");
}

void rs_speller_offer_keys(rs_speller *speller, const rs_json *object) {
  RS_EACH_CHILD (member, object) rs_speller_offer(speller, rs_json_key(member));
}
