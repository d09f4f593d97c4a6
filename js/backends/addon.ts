import type { Core } from './core.js';

/** What the addon exports. */
export interface Addon extends Core {
  holdBindings(bindings: Uint32Array): void;
  evaluateHeld(subject: number, count: number): number;
}

export function coreOf(addon: Addon): Core {
  let held: Uint32Array | undefined;
  addon.evaluate = (subject, bindings, count) => {
    if (bindings !== held) addon.holdBindings(bindings);
    held = bindings;
    return addon.evaluateHeld(subject, count);
  };
  return addon;
}
