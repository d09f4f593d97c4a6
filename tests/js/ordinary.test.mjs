// Every kind of file that is read, as people save, name, zip and link it, through each call that reads it.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { zipSync } from 'fflate';
import { RigsmithError, readPaths, ruleExamples } from 'rigsmith/node';
import { engine, folder, ROOT, replaced, rigsmith, rulesOf, sources } from './helpers.mjs';

const posix = { skip: process.platform === 'win32' };
const pretty = (text) => `${JSON.stringify(JSON.parse(text), null, 2)}\n`;

function read(name) {
  const root = path.join(ROOT, 'examples', name);
  const names = fs.readdirSync(root, { recursive: true }).filter((file) => /\.(json|mcmeta|ajblueprint)$/.test(file));
  return Object.fromEntries(
    names.map((file) => [file.replaceAll(path.sep, '/'), fs.readFileSync(path.join(root, file), 'utf8')]),
  );
}

const examples = await ruleExamples();
const sceneOf = (rule) => Object.fromEntries(examples[rule].right.files.map((file) => [file.path, pretty(file.data)]));
const [MOTH, WANDERER, CHEST] = ['moth', 'wanderer', 'chest'].map(read);
const [GECKOLIB, MODEL] = ['geckolib/step-count', 'rig/slot-collision'].map(sceneOf);
const CLIPS = 'resource_pack/animations/moth.animation.json';
const COMPAT = 'assets/punchy_moves/compat/wanderer.json';
const SCENARIO = { 'a.scenario.json': read('scenarios/moth')['landing.scenario.json'] };
const OWN = {
  'rigsmith.json': pretty('{ "version": 1, "rules": { "molang/unset-temp": "off" } }'),
  'rigsmith.baseline.json': pretty(
    '{ "version": 1, "findings": { "a.json": { "animation/none": { "animations": 1 } } } }',
  ),
};
const GOVERNED = {
  ...OWN,
  'a.json': '{ "format_version": "1.8.0", "animations": {} }',
  ...sceneOf('molang/unset-temp'),
};

const open = (files) => engine.open(sources(files));
const check = (files) => open(files).check();
const made = ({ files, diagnostics }) => ({
  files: files.map(({ data }) => Buffer.from(data).toString()),
  diagnostics,
});
const sample = (name) => (files) => open(files).clip(name).frames([0.3]);
const play = (side, steps) => (files) => {
  const simulation = open(files).simulate({ side });
  simulation.run(30, steps);
  return simulation.trace();
};
const toMoves = (files) => made(open(files).exportMoves({ length: 1 }));
const toBedrock = (files) => made(open(files).exportBedrock('a.json'));
const bake = (files) => open(files).bake();
const toDatapack = (files) => made(open(files).exportDatapack());
const scenario = (files) => engine.scenario(sources(files)[0]).test(open(MOTH));
const compatOf = (files) => sources({ [COMPAT]: files[COMPAT] })[0];

const EXPORT = open(WANDERER).exportMoves({ bind: ['idle=wanderer_idle'] });
const EXPORTED = Object.fromEntries(EXPORT.files.map((file) => [file.path, Buffer.from(file.data).toString()]));
const exportAgain = (files) => {
  const { removed, notices } = EXPORT.changes((file) => sources(files).find((each) => each.path === file));
  return { removed, notices };
};

/** The files, the one that is varied, and the calls that read it. */
const KINDS = [
  [
    MOTH,
    CLIPS,
    [check, sample('animation.moth.fly'), play('client'), (files) => toBedrock({ 'a.animation.json': files[CLIPS] })],
  ],
  [MOTH, 'behavior_pack/animations/moth.animation.json', [check, play('server')]],
  [
    MOTH,
    'resource_pack/animation_controllers/moth.animation_controllers.json',
    [check, play('client'), (files) => open(files).graph('controller.animation.moth.move')],
  ],
  [MOTH, 'resource_pack/entity/moth.entity.json', [check, play('client')]],
  [MOTH, 'behavior_pack/entities/moth.json', [check, play(), play('client')]],
  [MOTH, 'resource_pack/models/entity/moth.geo.json', [check]],
  [MOTH, 'resource_pack/manifest.json', [check]],
  [GECKOLIB, Object.keys(GECKOLIB)[0], [check, sample('pinch'), toBedrock, toMoves]],
  [
    WANDERER,
    COMPAT,
    [
      check,
      play(undefined, [{ tick: 2, do: ['attack'] }]),
      (files) => open(files).exportMoves({ compat: compatOf(files) }).report,
      (files) => engine.migrate(compatOf(files)).changed,
    ],
  ],
  [
    WANDERER,
    'assets/punchy_moves/animations/wanderer.animation.json',
    [check, sample('wanderer_idle'), play(), toMoves],
  ],
  [WANDERER, 'pack.mcmeta', [check]],
  [EXPORTED, 'pack.mcmeta', [exportAgain]],
  [EXPORTED, '.rigsmith-export', [exportAgain]],
  [
    CHEST,
    'chest.ajblueprint',
    [check, bake, sample('open'), play(undefined, [{ tick: 1, do: ['open/play'] }]), toDatapack, toBedrock],
  ],
  [MODEL, 'gate.bbmodel', [check, bake, play(), toDatapack]],
  [SCENARIO, 'a.scenario.json', [check, scenario]],
  ...Object.keys(OWN).map((file) => [GOVERNED, file, [check]]),
];

const HARMLESS = {
  'a byte order mark': (text) => `\uFEFF${text}`,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'lone CRs': (text) => text.replaceAll('\n', '\r'),
  tabs: (text) => text.replace(/^ +/gm, '\t'),
  comments: (text) => `// 蛾, {\n${text.replace('{', '{ /* é } */')}`,
  'one line': (text) => text.replace(/\s*\n\s*/g, ''),
  'escapes in keys': (text) =>
    text.replace(/"([a-z])(\w+":)/g, (_, c, rest) => `"\\u00${c.charCodeAt(0).toString(16)}${rest}`),
};

const REFUSED = [
  [/UTF-16/, (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  [/UTF-16/, (text) => Buffer.from(text, 'utf16le').swap16()],
  [/typographic quote/, (text) => text.replace(/"(\w+)"/, '“$1”')],
  [/decimal comma/, (text) => text.replace('{', '{ "size": 1,5,')],
  [/file ends/, (text) => text.slice(0, text.length / 3)],
  [/code fence/, (text) => `\`\`\`json\n${text}\`\`\`\n`],
  [/zero bytes/, (text) => `${text}\0\0\0\0`],
  [/byte order mark/, (text) => `\uFEFF\uFEFF${text}`],
];

/** As JSON, without what tells of the form of a file. */
function outcome(call, files) {
  const essence = (key, value) => {
    if (/^(line|column|endLine|endColumn|fix)$/.test(key)) return undefined;
    return key === 'diagnostics' ? value.filter(({ rule }) => rule !== 'moves/comment') : value;
  };
  try {
    return JSON.stringify(call(files), essence);
  } catch (error) {
    if (!(error instanceof RigsmithError)) throw error;
    return `Refused: ${JSON.stringify([error.reason, error.diagnostics], essence)}`;
  }
}

for (const [files, file, calls] of KINDS) {
  test(`${file} gives the same however it is saved, or a message with the cause`, () => {
    for (const [index, call] of calls.entries()) {
      const clean = outcome(call, files);
      assert.doesNotMatch(clean, /^Refused|"severity":"error"/);
      const changed = (change) => outcome(call, { ...files, [file]: change(files[file]) });
      for (const [name, change] of Object.entries(HARMLESS))
        assert.equal(changed(change), clean, `${name}, call ${index}`);
      for (const [cause, change] of REFUSED)
        assert.match(changed(change).slice(0, 1e5), cause, `${cause}, call ${index}`);
    }
  });
}

test('a decimal comma that splits a number of a list is named', () => {
  for (const files of [
    replaced(CHEST, 'chest.ajblueprint', '"from": [', '"from": [0,'),
    replaced(MOTH, CLIPS, '"post": [', '"post": [0,'),
  ])
    assert.match(check(files).diagnostics[0].help, /decimal comma/);
});

test('a property needs one of the four types, or its values would be misread', () => {
  const found = (to) => check(replaced(MOTH, 'behavior_pack/entities/moth.json', '"type": "enum",', to)).diagnostics;
  assert.deepEqual(
    found('"type": "Enum",').map(({ rule, help }) => [rule, help]),
    [['schema/bad-value', 'Did you mean "enum"?']],
  );
  assert.deepEqual(rulesOf(found('')), ['schema/missing-key']);
});

test("only a Moves pack's own pack.mcmeta is checked, and explain says why a file adds nothing", () => {
  assert.deepEqual(rulesOf(check({ ...WANDERER, 'pack.mcmeta': '{}', 'other/pack.mcmeta': '{' }).diagnostics), [
    'schema/missing-key',
  ]);
  const cwd = folder({ ...WANDERER, 'pack.mcmeta': '', [COMPAT]: Buffer.from('{}', 'utf16le') });
  assert.match(rigsmith(cwd, ['check', '.']).stdout, /The file is empty\n --> pack.mcmeta/);
  assert.match(rigsmith(cwd, ['explain', '.', '--action', 'attack']).stderr, /UTF-16/);
});

test('a loose compat file that is named and cannot be parsed is not passed over', () => {
  const cwd = folder({ ...WANDERER, 'loose.json': Buffer.from('{}', 'utf16le') });
  for (const command of ['explain assets loose.json --action attack', 'simulate assets loose.json --ticks 1'])
    assert.match(rigsmith(cwd, command.split(' ')).stderr, /UTF-16/);
});

// ---- Names, archives and links ----

const SLIPPED = replaced(MOTH, CLIPS, 'life_time', 'life_tiem');
const renamed = (files, rename) =>
  Object.fromEntries(Object.entries(files).map(([name, data]) => [rename(name), data]));
const zip = (files, options) =>
  zipSync(Object.fromEntries(sources(files).map((file) => [file.path, Buffer.from(file.data)])), options);
const only = (files, prefix) =>
  Object.fromEntries(
    Object.entries(files).flatMap(([name, data]) =>
      name.startsWith(prefix) ? [[name.slice(prefix.length), data]] : [],
    ),
  );

async function findings(cwd, ...targets) {
  const { files, diagnostics } = engine.open(await readPaths(targets.map((target) => path.join(cwd, target)))).check();
  return [files, ...diagnostics.map(({ rule, line, column }) => `${rule} ${line}:${column}`)];
}

const CLEAN = await findings(folder(SLIPPED), '.');
const JUNK = {
  '__MACOSX/resource_pack/animations/._moth.animation.json': '\0\x05',
  'resource_pack/animations/._a.json': '\0\x05',
};

const PACKAGES = {
  'names in capitals': ['.', renamed(SLIPPED, (name) => name.toUpperCase())],
  'spaces, signs and other scripts': [
    '.',
    renamed(SLIPPED, (name) => `My packs (2) & #1!/Мотылёк 蛾 🦋/e\u0301 ${name.replace('moth.', '蛾 %20.')}`),
  ],
  'folders that are named like files': ['a.mcaddon', renamed(SLIPPED, (name) => `a.mcaddon/b.json/${name}`)],
  'what macOS leaves in a folder': ['.', { ...SLIPPED, ...JUNK }],
  'a zip': ['a.zip', { 'a.zip': zip(SLIPPED) }],
  'a zip that is only stored, named in capitals': ['A B.MCADDON', { 'A B.MCADDON': zip(SLIPPED, { level: 0 }) }],
  'a zip with a wrapping folder and entries for folders': [
    'a.zip',
    { 'a.zip': zip({ 'My Pack/': '', ...renamed(SLIPPED, (name) => `My Pack/${name}`) }) },
  ],
  'a zip with backslashes': ['a.zip', { 'a.zip': zip(renamed(SLIPPED, (name) => `.\\${name.replaceAll('/', '\\')}`)) }],
  'a zip from macOS': ['a.zip', { 'a.zip': zip({ ...JUNK, ...SLIPPED }) }],
  'packs nested in an add-on': [
    'a.mcaddon',
    {
      'a.mcaddon': zip({
        'RP.MCPACK': zip(only(SLIPPED, 'resource_pack/')),
        'more/bp.zip': zip(renamed(only(SLIPPED, 'behavior_pack/'), (name) => `bp/${name}`)),
      }),
    },
  ],
};

for (const [name, [target, files]] of Object.entries(PACKAGES)) {
  test(`${name}: the findings of the plain folder`, async () => {
    assert.equal(CLEAN.length, 2);
    assert.deepEqual(await findings(folder(files), target), CLEAN);
  });
}

test('a file finds its pack by a manifest in capitals', async () => {
  const files = replaced(SLIPPED, 'resource_pack/entity/moth.entity.json', 'animation.moth.fly', 'animation.bee.hum');
  const cwd = folder(renamed(files, (name) => name.toUpperCase()));
  assert.match((await findings(cwd, 'RESOURCE_PACK/ENTITY/MOTH.ENTITY.JSON')).join(), /entity\/unknown-id/);
});

test('the other kinds of file are found in capitals and in a zip', async () => {
  const shouted = (files) => renamed(files, (name) => name.replace(/\.\w+$/, (ending) => ending.toUpperCase()));
  for (const files of [GECKOLIB, CHEST, MODEL, SCENARIO, GOVERNED]) {
    const cwd = folder({
      ...renamed(files, (name) => `a/${name}`),
      ...renamed(shouted(files), (name) => `b/${name}`),
      'c.zip': zip(files),
    });
    const clean = await findings(cwd, 'a');
    if (files !== GOVERNED) assert.deepEqual(await findings(cwd, 'b'), clean);
    assert.deepEqual(await findings(cwd, 'c.zip'), clean);
  }
});

test('a Moves pack that Java Edition would not load is read, with a finding that says so', async () => {
  const [count] = await findings(folder(WANDERER), '.');
  for (const [files, rules] of [
    [{ ...WANDERER, '__MACOSX/assets/punchy_moves/compat/._a.json': '\0' }, []],
    [renamed(WANDERER, (name) => `wanderer/${name}`), ['moves/wrapped-pack 1:1']],
    [renamed(WANDERER, (name) => name.replaceAll('/', '\\')), ['moves/zip-backslashes 1:1']],
    [renamed(WANDERER, (name) => name.replace('wanderer.json', 'Странник.JSON')), ['moves/bad-path 1:1']],
  ]) {
    assert.deepEqual(await findings(folder({ 'a.zip': zip(files) }), 'a.zip'), [count, ...rules]);
  }
});

test('a name in a zip is shown as it was written, also without the mark for UTF-8', async () => {
  const bytes = Buffer.from(zip({ '蛾/a.animation.json': '' }));
  bytes[7] = bytes[bytes.lastIndexOf('PK\x01\x02', undefined, 'latin1') + 9] = 0;
  const [file] = await readPaths([path.join(folder({ 'a.zip': bytes }), 'a.zip')]);
  assert.match(file.path, /a\.zip!\/蛾\/a\.animation\.json$/);
});

test('what is no zip, or only a part of one, is named as that', async () => {
  for (const data of ['', 'Rar!\x1A\x07\x01\0 and so on, for more than a header', zip(MOTH).subarray(0, 900)]) {
    const [file] = await readPaths([path.join(folder({ 'a.mcpack': data }), 'a.mcpack')]);
    assert.match(file.unreadable, /not a zip archive, or is damaged/);
  }
});

test('links are followed, and those that loop or lead nowhere do no harm', posix, async () => {
  const linked = (links) => {
    const cwd = folder(renamed(SLIPPED, (name) => `real/${name}`));
    fs.mkdirSync(path.join(cwd, 'game'));
    for (const [link, target] of Object.entries(links)) fs.symlinkSync(target, path.join(cwd, link));
    return cwd;
  };
  const loops = { 'real/up': '..', 'real/resource_pack/animations/top': '../..', 'real/a': 'b', 'real/b': 'a' };
  for (const [target, links] of [
    ['.', loops],
    ['.', { 'game/all': '../real', 'game/gone': 'nowhere' }],
    ['game', { 'game/rp': '../real/resource_pack', 'game/bp': '../real/behavior_pack' }],
    ['link', { link: 'real' }],
  ]) {
    assert.deepEqual(await findings(linked(links), target), CLEAN);
  }
  const broken = linked({
    'real/resource_pack/animations/a.json': 'a.json',
    'real/resource_pack/animations/b.json': 'c',
  });
  const causes = (await readPaths([broken])).flatMap(({ unreadable }) => unreadable ?? []);
  assert.deepEqual(causes.sort(), ['it is a link that leads back to itself', 'it is a link to nothing']);
});

test('a locale with a decimal comma changes nothing that is printed', () => {
  const env = { LC_ALL: 'de_DE.UTF-8' };
  const german = spawnSync(process.execPath, ['-p', '(0.5).toLocaleString()'], { env: { ...process.env, ...env } });
  if (process.platform === 'linux') assert.equal(String(german.stdout).trim(), '0,5');
  for (const command of [
    'sample moth --clip animation.moth.fly --fps 7.5 --set v.flap=0.5 --format csv',
    'simulate wanderer --ticks 9 --do attack@2',
    'bake chest/chest.ajblueprint',
  ]) {
    const [plain, local] = [{ LC_ALL: 'C' }, env].map((each) =>
      rigsmith(path.join(ROOT, 'examples'), command.split(' '), each),
    );
    assert.match(plain.stdout, /\d\.\d/);
    assert.deepEqual([local.stdout, local.stderr], [plain.stdout, plain.stderr]);
  }
});
