import assert from 'node:assert/strict';
import { test } from 'node:test';
import { engine, rulesOf, sources } from './helpers.mjs';
import { CAMERA, defaults, file, MOVES, open, pack, swing } from './moves.mjs';
import { attack, DROPS, SILENT } from './moves-cases.mjs';

const legs = swing(0.5, { bones: { left_leg: { rotation: [1, 0, 0] }, right_leg: { position: [0, 1, 0] } } });
const turned = (...bones) => ({ bones: Object.fromEntries(bones.map(([name, x]) => [name, { rotation: [x, 0, 0] }])) });
const CLIPS = {
  a: swing(),
  b: swing(),
  c: swing(),
  legs,
  both: turned(['right_arm', -60], ['left_arm', 20]),
  nearly: turned(['right_arm', -60], ['left_arm', 19]),
  twirl: turned(['right_item', 90]),
  pair_left: swing(),
  pair_right: swing(),
  half_left: swing(),
};
const findings = (compat, clips = CLIPS) => open(pack({ main: compat }, clips)).check();

function testCases(table, drops) {
  for (const [rule, cases] of Object.entries(table)) {
    for (const [wrong, where, twin] of cases) {
      test(`${rule}: ${JSON.stringify(wrong).slice(0, 150)}`, () => {
        const { diagnostics, verdicts } = findings(wrong);
        assert.deepEqual(rulesOf(diagnostics), [rule]);
        assert.ok(diagnostics[0].path.endsWith(where), diagnostics[0].path);
        assert.notEqual(diagnostics[0].help, '');
        assert.deepEqual([diagnostics[0].dropsFile, diagnostics[0].severity === 'error'], [drops || undefined, drops]);
        assert.equal(verdicts[0].verdict, drops ? 'dropped' : 'loads');
        assert.deepEqual(findings(twin).diagnostics, []);
      });
    }
  }
}
testCases(DROPS, true);
testCases(SILENT, false);

const clipFile = (clip) => ({ [`pack/${MOVES}/animations/a.json`]: { animations: { a: clip } } });
const rotation = (channel, more) => clipFile({ animation_length: 1, bones: { head: { rotation: channel } }, ...more });
const at = (path) => ({ [path]: defaults({}) });

// The rule, and a stack of packs with the mistake and one without.
const STACKS = [
  ['moves/lost-value', [rotation(['q.anim_time', 0, 0])], [rotation(['12.5', 0, 0])]],
  ['moves/lost-value', [rotation(5)], [rotation({ 0: { post: 5 } })]],
  ['moves/lost-value', [rotation({ 0: 5, 1: 6 })], [rotation({ 0: [5, 5, 5] })]],
  ['moves/lost-value', [rotation({ vector: [1, 2, 3], easing: 'linear' })], [rotation({ 0: { vector: [1, 2, 3] } })]],
  ['moves/lost-value', [rotation({ 0: { lerp_mode: 'linear' } })], [rotation({ 0: { pre: 1, lerp_mode: 'linear' } })]],
  [
    'moves/lost-value',
    [rotation({ 0: { post: 1, easing: 'step', easingArgs: [3] } })],
    [rotation({ 0: { post: 1, easing: 'linear' } })],
  ],
  ['moves/lost-value', [rotation([1, 2])], [rotation([1, 2, 3])]],
  ['moves/lost-value', [rotation({ '0,5': [1, 2, 3] })], [rotation({ 0.5: [1, 2, 3] })]],
  [
    'moves/lost-value',
    [rotation({ 0: { post: 1, lerp_mode: 'step' } })],
    [rotation({ 0: { post: 1, lerp_mode: 'CatmullRom' } })],
  ],
  [
    'moves/lost-value',
    [rotation({ 0: { post: 1, easing: 'step' } })],
    [rotation({ 0: { post: 1, easing: 'ease_in-SINE' } })],
  ],
  ['moves/lost-value', [rotation([0, 0, 0], { loop: 'loop' })], [rotation([0, 0, 0], { loop: 'hold_on_last_frame' })]],
  ['moves/unread-key', [rotation([0, 0, 0], { timeline: {} })], [rotation([0, 0, 0], { face: 'happy' })]],
  [
    'animation/no-length',
    [rotation({ 1: [1, 0, 0] }, { loop: true, animation_length: undefined })],
    [rotation({ 1: [1, 0, 0] }, { animation_length: undefined })],
  ],
  ['animation/key-past-end', [rotation({ 2: [1, 0, 0] }, { loop: true })], [rotation({ 2: [1, 0, 0] })]],
  [
    'moves/unknown-bone',
    [clipFile({ bones: { rightArm: {} } })],
    [clipFile({ bones: { Right_Arm: {}, face_happy: {} } })],
  ],
  [
    'moves/duplicate-clip',
    [pack({}, ['a'], 'low'), pack({}, ['a'], 'high')],
    [pack({}, ['a'], 'low'), pack({}, ['b'], 'high')],
  ],
  [
    'moves/overridden',
    [pack({ a: attack({}), b: defaults({ attack: { variants: ['b'] } }) }, ['a', 'b'])],
    [pack({ a: attack({}), b: defaults({ attack: { retrigger_progress: 1 } }) }, ['a'])],
  ],
  [
    'moves/camera-off',
    [pack({ a: defaults({ fence: { camera: { fov: 1 } } }) })],
    [
      pack({
        a: defaults({ fence: { camera: { fov: 1 } } }),
        b: defaults({ fence: { camera: { ...CAMERA, fov: undefined } } }),
      }),
    ],
  ],
  [
    'moves/hidden-file',
    [pack(file({}), [], 'low'), pack(file({}), [], 'high')],
    [pack({ a: file({}) }, [], 'low'), pack({ b: file({}) }, [], 'high')],
  ],
  ['moves/bad-path', [at(`My Pack/${MOVES}/compat/My File.json`)], [at(`My Pack/${MOVES}/compat/more/my-file.2.json`)]],
  ['moves/bad-path', [at('pack/Assets/punchy_moves/compat/a.JSON')], [at(`${MOVES}/compat/a.json`)]],
  ['moves/wrapped-pack', [at(`a.zip!/pack/${MOVES}/compat/a.json`)], [at(`a.zip!/${MOVES}/compat/a.json`)]],
  [
    'moves/wrong-folder',
    [at(`pack/${MOVES}/compats/a.json`)],
    [{ [`pack/${MOVES}/compat.schema.json`]: engine.movesSchema() }],
  ],
  ['moves/wrong-folder', [at(`pack/${MOVES}/animations/a.json`)], [at('pack/assets/punchy/compat/a.json')]],
  [
    'moves/no-clips',
    [{ 'loose.json': defaults({ idle: 'a' }) }],
    [{ 'loose.json': defaults({ idle: 'a' }) }, pack({}, ['a'])],
  ],
];
for (const [rule, wrong, twin] of STACKS) {
  test(`${rule}: ${JSON.stringify(wrong).slice(0, 170)}`, () => {
    assert.deepEqual(rulesOf(open(...wrong).check().diagnostics), [rule]);
    assert.deepEqual(open(...twin).check().diagnostics, []);
  });
}

test("'moves/no-newer-form': an older file is never dropped for its keys", () => {
  const older = (entry) => ({ default_animations: [{ type: 'attack', name: 'a', ...entry }] });
  const { diagnostics, verdicts } = findings(older({ base_pose_retain: { head: 50 } }));
  assert.deepEqual(rulesOf(diagnostics), ['moves/older-layout', 'moves/no-newer-form']);
  assert.equal(diagnostics[1].path, 'default_animations[0].base_pose_retain.head');
  assert.equal(verdicts[0].verdict, 'loads');
  assert.deepEqual(rulesOf(findings(older({ base_pose_retain: { head: 0.5 } })).diagnostics), ['moves/older-layout']);
});

test('every drop of a file is reported, also inside what the game would not play', () => {
  const wrong = file({
    extras: 1,
    defaults: { animations: { Attack: { clip: 'a', variants: [] }, mystery: { name: 'a', overlays: 1 } } },
    item_groups: { SWORD: { animations: { jump: { hold_last_frame: true } } } },
  });
  assert.deepEqual(
    findings(wrong)
      .diagnostics.filter((found) => found.dropsFile)
      .map((found) => found.path),
    [
      'extras',
      'defaults.animations.Attack',
      'defaults.animations.Attack.variants',
      'defaults.animations.Attack.variants',
      'defaults.animations.mystery.name',
      'defaults.animations.mystery.overlays',
      'item_groups.SWORD.animations.jump.hold_last_frame',
    ],
  );
});

test('a missing clip is answered with the name that was meant', () => {
  const help = (name, action = 'attack') =>
    findings(defaults({ [action]: name }), ['my_punch_left', 'my_punch_right', 'animation.me.wave']).diagnostics[0]
      .help;
  assert.match(help('my_pnuch'), /"my_punch"/);
  assert.match(help('wave'), /"animation.me.wave"/);
  assert.match(help('my_punch', 'nausea'), /"my_punch_right"/);
});

test('a broken animation file is one finding, and its clips are not missed one by one', () => {
  const files = {
    ...pack(defaults({ idle: 'walk', attack: 'gone' })),
    [`pack/${MOVES}/animations/a.json`]: '{ "animations": { "walk": {} "b": {} } }',
  };
  const { diagnostics } = open(files).check();
  assert.deepEqual(
    diagnostics.map(({ rule, dropsFile }) => [rule, dropsFile]),
    [
      ['json/syntax', true],
      ['moves/missing-clip', undefined],
    ],
  );
});

test('a failed expression is marked at its own token, across escapes', () => {
  const text = '{ "format_version": 2, "variables": [{ "var.a": "\\u0031 + tan(2)" }] }';
  const [{ column, endColumn }] = findings(text).diagnostics;
  assert.equal(text.slice(column - 1, endColumn - 1), 'tan');
});

test('the verdicts are in the order of reading', () => {
  const project = open(
    pack({ b: file({}), c: { format_version: 1 } }, [], 'low'),
    pack({ b: file({}), A: file({}) }, [], 'high'),
  );
  assert.deepEqual(
    project.check().verdicts.map(({ file, verdict }) => `${file.replace(`/${MOVES}/compat`, '')} ${verdict}`),
    ['high/A.json unread', 'low/b.json hidden', 'high/b.json loads', 'low/c.json dropped'],
  );
  project.update(sources(pack({ c: file({}) }, [], 'low'))[0]);
  assert.equal(project.check().verdicts[3].verdict, 'loads');
});
