import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { zipSync } from 'fflate';
import { animations, COMMAND, example, folder, ROOT, replaced, rigsmith } from './helpers.mjs';

const CLIPS = 'resource_pack/animations/moth.animation.json';
const TYPO = replaced(example(), CLIPS, 'life_time', 'life_tiem');
const WARNED = replaced(example(), CLIPS, '"flutter"', '"fluter"');
const json = (cwd, args) => JSON.parse(rigsmith(cwd, [...args, '--format', 'json']).stdout);
const zip = (files, prefix = '') =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, data]) => [prefix + name, Buffer.from(data)])));

test('text shows a code frame, in colour only when that is wanted', () => {
  const cwd = folder(TYPO);
  const { stdout, status } = rigsmith(cwd, ['check', '.']);
  assert.equal(status, 1);
  assert.equal(
    stdout,
    `error[molang/unknown-query]: query.life_tiem does not exist
  --> resource_pack/animations/moth.animation.json:25:59
   |
25 |         "left_wing": { "rotation": [0, 0, "-70 + math.sin(query.life_tiem * 60) * 4"] },
   |                                                           ^^^^^^^^^^^^^^^
   = help: Did you mean "query.life_time"?

Checked 9 files: 1 error
`,
  );
  assert.ok(rigsmith(cwd, ['check', '.'], { FORCE_COLOR: '1' }).stdout.includes('\x1b[31m'));
  assert.equal(rigsmith(cwd, ['check', '.'], { FORCE_COLOR: '1', NO_COLOR: '1' }).stdout, stdout);
});

test('a long line is cut down round the mistake', () => {
  const cwd = folder({ ...TYPO, [CLIPS]: JSON.stringify(JSON.parse(TYPO[CLIPS])) });
  const [, , , line, marks] = rigsmith(cwd, ['check', '.']).stdout.split('\n');
  assert.ok(line.length < 140);
  assert.equal(line.slice(marks.indexOf('^'), marks.length), 'query.life_tiem');
});

test('warnings fail only past --max-warnings', () => {
  const cwd = folder(WARNED);
  assert.deepEqual(
    [[], ['--max-warnings', '1'], ['--max-warnings', '0']].map((more) => rigsmith(cwd, ['check', '.', ...more]).status),
    [0, 0, 1],
  );
});

test('github and sarif give the place', () => {
  const cwd = folder(Object.fromEntries(Object.entries(TYPO).map(([name, text]) => [`my, pack/${name}`, text])));
  assert.equal(
    rigsmith(cwd, ['check', '.', '--format', 'github']).stdout,
    `::error file=my%2C pack/${CLIPS},line=25,endLine=25,col=59,endColumn=73,title=molang/unknown-query::query.life_tiem does not exist%0ADid you mean "query.life_time"?\n`,
  );
  const [{ tool, results }] = JSON.parse(rigsmith(cwd, ['check', '.', '--format', 'sarif']).stdout).runs;
  assert.equal(tool.driver.rules[results[0].ruleIndex].id, 'molang/unknown-query');
  assert.deepEqual(results[0].locations[0].physicalLocation, {
    artifactLocation: { uri: `my%2C%20pack/${CLIPS}` },
    region: { startLine: 25, startColumn: 59, endLine: 25, endColumn: 74 },
  });
});

test('archives are read, nested ones too', () => {
  const side = (name) =>
    zip(
      Object.fromEntries(
        Object.entries(TYPO)
          .filter(([file]) => file.startsWith(name))
          .map(([file, text]) => [file.slice(name.length), text]),
      ),
    );
  const backslashed = Object.fromEntries(
    Object.entries(TYPO).map(([name, text]) => [name.replaceAll('/', '\\'), text]),
  );
  const cwd = folder({
    'a.zip': zip({ ...TYPO, '__MACOSX/resource_pack/animations/._a.animation.json': '\0' }, 'wrapper/'),
    'b.MCADDON': zip({ 'rp.mcpack': side('resource_pack/'), 'bp.mcpack': side('behavior_pack/') }),
    'c.zip': zip(backslashed),
    'cut.mcpack': zip(TYPO).subarray(0, 500),
  });
  const places = (...paths) => json(cwd, ['check', ...paths]).diagnostics.map((d) => `${d.file} ${d.rule}`);
  assert.deepEqual(places('a.zip'), [`a.zip!/wrapper/${CLIPS} molang/unknown-query`]);
  assert.deepEqual(places('b.MCADDON'), ['b.MCADDON!/rp.mcpack!/animations/moth.animation.json molang/unknown-query']);
  assert.deepEqual(places('cut.mcpack', 'c.zip'), [
    'cut.mcpack pack/unreadable',
    `c.zip!/${CLIPS} molang/unknown-query`,
  ]);
  assert.match(rigsmith(cwd, ['check', 'a.zip']).stdout, /25 \| .*life_tiem/);
});

test('paths are shown as they were reached, and links that loop are read once', () => {
  const cwd = folder(TYPO);
  fs.symlinkSync('..', path.join(cwd, 'resource_pack/again'), 'dir');
  assert.deepEqual(
    json(cwd, ['check', './']).diagnostics.map((d) => d.file),
    [CLIPS],
  );
  assert.equal(json(path.join(cwd, 'behavior_pack'), ['check', '.', `../${CLIPS}`]).diagnostics[0].file, `../${CLIPS}`);
  assert.equal(json(cwd, ['check', cwd]).files, 9);
});

test('a part of a pack is read by the rules of that pack, and only that part is reported on', () => {
  const entity = 'resource_pack/entity/moth.entity.json';
  let files = replaced(WARNED, 'resource_pack/manifest.json', '[1, 21, 0]', '[1, 16, 0]');
  files = replaced(
    replaced(files, CLIPS, '[-12, 0, 0]', '["0 && 0 || 8", 0, 0]'),
    entity,
    '"materials"',
    '"materails"',
  );
  const cwd = folder(files);
  const summary = ({ files, diagnostics }) => [files, ...diagnostics.map((d) => `${d.file} ${d.rule}`)];
  const inside = path.join(cwd, path.dirname(CLIPS));
  assert.deepEqual(summary(json(inside, ['check', '.'])), [
    1,
    'moth.animation.json molang/old-rules',
    'moth.animation.json entity/unknown-sound',
  ]);
  assert.deepEqual(summary(json(cwd, ['check', entity])), [
    1,
    `${CLIPS} entity/unknown-sound`,
    `${entity} schema/unrecognized-key`,
  ]);
  assert.deepEqual(summary(json(cwd, ['check', CLIPS, entity])).length, 4);
  const { frames } = json(inside, ['sample', 'moth.animation.json', '--clip', 'animation.moth.fly', '--time', '0.5']);
  assert.equal(frames[0].bones.body.rotation[0], 0);
  assert.equal(rigsmith(cwd, ['sample', entity, '--clip', 'animation.moth.fly', '--time', '0']).status, 2);
});

const FLY = ['sample', 'examples/moth', '--clip', 'animation.moth.fly'];
const WRONG_CALLS = [
  [[], /Usage/],
  [['chekc', '.'], /check/],
  [['check'], /path/],
  [['check', 'examples/motj'], /"examples\/moth"/],
  [['check', 'LICENSE'], /nothing to read/],
  [['check', 'package.json'], /nothing to read/],
  [['check', 'examples', '--fromat', 'json'], /--format/],
  [['check', 'examples', '--format', 'jsno'], /Did you mean "json"/],
  [['check', 'examples', '--max-warnings', 'few'], /whole number/],
  [FLY, /--time.*--fps/],
  [[...FLY, '--time', '0,5'], /0\.25/],
  [[...FLY, '--time', '1', '--fps', '2'], /cannot be used with/],
  [[...FLY, '--fps', '0'], /above 0/],
  [[...FLY, '--time', '0', '--set', 'q.is_babby=1'], /query\.is_baby/],
  [['sample', 'examples', '--clip', 'animation.moth.rest', '--fps', '20'], /--length/],
  [['eval', '1', '--sett', 'q.a=1'], /--set/],
  [['eval', '1', '--engine-version', 'x'], /not a version/],
];
for (const [args, cause] of WRONG_CALLS) {
  test(`rigsmith ${args.join(' ')} is a wrong call`, () => {
    const { status, stdout, stderr } = rigsmith(ROOT, args);
    assert.deepEqual([status, stdout], [2, '']);
    assert.match(stderr, cause);
  });
}

test('each help has examples', () => {
  for (const command of [[], ['check'], ['sample'], ['eval']]) {
    const { status, stdout } = rigsmith(ROOT, [...command, '--help']);
    assert.equal(status, 0);
    assert.match(stdout, /Examples:\n {2}rigsmith /);
  }
});

test('a build that is asked for and missing is an error, and otherwise the other is used', () => {
  const cwd = folder({
    'cli.cjs': fs.readFileSync(COMMAND),
    'command.js': fs.readFileSync(path.join(ROOT, 'dist/command.js')),
    'rigsmith.wasm': fs.readFileSync(path.join(ROOT, 'dist/rigsmith.wasm')),
  });
  const run = (backend) =>
    spawnSync(process.execPath, ['cli.cjs', '--version'], {
      cwd,
      encoding: 'utf8',
      env: { RIGSMITH_BACKEND: backend },
    });
  assert.match(run('').stdout, /wasm/);
  assert.deepEqual([run('native').status, /native build cannot be loaded/.test(run('native').stderr)], [2, true]);
});

test('eval prints a value, and keeps its notices off stdout', () => {
  const printed = (...args) => rigsmith(ROOT, ['eval', ...args]).stdout;
  assert.deepEqual(
    [printed('0.1'), printed('-q.health', '--set', 'q.health=2'), printed('--set', 'v.m=run', 'v.m')],
    ['0.1\n', '-2\n', "'run'\n"],
  );
  const { stdout, stderr, status } = rigsmith(ROOT, ['eval', 'v.size + 3', '--format', 'json']);
  assert.deepEqual([JSON.parse(stdout), status], [{ value: 3 }, 0]);
  assert.match(stderr, /variable\.size is not set/);
});

test('eval shows where an expression is wrong', () => {
  const { stdout, stderr, status } = rigsmith(ROOT, ['eval', '1 + math.coz(2)', '--format', 'json']);
  assert.deepEqual([status, JSON.parse(stdout).diagnostics[0].column], [1, 5]);
  assert.match(stderr, /1 \| 1 \+ math\.coz\(2\)\n {2}\| {5}\^{8}\n/);
});

test('sample prints each format', () => {
  const { clip, length, frames } = json(ROOT, [...FLY, '--fps', '8', '--set', 'v.flap=10']);
  assert.deepEqual(
    [clip, length, frames.length, frames[1].time, frames[1].bones.left_wing.rotation],
    ['animation.moth.fly', 1, 9, 0.125, [0, 0, 10]],
  );
  const printed = (format) => rigsmith(ROOT, [...FLY, '--fps', '8', '--format', format]).stdout;
  assert.match(printed('text'), /\n0\.125 +right_wing +0, 0, 0 +0, 0, -40 +1, 1, 1\n/);
  assert.deepEqual(
    printed('csv')
      .split('\n')
      .filter((_, row) => row === 0 || row === 5),
    [
      'time,bone,position_x,position_y,position_z,rotation_x,rotation_y,rotation_z,scale_x,scale_y,scale_z',
      '0.125,left_wing,0,0,0,0,0,40,1,1,1',
    ],
  );
  assert.match(printed('svg'), /left_wing: rotation \(degrees\)[\s\S]*?d="M0 55L40 0L80 55L120 110L/);
});

test('sampling a clip with errors, or from a broken file, is the fault of the content', () => {
  const args = ['sample', '.', '--clip', 'animation.moth.rest', '--time', '0'];
  for (const [files, cause] of [
    [TYPO, /life_tiem/],
    [replaced(example(), CLIPS, '"loop": true,', '"loop": true'), /comma/],
  ]) {
    const { status, stderr } = rigsmith(folder(files), args);
    assert.equal(status, 1);
    assert.match(stderr, cause);
  }
});

test("the author's text stays text", () => {
  const bones = { '=1+1,"<b>\x1b[2J\n::x': { scale: 2 } };
  const cwd = folder({ 'a.json': animations({ 'animation.a': { loop: true, bones } }) });
  const printed = (format) =>
    rigsmith(cwd, ['sample', 'a.json', '--clip', 'animation.a', '--time', '0', '--format', format]).stdout;
  assert.ok(printed('csv').includes(`0,"'=1+1,""<b>\uFFFD[2J\uFFFD::x",0`));
  assert.ok(!printed('svg').includes('<b>') && !printed('text').includes('\x1b'));
  assert.ok(!rigsmith(cwd, ['check', 'a.json']).stdout.includes('\x1b'));
  assert.equal(rigsmith(cwd, ['check', 'a.json', '--format', 'github']).stdout.split('\n').length, 2);
});

test('a closed pipe is no failure', { skip: process.platform === 'win32' }, () => {
  const { stdout, stderr } = spawnSync(
    'sh',
    ['-c', `"$0" "$1" ${FLY.join(' ')} --fps 9000 --format csv | head -c 4`, process.execPath, COMMAND],
    { cwd: ROOT, encoding: 'utf8' },
  );
  assert.deepEqual([stdout, stderr], ['time', '']);
});
