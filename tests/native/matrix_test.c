#include "base/matrix.h"

#include "base/number.h"
#include "testing.h"

static float between(uint32_t *seed, float low, float high) {
  return rs_lerp(low, high, (float)(next_random(seed) >> 8) / 16777216);
}

static rs_vec3 random_vector(uint32_t *seed, float low, float high) {
  rs_vec3 vector;
  vector.x = between(seed, low, high);
  vector.y = between(seed, low, high);
  vector.z = between(seed, low, high);
  return vector;
}

static void assert_near(rs_vec3 actual, rs_vec3 wanted, float tolerance) {
  if (rs_vec3_length(rs_vec3_subtract(actual, wanted)) <= tolerance) return;
  fail_msg("got %g %g %g, wanted %g %g %g", (double)actual.x, (double)actual.y, (double)actual.z, (double)wanted.x,
           (double)wanted.y, (double)wanted.z);
}

static void assert_same_rotation(rs_quaternion a, rs_quaternion b) {
  static const rs_vec3 AXES[] = {{1, 0, 0}, {0, 1, 0}};
  for (int i = 0; i < 2; i++) assert_near(rs_quaternion_rotate(a, AXES[i]), rs_quaternion_rotate(b, AXES[i]), 1e-4F);
}

TEST(euler_angles_turn_about_x_first_and_quarter_turns_are_exact) {
  rs_matrix matrix = rs_matrix_from_euler((rs_vec3){10, 20, 30}, (rs_vec3){90, 0, 90}, (rs_vec3){1, 2, 1});
  assert_near(rs_matrix_apply(&matrix, (rs_vec3){0, 1, 0}), (rs_vec3){10, 20, 32}, 0);
  assert_near(rs_matrix_apply(&matrix, (rs_vec3){1, 0, 0}), (rs_vec3){10, 21, 30}, 0);
}

TEST(matrices_and_quaternions_agree_and_can_be_undone) {
  uint32_t seed = 1;
  for (int i = 0; i < 2000; i++) {
    rs_vec3 offset = random_vector(&seed, -9, 9);
    rs_vec3 angles = random_vector(&seed, -400, 400);
    rs_vec3 scale = random_vector(&seed, 0.2F, 3);
    rs_vec3 point = random_vector(&seed, -9, 9);
    rs_matrix matrix = rs_matrix_from_euler(offset, angles, scale);
    rs_matrix composed = rs_matrix_compose(offset, rs_quaternion_from_euler(angles), scale);
    assert_near(rs_matrix_apply(&composed, point), rs_matrix_apply(&matrix, point), 1e-4F);
    assert_same_rotation(rs_matrix_rotation(&matrix), rs_quaternion_from_euler(angles));
    rs_matrix inverse;
    assert_true(rs_matrix_invert(&matrix, &inverse));
    rs_matrix both = rs_matrix_multiply(&inverse, &matrix);
    assert_near(rs_matrix_apply(&both, point), point, 1e-3F);
  }
  rs_matrix flat = rs_matrix_from_euler((rs_vec3){0, 0, 0}, (rs_vec3){0, 0, 0}, (rs_vec3){1, 0, 1});
  assert_false(rs_matrix_invert(&flat, &(rs_matrix){0}));
}

TEST(a_rotation_gives_back_the_angles_nearest_those_asked_for) {
  uint32_t seed = 2;
  for (int i = 0; i < 2000; i++) {
    rs_vec3 angles = random_vector(&seed, -720, 720);
    if (i % 4 == 0) angles.y = i % 8 ? 90 : -90;
    rs_quaternion rotation = rs_quaternion_from_euler(angles);
    assert_same_rotation(rs_quaternion_from_euler(rs_quaternion_to_euler(rotation, (rs_vec3){0, 0, 0})), rotation);
    if (i % 4 == 0 || fabsf(rs_cos(angles.y)) > 0.01F) {
      assert_near(rs_quaternion_to_euler(rotation, angles), angles, 0.01F);
    }
  }
}

TEST(slerp_is_even_and_takes_the_short_way) {
  rs_quaternion far = rs_quaternion_from_euler((rs_vec3){0, 200, 0});
  assert_same_rotation(rs_quaternion_slerp(RS_NO_ROTATION, far, 0.25F), rs_quaternion_from_euler((rs_vec3){0, -40, 0}));
  assert_same_rotation(rs_quaternion_slerp(far, far, 0.5F), far);
}

TEST(any_direction_can_be_turned_into_any_other) {
  uint32_t seed = 3;
  for (int i = 0; i < 2000; i++) {
    rs_vec3 from = i < 2 ? (rs_vec3){0, (float)i, (float)(1 - i)} : random_vector(&seed, -9, 9);
    rs_vec3 to = i < 100 ? rs_vec3_scale(from, -2) : random_vector(&seed, -9, 9);
    assert_near(rs_quaternion_rotate(rs_quaternion_between(from, to), rs_vec3_unit(from)), rs_vec3_unit(to), 1e-4F);
  }
  assert_same_rotation(rs_quaternion_between((rs_vec3){0, 0, 0}, (rs_vec3){1, 2, 3}), RS_NO_ROTATION);
  assert_same_rotation(rs_quaternion_between((rs_vec3){1, 2, 3}, (rs_vec3){0, 0, 0}), RS_NO_ROTATION);
}

TEST(cells_are_written_to_four_decimals) {
  static const struct {
    float value;
    const char *text;
  } CASES[] = {{0, "0"},     {-0.00004F, "0"},      {0.00006F, "0.0001"}, {-0.5F, "-0.5"}, {0.99996F, "1"},
               {100, "100"}, {12.0625F, "12.0625"}, {-1.02001F, "-1.02"}, {1e20F, "1e20"}, {NAN, "0"}};
  for (size_t i = 0; i < RS_COUNT(CASES); i++) assert_string_equal(rs_rounded_text(CASES[i].value).text, CASES[i].text);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(euler_angles_turn_about_x_first_and_quarter_turns_are_exact),
      cmocka_unit_test(matrices_and_quaternions_agree_and_can_be_undone),
      cmocka_unit_test(a_rotation_gives_back_the_angles_nearest_those_asked_for),
      cmocka_unit_test(slerp_is_even_and_takes_the_short_way),
      cmocka_unit_test(any_direction_can_be_turned_into_any_other),
      cmocka_unit_test(cells_are_written_to_four_decimals),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
