/* Programs that read near-identical animation files differently. Readers resolve the differences, so that nothing
 * after them needs to know. */
#ifndef RS_CLIP_DIALECT_H
#define RS_CLIP_DIALECT_H

#include "base/diagnostic.h"

typedef struct {
  const char *name;
  rs_rule unknown_key;
  bool strict;          /* The game's schema applies: a format_version, ids, bone names, no empty objects. */
  bool easings;         /* A key may have vector, easing and easingArgs, and shapes the segment that arrives at it. */
  bool post_only_rests; /* A linear segment heads for the rest value when the key it arrives at has no pre. */
  bool loop_words;      /* loop may be "loop", "play_once", "true" or "false", and a mod may add more. */
  bool runs_entries;    /* Timeline text is commands and Molang, and events count toward the default length. */
  bool has_clock;       /* Delays, weights and anim_time_update take effect. */
  bool ordered_keys;    /* Keyframes must be written in time order. */
  bool open_queries;
  bool numbers_only; /* There is no Molang, and what cannot be read is passed over. */
  bool restores; /* Molang, single values and GeckoLib's easings are read all the same, so that they can be baked. */
} rs_dialect;

extern const rs_dialect rs_bedrock_dialect;
extern const rs_dialect rs_geckolib_dialect;
extern const rs_dialect rs_moves_dialect;
/* A Moves clip as its author meant it, and not as the game plays it. */
extern const rs_dialect rs_meant_moves_dialect;

/* NULL when there is none of that name. */
const rs_dialect *rs_find_dialect(rs_str name);

#endif
