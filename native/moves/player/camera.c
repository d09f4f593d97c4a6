/* Which of the packs' cameras frames the view. */
#include "moves/cameras.h"
#include "moves/player/hands.h"

typedef struct {
  const char *name;
  const rs_value *owner;
  const rs_value *camera;
  const char *why;
} framing;

static framing framing_of(const char *name, const rs_value *owner, const char *why) {
  return (framing){name, owner, rs_part_of(owner, RS_KEY_CAMERA), why};
}

static framing item_framing(const rs_figure *f, int hand) {
  const rs_grip *grip = &f->grips[hand];
  const rs_kit *kit = grip->kit;
  bool has_own = kit->camera && rs_is_camera_on(kit->camera, kit->camera);
  bool throws = rs_behaves_as(kit, RS_THROWN);
  const char *why = grip->timed_pose ? "a timed pose runs" : "a throwable is held";
  if (has_own && (grip->timed_pose || throws)) return (framing){"item", kit->camera, kit->camera, why};
  bool draws = f->user == hand &&
               (rs_is_drawn(kit) || kit->use == RS_USE_BOW || kit->use == RS_USE_SPEAR || kit->use == RS_USE_TRIDENT);
  bool is_loaded = kit->use == RS_USE_CROSSBOW && rs_is_on(f, RS_INPUT_LOADED);
  if (!draws && !is_loaded && !grip->timed_pose && !throws && kit->use != RS_USE_THROW) return (framing){0};
  const rs_value *aiming = rs_part_of(rs_part_of(&f->library->stack.root, RS_KEY_CAMERAS), RS_KEY_AIMING);
  return framing_of("aiming", aiming, draws ? "the item is drawn" : is_loaded ? "the crossbow is loaded" : why);
}

static framing proximity_framing(const rs_figure *f) {
  const rs_value *proximity = rs_part_of(rs_part_of(&f->library->stack.root, RS_KEY_CAMERAS), RS_KEY_PROXIMITY);
  float distance = f->inputs[RS_INPUT_BLOCK];
  bool is_near = distance > 0 && distance <= rs_part_number(proximity, RS_KEY_ENTER_DISTANCE);
  bool is_held = f->camera_owner == proximity && f->mined_tick > 0 &&
                 f->tick - f->mined_tick <= rs_ticks_of(rs_part_number(proximity, RS_KEY_MINING_HOLD));
  return is_near || is_held ? framing_of("proximity", proximity, "a block is within enter_distance") : (framing){0};
}

static framing stance_framing(const rs_figure *f) {
  switch (f->body.stance) {
    case RS_RIDING: return framing_of("riding", f->ride, "the riding rule has a camera");
    case RS_GLIDING: return framing_of("elytra", rs_body_action(f, RS_KEY_ELYTRA), "the player glides");
    case RS_CLIMBING: return framing_of("climbing", rs_body_action(f, RS_KEY_CLIMBING), "the player climbs");
    default: break;
  }
  bool balances = f->body.stance == RS_STANDING && rs_is_on(f, RS_INPUT_ON_FENCE);
  return balances ? framing_of("fence", rs_body_action(f, RS_KEY_FENCE), "the player stands on a fence") : (framing){0};
}

static void tell(rs_figure *f, framing chosen, rs_key_id owner) {
  if (!rs_emit(f->trace, "camera", rs_origin_of_value(chosen.camera))) return;
  rs_with_text(f->trace, "text", rs_str_of(chosen.name ? chosen.name : "none"));
  RS_EACH_MEMBER (number, rs_key_row(RS_KEY_CAMERA)) {
    if (chosen.name) rs_with_number(f->trace, number->name, rs_camera_number(owner, chosen.camera, rs_id_of(number)));
  }
  rs_with_why(f->trace, "%s", chosen.name ? chosen.why : "the view is back at the player's own framing");
}

void rs_choose_camera(rs_figure *f) {
  const rs_grip *main = &f->grips[RS_MAIN];
  const framing all[] = {item_framing(f, RS_MAIN), item_framing(f, RS_OFF), stance_framing(f), proximity_framing(f)};
  framing chosen = {0};
  const rs_value *off = NULL;
  if (main->map_is_up) {
    chosen = framing_of("map_view", main->kit->actions[RS_KEY_MAP_VIEW]->action.value, "the map is raised");
  }
  for (size_t i = 0; i < RS_COUNT(all) && !chosen.name; i++) {
    if (all[i].camera && rs_is_camera_on(all[i].owner, all[i].camera)) chosen = all[i];
    if (all[i].camera && !chosen.name) off = all[i].camera;
  }
  if (off && off != f->camera_that_is_off) {
    rs_tell_skipped(f, RS_KEY_NONE, off, "the camera stays off", "it lacks a number, or its response is not above 0");
  }
  f->camera_that_is_off = off;
  if (chosen.owner != f->camera_owner || !chosen.name != !f->camera) {
    tell(f, chosen, main->map_is_up ? RS_KEY_MAP_VIEW : chosen.owner ? rs_value_id(chosen.owner) : RS_KEY_NONE);
  }
  f->camera = chosen.name;
  f->camera_owner = chosen.owner;
}
