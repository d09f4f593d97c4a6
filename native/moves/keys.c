#include "moves/keys.h"

const char *const rs_level_names[RS_LEVELS] = {"item", "group", "empty_hand", "defaults"};
const char *const rs_evidence_names[RS_EVIDENCES] = {"documented", "published", "reported", "guessed"};

static const float FULL_SWING[] = {1, 1, 1};
static const float MINING_SWING[] = {0.15F, 0.15F, 0.2F};
static const float POSE_SWING[] = {0.65F, 0.75F, 0.65F};
static const float AIMING_SWING[] = {0.05F, 0.05F, 0.1F};

/* The short words of keys.def. */
enum {
  CLOSED = RS_KEY_IS_CLOSED,
  INCOMPLETE = RS_KEY_IS_INCOMPLETE,
  STRICT = RS_KEY_IS_STRICT,
  FRAGILE = RS_KEY_IS_FRAGILE,
  DISPUTED = RS_KEY_IS_DISPUTED,
  BANNED = RS_KEY_IS_BANNED,
  SINGLE = RS_KEY_IS_SINGLE,
  ONLY_ONE = RS_KEY_IS_SINGLE | RS_KEY_IS_ONLY_ONE,
  ADDS_UP = RS_KEY_ADDS_UP,
  WHOLE = RS_KEY_IS_WHOLE,
  HELD = RS_KEY_IS_HELD,
  DEFAULTED = RS_KEY_HAS_DEFAULT,
  FROM = RS_KEY_HAS_LOW,
  ABOVE = RS_KEY_HAS_LOW | RS_KEY_EXCLUDES_LOW,
  WITHIN = RS_KEY_HAS_LOW | RS_KEY_HAS_HIGH,
  PERCENT = RS_KEY_IS_PERCENT | WITHIN,

  AT_ITEMS = 1 << RS_LEVEL_ITEM | 1 << RS_LEVEL_GROUP,
  AT_EMPTY_HAND = 1 << RS_LEVEL_EMPTY_HAND,
  AT_DEFAULTS = 1 << RS_LEVEL_DEFAULTS,

  DRAWN = 1 << RS_BOW | 1 << RS_TRIDENT,
  TOOLS = 1 << RS_FLINT | 1 << RS_SHEARS,
  EVERY_BEHAVIOR = (2 << RS_THROWN) - 1,

  ONE_CLIP = RS_TAKES_CLIP,
  MIXED = RS_TAKES_INFLUENCE | RS_TAKES_OVERLAYS,
  TIMED = MIXED | RS_TAKES_BLENDING | RS_TAKES_TIMERS,
  SWING = TIMED | RS_TAKES_CLIP | RS_TAKES_VARIANTS | RS_TAKES_RETRIGGER | RS_TAKES_RETAIN,
  PHASE_SETTINGS = RS_TAKES_SEQUENCE_SETTINGS | RS_TAKES_FADE | RS_TAKES_RETAIN,
  PHASE_CLIP = PHASE_SETTINGS | RS_TAKES_CLIP | RS_TAKES_HOLD | RS_TAKES_OVERLAYS,
};

const rs_moves_key rs_moves_keys[RS_KEY_COUNT] = {
    [RS_KEY_NONE] = {.name = ""},
#define KEY(id, owner, word, kind, ...) \
  [RS_KEY_##id] = {.name = word, .parent = RS_KEY_##owner, .type = RS_TYPE_##kind, .summary = __VA_ARGS__},
#include "moves/keys.def"
#undef KEY
};

bool rs_has_member(const rs_moves_key *object, const rs_moves_key *member) {
  return member->parent == rs_id_of(object) || member->family & object->takes ||
         (object->like && rs_has_member(rs_key_row(object->like), member));
}

const rs_moves_key *rs_next_member(const rs_moves_key *object, const rs_moves_key *after) {
  for (const rs_moves_key *key = (after ? after : rs_moves_keys) + 1; key < rs_moves_keys + RS_KEY_COUNT; key++) {
    if (rs_has_member(object, key)) return key;
  }
  return NULL;
}

const rs_moves_key *rs_find_member(const rs_moves_key *object, rs_str name, uint32_t *rank) {
  RS_EACH_MEMBER (member, object) {
    uint32_t alias = rs_word_rank(rs_id_of(member) == RS_KEY_CLIP ? object->clip_aliases : member->aliases, name);
    if (!alias && !rs_str_is(name, member->name)) continue;
    if (rank) *rank = alias;
    return member;
  }
  return NULL;
}

const rs_moves_key *rs_find_action(rs_str name) {
  RS_EACH_MEMBER (action, rs_key_row(RS_KEY_ANIMATIONS)) {
    if (rs_same_folded(name, rs_str_of(action->name))) return action;
  }
  return NULL;
}

void rs_offer_members(rs_speller *speller, const rs_moves_key *object) {
  RS_EACH_MEMBER (member, object) rs_speller_offer(speller, rs_str_of(member->name));
  rs_offer_words(speller, object->clip_aliases);
}

rs_str rs_list_members(rs_arena *arena, const rs_moves_key *object, rs_level level) {
  rs_str list = {0};
  RS_EACH_MEMBER (member, object) {
    if (member->flags & RS_KEY_IS_DISPUTED || !rs_is_read_at(member, level)) continue;
    list = rs_with_comma(arena, list, rs_str_of(member->name));
  }
  return list;
}

const rs_moves_key *rs_phase_row(const rs_moves_key *action) {
  if (!rs_is_action(action) || !action->behaviors) return NULL;
  return rs_key_row(rs_id_of(action) == RS_KEY_ATTACK ? RS_KEY_ATTACK_PHASE : RS_KEY_PHASE);
}

const rs_moves_key *rs_shape_of_action(const rs_moves_key *action, bool in_sequence) {
  if (action && in_sequence && rs_phase_row(action)) return rs_phase_row(action);
  return action && !(action->flags & RS_KEY_IS_ONLY_PHASE) ? action : rs_key_row(RS_KEY_LOOSE_ACTION);
}

bool rs_is_action_shape(const rs_moves_key *shape) {
  rs_key_id id = rs_id_of(shape);
  return rs_is_action(shape) || id == RS_KEY_RIDE || id == RS_KEY_BIOME_RULE || id == RS_KEY_PHASE ||
         id == RS_KEY_ATTACK_PHASE || id == RS_KEY_LOOSE_ACTION;
}
