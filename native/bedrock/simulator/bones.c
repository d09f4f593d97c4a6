/* Joins the tracks of an entity's animations to the bones of its geometry. */
#include "bedrock/simulator/builder.h"
#include "bedrock/vanilla.h"

enum { MODEL_HEIGHT = 24 };

typedef struct {
  rs_builder *b;
  rs_map known;     /* From a name to its rs_geometry_bone, or to NULL for one of vanilla's. */
  bool incomplete;  /* A geometry is missing, so that any bone may exist. */
  rs_map positions; /* From the name of an animated bone to its index in the pose. */
} skeleton;

static void add_bone(skeleton *s, rs_str name, const rs_geometry_bone *bone) {
  bool added;
  rs_map_entry *entry = rs_map_add(s->b->scratch, &s->known, name, &added);
  if (entry && added) entry->value.pointer = bone;
}

/* A bone of a geometry wins over the one that it inherits, and over those of later geometries. */
static void add_geometry(skeleton *s, rs_str id) {
  const rs_stack *stack = s->b->stack;
  const rs_definition *definition = rs_resolve(stack, RS_SHELF_GEOMETRIES, id, s->b->entity->document);
  for (int depth = 0; definition && depth < RS_LONGEST_INHERITANCE; depth++) {
    const rs_geometry *geometry = definition->geometry;
    s->incomplete |= geometry->misread;
    for (uint32_t i = 0; i < geometry->bones.count; i++) {
      add_bone(s, rs_json_text(geometry->bones.items[i].name), &geometry->bones.items[i]);
    }
    id = geometry->base;
    if (id.length == 0) return;
    definition = rs_base_of(stack, definition);
  }
  const rs_vanilla_geometry *vanilla = rs_find_vanilla_geometry(id);
  s->incomplete |= !vanilla;
  for (rs_str rest = rs_str_of(vanilla ? vanilla->bones : ""); rest.length > 0;) {
    add_bone(s, rs_str_split(&rest, ' '), NULL);
  }
}

static bool is_at_rest(const rs_point *point, rs_channel channel) {
  float rest = rs_rest_value(channel);
  return !point || (point->numbers[0] == rest && point->numbers[1] == rest && point->numbers[2] == rest);
}

/* The game drops a channel that is constant and does nothing. */
static bool does_nothing(const rs_track *track) {
  for (uint32_t i = 0; i <= track->key_count; i++) {
    const rs_segment *segment = &track->segments[i];
    if (segment->has_molang || !is_at_rest(segment->from, track->channel) || !is_at_rest(segment->to, track->channel)) {
      return false;
    }
  }
  return true;
}

static void bind_animation(skeleton *s, const rs_clip_source *source, rs_animation *animation) {
  rs_builder *b = s->b;
  const rs_clip *clip = animation->clip;
  uint32_t last_bone = UINT32_MAX;
  for (uint32_t i = 0; i < clip->tracks.count; i++) {
    const rs_track *track = &clip->tracks.items[i];
    rs_str name = clip->bones.items[track->bone];
    if (!s->incomplete && !rs_map_find(&s->known, name)) continue;
    bool added;
    rs_map_entry *position = rs_map_add(b->scratch, &s->positions, name, &added);
    if (!position || (added && !RS_PUSH(b->arena, &b->stage->bones, name))) return;
    if (added) position->value.number = b->stage->bones.count - 1;
    if (source->bones.items[track->bone].rotates_with_entity) {
      rs_notice(b->stage, "relative", "The rotation of %.*s is relative to the entity, and not to its parent bone",
                RS_SHOW(name));
    }
    if (does_nothing(track)) continue;
    uint32_t bone = position->value.number;
    RS_PUSH(b->arena, &animation->tracks, (rs_bound_track){track, bone * RS_POSE_FLOATS + track->channel * 3U});
    if (source->overrides && bone != last_bone) RS_PUSH(b->arena, &animation->overridden, bone);
    last_bone = bone;
  }
}

static float axis_of(const rs_json *vector, uint32_t axis) { return rs_json_float(rs_json_at(vector, axis), 0); }

/* A bone's position is its pivot from that of its parent, or from the top of a model of the player's height. */
static void place_bone(const skeleton *s, const rs_geometry_bone *bone, float *geometry) {
  const rs_geometry_bone *parent = bone->parent ? rs_map_get(&s->known, rs_json_text(bone->parent)) : NULL;
  for (uint32_t axis = 0; axis < 3; axis++) {
    float origin = parent ? axis_of(parent->pivot, axis) : axis == 1 ? MODEL_HEIGHT : 0;
    geometry[RS_POSITION * 3 + axis] = axis_of(bone->pivot, axis) - origin;
    geometry[RS_ROTATION * 3 + axis] = axis_of(bone->rotation, axis);
  }
}

static void build_rest(const skeleton *s) {
  rs_builder *b = s->b;
  rs_actor *actor = b->actor;
  actor->pose_floats = b->stage->bones.count * RS_POSE_FLOATS;
  actor->rest_pose = RS_NEW_ARRAY(b->arena, float, actor->pose_floats);
  actor->geometry = RS_NEW_ARRAY(b->arena, float, actor->pose_floats);
  if (!actor->rest_pose || !actor->geometry) return;
  for (uint32_t i = 0; i < actor->pose_floats; i++) actor->rest_pose[i] = rs_rest_value(i % RS_POSE_FLOATS / 3);
  for (uint32_t i = 0; i < b->stage->bones.count; i++) {
    const rs_geometry_bone *bone = rs_map_get(&s->known, b->stage->bones.items[i]);
    if (bone) {
      place_bone(s, bone, actor->geometry + (size_t)i * RS_POSE_FLOATS);
    } else if (rs_scope_find(&actor->scope, rs_str_of("this"))) {
      rs_notice(b->stage, "missing", "The geometry is not in these packs, so \"this\" lacks the pivots of its bones");
    }
  }
}

void rs_bind_bones(rs_builder *b) {
  const rs_json *geometries = b->entity->entity->geometries;
  skeleton s = {.b = b, .known.any_case = true, .positions.any_case = true};
  s.incomplete = rs_has_hidden_bones(b->entity->entity);
  const rs_json *usual = rs_json_get(geometries, "default");
  if (usual) add_geometry(&s, rs_json_text(usual));
  RS_EACH_CHILD (id, geometries) add_geometry(&s, rs_json_text(id));
  for (uint32_t i = 0; i < b->waiting.count && b->actor->client; i++) {
    const rs_waiting *waiting = &b->waiting.items[i];
    if (waiting->animation) bind_animation(&s, waiting->owner->clip, waiting->animation);
  }
  build_rest(&s);
}
