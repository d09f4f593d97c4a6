/* The names of a rig's parts, and the uuids by which they refer to each other. */
#include "rig/reading.h"

rs_rig_name rs_name_of(rs_rig_reading *r, const rs_json *object, const char *otherwise) {
  const rs_json *name = rs_member(r, object, "name", RS_STRING);
  rs_str written = name && name->count > 0 ? rs_json_text(name) : rs_str_of(otherwise);
  rs_span span = name ? name->span : rs_json_head(object ? object : r->rig->json);
  return (rs_rig_name){written, rs_path_name(r->arena, written), span};
}

static void report_collision(rs_rig_reading *r, const rs_rig_name *name, const rs_rig_name *owner, const char *kind,
                             rs_rule rule) {
  if (rs_str_equal(name->written, owner->written)) {
    rs_report(r->sink, rule, name->span, "Two %s are named \"%.*s\", so commands cannot tell them apart", kind,
              RS_SHOW(name->written));
  } else {
    rs_report(r->sink, rule, name->span, "The %s \"%.*s\" and \"%.*s\" are both \"%.*s\" in commands", kind,
              RS_SHOW(owner->written), RS_SHOW(name->written), RS_SHOW(owner->path));
  }
  rs_help(r->sink, "Rename one of them; until then this one is \"%.*s\"", RS_SHOW(name->path));
  rs_relate(r->sink, (rs_place){r->sink->source, owner->span}, "the other one");
}

void rs_make_unique(rs_rig_reading *r, rs_rig_name *first, uint32_t count, size_t stride, const char *kind,
                    rs_rule rule) {
  rs_map owners = {0};
  rs_map numbers = {0}; /* The last one tried for each path, so that many names alike take no more than linear time. */
  for (uint32_t i = count; i-- > 0;) {
    const rs_rig_name *name = (const rs_rig_name *)((char *)first + i * stride);
    rs_map_put(r->arena, &owners, name->path, name);
  }
  for (uint32_t i = 0; i < count && !r->arena->heap->failed; i++) {
    rs_rig_name *name = (rs_rig_name *)((char *)first + i * stride);
    const rs_rig_name *owner = rs_map_get(&owners, name->path);
    rs_map_entry *last = owner != name ? rs_map_add(r->arena, &numbers, name->path, NULL) : NULL;
    if (!last) continue;
    do {
      name->path = rs_str_format(r->arena, "%.*s_%u", RS_WHOLE(owner->path), (unsigned)++last->value.number + 1);
    } while (!r->arena->heap->failed && rs_map_get(&owners, name->path));
    rs_map_put(r->arena, &owners, name->path, name);
    if (kind) report_collision(r, name, owner, kind, rule);
  }
}

uint32_t rs_look_up(const rs_map *map, rs_str key) {
  const rs_map_entry *entry = rs_map_find(map, key);
  return entry ? entry->value.number : RS_NO_INDEX;
}

bool rs_enter(rs_rig_reading *r, rs_map *map, rs_str key, uint32_t index) {
  bool added = false;
  rs_map_entry *entry = rs_map_add(r->arena, map, key, &added);
  if (entry && added) entry->value.number = index;
  return entry && added;
}

void rs_enter_uuid(rs_rig_reading *r, rs_map *map, const rs_json *object, uint32_t index) {
  const rs_json *uuid = rs_member(r, object, "uuid", RS_STRING);
  if (!uuid || rs_enter(r, map, rs_json_text(uuid), index)) return;
  rs_report(r->sink, RS_RULE_RIG_DUPLICATE_UUID, uuid->span,
            "An earlier entry has this uuid too, so nothing can refer to this one");
  rs_help(r->sink, "Give it a uuid of its own, or delete it");
}

static int by_index(const void *a, const void *b) { return RS_ORDER(*(const uint32_t *)a, *(const uint32_t *)b); }

void rs_make_ascending(rs_indexes *indexes) {
  RS_SORT(indexes, by_index);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < indexes->count; i++) {
    if (kept == 0 || indexes->items[kept - 1] != indexes->items[i]) indexes->items[kept++] = indexes->items[i];
  }
  indexes->count = kept;
}
