/* Finds the mistakes in Molang that parses. */
#ifndef RS_MOLANG_CHECK_H
#define RS_MOLANG_CHECK_H

#include "base/mention.h"
#include "molang/syntax.h"

typedef enum {
  RS_FOR_ANYTHING,
  RS_FOR_VALUE,  /* Its result is used: a keyframe, a weight, a condition. */
  RS_FOR_EFFECT, /* Its result is dropped: a timeline entry, an initialize script. */
} rs_purpose;

typedef enum { RS_IN_ANYTHING, RS_IN_ANIMATION, RS_IN_CONTROLLER, RS_IN_ENTITY } rs_owner;

/* Where an expression stands. */
typedef struct {
  rs_version engine;
  rs_side side;
  rs_owner owner;
  rs_purpose purpose;
  bool open_queries;        /* The host may add queries of its own, as GeckoLib mods do. */
  rs_version lowercased_to; /* Unless 0, strings are lower-cased here, in files below this format_version. */
  rs_mentions *mentions;    /* Where to add the names that it uses. May be NULL. */
} rs_molang_context;

/* Parses and checks. Findings and mentions point into `text`. NULL when there is no memory. */
rs_expression *rs_molang_read(rs_sink *sink, rs_arena *arena, rs_str text, const rs_molang_context *context);

/* Reports a query, function or other word that does not exist, and checks its arguments and its place. */
void rs_check_name(rs_sink *sink, const rs_node *node, const rs_molang_context *context);

#endif
