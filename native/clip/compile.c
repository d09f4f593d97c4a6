#include "clip/clip.h"

const char *const rs_loop_mode_names[3] = {[RS_PLAY_ONCE] = "once", [RS_PLAY_LOOP] = "loop", [RS_PLAY_HOLD] = "hold"};

static void declare_vector(rs_scope *scope, const rs_vector *vector) {
  for (int axis = 0; axis < 3; axis++) {
    for (const rs_term *term = vector->terms[axis]; term; term = term->next) rs_scope_declare(scope, term->expression);
  }
}

void rs_clip_declare(rs_scope *scope, const rs_clip_source *source) {
  for (uint32_t i = 0; i < source->stand_ins.count; i++) {
    rs_scope_declare(scope, source->stand_ins.items[i].query);
    rs_scope_declare(scope, source->stand_ins.items[i].value);
  }
  for (uint32_t i = 0; i < source->bones.count * RS_CHANNELS; i++) {
    rs_keys keys = source->bones.items[i / RS_CHANNELS].channels[i % RS_CHANNELS];
    for (uint32_t k = 0; k < keys.count; k++) {
      const rs_key *key = &keys.items[k];
      if (key->pre != key->post) declare_vector(scope, key->pre);
      declare_vector(scope, key->post);
      if (key->argument.expression) rs_scope_declare(scope, key->argument.expression);
    }
  }
}

typedef struct {
  rs_scope *scope;
  rs_arena *scratch;
  rs_clip *clip;
} compiler;

static const rs_program *compile_expression(compiler *c, const rs_expression *expression) {
  const rs_program *program = rs_compile(c->scope, c->scratch, expression);
  if (program) c->clip->one_lane |= program->one_lane;
  if (program) c->clip->moves |= program->random;
  return program;
}

static void compile_point(compiler *c, const rs_vector *vector, rs_point *point) {
  const rs_term *const *terms = (const rs_term *const *)vector->terms;
  point->uniform = terms[0] && terms[1] && terms[0]->expression == terms[1]->expression;
  for (int axis = 0; axis < (point->uniform ? 1 : 3); axis++) {
    point->numbers[axis] = vector->numbers[axis];
    rs_addend **last = &point->addends[axis];
    for (const rs_term *term = vector->terms[axis]; term; term = term->next) {
      *last = RS_NEW(c->scope->arena, rs_addend);
      if (!*last) return;
      (*last)->program = compile_expression(c, term->expression);
      last = &(*last)->next;
    }
  }
}

static bool has_molang(const rs_point *point) {
  return point && (point->addends[0] || point->addends[1] || point->addends[2]);
}

typedef struct {
  const rs_point *pre;
  const rs_point *post;
} key_points;

static const rs_point *compile_neighbour(compiler *c, const rs_vector *vector) {
  rs_point *point = RS_NEW(c->scope->arena, rs_point);
  if (point) compile_point(c, vector, point);
  return point;
}

static void compile_shape(compiler *c, const rs_key_shape *shape, rs_segment *segment) {
  if (shape->before) segment->before = compile_neighbour(c, shape->before);
  if (shape->after) segment->after = compile_neighbour(c, shape->after);
  rs_handles *handles = segment->motion.kind == RS_MOTION_BEZIER ? RS_NEW_ARRAY(c->scope->arena, rs_handles, 3) : NULL;
  if (handles) segment->handles = memcpy(handles, shape->handles, sizeof shape->handles);
}

/* The segment that leaves key `i`, which is not the last. A spline's missing neighbour repeats its end. */
static rs_segment compile_segment(compiler *c, rs_keys keys, const key_points *points, uint32_t i, rs_channel channel) {
  static const rs_point ZEROS = {.numbers = {0, 0, 0}};
  static const rs_point ONES = {.numbers = {1, 1, 1}};
  const rs_key *key = &keys.items[i];
  rs_segment segment = {.from = points[i].post, .to = points[i + 1].pre, .motion = key->motion};
  if (key[1].arrives_at_rest) segment.to = channel == RS_SCALE ? &ONES : &ZEROS;
  if (key->motion.kind == RS_MOTION_CATMULL_ROM) {
    segment.before = i > 0 ? points[i - 1].post : segment.from;
    segment.after = i + 2 < keys.count ? points[i + 2].pre : segment.to;
  }
  if (key->motion.kind == RS_MOTION_HOLD) segment.to = NULL;
  if (key->shape) compile_shape(c, key->shape, &segment);
  segment.argument = key->argument.given ? key->argument.number : rs_default_argument(key->motion);
  if (key->argument.expression) segment.argument_program = compile_expression(c, key->argument.expression);
  return segment;
}

static void compile_track(compiler *c, const rs_bone_source *source, uint32_t bone, rs_channel channel) {
  rs_keys keys = source->channels[channel];
  rs_arena *arena = c->scope->arena;
  float *times = RS_NEW_ARRAY(arena, float, keys.count);
  rs_segment *segments = RS_NEW_ARRAY(arena, rs_segment, keys.count + 1);
  key_points *points = RS_NEW_ARRAY(c->scratch, key_points, keys.count);
  if (!times || !segments || !points) return;
  for (uint32_t i = 0; i < keys.count; i++) {
    const rs_key *key = &keys.items[i];
    bool jumps = key->pre != key->post;
    rs_point *both = RS_NEW_ARRAY(arena, rs_point, jumps ? 2 : 1);
    if (!both) return;
    compile_point(c, key->pre, &both[0]);
    if (jumps) compile_point(c, key->post, &both[1]);
    points[i] = (key_points){&both[0], &both[jumps]};
    times[i] = key->time;
  }
  segments[0].from = points[0].pre;
  for (uint32_t i = 0; i + 1 < keys.count; i++) segments[i + 1] = compile_segment(c, keys, points, i, channel);
  segments[keys.count].from = points[keys.count - 1].post;
  for (uint32_t i = 0; i < keys.count && c->clip->key_window > 0; i++) {
    if (points[i].pre != points[i].post) segments[i + 1].at_key = points[i].pre;
  }
  for (rs_segment *s = segments; s <= segments + keys.count; s++) {
    s->has_molang = has_molang(s->before) || has_molang(s->from) || has_molang(s->to) || has_molang(s->after) ||
                    has_molang(s->at_key) || s->argument_program;
  }
  c->clip->moves |= times[keys.count - 1] > 0;
  bool spherical = source->spherical && channel == RS_ROTATION;
  RS_PUSH(arena, &c->clip->tracks,
          (rs_track){bone, channel, keys.count, times, segments, spherical, source->rest_rotation});
}

static void compile_stand_ins(compiler *c, rs_stand_ins stand_ins) {
  for (uint32_t i = 0; i < stand_ins.count; i++) {
    const rs_slot *slot = rs_scope_slot(c->scope, c->scratch, stand_ins.items[i].query->root);
    const rs_program *program = compile_expression(c, stand_ins.items[i].value);
    if (slot && program) RS_PUSH(c->scope->arena, &c->clip->fallbacks, (rs_fallback){slot, program});
  }
}

rs_clip *rs_clip_compile(rs_scope *scope, rs_arena *scratch, const rs_clip_source *source) {
  rs_clip *clip = RS_NEW(scope->arena, rs_clip);
  if (!clip) return NULL;
  *clip = (rs_clip){
      .name = rs_str_copy(scope->arena, source->name),
      .loop = source->loop,
      .length = source->length,
      .key_window = source->key_window,
      .anim_time = rs_scope_find(scope, rs_str_of("query.anim_time")),
      .life_time = rs_scope_find(scope, rs_str_of("query.life_time")),
      .key_progress = rs_scope_find(scope, rs_str_of("query.key_frame_lerp_time")),
      .this_value = rs_scope_find(scope, rs_str_of("this")),
  };
  clip->moves = clip->anim_time || clip->life_time;
  compiler c = {scope, scratch, clip};
  compile_stand_ins(&c, source->stand_ins);
  for (uint32_t i = 0; i < source->bones.count; i++) {
    const rs_bone_source *bone = &source->bones.items[i];
    RS_PUSH(scope->arena, &clip->bones, rs_str_copy(scope->arena, bone->name));
    for (rs_channel channel = RS_POSITION; channel < RS_CHANNELS; channel++) {
      if (bone->channels[channel].count > 0) compile_track(&c, bone, i, channel);
    }
  }
  return scratch->heap->failed ? NULL : clip;
}
