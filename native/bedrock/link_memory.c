/* Spares a later check the bones, plays, clocks and mentions of an entity that had no fault in them, while nothing
 * that they look at has changed. A fingerprint sums that up, so whatever a new rule of theirs reads must be mixed in.
 */
#include "bedrock/link.h"

uint64_t rs_mix_definition(uint64_t print, const rs_definition *definition) {
  if (!definition) return rs_mix_print(print, 0);
  return rs_mix_print(rs_mix_document(print, definition->document), definition->span.start);
}

uint64_t rs_view_print(const rs_linker *linker) {
  uint64_t print = linker->stack.broken_print;
  const rs_strs *strays = &linker->stray_variables.list.names;
  for (uint32_t i = 0; i < strays->count; i++) {
    const rs_map_entry *entry = rs_map_find(&linker->stray_variables.map, strays->items[i]);
    print = rs_mix_print(print, (uint64_t)entry->value.number << 32 | entry->hash);
  }
  return print;
}

static uint64_t cast_print(rs_linker *linker, const rs_cast *cast) {
  const rs_document *document = cast->definition->document;
  uint64_t print =
      rs_mix_definition(rs_mix_print(linker->view_print, rs_resolve_geometries(linker, cast)), cast->definition);
  print = rs_mix_definition(print, rs_resolve(&linker->stack, RS_SHELF_SERVER_ENTITIES, cast->entity->id, document));
  print = rs_mix_print(print, cast->lacks_parts);
  for (uint32_t i = 0; i < cast->listed.count; i++) print = rs_mix_definition(print, cast->listed.items[i]);
  const rs_settings *settings = document->file.settings;
  for (uint32_t i = 0; settings && i < settings->variables.count; i++) {
    print = rs_mix_print(print, rs_str_hash(settings->variables.items[i].name));
  }
  return print;
}

void rs_check_cast(rs_linker *linker, rs_cast *cast) {
  rs_document *document = (rs_document *)cast->definition->document;
  uint64_t print = cast_print(linker, cast);
  if (document->boned_print == print && document->faultless_print == print) {
    for (uint32_t i = 0; i < cast->listed.count; i++) {
      linker->marks[cast->listed.items[i]->index].all_bones_found = true;
    }
    return;
  }
  if (rs_match_bones(linker, cast)) document->boned_print = print;
  if (document->faultless_print == print || !cast->skeleton) return;
  uint32_t faults = linker->faults;
  rs_follow_plays(linker, cast);
  rs_check_clocks(linker, cast);
  rs_check_mentions(linker, cast);
  if (linker->faults == faults) document->faultless_print = print;
}
