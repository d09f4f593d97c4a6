/* Checks what matters only once a rig becomes a data pack. */
#include "output/java.h"
#include "rig/read.h"

static bool is_id_part(rs_str part, bool with_slashes) {
  for (uint32_t i = 0; i < part.length; i++) {
    char c = part.text[i];
    bool inner_slash = with_slashes && c == '/' && i > 0 && i + 1 < part.length && part.text[i - 1] != '/';
    if (!inner_slash && (!rs_is_word(c) || rs_is_upper(c))) return false;
  }
  return part.length > 0;
}

const char *rs_rig_id_problem(rs_str id) {
  rs_str path = id;
  rs_str space = rs_str_split(&path, ':');
  if (!is_id_part(space, false) || !is_id_part(path, true)) {
    return "it must be namespace:path, of the small letters a to z, digits and _, with / between the path's parts";
  }
  if (rs_str_is(space, "minecraft")) return "that namespace is the game's own";
  if (!rs_str_is(rs_str_split(&path, '/'), "global")) return NULL;
  if (rs_str_is(space, "aj")) return "its tags would be those under aj.global, which every rig has";
  return rs_str_is(space, "animated_java") ? "Animated Java keeps its shared functions there" : NULL;
}

static void check_id(rs_sink *sink, const rs_rig *rig) {
  const rs_rig_settings *settings = &rig->settings;
  const char *problem = rs_rig_id_problem(settings->id);
  if (!problem) return;
  rs_report(sink, RS_RULE_RIG_BAD_ID, settings->id_json ? settings->id_json->span : rs_json_head(rig->json),
            "The id cannot be \"%.*s\": %s", RS_SHOW(settings->id), problem);
  if (settings->id_json) {
    rs_help(sink, "Write it as in \"%s\"", settings->export_namespace.length > 0 ? "iron_door" : "my_map:iron_door");
  } else {
    rs_help(sink, "It comes from the file's name; rename the file, or give the rig an id");
  }
}

static rs_span name_span(const rs_json *element) {
  const rs_json *name = rs_json_get(element, "name");
  return name ? name->span : rs_json_head(element);
}

static rs_str and_more(rs_sink *sink, uint32_t count) {
  return count > 1 ? rs_str_format(sink->arena, " and %u more are", (unsigned)count - 1) : rs_str_of(" is");
}

static void check_elements(rs_sink *sink, const rs_rig *rig) {
  if (rig->loose_cubes.count > 0) {
    rs_str verb = and_more(sink, rig->loose_cubes.count);
    rs_report(sink, RS_RULE_RIG_LOOSE_CUBE, name_span(rig->loose_cubes.items[0]),
              "This cube%.*s in no group, and only a group becomes a display entity", RS_WHOLE(verb));
    rs_help(sink, "Drag %s into a group in the outliner", rig->loose_cubes.count > 1 ? "them" : "it");
  }
  for (uint32_t i = 0; i < rig->foreign_elements.count; i++) {
    const rs_json *type = rs_json_get(rig->foreign_elements.items[i], "type");
    rs_report(sink, RS_RULE_RIG_FOREIGN_ELEMENT, type->span,
              "Minecraft cannot show an element of type \"%.*s\", so it is left out", RS_SHOW(rs_json_text(type)));
    rs_help(sink, "Build it from cubes, or turn its export off");
  }
}

/* A blueprint's target need not be a version that can be exported for, so it is compared by its number. */
static bool reaches(rs_version target, const rs_java_version *version) {
  rs_version number = 0;
  return rs_version_parse(rs_str_of(version->name), &number) && target >= number;
}

static bool has(rs_version target, rs_java_feature feature) { return reaches(target, rs_java_since(feature)); }

/* The first version whose models can turn a cube like that. NULL when all can. */
static const rs_java_version *needed_for(rs_vec3 rotation) {
  int axes = (rotation.x != 0) + (rotation.y != 0) + (rotation.z != 0);
  float angle = fabsf(rotation.x + rotation.y + rotation.z);
  if (axes > 1 || angle > 45) return rs_java_since(RS_JAVA_FREE_CUBE_TURNS);
  return angle == 0 || angle == 22.5F || angle == 45 ? NULL : rs_java_since(RS_JAVA_ANY_CUBE_ANGLE);
}

static void check_cube(rs_sink *sink, const rs_cube *cube, rs_version target) {
  const rs_java_version *needed = needed_for(cube->rotation);
  if (!needed || reaches(target, needed)) return;
  rs_report(sink, RS_RULE_RIG_CUBE_ROTATION, rs_json_get(cube->json, "rotation")->span,
            "Minecraft %s turns a cube on one axis only, %s, and refuses a model with \"%.*s\" in it",
            rs_version_text(target).text,
            has(target, RS_JAVA_ANY_CUBE_ANGLE) ? "by up to 45 degrees" : "by 22.5 or 45 degrees",
            RS_SHOW(rs_json_text(rs_json_get(cube->json, "name"))));
  rs_help(sink, "Put the cube in a group of its own and turn the group, or target %s or later", needed->name);
}

static void check_node(rs_sink *sink, const rs_rig *rig, const rs_rig_node *node, rs_version target) {
  for (uint32_t i = 0; node->kind == RS_RIG_BONE && i < node->as.bone.cubes.count; i++) {
    check_cube(sink, &node->as.bone.cubes.items[i], target);
  }
  if (node->kind != RS_RIG_INTERACTION || !rig->is_blueprint || has(target, RS_JAVA_INTERACTIONS)) return;
  const char *since = rs_java_since(RS_JAVA_INTERACTIONS)->name;
  rs_report(sink, RS_RULE_RIG_TARGET_FEATURE, node->name.span,
            "Animated Java exports an interaction only for Minecraft %s and later, and the target is %s", since,
            rs_version_text(target).text);
  rs_help(sink, "Target %s or later, unless only Rigsmith will export this rig", since);
}

static void check_events(rs_sink *sink, const rs_clip_source *clip) {
  if (clip->events.count == 0) return;
  rs_report(sink, RS_RULE_RIG_UNUSED_KEYS, clip->events.items[0].span,
            "A data pack does not play the sound, particle and instruction keyframes of \"%.*s\"", RS_SHOW(clip->name));
  rs_help(sink, "Use a function keyframe with a command such as playsound or particle");
}

void rs_check_rig_for_game(rs_sink *sink, const rs_rig *rig, rs_version target) {
  check_id(sink, rig);
  check_elements(sink, rig);
  for (uint32_t i = 0; i < rig->node_count; i++) check_node(sink, rig, &rig->nodes[i], target);
  for (uint32_t i = 0; i < rig->animations.count; i++) check_events(sink, &rig->animations.items[i].clip);
}
