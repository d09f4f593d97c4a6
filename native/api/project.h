/* A project's files, and what it asks of each format. Private to this folder. */
#ifndef RS_API_PROJECT_H
#define RS_API_PROJECT_H

#include "api/engine.h"
#include "bedrock/document.h"
#include "clip/curves.h"
#include "config/baseline.h"
#include "play/player.h"

typedef struct rs_format rs_format;
typedef struct rs_configuration rs_configuration;
typedef struct rs_saved_pack rs_saved_pack;

typedef struct {
  rs_document document;    /* First, and so is its rs_file. The rest of it is Bedrock's reading. */
  const rs_format *format; /* NULL until it is first needed. */
  void *reading;           /* What another format made of the file, in `arena`. Kept until the file changes. */
  rs_arena arena;
  size_t size;
  bool came_along; /* It was given as context. The rest is what rs_configure makes of it. */
  bool ignored;    /* That makes it context too, */
  bool left_out;   /* or as if it were not there. */
  rs_baseline *baseline;
  bool is_pack;        /* A Blockbench project that is read as the Moves pack of its bindings. */
  rs_saved_pack *pack; /* That pack, in `arena`, once it has been needed. */
} rs_project_file;
typedef RS_LIST(rs_project_file *) rs_project_files;
typedef RS_LIST(const rs_file *) rs_broken_files;

typedef struct {
  rs_object object;
  rs_arena arena;
  rs_project_files files;
  rs_map indexes;                  /* From a path to one more than its index in `files`; 0 once it is removed. */
  rs_configuration *configuration; /* NULL without a rigsmith.json or a baseline. */
  rs_arena configured;             /* Holds that. */
  bool is_configured;
  rs_map clips_by_name; /* Of the topmost rs_found_clips. Empty until one is asked for, and after each change. */
  rs_broken_files broken_clip_files; /* From the same survey. */
  rs_arena catalogue;                /* Holds those. */
  uint64_t editions;                 /* How many files have been put. */
} rs_project;

typedef struct rs_found_clip rs_found_clip;
struct rs_found_clip {
  const rs_file *file;
  const rs_clip_source *source;
  const rs_dialect *dialect; /* NULL for a clip that is not from an animation file. */
  rs_molang_context molang;
  /* A clip without a dialect is read by its format, which knows it by `origin`. */
  const rs_clip_source *(*read)(const rs_found_clip *clip, const rs_bake_options *for_export, rs_sink *sink);
  const void *origin;
  bool poseless; /* Any other clip of its name is preferred. */
  bool optional; /* Within its layer, any other clip of its name is preferred. */
};
typedef RS_LIST(rs_found_clip) rs_found_clips;

/* Something that can be simulated. Of several with one name, the first that has the wanted side is taken. */
typedef struct {
  rs_str name;      /* What --entity calls it. */
  const char *side; /* "server" or "client"; NULL for what has no sides. */
  const void *source;
  const rs_format *format; /* Filled in by whoever asks for the list. */
} rs_playable;

/* What the game does with a file. */
typedef struct {
  const rs_file *file;
  const char *verdict;
} rs_verdict_row;

/* What the formats add to. It lasts for one call. */
typedef struct {
  rs_sink sink;
  uint32_t files;       /* Those that were asked about, and are related. */
  rs_found_clips clips; /* From the bottom of the stack to its top. */
  RS_LIST(rs_playable) playables;
  rs_str wanted; /* The name that is to be simulated. A format may offer more by name than it lists. */
  RS_LIST(rs_verdict_row) verdicts;
  /* Files that could hold what is listed, and cannot be read. */
  rs_broken_files broken;
} rs_survey;

struct rs_format {
  /* Whether a file is this format's, by itself. The first format that says so has it. */
  bool (*claims)(rs_file *file);
  /* Adds the findings and counts the files. */
  void (*check)(rs_survey *survey, rs_project_files files);
  /* Adds all its files that cannot be read. NULL where only a check reads them. */
  void (*list_broken)(rs_survey *survey, rs_project_files files);
  /* Adds the clips and the broken files. May be NULL. */
  void (*list_clips)(rs_survey *survey, rs_project_files files);

  /* These three are NULL in a format that has nothing to simulate. */
  const rs_player_type *player;
  /* Adds the playables and the broken files. */
  void (*list_playables)(rs_survey *survey, rs_project_files files);
  /* Opens a player for the `source` of one of those. NULL after rs_refuse, or when there is no memory. */
  void *(*open_player)(rs_stage *stage, const void *source);
};
extern const rs_format rs_bedrock_format;
extern const rs_format rs_config_format;
extern const rs_format rs_moves_format;
extern const rs_format rs_rig_format;
extern const rs_format rs_scenario_format;
extern const rs_format *const rs_formats[];
extern const size_t rs_format_count;

/* Begins a call. NULL, with a failure in the reply, unless `handle` names a project. */
rs_project *rs_begin_with_project(rs_engine *engine, rs_handle handle);
/* Ends such a call. What was read while memory was short may be incomplete, so it is forgotten. */
rs_status rs_end_with_project(rs_engine *engine, rs_project *project, rs_status status);

/* In no particular order, and in the engine's scratch. Among those of Moves are the projects with `is_pack`. */
rs_project_files rs_files_of(rs_engine *engine, rs_project *project, const rs_format *format);
/* Finds the Bedrock packs among a format's files. Gives what rs_arrange does. */
rs_documents rs_arrange_bedrock(rs_sink *sink, rs_project_files files);

/* Adds a file that has been asked about, and has turned out not to be JSON. */
void rs_list_if_broken(rs_survey *survey, const rs_file *file);
/* `kinds` has a bit for each rs_document_kind. A file whose kind is not known may be of any. */
bool rs_may_be_of(const rs_document *document, uint32_t kinds);

/* Each format's clips and broken files. */
rs_survey rs_survey_clips(rs_engine *engine, rs_project *project);
/* Adds the findings of each broken file that may have held `name`. */
void rs_append_likely_causes(rs_sink *sink, const rs_survey *survey, rs_str name);
/* Whether a broken file may have held a `name` that takes the place of the one in `holder`. */
bool rs_may_override(const rs_file *broken, const rs_file *holder, rs_str name);
/* Adds the findings of each broken file that may. */
void rs_append_overriding(rs_sink *sink, rs_broken_files broken, const rs_file *holder, rs_str name);
/* Adds the findings of each broken file, archive or folder that the user pointed at, but not those of `own`, which may
 * be NULL. What cannot be read does not show its kind, so it may have been meant for any command. */
void rs_append_named_strays(rs_sink *sink, rs_engine *engine, rs_project *project, const rs_format *own);
/* The nearest of `names`, which are not none, or else a few of them. `plural` says what they name. */
rs_str rs_help_with_name(rs_arena *scratch, rs_strs names, rs_str name, const char *plural);

/* The clips that no other of their name replaces. */
rs_found_clips rs_topmost_clips(rs_arena *scratch, rs_found_clips all);
/* The one of those with that name, or NULL. It lasts until the project changes. */
const rs_found_clip *rs_topmost_clip(rs_engine *engine, rs_project *project, rs_str name);
/* Finds the topmost clip of that name. On failure the reply says why, with the nearest name. */
rs_status rs_find_clip(rs_engine *engine, rs_project *project, rs_str name, rs_found_clip *found);
/* The clip as `dialect` reads it (NULL: its own), with its findings alone in `sink`. */
const rs_clip_source *rs_read_found_clip(rs_found_clip found, const rs_dialect *dialect, rs_sink *sink);
/* The same in its own dialect, but always in Bedrock's signs and with Bedrock's Molang, as an export needs it. NULL
 * when there is no memory, or with an error in `sink`. */
const rs_clip_source *rs_exportable_clip(rs_found_clip found, rs_bake_options options, rs_sink *sink);

#endif
