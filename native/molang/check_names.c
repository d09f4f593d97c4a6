/* Checks queries, math functions and stray words against the tables. */
#include "molang/check.h"

static void suggest_in(rs_sink *sink, const char *space, rs_str name) {
  rs_help(sink, "Did you mean \"%s.%.*s\"?", space, RS_SHOW(name));
}

static rs_str nearest(rs_str word, void (*offer)(rs_speller *)) {
  rs_speller speller = {.word = word};
  offer(&speller);
  return speller.best;
}

static void check_function(rs_sink *sink, const rs_node *node) {
  const rs_function *function = node->as.function;
  if (!function) {
    rs_report(sink, RS_RULE_UNKNOWN_FUNCTION, node->token, "%.*s does not exist", RS_SHOW(node->text));
    rs_str name = rs_bare_name(node);
    rs_str near = rs_str_is(name, "log") ? rs_str_of("ln") : nearest(name, rs_offer_functions);
    if (rs_str_is(name, "tan")) {
      rs_help(sink, "Write math.sin(x) / math.cos(x)");
    } else if (rs_find_query(name)) {
      suggest_in(sink, "query", name);
    } else if (near.length > 0) {
      suggest_in(sink, "math", near);
    } else {
      rs_help(sink, "Build it from the math functions that Molang has");
    }
  } else if (node->count != function->arguments) {
    rs_report(sink, RS_RULE_ARGUMENT_COUNT, node->token, "math.%s takes %u argument%s, not %u", function->name,
              (unsigned)function->arguments, function->arguments == 1 ? "" : "s", (unsigned)node->count);
    rs_help(sink, node->count > function->arguments ? "Look for a misplaced \")\" or a decimal comma"
                                                    : "Add what is missing, or look for a misplaced \")\"");
  }
}

/* Mojang once documented these, behind experimental toggles or in examples, and no longer lists them. Whether they work
 * depends on the version of the game. Sorted. */
static const char *const FORMER_QUERIES[] = {"actor_property",
                                             "biome_has_all_tags",
                                             "biome_has_any_tag",
                                             "client_input_type",
                                             "get_nearby_entities",
                                             "get_nearby_entities_except_self",
                                             "get_relative_block_state",
                                             "get_ride",
                                             "get_riders",
                                             "has_actor_property",
                                             "self",
                                             "target"};

static void report_unknown_query(rs_sink *sink, const rs_node *node, const rs_molang_context *context) {
  rs_str name = rs_bare_name(node);
  if (RS_TABLE_FIND(FORMER_QUERIES, name)) {
    rs_report(sink, RS_RULE_UNAVAILABLE_QUERY, node->token,
              "query.%.*s was an experiment, and is not among today's queries", RS_SHOW(name));
    rs_help(
        sink,
        "It only works in old versions of the game with experiments on; get the value another way, such as a property");
    return;
  }
  rs_str near = nearest(name, rs_offer_queries);
  if (near.length == 0) {
    rs_str flag = rs_str_join(sink->arena, rs_str_of("is_"), name);
    if (rs_find_query(flag)) near = flag;
  }
  if (context->open_queries) {
    if (near.length == 0) return;
    rs_report(sink, RS_RULE_GECKOLIB_NAME, node->token, "query.%.*s is 0 unless the mod defines it", RS_SHOW(name));
  } else {
    rs_report(sink, RS_RULE_UNKNOWN_QUERY, node->token, "query.%.*s does not exist", RS_SHOW(name));
  }
  if (rs_find_function(name)) {
    suggest_in(sink, "math", name);
  } else if (near.length > 0) {
    suggest_in(sink, "query", near);
  } else {
    rs_help(sink, "If it is a value of your own, write variable.%.*s", RS_SHOW(name));
  }
}

static void check_query_arguments(rs_sink *sink, const rs_node *node, const rs_query *query) {
  bool few = node->count < query->fewest_arguments;
  if (!few && node->count <= query->most_arguments) return;
  uint32_t bound = few ? query->fewest_arguments : query->most_arguments;
  const char *hedge = query->fewest_arguments == query->most_arguments ? "" : few ? "at least " : "at most ";
  rs_report(sink, RS_RULE_QUERY_ARGUMENTS, node->token, "query.%s takes %s%u argument%s, not %u", query->name, hedge,
            (unsigned)bound, bound == 1 ? "" : "s", (unsigned)node->count);
  rs_help(sink, few     ? "Add what is missing, in parentheses"
                : bound ? "Delete the extra arguments"
                        : "Delete the parentheses");
}

/* True when it has reported that the query has no value here. */
static bool report_misplaced_query(rs_sink *sink, const rs_node *node, const rs_molang_context *context) {
  static const char *const HOMES[] = {NULL, "in a controller", "in the default of an entity property",
                                      "where the game tests the tags of a block or item", "in world generation"};
  const rs_query *query = node->as.query;
  if (query->side && context->side && query->side != context->side) {
    bool client = query->side == RS_SIDE_CLIENT;
    rs_report(sink, RS_RULE_QUERY_SIDE, node->token, "query.%s only has a value on the %s, and this is a %s pack",
              query->name, client ? "client" : "server", client ? "behavior" : "resource");
    rs_help(sink, client ? "Move this to the resource pack"
                         : "Copy the value into an entity property that has client_sync, and read that");
    return true;
  }
  bool at_home =
      query->home == RS_HOME_ANYWHERE || (query->home == RS_HOME_CONTROLLER && context->owner == RS_IN_CONTROLLER);
  if (at_home || context->owner == RS_IN_ANYTHING) return false;
  rs_report(sink, RS_RULE_QUERY_CONTEXT, node->token, "query.%s only has a value %s", query->name, HOMES[query->home]);
  rs_help(sink, query->home == RS_HOME_CONTROLLER ? "Move this into a state, or use query.anim_time or query.life_time"
                                                  : "Use a query that describes the entity");
  return true;
}

static void check_query(rs_sink *sink, const rs_node *node, const rs_molang_context *context) {
  const rs_query *query = node->as.query;
  if (!query) {
    report_unknown_query(sink, node, context);
  } else if (context->open_queries) {
    return;
  } else if (context->engine >= query->removed) {
    rs_report(sink, RS_RULE_UNAVAILABLE_QUERY, node->token, "query.%s is gone from min_engine_version %s on",
              query->name, rs_version_text(query->removed).text);
    rs_help(sink, "Use %s", query->replacement);
  } else if (!report_misplaced_query(sink, node, context)) {
    check_query_arguments(sink, node, query);
    if (!query->replacement) return;
    rs_report(sink, RS_RULE_DEPRECATED_QUERY, node->token, "query.%s is deprecated", query->name);
    rs_help(sink, "Use %s", query->replacement);
  }
}

static void report_unknown_word(rs_sink *sink, const rs_node *node) {
  static const char *const KEYWORDS[] = {"true", "false", "this", "return", "loop", "for_each", "break", "continue"};
  rs_report(sink, RS_RULE_UNKNOWN_NAME, node->token, "\"%.*s\" means nothing in Molang", RS_SHOW(node->text));
  rs_str rest = node->text;
  rs_speller speller = {.word = rs_str_split(&rest, '.')};
  rs_str name = rest.length ? rest : speller.word;
  if (rest.length) {
    rs_offer_namespaces(&speller);
  } else {
    RS_OFFER_TABLE(&speller, KEYWORDS);
  }
  if (rs_find_function(name) || rs_find_query(name)) {
    suggest_in(sink, rs_find_function(name) ? "math" : "query", name);
  } else if (speller.best.length > 0) {
    rs_help(sink, "Did you mean \"%.*s%s%.*s\"?", RS_SHOW(speller.best), rest.length ? "." : "", RS_SHOW(rest));
  } else if (rs_str_is(name, "nan") || rs_str_is(name, "undefined") || rs_str_is(name, "infinity")) {
    rs_help(sink, "An editor may have written this in place of a number; put the number back");
  } else {
    rs_help(sink, "A name begins with query., variable., temp., context. or math., and text stands in single quotes");
  }
}

void rs_check_name(rs_sink *sink, const rs_node *node, const rs_molang_context *context) {
  if (node->kind == RS_NODE_FUNCTION) check_function(sink, node);
  if (node->kind == RS_NODE_QUERY) check_query(sink, node, context);
  if (node->kind == RS_NODE_UNKNOWN) report_unknown_word(sink, node);
  if (node->kind == RS_NODE_RESOURCE && (context->owner == RS_IN_ANIMATION || context->owner == RS_IN_CONTROLLER)) {
    rs_report(sink, RS_RULE_RESOURCE_NAME, node->token, "%.*s can only be used in a render controller",
              RS_SHOW(node->text));
    rs_help(sink, "Test the query or variable that the render controller uses");
  }
}
