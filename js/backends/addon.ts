import type { Core } from './core.js';

/** What the addon exports. */
export interface Addon extends Core {
  holdBindings(bindings: Uint32Array): void;
  evaluateHeld(subject: number, count: number): number;
}

export function coreOf(addon: Addon): Core {
  // Taken out here, since V8 keeps the exports of an addon in a slow dictionary.
  const { holdBindings, evaluateHeld } = addon;
  let held: Uint32Array | undefined;
  return {
    ...addon,
    evaluate(subject, bindings, count) {
      if (bindings !== held) holdBindings(bindings);
      held = bindings;
      return evaluateHeld(subject, count);
    },
  };
}
