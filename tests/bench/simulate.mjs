// A thousand wardens, beside molangjs evaluating only the expressions that their ticks need.
import Molang from 'molangjs/dist/molang.esm.js';
import {
  duration,
  engines,
  goal,
  largestDifference,
  mapValues,
  notMeasured,
  printTable,
  race,
  ratio,
  requireSameBits,
} from './measure.mjs';

const ENTITY = 'minecraft:warden';
const [INSTANCES, TICKS] = [1000, 40];
const TARGETS = { addon: { least: 10 }, wasm: { least: 5 } };

/** Each walks at its own pace and looks its own way. None has heard anything, so its controllers stay where they are. */
const WARDENS = Array.from({ length: INSTANCES }, (_, i) => ({
  'query.modified_move_speed': Math.fround(0.05 + (i % 17) / 100),
  'query.modified_distance_moved': Math.fround(i / 100),
  'query.target_x_rotation': (i % 60) - 30,
  'query.target_y_rotation': (i % 90) - 45,
  'query.time_since_last_vibration_detection': -1,
  'variable.attack_time': 0,
}));

/** The script, the conditions, and the axes of the clips that play without a condition or with one that holds. */
function expressionsOf(files) {
  const parsed = files.filter(({ path }) => /\/warden\.[^/]*$/.test(path)).map(({ data }) => JSON.parse(data));
  const { scripts, animations } = parsed.find((json) => json['minecraft:client_entity'])['minecraft:client_entity']
    .description;
  const defined = Object.assign({}, ...parsed.map((json) => json.animations ?? json.animation_controllers));
  const conditions = [];
  const axes = [];
  for (const entry of scripts.animate) {
    const [name, condition] = typeof entry === 'string' ? [entry] : Object.entries(entry)[0];
    if (condition) conditions.push(condition);
    if (condition && !new Molang().parse(condition)) continue;
    const { states, bones = {} } = defined[animations[name]] ?? {};
    conditions.push(...(states?.default.transitions.flatMap(Object.values) ?? []));
    for (const [bone, { rotation }] of Object.entries(bones)) {
      axes.push(...rotation.flatMap((text, axis) => (typeof text === 'string' ? [{ bone, axis, text }] : [])));
    }
  }
  return { script: scripts.pre_animation.join(''), conditions, axes };
}

/** molangjs copies the variables that it holds at every call, so after the script they come through its handler. */
function inMolangjs({ script, conditions, axes }, bones) {
  let [inputs, variables, lifeTime] = [{}, {}, 0];
  const molang = new Molang();
  molang.variableHandler = (name) => variables[name] ?? inputs[name] ?? (name === 'query.life_time' ? lifeTime : 0);
  const size = bones.length * 9;
  const places = axes.map(({ bone, axis }) => bones.indexOf(bone) * 9 + 3 + axis);
  const poses = new Float32Array(INSTANCES * size);
  const run = () => {
    for (let tick = 1; tick <= TICKS; tick++) {
      lifeTime = tick / 20;
      poses.fill(0);
      for (let i = 0; i < INSTANCES; i++) {
        inputs = WARDENS[i];
        molang.parse(script);
        variables = molang.variables;
        molang.resetVariables();
        for (const condition of conditions) molang.parse(condition);
        for (let k = 0; k < axes.length; k++) poses[i * size + places[k]] += molang.parse(axes[k].text);
      }
    }
  };
  return { run, poses };
}

/** The simulations are opened beforehand, as molangjs has its expressions compiled. */
function inRigsmith(project, runs) {
  const fresh = Array.from({ length: runs }, () => {
    const simulation = project.simulate({ entity: ENTITY, side: 'client', instances: INSTANCES, trace: false });
    for (const [i, inputs] of WARDENS.entries()) simulation.set(inputs, i);
    return simulation;
  });
  const { bones } = fresh[0];
  const poses = fresh[0].pose();
  const run = () => {
    const simulation = fresh.pop();
    for (let tick = 0; tick < TICKS; tick++) {
      simulation.step();
      simulation.pose(undefined, poses);
    }
    simulation.dispose();
  };
  return { run, poses, bones };
}

const rotationsOf = (poses) => poses.filter((_, i) => i % 9 >= 3 && i % 9 < 6);

export function benchSimulate({ files }) {
  const [ROUNDS, WARM_UPS] = [11, 2];
  if (!files.some(({ path }) => path.endsWith('/warden.entity.json')))
    return notMeasured('Simulating', 'the pack has no warden');
  const expressions = expressionsOf(files);
  const sides = mapValues(engines, (engine) => inRigsmith(engine.open(files), ROUNDS + WARM_UPS));
  sides.peer = inMolangjs(expressions, sides.addon.bones);
  const times = race(
    mapValues(sides, ({ run }) => run),
    ROUNDS,
    WARM_UPS,
  );
  printTable(
    'Simulating',
    ['Build', 'A tick of 1,000 wardens', 'molangjs', 'Times as fast', 'Target'],
    Object.entries(TARGETS).map(([build, target]) => [
      build,
      duration(times[build], TICKS),
      duration(times.peer, TICKS),
      ratio(times.peer, times[build], target),
      goal(target),
    ]),
  );
  requireSameBits([sides.addon.poses], [sides.wasm.poses]);
  const difference = largestDifference(rotationsOf(sides.addon.poses), rotationsOf(sides.peer.poses));
  if (!(difference < 1e-3)) throw new Error(`The poses differ from those of molangjs by ${difference}`);
  const count = expressions.conditions.length + expressions.axes.length;
  console.log(
    `One script and ${count} expressions a tick. The builds give the same bits, and molangjs is within ${difference.toPrecision(1)}.`,
  );
}
