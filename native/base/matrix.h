/* Vectors, rotations and affine matrices. Vectors are columns, and angles are in degrees. */
#ifndef RS_BASE_MATRIX_H
#define RS_BASE_MATRIX_H

#include "base/floats.h"

typedef struct {
  float x, y, z;
} rs_vec3;

/* Of length 1. */
typedef struct {
  float x, y, z, w;
} rs_quaternion;

/* The upper three rows of a 4 x 4 matrix. The last column is the translation. */
typedef struct {
  float rows[3][4];
} rs_matrix;

#define RS_NO_ROTATION ((rs_quaternion){0, 0, 0, 1})

static inline rs_vec3 rs_vec3_of(const float *axes) { return (rs_vec3){axes[0], axes[1], axes[2]}; }
static inline rs_vec3 rs_vec3_add(rs_vec3 a, rs_vec3 b) { return (rs_vec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline rs_vec3 rs_vec3_subtract(rs_vec3 a, rs_vec3 b) { return (rs_vec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline rs_vec3 rs_vec3_scale(rs_vec3 a, float by) { return (rs_vec3){a.x * by, a.y * by, a.z * by}; }
static inline float rs_vec3_dot(rs_vec3 a, rs_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline float rs_vec3_length(rs_vec3 a) { return sqrtf(rs_vec3_dot(a, a)); }
static inline rs_vec3 rs_vec3_cross(rs_vec3 a, rs_vec3 b) {
  return (rs_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
/* The zero vector stays as it is. */
rs_vec3 rs_vec3_unit(rs_vec3 a);

/* Euler angles turn about x first, then y, then z: Rz * Ry * Rx. */
rs_quaternion rs_quaternion_from_euler(rs_vec3 angles);
/* Of the many sets of angles for a rotation, the one closest to `near`. */
rs_vec3 rs_quaternion_to_euler(rs_quaternion rotation, rs_vec3 near);
/* `second` after `first`. */
rs_quaternion rs_quaternion_multiply(rs_quaternion second, rs_quaternion first);
static inline rs_quaternion rs_quaternion_inverse(rs_quaternion q) { return (rs_quaternion){-q.x, -q.y, -q.z, q.w}; }
/* At an even speed, the short way round. */
rs_quaternion rs_quaternion_slerp(rs_quaternion from, rs_quaternion to, float progress);
/* The smallest rotation that turns one direction into another; none, if either vector is zero. */
rs_quaternion rs_quaternion_between(rs_vec3 from, rs_vec3 to);
rs_vec3 rs_quaternion_rotate(rs_quaternion rotation, rs_vec3 vector);

/* Scales, then rotates, then translates. The form with angles is exact at every multiple of 90 degrees. */
rs_matrix rs_matrix_from_euler(rs_vec3 translation, rs_vec3 angles, rs_vec3 scale);
rs_matrix rs_matrix_compose(rs_vec3 translation, rs_quaternion rotation, rs_vec3 scale);
/* `second` after `first`. */
rs_matrix rs_matrix_multiply(const rs_matrix *second, const rs_matrix *first);
/* False, with `inverse` untouched, when there is none. */
bool rs_matrix_invert(const rs_matrix *matrix, rs_matrix *inverse);
rs_vec3 rs_matrix_apply(const rs_matrix *matrix, rs_vec3 point);
static inline rs_vec3 rs_matrix_column(const rs_matrix *matrix, int column) {
  return (rs_vec3){matrix->rows[0][column], matrix->rows[1][column], matrix->rows[2][column]};
}
static inline rs_vec3 rs_matrix_translation(const rs_matrix *matrix) { return rs_matrix_column(matrix, 3); }
/* What is left when each axis is scaled to length 1. A mirror counts as a negative scale on x. */
rs_quaternion rs_matrix_rotation(const rs_matrix *matrix);
/* The same, as Blockbench has it: where the matrix shears, its length is not 1, so it distorts what it turns. */
rs_quaternion rs_matrix_raw_rotation(const rs_matrix *matrix);

#endif
