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
