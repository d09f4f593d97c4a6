// Installs the package in empty folders, in each of the ways that the manual offers, and uses it there.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { openPage } from '../editor/browser.mjs';
import { example, folder, ROOT, replaced } from '../js/helpers.mjs';

const SLIP = ['resource_pack/animations/moth.animation.json', 'query.life_time', 'query.life_tiem'];
const ADDON = `dist/rigsmith-${process.platform}-${process.arch}.node`;
const PROGRAM = `
import { type Diagnostic, load } from 'rigsmith';
import { readPaths } from 'rigsmith/node';
const engine = await load();
const found: Diagnostic[] = engine.open(await readPaths(['moth'])).check().diagnostics;
// @ts-expect-error A pose is no string, which only real types can tell.
const pose: string = engine.open(await readPaths(['moth'])).clip('animation.moth.fly').sample([0]);
console.log(JSON.stringify([engine.backend, found.map(({ rule }) => rule), pose.length]));
`;

// What "npm test" tells its scripts of this project must not reach an install elsewhere.
const ENV = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(command|package|lifecycle|config_local)|INIT_CWD|RIGSMITH_)/.test(name),
  ),
);

function run(cwd, [program, ...args], { status = 0, ...env } = {}) {
  const result = spawnSync(program, args, { cwd, encoding: 'utf8', env: { ...ENV, ...env } });
  assert.equal(result.status, status, `${program} ${args.join(' ')}\n${result.error ?? result.stdout + result.stderr}`);
  return result.stdout;
}

/** A PATH with Node, npm and a shell, and no compiler. */
function barePath() {
  const bin = folder();
  for (const name of ['node', 'npm', 'npx', 'sh'])
    fs.symlinkSync(run(ROOT, ['sh', '-c', `command -v ${name}`]).trim(), path.join(bin, name));
  return bin;
}

function install(source, flags, env) {
  const files = Object.entries(replaced(example(), ...SLIP)).map(([name, text]) => [`moth/${name}`, text]);
  const home = folder({ 'package.json': { type: 'module' }, 'use.ts': PROGRAM, ...Object.fromEntries(files) });
  run(home, ['npm', 'install', '--no-audit', '--no-fund', ...flags, source], env);
  return home;
}

const installed = (home, file) => path.join(home, 'node_modules/rigsmith', file);

function use(home, backend, env) {
  const report = run(home, ['npx', '--no', 'rigsmith', 'check', 'moth'], { ...env, status: 1 });
  assert.match(report, /query\.life_tiem does not exist/);
  run(home, ['node', path.join(ROOT, 'node_modules/typescript/bin/tsc'), '--strict', '--module', 'nodenext', 'use.ts']);
  assert.deepEqual(JSON.parse(run(home, ['node', 'use.js'], env)), [backend, ['molang/unknown-query'], 3 * 9]);
}

let tarball;
before(() => {
  const into = folder();
  tarball = path.join(into, run(ROOT, ['npm', 'pack', '--silent', '--pack-destination', into]).trim());
});

test('from its packed file, with no network, it runs on the prebuilt addon', () => {
  const home = install(tarball, ['--offline', '--cache', folder()]);
  use(home, 'native');
  const notices = fs.readFileSync(installed(home, 'dist/THIRD-PARTY-NOTICES.txt'), 'utf8');
  for (const name of ['cJSON', 'commander', 'fflate', 'node-addon-api', 'musl'])
    assert.ok(notices.includes(name), name);
  assert.match(fs.readFileSync(installed(home, 'dist/rigsmith.js'), 'utf8'), /cJSON contributors/);
});

test('with no scripts and no compiler, it runs on WebAssembly where the addon does not suit the system', () => {
  const env = { PATH: barePath() };
  const home = install(tarball, ['--ignore-scripts'], env);
  fs.writeFileSync(installed(home, ADDON), 'made for another system');
  use(home, 'wasm', env);
  assert.match(run(home, ['npm', 'rebuild', '--foreground-scripts'], env), /runs as WebAssembly/);
});

test('where it has no addon and there is a compiler, its install builds one', () => {
  const home = install(tarball, ['--ignore-scripts']);
  fs.rmSync(installed(home, ADDON));
  run(home, ['npm', 'rebuild']);
  use(home, 'native');
});

test('from a git URL, it builds itself', () => {
  const repository = folder();
  const unbuilt = (file) => !/^(\.git|build|dist|node_modules|third_party)$/.test(path.relative(ROOT, file));
  fs.cpSync(ROOT, repository, { recursive: true, filter: unbuilt });
  const git = ['git', '-c', 'user.name=Rigsmith', '-c', 'user.email=', '-c', 'commit.gpgsign=false'];
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'The working tree']]) run(repository, [...git, ...args]);
  use(install(`git+${pathToFileURL(repository)}`, []), 'native');
});

test('the library runs in a browser page, with no bundler', async (t) => {
  const home = install(tarball, ['--ignore-scripts']);
  fs.writeFileSync(
    path.join(home, 'index.html'),
    `<script type="module">
      import { load } from './node_modules/rigsmith/dist/index.js';
      const engine = await load();
      const path = 'moth/${SLIP[0]}';
      const project = engine.open([{ path, data: await (await fetch(path)).text() }]);
      const output = document.body.appendChild(document.createElement('output'));
      output.textContent = engine.backend + ': ' + project.check().diagnostics[0].message;
    </script><body>`,
  );
  const { page, close } = await openPage(home);
  t.after(close);
  assert.equal(await page.locator('output').textContent(), 'wasm: query.life_tiem does not exist');
});
