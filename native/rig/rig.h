/* A rig as it was written, with the differences between file versions resolved. Lengths are in pixels, and angles in
 * degrees. Each part keeps its JSON, for findings. Every index in it is valid: what a file gets wrong is reported and
 * left out. */
#ifndef RS_RIG_RIG_H
#define RS_RIG_RIG_H

#include "base/map.h"
#include "base/matrix.h"
#include "base/number.h"
#include "clip/source.h"

enum { RS_FRAMES_PER_SECOND = 20, RS_PIXELS_PER_BLOCK = 16, RS_BRIGHTEST = 15 };

/* Blockbench takes a time that is this near a keyframe, in seconds, to be on it. */
#define RS_KEY_WINDOW (1.0F / 1200)

/* Between the editor's signs and Bedrock's, either way. */
static inline rs_vec3 rs_flip_position(rs_vec3 position) { return (rs_vec3){-position.x, position.y, position.z}; }
static inline rs_vec3 rs_flip_rotation(rs_vec3 angles) { return (rs_vec3){-angles.x, -angles.y, angles.z}; }

/* In place of an index. */
#define RS_NO_INDEX UINT32_MAX
typedef RS_LIST(const rs_json *) rs_json_list;

typedef struct {
  rs_str written;
  rs_str path; /* As in function paths and tags: of a-z, 0-9 and _, never empty, and unique among its kind. */
  rs_span span;
} rs_rig_name;

/* Commands, or the condition of an execute command. */
typedef struct {
  rs_str text;         /* As written, but empty if it is blank. */
  const rs_json *json; /* The string that holds it; NULL when it is empty. */
} rs_command_text;

/* ---- Textures and variants ---- */

typedef struct {
  rs_rig_name name; /* Its path has no ".png". */
  const rs_json *json;
  rs_str png_base64;    /* Empty when the image is not in the file. */
  rs_str relative_path; /* These two come from the file, and may point anywhere. */
  rs_str absolute_path;
  float width, height;       /* Of the image; 0 when the file does not say. */
  float uv_width, uv_height; /* What the UVs of its faces are measured against. Above 0. */
  uint32_t frame_time;       /* In ticks. */
  rs_str frame_order_type;   /* "loop", "backwards", "back_and_forth" or "custom". */
  rs_str frame_order;        /* For "custom": frame numbers between spaces. */
  bool frame_interpolate;
} rs_texture;

typedef struct {
  rs_rig_name name;
  rs_str face_uuid;    /* What its faces have for their texture in the file: itself, or its default. */
  bool converted;      /* It stands for a texture that the variants of an older file swap. */
  rs_indexes textures; /* At least one, and none twice. The first is its default. */
} rs_texture_slot;

typedef struct {
  uint32_t slot;
  uint32_t choice; /* An index into that slot's `textures`. */
} rs_slot_choice;
typedef RS_LIST(rs_slot_choice) rs_slot_choices;

typedef struct {
  rs_rig_name name;
  rs_indexes excluded;     /* Nodes, ascending. */
  rs_slot_choices choices; /* By ascending slot. */
  bool resets_slots;       /* Slots that are not among its choices go back to their default. */
  rs_command_text on_apply;
} rs_variant;

/* ---- Nodes ---- */

typedef enum { RS_NORTH, RS_EAST, RS_SOUTH, RS_WEST, RS_UP, RS_DOWN, RS_DIRECTIONS } rs_direction;
extern const char *const rs_direction_names[RS_DIRECTIONS];

typedef struct {
  uint32_t texture;  /* RS_NO_INDEX: the face is not drawn. With a slot, this is the slot's default. */
  uint32_t slot;     /* Or RS_NO_INDEX. */
  float uv[4];       /* From 0 to 16 across the texture, as in a Java model. */
  uint32_t rotation; /* 0, 90, 180 or 270. */
  int32_t tint;      /* -1: none. */
  rs_str cullface;   /* Empty, or one of rs_direction_names. */
} rs_face;

/* In model space. */
typedef struct {
  const rs_json *json;
  rs_vec3 from, to; /* Already inflated. */
  rs_vec3 origin;
  rs_vec3 rotation;
  bool rescale;
  bool shade;
  uint32_t light_emission; /* Up to 15. */
  rs_face faces[RS_DIRECTIONS];
} rs_cube;

/* How a display entity is drawn. What the file leaves out has its default. */
typedef struct {
  uint32_t variant;
  rs_str billboard; /* "fixed", "vertical", "horizontal" or "center". */
  bool overrides_brightness;
  uint32_t sky_brightness, block_brightness; /* Up to 15. */
  bool enchanted;
  bool glowing;
  bool overrides_glow_color;
  uint32_t glow_color; /* 0xRRGGBB */
  float shadow_radius, shadow_strength;
  rs_command_text on_apply;
} rs_display_config;

typedef enum {
  RS_RIG_BONE, /* A group with cubes to show. */
  RS_RIG_TEXT_DISPLAY,
  RS_RIG_ITEM_DISPLAY,
  RS_RIG_BLOCK_DISPLAY,
  RS_RIG_LOCATOR,
  RS_RIG_INTERACTION,
  RS_RIG_CAMERA,
  RS_RIG_GROUP, /* One without: it only moves its children. */
  RS_RIG_NULL_OBJECT,
  RS_RIG_NODE_KINDS,
} rs_rig_node_kind;
/* As in tags: "bone", "text_display", and so on. */
extern const char *const rs_rig_node_kind_names[RS_RIG_NODE_KINDS];

static inline bool rs_is_display(rs_rig_node_kind kind) { return kind <= RS_RIG_BLOCK_DISPLAY; }
/* Whether the game knows of it at all. */
static inline bool rs_is_in_game(rs_rig_node_kind kind) { return kind <= RS_RIG_CAMERA; }

typedef struct {
  rs_rig_node_kind kind;
  rs_rig_name name;
  rs_str bone_name; /* In clips: as written, unless an earlier node has that name. */
  const rs_json *json;
  uint32_t parent; /* Lower than its own index, or RS_NO_INDEX. */
  rs_vec3 origin;  /* At rest, in model space. */
  rs_vec3 rotation;
  rs_vec3 scale;
  /* Of a display: the default variant's, and then those of other variants, by ascending variant. */
  RS_LIST(rs_display_config) configs;
  rs_command_text on_summon;
  rs_command_text on_remove, on_tick; /* Of a locator or an interaction. */
  union {
    struct {
      RS_LIST(rs_cube) cubes; /* Each has a face that is drawn. */
      float model_scale;      /* At least 1. Its model is shrunk by this to fit, and its transformation is enlarged. */
      const rs_json *tints;   /* A list for its item definition, as written; or NULL. */
    } bone;
    struct {
      rs_command_text component; /* JSON or SNBT, as written. */
      uint32_t line_width;
      uint32_t background; /* 0xAARRGGBB */
      rs_str alignment;    /* "left", "center" or "right". */
      bool shadow, see_through;
    } text;
    struct {
      rs_str id;
      rs_str display; /* "none", "head", "gui", and so on. */
    } item;
    struct {
      rs_str id;
      rs_str properties; /* "facing=north,lit=true", or empty. */
    } block;
    struct {
      bool has_entity;
      rs_str entity_type;
      bool turns_passengers;
    } locator;
    struct {
      float width, height; /* In blocks. */
      bool responds;
      rs_command_text on_interact, on_attack;
    } interaction;
    struct {
      uint32_t target; /* The end of the chain that reaches for it. */
      uint32_t first;  /* The outermost node that turns, which is an ancestor of `target`. */
      bool locks_target_rotation;
    } goal;
  } as;
} rs_rig_node;

static inline bool rs_is_group(const rs_rig_node *node) {
  return node->kind == RS_RIG_BONE || node->kind == RS_RIG_GROUP;
}

/* ---- Animations ---- */

/* In the order in which they happen within a frame. */
typedef enum {
  RS_EFFECT_INTERACTION,
  RS_EFFECT_LOCATOR,
  RS_EFFECT_VARIANTS,
  RS_EFFECT_TEXTURE_SLOTS,
  RS_EFFECT_FUNCTION,
} rs_effect_kind;

/* A keyframe that does something other than move a node. */
typedef struct {
  rs_effect_kind kind;
  const rs_json *json;
  uint32_t frame;
  uint32_t node; /* Of an interaction's or a locator's keyframe. */
  rs_command_text condition;
  rs_command_text commands;
  rs_indexes variants;     /* In the order in which they are applied. */
  rs_slot_choices choices; /* In file order. */
  /* Unless `period` is 0, it fires again on `first_repeat` and every `period` frames from there, up to `last_repeat`.
   */
  uint32_t period, first_repeat, last_repeat;
} rs_effect;

/* Which node a bone of an animation's clip moves. */
typedef struct {
  uint32_t node;
  bool bedrock_signs; /* Its position x, rotation x and rotation y are the opposite of the editor's. */
} rs_animator;

typedef struct {
  rs_rig_name name;
  rs_clip_source clip; /* In the file's own signs. It holds the loop mode. */
  /* One for each bone of the clip, and then one for each of `unexported_bones`. */
  RS_LIST(rs_animator) animators;
  uint32_t unexported_bones; /* They follow the clip's own, since IK may still use them. */
  uint32_t last_frame;       /* At least 1. */
  uint32_t loop_delay;       /* In ticks. */
  rs_indexes excluded;       /* Nodes, ascending. */
  /* By kind, then by node, then by frame; so those that fire on any one frame are in the order in which they happen.
   * Keyframes that can never fire are left out. */
  RS_LIST(rs_effect) effects;
  rs_indexes preview_variants; /* What an editor shows at the start. These two have no part in the game. */
  rs_slot_choices preview_choices;
} rs_rig_animation;

/* ---- The whole ---- */

typedef struct {
  rs_str id;               /* "namespace:path". A .bbmodel without one is named after itself, under "aj". */
  const rs_json *id_json;  /* NULL when the file has none. */
  rs_str export_namespace; /* Of a file from before 1.10, whose callers know its functions by this; else empty. */
  rs_version target;
  const rs_json *target_json; /* NULL when the file has none. */
  uint32_t interpolation_duration, teleportation_duration;
  rs_str display_item;
  float render_width, render_height;
  bool auto_render_box;
  rs_command_text on_summon, on_remove, on_pre_tick, on_post_tick;
  rs_strs tags;      /* More tags for the root. */
  bool follows_root; /* The parts turn and move with the root on every tick, and not only on a call of `move`. */
  bool stacks_entities;
  bool stores_frames;
  bool for_plugin; /* It is meant for a server plugin, and not for a data pack. */
} rs_rig_settings;

typedef struct {
  const rs_source *source;
  const rs_json *json;
  bool is_blueprint;
  bool is_for_baking; /* A blueprint or a generic model. Other kinds of project are made for another game or mod. */
  rs_rig_settings settings;
  const rs_json *placeholders; /* The string that holds the variable placeholders, or NULL. */
  rs_map molang_names;         /* The variables and queries that they and the keyframes use, spelt out. */
  RS_LIST(rs_texture) textures;
  RS_LIST(rs_texture_slot) slots;
  RS_LIST(rs_variant) variants; /* The first is the default variant, which every rig has. */
  /* In the order of the outliner. Nodes that are not exported come after `node_count`, since IK may still use them. */
  rs_rig_node *nodes;
  uint32_t node_count;
  uint32_t posed_count;
  rs_indexes goals; /* The null objects that turn an IK chain. */
  RS_LIST(rs_rig_animation) animations;
  RS_LIST(rs_command_text) functions; /* All the command text above, without the conditions. */
  /* What is exported, but cannot be shown. */
  rs_json_list loose_cubes;
  rs_json_list foreign_elements;
} rs_rig;

/* Empty when it has none. */
static inline rs_str rs_uuid_of(const rs_json *part) { return rs_json_text(rs_json_get(part, "uuid")); }

/* In small letters, with "_" for each run of characters that a function path cannot hold. */
rs_str rs_path_name(rs_arena *arena, rs_str name);
/* Of "models/Big Door.bbmodel", "big_door". */
rs_str rs_path_name_of_file(rs_arena *arena, rs_str path);

/* Whether `index` is in an ascending list. */
bool rs_indexes_have(rs_indexes ascending, uint32_t index);
/* The texture slots of a node's faces, ascending. */
rs_indexes rs_slots_shown_by(rs_arena *arena, const rs_rig_node *node);
/* The choice that a variant makes for a slot, or RS_NO_INDEX when it leaves the slot alone. */
uint32_t rs_variant_choice(const rs_variant *variant, uint32_t slot);
/* The config that applying a variant gives a display, or NULL when the display keeps the one it has. */
const rs_display_config *rs_variant_config(const rs_rig *rig, uint32_t variant, uint32_t node);
bool rs_effect_fires(const rs_effect *effect, uint32_t frame);
/* Where a point of model space lies in a bone's Java model. */
rs_vec3 rs_bone_model_point(const rs_rig_node *bone, rs_vec3 point);

#endif
