#include "bedrock/controller.h"

#define TRANSITIONS_KEEP_CASE RS_VERSION(1, 17, 30)

bool rs_only_shows(rs_str command) {
  static const char *const SHOWING[] = {"camerashake", "me",   "msg",     "music", "particle", "playsound", "say",
                                        "stopsound",   "tell", "tellraw", "title", "titleraw", "w"};
  command = rs_str_without_prefix(rs_str_trim(command), "/");
  return RS_TABLE_FIND(SHOWING, rs_str_split(&command, ' '));
}

static void report_empty_item(rs_sink *sink, const rs_json *item, const char *form) {
  rs_report(sink, RS_RULE_EMPTY, item->span, "This object is empty");
  rs_help(sink, "Write %s, or delete it", form);
}

rs_plays rs_read_plays(const rs_reader *reader, const rs_json *list) {
  rs_plays plays = {0};
  RS_EACH_CHILD (item, list) {
    if (!rs_expect(reader->sink, item, RS_STRING | RS_OBJECT)) continue;
    if (item->type == RS_JSON_STRING) {
      RS_PUSH(reader->arena, &plays, (rs_play){rs_json_text(item), item->span, {0}});
    } else if (item->count == 0) {
      report_empty_item(reader->sink, item, "{ \"short_name\": \"weight\" }");
    }
    RS_EACH_CHILD (member, item) {
      rs_formula weight = rs_read_formula(reader->sink, reader->arena, member, reader->molang);
      RS_PUSH(reader->arena, &plays, (rs_play){rs_json_key(member), member->key_span, weight});
    }
  }
  return plays;
}

static void read_transitions(const rs_reader *reader, const rs_json *list, rs_version format, rs_state *state) {
  rs_molang_context context = reader->molang;
  if (format < TRANSITIONS_KEEP_CASE) context.lowercased_to = TRANSITIONS_KEEP_CASE;
  RS_EACH_CHILD (item, list) {
    if (!rs_expect(reader->sink, item, RS_OBJECT)) {
      rs_help(reader->sink, "Write { \"state\": \"condition\" }");
      state->misread = true;
      continue;
    }
    if (item->count == 0) report_empty_item(reader->sink, item, "{ \"state\": \"condition\" }");
    if (item->count > 1) {
      rs_report(reader->sink, RS_RULE_CROWDED_TRANSITION, item->as.children[1].key_span,
                "Mojang's schema allows one transition in each object, and this is a second");
      rs_help(reader->sink, "Give each transition its own { }");
    }
    RS_EACH_CHILD (member, item) {
      rs_formula condition = rs_read_formula(reader->sink, reader->arena, member, context);
      RS_PUSH(reader->arena, &state->transitions, (rs_transition){member, RS_NO_STATE, condition});
    }
  }
}

static rs_curve_points read_curve(const rs_reader *reader, const rs_json *object, bool of_times) {
  rs_curve_points points = {0};
  RS_EACH_CHILD (member, object) {
    rs_curve_point point = {0};
    double input = 0;
    if (of_times) {
      if (!rs_read_time(reader->sink, member, &point.input)) continue;
    } else if (rs_number_parse(rs_json_key(member), &input) && fabs(input) <= (double)FLT_MAX) {
      point.input = (float)input;
    } else {
      rs_report(reader->sink, RS_RULE_BAD_VALUE, member->key_span, "\"%.*s\" is not a number",
                RS_SHOW(rs_json_key(member)));
      rs_help(reader->sink, "Each key of a curve is an input value, as in \"0.5\": 1");
      continue;
    }
    if (!rs_expect(reader->sink, member, RS_NUMBER)) continue;
    point.output = (float)member->as.number;
    RS_PUSH(reader->arena, &points, point);
  }
  return points;
}

static rs_curve_points read_fade(const rs_reader *reader, const rs_json *node) {
  if (!rs_json_is(node, RS_JSON_NUMBER)) return read_curve(reader, node, true);
  rs_curve_points points = {0};
  if (node->as.number > 0) RS_PUSH(reader->arena, &points, (rs_curve_point){(float)node->as.number, 0});
  if (node->as.number < 0) {
    rs_report(reader->sink, RS_RULE_BAD_TIME, node->span, "A cross-fade cannot last a negative time");
    rs_help(reader->sink, "Write the seconds that it lasts");
  }
  return points;
}

static void read_variables(const rs_reader *reader, const rs_json *object, rs_state *state) {
  static const rs_field FIELDS[] = {{"input", RS_MOLANG | RS_REQUIRED}, {"remap_curve", RS_OBJECT}};
  RS_EACH_CHILD (member, object) {
    const rs_json *found[RS_COUNT(FIELDS)];
    RS_READ_FIELDS(reader->sink, member, FIELDS, RS_RULE_UNKNOWN_KEY, found);
    rs_state_variable variable = {0};
    if (rs_classify_name(reader->arena, rs_json_key(member), &variable.name) != RS_NODE_VARIABLE) {
      variable.name = rs_str_join(reader->arena, rs_str_of("variable."), variable.name);
    }
    variable.input = rs_read_formula(reader->sink, reader->arena, found[0], reader->molang);
    variable.remap = read_curve(reader, found[1], false);
    RS_PUSH(reader->arena, &state->variables, variable);
    RS_PUSH(reader->arena, reader->molang.mentions,
            (rs_mention){RS_MENTION_WRITE, member->key_span, variable.name, {0}});
  }
}

enum { ANIMATIONS, TRANSITIONS, ON_ENTRY, ON_EXIT, FADE, SHORTEST_PATH, VARIABLES, PARTICLES, SOUNDS };
static const rs_field STATE_FIELDS[] = {
    [ANIMATIONS] = {"animations", RS_ARRAY},
    [TRANSITIONS] = {"transitions", RS_ARRAY},
    [ON_ENTRY] = {"on_entry", RS_ARRAY},
    [ON_EXIT] = {"on_exit", RS_ARRAY},
    [FADE] = {"blend_transition", RS_NUMBER | RS_OBJECT},
    [SHORTEST_PATH] = {"blend_via_shortest_path", RS_BOOL},
    [VARIABLES] = {"variables", RS_OBJECT},
    [PARTICLES] = {"particle_effects", RS_ARRAY},
    [SOUNDS] = {"sound_effects", RS_ARRAY},
};

static rs_state read_state(const rs_reader *reader, const rs_json *member, rs_controller *controller) {
  rs_sink *sink = reader->sink;
  rs_state state = {.name = rs_json_key(member), .span = member->key_span, .first_mention = controller->mentions.count};
  if (!rs_is_plain_name(state.name, ".-:")) {
    rs_report(sink, RS_RULE_ODD_NAME, state.span,
              "\"%.*s\" has characters that the game may refuse in the name of a state", RS_SHOW(state.name));
    rs_help(sink, "Use only the letters a to z, digits, _ and dots");
  }
  uint32_t reported = sink->found.count;
  const rs_json *found[RS_COUNT(STATE_FIELDS)];
  RS_READ_FIELDS(sink, member, STATE_FIELDS, RS_RULE_UNKNOWN_KEY, found);
  rs_refuse_empty(sink, found[ANIMATIONS], "the game drops the whole file");
  state.misread = rs_has_errors(sink, reported);
  read_variables(reader, found[VARIABLES], &state);
  state.plays = rs_read_plays(reader, found[ANIMATIONS]);
  read_transitions(reader, found[TRANSITIONS], controller->format, &state);
  rs_read_entries(reader, found[ON_ENTRY], &state.on_entry);
  rs_read_entries(reader, found[ON_EXIT], &state.on_exit);
  rs_read_effects(reader, rs_client_only(reader, found[PARTICLES]), RS_ENTRY_PARTICLE, &state.effects);
  rs_read_effects(reader, rs_client_only(reader, found[SOUNDS]), RS_ENTRY_SOUND, &state.effects);
  state.fade = read_fade(reader, found[FADE]);
  state.shortest_path = rs_json_is_true(found[SHORTEST_PATH]);
  state.mention_end = controller->mentions.count;
  return state;
}

static const rs_controller *read_controller(rs_reader reader, const rs_json *member, rs_version format) {
  static const rs_field FIELDS[] = {{"initial_state", RS_STRING}, {"states", RS_OBJECT | RS_REQUIRED}};
  rs_controller *controller = RS_NEW(reader.arena, rs_controller);
  if (!controller) return NULL;
  *controller = (rs_controller){.id = rs_json_key(member), .json = member, .format = format};
  reader.molang.mentions = &controller->mentions;
  reader.molang.owner = RS_IN_CONTROLLER;
  rs_check_id(&reader, member, "controller.animation.");
  const rs_json *found[RS_COUNT(FIELDS)];
  RS_READ_FIELDS(reader.sink, member, FIELDS, RS_RULE_UNKNOWN_KEY, found);
  rs_refuse_empty(reader.sink, found[1], "the controller cannot run");
  RS_EACH_CHILD (state_member, found[1]) {
    rs_state state = read_state(&reader, state_member, controller);
    RS_PUSH(reader.arena, &controller->states, state);
  }
  if (controller->states.count > 0) {
    rs_connect_states(&reader, controller, found[0] ? found[0] : rs_json_get(member, "initial_state"));
  }
  return controller;
}

rs_controllers rs_read_controller_file(rs_reader reader, const rs_json *root) {
  static const rs_field FIELDS[] = {{"format_version", RS_ANYTHING},
                                    {"animation_controllers", RS_OBJECT | RS_REQUIRED}};
  const rs_json *found[RS_COUNT(FIELDS)];
  RS_READ_FIELDS(reader.sink, root, FIELDS, RS_RULE_UNKNOWN_KEY, found);
  rs_version format = rs_read_format_version(reader.sink, root, "1.10.0");
  rs_refuse_empty(reader.sink, found[1], "the game logs an error");
  rs_controllers controllers = {0};
  RS_EACH_CHILD (member, found[1]) {
    const rs_controller *controller = read_controller(reader, member, format);
    if (controller) RS_PUSH(reader.arena, &controllers, controller);
  }
  return controllers;
}
