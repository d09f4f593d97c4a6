import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { animations, engine, folder, near, ROOT, rigsmith, rulesOf, sources } from './helpers.mjs';
import { defaults, file, MOVES, open, pack, swing } from './moves.mjs';
import { animation, bbmodel, bone, key } from './rigs.mjs';

const decoder = new TextDecoder();
const exported = (clips, options) =>
  engine.open(sources({ 'My Clips.animation.json': animations(clips) })).exportMoves(options);
const fileOf = (result, ending) =>
  JSON.parse(decoder.decode(result.files.find(({ path }) => path.endsWith(ending)).data));
const written = (clip, options) =>
  fileOf(exported({ a: clip }, options), 'animations/my_clips.animation.json').animations.a;
const arm = (rotation, more) => ({ animation_length: 1, bones: { right_arm: { rotation } }, ...more });
const track = (rotation, options, more) => written(arm(rotation, more), options).bones.right_arm.rotation;
const bound = (bind, compat) =>
  fileOf(
    exported(
      { a: swing(), b: swing(), c_left: swing(), c_right: swing() },
      { bind, compat: compat && sources({ 'mine.json': compat })[0] },
    ),
    compat ? 'compat/mine.json' : 'compat/my_clips.json',
  );
const refusal = (work) => {
  try {
    work();
  } catch (error) {
    return error;
  }
  assert.fail('it was not refused');
};

test('what Moves reads alike is kept as written', () => {
  const linear = {
    '0.0': [0, 0, 0],
    0.25: [12.345678, 0, 0],
    0.5: { pre: [24.69, 0, 0], post: [1, 2, 3] },
    '1.0': [1, 2, 3],
  };
  assert.deepEqual(track(linear), linear);
  const smooth = Object.fromEntries(
    [
      ['0.0', 0],
      [0.5, 30],
      ['1.0', 5],
    ].map(([time, x]) => [time, { post: [x, 0, 0], lerp_mode: 'catmullrom' }]),
  );
  assert.deepEqual(track(smooth), smooth);
  const eased = { '0.0': [0, 0, 0], '1.0': { vector: [90, 0, 0], easing: 'easeInOutSine' } };
  assert.deepEqual(track(eased), eased);
  assert.deepEqual(track({ 0: 5, 1: ['2 * 4', '-1', 0] }), { '0.0': [5, 5, 5], '1.0': [8, -1, 0] });
});

test('a Moves pack exports to the same clips', () => {
  const source = path.join(ROOT, 'examples/wanderer', MOVES, 'animations/wanderer.animation.json');
  const result = engine.open([{ path: source, data: fs.readFileSync(source) }]).exportMoves();
  assert.deepEqual(fileOf(result, 'wanderer.animation.json'), JSON.parse(fs.readFileSync(source, 'utf8')));
});

test('what a Moves pack loses of its own clips is baked as it was meant', () => {
  const rotation = { 0: [0, 0, 0], 0.5: { post: [10, 0, 0], easing: 'easeOutBounce' }, 1: ['q.anim_time * 20', 0, 0] };
  const steps = { 0: [0], 1: { vector: [8, 0, 0], easing: 'step', easingArgs: [2] } };
  const bones = { head: { rotation, scale: 2 }, body: { rotation: steps, position: { vector: [1, 2, 3] } } };
  const source = open(pack({}, { a: { animation_length: 1, bones } }));
  const poseOf = ({ files }, time) => engine.open(files).clip('a').sample(Float32Array.of(time));
  const result = source.exportMoves();
  assert.deepEqual([result.diagnostics, engine.open(result.files).check().diagnostics], [[], []]);
  near(poseOf(result, 0.75), [0, 0, 0, 12.5, 0, 0, 2, 2, 2, 1, 2, 3, 4, 0, 0, 1, 1, 1], 0.1);
  near([poseOf(result, 0.25)[3]], [7.656], 0.1);
  near([poseOf(source.exportMoves({ dialect: 'moves' }), 0.75)[3]], [5]);
});

test('a clip with a face is read as one of Moves, in a pack or not', () => {
  assert.deepEqual(written(arm([1, 0, 0], { face: 'happy' })).bones.face_happy, { position: [0, 1, 0] });
});

test('baking leaves few keys, and fewer for a wider tolerance', () => {
  const count = (tolerance) => Object.keys(track(['math.sin(q.anim_time * 360) * 40', 0, 0], { tolerance })).length;
  assert.ok(count(0.1) <= 48 && count(1) <= 16 && count(1) < count(0.1) / 2, `${count(0.1)} and ${count(1)}`);
  assert.deepEqual(track(['q.anim_time * 90', 0, 0]), { '0.0': [0, 0, 0], '1.0': [90, 0, 0] });
  assert.deepEqual(track(['q.is_sneaking * 5', 0, 0], { inputs: { 'q.is_sneaking': 1 } }), [5, 0, 0]);
});

test('a jump becomes a key with pre and post', () => {
  assert.deepEqual(track(['q.anim_time < 0.3 ? 10 : 50', 0, 0]), {
    '0.0': [10, 0, 0],
    0.3: { pre: [10, 0, 0], post: [50, 0, 0] },
  });
  assert.deepEqual(track({ 0: [4, 0, 0], 0.5: { post: [9, 0, 0] } })[0.5], { pre: [0, 0, 0], post: [9, 0, 0] });
  assert.equal(
    Object.keys(track({ 0: [0, 0, 0], 1: { vector: [90, 0, 0], easing: 'step', easingArgs: [3] } })).length,
    4,
  );
});

test('keys past the end are cut off, since Moves would play them', () => {
  assert.deepEqual(track({ 0: [0, 0, 0], 2: [20, 0, 0] }), { '0.0': [0, 0, 0], '1.0': [10, 0, 0] });
});

test('chance is seeded and reported, and leaves the other tracks alone', () => {
  const clip = {
    animation_length: 0.5,
    bones: { head: { rotation: ['math.random(-5, 5)', 0, 0] }, body: { rotation: ['q.anim_time * 10', 0, 0] } },
  };
  const [first, again, other] = [1, 1, 2].map((seed) => written(clip, { seed }));
  assert.deepEqual(first, again);
  assert.notDeepEqual(first, other);
  assert.deepEqual(first.bones.body.rotation, { '0.0': [0, 0, 0], 0.5: [5, 0, 0] });
  const { diagnostics, report } = exported({ a: clip }, { seed: 7 });
  assert.deepEqual([rulesOf(diagnostics), report.clips[0].random], [['export/baked-chance'], true]);
  assert.match(diagnostics[0].message, /seed 7/);
});

test('an input that was not given is reported', () => {
  const clips = { a: arm(['q.ground_speed * v.size + q.anim_time', 0, 0]) };
  const unset = (inputs) =>
    exported(clips, { inputs }).diagnostics.map(({ rule, message }) => [rule, /reads (\S+),/.exec(message)[1]]);
  assert.deepEqual(unset({ 'v.size': 1 }), [['export/unset-input', 'query.ground_speed']]);
  assert.deepEqual(unset({ 'v.size': 1, 'q.ground_speed': 0 }), []);
});

test('what a Moves clip cannot hold is reported', () => {
  const rules = (more) => rulesOf(exported({ a: arm([1, 0, 0], more) }).diagnostics);
  assert.deepEqual(rules({ anim_time_update: 'q.modified_distance_moved', timeline: { 0: 'v.a = 1;' } }), [
    'export/not-carried',
    'export/not-carried',
  ]);
  assert.deepEqual(rules({ bones: { tail: { rotation: [1, 0, 0] } } }), ['moves/unknown-bone']);
  assert.deepEqual(rules({}), []);
});

test("the rig is guessed from the bones' names, and said", () => {
  const clips = {
    a: { loop: true, bones: { rightArm: { rotation: [9, 0, 0] }, cape: { rotation: [1, 0, 0] } } },
    b: { loop: true, bones: { body: { rotation: [5, 0, 0] } } },
  };
  const guessed = exported(clips);
  assert.deepEqual(rulesOf(guessed.diagnostics), ['export/guessed-rig', 'export/not-carried']);
  assert.deepEqual(
    Object.values(fileOf(guessed, 'animation.json').animations).map(({ bones }) => bones),
    [{ right_arm: { rotation: [9, 0, 0] } }, { waist: { rotation: [5, 0, 0] } }],
  );
  assert.deepEqual(rulesOf(exported(clips, { rig: 'bedrock' }).diagnostics), ['export/not-carried']);
  assert.deepEqual(Object.keys(fileOf(exported(clips, { rig: 'moves' }), 'animation.json').animations.a.bones), [
    'rightarm',
    'cape',
  ]);
  assert.deepEqual(Object.keys(written(clips.b).bones), ['body']);
});

test('a clip that cannot be baked refuses the export', () => {
  const causes = (clip, options) => rulesOf(refusal(() => exported({ a: clip }, options)).diagnostics);
  const endless = arm(['math.sin(q.life_time * 90)', 0, 0], { animation_length: undefined, loop: true });
  assert.deepEqual(causes(endless), ['export/no-length']);
  assert.equal(written(endless, { length: 4 }).animation_length, 4);
  assert.deepEqual(causes(arm(['q.anim_time', 0, 0], { animation_length: 1e6 })), ['export/cannot-bake']);
  assert.deepEqual(causes(arm(['math.coz(1)', 0, 0])), ['molang/unknown-function']);
});

test('bindings build a compat file', () => {
  assert.deepEqual(
    bound([
      'idle=a',
      'walking.directions.sprint.forward=b',
      'sword:attack.variants=a',
      'sword:attack.variants=b',
      'minecraft:bow:attack=c',
      'empty_hand:attack=a',
      'empty_hand:attack.one_handed=b',
      'emotes.hi=a',
    ]),
    {
      ...defaults({ idle: 'a', walking: { directions: { sprint: { forward: 'b' } } } }),
      item_groups: { SWORD: { animations: { attack: { variants: ['a', 'b'] } } } },
      items: { 'minecraft:bow': { animations: { attack: 'c' } } },
      empty_hand: { animations: { attack: { clip: 'a', one_handed: 'b' } } },
      emotes: { entries: [{ id: 'hi', animation: 'a' }] },
    },
  );
});

test('bindings are added to a compat file of either layout', () => {
  const mine = file({
    item_groups: { sword: { animations: { attack: { variants: ['gone'], retrigger_progress: 12.5 } } } },
  });
  assert.deepEqual(bound(['SWORD:attack=a'], mine).item_groups, {
    sword: { animations: { attack: { clip: 'a', retrigger_progress: 12.5 } } },
  });
  assert.deepEqual(
    bound(['nausea=b'], { default_animations: [{ type: 'idle', name: 'a' }] }),
    defaults({ idle: 'a', nausea: 'b' }),
  );
});

test('a binding replaces what the compat file has under any name, and switches on what it needs', () => {
  assert.deepEqual(bound(['eating=b'], defaults({ eating: { looping: 'a' } })), defaults({ eating: { clip: 'b' } }));
  const { item_groups, items } = bound(['BOW:charge=a', 'BOW:hold=b', 'minecraft:water_bucket:use=a']);
  assert.deepEqual(item_groups.BOW, { sequence: { behavior: 'bow' }, animations: { charge: 'a', hold: 'b' } });
  assert.deepEqual(items['minecraft:water_bucket'].sequence, { behavior: 'bucket' });
  assert.deepEqual(
    bound(['turn_in_place.left=a', 'turn_in_place.right=b']),
    defaults({ turn_in_place: { enabled: true, left: 'a', right: 'b' } }),
  );
});

test('a binding that would do nothing is the fault of the call', () => {
  for (const [binding, help] of [
    ['idle', /KEY=CLIP/],
    ['idel=a', /"idle"/],
    ['SORD:attack=a', /"SWORD"/],
    ['jump=a', /left, right/],
    ['walking.directions.forwrd=a', /"forward"/],
    ['SWORD:jump.left=a', /Leave the level out/],
    ['attack.retrigger_progress=a', /--compat/],
    ['biome.pose=a', /--compat/],
    ['attack.overlays=a', /--compat/],
    ['attack.variants.0=a', /once for each/],
    ['attack.variants[0]=a', /once for each/],
    ['emotes.=a', /emotes.ID/],
  ]) {
    const error = refusal(() => bound([binding]));
    assert.equal(error.fault, 'call', binding);
    assert.match(error.help, help);
  }
  for (const twice of [
    'idle=a idle=b',
    'AXE:pose=a axe:pose.clip=b',
    'attack=a attack.variants=b',
    'attack.variants=a attack=b',
  ]) {
    assert.match(refusal(() => bound(twice.split(' '))).message, /bound twice/, twice);
  }
});

test('a pack that would be dropped, or that binds a missing clip, is refused and nothing is written', () => {
  const cwd = folder({
    'a.json': animations({ wave: swing() }),
    'drop.json': defaults({ Idle: 'wave' }),
    'miss.json': defaults({ idle: 'wvae' }),
  });
  assert.deepEqual(rulesOf(refusal(() => bound([], defaults({ idle: 'gone' }))).diagnostics), ['export/missing-clip']);
  for (const [args, cause] of [
    [['--compat', 'drop.json'], /moves\/action-name[\s\S]*drop.json:5[\s\S]*"Idle": "wave"/],
    [['--compat', 'miss.json'], /missing-clip[\s\S]*miss.json:5[\s\S]*Did you mean "wave"/],
    [['--bind', 'idle=wvae'], /Did you mean "wave"/],
  ]) {
    const { status, stderr } = rigsmith(cwd, ['export', 'moves', 'a.json', '--out', 'out', ...args]);
    assert.equal(status, 1);
    assert.match(stderr, cause);
    assert.ok(!fs.existsSync(path.join(cwd, 'out')));
  }
});

test('a second export replaces only its own files', () => {
  const cwd = folder({
    'a.json': animations({ wave: swing() }),
    'b.json': animations({ nod: swing() }),
    'first.json': defaults({ idle: 'wave' }),
    [`out/${MOVES}/compat/z.json`]: file({}),
  });
  const run = (...args) =>
    assert.equal(rigsmith(cwd, ['export', 'moves', ...args, '--out', 'out', '--minecraft', '1.20.1']).status, 0);
  run('a.json', '--compat', 'first.json');
  run('b.json', '--bind', 'nausea=nod');
  run('a.json', '--bind', 'cold=wave');
  assert.deepEqual(fs.readdirSync(path.join(cwd, 'out', MOVES, 'compat')), ['a.json', 'b.json', 'z.json']);
  assert.equal(JSON.parse(fs.readFileSync(path.join(cwd, 'out/pack.mcmeta'), 'utf8')).pack.pack_format, 15);
  assert.match(rigsmith(cwd, ['check', 'out']).stdout, /5 files: no problems found/);
});

test('a zip has the pack at its top', () => {
  const cwd = folder({ 'a.json': animations({ wave: swing() }) });
  assert.equal(rigsmith(cwd, ['export', 'moves', 'a.json', '--out', 'My Pack.zip', '--bind', 'idle=wave']).status, 0);
  assert.match(rigsmith(cwd, ['check', 'My Pack.zip']).stdout, /no problems found[\s\S]*loads +My Pack.zip!\/assets/);
});

test("a rig's clips are exported in a file's signs", () => {
  const source = path.join(ROOT, 'examples/chest/chest.ajblueprint');
  const project = engine.open([{ path: source, data: fs.readFileSync(source) }]);
  const [moves, bedrock] = [project.exportMoves(), project.exportBedrock('chest.animation.json')].map(({ files }) =>
    engine.open(files),
  );
  for (const [index, name] of moves.clips().entries()) {
    const [ours, theirs] = [moves.clip(name), bedrock.clip(bedrock.clips()[index])];
    assert.ok(ours.length > 0);
    near(ours.sample(ours.times(50)), theirs.sample(ours.times(50)), 0.2);
  }
});

test('only the clips that are asked for are exported', () => {
  const project = open(pack({}, ['a', 'b']));
  assert.deepEqual(
    project.exportMoves({ clips: ['b'] }).report.clips.map(({ name }) => name),
    ['b'],
  );
  assert.equal(refusal(() => project.exportMoves({ clips: ['c'] })).fault, 'call');
});

test('a project is exported with the bindings and settings that the plugin saved in it', () => {
  const clips = [animation('a', 1, { right_arm: [key('rotation', 0, [9, 0, 0])] })];
  const model = (saved) => bbmodel([bone('right_arm')], clips, { export_options: { rigsmith_bindings: saved } });
  const saved = { version: 1, compat: JSON.stringify(defaults({ idle: 'a' })), name: 'mine', minecraft: '1.21.1' };
  const made = (options, files = { 'p.bbmodel': model(saved) }) => engine.open(sources(files)).exportMoves(options);
  assert.deepEqual(fileOf(made(), 'compat/mine.json'), defaults({ idle: 'a' }));
  assert.deepEqual([made().report.minecraft, made({ minecraft: '1.20.1' }).report.minecraft], ['1.21.1', '1.20.1']);
  assert.deepEqual(fileOf(made({ bind: ['attack=a'] }), 'mine.json'), defaults({ idle: 'a', attack: 'a' }));
  const escaped = { ...saved, compat: JSON.stringify(`${saved.compat}\r\n`), escaped: true };
  assert.deepEqual(fileOf(made({}, { 'p.bbmodel': model(escaped) }), 'mine.json'), defaults({ idle: 'a' }));
  assert.equal(made({ clips: ['a'] }).report.binds, false);
  assert.equal(made({ compat: sources({ 'empty.json': file() })[0] }).report.binds, false);
  assert.throws(() => made({}, { 'p.bbmodel': model({ ...saved, version: 2 }) }), /that a newer Rigsmith saved/);
  assert.throws(() => made({}, { 'p.bbmodel': model(saved), 'q.bbmodel': model(saved) }), /so has another/);
  const { diagnostics } = refusal(() => made({}, { 'p.bbmodel': model({ ...saved, compat: '{' }) }));
  assert.equal(diagnostics[0].file, 'p.bbmodel!/bindings.json');
});
