// A broken file gives one finding, and no other file is blamed for what it would have defined.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { animations, check, clientEntity, engine, example, manifest, replaced, rulesOf, sources } from './helpers.mjs';

const FILES = example();
const CLIPS = 'resource_pack/animations/moth.animation.json';
const LOGIC = 'behavior_pack/animation_controllers/moth.animation_controllers.json';

const utf32 = (text) => Buffer.from(Uint32Array.from(text, (letter) => letter.codePointAt(0)).buffer);

const DAMAGE = [
  ['emptied', () => '', 'json/syntax', /empty/],
  ['cut short', (text) => text.slice(0, text.length / 2), 'json/syntax', /ends/],
  ['without its first comma', (text) => text.replace(',', ''), 'json/syntax', /comma/],
  [
    'in typographic quotes',
    (text) => text.replace('"format_version"', '“format_version”'),
    'json/syntax',
    /typographic/,
  ],
  ['in UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le'), 'json/encoding', /UTF-16/],
  ['in UTF-32', (text) => utf32(`\ufeff${text}`), 'json/encoding', /UTF-32/],
  ['in big-endian UTF-32', (text) => utf32(`\ufeff${text}`).swap32(), 'json/encoding', /UTF-32/],
  ['in big-endian UTF-32 with no mark', (text) => utf32(text).swap32(), 'json/encoding', /UTF-32/],
  ['in big-endian UTF-16 with no mark', (text) => Buffer.from(text, 'utf16le').swap16(), 'json/encoding', /UTF-16/],
  [
    'nested too deeply',
    (text) => text.replace('{', `{"a": ${'['.repeat(5000)}${']'.repeat(5000)},`),
    'json/limit',
    /nested/,
  ],
];
for (const [name, damage, rule, cause] of DAMAGE) {
  test(`each file ${name}`, () => {
    for (const [file, text] of Object.entries(FILES)) {
      const found = check({ ...FILES, [file]: damage(text) });
      assert.deepEqual(
        found.map((d) => [d.file, d.rule]),
        [[file, rule]],
      );
      assert.match(found[0].message, cause);
    }
  });
}

const HARMLESS = [
  ['a byte order mark', (text) => `\ufeff${text}`],
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['lone CRs after comments', (text) => text.replaceAll('\n', ' // "x": {\r')],
  ['tabs and block comments', (text) => text.replaceAll('\n', '\n\t/* } */')],
];
for (const [name, change] of HARMLESS) {
  test(`${name} change no finding`, () => {
    const files = replaced(FILES, CLIPS, 'life_time', 'life_tiem');
    const essence = (found) =>
      found.map(({ rule, file, line, path, message }) => ({ rule, file, line, path, message }));
    const changed = check(Object.fromEntries(Object.entries(files).map(([file, text]) => [file, change(text)])));
    assert.equal(changed.length, 1);
    assert.deepEqual(essence(changed), essence(check(files)));
  });
}

test("any one misspelt key gives at most one finding about the file's shape", () => {
  let reported = 0;
  for (const [file, text] of Object.entries(FILES)) {
    for (const key of new Set(text.match(/"[a-z_:]{6,}":/g))) {
      const found = check(replaced(FILES, file, key, `${key.slice(0, -2)}x":`)).filter((d) =>
        d.rule.startsWith('schema/'),
      );
      assert.ok(found.length <= 1, `${file} ${key}: ${found.map((d) => d.message).join('; ')}`);
      reported += found.length;
    }
  }
  assert.ok(reported > 50);
});

test('a broken file hides only what it may hold', () => {
  const files = replaced(
    replaced(FILES, CLIPS, '"loop": true,', '"loop": true'),
    'resource_pack/entity/moth.entity.json',
    'moth.rest',
    'moth.nap',
  );
  assert.deepEqual(rulesOf(check(files)), ['json/syntax', 'entity/unknown-id']);
});

test('an empty file does not hide a near miss', () => {
  const entity = 'resource_pack/entity/moth.entity.json';
  const files = replaced(
    replaced(FILES, entity, 'moth.rest', 'moth.rset'),
    CLIPS,
    '(variable.flap ?? 40)',
    'variable.falp',
  );
  assert.deepEqual(rulesOf(check({ ...files, 'resource_pack/animations/z.json': '' })), [
    'molang/unset-variable',
    'json/syntax',
    'entity/unknown-id',
  ]);
});

test('a lost closing brace is placed by the indentation', () => {
  const lines = JSON.stringify(JSON.parse(FILES[CLIPS]), null, '\t').split('\n');
  for (const [index, line] of lines.entries()) {
    if (!/^\t+}/.test(line)) continue;
    const found = check({ ...FILES, [CLIPS]: lines.with(index, line.replace('}', '')).join('\n') });
    assert.deepEqual(
      found.map((d) => [d.rule, d.line]),
      [['json/syntax', index]],
      `line ${index + 1}`,
    );
  }
});

test('a slip in a definition is one finding, which points at it', () => {
  const files = { 'manifest.json': manifest('resources'), 'animations/a.json': animations({ 'animation.wlak': {} }) };
  for (const name of 'abcde')
    files[`entity/${name}.json`] = clientEntity({ identifier: `demo:${name}`, animations: { a: 'animation.walk' } });
  const [found, ...rest] = check(files);
  assert.deepEqual([found.related[0].file, rest], ['animations/a.json', []]);
  assert.match(`${found.message} ${found.help}`, /4 more entities.*the slip may be there/);
  assert.deepEqual(rulesOf(check(replaced(FILES, LOGIC, '"calm": {', '"clam": {'))), ['controller/unknown-state']);
  assert.equal(check(replaced(FILES, 'resource_pack/models/entity/moth.geo.json', '"bones"', '"bone"')).length, 1);
  const misnamed = check(replaced(FILES, 'resource_pack/entity/moth.entity.json', '"animate"', '"animations"'));
  assert.deepEqual(
    misnamed.map((d) => d.help),
    ['Did you mean "animate"?'],
  );
});

test('a file that could not be had is a finding', () => {
  const project = engine.open(sources(FILES));
  project.update({ path: CLIPS, data: '', unreadable: 'permission is denied' });
  assert.deepEqual(
    project.check().diagnostics.map((d) => [d.rule, d.message]),
    [['pack/unreadable', 'This cannot be read: permission is denied']],
  );
});

test('odd bytes in a string are reported, and the file is still read', () => {
  const latin1 = Buffer.from(FILES[LOGIC].replace('random.fizz', 'café'), 'latin1');
  assert.deepEqual(rulesOf(check({ ...FILES, [LOGIC]: latin1 })), ['json/bad-character']);
  const found = check(replaced(FILES, CLIPS, '-70 + math.sin(query.life_time', '-70 +\n  math.sin(query.life_tiem'));
  assert.deepEqual(
    found.map((d) => [d.rule, d.line, d.column]),
    [
      ['json/line-break', 25, 43],
      ['molang/unknown-query', 26, 12],
    ],
  );
});

test('Molang may be 256 deep and any width', () => {
  const scale = (text) =>
    rulesOf(check({ 'a.json': animations({ 'animation.a': { loop: true, bones: { a: { scale: text } } } }) }));
  const nested = (open, close, depth) => `${open.repeat(depth)}q.health${close.repeat(depth)}`;
  for (const [open, close] of [
    ['(', ')'],
    ['math.abs(1 || 1 && 1 == 1 < 1 + 1 * ', ')'],
    ['!', ''],
    ['q.is_baby ? 1 : ', ''],
  ]) {
    assert.deepEqual(scale(nested(open, close, 255)), []);
    assert.equal(typeof engine.compile(nested(open, close, 255)).evaluate(), 'number');
    assert.deepEqual(scale(nested(open, close, 5000)), ['molang/limit']);
  }
  assert.deepEqual([scale(nested('(', ')', 256)), scale(nested('(', ')', 257))], [[], ['molang/limit']]);
  assert.equal(engine.compile(Array(50_000).fill('q.health').join(' + ')).evaluate({ 'q.health': 1 }), 50_000);
});

test('columns count UTF-16 units, and the path leads to the value', () => {
  const files = replaced(FILES, LOGIC, '"@s example:calm_down"', '"/say 蛾 🦋 \\u00e9", "@s example:clam_down"');
  const [found] = check(files);
  assert.equal(
    files[LOGIC].split('\n')[found.line - 1].slice(found.column - 1, found.endColumn - 1),
    'example:clam_down',
  );
  assert.equal(found.path, 'animation_controllers.controller.animation.moth.mood.states.calm.on_entry[1]');
});

test('unrelated files are passed over, broken or not', () => {
  const files = {
    'package.json': '{ "name": ',
    'web/manifest.json': { name: 'an app' },
    'ui.json': { animations: { fade: 1 } },
    'notes.txt': '"animation.a"',
  };
  assert.deepEqual(engine.open(sources(files)).check(), { files: 0, diagnostics: [] });
});

test('a loose entity is not blamed for the pack that is not here', () => {
  const entity = clientEntity({
    geometry: { default: 'geometry.a' },
    animations: { a: 'animation.moth.wlak' },
    scripts: { animate: [{ a: 'v.on' }] },
  });
  assert.deepEqual(check({ 'a.json': entity }), []);
  assert.deepEqual(rulesOf(check({ 'a.json': entity, 'b.json': animations({ 'animation.moth.walk': {} }) })), [
    'entity/unknown-id',
  ]);
  assert.equal(check({ 'entity/a.json': entity, 'manifest.json': manifest('resources') }).length, 3);
});
