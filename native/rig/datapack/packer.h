/* What the parts of the data pack exporter share. Private to this folder.
 *
 * A frame is data, and not commands. Showing one takes two steps: its transformations are merged into `pose` in a
 * storage, and then the rig's one set of write functions hands them to the entities. So frames are small, and a seek
 * can gather a whole pose from several frames and still write each entity once. */
#ifndef RS_RIG_DATAPACK_PACKER_H
#define RS_RIG_DATAPACK_PACKER_H

#include "rig/datapack/datapack.h"
#include "rig/timeline.h"

/* It holds nothing from one call to the next. */
#define SCRATCH "storage rigsmith:scratch"
/* Compares an entity's rig with the one that rs_select has noted. */
#define SAME_RIG "if score @s aj.id = #id aj.i"
#define SNAP_FLAGS "start_interpolation:-1,interpolation_duration:0"

/* In commands, besides those that write the pose. */
typedef struct {
  uint32_t own;      /* Of every tick. */
  uint32_t load;     /* Of merging a frame into the pose. */
  uint32_t at_end;   /* Of the tick on which it finishes or starts over. */
  uint32_t *effects; /* For each frame. */
} rs_animation_cost;

/* For the text in hand. */
typedef struct {
  rs_writer format;
  char line[1024];
} rs_text_buffers;

typedef struct {
  rs_arena *arena;
  rs_text_buffers *buffers;
  rs_sink *sink;
  rs_output *output;
  rs_output_pack *data;
  rs_output_pack *assets;
  const rs_rig *rig;
  const rs_java_version *version;
  const char *id;
  const char *space; /* The two halves of the id. */
  const char *path;
  const char *tag;       /* The id as the start of a tag. */
  const char *former_id; /* Where the public functions are written too, or NULL. */

  const char **names; /* Of the nodes. */
  const char **variant_names;
  const char **animation_names;
  rs_indexes displays; /* They are reached in groups of `group_size`, so that a write passes most of them by. */
  uint32_t group_size;
  rs_indexes placed; /* Locators, interactions and cameras. */
  rs_indexes *slots; /* For each node, those that it shows. The i-th reads the i-th string of its custom model data. */
  const rs_transformation *rest;
  rs_timeline *timelines;

  /* What the parts find out as they go. */
  rs_map image_names;
  bool *snapping;    /* For each node: whether any frame snaps it. */
  uint32_t *varying; /* For each node, the properties that variants change. */
  bool restates;
  uint32_t write_commands;
  uint32_t teleport_commands; /* 0 while nothing needs rs_exact_teleport. */
  uint32_t idle_cost;
  uint32_t *variant_costs;
  uint32_t *slot_costs;
  rs_animation_cost *animation_costs;
} rs_packer;

/* ---- Text and functions: function.c ----
 * In a format, <id> and <tag> stand for the rig's. */

const char *rs_text(const rs_packer *p, const char *format, ...) RS_PRINTF(2);
/* The same, as a path or the bytes of a file. */
#define RS_TEXT(p, ...) rs_str_of(rs_text(p, __VA_ARGS__))
/* As an SNBT string. */
const char *rs_quoted(const rs_packer *p, rs_str text);
/* With its namespace. */
const char *rs_game_id(const rs_packer *p, rs_str id);
/* A sentence that lists names, for a message in the game. */
const char *rs_choices(const rs_packer *p, const char *const *names, uint32_t count);
/* Adds a file, and releases the writer. */
void rs_add_json(const rs_packer *p, rs_output_pack *pack, const char *path, rs_writer *json);

typedef struct {
  rs_packer *packer;
  const char *name; /* Below the rig's id. Those in zzz/ are private. */
  rs_writer text;
  uint32_t line_start;
  uint32_t commands;
} rs_mcfunction;

rs_mcfunction rs_begin_function(rs_packer *p, const char *format, ...) RS_PRINTF(2);
/* Adds to the line in hand; rs_line then ends it. */
void rs_put(rs_mcfunction *f, const char *format, ...) RS_PRINTF(2);
void rs_line(rs_mcfunction *f, const char *format, ...) RS_PRINTF(2);
void rs_put_matrix(rs_mcfunction *f, const rs_node_state *state);
/* Ten-thousandths, as a decimal. */
rs_short_text rs_decimal(int32_t number);
/* Adds it to the pack, and returns how many commands it has. */
uint32_t rs_end_function(rs_mcfunction *f);
/* Returns one command that does what `f` does, or NULL. Only for several is it added, and they to `cost`. */
const char *rs_end_as_command(rs_mcfunction *f, uint32_t *cost);
/* Adds lines that tell the players why a call of the public function `name` has failed, and that fail. */
void rs_complain(rs_mcfunction *f, const char *name, const char *complaint);

/* Makes an author's commands a function, and returns the command that calls it; NULL when there are none. */
const char *rs_authored(rs_packer *p, const char *name, rs_command_text commands);

/* Writes lines for some frames, which ascend. Returns the most commands that they run. */
typedef uint32_t rs_frames_writer(rs_mcfunction *f, const uint32_t *frames, uint32_t count, void *context);
/* Has `f` go to the lines for the frame in the score #last, through a tree of functions below `folder`. The lines of
 * a few frames share a leaf, which also gets the frames up to the next leaf. Returns the most commands on the way. */
uint32_t rs_dispatch(rs_mcfunction *f, const char *folder, rs_indexes frames, rs_frames_writer *write, void *context);

/* ---- Reaching nodes: nodes.c ---- */

/* NULL for a node without an entity. */
const char *rs_entity_type(const rs_packer *p, uint32_t node);
/* Whether there are entities that do not ride the root. */
bool rs_has_loose_entities(const rs_packer *p);
/* These return subcommands that lead from the root to entities of its rig. They may add a line to `f` first. */
const char *rs_select(rs_mcfunction *f, uint32_t node);
const char *rs_select_displays(rs_mcfunction *f, const char *tag);
const char *rs_select_loose(rs_mcfunction *f, const char *filter);
enum { RS_RUN_AT_COST = 4 + RS_PLACEMENT_NUMBERS };
/* Adds lines that run a command, which has no quotes, where a placed node is now. Returns what that costs. */
uint32_t rs_run_at(rs_mcfunction *f, uint32_t node, const char *command);
/* The same, but as and at its entity if it has one. */
uint32_t rs_run_on(rs_mcfunction *f, uint32_t node, const char *command);
/* Adds lines that run commands[i], unless it is NULL, as the i-th display. Unless `condition` is NULL, a group is only
 * visited if that holds, with the group's number after it. Returns the commands that the groups run. */
uint32_t rs_run_on_displays(rs_mcfunction *f, const char *const *commands, const char *condition);

/* ---- Poses: poses.c ---- */

extern const char *const rs_placement_names[RS_PLACEMENT_NUMBERS];

/* Adds lines that merge the chosen nodes of a frame (NULL: all) into the pose. `condition` begins each line. */
void rs_merge_pose(rs_mcfunction *f, const char *condition, const rs_transformation *frame, const bool *chosen);
/* The commands that it takes to write those nodes. */
uint32_t rs_write_cost(const rs_packer *p, const bool *chosen);
/* A command that moves its entity to where it is run, and has clients see its rotation exactly. */
const char *rs_exact_teleport(rs_packer *p);
/* The commands that a call of a placed node's `place` takes, with the call. */
uint32_t rs_place_cost(const rs_packer *p, uint32_t node);
void rs_pack_poses(rs_packer *p);

/* ---- The other parts, each in a file of its name ---- */

void rs_pack_models(rs_packer *p, const rs_map *images);
void rs_pack_looks(rs_packer *p);
void rs_pack_playback(rs_packer *p);
void rs_pack_ticking(rs_packer *p);
void rs_pack_summon(rs_packer *p);
void rs_pack_access(rs_packer *p);

/* frames.c. Each writes one private function of an animation, and returns the most commands that it runs. */
uint32_t rs_pack_frames(rs_packer *p, uint32_t animation);
/* 0, with no function, when the animation has no effects. `costs` gets what each frame's effects add. */
uint32_t rs_pack_effects(rs_packer *p, uint32_t animation, uint32_t *costs);

/* ticking.c. Whether the rig has a marker that stays where the root was. */
bool rs_needs_marker(const rs_packer *p);

/* tags.c. `display` is the node's index among the displays, or RS_NO_INDEX. */
void rs_put_root_tags(rs_mcfunction *f);
void rs_put_node_tags(rs_mcfunction *f, uint32_t node, uint32_t display);

/* looks.c. The name of the public function that makes a choice. */
const char *rs_slot_function(const rs_packer *p, rs_slot_choice choice);
/* Adds the NBT that gives a new display its look, each member with a comma before it. */
void rs_put_look(rs_mcfunction *f, uint32_t node);

/* textures.c. Adds the image of a texture that is shown, and returns its id in the game. */
const char *rs_pack_texture(rs_packer *p, const rs_map *images, uint32_t texture);

#endif
