#include "molang/scope.h"

/* v.list = v.list.next asks for members without end, so those that copies add have a limit. */
enum { MAX_COPY_ROUNDS = 16, MAX_COPIED_SLOTS = 4096, MAX_MEMBER_DEPTH = 64 };

uint32_t rs_scope_register(rs_scope *scope, float first_value) {
  while (scope->registers.count <= RS_REGISTER_KEY) {
    if (!RS_PUSH(scope->arena, &scope->registers, 0)) return RS_REGISTER_ZERO;
  }
  return RS_PUSH(scope->arena, &scope->registers, first_value) ? scope->registers.count - 1 : RS_REGISTER_ZERO;
}

uint32_t rs_scope_constant(rs_scope *scope, float value) {
  uint32_t bits = rs_bits(value);
  if (bits == 0) return RS_REGISTER_ZERO;
  rs_str key = {(const char *)&bits, sizeof bits};
  const rs_map_entry *known = rs_map_find(&scope->constants, key);
  if (known) return known->value.number;
  rs_map_entry *entry = rs_map_add(scope->arena, &scope->constants, rs_str_copy(scope->arena, key), NULL);
  return entry ? (entry->value.number = rs_scope_register(scope, value)) : RS_REGISTER_ZERO;
}

float rs_scope_string(rs_scope *scope, rs_str text) {
  const rs_map_entry *known = rs_map_find(&scope->strings_by_text, text);
  if (known) return rs_boxed(RS_BOX_STRING, known->value.number);
  if (scope->strings.count == RS_BOX_INDEXES) scope->arena->heap->failed = true;
  text = rs_str_copy(scope->arena, text);
  rs_map_entry *entry = rs_map_add(scope->arena, &scope->strings_by_text, text, NULL);
  if (!entry || !RS_PUSH(scope->arena, &scope->strings, text)) return 0;
  entry->value.number = scope->strings.count - 1;
  return rs_boxed(RS_BOX_STRING, entry->value.number);
}

/* ---- Names ---- */

static bool is_plain_number(const rs_node *node) {
  return node->kind == RS_NODE_NUMBER || (node->kind == RS_NODE_NEGATE && node->first->kind == RS_NODE_NUMBER);
}

float rs_plain_number(const rs_node *argument) {
  return argument->kind == RS_NODE_NEGATE ? 0 - argument->first->as.number : argument->as.number;
}

bool rs_has_plain_arguments(const rs_node *query) {
  for (const rs_node *argument = query->first; argument; argument = argument->next) {
    if (argument->kind != RS_NODE_STRING && !is_plain_number(argument)) return false;
  }
  return true;
}

bool rs_is_computed_query(const rs_node *node) {
  static const char *const COMPUTED[] = {"all", "any", "approx_eq", "count", "debug_output", "in_range", "log"};
  return node->kind == RS_NODE_QUERY && node->count > 0 && RS_TABLE_FIND(COMPUTED, rs_bare_name(node));
}

/* A name in parts: "->" "query.bone_origin" "('leg')" ".y" */
typedef struct {
  rs_str text;
  uint32_t bare_end;
  uint32_t root_end;
} slot_name;

static slot_name name_of(rs_arena *arena, const rs_node *node) {
  bool remote = node->kind == RS_NODE_ARROW;
  if (remote) node = node->first->next;
  uint32_t end = rs_str_find(node->text, '.') + 1;
  end += rs_str_find(rs_str_from(node->text, end), '.');
  if (end > node->text.length) end = node->text.length;
  bool call = node->count > 0 && rs_has_plain_arguments(node);
  if (!remote && !call) return (slot_name){node->text, end, end};
  RS_LIST(char) text = {0};
  rs_str part = rs_str_join(arena, rs_str_of(remote ? "->" : ""), rs_str_slice(node->text, 0, end));
  slot_name name = {.bare_end = part.length};
  for (const rs_node *argument = call ? node->first : NULL;; argument = argument->next) {
    for (uint32_t i = 0; i < part.length; i++) RS_PUSH(arena, &text, part.text[i]);
    if (!argument) break;
    const char *before = argument == node->first ? "(" : ", ";
    const char *after = argument->next ? "" : ")";
    part = argument->kind == RS_NODE_STRING
               ? rs_str_format(arena, "%s'%.*s'%s", before, RS_WHOLE(argument->text), after)
               : rs_str_format(arena, "%s%s%s", before, rs_number_text(rs_plain_number(argument)).text, after);
  }
  name.root_end = text.count;
  name.text = rs_str_join(arena, (rs_str){text.items, text.count}, rs_str_from(node->text, end));
  return name;
}

const rs_slot *rs_scope_find(const rs_scope *scope, rs_str name) { return rs_map_get(&scope->slots_by_name, name); }

const rs_slot *rs_scope_slot(const rs_scope *scope, rs_arena *scratch, const rs_node *node) {
  return rs_scope_find(scope, node->first ? name_of(scratch, node).text : node->text);
}

static rs_str last_part(const rs_slot *member) { return rs_str_from(member->name, member->parent->name.length); }

/* Each copy of a struct is compiled member by member, so thousands of copies of thousands of members are refused as
 * too large before they take minutes. */
const rs_slot *rs_matching_member(rs_scope *scope, const rs_slot *slot, const rs_slot *like) {
  enum { MOST_COMPARED = 20000000 };
  for (const rs_slot *member = slot ? slot->members : NULL; member && !scope->arena->heap->failed;
       member = member->sibling) {
    if (++scope->members_compared > MOST_COMPARED) scope->arena->heap->failed = true;
    if (rs_str_equal(last_part(member), last_part(like))) return member;
  }
  return NULL;
}

float rs_slot_first_value(const rs_slot *slot) {
  return !slot->parent && (slot->kind == RS_NODE_QUERY || slot->kind == RS_NODE_THIS) ? 0 : rs_unset();
}

static rs_slot *ensure_slot(rs_scope *scope, rs_str name, rs_node_kind kind, rs_slot *parent) {
  rs_slot *slot = (rs_slot *)rs_scope_find(scope, name);
  if (slot) return slot;
  slot = RS_NEW(scope->arena, rs_slot);
  if (!slot || !RS_PUSH(scope->arena, &scope->slots, slot)) return NULL;
  *slot = (rs_slot){
      .name = rs_str_copy(scope->arena, name), .parent = parent, .index = scope->slots.count - 1, .kind = kind};
  slot->remote = rs_str_has_prefix(name, "->");
  slot->place = slot->remote ? scope->remote_count++ : rs_scope_register(scope, rs_slot_first_value(slot));
  rs_map_put(scope->arena, &scope->slots_by_name, slot->name, slot);
  if (parent) {
    slot->sibling = parent->members;
    parent->members = slot;
  }
  return slot;
}

static rs_slot *ensure_path(rs_scope *scope, const rs_node *node) {
  slot_name name = name_of(scope->arena, node);
  if (scope->arena->heap->failed) return NULL;
  rs_node_kind kind = node->kind == RS_NODE_ARROW ? node->first->next->kind : node->kind;
  uint32_t known = scope->slots.count;
  rs_slot *slot = ensure_slot(scope, rs_str_slice(name.text, 0, name.root_end), kind, NULL);
  if (slot && name.root_end > name.bare_end && scope->slots.count > known) {
    rs_slot *bare = ensure_slot(scope, rs_str_slice(name.text, 0, name.bare_end), kind, NULL);
    if (!bare) return NULL;
    slot->calls = bare->calls;
    bare->calls = slot;
  }
  for (uint32_t end = name.root_end, depth = 0; slot && end < name.text.length; depth++) {
    end = depth < MAX_MEMBER_DEPTH ? end + 1 + rs_str_find(rs_str_from(name.text, end + 1), '.') : name.text.length;
    slot = ensure_slot(scope, rs_str_slice(name.text, 0, end), kind, slot);
  }
  return slot;
}

/* ---- Declaring ---- */

/* NOLINTBEGIN(clang-analyzer-core.NullDereference): the kind of a node fixes which children it has. */

static bool has_slot(const rs_node *node) {
  if (node->kind == RS_NODE_QUERY) return !rs_is_computed_query(node);
  return (node->kind >= RS_NODE_THIS && node->kind <= RS_NODE_RESOURCE) || node->kind == RS_NODE_ARROW;
}

static void note_read(rs_slot *slot, bool guarded) {
  bool written = slot->written;
  for (const rs_slot *outer = slot->parent; outer; outer = outer->parent) written |= outer->written && !outer->input;
  slot->input |= !slot->surely_written && slot->kind != RS_NODE_TEMP && !slot->remote;
  slot->unguarded |= slot->input && !written && !guarded && slot->kind != RS_NODE_QUERY && slot->kind != RS_NODE_THIS;
}

static void note_copies(rs_scope *scope, rs_slot *to, const rs_node *value) {
  if (has_slot(value)) {
    rs_slot *from = ensure_path(scope, value);
    if (from) RS_PUSH(scope->arena, &scope->copies, (rs_copy){to, from});
  } else if (value->kind == RS_NODE_CONDITIONAL || value->kind == RS_NODE_COALESCE) {
    const rs_node *branch = value->kind == RS_NODE_CONDITIONAL ? value->first->next : value->first;
    for (; branch; branch = branch->next) note_copies(scope, to, branch);
  }
}

typedef struct {
  bool guarded;
  bool certain; /* The node runs whenever its expression does. */
} position;

static void declare(rs_scope *scope, const rs_node *node, position at);

static void declare_assignment(rs_scope *scope, const rs_node *node, position at) {
  const rs_node *target = node->first;
  declare(scope, target->next, at);
  if (target->kind == RS_NODE_ARROW) declare(scope, target->first, at);
  rs_slot *slot = ensure_path(scope, target);
  if (slot && node->kind == RS_NODE_ASSIGN) note_copies(scope, slot, target->next);
  for (; slot; slot = slot->parent) {
    slot->written = true;
    slot->surely_written |= at.certain && node->kind == RS_NODE_ASSIGN;
  }
  if (node->kind == RS_NODE_FOR_EACH) declare(scope, target->next->next, (position){at.guarded, false});
}

static void note_remote_input(rs_scope *scope, const rs_node *arrow, const rs_slot *slot) {
  if (!has_slot(arrow->first) || arrow->first->kind == RS_NODE_ARROW || arrow->first->kind == RS_NODE_TEMP) return;
  rs_str name = rs_str_join(scope->arena, name_of(scope->arena, arrow->first).text, slot->name);
  bool added;
  rs_map_add(scope->arena, &scope->slots_by_name, name, &added); /* With no slot: it only marks the name as listed. */
  if (added) RS_PUSH(scope->arena, &scope->remote_inputs, name);
}

static void declare(rs_scope *scope, const rs_node *node, position at) {
  if (node->kind == RS_NODE_ASSIGN || node->kind == RS_NODE_FOR_EACH) {
    declare_assignment(scope, node, at);
    return;
  }
  for (const rs_node *child = node->first; child; child = child->next) {
    bool first = child == node->first;
    if (node->kind == RS_NODE_ARROW && !first) break;
    position inner = {at.guarded || (first && node->kind == RS_NODE_COALESCE),
                      at.certain && (first || node->kind == RS_NODE_BLOCK)};
    declare(scope, child, inner);
  }
  rs_slot *slot = has_slot(node) ? ensure_path(scope, node) : NULL;
  if (slot) note_read(slot, at.guarded);
  if (slot && slot->remote) note_remote_input(scope, node, slot);
}

/* NOLINTEND(clang-analyzer-core.NullDereference) */

void rs_scope_declare(rs_scope *scope, const rs_expression *expression) {
  if (!expression->broken) declare(scope, expression->root, (position){.certain = true});
}

rs_slot *rs_scope_name(rs_scope *scope, const rs_node *node) {
  return has_slot(node) && node->kind != RS_NODE_ARROW ? ensure_path(scope, node) : NULL;
}

/* Gives `from` every member that `to` has, so that a copy has something to read for each. */
static void share_members(rs_scope *scope, const rs_slot *to, rs_slot *from, uint32_t limit) {
  for (const rs_slot *member = to->members; member && scope->slots.count < limit; member = member->sibling) {
    if (member->index >= limit - MAX_COPIED_SLOTS && member->name.length > 256) continue;
    rs_slot *source = (rs_slot *)rs_matching_member(scope, from, member);
    if (!source) {
      source = ensure_slot(scope, rs_str_join(scope->arena, from->name, last_part(member)), from->kind, from);
    }
    if (!source) return;
    source->input |= from->input;
    share_members(scope, member, source, limit);
  }
}

void rs_scope_seal(rs_scope *scope) {
  uint32_t limit = scope->slots.count + MAX_COPIED_SLOTS;
  for (uint32_t round = 0, known = 0; round < MAX_COPY_ROUNDS && known < scope->slots.count; round++) {
    known = scope->slots.count;
    for (uint32_t i = scope->copies.count; i-- > 0 && !scope->arena->heap->failed;) {
      share_members(scope, scope->copies.items[i].to, scope->copies.items[i].from, limit);
    }
  }
  if (scope->registers.count == 0) rs_scope_register(scope, 0);
}
