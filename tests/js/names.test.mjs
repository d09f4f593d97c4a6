// Names that look alike and differ in their bytes, and names on disk that are not UTF-8.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { zipSync } from 'fflate';
import { readArchive } from 'rigsmith';
import { animations, COMMAND, check, clientEntity, engine, folder, manifest, rigsmith, sources } from './helpers.mjs';
import { defaults, pack as movesPack } from './moves.mjs';
import { pack } from './packs.mjs';
import { animation, bbmodel, blueprint, bone } from './rigs.mjs';

const linux = { skip: process.platform !== 'linux' };
const CAUSE = /NFD against NFC/;
const WORDS = ['é', 'đường_chéo', 'йод', 'ガイド', '걷기와달리기'];

test('every letter that comes apart is known to', () => {
  for (let point = 0xc0; point < 0xd7a4; point++) {
    const letter = String.fromCharCode(point);
    const apart = letter.normalize('NFD');
    if (apart !== letter && apart.normalize() === letter) assert.equal(engine.nearest(apart, ['a', letter]), letter);
  }
});

/** Each defines a name and uses one, and gives what is said about it. */
const thrown = (work) => {
  try {
    return work();
  } catch (error) {
    return error.help;
  }
};
const helps = (files) =>
  check(files)
    .map(({ help }) => help)
    .join('\n');
const USES = {
  'an id': (defined, used) =>
    helps({
      'manifest.json': manifest('resources'),
      'animations/a.json': animations({ [`animation.${defined}`]: {} }),
      'entity/a.json': clientEntity({ animations: { a: `animation.${used}` } }),
    }),
  'a short name': (defined, used) => helps(pack('client', { clips: { [defined]: {} }, animate: [used] })),
  'a state': (defined, used) =>
    helps(pack('server', { states: { default: { transitions: [{ [used]: 'q.is_baby' }] }, [defined]: {} } })),
  'a bone': (defined, used) =>
    helps(
      pack('client', { bones: [{ name: defined }], clips: { a: { loop: true, bones: { [used]: { scale: 2 } } } } }),
    ),
  'an event': (defined, used) =>
    helps(pack('server', { states: { default: { on_entry: [`@s ${used}`] } }, body: { events: { [defined]: {} } } })),
  'a subpack': (defined, used) =>
    helps({
      'manifest.json': { ...manifest('resources'), subpacks: [{ folder_name: used, name: 'a' }] },
      [`subpacks/${defined}/animations/a.json`]: animations({ 'animation.a': {} }),
    }),
  'a Moves clip': (defined, used) => helps(movesPack({ a: defaults({ idle: used }) }, [defined])),
  '--clip': (defined, used) =>
    thrown(() => engine.open(sources(pack('client', { clips: { [defined]: {} } }))).clip(`animation.${used}`)),
};

for (const [name, use] of Object.entries(USES)) {
  test(`${name} that differs only in how its accents are written is told so`, () => {
    for (const word of WORDS) {
      assert.match(use(word, word.normalize('NFD')), CAUSE, word);
      assert.match(use(word.normalize('NFD'), word), CAUSE, word);
    }
    assert.doesNotMatch(String(use('café', 'cafe\u0300')), CAUSE);
  });
}

test("a rig's animation is found however its accents are written", () => {
  const project = engine.open(sources({ 'a.ajblueprint': blueprint([bone('a')], [animation('café', 1)]) }));
  assert.deepEqual(project.bake({ animation: 'cafe\u0301' }), project.bake());
});

const FLAWED = '{ "format_version": "1.8.0", "animations": { "animation.a": { "loop": true, } } }';
const found = (cwd, ...args) => JSON.parse(rigsmith(cwd, ['check', ...args, '--format', 'json']).stdout);

test('a path is found, ignored, leaned on and accepted however the disk writes its accents', () => {
  for (const [disk, typed] of [
    ['é', 'e\u0301'],
    ['e\u0301', 'é'],
  ]) {
    const files = {
      [`${disk}/${disk}.animation.json`]: FLAWED,
      'b/b.animation.json': animations({ 'animation.b': {} }),
    };
    assert.equal(found(folder(files), `${typed}/${typed}.animation.json`).diagnostics.length, 1);
    const counts = { [`${typed}/${typed}.animation.json`]: { 'json/trailing-comma': { 'animations.animation.a': 1 } } };
    for (const [own, target] of [
      [{ 'rigsmith.json': { version: 1, ignore: [`${typed}/`] } }, '.'],
      [{ 'rigsmith.json': { version: 1, packs: [typed] } }, 'b'],
      [{ 'rigsmith.baseline.json': { version: 1, findings: counts } }, '.'],
    ]) {
      assert.deepEqual(found(folder({ ...files, ...own }), target).diagnostics, []);
    }
  }
});

test('files and folders whose names are not UTF-8 are read, each under a name of its own', linux, () => {
  const cwd = folder();
  const raw = (name) => Buffer.from(`${cwd}/${name}`, 'latin1');
  for (const name of ['é', 'è']) {
    fs.mkdirSync(raw(`x${name}`));
    fs.writeFileSync(
      raw(`x${name}/café.animation.json`),
      FLAWED.replace('animation.a', `animation.a${name.charCodeAt(0)}`),
    );
  }
  assert.deepEqual(
    found(cwd, '.').diagnostics.map(({ file, rule }) => `${rule} ${file}`),
    ['E8', 'E9'].map((byte) => `json/trailing-comma x\uFFFD${byte}/caf\uFFFDE9.animation.json`),
  );
  assert.match(rigsmith(cwd, ['check', '.', '--fix']).stderr, /was not fixed, because its path is not UTF-8/);

  fs.rmSync(raw('xè/café.animation.json'));
  fs.rmdirSync(raw('xè'));
  const globbed = spawnSync('sh', ['-c', '"$@" */*', 'sh', process.execPath, COMMAND, 'check'], {
    cwd,
    encoding: 'utf8',
  });
  assert.deepEqual([globbed.status, /trailing-comma/.test(globbed.stdout)], [0, true]);
});

test('an export goes into the folder that is there, and makes no twin of it', linux, () => {
  const cwd = folder({ 'a.ajblueprint': blueprint([bone('a')]), 'cafe\u0301/a.json': {} });
  assert.equal(rigsmith(cwd, ['export', 'datapack', 'a.ajblueprint', '--out', 'café/out']).status, 0);
  assert.deepEqual(fs.readdirSync(path.join(cwd, 'cafe\u0301')).sort(), ['a.json', 'out']);

  fs.mkdirSync(Buffer.from(`${cwd}/xé`, 'latin1'));
  fs.writeFileSync(Buffer.from(`${cwd}/xé/a.animation.json`, 'latin1'), FLAWED);
  for (const call of ['export datapack a.ajblueprint --out x\uFFFD/out', 'check x\uFFFD --update-baseline'])
    assert.match(rigsmith(cwd, call.split(' ')).stderr, /its path is not UTF-8/);
  assert.equal(fs.readdirSync(cwd).length, 3);
});

test('a run is not saved over a file whose accents were typed another way', linux, () => {
  const cwd = folder({ ...pack('server', {}), 'cafe\u0301/notes.json': '{ "mine": true }' });
  const saving = (name) => rigsmith(cwd, ['simulate', '.', '--ticks', '1', '--scenario', `café/${name}`]).status;
  assert.notEqual(saving('notes.json'), 0);
  assert.equal(fs.readFileSync(path.join(cwd, 'cafe\u0301/notes.json'), 'utf8'), '{ "mine": true }');
  assert.equal(saving('a.scenario.json'), 0);
  assert.deepEqual(fs.readdirSync(path.join(cwd, 'cafe\u0301')).sort(), ['a.scenario.json', 'notes.json']);
});

test('projects whose names have no Latin letter get ids of their own, however their accents are written', () => {
  const idOf = (name) => engine.open(sources({ [`${name}.bbmodel`]: bbmodel([bone('a')]) })).rigs()[0].id;
  assert.equal(new Set(['Дверь', 'Окно', 'Дверь1', 'Окно1', 'ガイド'].map(idOf)).size, 5);
  assert.equal(idOf('ガイド'.normalize('NFD')), idOf('ガイド'));
  assert.equal(idOf('Дверь'), 'aj:_fbd75fa8');

  const clips = animations({ wave: { loop: true, animation_length: 1 } });
  const { files } = engine.open(sources({ 'Дверь.json': clips })).exportMoves();
  assert.ok(files.some((file) => file.path.endsWith('/compat/clips_fbd75fa8.json')));
});

test('rigsmith.json and a baseline with an extension in capitals are heeded above a path too', () => {
  const files = { 'a/a.animation.json': FLAWED };
  const ignoring = { 'rigsmith.JSON': { version: 1, rules: { 'json/trailing-comma': 'off' } } };
  assert.deepEqual(found(folder({ ...files, ...ignoring }), 'a').diagnostics, []);
  const cwd = folder({ ...files, 'rigsmith.baseline.JSON': { version: 1, findings: {} } });
  rigsmith(cwd, ['check', '.', '--update-baseline']);
  assert.deepEqual([fs.readdirSync(cwd).sort(), found(cwd, 'a').accepted], [['a', 'rigsmith.baseline.JSON'], 1]);
});

test('a name in a zip that is not UTF-8 is read, and an export does not rewrite it', async () => {
  const bytes = Buffer.from(
    Buffer.from(zipSync({ 'cafX.json': Buffer.from('{}') }))
      .toString('latin1')
      .replaceAll('cafX', 'caf\x82'),
    'latin1',
  );
  assert.equal((await readArchive('z', bytes))[0].path, 'z!/caf\uFFFD82.json');
  const cwd = folder({ 'a.ajblueprint': blueprint([bone('a')]), 'a.zip': bytes });
  assert.match(rigsmith(cwd, ['export', 'datapack', 'a.ajblueprint', '--out', 'a.zip']).stderr, /is not UTF-8/);
  assert.deepEqual(fs.readFileSync(path.join(cwd, 'a.zip')), bytes);
});
