#include "clip/curves.h"

/* A name that is not one for this clip is passed over, since it may be for another. */
static void bind(rs_curves *c, rs_bake_options options) {
  rs_arena *arena = c->scope.arena;
  rs_binding *bindings = RS_NEW_ARRAY(arena, rs_binding, options.input_count);
  c->inputs.bindings = bindings;
  for (uint32_t i = 0; bindings && i < options.input_count; i++) {
    rs_bake_input given = options.inputs[i];
    int32_t input = rs_machine_input(&c->machine, &(rs_sink){.arena = arena}, given.name);
    float value = given.text.text ? rs_machine_string(&c->machine, given.text) : given.number;
    if (input >= 0) bindings[c->inputs.binding_count++] = (rs_binding){(uint32_t)input, 0, rs_bits(value)};
  }
}

bool rs_curves_open(rs_curves *curves, rs_arena *arena, const rs_clip_source *source, rs_bake_options options) {
  *curves = (rs_curves){.scope.arena = arena};
  if (arena->heap->failed) return false;
  rs_clip_source endless = *source;
  endless.length = 0;
  rs_clip_declare(&curves->scope, &endless);
  rs_scope_seal(&curves->scope);
  curves->clip = rs_clip_compile(&curves->scope, arena, &endless);
  if (!curves->clip ||
      !rs_machine_init(&curves->machine, &curves->scope, arena->heap, options.seed, options.max_steps)) {
    return false;
  }
  bind(curves, options);
  return !arena->heap->failed;
}

uint32_t rs_curves_batch(const rs_curves *curves, uint32_t fewest) {
  uint32_t wanted = curves->scope.slots.count / (curves->clip->bones.count + 1);
  return wanted > fewest ? wanted : fewest;
}
