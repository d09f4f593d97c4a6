#include "config/config.h"

#include "base/map.h"
#include "config/paths.h"
#include "json/shape.h"

enum { VERSION, IGNORE, RULES, PACKS, VARIABLES, KEYS };
static const rs_field FIELDS[KEYS] = {
    [VERSION] = {"version", RS_NUMBER | RS_REQUIRED},
    [IGNORE] = {"ignore", RS_ARRAY},
    [RULES] = {"rules", RS_OBJECT},
    [PACKS] = {"packs", RS_ARRAY},
    [VARIABLES] = {"variables", RS_OBJECT},
};
static const char *const DESCRIPTIONS[KEYS] = {
    [VERSION] = "The version of this file's layout.",
    [IGNORE] = "Files and folders that are not reported on. * and ? match within a name, and ** across folders.",
    [RULES] = "A severity for a rule, for a group such as molang/*, or for all as *. The narrowest wins.",
    [PACKS] = "Folders or archives that these packs lean on, from the bottom of the stack up.",
    [VARIABLES] = "Variables that a script or a command sets, each with the value that a simulation starts with.",
};
/* From RS_SILENCED on. */
static const char *const LEVELS[] = {"off", "note", "warning", "error"};

const rs_json *rs_read_versioned(rs_sink *sink, rs_file *file) {
  const rs_json *root = rs_file_root(file);
  sink->source = &file->source;
  rs_append_findings(sink, file->sink.found);
  const rs_json *version = rs_json_get(root, FIELDS[VERSION].key);
  if (!rs_json_is(version, RS_JSON_NUMBER) || version->as.number == RS_CONFIG_VERSION) return root;
  rs_report(sink, RS_RULE_CONFIG_VERSION, version->span,
            "This Rigsmith only reads version %d, so nothing in this file is applied", RS_CONFIG_VERSION);
  rs_help(sink, "Update Rigsmith, or write \"version\": %d", RS_CONFIG_VERSION);
  return NULL;
}

/* ---- Paths ---- */

static bool read_path(rs_sink *sink, const rs_json *item) {
  if (!rs_expect(sink, item, RS_STRING)) return false;
  if (rs_str_trim(rs_json_text(item)).length > 0) return true;
  rs_report(sink, RS_RULE_BAD_VALUE, item->span, "This path is empty");
  rs_help(sink, "Fill it in, or delete it");
  return false;
}

static void read_pattern(rs_sink *sink, const rs_json *item, rs_config *config) {
  if (!read_path(sink, item)) return;
  rs_str written = rs_json_text(item);
  rs_str pattern = rs_make_pattern(sink->arena, written);
  bool climbs = false;
  for (rs_str rest = pattern; rest.length > 0;) climbs |= rs_str_is(rs_str_split(&rest, '/'), "..");
  if (written.text[0] == '!') {
    rs_report(sink, RS_RULE_BAD_VALUE, item->span, "A pattern cannot take back what another ignores");
    rs_help(sink, "Delete it, and make the other pattern narrower");
  } else if (climbs) {
    rs_report(sink, RS_RULE_BAD_VALUE, item->span, "This file only governs its own folder and what is below it");
    rs_help(sink, "Move " RS_CONFIG_NAME " up, and write the path without ..");
  } else {
    RS_PUSH(sink->arena, &config->ignored, pattern);
  }
}

/* ---- Rules ---- */

static rs_str group_of(const rs_rule_row *rule) {
  rs_str name = rs_str_of(rule->name);
  return rs_str_slice(name, 0, rs_str_find(name, '/') + 1);
}

/* How narrowly a key names the rule: 3 by itself, 2 by its group, 1 as one of all, and 0 when it does not. */
static uint8_t narrowness(rs_str key, const rs_rule_row *rule) {
  rs_str group = group_of(rule);
  if (rs_str_is(key, rule->name)) return 3;
  return rs_str_starts(key, group) && rs_str_is(rs_str_from(key, group.length), "*") ? 2 : rs_str_is(key, "*");
}

static rs_rule_level read_level(rs_sink *sink, const rs_json *member) {
  rs_speller speller = {.word = rs_json_text(member)};
  for (size_t i = 0; i < RS_COUNT(LEVELS); i++) {
    if (rs_str_is(speller.word, LEVELS[i])) return (rs_rule_level)(RS_SILENCED + i);
  }
  rs_report(sink, RS_RULE_BAD_VALUE, rs_json_size(member) ? member->key_span : member->span, "This is not a severity");
  RS_OFFER_TABLE(&speller, LEVELS);
  rs_suggest(sink, &speller, "Write \"off\", \"note\", \"warning\" or \"error\"");
  return RS_AS_LISTED;
}

static void report_unknown_rule(rs_sink *sink, const rs_json *member) {
  rs_speller speller = {.word = rs_json_key(member)};
  rs_report(sink, RS_RULE_CONFIG_UNKNOWN_RULE, member->key_span, "No rule is named \"%.*s\", so this line does nothing",
            RS_SHOW(speller.word));
  RS_OFFER_TABLE(&speller, rs_rules);
  for (const rs_rule_row *rule = rs_rules; rule < rs_rules + RS_RULE_COUNT && speller.best.length == 0; rule++) {
    if (rs_str_is(speller.word, rule->name + group_of(rule).length)) speller.best = rs_str_of(rule->name);
  }
  rs_suggest(sink, &speller, "\"rigsmith rules\" lists them; a whole group is written as \"molang/*\"");
}

static void read_levels(rs_sink *sink, const rs_json *rules, rs_settings *settings) {
  uint8_t narrowest[RS_RULE_COUNT] = {0};
  RS_EACH_CHILD (member, rules) {
    rs_rule_level level = read_level(sink, member);
    bool known = false;
    for (size_t i = 0; i < RS_RULE_COUNT; i++) {
      uint8_t narrow = narrowness(rs_json_key(member), &rs_rules[i]);
      known |= narrow > 0;
      if (narrow <= narrowest[i] || level == RS_AS_LISTED) continue;
      narrowest[i] = narrow;
      settings->levels[i] = (uint8_t)level;
    }
    if (!known) report_unknown_rule(sink, member);
  }
}

/* ---- Variables ---- */

static bool is_member_chain(rs_str names) {
  for (uint32_t i = 0; i < names.length; i++) {
    bool begins = i == 0 || names.text[i - 1] == '.';
    char c = names.text[i];
    if (begins ? !rs_is_word(c) || rs_is_digit(c) : !rs_is_word(c) && c != '.') return false;
  }
  return names.length > 0 && names.text[names.length - 1] != '.';
}

static void read_variable(rs_sink *sink, const rs_json *member, rs_settings *settings) {
  rs_str names = rs_str_lower(sink->arena, rs_json_key(member));
  rs_str space = rs_str_split(&names, '.');
  if (!(rs_str_is(space, "v") || rs_str_is(space, "variable")) || !is_member_chain(names)) {
    rs_report(sink, RS_RULE_BAD_VALUE, member->key_span, "\"%.*s\" is not the name of a variable",
              RS_SHOW(rs_json_key(member)));
    rs_help(sink, "Write it as in Molang: \"v.mood\" or \"variable.mood\"");
  } else if (member->type == RS_JSON_NULL || member->type > RS_JSON_STRING) {
    rs_report(sink, RS_RULE_WRONG_TYPE, rs_json_head(member), "A variable cannot be %s",
              rs_json_type_name(member->type));
    rs_help(sink, "Write a number, true, false or a string");
  } else {
    rs_str name = rs_str_join(sink->arena, rs_str_of("variable."), names);
    if (name.length > 0) RS_PUSH(sink->arena, &settings->variables, (rs_outside_variable){name, member});
  }
}

rs_config rs_read_config(rs_sink *sink, rs_file *file, const rs_settings *inherited) {
  rs_config config = {0};
  if (inherited) config.settings = *inherited;
  /* The next push then moves the list, and leaves the inherited one as it is. */
  config.settings.variables.capacity = config.settings.variables.count;
  const rs_json *found[KEYS];
  if (!RS_READ_FIELDS(sink, rs_read_versioned(sink, file), FIELDS, RS_RULE_UNKNOWN_KEY, found)) return config;
  RS_EACH_CHILD (item, found[IGNORE]) read_pattern(sink, item, &config);
  read_levels(sink, found[RULES], &config.settings);
  RS_EACH_CHILD (item, found[PACKS]) {
    if (!read_path(sink, item)) continue;
    rs_str location = rs_resolve_path(sink->arena, rs_folder_of(file->location), rs_json_text(item));
    RS_PUSH(sink->arena, &config.packs, (rs_leaned_pack){location, item});
  }
  RS_EACH_CHILD (member, found[VARIABLES]) read_variable(sink, member, &config.settings);
  return config;
}

/* ---- The schema ---- */

static void write_rule_key(rs_writer *writer, rs_str key, rs_str description) {
  rs_write_key(writer, key);
  rs_write_open(writer, NULL, '{');
  rs_write_string(writer, "description", description);
  rs_write_open(writer, "enum", '[');
  for (size_t i = 0; i < RS_COUNT(LEVELS); i++) rs_write_string(writer, NULL, rs_str_of(LEVELS[i]));
  rs_write_close(writer, ']');
  rs_write_close(writer, '}');
}

static void write_rule_keys(rs_writer *writer, rs_arena *scratch) {
  rs_map groups = {0};
  rs_write_raw(writer, "type", rs_str_of("\"object\""));
  rs_write_bool(writer, "additionalProperties", false);
  rs_write_open(writer, "properties", '{');
  write_rule_key(writer, rs_str_of("*"), rs_str_of("Every rule."));
  for (const rs_rule_row *rule = rs_rules; rule < rs_rules + RS_RULE_COUNT; rule++) {
    if (!rs_map_put(scratch, &groups, group_of(rule), rule)) {
      write_rule_key(writer, rs_str_join(scratch, group_of(rule), rs_str_of("*")),
                     rs_str_of("Every rule of the group."));
    }
    write_rule_key(writer, rs_str_of(rule->name),
                   rs_str_format(scratch, "%s Default: %s.", rule->summary, rs_severity_name(rule->severity)));
  }
  rs_write_close(writer, '}');
}

static void write_key_shape(rs_writer *writer, rs_arena *scratch, size_t key) {
  if (key == VERSION) {
    rs_write_count(writer, "const", RS_CONFIG_VERSION);
  } else if (key == RULES) {
    write_rule_keys(writer, scratch);
  } else if (key == VARIABLES) {
    rs_write_raw(writer, "type", rs_str_of("\"object\""));
    rs_write_raw(writer, "propertyNames", rs_str_of("{\"pattern\":\"^[vV](ariable)?(\\\\.[A-Za-z_]\\\\w*)+$\"}"));
    rs_write_raw(writer, "additionalProperties",
                 rs_str_of("{\"anyOf\":[{\"type\":\"number\"},{\"type\":\"string\"},{\"type\":\"boolean\"}]}"));
  } else {
    rs_write_raw(writer, "type", rs_str_of("\"array\""));
    rs_write_raw(writer, "items", rs_str_of("{\"type\":\"string\",\"minLength\":1}"));
  }
}

void rs_write_config_schema(rs_writer *writer, rs_arena *scratch) {
  rs_write_open(writer, NULL, '{');
  rs_write_string(writer, "$schema", rs_str_of("http://json-schema.org/draft-07/schema#"));
  rs_write_string(writer, "title", rs_str_of(RS_CONFIG_NAME));
  rs_write_raw(writer, "type", rs_str_of("\"object\""));
  rs_write_raw(writer, "required", rs_str_of("[\"version\"]"));
  rs_write_bool(writer, "additionalProperties", false);
  rs_write_open(writer, "properties", '{');
  rs_write_raw(writer, "$schema", rs_str_of("{\"type\":\"string\"}"));
  for (size_t key = 0; key < KEYS; key++) {
    rs_write_open(writer, FIELDS[key].key, '{');
    rs_write_string(writer, "description", rs_str_of(DESCRIPTIONS[key]));
    write_key_shape(writer, scratch, key);
    rs_write_close(writer, '}');
  }
  rs_write_close(writer, '}');
  rs_write_close(writer, '}');
}
