#include "base/lines.h"

rs_indexes rs_line_starts(rs_arena *arena, rs_str text) {
  rs_indexes starts = {0};
  for (uint32_t at = 0; at < text.length; at++) {
    if (text.text[at] == '\n' || (text.text[at] == '\r' && (at + 1 == text.length || text.text[at + 1] != '\n'))) {
      RS_PUSH(arena, &starts, at + 1);
    }
  }
  return starts;
}

uint32_t rs_line_at(rs_indexes starts, uint32_t offset) {
  uint32_t low = 0;
  for (uint32_t high = starts.count; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (starts.items[middle] <= offset) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low + 1;
}
