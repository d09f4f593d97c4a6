/* What the checks across files share. Private to this folder. */
#ifndef RS_BEDROCK_LINK_H
#define RS_BEDROCK_LINK_H

#include "base/lexicon.h"
#include "bedrock/stack.h"
#include "bedrock/vanilla.h"

/* A set of names that keeps their order, for suggestions. */
typedef struct {
  rs_map map;
  rs_lexicon list;
} rs_name_set;

/* The bones and locators of some geometries, with those they inherit. */
typedef struct {
  rs_name_set bones;
  rs_name_set locators;
  bool incomplete; /* A geometry is missing or broken. */
} rs_skeleton;

/* What the link has learnt about one definition. */
typedef struct {
  const rs_definition *listed_by; /* The last entity that lists it. */
  const rs_definition *played_by; /* The last entity whose scripts.animate reaches it. */
  bool on_path;                   /* The walk through nested controllers is inside it. */
  bool *bone_found;               /* Of a clip: whether some entity that lists it has each bone. */
  bool all_bones_found;
  rs_skeleton *skeleton; /* Of the first such entity, */
  rs_str skeleton_owner; /* and its id. */
} rs_marks;

typedef struct {
  rs_sink *sink;
  rs_arena *scratch;
  rs_map blamed; /* Lasts across views. */
  rs_stack stack;
  rs_map listed_ids;          /* Those that some entity names. */
  rs_lexicon ids[RS_SHELVES]; /* Each is empty until an id of its shelf is missing. */
  rs_lexicon vanilla_ids;
  bool has_vanilla_ids;
  rs_marks *marks; /* By the index of the definition. */
  /* Variables that any entity may have: set by an attachable's parent_setup, or by an animation that no entity lists,
   * which a command can still play. */
  rs_name_set stray_variables;
  uint64_t view_print;
  uint32_t faults; /* How often something has been blamed, with a finding or without. */
} rs_linker;

/* An animation or controller that an entity plays, and that only vanilla defines. */
typedef struct {
  const rs_vanilla_part *part;
  rs_span span; /* Of its id, in the entity. */
} rs_vanilla_use;

/* One entity with all that it can play. */
typedef struct {
  const rs_definition *definition;
  const rs_entity *entity;
  rs_shelf shelf;
  RS_LIST(const rs_definition *) listed;
  bool open;        /* It plays something whose content is not known, which may play anything. */
  bool lacks_parts; /* It is a loose file, and lists what is not here and may set any variable. */
  rs_skeleton *skeleton;
  RS_LIST(rs_vanilla_use) from_vanilla;
  rs_map reported; /* So that one missing name gives one finding, however often it is used. */
} rs_cast;

void rs_add_name(rs_arena *arena, rs_name_set *set, rs_str name);
void rs_offer_names(const rs_linker *linker, rs_speller *speller, rs_name_set *set);
/* Also knows a full id where its short name belongs, and a name without its namespace. */
void rs_offer_declared(const rs_linker *linker, rs_speller *speller, const rs_names *names);

/* True when the caller should now report `rule` at `place`. False when that has been done, for another view or for
 * another entity; the finding then counts the further entities. `entity` may be empty. */
bool rs_first_blame(rs_linker *linker, rs_rule rule, rs_place place, rs_str entity);
/* The same, and also false when `cast` has been blamed for that name under that rule anywhere. */
bool rs_first_blame_for(rs_linker *linker, rs_cast *cast, rs_rule rule, rs_place place, rs_str name);

/* Reports the id that is the speller's word, once for each pack that uses it. True when it has, and has found no near
 * one on the stack: the caller then gives the help. */
bool rs_report_missing_id(rs_linker *linker, rs_rule rule, rs_shelf shelf, const rs_definition *user, rs_span span,
                          rs_speller *speller);

static inline rs_place rs_place_in(const rs_definition *definition, rs_span span) {
  return (rs_place){&definition->document->file.source, span};
}

/* Resolves an entity's ids. */
rs_cast rs_assemble_cast(rs_linker *linker, const rs_definition *entity);
/* Follows its short names, from scripts.animate through its controllers. */
void rs_follow_plays(rs_linker *linker, rs_cast *cast);
/* Checks the variables, events, sounds, particles, locators and properties that an entity's parts mention. */
void rs_check_mentions(rs_linker *linker, rs_cast *cast);
void rs_note_writes(rs_arena *arena, rs_name_set *set, const rs_mentions *mentions);
const rs_mentions *rs_mentions_of(const rs_definition *definition);

/* Checks for one-shots that cannot restart, and for states that wait on a clock that stands still. */
void rs_check_clocks(rs_linker *linker, const rs_cast *cast);

/* Checks the bones, plays, clocks and mentions, as far as it does not remember that they have no fault. */
void rs_check_cast(rs_linker *linker, rs_cast *cast);
/* The fingerprint of what those checks read for every entity, */
uint64_t rs_view_print(const rs_linker *linker);
/* and of one definition, which may be NULL. */
uint64_t rs_mix_definition(uint64_t print, const rs_definition *definition);

/* Reports an entity's unknown geometries, and returns the fingerprint of the others. */
uint64_t rs_resolve_geometries(rs_linker *linker, const rs_cast *cast);
/* Gathers an entity's skeleton, and notes which bones of its clips it may have. True when that is all of them. */
bool rs_match_bones(rs_linker *linker, rs_cast *cast);
/* After every entity: reports the bones that none has. */
void rs_report_bones(rs_linker *linker);
void rs_check_inheritance(rs_linker *linker, const rs_definition *geometry);

#endif
