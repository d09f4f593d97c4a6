#include "play/player.h"

typedef struct {
  rs_str path;
  rs_indexes starts;
} line_table;

/* A line ends at LF, CRLF or a lone CR. */
static const line_table *lines_of(rs_stage *stage, const rs_source *source) {
  uintptr_t address = (uintptr_t)source;
  rs_str key = {(const char *)&address, sizeof address};
  const line_table *known = rs_map_get(&stage->lines, key);
  line_table *table = known ? NULL : RS_NEW(stage->scratch, line_table);
  if (!table) return known;
  table->path = rs_str_copy(&stage->arena, source->path);
  rs_str text = source->text;
  for (uint32_t at = 0; at < text.length; at++) {
    if (text.text[at] == '\n' || (text.text[at] == '\r' && (at + 1 == text.length || text.text[at + 1] != '\n'))) {
      RS_PUSH(stage->scratch, &table->starts, at + 1);
    }
  }
  rs_map_put(stage->scratch, &stage->lines, rs_str_copy(stage->scratch, key), table);
  return table;
}

rs_origin rs_origin_of(rs_stage *stage, rs_place place) {
  const line_table *table = place.source ? lines_of(stage, place.source) : NULL;
  if (!table) return (rs_origin){0};
  uint32_t low = 0;
  for (uint32_t high = table->starts.count; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (table->starts.items[middle] <= place.span.start) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return (rs_origin){table->path, low + 1};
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

bool rs_refuse(rs_stage *stage, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  stage->refusal = rs_str_vformat(stage->scratch, format, arguments);
  va_end(arguments);
  stage->remedy = (rs_str){0};
  return false;
}

bool rs_refuse_with(rs_stage *stage, const rs_speller *speller, const char *otherwise) {
  stage->remedy = speller->best.length > 0
                      ? rs_str_format(stage->scratch, "Did you mean \"%.*s\"?", RS_SHOW(speller->best))
                      : rs_str_of(otherwise);
  return false;
}
