/* Runs a behavior entity's events. */
#include "bedrock/simulator/instance.h"

enum { DEEPEST = 512, MOST_RESPONSES = 10000 };

/* The events that are running, from the innermost. */
typedef struct running running;
struct running {
  const rs_behavior_event *event;
  const running *outer;
  uint32_t picks; /* Those that had been made when it began. */
};

/* All that one event sets off. */
typedef struct {
  rs_instance *in;
  const running *innermost;
  uint32_t depth;
  uint32_t responses;
  uint32_t picks; /* At random. */
  bool stopped;
} cascade;

static rs_cause cause_of(const cascade *c) {
  return (rs_cause){.field = "event", .id = c->innermost->event->name, .moment = "the event queued it"};
}

/* ---- Filters ---- */

typedef enum { FAILS, HOLDS, UNKNOWN } verdict;

/* `doubt` gets a test that the verdict depends on, if that is UNKNOWN. */
static verdict judge(const rs_instance *in, const rs_filter *filter, const rs_filter **doubt) {
  if (filter->kind == RS_TEST) {
    float value = in->machine.narrow[filter->place];
    *doubt = filter;
    return rs_is_unset(value) ? UNKNOWN : rs_fold(filter->comparison, value, filter->value, 0, 0) != 0;
  }
  verdict decisive = filter->kind == RS_ALL_OF ? FAILS : HOLDS;
  const rs_filter *first_doubt = NULL;
  for (const rs_filter *part = filter->first; part; part = part->next) {
    verdict own = judge(in, part, doubt);
    if (own == decisive) return filter->kind == RS_ANY_OF ? HOLDS : FAILS;
    if (own == UNKNOWN && !first_doubt) first_doubt = *doubt;
  }
  *doubt = first_doubt;
  return first_doubt ? UNKNOWN : filter->kind == RS_ANY_OF ? FAILS : HOLDS;
}

static bool holds(const cascade *c, const rs_response *response) {
  const rs_filter *doubt;
  return !response->filter || judge(c->in, response->filter, &doubt) == HOLDS;
}

/* The same, and reports a filter that cannot be known. */
static bool admits(const cascade *c, const rs_response *response) {
  const rs_filter *doubt = NULL;
  verdict own = response->filter ? judge(c->in, response->filter, &doubt) : HOLDS;
  rs_cause cause = cause_of(c);
  if (own == UNKNOWN && doubt && rs_tell(c->in, "skipped", doubt->origin, doubt->name, &cause)) {
    rs_with_why(rs_trace_of(c->in), "this filter is not simulated, so what it guards is left out; set it to 1 or 0");
  }
  return own == HOLDS;
}

/* ---- Triggers ---- */

static void respond(cascade *c, const rs_response *response);

/* Names the events from the last time that `event` began, in the order in which they trigger one another. */
static void stop(cascade *c, const rs_behavior_event *event, rs_origin origin) {
  enum { MOST_NAMED = 12 };
  rs_trace *trace = rs_trace_of(c->in);
  c->stopped = true;
  if (!rs_first_complaint(c->in, event->complaint) || !trace->kept) return;
  rs_str chain = event->name;
  const running *link = c->innermost;
  for (int named = 0; link && named < MOST_NAMED; named++, link = link->event == event ? NULL : link->outer) {
    chain = rs_str_format(&trace->arena, "%.*s -> %.*s", RS_SHOW(link->event->name), RS_WHOLE(chain));
  }
  rs_str text = rs_str_format(&trace->arena, "Events trigger one another without end: %.*s", RS_WHOLE(chain));
  if (rs_tell(c->in, "error", origin, text, NULL)) rs_with_why(trace, "they are stopped here, and not followed again");
}

/* Filters do not see what an event changes until it is over, so only chance can end one that triggers itself. */
static bool is_endless(const cascade *c, const rs_behavior_event *event) {
  const running *same = c->innermost;
  while (same && same->event != event) same = same->outer;
  if (same && (same->picks == c->picks || c->in->complained[event->complaint])) return true;
  return c->depth > DEEPEST || c->responses > MOST_RESPONSES;
}

static void run_event(cascade *c, const rs_cue *cue) {
  const rs_behavior_event *event = cue->event;
  if (!event) {
    if (rs_tell(c->in, "skipped", cue->origin, cue->event_name, NULL)) {
      rs_with_why(rs_trace_of(c->in), "the entity has no such event");
    }
    return;
  }
  if (is_endless(c, event)) {
    stop(c, event, cue->origin);
    return;
  }
  running link = {event, c->innermost, c->picks};
  c->innermost = &link;
  if (admits(c, event->response)) respond(c, event->response);
  c->innermost = link.outer;
}

void rs_send_event(rs_instance *in, const rs_cue *cue) { run_event(&(cascade){.in = in}, cue); }

/* A command runs after its event, so an event that queues itself runs once in each tick. */
static void queue_command(cascade *c, const rs_cue *cue) {
  rs_changes *changes = &c->in->changes;
  rs_cause cause = cause_of(c);
  rs_tell_cue(c->in, cue, &cause);
  if (cue->event_name.length == 0 && !rs_map_find(&c->in->actor->behavior->unknowns, cue->tag_filter)) return;
  if (changes->queued < RS_MOST_QUEUED) {
    changes->queue[changes->queued++] = cue;
  } else {
    changes->queued = 0;
    stop(c, c->innermost->event, cue->origin);
  }
}

void rs_run_queue(rs_instance *in) {
  const rs_cue *due[RS_MOST_QUEUED];
  uint32_t count = in->changes.queued;
  memcpy((void *)due, (const void *)in->changes.queue, count * sizeof *due);
  in->changes.queued = 0;
  cascade c = {.in = in};
  for (uint32_t i = 0; i < count && !c.stopped; i++) {
    if (due[i]->event_name.length > 0) {
      run_event(&c, due[i]);
    } else {
      rs_change_tag(in, due[i]);
    }
  }
}

/* ---- Responses ---- */

static void respond_at_random(cascade *c, const rs_response *options) {
  float total = 0;
  for (const rs_response *option = options; option; option = option->next) {
    if (admits(c, option)) total += option->weight;
  }
  float left = rs_random(0, total, rs_draw(c->in));
  const rs_response *picked = NULL;
  for (const rs_response *option = options; option && left >= 0; option = option->next) {
    if (option->weight == 0 || !holds(c, option)) continue;
    picked = option;
    left -= option->weight;
  }
  if (!picked) return;
  rs_cause cause = cause_of(c);
  bool by_chance = picked->weight < total;
  c->picks += by_chance;
  if (by_chance && rs_tell(c->in, "chance", picked->cue.origin, rs_str_of("randomize"), &cause)) {
    rs_with_why(rs_trace_of(c->in), "this option has weight %s of %s; another seed may pick another",
                rs_number_text(picked->weight).text, rs_number_text(total).text);
  }
  respond(c, picked);
}

static void respond_in_order(cascade *c, const rs_response *response) {
  for (const rs_response *part = response->first; part && !c->stopped; part = part->next) {
    if (!admits(c, part)) continue;
    respond(c, part);
    if (response->kind == RS_DO_FIRST_VALID) return;
  }
}

static void respond(cascade *c, const rs_response *response) {
  const rs_cue *cue = &response->cue;
  rs_cause cause = cause_of(c);
  c->responses++;
  c->depth++;
  switch (response->kind) {
    case RS_DO_ADD:
    case RS_DO_REMOVE: rs_change_group(c->in, response, &cause); break;
    case RS_DO_SET: rs_change_property(c->in, response, &cause); break;
    case RS_DO_COMMAND: queue_command(c, cue); break;
    case RS_DO_TRIGGER:
      rs_tell(c->in, "trigger", cue->origin, cue->text, &cause);
      run_event(c, cue);
      break;
    case RS_DO_NOTHING:
      if (rs_tell(c->in, "skipped", cue->origin, cue->text, &cause)) {
        rs_with_why(rs_trace_of(c->in), "%s", response->trouble);
      }
      break;
    case RS_DO_ONE: respond_at_random(c, response->first); break;
    default: respond_in_order(c, response);
  }
  c->depth--;
}
