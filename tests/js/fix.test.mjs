// check --fix: which remedies are safe, and what becomes of the files.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { zipSync } from 'fflate';
import { applyFixes, fixFiles, readPaths } from 'rigsmith/node';
import { COMMAND, engine, folder, manifest, rigsmith, rulesOf, sources } from './helpers.mjs';

const posix = { skip: process.platform === 'win32' };
const FILE = 'bp/animations/a.json';
const clip = (body) => `{ "format_version": "1.10.0", "animations": { "animation.a": { ${body} } } }`;
const entry = (text) => clip(`"animation_length": 1, "timeline": { "0.5": ${text} }`);
const pack = (text, type = 'data') => ({ 'bp/manifest.json': manifest(type), [FILE]: text });
const [SLIP, MENDED] = [clip('"animation_length": 1,'), clip('"animation_length": 1')];
const read = (cwd, file = FILE) => fs.readFileSync(path.join(cwd, file), 'utf8');

function fixed(files, file = FILE) {
  const given = sources(files);
  const changed = applyFixes(engine.open(given), given).files.find((each) => each.path === file);
  return changed && Buffer.from(changed.data).toString();
}

test('only the named bytes change: a byte order mark, CRLF, comments, escapes and any script stay', () => {
  const text = (comma, end, slash) =>
    `\uFEFF// 濡れた 🐑, ]\r\n{\r\n\t"format_version": "1.10.0", /* , } */\r\n\t"animations": { "animation.a": {\r\n` +
    `\t\t"animation_length": 1.50,\r\n\t\t"timeline": { "0.5": ["v.\\u0061 = 'é\\/🐑'${end}\\t", " ${slash}say \\"ü\\""${comma} // why\r\n] } } } }`;
  const cwd = folder(pack(text(',', '', '')));
  const { status, stdout, stderr } = rigsmith(cwd, ['check', '.', '--fix']);
  assert.deepEqual([status, stdout], [0, 'Checked 2 files: no problems found\n']);
  assert.match(stderr, /Fixed 3 findings in bp\/animations\/a.json/);
  assert.deepEqual(fs.readFileSync(path.join(cwd, FILE)), Buffer.from(text('', ';', '/')));
  assert.deepEqual(fs.readdirSync(path.join(cwd, 'bp/animations')), ['a.json']);
});

test('bytes that are not UTF-8 stay too', () => {
  const text = (comma) => Buffer.from(`// caf\xE9\n${clip(`"animation_length": 1${comma}`)}`, 'latin1');
  const cwd = folder(pack(text(',')));
  rigsmith(cwd, ['check', '.', '--fix']);
  assert.deepEqual(fs.readFileSync(path.join(cwd, FILE)), text(''));
});

test('the JSON of a check gives the edit in bytes and as a place, and changes nothing', () => {
  const cwd = folder(pack(`\uFEFF/*é*/${SLIP}`));
  const [{ fix }] = JSON.parse(rigsmith(cwd, ['check', '.', '--format', 'json']).stdout).diagnostics;
  const at = SLIP.lastIndexOf(',');
  const ends = { line: 1, column: at + 6, endLine: 1, endColumn: at + 7 };
  assert.deepEqual(fix, { text: '', byteOffset: at + 9, byteLength: 1, ...ends });
  assert.match(rigsmith(cwd, ['check', '.']).stdout, /--fix mends 1 finding\n$/);
  assert.equal(read(cwd), `\uFEFF/*é*/${SLIP}`);
});

test('a number keeps all its digits', () => {
  for (const [written, meant] of [
    ['001.23456789012345', '1.23456789012345'],
    ['2.', '2.0'],
    ['1.e1', '1.0e1'],
    ['-.0', '-0.0'],
    ['"007.5"', '7.5'],
  ]) {
    assert.equal(fixed(pack(clip(`"animation_length": ${written}`))), clip(`"animation_length": ${meant}`));
  }
});

test('a mistake that is reported once is mended wherever it is made', () => {
  const states = (name) => ({
    format_version: '1.19.0',
    animation_controllers: {
      'controller.animation.a': {
        states: { default: { transitions: [{ [name]: 'q.is_baby' }, { [name]: 'q.is_tamed' }] }, calm: {} },
      },
    },
  });
  assert.deepEqual(JSON.parse(fixed({ 'a.json': states('Calm') }, 'a.json')), states('calm'));
});

test('where more than one thing can have been meant, there is no fix', () => {
  for (const [rule, text, type] of [
    ['molang/missing-semicolon', clip('"loop": true, "anim_time_update": "v.a = 1"')],
    ['molang/missing-semicolon', clip('"loop": true, "anim_time_update": "v.a = 1; v.a"')],
    ['timeline/stray-semicolon', entry('"/say wink ;"')],
    ['timeline/missing-slash', entry('"say hi"'), 'resources'],
    ['animation/bad-loop', clip('"loop": "hold", "animation_length": 1')],
    ['schema/wrong-type', clip('"animation_length": "1,5"')],
    ['schema/unknown-key', clip('"animation_lenght": 1')],
    ['schema/unknown-key', clip('"animation_length": 1, "Loop": false, "loop": true')],
    ['json/syntax', clip('"animation_length": 1, }')],
  ]) {
    assert.ok(rulesOf(engine.open(sources(pack(text, type))).check().diagnostics).includes(rule), text);
    assert.equal(fixed(pack(text, type)), undefined, text);
  }
});

test('a Moves file that was dropped for a comma loads afterwards', () => {
  const file = 'assets/punchy_moves/compat/a.json';
  const cwd = folder({ [file]: '{ "format_version": 2, }' });
  const report = JSON.parse(rigsmith(cwd, ['check', '.', '--fix', '--format', 'json']).stdout);
  assert.deepEqual([rulesOf(report.fixed), report.verdicts[0].verdict], [['json/syntax'], 'loads']);
});

test('what was not asked about, is ignored or is turned off stays as it is', () => {
  const other = 'bp/animations/b.json';
  const slip = SLIP.replace('animation.a', 'animation.b');
  for (const [target, config, mended] of [
    [FILE, {}, MENDED],
    ['.', { ignore: ['b.json'] }, MENDED],
    ['.', { rules: { 'json/trailing-comma': 'off' } }, SLIP],
  ]) {
    const cwd = folder({ ...pack(SLIP), [other]: slip, 'rigsmith.json': { version: 1, ...config } });
    rigsmith(cwd, ['check', target, '--fix']);
    assert.deepEqual([read(cwd), read(cwd, other)], [mended, slip]);
  }
});

test('a file keeps its mode, and a link to it stays a link', posix, () => {
  const cwd = folder({ 'bp/manifest.json': manifest('data'), 'bp/animations/.keep': '', 'store/a.json': SLIP });
  fs.chmodSync(path.join(cwd, 'store/a.json'), 0o640);
  fs.symlinkSync('../../store/a.json', path.join(cwd, FILE));
  assert.equal(rigsmith(cwd, ['check', '.', '--fix']).status, 0);
  assert.equal(fs.readlinkSync(path.join(cwd, FILE)), '../../store/a.json');
  assert.deepEqual([read(cwd), fs.statSync(path.join(cwd, FILE)).mode & 0o777], [MENDED, 0o640]);
});

test('a file that cannot be replaced safely is named, kept, and still reported on', posix, () => {
  const zip = zipSync({ 'a.json': Buffer.from(SLIP) });
  for (const [cause, prepare, target = 'bp'] of [
    [/read-only/, (file) => fs.chmodSync(file, 0o444)],
    [/hard link/, (file) => fs.linkSync(file, `${file}.twin`)],
    [/a.zip!\/a.json was not fixed, because it is in an archive/, () => {}, 'a.zip'],
  ]) {
    const cwd = folder({ ...pack(SLIP), 'a.zip': zip });
    prepare(path.join(cwd, FILE));
    const { status, stdout, stderr } = rigsmith(cwd, ['check', target, '--fix', '--format', 'json']);
    const report = JSON.parse(stdout);
    assert.match(stderr, cause);
    assert.deepEqual([status, report.fixed, rulesOf(report.diagnostics)], [1, [], ['json/trailing-comma']]);
    assert.deepEqual([read(cwd), fs.readFileSync(path.join(cwd, 'a.zip'))], [SLIP, Buffer.from(zip)]);
  }
});

test('a file that was saved meanwhile is not overwritten', async () => {
  const cwd = folder(pack(SLIP));
  const files = await readPaths([cwd]);
  fs.writeFileSync(path.join(cwd, FILE), 'newer');
  assert.match(fixFiles(engine, files).report.unfixed[0].reason, /changed since/);
  assert.equal(read(cwd), 'newer');
});

test('a write that is cut short loses nothing, and leaves nothing behind', posix, () => {
  const long = `/*${'-'.repeat(9000)}*/${SLIP}`;
  const cwd = folder(pack(long));
  const limited = ['-c', 'ulimit -f 4; trap "" XFSZ; exec "$@"', 'sh', process.execPath, COMMAND];
  const { status, stderr } = spawnSync('sh', [...limited, 'check', '.', '--fix'], { cwd, encoding: 'utf8' });
  assert.match(stderr, /a.json was not fixed, because a file is larger/);
  assert.deepEqual([status, read(cwd), fs.readdirSync(path.join(cwd, 'bp/animations'))], [1, long, ['a.json']]);
});

test('a kill just before or after the rename leaves the old file or the new, and the next run goes on', posix, () => {
  for (const [order, left] of [
    ['kill(); rename(...args);', SLIP],
    ['rename(...args); kill();', MENDED],
  ]) {
    const killer = `const fs = require('fs'), rename = fs.renameSync, kill = () => process.kill(process.pid, 'SIGKILL');
      fs.renameSync = (...args) => { ${order} };`;
    const cwd = folder({ ...pack(SLIP), 'killer.cjs': killer });
    const { signal } = rigsmith(cwd, ['check', '.', '--fix'], { NODE_OPTIONS: '--require ./killer.cjs' });
    assert.deepEqual([signal, read(cwd)], ['SIGKILL', left]);
    assert.equal(rigsmith(cwd, ['check', '.', '--fix']).stdout, 'Checked 2 files: no problems found\n');
    assert.equal(read(cwd), MENDED);
  }
});
