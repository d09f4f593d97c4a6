/* Takes inputs and steps. A step waits for the tick, so that it meets all the inputs of that tick. */
#include "base/number.h"
#include "moves/player/figure.h"
#include "moves/rules.h"
#include "output/ids.h"

typedef struct {
  const char *name;
  int takes;
  float first;
  const char *choices;
  const char *help;
} input_row;

static const input_row INPUTS[RS_INPUT_COUNT] = {
#define INPUT(id, name, takes, first, choices, help) {name, RS_TAKES_##takes, (float)(first), choices, help},
#define STEP(...)
#include "moves/player/controls.def"
#undef INPUT
#undef STEP
};

static const struct {
  const char *form;
  const char *help;
} STEPS[RS_STEP_COUNT] = {
#define INPUT(...)
#define STEP(id, form, help) {form, help},
#include "moves/player/controls.def"
#undef INPUT
#undef STEP
};

void rs_list_moves_controls(rs_arena *arena, rs_controls *controls) {
  for (const input_row *row = INPUTS; row < INPUTS + RS_INPUT_COUNT; row++) {
    rs_control control = {rs_str_of(row->name), rs_str_of(row->help), row->takes, {0}};
    for (rs_str rest = rs_str_of(row->choices ? row->choices : ""); rest.length > 0;) {
      RS_PUSH(arena, &control.choices, rs_str_split(&rest, ' '));
    }
    RS_PUSH(arena, &controls->inputs, control);
  }
  for (size_t i = 0; i < RS_STEP_COUNT; i++) {
    RS_PUSH(arena, &controls->steps, (rs_control){.name = rs_str_of(STEPS[i].form), .help = rs_str_of(STEPS[i].help)});
  }
}

void rs_offer_pack_choices(const rs_library *library, rs_controls *controls) {
  rs_arena *arena = &library->stage->arena;
  const rs_value *root = &library->stack.root;
  if (arena->heap->failed) return;
  rs_control *inputs = controls->inputs.items;
  RS_EACH_PART (item, rs_part_of(root, RS_KEY_ITEMS)) RS_PUSH(arena, &inputs[RS_INPUT_MAIN_HAND].choices, item->name);
  RS_EACH_PART (group, rs_part_of(root, RS_KEY_ITEM_GROUPS))
    RS_PUSH(arena, &inputs[RS_INPUT_MAIN_GROUP].choices, group->name);
  RS_EACH_PART (rule, rs_part_of(library->actions, RS_KEY_RIDING)) {
    RS_EACH_PART (entity, rs_part_of(rule, RS_KEY_ENTITIES))
      RS_PUSH(arena, &inputs[RS_INPUT_VEHICLE].choices, entity->text);
  }
  RS_EACH_PART (rule, rs_part_of(library->actions, RS_KEY_BIOME)) {
    RS_EACH_PART (biome, rs_part_of(rule, RS_KEY_BIOMES)) RS_PUSH(arena, &inputs[RS_INPUT_BIOME].choices, biome->text);
  }
  RS_EACH_PART (emote, rs_part_of(rs_part_of(root, RS_KEY_EMOTES), RS_KEY_EMOTE_ENTRIES)) {
    RS_PUSH(arena, &controls->steps.items[RS_STEP_EMOTE].choices, rs_emote_id(emote)->text);
  }
}

void rs_reset_inputs(rs_figure *f) {
  for (size_t i = 0; i < RS_INPUT_COUNT; i++) f->inputs[i] = INPUTS[i].first;
  f->biome = rs_str_of("minecraft:plains");
  for (int hand = RS_MAIN; hand <= RS_OFF; hand++) f->grips[hand].kit = f->grips[hand].next = f->library->empty_hand;
  f->user = -1;
}

/* The text as the stage's own, so that the same text again costs no memory. */
static rs_str kept(rs_library *library, rs_str text) {
  const rs_map_entry *known = rs_map_find(&library->texts, text);
  rs_arena *arena = &library->stage->arena;
  if (!known && text.length > 0) known = rs_map_add(arena, &library->texts, rs_str_copy(arena, text), NULL);
  return known ? (rs_str){known->key, known->length} : rs_str_of("");
}

/* Nothing is the empty text. */
static bool read_id(rs_figure *f, rs_str text, rs_str *id) {
  rs_stage *stage = f->library->stage;
  *id = rs_str_lower(stage->scratch, rs_str_trim(text));
  if (rs_word_rank("none empty air minecraft:air", *id)) id->length = 0;
  *id = rs_with_namespace(stage->scratch, *id);
  if (id->length == 0 || rs_is_full_id(*id, "")) return true;
  rs_refuse(stage, "\"%.*s\" is not an id", RS_SHOW(text));
  return rs_refuse_with(stage, NULL, "Write one such as minecraft:bow, or none");
}

static bool hold(rs_figure *f, int hand, rs_str item) {
  const rs_kit *kit = rs_kit_for(f->library, item, hand == RS_MAIN ? f->main_group : (rs_str){0});
  if (kit) f->grips[hand].next = kit;
  return kit;
}

static bool set_group(rs_figure *f, rs_str name) {
  rs_stage *stage = f->library->stage;
  rs_group group = rs_find_group(name);
  const rs_value *unlisted =
      rs_named_part(rs_part_of(&f->library->stack.root, RS_KEY_ITEM_GROUPS), rs_folded(stage->scratch, name));
  if (name.length == 0 || rs_str_is(name, "none")) {
    f->main_group = (rs_str){0};
  } else if (group < RS_GROUP_COUNT || unlisted) {
    f->main_group = group < RS_GROUP_COUNT ? rs_str_of(rs_groups[group].name) : unlisted->name;
  } else {
    rs_speller speller = rs_spell_group(stage->scratch, name);
    rs_refuse(stage, "There is no item group \"%.*s\"", RS_SHOW(name));
    return rs_refuse_with(stage, &speller, "Write a group such as SWORD, or none");
  }
  return hold(f, RS_MAIN, f->grips[RS_MAIN].next->item);
}

static bool choose(rs_stage *stage, const char *choices, rs_str word, uint32_t *choice) {
  rs_speller speller = {.word = rs_str_without_prefix(rs_str_lower(stage->scratch, word), "minecraft:")};
  uint32_t rank = word.length > 0 ? rs_word_rank(choices, speller.word) : 1;
  *choice = rank - 1;
  if (rank > 0) return true;
  rs_offer_words(&speller, choices);
  rs_refuse(stage, "\"%.*s\" is not one of: %.*s", RS_SHOW(word), RS_WHOLE(rs_list_words(stage->scratch, choices)));
  return rs_refuse_with(stage, &speller, NULL);
}

static bool set_text(rs_figure *f, rs_input_id input, rs_str text) {
  rs_str id = {0};
  uint32_t choice = 0;
  if (input == RS_INPUT_MAIN_GROUP) return set_group(f, rs_str_trim(text));
  if (INPUTS[input].choices) {
    if (!choose(f->library->stage, INPUTS[input].choices, rs_str_trim(text), &choice)) return false;
  } else if (input == RS_INPUT_EFFECTS) {
    for (rs_str rest = text; rest.length > 0; choice |= rs_str_is(id, "minecraft:nausea")) {
      if (!read_id(f, rs_str_split(&rest, ','), &id)) return false;
    }
  } else {
    if (!read_id(f, text, &id)) return false;
    choice = id.length > 0;
  }
  f->inputs[input] = (float)choice;
  if (input == RS_INPUT_VEHICLE) {
    f->ride = rs_find_ride(&f->library->stack, id);
    f->ride_has_idle = !rs_rides_without_idle(f->ride, id);
  } else if (input == RS_INPUT_BIOME) {
    f->biome = kept(f->library, id);
    if (!f->has_own_temperature) f->inputs[RS_INPUT_TEMPERATURE] = rs_biome_temperature(id);
  } else if (input == RS_INPUT_MAIN_HAND || input == RS_INPUT_OFF_HAND) {
    return hold(f, input == RS_INPUT_MAIN_HAND ? RS_MAIN : RS_OFF, id);
  }
  return true;
}

/* ---- Names that are not known ---- */

static rs_str name_of_step(rs_step_id id) {
  rs_str form = rs_str_of(STEPS[id].form);
  return rs_str_split(&form, ' ');
}

static rs_str without_is(rs_str name) { return rs_str_without_prefix(name, "is_"); }

/* Whether one begins as the other does, as "sneak" and "is_sneaking" do, or "falling" and "fall". */
static bool has_same_stem(rs_str name, rs_str word) {
  enum { SHORTEST_STEM = 3 };
  name = without_is(name);
  word = without_is(word);
  return word.length >= SHORTEST_STEM && name.length >= SHORTEST_STEM &&
         (rs_str_starts(name, word) || rs_str_starts(word, name));
}

/* Words of the field for an input whose name is not like them. */
static const struct {
  const char *stem;
  rs_input_id input;
} OTHER_WORDS[] = {
    {"swim", RS_INPUT_FLUID},     {"water", RS_INPUT_FLUID},     {"riding", RS_INPUT_VEHICLE},
    {"hunger", RS_INPUT_FOOD},    {"look", RS_INPUT_YAW},        {"nausea", RS_INPUT_EFFECTS},
    {"elytra", RS_INPUT_GLIDING}, {"crouch", RS_INPUT_SNEAKING}, {"walk", RS_INPUT_FORWARD},
    {"mine", RS_INPUT_MINING},    {"hand", RS_INPUT_MAIN_HAND},
};

/* A name of the same kind comes first. Failing that, a step may have been taken for an input, or the other way round.
 */
static bool refuse_name(rs_stage *stage, rs_str written, bool is_step) {
  rs_str word = rs_str_lower(stage->scratch, written);
  if (rs_str_has_prefix(word, "q.") || rs_str_has_prefix(word, "query.")) rs_str_split(&word, '.');
  rs_speller speller = {.word = word};
  rs_str same_kind = {0};
  rs_str other_kind = {0};
  for (size_t i = 0; i < RS_COUNT(OTHER_WORDS); i++) {
    if (!rs_str_has_prefix(without_is(word), OTHER_WORDS[i].stem)) continue;
    *(is_step ? &other_kind : &same_kind) = rs_str_of(INPUTS[OTHER_WORDS[i].input].name);
  }
  for (uint32_t i = 0; i < RS_INPUT_COUNT + RS_STEP_COUNT; i++) {
    bool names_step = i >= RS_INPUT_COUNT;
    rs_str name = names_step ? name_of_step(i - RS_INPUT_COUNT) : rs_str_of(INPUTS[i].name);
    rs_str *kin = names_step == is_step ? &same_kind : &other_kind;
    if (names_step == is_step) rs_speller_offer(&speller, name);
    if (kin->length == 0 && has_same_stem(name, word)) *kin = name;
  }
  if (same_kind.length > 0 && !has_same_stem(speller.best, word)) speller.best = same_kind;
  rs_refuse(stage, "A Moves pack has no %s \"%.*s\"", is_step ? "action" : "input", RS_SHOW(written));
  if (same_kind.length > 0 || other_kind.length == 0) {
    return rs_refuse_with(stage, &speller, "\"rigsmith simulate --help\" lists them");
  }
  stage->remedy = rs_str_format(stage->scratch, "Did you mean the %s \"%.*s\", with %s?", is_step ? "input" : "action",
                                RS_WHOLE(other_kind), is_step ? "--set" : "--do");
  return false;
}

bool rs_take_input(rs_figure *f, rs_str name, rs_datum value) {
  rs_stage *stage = f->library->stage;
  rs_input_id input = 0;
  while (input < RS_INPUT_COUNT && !rs_str_equal_any_case(name, rs_str_of(INPUTS[input].name))) input++;
  if (input == RS_INPUT_COUNT) return refuse_name(stage, name, false);
  const input_row *row = &INPUTS[input];
  if (row->takes == RS_TAKES_TEXT && (value.is_text || value.number == 0)) {
    return set_text(f, input, value.is_text ? value.text : rs_str_of(""));
  }
  bool may_be_negative = input == RS_INPUT_TEMPERATURE || input == RS_INPUT_PITCH || input == RS_INPUT_YAW;
  if (row->takes == RS_TAKES_TEXT || value.is_text || fabsf(value.number) > 1e6F ||
      (value.number < 0 && !may_be_negative) ||
      (row->takes == RS_TAKES_FLAG && value.number != 0 && value.number != 1)) {
    const char *wanted = row->takes == RS_TAKES_TEXT   ? "text"
                         : row->takes == RS_TAKES_FLAG ? "0 or 1"
                         : may_be_negative             ? "a number up to a million"
                                                       : "a number from 0 to a million";
    rs_refuse(stage, "\"%s\" takes %s", row->name, wanted);
    return rs_refuse_with(stage, NULL, row->help);
  }
  f->inputs[input] = value.number;
  f->has_own_temperature |= input == RS_INPUT_TEMPERATURE;
  return true;
}

/* ---- Steps ---- */

static rs_str next_word(rs_str *rest) {
  rs_str word = rs_str_split(rest, ' ');
  *rest = rs_str_trim(*rest);
  return word;
}

/* An emote of a file that is not read is the pack's fault, and the trace tells of it. */
static bool check_emote(rs_figure *f, rs_str id) {
  const rs_moves_stack *stack = &f->library->stack;
  rs_speller speller = {.word = id};
  RS_EACH_PART (emote, rs_part_of(rs_part_of(&stack->root, RS_KEY_EMOTES), RS_KEY_EMOTE_ENTRIES)) {
    if (rs_str_equal(rs_emote_id(emote)->text, id)) return true;
    rs_speller_offer(&speller, rs_emote_id(emote)->text);
  }
  for (uint32_t i = 0; i < stack->files.count; i++) {
    const rs_stacked_file *stacked = &stack->files.items[i];
    if ((stacked->hidden_by || stacked->file->skipped) &&
        rs_str_contains_any_case(stacked->file->file->source.text, id)) {
      return true;
    }
  }
  rs_refuse(f->library->stage, "The packs have no emote \"%.*s\"", RS_SHOW(id));
  return rs_refuse_with(f->library->stage, &speller, "Give the \"id\" of one of the \"entries\" of \"emotes\"");
}

static bool refuse_form(rs_stage *stage, rs_step_id id) {
  rs_refuse(stage, "That is written as \"%s\"", STEPS[id].form);
  return rs_refuse_with(stage, NULL, STEPS[id].help);
}

static bool read_arguments(rs_figure *f, rs_deed *deed, rs_str rest) {
  rs_stage *stage = f->library->stage;
  double blocks;
  rs_str id;
  switch (deed->id) {
    case RS_STEP_ATTACK: deed->text = kept(f->library, rest); return true;
    case RS_STEP_EMOTE:
      deed->text = kept(f->library, rest);
      return rest.length > 0 ? check_emote(f, rest) : refuse_form(stage, deed->id);
    case RS_STEP_EQUIP: return rest.length == 0 || (read_id(f, rest, &id) && hold(f, RS_MAIN, id));
    case RS_STEP_HURT: return choose(stage, "front back side", rest, &deed->choice);
    case RS_STEP_ARMOR: return choose(stage, "chestplate helmet leggings boots", rest, &deed->choice);
    case RS_STEP_FALL:
      if (!rs_number_parse(next_word(&rest), &blocks) || !(blocks > 0 && blocks <= 1e5)) {
        return refuse_form(stage, deed->id);
      }
      deed->number = (float)blocks;
      deed->choice = RS_FALL_AS_SET;
      return rest.length == 0 || choose(stage, "ground water lava", rest, &deed->choice);
    default: return rest.length == 0 || refuse_form(stage, deed->id);
  }
}

bool rs_take_step(rs_figure *f, rs_str step) {
  rs_stage *stage = f->library->stage;
  rs_str name = next_word(&step);
  rs_deed deed = {0};
  while (deed.id < RS_STEP_COUNT && !rs_str_equal_any_case(name, name_of_step(deed.id))) deed.id++;
  if (deed.id == RS_STEP_COUNT) return refuse_name(stage, name, true);
  if (f->deed_count == RS_MOST_DEEDS) {
    return rs_refuse(stage, "At most %d things can be done in one tick", RS_MOST_DEEDS);
  }
  if (!read_arguments(f, &deed, step)) return false;
  if (deed.id == RS_STEP_SWAP) {
    const rs_kit *main = f->grips[RS_MAIN].next;
    f->grips[RS_MAIN].next = f->grips[RS_OFF].next;
    f->grips[RS_OFF].next = main;
  }
  f->deeds[f->deed_count++] = deed;
  return true;
}
