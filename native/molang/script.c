#include "molang/script.h"

#include "base/number.h"
#include "json/shape.h"

typedef struct {
  uint32_t start; /* In the joined text. */
  rs_json_cursor cursor;
} line;

typedef struct {
  line *lines;
  uint32_t count;
} layout;

static uint32_t file_offset(layout text, uint32_t offset) {
  uint32_t low = 0;
  for (uint32_t high = text.count; high - low > 1;) {
    uint32_t middle = low + (high - low) / 2;
    *(text.lines[middle].start <= offset ? &low : &high) = middle;
  }
  return rs_json_file_offset(&text.lines[low].cursor, offset - text.lines[low].start);
}

static void move_to_file(layout text, rs_span *span) {
  if (text.count == 1 && span->start == span->end) {
    *span = text.lines[0].cursor.quoted;
    return;
  }
  span->start = file_offset(text, span->start);
  span->end = file_offset(text, span->end);
}

static rs_str join_lines(rs_sink *sink, rs_arena *arena, const rs_json *list, layout *text) {
  text->lines = RS_NEW_ARRAY(arena, line, list->count);
  char *joined = rs_arena_take(arena, list->span.end - list->span.start, 1);
  uint32_t length = 0;
  if (!text->lines || !joined) return rs_str_of("");
  RS_EACH_CHILD (item, list) {
    if (!rs_expect(sink, item, RS_STRING)) continue;
    if (text->count > 0) joined[length++] = '\n';
    text->lines[text->count++] = (line){length, {.file = sink->source->text, .quoted = item->span}};
    memcpy(joined + length, item->as.text, item->count);
    length += item->count;
  }
  return (rs_str){joined, length};
}

/* A copy, since the sink's list moves as it grows. */
static const rs_diagnostic *first_error(const rs_sink *sink, rs_arena *arena, uint32_t from) {
  for (uint32_t i = from; i < sink->found.count; i++) {
    if (rs_rules[sink->found.items[i].rule].severity != RS_ERROR) continue;
    rs_diagnostic *copy = RS_NEW(arena, rs_diagnostic);
    if (copy) *copy = sink->found.items[i];
    return copy;
  }
  return NULL;
}

/* Where a value is wanted and none is returned, a ; would turn a plain error into a silent 0. */
static bool may_add_semicolons(const rs_expression *expression, rs_purpose purpose) {
  const rs_node *last = expression->root->kind == RS_NODE_BLOCK ? expression->root->first : expression->root;
  while (last && last->next) last = last->next;
  return !expression->broken && (purpose == RS_FOR_EFFECT || (last && last->kind == RS_NODE_RETURN));
}

static void fix_semicolons(rs_sink *sink, uint32_t from) {
  for (uint32_t i = from; i < sink->found.count; i++) {
    rs_diagnostic *finding = &sink->found.items[i];
    rs_edit *edit = finding->rule == RS_RULE_MISSING_SEMICOLON ? RS_NEW(sink->arena, rs_edit) : NULL;
    if (!edit) continue;
    *edit = (rs_edit){{finding->place.span.end, finding->place.span.end}, rs_str_of(";")};
    finding->fix = edit;
  }
}

const rs_expression *rs_read_script(rs_sink *sink, rs_arena *arena, const rs_json *node,
                                    const rs_molang_context *context) {
  line only = {0, {.file = sink->source->text, .quoted = node->span}};
  layout text = {&only, node->type == RS_JSON_STRING};
  rs_str source = text.count ? rs_json_text(node) : join_lines(sink, arena, node, &text);
  rs_mentions *mentions = context->mentions;
  uint32_t reported = sink->found.count;
  uint32_t mentioned = mentions ? mentions->count : 0;
  rs_expression *expression = rs_molang_read(sink, arena, source, context);
  if (!expression || text.count == 0) return expression;
  for (uint32_t i = reported; i < sink->found.count; i++) move_to_file(text, &sink->found.items[i].place.span);
  if (sink->found.count > reported && may_add_semicolons(expression, context->purpose)) fix_semicolons(sink, reported);
  for (uint32_t i = mentioned; mentions && i < mentions->count; i++) move_to_file(text, &mentions->items[i].span);
  expression->strings = node->type == RS_JSON_STRING ? node : node->as.children;
  expression->string_count = node->type == RS_JSON_STRING ? 1 : node->count;
  expression->flaw = first_error(sink, arena, reported);
  return expression;
}

rs_formula rs_read_formula(rs_sink *sink, rs_arena *arena, const rs_json *node, rs_molang_context context) {
  if (!rs_expect(sink, node, RS_MOLANG)) return (rs_formula){0};
  if (node->type != RS_JSON_STRING) return (rs_formula){.number = (float)node->as.number, .given = true};
  double number;
  if (rs_number_parse(rs_json_text(node), &number) && fabs(number) <= (double)FLT_MAX) {
    return (rs_formula){.number = (float)number, .given = true};
  }
  context.purpose = RS_FOR_VALUE;
  return (rs_formula){.expression = rs_read_script(sink, arena, node, &context), .given = true};
}

bool rs_formula_constant(rs_formula formula, float *value) {
  const rs_node *root = formula.expression ? formula.expression->root : NULL;
  *value = root && root->kind == RS_NODE_NUMBER ? root->as.number : formula.number;
  return formula.given && (!root || root->kind == RS_NODE_NUMBER);
}
