#include "moves/cameras.h"

#include "base/floats.h"

float rs_camera_default(rs_key_id owner, rs_key_id number) {
  static const float OF_MAP[] = {0, 0.68F, 1, 55, 4.5F};
  if (owner == RS_KEY_MAP_VIEW) return OF_MAP[number - RS_KEY_CAMERA_HORIZONTAL];
  return owner == RS_KEY_RIDE && number == RS_KEY_CAMERA_RESPONSE ? 4 : NAN;
}

float rs_camera_number(rs_key_id owner, const rs_value *camera, rs_key_id number) {
  const rs_value *written = rs_part_of(camera, number);
  if (!written) return rs_camera_default(owner, number);
  return owner == RS_KEY_MAP_VIEW && number == RS_KEY_CAMERA_RESPONSE && written->number <= 0 ? 0.1F : written->number;
}

static bool lacks(const rs_value *owner, const rs_value *camera, rs_key_id number) {
  return !rs_is_finite(rs_camera_number(rs_value_id(owner), camera, number));
}

rs_str rs_camera_lacks(rs_arena *arena, const rs_value *owner, const rs_value *camera) {
  rs_str list = {0};
  for (rs_key_id id = RS_KEY_CAMERA_HORIZONTAL; id <= RS_KEY_CAMERA_RESPONSE; id++) {
    if (lacks(owner, camera, id)) {
      list = rs_with_comma(arena, list, rs_str_format(arena, "\"%s\"", rs_key_row(id)->name));
    }
  }
  return list;
}

bool rs_is_camera_on(const rs_value *owner, const rs_value *camera) {
  for (rs_key_id id = RS_KEY_CAMERA_HORIZONTAL; id <= RS_KEY_CAMERA_RESPONSE; id++) {
    if (!owner || lacks(owner, camera, id)) return false;
  }
  return rs_is_finite(rs_camera_default(rs_value_id(owner), RS_KEY_CAMERA_RESPONSE)) ||
         rs_part_number(camera, RS_KEY_CAMERA_RESPONSE) > 0;
}
