/* Joins the rig player to the simulator. */
#include "clip/clip.h"
#include "rig/player/playing.h"

static const rs_event_form EVENTS[] = {
    {"frame", "animation frame", true},
    {"variant", "text animation frame", false},
    {"texture_slot", "text slot texture animation frame", false},
    {"command", "text node animation frame", false},
    {"conflict", "text node animation other", false},
    {"skipped", "text node animation frame", false},
    {"error", "text node animation frame", false},
};

static void list_controls(rs_arena *arena, rs_controls *controls) {
  rs_control condition = {rs_str_of("CONDITION"),
                          rs_str_of("whether a keyframe's execute condition, as written, is met"),
                          RS_TAKES_FLAG,
                          {0}};
  rs_control molang = {.name = rs_str_of("q.NAME, v.NAME"),
                       .help = rs_str_of("what the Molang of keyframes reads, for the whole run")};
  RS_PUSH(arena, &controls->inputs, condition);
  RS_PUSH(arena, &controls->inputs, molang);
  rs_list_calls(arena, controls);
}

static bool set(void *player, uint32_t instance, rs_str name, rs_datum value) {
  rs_played_rig *rig = player;
  rs_speller speller = {.word = name};
  for (uint32_t i = 0; i < rig->conditions.count; i++) {
    rs_speller_offer(&speller, rig->conditions.items[i]);
    if (!rs_str_equal(rig->conditions.items[i], name)) continue;
    if (value.is_text) return rs_refuse(rig->stage, "A condition is 1 when it is met, and 0 when it is not");
    rig->instances[instance].conditions[i] = value.number != 0;
    return true;
  }
  /* When all instances are given a value, the first has baked it for the others. */
  if (instance > 0 && rs_was_given_last(rig, name, value)) return true;
  const rs_rig *source = rs_read_again(rig);
  if (source && rs_rig_reads(rig->stage->scratch, source, (rs_bake_input){.name = name})) {
    return rs_give_to_molang(rig, source, name, value);
  }
  rs_refuse(rig->stage, "No keyframe of the rig has the condition or reads the name \"%.*s\"", RS_SHOW(name));
  return rs_refuse_with(rig->stage, &speller,
                        "A rig's inputs are the execute conditions of its keyframes, as they are written, and the "
                        "queries and variables of their Molang");
}

static bool act(void *player, uint32_t instance, rs_str step) {
  const rs_played_rig *rig = player;
  rs_rig_call call;
  if (!rs_read_step(rig, step, &call)) return false;
  rs_do_call(rig, &rig->instances[instance], &call);
  return true;
}

static void tick(void *player, uint32_t instance) {
  const rs_played_rig *rig = player;
  rs_tick_rig(rig, &rig->instances[instance]);
}

/* As on the server: a tween has its target at once, and it is the client that blends. */
static void pose(void *player, uint32_t instance, float *floats) {
  const rs_played_rig *rig = player;
  const rs_rig_instance *it = &rig->instances[instance];
  for (uint32_t node = 0; node < rig->nodes.count; node++) {
    uint32_t index = it->posed_by[node];
    const rs_played_animation *animation = index == RS_NO_INDEX ? NULL : &rig->animations.items[index];
    if (!animation || animation->tracks[node] == RS_NO_INDEX) continue;
    size_t sample = (size_t)it->animations[index].shown * animation->track_count + animation->tracks[node];
    memcpy(floats + (size_t)rig->nodes.items[node].bone * RS_POSE_FLOATS, animation->samples + sample * RS_POSE_FLOATS,
           RS_POSE_FLOATS * sizeof *floats);
  }
}

static float seconds(int64_t ticks) { return (float)ticks / RS_TICKS_PER_SECOND; }

static void list_activities(void *player, uint32_t instance, rs_arena *arena, rs_activities *activities) {
  const rs_played_rig *rig = player;
  const rs_rig_instance *it = &rig->instances[instance];
  for (uint32_t i = 0; i < rig->animations.count; i++) {
    const rs_track_state *state = &it->animations[i];
    if (!state->ran && !state->playing && !(it->tweened && it->sought == i)) continue;
    /* A tween's weight is how far the client has blended. */
    float weight = it->tweened && it->tween > 0 ? 1 - (float)it->tween / (float)it->tween_length : 1;
    RS_PUSH(arena, activities,
            (rs_activity){"clip", rs_str_of("animations"), rig->animations.items[i].name, seconds(state->shown), weight,
                          state->take});
  }
  if (it->removed || rig->variants.count < 2) return;
  float time = seconds((int64_t)rig->stage->trace.tick + 1 - it->variant_tick);
  RS_PUSH(arena, activities,
          (rs_activity){"state", rs_str_of("variant"), rig->variants.items[it->variant].name, time, 1, 0});
}

static void write_place(const rs_transformation *place, rs_writer *writer) {
  rs_write_open(writer, "matrix", '[');
  for (int i = 0; i < 16; i++) {
    rs_write_float(writer, NULL, i < 12 ? place->matrix.rows[i / 4][i % 4] : (float)(i == 15));
  }
  rs_write_close(writer, ']');
  rs_write_bool(writer, "snaps", place->snaps);
}

/* `surface` is the node's first, and is left at the next node's. */
static void write_node(const rs_played_rig *rig, const rs_rig_instance *it, uint32_t node, uint32_t *surface,
                       rs_writer *writer) {
  uint32_t animation = it->posed_by[node];
  rs_write_key(writer, rig->nodes.items[node].name);
  rs_write_open(writer, NULL, '{');
  const rs_transformation *frame = rig->rest;
  if (animation != RS_NO_INDEX) {
    rs_write_string(writer, "animation", rig->animations.items[animation].name);
    rs_write_integer(writer, "frame", it->animations[animation].shown);
    frame = rig->animations.items[animation].places + (size_t)it->animations[animation].shown * rig->nodes.count;
  }
  write_place(&frame[node], writer);
  if (rs_is_display(rig->nodes.items[node].kind)) {
    rs_write_string(writer, "config", rig->variants.items[it->configs[node]].name);
  }
  if (rig->nodes.items[node].kind == RS_RIG_BONE) {
    rs_write_open(writer, "textures", '{');
    for (; *surface < rig->surfaces.count && rig->surfaces.items[*surface].node == node; ++*surface) {
      const rs_played_slot *slot = &rig->slots.items[rig->surfaces.items[*surface].slot];
      rs_write_key(writer, slot->name);
      rs_write_string(writer, NULL, slot->textures.items[it->choices[*surface]]);
    }
    rs_write_close(writer, '}');
  }
  rs_write_close(writer, '}');
}

static void write_state(void *player, uint32_t instance, rs_writer *writer) {
  const rs_played_rig *rig = player;
  const rs_rig_instance *it = &rig->instances[instance];
  rs_write_bool(writer, "removed", it->removed);
  rs_write_integer(writer, "tween", it->tween);
  rs_write_open(writer, "animations", '{');
  for (uint32_t i = 0; i < rig->animations.count; i++) {
    rs_write_key(writer, rig->animations.items[i].name);
    rs_write_open(writer, NULL, '{');
    rs_write_bool(writer, "playing", it->animations[i].playing);
    rs_write_integer(writer, "frame", it->animations[i].frame);
    rs_write_close(writer, '}');
  }
  rs_write_close(writer, '}');
  rs_write_open(writer, "nodes", '{');
  for (uint32_t node = 0, surface = 0; node < rig->nodes.count; node++) {
    if (rs_is_in_game(rig->nodes.items[node].kind)) write_node(rig, it, node, &surface, writer);
  }
  rs_write_close(writer, '}');
}

static void release(void *player) { rs_arena_release(&((rs_played_rig *)player)->frames); }

const rs_player_type rs_rig_player = {
    .name = "rig",
    .events = EVENTS,
    .event_count = RS_COUNT(EVENTS),
    .list_controls = list_controls,
    .set = set,
    .act = act,
    .tick = tick,
    .pose = pose,
    .list_activities = list_activities,
    .write_state = write_state,
    .release = release,
};
