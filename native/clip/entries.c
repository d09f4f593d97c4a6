/* Reads what timelines and states set off: commands, events, Molang, sounds and particles. */
#include "clip/reader.h"
#include "molang/lexer.h"

static const char *const COMMANDS[] = {
#include "clip/commands.def"
};

static rs_span span_in(const rs_reader *reader, const rs_json *string, rs_str part) {
  rs_json_cursor cursor = {.file = reader->sink->source->text, .quoted = string->span};
  uint32_t start = (uint32_t)(part.text - string->as.text);
  uint32_t file_start = rs_json_file_offset(&cursor, start);
  return (rs_span){file_start, rs_json_file_offset(&cursor, start + part.length)};
}

static void mention(const rs_reader *reader, rs_mention_kind kind, rs_span span, rs_str name) {
  if (reader->molang.mentions) RS_PUSH(reader->arena, reader->molang.mentions, (rs_mention){kind, span, name, {0}});
}

static void report_bad_entry(const rs_reader *reader, const rs_json *node, const char *message, const char *help) {
  rs_report(reader->sink, RS_RULE_BAD_ENTRY, node->span, "%s", message);
  rs_help(reader->sink, "%s", help);
}

/* A command or an event. Returns its text without a stray ; or an empty text when it cannot run. */
static rs_str check_server_entry(const rs_reader *reader, const rs_json *node, rs_str text) {
  const char *what = text.text[0] == '/' ? "command" : "event";
  if (reader->molang.side == RS_SIDE_CLIENT) {
    rs_report(reader->sink, RS_RULE_SERVER_ONLY_ENTRY, node->span,
              "This %s never runs, because a resource pack cannot run one", what);
    rs_help(reader->sink, "Move it to an animation or controller in the behavior pack");
    return (rs_str){0};
  }
  if (text.text[text.length - 1] != ';') return text;
  rs_span semicolon = span_in(reader, node, rs_str_from(text, text.length - 1));
  rs_report(reader->sink, RS_RULE_STRAY_SEMICOLON, semicolon, "This \";\" becomes part of the %s", what);
  /* A command may end in a message, of which the ; is a part. */
  if (text.text[0] == '@') rs_fix(reader->sink, semicolon, rs_str_of(""));
  rs_help(reader->sink, "Delete it: only Molang ends in \";\"");
  return rs_str_trim(rs_str_slice(text, 0, text.length - 1));
}

static bool read_command(const rs_reader *reader, const rs_json *node, rs_str text) {
  if (text.length > 1 && rs_is_letter(text.text[1])) return check_server_entry(reader, node, text).length > 0;
  report_bad_entry(reader, node, "The name of a command must follow the / at once",
                   "Write it as in chat: \"/say hello\"");
  return false;
}

static bool read_event(const rs_reader *reader, const rs_json *node, rs_str text) {
  rs_str name = check_server_entry(reader, node, text);
  if (name.length == 0) return false;
  bool to_self = rs_str_is(rs_str_split(&name, ' '), "@s");
  name = rs_str_trim(name);
  if (!to_self) {
    report_bad_entry(reader, node, "An event can only be sent to plain @s",
                     "Write \"@s name\", or use the command \"/event entity <target> name\"");
  } else if (name.length == 0) {
    report_bad_entry(reader, node, "The name of an event must follow @s", "Write \"@s name\"");
  } else {
    mention(reader, RS_MENTION_EVENT, span_in(reader, node, name), name);
  }
  return to_self && name.length > 0;
}

/* Text that is plainly a command or an event would otherwise get a confusing Molang error. */
static bool report_lost_mark(const rs_reader *reader, const rs_json *node, rs_str text) {
  bool on_server = reader->molang.side == RS_SIDE_SERVER;
  rs_str rest = text;
  rs_str word = rs_str_split(&rest, ' ');
  if (word.length > 0 && RS_TABLE_FIND(COMMANDS, rs_str_lower(reader->arena, word)) && !rs_str_has_prefix(rest, "=")) {
    rs_report(reader->sink, RS_RULE_MISSING_SLASH, span_in(reader, node, word),
              "Without a slash, the game reads this command as Molang and rejects it");
    rs_help(reader->sink, "Write \"/%.*s\"", RS_SHOW(text));
    if (on_server) rs_fix_by_inserting(reader->sink, span_in(reader, node, text).start, "/");
    return true;
  }
  if (rs_str_find(text, ':') == text.length || !rs_is_plain_name(text, ":.")) return false;
  rs_report(reader->sink, RS_RULE_BAD_ENTRY, node->span,
            "Without @s, the game reads this event as Molang and rejects it");
  rs_help(reader->sink, "Write \"@s %.*s\"", RS_SHOW(text));
  if (on_server) rs_fix_by_inserting(reader->sink, span_in(reader, node, text).start, "@s ");
  return true;
}

static bool is_server_entry(rs_str text) { return text.length > 0 && (text.text[0] == '/' || text.text[0] == '@'); }

static int32_t open_braces(rs_str text) {
  int32_t open = 0;
  if (rs_str_find(text, '{') == text.length && rs_str_find(text, '}') == text.length) return 0;
  for (rs_token token = rs_next_token(text, 0); token.kind != RS_TOKEN_END;
       token = rs_next_token(text, token.span.end)) {
    open += (token.kind == '{') - (token.kind == '}');
  }
  return open;
}

/* How many of the `available` entries from `first` on are one Molang text: more than one if a block spans them. */
static uint32_t block_extent(const rs_json *first, uint32_t available) {
  enum { LONGEST = 256 };
  int32_t open = 0;
  for (uint32_t i = 0; i < available && i < LONGEST; i++) {
    rs_str text = rs_str_trim(rs_json_text(&first[i]));
    if (first[i].type != RS_JSON_STRING || is_server_entry(text)) break;
    open += open_braces(text);
    if (open <= 0) return i + 1;
  }
  return 1;
}

static const rs_expression *read_molang(const rs_reader *reader, const rs_json *first, uint32_t count) {
  rs_molang_context context = reader->molang;
  context.purpose = RS_FOR_EFFECT;
  if (count == 1) return rs_read_script(reader->sink, reader->arena, first, &context);
  rs_report(reader->sink, RS_RULE_SPLIT_BLOCK, first->span,
            "This block closes in a later entry, which is only known to work in pre_animation and initialize");
  rs_help(reader->sink, "Join these %u entries into one string", (unsigned)count);
  rs_json lines = {.type = RS_JSON_ARRAY,
                   .count = count,
                   .as.children = first,
                   .span = {first->span.start, first[count - 1].span.end}};
  return rs_read_script(reader->sink, reader->arena, &lines, &context);
}

/* Returns how many nodes it has read. */
static uint32_t read_entry(const rs_reader *reader, const rs_json *node, uint32_t available, rs_entries *entries) {
  if (!rs_expect(reader->sink, node, RS_STRING)) return 1;
  rs_entry entry = {.kind = RS_ENTRY_TEXT, .span = node->span, .text = rs_json_text(node)};
  rs_str text = rs_str_trim(entry.text);
  uint32_t count = 1;
  if (reader->dialect->runs_entries && is_server_entry(text)) {
    entry.kind = text.text[0] == '/' ? RS_ENTRY_COMMAND : RS_ENTRY_EVENT;
    bool runs = (entry.kind == RS_ENTRY_COMMAND ? read_command : read_event)(reader, node, text);
    if (!runs) entry.kind = RS_ENTRY_REFUSED;
  } else if (reader->dialect->runs_entries && report_lost_mark(reader, node, text)) {
    entry.kind = RS_ENTRY_REFUSED;
  } else if (reader->dialect->runs_entries) {
    count = block_extent(node, available);
    entry.kind = RS_ENTRY_MOLANG;
    entry.expression = read_molang(reader, node, count);
  }
  RS_PUSH(reader->arena, entries, entry);
  return count;
}

void rs_read_entries(const rs_reader *reader, const rs_json *node, rs_entries *entries) {
  if (!rs_expect(reader->sink, node, RS_STRING | RS_ARRAY)) return;
  const rs_json *first = node->type == RS_JSON_ARRAY ? rs_json_first(node) : node;
  uint32_t count = node->type == RS_JSON_ARRAY ? rs_json_size(node) : 1;
  for (uint32_t i = 0; i < count;) i += read_entry(reader, &first[i], count - i, entries);
}

static void read_effect(const rs_reader *reader, const rs_json *node, rs_entry_kind kind, rs_entries *entries) {
  enum { EFFECT, LOCATOR, SCRIPT, BIND, FIELD_COUNT };
  static const rs_field FIELDS[] = {
      [EFFECT] = {"effect", RS_STRING | RS_REQUIRED},
      [LOCATOR] = {"locator", RS_STRING},
      [SCRIPT] = {"pre_effect_script", RS_MOLANG},
      [BIND] = {"bind_to_actor", RS_BOOL},
  };
  const rs_json *found[FIELD_COUNT] = {0};
  rs_read_fields(reader->sink, node, FIELDS, kind == RS_ENTRY_SOUND ? SCRIPT : FIELD_COUNT,
                 reader->dialect->unknown_key, found);
  if (rs_json_is(node, RS_JSON_STRING)) {
    rs_help(reader->sink, "Write { \"effect\": \"%.*s\" }", RS_SHOW(rs_json_text(node)));
  }
  if (!found[EFFECT]) return;
  rs_entry entry = {.kind = kind, .span = found[EFFECT]->span, .text = rs_json_text(found[EFFECT])};
  entry.locator = rs_json_text(found[LOCATOR]);
  entry.unbound = found[BIND] && !rs_json_is_true(found[BIND]);
  mention(reader, kind == RS_ENTRY_SOUND ? RS_MENTION_SOUND : RS_MENTION_PARTICLE, entry.span, entry.text);
  if (entry.locator.length > 0) mention(reader, RS_MENTION_LOCATOR, found[LOCATOR]->span, entry.locator);
  if (rs_json_is(found[SCRIPT], RS_JSON_STRING) && reader->dialect->runs_entries) {
    /* Its variables are the emitter's, not the entity's. */
    rs_molang_context context = {.engine = reader->molang.engine, .side = reader->molang.side};
    entry.expression = rs_read_script(reader->sink, reader->arena, found[SCRIPT], &context);
  }
  RS_PUSH(reader->arena, entries, entry);
}

void rs_read_effects(const rs_reader *reader, const rs_json *node, rs_entry_kind kind, rs_entries *entries) {
  if (!rs_json_is(node, RS_JSON_ARRAY)) {
    read_effect(reader, node, kind, entries);
    return;
  }
  RS_EACH_CHILD (item, node) read_effect(reader, item, kind, entries);
}
