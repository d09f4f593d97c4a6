/* The names that some expressions share, turned into registers. A scope is filled in three steps: declare every
 * expression, seal it, compile every expression. After that it is immutable, and any number of machines can share it.
 */
#ifndef RS_MOLANG_SCOPE_H
#define RS_MOLANG_SCOPE_H

#include "base/map.h"
#include "molang/syntax.h"

/* A name that holds a value. A struct is a slot with members, so copying one is a fixed list of moves. */
typedef struct rs_slot rs_slot;
struct rs_slot {
  rs_str name; /* "variable.position.x", "query.property('demo:mood')", or "->variable.size" on another entity. */
  rs_slot *parent;
  rs_slot *members;
  rs_slot *sibling;
  rs_slot *calls; /* Of a query, its slots with arguments; of one of those, the next. */
  uint32_t place; /* Its register; or, when `remote`, its index in an entity. */
  uint32_t index; /* In the scope's list. */
  rs_node_kind kind;
  bool remote;
  bool input;     /* It may be read before it is written. */
  bool unguarded; /* It is read, with no ??, before anything can have written it. */
  bool written;
  bool surely_written;
  bool excused; /* In a watched scope, reading it while it is unset is no fault. */
};

typedef struct {
  rs_slot *to;
  rs_slot *from;
} rs_copy;

enum {
  RS_REGISTER_ZERO,
  RS_REGISTER_KEY, /* What random numbers are hashed from; it differs from row to row. */
};

/* Ready to use once `arena` is set and the rest is zero. It borrows nothing from the expressions. */
typedef struct {
  rs_arena *arena;
  RS_LIST(rs_slot *) slots;
  rs_map slots_by_name;
  RS_LIST(float) registers; /* Their first values. */
  rs_map constants;
  RS_LIST(uint32_t) spare; /* Registers that any program may use for its own results. */
  rs_strs strings;
  rs_map strings_by_text;
  RS_LIST(rs_copy) copies;
  rs_strs remote_inputs; /* Such as "context.owning_entity->variable.size". */
  uint32_t remote_count;
  uint32_t program_count;
  uint32_t members_compared;
  bool computes_calls; /* Some query has arguments that are only known when it runs. */
  /* Unless NULL, the scope is watched: its programs run on one lane and tell a machine's watcher of their faults. The
   * list gets the expression of each program, by its number, and is only needed while compiling. */
  rs_expressions *watched;
} rs_scope;

void rs_scope_declare(rs_scope *scope, const rs_expression *expression);
/* Makes the slot of a name or a query that the host writes, without counting that as a read. NULL for any other node.
 */
rs_slot *rs_scope_name(rs_scope *scope, const rs_node *node);
void rs_scope_seal(rs_scope *scope);

/* NULL when no expression uses the name. */
const rs_slot *rs_scope_find(const rs_scope *scope, rs_str name);
/* The slot that a name, a query or a -> stands for. `scratch` holds the name while it is looked up. */
const rs_slot *rs_scope_slot(const rs_scope *scope, rs_arena *scratch, const rs_node *node);
/* The member of `slot` that has the same last part as `like`. Takes and may give NULL. */
const rs_slot *rs_matching_member(rs_scope *scope, const rs_slot *slot, const rs_slot *like);
float rs_slot_first_value(const rs_slot *slot);

/* Whether every argument of a query is a plain number or string, so that the call is a name of its own. */
bool rs_has_plain_arguments(const rs_node *query);
float rs_plain_number(const rs_node *argument);
/* Queries such as query.in_range, which depend on their arguments alone. */
bool rs_is_computed_query(const rs_node *node);

uint32_t rs_scope_register(rs_scope *scope, float first_value);
uint32_t rs_scope_constant(rs_scope *scope, float value);
float rs_scope_string(rs_scope *scope, rs_str text);

#endif
