#include "play/player.h"

#include "base/lines.h"

typedef struct {
  rs_str path;
  rs_indexes starts;
} line_table;

static const line_table *lines_of(rs_stage *stage, const rs_source *source) {
  uintptr_t address = (uintptr_t)source;
  rs_str key = {(const char *)&address, sizeof address};
  const line_table *known = rs_map_get(&stage->lines, key);
  line_table *table = known ? NULL : RS_NEW(stage->scratch, line_table);
  if (!table) return known;
  table->path = rs_str_copy(&stage->arena, source->path);
  table->starts = rs_line_starts(stage->scratch, source->text);
  rs_map_put(stage->scratch, &stage->lines, rs_str_copy(stage->scratch, key), table);
  return table;
}

rs_origin rs_origin_of(rs_stage *stage, rs_place place) {
  const line_table *table = place.source ? lines_of(stage, place.source) : NULL;
  return table ? (rs_origin){table->path, rs_line_at(table->starts, place.span.start)} : (rs_origin){0};
}

void rs_notice(rs_stage *stage, const char *kind, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  rs_str message = rs_str_vformat(stage->scratch, format, arguments);
  va_end(arguments);
  if (rs_map_find(&stage->noticed, message)) return;
  message = rs_str_copy(&stage->arena, message);
  rs_map_add(&stage->arena, &stage->noticed, message, NULL);
  RS_PUSH(&stage->arena, &stage->notices, (rs_remark){kind, message});
}

void rs_withdraw_notices(rs_stage *stage, const char *kind) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < stage->notices.count; i++) {
    if (strcmp(stage->notices.items[i].kind, kind) != 0) stage->notices.items[kept++] = stage->notices.items[i];
  }
  stage->notices.count = kept;
}

bool rs_refuse(rs_stage *stage, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  stage->refusal = rs_str_vformat(stage->scratch, format, arguments);
  va_end(arguments);
  stage->remedy = (rs_str){0};
  return false;
}

bool rs_refuse_with(rs_stage *stage, const rs_speller *speller, const char *otherwise) {
  stage->remedy = rs_suggestion(stage->scratch, speller, otherwise);
  return false;
}
