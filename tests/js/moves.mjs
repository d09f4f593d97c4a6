// Builds Punchy! Moves packs for tests.
import { parseSteps } from 'rigsmith';
import { engine, sources } from './helpers.mjs';

export const MOVES = 'assets/punchy_moves';

export const file = (more) => ({ format_version: 2, ...more });
export const defaults = (animations, more) => file({ defaults: { animations }, ...more });
export const group = (name, animations, more) => file({ item_groups: { [name]: { animations, ...more } } });
export const item = (id, animations, more) => file({ items: { [id]: { animations, ...more } } });
export const sequence = (name, behavior, animations, more) =>
  group(name, animations, { sequence: { behavior, ...more } });

export const CAMERA = { horizontal: 0, vertical: 0.5, depth: 3, fov: 70, response: 4 };

/** A clip that raises the right arm. */
export const swing = (length = 0.5, more = {}) => ({
  animation_length: length,
  bones: { right_arm: { rotation: { 0: [0, 0, 0], [length]: [-90, 0, 0] } } },
  ...more,
});

/** `compat` has files by name, or is one file; `clips` has clips by name, or is a list of names. */
export function pack(compat, clips = [], root = 'pack') {
  const byName =
    compat?.format_version || typeof compat === 'string' || Array.isArray(compat) ? { main: compat } : compat;
  const animations = Array.isArray(clips) ? Object.fromEntries(clips.map((name) => [name, swing()])) : clips;
  return {
    ...Object.fromEntries(
      Object.entries(byName).map(([name, content]) => [`${root}/${MOVES}/compat/${name}.json`, content]),
    ),
    ...(Object.keys(animations).length > 0 && { [`${root}/${MOVES}/animations/${root}.json`]: { animations } }),
  };
}

/** Opens packs as a stack, the last on top. */
export const open = (...packs) => engine.open(packs.flatMap((files, layer) => sources(files, layer)));

/** Numbers from 0 up to 1 that follow from the seed. */
export function dice(seed) {
  let state = seed * 7919 + 13;
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) >>> 0) / 2 ** 32;
  };
  const between = (low, high) => Math.round((low + next() * (high - low)) * 100) / 100;
  return { next, between, pick: (choices) => choices[Math.floor(next() * choices.length)] };
}

/** Every text of a compat file gets a clip of half a second, unless `clips` has one or has `undefined` for it. */
export function playable(compat, clips = {}) {
  const names = JSON.stringify(compat).match(/(?<=")\w+(?=")/g);
  return open(pack(compat, { ...Object.fromEntries(names.map((name) => [name, swing()])), ...clips }));
}

/** A script is steps with commas between them, each as --set or --do takes it. */
export function stepsOf(script) {
  const given = script.split(/, */).filter(Boolean);
  return parseSteps(
    given.filter((step) => step.includes('=')),
    given.filter((step) => !step.includes('=')),
  );
}

export function play(compat, script, ticks, clips, options) {
  const simulation = playable(compat, clips).simulate(options);
  simulation.run(ticks, stepsOf(script));
  return simulation;
}

/** The clips that began, as "name@tick". */
export const started = (simulation) =>
  simulation
    .events()
    .flatMap(({ kind, text, tick }) => (kind === 'clip' ? [`${text}@${tick}`] : []))
    .join(' ');
