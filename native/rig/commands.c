#include "rig/commands.h"

#include "base/limits.h"
#include "json/writer.h"
#include "rig/command_names.h"

_Static_assert(RS_DEEPEST_BLOCK == 64, "read_body names the number");

/* A part of a line that was continued, and where it was written. */
typedef struct {
  uint32_t in_line;
  uint32_t in_text;
} piece;

typedef struct {
  rs_sink *sink;
  rs_arena *arena;
  rs_str text;
  rs_json_cursor cursor;
  uint32_t at;
  rs_str line; /* The one in hand, with its continuations. */
  RS_LIST(piece) pieces;
  rs_str pending; /* What is left of it after a closing brace. */
  bool stopped;
  const rs_rig *rig; /* These two are NULL unless the commands are checked against them. */
  const rs_java_version *version;
} reader;

static reader reader_of(rs_sink *sink, rs_arena *arena, rs_command_text text) {
  rs_json_cursor cursor = {.file = sink->source->text, .quoted = text.json ? text.json->span : (rs_span){0, 0}};
  return (reader){.sink = sink, .arena = arena, .text = text.text, .cursor = cursor};
}

static uint32_t file_offset(reader *r, uint32_t in_line) {
  piece last = {0, 0};
  for (uint32_t i = 0; i < r->pieces.count && r->pieces.items[i].in_line <= in_line; i++) last = r->pieces.items[i];
  return rs_json_file_offset(&r->cursor, last.in_text + (in_line - last.in_line));
}

/* `part` is a slice of the line in hand, and is not empty. */
static rs_span span_of(reader *r, rs_str part) {
  uint32_t start = (uint32_t)(part.text - r->line.text);
  uint32_t first = file_offset(r, start);
  return (rs_span){first, file_offset(r, start + part.length)};
}

/* ---- Lines and words ---- */

/* The game ends a line at a lone CR too. */
static rs_str take_physical_line(reader *r, uint32_t in_line) {
  rs_str text = r->text;
  uint32_t start = r->at;
  uint32_t end = start;
  while (end < text.length && text.text[end] != '\n' && text.text[end] != '\r') end++;
  r->at = end + (rs_str_has_prefix(rs_str_from(text, end), "\r\n") ? 2 : 1);
  while (start < end && rs_is_space(text.text[start])) start++;
  RS_PUSH(r->arena, &r->pieces, (piece){in_line, start});
  return rs_str_trim(rs_str_slice(text, start, end));
}

static bool is_continued(rs_str line) { return line.length > 0 && line.text[line.length - 1] == '\\'; }

static void take_line(reader *r) {
  r->pieces.count = 0;
  r->line = take_physical_line(r, 0);
  if (!is_continued(r->line)) return;
  rs_writer joined = {.heap = r->arena->heap};
  rs_write_bytes(&joined, r->line);
  /* No line is left to end in a backslash, or the game would join the next one of the function to it. */
  for (rs_str so_far; is_continued(so_far = rs_str_trim(rs_written(&joined)));) {
    joined.length = so_far.length - 1;
    if (r->at < r->text.length) rs_write_bytes(&joined, take_physical_line(r, joined.length));
  }
  r->line = rs_str_copy(r->arena, rs_written(&joined));
  rs_writer_release(&joined);
}

/* The next line that is neither blank nor a comment. Empty at the end. */
static rs_str next_line(reader *r) {
  rs_str line = r->pending;
  r->pending = (rs_str){0};
  for (bool commented = false; !r->stopped;) {
    if (rs_str_is(line, "###")) commented = !commented;
    if (line.length > 0 && !commented && line.text[0] != '#' && !rs_str_has_prefix(line, "\\#")) return line;
    if (r->at >= r->text.length) break;
    take_line(r);
    line = rs_str_trim(r->line);
  }
  return rs_str_of("");
}

rs_str rs_next_word(rs_str *rest) {
  rs_str text = rs_str_trim(*rest);
  uint32_t end = 0;
  uint32_t depth = 0;
  for (char quote = 0; end < text.length && (quote || depth > 0 || !rs_is_space(text.text[end])); end++) {
    char c = text.text[end];
    if (quote) {
      end += c == '\\' && end + 1 < text.length;
      if (c == quote) quote = 0;
    } else if (c == '"' || c == '\'') {
      quote = c;
    } else if (c == '[' || c == '{') {
      depth++;
    } else if ((c == ']' || c == '}') && depth > 0) {
      depth--;
    }
  }
  *rest = rs_str_trim(rs_str_from(text, end));
  return rs_str_slice(text, 0, end);
}

/* ---- What is refused ---- */

static bool refuse(reader *r, rs_str part, const char *what, const char *remedy) {
  rs_report(r->sink, RS_RULE_MC_BUILD, span_of(r, part), "%s is MC-Build syntax that Rigsmith does not compile", what);
  rs_help(r->sink, "%s", remedy);
  return false;
}

static uint32_t find_pair(rs_str text, const char *pair) {
  uint32_t at = 0;
  while (at + 1 < text.length && (text.text[at] != pair[0] || text.text[at + 1] != pair[1])) at++;
  return at + 1 < text.length ? at : text.length;
}

/* A script may run over several lines, which are then passed over. */
static bool has_no_script(reader *r, rs_str line) {
  rs_str script = rs_str_from(line, find_pair(line, "<%"));
  if (script.length == 0) return true;
  uint32_t end = find_pair(script, "%>");
  refuse(r, rs_str_slice(script, 0, end < script.length ? end + 2 : end), "JavaScript in <% %>",
         "Write the commands that it would give. No JavaScript from a blueprint is ever run");
  if (end == script.length && rs_str_has_prefix(script, "<%%")) {
    while (r->at < r->text.length && find_pair(r->line, "%>") == r->line.length) take_line(r);
  }
  return false;
}

uint32_t rs_command_length(rs_str command) {
  uint32_t units = 0;
  for (uint32_t i = 0; i < command.length; i++) {
    unsigned char c = (unsigned char)command.text[i];
    units += c < 0x80 || c >= 0xC0 ? 1 + (c >= 0xF0) : 0;
  }
  return units;
}

static bool is_plain_text(reader *r, rs_str line) {
  for (uint32_t i = 0; i < line.length; i++) {
    unsigned char c = (unsigned char)line.text[i];
    if (c >= ' ' || c == '\t') continue;
    rs_report(r->sink, RS_RULE_BAD_COMMAND, span_of(r, rs_str_slice(line, i, i + 1)),
              "A command cannot hold this control character");
    rs_help(r->sink, "Remove it");
    return false;
  }
  uint32_t characters = rs_command_length(line);
  if (characters <= RS_LONGEST_COMMAND) return true;
  rs_report(r->sink, RS_RULE_BAD_COMMAND, span_of(r, rs_str_slice(line, 0, 20)),
            "This command has %u characters, and the game takes %d", (unsigned)characters, RS_LONGEST_COMMAND);
  rs_help(r->sink, "Split it into several");
  return false;
}

static bool is_full_name(reader *r, rs_str name) {
  rs_str path = rs_str_from(name, rs_str_has_prefix(name, "#"));
  if (!rs_str_has_prefix(path, "./") && !rs_str_has_prefix(path, "../") && !rs_str_has_prefix(path, "*") &&
      !rs_str_has_prefix(path, "^")) {
    return true;
  }
  return refuse(r, name, "A relative function name", "Write the whole name, as in my_pack:path/name");
}

/* A holder and an objective follow these words, and either may be named "run". */
static bool leads_score(rs_str word) {
  static const char *const WORDS[] = {"<", "<=", "=", ">", ">=", "score"};
  return RS_TABLE_FIND(WORDS, word) != NULL;
}

/* Goes over the subcommands of "execute", and leaves `rest` at the command that it runs. `run` gets that word, if any.
 */
static bool check_subcommands(reader *r, rs_str *rest, rs_str *run) {
  for (rs_str word = {0}, before = {0}; rest->length > 0 && run->length == 0; before = word) {
    word = rs_next_word(rest);
    if (rs_str_is(word, "run")) *run = word;
    for (int skipped = 0; skipped < 2 && leads_score(word); skipped++) rs_next_word(rest);
    bool tests = rs_str_is(before, "if") || rs_str_is(before, "unless");
    if (tests && rs_str_is(word, "function") && !is_full_name(r, rs_next_word(rest))) return false;
  }
  return true;
}

static bool is_no_keyword(reader *r, rs_str word, rs_str rest) {
  rs_str name = rs_str_slice(word, 0, rs_str_find(word, '('));
  if (rs_str_is(name, "IF") || rs_str_is(name, "ELSE") || rs_str_is(name, "REPEAT")) {
    return refuse(r, name, "A choice or a loop at compile time", "Write the commands that it would give");
  }
  if (rs_str_is(word, "else")) return refuse(r, word, "\"else\"", "Use a second execute, with the opposite condition");
  if (rs_str_is(word, "eq")) return refuse(r, word, "\"eq\"", "Use scoreboard players operation");
  if ((rs_str_is(word, "tick") || rs_str_is(word, "load")) && rs_str_has_prefix(rest, "{")) {
    return refuse(r, word, "A tick or load block", "Put its commands in a function of your own pack");
  }
  if (!rs_str_is(word, "schedule")) return true;
  rs_str action = rs_next_word(&rest);
  if (rs_str_is(action, "function") || rs_str_is(action, "clear")) return is_full_name(r, rs_next_word(&rest));
  return refuse(r, word, "A scheduled block", "Schedule a function of your own pack, or use a later keyframe");
}

static bool is_filled_in(rs_str word) { return find_pair(word, "$(") < word.length; }

static bool check_call(reader *r, rs_str function) {
  if (!is_full_name(r, function)) return false;
  if (r->rig && function.length > 0 && !is_filled_in(function)) {
    rs_check_own_call(r->sink, span_of(r, function), function, r->rig);
  }
  return true;
}

static bool refuse_unfinished(reader *r, rs_str run) {
  rs_report(r->sink, RS_RULE_BAD_COMMAND, span_of(r, run),
            "No command follows this \"run\", so the game drops this whole function");
  rs_help(r->sink, "Write the command after it, or end the line with \\ to go on in the next");
  return false;
}

/* ---- Statements ---- */

/* What follows the brace of a line that opens a block. The pointer is NULL when the line does not. */
static rs_str opening_of(rs_str line) {
  uint32_t depth = 0;
  for (uint32_t at = line.length; at > 0; at--) {
    if (line.text[at - 1] == '}') depth++;
    if (line.text[at - 1] == '{' && depth-- == 0) return (rs_str){line.text + at, line.length - at};
  }
  return (rs_str){0};
}

static bool is_block_whole(reader *r, rs_str block, rs_str arguments) {
  bool takes_arguments = rs_str_has_prefix(arguments, "with ") || rs_str_has_prefix(arguments, "{");
  if (arguments.text && (arguments.length == 0 || takes_arguments)) return true;
  rs_report(r->sink, RS_RULE_COMMAND_BLOCK, span_of(r, block), "A block has to end its line with {");
  rs_help(r->sink, "Put its commands, and the closing }, on lines of their own");
  return false;
}

static bool ends_in_brace(rs_str line) { return line.length > 0 && line.text[line.length - 1] == '{'; }

/* Only a message can end in an open brace. */
static bool check_last_command(reader *r, rs_str word, rs_str rest) {
  static const char *const MESSAGES[] = {"me", "msg", "say", "teammsg", "tell", "tm", "w"};
  if (!ends_in_brace(rest) || RS_TABLE_FIND(MESSAGES, word)) {
    if (!is_filled_in(word)) rs_check_command_name(r->sink, span_of(r, word), word, r->version);
    return true;
  }
  if (!rs_is_java_command(word)) return refuse(r, word, "A template", "Write the commands that it stands for");
  rs_report(r->sink, RS_RULE_COMMAND_BLOCK, span_of(r, rs_str_from(rest, rest.length - 1)),
            "This command ends here, with its brace still open");
  rs_help(r->sink, "To carry it over several lines, end each of them but the last with \\");
  return false;
}

/* Follows "execute ... run" and "return run" to the last command of a line, which may be a block. */
static bool read_command(reader *r, rs_str line, rs_statement *statement) {
  for (rs_str rest = rs_str_from(line, line.text[0] == '$'); rest.length > 0;) {
    rs_str start = rest;
    rs_str word = rs_next_word(&rest);
    if (word.text[0] == '{' || rs_str_is(word, "block") || rs_str_has_prefix(word, "block{")) {
      rs_str opening = opening_of(start);
      statement->is_block = true;
      statement->text = rs_str_slice(line, 0, (uint32_t)(start.text - line.text));
      statement->arguments = opening.text ? rs_str_trim(opening) : opening;
      return is_block_whole(r, start, statement->arguments);
    }
    if (!is_no_keyword(r, word, rest)) return false;
    if (rs_str_is(word, "function")) return check_call(r, rs_next_word(&rest));
    rs_str run = rs_str_is(word, "return") ? rs_next_word(&rest) : (rs_str){0};
    if (rs_str_is(word, "execute")) {
      if (!check_subcommands(r, &rest, &run)) return false;
    } else if (!rs_str_is(run, "run")) {
      return check_last_command(r, word, rest);
    }
    if (run.length > 0 && rest.length == 0) return refuse_unfinished(r, run);
  }
  return true;
}

static bool is_complete(reader *r, rs_str line, bool has_arguments) {
  if (line.text[0] == '$' && (!has_arguments || find_pair(line, "$(") == line.length)) {
    rs_report(r->sink, RS_RULE_BAD_COMMAND, span_of(r, rs_str_slice(line, 0, 1)),
              "%s, so the game runs none of these commands",
              has_arguments ? "This macro line has no $(variable)" : "Nothing gives this macro line its arguments");
    rs_help(r->sink, "%s",
            has_arguments ? "Remove the $" : "Put it in a block that opens as: block { with storage my_pack:data");
    return false;
  }
  return true;
}

static rs_str without_slash(reader *r, rs_str line) {
  if (line.text[0] != '/' || line.length == 1 || !rs_is_letter(line.text[1])) return line;
  rs_span slash = span_of(r, rs_str_slice(line, 0, 1));
  rs_report(r->sink, RS_RULE_COMMAND_SLASH, slash,
            "Commands in a function have no slash, so the export leaves this one out");
  rs_help(r->sink, "Remove it");
  rs_fix(r->sink, slash, rs_str_of(""));
  return rs_str_from(line, 1);
}

typedef struct {
  rs_span opener;
  uint32_t depth;
  bool has_arguments;
} scope;

static rs_statements read_body(reader *r, scope around);

static void read_statement(reader *r, rs_str line, scope around, rs_statements *script) {
  rs_statement statement = {.text = without_slash(r, line)};
  rs_str opening = opening_of(line);
  rs_span brace = opening.text ? span_of(r, (rs_str){opening.text - 1, 1}) : (rs_span){0, 0};
  bool good = has_no_script(r, line) && is_plain_text(r, line) && read_command(r, statement.text, &statement) &&
              is_complete(r, line, around.has_arguments);
  /* The body of a block that is refused is passed over, so that it gives no further findings. */
  if (good ? statement.is_block : opening.text && (ends_in_brace(line) || statement.is_block)) {
    uint32_t found = r->sink->found.count;
    statement.body = read_body(r, (scope){brace, around.depth + 1, statement.arguments.length > 0});
    if (!good) r->sink->found.count = found;
  }
  if (good) RS_PUSH(r->arena, script, statement);
}

static void report_unbalanced(reader *r, rs_span brace, const char *message, const char *remedy) {
  if (r->stopped) return;
  rs_report(r->sink, RS_RULE_COMMAND_BLOCK, brace, "%s", message);
  rs_help(r->sink, "%s", remedy);
  r->stopped = true;
}

static rs_statements read_body(reader *r, scope around) {
  rs_statements script = {0};
  if (around.depth > RS_DEEPEST_BLOCK) {
    report_unbalanced(r, around.opener, "This block lies inside more than 64 others", "Move some into functions");
  }
  for (rs_str line; (line = next_line(r)).length > 0;) {
    if (line.text[0] != '}') {
      read_statement(r, line, around, &script);
    } else if (around.depth == 0) {
      report_unbalanced(r, span_of(r, rs_str_slice(line, 0, 1)), "This brace closes no block", "Remove it");
    } else {
      r->pending = rs_str_trim(rs_str_from(line, 1));
      return script;
    }
  }
  if (around.depth > 0) report_unbalanced(r, around.opener, "This block is never closed", "Add a line with }");
  return script;
}

rs_statements rs_read_commands(rs_sink *sink, rs_arena *arena, rs_command_text commands) {
  reader r = reader_of(sink, arena, commands);
  return read_body(&r, (scope){0});
}

void rs_check_commands(rs_sink *sink, rs_arena *arena, rs_command_text commands, const rs_rig *rig,
                       const rs_java_version *version) {
  reader r = reader_of(sink, arena, commands);
  r.rig = rig;
  r.version = version;
  read_body(&r, (scope){0});
}

/* ---- Conditions ---- */

static bool is_condition(reader *r, rs_str line, bool is_first) {
  static const char *const SUBCOMMANDS[] = {"align", "anchored",   "as",      "at",    "facing", "if",    "in",
                                            "on",    "positioned", "rotated", "store", "summon", "unless"};
  rs_str rest = line;
  rs_str word = rs_next_word(&rest);
  if (is_first && !RS_TABLE_FIND(SUBCOMMANDS, word)) {
    rs_report(r->sink, RS_RULE_BAD_CONDITION, span_of(r, word),
              "A condition cannot begin with \"%.*s\", so the game would drop the function that it is in",
              RS_SHOW(word));
    rs_help(r->sink,
            "Write only what stands between \"execute\" and \"run\", such as: if score @s my_score matches 1..");
    return false;
  }
  rs_str run = {0};
  if (!check_subcommands(r, &line, &run)) return false;
  if (run.length == 0) return true;
  rs_report(r->sink, RS_RULE_BAD_CONDITION, span_of(r, run), "A condition has no \"run\"");
  rs_help(r->sink, "Remove it and what follows; the export adds its own");
  return false;
}

rs_str rs_read_condition(rs_sink *sink, rs_arena *arena, rs_command_text condition) {
  reader r = reader_of(sink, arena, condition);
  rs_str joined = rs_str_of("");
  for (rs_str line; (line = next_line(&r)).length > 0;) {
    if (!has_no_script(&r, line) || !is_plain_text(&r, line)) break;
    if (!is_condition(&r, line, joined.length == 0)) return line;
    joined = joined.length ? rs_str_format(arena, "%.*s %.*s", RS_WHOLE(joined), RS_WHOLE(line)) : line;
  }
  return joined;
}

/* animated_java:global is Animated Java's own. */
rs_str rs_former_id(rs_arena *arena, const rs_rig *rig) {
  rs_str name = rig->settings.export_namespace;
  if (name.length == 0 || rs_str_is(name, "global")) return rs_str_of("");
  return rs_str_join(arena, rs_str_of("animated_java:"), name);
}
