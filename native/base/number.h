/* Decimal numbers and version numbers, read and written the same way in every locale and in both builds. */
#ifndef RS_BASE_NUMBER_H
#define RS_BASE_NUMBER_H

#include "base/str.h"

/* Reads "-1.5e3", ".5" or "1." at the start of `text`. Returns the bytes read, or 0 when there is no number.
 * Up to 15 digits with a small exponent give the nearest double; others are within a few units of its last place. */
uint32_t rs_number_scan(rs_str text, double *value);
/* True when the whole of `text` is such a number. */
bool rs_number_parse(rs_str text, double *value);

typedef struct {
  char text[40];
} rs_short_text;

/* The shortest decimal that reads back as `value`; "0" when it is not finite. */
rs_short_text rs_number_text(float value);
/* The same, rounded to four decimals, and several times faster. */
rs_short_text rs_rounded_text(float value);

/* A game or format version, packed so that versions compare as numbers. */
typedef uint32_t rs_version;
#define RS_VERSION(major, minor, patch) ((rs_version)((major)*1000000 + (minor)*1000 + (patch)))
#define RS_NEWEST RS_VERSION(999, 999, 999)

/* Reads "1.10.0" or "1.10". A fourth part is ignored. */
bool rs_version_parse(rs_str text, rs_version *version);
rs_short_text rs_version_text(rs_version version);

#endif
