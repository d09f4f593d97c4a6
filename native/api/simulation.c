/* Steps a simulation, and tells what it did. */
#include "api/simulation.h"

#include "clip/clip.h"

static rs_status refuse(rs_engine *engine, const rs_stage *stage) {
  return rs_fail(engine, RS_BAD_CALL, stage->refusal, stage->remedy, NULL);
}

bool rs_check_side(rs_engine *engine, rs_str side) {
  if (side.length == 0 || rs_str_is(side, "server") || rs_str_is(side, "client")) return true;
  rs_bad_call(engine, "The side must be \"server\" or \"client\"");
  return false;
}

static rs_status open_simulation(rs_engine *engine, rs_project *project, rs_play_options options) {
  if (options.instances == 0 || options.instances > RS_MOST_INSTANCES) {
    return rs_bad_call(engine, "A simulation has from one to a million instances");
  }
  if (!rs_check_side(engine, options.side)) return RS_BAD_CALL;
  rs_simulation *simulation = rs_open_simulation(engine, project, options);
  if (!simulation) return RS_NO_MEMORY;
  rs_stage *stage = &simulation->playback.stage;
  if (!simulation->playback.player) {
    rs_status status = rs_has_errors(&stage->findings, 0)
                           ? rs_fail(engine, RS_BAD_CONTENT, stage->refusal, stage->remedy, &stage->findings.found)
                           : refuse(engine, stage);
    rs_destroy_simulation(&simulation->object);
    return status;
  }
  rs_write_diagnostics(&engine->reply, NULL, &engine->scratch, stage->findings.found);
  simulation->findings = rs_str_copy(&stage->arena, rs_written(&engine->reply));
  rs_writer_clear(&engine->reply);
  return rs_adopt(engine, &simulation->object);
}

rs_status rs_simulation_open(rs_engine *engine, rs_handle handle, const char *entity, const char *side, uint32_t seed,
                             uint32_t instances, uint32_t flags) {
  rs_project *project = rs_begin_with_project(engine, handle);
  if (!project) return rs_end(engine, RS_BAD_CALL);
  rs_play_options options = {rs_str_of(entity), rs_str_of(side), seed, instances, flags & RS_KEEP_TRACE};
  return rs_end_with_project(engine, project, open_simulation(engine, project, options));
}

/* Begins a call. NULL, with a failure in the reply, unless the simulation is whole and has that instance. */
static rs_simulation *begin(rs_engine *engine, rs_handle handle, uint32_t instance) {
  rs_begin(engine);
  rs_simulation *simulation = (rs_simulation *)rs_lookup(engine, handle, rs_destroy_simulation);
  if (!simulation) return NULL;
  if (simulation->spoilt) {
    rs_bad_call(engine, "This simulation ran out of memory, and cannot go on");
  } else if (instance != RS_EVERY_INSTANCE && instance >= simulation->playback.stage.instances) {
    rs_bad_call(engine, "The simulation has no such instance");
  } else {
    return simulation;
  }
  return NULL;
}

/* Ends a call that changes a simulation, and returns its ticks so far. */
static rs_status end_change(rs_engine *engine, rs_simulation *simulation, bool taken) {
  /* A change that fails for want of memory gives no reason, and an earlier one is gone with its call's scratch. */
  if (!taken && !engine->heap.failed) refuse(engine, &simulation->playback.stage);
  simulation->spoilt = engine->heap.failed;
  return rs_end(engine, taken ? (rs_status)simulation->playback.ticks : RS_BAD_CALL);
}

rs_status rs_simulation_set_number(rs_engine *engine, rs_handle handle, uint32_t instance, const char *name,
                                   double value) {
  rs_simulation *simulation = begin(engine, handle, instance);
  if (!simulation) return rs_end(engine, RS_BAD_CALL);
  rs_playback *playback = &simulation->playback;
  return end_change(engine, simulation,
                    fabs(value) <= (double)FLT_MAX
                        ? rs_playback_set(playback, instance, rs_str_of(name), rs_number_datum((float)value))
                        : rs_refuse(&playback->stage, "%.*s must be a finite number", RS_SHOW(rs_str_of(name))));
}

rs_status rs_simulation_set_text(rs_engine *engine, rs_handle handle, uint32_t instance, const char *name,
                                 const char *value) {
  rs_simulation *simulation = begin(engine, handle, instance);
  if (!simulation) return rs_end(engine, RS_BAD_CALL);
  return end_change(engine, simulation,
                    rs_playback_set(&simulation->playback, instance, rs_str_of(name), rs_text_datum(rs_str_of(value))));
}

rs_status rs_simulation_do(rs_engine *engine, rs_handle handle, uint32_t instance, const char *action) {
  rs_simulation *simulation = begin(engine, handle, instance);
  if (!simulation) return rs_end(engine, RS_BAD_CALL);
  return end_change(engine, simulation, rs_playback_do(&simulation->playback, instance, rs_str_of(action)));
}

rs_status rs_simulation_step(rs_engine *engine, rs_handle handle, uint32_t ticks) {
  rs_simulation *simulation = begin(engine, handle, RS_EVERY_INSTANCE);
  if (!simulation) return rs_end(engine, RS_BAD_CALL);
  return end_change(engine, simulation, rs_playback_advance(&simulation->playback, ticks));
}

/* ---- Reading ---- */

rs_status rs_simulation_describe(rs_engine *engine, rs_handle handle) {
  const rs_simulation *simulation = begin(engine, handle, RS_EVERY_INSTANCE);
  if (!simulation) return rs_end(engine, RS_BAD_CALL);
  const rs_playback *playback = &simulation->playback;
  rs_writer *reply = &engine->reply;
  rs_write_open(reply, NULL, '{');
  rs_write_string(reply, "entity", playback->name);
  rs_write_string(reply, "player", rs_str_of(playback->type->name));
  if (playback->side) rs_write_string(reply, "side", rs_str_of(playback->side));
  rs_write_count(reply, "seed", playback->stage.seed);
  rs_write_count(reply, "instances", playback->stage.instances);
  rs_write_open(reply, "bones", '[');
  for (uint32_t i = 0; i < playback->stage.bones.count; i++) {
    rs_write_string(reply, NULL, playback->stage.bones.items[i]);
  }
  rs_write_close(reply, ']');
  rs_write_controls(reply, &playback->stage.controls);
  rs_write_raw(reply, "diagnostics", simulation->findings);
  if (playback->type->describe) playback->type->describe(playback->player, reply);
  rs_write_close(reply, '}');
  return rs_end(engine, RS_OK);
}

rs_status rs_simulation_pose(rs_engine *engine, rs_handle handle, uint32_t instance, float *poses,
                             uint32_t pose_floats) {
  const rs_simulation *simulation = begin(engine, handle, instance);
  if (!simulation) return rs_end(engine, RS_BAD_CALL);
  const rs_playback *playback = &simulation->playback;
  bool every = instance == RS_EVERY_INSTANCE;
  uint32_t count = every ? playback->stage.instances : 1;
  size_t each = (size_t)playback->stage.bones.count * RS_POSE_FLOATS;
  if ((uint64_t)count * each != pose_floats) {
    return rs_end(engine, rs_bad_call(engine, "A pose needs nine floats for each bone"));
  }
  for (uint32_t i = 0; i < pose_floats; i++) poses[i] = rs_rest_value((rs_channel)(i % RS_POSE_FLOATS / 3));
  for (uint32_t i = 0; i < count && each > 0; i++) {
    playback->type->pose(playback->player, every ? i : instance, poses + i * each);
  }
  return rs_end(engine, RS_OK);
}

rs_status rs_simulation_find_bone(rs_engine *engine, rs_handle handle, const char *name) {
  const rs_simulation *simulation = begin(engine, handle, RS_EVERY_INSTANCE);
  if (!simulation) return rs_end(engine, RS_BAD_CALL);
  const rs_playback *playback = &simulation->playback;
  rs_strs bones = playback->stage.bones;
  rs_str wanted = playback->type->bone_name ? playback->type->bone_name(rs_str_of(name)) : rs_str_of(name);
  uint32_t index = 0;
  while (index < bones.count && !rs_str_equal_any_case(bones.items[index], wanted)) index++;
  return rs_end(engine, (rs_status)index);
}

static void write_activity(rs_writer *reply, const rs_activity *activity) {
  rs_write_string(reply, "kind", rs_str_of(activity->kind));
  rs_write_string(reply, "lane", activity->lane);
  rs_write_string(reply, "name", activity->name);
}

rs_status rs_simulation_playing(rs_engine *engine, rs_handle handle, uint32_t instance) {
  const rs_simulation *simulation = begin(engine, handle, instance);
  if (!simulation) return rs_end(engine, RS_BAD_CALL);
  if (instance == RS_EVERY_INSTANCE) return rs_end(engine, rs_bad_call(engine, "Ask about one instance at a time"));
  const rs_playback *playback = &simulation->playback;
  rs_activities activities = {0};
  playback->type->list_activities(playback->player, instance, &engine->scratch, &activities);
  rs_writer *reply = &engine->reply;
  rs_write_open(reply, NULL, '[');
  for (uint32_t i = 0; i < activities.count; i++) {
    rs_write_open(reply, NULL, '{');
    write_activity(reply, &activities.items[i]);
    rs_write_float(reply, "time", activities.items[i].time);
    rs_write_float(reply, "weight", activities.items[i].weight);
    rs_write_close(reply, '}');
  }
  rs_write_close(reply, ']');
  return rs_end(engine, RS_OK);
}

rs_status rs_simulation_state(rs_engine *engine, rs_handle handle, uint32_t instance) {
  const rs_simulation *simulation = begin(engine, handle, instance == RS_EVERY_INSTANCE ? instance - 1 : instance);
  if (!simulation) return rs_end(engine, RS_BAD_CALL);
  const rs_playback *playback = &simulation->playback;
  rs_write_open(&engine->reply, NULL, '{');
  playback->type->write_state(playback->player, instance, &engine->reply);
  rs_write_close(&engine->reply, '}');
  return rs_end(engine, RS_OK);
}

rs_status rs_simulation_events(rs_engine *engine, rs_handle handle, uint32_t first) {
  const rs_simulation *simulation = begin(engine, handle, RS_EVERY_INSTANCE);
  if (!simulation) return rs_end(engine, RS_BAD_CALL);
  const rs_stage *stage = &simulation->playback.stage;
  rs_write_open(&engine->reply, NULL, '[');
  for (uint32_t i = first; i < stage->trace.events.count; i++) {
    rs_write_event(&engine->reply, &stage->trace.events.items[i], stage->instances > 1);
  }
  rs_write_close(&engine->reply, ']');
  return rs_end(engine, RS_OK);
}

rs_status rs_simulation_summary(rs_engine *engine, rs_handle handle) {
  const rs_simulation *simulation = begin(engine, handle, RS_EVERY_INSTANCE);
  if (!simulation) return rs_end(engine, RS_BAD_CALL);
  const rs_stage *stage = &simulation->playback.stage;
  rs_writer *reply = &engine->reply;
  rs_write_open(reply, NULL, '{');
  rs_write_steps(reply, &stage->trace);
  rs_write_open(reply, "stretches", '[');
  for (uint32_t i = 0; i < stage->trace.stretches.count; i++) {
    const rs_stretch *stretch = &stage->trace.stretches.items[i];
    rs_write_open(reply, NULL, '{');
    if (stage->instances > 1) rs_write_count(reply, "instance", stretch->instance);
    write_activity(reply, &stretch->activity);
    rs_write_count(reply, "first", stretch->first);
    rs_write_count(reply, "last", stretch->last);
    rs_write_close(reply, '}');
  }
  rs_write_close(reply, ']');
  rs_write_coverage(reply, stage);
  rs_write_remarks(reply, stage);
  rs_write_close(reply, '}');
  return rs_end(engine, RS_OK);
}

rs_status rs_simulation_scenario(rs_engine *engine, rs_handle handle) {
  const rs_simulation *simulation = begin(engine, handle, RS_EVERY_INSTANCE);
  if (!simulation) return rs_end(engine, RS_BAD_CALL);
  const rs_playback *playback = &simulation->playback;
  if (!playback->stage.trace.kept || playback->stage.instances > 1 || playback->ticks == 0) {
    return rs_end(engine, rs_bad_call(engine, "A scenario needs a traced run of one instance, and of a tick or more"));
  }
  rs_write_scenario(&engine->reply, playback);
  return rs_end(engine, RS_OK);
}
