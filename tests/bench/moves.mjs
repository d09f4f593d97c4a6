// How the time of playing a Moves pack grows with its ticks.
import { fileURLToPath } from 'node:url';
import { load, readPaths } from 'rigsmith/node';
import { printTable, race } from './measure.mjs';

const PACK = fileURLToPath(new URL('../../examples/wanderer', import.meta.url));
const TICKS = 10_000;
const ROUND = 50;

/** A sprint with a sword, with a jump and two swings in each round. */
function play(project, ticks, trace) {
  const simulation = project.simulate({ trace });
  simulation.set({ main_hand: 'minecraft:iron_sword', forward: 1, is_sprinting: 1 });
  for (let tick = 0; tick < ticks; tick += ROUND) {
    simulation.do('jump');
    for (let swing = 0; swing < 2; swing++) {
      simulation.do('attack');
      simulation.step(ROUND / 2);
    }
    simulation.pose();
  }
  simulation.dispose();
}

export async function benchMoves() {
  const files = await readPaths([PACK]);
  const rows = [];
  for (const backend of ['native', 'wasm']) {
    const project = (await load({ backend })).open(files);
    for (const trace of [false, true]) {
      const best = race({ base: () => play(project, TICKS, trace), ticks: () => play(project, TICKS * 10, trace) }, 7);
      rows.push([
        `${backend === 'native' ? 'addon' : backend}, ${trace ? 'with' : 'no'} trace`,
        `${((best.ticks * 1000) / (TICKS * 10)).toFixed(2)} µs`,
        `${(best.ticks / best.base).toFixed(1)}x`,
      ]);
    }
  }
  console.log(`\nPlaying the example Moves pack for ${TICKS} ticks, best of 7`);
  printTable([['', 'a tick', '10x the ticks'], ...rows]);
}
