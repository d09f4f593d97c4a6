// Work that comes in any size. `files` makes the input of size n, and `work` does it and counts what came of it.
import fs from 'node:fs';

const times = (n, make) => Array.from({ length: n }, (_, i) => make(i));
const objectOf = (n, entry) => Object.fromEntries(times(n, entry));
const json = (path, content) => ({ path, data: Buffer.from(JSON.stringify(content)) });

/** Eight letters that no other number has, and that few others come near. */
const nameOf = (i) =>
  (Math.imul(i + 1, 0x9e3779b1) >>> 0)
    .toString(16)
    .padStart(8, '0')
    .replace(/\d/g, (digit) => 'ghiklmnopr'[digit]);
const slip = (name) => `${name.slice(0, -2)}z${name.slice(-2)}`;

/** One pack with vanilla's files n times over, each copy under ids of its own. */
export function copies(n, vanilla, change = (text) => text) {
  const manifest = vanilla.find(({ path }) => path.endsWith('/manifest.json'));
  const others = vanilla.filter((file) => file !== manifest);
  const copy = (i) =>
    others.map(({ path, data }) => {
      const renamed = String(data).replace(
        /\b(animation\.|geometry\.|"identifier"\s*:\s*"minecraft:)(?=\w)/g,
        `$1${nameOf(i)}_`,
      );
      return { path: path.replace(/\.json$/, `.${i}.json`), data: Buffer.from(change(renamed, path)) };
    });
  return [manifest, ...times(n, copy).flat()];
}

const misspellIds = (text, path) =>
  path.includes('/entity/') ? text.replace(/(?<=")(controller\.)?animation\.[\w.]+(?=")/g, slip) : text;

/** A pack whose one entity plays the given clip and controller. */
function entityPack({ bones = { body: {} }, states = { default: {} }, skeleton = Object.keys(bones) }) {
  const description = {
    identifier: 'demo:a',
    geometry: { default: 'geometry.a' },
    animations: { clip: 'animation.a', main: 'controller.animation.a' },
    scripts: { animate: ['clip', 'main'] },
  };
  const geometry = { description: { identifier: 'geometry.a' }, bones: skeleton.map((name) => ({ name })) };
  const controller = { initial_state: Object.keys(states)[0], states };
  return [
    json('entity/a.json', { format_version: '1.10.0', 'minecraft:client_entity': { description } }),
    json('models/a.json', { format_version: '1.12.0', 'minecraft:geometry': [geometry] }),
    json('animations/a.json', {
      format_version: '1.8.0',
      animations: { 'animation.a': { animation_length: 1, bones } },
    }),
    json('animation_controllers/a.json', {
      format_version: '1.10.0',
      animation_controllers: { 'controller.animation.a': controller },
    }),
  ];
}

const keysOf = (n, value) => objectOf(n, (i) => [(i / n).toFixed(6), value(i)]);
const bonesOf = (n, name) => objectOf(n, (i) => [name(i), { rotation: keysOf(3, (k) => [i, k, 0]) }]);
const ringOf = (n, target) =>
  objectOf(n, (i) => [nameOf(i), { transitions: [{ [target((i + 1) % n)]: 'q.is_alive' }] }]);
const withSlips = (i) => slip(nameOf(i));

const suggestions = (project) =>
  project.check().diagnostics.filter(({ help }) => help.startsWith('Did you mean')).length;

function checkAndSample(project, frames) {
  project.check();
  return project.clip('animation.a').sample(new Float32Array(frames).map((_, i) => i / frames)).length;
}

function play(project, options, inputs, ticks, everySecond = () => {}) {
  const simulation = project.simulate(options);
  simulation.set(inputs);
  while (simulation.tick < ticks) {
    everySecond(simulation);
    simulation.step(20);
  }
  const done = simulation.tick * Math.max(simulation.pose().length, 1);
  simulation.dispose();
  return done;
}

const wardenOf = (_, vanilla) => vanilla.filter(({ path }) => /warden|humanoid|manifest/.test(path));
const walk = (project, instances, ticks) =>
  play(project, { entity: 'minecraft:warden', side: 'client', instances }, { 'q.modified_move_speed': 0.4 }, ticks);

const WANDERER = new URL('../../examples/wanderer/', import.meta.url);
const wanderer = () =>
  fs
    .readdirSync(WANDERER, { recursive: true })
    .filter((path) => path.endsWith('.json'))
    .map((path) => ({ path, data: fs.readFileSync(new URL(path, WANDERER)) }));

export const CASES = {
  'Copies of vanilla, checked': { n: 1, files: copies, work: (project) => project.check().files },
  'The same, with every animation id in an entity misspelt': {
    n: 1,
    files: (n, vanilla) => copies(n, vanilla, misspellIds),
    work: suggestions,
  },
  'The same, with every clip opened': {
    n: 1,
    files: copies,
    work: (project) => project.clips().map((name) => project.clip(name).dispose()).length,
  },
  'Keys, checked and sampled': {
    n: 20_000,
    files: (n) => entityPack({ bones: { body: { rotation: keysOf(n, (i) => [i % 90, 0, 0]) } } }),
    work: checkAndSample,
  },
  'Bones, checked and sampled': {
    n: 2000,
    files: (n) => entityPack({ bones: bonesOf(n, nameOf) }),
    work: (project) => checkAndSample(project, 20),
  },
  'Misspelt bones, checked': {
    n: 1000,
    files: (n) => entityPack({ bones: bonesOf(n, withSlips), skeleton: times(n, nameOf) }),
    work: suggestions,
  },
  'States, checked and each played': {
    n: 2000,
    files: (n) => entityPack({ states: ringOf(n, nameOf) }),
    work: (project, n) => project.check() && play(project, {}, { 'q.is_alive': 1 }, n),
  },
  'Misspelt states, checked': {
    n: 1000,
    files: (n) => entityPack({ states: ringOf(n, withSlips) }),
    work: suggestions,
  },
  'Ticks of a warden': { n: 10_000, files: wardenOf, work: (project, n) => walk(project, 1, n) },
  'Wardens, for a second': { n: 500, files: wardenOf, work: (project, n) => walk(project, n, 20) },
  'Ticks of a Moves pack, with a trace': {
    n: 10_000,
    files: wanderer,
    work: (project, n) =>
      play(project, {}, { main_hand: 'minecraft:iron_sword', forward: 1 }, n, (simulation) => simulation.do('attack')),
  },
  'Variables in a clip, baked for Moves': {
    n: 2000,
    files: (n) => entityPack({ bones: { body: { rotation: keysOf(n, (i) => [`v.${nameOf(i)} ?? 1`, 0, 0]) } } }),
    work: (project) => project.exportMoves().diagnostics.length,
  },
  'Unknown types in an older Moves file, checked': {
    n: 1000,
    files: (n) => [
      json('assets/punchy_moves/compat/a.json', {
        default_animations: times(n, (i) => ({ type: nameOf(i), name: 'a' })),
      }),
    ],
    work: (project) => project.check().diagnostics.length,
  },
};

/** The project is left open. */
export function runCase(engine, { name, files, n }) {
  const project = engine.open(files);
  return { project, count: CASES[name].work(project, n) };
}
