// Writing an export over what is there: nothing of the author's is lost, and a failure changes nothing.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { unzipSync, zipSync } from 'fflate';
import { writeExport } from 'rigsmith/node';
import { COMMAND, engine, folder, rigsmith, sources } from './helpers.mjs';
import { animation, blueprint, bone, key, open } from './rigs.mjs';

const TICK = 'datapack/data/minecraft/tags/function/tick.json';
const SUMMON = 'datapack/data/demo/function/a/summon.mcfunction';

const rig = (id, names, height = 1) =>
  blueprint(
    [bone('a')],
    names.map((name) => animation(name, 5, { a: [key('position', 0, [0, `q.anim_time * ${height}`, 0])] })),
    {
      blueprint_settings: { blueprint_id: id },
    },
  );
const write = (json, out, options) => writeExport(open(json).exportDatapack(), out, options);

/** Every file and folder, with `facts` about each file. */
function contents(root, facts = (file) => fs.readFileSync(file, 'latin1')) {
  const names = fs.readdirSync(root, { recursive: true }).sort();
  return Object.fromEntries(
    names.map((name) => [name, fs.lstatSync(path.join(root, name)).isFile() && facts(path.join(root, name))]),
  );
}
const identities = (root) => contents(root, (file) => `${fs.statSync(file).ino} ${fs.statSync(file).mtimeMs}`);
const read = (root, name) => fs.readFileSync(path.join(root, name), 'utf8');

async function fresh(...rigs) {
  const out = folder();
  await writeExport(
    engine.open(sources(Object.fromEntries(rigs.map((json, i) => [`${i}.ajblueprint`, json])))).exportDatapack(),
    out,
  );
  return out;
}

test('exports one after the other end as one export of the last state would', async () => {
  const out = await fresh(rig('demo:a', ['walk', 'old']));
  await write(rig('demo:b', ['walk']), out);
  const before = identities(out);
  const { written, removed } = await write(rig('demo:a', ['walk', 'run'], 2), out);
  assert.deepEqual(contents(out), contents(await fresh(rig('demo:a', ['walk', 'run'], 2), rig('demo:b', ['walk']))));
  assert.ok(removed.length > 0 && removed.every((name) => name.includes('/old/')));
  const touched = Object.entries(identities(out)).filter(([name, identity]) => identity && identity !== before[name]);
  assert.deepEqual(touched.map(([name]) => name).sort(), written.sort());
});

test("the author's files and fields stay, even among the export's own", async () => {
  const out = folder({
    [TICK]: '{\n\t"values": [\n\t\t"mine:tick" // every tick\n\t]\n}',
    'datapack/pack.mcmeta': { pack: { description: { text: 'Mine' }, pack_format: 48 }, filter: { block: [] } },
    'resourcepack/assets/minecraft/atlases/blocks.json': { sources: [{ type: 'single', resource: 'mine:a' }] },
    'datapack/data/demo/function/a/zzz/animations/old/mine.mcfunction': 'say mine',
  });
  await write(rig('demo:a', ['old']), out);
  await write(rig('demo:a', ['new']), out);
  assert.equal(read(out, TICK), '{\n\t"values": [\n\t\t"mine:tick", // every tick\n\t\t"demo:a/zzz/tick"\n\t]\n}');
  assert.deepEqual(JSON.parse(read(out, 'datapack/pack.mcmeta')), {
    pack: { description: { text: 'Mine' }, min_format: [101, 1], max_format: [101, 1] },
    filter: { block: [] },
  });
  assert.equal(JSON.parse(read(out, 'resourcepack/assets/minecraft/atlases/blocks.json')).sources.length, 2);
  assert.deepEqual(fs.readdirSync(path.join(out, 'datapack/data/demo/function/a/zzz/animations/old')), [
    'mine.mcfunction',
  ]);
});

test('a file in the way refuses the export, and --force keeps a copy of it', () => {
  const cwd = folder({ 'a.ajblueprint': rig('demo:a', ['walk']), [`out/${SUMMON}`]: 'say mine' });
  const before = contents(cwd);
  const args = ['export', 'datapack', 'a.ajblueprint', '--out', 'out'];
  const refused = rigsmith(cwd, args);
  assert.deepEqual([refused.status, contents(cwd)], [1, before]);
  assert.match(refused.stderr, /out\/datapack\/.*summon\.mcfunction is in the way/);
  assert.match(rigsmith(cwd, [...args, '--force']).stderr, /a copy is kept/);
  assert.deepEqual(
    Object.entries(contents(cwd))
      .filter(([name]) => name.endsWith('.bak'))
      .map(([, text]) => text),
    ['say mine'],
  );
});

test('a broken shared file is shown at its fault, and nothing changes', () => {
  const cwd = folder({ 'a.ajblueprint': rig('demo:a', ['walk']), [`out/${TICK}`]: '{"values": ["a:b" "c:d"]}' });
  const before = contents(cwd);
  const { status, stderr } = rigsmith(cwd, ['export', 'datapack', 'a.ajblueprint', '--out', 'out']);
  assert.deepEqual([status, contents(cwd)], [1, before]);
  assert.match(stderr, /tick\.json:1:\d+/);
});

test('nothing is written through a link, nor removed by a record that points outside', async () => {
  const [out, elsewhere] = [folder({ 'datapack/data/keep': '' }), folder({ 'precious.txt': '' })];
  fs.symlinkSync(elsewhere, path.join(out, 'datapack/data/demo'));
  await assert.rejects(write(rig('demo:a', []), out, { force: true }), /it is a link/);
  const files = { [`../../${path.basename(elsewhere)}/precious.txt`]: 'cbf29ce484222325' };
  const other = folder({ 'datapack/.rigsmith-export': { version: 1, exports: { 'rig demo:a': { files } } } });
  await assert.rejects(write(rig('demo:a', []), other), /is damaged/);
  await write(rig('demo:a', []), other, { force: true });
  assert.deepEqual(fs.readdirSync(elsewhere), ['precious.txt']);
});

for (const name of ['writeFileSync', 'renameSync', 'mkdirSync']) {
  test(`when any call of ${name} fails, the old pack is whole`, async (t) => {
    const out = await fresh(rig('demo:a', ['walk', 'old']));
    const before = contents(out);
    const next = open(rig('demo:a', ['walk', 'run'], 2)).exportDatapack();
    const real = fs[name];
    let left;
    t.mock.method(fs, name, (...args) => {
      if (left-- === 0) throw Object.assign(new Error('full'), { code: 'ENOSPC' });
      return real(...args);
    });
    for (let failing = 0; ; failing += name === 'writeFileSync' ? 9 : 1) {
      left = failing;
      const error = await writeExport(next, out).then(
        () => undefined,
        (thrown) => thrown,
      );
      if (!error) return assert.ok(failing > 1);
      assert.match(error.message, /Nothing was written .* the disk is full/);
      assert.deepEqual(contents(out), before);
    }
  });
}

test('an export that is killed leaves the old pack whole, and the next one clears up', async () => {
  const out = await fresh(rig('demo:a', ['walk']));
  const before = contents(path.join(out, 'datapack'));
  const dying = `const fs = require('node:fs'); const real = fs.writeFileSync; let left = 3;
    fs.writeFileSync = (...args) => (left-- ? real(...args) : process.kill(process.pid, 'SIGKILL'));`;
  const cwd = folder({ 'a.ajblueprint': rig('demo:a', ['walk'], 2), 'dying.cjs': dying });
  const args = ['export', 'datapack', 'a.ajblueprint', '--out', out];
  assert.equal(spawnSync(process.execPath, ['--require', './dying.cjs', COMMAND, ...args], { cwd }).signal, 'SIGKILL');
  assert.deepEqual(contents(path.join(out, 'datapack')), before);
  rigsmith(cwd, args);
  assert.deepEqual(contents(out), contents(await fresh(rig('demo:a', ['walk'], 2))));
});

/** Exports in a process that is killed just before its rename number `renames`. False if it has fewer. */
function killedExport(json, out, renames) {
  const dying = `const fs = require('node:fs'); const real = fs.renameSync; let left = ${renames};
    fs.renameSync = (...args) => (left-- ? real(...args) : process.kill(process.pid, 'SIGKILL'));`;
  const cwd = folder({ 'a.ajblueprint': json, 'dying.cjs': dying });
  const args = ['--require', './dying.cjs', COMMAND, 'export', 'datapack', 'a.ajblueprint', '--out', out];
  return spawnSync(process.execPath, args, { cwd }).signal === 'SIGKILL';
}

const MINE = { [TICK]: { values: ['mine:tick'] }, 'datapack/pack.mcmeta': { pack: { description: 'Mine' } } };

async function exportedBeside(files, json) {
  const out = folder(files);
  await write(json, out);
  return out;
}

for (const [layout, mine] of [
  ['that is replaced whole', MINE],
  ["with the author's functions in it", { ...MINE, 'datapack/data/demo/function/a/mine.mcfunction': 'say mine' }],
]) {
  test(`after a kill at any rename in a pack ${layout}, the next export ends as if there had been none`, async () => {
    const last = rig('demo:a', ['walk', 'hop'], 3);
    const wanted = contents(await exportedBeside(mine, last));
    for (let renames = 0; ; renames++) {
      const out = await exportedBeside(mine, rig('demo:a', ['walk', 'old']));
      if (!killedExport(rig('demo:a', ['walk', 'run'], 2), out, renames)) return assert.ok(renames > 2);
      assert.deepEqual((await write(last, out)).notices, []);
      assert.deepEqual(contents(out), wanted);
    }
  });
}

test('what the author edits after a kill is kept by the next export', async () => {
  const out = await exportedBeside(MINE, rig('demo:a', ['walk', 'old']));
  assert.ok(killedExport(rig('demo:a', ['walk', 'run'], 2), out, 1));
  const stale = 'datapack/data/demo/function/a/animations/old/play.mcfunction';
  const edits = { [TICK]: '{"values": ["mine:later"]}', [SUMMON]: 'say edited', [stale]: 'say kept' };
  for (const [name, text] of Object.entries(edits)) fs.writeFileSync(path.join(out, name), text);
  await write(rig('demo:a', ['walk', 'run'], 2), out);
  assert.deepEqual(JSON.parse(read(out, TICK)).values, ['mine:later', 'demo:a/zzz/tick']);
  assert.equal(read(out, stale), 'say kept');
  assert.ok(Object.values(contents(out)).includes('say edited'));
});

test('a staging folder whose process seems to run is left alone, until it is too old for that', async () => {
  const out = await fresh(rig('demo:a', []));
  const stagings = [0, process.pid, process.ppid].map((pid) => path.join(out, `.rigsmith-staging-${pid}-x`));
  for (const staging of stagings) fs.mkdirSync(staging);
  await write(rig('demo:a', []), out);
  assert.deepEqual(stagings.map(fs.existsSync), [true, true, true]);
  for (const staging of stagings) fs.utimesSync(staging, 1e9, 1e9);
  await write(rig('demo:a', []), out);
  assert.deepEqual(stagings.map(fs.existsSync), [false, false, false]);
});

test('a write that the system cuts short changes nothing', async () => {
  const out = await fresh(rig('demo:a', ['walk']));
  const before = contents(out);
  const cwd = folder({ 'a.ajblueprint': rig('demo:a', ['walk', 'run'], 2) });
  const command = [process.execPath, COMMAND, 'export', 'datapack', 'a.ajblueprint', '--out', out];
  const { status, stderr } = spawnSync('sh', ['-c', 'ulimit -f 1; exec "$@"', 'sh', ...command], { cwd });
  assert.match(String(stderr), /Nothing was written .* larger than is allowed/);
  assert.deepEqual([status, contents(out)], [2, before]);
});

test('a zip is updated as a folder is, and what is no zip is left alone', async () => {
  const cwd = folder({ 'a.zip': zipSync({ 'datapack/pack.png': Uint8Array.of(1) }), 'b.zip': 'notes' });
  await write(rig('demo:a', ['old']), path.join(cwd, 'a.zip'));
  await write(rig('demo:a', ['new']), path.join(cwd, 'a.zip'));
  const names = open(rig('demo:a', ['new']))
    .exportDatapack()
    .files.map((file) => file.path);
  assert.deepEqual(
    Object.keys(unzipSync(fs.readFileSync(path.join(cwd, 'a.zip')))),
    [...names, 'datapack/pack.png'].sort(),
  );
  await assert.rejects(write(rig('demo:a', []), path.join(cwd, 'b.zip')), /cannot be read as a zip/);
  assert.deepEqual([read(cwd, 'b.zip'), fs.readdirSync(cwd)], ['notes', ['a.zip', 'b.zip']]);
});

test('a result outlives its project, zips one of its packs, and plans without a disk', async () => {
  const project = open(rig('demo:a', ['walk']));
  const result = project.exportDatapack();
  project.dispose();
  assert.ok(unzipSync(await result.zip('resourcepack'))['pack.mcmeta']);
  await assert.rejects(result.zip('data'), /no folder "data"/);
  const held = new Map(result.files.filter((file) => file.path !== SUMMON).map((file) => [file.path, file]));
  const { written, unchanged } = result.changes((file) => held.get(file));
  assert.deepEqual([written, unchanged.length], [result.files.filter((file) => file.path === SUMMON), held.size]);
  result.dispose();
  assert.throws(() => result.changes(() => undefined), /disposed/);
});
