#include "rig/look.h"

/* The last choice that some variants and then some slots make, or RS_NO_INDEX. */
static uint32_t last_choice(const rs_rig *rig, rs_indexes variants, rs_slot_choices choices, uint32_t node,
                            uint32_t slot) {
  for (uint32_t i = choices.count; i-- > 0;) {
    if (choices.items[i].slot == slot) return choices.items[i].choice;
  }
  for (uint32_t i = variants.count; i-- > 0;) {
    const rs_variant *variant = &rig->variants.items[variants.items[i]];
    uint32_t choice = rs_variant_choice(variant, slot);
    if (choice != RS_NO_INDEX && !rs_indexes_have(variant->excluded, node)) return choice;
  }
  return RS_NO_INDEX;
}

uint32_t rs_previewed_choice(const rs_rig *rig, const rs_rig_animation *animation, uint32_t frame, uint32_t node,
                             uint32_t slot) {
  uint32_t shown = last_choice(rig, animation->preview_variants, animation->preview_choices, node, slot);
  uint32_t since = 0;
  for (uint32_t i = 0; i < animation->effects.count; i++) {
    const rs_effect *effect = &animation->effects.items[i];
    if (effect->frame < since || effect->frame > frame) continue;
    uint32_t choice = last_choice(rig, effect->variants, effect->choices, node, slot);
    if (choice == RS_NO_INDEX) continue;
    shown = choice;
    since = effect->frame;
  }
  return shown == RS_NO_INDEX ? 0 : shown;
}
