/* Behavior entities, client entities and attachables, as far as they concern animation. */
#ifndef RS_BEDROCK_ENTITY_H
#define RS_BEDROCK_ENTITY_H

#include "base/map.h"
#include "bedrock/controller.h"

typedef enum { RS_SERVER_ENTITY, RS_CLIENT_ENTITY, RS_ATTACHABLE } rs_entity_kind;

/* An object whose keys other files refer to. */
typedef struct {
  const rs_json *json; /* May be NULL. */
  rs_map members;
  bool misread; /* It is there but has been reported, so what it holds is unknown. */
} rs_names;

typedef struct {
  rs_entity_kind kind;
  rs_str id;
  rs_span span;
  rs_str min_engine_version;
  rs_names animations; /* Short names, with ids as their values. */
  rs_names sounds;
  rs_names particles;
  rs_names emitters;
  rs_names events;
  rs_names properties;
  const rs_json *geometries;
  RS_LIST(const rs_json *) old_controllers; /* Of "animation_controllers": each has an id as its value. */
  const rs_expression *initialize;
  const rs_expression *pre_animation;
  rs_plays animate;
  rs_formula keeps_bones;   /* Whether all of it goes on off screen, */
  rs_formula keeps_effects; /* or all but its bones. */
  const rs_json *body;      /* What holds its description, its components and its events. */
  bool misread;             /* A part of it has been reported, so it may have been meant to play or set more. */
  bool stands_in;           /* No file has it: see stand_in.h. */
  rs_mentions mentions;
  rs_mentions parent_mentions; /* Of parent_setup, which runs on whoever holds an attachable. */
} rs_entity;

extern const char *const rs_entity_keys[3]; /* "minecraft:entity" and so on, by kind. */

/* Whether it may have bones that none of its geometries lists. */
bool rs_has_hidden_bones(const rs_entity *entity);

/* NULL when the file has no description that can be read. */
const rs_entity *rs_read_entity_file(rs_reader reader, const rs_json *root, rs_entity_kind kind);

#endif
