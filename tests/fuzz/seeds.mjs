// The first inputs and the dictionary of each fuzz target, made from the fixtures, the examples and the sources.
import fs from 'node:fs';
import path from 'node:path';
import { filesIn, ROOT } from '../../scripts/shell.mjs';
import { golem } from '../js/game/golem.mjs';
import { pack } from '../js/moves.mjs';
import { SCENES } from '../js/moves-scenes.mjs';
import { blueprint, open } from '../js/rigs.mjs';

const read = (file) => fs.readFileSync(path.join(ROOT, file), 'utf8');
const filesOf = (...folders) =>
  Object.fromEntries(folders.flatMap((folder) => filesIn(folder, /\.\w+$/)).map((file) => [file, read(file)]));
const asText = (content) => (typeof content === 'string' ? content : JSON.stringify(content));

/** The form that session.h describes. */
const bundle = (files) =>
  Object.entries(files)
    .map(([name, content]) => `\f${name}\n${asText(content)}`)
    .join('');

/** The strings in a text of JSON, C or JavaScript. */
function stringsOf(text) {
  return (text.match(/"(?:[^"\\\n]|\\["\\nt])*"/g) ?? []).map((quoted) => JSON.parse(quoted.replaceAll('\t', ' ')));
}

const FIXTURES = filesOf('tests/fixtures', 'examples');
const fixtures = (pattern) => Object.entries(FIXTURES).filter(([name]) => pattern.test(name));
const RIGS = [...fixtures(/\.(ajblueprint|bbmodel|ajmodel)$/), ['golem.ajblueprint', JSON.stringify(golem())]];
const STRINGS = [...new Set([...Object.values(FIXTURES), JSON.stringify(golem())].flatMap(stringsOf))];

const OLDER_LAYOUT = {
  default_animations: [
    { type: 'attack', var_1: 'walk', var_3: 'x' },
    { type: 'emotes', entries: [{ name: 'walk' }] },
    { type: 'biome', pose: 'walk' },
  ],
  item: { BOW: { customAnimation: [{ type: 'item_sequence', behavior: 'bow', over_idle: true }] } },
};

/** A compat file first, with a clip for each of the first names in it. */
function movesPack(compat) {
  const names = JSON.stringify(compat).match(/(?<=[:[,]")\w+(?="[,\]}])/g) ?? [];
  return bundle(pack({ main: compat }, names.slice(0, 4)));
}

/** What an export leaves in a folder, of the files that the next one reads. */
function exportedFolder(minecraft) {
  const rig = blueprint([], [], { blueprint_settings: { blueprint_id: 'demo:chest' } });
  const { files } = open(rig).exportDatapack({ minecraft });
  const read = files.filter((file) => /rigsmith-export$|mcmeta$|minecraft\/(tags|atlases)|summon/.test(file.path));
  return bundle(Object.fromEntries(read.map((file) => [file.path, new TextDecoder().decode(file.data)])));
}

const CONFIGURED = {
  'rigsmith.json': {
    version: 1,
    ignore: ['build', '*.old.json', 'a/**/b?.json'],
    rules: { 'molang/deprecated-query': 'off', 'animation/*': 'note' },
    packs: ['../library'],
    variables: { 'v.mood': 'calm', 'v.charge': 0 },
  },
  'rigsmith.baseline.json': {
    version: 1,
    findings: { 'a/c/b1.animation.json': { 'json/duplicate-key': { format_version: 2 } } },
  },
  'a/rigsmith.json': { version: 1, rules: { 'json/duplicate-key': 'error' } },
  'a/c/b1.animation.json': '{"format_version":1,"format_version":"1.8.0","animations":{"a":{"blend_weight":"v.mod"}}}',
};

const MOLANG_TOKENS = [
  'v.',
  't.',
  'q.',
  'c.',
  'math.',
  'array.',
  '->',
  '??',
  '&&',
  '||',
  '==',
  '<=',
  '?{',
  '};',
  '1e38',
];

/** For each target, its seeds, and the sources whose short strings and names go into its dictionary. */
export const TARGETS = {
  json: {
    seeds: () => Object.values(FIXTURES).filter((text) => text.length < 1500),
    sources: /^native\/json\//,
    words: ['\\u00e9', '\\ud83d', '\\u0000', '/*', '*/', '//', '1e-7', '\r\n', '\uFEFF', '\u201C', '":', '[[', '{"'],
  },
  molang: {
    seeds: () => STRINGS.filter((text) => /\b(q|v|t|c|math|query|variable)\.|;/i.test(text)),
    sources: /^native\/molang\/(lexer|parser|functions|check|inputs|scope)/,
    words: [...MOLANG_TOKENS, 'loop(3,{', 'for_each(t.e,v.a,{', "q.property('a:b')", 'q.position(1)', 'v.a.b', '[0]'],
  },
  'moves-expression': {
    seeds: () => ['1 + 2 * -3 % 4 < pi || !true', 'clamp(var.a, 0, limb_speed) && varb.b\n{"var.a":2,"varb.b":true}'],
    sources: /^native\/moves\/(expression|evaluate|signals)/,
    words: ['var.', 'varb.', '&&', '||', '==', '>=', '1e38'],
  },
  bedrock: {
    seeds: () =>
      [
        ...['clocks', 'entities', 'files/bp', 'subpacks', 'geckolib'].map((name) => filesOf(`tests/fixtures/${name}`)),
        filesOf('examples/moth', 'examples/scenarios/moth'),
        filesOf('examples/moth/behavior_pack'),
        filesOf('examples/moth/resource_pack'),
        filesOf('tests/fixtures/scenarios'),
        ...fixtures(/files\/rp\/.*\//).map((file) => Object.fromEntries([file])),
      ].map(bundle),
    sources: /^native\/(bedrock\/(?!vanilla)|clip|play|molang\/functions)/,
    words: MOLANG_TOKENS,
  },
  moves: {
    seeds: () => [
      bundle({
        ...filesOf('examples/wanderer/assets/punchy_moves/compat'),
        ...filesOf('examples/wanderer', 'examples/scenarios/wanderer'),
      }),
      ...[OLDER_LAYOUT, ...SCENES.map((scene) => scene[1])].map(movesPack),
    ],
    sources: /^native\/(moves|clip)\//,
    words: [],
  },
  rig: {
    seeds: () => RIGS.map((file) => bundle(Object.fromEntries([file]))),
    sources: /^native\/rig\/(?!datapack|player)/,
    words: ['../', '\r', '\\', '$(a)', ...MOLANG_TOKENS],
  },
  commands: {
    seeds: () => [
      ...STRINGS.filter((text) => /^\$?(say|execute|function|block|scoreboard|#)/.test(text)).map((text) => `0${text}`),
      '1if score @s a matches 1',
      '2{text:\'a\\n\',extra:[{"text":"b",bold:1b},"c"]}',
      '3minecraft:oak_stairs[facing=east,half=top]',
    ],
    sources: /^native\/rig\/(commands|player|datapack\/component)/,
    words: ['run {\n', '\n}', '\\\n', '$(a)', '<%', '%>', '###', 'function a:b/animations/go/', '@s', '\r'],
  },
  folder: {
    seeds: () => [
      ...['1.21.4', '1.21.11'].map(exportedFolder),
      bundle(CONFIGURED),
      bundle({ ...CONFIGURED, ...filesOf('examples/moth/behavior_pack') }),
    ],
    sources: /^native\/(output|config)\//,
    words: ['../', '**/', '*a*', '.bak'],
  },
};

function dictionary({ sources, words }) {
  const text = filesIn('native', sources).filter((file) => /\.(c|def)$/.test(file));
  const found = text.flatMap((file) =>
    stringsOf(read(file)).flatMap((string) => (/[A-Z%]\w* /.test(string) ? [] : string.split(' '))),
  );
  const entries = [...new Set([...words, ...found])].filter((word) => word.length > 1 && word.length < 48);
  const escaped = (word) => [...Buffer.from(word)].map((byte) => `\\x${byte.toString(16).padStart(2, '0')}`).join('');
  return entries.map((word) => `"${escaped(word)}"\n`).join('');
}

export const SEEDS = path.join(ROOT, 'build/seeds');

function write(name, inputs) {
  fs.mkdirSync(path.join(SEEDS, name), { recursive: true });
  for (const [index, input] of inputs.entries()) fs.writeFileSync(path.join(SEEDS, name, String(index)), input);
}

/** Every fixture and example once: a rig by itself, and any other file with the rest of its folder and its scenarios. */
function projects() {
  const groups = new Map();
  for (const [name, text] of Object.entries(FIXTURES)) {
    const [, folder] = /^(?:tests\/fixtures|examples(?:\/scenarios)?)\/(files\/\w+|\w+)/.exec(name);
    const key = RIGS.some(([rig]) => rig === name) ? name : folder;
    groups.set(key, { ...groups.get(key), [name]: text });
  }
  return [...groups.values()].map(bundle);
}

/**
 * Writes NAME/0, 1, ... and NAME.dict for each target, with the inputs of past findings among the seeds; and the
 * fixtures for the sweeps, as one input and as projects.
 */
export function writeSeeds() {
  fs.rmSync(SEEDS, { recursive: true, force: true });
  for (const [name, target] of Object.entries(TARGETS)) {
    const findings = filesIn('tests/fuzz', new RegExp(`/findings/${name}/`));
    write(name, [...new Set(target.seeds()), ...findings.map((file) => fs.readFileSync(path.join(ROOT, file)))]);
    fs.writeFileSync(path.join(SEEDS, `${name}.dict`), dictionary(target));
  }
  write('fixtures', [bundle(FIXTURES)]);
  write('projects', projects());
}
