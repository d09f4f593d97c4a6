// The one list of the core's sources and flags, for the addon, the WebAssembly build, the tests and the linter.
// binding.gyp runs this file with "sources", "includes" or "flags".
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { filesIn, modified, ROOT, runAll } from './shell.mjs';

export const sources = filesIn('native', /^native\/(?!bindings\/).*\.c$/);
export const includes = ['native', 'native/include', 'third_party/cjson'];
// Both builds give the same bits only while no multiply and add are fused. The other two flags change no result: they
// let loops with a square root or a comparison be vectorised.
export const flags = ['-std=c11', '-ffp-contract=off', '-fno-math-errno', '-fno-trapping-math'];
// Code for the lanes joins conditions with & and | on purpose, since && and || would branch.
export const warnings = ['-Wall', '-Wextra', '-Wshadow', '-Wvla', '-Werror', '-Wno-bitwise-instead-of-logical'];
export const sanitizers = [
  '-g',
  '-O1',
  '-fsanitize=address,undefined,float-cast-overflow',
  '-fno-sanitize-recover=all',
];
export const includeFlags = includes.flatMap((folder) => [
  folder.startsWith('third_party') ? '-isystem' : '-I',
  folder,
]);

/**
 * Compiles the files that have changed into `folder`, and returns the paths of all their objects.
 * @param {string[]} compiler The program and its own flags.
 * @param {string[]} files
 * @param {string} folder
 */
export async function compile(compiler, files, folder) {
  fs.mkdirSync(path.join(ROOT, folder), { recursive: true });
  const shared = [
    ...filesIn('native', /\.(h|def)$/),
    ...filesIn('third_party/cjson', /\.[ch]$/),
    ...filesIn('scripts', /\.mjs$/),
  ];
  const newest = Math.max(...[...shared, ...files.filter((file) => file.endsWith('.h'))].map(modified));
  const jobs = files
    .filter((file) => file.endsWith('.c'))
    .map((file) => ({ file, object: `${folder}/${file.replaceAll('/', '_')}.o` }));
  const stale = jobs.filter(({ file, object }) => modified(object) <= Math.max(newest, modified(file)));
  await runAll(stale.map(({ file, object }) => [...compiler, ...flags, ...includeFlags, '-c', file, '-o', object]));
  return jobs.map(({ object }) => object);
}

if (process.argv[1] && fs.realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  console.log(new Map(Object.entries({ sources, includes, flags })).get(process.argv[2] ?? '')?.join(' '));
}
