/* Reads a blueprint's settings. */
#include "rig/reading.h"

static void read_id(rs_rig_reading *r, const rs_json *json, rs_rig_settings *settings) {
  const rs_json *id = rs_member(r, json, "blueprint_id", RS_STRING);
  const rs_json *former = id ? NULL : rs_member(r, json, "export_namespace", RS_STRING);
  settings->id_json = id ? id : former;
  settings->export_namespace = former ? rs_json_text(former) : rs_str_of(r->has_former_ids && !id ? "blueprint" : "");
  if (id) {
    settings->id = rs_json_text(id);
  } else if (former || settings->export_namespace.length > 0) {
    settings->id = rs_str_join(r->arena, rs_str_of("aj:"), settings->export_namespace);
  } else if (r->rig->is_blueprint) {
    settings->id = rs_str_of("aj:my_blueprint");
  } else {
    settings->id = rs_str_join(r->arena, rs_str_of("aj:"), rs_path_name_of_file(r->arena, r->rig->source->path));
  }
}

static void read_target(rs_rig_reading *r, const rs_json *json, rs_rig_settings *settings) {
  const char *key = rs_either_key(json, "target_minecraft_version", "target_minecraft_versions");
  const rs_json *target = rs_member(r, json, key, RS_STRING | RS_ARRAY);
  if (rs_json_is(target, RS_JSON_ARRAY)) target = rs_json_first(target);
  settings->target = RS_VERSION(26, 1, 2);
  if (!rs_expect(r->sink, target, RS_STRING)) return;
  if (rs_version_parse(rs_json_text(target), &settings->target)) {
    settings->target_json = target;
    return;
  }
  rs_report(r->sink, RS_RULE_RIG_UNKNOWN_WORD, target->span, "\"%.*s\" is not a release of Minecraft, so %s is assumed",
            RS_SHOW(rs_json_text(target)), rs_version_text(settings->target).text);
  rs_help(r->sink, "Write it as in \"1.21.4\"");
}

static rs_strs read_tags(rs_rig_reading *r, const rs_json *json) {
  rs_strs tags = {0};
  for (rs_str rest = rs_text_at(r, json, "custom_rig_entity_tags", ""); rest.length > 0;) {
    rs_str tag = rs_str_trim(rs_str_split(&rest, ','));
    if (tag.length > 0) RS_PUSH(r->arena, &tags, tag);
  }
  return tags;
}

void rs_read_rig_settings(rs_rig_reading *r) {
  enum { LONGEST_TELEPORT = 59 };
  const rs_json *root = r->rig->json;
  const rs_json *json = rs_member(r, r->authored.json, "settings", RS_OBJECT);
  if (!json) json = rs_member(r, root, rs_either_key(root, "blueprint_settings", "project_settings"), RS_OBJECT);
  rs_rig_settings *s = &r->rig->settings;
  read_id(r, json, s);
  read_target(r, json, s);
  s->interpolation_duration = rs_whole_at(r, json, "interpolation_duration", 1, INT32_MAX);
  s->teleportation_duration = rs_whole_at(r, json, "teleportation_duration", 1, LONGEST_TELEPORT);
  s->display_item = rs_text_at(r, json, "display_item", "minecraft:white_dye");
  float box[2] = {48, 48};
  rs_numbers_at(r, json, rs_either_key(json, "render_box", "bounding_box"), box, 2);
  s->render_width = box[0];
  s->render_height = box[1];
  s->auto_render_box = rs_flag_at(r, json, rs_either_key(json, "auto_render_box", "auto_bounding_box"), true);
  s->on_summon = rs_function_at(r, json, rs_either_key(json, "on_summon_function", "summon_commands"));
  s->on_remove = rs_function_at(r, json, rs_either_key(json, "on_remove_function", "remove_commands"));
  s->on_pre_tick = rs_function_at(r, json, "on_pre_tick_function");
  s->on_post_tick = rs_function_at(r, json, rs_either_key(json, "on_post_tick_function", "ticking_commands"));
  s->tags = read_tags(r, json);
  s->follows_root = rs_flag_at(r, json, "auto_update_rig_orientation", true);
  s->stacks_entities = rs_flag_at(r, json, "use_entity_stacking", true);
  s->stores_frames = rs_flag_at(r, json, "use_storage_for_animation", false);
  s->for_plugin = rs_flag_at(r, json, "enable_plugin_mode", false);
}
