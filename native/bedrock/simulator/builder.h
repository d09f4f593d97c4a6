/* What the steps of compiling an entity share. Private to this folder.
 *
 * A scope can only compile once it knows every expression. So the first step builds everything but leaves the scripts
 * and clips waiting, and the second fills those in. */
#ifndef RS_BEDROCK_SIMULATOR_BUILDER_H
#define RS_BEDROCK_SIMULATOR_BUILDER_H

#include "bedrock/simulator/behavior.h"

typedef struct {
  const rs_definition *owner;
  rs_script *script; /* Either this, of this expression, */
  const rs_expression *expression;
  rs_animation *animation; /* or this, of the owner's clip. */
} rs_waiting;

/* The events that set something. */
typedef struct {
  rs_str first;
  uint32_t count;
} rs_setters;

/* What is known about a slot, for the list of inputs. */
typedef struct {
  const rs_definition *reader; /* The first that names it. */
  bool more_readers;
  const rs_site *last_site;
  rs_strs choices;
  rs_setters setters;
} rs_usage;

typedef struct {
  rs_stage *stage;
  rs_arena *arena; /* The stage's two. */
  rs_arena *scratch;
  const rs_stack *stack;
  const rs_definition *entity;
  const rs_definition *server; /* The behavior entity of the same id. May be NULL. */
  rs_actor *actor;
  rs_behavior *behavior;
  rs_part **parts; /* By the index of the definition. */
  RS_LIST(const rs_definition *) played;
  RS_LIST(rs_waiting) waiting;
  rs_expressions compiled;
  rs_usage *usages; /* By the index of the slot. */
  bool too_large;
  /* From the names of the behavior's components, groups and properties. */
  rs_map components;
  rs_map groups;
  rs_map properties;
  rs_setters *adders;  /* For each group, */
  rs_setters *setters; /* and for each property. */
  rs_str event;        /* The one in hand. */
} rs_builder;

static inline rs_str rs_kept(const rs_builder *b, rs_str text) { return rs_str_copy(b->arena, text); }
static inline rs_origin rs_origin_in(const rs_builder *b, const rs_definition *owner, rs_span span) {
  return rs_origin_of(b->stage, (rs_place){&owner->document->file.source, span});
}

/* ---- scripts.c ---- */

/* `script` must stay where it is. A formula that is not given is `fallback`. */
void rs_build_script(rs_builder *b, const rs_definition *owner, rs_formula formula, float fallback, rs_script *script);
/* The slot of a name such as "query.variant", whether or not any Molang has it. NULL when it is not a name. */
rs_slot *rs_build_slot(rs_builder *b, rs_str name);
/* The second step. */
void rs_compile_waiting(rs_builder *b);
/* Notes a text that a name is known to take. */
void rs_note_choice(rs_builder *b, rs_usage *usage, rs_str text);

/* ---- inputs.c ---- */

void rs_list_inputs(rs_builder *b);

/* ---- parts.c and cues.c ---- */

/* All that the entity plays, into the actor. */
void rs_build_parts(rs_builder *b);
rs_cues rs_build_cues(rs_builder *b, const rs_definition *owner, rs_entries entries);
void rs_build_timeline(rs_builder *b, const rs_definition *owner, rs_animation *animation);
/* Finds what a command, whose text the cue has, does to the entity itself. */
void rs_follow_command(const rs_builder *b, rs_cue *cue);

/* ---- bones.c ---- */

/* After the second step: gives each animation's tracks their places in the pose. */
void rs_bind_bones(rs_builder *b);

/* ---- components.c, filters.c and responses.c ---- */

/* The events come first, and the groups last, since filters tell which components matter. */
void rs_build_behavior(rs_builder *b);
void rs_build_properties(rs_builder *b, const rs_json *properties);
void rs_build_groups(rs_builder *b, const rs_json *body);
/* A value for a property: a plain one, or Molang. */
void rs_build_property_value(rs_builder *b, const rs_property *property, const rs_json *node, rs_script *script);
/* `name` is as in "minecraft:variant". NULL when there is no memory. */
rs_component *rs_build_component(rs_builder *b, rs_str name);
/* The query that a filter such as "is_variant" tests, or NULL. */
const rs_slot *rs_tested_query(rs_builder *b, rs_str test);
/* NULL when `node` is, or is empty. */
rs_filter *rs_build_filter(rs_builder *b, const rs_json *node);
/* The name of the input that decides a filter which is not known, from words such as "has_tag angry". */
rs_str rs_filter_input(rs_arena *arena, rs_str words);

#endif
