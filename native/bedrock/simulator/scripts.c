/* Compiles an entity's Molang, and keeps what a run needs to say about it: its places, and the names that it reads. */
#include "bedrock/simulator/builder.h"
#include "bedrock/vanilla.h"

static const char *const ANSWERS[RS_ANSWERS] = {
    [RS_ANIM_TIME] = "query.anim_time",
    [RS_DELTA_TIME] = "query.delta_time",
    [RS_LIFE_TIME] = "query.life_time",
    [RS_STATE_TIME] = "query.state_time",
    [RS_ALL_FINISHED] = "query.all_animations_finished",
    [RS_ANY_FINISHED] = "query.any_animation_finished",
};

void rs_build_script(rs_builder *b, const rs_definition *owner, rs_formula formula, float fallback, rs_script *script) {
  script->number = formula.given ? formula.number : fallback;
  if (!formula.expression) return;
  rs_scope_declare(&b->actor->scope, formula.expression);
  RS_PUSH(b->scratch, &b->waiting, (rs_waiting){owner, script, formula.expression, NULL});
}

rs_slot *rs_build_slot(rs_builder *b, rs_str name) {
  rs_source source = {.text = name};
  rs_sink unheard = {.arena = b->scratch, .source = &source};
  const rs_expression *parsed = rs_molang_parse(&unheard, b->scratch, name, RS_NEWEST);
  return parsed && !parsed->broken ? rs_scope_name(&b->actor->scope, parsed->root) : NULL;
}

/* ---- Sites ---- */

void rs_note_choice(rs_builder *b, rs_usage *usage, rs_str text) {
  enum { MOST_CHOICES = 256 };
  for (uint32_t i = 0; i < usage->choices.count; i++) {
    if (rs_str_equal(usage->choices.items[i], text)) return;
  }
  if (usage->choices.count < MOST_CHOICES) RS_PUSH(b->arena, &usage->choices, rs_kept(b, text));
}

static const rs_slot *slot_read_by(rs_builder *b, const rs_node *node) {
  bool named = node->kind == RS_NODE_VARIABLE || node->kind == RS_NODE_CONTEXT ||
               (node->kind == RS_NODE_QUERY && !rs_is_computed_query(node));
  return named ? rs_scope_slot(&b->actor->scope, b->scratch, node) : NULL;
}

static void note_reads(rs_builder *b, const rs_definition *owner, rs_site *site, const rs_node *node) {
  const rs_slot *slot = slot_read_by(b, node);
  rs_usage *usage = slot ? &b->usages[slot->index] : NULL;
  if (usage && usage->last_site != site) {
    usage->last_site = site;
    usage->more_readers |= usage->reader && usage->reader != owner;
    if (!usage->reader || usage->reader->entity) usage->reader = owner;
    RS_PUSH(b->arena, &site->reads, slot);
  }
  const rs_node *compared = node->next;
  if (usage && compared && compared->kind == RS_NODE_STRING &&
      (compared->joiner == RS_OP_EQUAL || compared->joiner == RS_OP_NOT_EQUAL)) {
    rs_note_choice(b, usage, compared->text);
  }
  /* What follows a -> belongs to another entity. */
  for (const rs_node *child = node->first; child; child = node->kind == RS_NODE_ARROW ? NULL : child->next) {
    note_reads(b, owner, site, child);
  }
}

static void describe_site(rs_builder *b, const rs_definition *owner, const rs_expression *expression, rs_site *site) {
  site->text = rs_kept(b, expression->text);
  site->origin = rs_origin_in(b, owner, expression->strings ? expression->strings->span : owner->span);
  uint32_t offset = 0;
  for (uint32_t i = 0; expression->strings && i < expression->string_count; i++) {
    const rs_json *string = &expression->strings[i];
    if (string->type != RS_JSON_STRING) continue;
    if (i > 0) RS_PUSH(b->arena, &site->later_lines, (rs_site_line){offset, rs_origin_in(b, owner, string->span).line});
    offset += string->count + 1U;
  }
  if (expression->flaw) {
    site->flaw = rs_kept(b, expression->flaw->message);
    site->flaw_line = rs_origin_in(b, owner, expression->flaw->place.span).line;
  }
  if (!expression->broken) note_reads(b, owner, site, expression->root);
}

/* The reader leaves what it cannot parse out of a clip's bones, so no program is there to report it. */
static void find_lost_values(rs_builder *b, const rs_definition *owner, rs_animation *animation, uint32_t first) {
  const rs_json *bones = rs_json_get(owner->clip->json, "bones");
  rs_diagnostics findings = owner->document->sink.found;
  for (uint32_t i = 0; bones && i < findings.count; i++) {
    rs_span span = findings.items[i].place.span;
    bool lost = span.start > bones->span.start && span.start < bones->span.end &&
                rs_rules[findings.items[i].rule].severity == RS_ERROR &&
                rs_str_has_prefix(rs_str_of(rs_rules[findings.items[i].rule].name), "molang/");
    for (uint32_t k = first; lost && k < b->compiled.count; k++) {
      const rs_json *kept = b->compiled.items[k]->strings;
      lost = !kept || span.start < kept->span.start || span.start >= kept->span.end;
    }
    if (!lost) continue;
    rs_lost_value value = {rs_kept(b, findings.items[i].message), rs_origin_in(b, owner, span), b->actor->complaints++};
    RS_PUSH(b->arena, &animation->lost_values, value);
  }
}

/* A stand-in lacks the scripts that would set its variables. */
static void excuse_variables(const rs_scope *scope, bool all) {
  for (uint32_t i = 0; i < scope->slots.count; i++) {
    rs_slot *slot = scope->slots.items[i];
    rs_str name = slot->name;
    rs_str_split(&name, '.');
    slot->excused = slot->kind == RS_NODE_VARIABLE && (all || rs_is_game_variable(name));
  }
}

void rs_compile_waiting(rs_builder *b) {
  rs_actor *actor = b->actor;
  rs_scope *scope = &actor->scope;
  rs_scope_seal(scope);
  excuse_variables(scope, b->entity->entity->stands_in);
  for (rs_answer answer = 0; answer < RS_ANSWERS; answer++) {
    actor->answers[answer] = rs_scope_find(scope, rs_str_of(ANSWERS[answer]));
  }
  RS_LIST(const rs_definition *) owners = {0};
  for (uint32_t i = 0; i < b->waiting.count && !b->arena->heap->failed; i++) {
    rs_waiting waiting = b->waiting.items[i];
    if (waiting.script) waiting.script->program = rs_compile(scope, b->scratch, waiting.expression);
    if (waiting.animation) {
      waiting.animation->clip = rs_clip_compile(scope, b->scratch, waiting.owner->clip);
      find_lost_values(b, waiting.owner, waiting.animation, owners.count);
    }
    while (owners.count < b->compiled.count && RS_PUSH(b->scratch, &owners, waiting.owner)) continue;
  }
  actor->sites = RS_NEW_ARRAY(b->arena, rs_site, owners.count);
  b->usages = RS_NEW_ARRAY(b->scratch, rs_usage, scope->slots.count);
  for (uint32_t i = 0; i < owners.count && !b->arena->heap->failed; i++) {
    describe_site(b, owners.items[i], b->compiled.items[i], &actor->sites[i]);
  }
}
