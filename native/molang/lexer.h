/* Cuts Molang into tokens. */
#ifndef RS_MOLANG_LEXER_H
#define RS_MOLANG_LEXER_H

#include "base/str.h"

/* A token of one character has that character as its kind. */
enum {
  RS_TOKEN_END = 0,
  RS_TOKEN_NUMBER = 128,
  RS_TOKEN_STRING,
  RS_TOKEN_WORD,   /* With its dots, as in v.position.x */
  RS_TOKEN_MEMBER, /* .x, after a call */
  RS_TOKEN_LESS_OR_EQUAL,
  RS_TOKEN_GREATER_OR_EQUAL,
  RS_TOKEN_EQUAL,
  RS_TOKEN_NOT_EQUAL,
  RS_TOKEN_AND,
  RS_TOKEN_OR,
  RS_TOKEN_COALESCE,
  RS_TOKEN_ARROW,
  RS_TOKEN_INVALID,
};

typedef struct {
  int kind;
  rs_span span;
  float number;
  const char *problem; /* Of an invalid token, with its remedy. */
  const char *help;
} rs_token;

/* The first token at or after `offset`. */
rs_token rs_next_token(rs_str text, uint32_t offset);

#endif
