/* Writes the text of functions. */
#include <stdio.h>

#include "rig/commands.h"
#include "rig/datapack/packer.h"

/* The placeholders are replaced before the arguments are, so an author's text never counts as one. An id has no %. */
static const char *with_names(const rs_packer *p, const char *format) {
  rs_writer *named = &p->buffers->format;
  const char *plain = format;
  rs_writer_clear(named);
  for (const char *at = format; (at = strchr(at, '<')); at++) {
    bool id = strncmp(at, "<id>", 4) == 0;
    if (!id && strncmp(at, "<tag>", 5) != 0) continue;
    rs_write_bytes(named, (rs_str){plain, (uint32_t)(at - plain)});
    rs_write_bytes(named, rs_str_of(id ? p->id : p->tag));
    plain = at + (id ? 4 : 5);
  }
  if (plain == format) return format;
  rs_write_bytes(named, (rs_str){plain, (uint32_t)strlen(plain) + 1});
  return p->arena->heap->failed ? "" : named->text;
}

/* The result is only valid until the next one. */
static rs_str expand(const rs_packer *p, const char *format, va_list arguments) {
  char *line = p->buffers->line;
  format = with_names(p, format);
  va_list again;
  va_copy(again, arguments);
  int length = vsnprintf(line, sizeof p->buffers->line, format, again);
  va_end(again);
  bool fits = length >= 0 && length < (int)sizeof p->buffers->line;
  return fits ? (rs_str){line, (uint32_t)length} : rs_str_vformat(p->arena, format, arguments);
}

static const char *terminated(const rs_packer *p, rs_str text) {
  return rs_str_join(p->arena, text, (rs_str){"", 1}).text;
}

const char *rs_text(const rs_packer *p, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  rs_str text = expand(p, format, arguments);
  va_end(arguments);
  return terminated(p, text);
}

/* Before 1.21.5, SNBT has no escape for a control character. */
const char *rs_quoted(const rs_packer *p, rs_str text) {
  char *quoted = rs_arena_take(p->arena, (size_t)text.length * 2 + 3, 1);
  if (!quoted) return "";
  char *next = quoted;
  *next++ = '"';
  for (uint32_t i = 0; i < text.length; i++) {
    char c = text.text[i];
    if (c == '"' || c == '\\') *next++ = '\\';
    *next++ = (char)((unsigned char)c < ' ' ? ' ' : c);
  }
  memcpy(next, "\"", 2);
  return quoted;
}

const char *rs_game_id(const rs_packer *p, rs_str id) {
  id = rs_str_trim(id);
  return rs_text(p, "%s%.*s", rs_str_find(id, ':') < id.length ? "" : "minecraft:", RS_WHOLE(id));
}

const char *rs_choices(const rs_packer *p, const char *const *names, uint32_t count) {
  enum { MOST_LISTED = 20 };
  const char *list = count > 0 ? "It has" : "It has none";
  for (uint32_t i = 0; i < count && i < MOST_LISTED; i++) list = rs_text(p, "%s%s %s", list, i ? "," : "", names[i]);
  return rs_text(p, "%s%s.", list, count > MOST_LISTED ? " and more" : "");
}

void rs_add_json(const rs_packer *p, rs_output_pack *pack, const char *path, rs_writer *json) {
  rs_output_add_file(p->output, pack, rs_str_of(path), rs_written(json));
  rs_writer_release(json);
}

rs_mcfunction rs_begin_function(rs_packer *p, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  rs_str name = expand(p, format, arguments);
  va_end(arguments);
  return (rs_mcfunction){.packer = p, .name = terminated(p, name), .text.heap = p->arena->heap};
}

void rs_put(rs_mcfunction *f, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  rs_write_bytes(&f->text, expand(f->packer, format, arguments));
  va_end(arguments);
}

static void check_length(const rs_mcfunction *f, rs_str line) {
  const rs_packer *p = f->packer;
  if (line.length <= RS_LONGEST_COMMAND || rs_command_length(line) <= RS_LONGEST_COMMAND) return;
  rs_report(p->sink, RS_RULE_BAD_COMMAND, rs_json_head(p->rig->json),
            "A command of %s/%s would be longer than the %d characters that the game takes", p->id, f->name,
            RS_LONGEST_COMMAND);
  rs_help(p->sink, "Shorten the text, names or tags that go into it");
}

void rs_line(rs_mcfunction *f, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  rs_write_bytes(&f->text, expand(f->packer, format, arguments));
  va_end(arguments);
  check_length(f, rs_str_from(rs_written(&f->text), f->line_start));
  rs_write_bytes(&f->text, rs_str_of("\n"));
  f->line_start = f->text.length;
  f->commands++;
}

/* Returns the end of what it wrote, which is at most 12 bytes. Frames are mostly these, so it does without printf. */
static char *write_decimal(char *next, int32_t number) {
  if (number < 0) *next++ = '-';
  uint32_t size = number < 0 ? 0U - (uint32_t)number : (uint32_t)number;
  char digits[6];
  int count = 0;
  for (uint32_t whole = size / RS_TIMELINE_SCALE; count == 0 || whole > 0; whole /= 10) {
    digits[count++] = (char)('0' + whole % 10);
  }
  while (count > 0) *next++ = digits[--count];
  uint32_t fraction = size % RS_TIMELINE_SCALE;
  if (fraction > 0) *next++ = '.';
  for (; fraction > 0; fraction = fraction * 10 % RS_TIMELINE_SCALE) {
    *next++ = (char)('0' + fraction * 10 / RS_TIMELINE_SCALE);
  }
  return next;
}

rs_short_text rs_decimal(int32_t number) {
  rs_short_text decimal;
  *write_decimal(decimal.text, number) = '\0';
  return decimal;
}

void rs_put_matrix(rs_mcfunction *f, const rs_node_state *state) {
  char text[RS_MATRIX_NUMBERS * 14 + 1] = "[";
  char *next = text + 1;
  for (int i = 0; i < RS_MATRIX_NUMBERS; i++) {
    next = write_decimal(next, state->numbers[i]);
    *next++ = 'f';
    *next++ = ',';
  }
  rs_write_bytes(&f->text, (rs_str){text, (uint32_t)(next - text)});
  rs_write_bytes(&f->text, rs_str_of("0f,0f,0f,1f]"));
}

static void add_function(const rs_mcfunction *f, const char *id) {
  const rs_packer *p = f->packer;
  rs_str path = rs_str_of(id);
  rs_str space = rs_str_split(&path, ':');
  rs_str file =
      rs_str_format(p->arena, "data/%.*s/function/%.*s/%s.mcfunction", RS_WHOLE(space), RS_WHOLE(path), f->name);
  rs_output_add_file(p->output, p->data, file, rs_written(&f->text));
}

uint32_t rs_end_function(rs_mcfunction *f) {
  const rs_packer *p = f->packer;
  add_function(f, p->id);
  /* A copy, since passing a macro's arguments on would undo their quoting. */
  if (p->former_id && strncmp(f->name, "zzz/", 4) != 0) add_function(f, p->former_id);
  rs_writer_release(&f->text);
  return f->commands;
}

const char *rs_end_as_command(rs_mcfunction *f, uint32_t *cost) {
  if (f->commands > 1) {
    *cost += rs_end_function(f);
    return rs_text(f->packer, "function <id>/%s", f->name);
  }
  const char *command = f->commands ? terminated(f->packer, rs_str_trim(rs_written(&f->text))) : NULL;
  rs_writer_release(&f->text);
  return command;
}

void rs_complain(rs_mcfunction *f, const char *name, const char *complaint) {
  rs_line(f, "tellraw @a {\"text\":\"<id>/%s: %s\",\"color\":\"red\"}", name, complaint);
  rs_line(f, "return fail");
}

/* ---- The author's commands ---- */

/* Blocks are numbered through the whole script, so that a path does not grow with their depth. */
static void write_script(rs_mcfunction *f, rs_statements script, const char *name, uint32_t *blocks) {
  for (uint32_t i = 0; i < script.count; i++) {
    const rs_statement *statement = &script.items[i];
    rs_put(f, "%.*s", RS_WHOLE(statement->text));
    if (statement->is_block) {
      rs_mcfunction block = rs_begin_function(f->packer, "%s/%u", name, (unsigned)++*blocks);
      write_script(&block, statement->body, name, blocks);
      rs_put(f, "function <id>/%s%s", block.name, statement->arguments.length > 0 ? " " : "");
    }
    rs_line(f, "%.*s", RS_WHOLE(statement->arguments));
  }
  rs_end_function(f);
}

const char *rs_authored(rs_packer *p, const char *name, rs_command_text commands) {
  rs_sink reported = {.arena = p->arena, .source = p->rig->source};
  rs_statements script = rs_read_commands(&reported, p->arena, commands);
  if (script.count == 0) return NULL;
  rs_mcfunction f = rs_begin_function(p, "%s", name);
  write_script(&f, script, name, &(uint32_t){0});
  return rs_text(p, "function <id>/%s", name);
}

/* ---- Choosing by frame ---- */

uint32_t rs_dispatch(rs_mcfunction *f, const char *folder, rs_indexes frames, rs_frames_writer *write, void *context) {
  enum { LEAF = 12, BRANCHES = 8 };
  if (frames.count <= LEAF) return write(f, frames.items, frames.count, context);
  uint32_t span = LEAF;
  while ((frames.count - 1) / span >= BRANCHES) span *= BRANCHES;
  uint32_t most = 0;
  for (uint32_t start = 0, tests = 1; start < frames.count; start += span, tests++) {
    bool is_last = frames.count - start <= span;
    rs_indexes some = {frames.items + start, is_last ? frames.count - start : span, 0};
    unsigned first = some.items[0];
    rs_mcfunction branch =
        rs_begin_function(f->packer, "%s/%u_%u", folder, first, (unsigned)some.items[some.count - 1]);
    uint32_t cost = tests + rs_dispatch(&branch, folder, some, write, context);
    rs_end_function(&branch);
    const char *end = is_last ? "" : rs_text(f->packer, "%u", (unsigned)some.items[span] - 1);
    rs_line(f, "execute if score #last aj.i matches %u..%s run return run function <id>/%s", first, end, branch.name);
    if (cost > most) most = cost;
  }
  return most;
}
