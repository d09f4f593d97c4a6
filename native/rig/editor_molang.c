/* Checks Molang that Blockbench runs. A rig that is baked never shows its Molang to the game, so there the editor's
 * looser rules apply: a + may stand before a value, the last statement is the result, and any name may be a
 * placeholder's. */
#include "molang/lexer.h"
#include "molang/scope.h"
#include "rig/placeholders.h"

static rs_span in_file(rs_excerpt *source, rs_span span) {
  if (span.start == span.end) return source->cursor.quoted;
  uint32_t start = rs_json_file_offset(&source->cursor, source->offset + span.start);
  return (rs_span){start, rs_json_file_offset(&source->cursor, source->offset + span.end)};
}

/* Keeps the length, so that findings keep their places. */
static rs_str without_plus_signs(rs_arena *arena, rs_str text) {
  char *copy = NULL;
  bool after_value = false;
  for (rs_token token = rs_next_token(text, 0); token.kind != RS_TOKEN_END;
       token = rs_next_token(text, token.span.end)) {
    if (token.kind == '+' && !after_value) {
      if (!copy) copy = (char *)rs_str_copy(arena, text).text;
      if (arena->heap->failed) return text;
      copy[token.span.start] = ' ';
    }
    after_value =
        token.kind == ')' || token.kind == ']' || (token.kind >= RS_TOKEN_NUMBER && token.kind <= RS_TOKEN_MEMBER);
  }
  return (rs_str){copy ? copy : text.text, text.length};
}

typedef struct {
  rs_placeholders *p;
  rs_excerpt source;
  rs_map settled; /* The offsets of names that the checker's findings no longer apply to. */
} review;

static rs_str offset_key(rs_arena *arena, rs_span span) { return rs_str_format(arena, "%u", (unsigned)span.start); }

static bool is_provided(const rs_node *node) {
  return rs_is_query(node, "anim_time") || rs_is_query(node, "life_time") || rs_is_query(node, "key_frame_lerp_time") ||
         rs_is_computed_query(node);
}

/* A generic model may be on its way to the game, which has the queries that a bake lacks. */
static bool is_baked_as_zero(const rs_rig *rig, const rs_node *node) {
  if (node->kind == RS_NODE_VARIABLE || node->kind == RS_NODE_CONTEXT) return rig->is_for_baking;
  return node->kind == RS_NODE_QUERY && node->as.query && rig->is_blueprint && !is_provided(node);
}

static void review_names(review *v, const rs_node *node, bool guarded) {
  rs_placeholders *p = v->p;
  if (node->kind == RS_NODE_ASSIGN || node->kind == RS_NODE_FOR_EACH) {
    rs_map_add(p->arena, &p->known, node->first->text.text ? node->first->text : rs_str_of(""), NULL);
  }
  if (node->kind >= RS_NODE_THIS && node->kind <= RS_NODE_QUERY) rs_map_add(p->arena, &p->used, node->text, NULL);
  if (rs_placeholder_for(p, node)) {
    rs_map_add(p->arena, &v->settled, offset_key(p->arena, node->token), NULL);
  } else if (!guarded && is_baked_as_zero(p->rig, node)) {
    RS_PUSH(p->arena, &p->unset, (rs_mention){RS_MENTION_READ, in_file(&v->source, node->token), node->text, {0}});
  }
  for (const rs_node *child = node->first; child; child = child->next) {
    review_names(v, child, guarded || (node->kind == RS_NODE_COALESCE && child == node->first));
  }
}

static bool editor_accepts(rs_str text, const rs_diagnostic *finding) {
  if (finding->rule == RS_RULE_NO_VALUE) return true;
  return finding->rule == RS_RULE_MISSING_SEMICOLON &&
         rs_next_token(text, finding->place.span.end).kind == RS_TOKEN_END;
}

/* False when the finding does not apply. */
static bool adapt(review *v, rs_diagnostic *finding) {
  rs_placeholders *p = v->p;
  rs_span span = finding->place.span;
  if (rs_map_find(&v->settled, offset_key(p->arena, span)) && finding->rule != RS_RULE_MOLANG_SYNTAX &&
      finding->rule != RS_RULE_MISSING_SEMICOLON) {
    return false;
  }
  if (p->rig->is_for_baking && editor_accepts(v->source.text, finding)) return false;
  if (finding->rule == RS_RULE_UNKNOWN_NAME || finding->rule == RS_RULE_UNKNOWN_QUERY) {
    rs_speller speller = {.word = rs_str_slice(v->source.text, span.start, span.end)};
    rs_offer_placeholders(p, &speller);
    if (speller.best.length > 0) {
      finding->help = rs_str_format(p->arena, "Did you mean \"%.*s\"?", RS_SHOW(speller.best));
    }
    if (p->rig->is_for_baking) {
      finding->rule = RS_RULE_RIG_UNKNOWN_NAME;
      finding->message = rs_str_format(p->arena, "\"%.*s\" is neither Molang nor a placeholder, so it counts as 0",
                                       RS_SHOW(speller.word));
    }
  }
  finding->place.span = in_file(&v->source, span);
  return true;
}

const rs_expression *rs_check_editor_molang(rs_placeholders *p, rs_excerpt source) {
  rs_molang_context context = {
      .engine = RS_NEWEST, .owner = RS_IN_ANIMATION, .purpose = RS_FOR_VALUE, .open_queries = p->open_queries};
  if (p->rig->is_for_baking) source.text = without_plus_signs(p->arena, source.text);
  rs_diagnostics *found = &p->sink->found;
  uint32_t kept = found->count;
  const rs_expression *expression = rs_molang_read(p->sink, p->arena, source.text, &context);
  if (!expression) return NULL;
  review v = {.p = p, .source = source};
  review_names(&v, expression->root, false);
  for (uint32_t i = kept; i < found->count; i++) {
    if (adapt(&v, &found->items[i])) found->items[kept++] = found->items[i];
  }
  found->count = kept;
  return expression;
}

void rs_report_unset_names(rs_placeholders *p) {
  for (uint32_t i = 0; i < p->unset.count; i++) {
    rs_mention read = p->unset.items[i];
    bool unknown = false;
    rs_map_add(p->arena, &p->known, read.name, &unknown);
    if (!unknown) continue;
    rs_report(p->sink, RS_RULE_RIG_UNSET_NAME, read.span, "%.*s has no placeholder, so it is baked as 0",
              RS_SHOW(read.name));
    rs_help(p->sink, "Add a line such as \"%.*s = 1\" to the variable placeholders", RS_SHOW(read.name));
    rs_speller speller = {.word = read.name};
    rs_offer_placeholders(p, &speller);
    rs_suggest(p->sink, &speller, NULL);
  }
  p->unset.count = 0;
}
