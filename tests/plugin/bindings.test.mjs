// The Bindings panel and the export of a Moves pack, against the stand-in.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';
import { unzipSync, zipSync } from 'fflate';
import { defaults, file, group, MOVES, sequence } from '../js/moves.mjs';
import { animation, bbmodel, bone, key } from '../js/rigs.mjs';
import { plain, startHost } from './host.mjs';

const host = await startHost();
const { window } = host;
const panel = host.panel('rigsmith_bindings');
after(() => host.unload());

const saved = () => window.Project.export_options.rigsmith_bindings;
const savedText = () => (saved().escaped ? JSON.parse(saved().compat) : saved().compat);
const compat = () => JSON.parse(savedText());
const typing = (value) => ({ target: { value } });
const row = (label) => panel.view.rows.findLast((found) => found.label === label) ?? assert.fail(`no row ${label}`);
const enter = (label, text) => panel.enter(row(label), typing(text));
const turn = (...page) => panel.turn(typing(JSON.stringify(page)));

function open(text, more) {
  const clips = ['slash', 'stab'].map((name) => animation(name, 1, { right_arm: [key('rotation', 0, [9, 0, 0])] }));
  const bindings = { version: 1, compat: typeof text === 'object' ? JSON.stringify(text) : text, ...more };
  return host.open(
    'free',
    bbmodel([bone('right_arm')], clips, text && { export_options: { rigsmith_bindings: bindings } }),
  );
}

async function importing(name, bytes) {
  host.picked = [{ name, content: Uint8Array.from(bytes).buffer }];
  host.click('rigsmith_import_compat');
  await host.settle();
}

async function exporting(values) {
  host.downloads.length = 0;
  host.click('rigsmith_export_moves');
  host.confirm(values);
  const message = await host.message();
  const [zip] = host.downloads;
  return { ...message, name: zip?.name, files: zip && unzipSync(new Uint8Array(await zip.content.arrayBuffer())) };
}

test('a swing is bound with two choices, grows into a combo, and each step can be undone', async () => {
  await open();
  assert.equal(panel.notice.title, 'This project has no bindings');
  panel.begin();
  turn('item_groups', 'SWORD');
  assert.deepEqual(plain(row('attack').control.options.map(({ value }) => value)), ['slash', 'stab']);
  enter('attack', 'slash');
  panel.toggle(row('attack'));
  enter('variants', 'stab');
  panel.shift(row('variant 2'), 'moveUp');
  enter('retrigger progress', ' 12,5 ');
  enter('timer condition', '!is_sneaking');
  const attack = { variants: ['stab', 'slash'], retrigger_progress: 12.5, timer_condition: '!is_sneaking' };
  assert.deepEqual(compat(), group('SWORD', { attack }));
  for (let steps = 4; steps > 0; steps--) window.Undo.undo();
  await host.settle();
  assert.equal(row('attack').control.text, 'slash');
  enter('attack', '');
  assert.deepEqual(compat(), file());
  for (let steps = 3; steps > 0; steps--) window.Undo.undo();
  assert.equal(saved(), undefined);
});

test('a row shows what it inherits, and from where', async () => {
  await open({
    ...defaults({ attack: { clip: 'slash', retrigger_progress: 30 } }),
    ...group('SWORD', { attack: { variants: ['stab', 'slash'] } }),
  });
  panel.turn(typing('new item'));
  host.confirm({ id: 'Iron Sword' });
  assert.equal(panel.view.page, '["items","minecraft:iron_sword"]');
  panel.toggle(row('attack'));
  const shown = (label) => [row(label).control.placeholder, row(label).source];
  assert.deepEqual(shown('attack'), ['stab, slash', 'from the group']);
  assert.deepEqual(shown('retrigger progress'), ['30', 'from defaults']);
  assert.deepEqual(shown('locomotion influence'), ['1, 1, 1', '']);
});

test('sequences, Better Combat, rules, emotes, cameras and variables have forms', async () => {
  await open(file());
  turn('item_groups', 'BOW');
  enter('charge', 'slash');
  assert.deepEqual(compat(), sequence('BOW', 'bow', { charge: 'slash' }));
  turn('defaults');
  panel.add(row('passenger state'));
  enter('entities', 'minecraft:pig');
  panel.enter(
    panel.view.rows.find(({ id }) => id.endsWith('0,"pose"]')),
    typing('stab'),
  );
  panel.toggle(row('better combat'));
  enter('attacks', 'slash');
  panel.toggle(row('animations'));
  panel.newNames[row('new combat attack').id] = 'bettercombat:stab';
  enter('new combat attack', 'stab');
  turn('emotes');
  enter('entries', 'slash');
  turn('cameras');
  for (const label of ['aiming', 'camera']) panel.toggle(row(label));
  enter('fov', '80');
  turn('variables');
  for (const name of ['var.a', 'varb.b', 'var.a']) {
    panel.newNames[row('new variable').id] = name;
    enter('new variable', 'limb_speed');
  }
  assert.match((await host.message()).lines[0], /"var.a" is there already/);
  assert.deepEqual(compat(), {
    ...sequence('BOW', 'bow', { charge: 'slash' }),
    defaults: {
      animations: { passenger_state: [{ entities: ['minecraft:pig'], pose: 'stab' }] },
      better_combat: { attacks: ['slash'], animations: { 'bettercombat:stab': 'stab' } },
    },
    emotes: { entries: [{ animation: 'slash' }] },
    cameras: { aiming: { camera: { fov: 80 } } },
    variables: [{ 'var.a': 'limb_speed', 'varb.b': 'limb_speed' }],
  });
});

test('the member that drops the file is marked, stops the export, and is reached from Problems', async () => {
  await open(sequence('BOW', 'bow', { hold: { clip: 'slash', hold_last_fram: true } }));
  assert.equal(panel.view.verdict.text, 'The game drops this file');
  assert.ok(panel.view.pages[1].pages.some(({ label }) => label === 'BOW ✖'));
  const refused = await exporting();
  assert.deepEqual([refused.title, refused.files], ['Nothing was exported', undefined]);
  host.panel('rigsmith_problems').view.rows[0].reveal();
  assert.equal(row('hold_last_fram').findings[0].dropsFile, true);
  panel.rename(row('hold_last_fram'), typing('hold_last_frame'));
  assert.equal(panel.view.verdict.text, 'The game loads this file');
});

test('an imported file keeps every byte through an edit, saving and the export', async () => {
  const text = '\uFEFF{\r\n\t"format_version": "2", // é\r\n\t"emotes": {"x": 1.0, "x": [null], "menu_key": "C"}\r\n}';
  await open();
  await importing('A Base.v2.json', Buffer.from(text));
  assert.equal(savedText(), text);
  turn('emotes');
  enter('menu key', 'V');
  const wanted = text.replace('"C"', '"V"');
  panel.showMenu({});
  host.menu.find(({ id }) => id === 'save_compat').click();
  assert.deepEqual([host.downloads.at(-1).name, host.downloads.at(-1).content], ['a_base.v2.json', wanted]);
  const { name, files } = await exporting({ minecraft: '1.21.1' });
  assert.equal(name, 'A Base.v2.zip');
  assert.equal(Buffer.from(files[`${MOVES}/compat/a_base.v2.json`]).toString(), wanted);
  assert.equal(saved().minecraft, '1.21.1');
  await importing('wide.json', Buffer.from(text, 'utf16le'));
  assert.match((await host.message()).lines[0], /wide.json is not UTF-8/);
  assert.equal(savedText(), wanted);
});

test('an older file stays as it is until it is converted, and a broken one until its text is mended', async () => {
  const older = '{"default_animations": [{"type": "idle", "name": "slash"}], "mine": 1}';
  await open(older);
  assert.deepEqual([row('idle').control.text, panel.isLocked(row('idle')), savedText()], ['slash', true, older]);
  panel.convert();
  await host.message();
  assert.deepEqual(compat(), defaults({ idle: 'slash' }));
  await open('{\r\n"format_version": 2');
  assert.deepEqual([panel.view.pages.length, panel.view.loose[0].rule], [0, 'json/syntax']);
  panel.editText();
  const { data, computed } = host.dialogs.at(-1).component;
  assert.equal(computed.faults().length, 1);
  data().text += '}';
  assert.equal(computed.faults().length, 0);
  host.confirm();
  assert.equal(savedText(), '{\r\n"format_version": 2}');
});

test('a renamed clip keeps its bindings, in one step of the history', async () => {
  await open(defaults({ idle: 'slash', attack: { variants: ['slash', 'stab'] } }));
  const [clip] = window.Animator.animations;
  window.Undo.initEdit({ animations: [clip] });
  window.Undo.current_save.animations = { [clip.uuid]: { name: clip.name } };
  clip.name = 'cut';
  window.Undo.finishEdit('Rename animation');
  assert.deepEqual(compat(), defaults({ idle: 'cut', attack: { variants: ['cut', 'stab'] } }));
  window.Undo.undo();
  assert.equal(compat().defaults.animations.idle, 'slash');
});

test('bindings of a newer plugin are kept, and neither shown, replaced nor left out of an export', async () => {
  await open('text', { version: 2 });
  assert.equal(panel.notice.title, 'A newer Rigsmith saved these bindings');
  await importing('a.json', Buffer.from('{}'));
  assert.equal((await host.message()).title, 'Rigsmith changed nothing');
  host.click('rigsmith_export_moves');
  assert.equal((await host.message()).title, 'Nothing was exported');
  assert.deepEqual(saved(), { version: 2, compat: 'text' });
});

test('on the desktop, a pack goes into a folder, and its compat file is as it was written', async (t) => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'rigsmith-'));
  const desktop = await startHost({ desktop: 5 });
  t.after(() => fs.rmSync(folder, { recursive: true }));
  await open(defaults({ attack: 'slash' }));
  await desktop.open('free', window.Project.model);
  desktop.click('rigsmith_export_moves');
  desktop.confirm({ name: 'Mine', rigsmith_folder: folder, rigsmith_as: 'folder' });
  assert.equal((await desktop.message()).title, 'Exported Moves Pack');
  assert.equal(fs.readFileSync(path.join(folder, MOVES, 'compat/mine.json'), 'utf8'), savedText());
  desktop.unload();
});

test('an export may bind a clip that only an attached pack has', async () => {
  await open(defaults({ attack: 'theirs' }));
  assert.equal((await exporting()).title, 'Nothing was exported');
  const clips = JSON.stringify({ animations: { theirs: { animation_length: 1, bones: {} } } });
  const zip = zipSync({ 'assets/punchy_moves/animations/base.json': new TextEncoder().encode(clips) });
  host.picked = [{ name: 'base.zip', content: zip.buffer }];
  host.click('rigsmith_attach_archive');
  await host.until(() => host.problems().pack === 'base.zip');
  const { title, files } = await exporting();
  assert.equal(title, 'Exported Moves Pack');
  assert.equal(Object.keys(files).filter((name) => name.includes('/animations/')).length, 1);
});

test('an import turns to a page that has something', async () => {
  await open();
  await importing('mine.json', Buffer.from(JSON.stringify(group('AXE', { attack: 'slash' }))));
  assert.deepEqual([JSON.parse(panel.view.page), row('attack').control.text], [['item_groups', 'AXE'], 'slash']);
});
