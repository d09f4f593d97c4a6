/* Walks cJSON's tree and the tokens in step, to give each node its place. */
#include "base/map.h"
#include "json/cjson.h"
#include "json/tokens.h"

/* Up to this many, comparing keys is faster than a map. */
enum { FEW_MEMBERS = 12 };

typedef struct {
  rs_json_scan *scan;
  rs_arena *arena;
  const rs_span *token;
  rs_json *free; /* The nodes of a file are one block. */
  const char *unread;
} builder;

/* A string that needs no decoding is borrowed from the file. */
static rs_str string_at(const builder *b, rs_span span, const char *decoded) {
  if (*decoded) return rs_str_copy(b->arena, rs_str_of(decoded));
  return (rs_str){b->scan->text.text + span.start + 1, span.end - span.start - 2};
}

static void report_duplicate(rs_sink *sink, const rs_json *earlier, const rs_json *later) {
  rs_report(sink, RS_RULE_JSON_DUPLICATE_KEY, later->key_span,
            "\"%.*s\" stands twice in this object, and only this one counts", RS_SHOW(rs_json_key(later)));
  rs_help(sink, "Merge the two, or rename or delete one");
  rs_relate(sink, (rs_place){sink->source, earlier->key_span}, "ignored");
}

static rs_json *earlier_twin(builder *b, rs_map *seen, rs_json *members, uint32_t index, uint32_t count) {
  rs_str key = rs_json_key(&members[index]);
  if (count > FEW_MEMBERS) return (rs_json *)rs_map_put(b->scan->scratch, seen, key, &members[index]);
  for (uint32_t i = 0; i < index; i++) {
    if (members[i].key_length == key.length && members[i].key && rs_str_equal(rs_json_key(&members[i]), key)) {
      return &members[i];
    }
  }
  return NULL;
}

/* Returns how many members are left. */
static uint32_t drop_duplicates(builder *b, rs_json *members, uint32_t count) {
  rs_map seen = {0};
  if (count > FEW_MEMBERS) rs_map_reserve(b->scan->scratch, &seen, count);
  bool any = false;
  for (uint32_t i = 0; i < count; i++) {
    rs_json *twin = earlier_twin(b, &seen, members, i, count);
    if (!twin) continue;
    report_duplicate(b->scan->sink, twin, &members[i]);
    twin->key = NULL;
    any = true;
  }
  if (!any) return count;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < count; i++) {
    if (members[i].key) members[kept++] = members[i];
  }
  return kept;
}

static void build_children(builder *b, const cJSON *item, rs_json *node);

static inline void build(builder *b, const cJSON *item, rs_json *node) {
  rs_json made = {0};
  if (item->string) {
    rs_str key = string_at(b, *b->token, item->string);
    made = (rs_json){.key = key.text, .key_length = key.length, .key_span = *b->token};
    b->token += 2; /* The key and the colon. */
  }
  made.span = *b->token++;
  switch (item->type & 0xFF) {
    case cJSON_Object: made.type = RS_JSON_OBJECT; break;
    case cJSON_Array: made.type = RS_JSON_ARRAY; break;
    case cJSON_String: {
      rs_str text = string_at(b, made.span, item->valuestring);
      made.type = RS_JSON_STRING;
      made.as.text = text.text;
      made.count = text.length;
      break;
    }
    case cJSON_Number:
      made.type = RS_JSON_NUMBER;
      made.as.number = item->valuedouble;
      break;
    case cJSON_NULL: made.type = RS_JSON_NULL; break;
    default: made.type = RS_JSON_BOOL; made.as.number = cJSON_IsTrue(item);
  }
  *node = made;
  if (made.type >= RS_JSON_ARRAY) build_children(b, item, node);
}

/* A finding needs the nodes round it, for its path. */
static bool is_unread(const builder *b, const rs_json *list) {
  return b->unread && b->scan->sink->found.count == 0 && rs_str_is(rs_json_key(list), b->unread);
}

static void build_children(builder *b, const cJSON *item, rs_json *node) {
  rs_json *children = b->free;
  for (const cJSON *child = item->child; child; child = child->next) b->free++;
  uint32_t count = 0;
  for (const cJSON *child = item->child; child; child = child->next) {
    build(b, child, &children[count++]);
    if (child->next) b->token++; /* The comma. */
  }
  node->span.end = b->token++->end;
  node->as.children = children;
  node->count = node->type == RS_JSON_OBJECT ? drop_duplicates(b, children, count) : count;
  if (node->type == RS_JSON_ARRAY && is_unread(b, node)) {
    node->count = 0;
    b->free = children;
  }
}

static rs_json *copy_nodes(rs_arena *arena, const rs_json *nodes, size_t count) {
  rs_json *copy = rs_arena_take(arena, count, sizeof *copy);
  for (size_t i = 0; copy && i < count; i++) {
    copy[i] = nodes[i];
    if (nodes[i].type >= RS_JSON_ARRAY) copy[i].as.children = copy + (nodes[i].as.children - nodes);
  }
  return copy;
}

/* With an `unread` key, the room that the nodes need is only known once they are built. */
static rs_json *build_root(rs_json_scan *scan, rs_arena *arena, const cJSON *tree, const char *unread) {
  rs_json *root = rs_arena_take(unread ? scan->scratch : arena, (size_t)scan->separators + 1, sizeof *root);
  if (!root) return NULL;
  builder b = {scan, arena, scan->tokens.items, root + 1, unread};
  build(&b, tree, root);
  return unread ? copy_nodes(arena, root, (size_t)(b.free - root)) : root;
}

static const char *foreign_encoding(rs_str text) {
  if (text.length < 2) return NULL;
  bool marked = rs_str_has_prefix(text, "\xFF\xFE") || rs_str_has_prefix(text, "\xFE\xFF");
  bool starts_empty = text.text[0] == 0 && text.text[1] == 0;
  if (text.length >= 4 && starts_empty != (text.text[2] == 0 && text.text[3] == 0)) {
    /* The first character is ASCII or a byte order mark. */
    bool is_wide = starts_empty ? text.text[2] == 0 || text.text[2] == '\xFE' : text.text[1] == 0 || marked;
    if (is_wide) return "UTF-32";
  }
  return marked || (text.text[0] == 0) != (text.text[1] == 0) ? "UTF-16" : NULL;
}

rs_json_document rs_json_parse_without(rs_sink *sink, rs_arena *arena, const char *unread) {
  const char *encoding = foreign_encoding(sink->source->text);
  if (encoding) {
    rs_report(sink, RS_RULE_JSON_ENCODING, (rs_span){0, 0}, "The file is saved as %s, which the game does not read",
              encoding);
    rs_help(sink, "Save it as UTF-8");
    return (rs_json_document){.cut = true};
  }
  rs_arena scratch = {.heap = arena->heap};
  rs_json_scan scan = {.sink = sink, .scratch = &scratch, .text = sink->source->text};
  uint32_t reported = sink->found.count;
  rs_json_scan_text(&scan);
  const cJSON *tree = NULL;
  if (!scan.faulty && !arena->heap->failed) tree = rs_cjson_parse(&scratch, (rs_str){scan.clean, scan.clean_length});
  rs_json *root = tree ? build_root(&scan, arena, tree, unread) : NULL;
  if (!root && !arena->heap->failed) {
    sink->found.count = reported; /* The lesser findings may be mere effects of the mistake. */
    rs_json_explain(&scan);
  }
  rs_arena_release(&scratch);
  return (rs_json_document){root, scan.cut};
}

rs_json_document rs_json_parse(rs_sink *sink, rs_arena *arena) { return rs_json_parse_without(sink, arena, NULL); }

const rs_json *rs_json_parse_text(rs_arena *arena, rs_str text) {
  return rs_json_parse(&(rs_sink){.arena = arena, .source = &(rs_source){.text = text}}, arena).root;
}
