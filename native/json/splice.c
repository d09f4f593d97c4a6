#include "json/splice.h"

#include "json/writer.h"

rs_str rs_splice(rs_arena *arena, rs_str text, rs_span span, rs_str replacement) {
  /* An earlier step of the same edit may have been refused memory, and left an empty text. */
  if (span.end > text.length) return (rs_str){0};
  return rs_str_join(arena, rs_str_join(arena, rs_str_slice(text, 0, span.start), replacement),
                     rs_str_from(text, span.end));
}

static rs_str insert(rs_arena *arena, rs_str text, uint32_t at, rs_str addition) {
  return rs_splice(arena, text, (rs_span){at, at}, addition);
}

static char byte_at(rs_str text, uint32_t at) { return (char)(at < text.length ? text.text[at] : 0); }
static bool is_gap(char c) { return c == ' ' || c == '\t'; }
static bool is_break(char c) { return c == '\n' || c == '\r'; }

static uint32_t gap_start(rs_str text, uint32_t at) {
  while (at > 0 && is_gap(byte_at(text, at - 1))) at--;
  return at;
}

static uint32_t gap_end(rs_str text, uint32_t at) {
  while (is_gap(byte_at(text, at))) at++;
  return at;
}

/* The end of the comment, the string or the single byte at `at`. */
static uint32_t piece_end(rs_str text, uint32_t at) {
  uint32_t end = at + 1;
  if (byte_at(text, at) == '"') {
    while (end < text.length && text.text[end] != '"') end += text.text[end] == '\\' ? 2 : 1;
    return end + 1;
  }
  if (byte_at(text, at) != '/') return end;
  if (byte_at(text, end) == '/') {
    while (end < text.length && !is_break(text.text[end])) end++;
    return end;
  }
  while (++end < text.length && !rs_str_has_prefix(rs_str_from(text, end), "*/")) continue;
  return end + 2;
}

static uint32_t next_token(rs_str text, uint32_t at) {
  while (rs_is_space(byte_at(text, at)) || byte_at(text, at) == '/') at = piece_end(text, at);
  return at;
}

/* The last byte of JSON before `end`. It is sought from the parent's start, as a comment cannot be read backward. */
static uint32_t previous_token(rs_str text, const rs_json *parent, uint32_t end) {
  uint32_t last = parent->span.start;
  for (uint32_t at = last; at < end; at = next_token(text, piece_end(text, at))) last = at;
  return last;
}

/* ---- Layout ---- */

static bool begins_line(rs_str text, uint32_t at) {
  at = gap_start(text, at);
  return at == 0 || is_break(byte_at(text, at - 1));
}

static rs_str indent_of_line(rs_str text, uint32_t at) {
  while (at > 0 && !is_break(byte_at(text, at - 1))) at--;
  return rs_str_slice(text, at, gap_end(text, at));
}

/* The file's own line break, followed by `indent`. */
static rs_str new_line(rs_arena *arena, rs_str text, rs_str indent) {
  return rs_str_join(arena, rs_str_of(rs_str_find(text, '\r') < text.length ? "\r\n" : "\n"), indent);
}

static rs_str indent_step(rs_str text) {
  uint32_t first_member = next_token(text, rs_str_find(text, '{') + 1);
  rs_str indent = indent_of_line(text, first_member);
  return indent.length > 0 ? indent : rs_str_of("  ");
}

/* Past the comments that end the line at `at`, which are about what stands before them. */
static uint32_t past_remarks(rs_str text, uint32_t at) {
  while (byte_at(text, gap_end(text, at)) == '/') at = piece_end(text, gap_end(text, at));
  return at;
}

static rs_str joined(rs_arena *arena, rs_strs children, rs_str space) {
  rs_writer list = {.heap = arena->heap};
  for (uint32_t i = 0; i < children.count; i++) {
    if (i > 0) {
      rs_write_bytes(&list, rs_str_of(","));
      rs_write_bytes(&list, space);
    }
    rs_write_bytes(&list, children.items[i]);
  }
  return rs_writer_finish(&list, arena);
}

static rs_str append_first(rs_arena *arena, rs_str text, const rs_json *parent, rs_strs children) {
  bool is_list = parent->type == RS_JSON_ARRAY;
  rs_span inside = {parent->span.start + 1, parent->span.end - 1};
  if (!rs_json_is_blank(text, parent)) inside.end = inside.start;
  if ((is_list && byte_at(children.items[0], 0) != '{') || !begins_line(text, rs_json_extent(parent).start)) {
    rs_str row = joined(arena, children, rs_str_of(" "));
    return rs_splice(arena, text, inside, is_list ? row : rs_str_format(arena, " %.*s ", RS_WHOLE(row)));
  }
  rs_str line = new_line(arena, text, indent_of_line(text, parent->span.start));
  rs_str space = rs_str_join(arena, line, indent_step(text));
  rs_str column = rs_str_join(arena, space, joined(arena, children, space));
  return rs_splice(arena, text, inside, rs_str_join(arena, column, line));
}

rs_str rs_splice_append(rs_arena *arena, rs_str text, const rs_json *parent, rs_strs children) {
  if (children.count == 0) return text;
  if (parent->count == 0) return append_first(arena, text, parent, children);
  rs_span last = rs_json_extent(rs_json_at(parent, parent->count - 1));
  uint32_t after = next_token(text, last.end);
  bool has_comma = byte_at(text, after) == ',';
  uint32_t at = has_comma ? after + 1 : last.end;
  rs_str space = rs_str_of(" ");
  if (begins_line(text, last.start)) {
    space = new_line(arena, text, indent_of_line(text, last.start));
    at = past_remarks(text, at);
  }
  text = insert(arena, text, at, rs_str_join(arena, space, joined(arena, children, space)));
  return has_comma ? text : insert(arena, text, last.end, rs_str_of(","));
}

/* With the blanks that set it apart; and with its line, when nothing else stands there. */
static rs_span with_blanks(rs_str text, rs_span span, bool is_last) {
  rs_span wide = {gap_start(text, span.start), gap_end(text, span.end)};
  if (!begins_line(text, span.start)) {
    return is_last || is_break(byte_at(text, wide.end)) ? (rs_span){wide.start, span.end}
                                                        : (rs_span){span.start, wide.end};
  }
  if (!is_break(byte_at(text, wide.end))) return (rs_span){span.start, wide.end};
  return (rs_span){wide.start, wide.end + (rs_str_has_prefix(rs_str_from(text, wide.end), "\r\n") ? 2 : 1)};
}

rs_str rs_splice_remove(rs_arena *arena, rs_str text, const rs_json *parent, const rs_json *child) {
  rs_span span = rs_json_extent(child);
  uint32_t before = previous_token(text, parent, span.start);
  uint32_t after = next_token(text, span.end);
  bool is_last = byte_at(text, after) != ',';
  /* From the end to the start, so that the offsets stay true. */
  if (!is_last) text = rs_splice(arena, text, (rs_span){after, after + 1}, rs_str_of(""));
  text = rs_splice(arena, text, with_blanks(text, span, is_last), rs_str_of(""));
  return is_last && byte_at(text, before) == ',' ? rs_splice(arena, text, (rs_span){before, before + 1}, rs_str_of(""))
                                                 : text;
}

rs_str rs_splice_swap(rs_arena *arena, rs_str text, const rs_json *first, const rs_json *second) {
  rs_span a = rs_json_extent(first);
  rs_span b = rs_json_extent(second);
  return rs_splice(arena, rs_splice(arena, text, b, rs_str_slice(text, a.start, a.end)), a,
                   rs_str_slice(text, b.start, b.end));
}
