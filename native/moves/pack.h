/* The files of Moves packs, and what a stack of them adds up to. */
#ifndef RS_MOVES_PACK_H
#define RS_MOVES_PACK_H

#include "clip/source.h"
#include "moves/compat.h"

#define RS_MOVES_FOLDER "assets/punchy_moves/"

typedef enum {
  RS_MOVES_OTHER,
  RS_MOVES_DESCRIPTION, /* A pack.mcmeta. Java Edition does not list a pack when it cannot read that. */
  RS_MOVES_COMPAT,
  RS_MOVES_ANIMATIONS,
  RS_MOVES_MISPLACED
} rs_moves_kind;

/* What one file says by itself. */
typedef struct {
  rs_file *file;
  rs_moves_kind kind;
  bool loose;   /* It is in no pack. */
  bool skipped; /* The game tries it, and takes nothing from it. */
  rs_str pack;  /* Its location up to "assets". */
  rs_str path;  /* From "assets" on; of a loose file, its location. */
  rs_sink sink;
  rs_compat compat;
  rs_clip_sources clips;
} rs_moves_file;
typedef RS_LIST(const rs_moves_file *) rs_moves_files;

bool rs_is_moves_file(rs_file *file);
static inline bool rs_is_moves_content(const rs_moves_file *file) { return file->kind > RS_MOVES_DESCRIPTION; }
/* NULL when there is no memory. */
rs_moves_file *rs_read_moves_file(rs_arena *arena, rs_file *file);

typedef struct {
  const rs_moves_file *file;
  const rs_moves_file *hidden_by; /* A higher pack's file at the same path. */
  bool wrapped;                   /* Its pack is a folder inside a zip. */
  bool unlisted;                  /* Its pack's description is skipped. */
} rs_stacked_file;

typedef struct {
  const rs_moves_file *file;
  const rs_clip_source *source;
} rs_moves_clip;

typedef struct {
  RS_LIST(rs_stacked_file) files; /* In the order in which the game reads them. */
  rs_moves_files descriptions;    /* Of the packs that those are in. */
  rs_value root;                  /* The compat files that load, merged. */
  RS_LIST(rs_moves_clip) clips;   /* Those that win. */
  rs_map clips_by_name;           /* Indexes. */
  rs_map one_handed;              /* From a body action's clip to the rs_value of its one_handed. */
} rs_moves_stack;

/* Reports what one file takes away from another. It borrows from the files. */
rs_moves_stack rs_stack_moves(rs_sink *sink, rs_arena *arena, rs_moves_files files);
/* NULL when no file that loads defines it. */
const rs_moves_clip *rs_find_moves_clip(const rs_moves_stack *stack, rs_str name);
/* "loads", "dropped", "hidden" or "unread". */
const char *rs_verdict(const rs_stacked_file *stacked);

/* The "animations" of a level, which may be NULL. */
static inline const rs_value *rs_actions_of(const rs_value *level) { return rs_part_of(level, RS_KEY_ANIMATIONS); }
static inline const rs_value *rs_default_actions(const rs_moves_stack *stack) {
  return rs_actions_of(rs_part_of(&stack->root, RS_KEY_DEFAULTS));
}
/* Whether an action's clips are an arm's, and so have a left and a right form. */
static inline bool rs_plays_on_arm(const rs_value *action) {
  return action->key->flags & RS_KEY_IS_HELD &&
         !(rs_value_id(action) == RS_KEY_IDLE && action->level == RS_LEVEL_DEFAULTS);
}
/* Adds the clips that an action or a rule plays itself: not its overlays, nor its one_handed. */
void rs_list_own_clips(rs_arena *arena, const rs_value *action, rs_values *clips);

/* Adds the errors that the files have by themselves, which bear on whatever is said of the stack. */
void rs_append_moves_errors(rs_sink *sink, const rs_moves_stack *stack);
/* Adds every finding: those of each file, and those that take the whole stack. */
void rs_check_moves(rs_sink *sink, const rs_moves_stack *stack);

/* Its parts. */
void rs_check_moves_clips(rs_sink *sink, const rs_moves_stack *stack);
void rs_check_moves_settings(rs_sink *sink, const rs_moves_stack *stack);
void rs_check_moves_lists(rs_sink *sink, const rs_moves_stack *stack);
/* Reports each bone that the player lacks, unless it is in `reported`. */
void rs_check_player_bones(rs_sink *sink, const rs_clip_source *clip, rs_map *reported);
/* Whether Java Edition accepts a path inside a pack. */
bool rs_is_java_path(rs_str path);
/* The nearest path that it accepts. */
rs_str rs_java_path(rs_arena *arena, rs_str path);

#endif
