/* Finds what the plugin keeps in a generic model. It lies apart from the things that it is about, which it names by
 * their uuids, because an editor without the plugin saves nothing else that it does not know. What is said of a thing
 * that has been deleted there goes with that thing, and is no mistake. */
#include "rig/reading.h"

/* From a uuid to the object that `owner` has for it under `key`. */
static rs_map index_objects(rs_rig_reading *r, const rs_json *owner, const char *key) {
  const rs_json *objects = rs_member(r, owner, key, RS_OBJECT);
  rs_map map = {0};
  RS_EACH_CHILD (json, objects) {
    if (rs_expect(r->sink, json, RS_OBJECT)) rs_map_put(r->arena, &map, rs_json_key(json), json);
  }
  return map;
}

static bool is_known_version(rs_rig_reading *r, const rs_json *data) {
  const rs_json *version = rs_json_get(data, "version");
  float number = rs_json_is(version, RS_JSON_NUMBER) ? rs_json_float(version, 0) : 0;
  if (number == RS_AUTHORED_VERSION) return true;
  bool newer = number > RS_AUTHORED_VERSION;
  rs_report(r->sink, RS_RULE_RIG_DATA_VERSION, version ? version->span : rs_json_head(data),
            "This rig's variants, easings and effect keyframes %s, and are not read",
            newer ? "were saved by a newer Rigsmith" : "have no version that Rigsmith knows");
  if (newer) {
    rs_help(r->sink, "Update Rigsmith; until then they stay in the file as they are");
  } else {
    rs_help(r->sink, "Write \"version\": %d", RS_AUTHORED_VERSION);
  }
  return false;
}

void rs_find_authored(rs_rig_reading *r) {
  if (r->rig->is_blueprint || !r->rig->is_for_baking) return;
  const rs_json *data = rs_member(r, rs_json_get(r->rig->json, "export_options"), "rigsmith_rig", RS_OBJECT);
  if (!data || !is_known_version(r, data)) return;
  r->authored.json = data;
  r->authored.locators = index_objects(r, data, "locators");
  r->authored.animations = index_objects(r, data, "animations");
}

const rs_json *rs_authored_for(const rs_map *map, const rs_json *json) {
  const rs_json *authored = map->count > 0 ? rs_map_get(map, rs_uuid_of(json)) : NULL;
  return authored ? authored : json;
}

const rs_json *rs_enter_authored_animation(rs_rig_reading *r, const rs_json *json) {
  const rs_json *authored = rs_authored_for(&r->authored.animations, json);
  r->authored.easings = index_objects(r, authored != json ? authored : NULL, "easings");
  return authored;
}
