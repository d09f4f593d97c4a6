// check --watch, and what a terminal is shown meanwhile.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';
import { test } from 'node:test';
import { readPaths, watchPaths } from 'rigsmith/node';
import { animations, COMMAND, engine, example, folder, manifest, rigsmith, rulesOf, sources } from './helpers.mjs';

const patience = { timeout: 120_000 };
const clip = (scale) => JSON.stringify(animations({ 'animation.a': { loop: true, bones: { a: { scale } } } }));
const packs = () => folder({ 'rp/manifest.json': manifest('resources'), 'rp/animations/a.json': clip(1) });

/** As an editor does it. */
function save(cwd, file, text) {
  const target = path.join(cwd, file);
  fs.mkdirSync(path.dirname(target), { recursive: true });
  fs.writeFileSync(`${target}~`, text);
  fs.renameSync(`${target}~`, target);
}

test('each change to what is read gives a new check', patience, async (t) => {
  const cwd = packs();
  if (process.platform !== 'win32') fs.symlinkSync('..', path.join(cwd, 'rp/animations/loop'));
  const watch = watchPaths(engine, [path.join(cwd, 'rp')], { signal: t.signal });
  const next = async () => {
    const { report, error } = (await watch.next()).value;
    return error?.reason ?? report.diagnostics.map(({ rule, severity }) => `${rule} ${severity}`);
  };
  assert.deepEqual(await next(), []);
  for (const [scale, found] of [
    ['1 +', ['molang/syntax error']],
    ['q.health / 0', ['molang/division-by-zero warning']],
  ]) {
    save(cwd, 'rp/notes.txt', scale);
    save(cwd, 'rp/animations/a.json', clip(scale));
    assert.deepEqual(await next(), found);
  }
  save(cwd, 'rigsmith.json', '{ "version": 1, "rules": { "molang/*": "off" } }');
  assert.deepEqual(await next(), []);
  save(cwd, 'rp/animations/new/folder/b.json', clip(1));
  assert.deepEqual(await next(), ['pack/duplicate-id warning']);
  fs.rmSync(path.join(cwd, 'rp/animations/a.json'));
  assert.deepEqual(await next(), []);
  await watch.return();
});

test('a folder that is deleted and built again is still watched', patience, async (t) => {
  const cwd = folder({ 'build/a.json': clip(1) });
  const watch = watchPaths(engine, [path.join(cwd, 'build')], { signal: t.signal });
  await watch.next();
  fs.rmSync(path.join(cwd, 'build'), { recursive: true });
  assert.match((await watch.next()).value.error.reason, /no file or folder/);
  for (const [scale, rule] of [
    ['1 +', 'molang/syntax'],
    ['sin(1)', 'molang/unknown-name'],
  ]) {
    save(cwd, 'build/a.json', clip(scale));
    assert.deepEqual(rulesOf((await watch.next()).value.report.diagnostics), [rule]);
  }
  await watch.return();
});

test('the command prints a line of JSON for each check, and ends when its reader has', patience, async (t) => {
  const cwd = packs();
  const args = [COMMAND, 'check', 'rp/animations/a.json', '--watch', '--format', 'json'];
  const child = spawn(process.execPath, args, { cwd, stdio: ['ignore', 'pipe', 'ignore'], signal: t.signal });
  const lines = readline.createInterface(child.stdout)[Symbol.asyncIterator]();
  const next = async () => rulesOf(JSON.parse((await lines.next()).value).diagnostics);
  assert.deepEqual(await next(), []);
  save(cwd, 'rp/animations/a.json', clip('1 +'));
  assert.deepEqual(await next(), ['molang/syntax']);
  child.stdout.destroy();
  save(cwd, 'rp/animations/a.json', clip(2));
  assert.equal((await once(child, 'exit'))[1], null);
});

test('a wrong call ends at once', () => {
  assert.equal(rigsmith(folder(), ['check', 'nowhere', '--watch']).status, 2);
  assert.match(rigsmith(packs(), ['check', '.', '--watch', '--fix']).stderr, /cannot be used with/);
});

test('reading and playing tell how far they are', async () => {
  const told = [];
  await readPaths([packs()], engine, { onProgress: (done) => told.push(done) });
  assert.deepEqual(told, [1, 2]);
  const play = (options) => {
    const simulation = engine.open(sources(example())).simulate();
    simulation.run(250, [{ tick: 50, set: { 'q.is_in_water': 1 } }], options);
    return simulation.trace();
  };
  assert.deepEqual(play({ onProgress: (...progress) => told.push(progress) }), play());
  assert.deepEqual(
    [told[2], told.at(-1)],
    [
      [3, 250],
      [250, 250],
    ],
  );
});

const hasScript = process.platform === 'linux' && spawnSync('script', ['--version']).status === 0;

test('a terminal is shown what is being done, and colour unless NO_COLOR is set', { skip: !hasScript }, () => {
  const cwd = folder({ 'a.json': clip('1 +') });
  const shown = (env) =>
    spawnSync('script', ['-qc', '"$NODE" "$COMMAND" check .', '/dev/null'], {
      cwd,
      encoding: 'utf8',
      env: { ...process.env, NODE: process.execPath, COMMAND, TERM: 'xterm', NO_COLOR: '', FORCE_COLOR: '', ...env },
    }).stdout.replaceAll('\x1b', '^');
  assert.match(shown({}), /\rChecking 1 file\.\.\.\^\[K\r\^\[K\^\[1m\^\[31merror/);
  assert.doesNotMatch(shown({ NO_COLOR: '1' }), /\^\[\d+m/);
  assert.match(shown({ TERM: 'dumb' }), /^error\[molang\/syntax\](?!.*\^\[)/s);
  assert.equal(rigsmith(cwd, ['check', '.']).stderr, '');
});
