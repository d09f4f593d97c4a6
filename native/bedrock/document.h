/* One file of a project, read as what its place and its keys say it is. */
#ifndef RS_BEDROCK_DOCUMENT_H
#define RS_BEDROCK_DOCUMENT_H

#include "bedrock/entity.h"
#include "bedrock/geometry.h"
#include "bedrock/manifest.h"

typedef enum {
  RS_DOCUMENT_UNRELATED,
  RS_DOCUMENT_MANIFEST,
  RS_DOCUMENT_ANIMATIONS,
  RS_DOCUMENT_CONTROLLERS,
  RS_DOCUMENT_GEOMETRY,
  RS_DOCUMENT_SERVER_ENTITY,
  RS_DOCUMENT_CLIENT_ENTITY,
  RS_DOCUMENT_ATTACHABLE,
  RS_DOCUMENT_UNKNOWN, /* Too broken to tell. */
  RS_DOCUMENT_KINDS
} rs_document_kind;

/* All that reading a file depends on besides its text. */
typedef struct {
  rs_document_kind kind;
  const rs_dialect *dialect;
  rs_side side;
  rs_version engine;
} rs_role;

typedef struct rs_document rs_document;
struct rs_document {
  rs_file file; /* First, so that a finding's source leads back to its document. */

  uint64_t edition; /* No other text that the project has had has this number. */

  /* Where it lies. Each arrangement sets these anew. */
  const rs_document *pack; /* The manifest above it; NULL for a loose file. */
  rs_str subpack;          /* Empty in the pack itself. */
  rs_str inner_path;       /* From the pack or subpack. */
  bool unlisted;           /* It is in a subpack that the manifest does not list. */

  /* What it holds. This is kept until the file or its role changes. */
  rs_role role;
  rs_arena arena;
  rs_sink sink;
  rs_manifest manifest;
  rs_clip_sources clips;
  rs_controllers controllers;
  rs_geometries geometries;
  const rs_entity *entity;
  uint64_t at_home_print; /* Of the manifest under which it got this role, and was in the right folder. */
  /* The fingerprints under which its entity last had every bone that its clips move, and no other fault. */
  uint64_t boned_print;
  uint64_t faultless_print;
};
typedef RS_LIST(rs_document *) rs_documents;

/* Fingerprints tell whether anything has changed. */
static inline uint64_t rs_mix_print(uint64_t print, uint64_t value) {
  print = (print + 1 + value * UINT64_C(0xC2B2AE3D27D4EB4F)) * UINT64_C(0x9E3779B97F4A7C15);
  return print ^ print >> 29;
}
static inline uint64_t rs_mix_document(uint64_t print, const rs_document *document) {
  rs_role role = document->role;
  return rs_mix_print(rs_mix_print(print, document->edition), (uint64_t)role.engine << 16 | role.kind << 8 | role.side);
}

/* Reads the file in `role`, unless it already has been. */
void rs_document_read(rs_document *document, rs_role role);
/* Drops all that was made from the file's text. */
void rs_document_forget(rs_document *document);

/* Finds the packs among `all`, and reads every related file. Returns those, from the bottom of the stack to its top.
 * Files that lie in the wrong place are reported to `sink`. */
rs_documents rs_arrange(rs_sink *sink, rs_arena *scratch, rs_documents all);

/* Checks the references between the documents that rs_arrange returned. */
void rs_link(rs_sink *sink, rs_arena *scratch, rs_documents documents);

#endif
