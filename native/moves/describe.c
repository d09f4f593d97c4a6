#include "moves/describe.h"

#include "moves/expression.h"
#include "moves/groups.h"
#include "moves/player/player.h"
#include "moves/skeleton.h"
#include "output/java.h"

rs_str rs_row_name(rs_arena *arena, const rs_moves_key *key) {
  static const char *const IDS[RS_KEY_COUNT] = {
      "",
#define KEY(id, ...) #id,
#include "moves/keys.def"
#undef KEY
  };
  return rs_str_lower(arena, rs_str_of(IDS[rs_id_of(key)]));
}

void rs_write_words(rs_writer *writer, const char *key, const char *words) {
  if (!words) return;
  rs_write_open(writer, key, '[');
  for (rs_str rest = rs_str_of(words); rest.length > 0;) rs_write_string(writer, NULL, rs_str_split(&rest, ' '));
  rs_write_close(writer, ']');
}

void rs_write_default(rs_writer *writer, const char *name, const rs_moves_key *key) {
  if (!(key->flags & RS_KEY_HAS_DEFAULT)) return;
  if (key->text) {
    rs_write_string(writer, name, rs_str_of(key->text));
  } else if (key->type == RS_TYPE_SWITCH || key->type == RS_TYPE_CONDITION) {
    rs_write_bool(writer, name, key->number != 0);
  } else {
    rs_write_float(writer, name, key->number);
  }
}

/* Those of `names` whose bit is set. */
static void write_set(rs_writer *writer, const char *key, const char *names, uint32_t bits) {
  rs_write_open(writer, key, '[');
  for (rs_str rest = rs_str_of(names); rest.length > 0; bits >>= 1) {
    rs_str name = rs_str_split(&rest, ' ');
    if (bits & 1) rs_write_string(writer, NULL, name);
  }
  rs_write_close(writer, ']');
}

static void write_traits(rs_writer *writer, const rs_moves_key *key) {
  static const struct {
    const char *name;
    uint32_t flag;
  } TRAITS[] = {
      {"closed", RS_KEY_IS_CLOSED},   {"strict", RS_KEY_IS_STRICT},    {"disputed", RS_KEY_IS_DISPUTED},
      {"single", RS_KEY_IS_SINGLE},   {"onlyOne", RS_KEY_IS_ONLY_ONE}, {"addsUp", RS_KEY_ADDS_UP},
      {"percent", RS_KEY_IS_PERCENT}, {"held", RS_KEY_IS_HELD},        {"onlyPhase", RS_KEY_IS_ONLY_PHASE},
  };
  for (size_t i = 0; i < RS_COUNT(TRAITS); i++) {
    if (key->flags & TRAITS[i].flag) rs_write_bool(writer, TRAITS[i].name, true);
  }
  if (key->family) rs_write_bool(writer, "shared", true);
}

static void write_key(rs_writer *writer, rs_arena *arena, const rs_moves_key *key) {
  static const char *const TYPES[RS_TYPES] = {"clip",   "text",      "choice",  "id",        "keybind",
                                              "number", "switch",    "formula", "condition", "object",
                                              "entry",  "influence", "list",    "map"};
  rs_write_key(writer, rs_row_name(arena, key));
  rs_write_open(writer, NULL, '{');
  rs_write_string(writer, "name", rs_str_of(key->name));
  rs_write_string(writer, "type", rs_str_of(TYPES[key->type]));
  rs_write_string(writer, "summary", rs_str_of(key->summary));
  rs_write_string(writer, "evidence", rs_str_of(rs_evidence_names[key->evidence]));
  write_set(writer, "levels", "item group empty_hand defaults", ~key->unread);
  rs_write_words(writer, "aliases", key->aliases);
  rs_write_words(writer, "clipAliases", key->clip_aliases);
  rs_write_words(writer, "choices", key->choices);
  rs_write_default(writer, "default", key);
  if (key->flags & RS_KEY_HAS_DEFAULT) {
    rs_write_string(writer, "defaultEvidence", rs_str_of(rs_evidence_names[key->default_evidence]));
  }
  if (key->flags & RS_KEY_HAS_LOW) rs_write_float(writer, key->flags & RS_KEY_EXCLUDES_LOW ? "above" : "min", key->low);
  if (key->flags & RS_KEY_HAS_HIGH) rs_write_float(writer, "max", key->high);
  if (key->behaviors) write_set(writer, "behaviors", rs_key_row(RS_KEY_BEHAVIOR)->choices, key->behaviors);
  if (rs_phase_row(key)) rs_write_string(writer, "phase", rs_row_name(arena, rs_phase_row(key)));
  if (key->like) rs_write_string(writer, "like", rs_row_name(arena, rs_key_row(key->like)));
  if (key->influence) {
    rs_write_open(writer, "influence", '[');
    for (int i = 0; i < 3; i++) rs_write_float(writer, NULL, key->influence[i]);
    rs_write_close(writer, ']');
  }
  write_traits(writer, key);
  rs_write_open(writer, "members", '[');
  RS_EACH_MEMBER (member, key) rs_write_string(writer, NULL, rs_row_name(arena, member));
  rs_write_close(writer, ']');
  rs_write_close(writer, '}');
}

static void write_names(rs_writer *writer) {
  rs_write_open(writer, "names", '[');
  for (const rs_signal_row *signal = rs_signals; signal < rs_signals + RS_SIGNAL_COUNT; signal++) {
    rs_write_open(writer, NULL, '{');
    rs_write_string(writer, "name", rs_str_of(signal->name));
    write_set(writer, "fields", "walking crawling timers", signal->fields);
    rs_write_string(writer, "evidence", rs_str_of(rs_evidence_names[signal->evidence]));
    rs_write_string(writer, "summary", rs_str_of(signal->summary));
    rs_write_close(writer, '}');
  }
  rs_write_close(writer, ']');
}

static void write_bones(rs_writer *writer) {
  rs_write_open(writer, "bones", '[');
  for (const rs_player_bone_row *bone = rs_player_bones; bone < rs_player_bones + RS_PLAYER_BONES; bone++) {
    rs_write_open(writer, NULL, '{');
    rs_write_string(writer, "name", rs_str_of(bone->name));
    if (bone > rs_player_bones) rs_write_string(writer, "parent", rs_str_of(rs_player_bones[bone->parent].name));
    rs_write_open(writer, "pivot", '[');
    for (int axis = 0; axis < 3; axis++) rs_write_float(writer, NULL, bone->pivot[axis]);
    rs_write_close(writer, ']');
    rs_write_close(writer, '}');
  }
  rs_write_close(writer, ']');
}

void rs_write_moves_reference(rs_writer *writer, rs_arena *arena) {
  rs_write_open(writer, NULL, '{');
  rs_write_open(writer, "keys", '{');
  for (rs_key_id id = RS_KEY_ROOT; id < RS_KEY_COUNT; id++) write_key(writer, arena, rs_key_row(id));
  rs_write_close(writer, '}');
  rs_write_open(writer, "groups", '[');
  for (rs_group group = 0; group < RS_GROUP_COUNT; group++) {
    rs_write_open(writer, NULL, '{');
    rs_write_string(writer, "name", rs_str_of(rs_groups[group].name));
    rs_write_words(writer, "items", rs_groups[group].members);
    rs_write_close(writer, '}');
  }
  rs_write_close(writer, ']');
  write_names(writer);
  write_bones(writer);
  rs_write_java_versions(writer, "minecraft", rs_java_oldest());
  rs_write_stand_in_numbers(writer, "numbers");
  rs_write_close(writer, '}');
}
