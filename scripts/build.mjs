// Builds everything into dist/. Arguments choose among addon, wasm and js.
import fs from 'node:fs';
import path from 'node:path';
import { ensureCjson } from './cjson.mjs';
import { compile, sources, warnings } from './core.mjs';
import { fail, modified, NODE_PREFIX, ROOT, run } from './shell.mjs';

/** npm's own node-gyp, which always suits the running Node. */
function findNodeGyp() {
  const beside = ['../lib/node_modules', 'node_modules'].map((folder) =>
    path.join(path.dirname(process.execPath), folder, 'npm/node_modules/node-gyp/bin/node-gyp.js'),
  );
  return (
    [process.env.npm_config_node_gyp ?? '', ...beside].find(fs.existsSync) ??
    fail('node-gyp was not found; run this as "npm run build"')
  );
}

async function addon() {
  const gyp = [findNodeGyp(), '--loglevel=error'];
  // Without --nodedir, node-gyp downloads the headers that this Node already has.
  if (fs.existsSync(path.join(NODE_PREFIX, 'include/node/node_api.h'))) gyp.push(`--nodedir=${NODE_PREFIX}`);
  const stamp = 'build/configured.json';
  const setting = JSON.stringify([
    process.version,
    ROOT,
    sources,
    JSON.parse(fs.readFileSync('package.json', 'utf8')).version,
    modified('binding.gyp'),
    modified('scripts/core.mjs'),
  ]);
  if (!fs.existsSync(stamp) || fs.readFileSync(stamp, 'utf8') !== setting) {
    run(process.execPath, [...gyp, 'configure']);
    fs.writeFileSync(stamp, setting);
  }
  run(process.execPath, [...gyp, 'build', '--jobs=max'], { stdio: ['ignore', 'ignore', 'inherit'] });
  // A running process may have the old file mapped, so it is replaced and not overwritten.
  const target = `dist/rigsmith-${process.platform}-${process.arch}.node`;
  fs.rmSync(target, { force: true });
  fs.copyFileSync('build/Release/rigsmith.node', target);
}

async function wasm() {
  const target = ['--target=wasm32-wasi', '-msimd128', '-mbulk-memory', '-O3'];
  const objects = await compile(
    ['clang', ...target, ...warnings],
    [...sources, 'native/bindings/wasm.c'],
    'build/wasm',
  );
  const exported = fs.readFileSync('native/include/rigsmith.h', 'utf8').match(/\brs_\w+(?=\()/g) ?? [];
  // With the stack first, running out of it is a trap and not silent damage to the heap.
  const link = [
    '--stack-first',
    '-z,stack-size=1048576',
    '--strip-all',
    ...[...exported, 'rs_wasm_block'].map((name) => `--export=${name}`),
  ];
  run('clang', [
    ...target,
    '-mexec-model=reactor',
    ...link.map((flag) => `-Wl,${flag}`),
    ...objects,
    '-o',
    'dist/rigsmith.wasm',
  ]);
}

async function js() {
  if (!fs.existsSync('node_modules/esbuild')) fail('the npm packages are missing; run "npm run setup"');
  await (await import('./bundle.mjs')).bundle();
}

process.chdir(ROOT);
fs.mkdirSync('dist', { recursive: true });
await ensureCjson();
const chosen = process.argv.slice(2);
for (const step of [addon, wasm, js]) {
  if (chosen.length > 0 && !chosen.includes(step.name)) continue;
  console.log(`Building the ${step.name}`);
  await step();
}
