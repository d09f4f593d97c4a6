#include "bedrock/geometry.h"

#include "base/map.h"

static void read_bone(const rs_reader *reader, const rs_json *node, rs_geometry *geometry) {
  enum { NAME, PARENT, LOCATORS, PIVOT, ROTATION };
  static const rs_field FIELDS[] = {
      [NAME] = {"name", RS_STRING | RS_REQUIRED},
      [PARENT] = {"parent", RS_STRING},
      [LOCATORS] = {"locators", RS_OBJECT},
      [PIVOT] = {"pivot", RS_ARRAY},
      [ROTATION] = {"rotation", RS_ARRAY},
      {"cubes", RS_ARRAY},
      {"mirror", RS_ANYTHING},
      {"inflate", RS_ANYTHING},
      {"binding", RS_STRING},
      {"bind_pose_rotation", RS_ARRAY},
      {"neverRender", RS_ANYTHING},
      {"reset", RS_ANYTHING},
      {"debug", RS_ANYTHING},
      {"render_group_id", RS_ANYTHING},
      {"poly_mesh", RS_ANYTHING},
      {"texture_meshes", RS_ANYTHING},
  };
  const rs_json *found[RS_COUNT(FIELDS)];
  RS_READ_FIELDS(reader->sink, node, FIELDS, RS_RULE_UNRECOGNIZED_KEY, found);
  geometry->misread |= !found[NAME];
  if (!found[NAME]) return;
  const rs_json *parent = rs_json_text(found[PARENT]).length > 0 ? found[PARENT] : NULL;
  RS_PUSH(reader->arena, &geometry->bones,
          (rs_geometry_bone){.name = found[NAME],
                             .parent = parent,
                             .locators = found[LOCATORS],
                             .pivot = found[PIVOT],
                             .rotation = found[ROTATION]});
}

void rs_report_bone_parent(rs_sink *sink, const rs_source *source, const rs_geometry_bone *bone,
                           const rs_speller *speller) {
  rs_report_at(sink, RS_RULE_GEOMETRY_PARENT, (rs_place){source, bone->parent->span},
               "This geometry has no bone named \"%.*s\"", RS_SHOW(speller->word));
  rs_suggest(sink, speller, "Add that bone, or delete \"parent\"");
}

static rs_map index_bones(rs_sink *sink, rs_arena *scratch, const rs_geometry *geometry) {
  rs_map by_name = {.any_case = true};
  rs_map_reserve(scratch, &by_name, geometry->bones.count);
  for (uint32_t i = 0; i < geometry->bones.count; i++) {
    const rs_geometry_bone *bone = &geometry->bones.items[i];
    const rs_geometry_bone *twin = rs_map_put(scratch, &by_name, rs_json_text(bone->name), bone);
    if (!twin) continue;
    rs_report(sink, RS_RULE_GEOMETRY_DUPLICATE_BONE, bone->name->span,
              "This geometry already has a bone named \"%.*s\"", RS_SHOW(rs_json_text(twin->name)));
    rs_help(sink, "Rename one, or merge the two");
    rs_relate(sink, (rs_place){sink->source, twin->name->span}, "the other one");
  }
  return by_name;
}

static void check_parents(rs_sink *sink, rs_arena *scratch, rs_geometry *geometry) {
  rs_map by_name = index_bones(sink, scratch, geometry);
  rs_geometry_bone *bones = geometry->bones.items;
  uint32_t *walk_of = RS_NEW_ARRAY(scratch, uint32_t, geometry->bones.count); /* Which climb passed each bone. */
  for (uint32_t i = 0; walk_of && i < geometry->bones.count; i++) {
    rs_speller speller = {.word = rs_json_text(bones[i].parent)};
    bones[i].parent_is_foreign = bones[i].parent && !rs_map_get(&by_name, speller.word);
    if (bones[i].parent_is_foreign && geometry->base.length == 0 && !geometry->misread) {
      for (uint32_t k = 0; k < geometry->bones.count && rs_may_compare(sink, 1); k++) {
        rs_speller_offer(&speller, rs_json_text(bones[k].name));
      }
      rs_report_bone_parent(sink, sink->source, &bones[i], &speller);
    }
    const rs_geometry_bone *bone = &bones[i];
    while (bone && !walk_of[bone - bones]) {
      walk_of[bone - bones] = i + 1;
      bone = bone->parent ? rs_map_get(&by_name, rs_json_text(bone->parent)) : NULL;
    }
    if (!bone || !bone->parent || walk_of[bone - bones] != i + 1) continue;
    rs_report(sink, RS_RULE_GEOMETRY_CYCLE, bone->parent->span, "The bone \"%.*s\" is its own ancestor",
              RS_SHOW(rs_json_text(bone->name)));
    rs_help(sink, "Give it another parent");
  }
}

/* `name` is "geometry.child" or "geometry.child:geometry.base". */
static void read_geometry(const rs_reader *reader, const rs_json *body, rs_str name, rs_span span,
                          rs_geometries *geometries) {
  rs_geometry *geometry = RS_NEW(reader->arena, rs_geometry);
  if (!geometry) return;
  *geometry = (rs_geometry){.id = name, .span = span};
  rs_str base = name;
  rs_str child = rs_str_split(&base, ':');
  if (rs_str_has_prefix(base, "geometry.")) {
    geometry->id = child;
    geometry->base = base;
  }
  const rs_json *bones = rs_read_field(reader->sink, body, (rs_field){"bones", RS_ARRAY});
  rs_speller misspelt = {.word = rs_str_of("bones")};
  if (!bones) rs_speller_offer_keys(&misspelt, body);
  geometry->misread = !bones && (rs_json_get(body, "bones") || misspelt.best.length > 0);
  geometry->bones.items = rs_arena_take(reader->arena, rs_json_size(bones), sizeof *geometry->bones.items);
  if (!geometry->bones.items) return;
  geometry->bones.capacity = rs_json_size(bones);
  RS_EACH_CHILD (bone, bones) read_bone(reader, bone, geometry);
  rs_arena scratch = {.heap = reader->arena->heap};
  check_parents(reader->sink, &scratch, geometry);
  rs_arena_release(&scratch);
  RS_PUSH(reader->arena, geometries, geometry);
}

static void read_listed_geometry(const rs_reader *reader, const rs_json *body, rs_geometries *geometries) {
  static const rs_field FIELDS[] = {{"description", RS_OBJECT | RS_REQUIRED},
                                    {"bones", RS_ANYTHING},
                                    {"cape", RS_ANYTHING},
                                    {"item_display_transforms", RS_ANYTHING}};
  const rs_json *found[RS_COUNT(FIELDS)];
  RS_READ_FIELDS(reader->sink, body, FIELDS, RS_RULE_UNRECOGNIZED_KEY, found);
  const rs_json *id = rs_read_field(reader->sink, found[0], (rs_field){"identifier", RS_STRING | RS_REQUIRED});
  if (id) read_geometry(reader, body, rs_json_text(id), id->span, geometries);
}

static bool is_old_geometry(const rs_json *member) {
  return member->key && rs_str_has_prefix(rs_json_key(member), "geometry.");
}

bool rs_is_geometry_file(const rs_json *root) {
  RS_EACH_CHILD (member, root) {
    if (is_old_geometry(member) && member->type == RS_JSON_OBJECT) return true;
  }
  return rs_json_get(root, "minecraft:geometry") != NULL;
}

rs_geometries rs_read_geometry_file(rs_reader reader, const rs_json *root) {
  rs_geometries geometries = {0};
  if (!rs_expect(reader.sink, root, RS_OBJECT)) return geometries;
  bool empty = !rs_is_geometry_file(root);
  const rs_json *list =
      rs_read_field(reader.sink, root, (rs_field){"minecraft:geometry", RS_ARRAY | (empty ? RS_REQUIRED : 0)});
  if (list && reader.dialect->strict) rs_read_format_version(reader.sink, root, "1.12.0");
  RS_EACH_CHILD (body, list) read_listed_geometry(&reader, body, &geometries);
  RS_EACH_CHILD (member, root) {
    if (!is_old_geometry(member) || !rs_expect(reader.sink, member, RS_OBJECT)) continue;
    read_geometry(&reader, member, rs_json_key(member), member->key_span, &geometries);
  }
  return geometries;
}
