// A whole process of `rigsmith check`, beside one that only reads and parses the same files.
import { here, printTable, race, spawn } from './measure.mjs';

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
