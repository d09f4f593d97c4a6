/* The tags by which a map finds the entities of a rig. */
#include "rig/datapack/packer.h"

/* The game keeps 1024 on an entity, and the map needs some of its own. */
enum { MOST_TAGS = 900 };

typedef struct {
  rs_mcfunction *f;
  uint32_t count;
} tag_list;

static void add_quoted(tag_list *tags, const char *quoted) {
  if (tags->count < MOST_TAGS) rs_put(tags->f, "%s%s", tags->count++ ? "," : "Tags:[", quoted);
}

static void add_own(tag_list *tags, const char *ending) {
  add_quoted(tags, rs_text(tags->f->packer, "\"<tag>.%s\"", ending));
}

static void add_both(tag_list *tags, const char *ending) {
  add_own(tags, ending);
  add_quoted(tags, rs_text(tags->f->packer, "\"aj.global.%s\"", ending));
}

static void add_with_kind(tag_list *tags, const char *ending, const char *kind) {
  add_both(tags, ending);
  if (kind) add_both(tags, rs_text(tags->f->packer, "%s.%s", ending, kind));
}

static void add_named(tag_list *tags, const char *kind, const char *name) {
  add_both(tags, kind);
  add_own(tags, rs_text(tags->f->packer, "%s.%s", kind, name));
}

static void add_custom(tag_list *tags) {
  const rs_packer *p = tags->f->packer;
  for (uint32_t i = 0; i < p->rig->settings.tags.count; i++) {
    add_quoted(tags, rs_quoted(p, p->rig->settings.tags.items[i]));
  }
}

void rs_put_root_tags(rs_mcfunction *f) {
  tag_list tags = {f, 0};
  add_quoted(&tags, "\"rigsmith.mount\"");
  add_quoted(&tags, "\"aj.new\"");
  add_both(&tags, "entity");
  add_both(&tags, "root");
  add_custom(&tags);
  rs_put(f, "]");
}

/* "decendant" is how maps spell it. */
static void add_hierarchy(tag_list *tags, uint32_t node) {
  const rs_packer *p = tags->f->packer;
  const rs_rig_node *nodes = p->rig->nodes;
  const char *kind = rs_rig_node_kind_names[nodes[node].kind];
  const char *bone = nodes[node].kind == RS_RIG_BONE ? kind : NULL;
  uint32_t parent = nodes[node].parent;
  add_with_kind(tags, parent == RS_NO_INDEX ? "root.child" : rs_text(p, "bone.%s.child", p->names[parent]), kind);
  if (bone) add_with_kind(tags, rs_text(p, "bone.%s.tree", p->names[node]), bone);
  for (; parent != RS_NO_INDEX && tags->count < MOST_TAGS; parent = nodes[parent].parent) {
    add_with_kind(tags, rs_text(p, "bone.%s.decendant", p->names[parent]), kind);
    add_with_kind(tags, rs_text(p, "bone.%s.tree", p->names[parent]), bone);
  }
}

void rs_put_node_tags(rs_mcfunction *f, uint32_t node, uint32_t display) {
  const rs_packer *p = f->packer;
  const char *name = p->names[node];
  tag_list tags = {f, 0};
  add_quoted(&tags, "\"rigsmith.new\"");
  add_quoted(&tags, "\"aj.new\"");
  add_both(&tags, "entity");
  add_with_kind(&tags, "node", name);
  add_named(&tags, rs_rig_node_kind_names[p->rig->nodes[node].kind], name);
  if (display != RS_NO_INDEX) {
    add_with_kind(&tags, "display_node", name);
    add_own(&tags, rs_text(p, "zzz.group.%u", (unsigned)(display / p->group_size)));
    if (display == 0 && !rs_needs_marker(p)) add_own(&tags, "zzz.witness");
  }
  add_custom(&tags);
  add_hierarchy(&tags, node);
  rs_put(f, "]");
}
