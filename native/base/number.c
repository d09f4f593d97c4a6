#include "base/number.h"

#include <math.h>
#include <stdio.h>

static double times_power_of_ten(double value, int exponent) {
  static const double EXACT[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
  if (exponent > 700) exponent = 700;
  if (exponent < -700) exponent = -700;
  for (; exponent > 22; exponent -= 22) value *= 1e22;
  for (; exponent < -22; exponent += 22) value /= 1e22;
  return exponent < 0 ? value / EXACT[-exponent] : value * EXACT[exponent];
}

static uint32_t scan_exponent(rs_str text, uint32_t start, int *exponent) {
  uint32_t at = start + 1;
  if (at >= text.length || rs_to_lower(text.text[start]) != 'e') return start;
  bool negative = text.text[at] == '-';
  if (negative || text.text[at] == '+') at++;
  if (at >= text.length || !rs_is_digit(text.text[at])) return start;
  int written = 0;
  for (; at < text.length && rs_is_digit(text.text[at]); at++) {
    if (written < 100000) written = written * 10 + (text.text[at] - '0');
  }
  *exponent += negative ? -written : written;
  return at;
}

/* Adds the digits at `at` to `digits` while they fit. Counts the others, and returns where they all end. */
static inline uint32_t scan_digits(rs_str text, uint32_t at, uint64_t *digits, int *dropped) {
  for (; at < text.length && rs_is_digit(text.text[at]); at++) {
    if (*digits < UINT64_C(1000000000000000000)) {
      *digits = *digits * 10 + (uint64_t)(text.text[at] - '0');
    } else {
      ++*dropped;
    }
  }
  return at;
}

uint32_t rs_number_scan(rs_str text, double *value) {
  bool negative = text.length > 0 && text.text[0] == '-';
  uint64_t digits = 0;
  int exponent = 0;
  uint32_t point = scan_digits(text, negative, &digits, &exponent);
  uint32_t at = point;
  if (point < text.length && text.text[point] == '.') {
    at = scan_digits(text, point + 1, &digits, &exponent);
    exponent -= (int)(at - point - 1);
  }
  if (point == negative && at <= point + 1) return 0;
  at = scan_exponent(text, at, &exponent);
  double size = exponent == 0 ? (double)digits : times_power_of_ten((double)digits, exponent);
  *value = negative ? -size : size;
  return at;
}

bool rs_number_parse(rs_str text, double *value) {
  return text.length > 0 && rs_number_scan(text, value) == text.length;
}

/* Writes digits * 10^exponent. */
static rs_short_text write_decimal(bool negative, uint32_t digits, int exponent) {
  for (; digits % 10 == 0; digits /= 10) exponent++;
  char written[12];
  int whole = snprintf(written, sizeof written, "%u", (unsigned)digits) + exponent;
  const char *sign = negative ? "-" : "";
  const char *zeros = "000000000000";
  rs_short_text out;
  if (whole > 12 || whole < -6) {
    (void)snprintf(out.text, sizeof out.text, "%s%se%d", sign, written, exponent);
  } else if (exponent >= 0) {
    (void)snprintf(out.text, sizeof out.text, "%s%s%.*s", sign, written, exponent, zeros);
  } else if (whole > 0) {
    (void)snprintf(out.text, sizeof out.text, "%s%.*s.%s", sign, whole, written, written + whole);
  } else {
    (void)snprintf(out.text, sizeof out.text, "%s0.%.*s%s", sign, -whole, zeros, written);
  }
  return out;
}

rs_short_text rs_number_text(float value) {
  if (value == 0 || !isfinite(value)) return (rs_short_text){"0"};
  double size = fabs((double)value);
  int exponent = 0;
  while (size >= times_power_of_ten(1, exponent + 1)) exponent++;
  while (size < times_power_of_ten(1, exponent)) exponent--;
  /* Nine digits always tell two floats apart. */
  for (int last = exponent - 8;; exponent--) {
    uint32_t digits = (uint32_t)(times_power_of_ten(size, -exponent) + 0.5);
    if (exponent == last || (float)times_power_of_ten(digits, exponent) == (float)size) {
      return write_decimal(value < 0, digits, exponent);
    }
  }
}

rs_short_text rs_rounded_text(float value) {
  enum { DECIMALS = 4 };
  if (!(fabsf(value) < 100000)) return rs_number_text(value);
  uint32_t digits = (uint32_t)(fabs((double)value) * 10000 + 0.5);
  char reversed[16];
  int count = 0;
  for (int place = 0; digits > 0 || place <= DECIMALS; place++, digits /= 10) {
    if (place == DECIMALS && count > 0) reversed[count++] = '.';
    if (place >= DECIMALS || count > 0 || digits % 10 != 0) reversed[count++] = (char)('0' + digits % 10);
  }
  if (value < 0 && (count > 1 || reversed[0] != '0')) reversed[count++] = '-';
  rs_short_text out = {""};
  for (int i = 0; i < count; i++) out.text[i] = reversed[count - 1 - i];
  return out;
}

bool rs_version_parse(rs_str text, rs_version *version) {
  uint32_t parts[4] = {0};
  uint32_t count = 0;
  if (rs_str_ends_any_case(text, ".")) return false;
  while (text.length > 0) {
    rs_str part = rs_str_split(&text, '.');
    if (count == 4 || part.length == 0 || part.length > 3) return false;
    for (uint32_t i = 0; i < part.length; i++) {
      if (!rs_is_digit(part.text[i])) return false;
      parts[count] = parts[count] * 10 + (uint32_t)(part.text[i] - '0');
    }
    count++;
  }
  if (count < 2) return false;
  *version = RS_VERSION(parts[0], parts[1], parts[2]);
  return true;
}

rs_short_text rs_version_text(rs_version version) {
  rs_short_text out;
  (void)snprintf(out.text, sizeof out.text, "%u.%u.%u", (unsigned)(version / 1000000),
                 (unsigned)(version / 1000 % 1000), (unsigned)(version % 1000));
  return out;
}
