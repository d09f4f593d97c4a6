/* What cJSON does not tell: where each token is, and why a text is not JSON. Private to this folder. */
#ifndef RS_JSON_TOKENS_H
#define RS_JSON_TOKENS_H

#include "json/json.h"

/* The kind of a token shows in its first byte. */
typedef RS_LIST(rs_span) rs_json_tokens;

typedef struct {
  rs_sink *sink;
  rs_arena *scratch;
  rs_str text;
  rs_json_tokens tokens; /* With trailing commas left out. */
  uint32_t separators;   /* Commas and opening brackets: each value but the outermost follows one. */
  char *clean;           /* The tokens alone, for cJSON. A string that needs no decoding is left empty. */
  uint32_t clean_length;
  /* The first thing that is no token, where the tokens stop. It is not yet reported, since a mistake in the tokens
   * before it comes first, and may be its cause. */
  rs_diagnostic fault;
  bool faulty;
  bool cut;
} rs_json_scan;

/* Fills in the rest from `sink`, `scratch` and `text`, and reports what can be read in spite of it. */
void rs_json_scan_text(rs_json_scan *scan);
/* Reports the first mistake of a text that is not JSON. */
void rs_json_explain(rs_json_scan *scan);

typedef struct {
  uint32_t written; /* Bytes in the file. */
  uint32_t decoded; /* Bytes in the string. */
  bool invalid;
} rs_json_escape;

/* `text` begins at a backslash. */
rs_json_escape rs_json_read_escape(rs_str text);

#endif
