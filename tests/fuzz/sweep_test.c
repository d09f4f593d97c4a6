/* Refuses every request for memory in turn, in each command on each fixture and example. A run has a new engine and
 * ends with the call that is refused, so its cost is that of one command. */
#include <stdlib.h>

#include "../native/testing.h"
#include "uses.h"

enum { TICKS = 40 };

static bool was_refused(const session *s) {
  return s->memory->refused >= 0 && s->memory->requests > s->memory->refused;
}

/* A call must fail for want of memory if, and only if, it was refused some. */
static bool goes_on(const session *s, rs_status status) {
  REQUIRE((status == RS_NO_MEMORY) == was_refused(s));
  return status >= 0;
}

/* Negative when memory was short. */
static rs_handle open_project(session *s, rs_str input) {
  rs_handle project = rs_project_open(s->engine);
  bool whole = goes_on(s, project);
  for (bundled_file file; whole && next_file(&input, &file);) whole = goes_on(s, put_file(s, project, file));
  return whole ? project : RS_NO_MEMORY;
}

static void check(session *s, rs_str input) {
  rs_handle project = open_project(s, input);
  if (project > 0) goes_on(s, rs_project_check(s->engine, project));
}

static const char *entity;
static const char *side;

static void simulate(session *s, rs_str input) {
  rs_handle project = open_project(s, input);
  if (project < 0) return;
  rs_handle simulation = rs_simulation_open(s->engine, project, entity, side, 0, 1, RS_KEEP_TRACE);
  if (!goes_on(s, simulation) || !goes_on(s, rs_simulation_describe(s->engine, simulation))) return;
  answered(s, RS_OK);
  const rs_json *action = rs_json_first(rs_json_get(s->reply, "actions"));
  goes_on(s, rs_simulation_do(s->engine, simulation, 0, text_at(s, action, "name")));
  if (was_refused(s) || !goes_on(s, rs_simulation_step(s->engine, simulation, TICKS))) return;
  if (!goes_on(s, rs_simulation_events(s->engine, simulation, 0))) return;
  goes_on(s, rs_simulation_summary(s->engine, simulation));
}

static void export_datapack(session *s, rs_str input) {
  rs_handle project = open_project(s, input);
  if (project > 0) goes_on(s, rs_export_datapack(s->engine, project, "", "", "", 0, RS_STANDALONE));
}

static void export_bedrock(session *s, rs_str input) {
  rs_handle project = open_project(s, input);
  if (project > 0) goes_on(s, rs_export_bedrock(s->engine, project, "a.json", 0, "", 0));
}

static void export_moves(session *s, rs_str input) {
  rs_handle project = open_project(s, input);
  rs_handle holder = project > 0 ? open_project(s, rs_str_of("")) : project;
  if (holder > 0) goes_on(s, rs_export_moves(s->engine, project, holder, "{\"length\":1}", "", 0));
}

static long share;
static long shares = 1;
static long refusals;

static void sweep(void (*use)(session *s, rs_str input), rs_str input) {
  long requests = with_session(use, input);
  for (long refused = share; refused < requests; refused += shares, refusals++) {
    assert_true(with_ledger(use, input, (ledger){.refused = refused}) > refused);
  }
}

static void sweep_playables(session *s, rs_str input) {
  assert_true(answered(s, rs_project_playables(s->engine, open_bundle(s, input))));
  RS_EACH_CHILD (playable, s->reply) {
    entity = text_at(s, playable, "entity");
    side = text_at(s, playable, "side");
    sweep(simulate, input);
  }
}

TEST(every_request_may_be_refused_in_each_command_on_each_fixture_and_example) {
  rs_str input;
  for (int index = 0; (input = read_seed("projects", index)).text; index++) {
    sweep(check, input);
    with_session(sweep_playables, input);
    sweep(export_datapack, input);
    sweep(export_bedrock, input);
    sweep(export_moves, input);
  }
  print_message("%ld requests were refused\n", refusals);
  assert_true(refusals * shares > 10000);
}

/* With the arguments N and COUNT, it does the Nth of that many shares of the work, counted from 0. */
int main(int count, char **arguments) {
  if (count == 3) {
    share = strtol(arguments[1], NULL, 10);
    shares = strtol(arguments[2], NULL, 10);
  }
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_request_may_be_refused_in_each_command_on_each_fixture_and_example),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
