#include "json/file.h"

const rs_json *rs_file_root(rs_file *file) {
  if (file->parsed) return file->json.root;
  file->parsed = true;
  file->sink = (rs_sink){.arena = &file->arena, .source = &file->source};
  if (file->unreadable.length > 0) {
    file->json.cut = true;
    rs_report(&file->sink, RS_RULE_UNREADABLE, (rs_span){0, 0}, "This cannot be read: %.*s", RS_SHOW(file->unreadable));
    rs_help(&file->sink, "Mend or remove it; nothing in it has been checked");
  } else {
    file->json = rs_json_parse_without(&file->sink, &file->arena, file->unread_key);
  }
  return file->json.root;
}

void rs_file_forget(rs_file *file) {
  rs_arena_release(&file->arena);
  file->parsed = false;
  file->json = (rs_json_document){0};
  file->sink = (rs_sink){0};
}

void rs_blame_unreadable(rs_sink *sink, const rs_file *file) {
  rs_help(sink, "It may be in %.*s, which cannot be read; check that file", RS_WHOLE(file->source.path));
}

bool rs_file_mentions(const rs_file *file, const char *sign) {
  rs_str text = file->source.text;
  for (uint32_t start = 0; start < text.length; start++) {
    const char *rest = sign;
    for (uint32_t at = start; at < text.length && *rest; at++) {
      if (text.text[at] == '\0' && at > start) continue;
      if (rs_to_lower(text.text[at]) != *rest) break;
      rest++;
    }
    if (!*rest) return true;
  }
  return false;
}

static void report_stray_byte(rs_sink *sink, const rs_source *source, uint32_t at) {
  rs_report_at(sink, RS_RULE_JSON_ENCODING, (rs_place){source, {at, at + 1}},
               "The byte 0x%02X is not UTF-8, so this text cannot be written out as it was meant",
               (unsigned char)source->text.text[at]);
  rs_help(sink, "Open the file in the encoding that it has, such as Latin-1 or Windows-1252, and save it as UTF-8");
}

static bool is_stray_byte(const rs_diagnostic *finding, const rs_file *file) {
  bool is_of_text = finding->rule == RS_RULE_JSON_BAD_CHARACTER || finding->rule == RS_RULE_JSON_ENCODING;
  return is_of_text && finding->place.source == &file->source && finding->place.span.end > 0 &&
         (unsigned char)file->source.text.text[finding->place.span.start] >= 0x80;
}

void rs_require_utf8(rs_sink *sink, const rs_file *file) {
  rs_diagnostics own = file->sink.found;
  uint32_t first = 0;
  while (first < own.count && !is_stray_byte(&own.items[first], file)) first++;
  if (first == own.count) return;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < sink->found.count; i++) {
    if (!is_stray_byte(&sink->found.items[i], file)) sink->found.items[kept++] = sink->found.items[i];
  }
  sink->found.count = kept;
  for (uint32_t i = first; i < own.count; i++) {
    if (is_stray_byte(&own.items[i], file)) report_stray_byte(sink, &file->source, own.items[i].place.span.start);
  }
}

bool rs_require_whole_utf8(rs_sink *sink, const rs_source *source) {
  for (uint32_t at = 0, length; at < source->text.length; at += length) {
    length = rs_utf8_length(rs_str_from(source->text, at));
    if (length > 0) continue;
    report_stray_byte(sink, source, at);
    return false;
  }
  return true;
}
