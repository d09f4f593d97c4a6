#include "rig/bake.h"

#include "molang/lexer.h"
#include "rig/pose.h"

/* ---- Transformations ---- */

/* The model is turned half round, so that its north side faces where the entity looks; text is turned back. */
static rs_matrix convert(const rs_rig_node *node, const rs_matrix *given, bool back) {
  float size = node->kind == RS_RIG_BONE ? node->as.bone.model_scale : 1;
  float across = node->kind == RS_RIG_TEXT_DISPLAY ? -size : size;
  const float columns[4] = {across, size, across, 1.0F / RS_PIXELS_PER_BLOCK};
  rs_matrix matrix;
  for (int row = 0; row < 3; row++) {
    for (int column = 0; column < 4; column++) {
      float factor = row == 1 ? columns[column] : -columns[column];
      float value = back ? given->rows[row][column] / factor : given->rows[row][column] * factor;
      matrix.rows[row][column] = rs_is_finite(value) && value != 0 ? value : 0;
    }
  }
  return matrix;
}

rs_matrix rs_model_matrix_of(const rs_rig_node *node, const rs_matrix *transformation) {
  return convert(node, transformation, true);
}

static bool differ(const rs_matrix *a, const rs_matrix *b) {
  bool found = false;
  for (int i = 0; i < 12; i++) found |= a->rows[i / 4][i % 4] != b->rows[i / 4][i % 4];
  return found;
}

static void record(void *transformations, const rs_pose *pose, uint32_t frame) {
  uint32_t count = pose->rig->node_count;
  rs_transformation *now = (rs_transformation *)transformations + (size_t)frame * count;
  for (uint32_t i = 0; i < count; i++) {
    now[i].matrix = convert(&pose->rig->nodes[i], &pose->joints[i].world, false);
    now[i].moved = frame == 0 || differ(&now[i].matrix, &(now - count)[i].matrix);
  }
}

/* ---- Snapping ---- */

typedef struct {
  const rs_rig *rig;
  uint32_t frame_count;
  bool *flags; /* [frame][node], for exported nodes and the others. */
} snaps;

/* Marks the first frame that is later than `time`. */
static void snap_after(snaps *s, uint32_t node, float time) {
  float frame = rs_floor(time * RS_FRAMES_PER_SECOND) + 1;
  if (frame > 0 && frame < (float)s->frame_count) s->flags[(size_t)frame * s->rig->posed_count + node] = true;
}

/* A step jumps on its next key. A key with two values shows the first on its own frame, so it jumps a frame later. */
static void mark_jumps(snaps *s, uint32_t node, rs_keys keys) {
  for (uint32_t i = 0; i < keys.count; i++) {
    const rs_key *key = &keys.items[i];
    if (i > 0 && key[-1].motion.kind == RS_MOTION_HOLD) snap_after(s, node, key->time - RS_KEY_WINDOW);
    if (key->pre != key->post) snap_after(s, node, key->time + RS_KEY_WINDOW);
  }
}

static void pass_down(const rs_rig *rig, bool *flags) {
  for (uint32_t i = 0; i < rig->posed_count; i++) {
    if (rig->nodes[i].parent != RS_NO_INDEX) flags[i] |= flags[rig->nodes[i].parent];
  }
}

/* A node jumps with any of its ancestors, and an IK chain with its goal. */
static void inherit(const rs_rig *rig, bool *flags) {
  pass_down(rig, flags);
  for (uint32_t i = 0; i < rig->goals.count; i++) {
    uint32_t goal = rig->goals.items[i];
    flags[rig->nodes[goal].as.goal.first] |= flags[goal];
  }
  if (rig->goals.count > 0) pass_down(rig, flags);
}

static void find_snaps(rs_heap *heap, const rs_rig *rig, const rs_rig_animation *animation, rs_transformation *out) {
  rs_arena scratch = {.heap = heap};
  snaps s = {rig, animation->last_frame + 1, rs_arena_zeroed(&scratch, animation->last_frame + 1, rig->posed_count)};
  for (uint32_t i = 0; s.flags && i < animation->animators.count * RS_CHANNELS; i++) {
    mark_jumps(&s, animation->animators.items[i / RS_CHANNELS].node,
               animation->clip.bones.items[i / RS_CHANNELS].channels[i % RS_CHANNELS]);
  }
  for (uint32_t frame = 0; s.flags && frame < s.frame_count; frame++) {
    bool *flags = s.flags + (size_t)frame * rig->posed_count;
    inherit(rig, flags);
    for (uint32_t i = 0; i < rig->node_count; i++) (out++)->snaps = flags[i];
  }
  rs_arena_release(&scratch);
}

/* ---- The whole ---- */

static rs_transformation *begin(rs_arena *arena, const rs_rig *rig, uint32_t frame_count, rs_baked_animation *baked) {
  rs_transformation *transformations = rs_arena_zeroed(arena, frame_count, rig->node_count * sizeof *transformations);
  *baked = (rs_baked_animation){frame_count, rig->node_count, transformations};
  return transformations;
}

bool rs_bake(rs_sink *sink, rs_arena *arena, const rs_rig *rig, const rs_rig_animation *animation,
             rs_bake_options options, rs_baked_animation *baked) {
  rs_transformation *transformations = begin(arena, rig, animation->last_frame + 1, baked);
  if (!transformations) return false;
  find_snaps(arena->heap, rig, animation, transformations);
  return rs_pose_each(sink, rig, animation, options, RS_FRAMES_PER_SECOND, baked->frame_count, record, transformations);
}

bool rs_bake_rest(rs_arena *arena, const rs_rig *rig, rs_baked_animation *baked) {
  rs_transformation *transformations = begin(arena, rig, 1, baked);
  rs_pose pose;
  if (!transformations || !rs_pose_init(&pose, arena, rig)) return false;
  rs_pose_place_all(&pose);
  record(transformations, &pose, 0);
  return true;
}

/* ---- Inputs ---- */

/* Of "Q.Property('a:b')", "query.property". */
static rs_str leading_name(rs_arena *arena, rs_str molang) {
  rs_token word = rs_next_token(molang, 0);
  rs_str name = rs_str_of("");
  if (word.kind == RS_TOKEN_WORD) rs_classify_name(arena, rs_str_slice(molang, word.span.start, word.span.end), &name);
  return name;
}

void rs_withdraw_given_names(rs_sink *sink, rs_bake_options options) {
  rs_map given = {0};
  for (uint32_t i = 0; i < options.input_count; i++) {
    rs_map_add(sink->arena, &given, leading_name(sink->arena, options.inputs[i].name), NULL);
  }
  uint32_t kept = 0;
  for (uint32_t i = 0; i < sink->found.count; i++) {
    rs_diagnostic finding = sink->found.items[i];
    rs_str marked = rs_str_slice(finding.place.source->text, finding.place.span.start, finding.place.span.end);
    if (finding.rule == RS_RULE_RIG_UNSET_NAME && rs_map_find(&given, leading_name(sink->arena, marked))) continue;
    sink->found.items[kept++] = finding;
  }
  sink->found.count = kept;
}

bool rs_rig_reads(rs_arena *scratch, const rs_rig *rig, rs_bake_input input) {
  return rs_map_find(&rig->molang_names, leading_name(scratch, input.name)) != NULL;
}

/* ---- Placements ---- */

rs_placement rs_placement_of(const rs_matrix *transformation) {
  rs_quaternion rotation = rs_matrix_rotation(transformation);
  rs_vec3 back = rs_quaternion_rotate(rotation, (rs_vec3){0, 0, 1});
  float level = rs_vec3_length((rs_vec3){back.x, 0, back.z});
  /* Looking straight up or down, only its side still tells which way it is turned. */
  rs_vec3 side = rs_quaternion_rotate(rotation, (rs_vec3){1, 0, 0});
  float heading = level > 1e-4F ? rs_atan2(back.x, back.z) : rs_atan2(-side.z, side.x);
  return (rs_placement){rs_matrix_translation(transformation), rs_min_angle(180 - heading), rs_atan2(back.y, level)};
}
