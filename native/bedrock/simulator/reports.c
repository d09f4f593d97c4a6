/* Runs cues, and turns them and the faults of Molang into events. */
#include "bedrock/simulator/instance.h"

enum { FAULT_KINDS = RS_FAULT_ENDLESS + 1 };

/* The actor's own come first, then one for each variable, then those of each program. */
uint32_t rs_count_complaints(const rs_actor *actor) {
  return actor->complaints + actor->scope.slots.count + actor->scope.program_count * FAULT_KINDS;
}

bool rs_first_complaint(rs_instance *in, uint32_t number) {
  bool first = !in->complained[number];
  in->complained[number] = true;
  return first;
}

rs_datum rs_datum_of(const rs_instance *in, float value) {
  rs_str text;
  return rs_machine_text(&in->machine, value, &text) ? rs_text_datum(text)
                                                     : rs_number_datum(rs_is_finite(value) ? value : 0);
}

bool rs_tell(rs_instance *in, const char *kind, rs_origin origin, rs_str text, const rs_cause *cause) {
  rs_trace *trace = rs_trace_of(in);
  if (!rs_emit(trace, kind, origin)) return false;
  rs_with_text(trace, "text", text);
  if (cause) rs_with_text(trace, cause->field, cause->id);
  if (cause && cause->state) rs_with_text(trace, "state", cause->state->name);
  return true;
}

/* ---- Faults ---- */

static rs_origin origin_of(const rs_site *site, rs_fault fault) {
  rs_origin origin = site->origin;
  for (uint32_t i = 0; i < site->later_lines.count && site->later_lines.items[i].offset <= fault.offset; i++) {
    origin.line = site->later_lines.items[i].line;
  }
  if (fault.kind == RS_FAULT_FLAW) origin.line = site->flaw_line;
  return origin;
}

static rs_str fault_text(rs_instance *in, const rs_site *site, rs_fault fault) {
  rs_arena *arena = &rs_trace_of(in)->arena;
  switch (fault.kind) {
    case RS_FAULT_FLAW: return site->flaw;
    case RS_FAULT_UNSET:
      return rs_str_format(arena, "%.*s is read before it is set",
                           RS_SHOW(in->actor->scope.slots.items[fault.slot]->name));
    case RS_FAULT_NOT_FINITE: return rs_str_format(arena, "\"%.*s\" is infinite or not a number", RS_SHOW(site->text));
    default:
      return rs_str_format(arena, "Endless Molang was stopped at the limit of %u steps: \"%.*s\"",
                           (unsigned)in->machine.max_steps, RS_SHOW(site->text));
  }
}

void rs_report_fault(void *instance, rs_fault fault) {
  static const char *const OUTCOMES[FAULT_KINDS] = {
      [RS_FAULT_FLAW] = "what cannot be run counts as 0 here",
      [RS_FAULT_UNSET] = "it counts as 0 here; the game logs an error, and may skip the rest of the expression",
      [RS_FAULT_NOT_FINITE] = "it counts as 0 here",
      [RS_FAULT_ENDLESS] = "it would freeze the game; from here on it ends at its first loop",
  };
  rs_instance *in = instance;
  const rs_actor *actor = in->actor;
  bool unset = fault.kind == RS_FAULT_UNSET;
  if (!rs_trace_of(in)->kept || (unset && in->lenient)) return;
  uint32_t number = unset ? fault.slot : actor->scope.slots.count + fault.program * FAULT_KINDS + fault.kind;
  if (!rs_first_complaint(in, actor->complaints + number)) return;
  const rs_site *site = &actor->sites[fault.program];
  if (rs_tell(in, "error", origin_of(site, fault), fault_text(in, site, fault), NULL)) {
    rs_with_why(rs_trace_of(in), "%s", OUTCOMES[fault.kind]);
  }
}

/* ---- Cues ---- */

void rs_tell_cue(rs_instance *in, const rs_cue *cue, const rs_cause *cause) {
  static const char *const KINDS[] = {
      [RS_ENTRY_COMMAND] = "command", [RS_ENTRY_EVENT] = "event", [RS_ENTRY_MOLANG] = "molang",
      [RS_ENTRY_TEXT] = "skipped",    [RS_ENTRY_SOUND] = "sound", [RS_ENTRY_PARTICLE] = "particle",
  };
  rs_trace *trace = rs_trace_of(in);
  if (!rs_tell(in, KINDS[cue->kind], cue->origin, cue->text, cause)) return;
  if (cue->id.length > 0) rs_with_text(trace, "id", cue->id);
  const char *caveat = cue->opaque ? "; its effect is not simulated" : "";
  if (cause->moment) {
    rs_with_why(trace, "%s%s", cause->moment, caveat);
  } else {
    rs_with_why(trace, "the clock reached %s s%s", rs_number_text(rs_seconds_of(cue->time)).text, caveat);
  }
}

/* A loose file has no side, so its commands and events were not refused when it was read. */
static bool is_for_server(const rs_cue *cue) {
  if (cue->kind != RS_ENTRY_REFUSED) return cue->kind == RS_ENTRY_COMMAND || cue->kind == RS_ENTRY_EVENT;
  rs_str text = rs_str_trim(cue->text);
  return rs_str_has_prefix(text, "/") || rs_str_has_prefix(text, "@");
}

void rs_fire(rs_instance *in, const rs_cue *cue, const rs_cause *cause) {
  if (in->actor->client && is_for_server(cue)) {
    if (rs_tell(in, "skipped", cue->origin, cue->text, cause)) rs_with_why(rs_trace_of(in), "only the server runs it");
    return;
  }
  if (cue->kind == RS_ENTRY_REFUSED) {
    if (rs_first_complaint(in, cue->complaint) && rs_tell(in, "error", cue->origin, cue->text, NULL)) {
      rs_with_why(rs_trace_of(in), "this is neither a /command, nor an \"@s event\", nor Molang, so nothing happens");
    }
    return;
  }
  rs_tell_cue(in, cue, cause);
  if (cue->kind == RS_ENTRY_MOLANG) rs_evaluate_script(in, &cue->script);
  if (cue->tag_filter.length > 0) rs_change_tag(in, cue);
  if (cue->event_name.length > 0) rs_send_event(in, cue);
}
