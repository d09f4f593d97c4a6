/* A file of a project. It is parsed when it is first needed, and only once. */
#ifndef RS_JSON_FILE_H
#define RS_JSON_FILE_H

#include "json/json.h"

/* A variable that a script or a command sets. */
typedef struct {
  rs_str name; /* In small letters, and with "variable." spelt out. */
  const rs_json *value;
} rs_outside_variable;

/* What the author has chosen for a file, in rigsmith.json. */
typedef struct {
  uint8_t levels[RS_RULE_COUNT]; /* Each an rs_rule_level. */
  RS_LIST(rs_outside_variable) variables;
} rs_settings;

typedef struct {
  rs_source source; /* First, so that a finding's source leads back to its file. */
  rs_str location;  /* The path that tells which pack it is in. */
  uint32_t layer;
  bool context;                /* It is only there for other files to refer to. */
  bool backslashed;            /* Its archive has backslashes in its name. */
  bool named;                  /* The user pointed at it. */
  rs_str unreadable;           /* Unless empty, why there is no text. */
  const rs_settings *settings; /* NULL when nothing is chosen. */
  const char *unread_key;      /* Unless NULL, lists under this key need not be kept. */
  bool parsed;
  rs_json_document json;
  rs_arena arena; /* Of `json` and `sink`. */
  rs_sink sink;
} rs_file;

/* NULL when the file is not JSON. */
const rs_json *rs_file_root(rs_file *file);
/* Makes the next rs_file_root parse again. */
void rs_file_forget(rs_file *file);

/* Gives the last finding, of a name that is missing, the remedy that it may be in this file, which does not parse. */
void rs_blame_unreadable(rs_sink *sink, const rs_file *file);
/* For a file that does not parse: whether it has this lower-case ASCII text, in any letter case, also as UTF-16 or
 * UTF-32. */
bool rs_file_mentions(const rs_file *file, const char *sign);

/* For a parsed file whose text is about to be written elsewhere. Which letter a byte that is not UTF-8 stands for
 * cannot be known, so this reports an error for each string that has one, in place of the warning. */
void rs_require_utf8(rs_sink *sink, const rs_file *file);
/* The same for a file that is copied with its comments: the error is at its first such byte. */
bool rs_require_whole_utf8(rs_sink *sink, const rs_source *source);

#endif
