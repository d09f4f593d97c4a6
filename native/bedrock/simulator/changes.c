/* Keeps what events change, and shows it to Molang once a tick is over. */
#include "bedrock/simulator/instance.h"

/* The group that was added last decides. NULL when the entity lacks the component. */
static const rs_grant *grant_in_force(const rs_changes *changes, const rs_component *component) {
  const rs_grant *latest = NULL;
  for (uint32_t i = 0; i < component->grants.count; i++) {
    const rs_grant *grant = &component->grants.items[i];
    if (changes->stamps[grant->group] > (latest ? changes->stamps[latest->group] : 0)) latest = grant;
  }
  return latest;
}

static float query_value(const rs_component *component, const rs_grant *grant) {
  return !grant ? 0 : component->valued ? grant->value : 1;
}

static void place_group(rs_changes *changes, const rs_behavior *behavior, uint32_t index, bool present) {
  const rs_component_group *group = &behavior->groups.items[index];
  changes->stamps[index] = present ? ++changes->last_stamp : 0;
  changes->pending = true;
  for (uint32_t i = 0; i < group->components.count; i++) changes->touched[group->components.items[i]->index] = true;
}

static void tell_components(rs_instance *in, const rs_component_group *group, bool added) {
  rs_trace *trace = rs_trace_of(in);
  for (uint32_t i = 0; i < group->components.count; i++) {
    const rs_component *component = group->components.items[i];
    if (!component->query) continue;
    const rs_grant *grant = grant_in_force(&in->changes, component);
    rs_with_value(trace, component->query->name, rs_number_datum(query_value(component, grant)));
    if (grant && !added) rs_with_why(trace, "it is assumed that a component which the entity still has applies again");
  }
}

void rs_change_group(rs_instance *in, const rs_response *response, const rs_cause *cause) {
  const rs_component_group *group = &in->actor->behavior->groups.items[response->index];
  bool adds = response->kind == RS_DO_ADD;
  if (!adds && in->changes.stamps[response->index] == 0) return;
  place_group(&in->changes, in->actor->behavior, response->index, adds);
  if (!rs_tell(in, adds ? "add" : "remove", response->cue.origin, group->name, cause)) return;
  tell_components(in, group, adds);
  if (adds && group->timer_event.length > 0 &&
      rs_tell(in, "skipped", response->cue.origin, group->timer_event, cause)) {
    rs_with_why(rs_trace_of(in), "the group's minecraft:timer would fire this later, which is not simulated");
  }
}

/* Unset when the property cannot have the script's value. */
static float property_value(rs_instance *in, const rs_property *property, const rs_script *script) {
  if (property->type == RS_ENUM_PROPERTY) {
    rs_draw(in);
    float value = script->program ? rs_run_one(&in->machine, script->program) : script->number;
    for (uint32_t i = 0; i < property->choices.count; i++) {
      if (rs_same(value, property->choices.items[i])) return value;
    }
    return rs_unset();
  }
  float value = rs_evaluate_script(in, script);
  if (property->type == RS_BOOL_PROPERTY) return rs_truth(value != 0);
  return rs_clamp(property->type == RS_INT_PROPERTY ? rs_trunc(value) : value, property->least, property->most) + 0.0F;
}

void rs_change_property(rs_instance *in, const rs_response *response, const rs_cause *cause) {
  const rs_property *property = &in->actor->behavior->properties[response->index];
  float value = property_value(in, property, &response->cue.script);
  if (!rs_is_unset(value)) {
    in->changes.properties[response->index] = value;
    in->changes.pending = true;
  }
  rs_trace *trace = rs_trace_of(in);
  if (!rs_tell(in, rs_is_unset(value) ? "error" : "property", response->cue.origin, property->name, cause)) return;
  rs_datum datum = rs_datum_of(in, value);
  if (rs_is_unset(value)) {
    rs_with_why(trace, "the new value is not one of the property's \"values\", so it keeps its old one here");
  } else if (datum.is_text) {
    rs_with_text(trace, "value", datum.text);
  } else {
    rs_with_number(trace, "value", datum.number);
  }
}

void rs_change_tag(rs_instance *in, const rs_cue *cue) {
  const rs_map_entry *filter = rs_map_find(&in->actor->behavior->unknowns, cue->tag_filter);
  if (filter) in->machine.narrow[filter->value.number] = rs_truth(cue->adds_tag);
}

static void write_property(rs_instance *in, const rs_property *property, float value) {
  in->machine.narrow[property->place] = value;
  if (property->query && in->actor->scope.computes_calls) {
    rs_give_call(&in->machine, rs_str_of("query.property"), property->key, value);
  }
}

void rs_commit_changes(rs_instance *in) {
  const rs_behavior *behavior = in->actor->behavior;
  rs_changes *changes = &in->changes;
  if (!changes->pending) return;
  changes->pending = false;
  for (uint32_t i = 0; i < behavior->components.count; i++) {
    if (!changes->touched[i]) continue;
    changes->touched[i] = false;
    const rs_component *component = behavior->components.items[i];
    const rs_grant *grant = grant_in_force(changes, component);
    in->machine.narrow[component->presence] = rs_truth(grant);
    if (component->query) in->machine.narrow[component->query->place] = query_value(component, grant);
  }
  for (uint32_t i = 0; i < behavior->property_count; i++) {
    if (!rs_is_unset(changes->properties[i])) write_property(in, &behavior->properties[i], changes->properties[i]);
    changes->properties[i] = rs_unset();
  }
}

void rs_spawn(rs_instance *in) {
  const rs_behavior *behavior = in->actor->behavior;
  for (uint32_t i = 0; i < behavior->property_count; i++) {
    const rs_property *property = &behavior->properties[i];
    float value = property_value(in, property, &property->first);
    write_property(in, property, rs_is_unset(value) ? 0 : value);
    if (property->exists) in->machine.narrow[property->exists->place] = 1;
    in->changes.properties[i] = rs_unset();
  }
  if (behavior->groups.count > 0) place_group(&in->changes, behavior, 0, true);
  rs_commit_changes(in);
}
