/* On foot: standing, walking, sprinting, crawling, crouching and turning. */
#include "moves/player/figure.h"

typedef struct {
  rs_key_id key;
  rs_signal signal;
  const char *why;
} direction;

static direction direction_of(const rs_body *body) {
  if (body->ahead > 0) return (direction){RS_KEY_FORWARD, RS_SIGNAL_FORWARD, "the forward key is held"};
  if (body->ahead < 0) return (direction){RS_KEY_BACKWARD, RS_SIGNAL_BACKWARD, "the backward key is held"};
  if (body->aside < 0) return (direction){RS_KEY_LEFTWARD, RS_SIGNAL_LEFT, "the left key is held"};
  return (direction){RS_KEY_RIGHTWARD, RS_SIGNAL_RIGHT, "the right key is held"};
}

static const rs_value *sprint_of(const rs_figure *f) {
  return rs_part_of(rs_part_of(rs_body_action(f, RS_KEY_WALKING), RS_KEY_DIRECTIONS), RS_KEY_SPRINT);
}

static void advance_stride(rs_figure *f) {
  const rs_value *walking = rs_body_action(f, RS_KEY_WALKING);
  bool sprints = f->body.sprinting;
  bool is_low = rs_is_on(f, RS_INPUT_SNEAKING) || f->body.stance == RS_CRAWLING;
  float stride = rs_part_number(walking, sprints  ? RS_KEY_SPRINT_STRIDE
                                         : is_low ? RS_KEY_CROUCH_STRIDE
                                                  : RS_KEY_STRIDE);
  rs_key_id limit = sprints ? RS_KEY_SPRINT_MAX_CYCLES : is_low ? RS_KEY_CROUCH_MAX_CYCLES : RS_KEY_MAX_CYCLES;
  float most = rs_part_number(walking, limit) * RS_TICK_SECONDS;
  float distance = rs_min(f->body.speed, rs_part_number(walking, RS_KEY_MAX_DISPLACEMENT));
  if (distance > 0 && distance >= rs_part_number(walking, RS_KEY_MIN_DISPLACEMENT)) {
    f->gait.phase += stride > 0 ? rs_min(distance / stride, most) : most;
    f->gait.phase -= rs_floor(f->gait.phase);
  }
  f->signals[RS_SIGNAL_LOCOMOTION_PHASE] = f->gait.phase;
}

static float amplitude_of(const rs_figure *f) {
  const rs_value *walking = rs_body_action(f, RS_KEY_WALKING);
  float reference = rs_part_number(walking, RS_KEY_AMPLITUDE_SPEED);
  return reference > 0 ? rs_min(f->body.speed / reference, rs_part_number(walking, RS_KEY_MAX_AMPLITUDE)) : 1;
}

/* Asks for each candidate of a list whose condition holds. */
static void want_candidates(rs_figure *f, rs_cue base, const rs_value *candidates) {
  float amplitude = base.action == RS_KEY_WALKING ? amplitude_of(f) : 1;
  bool any = false;
  RS_EACH_PART (candidate, candidates) {
    float weight = rs_work_out(f, candidate, RS_KEY_WHEN) != 0 ? rs_work_out(f, candidate, RS_KEY_WEIGHT) : 0;
    if (weight <= RS_LEAST_WEIGHT || !rs_clip_of(candidate)) continue;
    rs_cue cue = base;
    cue.clip = rs_clip_of(candidate);
    cue.settings = candidate;
    cue.added = rs_part_of(candidate, RS_KEY_ADD);
    cue.reversed |= rs_part_number(candidate, RS_KEY_REVERSE) != 0;
    rs_voice *voice = rs_want_clip(f, cue);
    if (voice) voice->gain = rs_min(weight * amplitude, 1e3F);
    any = true;
  }
  base.is_expected = !candidates;
  if (!any) rs_want_clip(f, base);
}

/* The candidates of a crawl see two names fixed, which everything else goes on seeing eased. */
static void want_crawl(rs_figure *f, rs_cue base, const rs_value *candidates) {
  float crouch = f->signals[RS_SIGNAL_CROUCH_MODIFIER];
  float sprint = f->signals[RS_SIGNAL_SPRINT_WEIGHT];
  f->signals[RS_SIGNAL_CROUCH_MODIFIER] = 1;
  f->signals[RS_SIGNAL_SPRINT_WEIGHT] = 0;
  want_candidates(f, base, candidates);
  f->signals[RS_SIGNAL_CROUCH_MODIFIER] = crouch;
  f->signals[RS_SIGNAL_SPRINT_WEIGHT] = sprint;
}

static float length_of(const rs_figure *f, const rs_value *candidates) {
  const rs_played_clip *clip =
      rs_count_parts(candidates) ? rs_clip_of_cue(f, (rs_cue){.clip = rs_clip_of(candidates->parts.items[0])}) : NULL;
  return clip ? clip->clip->length : 0;
}

/* NULL unless it gives a clip. */
static const rs_value *stage_of(const rs_value *sprint, rs_key_id id) {
  RS_EACH_PART (candidate, rs_part_of(sprint, id)) {
    if (rs_clip_of(candidate)) return rs_part_of(sprint, id);
  }
  return NULL;
}

/* NULL when the sprint has no clips of its own. */
static const rs_value *sprint_candidates(const rs_figure *f, const rs_value *sprint) {
  const rs_value *entry = stage_of(sprint, RS_KEY_ENTRY_LOOP);
  const rs_value *second = stage_of(sprint, RS_KEY_SECOND_STAGE);
  if (!entry && !second) return stage_of(sprint, RS_KEY_SPRINT_FORWARD);
  const rs_value *rare = f->gait.rare ? stage_of(sprint, RS_KEY_RARE_LOOP) : NULL;
  const rs_value *duration = entry ? rs_part_of(entry->parts.items[0], RS_KEY_STAGE_DURATION) : NULL;
  uint32_t entry_ticks = entry ? rs_ticks_of(duration ? duration->number : rs_assumed(RS_ASSUMED_STAGE_SECONDS)) : 0;
  if (f->gait.sprint_ticks <= entry_ticks || !(second || rare)) return entry;
  const rs_value *transition = stage_of(sprint, RS_KEY_SPRINT_TRANSITION);
  return f->gait.sprint_ticks <= entry_ticks + rs_ticks_of(length_of(f, transition)) ? transition
         : rare                                                                      ? rare
                                                                                     : second;
}

static void want_direction(rs_figure *f) {
  const rs_body *body = &f->body;
  bool crawls = body->stance == RS_CRAWLING;
  direction way = direction_of(body);
  rs_key_id action = crawls ? RS_KEY_CRAWLING : RS_KEY_WALKING;
  const rs_value *settings = rs_body_action(f, action);
  const rs_value *directions = rs_part_of(settings, crawls ? RS_KEY_CRAWL_DIRECTIONS : RS_KEY_DIRECTIONS);
  const rs_value *sprint = body->sprinting ? sprint_candidates(f, sprint_of(f)) : NULL;
  rs_cue cue = {
      .layer = RS_LAYER_GAIT, .action = action, .outer = settings, .mix = RS_MIX_ADD, .clock = RS_CLOCK_STRIDE};
  cue.key = sprint ? (rs_value_id(sprint) == RS_KEY_SPRINT_FORWARD ? "sprint" : sprint->key->name)
                   : rs_key_row(way.key)->name;
  cue.why = sprint ? "the player is sprinting" : way.why;
  cue.reversed = way.key == RS_KEY_BACKWARD && rs_part_number(settings, RS_KEY_REVERSE_BACKWARD) != 0;
  if (sprint && rs_value_id(sprint) == RS_KEY_SPRINT_TRANSITION) cue.clock = RS_CLOCK_OWN;
  float *signals = f->signals;
  float keys =
      signals[RS_SIGNAL_FORWARD] + signals[RS_SIGNAL_BACKWARD] + signals[RS_SIGNAL_LEFT] + signals[RS_SIGNAL_RIGHT];
  signals[RS_SIGNAL_DIRECTION_WEIGHT] = keys > 0 ? signals[way.signal] / keys : 0;
  (crawls ? want_crawl : want_candidates)(f, cue, sprint ? sprint : rs_part_of(directions, way.key));
  if (!body->sprinting) return;
  cue = rs_body_cue(f, RS_LAYER_GAIT, RS_KEY_WALKING, RS_KEY_SPRINT_OVERLAY, "the player is sprinting");
  cue.mix = RS_MIX_ADD;
  cue.clock = RS_CLOCK_STRIDE;
  cue.settings = NULL;
  rs_want_clip(f, cue);
}

/* A crawl that has stopped keeps its pose. */
static void keep_crawling(rs_figure *f) {
  bool any = false;
  for (rs_voice *voice = f->voices; voice < f->voices + f->voice_count; voice++) {
    if (voice->cue.action == RS_KEY_CRAWLING && !voice->released) any = voice->wanted = true;
  }
  const rs_value *crawling = rs_body_action(f, RS_KEY_CRAWLING);
  const rs_value *forward = rs_part_of(rs_part_of(crawling, RS_KEY_CRAWL_DIRECTIONS), RS_KEY_FORWARD);
  if (any) return;
  rs_cue cue = {RS_LAYER_GAIT,
                RS_KEY_CRAWLING,
                rs_key_row(RS_KEY_FORWARD)->name,
                .outer = crawling,
                .why = "the player lies down",
                .mix = RS_MIX_ADD,
                .clock = RS_CLOCK_STRIDE};
  want_crawl(f, cue, forward);
}

static void fire_footwork(rs_figure *f, rs_key_id action, rs_key_id in_sprint, rs_key_id key, const char *why) {
  rs_cue cue = rs_body_cue(f, RS_LAYER_FOOTWORK, action, key, why);
  if (!cue.settings) cue.settings = rs_part_of(sprint_of(f), in_sprint);
  cue.clip = rs_part_of(cue.settings, key) ? rs_part_of(cue.settings, key) : rs_clip_of(cue.settings);
  cue.mix = rs_part_number(cue.settings, RS_KEY_ADDITIVE) != 0 ? RS_MIX_ADD : RS_MIX_REPLACE;
  if (action == RS_KEY_RUN_START || f->gait.sprint_speed >= rs_part_number(cue.settings, RS_KEY_STOP_SPEED)) {
    rs_fire_clip(f, cue);
  }
}

static void follow_sprint(rs_figure *f) {
  rs_gait *gait = &f->gait;
  bool grounded = f->body.stance == RS_STANDING;
  if (f->body.sprinting != (gait->sprint_ticks > 0)) rs_cut_layer(f, RS_LAYER_FOOTWORK, NULL);
  if (f->body.sprinting && gait->sprint_ticks == 0) {
    const rs_value *rare = stage_of(sprint_of(f), RS_KEY_RARE_LOOP);
    gait->rare = rs_roll(f) < rs_part_number(rare ? rare->parts.items[0] : NULL, RS_KEY_RARE_CHANCE);
    if (grounded) fire_footwork(f, RS_KEY_RUN_START, RS_KEY_SPRINT_START, RS_KEY_CLIP, "a sprint begins");
  } else if (!f->body.sprinting && gait->sprint_ticks > 0 && grounded) {
    fire_footwork(f, RS_KEY_RUN_STOP, RS_KEY_SPRINT_STOP, f->body.moving ? RS_KEY_TO_WALK : RS_KEY_TO_IDLE,
                  f->body.moving ? "a sprint slows to a walk" : "a sprint ends");
  }
  f->signals[RS_SIGNAL_SPRINT_ELAPSED] = f->body.sprinting ? (float)gait->sprint_ticks * RS_TICK_SECONDS : 0;
  f->signals[RS_SIGNAL_RARE_RUN] = (float)(f->body.sprinting && gait->rare);
  gait->sprint_ticks = f->body.sprinting ? gait->sprint_ticks + 1 : 0;
  gait->sprint_speed = f->body.speed;
}

/* Without a pose of its own, a crouch stays on the last frame of "enter". */
static void play_crouch(rs_figure *f) {
  bool crouched = rs_is_on(f, RS_INPUT_SNEAKING) && rs_is_on_foot(&f->body);
  rs_cue pose = rs_body_cue(f, RS_LAYER_CROUCH, RS_KEY_CROUCH, RS_KEY_CLIP, "the player is sneaking");
  rs_cue enter = rs_body_cue(f, RS_LAYER_CROUCH, RS_KEY_CROUCH, RS_KEY_CROUCH_ENTER, "the player begins to sneak");
  rs_voice *voice = NULL;
  if (crouched && !f->gait.crouched) rs_cut_layer(f, RS_LAYER_CROUCH, NULL);
  if (crouched && !f->gait.crouched && pose.clip) voice = rs_fire_clip(f, enter);
  if (!crouched && f->gait.crouched) {
    voice = rs_fire_clip(f, rs_body_cue(f, RS_LAYER_CROUCH, RS_KEY_CROUCH, RS_KEY_CROUCH_EXIT, "the player stands up"));
  }
  const rs_voice *leading = rs_leading(f, RS_LAYER_CROUCH);
  pose.is_expected = true;
  if (crouched && !(leading && leading->once)) voice = rs_want_clip(f, pose.clip || !enter.clip ? pose : enter);
  if (voice) voice->speed = rs_part_number(pose.settings, RS_KEY_TIMER_SCALE);
  f->gait.crouched = crouched;
}

/* The clip's own turn of the root says how far the body has got. Without one, it turns evenly. */
static float turn_progress(rs_figure *f, const rs_voice *step) {
  enum { YAW = RS_ROTATION * 3 + 1 };
  rs_clip_pose *poses = f->library->poses;
  rs_pose_clip(f->library, step->clip, step->time, &poses[0]);
  rs_pose_clip(f->library, step->clip, step->clip->clip->length, &poses[1]);
  float whole = poses[1].values[RS_BONE_ROOT][YAW];
  return fabsf(whole) > 0.01F ? poses[0].values[RS_BONE_ROOT][YAW] / whole : rs_percent_played(step) / 100;
}

static const char *why_turn_is_off(const rs_figure *f, const rs_value *turn) {
  if (rs_part_number(turn, RS_KEY_TURN_ENABLED) == 0) return "it is not enabled";
  for (int right = 0; right < 2; right++) {
    rs_key_id side = right ? RS_KEY_TURN_RIGHT : RS_KEY_TURN_LEFT;
    const rs_played_clip *clip = rs_clip_of_cue(f, (rs_cue){.clip = rs_part_of(turn, side)});
    if (!clip || !clip->moves_both_legs) return "its left and right clips must both exist, and move both legs";
  }
  return NULL;
}

static void play_turn(rs_figure *f) {
  rs_body *body = &f->body;
  const rs_value *turn = rs_body_action(f, RS_KEY_TURN_IN_PLACE);
  const rs_voice *step = rs_leading(f, RS_LAYER_FOOTWORK);
  bool steps = step && step->cue.action == RS_KEY_TURN_IN_PLACE;
  if (steps && !rs_stands_still(f)) rs_cut_layer(f, RS_LAYER_FOOTWORK, "the player moves");
  if (rs_stands_still(f) && f->gait.turning) {
    body->body_yaw = rs_lerp(f->gait.turn_from, f->gait.turn_to, steps ? turn_progress(f, step) : 1);
  }
  f->gait.turning = steps;
  float angle = rs_min_angle(f->inputs[RS_INPUT_YAW] - body->body_yaw);
  uint32_t wait = rs_ticks_of(rs_part_number(turn, RS_KEY_TURN_WAIT));
  if (!turn || steps || !rs_stands_still(f) || fabsf(angle) < rs_part_number(turn, RS_KEY_TURN_DEGREES) ||
      body->look_ticks < wait) {
    return;
  }
  const char *off = why_turn_is_off(f, turn);
  if (off && body->look_ticks == wait) {
    rs_tell_skipped(f, RS_KEY_TURN_IN_PLACE, turn, "turn_in_place is off", "%s", off);
  }
  if (off) return;
  bool right = angle > 0;
  rs_cue cue = rs_body_cue(f, RS_LAYER_FOOTWORK, RS_KEY_TURN_IN_PLACE, right ? RS_KEY_TURN_RIGHT : RS_KEY_TURN_LEFT,
                           "the player has looked aside, and kept looking");
  cue.added = rs_part_of(turn, right ? RS_KEY_TURN_RIGHT_ADD : RS_KEY_TURN_LEFT_ADD);
  if (!cue.added) cue.added = rs_part_of(turn, right ? RS_KEY_TURN_RIGHT_OVERLAY : RS_KEY_TURN_LEFT_OVERLAY);
  cue.fade = rs_part_number(turn, RS_KEY_TURN_FADE);
  f->gait.turning = rs_fire_clip(f, cue);
  f->gait.turn_from = body->body_yaw;
  f->gait.turn_to = body->body_yaw + angle;
}

void rs_play_gait(rs_figure *f) {
  const rs_body *body = &f->body;
  bool on_foot = rs_is_on_foot(body);
  follow_sprint(f);
  if (on_foot || body->stance == RS_CRAWLING) advance_stride(f);
  if (body->moving && (on_foot || body->stance == RS_CRAWLING)) want_direction(f);
  if (!body->moving && body->stance == RS_CRAWLING) keep_crawling(f);
  if (!body->moving && on_foot &&
      !(body->wading && rs_part_of(rs_body_action(f, RS_KEY_WALK_ON_WATER), RS_KEY_WADE_IDLE))) {
    rs_cue idle = rs_body_cue(f, RS_LAYER_IDLE, RS_KEY_IDLE, RS_KEY_CLIP, "the player stands still");
    idle.mix = RS_MIX_ADD;
    rs_want_clip(f, idle);
  }
  play_crouch(f);
  play_turn(f);
}
