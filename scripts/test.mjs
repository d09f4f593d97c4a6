// Runs the tests of a finished build. Arguments choose among native, js, plugin, editor and spyglass.
import os from 'node:os';
import { sanitizers, warnings } from './core.mjs';
import { runNativeTests } from './native-tests.mjs';
import { filesIn, run } from './shell.mjs';

const RUNNER = ['--test', '--test-reporter=spec'];

async function native() {
  await runNativeTests(['cc', ...sanitizers, ...warnings], 'build/tests');
}

/** @type {(folder: string, env?: Record<string, string>) => void} */
const nodeTests = (folder, env) =>
  run(
    process.execPath,
    [...RUNNER, `--test-concurrency=${os.availableParallelism()}`, ...filesIn(folder, /\.test\.mjs$/)],
    {
      env: { ...process.env, ...env },
    },
  );

async function js() {
  for (const backend of ['native', 'wasm']) {
    console.log(`On the ${backend} build`);
    nodeTests('tests/js', { RIGSMITH_BACKEND: backend });
  }
}

async function plugin() {
  nodeTests('tests/plugin');
}

async function editor() {
  if (!process.env.BLOCKBENCH_DIR) {
    console.log('The editor tests were skipped: BLOCKBENCH_DIR does not name a web build of Blockbench.');
    return;
  }
  // One browser at a time.
  const files = filesIn('tests/editor', /\.test\.mjs$/);
  run(process.execPath, [...RUNNER, '--test-concurrency=1', ...files]);
}

async function spyglass() {
  nodeTests('tests/spyglass');
}

const chosen = process.argv.slice(2);
for (const step of [native, js, plugin, editor, spyglass]) {
  if (chosen.length === 0 || chosen.includes(step.name)) await step();
}
