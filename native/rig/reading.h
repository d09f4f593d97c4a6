/* What the parts of the rig reader share. Private to this folder. */
#ifndef RS_RIG_READING_H
#define RS_RIG_READING_H

#include "base/map.h"
#include "json/shape.h"
#include "rig/placeholders.h"
#include "rig/rig.h"

/* An entry of the file's list of textures, which faces may refer to by number. At most one of the two is an index. */
typedef struct {
  uint32_t texture;
  uint32_t slot;
} rs_listed_texture;

enum { RS_AUTHORED_VERSION = 1 };

/* What the plugin keeps in a generic model. Each map is from a uuid to an object with keys that a blueprint has on the
 * thing itself. */
typedef struct {
  const rs_json *json; /* NULL when there is none that can be read. */
  rs_map locators, animations;
  rs_map easings; /* Of the keyframes of the animation in hand. */
} rs_authored;

typedef struct {
  rs_sink *sink;
  rs_arena *arena;
  rs_rig *rig;

  /* How this version and kind of file differs from others. */
  bool bedrock_signs;
  bool has_former_ids;
  bool mirrors_group_z;
  bool has_quaternions;
  bool has_texture_uv_sizes;
  bool repeats_from_key; /* Otherwise a repeat fires on the frames that its frequency divides. */

  rs_authored authored;

  /* From a uuid to an index; see rs_look_up. */
  rs_map textures, slots, variants, nodes;
  rs_map groups_by_name;
  rs_map elements;          /* From a uuid to the JSON of any element or group, whether or not it is a node. */
  rs_map choices;           /* From a slot and a texture to the index of that choice. */
  rs_indexes texture_slots; /* For each texture, the slot that an older file's variants made of it, or RS_NO_INDEX. */
  rs_listed_texture *listed_textures;
  uint32_t listed_texture_count;
  rs_map missing_textures; /* Those that a face has been reported for. */
  float resolution[2];
  rs_json_list variant_objects; /* For each variant; NULL for a default one that the file lacks. */
  rs_placeholders placeholders;
  double poses;         /* Frames times nodes, of the animations so far. */
  bool length_is_wrong; /* Of the animation in hand, so that nothing can be said to lie past its end. */
} rs_rig_reading;

/* ---- Values. Real files hold null for much that they leave out, and numbers in quotes; both are accepted. Anything
 * else of the wrong type is reported, and gives the default. `object` may be NULL, or not an object. ---- */

const rs_json *rs_member(rs_rig_reading *r, const rs_json *object, const char *key, uint32_t types);
/* The key that `object` has: `key`, unless it has only the one that older versions wrote. */
const char *rs_either_key(const rs_json *object, const char *key, const char *former);
double rs_number_in(rs_rig_reading *r, const rs_json *node, double otherwise);
float rs_number_at(rs_rig_reading *r, const rs_json *object, const char *key, float otherwise);
/* Rounded, and kept between 0 and `most`. */
uint32_t rs_whole_at(rs_rig_reading *r, const rs_json *object, const char *key, uint32_t otherwise, uint32_t most);
bool rs_flag_at(rs_rig_reading *r, const rs_json *object, const char *key, bool otherwise);
/* `otherwise` also takes the place of an empty text. */
rs_str rs_text_at(rs_rig_reading *r, const rs_json *object, const char *key, const char *otherwise);
/* Leaves `numbers` as they are where the file has none. */
void rs_numbers_at(rs_rig_reading *r, const rs_json *object, const char *key, float *numbers, uint32_t count);
rs_vec3 rs_vec3_at(rs_rig_reading *r, const rs_json *object, const char *key, float otherwise);
/* The index of one of `words`, the first of which is the default. */
uint32_t rs_word_at(rs_rig_reading *r, const rs_json *object, const char *key, const char *const *words, size_t count);
#define RS_WORD_AT(r, object, key, words) rs_word_at(r, object, key, words, RS_COUNT(words))
/* "#rrggbb" or "#rrggbbaa", as 0xAARRGGBB. */
uint32_t rs_color_at(rs_rig_reading *r, const rs_json *object, const char *key, uint32_t otherwise);
rs_command_text rs_command_text_at(rs_rig_reading *r, const rs_json *object, const char *key);
/* The same, and adds it to the rig's functions. */
rs_command_text rs_function_at(rs_rig_reading *r, const rs_json *object, const char *key);

/* ---- Names and references ---- */

/* Reads "name". Its path is not yet unique. */
rs_rig_name rs_name_of(rs_rig_reading *r, const rs_json *object, const char *otherwise);
/* Gives each name that is taken a number, and leaves the others alone. The names lie `stride` bytes apart. Unless
 * `kind` is NULL, those that are changed are reported under `rule`. */
void rs_make_unique(rs_rig_reading *r, rs_rig_name *first, uint32_t count, size_t stride, const char *kind,
                    rs_rule rule);
#define RS_MAKE_UNIQUE(r, items, count, kind, rule) \
  rs_make_unique(r, (count) ? &(items)->name : NULL, count, sizeof *(items), kind, rule)

/* RS_NO_INDEX when the key is missing. */
uint32_t rs_look_up(const rs_map *map, rs_str key);
/* False, and changes nothing, when the key is there already. */
bool rs_enter(rs_rig_reading *r, rs_map *map, rs_str key, uint32_t index);
/* Enters the "uuid" of `object`, and reports one that is there already. */
void rs_enter_uuid(rs_rig_reading *r, rs_map *map, const rs_json *object, uint32_t index);
/* Sorts a list of indexes, and drops those that repeat. */
void rs_make_ascending(rs_indexes *indexes);

/* ---- The parts, in the order in which they are read ---- */

void rs_find_authored(rs_rig_reading *r);
/* The object that one of the maps of rs_authored has for `json`, or else `json`. */
const rs_json *rs_authored_for(const rs_map *map, const rs_json *json);
/* The same for an animation, which becomes the one in hand. */
const rs_json *rs_enter_authored_animation(rs_rig_reading *r, const rs_json *json);

void rs_read_rig_settings(rs_rig_reading *r);

void rs_read_textures(rs_rig_reading *r);
/* The index of the texture among the slot's choices, to which it is added if need be. */
uint32_t rs_add_choice(rs_rig_reading *r, uint32_t slot, uint32_t texture);
/* `uuid` is at `span`. Reports a texture that does not exist, with what follows from that. */
uint32_t rs_find_texture(rs_rig_reading *r, rs_str uuid, rs_span span, const char *effect);
/* `map` is from slots to textures, or NULL. */
rs_slot_choices rs_read_slot_choices(rs_rig_reading *r, const rs_json *map);
void rs_name_textures(rs_rig_reading *r);

void rs_read_variants(rs_rig_reading *r);
uint32_t rs_find_variant(rs_rig_reading *r, rs_str uuid, rs_span span, const char *effect);
/* `list` holds uuids, or is one, or is NULL. */
rs_indexes rs_read_variant_list(rs_rig_reading *r, const rs_json *list);

void rs_read_nodes(rs_rig_reading *r);
/* Fills in what a node of that kind has. */
void rs_read_node_fields(rs_rig_reading *r, rs_rig_node *node);
/* Reads all but its faces. */
rs_cube rs_read_cube(rs_rig_reading *r, const rs_json *json);
/* False when none of them is drawn. */
bool rs_read_faces(rs_rig_reading *r, rs_cube *cube);
/* `index` is that of a null object. */
void rs_read_goal(rs_rig_reading *r, uint32_t index);
rs_indexes rs_read_excluded_nodes(rs_rig_reading *r, const rs_json *owner);
void rs_read_variant_exclusions(rs_rig_reading *r);

void rs_read_animations(rs_rig_reading *r);

/* A keyframe with its place in time. */
typedef struct {
  const rs_json *json;
  rs_span span;
  double time;
  uint32_t frame; /* The nearest. */
} rs_timed_key;
typedef RS_LIST(rs_timed_key) rs_timed_keys;

/* False when it has been reported. */
bool rs_read_length(rs_rig_reading *r, rs_rig_animation *animation);
/* Leaves out a keyframe whose time cannot be read. */
void rs_add_timed_key(rs_rig_reading *r, const rs_json *keyframe, rs_timed_keys *keys);
/* Sorts the keys of one channel, and leaves no two at one time. */
void rs_order_keys(rs_rig_reading *r, rs_timed_keys *keys, bool on_ticks);
void rs_check_keys_past_end(rs_rig_reading *r, const rs_rig_animation *animation);

/* `node` is a number or a string. What cannot be read gives a formula that is not `given`. */
rs_formula rs_read_key_formula(rs_rig_reading *r, const rs_json *node);
/* `keys` are those of one channel, in time order. */
rs_keys rs_read_curve(rs_rig_reading *r, rs_timed_keys keys, rs_channel channel, bool loops, bool spherical);
/* The same. Adds to the animation's effects. */
void rs_read_effect_keys(rs_rig_reading *r, rs_rig_animation *animation, rs_timed_keys keys, rs_effect_kind kind,
                         uint32_t node);
/* The same, for sounds, particles and Molang. Adds to the events of the animation's clip. */
void rs_read_event_keys(rs_rig_reading *r, rs_rig_animation *animation, rs_timed_keys keys, rs_entry_kind kind);

#endif
