/* Reads calls of a rig's functions, from steps and from the rig's own commands. */
#include "rig/commands.h"
#include "rig/player/playing.h"

typedef struct {
  const char *name;
  enum { ANIMATION, ROOT, LOOK, NODES } scope;
  const char *arguments;
  const char *help;
} call_form;

static const call_form FORMS[] = {
#define CALL(id, scope, name, arguments, help) {name, scope, arguments, help},
#include "rig/player/calls.def"
#undef CALL
};

static const rs_rig_call NO_CALL = {RS_CALL_NONE, RS_NO_INDEX, RS_NO_INDEX, RS_NO_INDEX,
                                    .node_kind = RS_RIG_NODE_KINDS};

static void add_step(rs_arena *arena, rs_controls *controls, rs_str name, const call_form *form) {
  rs_str step = rs_str_format(arena, "%.*s%s%s", RS_WHOLE(name), *form->arguments ? " " : "", form->arguments);
  RS_PUSH(arena, &controls->steps, (rs_control){.name = step, .help = rs_str_of(form->help)});
}

void rs_list_calls(rs_arena *arena, rs_controls *controls) {
  for (const call_form *form = FORMS; form < FORMS + RS_COUNT(FORMS); form++) {
    add_step(arena, controls, rs_str_format(arena, "%s%s", form->scope == ANIMATION ? "ANIMATION/" : "", form->name),
             form);
  }
}

/* The choices of a step are the names that can stand for its capitals. */
void rs_list_calls_of(const rs_played_rig *rig, rs_controls *controls) {
  rs_arena *arena = &rig->stage->arena;
  rs_strs animations = {0};
  rs_strs variants = {0};
  rs_strs textures = {0};
  for (uint32_t i = 0; i < rig->animations.count; i++) RS_PUSH(arena, &animations, rig->animations.items[i].name);
  for (uint32_t i = 0; i < rig->variants.count; i++) RS_PUSH(arena, &variants, rig->variants.items[i].name);
  for (uint32_t i = 0; i < rig->slots.count; i++) {
    const rs_played_slot *slot = &rig->slots.items[i];
    for (uint32_t k = 0; k < slot->textures.count; k++) {
      RS_PUSH(arena, &textures,
              rs_str_format(arena, "%.*s/%.*s", RS_WHOLE(slot->name), RS_WHOLE(slot->textures.items[k])));
    }
  }
  rs_list_calls(arena, controls);
  for (uint32_t i = 0; i < controls->steps.count && !arena->heap->failed; i++) {
    if (FORMS[i].scope == ANIMATION) controls->steps.items[i].choices = animations;
    if (FORMS[i].scope == LOOK) controls->steps.items[i].choices = i == RS_CALL_VARIANT ? variants : textures;
  }
}

/* ---- Names ---- */

/* Searches a list whose items begin with their name. RS_NO_INDEX, after rs_refuse, when it is not there. */
#define FIND(rig, list, name, what) find((rig)->stage, (list).items, (list).count, sizeof *(list).items, name, what)

static uint32_t find(rs_stage *stage, const void *items, uint32_t count, size_t size, rs_str name, const char *what) {
  rs_speller speller = {.word = name};
  rs_str list = {0};
  for (uint32_t i = 0; i < count; i++) {
    if (rs_str_equal(*(const rs_str *)((const char *)items + i * size), name)) return i;
  }
  for (uint32_t i = 0; i < count; i++) {
    rs_str other = *(const rs_str *)((const char *)items + i * size);
    rs_speller_offer(&speller, other);
    if (i < 8) list = rs_str_format(stage->scratch, "%.*s%s%.*s", RS_WHOLE(list), i ? ", " : "It has ", RS_SHOW(other));
  }
  rs_refuse(stage, "The rig has no %s \"%.*s\"", what, RS_SHOW(name));
  rs_refuse_with(stage, &speller, "It has none");
  if (count > 0 && speller.best.length == 0) {
    stage->remedy = rs_str_join(stage->scratch, list, rs_str_of(count > 8 ? " and more" : ""));
  }
  return RS_NO_INDEX;
}

static bool skip(rs_str *text, const char *prefix) {
  if (!rs_str_has_prefix(*text, prefix)) return false;
  *text = rs_str_from(*text, (uint32_t)strlen(prefix));
  return true;
}

static bool find_form(const rs_played_rig *rig, rs_str name, bool of_animation, rs_rig_call *call) {
  rs_speller speller = {.word = name};
  for (size_t i = 0; i < RS_COUNT(FORMS); i++) {
    if ((FORMS[i].scope == ANIMATION) != of_animation || FORMS[i].scope == LOOK) continue;
    call->kind = (rs_call_kind)i;
    if (rs_str_is(name, FORMS[i].name)) return true;
    rs_speller_offer(&speller, rs_str_of(FORMS[i].name));
  }
  rs_refuse(rig->stage, "%s has no function \"%.*s\"", of_animation ? "An animation" : "A rig", RS_SHOW(name));
  return rs_refuse_with(rig->stage, &speller, "Write it as in walk/play, or walk/tween duration=5 to_frame=0");
}

/* as_node, as_camera, as_at_locator, at_all_interactions, and so on. */
static bool is_node_function(rs_str name, rs_rig_call *call) {
  bool both = skip(&name, "as_at_");
  bool as = both || skip(&name, "as_");
  if (!as && !skip(&name, "at_")) return false;
  bool all = skip(&name, "all_");
  bool plain = as && !both && !all;
  call->kind = all ? RS_CALL_ON_ALL : RS_CALL_ON_NODE;
  call->needs_entity = as;
  if (rs_str_is(name, all ? "locators" : "locator")) call->node_kind = RS_RIG_LOCATOR;
  if (rs_str_is(name, all ? "interactions" : "interaction")) call->node_kind = RS_RIG_INTERACTION;
  if (plain && rs_str_is(name, "camera")) call->node_kind = RS_RIG_CAMERA;
  return call->node_kind != RS_RIG_NODE_KINDS || (plain && rs_str_is(name, "node"));
}

static bool read_look(const rs_played_rig *rig, rs_str folder, rs_str name, rs_str last, rs_rig_call *call) {
  if (rs_str_is(folder, "variants")) {
    call->kind = RS_CALL_VARIANT;
    call->variant = FIND(rig, rig->variants, name, "variant");
    return call->variant != RS_NO_INDEX &&
           (rs_str_is(last, "apply") || rs_refuse(rig->stage, "A variant's function is \"apply\""));
  }
  call->kind = RS_CALL_SLOT;
  call->choice.slot = FIND(rig, rig->slots, name, "texture slot");
  if (call->choice.slot == RS_NO_INDEX) return false;
  call->choice.choice = FIND(rig, rig->slots.items[call->choice.slot].textures, last, "texture in that slot named");
  return call->choice.choice != RS_NO_INDEX;
}

/* "animations/" may be left out. */
static bool read_path(const rs_played_rig *rig, rs_str path, rs_rig_call *call) {
  rs_str last = path;
  rs_str first = rs_str_split(&last, '/');
  if (rs_str_is(path, "animations/pause_all")) return find_form(rig, last, false, call);
  if (rs_str_find(last, '/') < last.length) {
    rs_str second = rs_str_split(&last, '/');
    if (rs_str_is(first, "variants") || rs_str_is(first, "texture_slots")) {
      return read_look(rig, first, second, last, call);
    }
    if (!rs_str_is(first, "animations")) return find_form(rig, path, false, call);
    first = second;
  } else if (first.length == path.length) {
    return is_node_function(path, call) || find_form(rig, path, false, call);
  } else if (rs_str_is(first, "remove") && find_form(rig, path, false, call)) {
    return true;
  }
  call->animation = FIND(rig, rig->animations, first, "animation");
  return call->animation != RS_NO_INDEX && find_form(rig, last, true, call);
}

/* ---- Arguments ---- */

static bool read_integer(const rs_played_rig *rig, rs_str key, rs_str text, int32_t *value) {
  double number;
  if (!rs_number_parse(text, &number) || fabs(number) > 1e9 || number != (int32_t)number) {
    return rs_refuse(rig->stage, "%.*s must be a whole number, and is \"%.*s\"", RS_SHOW(key), RS_SHOW(text));
  }
  *value = (int32_t)number;
  return true;
}

static bool read_node(const rs_played_rig *rig, rs_str name, rs_rig_call *call) {
  call->node = FIND(rig, rig->nodes, name, "node");
  if (call->node == RS_NO_INDEX) return false;
  const rs_played_node *node = &rig->nodes.items[call->node];
  rs_rig_node_kind wanted = call->kind == RS_CALL_ON_NODE ? call->node_kind : RS_RIG_INTERACTION;
  if (wanted != RS_RIG_NODE_KINDS && node->kind != wanted) {
    return rs_refuse(rig->stage, "\"%.*s\" is no %s", RS_SHOW(name), rs_rig_node_kind_names[wanted]);
  }
  return node->has_entity || !call->needs_entity || rs_refuse(rig->stage, "\"%.*s\" has no entity", RS_SHOW(name));
}

static bool read_argument(const rs_played_rig *rig, rs_str key, rs_str value, rs_rig_call *call) {
  if (rs_str_is(key, "duration")) return read_integer(rig, key, value, &call->duration);
  if (rs_str_is(key, "frame") || rs_str_is(key, "to_frame")) return read_integer(rig, key, value, &call->frame);
  if (rs_str_is(key, "name")) return read_node(rig, value, call);
  if (rs_str_is(key, "variant")) {
    call->variant = FIND(rig, rig->variants, value, "variant");
    return call->variant != RS_NO_INDEX;
  }
  if (rs_str_is(key, "animation")) {
    call->animation = FIND(rig, rig->animations, value, "animation");
    return call->animation != RS_NO_INDEX;
  }
  if (rs_str_is(key, "command")) {
    call->command = value;
    return true;
  }
  call->starts = rs_str_is(value, "true") || rs_str_is(value, "1");
  return call->starts || rs_str_is(value, "false") || rs_str_is(value, "0") ||
         rs_refuse(rig->stage, "%.*s must be true or false", RS_SHOW(key));
}

/* Sets the bit of the form's argument of that name. */
static bool accept_key(const rs_played_rig *rig, const call_form *form, rs_str key, uint32_t *given) {
  rs_speller speller = {.word = key};
  rs_str rest = rs_str_of(form->arguments);
  for (uint32_t bit = 1; rest.length > 0; bit *= 2) {
    rs_str argument = rs_str_split(&rest, ' ');
    skip(&argument, "[");
    rs_str name = rs_str_split(&argument, '=');
    rs_speller_offer(&speller, name);
    if (!rs_str_equal(name, key)) continue;
    *given |= bit;
    return true;
  }
  rs_refuse(rig->stage, "%s has no argument \"%.*s\"", form->name, RS_SHOW(key));
  return rs_refuse_with(rig->stage, &speller, *form->arguments ? form->arguments : "It takes none");
}

static bool has_every_argument(const rs_played_rig *rig, const call_form *form, uint32_t given) {
  for (rs_str rest = rs_str_of(form->arguments); rest.length > 0; given /= 2) {
    rs_str argument = rs_str_split(&rest, ' ');
    if (given % 2 || argument.text[0] == '[') continue;
    rs_refuse(rig->stage, "The argument %.*s is missing, so the game would run nothing", RS_WHOLE(argument));
    rig->stage->remedy = rs_str_format(rig->stage->scratch, "Give %s", form->arguments);
    return false;
  }
  return true;
}

/* `between` stands between the arguments, and `sign` after each key. A command takes all that is left. */
static bool read_arguments(const rs_played_rig *rig, rs_str text, char between, char sign, rs_rig_call *call) {
  const call_form *form = &FORMS[call->kind];
  uint32_t given = 0;
  while ((text = rs_str_trim(text)).length > 0) {
    rs_str value = rs_str_split(&text, (char)(rs_str_has_prefix(text, "command=") ? '\n' : between));
    rs_str key = rs_str_trim(rs_str_split(&value, sign));
    if (!accept_key(rig, form, key, &given) || !read_argument(rig, key, rs_str_trim(value), call)) return false;
  }
  return has_every_argument(rig, form, given);
}

bool rs_read_step(const rs_played_rig *rig, rs_str step, rs_rig_call *call) {
  *call = NO_CALL;
  if (!read_path(rig, rs_next_word(&step), call) || !read_arguments(rig, step, ' ', '=', call)) return false;
  int32_t last = call->animation == RS_NO_INDEX ? INT32_MAX : rig->animations.items[call->animation].last_frame;
  if (call->kind != RS_CALL_SUMMON || (call->frame >= 0 && call->frame <= last)) return true;
  return rs_refuse(rig->stage, "There is no frame %d to summon the rig at", (int)call->frame);
}

/* ---- The rig's own commands ---- */

static bool read_counter(const rs_played_rig *rig, rs_str rest, rs_rig_call *call) {
  rs_str name = rs_str_split(&rest, '.');
  call->kind = RS_CALL_SET_COUNTER;
  call->animation = FIND(rig, rig->animations, name, "animation");
  return call->animation != RS_NO_INDEX && skip(&rest, "frame ") && read_integer(rig, name, rest, &call->frame);
}

static bool read_own_function(const rs_played_rig *rig, rs_str rest, rs_rig_call *call) {
  rs_str name = rs_next_word(&rest);
  rs_str id = rs_str_starts(name, rig->id) ? rig->id : rig->former_id;
  rs_str path = rs_str_from(name, id.length);
  if (id.length == 0 || !rs_str_starts(name, id) || !skip(&path, "/") || !read_path(rig, path, call)) return false;
  /* The others make another rig, or run commands that are not followed. */
  bool changes_this_rig = call->kind < RS_CALL_SUMMON || (call->kind >= RS_CALL_REMOVE && call->kind < RS_CALL_MOVE);
  if (!changes_this_rig || (call->kind <= RS_CALL_PAUSE_ALL && !rs_str_has_prefix(path, "animations/"))) return false;
  if (!*FORMS[call->kind].arguments) return true;
  return skip(&rest, "{") && read_arguments(rig, rs_str_slice(rest, 0, rs_str_find(rest, '}')), ',', ':', call);
}

rs_rig_call rs_read_own_call(const rs_played_rig *rig, rs_str command) {
  rs_rig_call call = NO_CALL;
  while (skip(&command, "return run ") || skip(&command, "execute at @s run ") ||
         skip(&command, "execute as @s run ")) {
  }
  bool understood = skip(&command, "function ")
                        ? read_own_function(rig, command, &call)
                        : skip(&command, "scoreboard players set @s aj.") && read_counter(rig, command, &call);
  rig->stage->refusal = rig->stage->remedy = (rs_str){0};
  return understood ? call : NO_CALL;
}
