// Whatever an author writes in a name or a text, no output obeys it, and no path leaves the output folder.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { zipSync } from 'fflate';
import { formatCsv, RigsmithError, readArchive } from 'rigsmith';
import { golem } from './game/golem.mjs';
import { animations, clipOf, engine, folder, rigsmith, sources } from './helpers.mjs';
import { defaults, pack as movesPack, swing } from './moves.mjs';
import { pack } from './packs.mjs';
import { animation, blueprint, bone, element, key, open } from './rigs.mjs';

/** Holds what would end a string, begin a line, or be obeyed, in each of the outputs. */
const RUDE = '=OOPS\u001b[2J\u009b2J\u0007\u202e"\\"]-->|<OOPS a=b>&amp;%0A\r\nOOPS;\n::error::OOPS`';

const moving = { animation_length: 1, bones: { [RUDE]: { rotation: { 0: [0, 0, 0], 1: [9, `'${RUDE}'`, 0] } } } };
const FILES = {
  ...pack('client', {
    clips: { [RUDE]: { ...moving, timeline: { 0: RUDE }, sound_effects: { 0: { effect: RUDE } }, [RUDE]: 1 } },
    states: {
      default: { transitions: [{ [RUDE]: `q.get_name != '${RUDE}'` }] },
      [RUDE]: { animations: [RUDE], on_entry: [`v.a = '${RUDE}';`], transitions: [{ [`${RUDE}2`]: RUDE }] },
    },
    bones: [{ name: RUDE }],
    description: { identifier: `a:${RUDE}` },
  }),
  [`rp/animations/${RUDE}.json`]: `{ /* ${RUDE} */ "animations": ${RUDE}`,
  ...movesPack(defaults({ idle: RUDE, attack: { clip: `${RUDE}2` } }), { [RUDE]: swing() }, 'moves'),
  'b.scenario.json': { version: 1, packs: ['rp'], ticks: 3, expect: [{ kind: 'enter', state: `${RUDE}3` }] },
  'older.json': `{ "default_animations": [{ "type": "idle", "name": ${JSON.stringify(RUDE)} }] }`,
  'rig.ajblueprint': blueprint([bone(RUDE)], [animation(RUDE, 0.1, { [RUDE]: [key('position', 0, [1, 0, 0])] })]),
  'a.scenario.json': { version: 1, packs: ['rp'], ticks: 3, expect: [{ kind: 'enter', [RUDE]: 1 }] },
};

const withoutStrings = (text) => text.replace(/"(?:[^"\\\n]|\\.)*"/g, '""');
const markup = (text) => assert.doesNotMatch(text.replace(/="[^"<>]*"|>[^<>]*/g, ''), /OOPS/i);

/** Besides being safe on a terminal. */
const DEMANDS = {
  text: (text) => assert.doesNotMatch(text, /^(OOPS|::)/m),
  json: JSON.parse,
  sarif: JSON.parse,
  github: (text) => assert.match(text, /^(::\w+ file=[^:,\n]+(,\w+=[^:,\n]+)+::.*\n)+$/),
  csv: (text) =>
    assert.doesNotMatch(
      text.replace(/"(?:[^"\n]|"")*"/g, (cell) => cell[1]),
      /(^|,)=|OOPS/m,
    ),
  html: markup,
  svg: markup,
  dot: (text) => assert.doesNotMatch(withoutStrings(text), /OOPS/),
  mermaid: (text) => assert.doesNotMatch(text.replace(/"([^"<>|`\n]|<br>)*"/g, ''), /OOPS/),
};

const COMMANDS = [
  [['check', '.'], 'text json sarif github'],
  [['sample', 'rp', '--clip', `animation.${RUDE}`, '--fps', '2'], 'text json csv svg'],
  [['simulate', 'rp', '--ticks', '5'], 'text json html'],
  [['simulate', 'moves', '--ticks', '5'], 'text html'],
  [['graph', 'rp'], 'text mermaid dot svg'],
  [['test', '.'], 'text github'],
  [['explain', 'moves'], 'text'],
  [['bake', 'rig.ajblueprint'], 'text csv'],
  [['migrate', 'older.json'], 'text'],
  [['export', 'datapack', 'rig.ajblueprint', '--out', 'out'], 'text'],
  [['eval', `'${RUDE.replace(/[\r\n]/g, '')}'`], 'text'],
];

for (const [args, formats] of COMMANDS) {
  test(`${args[0]} keeps the author's text as text, in ${formats}`, { skip: process.platform === 'win32' }, () => {
    const cwd = folder(FILES);
    for (const format of formats.split(' ')) {
      const { stdout, stderr } = rigsmith(cwd, [...args, '--format', format]);
      assert.match(stdout, /oops/i, `${format}: ${stderr}`);
      assert.doesNotMatch(stdout + stderr, /(?!\n)[\p{Cc}\u202e]/u);
      DEMANDS[format](stdout);
      DEMANDS.text(stderr);
    }
  });
}

test('no cell begins like a formula, even where a semicolon parts the cells', () => {
  const cellOf = (name) =>
    formatCsv(clipOf({ bones: { [name]: { scale: 2 } } }).frames([0])).match(/^0,(.*),0,0,0,0,0,0/m)[1];
  assert.deepEqual(['=1', ' +1', '@a', '\uFF1D1', 'a;-1', 'a-1', '"=1'].map(cellOf), [
    "'=1",
    "' +1",
    "'@a",
    "'\uFF1D1",
    "a;'-1",
    'a-1',
    '"\'""=1"',
  ]);
});

test("a name that means something to JavaScript's objects is a name like any other", () => {
  const names = ['__proto__', 'constructor', 'tostring'];
  const bones = Object.fromEntries(names.map((name) => [name, { scale: 2 }]));
  assert.deepEqual(Object.keys(clipOf({ bones }).frames([0]).frames[0].bones), names);
  const baked = open(
    blueprint(
      names.map((name) => bone(name)),
      [animation('__proto__', 0.1)],
    ),
  ).bake();
  assert.deepEqual(
    Object.entries(baked.animations).map(([name, { frames }]) => [name, ...Object.keys(frames[0])]),
    [['__proto__', ...names]],
  );
});

/** Copies of `json`, each with `text` in place of one string. Of the strings with one kind of place, the first is taken. */
function* withEachString(json, text) {
  const places = new Map();
  const walk = (value, trail) => {
    const kind = trail
      .map((step) => (/^\d+$/.test(step) ? '' : step))
      .slice(-2)
      .join();
    if (typeof value === 'string' && !places.has(kind)) places.set(kind, trail);
    if (typeof value === 'object') for (const [step, inner] of Object.entries(value)) walk(inner, [...trail, step]);
  };
  walk(json, []);
  // Commands are the one thing that is meant to be obeyed.
  for (const trail of [...places.values()].filter((steps) => !/function$|condition$/i.test(steps.at(-1)))) {
    const copy = structuredClone(json);
    trail.slice(0, -1).reduce((value, step) => value[step], copy)[trail.at(-1)] = text;
    yield [trail.join('.'), copy];
  }
}

function rigWithEveryText() {
  const rig = golem({ custom_rig_entity_tags: 'a', display_item: 'minecraft:stone' });
  const fields = {
    text: '"a"',
    align: 'left',
    backgroundColor: '#000000',
    configs: { default: { billboard: 'center' } },
  };
  rig.elements.push(element('t', 'animated_java:text_display', fields));
  rig.elements.push(element('i', 'animated_java:vanilla_item_display', { item: 'stone', itemDisplay: 'gui' }));
  rig.outliner.push('t', 'i');
  rig.textures[0].relative_path = 'skin.png';
  return rig;
}

function exportsOf(rig) {
  const project = open(rig);
  const attempts = [
    () => project.exportDatapack({ minecraft: '1.21.4' }),
    () => project.exportDatapack(),
    () => project.exportBedrock('a.json'),
    () => project.exportMoves(),
  ];
  return attempts.flatMap((attempt) => {
    try {
      return attempt().files;
    } catch (error) {
      assert.ok(error instanceof RigsmithError, error);
      return [];
    }
  });
}

const BREAKOUT = '"},OOPS:\'$(OOPS)\\\r\nOOPS \\';
for (const text of [BREAKOUT, JSON.stringify({ text: BREAKOUT }), 'a:../../../OOPS', '/../..\\c:/OOPS/../..']) {
  test(`${JSON.stringify(text)} anywhere in a rig stays in its quotes, and in the output folder`, () => {
    let exported = 0;
    for (const [place, rig] of withEachString(rigWithEveryText(), text)) {
      const files = exportsOf(rig);
      exported += files.length > 0;
      for (const file of files) {
        assert.match(file.path, /^(\.?[\w-][\w.-]*(\/|$))+$/, place);
        const content = Buffer.from(file.data).toString();
        if (!content.includes('OOPS')) continue;
        if (!file.path.endsWith('.mcfunction')) JSON.parse(content);
        else assert.doesNotMatch(content, /\r|\\$|^\$.*OOPS/m, place);
        assert.doesNotMatch(withoutStrings(content), /OOPS/, place);
      }
    }
    assert.ok(exported > 15);
  });
}

test('a name for an export cannot lead out of its folder', () => {
  const project = engine.open(sources({ 'a.json': animations({ 'animation.a': swing() }) }));
  assert.throws(() => project.exportBedrock('../a.json'), RigsmithError);
  assert.throws(() => open(golem()).exportDatapack({ id: 'a:../../b' }), RigsmithError);
  const { files } = project.exportMoves({ name: '../../b' });
  assert.ok(files.every((file) => !file.path.includes('..')));
});

test("an archive's entries stay inside it, and nothing is unpacked to the disk", async () => {
  const data = new TextEncoder().encode('{"format_version": "1.8.0", "animations": {"animation.a": {},}}');
  const names = ['../../a.animation.json', '/b.animation.json', 'c:\\..\\c.animation.json'];
  const archive = zipSync(Object.fromEntries(names.map((name) => [name, data])));
  assert.deepEqual(
    (await readArchive('a.zip', archive)).map((file) => file.path),
    ['a.zip!/__/__/a.animation.json', 'a.zip!/b.animation.json', 'a.zip!/c:/__/c.animation.json'],
  );
  const root = folder({ 'x/y/a.zip': archive });
  assert.match(rigsmith(path.join(root, 'x/y'), ['check', 'a.zip']).stdout, /Checked 3 files/);
  assert.equal(fs.readdirSync(root, { recursive: true }).length, 3);
});
