/* Rigsmith's core: checks, plays and exports Bedrock packs, Punchy! Moves packs and Animated Java rigs.
 *
 * The core does no I/O and keeps no state outside an engine. An engine is used by one thread at a time; separate
 * engines are independent. No call keeps a pointer that it was given. All text is UTF-8.
 *
 * Projects, clips and expressions live inside their engine and are named by handles. A stale or wrong handle is an
 * error, never undefined behaviour, so a binding can pass on whatever its caller gives it. */
#ifndef RIGSMITH_H
#define RIGSMITH_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct rs_engine rs_engine;
typedef int32_t rs_handle;

/* Zero or more on success (a handle, where the call makes one). Negative on failure, and then the reply is
 * {"message", "help"?, "diagnostics"?}, with "content": true for RS_BAD_CONTENT. */
typedef int32_t rs_status;
enum {
  RS_OK = 0,
  RS_BAD_CALL = -1,    /* The caller is at fault: an unknown name, a stale handle, a wrong option. */
  RS_BAD_CONTENT = -2, /* The content is at fault: Molang that does not compile, or that never ends. */
  RS_NO_MEMORY = -3,   /* The engine and its handles stay usable. */
};

/* Zeroed options mean defaults. */
typedef struct {
  void *(*allocate)(void *context, size_t size); /* NULL: malloc */
  void (*release)(void *context, void *block);   /* NULL: free */
  void *context;
  size_t max_memory_bytes; /* 0: 2 GiB */
  size_t max_file_bytes;   /* 0: 256 MiB, which is also the most */
  uint32_t max_steps;      /* Per Molang evaluation, across nested loops. 0: one million */
} rs_options;

/* `options` may be NULL. Returns NULL when there is no memory. */
rs_engine *rs_engine_create(const rs_options *options);
/* Also releases everything that the engine's handles name. */
void rs_engine_destroy(rs_engine *engine);

/* The JSON that the last call answered with. The engine owns it until the next call. */
const char *rs_reply(const rs_engine *engine);
uint32_t rs_reply_length(const rs_engine *engine);

/* Releases a project, clip or expression. */
rs_status rs_release(rs_engine *engine, rs_handle handle);

/* Replies with the rule table: [{"name", "severity", "summary"}]. */
rs_status rs_list_rules(rs_engine *engine);
/* Replies with the line of `candidates` that `word` is most likely a misspelling of, or null. */
rs_status rs_nearest(rs_engine *engine, const char *word, const char *candidates);

/* ---- Projects ---- */

rs_status rs_project_open(rs_engine *engine);
enum {
  RS_FILE_NAMED = 1,       /* The user pointed at it, so it is reported when broken even if it looks unrelated. */
  RS_FILE_UNREADABLE = 2,  /* Its bytes could not be had, and `data` says why. */
  RS_FILE_CONTEXT = 4,     /* Others may refer to it, but it is not reported on, and its clips are not offered. */
  RS_FILE_BACKSLASHED = 8, /* Its archive has backslashes in its name. */
};
/* Adds a file, or replaces the one at the same path. Findings name it by `path`. `location`, unless empty, takes the
 * place of `path` in finding the file's pack. Both use "/". Packs in a higher `layer` override those below. */
rs_status rs_project_put(rs_engine *engine, rs_handle project, const char *path, const char *location, uint32_t layer,
                         uint32_t flags, const uint8_t *data, uint32_t size);
rs_status rs_project_remove(rs_engine *engine, rs_handle project, const char *path);
/* Replies {"files", "diagnostics", "accepted"?, "verdicts"?}. Only files that have changed are read again. */
rs_status rs_project_check(rs_engine *engine, rs_handle project);
/* Replies {"packs", "ignored", "diagnostics"}: what the project's files named rigsmith.json say about the files to
 * read. Every call on a project heeds those that it holds, and a check also those named rigsmith.baseline.json. */
rs_status rs_project_configuration(rs_engine *engine, rs_handle project);
/* Replies [{"file", "accepted", "text"}]: each of the project's baselines, written anew to accept what a check finds.
 */
rs_status rs_project_baselines(rs_engine *engine, rs_handle project);
/* Replies with the JSON Schema of rigsmith.json. */
rs_status rs_configuration_schema(rs_engine *engine);
/* Replies with the findings of every file that cannot be read. Calls other than a check give only those that may bear
 * on their answers. */
rs_status rs_project_broken(rs_engine *engine, rs_handle project);
/* Replies with the names of the clips that can be sampled. */
rs_status rs_project_clips(rs_engine *engine, rs_handle project);

/* ---- Rigs ---- */

/* Replies with the rigs that can be read: [{"file", "id", "minecraft", "nodes", "animations", "variants",
 * "textureSlots", "uuids"}]. */
rs_status rs_project_rigs(rs_engine *engine, rs_handle project);
/* Bakes the rig at `path`, or the only one if that is empty: one animation, or all if `animation` is empty. `inputs` is
 * empty, or a JSON object that gives values to queries and variables. Replies {"file", "animations", "diagnostics"}. */
rs_status rs_project_bake(rs_engine *engine, rs_handle project, const char *path, const char *animation,
                          const char *inputs, uint32_t seed);
/* Replies with the textures that an editor shows on a frame of an animation: {BONE: {"textures": {SLOT: TEXTURE}}}. */
rs_status rs_project_look(rs_engine *engine, rs_handle project, const char *path, const char *animation,
                          uint32_t frame);
/* Replies {"easings", "minecraft"}: what a keyframe and a data pack can be set to. */
rs_status rs_rig_reference(rs_engine *engine);
/* Replies with how far a segment has got at a `progress` from 0 to 1. An `argument` of NaN is the easing's default. */
rs_status rs_rig_ease(rs_engine *engine, const char *easing, double argument, double progress);

/* ---- Clips and expressions ---- */

/* Compiles a clip. It does not depend on the project afterwards. An empty `dialect` is found from the clip's file.
 * `length`, unless 0, is for a clip that has none. */
rs_status rs_clip_open(rs_engine *engine, rs_handle project, const char *name, const char *dialect, double length,
                       uint32_t seed);
/* Compiles Molang under the rules of `engine_version` ("1.18.10"; empty for the newest). */
rs_status rs_expression_open(rs_engine *engine, const char *text, const char *engine_version, uint32_t seed);
/* Replies {"inputs", "diagnostics"}, and for a clip also {"name", "dialect", "length", "loop", "moves", "bones"}. */
rs_status rs_describe(rs_engine *engine, rs_handle subject);

/* Returns the number by which bindings name an input such as "q.property('demo:mood')". */
rs_status rs_input(rs_engine *engine, rs_handle subject, const char *name);
/* Returns the bits that stand for a Molang string as a binding's value. */
rs_status rs_string_bits(rs_engine *engine, rs_handle subject, const char *text);

typedef struct {
  uint32_t input;  /* From rs_input. */
  uint32_t column; /* 0: `value` holds for every row. Otherwise the rows are in columns[column - 1]. */
  uint32_t value;  /* The bits of a float, or the result of rs_string_bits. */
} rs_binding;

/* Everything that one run is given. Each run starts with no variable set but these. */
typedef struct {
  const rs_binding *bindings;
  uint32_t binding_count;
  const float *const *columns; /* Each holds one value for every row of the run. */
  uint32_t column_count;
} rs_inputs;

/* Returns the value of an expression. NaN means that the reply holds the outcome: a string, or a failure. */
double rs_evaluate(rs_engine *engine, rs_handle expression, const rs_inputs *inputs);
/* Evaluates `count` rows, in order: a variable that one row sets is seen by the next. A string result is 0. */
rs_status rs_evaluate_batch(rs_engine *engine, rs_handle expression, const rs_inputs *inputs, float *results,
                            uint32_t count);
/* Writes [time][bone][position, rotation, scale][x, y, z]. `pose_floats` is the size of `poses`. */
rs_status rs_sample(rs_engine *engine, rs_handle clip, const rs_inputs *inputs, const float *times, uint32_t count,
                    float *poses, uint32_t pose_floats);
/* Replies with what the last run met: [{"kind", "message"}]. */
rs_status rs_notices(rs_engine *engine, rs_handle subject);

/* ---- Simulations ---- */

/* Replies with the controls that hold for all that each player plays: [{"name", "inputs", "actions"}]. */
rs_status rs_list_players(rs_engine *engine);
/* Replies with what can be simulated: [{"entity", "player", "side"?}]. */
rs_status rs_project_playables(rs_engine *engine, rs_handle project);
/* Replies with a controller's states and transitions. An empty `controller` is the only one, and an empty `side` any.
 */
rs_status rs_project_graph(rs_engine *engine, rs_handle project, const char *controller, const char *side);

enum { RS_KEEP_TRACE = 1 }; /* Without it there are no events, and stepping allocates nothing. */
#define RS_EVERY_INSTANCE UINT32_MAX

/* Compiles an entity for `instances` that each have their own state. It does not depend on the project afterwards.
 * An empty `entity` is the only one, and an empty `side` is the server if there is one. */
rs_status rs_simulation_open(rs_engine *engine, rs_handle project, const char *entity, const char *side, uint32_t seed,
                             uint32_t instances, uint32_t flags);
/* Replies {"entity", "player", "side"?, "seed", "instances", "bones", "inputs", "actions", "diagnostics", "graphs"?}.
 */
rs_status rs_simulation_describe(rs_engine *engine, rs_handle simulation);

/* These four return the ticks done so far. After RS_NO_MEMORY from one of them, the simulation can only be released.
 * The first three take effect before the next tick. */
rs_status rs_simulation_set_number(rs_engine *engine, rs_handle simulation, uint32_t instance, const char *name,
                                   double value);
rs_status rs_simulation_set_text(rs_engine *engine, rs_handle simulation, uint32_t instance, const char *name,
                                 const char *value);
rs_status rs_simulation_do(rs_engine *engine, rs_handle simulation, uint32_t instance, const char *action);
rs_status rs_simulation_step(rs_engine *engine, rs_handle simulation, uint32_t ticks);

/* Writes [instance][bone][position, rotation, scale][x, y, z]. `pose_floats` is the size of `poses`. */
rs_status rs_simulation_pose(rs_engine *engine, rs_handle simulation, uint32_t instance, float *poses,
                             uint32_t pose_floats);
/* Returns the index of the pose's bone that moves a model's bone of this name; if none does, the number of bones. */
rs_status rs_simulation_find_bone(rs_engine *engine, rs_handle simulation, const char *name);
/* Replies with the states and clips of one instance: [{"kind", "lane", "name", "time", "weight"}]. */
rs_status rs_simulation_playing(rs_engine *engine, rs_handle simulation, uint32_t instance);
/* Of one instance of a rig, replies {"removed", "tween", "animations", "nodes"}; of a Moves pack, {"mainHand",
 * "offHand", "values"}. */
rs_status rs_simulation_state(rs_engine *engine, rs_handle simulation, uint32_t instance);
/* Replies with the events from the index `first` on. */
rs_status rs_simulation_events(rs_engine *engine, rs_handle simulation, uint32_t first);
/* Replies {"steps", "stretches", "coverage", "notices"}. */
rs_status rs_simulation_summary(rs_engine *engine, rs_handle simulation);
/* Replies with the run so far as a scenario that it passes, but for "packs". */
rs_status rs_simulation_scenario(rs_engine *engine, rs_handle simulation);

/* ---- Scenarios ----
 * Each is the file at `path` of the project `holder`. A mistake in it is one of the "diagnostics", and no failure. */

/* Replies {"plan"?, "diagnostics"}. The plan is the scenario without its expectations; an error leaves none. */
rs_status rs_scenario_describe(rs_engine *engine, rs_handle holder, const char *path);
/* Plays it on the packs in `project`, and replies {"diagnostics"}; if it could be played, also with "expectations",
 * "misses", "coverage", "errorEvents", "packErrors" and "notices". */
rs_status rs_scenario_test(rs_engine *engine, rs_handle holder, const char *path, rs_handle project);
/* Replies {"diagnostics"}, with one that says why the pack at `index` of its "packs" could not be read. */
rs_status rs_scenario_blame_pack(rs_engine *engine, rs_handle holder, const char *path, uint32_t index,
                                 const char *message, const char *help);

/* ---- Punchy! Moves ----
 * `options` and `inputs` are JSON objects, or empty. js/moves.ts describes them, and the replies. */

/* Replies with the tables of keys, item groups, expression names and bones. */
rs_status rs_moves_reference(rs_engine *engine);
/* Replies with the JSON Schema of a compat file. */
rs_status rs_moves_schema(rs_engine *engine);
/* Works out an expression of a compat file, and replies {"value", "unused", "diagnostics"}. */
rs_status rs_moves_eval(rs_engine *engine, const char *text, const char *inputs, uint32_t seed);
/* Replies {"text", "changed", "diagnostics"} for the one file of the project `holder`. */
rs_status rs_moves_migrate(rs_engine *engine, rs_handle holder);
/* Replies with the text of that one file after an edit of a field. js/compat.ts describes edits and forms. */
rs_status rs_moves_edit(rs_engine *engine, rs_handle holder, const char *edit);
/* Replies with the form of the compat file at `path`. `options` has the "page". */
rs_status rs_project_compat_form(rs_engine *engine, rs_handle project, const char *path, const char *options);
/* Replies with what the project's packs play for the option "action", or without it for every action. */
rs_status rs_project_explain(rs_engine *engine, rs_handle project, const char *options);

/* ---- Exports ----
 * A call that makes an export returns its handle, and replies {"files": [{"path", "size"}], "diagnostics", "report"}:
 * the files that an empty folder would get. An export does not depend on its project afterwards. */

enum { RS_STANDALONE = 1 }; /* The map has no pack of Animated Java's, so its one global function is written too. */
/* Exports the project's rigs as "datapack/" and "resourcepack/". An empty `minecraft` or `id` is the rigs' own, and
 * `inputs` is as for a bake. The report is {"minecraft", "rigs"}. */
rs_status rs_export_datapack(rs_engine *engine, rs_handle project, const char *minecraft, const char *id,
                             const char *inputs, uint32_t seed, uint32_t flags);
/* Replies with the paths of the PNG files that its rigs refer to and do not hold. That export looks for them among the
 * project's files. */
rs_status rs_project_images(rs_engine *engine, rs_handle project);
/* Makes the Bedrock animation file `name` of the project's rigs. It takes the clips of animation files too, where those
 * were named or there is no rig. A `tolerance` of 0 is 0.1. `inputs` is as for rs_project_bake. */
rs_status rs_export_bedrock(rs_engine *engine, rs_handle project, const char *name, double tolerance,
                            const char *inputs, uint32_t seed);

/* Makes a Moves pack of the project's clips. The project `holder` has a compat file to put into it, or no file. */
rs_status rs_export_moves(rs_engine *engine, rs_handle project, rs_handle holder, const char *options,
                          const char *inputs, uint32_t seed);

/* Copies the bytes of the files that the export last replied with, one after the other. */
rs_status rs_export_read(rs_engine *engine, rs_handle exported, uint8_t *bytes, uint32_t size);
/* `folder` is a project that holds files of the folder to be written, each with its path in that folder as its
 * location. Replies with the paths that belong there if they exist. Ask again once they are in, until none is new. */
rs_status rs_export_reads(rs_engine *engine, rs_handle exported, rs_handle folder);
/* Replies {"written": [{"path", "size"}], "removed", "unchanged", "notices"}: what has to happen to that folder. A file
 * of the author's that is in the way is RS_BAD_CONTENT, or, if `force` is not 0, is kept under another name. */
rs_status rs_export_changes(rs_engine *engine, rs_handle exported, rs_handle folder, uint32_t force);

#ifdef __cplusplus
}
#endif

#endif
