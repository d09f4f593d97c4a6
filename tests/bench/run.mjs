// Measures Rigsmith side by side with its peers, and prints the tables of docs/performance.md.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { readPaths } from 'rigsmith/node';
import { benchCheck, benchMemory, benchRecheck } from './check.mjs';
import { benchDatapack } from './datapack.mjs';
import { benchEditor } from './editor.mjs';
import { benchEndurance } from './endurance.mjs';
import { benchGrowth } from './growth.mjs';
import { benchLanes } from './lanes.mjs';
import { benchMolang } from './molang.mjs';
import { benchSampling } from './sampling.mjs';
import { benchSimulate } from './simulate.mjs';

// Whole processes come first, while this one is small and quick to fork.
const PARTS = {
  check: benchCheck,
  memory: benchMemory,
  datapack: benchDatapack,
  growth: benchGrowth,
  recheck: benchRecheck,
  molang: benchMolang,
  sampling: benchSampling,
  simulating: benchSimulate,
  endurance: benchEndurance,
  lanes: benchLanes,
  editor: benchEditor,
};

function refuse(message) {
  console.error(message);
  process.exit(2);
}

const chosen = process.argv.slice(2).filter((argument) => !['--verbose', '--quick'].includes(argument));
const unknown = chosen.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) refuse(`There is no part "${unknown}". The parts are ${Object.keys(PARTS).join(', ')}.`);

const [vanilla, rigs] = ['bedrock/vanilla', 'rigs'].map((folder) =>
  path.resolve(process.env.RIGSMITH_CORPUS ?? '', folder),
);
if (!fs.existsSync(vanilla))
  refuse('Not measured: RIGSMITH_CORPUS must name a folder with bedrock/vanilla. See docs/development.md.');
const corpus = { vanilla, files: await readPaths([vanilla]), rigs: fs.existsSync(rigs) ? await readPaths([rigs]) : [] };

console.log(`${os.cpus()[0]?.model}, ${os.availableParallelism()} cores, Node ${process.versions.node}`);
for (const [name, bench] of Object.entries(PARTS))
  if (chosen.length === 0 || chosen.includes(name)) await bench(corpus);
