/* Compiles the filters of a behavior entity's events. */
#include "bedrock/simulator/builder.h"

typedef struct {
  const char *name;
  rs_op op;
} comparison_row;

/* Sorted. */
static const comparison_row COMPARISONS[] = {
    {"!=", RS_OP_NOT_EQUAL}, {"<", RS_OP_LESS},        {"<=", RS_OP_LESS_OR_EQUAL}, {"<>", RS_OP_NOT_EQUAL},
    {"=", RS_OP_EQUAL},      {"==", RS_OP_EQUAL},      {">", RS_OP_GREATER},        {">=", RS_OP_GREATER_OR_EQUAL},
    {"equals", RS_OP_EQUAL}, {"not", RS_OP_NOT_EQUAL},
};

static const char *const PROPERTY_TESTS[] = {"bool_property", "enum_property", "float_property", "int_property"};

/* A test as it was written. */
typedef struct {
  rs_str test;
  rs_str subject; /* Empty for the entity itself. */
  rs_str domain;
  rs_str sign;
  const rs_json *value; /* May be NULL, which stands for true. */
} question;

static void compare(rs_filter *filter, uint32_t place, float value) {
  filter->place = place;
  filter->value = value;
}

/* False when the answer depends on something that is not simulated. */
static bool build_known(rs_builder *b, const question *q, rs_filter *filter) {
  if (q->subject.length > 0) return false;
  rs_scope *scope = &b->actor->scope;
  const rs_slot *query = rs_tested_query(b, q->test);
  const rs_property *property = RS_TABLE_FIND(PROPERTY_TESTS, q->test) ? rs_map_get(&b->properties, q->domain) : NULL;
  if (query) {
    compare(filter, query->place, rs_json_float(q->value, 0));
  } else if (property) {
    bool is_text = rs_json_is(q->value, RS_JSON_STRING);
    compare(filter, property->place,
            is_text ? rs_scope_string(scope, rs_json_text(q->value)) : rs_json_float(q->value, 1));
  } else if (rs_str_is(q->test, "has_property")) {
    compare(filter, rs_scope_constant(scope, rs_truth(rs_map_get(&b->properties, rs_json_text(q->value)))), 1);
  } else if (rs_str_is(q->test, "has_component") || rs_str_is(q->test, "is_baby")) {
    bool named = rs_str_is(q->test, "has_component");
    const rs_component *component = rs_build_component(b, named ? rs_json_text(q->value) : q->test);
    if (component) compare(filter, component->presence, named ? 1 : rs_json_float(q->value, 1));
  } else {
    return false;
  }
  return true;
}

static rs_str add_word(rs_arena *arena, rs_str words, rs_str word) {
  if (word.length == 0) return words;
  return rs_str_format(arena, "%.*s%s%.*s", RS_WHOLE(words), words.length ? " " : "", RS_WHOLE(word));
}

rs_str rs_filter_input(rs_arena *arena, rs_str words) {
  return rs_str_format(arena, "filter('%.*s')", RS_WHOLE(words));
}

/* A test and its opposite share one input, so that they cannot both hold. */
static void build_unknown(rs_builder *b, const question *q, rs_filter *filter) {
  bool ordered = filter->comparison != RS_OP_EQUAL && filter->comparison != RS_OP_NOT_EQUAL;
  bool is_flag = !q->value || q->value->type == RS_JSON_BOOL;
  rs_short_text number = rs_number_text(rs_json_float(q->value, 0));
  rs_str words = add_word(b->scratch, add_word(b->scratch, q->subject, q->test), q->domain);
  if (ordered) words = add_word(b->scratch, words, q->sign);
  if (!is_flag) {
    words =
        add_word(b->scratch, words, q->value->type == RS_JSON_NUMBER ? rs_str_of(number.text) : rs_json_text(q->value));
  }
  filter->name = rs_filter_input(b->arena, words);
  bool added;
  rs_map_entry *entry = rs_map_add(b->arena, &b->behavior->unknowns, filter->name, &added);
  if (!entry) return;
  if (added) {
    entry->value.number = rs_scope_register(&b->actor->scope, rs_unset());
    RS_PUSH(b->arena, &b->behavior->unknown_names, filter->name);
  }
  compare(filter, entry->value.number, is_flag && !ordered ? rs_json_float(q->value, 1) : 1);
  if (ordered) filter->comparison = RS_OP_EQUAL;
}

static void build_test(rs_builder *b, const rs_json *node, rs_filter *filter) {
  question q = {
      .test = rs_json_text(rs_json_get(node, "test")),
      .subject = rs_json_text(rs_json_get(node, "subject")),
      .domain = rs_json_text(rs_json_get(node, "domain")),
      .sign = rs_json_text(rs_json_get(node, "operator")),
      .value = rs_json_get(node, "value"),
  };
  if (rs_str_is(q.subject, "self")) q.subject = (rs_str){0};
  const comparison_row *row = RS_TABLE_FIND(COMPARISONS, q.sign);
  filter->kind = RS_TEST;
  filter->comparison = row ? row->op : RS_OP_EQUAL;
  filter->origin = rs_origin_in(b, b->server, node->span);
  if (!build_known(b, &q, filter)) build_unknown(b, &q, filter);
}

/* A list, or an object without a test, holds when all its members do, unless its key says otherwise. */
rs_filter *rs_build_filter(rs_builder *b, const rs_json *node) {
  rs_filter *filter = rs_json_size(node) > 0 ? RS_NEW(b->arena, rs_filter) : NULL;
  if (!filter) return NULL;
  rs_str key = rs_json_key(node);
  filter->kind = rs_str_is(key, "any_of") || rs_str_is(key, "OR")     ? RS_ANY_OF
                 : rs_str_is(key, "none_of") || rs_str_is(key, "NOT") ? RS_NONE_OF
                                                                      : RS_ALL_OF;
  if (rs_json_get(node, "test")) {
    filter->first = RS_NEW(b->arena, rs_filter);
    if (filter->first) build_test(b, node, filter->first);
    return filter;
  }
  rs_filter **last = &filter->first;
  RS_EACH_CHILD (child, node) {
    *last = rs_build_filter(b, child);
    if (*last) last = &(*last)->next;
  }
  return filter;
}
