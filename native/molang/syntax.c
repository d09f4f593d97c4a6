#include "molang/syntax.h"

static const struct {
  const char *name;
  const char *with_dot;
  bool has_alias; /* Its first letter. */
  rs_node_kind kind;
} NAMESPACES[] = {
    {"query", "query.", true, RS_NODE_QUERY},           {"variable", "variable.", true, RS_NODE_VARIABLE},
    {"math", "math.", false, RS_NODE_FUNCTION},         {"temp", "temp.", true, RS_NODE_TEMP},
    {"context", "context.", true, RS_NODE_CONTEXT},     {"geometry", "geometry.", false, RS_NODE_RESOURCE},
    {"material", "material.", false, RS_NODE_RESOURCE}, {"texture", "texture.", false, RS_NODE_RESOURCE},
    {"array", "array.", false, RS_NODE_RESOURCE},
};

rs_node_kind rs_classify_name(rs_arena *arena, rs_str word, rs_str *name) {
  *name = rs_str_lower(arena, word);
  rs_str rest = *name;
  rs_str space = rs_str_split(&rest, '.');
  if (rest.length == 0 || space.length == 0) return RS_NODE_UNKNOWN;
  for (size_t i = 0; i < RS_COUNT(NAMESPACES); i++) {
    if (space.text[0] != NAMESPACES[i].name[0]) continue;
    bool alias = NAMESPACES[i].has_alias && space.length == 1;
    if (alias) *name = rs_str_join(arena, rs_str_of(NAMESPACES[i].with_dot), rest);
    if (alias || rs_str_is(space, NAMESPACES[i].name)) return NAMESPACES[i].kind;
  }
  return RS_NODE_UNKNOWN;
}

void rs_offer_namespaces(rs_speller *speller) { RS_OFFER_TABLE(speller, NAMESPACES); }
