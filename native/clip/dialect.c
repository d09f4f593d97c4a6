#include "clip/dialect.h"

const rs_dialect rs_bedrock_dialect = {
    .name = "bedrock",
    .unknown_key = RS_RULE_UNKNOWN_KEY,
    .strict = true,
    .post_only_rests = true,
    .runs_entries = true,
    .has_clock = true,
};

const rs_dialect rs_geckolib_dialect = {
    .name = "geckolib",
    .unknown_key = RS_RULE_UNRECOGNIZED_KEY,
    .easings = true,
    .loop_words = true,
    .ordered_keys = true,
    .open_queries = true,
};

const rs_dialect rs_moves_dialect = {
    .name = "moves",
    .unknown_key = RS_RULE_MOVES_UNREAD_KEY,
    .easings = true,
    .numbers_only = true,
};

const rs_dialect rs_meant_moves_dialect = {
    .name = "moves",
    .unknown_key = RS_RULE_MOVES_UNREAD_KEY,
    .easings = true,
    .numbers_only = true,
    .restores = true,
};

const rs_dialect *rs_find_dialect(rs_str name) {
  static const rs_dialect *const ALL[] = {&rs_bedrock_dialect, &rs_geckolib_dialect, &rs_moves_dialect};
  for (size_t i = 0; i < RS_COUNT(ALL); i++) {
    if (rs_str_is(name, ALL[i]->name)) return ALL[i];
  }
  return NULL;
}
