#include "bedrock/manifest.h"

#include "json/shape.h"

bool rs_is_pack_manifest(rs_file *file) {
  const rs_json *root = rs_file_root(file);
  if (root) return rs_json_get(root, "header") || rs_json_get(root, "modules") || rs_json_get(root, "format_version");
  return file->json.cut || file->named || rs_str_contains_any_case(file->source.text, rs_str_of("modules"));
}

static bool read_version_list(const rs_json *list, rs_version *version) {
  if (!rs_json_is(list, RS_JSON_ARRAY) || list->count != 3) return false;
  rs_version packed = 0;
  RS_EACH_CHILD (part, list) {
    if (part->type != RS_JSON_NUMBER || part->as.number < 0 || part->as.number > 999) return false;
    packed = packed * 1000 + (rs_version)part->as.number;
  }
  *version = packed;
  return true;
}

static rs_version read_engine(rs_sink *sink, const rs_json *header, rs_side side) {
  rs_version version = RS_NEWEST;
  const rs_json *node = rs_json_get(header, "min_engine_version");
  if (node && !read_version_list(node, &version) && !rs_version_parse(rs_json_text(node), &version)) {
    rs_report(sink, RS_RULE_BAD_VALUE, node->span, "This is not a version");
    rs_help(sink, "Write three numbers, as in [1, 21, 0]");
  } else if (header && !node && side != RS_SIDE_EITHER) {
    rs_report(sink, RS_RULE_NO_ENGINE_VERSION, header->key_span,
              "Without \"min_engine_version\", Molang is checked by the newest rules, which the game may not apply");
    rs_help(sink, "Add \"min_engine_version\": [1, 21, 0], or the version that the pack is for");
  }
  return version;
}

static rs_side read_side(rs_sink *sink, const rs_json *modules) {
  static const struct {
    const char *type;
    rs_side side;
  } TYPES[] = {{"client_data", RS_SIDE_SERVER}, {"data", RS_SIDE_SERVER},          {"interface", RS_SIDE_EITHER},
               {"javascript", RS_SIDE_SERVER},  {"persona_piece", RS_SIDE_EITHER}, {"resources", RS_SIDE_CLIENT},
               {"script", RS_SIDE_SERVER},      {"skin_pack", RS_SIDE_EITHER},     {"world_template", RS_SIDE_EITHER}};
  bool has[3] = {false};
  RS_EACH_CHILD (module, modules) {
    rs_expect(sink, module, RS_OBJECT);
    const rs_json *type = rs_read_field(sink, module, (rs_field){"type", RS_STRING | RS_REQUIRED});
    rs_speller speller = {.word = rs_json_text(type)};
    size_t i = 0;
    while (i < RS_COUNT(TYPES) && !rs_str_is(speller.word, TYPES[i].type)) i++;
    if (i < RS_COUNT(TYPES)) has[TYPES[i].side] = true;
    if (i < RS_COUNT(TYPES) || !type) continue;
    rs_report(sink, RS_RULE_BAD_VALUE, type->span, "\"%.*s\" is not a type of module", RS_SHOW(speller.word));
    RS_OFFER_TABLE(&speller, TYPES);
    rs_suggest(sink, &speller, "Write \"resources\" for a resource pack, or \"data\" for a behavior pack");
  }
  return has[RS_SIDE_CLIENT] == has[RS_SIDE_SERVER] ? RS_SIDE_EITHER
         : has[RS_SIDE_CLIENT]                      ? RS_SIDE_CLIENT
                                                    : RS_SIDE_SERVER;
}

rs_manifest rs_read_manifest(rs_sink *sink, rs_arena *arena, const rs_json *root) {
  rs_manifest manifest = {
      .side = read_side(sink, rs_read_field(sink, root, (rs_field){"modules", RS_ARRAY | RS_REQUIRED}))};
  manifest.engine =
      read_engine(sink, rs_read_field(sink, root, (rs_field){"header", RS_OBJECT | RS_REQUIRED}), manifest.side);
  uint32_t reported = sink->found.count;
  const rs_json *subpacks = rs_read_field(sink, root, (rs_field){"subpacks", RS_ARRAY});
  RS_EACH_CHILD (subpack, subpacks) {
    rs_expect(sink, subpack, RS_OBJECT);
    const rs_json *folder = rs_read_field(sink, subpack, (rs_field){"folder_name", RS_STRING | RS_REQUIRED});
    if (folder) RS_PUSH(arena, &manifest.subpacks, rs_json_text(folder));
  }
  manifest.misread = !root || rs_has_errors(sink, reported);
  return manifest;
}
