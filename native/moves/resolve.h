/* What a stack of packs plays for an action, given what the hand holds. */
#ifndef RS_MOVES_RESOLVE_H
#define RS_MOVES_RESOLVE_H

#include "moves/pack.h"

/* Zeroed, it is a hand for which only "defaults" is read. */
typedef struct {
  rs_str item;
  rs_str group; /* As rs_groups names it. Unless empty, it takes the place of the item's own. */
  bool empty;
} rs_hand;

typedef struct {
  const rs_value *at[RS_LEVELS]; /* NULL where a level does not apply, or the packs do not have it. */
  rs_str group;
} rs_levels;

rs_levels rs_find_levels(const rs_moves_stack *stack, rs_hand hand);
/* A member of a level, such as "sequence", through the levels. NULL when none has it. */
const rs_value *rs_resolve_member(rs_arena *arena, const rs_levels *levels, rs_key_id id);
/* The "behavior" of the sequence in force, or NULL. */
const rs_value *rs_behavior_at(const rs_levels *levels);
rs_str rs_list_phases(rs_arena *arena, rs_behavior behavior);

typedef struct {
  const rs_moves_key *action;
  const rs_moves_key *shape; /* The row that has its members. */
  const rs_value *value;     /* Each setting from the first level that has it. NULL when no level has any. */
  bool is_phase;
  bool on_arm;
  const char *note; /* The exception that decided it, if one did. */
} rs_action;

/* The result borrows from the stack, and from `arena`. */
rs_action rs_resolve_action(rs_arena *arena, const rs_levels *levels, rs_key_id id);
/* `upper`, with what it lacks from `lower`. Either may be NULL. */
const rs_value *rs_underlay(rs_arena *arena, const rs_value *upper, const rs_value *lower);

/* The steps of a combo; 1 for a plain clip, and 0 without one. */
uint32_t rs_count_steps(const rs_value *action);
/* The action with the clip and settings of one of its steps. */
const rs_value *rs_step_of(rs_arena *arena, const rs_value *action, uint32_t index);

/* The value that names what plays for `clip` while the other hand holds something; `clip` when nothing replaces it. */
const rs_value *rs_one_handed_clip(const rs_moves_stack *stack, const rs_value *settings, const rs_value *clip);
/* The name of that arm's form of a clip, if it exists; else `name`. */
rs_str rs_clip_for_arm(rs_arena *arena, const rs_moves_stack *stack, rs_str name, bool left);

/* Walking, sprinting and jumping. */
void rs_influence_of(const rs_moves_key *action, const rs_value *settings, float influence[3]);

/* A candidate drops out with this weight or less. */
#define RS_LEAST_WEIGHT 0.0001F

bool rs_moves_both_legs(const rs_clip_source *clip);
/* Whether "climbing" takes the place of "climb_up" and "climb_down" among these actions. */
bool rs_climbs_with_one_clip(const rs_value *actions);
/* A clip holds the item with both hands when both of these are true of it. */
bool rs_may_hold_with_both_hands(rs_key_id action, const rs_value *clip);
bool rs_ends_with_both_arms_turned(const rs_clip_source *clip);
/* A clip of the action that holds the item with both hands, and so keeps the walk off the arms. NULL when none does. */
const rs_value *rs_find_two_handed_clip(rs_arena *arena, const rs_moves_stack *stack, const rs_value *action);

typedef struct {
  const rs_value *block;   /* The better_combat that ended the search, or NULL. */
  const rs_value *attacks; /* Its list, or the one attack for the id. NULL when it is switched off. */
} rs_combat;
/* `id` is that of Better Combat's own animation, and may be empty. */
rs_combat rs_find_combat(const rs_levels *levels, rs_str id);

#endif
