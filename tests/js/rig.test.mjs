// Rigs in a project: finding them, describing them, and sampling their clips.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, test } from 'node:test';
import { zipSync } from 'fflate';
import { load, readPaths } from 'rigsmith/node';
import { animations, engine, folder, near, poseAt, ROOT, rigsmith, rulesOf, sources } from './helpers.mjs';
import { animation, bbmodel, blueprint, bone, element, group, key, open } from './rigs.mjs';

const EXAMPLE = path.join(ROOT, 'examples/chest/chest.ajblueprint');
const CORPUS = process.env.RIGSMITH_CORPUS;

test('the example is clean, and is described by the names that commands use', async () => {
  const project = engine.open(await readPaths([EXAMPLE]));
  assert.deepEqual(project.check(), { files: 1, diagnostics: [] });
  const [{ id, nodes, animations, variants, textureSlots }] = project.rigs();
  assert.deepEqual(
    { id, animations, variants, textureSlots },
    {
      id: 'demo:chest',
      animations: ['open', 'rattle'],
      variants: ['default', 'ancient'],
      textureSlots: { wood: ['oak', 'mossy'], metal: ['iron', 'gold'] },
    },
  );
  assert.deepEqual(nodes.slice(3, 6), [
    { name: 'lid', kind: 'bone', parent: 'base' },
    { name: 'latch', kind: 'bone', parent: 'lid' },
    { name: 'label', kind: 'text_display' },
  ]);
});

test('rigs are found by their extension, in folders and in archives', () => {
  const data = fs.readFileSync(EXAMPLE);
  const cwd = folder({
    'a/One.AJBLUEPRINT': data,
    'a/b/two.bbmodel': bbmodel([]),
    'a/notes.txt': '',
    'c.zip': zipSync({ 'in/three.ajblueprint': data }),
  });
  assert.deepEqual(JSON.parse(rigsmith(cwd, ['check', 'a', 'c.zip', '--format', 'json']).stdout), {
    files: 3,
    diagnostics: [],
  });
});

test('a rig without an id has the default one, or that of its file', () => {
  const files = { 'a.ajblueprint': blueprint([]), 'models/Big Door.bbmodel': bbmodel([]) };
  assert.deepEqual(
    engine
      .open(sources(files))
      .rigs()
      .map(({ id }) => id),
    ['aj:my_blueprint', 'aj:big_door'],
  );
});

test('a changed rig is read again', () => {
  const project = open(blueprint([bone('a')], [animation('go', 1)]));
  assert.deepEqual(project.clips(), ['go']);
  project.update(sources({ 'rig.ajblueprint': blueprint([bone('a')], [animation('stop', -1)]) })[0]);
  assert.deepEqual([project.clips(), rulesOf(project.check().diagnostics)], [['stop'], ['animation/bad-time']]);
});

describe('checks', () => {
  const findings = (json) => open(json).check().diagnostics;
  const turned = (rotation, settings) =>
    blueprint([group('a', {}, element('cube', 'cube', { rotation, faces: { up: { texture: 0 } } }))], [], {
      blueprint_settings: settings,
    });

  test('what a cube may do depends on the target version', () => {
    const refusedBy = (rotation) =>
      ['1.21.5', '1.21.6', '1.21.10', '1.21.11'].filter(
        (version) => findings(turned(rotation, { target_minecraft_version: version })).length > 0,
      );
    assert.deepEqual(refusedBy([0, -45, 0]), []);
    assert.deepEqual(refusedBy([1e-14, 22.49999, 0]), []);
    assert.deepEqual(refusedBy([10, 0, 0]), ['1.21.5']);
    assert.deepEqual(refusedBy([0, 0, 50]), ['1.21.5', '1.21.6', '1.21.10']);
    assert.deepEqual(refusedBy([22.5, -22.5, 0]), ['1.21.5', '1.21.6', '1.21.10']);
  });
  test('a rig for a server plugin is not held to the limits of a data pack', () => {
    assert.deepEqual(findings(turned([1, 2, 3], { target_minecraft_version: '1.21.4', enable_plugin_mode: true })), []);
  });
  test('what is not exported is not checked', () => {
    const hidden = group(
      'a',
      { export: false },
      element('cube', 'cube', { faces: { up: { texture: 7 } } }),
      element('m', 'mesh'),
    );
    const go = animation('go', 1, { a: [key('scale', 5, ['math.nope()', 1, 1])] }, { excluded_nodes: ['a', 'cube'] });
    assert.deepEqual(findings(blueprint([hidden], [go])), []);
  });
  test('a wrong time or length gives no finding besides its own', () => {
    const keys = [key('scale', 0, [1, 1, 1]), key('scale', 'soon', [1, 1, 1])];
    assert.deepEqual(rulesOf(findings(blueprint([bone('a')], [animation('go', 1, { a: keys })]))), [
      'schema/wrong-type',
    ]);
    const late = { a: [key('scale', 1, [1, 1, 1])], effects: [key('function', 1, [{ function: 'say hi' }])] };
    assert.deepEqual(rulesOf(findings(blueprint([bone('a')], [animation('go', '1,5', late)]))), ['schema/wrong-type']);
  });
  test('a variable needs no placeholder if a key sets it or guards it', () => {
    const keys = [
      key('position', 0, ['v.set', 'v.guarded ?? 1', 0]),
      key('position', 1, ['v.set = 1; return 0;', 0, 0]),
    ];
    assert.deepEqual(findings(blueprint([bone('a')], [animation('go', 1, { a: keys })])), []);
  });
});

describe('sampling', () => {
  const keys = [
    key('position', 0, [1, 2, 3]),
    key('position', 1, [
      [5, 6, 7],
      [50, 60, 70],
    ]),
    key('rotation', 0, ['v.turn * q.anim_time', 0, 0]),
  ];
  const go = animation('Go On', 2, { a: keys }, { loop: 'loop' });
  const more = { animation_variable_placeholders: 'v.turn = 90' };

  test("a clip has the file's own signs and names, whatever the version", () => {
    for (const json of [blueprint([bone('a')], [go], more), bbmodel([bone('a')], [go], { ...more, version: '4.10' })]) {
      const clip = open(json).clip('Go On');
      assert.deepEqual([clip.bones, clip.length, clip.loop, clip.dialect], [['a'], 2, 'loop', 'blockbench']);
      near(poseAt(clip, 'position', 0.5), [3, 4, 5]);
      near(poseAt(clip, 'rotation', 2.5), [45, 0, 0]);
      near(poseAt(clip, 'rotation', 0.5, { 'v.turn': 10 }), [5, 0, 0]);
    }
  });
  test('within 1/1200 s of a key, the pose is the one that it is reached with', () => {
    const clip = open(blueprint([bone('a')], [go], more)).clip('Go On');
    const times = [0.999, 0.9995, 1, 1.0005, 1.001];
    const wanted = [4.996, 5, 5, 5, 50];
    near(
      times.map((time) => poseAt(clip, 'position', time)[0]),
      wanted,
    );
    near(
      clip.frames([...times, ...times]).frames.map(({ bones }) => bones.a.position[0]),
      [...wanted, ...wanted],
    );
  });
  test('two groups of one name stay two bones', () => {
    const twins = [bone('a'), bone('b', { name: 'a' })];
    assert.deepEqual(open(bbmodel(twins, [animation('go', 1, { a: keys, b: keys })])).clip('go').bones, ['a', 'a_2']);
  });
  test("a clip's findings are its own and the placeholders'", () => {
    const broken = (name) => animation(name, 1, { a: [key('scale', 0, [`math.${name}(1)`, 1, 1])] });
    const json = blueprint([bone('a')], [broken('one'), broken('two')], {
      animation_variable_placeholders: 'x = math.three(1)',
    });
    assert.deepEqual(
      open(json)
        .clip('two')
        .diagnostics.map(({ message }) => message.split(' ')[0]),
      ['math.two', 'math.three'],
    );
  });
  test('an animation file comes before the project that it was made from', () => {
    const files = {
      'a.json': animations({ 'animation.a': { loop: true, bones: { a: { scale: 2 } } } }),
      'z.bbmodel': bbmodel([bone('a')], [animation('animation.a', 1)]),
    };
    assert.equal(engine.open(sources(files)).clip('animation.a').dialect, 'bedrock');
  });
  test('the command names the cause when the rig cannot be read', () => {
    const { status, stderr } = rigsmith(folder({ 'a.bbmodel': { animations: [go] } }), [
      'sample',
      'a.bbmodel',
      '--clip',
      'Go On',
      '--time',
      '0',
    ]);
    assert.equal(status, 1);
    assert.match(stderr, /rig\/format/);
  });
});

test('both builds bake the same numbers', async () => {
  const files = await readPaths([
    path.join(ROOT, 'examples'),
    path.join(ROOT, 'tests/fixtures/rigs'),
    ...(CORPUS ? [path.join(CORPUS, 'rigs')] : []),
  ]);
  const [native, wasm] = await Promise.all(
    ['native', 'wasm'].map(async (backend) => (await load({ backend })).open(files)),
  );
  assert.ok(native.rigs().length >= 4);
  for (const { file } of native.rigs())
    assert.ok(JSON.stringify(native.bake({ file })) === JSON.stringify(wasm.bake({ file })), file);
});

test('real rigs bake, and only their slips are found', { skip: !CORPUS && 'RIGSMITH_CORPUS is not set' }, async () => {
  const project = engine.open(await readPaths([path.join(CORPUS, 'rigs')]));
  const { files, diagnostics } = project.check();
  assert.equal(project.rigs().length, files);
  assert.deepEqual(
    diagnostics
      .filter(({ rule }) => !rule.startsWith('datapack/'))
      .map(({ file, rule }) => `${path.basename(file)} ${rule}`)
      .sort(),
    [
      'mixer.ajblueprint rig/unknown-node',
      'station_label.ajblueprint rig/loose-cube',
      'tart.ajblueprint rig/loose-cube',
    ],
  );
  for (const { file, animations } of project.rigs())
    assert.deepEqual(Object.keys(project.bake({ file }).animations), animations);
});
