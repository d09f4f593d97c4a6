/* The verdict on a compat file as a whole: its JSON, its version and its layout. */
#include "base/lines.h"
#include "moves/reader.h"

#define NEWER_KEYS "defaults item_groups items empty_hand cameras emotes"
#define OLDER_KEYS "default_animations emptyHand itemSpecific"

void rs_drop(const rs_compat_reader *r, rs_rule rule, const rs_json *culprit, rs_span span, const char *cause, ...) {
  va_list arguments;
  va_start(arguments, cause);
  rs_str text = rs_str_vformat(r->arena, cause, arguments);
  va_end(arguments);
  if (r->compat->converted) {
    rs_report(r->sink, RS_RULE_MOVES_NO_NEWER_FORM, span,
              "%.*s; that would drop a file in format 2, so Rigsmith passes it over", RS_WHOLE(text));
    RS_PUSH(r->arena, &r->compat->left_out, culprit);
    return;
  }
  rs_report(r->sink, rule, span, "%.*s, so the game skips this whole file", RS_WHOLE(text));
  rs_mark_dropped(r->sink);
  r->compat->dropped = true;
}

void rs_may_drop(const rs_compat_reader *r, rs_span span, const char *cause, ...) {
  va_list arguments;
  va_start(arguments, cause);
  rs_str text = rs_str_vformat(r->arena, cause, arguments);
  va_end(arguments);
  rs_report(r->sink, RS_RULE_MOVES_MAY_DROP, span, "%.*s; %s", RS_WHOLE(text),
            r->compat->converted ? "in format 2, some versions of Moves would skip the file for it"
                                 : "whether the game skips this whole file for it depends on the mod's version");
}

/* Outside its strings, a text that parses has a slash only where a comment begins. */
static void report_comment(rs_sink *sink, rs_str text) {
  bool quoted = false;
  for (uint32_t i = 0; i < text.length; i++) {
    if (text.text[i] == '/' && !quoted) {
      rs_report(sink, RS_RULE_MOVES_COMMENT, (rs_span){i, i + 2},
                "Moves may load a file with comments, but other tools refuse it");
      rs_help(sink, "Keep the file plain JSON");
      return;
    }
    quoted ^= text.text[i] == '"';
    i += quoted && text.text[i] == '\\';
  }
}

/* A lenient reader takes a comma before "]" for a null, but has no such way out before "}". */
static bool ends_an_object(const rs_json *node, uint32_t offset) {
  RS_EACH_CHILD (child, node) {
    if (offset > child->span.start && offset < child->span.end) return ends_an_object(child, offset);
  }
  return node->type == RS_JSON_OBJECT;
}

const rs_json *rs_read_moves_json(rs_sink *sink, rs_file *file, bool *skipped) {
  const rs_json *root = rs_file_root(file);
  *skipped = !root;
  for (uint32_t i = 0; i < file->sink.found.count; i++) {
    rs_diagnostic finding = file->sink.found.items[i];
    if (root && finding.rule == RS_RULE_JSON_TRAILING_COMMA && ends_an_object(root, finding.place.span.start)) {
      finding.rule = RS_RULE_JSON_SYNTAX;
      finding.message =
          rs_str_of("Nothing follows this comma, which is not valid JSON, so the game skips this whole file");
      *skipped = true;
    }
    finding.drops_file = rs_rules[finding.rule].severity == RS_ERROR && finding.rule != RS_RULE_UNREADABLE;
    RS_PUSH(sink->arena, &sink->found, finding);
  }
  if (root) report_comment(sink, file->source.text);
  return root;
}

static const rs_json *first_of(const rs_json *root, const char *keys) {
  RS_EACH_CHILD (member, root) {
    if (rs_word_rank(keys, rs_json_key(member))) return member;
  }
  return NULL;
}

static bool is_version_2(const rs_json *version) {
  return rs_str_is(rs_json_text(version), "2") || (rs_json_is(version, RS_JSON_NUMBER) && version->as.number == 2);
}

/* Returns what to read as format 2. Under a wrong version, the rest is only checked if it was meant to be that. */
static const rs_json *check_version(const rs_compat_reader *r, const rs_json *root) {
  const rs_json *version = rs_json_get(root, "format_version");
  const rs_json *newer = first_of(root, NEWER_KEYS);
  if (is_version_2(version)) return root;
  if (version) {
    rs_drop(r, RS_RULE_MOVES_FORMAT_VERSION, version, version->span, "\"format_version\" is not 2");
    rs_help(r->sink, "%s",
            !newer && rs_json_get(root, "animations")
                ? "This looks like an animation file; move it to the folder \"animations\""
            : first_of(root, OLDER_KEYS) ? "Delete it: a file in the older layout has none"
                                         : "Write 2");
    return newer ? root : NULL;
  }
  if (newer) {
    rs_drop(r, RS_RULE_MOVES_FORMAT_VERSION, newer, newer->key_span,
            "\"%.*s\" belongs to format 2, and there is no \"format_version\"", RS_SHOW(rs_json_key(newer)));
    rs_help(r->sink, "Add \"format_version\": 2");
    return root;
  }
  rs_report(r->sink, RS_RULE_MOVES_OLDER_LAYOUT, rs_json_head(root),
            "Without \"format_version\", this file is read in the older layout");
  rs_help(r->sink, "It still works; \"rigsmith migrate\" turns it into format 2");
  r->compat->converted = rs_convert_older(r->sink, r->arena, root);
  return r->compat->converted;
}

rs_compat rs_read_compat(rs_sink *sink, rs_arena *arena, rs_file *file) {
  rs_compat compat = {0};
  rs_compat_reader r = {sink,       arena, file, rs_line_starts(arena, file->source.text), &compat, RS_LEVEL_DEFAULTS,
                        RS_IN_WALK, false, false};
  const rs_json *root = rs_read_moves_json(sink, file, &compat.dropped);
  if (rs_json_is(root, RS_JSON_OBJECT)) root = check_version(&r, root);
  if (root) compat.root = rs_read_value(&r, rs_key_row(RS_KEY_ROOT), root);
  return compat;
}

/* Looking at the first few strings spares parsing the files of other formats. */
static bool begins_like_compat(rs_str text) {
  enum { STRINGS = 6, BYTES = 1024 };
  rs_str rest = rs_str_slice(text, 0, text.length < BYTES ? text.length : BYTES);
  for (int i = 0; i < STRINGS && rest.length > 0; i++) {
    rs_str_split(&rest, '"');
    rs_str string = rs_str_split(&rest, '"');
    if (rs_word_rank(NEWER_KEYS " " OLDER_KEYS " variables item", string)) return true;
  }
  return false;
}

static bool has_member_with(const rs_json *object, const char *key) {
  RS_EACH_CHILD (member, object) {
    if (rs_json_get(member, key)) return true;
  }
  return false;
}

bool rs_looks_like_compat(rs_file *file) {
  if (!file->named && !begins_like_compat(file->source.text)) return false;
  const rs_json *root = rs_file_root(file);
  if (!root) {
    return rs_str_contains_any_case(file->source.text, rs_str_of("\"default_animations\"")) ||
           (begins_like_compat(file->source.text) &&
            rs_str_contains_any_case(file->source.text, rs_str_of("\"animations\"")) &&
            !rs_str_contains_any_case(file->source.text, rs_str_of("\"animation.")));
  }
  if (is_version_2(rs_json_get(root, "format_version")) &&
      (first_of(root, NEWER_KEYS) || rs_json_get(root, "variables"))) {
    return true;
  }
  return first_of(root, OLDER_KEYS) || first_of(root, "item_groups empty_hand") ||
         rs_json_get(rs_json_get(root, "defaults"), "animations") ||
         has_member_with(rs_json_get(root, "items"), "animations") ||
         has_member_with(rs_json_get(root, "item"), "customAnimation");
}
