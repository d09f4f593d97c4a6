/* Explains a stack of Moves packs. */
#include "moves/explain.h"

#include "api/moves.h"
#include "moves/groups.h"
#include "output/ids.h"

static rs_str text_option(const rs_json *options, const char *key) {
  return rs_str_trim(rs_json_text(rs_json_get(options, key)));
}

static rs_status refuse_name(rs_engine *engine, const char *what, const rs_speller *speller, const char *otherwise) {
  rs_arena *scratch = &engine->scratch;
  return rs_fail(engine, RS_BAD_CALL, rs_str_format(scratch, "There is no %s \"%.*s\"", what, RS_SHOW(speller->word)),
                 rs_suggestion(scratch, speller, otherwise), NULL);
}

static rs_str id_option(rs_arena *arena, const rs_json *options, const char *key) {
  return rs_with_namespace(arena, rs_str_lower(arena, text_option(options, key)));
}

static rs_status read_situation(rs_engine *engine, const rs_moves_stack *stack, const rs_json *options,
                                rs_situation *situation) {
  rs_arena *scratch = &engine->scratch;
  rs_str group = text_option(options, "group");
  rs_speller arm = {.word = text_option(options, "arm")};
  *situation = (rs_situation){
      .hand = {.item = id_option(scratch, options, "item"),
               .empty = rs_json_is_true(rs_json_get(options, "emptyHand"))},
      .left = rs_str_is(arm.word, "left"),
      .other_hand_busy = rs_json_is_true(rs_json_get(options, "otherHandBusy")),
      .vehicle = id_option(scratch, options, "vehicle"),
      .biome = id_option(scratch, options, "biome"),
      .combat_id = text_option(options, "combatId"),
  };
  if (arm.word.length > 0 && !rs_word_rank("left right", arm.word)) {
    return refuse_name(engine, "arm", &arm, "Write left or right");
  }
  if (situation->hand.empty && (situation->hand.item.length > 0 || group.length > 0)) {
    return rs_fail(engine, RS_BAD_CALL, rs_str_of("An empty hand has no item and no group"),
                   rs_str_of("Give one or the other"), NULL);
  }
  if (group.length == 0) return RS_OK;
  bool known = rs_find_group(group) < RS_GROUP_COUNT;
  situation->hand.group = rs_group_name(scratch, group);
  /* The mod may have more groups than are known, so one that the packs name can be asked for. */
  if (known || rs_named_part(rs_part_of(&stack->root, RS_KEY_ITEM_GROUPS), situation->hand.group)) {
    return RS_OK;
  }
  rs_speller speller = {.word = group, .best = rs_spell_group(scratch, group).best};
  return refuse_name(engine, "item group", &speller, "Write a group such as SWORD, or _ for the items that have none");
}

/* The files that do not simply load: those that add nothing, or else those that are counted all the same. */
static void write_verdicts(rs_engine *engine, const char *key, const rs_moves_stack *stack, bool left_out) {
  rs_write_open(&engine->reply, key, '[');
  for (uint32_t i = 0; i < stack->files.count; i++) {
    const rs_stacked_file *stacked = &stack->files.items[i];
    bool adds_nothing = stacked->hidden_by || stacked->file->skipped;
    if (adds_nothing != left_out || strcmp(rs_verdict(stacked), "loads") == 0) continue;
    rs_write_open(&engine->reply, NULL, '{');
    rs_write_string(&engine->reply, "file", stacked->file->file->source.path);
    rs_write_string(&engine->reply, "verdict", rs_str_of(rs_verdict(stacked)));
    rs_write_close(&engine->reply, '}');
  }
  rs_write_close(&engine->reply, ']');
}

static rs_status explain(rs_engine *engine, rs_project *project, const rs_json *options) {
  rs_moves_stack stack =
      rs_stack_moves_files(&(rs_sink){.arena = &engine->scratch}, rs_files_of(engine, project, &rs_moves_format));
  rs_sink errors = {.arena = &engine->scratch};
  rs_append_named_strays(&errors, engine, project, &rs_moves_format);
  rs_append_moves_errors(&errors, &stack);
  if (engine->heap.failed) return RS_NO_MEMORY;
  if (stack.files.count == 0 && errors.found.count > 0) {
    return rs_fail(engine, RS_BAD_CONTENT, rs_str_of("The Moves pack may be in a file that cannot be read"),
                   (rs_str){0}, &errors.found);
  }
  if (stack.files.count == 0) {
    return rs_fail(engine, RS_BAD_CALL, rs_str_of("There is no Moves pack to explain"),
                   rs_str_of("Give a pack that has " RS_MOVES_FOLDER "compat, or a compat file"), NULL);
  }
  rs_speller action = {.word = text_option(options, "action")};
  const rs_moves_key *topic = action.word.length > 0 ? rs_find_topic(action.word) : NULL;
  if (action.word.length > 0 && !topic) {
    rs_offer_topics(&action);
    return refuse_name(engine, "action", &action, "Leave the action out to see them all");
  }
  rs_situation situation;
  rs_status status = read_situation(engine, &stack, options, &situation);
  if (status != RS_OK) return status;
  rs_write_open(&engine->reply, NULL, '{');
  rs_explain(&engine->reply, &engine->scratch, &stack, &situation, topic);
  write_verdicts(engine, "leftOut", &stack, true);
  write_verdicts(engine, "unread", &stack, false);
  rs_write_diagnostics(&engine->reply, "diagnostics", &engine->scratch, errors.found);
  rs_write_close(&engine->reply, '}');
  return RS_OK;
}

rs_status rs_project_explain(rs_engine *engine, rs_handle handle, const char *options) {
  rs_project *project = rs_begin_with_project(engine, handle);
  const rs_json *read = project ? rs_read_options(engine, options) : NULL;
  return rs_end_with_project(engine, project, read ? explain(engine, project, read) : RS_BAD_CALL);
}
