// Builds and runs the tests of the core that are written in C. Their seeds need a finished build.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { compile, sources } from './core.mjs';
import { filesIn, ROOT, runAll, succeeds } from './shell.mjs';

function decimalCommaLocale() {
  const locales = path.join(ROOT, 'build/locales');
  if (!fs.existsSync(path.join(locales, 'de_DE.UTF-8'))) {
    fs.mkdirSync(locales, { recursive: true });
    succeeds('localedef', ['-i', 'de_DE', '-f', 'UTF-8', path.join(locales, 'de_DE.UTF-8')]);
  }
  // glibc never frees the search path that it makes from LOCPATH.
  fs.writeFileSync(path.join(locales, 'leaks.txt'), 'leak:argz_add_sep\n');
  return { LOCPATH: locales, LSAN_OPTIONS: 'suppressions=build/locales/leaks.txt:print_suppressions=0' };
}

/**
 * The sweep takes longer than all the rest, so each core does a share of it.
 * @param {string} program
 */
function runsOf(program) {
  if (!program.endsWith('sweep_test')) return [[program]];
  const cores = os.availableParallelism();
  return Array.from({ length: cores }, (_, share) => [program, String(share), String(cores)]);
}

/**
 * Returns the objects of the core.
 * @param {string[]} compiler The program and its flags, for compiling and for linking.
 * @param {string} folder
 */
export async function runNativeTests(compiler, folder) {
  const tests = filesIn('tests', /^tests\/(native|fuzz)\/(?!libfuzzer).*\.[ch]$/);
  const objects = await compile([...compiler, '-DRS_EXACT_ARENAS'], [...sources, ...tests], folder);
  const isTest = (/** @type {string} */ object) => object.endsWith('_test.c.o');
  (await import(new URL('../tests/fuzz/seeds.mjs', import.meta.url).href)).writeSeeds();
  const env = { ...process.env, ...decimalCommaLocale() };
  const [linker = '', ...flags] = compiler;
  const shared = objects.filter((object) => !isTest(object));
  const programs = objects.filter(isTest).map((test) => test.replace('.c.o', ''));
  await runAll(
    programs.map((program) => [linker, ...flags, `${program}.c.o`, ...shared, '-lcmocka', '-lm', '-o', program]),
  );
  await runAll(programs.flatMap(runsOf), { env, verbose: true });
  return objects.slice(0, sources.length);
}
