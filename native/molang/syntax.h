/* Molang as it was written: a tree with a place for every token. */
#ifndef RS_MOLANG_SYNTAX_H
#define RS_MOLANG_SYNTAX_H

#include "base/limits.h"
#include "json/json.h"
#include "molang/names.h"

/* The min_engine_version from which each corrected rule applies. */
#define RS_SINCE_STRING_ERRORS RS_VERSION(1, 17, 40)
#define RS_SINCE_RIGHT_TERNARY RS_VERSION(1, 18, 10)
#define RS_SINCE_C_PRECEDENCE RS_VERSION(1, 18, 20)
#define RS_SINCE_SIGNED_DIVISOR RS_VERSION(1, 19, 60)

/* The children of each kind, in order. */
typedef enum {
  RS_NODE_NUMBER,
  RS_NODE_STRING,
  RS_NODE_THIS,
  RS_NODE_VARIABLE,
  RS_NODE_TEMP,
  RS_NODE_CONTEXT,
  RS_NODE_RESOURCE,    /* geometry., material., texture. or array. */
  RS_NODE_QUERY,       /* Its arguments. */
  RS_NODE_FUNCTION,    /* Its arguments. */
  RS_NODE_UNKNOWN,     /* A word outside every namespace. Its arguments. */
  RS_NODE_NEGATE,      /* The operand. */
  RS_NODE_NOT,         /* The operand. */
  RS_NODE_CHAIN,       /* Operands of one precedence, from the left. A long sum is thus wide and not deep. */
  RS_NODE_CONDITIONAL, /* The condition, the first branch, and perhaps the second. */
  RS_NODE_COALESCE,    /* The value and its fallback. */
  RS_NODE_ASSIGN,      /* The target and the value. */
  RS_NODE_ARROW,       /* The entity, and a variable or query. */
  RS_NODE_INDEX,       /* The array and the index. */
  RS_NODE_BLOCK,       /* Statements. */
  RS_NODE_LOOP,        /* The count and the body. */
  RS_NODE_FOR_EACH,    /* The variable, the array and the body. */
  RS_NODE_RETURN,      /* The value. */
  RS_NODE_BREAK,
  RS_NODE_CONTINUE,
} rs_node_kind;

typedef struct rs_node rs_node;
struct rs_node {
  rs_node *first;
  rs_node *next;
  /* A string without its quotes; or a name in small letters with its namespace spelt out and its members, such as
   * "variable.position.x" or "query.bone_origin.y". */
  rs_str text;
  union {
    float number;
    const rs_function *function; /* NULL when unknown. */
    const rs_query *query;       /* NULL when unknown. */
  } as;
  rs_span span;  /* The whole node. */
  rs_span token; /* Its name, keyword or operator. */
  uint32_t count;
  uint8_t kind;        /* An rs_node_kind. */
  uint8_t joiner;      /* In a chain, the rs_op between this node and what is left of it. */
  bool constant : 1;   /* Reads nothing and is not random. */
  bool effects : 1;    /* Assigns, loops or jumps. */
  bool grouped : 1;    /* Stands in parentheses. */
  bool lowercased : 1; /* A string that is no longer as it was written. */
};

typedef struct {
  const rs_node *root; /* A block when the text is a list of statements, or empty. Never NULL. */
  rs_str text;
  rs_version engine;
  bool broken; /* A statement could not be parsed and was left out. */
  /* Of Molang in a JSON file: the strings that hold it, and the first error in it, if there is one. */
  uint32_t string_count;
  const rs_json *strings;
  const rs_diagnostic *flaw;
} rs_expression;
typedef RS_LIST(const rs_expression *) rs_expressions;

/* Findings point into `text`, which the tree borrows. NULL when there is no memory. */
rs_expression *rs_molang_parse(rs_sink *sink, rs_arena *arena, rs_str text, rs_version engine);

/* The kind of a word such as "V.Speed", and its `name` as a node holds it. */
rs_node_kind rs_classify_name(rs_arena *arena, rs_str word, rs_str *name);
void rs_offer_namespaces(rs_speller *speller);

/* Of "query.bone_origin.y", "bone_origin". */
static inline rs_str rs_bare_name(const rs_node *node) {
  rs_str rest = node->text;
  rs_str_split(&rest, '.');
  return rs_str_split(&rest, '.');
}

static inline bool rs_is_query(const rs_node *node, const char *name) {
  return node->kind == RS_NODE_QUERY && node->as.query && strcmp(node->as.query->name, name) == 0;
}

static inline bool rs_is_assignable(const rs_node *node) {
  return node->kind == RS_NODE_VARIABLE || node->kind == RS_NODE_TEMP ||
         (node->kind == RS_NODE_ARROW && node->first->next->kind == RS_NODE_VARIABLE);
}

#endif
