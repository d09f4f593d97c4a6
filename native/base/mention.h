/* A name that a file uses and that another file may have to define. */
#ifndef RS_BASE_MENTION_H
#define RS_BASE_MENTION_H

#include "base/str.h"

typedef enum {
  RS_MENTION_READ,     /* A variable, read without a ?? to guard it. */
  RS_MENTION_WRITE,    /* A variable. */
  RS_MENTION_UPDATE,   /* A variable that is set from its own value, so that something else must set it first. */
  RS_MENTION_PROPERTY, /* The argument of query.property. */
  RS_MENTION_TESTED,   /* The argument of query.has_property. */
  RS_MENTION_COMPARED, /* A string that is compared with the property `detail`. */
  RS_MENTION_FINISHED, /* query.all_animations_finished or query.any_animation_finished. */
  RS_MENTION_EVENT,
  RS_MENTION_SOUND,
  RS_MENTION_PARTICLE,
  RS_MENTION_LOCATOR,
} rs_mention_kind;

typedef struct {
  rs_mention_kind kind;
  rs_span span;
  rs_str name;
  rs_str detail;
} rs_mention;
typedef RS_LIST(rs_mention) rs_mentions;

#endif
