/* Prepares the export of one rig, has each part write its files, and reports what the rig costs in the game. */
#include "rig/commands.h"
#include "rig/datapack/packer.h"

rs_datapack rs_begin_datapack(rs_output *output, const rs_java_version *version) {
  rs_output_pack data = {RS_DATA_PACK, "datapack/", version, rs_str_of("Functions of animated rigs"), {0}};
  rs_output_pack assets = {RS_RESOURCE_PACK, "resourcepack/", version, rs_str_of("Models of animated rigs"), {0}};
  rs_datapack pack = {.output = output, .data = rs_output_add_pack(output, data)};
  pack.assets = rs_output_add_pack(output, assets);
  return pack;
}

/* ---- Preparing ---- */

static void name_rig(rs_packer *p) {
  const rs_rig_settings *settings = &p->rig->settings;
  rs_str path = settings->id;
  rs_str space = rs_str_split(&path, ':');
  p->id = rs_text(p, "%.*s", RS_WHOLE(settings->id));
  p->space = rs_text(p, "%.*s", RS_WHOLE(space));
  p->path = rs_text(p, "%.*s", RS_WHOLE(path));
  char *tag = RS_NEW_ARRAY(p->arena, char, settings->id.length + 1);
  for (uint32_t i = 0; tag && i < settings->id.length; i++) {
    tag[i] = (char)(rs_is_word(settings->id.text[i]) ? settings->id.text[i] : '.');
  }
  p->tag = tag ? tag : "";
  rs_str former = rs_former_id(p->arena, p->rig);
  if (former.length > 0) p->former_id = rs_text(p, "%.*s", RS_WHOLE(former));
}

static const char *name_of(const rs_packer *p, rs_rig_name name) { return rs_text(p, "%.*s", RS_WHOLE(name.path)); }

static void sort_nodes(rs_packer *p) {
  const rs_rig *rig = p->rig;
  for (uint32_t i = 0; i < rig->node_count; i++) {
    p->names[i] = name_of(p, rig->nodes[i].name);
    if (rs_is_display(rig->nodes[i].kind)) RS_PUSH(p->arena, &p->displays, i);
    if (rs_is_placed(rig->nodes[i].kind)) RS_PUSH(p->arena, &p->placed, i);
    p->slots[i] = rs_slots_shown_by(p->arena, &rig->nodes[i]);
  }
  p->group_size = 4;
  while (p->group_size * p->group_size < p->displays.count) p->group_size++;
}

static uint32_t count_parts(const rs_packer *p) {
  uint32_t entities = p->displays.count;
  for (uint32_t i = 0; i < p->placed.count; i++) entities += rs_entity_type(p, p->placed.items[i]) != NULL;
  return entities;
}

/* Not a finding of the check, since every new project begins like this. */
static void check_not_empty(const rs_packer *p) {
  if (count_parts(p) > 0) return;
  const rs_json *outliner = rs_json_get(p->rig->json, "outliner");
  rs_report(p->sink, RS_RULE_EMPTY_RIG, rs_json_head(outliner ? outliner : p->rig->json),
            "This rig has nothing to show, so summoning it gives only an invisible root");
  rs_help(p->sink, "A group is shown if it directly holds a cube that has a texture, and the export of both is on");
}

/* False when there is no memory, or when an animation cannot be baked. */
static bool prepare(rs_packer *p, rs_bake_options options) {
  const rs_rig *rig = p->rig;
  rs_arena *arena = p->arena;
  p->names = RS_NEW_ARRAY(arena, const char *, rig->node_count);
  p->slots = RS_NEW_ARRAY(arena, rs_indexes, rig->node_count);
  p->snapping = RS_NEW_ARRAY(arena, bool, rig->node_count);
  p->varying = RS_NEW_ARRAY(arena, uint32_t, rig->node_count);
  p->variant_names = RS_NEW_ARRAY(arena, const char *, rig->variants.count);
  p->variant_costs = RS_NEW_ARRAY(arena, uint32_t, rig->variants.count);
  p->slot_costs = RS_NEW_ARRAY(arena, uint32_t, rig->slots.count);
  p->animation_names = RS_NEW_ARRAY(arena, const char *, rig->animations.count);
  p->animation_costs = RS_NEW_ARRAY(arena, rs_animation_cost, rig->animations.count);
  p->timelines = RS_NEW_ARRAY(arena, rs_timeline, rig->animations.count);
  rs_baked_animation rest;
  if (!rs_bake_rest(arena, rig, &rest) || arena->heap->failed) return false;
  p->rest = rest.transformations;
  name_rig(p);
  sort_nodes(p);
  check_not_empty(p);
  for (uint32_t i = 0; i < rig->variants.count; i++) p->variant_names[i] = name_of(p, rig->variants.items[i].name);
  bool baked = true;
  for (uint32_t i = 0; i < rig->animations.count; i++) {
    p->animation_names[i] = name_of(p, rig->animations.items[i].name);
    baked &= rs_make_timeline(p->sink, arena, rig, &rig->animations.items[i], options, &p->timelines[i]);
  }
  return baked && !arena->heap->failed;
}

/* ---- The report ---- */

static void report_animation(const rs_packer *p, uint32_t index, rs_writer *report) {
  const rs_rig_animation *animation = &p->rig->animations.items[index];
  const rs_animation_cost *cost = &p->animation_costs[index];
  const rs_timeline *timeline = &p->timelines[index];
  uint32_t last = animation->last_frame;
  bool wraps = animation->clip.loop == RS_PLAY_LOOP && animation->loop_delay == 0;
  uint32_t shown = wraps ? last : last + 1;
  uint32_t in_full = rs_write_cost(p, timeline->included);
  uint32_t most = 0;
  uint64_t total = 0;
  for (uint32_t frame = 0; frame < shown; frame++) {
    uint32_t commands = p->idle_cost + cost->own + cost->load + cost->effects[frame] +
                        rs_write_cost(p, rs_timeline_frame(timeline, frame));
    if (frame == last && animation->clip.loop == RS_PLAY_ONCE) commands += cost->at_end + cost->load + in_full;
    if (frame == 0 && wraps) commands += cost->at_end + cost->effects[last];
    total += commands;
    if (commands > most) most = commands;
  }
  rs_write_open(report, NULL, '{');
  rs_write_string(report, "name", animation->name.path);
  rs_write_count(report, "frames", last + 1);
  rs_write_count(report, "averageCommands", shown ? (uint32_t)((total + shown - 1) / shown) : 0);
  rs_write_count(report, "mostCommands", most);
  rs_write_close(report, '}');
}

static void report_rig(const rs_packer *p) {
  rs_writer *report = &p->output->report;
  rs_write_open(report, NULL, '{');
  rs_write_string(report, "id", rs_str_of(p->id));
  if (p->former_id) rs_write_string(report, "formerId", rs_str_of(p->former_id));
  rs_write_string(report, "file", p->rig->source->path);
  rs_write_count(report, "entities", 1 + rs_needs_marker(p) + count_parts(p));
  rs_write_count(report, "idleCommands", p->idle_cost);
  rs_write_open(report, "animations", '[');
  for (uint32_t i = 0; i < p->rig->animations.count; i++) report_animation(p, i, report);
  rs_write_close(report, ']');
  rs_write_close(report, '}');
}

void rs_add_to_datapack(const rs_datapack *pack, rs_sink *sink, const rs_rig *rig) {
  rs_arena arena = {.heap = sink->arena->heap};
  rs_packer p = {.arena = &arena, .sink = sink, .output = pack->output, .data = pack->data, .assets = pack->assets};
  rs_text_buffers buffers = {.format.heap = arena.heap};
  p.buffers = &buffers;
  p.rig = rig;
  p.version = pack->data->version;
  if (prepare(&p, pack->bake)) {
    rs_output_begin_source(p.output, RS_TEXT(&p, "rig <id>"));
    rs_pack_models(&p, pack->images);
    /* In this order: frames need the costs of the looks, and the write functions need to know which nodes snap. */
    rs_pack_looks(&p);
    rs_pack_playback(&p);
    rs_pack_poses(&p);
    rs_pack_ticking(&p);
    rs_pack_summon(&p);
    rs_pack_access(&p);
    if (!arena.heap->failed) report_rig(&p);
  }
  rs_writer_release(&buffers.format);
  rs_arena_release(&arena);
}

void rs_add_global_functions(const rs_datapack *pack) {
  rs_output_add_file(pack->output, pack->data,
                     rs_str_of("data/animated_java/function/global/remove/everything.mcfunction"),
                     rs_str_of("kill @e[tag=aj.global.entity]\n"));
}
