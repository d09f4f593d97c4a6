#include "moves/explain.h"

#include "moves/cameras.h"
#include "moves/rules.h"

/* What can be explained besides the actions. */
static const rs_key_id OTHER_TOPICS[] = {RS_KEY_SEQUENCE,      RS_KEY_STATIC_WHEN_USING, RS_KEY_ITEM_CAMERA,
                                         RS_KEY_BETTER_COMBAT, RS_KEY_CAMERAS,           RS_KEY_EMOTES,
                                         RS_KEY_VARIABLES};

const rs_moves_key *rs_find_topic(rs_str name) {
  for (size_t i = 0; i < RS_COUNT(OTHER_TOPICS); i++) {
    if (rs_same_folded(name, rs_str_of(rs_key_row(OTHER_TOPICS[i])->name))) return rs_key_row(OTHER_TOPICS[i]);
  }
  return rs_find_action(name);
}

void rs_offer_topics(rs_speller *speller) {
  rs_offer_members(speller, rs_key_row(RS_KEY_ANIMATIONS));
  for (size_t i = 0; i < RS_COUNT(OTHER_TOPICS); i++) {
    rs_speller_offer(speller, rs_str_of(rs_key_row(OTHER_TOPICS[i])->name));
  }
}

typedef struct {
  rs_writer *out;
  rs_arena *arena;
  const rs_moves_stack *stack;
  const rs_situation *situation;
  rs_levels levels;
  rs_action action;
  rs_strs notes;
} explainer;

static void note(explainer *e, const char *text) {
  if (text) RS_PUSH(e->arena, &e->notes, rs_str_of(text));
}

static void write_origin(const explainer *e, const rs_value *value) {
  rs_write_string(e->out, "level", rs_str_of(rs_level_names[value->level]));
  rs_write_string(e->out, "file", value->file->source.path);
  rs_write_count(e->out, "line", value->line);
}

/* ---- Values, in the shortest form that a compat file has for them ---- */

static void write_plain(const explainer *e, const char *key, const rs_value *owner, const rs_value *value);

static void write_influence(const explainer *e, const char *key, const rs_value *settings) {
  float influence[3];
  rs_influence_of(e->action.action, settings, influence);
  rs_write_open(e->out, key, '{');
  for (int i = 0; i < 3; i++) {
    rs_write_float(e->out, rs_key_row((rs_key_id)(RS_KEY_INFLUENCE_WALK + i))->name, influence[i]);
  }
  RS_EACH_PART (part, rs_part_of(settings, RS_KEY_INFLUENCE)) {
    if (rs_value_id(part) > RS_KEY_INFLUENCE_DEFAULT) write_plain(e, part->key->name, NULL, part);
  }
  rs_write_close(e->out, '}');
}

static void write_camera(const explainer *e, const char *key, rs_key_id owner, const rs_value *camera) {
  rs_write_open(e->out, key, '{');
  for (rs_key_id id = RS_KEY_CAMERA_HORIZONTAL; id <= RS_KEY_CAMERA_RESPONSE; id++) {
    float number = rs_camera_number(owner, camera, id);
    if (rs_is_finite(number)) rs_write_float(e->out, rs_key_row(id)->name, number);
  }
  rs_write_close(e->out, '}');
}

static void write_members(const explainer *e, const char *key, const rs_value *value) {
  rs_write_open(e->out, key, '{');
  RS_EACH_PART (part, value) {
    rs_write_key(e->out, value->key->type == RS_TYPE_MAP ? part->name : rs_str_of(part->key->name));
    write_plain(e, NULL, value, part);
  }
  rs_write_close(e->out, '}');
}

/* The one part that can stand for the whole, as a clip's name does for its entry; else the value itself. */
static const rs_value *short_form(const rs_value *value) {
  bool is_short = value->key->type == RS_TYPE_ENTRY ? rs_clip_of(value) != NULL
                                                    : value->key->flags & RS_KEY_IS_SINGLE && !rs_is_action(value->key);
  RS_EACH_PART (part, is_short && value->parts.count == 1 ? value : NULL) return short_form(part);
  return value;
}

static void write_plain(const explainer *e, const char *key, const rs_value *owner, const rs_value *value) {
  value = short_form(value);
  rs_key_type type = value->key->type;
  if (type == RS_TYPE_INFLUENCE) {
    write_influence(e, key, owner);
  } else if (type == RS_TYPE_LIST) {
    rs_write_open(e->out, key, '[');
    RS_EACH_PART (part, value) write_plain(e, NULL, value, part);
    rs_write_close(e->out, ']');
  } else if (owner && rs_value_id(value) == RS_KEY_CAMERA) {
    write_camera(e, key, rs_value_id(owner), value);
  } else if (rs_has_parts(value->key)) {
    write_members(e, key, value);
  } else if (value->is_expression || type < RS_TYPE_NUMBER) {
    rs_write_string(e->out, key, value->text);
  } else if (type == RS_TYPE_SWITCH || type == RS_TYPE_CONDITION) {
    rs_write_bool(e->out, key, value->number != 0);
  } else {
    rs_write_float(e->out, key, value->number);
  }
}

/* ---- Settings ---- */

/* A clip that only plays along with another has no one-handed form. */
static bool plays_along(const rs_value *owner, const rs_value *clip) {
  static const rs_key_id COMPANIONS[] = {RS_KEY_WAIST_BLEND,       RS_KEY_ADD,
                                         RS_KEY_TURN_LEFT_OVERLAY, RS_KEY_TURN_RIGHT_OVERLAY,
                                         RS_KEY_TURN_LEFT_ADD,     RS_KEY_TURN_RIGHT_ADD,
                                         RS_KEY_OVERLAYS,          RS_KEY_ONE_HANDED_OVERLAYS,
                                         RS_KEY_OVERLAY,           RS_KEY_COMBAT_OVERLAY};
  for (size_t i = 0; i < RS_COUNT(COMPANIONS); i++) {
    if (rs_value_id(clip) == COMPANIONS[i] || (owner && rs_value_id(owner) == COMPANIONS[i])) return true;
  }
  return false;
}

/* `settings` is what may replace the clip for a busy hand. */
static rs_str played_name(const explainer *e, const rs_value *settings, const rs_value **clip) {
  if (e->situation->other_hand_busy && rs_value_id(*clip) != RS_KEY_ONE_HANDED && !plays_along(settings, *clip)) {
    *clip = rs_one_handed_clip(e->stack, settings, *clip);
  }
  return e->action.on_arm ? rs_clip_for_arm(e->arena, e->stack, (*clip)->text, e->situation->left) : (*clip)->text;
}

static void write_setting(const explainer *e, const rs_value *owner, const rs_value *value) {
  rs_write_open(e->out, NULL, '{');
  write_plain(e, "value", owner, value);
  write_origin(e, value);
  const rs_value *clip = short_form(value);
  if (clip->key->type == RS_TYPE_CLIP) {
    rs_str name = played_name(e, owner, &clip);
    rs_write_string(e->out, "plays", name);
    if (!rs_find_moves_clip(e->stack, name)) rs_write_bool(e->out, "missing", true);
  } else if (rs_has_parts(value->key) && value->key->type != RS_TYPE_INFLUENCE) {
    rs_write_open(e->out, "parts", '{');
    for (uint32_t i = 0; i < value->parts.count; i++) {
      const rs_value *part = value->parts.items[i];
      rs_str name = value->key->type == RS_TYPE_MAP ? part->name : rs_str_of(part->key->name);
      rs_write_key(e->out, value->key->type == RS_TYPE_LIST ? rs_str_format(e->arena, "%u", (unsigned)i) : name);
      write_setting(e, value, part);
    }
    rs_write_close(e->out, '}');
  }
  if ((rs_value_id(value) == RS_KEY_CAMERA || rs_value_id(value) == RS_KEY_ITEM_CAMERA) &&
      !rs_is_camera_on(owner ? owner : value, value)) {
    rs_write_bool(e->out, "off", true);
  }
  rs_write_close(e->out, '}');
}

static void write_builtin(const explainer *e, const rs_moves_key *key, const rs_value *settings) {
  bool influence = rs_id_of(key) == RS_KEY_INFLUENCE && e->action.action->influence;
  bool unblended = key->family == RS_TAKES_BLENDING && !rs_part_of(settings, RS_KEY_BLENDING);
  bool camera = rs_id_of(key) == RS_KEY_CAMERA && rs_id_of(e->action.action) == RS_KEY_MAP_VIEW;
  if (rs_part_of(settings, rs_id_of(key)) || unblended || !(influence || camera || key->flags & RS_KEY_HAS_DEFAULT)) {
    return;
  }
  rs_write_open(e->out, key->name, '{');
  if (influence) {
    write_influence(e, "value", NULL);
  } else if (camera) {
    write_camera(e, "value", RS_KEY_MAP_VIEW, NULL);
  } else {
    write_plain(e, "value", NULL,
                &(rs_value){.key = key, .number = key->number, .text = rs_str_of(key->text ? key->text : "")});
  }
  rs_write_string(e->out, "level", rs_str_of("builtin"));
  rs_evidence evidence = rs_default_evidence(key);
  if (evidence != RS_DOCUMENTED) rs_write_string(e->out, "evidence", rs_str_of(rs_evidence_names[evidence]));
  rs_write_close(e->out, '}');
}

static void write_settings(const explainer *e, const rs_moves_key *shape, const rs_value *value) {
  rs_write_open(e->out, "settings", '{');
  if (shape->type == RS_TYPE_LIST || !rs_has_parts(shape)) {
    if (value) rs_write_key(e->out, rs_str_of(rs_is_action(shape) ? "rules" : shape->name));
    if (value) write_setting(e, NULL, value);
    if (!value) write_builtin(e, shape, NULL);
  } else {
    RS_EACH_PART (part, value) {
      if (rs_value_id(part) == RS_KEY_CLIP || rs_value_id(part) == RS_KEY_VARIANTS) continue;
      rs_write_key(e->out, rs_str_of(part->key->name));
      write_setting(e, value, part);
    }
    const rs_value *behavior = rs_id_of(shape) == RS_KEY_SEQUENCE ? rs_part_of(value, RS_KEY_BEHAVIOR) : NULL;
    RS_EACH_MEMBER (member, shape) {
      if (!member->behaviors || (behavior && member->behaviors >> (int)behavior->number & 1)) {
        write_builtin(e, member, value);
      }
    }
  }
  rs_write_close(e->out, '}');
}

/* ---- Clips ---- */

/* A step of a sequence's combo, and the one-handed form of a phase, have settings of their own. */
static const rs_value *with_one_handed(const explainer *e, const rs_value *step) {
  const rs_value *own = rs_part_of(step, RS_KEY_ONE_HANDED);
  return e->situation->other_hand_busy && rs_count_parts(own) ? rs_underlay(e->arena, own, step) : step;
}

static void write_steps(const explainer *e, rs_values steps) {
  rs_write_open(e->out, "clips", '[');
  for (uint32_t i = 0; i < steps.count; i++) {
    const rs_value *clip = rs_clip_of(steps.items[i]);
    rs_write_string(e->out, NULL, played_name(e, steps.items[i], &clip));
  }
  rs_write_close(e->out, ']');
  rs_write_open(e->out, "steps", '[');
  for (uint32_t i = 0; i < steps.count; i++) {
    const rs_value *clip = rs_clip_of(steps.items[i]);
    rs_str name = played_name(e, steps.items[i], &clip);
    rs_write_open(e->out, NULL, '{');
    rs_write_string(e->out, "value", clip->text);
    write_origin(e, clip);
    rs_write_string(e->out, "plays", name);
    if (!rs_find_moves_clip(e->stack, name)) rs_write_bool(e->out, "missing", true);
    rs_write_open(e->out, "parts", '{');
    RS_EACH_PART (part, with_one_handed(e, steps.items[i])) {
      if (rs_value_id(part) == RS_KEY_CLIP || part == rs_part_of(e->action.value, rs_value_id(part))) continue;
      rs_write_key(e->out, rs_str_of(part->key->name));
      write_setting(e, steps.items[i], part);
    }
    rs_write_close(e->out, '}');
    rs_write_close(e->out, '}');
  }
  rs_write_close(e->out, ']');
}

static void add_step(explainer *e, rs_values *steps, const rs_value *step) {
  if (rs_clip_of(step)) RS_PUSH(e->arena, steps, step);
}

static rs_values steps_of(explainer *e, const rs_value *value) {
  rs_values steps = {0};
  for (uint32_t i = 0; i < rs_count_steps(value); i++) add_step(e, &steps, rs_step_of(e->arena, value, i));
  return steps;
}

/* ---- Topics ---- */

static rs_values explain_combat(explainer *e) {
  rs_combat combat = rs_find_combat(&e->levels, e->situation->combat_id);
  rs_values steps = {0};
  e->action.value = combat.block;
  e->action.on_arm = true;
  if (combat.attacks && combat.attacks->key->type != RS_TYPE_LIST) add_step(e, &steps, combat.attacks);
  RS_EACH_PART (attack, steps.count ? NULL : combat.attacks) add_step(e, &steps, attack);
  if (combat.block && !combat.attacks) note(e, "This level switches pack attacks off, which ends the search");
  for (rs_level level = 0; level < RS_LEVELS && e->situation->combat_id.length == 0; level++) {
    const rs_value *block = rs_part_of(e->levels.at[level], RS_KEY_BETTER_COMBAT);
    if (rs_part_of(block, RS_KEY_COMBAT_ANIMATIONS)) {
      note(e, "Some attacks are bound to the id of a Better Combat animation, and come first for that id");
      if (!combat.block) e->action.value = block;
    }
    if (block && (block == combat.block || rs_part_of(block, RS_KEY_COMBAT_ANIMATIONS))) break;
  }
  return steps;
}

static void choose_rule(explainer *e) {
  const rs_situation *situation = e->situation;
  bool rides = rs_id_of(e->action.action) == RS_KEY_RIDING;
  if (!e->action.value || (rides ? situation->vehicle : situation->biome).length == 0) return;
  float temperature = rs_biome_temperature(situation->biome);
  e->action.value =
      rides ? rs_find_ride(e->stack, situation->vehicle) : rs_find_biome_rule(e->stack, situation->biome, temperature);
  e->action.shape = rs_next_member(e->action.action, NULL);
  note(e, e->action.value ? "This is the last rule that matches" : "No rule matches");
  if (!rides && !rs_is_finite(temperature)) {
    note(e, "The biome's temperature is not known, so rules that test it were passed over");
  }
  if (rides && rs_rides_without_idle(e->action.value, situation->vehicle) &&
      rs_part_of(e->action.value, RS_KEY_RIDE_IDLE)) {
    note(e, "Boats and rafts do not play \"idle\"");
  }
}

/* An action without a clip that hands over to others, in the order in which they are tried. */
static const struct {
  rs_key_id action;
  rs_key_id others[2];
} FALLBACKS[] = {
    {RS_KEY_INTERACT, {RS_KEY_USE_ITEM, RS_KEY_ATTACK}}, {RS_KEY_USE_ITEM, {RS_KEY_ATTACK}},
    {RS_KEY_ITEM_CHANGE, {RS_KEY_ITEM_SWITCH}},          {RS_KEY_HURT_FORWARD, {RS_KEY_HURT_BACKWARD}},
    {RS_KEY_HURT_BACKWARD, {RS_KEY_HURT_FORWARD}},
};

static bool has_clip(explainer *e, rs_action action) {
  const rs_value *clip = rs_clip_of(rs_step_of(e->arena, action.value, 0));
  return clip && rs_find_moves_clip(e->stack, action.on_arm
                                                  ? rs_clip_for_arm(e->arena, e->stack, clip->text, e->situation->left)
                                                  : clip->text);
}

static rs_values explain_action(explainer *e, const rs_moves_key *topic) {
  e->action = rs_resolve_action(e->arena, &e->levels, rs_id_of(topic));
  note(e, e->action.note);
  if (e->action.shape->type == RS_TYPE_LIST) choose_rule(e);
  if (!e->action.is_phase && rs_find_two_handed_clip(e->arena, e->stack, e->action.value)) {
    note(e, "A clip that ends with both arms turned keeps the walk off the arms, whatever locomotion_influence is");
  }
  bool interacts =
      rs_id_of(topic) == RS_KEY_USE_ITEM && has_clip(e, rs_resolve_action(e->arena, &e->levels, RS_KEY_INTERACT));
  for (size_t i = 0; i < RS_COUNT(FALLBACKS) * 2 && !interacts; i++) {
    rs_key_id id = FALLBACKS[i / 2].others[i % 2];
    if (FALLBACKS[i / 2].action != rs_id_of(topic) || !id || has_clip(e, e->action)) continue;
    rs_levels levels = id == RS_KEY_ATTACK ? rs_find_levels(e->stack, (rs_hand){.empty = true}) : e->levels;
    rs_action other = rs_resolve_action(e->arena, &levels, id);
    if (!has_clip(e, other)) continue;
    rs_write_string(e->out, "fallback", rs_str_of(other.action->name));
    note(e, id == RS_KEY_ATTACK ? "It has no clip, so the attack of an empty hand plays"
                                : "It has no clip, so that of its fallback plays");
    return steps_of(e, other.value);
  }
  return steps_of(e, e->action.value);
}

static void explain_topic(explainer *e, const rs_moves_key *topic) {
  rs_key_id id = rs_id_of(topic);
  e->action = (rs_action){.action = topic, .shape = topic};
  e->notes = (rs_strs){0};
  rs_write_string(e->out, "action", rs_str_of(topic->name));
  rs_write_string(e->out, "summary", rs_str_of(topic->summary));
  rs_values steps = {0};
  if (rs_is_action(topic)) {
    steps = explain_action(e, topic);
  } else if (id == RS_KEY_BETTER_COMBAT) {
    steps = explain_combat(e);
  } else {
    e->action.value =
        topic->parent == RS_KEY_ROOT ? rs_part_of(&e->stack->root, id) : rs_resolve_member(e->arena, &e->levels, id);
  }
  const rs_value *aiming = rs_part_of(rs_part_of(&e->stack->root, RS_KEY_CAMERAS), RS_KEY_AIMING);
  if (id == RS_KEY_ITEM_CAMERA && !e->action.value && aiming) {
    note(e, "No level has one, so \"aiming\" of \"cameras\" stands in");
  }
  rs_write_bool(e->out, "bound", e->action.value != NULL || steps.count > 0);
  if (e->action.is_phase) rs_write_string(e->out, "sequence", rs_behavior_at(&e->levels)->text);
  if (rs_part_of(e->action.value, RS_KEY_CLIP)) e->action.value = with_one_handed(e, e->action.value);
  write_steps(e, steps);
  write_settings(e, e->action.shape, e->action.value);
  rs_write_strings(e->out, "notes", e->notes);
}

static void add_topic(explainer *e, const rs_moves_key *topic) {
  rs_write_open(e->out, NULL, '{');
  explain_topic(e, topic);
  rs_write_close(e->out, '}');
}

void rs_explain(rs_writer *writer, rs_arena *arena, const rs_moves_stack *stack, const rs_situation *situation,
                const rs_moves_key *topic) {
  explainer e = {.out = writer,
                 .arena = arena,
                 .stack = stack,
                 .situation = situation,
                 .levels = rs_find_levels(stack, situation->hand)};
  if (situation->hand.item.length > 0) rs_write_string(writer, "item", situation->hand.item);
  if (e.levels.group.length > 0) rs_write_string(writer, "group", e.levels.group);
  if (e.levels.group.length > 0) rs_write_bool(writer, "groupIsApproximate", situation->hand.group.length == 0);
  if (topic) {
    explain_topic(&e, topic);
    return;
  }
  rs_write_open(writer, "actions", '[');
  RS_EACH_MEMBER (action, rs_key_row(RS_KEY_ANIMATIONS)) {
    if (!action->joins) add_topic(&e, action);
  }
  for (size_t i = 0; i < RS_COUNT(OTHER_TOPICS); i++) add_topic(&e, rs_key_row(OTHER_TOPICS[i]));
  rs_write_close(writer, ']');
}
