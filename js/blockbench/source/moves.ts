// The core reads a project that has bindings as the Moves pack that it exports.
import type { Diagnostic } from '../../index.js';
import type { Located } from './located.js';
import { modelPath } from './model.js';
import { locatedAt, spotOf } from './spot.js';

/** Of the bindings, in a project's `export_options`. */
export const BINDINGS_KEY = 'rigsmith_bindings';

export const hasBindings = (): boolean => Boolean(Project.export_options[BINDINGS_KEY]);

/** What the core calls the compat file of the open project. */
export const bindingsPath = (): string => `${modelPath()}!/bindings.json`;

/** Of a finding in the animation file that the project's clips become. */
export function locateInClips({ path }: Diagnostic): Located | undefined {
  const inside = Animator.animations.filter(({ name }) => `${path}.`.startsWith(`animations.${name}.`));
  const [clip] = inside.sort((a, b) => b.name.length - a.name.length);
  return clip && locatedAt(spotOf(clip));
}
