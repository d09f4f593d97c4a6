#include "bedrock/graph.h"

typedef struct {
  rs_writer *writer;
  rs_stage *stage;
  const rs_source *source;
} grapher;

rs_str rs_formula_text(rs_arena *arena, rs_formula formula) {
  return formula.expression ? formula.expression->text
                            : rs_str_copy(arena, rs_str_of(rs_number_text(formula.number).text));
}

static void write_line(const grapher *g, rs_span span) {
  rs_write_count(g->writer, "line", rs_origin_of(g->stage, (rs_place){g->source, span}).line);
}

static void write_entries(rs_writer *writer, const char *key, rs_entries entries) {
  rs_write_open(writer, key, '[');
  for (uint32_t i = 0; i < entries.count; i++) rs_write_string(writer, NULL, rs_entry_text(&entries.items[i]));
  rs_write_close(writer, ']');
}

static void write_state(const grapher *g, const rs_state *state) {
  rs_writer *writer = g->writer;
  rs_write_open(writer, NULL, '{');
  rs_write_string(writer, "name", state->name);
  write_line(g, state->span);
  rs_write_open(writer, "animations", '[');
  for (uint32_t i = 0; i < state->plays.count; i++) {
    const rs_play *play = &state->plays.items[i];
    rs_write_open(writer, NULL, '{');
    rs_write_string(writer, "name", play->name);
    if (play->weight.given) rs_write_string(writer, "weight", rs_formula_text(g->stage->scratch, play->weight));
    rs_write_close(writer, '}');
  }
  rs_write_close(writer, ']');
  write_entries(writer, "onEntry", state->on_entry);
  write_entries(writer, "onExit", state->on_exit);
  rs_write_open(writer, "transitions", '[');
  for (uint32_t i = 0; i < state->transitions.count; i++) {
    const rs_transition *transition = &state->transitions.items[i];
    rs_write_open(writer, NULL, '{');
    rs_write_string(writer, "to", rs_json_key(transition->json));
    rs_write_string(writer, "condition", rs_formula_text(g->stage->scratch, transition->condition));
    write_line(g, transition->json->key_span);
    rs_write_close(writer, '}');
  }
  rs_write_close(writer, ']');
  rs_write_close(writer, '}');
}

void rs_write_graph(rs_writer *writer, rs_stage *stage, const rs_definition *definition) {
  const rs_controller *controller = definition->controller;
  grapher g = {writer, stage, &definition->document->file.source};
  rs_write_open(writer, NULL, '{');
  rs_write_string(writer, "controller", controller->id);
  rs_write_origin(writer, rs_origin_of(stage, (rs_place){g.source, definition->span}));
  rs_write_string(writer, "initial",
                  controller->states.count > 0 ? controller->states.items[controller->initial].name : rs_str_of(""));
  rs_write_open(writer, "states", '[');
  for (uint32_t i = 0; i < controller->states.count; i++) write_state(&g, &controller->states.items[i]);
  rs_write_close(writer, ']');
  rs_write_close(writer, '}');
}
