// How a simulation's time grows with its ticks and its instances, and whether its memory does.
import { load } from 'rigsmith/node';
import { printTable, race } from './measure.mjs';

const ENTITY = 'minecraft:warden';
const WALKING = { 'q.is_alive': 1, 'q.modified_move_speed': 0.4, 'q.modified_distance_moved': 3 };
const [INSTANCES, TICKS] = [100, 100];
const LONG_RUN = 200_000;

function open(project, instances, trace = false) {
  const simulation = project.simulate({ entity: ENTITY, side: 'client', instances, trace });
  simulation.set(WALKING);
  return simulation;
}

/** The whole life of a simulation: compiling, making the instances, stepping, and reading the poses. */
function play(project, instances, ticks, trace) {
  const simulation = open(project, instances, trace);
  simulation.step(ticks);
  simulation.pose();
  simulation.dispose();
}

/** In KiB. A first run lets the process settle. */
function growth(project) {
  const simulation = open(project, 1);
  simulation.step(LONG_RUN / 10);
  const before = process.memoryUsage.rss();
  simulation.step(LONG_RUN);
  const after = process.memoryUsage.rss();
  simulation.dispose();
  return (after - before) / 1024;
}

export async function benchSimulate(files) {
  const rows = [];
  for (const backend of ['native', 'wasm']) {
    const project = (await load({ backend })).open(files);
    if (!project.playables().some(({ entity }) => entity === ENTITY)) {
      return console.log(`\nSimulating: not measured, as the pack has no ${ENTITY}`);
    }
    for (const trace of [false, true]) {
      const best = race(
        {
          base: () => play(project, INSTANCES, TICKS, trace),
          ticks: () => play(project, INSTANCES, TICKS * 10, trace),
          instances: () => play(project, INSTANCES * 10, TICKS, trace),
        },
        7,
      );
      rows.push([
        `${backend === 'native' ? 'addon' : backend}, ${trace ? 'with' : 'no'} trace`,
        `${((best.instances * 1000) / (INSTANCES * 10 * TICKS)).toFixed(2)} µs`,
        `${(best.ticks / best.base).toFixed(1)}x`,
        `${(best.instances / best.base).toFixed(1)}x`,
        trace ? '' : `${growth(project).toFixed(0)} KiB`,
      ]);
    }
  }
  console.log(`\nSimulating ${INSTANCES} walking wardens for ${TICKS} ticks, client side, best of 7`);
  printTable([
    ['', 'a tick of one', '10x the ticks', '10x the instances', `memory after ${LONG_RUN} more ticks`],
    ...rows,
  ]);
}
