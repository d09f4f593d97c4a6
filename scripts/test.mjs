// Runs the tests of a finished build. Arguments choose among native, js, plugin, editor and spyglass.
import fs from 'node:fs';
import path from 'node:path';
import { compile, sources, warnings } from './core.mjs';
import { filesIn, ROOT, run, succeeds } from './shell.mjs';

async function native() {
  const sanitizers = ['-g', '-O1', '-fsanitize=address,undefined,float-cast-overflow', '-fno-sanitize-recover=all'];
  const files = [...sources, ...filesIn('tests/native', /\.[ch]$/)];
  const objects = await compile(['cc', ...sanitizers, ...warnings, '-DRS_EXACT_ARENAS'], files, 'build/tests');
  const isTest = (/** @type {string} */ object) => object.endsWith('_test.c.o');
  const locales = path.join(ROOT, 'build/locales');
  if (!fs.existsSync(path.join(locales, 'de_DE.UTF-8'))) {
    fs.mkdirSync(locales, { recursive: true });
    succeeds('localedef', ['-i', 'de_DE', '-f', 'UTF-8', path.join(locales, 'de_DE.UTF-8')]);
  }
  // glibc never frees the search path that it makes from LOCPATH.
  fs.writeFileSync(path.join(locales, 'leaks.txt'), 'leak:argz_add_sep\n');
  const env = {
    ...process.env,
    LOCPATH: locales,
    LSAN_OPTIONS: 'suppressions=build/locales/leaks.txt:print_suppressions=0',
  };
  for (const test of objects.filter(isTest)) {
    const program = test.replace('.c.o', '');
    run('cc', [...sanitizers, test, ...objects.filter((object) => !isTest(object)), '-lcmocka', '-lm', '-o', program]);
    run(program, [], { env });
  }
}

/** @type {(folder: string, env?: Record<string, string>) => void} */
const nodeTests = (folder, env) =>
  run(process.execPath, ['--test', '--test-reporter=spec', ...filesIn(folder, /\.test\.mjs$/)], {
    env: { ...process.env, ...env },
  });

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
  run(process.execPath, ['--test', '--test-reporter=spec', '--test-concurrency=1', ...files]);
}

async function spyglass() {
  nodeTests('tests/spyglass');
}

const chosen = process.argv.slice(2);
for (const step of [native, js, plugin, editor, spyglass]) {
  if (chosen.length === 0 || chosen.includes(step.name)) await step();
}
