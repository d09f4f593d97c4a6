// Measures which lines of the core the native tests and the library's tests run, and fails if too few are.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { runNativeTests } from './native-tests.mjs';
import { fail, filesIn, NODE_PREFIX, ROOT, run } from './shell.mjs';

const LEAST_PERCENT = 90;
const FOLDER = path.join(ROOT, 'build/coverage');
const ADDON = `${FOLDER}/addon.node`;
const RUNS = `${FOLDER}/runs`;
const PROFILE = `${FOLDER}/profile`;
const PRELOAD = `${FOLDER}/preload.cjs`;
const INSTRUMENTS = ['-O1', '-fPIC', '-fprofile-instr-generate', '-fcoverage-mapping'];

async function runTests() {
  fs.rmSync(RUNS, { recursive: true, force: true });
  process.env.LLVM_PROFILE_FILE = `${RUNS}/%p.profraw`;
  const objects = await runNativeTests(['clang', ...INSTRUMENTS], 'build/coverage');
  const headers = ['native/include', 'node_modules/node-addon-api', `${NODE_PREFIX}/include/node`];
  const addon = [
    '-std=c++17',
    '-DNAPI_CPP_EXCEPTIONS',
    ...headers.map((folder) => `-I${folder}`),
    'native/bindings/addon.cc',
  ];
  run('clang++', ['-shared', '-fPIC', '-fprofile-instr-generate', ...addon, ...objects, '-o', ADDON]);
  // Every Node that a test starts loads this addon in place of the one in dist.
  const preload = `const { dlopen } = process;\nprocess.dlopen = (module) => dlopen(module, ${JSON.stringify(ADDON)});\n`;
  fs.writeFileSync(PRELOAD, preload);
  run(process.execPath, ['--test', '--test-reporter=dot', ...filesIn('tests/js', /\.test\.mjs$/)], {
    env: { ...process.env, RIGSMITH_CORPUS: '', RIGSMITH_BACKEND: 'native', NODE_OPTIONS: `--require "${PRELOAD}"` },
  });
}

/** @returns {{ name: string, count: number, covered: number }[]} */
function linesOfFiles() {
  // Some tests kill a process, or keep it from writing.
  run('llvm-profdata', ['merge', '--failure-mode=all', '-o', PROFILE, RUNS], { stdio: 'ignore' });
  fs.rmSync(RUNS, { recursive: true });
  const subject = [`--instr-profile=${PROFILE}`, ADDON, `${ROOT}native`];
  run('llvm-cov', ['show', '--format=html', `--output-dir=${FOLDER}/html`, ...subject]);
  const summary = execFileSync('llvm-cov', ['export', '--summary-only', ...subject], { encoding: 'utf8' });
  /** @type {{ filename: string, summary: { lines: { count: number, covered: number } } }[]} */
  const files = JSON.parse(summary).data[0].files;
  const lines = files.map(({ filename, summary }) => ({ name: path.relative(ROOT, filename), ...summary.lines }));
  return lines.filter(({ count }) => count > 0);
}

await runTests();
const files = linesOfFiles();

/** Prints a row for the files whose paths begin with `prefix`. */
function show(/** @type {string} */ prefix) {
  const chosen = files.filter(({ name }) => name.startsWith(prefix));
  const count = chosen.reduce((sum, file) => sum + file.count, 0);
  const percent = (100 * chosen.reduce((sum, file) => sum + file.covered, 0)) / count;
  console.log(`${prefix.padEnd(44)}${percent.toFixed(1).padStart(6)}% of ${count} lines`);
  return percent;
}

for (const folder of new Set(files.map(({ name }) => name.replace(/(?<=^native\/\w+\/).*/, '')))) show(folder);
for (const { name, count, covered } of files) if (covered * 100 < count * LEAST_PERCENT) show(name);
if (show('native') < LEAST_PERCENT) fail(`less than ${LEAST_PERCENT}% of the core's lines are covered`);
console.log('Each line is shown in build/coverage/html/index.html');
