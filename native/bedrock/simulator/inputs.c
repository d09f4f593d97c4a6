/* Lists what can be set on an entity, with who reads it and what sets it. */
#include "bedrock/simulator/builder.h"
#include "bedrock/vanilla.h"

static bool is_input(const rs_builder *b, const rs_slot *slot) {
  if (!slot->input || slot->written || slot->members || !b->usages[slot->index].reader) return false;
  for (rs_answer answer = 0; answer < RS_ANSWERS; answer++) {
    if (slot == b->actor->answers[answer]) return false;
  }
  return !rs_str_is(slot->name, "query.key_frame_lerp_time");
}

static rs_control control_of(rs_builder *b, const rs_slot *slot) {
  const rs_usage *usage = &b->usages[slot->index];
  rs_str bare = slot->name;
  rs_str_split(&bare, '.');
  rs_control control = {.name = slot->name, .takes = RS_TAKES_TEXT, .choices = usage->choices};
  if (usage->choices.count == 0) control.takes = rs_is_flag_name(bare) ? RS_TAKES_FLAG : RS_TAKES_NUMBER;
  rs_str source = rs_str_of(slot->excused && rs_is_game_variable(bare) ? "; the game sets it" : "");
  if (usage->setters.count > 0) {
    source = rs_str_format(b->scratch, "; set by the event %.*s%s", RS_SHOW(usage->setters.first),
                           usage->setters.count > 1 ? " and others" : "");
  }
  control.help = rs_str_format(b->arena, "read by %.*s%s%.*s", RS_SHOW(usage->reader->id),
                               usage->more_readers ? " and others" : "", RS_WHOLE(source));
  return control;
}

static void note_behavior(rs_builder *b) {
  const rs_behavior *behavior = b->behavior;
  for (uint32_t i = 0; i < behavior->components.count; i++) {
    const rs_component *component = behavior->components.items[i];
    for (uint32_t k = 0; component->query && k < component->grants.count; k++) {
      rs_setters adders = b->adders[component->grants.items[k].group];
      rs_setters *known = &b->usages[component->query->index].setters;
      *known = (rs_setters){known->count ? known->first : adders.first, known->count + adders.count};
    }
  }
  for (uint32_t i = 0; i < behavior->property_count; i++) {
    const rs_property *property = &behavior->properties[i];
    if (!property->query) continue;
    if (property->exists) b->usages[property->exists->index].reader = NULL;
    rs_usage *usage = &b->usages[property->query->index];
    usage->setters = b->setters[i];
    usage->choices = (rs_strs){0};
    for (uint32_t k = 0; k < property->choices.count; k++) {
      rs_note_choice(b, usage, b->actor->scope.strings.items[rs_box_index(property->choices.items[k])]);
    }
  }
}

static int by_name(const void *a, const void *b) {
  return rs_str_compare(((const rs_control *)a)->name, ((const rs_control *)b)->name);
}

void rs_list_inputs(rs_builder *b) {
  const rs_scope *scope = &b->actor->scope;
  rs_controls *controls = &b->stage->controls;
  note_behavior(b);
  for (uint32_t i = 0; i < scope->slots.count; i++) {
    if (!is_input(b, scope->slots.items[i])) continue;
    rs_control control = control_of(b, scope->slots.items[i]);
    RS_PUSH(b->arena, &controls->inputs, control);
  }
  for (uint32_t i = 0; i < scope->remote_inputs.count; i++) {
    RS_PUSH(b->arena, &controls->inputs,
            (rs_control){.name = scope->remote_inputs.items[i], .help = rs_str_of("of another entity")});
  }
  RS_SORT(&controls->inputs, by_name);
}
