/* Exports a project's rigs as a data pack and a resource pack. */
#include "rig/datapack/datapack.h"

#include "api/export.h"
#include "api/rig.h"
#include "rig/read.h"

typedef RS_LIST(rs_rig) rig_list;

/* Projects for other games may lie in a folder of rigs. They count only if they were named, or are all there is. */
static rs_project_files files_to_export(rs_engine *engine, rs_project *project) {
  rs_project_files all = rs_rig_files(engine, project);
  rs_project_files meant = {0};
  for (uint32_t i = 0; i < all.count; i++) {
    const rs_rig *rig = rs_rig_of(all.items[i]);
    if (!rig || rig->is_for_baking || all.items[i]->document.file.named) {
      RS_PUSH(&engine->scratch, &meant, all.items[i]);
    }
  }
  return meant.count > 0 ? meant : all;
}

rs_status rs_project_images(rs_engine *engine, rs_handle handle) {
  rs_project *project = rs_begin_with_project(engine, handle);
  if (!project) return rs_end(engine, RS_BAD_CALL);
  rs_project_files files = files_to_export(engine, project);
  rs_map listed = {0};
  rs_write_open(&engine->reply, NULL, '[');
  for (uint32_t i = 0; i < files.count; i++) {
    const rs_rig *rig = rs_rig_of(files.items[i]);
    for (uint32_t k = 0; rig && k < rig->textures.count; k++) {
      rs_str path = rs_image_path(&engine->scratch, rig, &rig->textures.items[k]);
      if (path.length > 0 && !rs_map_put(&engine->scratch, &listed, path, rig)) {
        rs_write_string(&engine->reply, NULL, path);
      }
    }
  }
  rs_write_close(&engine->reply, ']');
  return rs_end_with_project(engine, project, RS_OK);
}

static rs_map images_of(rs_engine *engine, const rs_project *project) {
  rs_map images = {0};
  for (uint32_t i = 0; i < project->files.count; i++) {
    const rs_source *source = &project->files.items[i]->document.file.source;
    if (rs_str_ends_any_case(source->path, ".png")) rs_map_put(&engine->scratch, &images, source->path, source);
  }
  return images;
}

/* Copies of the rigs that can be read, with `id` unless that is empty. */
static rig_list read_rigs(rs_sink *sink, rs_project_files files, rs_str id) {
  rig_list rigs = {0};
  for (uint32_t i = 0; i < files.count; i++) {
    rs_add_rig_findings(sink, files.items[i]);
    const rs_rig *read = rs_rig_of(files.items[i]);
    if (!read) continue;
    rs_require_utf8(sink, &files.items[i]->document.file);
    rs_rig rig = *read;
    if (id.length > 0 && !rs_str_equal(id, rig.settings.id)) {
      rig.settings.id = id;
      rig.settings.id_json = NULL;
      rig.settings.export_namespace = (rs_str){0};
    }
    RS_PUSH(sink->arena, &rigs, rig);
  }
  return rigs;
}

/* A pack has one version: the newest that a rig names, or else the one that rigs have by default. */
static const rs_java_version *shared_target(rig_list rigs) {
  const rs_java_version *newest = NULL;
  for (uint32_t i = 0; i < rigs.count; i++) {
    const rs_java_version *target = rs_target_of(&rigs.items[i]);
    if (rigs.items[i].settings.target_json && (!newest || target > newest)) newest = target;
  }
  return newest ? newest : rigs.count > 0 ? rs_target_of(rigs.items) : rs_java_newest();
}

static rs_place id_place(const rs_rig *rig) {
  return (rs_place){rig->source, rig->settings.id_json ? rig->settings.id_json->span : rs_json_head(rig->json)};
}

static void check_rigs(rs_sink *sink, rig_list rigs, const rs_java_version *version, bool version_was_chosen) {
  rs_version number = 0;
  rs_version_parse(rs_str_of(version->name), &number);
  rs_map ids = {0};
  for (const rs_rig *rig = rigs.items; rig && rig < rigs.items + rigs.count; rig++) {
    sink->source = rig->source;
    rs_check_rig_for_game(sink, rig, number);
    rs_check_datapack(sink, sink->arena, rig, version);
    if (!version_was_chosen) rs_check_target(sink, rig, version);
    const rs_rig *earlier = rs_map_put(sink->arena, &ids, rig->settings.id, rig);
    if (!earlier) continue;
    rs_report_at(sink, RS_RULE_SHARED_RIG_ID, id_place(rig), "Another rig of this export has the id \"%.*s\" too",
                 RS_SHOW(rig->settings.id));
    rs_help(sink, "Give each blueprint an id of its own, or export them one by one and give the id then");
    rs_relate(sink, id_place(earlier), "the other rig");
  }
}

static rs_status refuse_call(rs_engine *engine, rs_project_files files, rs_str id) {
  const char *problem = id.length > 0 ? rs_rig_id_problem(id) : NULL;
  if (files.count == 0) {
    return rs_fail(engine, RS_BAD_CALL, rs_str_of("There is no rig to export"),
                   rs_str_of("Give an .ajblueprint or a .bbmodel"), NULL);
  }
  if (problem) {
    rs_str message = rs_str_format(&engine->scratch, "The id cannot be \"%.*s\": %s", RS_SHOW(id), problem);
    return rs_fail(engine, RS_BAD_CALL, message, rs_str_of("Write it as in my_map:iron_door"), NULL);
  }
  if (id.length == 0 || files.count == 1) return RS_OK;
  rs_str message = rs_str_format(&engine->scratch, "An id is for one rig, and there are %u", (unsigned)files.count);
  return rs_fail(engine, RS_BAD_CALL, message, rs_str_of("Export them one by one; they can go into the same folder"),
                 NULL);
}

static rs_status export_rigs(rs_engine *engine, rs_project *project, rs_str version_name, rs_str id,
                             rs_bake_options bake, uint32_t flags) {
  const rs_java_version *version = NULL;
  if (version_name.length > 0) {
    version = rs_chosen_version(engine, version_name, rs_oldest_datapack_version());
    if (!version) return RS_BAD_CALL;
  }
  rs_project_files files = files_to_export(engine, project);
  rs_sink sink = {.arena = &engine->scratch};
  rs_append_named_strays(&sink, engine, project, &rs_rig_format);
  rs_status status = files.count > 0 || sink.found.count == 0 ? refuse_call(engine, files, id) : RS_OK;
  if (status != RS_OK) return status;
  rig_list rigs = read_rigs(&sink, files, id);
  rs_withdraw_given_names(&sink, bake);
  if (engine->heap.failed) return RS_NO_MEMORY;
  if (!version) version = shared_target(rigs);
  check_rigs(&sink, rigs, version, version_name.length > 0);

  rs_output output = rs_new_output(engine);
  rs_map images = images_of(engine, project);
  rs_datapack pack = rs_begin_datapack(&output, version);
  pack.images = &images;
  pack.bake = bake;
  rs_write_open(&output.report, NULL, '{');
  rs_write_string(&output.report, "minecraft", rs_str_of(version->name));
  rs_write_open(&output.report, "rigs", '[');
  bool sound = !rs_has_errors(&sink, 0);
  for (uint32_t i = 0; sound && i < rigs.count && !engine->heap.failed; i++) {
    sink.source = rigs.items[i].source;
    rs_add_to_datapack(&pack, &sink, &rigs.items[i]);
  }
  if (flags & RS_STANDALONE) rs_add_global_functions(&pack);
  rs_write_close(&output.report, ']');
  rs_write_close(&output.report, '}');
  return rs_finish_export(engine, &output, sink.found);
}

rs_status rs_export_datapack(rs_engine *engine, rs_handle handle, const char *minecraft, const char *id,
                             const char *inputs, uint32_t seed, uint32_t flags) {
  rs_project *project = rs_begin_with_project(engine, handle);
  if (!project) return rs_end(engine, RS_BAD_CALL);
  rs_bake_options bake;
  rs_status status = rs_read_bake_options(engine, inputs, seed, &bake);
  if (status == RS_OK) status = export_rigs(engine, project, rs_str_of(minecraft), rs_str_of(id), bake, flags);
  return rs_end_with_project(engine, project, status);
}
