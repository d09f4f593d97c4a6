import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, test } from 'node:test';
import { readPaths } from 'rigsmith/node';
import { animations, check, engine, folder, manifest, near, poseAt, rigsmith, rulesOf, sources } from './helpers.mjs';
import { animation, baked, bbmodel, blueprint, bone, element, group, key, open, placeOf } from './rigs.mjs';

const CORPUS = process.env.RIGSMITH_CORPUS;
const NAME = 'out.animation.json';

/** What is written must pass a check as part of a resource pack. */
function exported(project, options) {
  const { files, diagnostics, report } = project.exportBedrock(NAME, options);
  const { data } = files.find((file) => file.path === NAME);
  const findings = check({ 'rp/manifest.json': manifest('resources'), [`rp/animations/${NAME}`]: data });
  assert.deepEqual(
    findings.filter(({ severity }) => severity === 'error'),
    [],
  );
  const clips = JSON.parse(new TextDecoder().decode(data)).animations;
  return { clips, diagnostics, report, findings, read: engine.open(sources({ [NAME]: data })) };
}

const rigOf = (keys, { make = blueprint, settings, ...more } = {}) =>
  make([bone('a')], [animation('go', 1, { a: keys }, settings)], more);
const channelsOf = (...args) => exported(open(rigOf(...args))).clips['animation.rig.go'].bones.a;

/** The largest difference between an animation of a rig and its export, with scale counting twentyfold. */
function differenceOf(rig, name, written) {
  const source = open(rig).clip(name);
  const flips = /^(5\.|1\.1\d\.)/.test(rig.meta.format_version);
  const { animators } = rig.animations.find((item) => item.name === name);
  const keyTimes = Object.values(animators).flatMap(({ keyframes = [] }) => keyframes.map(({ time }) => time));
  // Beside a key the editor shows the key itself, for 1/1200 s either way.
  const times = Array.from({ length: 199 }, (_, i) => (source.length * (i + 0.37)) / 199).filter((time) =>
    keyTimes.every((keyTime) => Math.abs(time - keyTime) > 0.001),
  );
  const [before, after] = [source, written].map((clip) => clip.frames(times).frames);
  const differences = before.flatMap(({ bones }, frame) =>
    Object.entries(bones).map(([bone, { position, rotation, scale }]) => {
      const pose = after[frame].bones[bone];
      const gap = (wanted, actual, flipped) =>
        Math.max(...wanted.map((value, axis) => Math.abs(actual[axis] - (flips && axis < flipped ? -value : value))));
      return Math.max(gap(position, pose.position, 1), gap(rotation, pose.rotation, 2), 20 * gap(scale, pose.scale, 0));
    }),
  );
  return differences.reduce((a, b) => Math.max(a, b), 0);
}

describe('signs', () => {
  const keys = [key('position', 0, [1, 2, 3]), key('rotation', 0, [4, 5, 6]), key('scale', 0, [7, 8, 9])];

  test('a new file is flipped, and an old one is not', () => {
    const flipped = { position: [-1, 2, 3], rotation: [-4, -5, 6], scale: [7, 8, 9] };
    const same = { position: [1, 2, 3], rotation: [4, 5, 6], scale: [7, 8, 9] };
    assert.deepEqual(channelsOf(keys), flipped);
    assert.deepEqual(channelsOf(keys, { make: bbmodel }), flipped);
    assert.deepEqual(channelsOf(keys, { version: '1.8.1' }), same);
    assert.deepEqual(channelsOf(keys, { make: bbmodel, version: '4.10' }), same);
  });
  test('Molang is negated as a whole', () => {
    const texts = [
      'q.health > 5 ? 10 : 20',
      'v.a == 1 ? 10 : 20',
      't.x = q.health; q.health > 5 ? { return t.x; }; return 1 - t.x;',
    ];
    const { read } = exported(
      open(
        rigOf(
          texts.map((text, i) => key('rotation', i / 2, [text, text, text])),
          { make: bbmodel },
        ),
      ),
    );
    const clip = read.clip('animation.rig.go');
    const at = (inputs) => [0, 0.5, 1].flatMap((time) => poseAt(clip, 'rotation', time, inputs));
    near(at({ 'q.health': 9, 'v.a': 1 }), [-10, -10, 10, -10, -10, 10, -9, -9, 9]);
    near(at({ 'q.health': 3, 'v.a': 0 }), [-20, -20, 20, -20, -20, 20, 2, 2, -2]);
  });
});

describe('Molang', () => {
  const more = {
    animation_variable_placeholders: 'swing = 2 + 3\nv.speed = swing * 2\nq.health = 20\nq.of_my_own = 7\nsize = -4',
  };
  const written = (text) => channelsOf([key('position', 0, [0, text, 0])], more).position[1];

  test('placeholders become what the game can run, and leave it its own values', () => {
    assert.equal(written('swing * q.anim_time'), '(2 + 3) * q.anim_time');
    assert.equal(written('v.speed + q.health'), '(v.speed ?? ((2 + 3) * 2)) + q.health');
    assert.equal(written('q.of_my_own * time'), '7 * query.life_time');
    assert.equal(written('-size'), 4);
  });
  test('what only the editor accepts is mended', () => {
    assert.equal(written(' +1 *\n q.life_time\n'), '1 * q.life_time');
    assert.equal(written('t.a = 2; t.a * 3'), 't.a = 2; return t.a * 3;');
    assert.equal(written('q.life_time + query.anim_timeNaN'), 'q.life_time + 0');
  });
  test('in a curve that Bedrock lacks it is baked, with the inputs, or with a warning', () => {
    const rig = open(
      rigOf([key('scale', 0, [1, 1, 1]), key('scale', 1, ['q.health', 1, 1], { easing: 'easeInQuad' })], {
        make: bbmodel,
      }),
    );
    assert.deepEqual(rulesOf(exported(rig).diagnostics), ['export/unset-input']);
    const { read, diagnostics } = exported(rig, { inputs: { 'q.health': 5 } });
    assert.deepEqual(diagnostics, []);
    near(poseAt(read.clip('animation.rig.go'), 'scale', 0.5), [2, 1, 1], 0.005);
  });
});

describe('curves', () => {
  const turn = (time, angles, more) => key('rotation', time, angles, more);
  const SMOOTH = { interpolation: 'catmullrom' };
  const BEZIER = { interpolation: 'bezier', bezier_right_value: [30, -20, 5], bezier_left_value: [10, 40, 0] };
  const four = (more) => [
    turn(0, [0, 0, 0], more),
    turn(0.25, [40, -30, 10], more),
    turn(0.7, [-20, 60, 5], more),
    turn(1, [0, 0, 0], more),
  ];

  test('a step becomes pre and post, and Catmull-Rom stays as it is', () => {
    assert.deepEqual(channelsOf([turn(0, [0, 0, 1], { interpolation: 'step' }), turn(0.5, [0, 0, 2])]).rotation, {
      '0.0': [0, 0, 1],
      0.5: { pre: [0, 0, 1], post: [0, 0, 2] },
    });
    assert.deepEqual(channelsOf(four(SMOOTH)).rotation['0.25'], { post: [-40, 30, 10], lerp_mode: 'catmullrom' });
  });
  for (const [name, keys, options] of [
    ['Bezier', four(BEZIER)],
    ['Catmull-Rom round the end of a loop', four(SMOOTH), { settings: { loop: 'loop' } }],
    ['Catmull-Rom with Molang', [...four(SMOOTH), turn(0.5, ['q.anim_time * 50', 0, 0], SMOOTH)]],
    ['a bounce', four({ easing: 'easeOutBounce' })],
    ['quaternions', { quaternion_interpolation: true, keyframes: four() }, { make: bbmodel }],
  ]) {
    test(`${name} is baked within the tolerance`, () => {
      const rig = rigOf(keys, options);
      rig.groups[0].rotation = [10, 20, 30];
      const counts = [0.1, 1].map((tolerance) => {
        const { read, report, findings } = exported(open(rig), { tolerance });
        assert.deepEqual(findings, []);
        const difference = differenceOf(rig, 'go', read.clip('animation.rig.go'));
        assert.ok(difference > 0 && difference <= tolerance, `${difference}`);
        return report.clips[0].keyframes;
      });
      assert.ok(counts[1] < counts[0]);
    });
  }
  test('a global rotation is relative to the entity, also without keys', () => {
    assert.deepEqual(channelsOf({ rotation_global: true }), {
      relative_to: { rotation: 'entity' },
      rotation: [0, 0, 0],
    });
  });
  test('IK becomes rotations that put the end of the chain in the same place', () => {
    const leg = bone(
      'thigh',
      { origin: [0, 16, 0], rotation: [10, 20, 0] },
      bone('shin', { origin: [0, 8, -1] }, bone('foot')),
    );
    const goal = element('goal', 'null_object', { ik_target: 'foot' });
    const rig = blueprint(
      [leg, goal],
      [animation('go', 1, { goal: [key('position', 0, [0, 2, 0]), key('position', 1, [5, 8, -4])] })],
    );
    const { bones } = exported(open(rig)).clips['animation.rig.go'];
    assert.deepEqual(Object.keys(bones), ['thigh', 'shin']);
    const keysOf = ({ rotation }) =>
      Object.entries(rotation).map(([time, angles]) => key('rotation', Number(time), angles));
    const again = blueprint([leg], [animation('go', 1, { thigh: keysOf(bones.thigh), shin: keysOf(bones.shin) })], {
      version: '1.8.0',
    });
    const feet = (json) => baked(json).frames.flatMap(({ foot }) => placeOf(foot));
    near(feet(again), feet(rig), 0.01);
  });
});

describe('the rest of a clip', () => {
  test("a blueprint's loop delay becomes seconds, and its effects are reported", () => {
    const go = animation(
      'go',
      1,
      { effects: [key('function', 0, [{ function: 'say hi' }])] },
      { loop: 'loop', loop_delay: '10' },
    );
    const { clips, diagnostics } = exported(
      open(blueprint([], [go, animation('stay', 2, {}, { loop: 'hold', loop_delay: '10' })])),
    );
    assert.deepEqual(clips, {
      'animation.rig.go': { loop: true, animation_length: 1, loop_delay: 0.5 },
      'animation.rig.stay': { loop: 'hold_on_last_frame', animation_length: 2 },
    });
    assert.deepEqual(rulesOf(diagnostics), ['export/not-carried']);
  });
  test('a Bedrock project keeps its id, its clock and its events', () => {
    const effects = [
      key('sound', 0.25, [
        { effect: 'step', locator: '' },
        { effect: 'creak', locator: 'knee' },
      ]),
      key('particle', 0.5, [{ effect: 'dust', locator: 'foot', script: 'v.size = 2', bind_to_actor: false }]),
      key('timeline', 0.75, [{ script: 'v.a = 1\n\nv.b = 2;' }]),
    ];
    const settings = {
      loop: 'loop',
      override: true,
      anim_time_update: 'q.modified_distance_moved',
      blend_weight: '0.5',
      start_delay: '',
      loop_delay: 'math.random(1, 2)',
    };
    const { clips, diagnostics } = exported(
      open(bbmodel([], [animation('animation.ox.walk', 1, { effects }, settings)], { format: 'bedrock' })),
    );
    assert.deepEqual(diagnostics, []);
    assert.deepEqual(clips, {
      'animation.ox.walk': {
        loop: true,
        animation_length: 1,
        override_previous_animation: true,
        anim_time_update: 'q.modified_distance_moved',
        blend_weight: 0.5,
        loop_delay: 'math.random(1, 2)',
        particle_effects: {
          0.5: { effect: 'dust', locator: 'foot', pre_effect_script: 'v.size = 2;', bind_to_actor: false },
        },
        sound_effects: { 0.25: [{ effect: 'step' }, { effect: 'creak', locator: 'knee' }] },
        timeline: { 0.75: ['v.a = 1;', 'v.b = 2;'] },
      },
    });
  });
  test('names that the game refuses are changed, and each is reported once', () => {
    const names = ['Left Arm', 'leg', 'LEG'];
    const keyed = Object.fromEntries(names.map((name) => [name, [key('scale', 0, [2, 2, 2])]]));
    const { clips, diagnostics } = exported(
      open(
        bbmodel(
          names.map((name) => group(name)),
          [animation('Wave Hi', 1, keyed), animation('again', 1, keyed)],
        ),
      ),
    );
    assert.deepEqual(Object.keys(clips['animation.rig.wave_hi'].bones), ['left_arm', 'leg', 'LEG_3']);
    assert.deepEqual(rulesOf(diagnostics), ['schema/odd-name', 'schema/odd-name']);
  });
});

describe('sources', () => {
  const rig = rigOf([key('scale', 0, [2, 2, 2])]);

  test('rigs with the same animation stay apart, and one id twice is reported', () => {
    const { clips, diagnostics } = exported(
      engine.open(sources({ 'a.ajblueprint': rig, 'b.ajblueprint': rig, 'old/b.ajblueprint': rig })),
    );
    assert.deepEqual(Object.keys(clips), ['animation.a.go', 'animation.b.go']);
    assert.deepEqual(
      diagnostics.map(({ rule, file }) => [rule, file]),
      [['pack/duplicate-id', 'old/b.ajblueprint']],
    );
  });
  test("GeckoLib's easings are baked, and its timeline is reported", () => {
    const clip = {
      timeline: { 0.5: 'roar' },
      bones: { a: { position: { '0.0': [0, 0, 0], '1.0': { vector: [8, 0, 0], easing: 'easeInQuad' } } } },
    };
    const { read, diagnostics } = exported(engine.open(sources({ 'bat.animation.json': animations({ fly: clip }) })));
    near(poseAt(read.clip('animation.bat.fly'), 'position', 0.5), [2, 0, 0], 0.1);
    assert.deepEqual(rulesOf(diagnostics), ['export/not-carried']);
  });
  const reexported = (clip) =>
    exported(
      engine.open(sources({ 'a.animation.json': animations({ 'animation.a': { animation_length: 1, ...clip } }) })),
    );
  test('events at one time share a key, however the time was written', () => {
    const { clips } = reexported({
      sound_effects: { 0: { effect: 'a' }, 0.5: { effect: 'c' }, '0.0': { effect: 'b' } },
    });
    assert.deepEqual(clips['animation.a'].sound_effects, {
      '0.0': [{ effect: 'a' }, { effect: 'b' }],
      0.5: { effect: 'c' },
    });
  });
  test('a block that spans several entries is written whole', () => {
    const { clips } = reexported({ timeline: { 0.5: ['q.is_baby ? {', 'v.x = 1;', '};'] } });
    assert.deepEqual(clips['animation.a'].timeline, { 0.5: 'q.is_baby ? {\nv.x = 1;\n};' });
  });
  test('the parts of a rotation are summed only where that means the same', () => {
    for (const formula of ['q.anim_time * 10', 't.a = q.anim_time; return t.a * 10;', 'this * q.anim_time']) {
      const { read } = reexported({ bones: { a: { rotation: [{ y: 10 }, { y: formula }] } } });
      near(poseAt(read.clip('animation.a'), 'rotation', 0.5), [0, 15, 0], 0.001);
    }
  });
  test("a placeholder's mistake refuses the export, and is reported once", () => {
    const faulty = blueprint([], [animation('a', 1), animation('b', 1)], {
      animation_variable_placeholders: 'x = math.nope(1)',
    });
    assert.throws(
      () => open(faulty).exportBedrock(NAME),
      (error) => error.fault === 'content' && error.diagnostics.length === 1,
    );
  });
  test('the name of the file cannot lead out of its folder', () => {
    assert.throws(() => open(rig).exportBedrock('../a.json'), /cannot be named/);
  });
  test('what only stops a data pack does not stop this', () => {
    const loose = element('loose', 'cube', { faces: { up: { texture: 0 } } });
    const faulty = blueprint([loose], [animation('a.b', 1), animation('a-b', 1)], {
      blueprint_settings: { blueprint_id: 'No' },
    });
    assert.deepEqual(Object.keys(exported(open(faulty)).clips), ['animation.rig.a.b', 'animation.rig.a-b']);
  });
});

describe('the command', () => {
  const rig = rigOf([key('scale', 0, [2, 2, 2])]);
  const run = (cwd, ...args) => rigsmith(cwd, ['export', 'bedrock', ...args]);
  const idsIn = (...parts) => Object.keys(JSON.parse(fs.readFileSync(path.join(...parts), 'utf8')).animations);

  test('writes the file, and does not take it for a source the next time', () => {
    const cwd = folder({ 'rig.ajblueprint': rig });
    assert.match(run(cwd, '.', '--out', `rp/${NAME}`).stdout, /^animation\.rig\.go: channels kept 1/);
    fs.renameSync(path.join(cwd, 'rig.ajblueprint'), path.join(cwd, 'door.ajblueprint'));
    assert.equal(run(cwd, '.', '--out', `rp/${NAME}`).status, 0);
    assert.deepEqual(idsIn(cwd, 'rp', NAME), ['animation.door.go']);
  });
  test("leaves the author's own file alone, and writes nothing when refused", () => {
    const cwd = folder({
      'rig.ajblueprint': rig,
      'cut.bbmodel': '{"meta": {',
      [NAME]: animations({ 'animation.mine': {} }),
    });
    assert.equal(run(cwd, 'rig.ajblueprint', '--out', NAME).status, 1);
    assert.deepEqual(idsIn(cwd, NAME), ['animation.mine']);
    assert.equal(run(cwd, '.', '--out', 'new/a.json').status, 1);
    assert.ok(!fs.existsSync(path.join(cwd, 'new')));
  });
  test('a wrong call exits 2, and says what to write', () => {
    const cwd = folder({ 'rig.ajblueprint': rig, 'still.bbmodel': bbmodel([]), 'rp/keep.txt': '' });
    for (const [args, cause] of [
      [['rig.ajblueprint', '--out', 'rp'], /is a folder/],
      [['rig.ajblueprint', '--out', NAME, '--tolerance', '1e-9'], /tolerance/],
      [['still.bbmodel', '--out', NAME], /no animation to export/],
    ]) {
      const { status, stderr } = run(cwd, ...args);
      assert.equal(status, 2);
      assert.match(stderr, cause);
    }
  });
});

test('real rigs export within the tolerance', { skip: !CORPUS && 'RIGSMITH_CORPUS is not set' }, async (t) => {
  let clips = 0;
  for (const file of await readPaths([path.join(CORPUS, 'rigs')])) {
    // Random numbers follow the time, and so cannot be compared between keys.
    const rig = JSON.parse(new TextDecoder().decode(file.data).replace(/math\.random\(/gi, 'math.max('));
    if (!rig.animations?.length) continue;
    const { read, report } = exported(open(rig));
    for (const { id, name } of report.clips) {
      const difference = differenceOf(rig, name, read.clip(id));
      assert.ok(difference <= 0.1, `${file.path}: ${name} differs by ${difference}`);
      clips++;
    }
  }
  t.diagnostic(`${clips} clips`);
  assert.ok(clips > 100);
});
