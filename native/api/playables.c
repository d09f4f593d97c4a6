/* Finds what a project can simulate, whatever its format, and opens it. */
#include "api/simulation.h"

static rs_survey survey_playables(rs_engine *engine, rs_project *project, rs_str wanted) {
  rs_survey survey = {.sink.arena = &engine->scratch, .wanted = wanted};
  for (size_t i = 0; i < rs_format_count; i++) {
    const rs_format *format = rs_formats[i];
    uint32_t known = survey.playables.count;
    if (format->player) format->list_playables(&survey, rs_files_of(engine, project, format));
    for (uint32_t k = known; k < survey.playables.count; k++) survey.playables.items[k].format = format;
  }
  return survey;
}

rs_status rs_project_playables(rs_engine *engine, rs_handle handle) {
  rs_project *project = rs_begin_with_project(engine, handle);
  if (!project) return rs_end(engine, RS_BAD_CALL);
  rs_survey survey = survey_playables(engine, project, (rs_str){0});
  rs_writer *reply = &engine->reply;
  rs_write_open(reply, NULL, '[');
  for (uint32_t i = 0; i < survey.playables.count; i++) {
    const rs_playable *playable = &survey.playables.items[i];
    rs_write_open(reply, NULL, '{');
    rs_write_string(reply, "entity", playable->name);
    rs_write_string(reply, "player", rs_str_of(playable->format->player->name));
    if (playable->side) rs_write_string(reply, "side", rs_str_of(playable->side));
    rs_write_close(reply, '}');
  }
  rs_write_close(reply, ']');
  return rs_end_with_project(engine, project, RS_OK);
}

rs_status rs_list_players(rs_engine *engine) {
  rs_begin(engine);
  rs_writer *reply = &engine->reply;
  rs_write_open(reply, NULL, '[');
  for (size_t i = 0; i < rs_format_count; i++) {
    const rs_player_type *type = rs_formats[i]->player;
    if (!type) continue;
    rs_controls controls = {0};
    type->list_controls(&engine->scratch, &controls);
    rs_write_open(reply, NULL, '{');
    rs_write_string(reply, "name", rs_str_of(type->name));
    rs_write_controls(reply, &controls);
    rs_write_close(reply, '}');
  }
  rs_write_close(reply, ']');
  return rs_end(engine, RS_OK);
}

/* ---- Choosing ---- */

static rs_strs distinct_names(rs_arena *scratch, const rs_survey *survey) {
  rs_strs names = {0};
  rs_map seen = {0};
  for (uint32_t i = 0; i < survey->playables.count; i++) {
    rs_str name = survey->playables.items[i].name;
    if (!rs_map_put(scratch, &seen, name, survey)) RS_PUSH(scratch, &names, name);
  }
  return names;
}

static void refuse_name(rs_stage *stage, const rs_survey *survey, rs_strs names, rs_str name) {
  if (name.length > 0 || names.count == 0) rs_append_likely_causes(&stage->findings, survey, name);
  if (stage->findings.found.count > 0) {
    rs_refuse(stage, "What is to be simulated may be in a file that cannot be read");
  } else if (names.count == 0) {
    rs_refuse(stage, "There is nothing to simulate in these files");
    stage->remedy = rs_str_of("Give a whole pack, or the id of a controller or an animation in place of an entity");
  } else {
    rs_refuse(stage, name.length ? "No entity is named \"%.*s\"" : "Say which entity to simulate%.*s", RS_SHOW(name));
    stage->remedy = rs_help_with_name(stage->scratch, names, name, "entities");
  }
}

static const rs_playable *choose(rs_stage *stage, const rs_survey *survey, rs_str name, rs_str side) {
  rs_strs names = distinct_names(stage->scratch, survey);
  if (name.length == 0 && names.count == 1) name = names.items[0];
  const rs_playable *other_side = NULL;
  for (uint32_t i = 0; i < survey->playables.count; i++) {
    const rs_playable *playable = &survey->playables.items[i];
    if (!rs_str_equal(playable->name, name)) continue;
    if (side.length == 0 || !playable->side || rs_str_is(side, playable->side)) return playable;
    other_side = playable;
  }
  if (!other_side) {
    refuse_name(stage, survey, names, name);
    return NULL;
  }
  rs_append_likely_causes(&stage->findings, survey, name);
  rs_refuse(stage, "\"%.*s\" has no %.*s side in these files", RS_SHOW(name), RS_SHOW(side));
  stage->remedy = rs_str_format(stage->scratch, "Add the pack that has it, or choose the %s side", other_side->side);
  return NULL;
}

void rs_destroy_simulation(rs_object *object) {
  rs_playback *playback = &((rs_simulation *)object)->playback;
  if (playback->player && playback->type->release) playback->type->release(playback->player);
  rs_arena_release(&playback->stage.trace.arena);
  rs_arena_release(&playback->stage.arena);
}

rs_simulation *rs_open_simulation(rs_engine *engine, rs_project *project, rs_play_options options) {
  rs_survey survey = survey_playables(engine, project, options.entity);
  rs_arena arena = {.heap = &engine->heap};
  rs_simulation *simulation = engine->heap.failed ? NULL : RS_NEW(&arena, rs_simulation);
  if (!simulation) return NULL;
  simulation->object.destroy = rs_destroy_simulation;
  rs_playback *playback = &simulation->playback;
  rs_stage *stage = &playback->stage;
  *stage = (rs_stage){
      .arena = arena,
      .scratch = &engine->scratch,
      .trace = {.arena.heap = &engine->heap, .kept = options.traced, .tick = 1},
      .instances = options.instances,
      .seed = options.seed,
      .max_steps = engine->max_steps,
      .findings.arena = &engine->scratch,
  };
  const rs_playable *chosen = choose(stage, &survey, options.entity, options.side);
  if (chosen) {
    playback->type = chosen->format->player;
    playback->name = rs_str_copy(&stage->arena, chosen->name);
    playback->side = chosen->side;
    /* A rig's player knows only its own file; the others report all the broken files of their format. */
    rs_append_named_strays(&stage->findings, engine, project, chosen->format == &rs_rig_format ? NULL : chosen->format);
    playback->player = chosen->format->open_player(stage, chosen->source);
  }
  if (!engine->heap.failed) return simulation;
  rs_destroy_simulation(&simulation->object);
  return NULL;
}
