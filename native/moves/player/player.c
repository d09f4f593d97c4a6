#include "moves/player/player.h"

#include "moves/player/figure.h"

typedef struct {
  rs_library library;
  rs_mixer *mixer;
  rs_figure *figures;
} player;

#define SOURCE_GAME "Java Edition"
#define SOURCE_EXAMPLE "the mod's example pack"
#define SOURCE_PORTS "ports of the mod"
#define SOURCE_CHOICE "a choice"

static const struct {
  const char *name;
  float value;
  const char *source;
  const char *summary;
} NUMBERS[] = {
#define NUMBER(id, name, value, source, summary) {name, (float)(value), SOURCE_##source, summary},
#include "moves/player/numbers.def"
#undef NUMBER
};

float rs_assumed(rs_assumed_id id) { return NUMBERS[id].value; }

void rs_write_stand_in_numbers(rs_writer *writer, const char *key) {
  rs_write_open(writer, key, '[');
  for (size_t i = 0; i < RS_COUNT(NUMBERS); i++) {
    rs_write_open(writer, NULL, '{');
    rs_write_string(writer, "name", rs_str_of(NUMBERS[i].name));
    rs_write_float(writer, "value", NUMBERS[i].value);
    rs_write_string(writer, "source", rs_str_of(NUMBERS[i].source));
    rs_write_string(writer, "summary", rs_str_of(NUMBERS[i].summary));
    rs_write_close(writer, '}');
  }
  rs_write_close(writer, ']');
}

static rs_figure *figure_of(void *self, uint32_t instance) { return &((player *)self)->figures[instance]; }

static bool set(void *self, uint32_t instance, rs_str name, rs_datum value) {
  return rs_take_input(figure_of(self, instance), name, value);
}
static bool act(void *self, uint32_t instance, rs_str step) { return rs_take_step(figure_of(self, instance), step); }

static void tell_unread_files(rs_figure *f) {
  const rs_moves_stack *stack = &f->library->stack;
  for (uint32_t i = 0; i < stack->files.count; i++) {
    const rs_stacked_file *stacked = &stack->files.items[i];
    if ((!stacked->hidden_by && !stacked->file->skipped) ||
        !rs_emit(f->trace, "skipped", (rs_origin){stacked->file->file->source.path, 1})) {
      continue;
    }
    rs_with_text(f->trace, "text", rs_str_of("a file adds nothing"));
    rs_with_why(f->trace, "%s",
                stacked->hidden_by ? "a higher pack has a file at the same path"
                                   : "it is dropped: the game skips the whole file");
  }
}

static void tick(void *self, uint32_t instance) {
  rs_figure *f = figure_of(self, instance);
  if (f->tick++ == 0) tell_unread_files(f);
  rs_move_body(f);
  rs_update_signals(f);
  rs_play_gait(f);
  rs_play_air(f);
  rs_play_stance(f);
  rs_play_hands(f);
  rs_play_moods(f);
  rs_choose_camera(f);
  rs_advance_voices(f);
  f->deed_count = 0;
}

static void pose(void *self, uint32_t instance, float *floats) {
  rs_mix_pose(((player *)self)->mixer, figure_of(self, instance), floats);
}

/* A model of Bedrock's player shows the pose too, since the clips that are made on it are retargeted. */
static rs_str bone_name(rs_str name) {
  rs_player_bone counterpart = rs_find_bedrock_bone(name);
  return counterpart < RS_PLAYER_BONES ? rs_str_of(rs_player_bones[counterpart].name) : name;
}

static void list_activities(void *self, uint32_t instance, rs_arena *arena, rs_activities *activities) {
  static const char *const STANCES[RS_STANCES] = {"riding",     "gliding",  "flying",   "climbing",
                                                  "in the air", "swimming", "crawling", "standing"};
  const rs_figure *f = figure_of(self, instance);
  const rs_body *body = &f->body;
  if (f->tick == 0) return;
  const char *stance = body->stance != RS_STANDING ? STANCES[body->stance]
                       : body->wading              ? "wading"
                       : body->sprinting           ? "sprinting"
                       : body->moving              ? "walking"
                                                   : "standing";
  RS_PUSH(arena, activities, (rs_activity){"state", rs_str_of("player"), rs_str_of(stance), .weight = 1});
  if (f->camera) {
    RS_PUSH(arena, activities, (rs_activity){"state", rs_str_of("camera"), rs_str_of(f->camera), .weight = 1});
  }
  for (const rs_voice *voice = f->voices; voice < f->voices + f->voice_count; voice++) {
    if (!voice->clip) continue;
    RS_PUSH(arena, activities,
            (rs_activity){"clip", rs_str_of(rs_key_row(voice->cue.action)->name), voice->clip->clip->name, voice->time,
                          voice->weight, voice->take});
  }
}

static void write_state(void *self, uint32_t instance, rs_writer *writer) {
  const rs_figure *f = figure_of(self, instance);
  const rs_variables *variables = &f->library->variables;
  rs_write_string(writer, "mainHand", f->grips[RS_MAIN].kit->item);
  rs_write_string(writer, "offHand", f->grips[RS_OFF].kit->item);
  rs_write_open(writer, "values", '{');
  for (size_t i = 0; i < RS_SIGNAL_COUNT; i++) rs_write_float(writer, rs_signals[i].name, f->signals[i]);
  for (uint32_t i = 0; i < variables->all.count; i++) {
    rs_write_key(writer, variables->all.items[i].value->name);
    rs_write_float(writer, NULL, f->variables[i]);
  }
  rs_write_close(writer, '}');
}

static void release(void *self) { rs_release_library(&((player *)self)->library); }

static const rs_event_form EVENTS[] = {
    {"clip", "text action key arm", false},
    {"stop", "text action", false},
    {"camera", "text horizontal vertical depth fov response", false},
    {"skipped", "text action", false},
};

const rs_player_type rs_moves_player = {
    .name = "moves",
    .events = EVENTS,
    .event_count = RS_COUNT(EVENTS),
    .list_controls = rs_list_moves_controls,
    .set = set,
    .act = act,
    .tick = tick,
    .pose = pose,
    .bone_name = bone_name,
    .list_activities = list_activities,
    .write_state = write_state,
    .release = release,
};

static bool add_figures(player *p, rs_stage *stage) {
  p->figures = RS_NEW_ARRAY(&stage->arena, rs_figure, stage->instances);
  for (uint32_t i = 0; i < stage->instances && !stage->arena.heap->failed; i++) {
    rs_figure *f = &p->figures[i];
    *f = (rs_figure){
        .library = &p->library, .trace = &stage->trace, .dice = stage->seed * 0x85EBCA6BU + i * 0xC2B2AE35U};
    f->variables = RS_NEW_ARRAY(&stage->arena, float, p->library.variables.all.count);
    f->voices = rs_arena_take(&stage->arena, p->library.most_voices, sizeof *f->voices);
    rs_reset_inputs(f);
  }
  return !stage->arena.heap->failed;
}

void *rs_open_moves_player(rs_stage *stage, rs_moves_files files) {
  player *p = RS_NEW(&stage->arena, player);
  if (!p) return NULL;
  if (!rs_open_library(&p->library, stage, files) || !(p->mixer = rs_new_mixer(stage)) || !add_figures(p, stage)) {
    release(p);
    return NULL;
  }
  rs_list_moves_controls(&stage->arena, &stage->controls);
  rs_offer_pack_choices(&p->library, &stage->controls);
  rs_append_moves_errors(&stage->findings, &p->library.stack);
  rs_notice(stage, "approximate",
            "The pose is approximate: the mod's fade times and its way of mixing are not public. So is an item's "
            "group, which main_hand_group overrides");
  return p;
}
