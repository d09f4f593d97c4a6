/* The limit on a reply, which would take gigabytes to reach as it stands. */
#include "api/engine.h"

#include "base/limits.h"
#include "shortage.h"

static const char CLIPS[] = "{\"format_version\":\"1.8.0\",\"animations\":{\"animation.a\":{\"loop\":true}}}";

static rs_status export_clips(rs_engine *engine, rs_handle project) {
  return rs_export_bedrock(engine, project, "a.json", 0, "", 0);
}

TEST(a_reply_past_its_limit_fails_the_call_and_leaves_nothing_behind) {
  rs_status (*const calls[])(rs_engine *, rs_handle) = {rs_project_check, export_clips};
  for (size_t i = 0; i < RS_COUNT(calls); i++) {
    rs_engine *engine = rs_engine_create(NULL);
    assert_int_equal(engine->max_reply_bytes, RS_MOST_REPLY_MIB * 1024 * 1024);
    rs_handle project = rs_project_open(engine);
    assert_int_equal(put(engine, project, "a.animation.json", rs_str_of(CLIPS)), RS_OK);
    assert_true(calls[i](engine, project) >= 0);
    uint32_t length = rs_reply_length(engine);
    uint32_t handles = engine->handles.count;

    engine->max_reply_bytes = length - 1;
    assert_int_equal(calls[i](engine, project), RS_NO_MEMORY);
    assert_contains(reply(engine), "past a limit");
    assert_int_equal(engine->handles.count, handles);

    engine->max_reply_bytes = length;
    assert_true(calls[i](engine, project) >= 0);
    assert_int_equal(rs_reply_length(engine), length);
    rs_engine_destroy(engine);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_reply_past_its_limit_fails_the_call_and_leaves_nothing_behind),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
