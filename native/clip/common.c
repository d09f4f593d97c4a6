/* What animation and controller files have in common. */
#include "clip/reader.h"

rs_version rs_read_format_version(rs_sink *sink, const rs_json *root, const char *usual) {
  const rs_json *node = rs_json_get(root, "format_version");
  rs_version version = RS_NEWEST;
  if (!rs_json_is(root, RS_JSON_OBJECT) || rs_version_parse(rs_json_text(node), &version)) return version;
  if (!node) {
    /* A misspelt one is reported as a key. */
    rs_speller speller = {.word = rs_str_of("format_version")};
    rs_speller_offer_keys(&speller, root);
    if (speller.best.length > 0) return version;
  }
  rs_report(sink, RS_RULE_FORMAT_VERSION, node ? node->span : rs_json_head(root),
            "\"format_version\" is %s, so the game skips this file", node ? "not a version" : "missing");
  rs_help(sink, "Write \"format_version\": \"%s\"", usual);
  return version;
}

bool rs_is_plain_name(rs_str name, const char *more) {
  for (uint32_t i = 0; i < name.length; i++) {
    if (!rs_is_word(name.text[i]) && !strchr(more, name.text[i])) return false;
  }
  return name.length > 0;
}

void rs_check_id(const rs_reader *reader, const rs_json *member, const char *prefix) {
  rs_str id = rs_json_key(member);
  rs_str start = rs_str_of(prefix);
  if (id.length <= start.length || !rs_str_starts(id, start)) {
    /* Outside a pack, the file may be meant for a mod, which takes any name. */
    rs_report(reader->sink, reader->molang.side ? RS_RULE_BAD_ID : RS_RULE_ODD_NAME, member->key_span,
              "Bedrock only loads this if its id begins with \"%s\" and a name", prefix);
    rs_help(reader->sink, "Rename it, as in \"%smob.walk\"", prefix);
  } else if (!rs_is_plain_name(id, ".-:")) {
    rs_report(reader->sink, RS_RULE_ODD_NAME, member->key_span,
              "\"%.*s\" has characters that the game may refuse in an id", RS_SHOW(id));
    rs_help(reader->sink, "Use only the letters a to z, digits, _ and dots");
  }
}

const rs_json *rs_client_only(const rs_reader *reader, const rs_json *member) {
  if (!member || reader->molang.side != RS_SIDE_SERVER) return member;
  rs_report(reader->sink, RS_RULE_CLIENT_ONLY_KEY, member->key_span,
            "\"%.*s\" does nothing in a behavior pack, because the server shows nothing", RS_SHOW(rs_json_key(member)));
  rs_help(reader->sink, "Move it to the resource pack");
  return NULL;
}

bool rs_read_time(rs_sink *sink, const rs_json *member, float *time) {
  rs_str key = rs_json_key(member);
  double seconds = 0;
  if (!rs_number_parse(key, &seconds) || seconds < 0 || seconds > 1e9) {
    rs_report(sink, RS_RULE_BAD_TIME, member->key_span, "\"%.*s\" is not a time", RS_SHOW(key));
    rs_help(sink, rs_str_find(key, ',') < key.length ? "Write a point, not a decimal comma"
                                                     : "Write the seconds from the start, as in \"0.5\"");
    return false;
  }
  *time = (float)seconds + 0.0F;
  bool plain = rs_is_digit(key.text[0]) && rs_is_digit(key.text[key.length - 1]) &&
               !rs_str_contains_any_case(key, rs_str_of("e"));
  if (!plain) {
    rs_report(sink, RS_RULE_TIME_FORM, member->key_span, "The game may not read \"%.*s\" as a time", RS_SHOW(key));
    rs_help(sink, "Write \"%s\"", rs_number_text(*time).text);
  }
  return true;
}
