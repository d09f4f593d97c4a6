/* The commands that an author puts in a rig: plain ones, and the part of MC-Build's syntax that needs no JavaScript.
 * That is comments, "\" at the end of a line, "run { }" and "block { }". */
#ifndef RS_RIG_COMMANDS_H
#define RS_RIG_COMMANDS_H

#include "output/java.h"
#include "rig/rig.h"

/* In characters. The game refuses a function with a longer line. */
enum { RS_LONGEST_COMMAND = 2000000 };
/* In UTF-16 units, as the game counts. */
uint32_t rs_command_length(rs_str command);

typedef struct rs_statement rs_statement;
typedef RS_LIST(rs_statement) rs_statements;

struct rs_statement {
  rs_str text; /* One line. Of a block, what stands before the call: "execute as @a run ", or nothing. */
  bool is_block;
  rs_str arguments; /* Of a block: what follows the call, such as "with storage a:b". */
  rs_statements body;
};

/* Reports what cannot be exported, at its place in the sink's source, and leaves it out. The result lives in `arena`
 * and borrows from `commands`. */
rs_statements rs_read_commands(rs_sink *sink, rs_arena *arena, rs_command_text commands);
/* Reports the same, and what that version of the game or that rig does not have. */
void rs_check_commands(rs_sink *sink, rs_arena *arena, rs_command_text commands, const rs_rig *rig,
                       const rs_java_version *version);
/* A condition on one line, to stand between "execute" and "run". Empty when there is none. */
rs_str rs_read_condition(rs_sink *sink, rs_arena *arena, rs_command_text condition);

/* Where the functions of a blueprint from before 1.10 were, which its commands and its map still call. Else empty. */
rs_str rs_former_id(rs_arena *arena, const rs_rig *rig);

/* Takes the next word off a command. Spaces in quotes and brackets do not end it. */
rs_str rs_next_word(rs_str *rest);

#endif
