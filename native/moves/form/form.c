#include "moves/form/form.h"

#include "base/floats.h"
#include "moves/cameras.h"
#include "moves/describe.h"
#include "moves/groups.h"
#include "moves/resolve.h"

typedef struct {
  rs_writer *out;
  rs_arena *arena;
  const rs_moves_stack *stack;
  rs_str text;
  rs_levels levels;
} former;

typedef struct node node;
struct node {
  rs_form_field field;
  const node *owner;
  rs_action action;          /* That it is, or is in. Zeroed outside one. */
  const rs_value *effective; /* What the game takes for it, from any level. NULL when that is nothing. */
  bool on_arm;
};

static void write_way(rs_writer *writer, const char *key, rs_way way) {
  if (way.is_index) {
    rs_write_integer(writer, key, way.index);
  } else {
    rs_write_string(writer, key, way.name);
  }
}

void rs_write_path_at(rs_writer *writer, rs_arena *arena, const rs_json *root, uint32_t offset) {
  rs_write_open(writer, NULL, '[');
  for (rs_form_field field = rs_root_field(root), inner; rs_field_at(arena, &field, offset, &inner); field = inner) {
    write_way(writer, NULL, inner.way);
  }
  rs_write_close(writer, ']');
}

/* ---- What takes effect ---- */

static rs_hand hand_of(rs_arena *arena, const rs_form_field *page) {
  if (page->level == RS_LEVEL_ITEM) return (rs_hand){.item = page->way.name};
  if (page->level != RS_LEVEL_GROUP) return (rs_hand){.empty = page->level == RS_LEVEL_EMPTY_HAND};
  return (rs_hand){.group = rs_group_name(arena, page->way.name)};
}

static node node_of(const former *f, const node *owner, rs_form_field field) {
  node n = {field, owner, owner->action, NULL, owner->on_arm};
  rs_key_id id = rs_field_id(&field);
  if (!field.key || id == RS_KEY_ANIMATIONS) return n;
  if (rs_is_action(field.key)) {
    n.action = rs_resolve_action(f->arena, &f->levels, id);
    n.effective = n.action.value;
    n.on_arm = rs_is_for_arm(field.key, field.level);
  } else if (field.key->parent == RS_KEY_LEVEL) {
    n.effective = rs_resolve_member(f->arena, &f->levels, id);
    n.on_arm = field.key->flags & RS_KEY_IS_HELD;
  } else if (field.json && (id == RS_KEY_PHASE_VARIANT || rs_id_of(field.key) == RS_KEY_PHASE_ONE_HANDED)) {
    n.effective = n.action.value; /* These have the settings of their phase, but for their own. */
  } else if (!field.way.is_index && owner->field.shape->type != RS_TYPE_MAP) {
    n.effective = rs_part_of(owner->effective, id);
  }
  return n;
}

static bool lies_in(const rs_value *value, const rs_value *outer) {
  return outer && outer->file == value->file && value->json->span.start >= outer->json->span.start &&
         value->json->span.end <= outer->json->span.end;
}

static void write_inherited(const former *f, const rs_value *value) {
  rs_write_open(f->out, "inherited", '{');
  if (value->json->type != RS_JSON_OBJECT) rs_write_json(f->out, "value", value->json, value->file->source.text);
  rs_write_string(f->out, "level", rs_str_of(rs_level_names[value->level]));
  if (lies_in(value, rs_part_of(f->levels.at[value->level], RS_KEY_SEQUENCE))) {
    rs_write_bool(f->out, "fromSequence", true);
  }
  rs_write_string(f->out, "file", value->file->source.path);
  rs_write_count(f->out, "line", value->line);
  rs_write_close(f->out, '}');
}

/* The built-in numbers that depend on the action. NaN for any other field. */
static float number_by_action(const node *n) {
  rs_key_id id = rs_field_id(&n->field);
  if (n->field.key->parent == RS_KEY_CAMERA && n->owner->owner) {
    return rs_camera_default(rs_field_id(&n->owner->owner->field), id);
  }
  if (id < RS_KEY_INFLUENCE_WALK || id > RS_KEY_INFLUENCE_JUMP || !n->action.action) return NAN;
  float influence[3];
  rs_influence_of(n->action.action, n->action.value, influence);
  return n->action.action->influence || n->owner->effective ? influence[id - RS_KEY_INFLUENCE_WALK] : NAN;
}

static void write_builtin(const former *f, const node *n) {
  const rs_moves_key *key = n->field.key;
  float number = number_by_action(n);
  if (!rs_is_finite(number) && !(key->flags & RS_KEY_HAS_DEFAULT)) return;
  rs_write_open(f->out, "inherited", '{');
  if (rs_is_finite(number)) {
    rs_write_float(f->out, "value", number);
  } else {
    rs_write_default(f->out, "value", key);
  }
  rs_write_string(f->out, "level", rs_str_of("builtin"));
  rs_write_string(f->out, "evidence", rs_str_of(rs_evidence_names[rs_default_evidence(key)]));
  rs_write_close(f->out, '}');
}

/* ---- Fields ---- */

/* The field that says most about its owner: the clip of an action, an emote or a direction. Its index, or
 * the count. */
static uint32_t main_of(const rs_form_field *owner, rs_form_fields fields) {
  for (uint32_t i = 0; owner->key && i < fields.count; i++) {
    const rs_form_field *field = &fields.items[i];
    rs_key_id id = rs_field_id(field);
    bool is_only_item = i == 0 && rs_may_stand_for(field, owner) && fields.count <= 2 && !rs_is_action(owner->key);
    if (id == RS_KEY_CLIP || id == RS_KEY_EMOTE_CLIP || id == RS_KEY_BEHAVIOR || is_only_item) return i;
  }
  return fields.count;
}

static void write_flag(const former *f, const char *name, bool is_set) {
  if (is_set) rs_write_bool(f->out, name, true);
}

static void write_field(const former *f, const char *key, const node *n);

static void write_fields(const former *f, const node *n) {
  rs_form_fields fields = rs_list_fields(f->arena, &n->field);
  uint32_t main = main_of(&n->field, fields);
  /* Of an item that is yet to be added, only what it takes to add it. */
  bool is_new = n->field.way.is_index && !n->field.json && n->field.shape->type != RS_TYPE_MAP;
  if (main < fields.count) write_way(f->out, "main", fields.items[main].way);
  rs_write_open(f->out, "fields", '[');
  for (uint32_t i = 0; i < fields.count; i++) {
    if (is_new && i != main) continue;
    node inner = node_of(f, n, fields.items[i]);
    write_field(f, NULL, &inner);
  }
  rs_write_close(f->out, ']');
}

static void write_field(const former *f, const char *key, const node *n) {
  const rs_form_field *field = &n->field;
  bool is_action = field->key && rs_is_action(field->key);
  rs_write_open(f->out, key, '{');
  write_way(f->out, "step", field->way);
  if (field->key) rs_write_string(f->out, "key", rs_row_name(f->arena, field->key));
  write_flag(f, "written", field->json);
  write_flag(f, "isPage", rs_is_page(field));
  write_flag(f, "isPhase", is_action && (n->action.is_phase || field->key->flags & RS_KEY_IS_ONLY_PHASE));
  write_flag(f, "onArm", n->on_arm && field->key && field->key->type == RS_TYPE_CLIP);
  if (is_action && n->action.note && field->json) rs_write_string(f->out, "note", rs_str_of(n->action.note));
  if (field->json && (field->json->type < RS_JSON_ARRAY || !rs_has_fields(field))) {
    rs_write_json(f->out, "value", field->json, f->text);
  } else if (!field->json && n->effective && !(field->key->flags & RS_KEY_ADDS_UP)) {
    write_inherited(f, n->effective);
  } else if (!field->json && field->key && n->owner) {
    write_builtin(f, n);
  }
  if (rs_has_fields(field) && !(n->owner && rs_is_page(field))) write_fields(f, n);
  rs_write_close(f->out, '}');
}

/* ---- Clips ---- */

/* An arm plays NAME_left or NAME_right for NAME, so that name is offered though no clip has it. */
static void write_clips(const former *f) {
  rs_map stems = {0};
  rs_write_open(f->out, "clips", '[');
  for (uint32_t i = 0; i < f->stack->clips.count; i++) {
    rs_write_string(f->out, NULL, f->stack->clips.items[i].source->name);
  }
  rs_write_close(f->out, ']');
  rs_write_open(f->out, "armClips", '[');
  for (uint32_t i = 0; i < f->stack->clips.count; i++) {
    rs_str stem = f->stack->clips.items[i].source->name;
    uint32_t end = stem.length;
    while (end > 0 && stem.text[end - 1] != '_') end--;
    if (end < 2 || !rs_word_rank("left right", rs_str_from(stem, end))) continue;
    stem.length = end - 1;
    if (!rs_find_moves_clip(f->stack, stem) && !rs_map_put(f->arena, &stems, stem, f)) {
      rs_write_string(f->out, NULL, stem);
    }
  }
  rs_write_close(f->out, ']');
}

void rs_write_form(rs_writer *writer, rs_arena *arena, const rs_moves_stack *stack, const rs_moves_file *file,
                   rs_ways page) {
  former f = {.out = writer, .arena = arena, .stack = stack, .text = file->file->source.text};
  node top = {.field = rs_root_field(file->compat.converted ? file->compat.converted : file->file->json.root)};
  write_clips(&f);
  write_field(&f, "file", &top);
  for (uint32_t i = 0; i < page.count; i++) {
    rs_form_field owner = top.field;
    if (rs_is_page(&owner) || !rs_find_field(arena, &owner, page.items[i], &top.field)) return;
  }
  if (page.count > 0 && !rs_is_page(&top.field)) return;
  /* A dropped file adds nothing to its stack. Its form shows what it would inherit once it is mended. */
  rs_moves_stack mended = {.root = file->skipped && file->compat.root ? *file->compat.root : stack->root};
  f.levels = rs_find_levels(&mended, hand_of(arena, &top.field));
  top.effective = page.count > 0 ? rs_part_of(&mended.root, rs_field_id(&top.field)) : NULL;
  write_field(&f, "page", &top);
}
