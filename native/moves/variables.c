#include "moves/variables.h"

uint32_t rs_find_variable(const rs_variables *variables, rs_str name) {
  const rs_map_entry *entry = rs_map_find(&variables->indexes, name);
  return entry && entry->value.number < variables->all.count ? entry->value.number : variables->all.count;
}

/* Frees the variables that wait for nothing, then those that waited only for them, and so on. The rest are stuck. */
static void find_stuck(rs_arena *arena, rs_variables *variables) {
  uint32_t count = variables->all.count;
  uint32_t *waiting = RS_NEW_ARRAY(arena, uint32_t, count);
  rs_indexes *readers = RS_NEW_ARRAY(arena, rs_indexes, count);
  rs_indexes freed = {0};
  if (!waiting || !readers) return;
  for (uint32_t i = 0; i < count; i++) {
    rs_moves_expression expression = variables->all.items[i].value->expression;
    for (uint32_t k = 0; k < expression.count; k++) {
      uint32_t read = expression.items[k].operation == RS_DO_VARIABLE
                          ? rs_find_variable(variables, expression.items[k].name)
                          : count;
      if (read < count && RS_PUSH(arena, &readers[read], i)) waiting[i]++;
    }
    if (waiting[i] == 0) RS_PUSH(arena, &freed, i);
  }
  for (uint32_t i = 0; i < freed.count; i++) {
    rs_indexes next = readers[freed.items[i]];
    variables->all.items[freed.items[i]].stuck = false;
    for (uint32_t k = 0; k < next.count; k++) {
      if (--waiting[next.items[k]] == 0) RS_PUSH(arena, &freed, next.items[k]);
    }
  }
}

rs_variables rs_list_variables(rs_arena *arena, const rs_value *root) {
  rs_variables variables = {0};
  RS_EACH_PART (set, rs_part_of(root, RS_KEY_VARIABLES)) {
    RS_EACH_PART (value, set) {
      uint32_t index = rs_find_variable(&variables, value->name);
      rs_map_entry *entry = rs_map_add(arena, &variables.indexes, value->name, NULL);
      if (!entry || (index == variables.all.count && !RS_PUSH(arena, &variables.all, (rs_variable){value, true}))) {
        continue;
      }
      entry->value.number = index;
      variables.all.items[index].value = value;
    }
  }
  find_stuck(arena, &variables);
  return variables;
}

static void report_undefined(rs_sink *sink, const rs_variables *variables, rs_place place, rs_str name) {
  rs_speller speller = {.word = name};
  uint32_t count = rs_may_compare(sink, variables->all.count) ? variables->all.count : 0;
  for (uint32_t i = 0; i < count; i++) rs_speller_offer(&speller, variables->all.items[i].value->name);
  rs_report_at(sink, RS_RULE_MOVES_UNKNOWN_NAME, place,
               "No file that loads defines \"%.*s\", so the expression fails and its default applies", RS_SHOW(name));
  rs_suggest(sink, &speller, "Add it to \"variables\" at the top of a compat file");
}

static void check_reads(rs_sink *sink, const rs_variables *variables, const rs_value *value) {
  uint32_t count = variables->all.count;
  uint32_t own = rs_value_id(value) == RS_KEY_VARIABLE ? rs_find_variable(variables, value->name) : count;
  const rs_variable *variable = own < count ? &variables->all.items[own] : NULL;
  if (variable && variable->value != value) {
    if (rs_str_equal(value->text, variable->value->text) && value->number == variable->value->number) return;
    rs_report_at(sink, RS_RULE_MOVES_OVERRIDDEN, rs_head_of(value),
                 "This is never used, because \"%.*s\" is defined again later", RS_SHOW(value->name));
    rs_help(sink, "Rename or delete one of the two; the variables of all files share their names");
    rs_relate(sink, rs_head_of(variable->value), "this one wins");
    return;
  }
  if (variable && variable->stuck) {
    rs_report_at(sink, RS_RULE_MOVES_VARIABLE_LOOP, rs_head_of(value),
                 "\"%.*s\" stays 0, because what it reads leads into a loop of variables", RS_SHOW(value->name));
    rs_help(sink, "A variable cannot read itself, not even through others");
  }
  for (uint32_t i = 0; i < value->expression.count; i++) {
    const rs_moves_step *step = &value->expression.items[i];
    if (step->operation != RS_DO_VARIABLE) continue;
    rs_place place = {&value->file->source, step->span};
    uint32_t read = rs_find_variable(variables, step->name);
    if (read == count) {
      report_undefined(sink, variables, place, step->name);
    } else if (variable && !variable->stuck && read > own) {
      rs_report_at(sink, RS_RULE_MOVES_VARIABLE_ORDER, place,
                   "\"%.*s\" is worked out later, so this reads the last tick's value", RS_SHOW(step->name));
      rs_help(sink, "Move it above this variable, unless that delay is wanted");
    }
  }
  RS_EACH_PART (part, value) check_reads(sink, variables, part);
}

void rs_check_variables(rs_sink *sink, const rs_value *root) {
  rs_variables variables = rs_list_variables(sink->arena, root);
  check_reads(sink, &variables, root);
}
