/* What an editor of rigs asks: the choices that it may offer, the curves, and the textures to show. */
#include "api/rig.h"
#include "rig/datapack/datapack.h"
#include "rig/easings.h"
#include "rig/look.h"
#include "rig/read.h"

static void write_easing(rs_writer *reply, const char *name) {
  rs_motion motion;
  if (!rs_find_rig_easing(rs_str_of(name), &motion)) return;
  rs_write_open(reply, NULL, '{');
  rs_write_string(reply, "name", rs_str_of(name));
  rs_easing_argument argument = rs_rig_easing_argument(motion);
  if (argument.name) {
    rs_write_open(reply, "argument", '{');
    rs_write_string(reply, "name", rs_str_of(argument.name));
    rs_write_float(reply, "default", argument.usual);
    rs_write_float(reply, "min", argument.least);
    rs_write_float(reply, "max", argument.most);
    rs_write_float(reply, "step", argument.step);
    rs_write_close(reply, '}');
  }
  rs_write_close(reply, '}');
}

rs_status rs_rig_reference(rs_engine *engine) {
  rs_begin(engine);
  rs_writer *reply = &engine->reply;
  rs_write_open(reply, NULL, '{');
  rs_write_open(reply, "easings", '[');
  for (uint32_t i = 0; rs_motion_name(i); i++) {
    if (!rs_str_is(rs_str_of(rs_motion_name(i)), "none")) write_easing(reply, rs_motion_name(i));
  }
  rs_write_close(reply, ']');
  rs_write_java_versions(reply, "minecraft", rs_oldest_datapack_version());
  rs_write_close(reply, '}');
  return rs_end(engine, RS_OK);
}

rs_status rs_rig_ease(rs_engine *engine, const char *easing, double argument, double progress) {
  rs_begin(engine);
  rs_motion motion;
  if (!rs_find_rig_easing(rs_str_of(easing), &motion)) {
    rs_str message = rs_str_format(&engine->scratch, "There is no easing \"%.*s\"", RS_SHOW(rs_str_of(easing)));
    return rs_end(engine,
                  rs_fail(engine, RS_BAD_CALL, message, rs_str_of("Use a name such as \"easeInOutSine\""), NULL));
  }
  if (isnan(argument)) argument = (double)rs_rig_easing_argument(motion).usual;
  if (!(progress >= 0 && progress <= 1 && fabs(argument) <= 1e9)) {
    return rs_end(engine,
                  rs_bad_call(engine, "The progress must be from 0 to 1, and the argument within a billion of 0"));
  }
  rs_write_float(&engine->reply, NULL, rs_ease(motion, (float)progress, (float)argument));
  return rs_end(engine, RS_OK);
}

static void write_look(rs_engine *engine, const rs_rig *rig, const rs_rig_animation *animation, uint32_t frame) {
  rs_writer *reply = &engine->reply;
  rs_write_open(reply, NULL, '{');
  for (uint32_t node = 0; node < rig->node_count; node++) {
    rs_indexes slots = rs_slots_shown_by(&engine->scratch, &rig->nodes[node]);
    if (slots.count == 0) continue;
    rs_write_key(reply, rig->nodes[node].name.path);
    rs_write_open(reply, NULL, '{');
    rs_write_open(reply, "textures", '{');
    for (uint32_t i = 0; i < slots.count; i++) {
      const rs_texture_slot *slot = &rig->slots.items[slots.items[i]];
      uint32_t texture = slot->textures.items[rs_previewed_choice(rig, animation, frame, node, slots.items[i])];
      rs_write_key(reply, slot->name.path);
      rs_write_string(reply, NULL, rig->textures.items[texture].name.path);
    }
    rs_write_close(reply, '}');
    rs_write_close(reply, '}');
  }
  rs_write_close(reply, '}');
}

rs_status rs_project_look(rs_engine *engine, rs_handle handle, const char *path, const char *animation,
                          uint32_t frame) {
  rs_project *project = rs_begin_with_project(engine, handle);
  if (!project) return rs_end(engine, RS_BAD_CALL);
  rs_project_file *file = rs_choose_rig(engine, project, rs_str_of(path), "show");
  const rs_rig *rig = file ? rs_rig_of(file) : NULL;
  if (file && !rig) {
    rs_status status = rs_fail(engine, RS_BAD_CONTENT, rs_str_of("The rig cannot be read"), (rs_str){0},
                               &file->document.file.sink.found);
    return rs_end_with_project(engine, project, status);
  }
  const rs_rig_animation *chosen = rig ? rs_choose_animation(engine, rig, rs_str_of(animation)) : NULL;
  if (chosen) write_look(engine, rig, chosen, frame);
  return rs_end_with_project(engine, project, chosen ? RS_OK : RS_BAD_CALL);
}
