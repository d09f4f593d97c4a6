// Installs what the build needs and is missing. --tests adds what the tests need, and --lint the linters.
// --browser adds Chromium. With --keep-system, it only names the system's packages that are missing.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fail, modified, run, succeeds } from './shell.mjs';

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'rigsmith-setup-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));

/** @type {(...programs: string[]) => () => boolean} */
const runs =
  (...programs) =>
  () =>
    programs.every((program) => succeeds(program, ['--version']));

/** @type {(compiler: string, header: string, ...flags: string[]) => () => boolean} */
const links =
  (compiler, header, ...flags) =>
  () =>
    succeeds(
      compiler,
      ['-x', 'c', '-', '-o', path.join(scratch, 'probe'), ...flags],
      `#include <${header}>\nint main(void) { return 0; }`,
    );

const hasApt = succeeds('apt-get', ['--version']);
const tests = process.argv.includes('--tests');

/** @type {{ what: string, packages: string[], wanted: boolean, present: () => boolean }[]} */
const NEEDS = [
  {
    what: 'C and C++ compilers, make and Python 3, for the addon',
    packages: ['build-essential', 'python3'],
    wanted: true,
    present: runs('cc', 'c++', 'make', 'python3'),
  },
  {
    what: 'clang with lld and a WASI C library, for the WebAssembly build',
    packages: ['clang', 'lld', 'wasi-libc', 'libclang-rt-dev-wasm32'],
    wanted: true,
    present: links('clang', 'stdio.h', '--target=wasm32-wasi'),
  },
  {
    what: "dpkg-source, to unpack cJSON's source package",
    packages: ['dpkg-dev'],
    wanted: hasApt,
    present: runs('dpkg-source'),
  },
  {
    what: 'cmocka, for the tests of the core',
    packages: ['libcmocka-dev'],
    wanted: tests,
    present: links('cc', 'stdio.h', '-lcmocka'),
  },
  {
    what: 'locale sources, to test under a decimal comma',
    packages: ['locales'],
    wanted: tests && hasApt,
    present: () => fs.existsSync('/usr/share/i18n/locales/de_DE'),
  },
  {
    what: 'Chromium, for the tests in a browser',
    packages: ['chromium'],
    wanted:
      tests && (process.argv.includes('--browser') || Boolean(process.env.BLOCKBENCH_DIR)) && !process.env.CHROMIUM,
    present: runs('chromium'),
  },
  {
    what: "libFuzzer, and LLVM's tools for coverage",
    packages: ['libclang-rt-dev', 'llvm'],
    wanted: process.argv.includes('--instruments'),
    present: () => links('clang', 'stdio.h', '-fsanitize=address')() && runs('llvm-cov')(),
  },
  {
    what: 'clang-format and clang-tidy',
    packages: ['clang-format', 'clang-tidy'],
    wanted: process.argv.includes('--lint'),
    present: runs('clang-format', 'clang-tidy'),
  },
];

const missing = NEEDS.filter((need) => need.wanted && !need.present());
if (missing.length > 0) {
  const list = missing.map((need) => `  - ${need.what}\n`).join('');
  if (!hasApt) fail(`install these with your system's package manager, and run this again:\n${list}`);
  const packages = missing.flatMap((need) => need.packages);
  if (process.argv.includes('--keep-system'))
    fail(`building Rigsmith needs:\n${list}Install them with: apt-get install ${packages.join(' ')}`);
  console.log(`About to install:\n${list}with: apt-get install ${packages.join(' ')}`);
  const [program = '', ...prefix] = [
    ...(process.getuid?.() === 0 ? [] : ['sudo']),
    'env',
    'DEBIAN_FRONTEND=noninteractive',
    'apt-get',
    '-qq',
  ];
  // One unreachable archive fails the update, though the packages may all be in the others.
  if (!succeeds(program, [...prefix, 'update'])) console.log('apt-get update failed for some archive; going on');
  run(program, [...prefix, 'install', '-y', '--no-install-recommends', ...packages]);
}

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  console.log('About to install the npm packages of package-lock.json, with: npm ci');
  run('npm', ['ci', '--include=dev', '--ignore-scripts'], { shell: process.platform === 'win32' });
}
