/* The JSON Schema. Each row is a definition. Each level has its own "animations", since it decides what is offered. */
#include "moves/describe.h"
#include "moves/groups.h"

typedef struct {
  rs_writer *out;
  rs_arena *arena;
} schema;

static void write_text(const schema *s, const char *key, const char *text) {
  rs_write_string(s->out, key, rs_str_of(text));
}

static void write_reference(const schema *s, const char *label, const rs_moves_key *key) {
  rs_write_open(s->out, label, '{');
  rs_write_string(s->out, "$ref", rs_str_join(s->arena, rs_str_of("#/definitions/"), rs_row_name(s->arena, key)));
  rs_write_close(s->out, '}');
}

static void write_type(const schema *s, const char *type) {
  rs_write_open(s->out, NULL, '{');
  write_text(s, "type", type);
  rs_write_close(s->out, '}');
}

static void write_number(const schema *s, const rs_moves_key *key) {
  write_text(s, "type", "number");
  if (key->flags & RS_KEY_HAS_LOW) {
    rs_write_float(s->out, key->flags & RS_KEY_EXCLUDES_LOW ? "exclusiveMinimum" : "minimum", key->low);
  }
  if (key->flags & RS_KEY_HAS_HIGH) rs_write_float(s->out, "maximum", key->flags & RS_KEY_IS_PERCENT ? 100 : key->high);
}

static void write_scalar(const schema *s, const rs_moves_key *key) {
  if (rs_id_of(key) == RS_KEY_FORMAT_VERSION) {
    rs_write_open(s->out, "enum", '[');
    rs_write_count(s->out, NULL, 2);
    write_text(s, NULL, "2");
    rs_write_close(s->out, ']');
  } else if (key->type == RS_TYPE_NUMBER) {
    write_number(s, key);
  } else if (key->type == RS_TYPE_FORMULA || key->type == RS_TYPE_CONDITION) {
    rs_write_open(s->out, "anyOf", '[');
    write_type(s, "number");
    write_type(s, "boolean");
    write_type(s, "string");
    rs_write_close(s->out, ']');
  } else {
    write_text(s, "type", key->type == RS_TYPE_SWITCH ? "boolean" : "string");
    if (key->type == RS_TYPE_CLIP) write_text(s, "pattern", "\\S");
    rs_write_words(s->out, "enum", key->choices);
  }
  rs_write_default(s->out, "default", key);
}

static void write_description(const schema *s, const rs_moves_key *key) {
  rs_str doubt = rs_str_of(key->evidence > RS_PUBLISHED ? " Not in the mod's manual." : "");
  rs_write_string(s->out, "description", rs_str_join(s->arena, rs_str_of(key->summary), doubt));
}

/* The schema of a value that is described by `key`, and has the form of `shape`. */
static void write_use(const schema *s, const char *label, const rs_moves_key *key, const rs_moves_key *shape) {
  if (shape == key) {
    write_reference(s, label, key);
    return;
  }
  rs_write_open(s->out, label, '{');
  write_description(s, key);
  rs_write_open(s->out, "allOf", '[');
  write_reference(s, NULL, shape);
  rs_write_close(s->out, ']');
  rs_write_close(s->out, '}');
}

static void write_property(const schema *s, const rs_moves_key *owner, const rs_moves_key *key,
                           const rs_moves_key *shape) {
  const char *aliases = rs_id_of(key) == RS_KEY_CLIP ? owner->clip_aliases : key->aliases;
  write_use(s, key->name, key, shape);
  for (rs_str rest = rs_str_of(aliases ? aliases : ""); rest.length > 0;) {
    rs_write_key(s->out, rs_str_split(&rest, ' '));
    write_use(s, NULL, key, shape);
  }
}

static void forbid_names(const schema *s, const char *allowed, rs_str forbidden) {
  rs_write_open(s->out, "propertyNames", '{');
  write_text(s, "type", "string");
  if (allowed) write_text(s, "pattern", allowed);
  rs_write_open(s->out, "not", '{');
  rs_write_string(s->out, "pattern", forbidden);
  rs_write_close(s->out, '}');
  rs_write_close(s->out, '}');
}

static void write_action_rules(const schema *s, const rs_moves_key *key) {
  bool retains = rs_find_member(key, rs_str_of("base_pose_retain"), NULL) && rs_id_of(key) != RS_KEY_LOOSE_ACTION;
  if (!(key->flags & RS_KEY_IS_CLOSED)) {
    forbid_names(s, NULL,
                 rs_str_format(s->arena, "^(type|name|start_at_end|var_[0-9]+|hold_last_frame%s)$",
                               retains ? "" : "|base_pose_retain"));
  }
  rs_write_open(s->out, "not", '{');
  rs_write_words(s->out, "required", "clip variants");
  rs_write_close(s->out, '}');
  if (rs_id_of(key) != RS_KEY_TURN_IN_PLACE) return;
  rs_write_open(s->out, "dependencies", '{');
  rs_write_words(s->out, "left", "right");
  rs_write_words(s->out, "right", "left");
  rs_write_close(s->out, '}');
}

static void write_object(const schema *s, const rs_moves_key *key) {
  write_text(s, "type", "object");
  rs_write_open(s->out, "properties", '{');
  RS_EACH_MEMBER (member, key) write_property(s, key, member, member);
  rs_write_close(s->out, '}');
  if (key->flags & RS_KEY_IS_CLOSED) rs_write_bool(s->out, "additionalProperties", false);
  if (key->needs && !rs_key_row(key->needs)->aliases) rs_write_words(s->out, "required", rs_key_row(key->needs)->name);
  if (rs_id_of(key) == RS_KEY_ROOT) rs_write_words(s->out, "required", "format_version");
  if (rs_id_of(key) == RS_KEY_SEQUENCE) rs_write_words(s->out, "required", "behavior");
  if (rs_is_action_shape(key)) write_action_rules(s, key);
}

static void write_map(const schema *s, const rs_moves_key *key) {
  static const char *const NAMES[RS_KEY_COUNT] = {
      [RS_KEY_ITEMS] = "^[a-z0-9_.-]+:[a-z0-9_./-]+$", [RS_KEY_COMBAT_ANIMATIONS] = "^[^:]+:"};
  write_text(s, "type", "object");
  if (rs_id_of(key) == RS_KEY_ITEM_GROUPS) {
    rs_write_open(s->out, "properties", '{');
    for (rs_group group = 0; group < RS_GROUP_COUNT; group++) {
      write_reference(s, rs_groups[group].name, rs_key_row(RS_KEY_GROUP));
    }
    rs_write_close(s->out, '}');
  }
  if (NAMES[rs_id_of(key)]) {
    rs_write_open(s->out, "propertyNames", '{');
    write_text(s, "pattern", NAMES[rs_id_of(key)]);
    rs_write_close(s->out, '}');
  }
  write_reference(s, "additionalProperties", rs_next_member(key, NULL));
}

static void write_long_form(const schema *s, const rs_moves_key *key) {
  if (key->type == RS_TYPE_MAP) {
    write_map(s, key);
  } else if (key->type == RS_TYPE_LIST) {
    write_text(s, "type", "array");
    write_reference(s, "items", rs_next_member(key, NULL));
    if (rs_identity(key) == RS_KEY_VARIANTS) rs_write_count(s->out, "minItems", 1);
  } else {
    write_object(s, key);
  }
}

static void write_forms(const schema *s, const rs_moves_key *key) {
  const rs_moves_key *clip = key->type == RS_TYPE_ENTRY ? rs_find_member(key, rs_str_of("clip"), NULL) : NULL;
  const rs_moves_key *shorter = key->flags & RS_KEY_IS_SINGLE    ? rs_next_member(key, NULL)
                                : key->type == RS_TYPE_INFLUENCE ? rs_key_row(RS_KEY_INFLUENCE_DEFAULT)
                                : clip && clip->family           ? clip
                                                                 : NULL;
  if (!shorter) {
    write_long_form(s, key);
    return;
  }
  rs_write_open(s->out, "anyOf", '[');
  write_reference(s, NULL, shorter);
  if (!(key->flags & RS_KEY_IS_ONLY_ONE)) {
    rs_write_open(s->out, NULL, '{');
    write_long_form(s, key);
    rs_write_close(s->out, '}');
  }
  rs_write_close(s->out, ']');
}

/* ---- Levels ---- */

static void write_actions(const schema *s, const char *label, rs_level level, bool in_sequence) {
  rs_write_open(s->out, label, '{');
  write_text(s, "type", "object");
  rs_write_open(s->out, "properties", '{');
  RS_EACH_MEMBER (action, rs_key_row(RS_KEY_ANIMATIONS)) {
    if (!rs_is_read_at(action, level) || (action->flags & RS_KEY_IS_ONLY_PHASE && !in_sequence)) continue;
    write_property(s, action, action, in_sequence && rs_phase_row(action) ? rs_phase_row(action) : action);
  }
  rs_write_close(s->out, '}');
  forbid_names(s, "^[a-z][a-z0-9_]*$",
               rs_str_of(in_sequence ? "^sequence_|^item_sequence$|^attack_[0-9]+$|_one_handed$"
                                     : "^sequence_|^item_sequence$"));
  write_reference(s, "additionalProperties", rs_key_row(RS_KEY_LOOSE_ACTION));
  rs_write_close(s->out, '}');
}

static void write_branch(const schema *s, const char *label, bool in_sequence) {
  rs_write_open(s->out, label, '{');
  rs_write_open(s->out, "properties", '{');
  write_actions(s, "animations", RS_LEVEL_ITEM, in_sequence);
  rs_write_close(s->out, '}');
  rs_write_close(s->out, '}');
}

static void write_level(const schema *s, rs_level level) {
  write_text(s, "type", "object");
  rs_write_open(s->out, "properties", '{');
  RS_EACH_MEMBER (member, rs_key_row(RS_KEY_LEVEL)) {
    if (rs_id_of(member) != RS_KEY_ANIMATIONS) {
      if (!(member->refused >> level & 1)) write_property(s, member, member, member);
    } else if (level == RS_LEVEL_ITEM) {
      rs_write_key(s->out, rs_str_of(member->name));
      write_type(s, "object");
    } else {
      write_actions(s, member->name, level, false);
    }
  }
  rs_write_close(s->out, '}');
  rs_write_bool(s->out, "additionalProperties", false);
  if (level != RS_LEVEL_ITEM) return;
  rs_write_open(s->out, "if", '{');
  rs_write_words(s->out, "required", "sequence");
  rs_write_close(s->out, '}');
  write_branch(s, "then", true);
  write_branch(s, "else", false);
}

static void write_definition(const schema *s, const rs_moves_key *key) {
  rs_key_id id = rs_id_of(key);
  rs_write_key(s->out, rs_row_name(s->arena, key));
  if (id == RS_KEY_GROUP) {
    write_use(s, NULL, key, rs_key_row(RS_KEY_ITEM));
    return;
  }
  rs_write_open(s->out, NULL, '{');
  write_description(s, key);
  if (key->type < RS_TYPE_OBJECT) {
    write_scalar(s, key);
  } else if (key->like == RS_KEY_LEVEL) {
    write_level(s, id == RS_KEY_ITEM ? RS_LEVEL_ITEM : id == RS_KEY_DEFAULTS ? RS_LEVEL_DEFAULTS : RS_LEVEL_EMPTY_HAND);
  } else {
    write_forms(s, key);
  }
  rs_write_close(s->out, '}');
}

void rs_write_moves_schema(rs_writer *writer, rs_arena *arena) {
  schema s = {writer, arena};
  rs_write_open(writer, NULL, '{');
  write_text(&s, "$schema", "http://json-schema.org/draft-07/schema#");
  write_text(&s, "title", "Punchy! Moves compat file, format 2");
  write_object(&s, rs_key_row(RS_KEY_ROOT));
  rs_write_open(writer, "definitions", '{');
  for (rs_key_id id = RS_KEY_ROOT + 1; id < RS_KEY_COUNT; id++) {
    const rs_moves_key *key = rs_key_row(id);
    bool is_unused = id == RS_KEY_LEVEL || id == RS_KEY_ANIMATIONS || id == RS_KEY_COMBAT_SETTINGS ||
                     id == RS_KEY_JUMP_FAMILY || key->flags & RS_KEY_IS_ONLY_PHASE;
    if (!is_unused) write_definition(&s, key);
  }
  rs_write_close(writer, '}');
  rs_write_close(writer, '}');
}
