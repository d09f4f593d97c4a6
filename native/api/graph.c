/* Finds a controller by its id, and gives its graph. */
#include "bedrock/graph.h"

#include "api/simulation.h"

static const rs_definition *find_on_shelf(const rs_stack *stack, rs_shelf shelf, rs_str id) {
  const rs_definition *definition = rs_map_get(&stack->shelves[shelf], id);
  return definition && definition->controller ? definition : NULL;
}

static const rs_definition *find_controller(const rs_stack *stack, rs_str id, rs_str side) {
  const rs_definition *server = rs_str_is(side, "client") ? NULL : find_on_shelf(stack, RS_SHELF_SERVER_ANIMATIONS, id);
  return server || rs_str_is(side, "server") ? server : find_on_shelf(stack, RS_SHELF_CLIENT_ANIMATIONS, id);
}

static rs_strs controller_ids(rs_arena *scratch, const rs_stack *stack, rs_str side) {
  rs_strs ids = {0};
  rs_map seen = {0};
  for (uint32_t i = 0; i < stack->all.count; i++) {
    const rs_definition *definition = stack->all.items[i];
    if (!definition->controller || definition->document->file.context) continue;
    if (find_controller(stack, definition->id, side) && !rs_map_put(scratch, &seen, definition->id, definition)) {
      RS_PUSH(scratch, &ids, definition->id);
    }
  }
  return ids;
}

/* A file that only came along counts too, since a controller is also found in those. */
static rs_diagnostics findings_of_rivals(rs_arena *scratch, rs_documents related, const rs_definition *found, rs_str id,
                                         rs_str side) {
  rs_survey survey = {.sink.arena = scratch};
  bool wants_server = found ? found->shelf == RS_SHELF_SERVER_ANIMATIONS : rs_str_is(side, "server");
  rs_side other = wants_server ? RS_SIDE_CLIENT : rs_str_is(side, "client") ? RS_SIDE_SERVER : RS_SIDE_EITHER;
  for (uint32_t i = 0; i < related.count; i++) {
    const rs_document *document = related.items[i];
    if (document->file.json.root || (other != RS_SIDE_EITHER && document->role.side == other)) continue;
    if (rs_may_be_of(document, 1U << RS_DOCUMENT_CONTROLLERS)) RS_PUSH(scratch, &survey.broken, &document->file);
  }
  if (found) {
    rs_append_overriding(&survey.sink, survey.broken, &found->document->file, found->id);
  } else {
    rs_append_likely_causes(&survey.sink, &survey, id);
  }
  return survey.sink.found;
}

static rs_status refuse_id(rs_engine *engine, rs_strs ids, rs_str id) {
  rs_arena *scratch = &engine->scratch;
  if (ids.count == 0) return rs_bad_call(engine, "There is no such controller in these files");
  rs_str message = id.length > 0 ? rs_str_format(scratch, "No controller is named \"%.*s\"", RS_SHOW(id))
                                 : rs_str_of("Say which controller to show");
  return rs_fail(engine, RS_BAD_CALL, message, rs_help_with_name(scratch, ids, id, "controllers"), NULL);
}

static rs_status write_graph(rs_engine *engine, rs_project *project, rs_str id, rs_str side) {
  if (!rs_check_side(engine, side)) return RS_BAD_CALL;
  rs_arena *scratch = &engine->scratch;
  rs_documents related =
      rs_arrange_bedrock(&(rs_sink){.arena = scratch}, rs_files_of(engine, project, &rs_bedrock_format));
  rs_stack stack = rs_build_stack(scratch, related, RS_DEFAULT_VIEW);
  rs_strs ids = controller_ids(scratch, &stack, side);
  if (engine->heap.failed) return RS_NO_MEMORY;
  const rs_definition *found = find_controller(&stack, id.length == 0 && ids.count == 1 ? ids.items[0] : id, side);
  if (id.length == 0 && ids.count > 1) return refuse_id(engine, ids, id);
  rs_diagnostics causes = findings_of_rivals(scratch, related, found, id, side);
  if (causes.count > 0) {
    return rs_fail(engine, RS_BAD_CONTENT, rs_str_of("The controller may be in a file that cannot be read"),
                   (rs_str){0}, &causes);
  }
  if (!found) return refuse_id(engine, ids, id);
  rs_stage stage = {.arena.heap = &engine->heap, .scratch = scratch};
  rs_write_graph(&engine->reply, &stage, found);
  rs_arena_release(&stage.arena);
  return RS_OK;
}

rs_status rs_project_graph(rs_engine *engine, rs_handle handle, const char *controller, const char *side) {
  rs_project *project = rs_begin_with_project(engine, handle);
  if (!project) return rs_end(engine, RS_BAD_CALL);
  return rs_end_with_project(engine, project, write_graph(engine, project, rs_str_of(controller), rs_str_of(side)));
}
