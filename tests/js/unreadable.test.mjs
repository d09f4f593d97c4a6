// No command answers as if a file that it could not read were not there.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { zipSync } from 'fflate';
import { readArchive } from 'rigsmith';
import { engine, example, folder, ROOT, rigsmith, rulesOf, sources } from './helpers.mjs';

const text = (file) => fs.readFileSync(path.join(ROOT, 'examples', file), 'utf8');
const under = (root, files) =>
  Object.fromEntries(Object.entries(files).map(([name, data]) => [`${root}/${name}`, data]));
const utf16 = (content) => Buffer.from(`\uFEFF${content}`, 'utf16le');
const zip = (files, options) =>
  Buffer.from(zipSync(Object.fromEntries(sources(files).map((file) => [file.path, Buffer.from(file.data)])), options));

const COMPAT = 'assets/punchy_moves/compat/wanderer.json';
const MOVES_CLIPS = 'assets/punchy_moves/animations/wanderer.animation.json';
const CLIPS = 'resource_pack/animations/moth.animation.json';
const MOTH = example();
const WANDERER = Object.fromEntries(
  [COMPAT, MOVES_CLIPS, 'pack.mcmeta'].map((file) => [file, text(`wanderer/${file}`)]),
);
const CHEST = { 'chest.ajblueprint': text('chest/chest.ajblueprint') };

/** A sound pack, and the commands on it. */
const COMMANDS = [
  [MOTH, 'sample --clip animation.moth.fly --time 0'],
  [MOTH, 'graph --controller controller.animation.moth.move'],
  [MOTH, 'simulate --ticks 2 --side client'],
  [WANDERER, 'explain --action attack'],
  [WANDERER, 'simulate --ticks 2'],
  [WANDERER, 'export moves --out out --clip wanderer_idle'],
  [CHEST, 'simulate --ticks 2'],
  [CHEST, 'export datapack --out out'],
  [CHEST, 'export bedrock --out out/a.json'],
];

/** One of each kind, where a check would read it. */
const BROKEN = Object.fromEntries(
  [
    ...['manifest.json', 'animations/a.json', 'animation_controllers/a.json', 'entity/a.json', 'models/a.json'].map(
      (name) => `rp/${name}`,
    ),
    'mod/assets/demo/animations/a.json',
    'a.ajblueprint',
    ...Object.keys(under('moves', WANDERER)),
  ].map((name) => [`other/${name}`, utf16('{}')]),
);

for (const [files, command] of [...COMMANDS, [CHEST, 'bake']]) {
  test(`${command} tells once of each file beside ${Object.keys(files)[0]} that it cannot read`, () => {
    const named =
      files === CHEST && command.startsWith('simulate')
        ? ['--entity', engine.open(sources(files)).playables()[0].entity]
        : [];
    const entity = files === MOTH && command.startsWith('simulate') ? ['--entity', 'example:moth'] : named;
    const moves = files === WANDERER && command.startsWith('simulate') ? ['--entity', 'punchy_moves:player'] : entity;
    const { stderr } = rigsmith(folder({ ...files, ...BROKEN }), [...command.split(' '), ...moves, '.']);
    for (const name of Object.keys(BROKEN)) assert.equal(stderr.split(`${name}:1`).length, 2, `${name} in ${stderr}`);
  });
}

for (const [files, command] of COMMANDS) {
  test(`${command} fails with a damaged archive on top of ${Object.keys(files)[0]}, and with one alone`, () => {
    const cwd = folder({ ...under('pack', files), 'top.zip': zip(files).subarray(0, 500) });
    assert.equal(rigsmith(cwd, [...command.split(' '), 'pack']).status, 0);
    fs.rmSync(path.join(cwd, 'out'), { recursive: true, force: true });
    for (const paths of [['pack', 'top.zip'], ['top.zip']]) {
      const { status, stderr } = rigsmith(cwd, [...command.split(' '), ...paths]);
      assert.match(stderr, /^error\[pack\/unreadable\].*damaged/m);
      assert.deepEqual([status, fs.existsSync(path.join(cwd, 'out'))], [1, false]);
    }
  });
}

test('bake and test name a damaged archive', () => {
  const scenario = { version: 1, packs: ['pack', 'a.zip'], ticks: 1 };
  const cwd = folder({ ...under('pack', MOTH), 'a.zip': 'PK', 'a.scenario.json': scenario });
  const baked = rigsmith(cwd, ['bake', 'a.zip']);
  assert.deepEqual([baked.status, /damaged/.test(baked.stderr)], [1, true]);
  fs.writeFileSync(path.join(cwd, 'pack/resource_pack/models/b.json'), '');
  const [{ packErrors }] = JSON.parse(rigsmith(cwd, ['test', '.', '--format', 'json']).stdout).scenarios;
  assert.deepEqual(rulesOf(packErrors), ['pack/unreadable', 'json/syntax']);
});

test('a broken file of a higher pack may hold the answer, and one of a lower pack cannot', () => {
  const asks = {
    [CLIPS]: (project) => project.clip('animation.moth.fly').diagnostics,
    'resource_pack/animation_controllers/moth.animation_controllers.json': (project) =>
      project.graph('controller.animation.moth.move') && [],
    'resource_pack/entity/moth.entity.json': () => [],
  };
  const errorsOf = (ask, project) => {
    try {
      return rulesOf(ask(project));
    } catch (error) {
      return rulesOf(error.diagnostics);
    }
  };
  const play = (project) => project.simulate({ side: 'client' }).trace().diagnostics;
  for (const [file, ask] of Object.entries(asks)) {
    const other = under('other', {
      'resource_pack/manifest.json': MOTH['resource_pack/manifest.json'],
      [file]: utf16(MOTH[file]),
    });
    const [above, below] = [2, 0].map((layer) => engine.open([...sources(MOTH, 1), ...sources(other, layer)]));
    for (const call of file.includes('entity') ? [play] : [ask, play]) {
      assert.deepEqual([errorsOf(call, above), errorsOf(call, below)], [['json/encoding'], []], file);
    }
    assert.deepEqual(rulesOf(below.broken()), ['json/encoding']);
  }
});

test('explain and simulate agree on a Moves pack with a file that the game skips', () => {
  for (const file of Object.keys(WANDERER)) {
    const cwd = folder({ ...WANDERER, [file]: utf16(WANDERER[file]) });
    for (const command of ['explain . --action attack', 'simulate . --ticks 1']) {
      const { status, stdout } = rigsmith(cwd, [...command.split(' '), '--format', 'json']);
      assert.deepEqual([status, rulesOf(JSON.parse(stdout).diagnostics)], [1, ['json/encoding']], `${command} ${file}`);
    }
  }
});

test('the game does not get to the files of a pack whose pack.mcmeta it cannot read', () => {
  const verdicts = (description) => {
    const files = sources({ ...under('a', WANDERER), [`b/${COMPAT.replace('wanderer', 'b')}`]: { format_version: 2 } });
    const project = engine.open([...files, { path: 'a/pack.mcmeta', ...description }]);
    return [...project.check().verdicts.map(({ verdict }) => verdict), project.explain('attack').unread.length];
  };
  assert.deepEqual(verdicts({ data: WANDERER['pack.mcmeta'] }), ['loads', 'loads', 0]);
  for (const data of [utf16(WANDERER['pack.mcmeta']), '', '{"pack": ', '{}', '[]'])
    assert.deepEqual(verdicts({ data }), ['loads', 'unread', 2]);
  assert.deepEqual(verdicts({ data: '', unreadable: 'permission is denied' }), ['loads', 'unread', 2]);
});

test('a pack that is leaned on and damaged is named as that', () => {
  const cwd = folder({ ...MOTH, 'base.zip': 'PK', 'rigsmith.json': { version: 1, packs: ['base.zip'] } });
  assert.match(rigsmith(cwd, ['check', '.']).stdout, /config\/missing-pack.*base\.zip cannot be read.*damaged/);
});

test('a loose file of clips that is broken is known by its keys in any encoding, and an empty one gets a note', () => {
  const clips = (name) => `{"format_version":"1.8.0","animations":{"${name}":{"loop":true,"animation_length":1}}}`;
  const exporting = (walk) =>
    rigsmith(folder({ 'x/idle.json': clips('idle'), 'x/walk.json': walk }), ['export', 'moves', 'x', '--out', 'out']);
  for (const walk of [utf16(clips('walk')), clips('walk').replace('true,', 'true'), clips('walk').slice(0, 50)]) {
    const { status, stderr } = exporting(walk);
    assert.deepEqual([status, /--> x\/walk\.json/.test(stderr)], [1, true], stderr);
    assert.equal(engine.open(sources({ 'walk.json': walk })).check().diagnostics.length, 1);
  }
  assert.match(exporting('').stderr, /Passed over x\/walk\.json/);
});

test('a broken file that is not reported on hides no missing name, and is named in its remedy', () => {
  for (const [files, file, rule] of [
    [MOTH, CLIPS, 'entity/unknown-id'],
    [WANDERER, MOVES_CLIPS, 'moves/missing-clip'],
  ]) {
    for (const data of ['', utf16(files[file]), files[file].replace(',', '')]) {
      const { diagnostics } = engine.open([...sources(files), { path: file, data, context: true }]).check();
      assert.deepEqual([...new Set(rulesOf(diagnostics))], [rule]);
      for (const { help } of diagnostics)
        assert.ok(help.startsWith(`It may be in ${file}, which cannot be read`), help);
    }
  }
});

test('such a file gives one finding for its ids, and takes away no near miss and no finding of a bone', () => {
  const ENTITY = 'resource_pack/entity/moth.entity.json';
  const found = (changed, path, data) =>
    engine.open([...sources({ ...MOTH, ...changed }), { path, data, context: true }]).check().diagnostics;
  assert.equal(found({}, CLIPS, MOTH[CLIPS].replace(',', '')).length, 1);
  const slip = { [ENTITY]: MOTH[ENTITY].replace('animation.moth.rest', 'animation.common.look_at_targt') };
  assert.match(found(slip, 'resource_pack/animations/a.json', '')[0].help, /Did you mean/);
  const bone = { [CLIPS]: MOTH[CLIPS].replace('left_wing', 'left_wign') };
  const copy = MOTH[ENTITY].replace(',', '');
  assert.deepEqual(rulesOf(found(bone, 'resource_pack/entity/old.json', copy)), ['animation/unknown-bone']);
});

test('graph heeds a broken file that only came along', () => {
  const path = 'resource_pack/animation_controllers/moth.animation_controllers.json';
  const broken = { path: `top/${path}`, data: MOTH[path].replace(',', ''), layer: 1, context: true };
  for (const files of [sources(MOTH), []]) {
    assert.throws(
      () => engine.open([...files, broken]).graph('controller.animation.moth.move'),
      ({ diagnostics }) => diagnostics[0].file === broken.path,
    );
  }
});

test("a broken file of the behavior pack does not stand in the way of the resource pack's answers", () => {
  const empty = { 'behavior_pack/animations/a.json': '', 'behavior_pack/animation_controllers/a.json': '' };
  const cwd = folder({ ...MOTH, ...empty });
  for (const command of [COMMANDS[0][1], `${COMMANDS[1][1]} --side client`]) {
    const { status, stderr } = rigsmith(cwd, [...command.split(' '), 'resource_pack', 'behavior_pack']);
    assert.deepEqual([status, stderr.match(/Passed over/g).length], [0, 2], stderr);
  }
});

// ---- Archives ----

const ZIPPED = { 'a/b.json': '{ "say": "hello, hello, hello, hello" }', 'c.json': '[1, 2, 3]' };
const contents = (files) =>
  Object.fromEntries(files.map((file) => [file.path.slice(3), Buffer.from(file.data).toString()]));

test('whichever bit of a zip is wrong, it is read right or named as unreadable', async () => {
  for (const level of [0, 9]) {
    const whole = zip(ZIPPED, { level });
    let refused = 0;
    for (let bit = 0; bit < whole.length * 8; bit++) {
      const damaged = Buffer.from(whole);
      damaged[bit >> 3] ^= 1 << (bit & 7);
      const files = await readArchive('z', damaged);
      if (files[0]?.unreadable) refused++;
      else assert.deepEqual(contents(files), ZIPPED, `bit ${bit} at level ${level}`);
    }
    assert.ok(refused > whole.length);
  }
});

test('a zip that is packed in a rare way is not called damaged', async () => {
  const packed = zip(ZIPPED);
  packed[packed.indexOf('PK\x01\x02') + 10] = 14;
  assert.match((await readArchive('z', packed))[0].unreadable, /^it is packed with LZMA; zip it again/);
});

test('an entry that understates its size, or has a wrong checksum, is named', async () => {
  for (const field of [24, 16]) {
    const damaged = zip(ZIPPED);
    damaged[damaged.indexOf('PK\x01\x02') + field] -= 1;
    const [nested] = await readArchive('z', zip({ 'inner.zip': damaged }));
    assert.equal(nested.path, 'z!/inner.zip');
    assert.match(nested.unreadable, /damaged.*a\/b\.json does not have the size and checksum/);

    const cwd = folder({ ...CHEST, 'out.zip': damaged });
    const { status, stderr } = rigsmith(cwd, ['export', 'datapack', 'chest.ajblueprint', '--out', 'out.zip']);
    assert.deepEqual([status, /checksum/.test(stderr)], [1, true]);
    assert.deepEqual(fs.readFileSync(path.join(cwd, 'out.zip')), damaged);
  }
});

// ---- Bytes that are not UTF-8 ----

const latin1 = (content, from, to) => {
  assert.ok(content.includes(from));
  return Buffer.from(content.replace(from, to), 'latin1');
};
const OLDER = '{ "default_animations": [{ "type": "attack", "var_1": "walk" }] }';
const RIG = CHEST['chest.ajblueprint'];
const STRAYS = [
  ...['datapack --out out', 'bedrock --out out/a.json', 'moves --out out'].flatMap((kind) => [
    [
      `export ${kind} a.ajblueprint`,
      'a.ajblueprint',
      latin1(RIG, 'playsound minecraft:block.chest.open', 'say \x01 café'),
    ],
    [`export ${kind} a.ajblueprint`, 'a.ajblueprint', latin1(RIG, '"name": "lid"', '"name": "lidé"')],
  ]),
  ['export bedrock --out out/a.json a.json', 'a.json', latin1(MOTH[CLIPS], 'animation.moth.fly', 'animation.café')],
  ['export moves --out out a.json', 'a.json', latin1(WANDERER[MOVES_CLIPS], 'wanderer_idle', 'café')],
  ['export moves --out out pack --compat a.json', 'a.json', latin1(WANDERER[COMPAT], '{', '{ // café\n')],
  ['migrate --write a.json', 'a.json', latin1(OLDER, 'walk', 'café')],
  ['migrate a.json', 'a.json', latin1(WANDERER[COMPAT], 'wanderer_idle', 'café')],
  ['export moves --out . pack', 'pack.mcmeta', latin1(WANDERER['pack.mcmeta'], 'Wanderer', 'Café')],
];

for (const [command, file, data] of STRAYS) {
  const lines = data.toString('latin1').split('é')[0].split('\n');
  const place = `${file}:${lines.length}:${lines.at(-1).length + 1}`;
  test(`${command} refuses the Latin-1 at ${place}, and writes nothing`, () => {
    const cwd = folder({ ...under('pack', WANDERER), [file]: data });
    const { status, stdout, stderr } = rigsmith(cwd, command.split(' '));
    assert.ok(stderr.includes(`is not UTF-8, so this text cannot be written out as it was meant\n`), stderr);
    assert.deepEqual([status, stdout, stderr.split(`--> ${place}\n`).length], [1, '', 2], stderr);
    assert.deepEqual(fs.readdirSync(cwd).sort(), [file, 'pack'].sort());
    assert.deepEqual(fs.readFileSync(path.join(cwd, file)), data);
  });
}

test('Latin-1 in a comment stops only what would copy the comment', () => {
  const commented = (content) => latin1(content, '{', '{ // café\n');
  assert.ok(engine.open(sources({ 'a.ajblueprint': commented(RIG) })).exportDatapack().files.length > 0);
  assert.equal(engine.migrate({ path: 'a.json', data: commented(OLDER) }).changed, true);
  assert.throws(
    () =>
      engine.editCompat({ path: 'a.json', data: commented(WANDERER[COMPAT]) }, { kind: 'remove', path: ['defaults'] }),
    /not UTF-8/,
  );
});

test('a scenario in Latin-1 is kept when it is replaced', () => {
  const data = Buffer.from(JSON.stringify({ version: 1, description: 'café', packs: ['pack'], ticks: 1 }), 'latin1');
  const cwd = folder({ ...under('pack', MOTH), 'a.scenario.json': data });
  assert.match(rigsmith(cwd, ['simulate', 'a.scenario.json', '--update']).stderr, /old file is kept/);
  assert.deepEqual(fs.readFileSync(path.join(cwd, 'a.scenario.json.bak')), data);
});
