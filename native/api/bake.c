/* Describes a project's rigs, and bakes one. */
#include "api/rig.h"
#include "base/accents.h"
#include "rig/datapack/datapack.h"
#include "rig/read.h"

/* ---- Describing ---- */

static void write_nodes(rs_writer *reply, const rs_rig *rig) {
  rs_write_open(reply, "nodes", '[');
  for (uint32_t i = 0; i < rig->node_count; i++) {
    const rs_rig_node *node = &rig->nodes[i];
    rs_write_open(reply, NULL, '{');
    rs_write_string(reply, "name", node->name.path);
    rs_write_string(reply, "kind", rs_str_of(rs_rig_node_kind_names[node->kind]));
    if (node->parent != RS_NO_INDEX) rs_write_string(reply, "parent", rig->nodes[node->parent].name.path);
    rs_write_close(reply, '}');
  }
  rs_write_close(reply, ']');
}

static void write_looks(rs_writer *reply, const rs_rig *rig) {
  rs_write_open(reply, "variants", '[');
  for (uint32_t i = 0; i < rig->variants.count; i++) rs_write_string(reply, NULL, rig->variants.items[i].name.path);
  rs_write_close(reply, ']');
  rs_write_open(reply, "textureSlots", '{');
  for (uint32_t i = 0; i < rig->slots.count; i++) {
    const rs_texture_slot *slot = &rig->slots.items[i];
    rs_write_key(reply, slot->name.path);
    rs_write_open(reply, NULL, '[');
    for (uint32_t k = 0; k < slot->textures.count; k++) {
      rs_write_string(reply, NULL, rig->textures.items[slot->textures.items[k]].name.path);
    }
    rs_write_close(reply, ']');
  }
  rs_write_close(reply, '}');
}

static void write_uuid(rs_writer *reply, rs_rig_name name, rs_str uuid) {
  if (uuid.length == 0) return;
  rs_write_key(reply, name.path);
  rs_write_string(reply, NULL, uuid);
}

static void write_uuids(rs_writer *reply, const rs_rig *rig) {
  rs_write_open(reply, "uuids", '{');
  rs_write_open(reply, "nodes", '{');
  for (uint32_t i = 0; i < rig->node_count; i++) write_uuid(reply, rig->nodes[i].name, rs_uuid_of(rig->nodes[i].json));
  rs_write_close(reply, '}');
  rs_write_open(reply, "animations", '{');
  for (uint32_t i = 0; i < rig->animations.count; i++) {
    write_uuid(reply, rig->animations.items[i].name, rs_uuid_of(rig->animations.items[i].clip.json));
  }
  rs_write_close(reply, '}');
  rs_write_open(reply, "textures", '{');
  for (uint32_t i = 0; i < rig->textures.count; i++) {
    write_uuid(reply, rig->textures.items[i].name, rs_uuid_of(rig->textures.items[i].json));
  }
  rs_write_close(reply, '}');
  rs_write_open(reply, "slots", '{');
  for (uint32_t i = 0; i < rig->slots.count; i++) {
    write_uuid(reply, rig->slots.items[i].name, rig->slots.items[i].face_uuid);
  }
  rs_write_close(reply, '}');
  rs_write_close(reply, '}');
}

rs_status rs_project_rigs(rs_engine *engine, rs_handle handle) {
  rs_project *project = rs_begin_with_project(engine, handle);
  if (!project) return rs_end(engine, RS_BAD_CALL);
  rs_project_files files = rs_rig_files(engine, project);
  rs_writer *reply = &engine->reply;
  rs_write_open(reply, NULL, '[');
  for (uint32_t i = 0; i < files.count; i++) {
    const rs_rig *rig = rs_rig_of(files.items[i]);
    if (!rig) continue;
    rs_write_open(reply, NULL, '{');
    rs_write_string(reply, "file", rig->source->path);
    rs_write_string(reply, "id", rig->settings.id);
    rs_write_string(reply, "minecraft", rs_str_of(rs_target_of(rig)->name));
    write_nodes(reply, rig);
    rs_write_open(reply, "animations", '[');
    for (uint32_t k = 0; k < rig->animations.count; k++) {
      rs_write_string(reply, NULL, rig->animations.items[k].name.path);
    }
    rs_write_close(reply, ']');
    write_looks(reply, rig);
    write_uuids(reply, rig);
    rs_write_close(reply, '}');
  }
  rs_write_close(reply, ']');
  return rs_end_with_project(engine, project, RS_OK);
}

/* ---- What to bake ---- */

static rs_status add_input(rs_engine *engine, rs_machine *judge, const rs_json *member, rs_bake_input *input) {
  *input = (rs_bake_input){.name = rs_json_key(member)};
  rs_sink sink = {.arena = &engine->scratch};
  if (rs_machine_input(judge, &sink, input->name) < 0) {
    if (sink.found.count == 0) return RS_NO_MEMORY;
    rs_str message = rs_str_format(&engine->scratch, "Cannot set \"%.*s\": %.*s", RS_SHOW(input->name),
                                   RS_WHOLE(sink.found.items->message));
    return rs_fail(engine, RS_BAD_CALL, message, sink.found.items->help, NULL);
  }
  if (member->type == RS_JSON_STRING) {
    input->text = rs_json_text(member);
  } else if (member->type == RS_JSON_NULL || member->type >= RS_JSON_ARRAY ||
             fabs(member->as.number) > (double)FLT_MAX) {
    return rs_bad_call(engine, "An input must be a finite number, a string, true or false");
  } else {
    input->number = (float)member->as.number;
  }
  return RS_OK;
}

rs_status rs_read_bake_options(rs_engine *engine, const char *json, uint32_t seed, rs_bake_options *options) {
  *options = (rs_bake_options){.seed = seed, .max_steps = engine->max_steps};
  if (!*json) return RS_OK;
  rs_source source = {.text = rs_str_of(json)};
  const rs_json *root = rs_json_parse(&(rs_sink){.arena = &engine->scratch, .source = &source}, &engine->scratch).root;
  if (!rs_json_is(root, RS_JSON_OBJECT)) return rs_bad_call(engine, "The inputs must be an object of names and values");
  rs_bake_input *inputs = RS_NEW_ARRAY(&engine->scratch, rs_bake_input, root->count);
  options->inputs = inputs;
  /* A machine without Molang tells whether a name can be an input at all. */
  rs_scope scope = {.arena = &engine->scratch};
  rs_scope_seal(&scope);
  rs_machine judge = {0};
  bool ready = inputs && !engine->heap.failed && rs_machine_init(&judge, &scope, &engine->heap, 0, 1);
  rs_status status = ready ? RS_OK : RS_NO_MEMORY;
  for (; status == RS_OK && options->input_count < root->count; options->input_count++) {
    status = add_input(engine, &judge, &root->as.children[options->input_count], &inputs[options->input_count]);
  }
  rs_machine_release(&judge);
  return status;
}

static void refuse_name(rs_engine *engine, rs_str message, rs_str name, rs_strs names, const char *plural) {
  rs_str help = names.count > 0 ? rs_help_with_name(&engine->scratch, names, name, plural)
                                : rs_str_format(&engine->scratch, "There are no %s here", plural);
  rs_fail(engine, RS_BAD_CALL, message, help, NULL);
}

rs_project_file *rs_choose_rig(rs_engine *engine, rs_project *project, rs_str path, const char *verb) {
  rs_project_files files = rs_rig_files(engine, project);
  if (path.length == 0 && files.count == 1) return files.items[0];
  rs_strs paths = {0};
  for (uint32_t i = 0; i < files.count; i++) {
    if (rs_str_equal(files.items[i]->document.file.source.path, path)) return files.items[i];
    RS_PUSH(&engine->scratch, &paths, files.items[i]->document.file.source.path);
  }
  if (files.count == 0) {
    rs_fail(engine, RS_BAD_CALL, rs_str_format(&engine->scratch, "There is no rig to %s", verb),
            rs_str_of("Give an .ajblueprint or a .bbmodel"), NULL);
    return NULL;
  }
  rs_str message = path.length > 0 ? rs_str_format(&engine->scratch, "There is no rig \"%.*s\"", RS_SHOW(path))
                                   : rs_str_format(&engine->scratch, "Say which rig to %s", verb);
  refuse_name(engine, message, path, paths, "rigs");
  return NULL;
}

const rs_rig_animation *rs_choose_animation(rs_engine *engine, const rs_rig *rig, rs_str name) {
  rs_strs names = {0};
  const rs_rig_animation *as_written = NULL;
  for (uint32_t i = 0; i < rig->animations.count; i++) {
    const rs_rig_animation *animation = &rig->animations.items[i];
    if (rs_str_equal(animation->name.path, name)) return animation;
    rs_str written = animation->name.written;
    if (!as_written && (rs_str_equal(written, name) || rs_differ_by_accents(written, name))) as_written = animation;
    RS_PUSH(&engine->scratch, &names, animation->name.path);
  }
  if (as_written) return as_written;
  refuse_name(engine, rs_str_format(&engine->scratch, "No animation is named \"%.*s\"", RS_SHOW(name)), name, names,
              "animations");
  return NULL;
}

/* ---- Baking ---- */

static void write_matrix(rs_writer *reply, const rs_matrix *matrix) {
  static const float LAST_ROW[4] = {0, 0, 0, 1};
  rs_write_open(reply, NULL, '[');
  for (int i = 0; i < 16; i++) {
    rs_short_text number = rs_rounded_text(i < 12 ? matrix->rows[i / 4][i % 4] : LAST_ROW[i % 4]);
    rs_write_raw(reply, NULL, rs_str_of(number.text));
  }
  rs_write_close(reply, ']');
}

static void write_frames(rs_writer *reply, const rs_rig *rig, const rs_baked_animation *baked, rs_indexes nodes) {
  rs_write_open(reply, "frames", '[');
  for (uint32_t frame = 0; frame < baked->frame_count; frame++) {
    rs_write_open(reply, NULL, '{');
    for (uint32_t i = 0; i < nodes.count; i++) {
      rs_write_key(reply, rig->nodes[nodes.items[i]].name.path);
      write_matrix(reply, &rs_baked_frame(baked, frame)[nodes.items[i]].matrix);
    }
    rs_write_close(reply, '}');
  }
  rs_write_close(reply, ']');
}

static void write_snaps(rs_writer *reply, const rs_rig *rig, const rs_baked_animation *baked, rs_indexes nodes) {
  rs_write_open(reply, "snaps", '{');
  for (uint32_t i = 0; i < nodes.count; i++) {
    bool listed = false;
    for (uint32_t frame = 0; frame < baked->frame_count; frame++) {
      if (!rs_baked_frame(baked, frame)[nodes.items[i]].snaps) continue;
      if (!listed) {
        rs_write_key(reply, rig->nodes[nodes.items[i]].name.path);
        rs_write_open(reply, NULL, '[');
      }
      listed = true;
      rs_write_count(reply, NULL, frame);
    }
    if (listed) rs_write_close(reply, ']');
  }
  rs_write_close(reply, '}');
}

/* False as for rs_bake. */
static bool write_animation(rs_engine *engine, rs_sink *sink, const rs_rig *rig, const rs_rig_animation *animation,
                            rs_bake_options options) {
  rs_writer *reply = &engine->reply;
  rs_arena arena = {.heap = &engine->heap};
  rs_baked_animation baked;
  bool done = rs_bake(sink, &arena, rig, animation, options, &baked);
  if (done) {
    rs_indexes nodes = {0};
    for (uint32_t i = 0; i < rig->node_count; i++) {
      if (rs_is_in_game(rig->nodes[i].kind) && !rs_indexes_have(animation->excluded, i)) RS_PUSH(&arena, &nodes, i);
    }
    rs_write_key(reply, animation->name.path);
    rs_write_open(reply, NULL, '{');
    rs_write_string(reply, "loop", rs_str_of(rs_loop_mode_names[animation->clip.loop]));
    rs_write_count(reply, "loopDelay", animation->clip.loop == RS_PLAY_LOOP ? animation->loop_delay : 0);
    write_frames(reply, rig, &baked, nodes);
    write_snaps(reply, rig, &baked, nodes);
    rs_write_close(reply, '}');
  }
  rs_arena_release(&arena);
  return done;
}

/* What only stops an export is no fault of a bake. */
static rs_diagnostics bearing_on_bake(rs_diagnostics findings) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < findings.count; i++) {
    if (!rs_is_about_function_paths(findings.items[i].rule)) findings.items[kept++] = findings.items[i];
  }
  findings.count = kept;
  return findings;
}

static void write_notices(rs_engine *engine, const rs_rig *rig, rs_bake_options options) {
  rs_write_open(&engine->reply, "notices", '[');
  for (uint32_t i = 0; i < options.input_count; i++) {
    if (rs_rig_reads(&engine->scratch, rig, options.inputs[i])) continue;
    rs_write_string(
        &engine->reply, NULL,
        rs_str_format(&engine->scratch, "%.*s is given, but nothing reads it", RS_SHOW(options.inputs[i].name)));
  }
  rs_write_close(&engine->reply, ']');
}

static rs_status bake(rs_engine *engine, rs_project_file *file, rs_str name, rs_bake_options options) {
  rs_sink sink = {.arena = &engine->scratch, .source = &file->document.file.source};
  rs_add_rig_findings(&sink, file);
  sink.found = bearing_on_bake(sink.found);
  rs_withdraw_given_names(&sink, options);
  const rs_rig *rig = rs_rig_of(file);
  if (!rig) return rs_fail(engine, RS_BAD_CONTENT, rs_str_of("The rig cannot be read"), (rs_str){0}, &sink.found);
  const rs_rig_animation *only = name.length > 0 ? rs_choose_animation(engine, rig, name) : NULL;
  if (name.length > 0 && !only) return RS_BAD_CALL;
  rs_writer *reply = &engine->reply;
  rs_write_open(reply, NULL, '{');
  rs_write_string(reply, "file", rig->source->path);
  rs_write_open(reply, "animations", '{');
  for (uint32_t i = 0; i < rig->animations.count; i++) {
    const rs_rig_animation *animation = &rig->animations.items[i];
    if ((only && animation != only) || write_animation(engine, &sink, rig, animation, options)) continue;
    rs_writer_clear(reply);
    return rs_fail(engine, RS_BAD_CONTENT, rs_str_of("The rig cannot be baked"), (rs_str){0}, &sink.found);
  }
  rs_write_close(reply, '}');
  rs_write_diagnostics(reply, "diagnostics", &engine->scratch, sink.found);
  write_notices(engine, rig, options);
  rs_write_close(reply, '}');
  return RS_OK;
}

rs_status rs_project_bake(rs_engine *engine, rs_handle handle, const char *path, const char *animation,
                          const char *inputs, uint32_t seed) {
  rs_project *project = rs_begin_with_project(engine, handle);
  if (!project) return rs_end(engine, RS_BAD_CALL);
  rs_bake_options options;
  rs_status status = rs_read_bake_options(engine, inputs, seed, &options);
  rs_sink strays = {.arena = &engine->scratch};
  rs_append_named_strays(&strays, engine, project, &rs_rig_format);
  if (status == RS_OK && strays.found.count > 0 && !*path) {
    status = rs_fail(engine, RS_BAD_CONTENT, rs_str_of("The rig may be in a file that cannot be read"), (rs_str){0},
                     &strays.found);
  }
  if (status == RS_OK) {
    rs_project_file *file = rs_choose_rig(engine, project, rs_str_of(path), "bake");
    status = file ? bake(engine, file, rs_str_of(animation), options) : RS_BAD_CALL;
  }
  return rs_end_with_project(engine, project, status);
}
