/* Tidies a converted file for writing. */
#include "json/draft.h"
#include "moves/compat.h"

typedef RS_LIST(const rs_json *) node_list;

static int by_address(const void *a, const void *b) {
  return RS_ORDER((uintptr_t) * (const rs_json *const *)a, (uintptr_t) * (const rs_json *const *)b);
}

static bool is_left_out(node_list left_out, const rs_json *node) {
  uint32_t low = 0;
  for (uint32_t high = left_out.count; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (by_address((const void *)&left_out.items[middle], (const void *)&node) < 0) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low < left_out.count && left_out.items[low] == node;
}

static const rs_moves_key *row_of(const rs_moves_key *owner, const rs_json *child) {
  if (!owner || owner->type == RS_TYPE_MAP) return owner ? rs_next_member(owner, NULL) : NULL;
  if (owner->type == RS_TYPE_LIST) {
    return child->key ? row_of(rs_next_member(owner, NULL), child) : rs_next_member(owner, NULL);
  }
  const rs_moves_key *of_phase =
      rs_phase_row(owner) ? rs_find_member(rs_phase_row(owner), rs_json_key(child), NULL) : NULL;
  return of_phase ? of_phase : rs_find_member(owner, rs_json_key(child), NULL);
}

/* `key` is the value's row, or NULL when it has none. */
static rs_json tidy(rs_arena *arena, node_list left_out, const rs_json *value, const rs_moves_key *key) {
  if (value->type < RS_JSON_ARRAY) return *value;
  rs_json kept = rs_draft_like(value, value->type);
  RS_EACH_CHILD (child, value) {
    if (!is_left_out(left_out, child)) {
      rs_draft_add(arena, &kept, rs_json_key(child), tidy(arena, left_out, child, row_of(key, child)));
    }
  }
  const rs_json *clip = rs_json_get(&kept, "clip");
  bool has_short_form = key && ((key->type == RS_TYPE_ENTRY && rs_find_member(key, rs_str_of("clip"), NULL)) ||
                                rs_id_of(key) == RS_KEY_ONE_HANDED);
  return has_short_form && kept.count == 1 && clip && rs_str_trim(rs_json_text(clip)).length > 0 ? *clip : kept;
}

const rs_json *rs_migrated(rs_arena *arena, const rs_compat *compat) {
  rs_json *root = RS_NEW(arena, rs_json);
  node_list left_out = {0};
  for (uint32_t i = 0; i < compat->left_out.count; i++) RS_PUSH(arena, &left_out, compat->left_out.items[i]);
  RS_SORT(&left_out, by_address);
  if (root) *root = tidy(arena, left_out, compat->converted, rs_key_row(RS_KEY_ROOT));
  return root;
}
