/* Tells which kind and version of file a rig is, and reads its parts in turn. */
#include "rig/read.h"

#include "rig/reading.h"

#define OLDEST_BLUEPRINT RS_VERSION(0, 5, 0)
#define BLUEPRINT_WITH_IDS RS_VERSION(1, 10, 0) /* It also brought the editor's signs. */
#define BLUEPRINT_WITH_SLOTS RS_VERSION(1, 11, 0)
#define NEXT_BLUEPRINT RS_VERSION(1, 12, 0)
#define PROJECT_WITH_TODAYS_Z RS_VERSION(3, 2, 0)
#define PROJECT_WITH_EDITOR_SIGNS RS_VERSION(5, 0, 0)
#define NEXT_PROJECT RS_VERSION(6, 0, 0)

static bool names_blueprint(rs_str format) {
  return rs_str_is(format, "animated-java:format/blueprint") || rs_str_is(format, "animated_java_blueprint");
}

static bool refuse(rs_sink *sink, rs_span span, const char *message, const char *help) {
  rs_report(sink, RS_RULE_RIG_FORMAT, span, "%s", message);
  rs_help(sink, "%s", help);
  return false;
}

void rs_explain_compressed_rig(rs_sink *sink) {
  if (!rs_str_has_prefix(sink->source->text, "<lz>")) return;
  sink->found.count = 0;
  refuse(sink, (rs_span){0, 4}, "This project is compressed, as Blockbench's backups are",
         "Open it in Blockbench, and save it with File > Save Project As");
}

/* A pre-release, such as "1.10.0-beta.4", counts as its release. */
static bool read_version(rs_sink *sink, const rs_json *root, const rs_json *node, rs_version *version) {
  const rs_json *meta = rs_json_get(root, "meta");
  rs_str text = rs_json_text(node);
  if (rs_version_parse(rs_str_split(&text, '-'), version)) return true;
  if (!rs_json_is(meta, RS_JSON_OBJECT)) {
    return refuse(sink, rs_json_head(root), "This is neither a blueprint nor a Blockbench project: it has no \"meta\"",
                  "Save it from Blockbench with File > Save Project");
  }
  return refuse(sink, node ? node->span : meta->key_span,
                "Without a \"format_version\" such as \"5.0\", nothing tells which way the keyframes turn",
                "Open the file in Blockbench, and save it again");
}

static bool read_meta(rs_rig_reading *r) {
  const rs_json *root = r->rig->json;
  const rs_json *meta = rs_json_get(root, "meta");
  const rs_json *written = rs_json_get(meta, "format_version");
  rs_version version;
  if (!read_version(r->sink, root, written, &version)) return false;
  rs_str model_format = rs_json_text(rs_json_get(meta, "model_format"));
  /* Otherwise the version is Blockbench's, even in a blueprint that was saved as a project. */
  bool own_version = names_blueprint(rs_json_text(rs_json_get(meta, "format")));
  bool generic = rs_str_is(model_format, "free");
  if (own_version ? version < OLDEST_BLUEPRINT : rs_str_ends_any_case(model_format, "ajmodel")) {
    return refuse(r->sink, written->span, "This is an .ajmodel, from before Animated Java 1.0, and is not read",
                  "Open it in Animated Java, which converts it, and save it as a blueprint");
  }
  if (version >= (own_version ? NEXT_BLUEPRINT : NEXT_PROJECT)) {
    rs_report(r->sink, RS_RULE_RIG_NEWER_FORMAT, written->span,
              "This version is newer than Rigsmith knows, so the file is read as %s",
              own_version ? "a blueprint of 1.11" : "a project of Blockbench 5");
    rs_help(r->sink, "Update Rigsmith, or compare the result with the editor's preview");
  }
  r->rig->is_blueprint = own_version || names_blueprint(model_format);
  r->rig->is_for_baking = r->rig->is_blueprint || generic;
  r->bedrock_signs = version < (own_version ? BLUEPRINT_WITH_IDS : PROJECT_WITH_EDITOR_SIGNS);
  r->mirrors_group_z = !own_version && version < PROJECT_WITH_TODAYS_Z;
  r->has_quaternions = r->has_texture_uv_sizes = generic;
  r->placeholders.open_queries = !r->rig->is_for_baking && !rs_str_has_prefix(model_format, "bedrock");
  r->repeats_from_key = !own_version || version >= BLUEPRINT_WITH_SLOTS;
  r->has_former_ids = own_version && version < BLUEPRINT_WITH_IDS;
  return true;
}

const rs_rig *rs_read_rig(rs_sink *sink, rs_arena *arena, const rs_json *root) {
  rs_rig *rig = RS_NEW(arena, rs_rig);
  if (!rig) return NULL;
  *rig = (rs_rig){.source = sink->source, .json = root};
  rs_rig_reading r = {.sink = sink, .arena = arena, .rig = rig, .groups_by_name.any_case = true};
  r.placeholders = (rs_placeholders){.sink = sink, .arena = arena, .rig = rig};
  if (!read_meta(&r)) return NULL;
  /* Each part trusts the indexes that those before it have entered, which is only safe while no memory was refused. */
  static void (*const PARTS[])(rs_rig_reading *) = {rs_find_authored,           rs_read_rig_settings, rs_read_textures,
                                                    rs_read_variants,           rs_name_textures,     rs_read_nodes,
                                                    rs_read_variant_exclusions, rs_read_animations};
  for (size_t i = 0; i < RS_COUNT(PARTS) && !arena->heap->failed; i++) PARTS[i](&r);
  return arena->heap->failed ? NULL : rig;
}
