#include "base/matrix.h"

rs_vec3 rs_vec3_unit(rs_vec3 a) {
  /* In doubles, since the squares of a vector under several scales of 0.00001 are too small for a float. */
  double x = (double)a.x;
  double y = (double)a.y;
  double z = (double)a.z;
  double length = sqrt(x * x + y * y + z * z);
  return length > 0 ? (rs_vec3){(float)(x / length), (float)(y / length), (float)(z / length)} : a;
}

/* Of the unit vectors at a right angle to `a`, the one about which Blockbench makes a half turn. */
static rs_vec3 perpendicular(rs_vec3 a) {
  if (fabsf(a.x) > fabsf(a.z)) return rs_vec3_unit((rs_vec3){-a.y, a.x, 0});
  return a.y == 0 && a.z == 0 ? (rs_vec3){0, 0, 1} : rs_vec3_unit((rs_vec3){0, -a.z, a.y});
}

/* ---- Quaternions ---- */

static float dot(rs_quaternion a, rs_quaternion b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }

static rs_quaternion mix(rs_quaternion a, float of_a, rs_quaternion b, float of_b) {
  return (rs_quaternion){a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b, a.z * of_a + b.z * of_b,
                         a.w * of_a + b.w * of_b};
}

static rs_quaternion normalized(rs_quaternion q) {
  float length = sqrtf(dot(q, q));
  return length > 0 ? (rs_quaternion){q.x / length, q.y / length, q.z / length, q.w / length} : RS_NO_ROTATION;
}

rs_quaternion rs_quaternion_multiply(rs_quaternion second, rs_quaternion first) {
  rs_quaternion a = second;
  rs_quaternion b = first;
  return (rs_quaternion){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                         a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

rs_quaternion rs_quaternion_from_euler(rs_vec3 angles) {
  rs_vec3 half = rs_vec3_scale(angles, 0.5F);
  rs_quaternion x = {rs_sin(half.x), 0, 0, rs_cos(half.x)};
  rs_quaternion y = {0, rs_sin(half.y), 0, rs_cos(half.y)};
  rs_quaternion z = {0, 0, rs_sin(half.z), rs_cos(half.z)};
  return rs_quaternion_multiply(z, rs_quaternion_multiply(y, x));
}

/* How far `angles` are from `near`, with whole turns left out. */
static rs_vec3 turn_from(rs_vec3 near, rs_vec3 angles) {
  return (rs_vec3){rs_min_angle(angles.x - near.x), rs_min_angle(angles.y - near.y), rs_min_angle(angles.z - near.z)};
}

/* The sum and the difference of x and z are found apart, since at y = 90 or -90 only one of them is lost. */
rs_vec3 rs_quaternion_to_euler(rs_quaternion rotation, rs_vec3 near) {
  rs_quaternion q = rotation;
  float of_sum = rs_vec3_length((rs_vec3){q.w - q.y, q.z + q.x, 0});
  float of_difference = rs_vec3_length((rs_vec3){q.w + q.y, q.z - q.x, 0});
  float half_sum = of_sum > 1e-6F ? rs_atan2(q.z + q.x, q.w - q.y) : (near.z + near.x) / 2;
  float half_difference = of_difference > 1e-6F ? rs_atan2(q.z - q.x, q.w + q.y) : (near.z - near.x) / 2;
  rs_vec3 angles = {half_sum - half_difference, 2 * rs_atan2(of_difference, of_sum) - 90, half_sum + half_difference};
  rs_vec3 direct = turn_from(near, angles);
  rs_vec3 flipped = turn_from(near, (rs_vec3){angles.x + 180, 180 - angles.y, angles.z + 180});
  return rs_vec3_add(near, rs_vec3_dot(direct, direct) <= rs_vec3_dot(flipped, flipped) ? direct : flipped);
}

rs_quaternion rs_quaternion_slerp(rs_quaternion from, rs_quaternion to, float progress) {
  float side = dot(from, to) < 0 ? -1.0F : 1.0F;
  float cosine = dot(from, to) * side;
  if (cosine > 0.99999F) return normalized(mix(from, 1 - progress, to, side * progress));
  float angle = rs_acos(cosine);
  return normalized(mix(from, rs_sin(angle * (1 - progress)), to, side * rs_sin(angle * progress)));
}

rs_quaternion rs_quaternion_between(rs_vec3 from, rs_vec3 to) {
  rs_vec3 a = rs_vec3_unit(from);
  rs_vec3 b = rs_vec3_unit(to);
  rs_vec3 halfway = rs_vec3_add(a, b);
  bool opposite = rs_vec3_dot(a, b) < 0 && rs_vec3_length(halfway) < 1e-4F;
  rs_vec3 axis = opposite ? perpendicular(a) : rs_vec3_cross(a, halfway);
  return normalized((rs_quaternion){axis.x, axis.y, axis.z, opposite ? 0 : rs_vec3_dot(a, halfway)});
}

rs_vec3 rs_quaternion_rotate(rs_quaternion rotation, rs_vec3 vector) {
  rs_vec3 axis = {rotation.x, rotation.y, rotation.z};
  rs_vec3 swing = rs_vec3_scale(rs_vec3_cross(axis, vector), 2);
  return rs_vec3_add(rs_vec3_add(vector, rs_vec3_scale(swing, rotation.w)), rs_vec3_cross(axis, swing));
}

/* ---- Matrices ---- */

static rs_matrix from_axes(rs_vec3 x, rs_vec3 y, rs_vec3 z, rs_vec3 scale, rs_vec3 translation) {
  return (rs_matrix){{{x.x * scale.x, y.x * scale.y, z.x * scale.z, translation.x},
                      {x.y * scale.x, y.y * scale.y, z.y * scale.z, translation.y},
                      {x.z * scale.x, y.z * scale.y, z.z * scale.z, translation.z}}};
}

rs_matrix rs_matrix_from_euler(rs_vec3 translation, rs_vec3 angles, rs_vec3 scale) {
  rs_vec3 s = {rs_sin(angles.x), rs_sin(angles.y), rs_sin(angles.z)};
  rs_vec3 c = {rs_cos(angles.x), rs_cos(angles.y), rs_cos(angles.z)};
  rs_vec3 x = {c.z * c.y, s.z * c.y, -s.y};
  rs_vec3 y = {c.z * s.y * s.x - s.z * c.x, s.z * s.y * s.x + c.z * c.x, c.y * s.x};
  rs_vec3 z = {c.z * s.y * c.x + s.z * s.x, s.z * s.y * c.x - c.z * s.x, c.y * c.x};
  return from_axes(x, y, z, scale, translation);
}

rs_matrix rs_matrix_compose(rs_vec3 translation, rs_quaternion rotation, rs_vec3 scale) {
  return from_axes(rs_quaternion_rotate(rotation, (rs_vec3){1, 0, 0}),
                   rs_quaternion_rotate(rotation, (rs_vec3){0, 1, 0}),
                   rs_quaternion_rotate(rotation, (rs_vec3){0, 0, 1}), scale, translation);
}

rs_matrix rs_matrix_multiply(const rs_matrix *second, const rs_matrix *first) {
  rs_matrix product;
  for (int row = 0; row < 3; row++) {
    const float *left = second->rows[row];
    for (int column = 0; column < 4; column++) {
      product.rows[row][column] =
          left[0] * first->rows[0][column] + left[1] * first->rows[1][column] + left[2] * first->rows[2][column];
    }
    product.rows[row][3] += left[3];
  }
  return product;
}

bool rs_matrix_invert(const rs_matrix *matrix, rs_matrix *inverse) {
  rs_vec3 axes[3] = {rs_matrix_column(matrix, 0), rs_matrix_column(matrix, 1), rs_matrix_column(matrix, 2)};
  float determinant = rs_vec3_dot(axes[0], rs_vec3_cross(axes[1], axes[2]));
  if (!(fabsf(determinant) >= FLT_MIN && rs_is_finite(determinant))) return false;
  rs_vec3 translation = rs_matrix_translation(matrix);
  for (int row = 0; row < 3; row++) {
    rs_vec3 v = rs_vec3_scale(rs_vec3_cross(axes[(row + 1) % 3], axes[(row + 2) % 3]), 1 / determinant);
    memcpy(inverse->rows[row], (float[4]){v.x, v.y, v.z, -rs_vec3_dot(v, translation)}, sizeof inverse->rows[row]);
  }
  return true;
}

rs_vec3 rs_matrix_apply(const rs_matrix *matrix, rs_vec3 point) {
  rs_vec3 turned = {rs_vec3_dot(rs_vec3_of(matrix->rows[0]), point), rs_vec3_dot(rs_vec3_of(matrix->rows[1]), point),
                    rs_vec3_dot(rs_vec3_of(matrix->rows[2]), point)};
  return rs_vec3_add(turned, rs_matrix_translation(matrix));
}

/* `form` is the quaternion times four times one of its own parts, and `part` is that part of the form. */
static rs_quaternion from_form(rs_quaternion form, float part) { return mix(form, 0.5F / sqrtf(part), form, 0); }

rs_quaternion rs_matrix_raw_rotation(const rs_matrix *matrix) {
  rs_vec3 x = rs_vec3_unit(rs_matrix_column(matrix, 0));
  rs_vec3 y = rs_vec3_unit(rs_matrix_column(matrix, 1));
  rs_vec3 z = rs_vec3_unit(rs_matrix_column(matrix, 2));
  if (rs_vec3_dot(x, rs_vec3_cross(y, z)) < 0) x = rs_vec3_scale(x, -1);
  rs_quaternion by_w = {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z};
  rs_quaternion by_x = {1 + x.x - y.y - z.z, y.x + x.y, z.x + x.z, by_w.x};
  rs_quaternion by_y = {by_x.y, 1 + y.y - x.x - z.z, z.y + y.z, by_w.y};
  rs_quaternion by_z = {by_x.z, by_y.z, 1 + z.z - x.x - y.y, by_w.z};
  /* A form with a large part is an accurate one. */
  if (by_w.w > 1) return from_form(by_w, by_w.w);
  if (x.x > y.y && x.x > z.z) return from_form(by_x, by_x.x);
  return y.y > z.z ? from_form(by_y, by_y.y) : from_form(by_z, by_z.z);
}

rs_quaternion rs_matrix_rotation(const rs_matrix *matrix) { return normalized(rs_matrix_raw_rotation(matrix)); }
