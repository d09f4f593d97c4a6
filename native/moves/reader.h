/* What the files that read a compat file share. Private to them. */
#ifndef RS_MOVES_READER_H
#define RS_MOVES_READER_H

#include "moves/compat.h"

typedef struct {
  rs_sink *sink;
  rs_arena *arena;
  const rs_file *file;
  rs_indexes lines;
  rs_compat *compat;
  rs_level level;
  rs_field_kind candidates; /* What the expressions of a candidate can read here. */
  bool in_sequence;
  bool unread; /* The game does not use this part, so only what drops the file is reported. */
} rs_compat_reader;

/* "CAUSE, so the game skips this whole file". Removing `culprit` would mend it. */
void rs_drop(const rs_compat_reader *r, rs_rule rule, const rs_json *culprit, rs_span span, const char *cause, ...)
    RS_PRINTF(5);
/* The same, for what only some versions of the mod are reported to refuse. */
void rs_may_drop(const rs_compat_reader *r, rs_span span, const char *cause, ...) RS_PRINTF(3);

/* NULL when the game does not use it. */
rs_value *rs_read_value(const rs_compat_reader *r, const rs_moves_key *key, const rs_json *json);
/* `shape` is the row that has its members, which is not always `key`. */
rs_value *rs_read_object(const rs_compat_reader *r, const rs_moves_key *key, const rs_moves_key *shape,
                         const rs_json *json);
rs_value *rs_read_scalar(const rs_compat_reader *r, const rs_moves_key *key, const rs_json *json);
/* One member of "animations". */
rs_value *rs_read_action(const rs_compat_reader *r, const rs_json *member);
rs_value *rs_new_value(const rs_compat_reader *r, const rs_moves_key *key, const rs_json *json);
/* Reads a part that the game does not use, for what drops the file. */
void rs_read_unused(const rs_compat_reader *r, const rs_moves_key *key, const rs_json *json);

/* Reports a value that is not what `key` takes, as gravely as the key's row says. */
void rs_refuse_type(const rs_compat_reader *r, const rs_moves_key *key, const rs_json *json, const char *wanted);
/* Reports a member that `shape` lacks, and returns the row that it was meant to be, or NULL. */
const rs_moves_key *rs_refuse_member(const rs_compat_reader *r, const rs_moves_key *shape, const rs_json *member);
/* Reports a member that this level does not read. */
void rs_refuse_level(const rs_compat_reader *r, const rs_moves_key *key, const rs_json *member);
/* The drops that concern the members of an action, a phase or a rule together. */
void rs_screen_action(const rs_compat_reader *r, const rs_moves_key *shape, const rs_json *object);
/* How a message names a value: its key in quotes, else what its row calls it. */
rs_str rs_title_of(const rs_compat_reader *r, const rs_moves_key *key, const rs_json *json);

#endif
