/* Compiles what timelines and states set off. */
#include "bedrock/simulator/builder.h"

/* Editors round a time and the length to different numbers of digits. */
enum { ROUNDING = 1000 };

/* A float cannot hold 100.05, so a time that is as near to a whole millisecond as a float can be is taken for that. */
rs_micros rs_micros_of(float seconds) {
  double wide = (double)rs_clamp(seconds, -1e9F, 1e9F);
  double half = wide < 0 ? -0.5 : 0.5;
  rs_micros millis = (rs_micros)(wide * 1000 + half);
  return (float)((double)millis / 1000) == seconds ? millis * 1000 : (rs_micros)(wide * RS_MICROS_PER_SECOND + half);
}

static rs_str next_word(rs_str *rest) {
  *rest = rs_str_trim(*rest);
  return rs_str_split(rest, ' ');
}

static void name_event(const rs_builder *b, rs_cue *cue, rs_str name) {
  cue->event_name = rs_str_trim(name);
  cue->event = rs_map_get(&b->behavior->events, cue->event_name);
}

static rs_str unquoted(rs_str name) {
  name = rs_str_trim(name);
  bool quoted = name.length > 2 && name.text[0] == '"' && name.text[name.length - 1] == '"';
  return quoted ? rs_str_slice(name, 1, name.length - 1) : name;
}

static void name_tag(const rs_builder *b, rs_cue *cue, rs_str rest) {
  rs_str action = next_word(&rest);
  rs_str tag = unquoted(rest);
  cue->adds_tag = rs_str_is(action, "add");
  if (tag.length == 0 || (!cue->adds_tag && !rs_str_is(action, "remove"))) return;
  cue->tag_filter = rs_filter_input(b->arena, rs_str_join(b->scratch, rs_str_of("has_tag "), tag));
}

void rs_follow_command(const rs_builder *b, rs_cue *cue) {
  rs_str rest = rs_str_without_prefix(rs_str_trim(cue->text), "/");
  rs_str command = next_word(&rest);
  if (rs_str_equal_any_case(command, rs_str_of("event")) && rs_str_is(next_word(&rest), "entity") &&
      rs_str_is(next_word(&rest), "@s")) {
    name_event(b, cue, unquoted(rest));
  } else if (rs_str_equal_any_case(command, rs_str_of("tag")) && rs_str_is(next_word(&rest), "@s")) {
    name_tag(b, cue, rest);
  }
  cue->opaque = cue->event_name.length + cue->tag_filter.length == 0 && !rs_only_shows(cue->text);
}

static rs_str effect_id(const rs_entity *entity, const rs_entry *entry) {
  const rs_names *names = entry->kind == RS_ENTRY_SOUND ? &entity->sounds : &entity->particles;
  const rs_json *id = rs_map_get(&names->members, entry->text);
  if (!id && entry->kind == RS_ENTRY_PARTICLE) id = rs_map_get(&entity->emitters.members, entry->text);
  return rs_json_text(rs_json_is(id, RS_JSON_OBJECT) ? rs_json_get(id, "effect") : id);
}

static void build_cue(rs_builder *b, const rs_definition *owner, const rs_entry *entry, rs_cue *cue) {
  cue->kind = entry->kind;
  cue->text = rs_kept(b, rs_entry_text(entry));
  cue->origin = rs_origin_in(b, owner, entry->span);
  if (entry->kind == RS_ENTRY_MOLANG) {
    rs_build_script(b, owner, (rs_formula){.expression = entry->expression}, 0, &cue->script);
  } else if (entry->kind == RS_ENTRY_COMMAND) {
    rs_follow_command(b, cue);
  } else if (entry->kind == RS_ENTRY_EVENT) {
    rs_str name = cue->text;
    next_word(&name);
    name_event(b, cue, name);
  } else if (entry->kind == RS_ENTRY_REFUSED) {
    cue->complaint = b->actor->complaints++;
  } else {
    cue->id = rs_kept(b, effect_id(b->entity->entity, entry));
  }
}

rs_cues rs_build_cues(rs_builder *b, const rs_definition *owner, rs_entries entries) {
  rs_cue *cues = RS_NEW_ARRAY(b->arena, rs_cue, entries.count);
  if (!cues) return (rs_cues){0};
  for (uint32_t i = 0; i < entries.count; i++) build_cue(b, owner, &entries.items[i], &cues[i]);
  return (rs_cues){cues, entries.count};
}

typedef struct {
  rs_micros time;
  const rs_entry *entry;
} timed_entry;

static int by_time(const void *a, const void *b) {
  const timed_entry *first = a;
  const timed_entry *second = b;
  int order = RS_ORDER(first->time, second->time);
  return order ? order : RS_ORDER(first->entry->span.start, second->entry->span.start);
}

static int list_of(rs_entry_kind kind) {
  return kind == RS_ENTRY_PARTICLE ? RS_PARTICLE_CUES : kind == RS_ENTRY_SOUND ? RS_SOUND_CUES : RS_TIMELINE_CUES;
}

void rs_build_timeline(rs_builder *b, const rs_definition *owner, rs_animation *animation) {
  const rs_clip_source *source = owner->clip;
  RS_LIST(timed_entry) lists[RS_CUE_LISTS] = {0};
  for (uint32_t i = 0; i < source->events.count; i++) {
    const rs_event *event = &source->events.items[i];
    rs_micros time = rs_micros_of(event->time);
    if (time > animation->length + ROUNDING) continue;
    for (uint32_t k = 0; k < event->entries.count; k++) {
      timed_entry timed = {time < animation->length ? time : animation->length, &event->entries.items[k]};
      int list = list_of(timed.entry->kind);
      RS_PUSH(b->scratch, &lists[list], timed);
    }
  }
  for (int list = 0; list < RS_CUE_LISTS; list++) {
    rs_cue *cues = RS_NEW_ARRAY(b->arena, rs_cue, lists[list].count);
    if (!cues) return;
    RS_SORT(&lists[list], by_time);
    for (uint32_t i = 0; i < lists[list].count; i++) {
      cues[i].time = lists[list].items[i].time;
      build_cue(b, owner, lists[list].items[i].entry, &cues[i]);
    }
    animation->cues[list] = (rs_cues){cues, lists[list].count};
    animation->has_cues |= lists[list].count > 0;
  }
}
