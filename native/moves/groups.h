/* The item groups, and which items are in them. The mod's own test is not public, so this one is approximate. */
#ifndef RS_MOVES_GROUPS_H
#define RS_MOVES_GROUPS_H

#include "base/spelling.h"

typedef enum {
#define GROUP(id, ...) RS_GROUP_##id,
#include "moves/groups.def"
#undef GROUP
  RS_GROUP_NONE, /* Written as "_". */
  RS_GROUP_COUNT
} rs_group;

typedef struct {
  const char *name;
  const char *members; /* Patterns for the part of an id after its namespace. */
} rs_group_row;
extern const rs_group_row rs_groups[RS_GROUP_COUNT];

/* RS_GROUP_COUNT when there is none of that name. */
rs_group rs_find_group(rs_str name);
/* The name that a group is kept under: that of rs_groups, or else the folded one. */
rs_str rs_group_name(rs_arena *arena, rs_str written);
rs_group rs_group_of_item(rs_str id);
/* Finds the group whose name is nearest to `name`. */
rs_speller rs_spell_group(rs_arena *arena, rs_str name);

/* Whether `text` fits a pattern in which * stands for any text. */
bool rs_fits_pattern(rs_str pattern, rs_str text);
/* Whether the part of `id` after its namespace fits one of some patterns with spaces between them. */
bool rs_is_one_of(rs_str id, const char *patterns);

#endif
