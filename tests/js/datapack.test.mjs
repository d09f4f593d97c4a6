// What the export of a data pack writes, and what it refuses.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { zlibSync } from 'fflate';
import { load } from 'rigsmith';
import { readPaths } from 'rigsmith/node';
import { golem } from './game/golem.mjs';
import { World } from './game/world.mjs';
import { engine, folder, near, rigsmith, rulesOf, sources } from './helpers.mjs';
import { animation, bbmodel, blueprint, bone, element, group, key, open, texture } from './rigs.mjs';

const textsOf = ({ files }) =>
  Object.fromEntries(files.map((file) => [file.path, Buffer.from(file.data).toString('latin1')]));
const exported = (json, options) => textsOf(open(json).exportDatapack({ id: 'demo:rig', ...options }));
const asset = (files, name) => JSON.parse(files[`resourcepack/assets/${name}`] ?? assert.fail(`There is no ${name}`));
const cube = (name, fields) =>
  element(name, 'cube', { from: [0, 0, 0], to: [2, 2, 2], faces: { up: { texture: 0 } }, ...fields });

function refusal(files, options) {
  try {
    engine.open(sources(files)).exportDatapack(options);
  } catch (error) {
    return error;
  }
  return assert.fail('The export was not refused');
}

/** The chunks have no checksums, which nothing here reads. */
function png(width, height) {
  const chunk = (type, data) =>
    Buffer.concat([
      Buffer.from(Uint32Array.of(data.length).buffer).reverse(),
      Buffer.from(type),
      data,
      Buffer.alloc(4),
    ]);
  const header = Buffer.from([0, 0, 0, width, 0, 0, 0, height, 8, 0, 0, 0, 0]);
  const pixels = zlibSync(new Uint8Array((width + 1) * height));
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', header),
    chunk('IDAT', pixels),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}
const dataUrl = (bytes) => `data:image/png;base64,${bytes.toString('base64')}`;

// ---- Versions ----

for (const [minecraft, data, resource] of [
  ['1.21.4', { pack_format: 61 }, { pack_format: 46 }],
  ['1.21.8', { pack_format: 81 }, { pack_format: 64 }],
  ['1.21.9', { min_format: 88, max_format: 88 }, { min_format: 69, max_format: 69 }],
  ['26.2', { min_format: [107, 1], max_format: [107, 1] }, { min_format: 88, max_format: 88 }],
]) {
  test(`the packs for ${minecraft} declare its formats`, () => {
    const files = exported(golem(), { minecraft });
    const formats = ['datapack', 'resourcepack'].map((name) => {
      const { description, ...format } = JSON.parse(files[`${name}/pack.mcmeta`]).pack;
      return description && format;
    });
    assert.deepEqual(formats, [data, resource]);
    const { entity } = JSON.parse(files['datapack/data/demo/advancement/rig/zzz/attack.json']).criteria.click
      .conditions;
    assert.deepEqual(Object.keys(entity), [minecraft === '26.2' ? 'entity_type' : 'type']);
  });
}

test('the version is the newest that a blueprint names, and the others are told of', () => {
  const rig = (id, target) =>
    blueprint([bone('a')], [], { blueprint_settings: { blueprint_id: id, target_minecraft_version: target } });
  const project = engine.open(
    sources({
      'a.ajblueprint': rig('a:a', '1.21.5'),
      'b.ajblueprint': rig('a:b', '1.21.8'),
      'c.ajblueprint': rig('a:c'),
    }),
  );
  const { report, diagnostics } = project.exportDatapack();
  assert.deepEqual(
    [report.minecraft, diagnostics.map(({ file, rule }) => [file, rule])],
    ['1.21.8', [['a.ajblueprint', 'datapack/target-version']]],
  );
  assert.deepEqual(project.exportDatapack({ minecraft: '26.1' }).diagnostics, []);
});

test('an export that changes the version of a pack says so, and names the rigs that are left behind', () => {
  const cwd = folder({ 'a.bbmodel': bbmodel([bone('a')]), 'b.bbmodel': bbmodel([bone('b')]) });
  const noticesOf = (file, minecraft) => {
    const { stderr } = rigsmith(cwd, ['export', 'datapack', file, '--out', 'out', '--minecraft', minecraft]);
    return stderr.match(/pack\.mcmeta .*/g);
  };
  const change = (version) => `pack.mcmeta was for another version of the game, and is now for ${version}`;
  assert.equal(noticesOf('a.bbmodel', '1.21.4'), null);
  assert.deepEqual(noticesOf('a.bbmodel', '1.21.7'), Array(2).fill(change('1.21.7')));
  assert.equal(noticesOf('b.bbmodel', '1.21.8'), null);
  assert.deepEqual(
    noticesOf('b.bbmodel', '26.2'),
    Array(2).fill(`${change('26.2')}. Export the rest of the pack again for that version: rig aj:a`),
  );
});

test('a wrong version or id is the fault of the call', () => {
  const one = { 'a.ajblueprint': golem() };
  assert.match(refusal(one, { minecraft: '1.21.12' }).message, /nearest is "1\.21\.11"/);
  assert.match(refusal(one, { minecraft: '1.20.1' }).message, /nearest is "1\.21\.4"/);
  for (const id of ['minecraft:a', 'aj:global', 'aj:global/a', 'animated_java:global/root', 'a:../b', 'A:b', 'a'])
    assert.equal(refusal(one, { id }).fault, 'call');
  assert.match(refusal({ ...one, 'b.ajblueprint': golem() }, { id: 'a:b' }).message, /for one rig/);
  assert.match(refusal({ 'a.json': {} }).message, /no rig to export/);
});

// ---- Models ----

test('a cube is placed about its group, and turns as each version writes it', () => {
  const faces = { north: { uv: [0, 4, 8, 12], texture: 0, rotation: 90, tint: 0 }, up: { texture: null } };
  const fields = {
    from: [1, 2, 3],
    to: [4, 5, 6],
    origin: [2, 2, 2],
    rotation: [0, -22.5, 0],
    shade: false,
    light_emission: 7,
    faces,
  };
  const json = blueprint([group('a', { origin: [1, 1, 1] }, cube('c', fields))], [], {
    resolution: { width: 32, height: 32 },
  });
  const [old, modern] = ['1.21.4', '1.21.11'].map((minecraft) =>
    asset(exported(json, { minecraft }), 'demo/models/blueprint/rig/a.json'),
  );
  assert.deepEqual(old, {
    textures: { 0: 'demo:blueprint/rig/skin', particle: '#0' },
    display: { head: { rotation: [0, 180, 0] } },
    elements: [
      {
        from: [8, 9, 10],
        to: [11, 12, 13],
        rotation: { origin: [9, 9, 9], axis: 'y', angle: -22.5 },
        shade: false,
        light_emission: 7,
        faces: { north: { uv: [0, 2, 4, 6], texture: '#0', rotation: 90, tintindex: 0 } },
      },
    ],
  });
  assert.deepEqual(modern.elements[0].rotation, { origin: [9, 9, 9], x: 0, y: -22.5, z: 0 });
});

test('a UV that leaves its texture is reported once for its bone, and cut at the edge', () => {
  const uvs = { north: [0, 0, 32, 32], east: [24, -2, 40, 8], up: [36, 8, 28, 4] };
  const faces = Object.fromEntries(Object.entries(uvs).map(([side, uv]) => [side, { uv, texture: 0 }]));
  const unseen = cube('unseen', { faces: { up: { texture: 0 }, down: { uv: [0, 0, 99, 99], texture: null } } });
  const json = blueprint([group('a', {}, cube('c', { faces })), group('b', {}, unseen)], [], {
    resolution: { width: 32, height: 32 },
  });
  const { diagnostics } = open(json).check();
  assert.deepEqual(rulesOf(diagnostics), ['datapack/uv-outside-texture']);
  assert.match(diagnostics[0].message, /2 faces of "a"/);
  assert.match(diagnostics[0].path, /faces\.east\.uv$/);
  const written = asset(exported(json), 'demo/models/blueprint/rig/a.json').elements[0].faces;
  assert.deepEqual(
    Object.values(written).map(({ uv }) => uv),
    [
      [0, 0, 16, 16],
      [12, 0, 16, 4],
      [16, 4, 14, 2],
    ],
  );
});

test('a large bone is shrunk into the range of a model, and its display grows it again', () => {
  const project = open(blueprint([group('a', {}, cube('c', { to: [96, 2, 2] }))]));
  const result = project.exportDatapack({ id: 'demo:rig' });
  assert.deepEqual(asset(textsOf(result), 'demo/models/blueprint/rig/a.json').elements[0].to, [32, 8.5, 8.5]);
  near(new World(result.files).summonRig('demo:rig').passengers[0].data.transformation[5], 4);
});

test('a cube that the version cannot turn refuses the export for that version alone', () => {
  const files = { 'a.bbmodel': bbmodel([group('a', {}, cube('c', { rotation: [10, 0, 0] }))]) };
  assert.deepEqual(rulesOf(refusal(files, { minecraft: '1.21.5' }).diagnostics), ['rig/cube-rotation']);
  assert.equal(engine.open(sources(files)).exportDatapack({ minecraft: '1.21.6' }).report.rigs[0].id, 'aj:a');
});

test("a bone's item selects a model for each slot, and the files grow with the sum of the textures", () => {
  const files = exported(golem());
  const { type, models } = asset(files, 'demo/items/blueprint/rig/arm.json').model;
  assert.deepEqual([type, models.map(({ index }) => index)], ['minecraft:composite', [undefined, 0, 1]]);
  const fileOf = (id, folder, ending) => `${id.replace(':', `/${folder}/`)}.${ending}`;
  const shown = ({ model }) => {
    const own = asset(files, fileOf(model, 'models', 'json'));
    const { elements } = own.parent ? asset(files, fileOf(own.parent, 'models', 'json')) : own;
    assert.ok(files[`resourcepack/assets/${fileOf(own.textures[0], 'textures', 'png')}`].startsWith('\x89PNG'));
    return `${Object.keys(elements[0].faces)} ${own.textures[0].split('/').at(-1)}`;
  };
  assert.equal(shown(models[0]), 'east skin');
  assert.deepEqual(
    models
      .slice(1)
      .flatMap(({ cases, fallback }) => [
        ...cases.map(({ when, model }) => `${when}: ${shown(model)}`),
        shown(fallback),
      ]),
    ['red: up red', 'green: up green', 'blue: up blue', 'up red', 'open: down open', 'shut: down shut', 'down open'],
  );
  assert.equal(Object.keys(files).filter((name) => name.includes('/models/blueprint/rig/arm')).length, 1 + 3 + 2);
  assert.deepEqual(asset(files, 'minecraft/atlases/blocks.json').sources, [
    { type: 'directory', source: 'blueprint', prefix: 'blueprint/' },
  ]);
});

// ---- Textures ----

test('a strip of frames gets its animation', () => {
  const metaOf = (more, height = 48) => {
    const files = exported(
      blueprint([bone('a')], [], { textures: [texture('fire', { source: dataUrl(png(16, height)), ...more })] }),
    );
    assert.equal(files['resourcepack/assets/demo/textures/blueprint/rig/fire.png'], png(16, height).toString('latin1'));
    return JSON.parse(files['resourcepack/assets/demo/textures/blueprint/rig/fire.png.mcmeta'] ?? '{}').animation;
  };
  assert.equal(metaOf({}, 16), undefined);
  assert.deepEqual(metaOf({ frame_time: 3, frame_interpolate: true }), { frametime: 3, interpolate: true });
  assert.deepEqual(metaOf({ frame_order_type: 'backwards' }).frames, [2, 1, 0]);
  assert.deepEqual(metaOf({ frame_order_type: 'back_and_forth' }).frames, [0, 1, 2, 1]);
  assert.deepEqual(metaOf({ frame_order_type: 'custom', frame_order: '2 0:5 9' }).frames, [2, { index: 0, time: 5 }]);
});

test("a square image in a blueprint's wide UV space is still", () => {
  const more = {
    resolution: { width: 64, height: 32 },
    textures: [texture('apple', { source: dataUrl(png(16, 16)) })],
  };
  const names = Object.keys(exported(blueprint([bone('a')], [], more))).filter((name) => name.includes('apple.png'));
  assert.deepEqual(names, ['resourcepack/assets/demo/textures/blueprint/rig/apple.png']);
});

test("the game's own textures are referred to, with no download, and each atlas has a model", () => {
  const vanilla = (name) =>
    texture(name, { source: undefined, path: `C:\\mc\\assets\\minecraft\\textures\\${name}\\x.png` });
  const faces = { up: { texture: 0 }, down: { texture: 1 }, east: { texture: 2 } };
  const files = exported(
    blueprint([group('a', {}, cube('c', { faces }))], [], { textures: ['block', 'item', 'entity'].map(vanilla) }),
  );
  const textures = (name) =>
    Object.values(asset(files, `demo/models/blueprint/rig/${name}.json`).textures).filter((id) => id[0] !== '#');
  assert.deepEqual(
    [textures('a'), textures('a/items')],
    [['minecraft:block/x', 'minecraft:entity/x'], ['minecraft:item/x']],
  );
  assert.deepEqual(asset(files, 'minecraft/atlases/blocks.json').sources, [
    { type: 'single', resource: 'minecraft:entity/x' },
  ]);
});

test('an image beside the blueprint is read, and one that is missing or no PNG is named', () => {
  const rig = (relative_path) =>
    blueprint([bone('a')], [], {
      textures: [texture('skin', { source: undefined, relative_path }), texture('unused', { source: undefined })],
    });
  const cwd = folder({
    'rigs/a.ajblueprint': rig('..\\art\\skin.png'),
    'rigs/b.ajblueprint': rig('../art/notes.png'),
    'art/skin.png': png(2, 2),
    'art/notes.png': 'private',
  });
  assert.equal(rigsmith(cwd, ['export', 'datapack', 'rigs/a.ajblueprint', '--out', 'out']).status, 0);
  assert.deepEqual(
    fs.readFileSync(path.join(cwd, 'out/resourcepack/assets/aj/textures/blueprint/my_blueprint/skin.png')),
    png(2, 2),
  );
  assert.match(rigsmith(cwd, ['export', 'datapack', 'rigs/b.ajblueprint', '--out', 'other']).stderr, /not a whole PNG/);
  const [missing, ...others] = refusal({ 'rigs/a.ajblueprint': rig('./skin.png') }).diagnostics;
  assert.deepEqual([missing.rule, others], ['datapack/missing-image', []]);
  assert.match(missing.message, /nor at rigs\/skin\.png/);
});

// ---- The whole ----

test("the public functions are there, and nothing of Animated Java's own is", () => {
  const names = Object.keys(exported(golem())).filter((name) => name.startsWith('datapack/'));
  const wanted = [
    'summon move as_root as_node as_camera set_default_pose apply_default_pose remove_animation_objectives',
    'remove/this remove/all remove/entities animations/pause_all variants/default/apply texture_slots/eyes/shut',
    ...'play play_exclusive pause resume stop set_frame apply_frame next_frame tween tween_paused'
      .split(' ')
      .map((name) => `animations/walk/${name}`),
    ...['as', 'at', 'as_at'].flatMap((how) =>
      ['locator', 'interaction'].map((kind) => `${how}_${kind} ${how}_all_${kind}s`),
    ),
  ];
  for (const name of wanted.join(' ').split(' '))
    assert.ok(names.includes(`datapack/data/demo/function/rig/${name}.mcfunction`), name);
  assert.ok(!names.some((name) => name.includes('animated_java')));
});

test("no name in a blueprint leads out of its place, or out of the game's alphabet", () => {
  const name = '../../Üp "$(x)\n';
  const json = blueprint([bone(name)], [animation(name, 0.1)], {
    textures: [texture(name, { path: '/etc/a.png', relative_path: '../../a.png' })],
    blueprint_settings: { data_pack: '/etc', resource_pack: '../..' },
  });
  for (const file of Object.keys(exported(json)))
    assert.match(file, /^(data|resource)pack(\/[a-z0-9_]+)*\/(\w+\.\w+|\.rigsmith-export)$/);
  for (const blueprint_settings of [{ blueprint_id: 'a:../../b' }, { export_namespace: '../b' }]) {
    assert.deepEqual(rulesOf(refusal({ 'a.ajblueprint': { ...json, blueprint_settings } }).diagnostics), [
      'rig/bad-id',
    ]);
  }
});

test('two rigs with one id, and a command that is too long, are refused at their place', () => {
  const [duplicate] = refusal({ 'a.ajblueprint': golem(), 'b.ajblueprint': golem() }).diagnostics;
  assert.deepEqual(
    [duplicate.rule, duplicate.file, duplicate.related[0].file],
    ['datapack/duplicate-id', 'b.ajblueprint', 'a.ajblueprint'],
  );
  const long = 'a'.repeat(2_000_000);
  const [command] = refusal({ 'a.ajblueprint': golem({ on_summon_function: `say ${long}` }) }).diagnostics;
  assert.deepEqual([command.rule, command.path], ['datapack/bad-command', 'blueprint_settings.on_summon_function']);
  const sign = element('sign', 'animated_java:text_display', { text: `"${long}"` });
  assert.deepEqual(rulesOf(refusal({ 'a.ajblueprint': blueprint([sign]) }).diagnostics), ['datapack/bad-command']);
});

test('a long animation makes few files, keeps nothing in storage, and costs about a matrix for each move', () => {
  const bones = Array.from({ length: 20 }, (_, i) => bone(`b${i}`));
  const spin = Object.fromEntries(bones.map(({ name }) => [name, [key('rotation', 0, [0, 'q.anim_time * 91', 0])]]));
  const result = open(blueprint(bones, [animation('spin', 60, spin)])).exportDatapack();
  assert.ok(result.files.length < 250);
  assert.ok(result.files.reduce((total, { data }) => total + data.length, 0) < 20 * 1200 * 90);
  assert.equal(new World(result.files).storage('rigsmith:scratch').size, 0);
});

test('the same input gives the same bytes, in any order and on both builds', async () => {
  const files = sources({ 'a.ajblueprint': golem(), 'b.ajblueprint': golem({ blueprint_id: 'demo:twin' }) });
  const other = await load({ backend: engine.backend === 'wasm' ? 'native' : 'wasm' });
  const [first, second] = [engine.open(files).exportDatapack(), other.open(files.reverse()).exportDatapack()];
  assert.deepEqual(first.files, second.files);
  assert.deepEqual(await first.zip('datapack'), await second.zip('datapack'));
});

test('the command reports its files, its bytes and the commands of a tick', () => {
  const cwd = folder({
    'a.ajblueprint': golem(),
    'bad.ajblueprint': golem({ on_summon_function: '<% process.exit(7) %>' }),
  });
  const args = ['export', 'datapack', 'a.ajblueprint', '--out', 'out'];
  const report = JSON.parse(rigsmith(cwd, [...args, '--format', 'json']).stdout);
  const sizes = fs
    .readdirSync(path.join(cwd, 'out'), { recursive: true })
    .map((name) => fs.statSync(path.join(cwd, 'out', name)))
    .filter((stats) => stats.isFile());
  assert.deepEqual([report.files, report.bytes], [sizes.length, sizes.reduce((total, { size }) => total + size, 0)]);
  assert.match(
    rigsmith(cwd, args).stdout,
    new RegExp(`\\(idle\\) +${report.rigs[0].idleCommands} commands a tick[^]*: 0 written`),
  );
  const refused = rigsmith(cwd, ['export', 'datapack', 'bad.ajblueprint', '--out', 'none', '--format', 'json']);
  assert.deepEqual([refused.status, rulesOf(JSON.parse(refused.stdout).diagnostics)], [1, ['datapack/mc-build']]);
  assert.ok(!fs.existsSync(path.join(cwd, 'none')));
});

const RIGS = path.join(process.env.RIGSMITH_CORPUS ?? '', 'rigs');
const skip = !(process.env.RIGSMITH_CORPUS && fs.existsSync(RIGS)) && 'RIGSMITH_CORPUS has no rigs';

test('every real rig exports and plays as it bakes, or is refused for its own fault', { skip }, async () => {
  const refused = {};
  for (const file of await readPaths([RIGS])) {
    const project = engine.open([file]);
    let result;
    try {
      result = project.exportDatapack();
    } catch (error) {
      refused[path.basename(file.path)] = rulesOf(error.diagnostics.filter(({ severity }) => severity === 'error'));
      continue;
    }
    // The authors' own commands need their maps.
    const isAuthored = ({ path: name }) => /\/(keyframes|on_[a-z_]+)[/.]/.test(name);
    const world = new World(
      result.files.map((each) => (isAuthored(each) ? { ...each, data: new Uint8Array() } : each)),
    );
    const [{ id }] = result.report.rigs;
    const root = world.summonRig(id);
    for (const [name, { frames }] of Object.entries(project.bake().animations)) {
      world.run(`function ${id}/animations/${name}/play_exclusive`, { self: root });
      const shown = frames.slice(0, Math.min(frames.length - 1, 30));
      for (const _ of shown) world.tick();
      for (const [node, matrix] of Object.entries(shown.at(-1))) {
        const { transformation } = world.partOf(root, node)?.data ?? {};
        if (transformation && world.touches.some(({ posed }) => posed)) near(transformation, matrix, 2e-4);
      }
    }
  }
  assert.deepEqual(refused, {
    'mixer.ajblueprint': ['datapack/mc-build'],
    'station_label.ajblueprint': ['rig/loose-cube'],
    'tart.ajblueprint': ['rig/loose-cube'],
  });
});

const TREES = path.join(process.env.RIGSMITH_CORPUS ?? '', 'reference/java/commands');

test("a command is reported exactly where the game's own tree lacks it or keeps it from functions", { skip }, () => {
  const treeOf = (version) => JSON.parse(fs.readFileSync(path.join(TREES, `${version}.json`), 'utf8')).children;
  const newest = treeOf('26.2');
  const isPrivileged = (name) => ['admins', 'owners'].includes(newest[name].permissions?.permission.level);
  for (const version of ['1.21.4', '1.21.11', '26.2']) {
    const tree = treeOf(version);
    const isReported = (name) => {
      const blueprint_settings = { target_minecraft_version: version, on_summon_function: `${name} x` };
      const { diagnostics } = open(blueprint([bone('a')], [], { blueprint_settings })).check();
      return diagnostics.some(({ rule }) => /(unknown|unavailable)-command/.test(rule));
    };
    const names = Object.keys({ ...newest, ...tree });
    assert.deepEqual(
      names.filter(isReported),
      names.filter((name) => !tree[name] || isPrivileged(name)),
      version,
    );
  }
});
