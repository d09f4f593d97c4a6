/* The one table of what a compat file may hold. The reader, the resolver, the schema and the manual come from it. */
#ifndef RS_MOVES_KEYS_H
#define RS_MOVES_KEYS_H

#include "base/fold.h"
#include "base/words.h"

typedef enum {
  RS_KEY_NONE,
#define KEY(id, ...) RS_KEY_##id,
#include "moves/keys.def"
#undef KEY
  RS_KEY_COUNT
} rs_key_id;

typedef enum {
  RS_TYPE_CLIP,
  RS_TYPE_TEXT,
  RS_TYPE_CHOICE,
  RS_TYPE_ID,      /* Of an entity or a biome. */
  RS_TYPE_KEYBIND, /* The name of a key or a mouse button. */
  RS_TYPE_NUMBER,
  RS_TYPE_SWITCH,
  RS_TYPE_FORMULA,   /* A number or an expression. */
  RS_TYPE_CONDITION, /* True, false or an expression. */
  RS_TYPE_OBJECT,
  RS_TYPE_ENTRY,     /* An object, or a clip name that stands for { "clip": name }. */
  RS_TYPE_INFLUENCE, /* An object, or a number that stands for its walk, sprint and jump. */
  RS_TYPE_LIST,      /* Its one member row describes the items. */
  RS_TYPE_MAP,       /* The same, for an object whose keys the author chooses. */
  RS_TYPES
} rs_key_type;

/* From the one that wins to the one that is asked last. */
typedef enum { RS_LEVEL_ITEM, RS_LEVEL_GROUP, RS_LEVEL_EMPTY_HAND, RS_LEVEL_DEFAULTS, RS_LEVELS } rs_level;
extern const char *const rs_level_names[RS_LEVELS];

typedef enum {
  RS_DOCUMENTED, /* The mod's manual states it. */
  RS_PUBLISHED,  /* The mod's example pack, or the schema in it, shows it. */
  RS_REPORTED,   /* Unofficial ports of the mod do so. */
  RS_GUESSED,
  RS_EVIDENCES
} rs_evidence;
extern const char *const rs_evidence_names[RS_EVIDENCES];

/* In the order of the choices of "behavior". */
typedef enum { RS_MACE, RS_BOW, RS_TRIDENT, RS_FLINT, RS_SHEARS, RS_FISHING, RS_BUCKET, RS_THROWN } rs_behavior;

/* Settings that many objects share come in families. */
enum {
  RS_TAKES_CLIP = 1 << 0,
  RS_TAKES_VARIANTS = 1 << 1,
  RS_TAKES_ONE_HANDED = 1 << 2,
  RS_TAKES_RETRIGGER = 1 << 3,
  RS_TAKES_INFLUENCE = 1 << 4,
  RS_TAKES_RETAIN = 1 << 5,
  RS_TAKES_BLENDING = 1 << 6,
  RS_TAKES_TIMERS = 1 << 7,
  RS_TAKES_SPEED = 1 << 8,
  RS_TAKES_OVERLAYS = 1 << 9,
  RS_TAKES_WAIST = 1 << 10,
  RS_TAKES_BALANCE = 1 << 11,
  RS_TAKES_ADDITIVE = 1 << 12,
  RS_TAKES_CAMERA = 1 << 13,
  RS_TAKES_FADE = 1 << 14,
  RS_TAKES_SEQUENCE_SETTINGS = 1 << 15,
  RS_TAKES_HOLD = 1 << 16,
  RS_TAKES_PHASE_ONE_HANDED = 1 << 17,
  RS_TAKES_PHASE_VARIANTS = 1 << 18,
};

enum {
  RS_KEY_IS_CLOSED = 1 << 0,     /* An unknown key in it drops the file. */
  RS_KEY_IS_INCOMPLETE = 1 << 1, /* Not all of its keys are known. */
  RS_KEY_IS_STRICT = 1 << 2,     /* A wrong type or value drops the file. */
  RS_KEY_IS_FRAGILE = 1 << 3,    /* A wrong type or value drops the file in some versions of the mod. */
  RS_KEY_IS_DISPUTED = 1 << 4,   /* Some versions read it, and others drop the file for it. */
  RS_KEY_IS_BANNED = 1 << 5,     /* It drops the file on an action that does not take it. */
  RS_KEY_IS_SINGLE = 1 << 6,     /* A list of one may be written without its brackets. */
  RS_KEY_IS_ONLY_ONE = 1 << 7,   /* And it must be. */
  RS_KEY_ADDS_UP = 1 << 8,       /* The lists of several files are joined. */
  RS_KEY_IS_WHOLE = 1 << 9,      /* It comes from one level, with the rest of its family. */
  RS_KEY_IS_PERCENT = 1 << 10,   /* Above 1, it is read as a percentage. */
  RS_KEY_HAS_DEFAULT = 1 << 11,
  RS_KEY_HAS_LOW = 1 << 12,
  RS_KEY_HAS_HIGH = 1 << 13,
  RS_KEY_EXCLUDES_LOW = 1 << 14,
  RS_KEY_IS_HELD = 1 << 15,       /* An action of an arm, which plays <clip>_left or <clip>_right. */
  RS_KEY_IS_ONLY_PHASE = 1 << 16, /* An action that nothing plays outside a sequence. */
};

typedef struct {
  const char *name;
  const char *aliases; /* Like the other lists here, words with a space between them. */
  const char *summary;
  const char *choices;
  const char *clip_aliases; /* What else its "clip" may be called. */
  const char *text;         /* The default of a choice. */
  rs_key_id parent;
  rs_key_id like;  /* It also has the members of that row. */
  rs_key_id joins; /* It is another form of that row, and merges with it. */
  rs_key_id needs; /* Without that member, it is skipped. */
  rs_key_type type;
  uint32_t flags;
  uint32_t family;    /* Of a shared setting. */
  uint32_t takes;     /* The families of shared settings that it reads. */
  uint32_t unread;    /* The levels that do not read it, as bits. */
  uint32_t refused;   /* Those of them at which it drops the file. */
  uint32_t behaviors; /* The sequences that play or read it, as bits. */
  float number;       /* Its default. */
  float low;
  float high;
  const float *influence; /* An action's default for walking, sprinting and jumping. */
  rs_evidence evidence;
  rs_evidence default_evidence;
} rs_moves_key;

extern const rs_moves_key rs_moves_keys[RS_KEY_COUNT];

static inline const rs_moves_key *rs_key_row(rs_key_id id) { return &rs_moves_keys[id]; }
static inline rs_key_id rs_id_of(const rs_moves_key *key) { return (rs_key_id)(key - rs_moves_keys); }
/* The row under which a value is stored. */
static inline rs_key_id rs_identity(const rs_moves_key *key) { return key->joins ? key->joins : rs_id_of(key); }
static inline bool rs_is_read_at(const rs_moves_key *key, rs_level level) { return !(key->unread >> level & 1); }
static inline bool rs_has_parts(const rs_moves_key *key) { return key->type >= RS_TYPE_OBJECT; }
static inline bool rs_is_action(const rs_moves_key *key) { return key->parent == RS_KEY_ANIMATIONS; }
/* Whether an action's clips are an arm's, and so have a left and a right form. The idle of "defaults" is the body's. */
static inline bool rs_is_for_arm(const rs_moves_key *action, rs_level level) {
  return action->flags & RS_KEY_IS_HELD && !(rs_id_of(action) == RS_KEY_IDLE && level == RS_LEVEL_DEFAULTS);
}
/* A default is no surer than its key. */
static inline rs_evidence rs_default_evidence(const rs_moves_key *key) {
  return key->evidence > key->default_evidence ? key->evidence : key->default_evidence;
}
/* Whether one takes the place of the other. An action has a clip or variants, and not both. */
static inline bool rs_are_rivals(rs_key_id a, rs_key_id b) {
  return a == b || (a == RS_KEY_CLIP && b == RS_KEY_VARIANTS) || (a == RS_KEY_VARIANTS && b == RS_KEY_CLIP);
}

bool rs_has_member(const rs_moves_key *object, const rs_moves_key *member);
/* Whether a clip's name may stand for the whole object. */
static inline bool rs_takes_clip_name(const rs_moves_key *shape) {
  return shape->type == RS_TYPE_ENTRY && rs_has_member(shape, rs_key_row(RS_KEY_CLIP));
}
/* The member after `after`, or the first when that is NULL. Of a list or a map, the first describes its items. */
const rs_moves_key *rs_next_member(const rs_moves_key *object, const rs_moves_key *after);
/* NOLINTBEGIN(bugprone-macro-parentheses): `member` is a declarator. */
#define RS_EACH_MEMBER(member, object) \
  for (const rs_moves_key *member = rs_next_member(object, NULL); member; member = rs_next_member(object, member))
/* NOLINTEND(bugprone-macro-parentheses) */

/* The member of that name or alias, or NULL. `rank`, unless NULL, gets 0 for its name and more for each alias. */
const rs_moves_key *rs_find_member(const rs_moves_key *object, rs_str name, uint32_t *rank);
/* Actions and groups are compared without letter case, "_", "-" and spaces. */
const rs_moves_key *rs_find_action(rs_str name);
void rs_offer_members(rs_speller *speller, const rs_moves_key *object);
/* The names of the members that are safe to write at `level`, with commas. */
rs_str rs_list_members(rs_arena *arena, const rs_moves_key *object, rs_level level);

/* Whether the object of an action, a phase or a rule has this shape. */
bool rs_is_action_shape(const rs_moves_key *shape);
/* The row that describes an action as a phase of a sequence. NULL when it never is one. */
const rs_moves_key *rs_phase_row(const rs_moves_key *action);
/* The row that has the members of an action, which is NULL when it is unknown. */
const rs_moves_key *rs_shape_of_action(const rs_moves_key *action, bool in_sequence);

#endif
