// Small Bedrock packs with the one entity demo:a, and runs of them.
import { parseSteps } from 'rigsmith';
import { animations, clientEntity, engine, manifest, sources } from './helpers.mjs';

const BONES = [
  { name: 'a', pivot: [0, 24, 0] },
  { name: 'b', parent: 'a', pivot: [1, 20, 3] },
];

const idsOf = (names, prefix) => Object.keys(names).map((name) => [name, `${prefix}.${name}`]);
const byId = (parts, prefix) => Object.fromEntries(idsOf(parts, prefix).map(([name, id]) => [id, parts[name]]));

/**
 * `clips` and `controllers` are keyed by their short names, and `states` become the controller "main". The entity plays
 * `animate`: by default its controller "main", or else every clip. `body` and `description` add to the entity.
 */
export function pack(side, { clips = {}, states, controllers = {}, format = '1.10.0', animate, scripts, ...more }) {
  const root = side === 'server' ? 'bp' : 'rp';
  const machines = { ...(states && { main: { initial_state: more.initial, states } }), ...controllers };
  const description = {
    identifier: 'demo:a',
    animations: Object.fromEntries([...idsOf(clips, 'animation'), ...idsOf(machines, 'controller.animation')]),
    scripts: { ...scripts, animate: animate ?? (states ? ['main'] : Object.keys(clips)) },
    ...more.description,
  };
  const files = { [`${root}/manifest.json`]: manifest(side === 'server' ? 'data' : 'resources', more.engine) };
  if (Object.keys(clips).length > 0) files[`${root}/animations/a.json`] = animations(byId(clips, 'animation'));
  if (Object.keys(machines).length > 0) {
    const animation_controllers = byId(machines, 'controller.animation');
    files[`${root}/animation_controllers/a.json`] = { format_version: format, animation_controllers };
  }
  if (side === 'server') {
    files['bp/entities/a.json'] = { format_version: '1.21.0', 'minecraft:entity': { description, ...more.body } };
  } else {
    const geometry = { description: { identifier: 'geometry.a' }, bones: more.bones ?? BONES };
    files['rp/models/a.json'] = { format_version: '1.12.0', 'minecraft:geometry': [geometry] };
    files['rp/entity/a.json'] = clientEntity(
      { geometry: { default: 'geometry.a' }, ...description },
      more.entityFormat,
    );
  }
  return files;
}

/** Each step is written as for --set, or else as for --do. */
export function run(files, ticks, steps = [], options = {}) {
  const simulation = engine.open(sources(files)).simulate(options);
  const isSetting = (step) => step.includes('=');
  const actions = steps.filter((step) => !isSetting(step));
  simulation.run(ticks, parseSteps(steps.filter(isSetting), actions));
  return simulation.trace();
}

export const server = (parts, ...more) => run(pack('server', parts), ...more);
export const client = (parts, ...more) => run(pack('client', parts), ...more);

/** The events of some kinds, each as its tick and its text or state. */
export const seen = (trace, ...kinds) =>
  trace.events.filter(({ kind }) => kinds.includes(kind)).map(({ tick, text, state }) => `${tick} ${text ?? state}`);
