/* Bedrock packs, GeckoLib's files and loose files, as a format of a project. */
#include "api/project.h"

rs_documents rs_arrange_bedrock(rs_sink *sink, rs_project_files files) {
  rs_documents all = {0};
  for (uint32_t i = 0; i < files.count; i++) RS_PUSH(sink->arena, &all, &files.items[i]->document);
  rs_documents related = rs_arrange(sink, sink->arena, all);
  return sink->arena->heap->failed ? (rs_documents){0} : related;
}

void rs_list_broken(rs_survey *survey, rs_documents related, uint32_t kinds) {
  for (uint32_t i = 0; i < related.count; i++) {
    const rs_document *document = related.items[i];
    bool wanted = document->role.kind == RS_DOCUMENT_UNKNOWN || kinds >> document->role.kind & 1;
    if (wanted && !document->file.json.root && !document->file.context) {
      RS_PUSH(survey->sink.arena, &survey->broken, &document->file);
    }
  }
}

static bool claims(rs_file *file) {
  (void)file;
  return true;
}

static void check(rs_survey *survey, rs_project_files files) {
  rs_documents related = rs_arrange_bedrock(&survey->sink, files);
  rs_link(&survey->sink, survey->sink.arena, related);
  for (uint32_t i = 0; i < related.count; i++) {
    if (related.items[i]->file.context) continue;
    survey->files++;
    rs_append_findings(&survey->sink, related.items[i]->file.sink.found);
    rs_append_findings(&survey->sink, related.items[i]->sink.found);
  }
}

/* The two sides may each have a clip of one name, and it is the client's that has a pose. Nothing tells which subpack
 * is chosen, so the pack's own clip is preferred. */
static void list_clips(rs_survey *survey, rs_project_files files) {
  rs_documents related = rs_arrange_bedrock(&survey->sink, files);
  rs_list_broken(survey, related, 1U << RS_DOCUMENT_ANIMATIONS);
  for (uint32_t i = 0; i < related.count; i++) {
    const rs_document *document = related.items[i];
    if (document->file.context) continue;
    rs_role role = document->role;
    rs_found_clip clip = {
        .file = &document->file,
        .dialect = role.dialect,
        .molang = {.engine = role.engine, .side = role.side},
        .poseless = role.side == RS_SIDE_SERVER,
        .optional = document->subpack.length > 0,
    };
    for (uint32_t k = 0; k < document->clips.count; k++) {
      clip.source = document->clips.items[k];
      RS_PUSH(survey->sink.arena, &survey->clips, clip);
    }
  }
}

const rs_format rs_bedrock_format = {.claims = claims, .check = check, .list_clips = list_clips};
