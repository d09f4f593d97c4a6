/* Builds and changes JSON in memory. A value taken from a file keeps its place there. */
#ifndef RS_JSON_DRAFT_H
#define RS_JSON_DRAFT_H

#include "json/json.h"

/* An empty list or object, or null, with the place of `origin`, which may be NULL. */
rs_json rs_draft_like(const rs_json *origin, rs_json_type type);
rs_json rs_draft_text(const rs_json *origin, rs_str text);
/* A deep copy that may be changed. */
rs_json rs_draft_copy(rs_arena *arena, const rs_json *value);

/* These take only a draft as `parent`, or NULL, and give NULL when there is no memory. What they return is valid until
 * `parent` next changes. */
rs_json *rs_draft_append(rs_arena *arena, rs_json *parent, rs_json value);
/* Does not look for a member that has the key already. */
rs_json *rs_draft_add(rs_arena *arena, rs_json *parent, rs_str key, rs_json value);
/* Replaces the member, or adds it. */
rs_json *rs_draft_set(rs_arena *arena, rs_json *parent, rs_str key, rs_json value);
rs_json *rs_draft_find(rs_json *parent, rs_str key);
/* The member, which is made as `rs_draft_like(origin, type)` if it is missing or has another type. */
rs_json *rs_draft_enter(rs_arena *arena, rs_json *parent, rs_str key, const rs_json *origin, rs_json_type type);
void rs_draft_remove(rs_json *parent, const rs_json *child);

#endif
