/* Reads and checks animation files, and the parts that controllers share with them. */
#ifndef RS_CLIP_READER_H
#define RS_CLIP_READER_H

#include "clip/dialect.h"
#include "clip/source.h"
#include "json/shape.h"

typedef struct {
  rs_sink *sink;
  rs_arena *arena;
  const rs_dialect *dialect;
  rs_molang_context molang; /* Its side is EITHER for a file outside any pack. */
} rs_reader;

rs_clip_sources rs_read_animation_file(rs_reader reader, const rs_json *root);
/* `member` is one member of "animations". NULL when there is no memory. */
const rs_clip_source *rs_read_clip(rs_reader reader, const rs_json *member);
/* Whether an animation file has keys that only GeckoLib reads. */
bool rs_uses_geckolib_keys(const rs_json *root);

/* Reports a missing or malformed format_version, and then gives the newest. */
rs_version rs_read_format_version(rs_sink *sink, const rs_json *root, const char *usual);
/* Checks the id that is the key of `member`. */
void rs_check_id(const rs_reader *reader, const rs_json *member, const char *prefix);
/* Whether a name has only letters, digits, "_" and the characters of `more`. */
bool rs_is_plain_name(rs_str name, const char *more);
/* Returns `member`, or reports it and returns NULL on the server. */
const rs_json *rs_client_only(const rs_reader *reader, const rs_json *member);
/* Reads the key of `member` as seconds. False when it has been reported. */
bool rs_read_time(rs_sink *sink, const rs_json *member, float *time);

/* `node` is one entry or a list of them, or NULL. */
void rs_read_entries(const rs_reader *reader, const rs_json *node, rs_entries *entries);
void rs_read_effects(const rs_reader *reader, const rs_json *node, rs_entry_kind kind, rs_entries *entries);

extern const char *const rs_channel_names[RS_CHANNELS];

/* Private to this folder. */
const rs_clip_source *rs_read_moves_clip(const rs_reader *reader, const rs_json *member);
/* Sorts the keys by time, and keeps the last of those that have the same. */
void rs_sort_keys(const rs_reader *reader, rs_keys *keys);
float rs_latest_time(const rs_clip_source *clip, bool with_events);
void rs_check_key_times(rs_sink *sink, const rs_clip_source *clip);
rs_keys rs_read_channel(const rs_reader *reader, const rs_json *node, rs_channel channel);
void rs_check_timing(const rs_reader *reader, const rs_clip_source *clip);
void rs_report_geckolib_key(rs_sink *sink, const rs_json *member);

#endif
