// A whole process of `rigsmith check`, beside one that only reads and parses the same files.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { printTable, race } from './measure.mjs';

const here = (name) => fileURLToPath(new URL(name, import.meta.url));

/** Only PATH is passed on, since a setting that slows Node's start would flatter the ratio. */
function spawn({ args, env }, first = []) {
  const result = spawnSync(process.execPath, [...first, ...args], {
    env: { PATH: process.env.PATH, ...env },
    stdio: ['ignore', 'pipe', 'inherit', 'pipe'],
    encoding: 'utf8',
  });
  if (result.status !== 0) throw new Error(`${args.join(' ')} exited with ${result.status}`);
  return result;
}

export function benchCheck(folder, files) {
  const check = (backend) => ({
    args: [here('../../dist/cli.cjs'), 'check', folder],
    env: { RIGSMITH_BACKEND: backend },
  });
  const baseline = 'read and JSON.parse';
  const processes = {
    'idle Node': { args: ['-e', ''] },
    [baseline]: { args: [here('read-and-parse.cjs'), folder] },
    'check, addon': check('native'),
    'check, wasm': check('wasm'),
  };
  const best = race(
    Object.fromEntries(Object.entries(processes).map(([name, command]) => [name, () => spawn(command)])),
    15,
  );
  const peak = (command) => Number(spawn(command, ['--require', here('peak-memory.cjs')]).output[3]) / 1024;

  const megabytes = files.reduce((sum, { data }) => sum + data.length, 0) / 2 ** 20;
  console.log(`\nA whole check: ${files.length} files, ${megabytes.toFixed(1)} MiB, best of 15`);
  printTable([
    ['', 'time', 'beside parsing', 'peak memory'],
    ...Object.entries(processes).map(([name, command]) => [
      name,
      `${best[name].toFixed(0)} ms`,
      `${(best[name] / best[baseline]).toFixed(2)}x`,
      `${peak(command).toFixed(0)} MiB`,
    ]),
  ]);
  console.log(`  ${spawn(check('native')).stdout.trimEnd().split('\n').at(-1)}`);
}
