#include "rig/command_names.h"

#include "rig/commands.h"

typedef struct {
  const char *name;
  const char *since; /* NULL for one that every version has. */
  bool privileged;
} command_row;

static const command_row COMMANDS[] = {
#define COMMAND(name) {name, NULL, false},
#define SINCE(name, version) {name, version, false},
#define PRIVILEGED(name) {name, NULL, true},
#include "rig/commands.def"
#undef COMMAND
#undef SINCE
#undef PRIVILEGED
};

bool rs_is_java_command(rs_str word) { return RS_TABLE_FIND(COMMANDS, word) != NULL; }

void rs_check_command_name(rs_sink *sink, rs_span span, rs_str word, const rs_java_version *version) {
  const command_row *row = RS_TABLE_FIND(COMMANDS, word);
  if (!row) {
    rs_report(sink, RS_RULE_UNKNOWN_JAVA_COMMAND, span,
              "The game has no command \"%.*s\", so without a mod that adds it, it drops this whole function",
              RS_SHOW(word));
    rs_speller speller = {.word = word};
    RS_OFFER_TABLE(&speller, COMMANDS);
    rs_suggest(sink, &speller, "If it is an MC-Build template, write the commands that it stands for");
  } else if (row->privileged) {
    rs_report(sink, RS_RULE_UNAVAILABLE_COMMAND, span,
              "A function may not use \"%s\" unless the server allows it, so the game drops this whole function",
              row->name);
    rs_help(sink, "Do without it, or raise function-permission-level in server.properties");
  } else if (row->since && version && version < rs_java_find(rs_str_of(row->since))) {
    rs_report(sink, RS_RULE_UNAVAILABLE_COMMAND, span,
              "Minecraft %s has no command \"%s\" yet, so it drops this whole function", version->name, row->name);
    rs_help(sink, "Do without it, or target %s or later", row->since);
  }
}

/* ---- The rig's own functions ---- */

/* What follows "ID/". Empty when the function is not below that id. */
static rs_str below(rs_str function, rs_str id) {
  bool is_below =
      id.length > 0 && rs_str_starts(function, id) && rs_str_has_prefix(rs_str_from(function, id.length), "/");
  return is_below ? rs_str_from(function, id.length + 1) : rs_str_of("");
}

/* The names that can follow a folder of the rig's public functions. NULL for a folder that is not named by its parts.
 */
static const char *list_parts(rs_arena *arena, const rs_rig *rig, rs_str folder, rs_strs *names) {
  if (rs_str_is(folder, "animations")) {
    for (uint32_t i = 0; i < rig->animations.count; i++) RS_PUSH(arena, names, rig->animations.items[i].name.path);
    return "animation";
  }
  if (rs_str_is(folder, "variants")) {
    for (uint32_t i = 0; i < rig->variants.count; i++) RS_PUSH(arena, names, rig->variants.items[i].name.path);
    return "variant";
  }
  if (!rs_str_is(folder, "texture_slots")) return NULL;
  for (uint32_t i = 0; i < rig->slots.count; i++) RS_PUSH(arena, names, rig->slots.items[i].name.path);
  return "texture slot";
}

/* The list of names is made for each call, in an arena of its own, so that many calls do not add up. */
void rs_check_own_call(rs_sink *sink, rs_span span, rs_str function, const rs_rig *rig) {
  rs_arena arena = {.heap = sink->arena->heap};
  rs_str rest = below(function, rig->settings.id);
  if (rest.length == 0) rest = below(function, rs_former_id(&arena, rig));
  rs_str folder = rs_str_split(&rest, '/');
  rs_speller speller = {.word = rs_str_split(&rest, '/')};
  rs_strs names = {0};
  const char *kind = rest.length > 0 ? list_parts(&arena, rig, folder, &names) : NULL;
  bool known = !kind;
  for (uint32_t i = 0; i < names.count && !known; i++) known = rs_str_equal(names.items[i], speller.word);
  if (!known) {
    for (uint32_t i = 0; i < names.count; i++) rs_speller_offer(&speller, names.items[i]);
    rs_report(sink, RS_RULE_UNKNOWN_CALL, span, "This rig has no %s \"%.*s\", so the call does nothing", kind,
              RS_SHOW(speller.word));
    rs_suggest(sink, &speller, "If it was renamed, write its new name here, in small letters");
  }
  rs_arena_release(&arena);
}
