// What ten times the work costs, in time and in peak memory.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import v8 from 'node:v8';
import { CASES, runCase } from './growth-cases.mjs';
import {
  BUILDS,
  digits,
  duration,
  engines,
  goal,
  here,
  IDLE,
  inScratchFolder,
  mapValues,
  printTable,
  race,
  ratio,
  spawnWatched,
} from './measure.mjs';

const TARGET = { most: 11 };

/** In MiB, for each build. */
const peaksOf = (job) =>
  inScratchFolder((scratch) => {
    const file = path.join(scratch, 'job');
    fs.writeFileSync(file, v8.serialize(job));
    return mapValues(
      BUILDS,
      (backend) => spawnWatched({ args: [here('processes/grow.mjs'), file], env: { RIGSMITH_BACKEND: backend } }).peak,
    );
  });

/**
 * The small size is done ten times to a round, in projects that stay open. Else it would run in memory that the processor
 * has cached and the system has mapped, as no first run does.
 */
function timesOf(engine, small, large) {
  const run = (jobs) => {
    const done = jobs.map((job) => runCase(engine, job));
    for (const { project } of done) project.dispose();
    return done[0].count;
  };
  const grown = run([large]) / run([small]);
  assert.ok(grown > 9.5 && grown < 10.5, `${small.name}: ten times the size gave ${grown} times the results`);
  const times = race({ small: () => run(Array(10).fill(small)), large: () => run([large]) }, 5, 0);
  return { small: times.small.map((time) => time / 10), large: times.large };
}

export function benchGrowth({ files: vanilla }) {
  const idle = spawnWatched(IDLE).peak;
  const rows = Object.entries(CASES).map(([name, { n, files }]) => {
    const [small, large] = [n, 10 * n].map((size) => ({ name, n: size, files: files(size, vanilla) }));
    const times = mapValues(engines, (engine) => timesOf(engine, small, large));
    const [before, after] = [peaksOf(small), peaksOf(large)];
    const memory = Object.keys(BUILDS).map((build) => {
      const grown = (after[build] - idle) / (before[build] - idle);
      return `${digits(grown)}x, to ${digits(after[build] - idle)} MiB${grown > TARGET.most ? ', missed' : ''}`;
    });
    return [
      name,
      n.toLocaleString('en'),
      duration(times.addon.small),
      ...Object.values(times).map((own) => ratio(own.large, own.small, TARGET)),
      ...memory,
    ];
  });
  printTable(
    'Growth',
    ['Ten times the', 'From', 'Which takes', 'Time, addon', 'Time, wasm', 'Memory, addon', 'Memory, wasm'],
    rows,
  );
  console.log(`The target is ${goal(TARGET)}. Each case gave ten times the results.`);
}
