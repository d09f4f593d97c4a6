// Past each limit comes a clear refusal. The command runs under the system's caps on memory and processor time, which
// unlike the clock do not depend on how busy the machine is.
import assert from 'node:assert/strict';
import { constants } from 'node:buffer';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { zipSync } from 'fflate';
import { LIMITS } from '../../scripts/limits.mjs';
import { animations, COMMAND, engine, folder, ROOT } from './helpers.mjs';
import { pack } from './packs.mjs';
import { animation, blueprint, bone, element, key } from './rigs.mjs';

const MIB = 2 ** 20;

/** `more` is the MiB that the limit itself allows. Where the system refuses memory first, Node may be the one to die. */
function capped(cwd, args, more = 0) {
  const caps = `ulimit -d ${(600 + more) * 1024}; ulimit -t ${more ? 60 : 10}; exec "$@"`;
  const result = spawnSync('sh', ['-c', caps, 'sh', process.execPath, ...args], { cwd, encoding: 'utf8' });
  return { status: result.status ?? result.signal, said: result.stdout + result.stderr };
}

/** A zip whose `count` entries all lead to the same `packed` bytes, and say that they unpack to `size`. */
function forgedZip(count, packed, size, { name = 'a.json', room = 0 } = {}) {
  const local = Buffer.concat([Buffer.from('PK\x03\x04'), Buffer.alloc(26), packed, Buffer.alloc(room)]);
  const entry = Buffer.concat([Buffer.from('PK\x01\x02'), Buffer.alloc(42), Buffer.from(name)]);
  entry.writeUInt16LE(8, 10);
  entry.writeUInt32LE(packed.length, 20);
  entry.writeUInt32LE(size, 24);
  entry.writeUInt16LE(name.length, 28);
  // The end of a Zip64 archive, where to find that, and the plain end.
  const end = Buffer.alloc(56 + 20 + 22);
  end.write('PK\x06\x06', 0);
  for (const at of [24, 32]) end.writeUInt32LE(count, at);
  end.writeUInt32LE(local.length, 48);
  end.write('PK\x06\x07', 56);
  end.writeUInt32LE(local.length + count * entry.length, 64);
  end.write('PK\x05\x06', 76);
  end.fill(0xff, 84, 96);
  return Buffer.concat([local, Buffer.alloc(count * entry.length, entry), end]);
}

const nested = (open, inner, close, depth) => open.repeat(depth) + inner + close.repeat(depth);
const repeated = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const clip = (fields) => ({ 'a.json': animations({ 'animation.a': fields }) });
const rig = (...parts) => ({ 'a.ajblueprint': blueprint(...parts) });
const moving = (length, y = 'q.anim_time', name = 'a') =>
  animation(name, length, { a: [key('position', 0, [0, y, 0])] });
const placeholders = (count, value) => ({
  animation_variable_placeholders: repeated(count, (i) => `v.p${i} = ${value(`v.p${i + 1}`)}`).join('\n'),
});
const ENDLESS = `${nested('loop(1024, {', 'v.n = 1;', '});', 4)} return 1;`;

function controllers(count, copies) {
  const plays = (i) => ({
    states: { default: { animations: i + 1 < count ? repeated(copies, () => `c${i + 1}`) : [] } },
  });
  return pack('client', {
    controllers: Object.fromEntries(repeated(count, (i) => [`c${i}`, plays(i)])),
    animate: ['c0'],
  });
}

const ticking = (state = {}) => pack('server', { states: { default: state } });
const inLibrary = (code) => [
  '--input-type=module',
  '-e',
  `import { load } from ${JSON.stringify(path.join(ROOT, 'dist/index.js'))}; const engine = await load();
   try { ${code} } catch (error) { console.log(error.message, error.diagnostics); process.exitCode = 2; }`,
];

/** [limit, files, arguments, what is said]. A number stands for a file of that size, which takes no room on the disk. */
const CASES = [
  ['MOST_FILE_MIB', { 'a.json': 1500 * MIB }, 'check a.json', /too large: the limit is 256 MiB/],
  [
    'MOST_FILE_MIB',
    { 'a.zip': forgedZip(1, Buffer.alloc(MIB), 257 * MIB) },
    'check a.zip',
    /a file in it is too large/,
  ],
  ['MOST_ARCHIVE_MIB', { 'a.zip': 1025 * MIB }, 'check a.zip', /too large: the limit is 1024 MiB/],
  [
    'MOST_ARCHIVE_MIB',
    { 'a.zip': forgedZip(5, Buffer.alloc(MIB / 4), 250 * MIB, { room: MIB }) },
    'check a.zip',
    /unpacked, it is too large/,
  ],
  ['MOST_ARCHIVE_MIB', { 'a.zip': forgedZip(9999, Buffer.alloc(MIB), MIB) }, 'check a.zip', /sizes do not add up/],
  ['MOST_ARCHIVE_MIB', { 'a.zip': forgedZip(1, Buffer.alloc(MIB), 10) }, 'check a.zip', /sizes do not add up/],
  [
    'MOST_ARCHIVE_MIB',
    { ...rig([]), 'a.zip': forgedZip(5, Buffer.alloc(MIB / 4), 250 * MIB, { room: MIB }) },
    'export datapack a.ajblueprint --out a.zip',
    /Nothing was written.*too large/,
  ],
  [
    'MOST_ENTRIES',
    { 'a.zip': forgedZip(500_001, Buffer.alloc(0), 0, { name: 'a' }) },
    'check a.zip',
    /more than 500000 entries/,
  ],
  [
    'DEEPEST_ARCHIVE',
    { 'a.zip': repeated(5, () => 0).reduce((inner) => zipSync({ 'a.zip': inner }), new Uint8Array()) },
    'check a.zip',
    /inside more than 3 archives/,
  ],
  [
    'MOST_ZIPPED_FILES',
    {
      ...rig([]),
      'a.zip': zipSync(Object.fromEntries(repeated(65_535, (i) => [`f${i}`, new Uint8Array()])), { level: 0 }),
    },
    'export datapack a.ajblueprint --out a.zip',
    /a zip holds 65535/,
  ],
  ['JSON_MAX_DEPTH', { 'a.json': nested('[', '', ']', 1e6) }, 'check a.json', /more than 256 deep/],
  [
    'MOLANG_MAX_DEPTH',
    clip({ bones: { a: { scale: [nested('(', 1, ')', 1e5), `${'-'.repeat(1e5)}1`, `${'1?1:'.repeat(1e5)}1`] } } }),
    'check a.json',
    /(more than 256 levels.*){3}/s,
  ],
  ['DEFAULT_MAX_STEPS', {}, ['eval', ENDLESS], /limit of 1000000 steps/],
  ['DEFAULT_MAX_STEPS', rig([bone('a')], [moving(500, ENDLESS)]), 'bake a.ajblueprint', /rig\/endless-molang/],
  [
    'DEFAULT_MAX_STEPS',
    clip({ animation_length: 500, bones: { a: { scale: ENDLESS } } }),
    'sample a.json --clip animation.a --fps 20',
    /steps/,
  ],
  ['MOVES_DEEPEST', {}, inLibrary(`engine.evaluateMoves('('.repeat(1e6))`), /more than 64 levels/],
  [
    'DEEPEST_PLACEHOLDER',
    rig(
      [bone('a')],
      [moving(1, 'v.p0')],
      placeholders(9999, (next) => next),
    ),
    'check a.ajblueprint',
    /behind too many other placeholders/,
  ],
  [
    'MOST_PLACEHOLDER_MIB',
    rig(
      [bone('a')],
      [moving(1, 'v.p0')],
      placeholders(30, (next) => `${next} + ${next}`),
    ),
    'check a.ajblueprint',
    /makes megabytes of Molang/,
  ],
  [
    'DEEPEST_BLOCK',
    rig([element('t', 'animated_java:text_display', { text: nested('[', '"a"', ']', 1e5) })], [], {
      blueprint_settings: { blueprint_id: 'a:b', on_summon_function: nested('block {\n', 'say a\n', '}\n', 1e5) },
    }),
    'export datapack a.ajblueprint --out out',
    /^(?=.*more than 64 others)(?=.*text component)/s,
  ],
  ['MOST_SECONDS', rig([bone('a')], [moving(1e9)]), 'bake a.ajblueprint', /from 0 to 10000 seconds/],
  ...[
    'bake a.ajblueprint --animation a999',
    'simulate a.ajblueprint --ticks 1',
    'export datapack a.ajblueprint --out out',
  ].map((args) => [
    'MOST_RIG_POSES',
    rig(
      [bone('a')],
      repeated(1000, (i) => moving(9999, 1, `a${i}`)),
    ),
    args,
    /limit of 5000000/,
  ]),
  [
    'MOST_DENSE_SAMPLES',
    clip({ animation_length: 1e6, bones: { head: { rotation: 'math.sin(q.anim_time)' } } }),
    'export moves a.json --out out',
    /too long/,
  ],
  [
    'MOST_BONE_POSES',
    clip({ animation_length: 1e9 }),
    'sample a.json --clip animation.a --fps 20',
    /limit for this clip is 2000000/,
  ],
  ['MOST_RESULT_FLOATS', {}, inLibrary(`engine.compile('1').evaluateBatch({}, 2 ** 31)`), /limit is 268435456/],
  ['MOST_TICKS', ticking(), 'simulate . --ticks 100000001', /at most 100000000 ticks/],
  ['MOST_INSTANCES', {}, inLibrary('engine.open().simulate({ instances: 1e6 + 1 })'), /one to a million/],
  [
    'MOST_EVENTS',
    ticking({ on_entry: ['/say a'], transitions: [{ default: 1 }] }),
    'simulate . --ticks 100000000',
    /trace is full after \d+ ticks/,
  ],
  ['DEEPEST_CONTROLLER', controllers(9999, 1), 'simulate . --ticks 1', /controller\/too-nested/],
  ['MOST_PLAYED_PARTS', controllers(60, 2), 'simulate . --ticks 1', /controller\/too-nested/],
  [
    'MOST_MEMORY_MIB',
    {},
    inLibrary(`const files = ${JSON.stringify(controllers(12, 2))};
      engine.open(Object.entries(files).map(([path, json]) => ({ path, data: JSON.stringify(json) }))).simulate({ instances: 1e6 })`),
    /not enough memory/,
  ],
];

for (const [limit, files, given, refusal] of CASES) {
  test(`past ${limit}: ${refusal.source}`, { skip: process.platform !== 'linux' }, () => {
    const cwd = folder(Object.fromEntries(Object.entries(files).filter(([, content]) => typeof content !== 'number')));
    for (const [name, size] of Object.entries(files).filter(([, content]) => typeof content === 'number')) {
      fs.writeFileSync(path.join(cwd, name), '');
      fs.truncateSync(path.join(cwd, name), size);
    }
    const before = fs.readdirSync(cwd);
    const args = typeof given === 'string' ? given.split(' ') : given;
    const more = limit === 'MOST_MEMORY_MIB' ? LIMITS[limit] : 0;
    const { status, said } = capped(cwd, args[0].startsWith('--') ? args : [COMMAND, ...args], more);
    assert.match(said, refusal);
    assert.doesNotMatch(said, /^\s+at |fault of its own/m);
    assert.ok(status === 1 || status === 2, `it ended with ${status}`);
    assert.deepEqual(fs.readdirSync(cwd), before);
  });
}

test('every limit has a case, but for that of a reply, which tests/native reaches with a lower one', () => {
  const untested = Object.keys(LIMITS).filter((name) => !CASES.some(([limit]) => limit === name));
  assert.deepEqual(untested, ['MOST_REPLY_MIB']);
  assert.ok(LIMITS.MOST_REPLY_MIB * MIB <= constants.MAX_STRING_LENGTH);
});

test('what is at a limit is taken', () => {
  assert.equal(engine.compile(nested('(', '1', ')', 200)).evaluate(), 1);
  const deepest = engine.open([{ path: 'a.json', named: true, data: nested('[', '', ']', LIMITS.JSON_MAX_DEPTH) }]);
  assert.ok(deepest.check().diagnostics.every(({ rule }) => rule !== 'json/limit'));
  const longest = blueprint(
    [bone('a')],
    repeated(25, (i) => moving(LIMITS.MOST_SECONDS, 1, `a${i}`)),
  );
  assert.deepEqual(engine.open([{ path: 'a.ajblueprint', data: JSON.stringify(longest) }]).check().diagnostics, []);
});
