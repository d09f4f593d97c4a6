// One object of each public class, with right arguments for each of its methods that takes any.
import { golem } from './game/golem.mjs';
import { example, sources } from './helpers.mjs';
import { defaults, pack } from './moves.mjs';

export { engine } from './helpers.mjs';

const fileOf = (path, json) => ({ path, data: JSON.stringify(json), location: path, layer: 0, named: true });
const OLDER = fileOf('old.json', { default_animations: [{ type: 'idle', name: 'a' }] });
const SCENARIO = fileOf('a.scenario.json', { version: 1, packs: ['.'], entity: 'example:moth', ticks: 2, expect: [] });
const CLIP = 'animation.moth.fly';
const RIG = { ...golem(), animations: golem().animations.slice(0, 1) };
const FILES = sources({ ...example(), ...pack(defaults({ idle: 'a' }), ['a']), 'a.ajblueprint': RIG });

/** Public ones, with those that it inherits. */
export function methodsOf(object) {
  const names = [];
  for (let at = Object.getPrototypeOf(object); at !== Object.prototype; at = Object.getPrototypeOf(at)) {
    const members = Object.entries(Object.getOwnPropertyDescriptors(at));
    names.push(...members.filter(([, { value }]) => typeof value === 'function').map(([name]) => name));
  }
  return names.filter((name) => !['constructor', 'dispose', 'bind', 'withoutPack'].includes(name));
}

export function subjects(engine) {
  const project = engine.open(FILES);
  const inputs = { 'q.health': 1 };
  const simulation = (entity, action, name, state) => ({
    object: project.simulate({ entity }),
    calls: {
      set: [{ [name]: 1 }, 0],
      do: [action, 0],
      run: [90, [{ tick: 90, set: { [name]: 1 }, do: [action], instance: 0 }]],
      step: [1],
      pose: [0, undefined],
      findBone: ['rightArm'],
      [state]: [0],
      toScenario: [['.']],
    },
  });
  const playable = (kind) => project.playables().find(({ player }) => player === kind).entity;
  return {
    engine: {
      object: engine,
      calls: {
        open: [[OLDER]],
        compile: ['1', { engineVersion: '1.20.0', seed: 1 }],
        scenario: [SCENARIO],
        evaluateMoves: ['1', { 'var.a': 1 }, { seed: 1 }],
        migrate: [OLDER],
        editCompat: [
          fileOf('a.json', defaults({})),
          { kind: 'set', path: ['defaults', 'animations', 'idle'], value: 'a' },
        ],
        ease: ['easeInBack', 0.5, 1],
        nearest: ['a', ['b']],
      },
    },
    project: {
      object: engine.open(FILES),
      calls: {
        update: [OLDER],
        remove: ['old.json'],
        clip: [CLIP, { dialect: 'bedrock', length: 1, seed: 1 }],
        bake: [{ file: 'a.ajblueprint', animation: RIG.animations[0].name, inputs, seed: 1 }],
        look: [RIG.animations[0].name, 0, { file: 'a.ajblueprint' }],
        exportDatapack: [{ minecraft: '1.21.5', id: 'a:b', inputs, seed: 1, standalone: true }],
        exportBedrock: ['a.json', { tolerance: 5, inputs }],
        exportMoves: [{ clips: ['a'], bind: ['idle=a'], tolerance: 1, length: 1, rig: 'moves', name: 'a' }],
        simulate: [{ entity: 'example:moth', side: 'client', seed: 1, instances: 2, trace: true }],
        graph: [project.simulate({ entity: 'example:moth' }).trace().graphs[0].controller, { side: 'server' }],
        compatForm: ['pack/assets/punchy_moves/compat/main.json', { page: ['defaults'] }],
        explain: ['idle', { item: 'bow', arm: 'left', otherHandBusy: true }],
      },
    },
    clip: {
      object: project.clip(CLIP),
      calls: { sample: [[0], { 'q.health': [1] }, undefined], times: [20], frames: [[0], inputs] },
    },
    expression: {
      object: engine.compile('q.health'),
      calls: { evaluate: [inputs], evaluateBatch: [{ 'q.health': [1] }, 1, new Float32Array(1)] },
    },
    entity: simulation('example:moth', 'reload', 'q.is_on_fire', 'entityState'),
    rig: simulation(playable('rig'), 'pause_all', 'if score #flag aj.i matches 1', 'rigState'),
    player: simulation(playable('moves'), 'jump', 'forward', 'movesState'),
    scenario: { object: engine.scenario(SCENARIO), calls: { test: [project] } },
    export: {
      object: project.exportMoves({ clips: ['a'] }),
      calls: { zip: ['assets'], changes: [() => undefined, { force: true }] },
    },
  };
}

/** What every right call answers, or why it is refused. */
export async function useEverything(engine) {
  const answers = [];
  for (const { object, calls } of Object.values(subjects(engine))) {
    for (const method of methodsOf(object)) {
      const answer = await (async () => object[method](...(calls[method] ?? [])))().catch((error) => error.message);
      answers.push([method, answer?.dispose ? 'a handle' : answer]);
    }
  }
  return JSON.stringify(answers);
}
