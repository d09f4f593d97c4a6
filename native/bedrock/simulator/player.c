/* The player of Bedrock entities: its instances, their inputs, and their tick. */
#include "bedrock/simulator/instance.h"
#include "bedrock/simulator/simulator.h"

typedef struct {
  const rs_actor *actor;
  rs_instance *instances;
  uint32_t count;
} player;

static const char OFFSCREEN[] = "offscreen";

static rs_instance *instance_of(void *self, uint32_t index) { return &((player *)self)->instances[index]; }

/* ---- Instances ---- */

static void release(void *self) {
  const player *p = self;
  for (uint32_t i = 0; i < p->count; i++) rs_machine_release(&p->instances[i].machine);
}

static void give_outside_variables(rs_instance *in, const rs_settings *settings) {
  for (uint32_t i = 0; settings && i < settings->variables.count; i++) {
    rs_outside_variable variable = settings->variables.items[i];
    rs_sink unheard = {.arena = in->stage->scratch, .source = &(rs_source){.text = variable.name}};
    int32_t index = rs_machine_input(&in->machine, &unheard, variable.name);
    if (index < 0) continue;
    rs_give(&in->machine, (uint32_t)index,
            variable.value->type == RS_JSON_STRING ? rs_machine_string(&in->machine, rs_json_text(variable.value))
                                                   : rs_json_float(variable.value, 0));
  }
}

/* `in` has what all instances share. */
static void open_instance(rs_instance *in, uint32_t index, const rs_settings *settings) {
  const rs_actor *actor = in->actor;
  const rs_behavior *behavior = actor->behavior;
  rs_stage *stage = in->stage;
  rs_arena *arena = &stage->arena;
  rs_machine *machine = &in->machine;
  if (!rs_machine_init(machine, &actor->scope, arena->heap, stage->seed, stage->max_steps)) return;
  rs_machine_start(machine, false);
  machine->watcher = (rs_watcher){rs_report_fault, in, RS_NEW_ARRAY(arena, bool, actor->scope.program_count)};
  in->seed = rs_mix(machine->seed, index);
  in->cells = RS_NEW_ARRAY(arena, rs_cell, actor->cells);
  in->blended = RS_NEW_ARRAY(arena, float, actor->pose_floats);
  in->complained = RS_NEW_ARRAY(arena, bool, rs_count_complaints(actor));
  in->changes.stamps = RS_NEW_ARRAY(arena, uint32_t, behavior->groups.count);
  in->changes.touched = RS_NEW_ARRAY(arena, bool, behavior->components.count);
  in->changes.properties = RS_NEW_ARRAY(arena, float, behavior->property_count);
  if (arena->heap->failed) return;
  memcpy(in->blended, actor->rest_pose, actor->pose_floats * sizeof(float));
  for (rs_answer answer = 0; answer < RS_ANSWERS; answer++) {
    in->answers[answer] = actor->answers[answer] ? &machine->narrow[actor->answers[answer]->place] : &in->unheard;
  }
  give_outside_variables(in, settings);
  stage->trace.instance = index;
  rs_spawn(in);
}

void *rs_open_bedrock_player(rs_stage *stage, const rs_stack *stack, const rs_definition *entity) {
  rs_arena *arena = &stage->arena;
  const rs_actor *actor = rs_compile_actor(stage, stack, entity);
  player *p = actor ? RS_NEW(arena, player) : NULL;
  if (!p) return NULL;
  *p = (player){.actor = actor, .instances = RS_NEW_ARRAY(arena, rs_instance, stage->instances)};
  rs_instance shared = {
      .actor = actor,
      .stage = stage,
      .spare_poses = RS_NEW_ARRAY(arena, float, (size_t)actor->height * actor->pose_floats),
      .reads = RS_NEW_ARRAY(arena, float, actor->scope.slots.count),
  };
  for (; p->count < stage->instances && !arena->heap->failed; p->count++) {
    p->instances[p->count] = shared;
    open_instance(&p->instances[p->count], p->count, entity->document->file.settings);
  }
  return p;
}

/* ---- Inputs and actions ---- */

static void list_controls(rs_arena *arena, rs_controls *controls) {
  static const char *const INPUTS[][2] = {
      {"q.NAME, v.NAME", "any query or variable; a run lists those that its entity reads"},
      {"filter('TEST')", "1 or 0, for a filter of an event that the trace shows as skipped"},
      {OFFSCREEN, "1 while the entity is not in view, on the client"},
  };
  for (size_t i = 0; i < RS_COUNT(INPUTS); i++) {
    RS_PUSH(arena, &controls->inputs, (rs_control){.name = rs_str_of(INPUTS[i][0]), .help = rs_str_of(INPUTS[i][1])});
  }
  rs_list_actions(arena, controls, NULL);
}

static bool refuse_among(rs_stage *stage, rs_strs names, rs_str name, const char *otherwise) {
  rs_speller speller = {.word = name};
  rs_speller_offer_all(&speller, names.items, names.count);
  for (uint32_t i = 0; i < names.count && speller.best.length == 0; i++) {
    rs_str unprefixed = names.items[i];
    rs_str_split(&unprefixed, ':');
    if (rs_str_equal(unprefixed, name)) speller.best = names.items[i];
  }
  return rs_refuse_with(stage, &speller, otherwise);
}

static bool set_filter(rs_instance *in, rs_str name, bool holds) {
  const rs_behavior *behavior = in->actor->behavior;
  const rs_map_entry *entry = rs_map_find(&behavior->unknowns, name);
  if (entry) in->machine.narrow[entry->value.number] = rs_truth(holds);
  if (entry) return true;
  rs_refuse(in->stage, "No event of this entity has the unknown %.*s", RS_SHOW(name));
  return refuse_among(in->stage, behavior->unknown_names, name, "Write it as the trace does");
}

/* -1 after rs_refuse. */
static int32_t find_input(rs_instance *in, rs_str name) {
  rs_machine *machine = &in->machine;
  for (uint32_t i = 0; i < machine->inputs.count; i++) {
    if (rs_str_equal(machine->inputs.items[i].name, name)) return (int32_t)i;
  }
  rs_source source = {.text = name};
  rs_sink sink = {.arena = in->stage->scratch, .source = &source};
  int32_t index = rs_machine_input(machine, &sink, name);
  if (index < 0 && sink.found.count > 0) {
    rs_refuse(in->stage, "Cannot set \"%.*s\": %.*s", RS_SHOW(name), RS_WHOLE(sink.found.items->message));
    in->stage->remedy = sink.found.items->help;
  }
  if (index >= 0 && !rs_is_read(machine, &machine->inputs.items[index])) {
    rs_notice(in->stage, "unused", "%.*s is given, but nothing on this side reads it", RS_SHOW(name));
  }
  return index;
}

static bool set(void *self, uint32_t instance, rs_str name, rs_datum value) {
  rs_instance *in = instance_of(self, instance);
  bool is_filter = rs_str_has_prefix(name, "filter(");
  if (is_filter || rs_str_is(name, OFFSCREEN)) {
    if (value.is_text) return rs_refuse(in->stage, "%.*s must be 1 or 0", RS_SHOW(name));
    if (is_filter) return set_filter(in, name, value.number != 0);
    in->offscreen = in->actor->client && value.number != 0;
    return true;
  }
  int32_t index = find_input(in, name);
  if (index < 0) return false;
  rs_give(&in->machine, (uint32_t)index, value.is_text ? rs_machine_string(&in->machine, value.text) : value.number);
  const rs_slot *slot = in->machine.inputs.items[index].slot;
  for (rs_answer answer = 0; slot && answer < RS_ANSWERS; answer++) {
    if (slot == in->actor->answers[answer]) in->answers[answer] = &in->unheard;
  }
  if (slot && rs_str_is(slot->name, RS_ALIVE)) rs_withdraw_notices(in->stage, RS_NOT_ALIVE);
  return true;
}

/* The game saves components and properties, and nothing of the animations. */
static void reload(rs_instance *in) {
  const rs_scope *scope = &in->actor->scope;
  rs_machine *machine = &in->machine;
  in->age = 0;
  for (uint32_t i = 0; i < in->actor->cells; i++) in->cells[i].started = false;
  for (uint32_t i = 0; i < scope->slots.count; i++) {
    const rs_slot *slot = scope->slots.items[i];
    if (slot->written && !slot->remote) machine->narrow[slot->place] = rs_slot_first_value(slot);
  }
  for (uint32_t i = 0; i < machine->inputs.count; i++) {
    rs_named_input *input = &machine->inputs.items[i];
    if (input->slot && input->slot->written) input->given = false;
  }
}

static bool fire_event(rs_instance *in, rs_str name) {
  const rs_behavior *behavior = in->actor->behavior;
  const rs_behavior_event *event = rs_map_get(&behavior->events, name);
  if (!event) {
    rs_refuse(in->stage, "The entity has no event \"%.*s\"", RS_SHOW(name));
    return refuse_among(in->stage, behavior->event_names, name, "Name a key of \"events\" in its behavior pack");
  }
  if (rs_tell(in, "trigger", event->origin, event->name, NULL)) {
    rs_with_why(rs_trace_of(in), "it is fired from outside");
  }
  rs_send_event(in, &(rs_cue){.origin = event->origin, .event_name = event->name, .event = event});
  rs_commit_changes(in);
  if (rs_str_is(name, RS_SPAWN_EVENT)) rs_withdraw_notices(in->stage, RS_NOT_SPAWNED);
  return true;
}

static bool act(void *self, uint32_t instance, rs_str step) {
  rs_instance *in = instance_of(self, instance);
  rs_str name = step;
  if (rs_str_is(rs_str_split(&name, ' '), "event") && name.length > 0) return fire_event(in, rs_str_trim(name));
  if (rs_str_is(step, RS_RELOAD)) {
    reload(in);
    return true;
  }
  rs_refuse(in->stage, "\"%.*s\" is not an action of a Bedrock entity", RS_SHOW(step));
  return rs_refuse_with(in->stage, NULL, "Write \"event NAME\" or \"" RS_RELOAD "\"");
}

/* ---- The tick ---- */

/* The script sees the inputs of the first tick, and a variable among them wins over the value that it gives. */
static void initialize(rs_instance *in) {
  rs_machine *machine = &in->machine;
  rs_evaluate_script(in, &in->actor->initialize);
  for (uint32_t i = 0; i < machine->inputs.count; i++) {
    const rs_named_input *input = &machine->inputs.items[i];
    if (input->given && input->slot && input->slot->written && !input->indirect) rs_give(machine, i, input->value);
  }
}

static void animate(rs_instance *in) {
  const rs_actor *actor = in->actor;
  bool moves = !in->offscreen || rs_evaluate_script(in, &actor->keeps_bones) != 0;
  if (!moves && rs_evaluate_script(in, &actor->keeps_effects) == 0) return;
  rs_evaluate_script(in, &actor->pre_animation);
  in->pose = moves && actor->pose_floats > 0 ? in->blended : NULL;
  if (in->pose) memcpy(in->pose, actor->rest_pose, actor->pose_floats * sizeof(float));
  rs_play_list(in, actor->plays, in->cells, 1, 0);
}

static void tick(void *self, uint32_t instance) {
  rs_instance *in = instance_of(self, instance);
  in->ticks++;
  in->age++;
  *in->answers[RS_LIFE_TIME] = rs_seconds_of((rs_micros)in->age * RS_TICK);
  *in->answers[RS_DELTA_TIME] = rs_seconds_of(RS_TICK);
  if (in->age == 1) initialize(in);
  animate(in);
  rs_commit_changes(in);
  if (in->changes.queued == 0) return;
  rs_run_queue(in);
  rs_commit_changes(in);
}

/* Huge weights can make sums overflow. */
static void write_pose(void *self, uint32_t instance, float *pose) {
  rs_instance *in = instance_of(self, instance);
  rs_settle(&in->machine, in->blended, pose, in->actor->pose_floats);
}

static void list_activities(void *self, uint32_t instance, rs_arena *arena, rs_activities *activities) {
  rs_list_playing(instance_of(self, instance), arena, activities);
}

static void describe(void *self, rs_writer *writer) { rs_write_raw(writer, "graphs", ((player *)self)->actor->graphs); }

static void write_state(void *self, uint32_t instance, rs_writer *writer) {
  const rs_instance *in = instance_of(self, instance);
  const rs_scope *scope = &in->actor->scope;
  rs_write_open(writer, "values", '{');
  for (uint32_t i = 0; i < scope->slots.count; i++) {
    const rs_slot *slot = scope->slots.items[i];
    if (slot->remote || slot->members || rs_str_has_prefix(slot->name, "temp.")) continue;
    float value = in->machine.narrow[slot->place];
    if (!rs_is_unset(value)) rs_write_datum(writer, slot->name, rs_datum_of(in, value));
  }
  rs_write_close(writer, '}');
}

static const rs_event_form EVENTS[] = {
    {"enter", "state controller from", false},
    {"exit", "state controller", true},
    {"restart", "state controller", false},
    {"command", "text animation controller state event", false},
    {"event", "text animation controller state", false},
    {"molang", "text animation controller state", false},
    {"sound", "text id animation controller state", false},
    {"particle", "text id animation controller state", false},
    {"trigger", "text event", true},
    {"chance", "text event", true},
    {"add", "text event", false},
    {"remove", "text event", false},
    {"property", "text value event", false},
    {"skipped", "text animation controller state event", true},
    {"error", "text event", false},
};

const rs_player_type rs_bedrock_player = {
    .name = "bedrock",
    .events = EVENTS,
    .event_count = RS_COUNT(EVENTS),
    .list_controls = list_controls,
    .set = set,
    .act = act,
    .tick = tick,
    .pose = write_pose,
    .list_activities = list_activities,
    .describe = describe,
    .write_state = write_state,
    .release = release,
};
