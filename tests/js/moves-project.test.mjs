// A Blockbench project with the plugin's bindings is read as the Moves pack that it exports.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { engine, folder, rigsmith, sources } from './helpers.mjs';
import { defaults, group, MOVES } from './moves.mjs';
import { animation, bbmodel, bone, key } from './rigs.mjs';

const clip = (name, x = 9) => animation(name, 1, { right_arm: [key('rotation', 0, [x, 0, 0])] });
const model = (compat, clips = [clip('slash')], more = {}) =>
  bbmodel([bone('right_arm')], clips, {
    export_options: { rigsmith_bindings: { version: 1, compat: JSON.stringify(compat), ...more } },
  });
const opened = (...given) => engine.open(sources({ 'p.bbmodel': model(...given) }));
const found = (project) => project.check().diagnostics.map(({ rule, file }) => `${rule} ${file}`);
const SWORDS = group('SWORD', { attack: 'slash' });

test('its bindings are checked against its clips', () => {
  assert.deepEqual(opened(SWORDS).check(), {
    files: 1,
    diagnostics: [],
    verdicts: [{ file: 'p.bbmodel!/bindings.json', verdict: 'loads' }],
  });
  assert.deepEqual(found(opened(SWORDS, [clip('stab')])), ['moves/missing-clip p.bbmodel!/bindings.json']);
  assert.deepEqual(found(opened(SWORDS, [])), ['moves/missing-clip p.bbmodel!/bindings.json']);
  const dropped = opened(group('SWORD', { attack: { clip: 'slash', variants: ['slash'] } }));
  assert.equal(dropped.check().verdicts[0].verdict, 'dropped');
});

test('a clip with an error is reported once, and its binding is not blamed', () => {
  assert.deepEqual(found(opened(SWORDS, [clip('slash', 'math.coz(1)'), clip('stab')])), [
    'molang/unknown-function p.bbmodel',
  ]);
});

test('newer bindings are reported, and not read', () => {
  assert.deepEqual(found(opened(SWORDS, [], { version: 2 })), ['rig/data-version p.bbmodel']);
});

test('a change to the project is followed', () => {
  const project = opened(SWORDS, [clip('stab')]);
  assert.equal(found(project).length, 1);
  project.update(sources({ 'p.bbmodel': model(SWORDS) })[0]);
  assert.deepEqual([found(project), project.clips()], [[], ['slash']]);
});

test('the command explains and plays it, and does not count it twice beside its export', () => {
  const root = folder({ 'p.bbmodel': model(SWORDS) });
  const run = (line) => rigsmith(root, line.split(' '));
  const explained = run('explain p.bbmodel --action attack --item minecraft:iron_sword --format json');
  assert.deepEqual(JSON.parse(explained.stdout).clips, ['slash']);
  assert.match(run('simulate p.bbmodel --ticks 9 --set main_hand=minecraft:iron_sword --do attack@3').stdout, /slash/);
  assert.equal(run('export moves p.bbmodel --out pack').status, 0);
  const { diagnostics, verdicts } = JSON.parse(run('check . --format json').stdout);
  assert.deepEqual([diagnostics, verdicts.map(({ file }) => file)], [[], ['pack/assets/punchy_moves/compat/p.json']]);
});

test('rigsmith.json and a baseline reach its bindings', () => {
  const files = { 'p.bbmodel': model(SWORDS, []) };
  const check = (root, ...flags) => JSON.parse(rigsmith(root, ['check', '.', '--format', 'json', ...flags]).stdout);
  const silenced = folder({ ...files, 'rigsmith.json': { version: 1, rules: { 'moves/missing-clip': 'off' } } });
  assert.deepEqual(check(silenced).diagnostics, []);
  const root = folder(files);
  check(root, '--update-baseline');
  assert.deepEqual([check(root).diagnostics, check(root).accepted], [[], 1]);
});

test('an export may bind a clip of a pack that it leans on, but not one of the file that it replaces', () => {
  const data = JSON.stringify({
    animations: { bow: { animation_length: 1, bones: { nose: { rotation: [1, 0, 0] } } } },
  });
  const exported = (name) => {
    const below = { path: `base/assets/punchy_moves/animations/${name}.animation.json`, data, context: true };
    return engine.open([below, ...sources({ 'p.bbmodel': model(defaults({ attack: 'bow' })) })]).exportMoves();
  };
  const { report, diagnostics } = exported('base');
  assert.deepEqual([report.clips.map(({ name }) => name), diagnostics], [['slash'], []]);
  assert.throws(
    () => exported('p'),
    ({ diagnostics }) => diagnostics.some(({ message }) => /No animation file defines "bow"/.test(message)),
  );
});

test('a name loses only its endings and what Java Edition refuses, in the form and in an export alike', () => {
  const names = { 'a.b': 'a.b', 'My Pack v1.2.JSON': 'my_pack_v1.2', '..a.': 'a.', '../é': 'clips', '': 'p.v2' };
  for (const [name, stem] of Object.entries(names)) {
    const project = engine.open(sources({ 'p.v2.bbmodel': model(SWORDS, undefined, { name }) }));
    const { packPath } = project.compatForm('p.v2.bbmodel!/bindings.json');
    const exported = project.exportMoves().files.filter(({ path }) => path.startsWith(MOVES));
    assert.equal(packPath, `${MOVES}/compat/${stem}.json`);
    assert.deepEqual(exported.map(({ path }) => path).sort(), [`${MOVES}/animations/p.v2.animation.json`, packPath]);
  }
});

test("a pose moves a model's bones in any letter case, and by the names of Bedrock's player", () => {
  const simulation = opened(SWORDS).simulate();
  const found = ['Right_Arm', 'RIGHTARM', 'leftItem', 'r_ightarm', 'cape'].map((name) => simulation.findBone(name));
  assert.deepEqual(found, ['right_arm', 'right_arm', 'left_item', undefined, undefined]);
});
