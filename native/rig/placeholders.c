#include "rig/placeholders.h"

#include "base/limits.h"
#include "molang/scope.h"
#include "rig/rewrite.h"

enum { MOST_GROWTH = RS_MOST_PLACEHOLDER_MIB << 20 };

struct rs_placeholder {
  rs_str name;
  const rs_expression *target; /* Its name, parsed. */
  rs_span span;
  rs_excerpt source;
  enum { UNREAD, READING, READ } state;
  const rs_expression *value; /* With the placeholders in it put in. NULL when it cannot be used. */
  uint32_t last_reader;       /* The last clip that was given a stand-in for it, counting from 1. */
};

/* A query with arguments is a name of its own. Empty when `node` cannot have a placeholder. */
static rs_str name_of(rs_arena *arena, const rs_node *node) {
  bool plain = node->kind == RS_NODE_VARIABLE || node->kind == RS_NODE_TEMP || node->kind == RS_NODE_CONTEXT ||
               (node->kind == RS_NODE_UNKNOWN && !node->first);
  if (plain) return node->text;
  enum { MOST_ARGUMENTS = 8 };
  if (node->kind != RS_NODE_QUERY || node->count > MOST_ARGUMENTS || !rs_has_plain_arguments(node)) return (rs_str){0};
  rs_str name = node->text;
  for (const rs_node *argument = node->first; argument; argument = argument->next) {
    rs_short_text number = rs_number_text(argument->kind == RS_NODE_STRING ? 0 : rs_plain_number(argument));
    rs_str value = argument->kind == RS_NODE_STRING ? argument->text : rs_str_of(number.text);
    name = rs_str_format(arena, "%.*s,%.*s", RS_WHOLE(name), RS_WHOLE(value));
  }
  return name;
}

rs_placeholder *rs_placeholder_for(const rs_placeholders *p, const rs_node *node) {
  rs_str name = name_of(p->arena, node);
  return name.length > 0 ? (rs_placeholder *)rs_map_get(&p->by_name, name) : NULL;
}

void rs_offer_placeholders(const rs_placeholders *p, rs_speller *speller) {
  if (!rs_may_compare(p->sink, p->all.count)) return;
  for (uint32_t i = 0; i < p->all.count; i++) {
    if (p->all.items[i]->span.end > 0) rs_speller_offer(speller, p->all.items[i]->name);
  }
}

/* ---- Putting them in ---- */

static void report(rs_placeholders *p, const rs_placeholder *placeholder, const char *problem, const char *help) {
  rs_report(p->sink, RS_RULE_RIG_PLACEHOLDER, placeholder->span, "%.*s %s, so it counts as 0",
            RS_SHOW(placeholder->name), problem);
  rs_help(p->sink, "%s", help);
}

static const rs_expression *value_of(rs_placeholders *p, rs_placeholder *placeholder);

static bool may_grow(rs_placeholders *p, const rs_placeholder *placeholder) {
  if (p->growth > MOST_GROWTH) return false;
  p->growth += placeholder->value->text.length;
  if (p->growth <= MOST_GROWTH) return true;
  report(p, placeholder, "makes megabytes of Molang once it is put in everywhere",
         "Shorten it, or the placeholders that it uses");
  return false;
}

/* Whether the game would refuse the name. */
static bool is_foreign(const rs_placeholders *p, const rs_node *name) {
  return name->kind == RS_NODE_UNKNOWN || (name->kind == RS_NODE_QUERY && !name->as.query && !p->open_queries);
}

/* A name without a placeholder is 0. */
static void put_in(rs_placeholders *p, rs_rewrite *rewrite, const rs_node *name, rs_placeholder *placeholder) {
  const rs_expression *value = placeholder ? value_of(p, placeholder) : NULL;
  if (name->kind == RS_NODE_QUERY && !is_foreign(p, name)) return;
  rs_str text = rs_str_of("0");
  if (value && may_grow(p, placeholder)) {
    bool bare = value->root->kind <= RS_NODE_FUNCTION;
    text = bare ? value->text : rs_str_format(p->arena, "(%.*s)", RS_WHOLE(value->text));
  }
  if (!is_foreign(p, name)) {
    rs_str written = rs_str_slice(rewrite->original->text, name->token.start, name->token.end);
    text = rs_str_format(p->arena, "(%.*s ?? %.*s)", RS_WHOLE(written), RS_WHOLE(text));
  }
  rs_rewrite_replace(rewrite, name->span, text);
}

/* Whether `child` is a name that its parent does something with other than read its value. */
static bool is_named(const rs_node *parent, const rs_node *child) {
  if (parent->kind == RS_NODE_ARROW) return true;
  bool takes_name = parent->kind == RS_NODE_ASSIGN || parent->kind == RS_NODE_FOR_EACH || parent->kind == RS_NODE_INDEX;
  return takes_name && child == parent->first;
}

static void expand(rs_placeholders *p, rs_rewrite *rewrite, const rs_node *node) {
  rs_placeholder *placeholder = rs_placeholder_for(p, node);
  if (placeholder || (p->rig->is_for_baking && is_foreign(p, node))) {
    put_in(p, rewrite, node, placeholder);
    return;
  }
  for (const rs_node *child = node->first; child; child = child->next) {
    if (!is_named(node, child)) expand(p, rewrite, child);
  }
}

static const rs_expression *expanded(rs_placeholders *p, const rs_expression *expression) {
  rs_rewrite rewrite = {.arena = p->arena, .original = expression};
  expand(p, &rewrite, expression->root);
  return rs_rewrite_finish(&rewrite);
}

/* The value that the editor's slider('id'), toggle('id') or impulse('id') was saved with. NULL for anything else. */
static const rs_expression *read_control(rs_placeholders *p, rs_str text) {
  rs_str kind = rs_str_split(&text, '(');
  if (!rs_str_is(kind, "slider") && !rs_str_is(kind, "toggle") && !rs_str_is(kind, "impulse")) return NULL;
  text = rs_str_split(&text, ')');
  rs_str id = rs_str_trim(rs_str_split(&text, ','));
  if (rs_str_has_prefix(id, "'") || rs_str_has_prefix(id, "\"")) id = rs_str_slice(id, 1, id.length - 1);
  const rs_json *saved = rs_map_get(&p->controls, id);
  double value = rs_json_is(saved, RS_JSON_NUMBER) ? saved->as.number : 0;
  if (rs_json_is(saved, RS_JSON_STRING) && !rs_number_parse(rs_json_text(saved), &value)) value = 0;
  rs_short_text number = rs_number_text(fabs(value) <= (double)FLT_MAX ? (float)value : 0);
  return rs_parse_quietly(p->arena, rs_str_copy(p->arena, rs_str_of(number.text)));
}

static const rs_expression *read_value(rs_placeholders *p, const rs_placeholder *placeholder) {
  const rs_expression *control = read_control(p, placeholder->source.text);
  if (control) return control;
  const rs_expression *value = rs_check_editor_molang(p, placeholder->source);
  if (!value || value->broken) return NULL;
  if (value->root->kind != RS_NODE_BLOCK && !value->root->effects) return expanded(p, value);
  report(p, placeholder, "is given statements and not a value", "Write one \"name = value\" on each line");
  return NULL;
}

static const rs_expression *value_of(rs_placeholders *p, rs_placeholder *placeholder) {
  if (placeholder->state == READ) return placeholder->value;
  if (placeholder->state == READING || p->depth == RS_DEEPEST_PLACEHOLDER) {
    report(p, placeholder,
           placeholder->state == READING ? "depends on itself" : "is behind too many other placeholders",
           "Give it a value that uses no other placeholder");
    placeholder->state = READ;
    return NULL;
  }
  placeholder->state = READING;
  p->depth++;
  const rs_expression *value = read_value(p, placeholder);
  p->depth--;
  if (placeholder->state == READING && value && !value->broken) placeholder->value = value;
  placeholder->state = READ;
  return placeholder->value;
}

/* The editor gives the value of the last statement, where the game needs a return and a last semicolon. */
static const rs_expression *with_return(rs_arena *arena, const rs_expression *expression) {
  const rs_node *root = expression->root;
  if (root->kind != RS_NODE_BLOCK && !root->effects) return expression;
  const rs_node *last = root->kind == RS_NODE_BLOCK ? root->first : root;
  while (last && last->next) last = last->next;
  rs_rewrite rewrite = {.arena = arena, .original = expression};
  if (last && !last->effects) rs_rewrite_insert(&rewrite, last->span.start, "return ");
  if (!rs_str_ends_any_case(rs_str_trim(expression->text), ";")) {
    rs_rewrite_insert(&rewrite, expression->text.length, ";");
  }
  return rs_rewrite_finish(&rewrite);
}

static const rs_expression *on_one_line(rs_arena *arena, const rs_expression *expression) {
  rs_str text = expression->text;
  rs_rewrite rewrite = {.arena = arena, .original = expression};
  for (uint32_t start = 0, end = 0; start<text.length; start = end> start ? end : start + 1) {
    end = start;
    while (end < text.length && rs_is_space(text.text[end])) end++;
    bool outer = end > start && (start == 0 || end == text.length);
    bool breaks = rs_str_find(rs_str_slice(text, start, end), '\n') < end - start;
    if (outer || breaks) rs_rewrite_replace(&rewrite, (rs_span){start, end}, rs_str_of(outer ? "" : " "));
  }
  return rs_rewrite_finish(&rewrite);
}

/* Molang that has become a plain number needs no program. */
static rs_formula as_formula(const rs_expression *expression) {
  const rs_node *node = expression->root;
  float sign = 1;
  for (; node->kind == RS_NODE_NEGATE; node = node->first) sign = -sign;
  if (node->kind == RS_NODE_NUMBER) return (rs_formula){.number = sign * node->as.number, .given = true};
  return (rs_formula){.expression = expression, .given = true};
}

rs_formula rs_read_key_molang(rs_placeholders *p, const rs_json *string) {
  rs_excerpt source = {rs_json_text(string), 0, {.file = p->sink->source->text, .quoted = string->span}};
  const rs_expression *expression = rs_check_editor_molang(p, source);
  if (!expression || expression->broken) return (rs_formula){0};
  expression = expanded(p, expression);
  if (expression && p->rig->is_for_baking) expression = with_return(p->arena, expression);
  if (expression && !expression->broken) expression = on_one_line(p->arena, expression);
  if (!expression) return (rs_formula){0};
  if (!expression->broken) return as_formula(expression);
  rs_report(p->sink, RS_RULE_MOLANG_LIMIT, string->span,
            "With its placeholders put in, this is nested more than %d levels deep", RS_MOLANG_MAX_DEPTH);
  rs_help(p->sink, "Work out the inner parts in temp variables first");
  return (rs_formula){0};
}

/* ---- Stand-ins ---- */

static void find_queries(rs_placeholders *p, rs_clip_source *clip, const rs_node *node) {
  rs_placeholder *placeholder = node->kind == RS_NODE_QUERY ? rs_placeholder_for(p, node) : NULL;
  if (placeholder && placeholder->value && placeholder->last_reader != p->clips && p->depth < RS_DEEPEST_PLACEHOLDER) {
    placeholder->last_reader = p->clips;
    p->depth++;
    find_queries(p, clip, placeholder->value->root);
    p->depth--;
    RS_PUSH(p->arena, &clip->stand_ins, (rs_stand_in){placeholder->target, placeholder->value});
  }
  for (const rs_node *child = node->first; child; child = child->next) find_queries(p, clip, child);
}

void rs_add_stand_ins(rs_placeholders *p, rs_clip_source *clip) {
  p->clips++;
  for (uint32_t i = 0; p->has_queries && i < clip->bones.count * RS_CHANNELS; i++) {
    rs_keys keys = clip->bones.items[i / RS_CHANNELS].channels[i % RS_CHANNELS];
    for (uint32_t k = 0; k < keys.count * 3; k++) {
      const rs_term *pre = keys.items[k / 3].pre->terms[k % 3];
      const rs_term *post = keys.items[k / 3].post->terms[k % 3];
      if (pre) find_queries(p, clip, pre->expression->root);
      if (post && post != pre) find_queries(p, clip, post->expression->root);
    }
  }
}

/* ---- The list ---- */

/* A line that names nothing, such as a comment, is passed over, as in the editor. */
static void add(rs_placeholders *p, rs_str name, rs_span span, rs_excerpt source) {
  const rs_expression *target = rs_parse_quietly(p->arena, name);
  if (!target || target->broken) return;
  const rs_node *root = target->root;
  if (rs_is_query(root, "anim_time") || rs_is_query(root, "life_time") || rs_is_computed_query(root)) return;
  rs_str key = name_of(p->arena, root);
  rs_placeholder *placeholder = key.length > 0 ? RS_NEW(p->arena, rs_placeholder) : NULL;
  if (!placeholder) return;
  *placeholder = (rs_placeholder){.name = key, .target = target, .span = span, .source = source};
  p->has_queries |= root->kind == RS_NODE_QUERY;
  rs_map_put(p->arena, &p->by_name, key, placeholder);
  RS_PUSH(p->arena, &p->all, placeholder);
}

static void read_lines(rs_placeholders *p, const rs_json *string) {
  rs_json_cursor cursor = {.file = p->sink->source->text, .quoted = string->span};
  for (rs_str rest = rs_json_text(string); rest.length > 0;) {
    rs_str value = rs_str_split(&rest, '\n');
    rs_str name = rs_str_trim(rs_str_split(&value, '='));
    value = rs_str_trim(value);
    if (rs_str_ends_any_case(value, ";")) value = rs_str_trim(rs_str_slice(value, 0, value.length - 1));
    if (name.length == 0 || value.length == 0) continue;
    uint32_t offset = (uint32_t)(name.text - string->as.text);
    uint32_t start = rs_json_file_offset(&cursor, offset);
    rs_span span = {start, rs_json_file_offset(&cursor, offset + name.length)};
    add(p, name, span, (rs_excerpt){value, (uint32_t)(value.text - string->as.text), cursor});
  }
}

void rs_read_placeholders(rs_placeholders *p) {
  const rs_json *root = p->rig->json;
  const rs_json *buttons = rs_json_get(root, "variable_placeholder_buttons");
  RS_EACH_CHILD (button, buttons) {
    rs_map_put(p->arena, &p->controls, rs_json_text(rs_json_get(button, "id")), rs_json_get(button, "value"));
  }
  /* The editor's own name for the time. */
  rs_excerpt life_time = {.text = rs_str_of("query.life_time")};
  add(p, rs_str_of("time"), (rs_span){0, 0}, life_time);
  if (p->rig->placeholders) read_lines(p, p->rig->placeholders);
  for (uint32_t i = 0; i < p->all.count; i++) value_of(p, p->all.items[i]);
}
