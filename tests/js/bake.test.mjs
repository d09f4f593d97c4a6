import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { goalOnPivots, overhead, spineAndArm } from './chains.mjs';
import { folder, near, rigsmith, rulesOf } from './helpers.mjs';
import { animation, baked, bbmodel, blueprint, bone, element, group, key, open, placeOf } from './rigs.mjs';

const up = (time, y, more) => key('position', time, [0, y, 0], more);
const jump = (time, pre, post, more) =>
  key(
    'position',
    time,
    [
      [0, pre, 0],
      [0, post, 0],
    ],
    more,
  );
const STEP = { interpolation: 'step' };
const SMOOTH = { interpolation: 'catmullrom' };

/** The height of one bone on each frame, in pixels. */
function heights(length, keys, { make = blueprint, settings, more, ...options } = {}) {
  const rig = make([bone('a')], [animation('go', length, { a: keys }, settings)], more);
  return baked(rig, options).frames.map(({ a }) => placeOf(a)[1]);
}
/** Matrices have four decimals of a block. */
const nearPixels = (actual, wanted) => near(actual, wanted, 0.002);
const restOf = (nodes, more) => baked(blueprint(nodes, [animation('still', 0.05)], more)).frames[0];

describe('time', () => {
  test('frames run from 0 to the last whole tick', () => {
    assert.deepEqual(
      [0, 0.05, 0.14, 0.15, 0.35, 1].map((length) => heights(length, []).length),
      [2, 2, 3, 4, 8, 21],
    );
  });
  test('a loop shows its last frame, and its delay adds none', () => {
    const rig = blueprint(
      [bone('a')],
      [animation('go', 0.15, { a: [up(0, 0), up(0.15, 6)] }, { loop: 'loop', loop_delay: '4' })],
    );
    const { loop, loopDelay, frames } = baked(rig);
    assert.deepEqual([loop, loopDelay], ['loop', 4]);
    nearPixels(
      frames.map(({ a }) => placeOf(a)[1]),
      [0, 2, 4, 6],
    );
  });
  test("a blueprint's keys are sorted and rounded to ticks, and a project's stay where they are", () => {
    const keys = [up(0.12, 12), up(0, 0)];
    nearPixels(heights(0.15, keys), [0, 6, 12, 12]);
    nearPixels(heights(0.15, keys, { make: bbmodel }), [0, 5, 10, 12]);
  });
  test('a key that lands on a taken tick moves to the next, if that is free', () => {
    nearPixels(heights(0.15, [up(0.04, 1), up(0.06, 2)]), [1, 1, 2, 2]);
    nearPixels(heights(0.15, [up(0.04, 1), up(0.06, 2), up(0.1, 3)]), [1, 1, 3, 3]);
    nearPixels(heights(0.1, [up(0.05, 1), up(0.05, 2)]), [1, 1, 1]);
  });
});

describe('curves', () => {
  test('a key with two values shows the first on its own frame', () => {
    nearPixels(heights(0.2, [up(0, 0), jump(0.1, 2, 10), up(0.2, 20)]), [0, 1, 2, 15, 20]);
    nearPixels(heights(0.15, [jump(0.05, 1, 5)]), [1, 1, 5, 5]);
  });
  test('a step holds its second value, whatever follows', () => {
    nearPixels(heights(0.15, [jump(0, 1, 4, STEP), up(0.15, 9, SMOOTH)]), [1, 4, 4, 9]);
  });
  test('Catmull-Rom ignores the spacing of keys, and goes round the end of a loop', () => {
    const keys = [up(0, 0, SMOOTH), up(0.1, 10), up(0.5, 4, SMOOTH), up(0.6, 0)];
    nearPixels(heights(0.6, keys)[1], 5.375);
    nearPixels(heights(0.6, keys, { settings: { loop: 'loop' } })[1], 5.125);
    nearPixels(heights(0.6, keys, { settings: { loop: 'loop' } })[11], 1);
  });
  test('a key with two values cuts a Catmull-Rom curve', () => {
    const keys = [up(0, 0, SMOOTH), jump(0.1, 8, 100, SMOOTH), up(0.2, 108, SMOOTH)];
    nearPixels(heights(0.2, keys), [0, 4, 8, 104, 108]);
  });
  test('a Bezier segment follows its handles, whose times stay within it', () => {
    const handles = (time) => ({
      interpolation: 'bezier',
      bezier_right_time: [0, time, 0],
      bezier_right_value: [0, 8, 0],
      bezier_left_time: [0, -time, 0],
      bezier_left_value: [0, 8, 0],
    });
    // With handles at the thirds, time is the curve's parameter, and the height is 24 u (1 - u).
    nearPixels(heights(0.3, [up(0, 0, handles(0.1)), up(0.3, 0, handles(0.1))]).slice(0, 4), [0, 10 / 3, 16 / 3, 6]);
    const long = (time) => heights(0.3, [up(0, 0, handles(time)), up(0.3, 4, handles(time))]);
    assert.deepEqual(long(5), long(0.3));
  });

  const bounce = (u, a) =>
    Math.min(
      (121 / 16) * u ** 2,
      (121 / 4) * a * (u - 6 / 11) ** 2 + 1 - a,
      121 * a ** 2 * (u - 9 / 11) ** 2 + 1 - a ** 2,
      484 * a ** 3 * (u - 10.5 / 11) ** 2 + 1 - a ** 3,
    );
  const CURVES = {
    Quad: (u) => u ** 2,
    Cubic: (u) => u ** 3,
    Quart: (u) => u ** 4,
    Quint: (u) => u ** 5,
    Sine: (u) => 1 - Math.cos((Math.PI * u) / 2),
    Expo: (u) => 2 ** (10 * (u - 1)),
    Circ: (u) => 1 - Math.sqrt(1 - u ** 2),
    Back: (u, a = 1) => u ** 2 * ((1.70158 * a + 1) * u - 1.70158 * a),
    Elastic: (u, a = 1) => 1 - Math.cos((Math.PI * u) / 2) ** 3 * Math.cos(Math.PI * a * u),
    Bounce: (u, a = 0.25) => bounce(u, a),
  };
  const eased = (easing, easingArgs) => heights(0.45, [up(0, 0), up(0.45, 16, { easing, easingArgs })]);
  const expected = (ease) => Array.from({ length: 10 }, (_, frame) => 16 * (frame % 9 ? ease(frame / 9) : frame / 9));
  for (const [name, curve] of Object.entries(CURVES)) {
    test(`the easing ${name}, in each direction, with and without an argument`, () => {
      for (const args of [[], [0.6]]) {
        const f = (u) => curve(u, ...args);
        nearPixels(eased(`easeIn${name}`, args), expected(f));
        nearPixels(
          eased(`easeOut${name}`, args),
          expected((u) => 1 - f(1 - u)),
        );
        nearPixels(
          eased(`easeInOut${name}`, args),
          expected((u) => (u < 0.5 ? f(2 * u) / 2 : 1 - f(2 - 2 * u) / 2)),
        );
      }
    });
  }
  test('the easing step has five steps, unless it is given two or more', () => {
    for (const [args, steps] of [
      [[], 5],
      [[4], 4],
      [[1], 2],
    ]) {
      nearPixels(
        eased('step', args),
        expected((u) => Math.floor(u * steps) / steps),
      );
    }
  });
  test('a step easing reaches each level on its own frame', () => {
    const keys = [up(0.35, 0), up(0.85, 10, { easing: 'step', easingArgs: [10] })];
    nearPixels(heights(0.85, keys).slice(7), [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
  });
  test('an eased segment leaves from the second value, and a smooth one is not eased', () => {
    nearPixels(heights(0.1, [jump(0, 0, 8), up(0.1, 12, { easing: 'easeInQuad' })]), [0, 9, 12]);
    nearPixels(heights(0.1, [up(0, 0, SMOOTH), up(0.1, 8, { easing: 'easeInQuad' })]), [0, 4, 8]);
  });
});

describe('Molang', () => {
  const height = (molang, placeholders = '', options = {}) =>
    heights(0.1, [up(0, molang)], { more: { animation_variable_placeholders: placeholders }, ...options })[2];

  test("both clocks are the frame's time, for every key involved", () => {
    nearPixels(heights(0.1, [up(0, 'Q.Anim_Time * 100'), up(0.1, 'query.life_time * 200')]), [0, 7.5, 20]);
    nearPixels(height('time * 30'), 3);
  });
  test('blank text is 0, and a text may run over several lines', () => {
    nearPixels([height(' '), height('1 +\n2\n')], [0, 3]);
  });
  test('placeholders give values to words, variables and queries, and to each other', () => {
    const placeholders =
      "rise = 1 + v.more;\r\nvariable.more=q.health * 2\nq.health = 1 + q.life_time * 10\nq.property('a:b') = 'on'";
    nearPixels(height('2 * RISE', placeholders), 10);
    nearPixels(height("q.property('a:b') == 'on' ? 7 : 1", placeholders), 7);
    nearPixels(
      heights(1, [up(0, "q.health + (q.property('a:b') == 'on')")], {
        more: { animation_variable_placeholders: placeholders },
      })[20],
      12,
    );
  });
  test('an input comes before a placeholder, and so does an assignment', () => {
    nearPixels(height('v.a + q.health', 'v.a = 1\nq.health = 2', { inputs: { 'v.a': 10 } }), 12);
    nearPixels(height('v.a + q.health', 'v.a = 1\nq.health = 2', { inputs: { 'query.health': 20 } }), 21);
    nearPixels(height('v.a = 4; return v.a;', 'v.a = 1'), 4);
  });
  test('a variable lasts from frame to frame, starting from its placeholder', () => {
    const more = { animation_variable_placeholders: 'v.count = 10' };
    nearPixels(heights(5, [up(0, 'v.count = v.count + 1; return v.count;')], { more })[100], 111);
  });
  test('a name without a value is reported unless it is given, and so is an input that nothing reads', () => {
    const project = open(blueprint([bone('a')], [animation('go', 0.05, { a: [up(0, 'v.lift')] })]));
    const outcome = (inputs) => {
      const { diagnostics, notices } = project.bake({ inputs });
      return [...rulesOf(diagnostics), ...notices];
    };
    assert.deepEqual(outcome({ 'Variable.lift': 1 }), []);
    assert.deepEqual(outcome({ 'v.lfit': 1 }), ['rig/unset-name', 'v.lfit is given, but nothing reads it']);
    assert.deepEqual(project.exportBedrock('a.json').diagnostics, []);
  });
  test('a slider gives the value that it was saved with', () => {
    const more = {
      animation_variable_placeholders: "v.a = slider('lift', 1, 0, 9)\nv.b = toggle('other')",
      variable_placeholder_buttons: [{ type: 'slider', id: 'lift', value: 6 }],
    };
    nearPixels(heights(0.05, [up(0, 'v.a + v.b')], { more })[0], 6);
  });
  test("the editor's leniency holds: an unknown name is 0, and the last statement is the value", () => {
    nearPixels(
      ['2 + query.anim_timeNaN', '3 + v.unset', '+4', '5;', 't.a = 2; t.a * 3'].map((text) => height(text)),
      [2, 3, 4, 5, 6],
    );
  });
  test('random numbers follow the seed', () => {
    const draw = (seed) => heights(0.5, [up(0, 'math.random(0, 100)')], { seed });
    assert.deepEqual(draw(1), draw(1));
    assert.notDeepEqual(draw(1), draw(2));
    assert.ok(new Set(draw(1)).size > 8);
  });
  test('placeholders that double each other are stopped with one finding', () => {
    const lines = Array.from({ length: 30 }, (_, i) => `p${i + 1} = p${i} + p${i}`);
    const rig = blueprint([bone('a')], [animation('go', 0.05, { a: [up(0, 'p30')] })], {
      animation_variable_placeholders: ['p0 = 1', ...lines].join('\n'),
    });
    assert.deepEqual(rulesOf(open(rig).bake().diagnostics), ['rig/bad-placeholder']);
  });
  test('Molang that does not end is refused', () => {
    const endless = 'loop(1000, { loop(1000, { loop(1000, { t.a = 1; }); }); }); return 1;';
    assert.throws(
      () => height(endless),
      (error) => error.fault === 'content' && rulesOf(error.diagnostics).includes('rig/endless-molang'),
    );
  });
});

describe('transformations', () => {
  test('at rest the model is turned half round, and text is turned back', () => {
    const { a, sign } = restOf([
      bone(
        'a',
        { origin: [16, 8, 4] },
        element('sign', 'animated_java:text_display', { position: [16, 8, 4], scale: [1, 2, 3] }),
      ),
    ]);
    assert.deepEqual(a, [-1, 0, 0, -1, 0, 1, 0, 0.5, 0, 0, -1, -0.25, 0, 0, 0, 1]);
    assert.deepEqual(sign, [1, 0, 0, -1, 0, 2, 0, 0.5, 0, 0, 3, -0.25, 0, 0, 0, 1]);
  });
  test('a bone that is too large for a model is scaled back up, and its children are not', () => {
    const slab = element('slab', 'cube', {
      from: [10, 0, 0],
      to: [47, 1, 1],
      inflate: 1,
      faces: { up: { texture: 0 } },
    });
    const { a, b } = restOf([group('a', {}, slab, bone('b'))]);
    assert.deepEqual([a[5], b[5]], [2, 1]);
  });
  test('angles add to the rest pose, and turn about x, then y, then z', () => {
    const nodes = [bone('a', { rotation: [90, 0, 30] }, element('tip', 'locator', { position: [0, 16, 0] }))];
    const { frames } = baked(blueprint(nodes, [animation('go', 0.05, { a: [key('rotation', 0, [0, 90, 60])] })]));
    nearPixels(placeOf(frames[0].tip), [0, 16, 0]);
  });
  test("a scale key multiplies a display's rest scale, but replaces an item's", () => {
    const kinds = ['item', 'block'];
    const nodes = kinds.map((kind) => element(kind, `animated_java:vanilla_${kind}_display`, { scale: [2, 2, 2] }));
    const keys = [key('scale', 0, [3, 3, 3])];
    const { item, block } = baked(blueprint(nodes, [animation('go', 0.05, { item: keys, block: keys })])).frames[0];
    assert.deepEqual([item[5], block[5]], [3, 6]);
  });
  test('only nodes that are in the game are listed, and what is not exported takes its children along', () => {
    const nodes = [
      group('holder', {}, bone('Left Arm.1'), element('eye', 'camera'), element('goal', 'null_object')),
      bone('hidden', { export: false }, bone('inside')),
      element('hit', 'animated_java:interaction', { scale: [32, 8, 32] }),
    ];
    const rest = restOf(nodes);
    assert.deepEqual(Object.keys(rest), ['left_arm_1', 'eye', 'hit']);
    assert.deepEqual(rest.hit, rest.eye);
  });
  test('an excluded node is left out, and still moves its children', () => {
    for (const excluded of [{ name: 'a', value: 'a' }, 'a']) {
      const go = animation('go', 0.05, { a: [up(0, 4)] }, { excluded_nodes: [excluded] });
      const [frame] = baked(blueprint([bone('a', {}, bone('b'))], [go])).frames;
      assert.deepEqual(Object.keys(frame), ['b']);
      nearPixels(placeOf(frame.b), [0, 4, 0]);
    }
  });
  test('an animator of a deleted group goes to the group of its name', () => {
    const go = animation('go', 0.05, { deleted: { name: 'ARM', keyframes: [up(0, 4)] } });
    nearPixels(placeOf(baked(blueprint([bone('arm')], [go])).frames[0].arm), [0, 4, 0]);
  });
  test("a global rotation cancels the parent's, with or without keys", () => {
    const nodes = [bone('a', {}, bone('b', { origin: [16, 0, 0] }))];
    const go = animation('go', 0.05, { a: [key('rotation', 0, [20, 0, 90])], b: { rotation_global: true } });
    near(baked(blueprint(nodes, [go])).frames[0].b, [-1, 0, 0, 0, 0, 1, 0, 1, 0, 0, -1, 0, 0, 0, 0, 1]);
  });
  test('quaternions take the short way in a generic model, and are ignored in a blueprint', () => {
    const nodes = [bone('a', {}, element('tip', 'locator', { position: [16, 0, 0] }))];
    const keyframes = [key('rotation', 0, [0, 0, 0]), key('rotation', 0.1, [0, 0, 300])];
    const go = animation('go', 0.1, { a: { quaternion_interpolation: true, keyframes } });
    nearPixels(placeOf(baked(bbmodel(nodes, [go])).frames[1].tip), [13.856, -8, 0]);
    nearPixels(placeOf(baked(blueprint(nodes, [go])).frames[1].tip), [-13.856, 8, 0]);
  });
});

describe('signs', () => {
  const tipOf = (make, version, type) => {
    const node = type ? element('a', type) : bone('a');
    const keys = [key('position', 0, ['q.life_time >= 0 ? 1 : 9', 2, 3]), key('rotation', 0, [10, 20, 30])];
    return baked(make([node], [animation('go', 0.05, { a: keys })], { version })).frames[0].a;
  };
  const posed = (x, rotation) => restOf([bone('a', { origin: [x, 2, 3], rotation })]).a;

  test("older files hold position x and rotation x and y in Bedrock's signs", () => {
    for (const [make, version] of [
      [blueprint, '1.0.0'],
      [blueprint, '1.9.0-beta.3'],
      [bbmodel, '4.10'],
    ]) {
      near(tipOf(make, version), posed(-1, [-10, -20, 30]));
    }
    for (const [make, version] of [
      [blueprint, '1.10.0-beta.1'],
      [blueprint, '1.11.0'],
      [bbmodel, '5.0'],
    ]) {
      near(tipOf(make, version), posed(1, [10, 20, 30]));
    }
  });
  test('a block display keeps the old signs in a new file', () => {
    near(tipOf(blueprint, '1.11.0', 'animated_java:vanilla_block_display'), posed(-1, [-10, -20, 30]));
  });
  test('a project from before 3.2 has the rest rotation z of its groups the other way', () => {
    const old = bbmodel([bone('a', { origin: [1, 2, 3], rotation: [10, 20, -30] })], [animation('go', 0.05)], {
      version: '3.0',
    });
    near(baked(old).frames[0].a, posed(1, [10, 20, 30]));
  });
});

describe('snapping', () => {
  const family = [bone('a', {}, group('empty', {}, bone('b', {}, bone('c')))), bone('other')];
  const snapsOf = (animators, make = blueprint, more = {}) =>
    baked(make(family, [animation('go', 10, animators, more)])).snaps;

  test('every descendant snaps with a step, however far down, and even below an excluded node', () => {
    const animators = { a: [up(0, 0, STEP), up(0.2, 4), up(0.3, 8)] };
    assert.deepEqual(snapsOf(animators), { a: [4], b: [4], c: [4] });
    assert.deepEqual(snapsOf(animators, blueprint, { excluded_nodes: ['a'] }), { b: [4], c: [4] });
  });
  test('a key with two different values snaps on the frame after it, on every frame', () => {
    const frames = Array.from({ length: 200 }, (_, frame) => frame);
    assert.deepEqual(snapsOf({ c: frames.map((frame) => jump(frame / 20, 0, 1)) }), {
      c: frames.map((frame) => frame + 1),
    });
    assert.deepEqual(snapsOf({ c: [jump(0.1, 'q.life_time', 'q.life_time'), jump(0.2, 1, '1')] }), {});
  });
  test('a jump between ticks snaps on the first frame that shows it', () => {
    assert.deepEqual(snapsOf({ c: [up(0, 0, STEP), up(0.125, 1), jump(0.2917, 1, 2)] }, bbmodel), { c: [3, 6] });
  });
});

describe('IK', () => {
  const leg = (goal = {}, knee = [0, 8, -1], fields = {}) => [
    group(
      'hips',
      { origin: [0, 16, 0] },
      bone('thigh', { origin: [0, 16, 0], ...fields }, bone('shin', { origin: knee }, bone('foot'))),
      element('goal', 'null_object', { position: [0, 0, 0], ik_target: 'foot', ...goal }),
    ),
  ];
  const reach = (nodes, to, more) =>
    baked(blueprint(nodes, [animation('go', 0.05, { goal: [key('position', 0, to)], ...more })])).frames[0];
  const distance = (a, b) => Math.hypot(...placeOf(a).map((value, axis) => value - placeOf(b)[axis]));

  test('the end of the chain comes within a pixel of its goal, and the bones keep their lengths and their bend', () => {
    for (const goal of [
      [3, 5, 0],
      [0, -0.1, 1],
      [2, 0.05, 0],
      [0, 15.5, 0.2],
    ]) {
      const { thigh, shin, foot } = reach(leg(), goal);
      assert.ok(Math.hypot(...placeOf(foot).map((value, axis) => value - goal[axis])) <= 1, `${goal}`);
      near([distance(thigh, shin), distance(shin, foot)], [Math.hypot(8, 1), Math.hypot(8, 1)], 0.01);
    }
    assert.ok(placeOf(reach(leg(), [3, 5, 0]).shin)[2] < -2);
  });
  test('it ends where Blockbench 5.1.5 shows it, also where that is off the goal', () => {
    near(placeOf(reach(leg(), [3, 5, 0]).foot), [3.2, 4.87, 0.08], 0.01);
    near(placeOf(reach(leg({}, [0, 8, 0]), [0, 6, 0]).foot), [0, 0, 0], 0.01);
    near(placeOf(reach(leg({}, undefined, { rotation: [20, 30, 40] }), [3, 5, 2]).foot), [3.7, 5.83, 1.22], 0.01);
    near(placeOf(reach(leg({ position: [0, -3, 0] }), [3, 8, 2]).foot), [1.06, 6.67, 0.03], 0.01);
  });
  test("a half turn, and the order of two chains, are also Blockbench's", () => {
    near(placeOf(baked(overhead()).frames[0].sword), [0, 32, -8], 0.01);
    near(placeOf(baked(spineAndArm(false)).frames[0].hand), [12.97, 10.97, -1.96], 0.01);
    near(placeOf(baked(spineAndArm(true)).frames[0].hand), [12.65, 3.43, -0.44], 0.01);
  });
  test('a goal exactly on the knee folds the leg as Blockbench does', () => {
    const rig = goalOnPivots([0, 12, -3]);
    rig.animations.shift();
    near(placeOf(baked(rig).frames[0].foot), [0, 10.06, -4.37], 0.01);
  });
  test("the chain's own rotation keys play no part, and a goal at rest leaves it at rest", () => {
    const own = { shin: [key('rotation', 0, [50, 0, 0])] };
    assert.deepEqual(reach(leg(), [3, 5, 2], own), reach(leg(), [3, 5, 2]));
    assert.deepEqual(reach(leg(), [0, 0, 0], own), restOf(leg()));
  });
  test('a goal out of reach stretches the chain toward it', () => {
    near(placeOf(reach(leg(), [40, 16, 0]).foot), [2 * Math.hypot(8, 1), 16, 0], 0.01);
  });
  test('the source is the outermost bone that turns, and a locked target keeps its rotation', () => {
    const { thigh, foot } = reach(leg({ ik_source: 'shin', lock_ik_target_rotation: true }), [20, 8, -1]);
    assert.deepEqual(thigh, restOf([bone('thigh', { origin: [0, 16, 0] })]).thigh);
    near(placeOf(foot), [Math.hypot(8, 1), 8, -1], 0.01);
    near([foot[0], foot[5], foot[10]], [-1, 1, -1]);
  });
  test('a goal that is not exported still works, and its steps snap the chain', () => {
    const go = animation('go', 0.1, { goal: [up(0, 2, STEP), up(0.1, 6)] });
    const { frames, snaps } = baked(blueprint(leg({ export: false }), [go]));
    near(
      frames.map(({ foot }) => placeOf(foot)[1]),
      [2, 2, 6],
      1,
    );
    assert.deepEqual(snaps, { thigh: [2], shin: [2], foot: [2] });
  });
});

describe('the command', () => {
  const lift = animation('Lift Up', 0.1, { a: [up(0, 0, STEP), up(0.1, 'v.height')] });
  const rig = blueprint([bone('a'), bone('b')], [lift, animation('idle', 0.05)], {
    animation_variable_placeholders: 'v.height = 8',
  });
  const bake = (json, ...args) => rigsmith(folder({ 'rig.ajblueprint': json }), ['bake', 'rig.ajblueprint', ...args]);

  test('prints what the library gives', () => {
    const { status, stdout } = bake(rig, '--format', 'json', '--set', 'v.height=32');
    assert.equal(status, 0);
    assert.deepEqual(JSON.parse(stdout), open(rig).bake({ inputs: { 'v.height': 32 } }));
  });
  test('shows a person only what changes, and a spreadsheet every row', () => {
    const lines = bake(rig, '--animation', 'Lift Up').stdout.trimEnd().split('\n');
    assert.equal(lines[0], 'lift_up: once, 3 frames, 2 nodes');
    assert.deepEqual(
      lines.slice(3).map((line) => line.split(/ {2,}/).slice(0, 3).join('|')),
      ['0|a|0, 0, 0', '0|b|0, 0, 0', '2|a|0, 0.5, 0'],
    );
    assert.match(lines.at(-1), /snaps$/);
    const rows = bake(rig, '--animation', 'lift_up', '--format', 'csv').stdout.trimEnd().split('\n');
    assert.equal(rows.length, 7);
    assert.equal(rows[5], 'lift_up,2,a,1,-1,0,0,0,0,1,0,0.5,0,0,-1,0,0,0,0,1');
  });
  test('a rig without animations gives none', () => {
    const { status, stdout } = bake(blueprint([bone('a')]), '--format', 'json');
    assert.deepEqual([status, JSON.parse(stdout).animations], [0, {}]);
  });
  test('what only stops an export does not stop it', () => {
    const loose = element('loose', 'cube', { faces: { up: { texture: 0 } } });
    const faulty = blueprint([bone('a'), loose], [animation('a b', 0.05), animation('a.b', 0.05)], {
      blueprint_settings: { blueprint_id: 'No' },
    });
    assert.deepEqual(rulesOf(open(faulty).check().diagnostics).sort(), [
      'rig/bad-id',
      'rig/loose-cube',
      'rig/name-collision',
    ]);
    const { status, stdout } = bake(faulty, '--format', 'json');
    assert.deepEqual([status, Object.keys(JSON.parse(stdout).animations)], [0, ['a_b', 'a_b_2']]);
  });
  test('a mistake in a key exits 1, with its place and the frames', () => {
    const { status, stdout, stderr } = bake(
      blueprint([bone('a')], [animation('go', 0.05, { a: [up(0, 'math.sinn(1)')] })]),
    );
    assert.equal(status, 1);
    assert.match(stdout, /^go: once/);
    assert.match(stderr, /molang\/unknown-function.*rig\.ajblueprint:\d+:\d+/s);
  });
  test('a file that is no rig exits 1', () => {
    for (const [content, cause] of [
      ['{"meta": {', /json\/syntax/],
      ['[]', /has no "meta"/],
      ['<lz>\u1b04', /compressed/],
    ]) {
      const { status, stderr } = bake(content);
      assert.equal(status, 1);
      assert.match(stderr, cause);
    }
  });
  test('a wrong call exits 2, with the nearest name', () => {
    const two = folder({ 'a.ajblueprint': rig, 'b.ajblueprint': rig, 'c.json': {} });
    for (const [{ status, stderr }, cause] of [
      [bake(rig, '--animation', 'idel'), /Did you mean "idle"/],
      [bake(rig, '--set', 'q.helth=1'), /query\.health/],
      [rigsmith(two, ['bake', '.']), /a\.ajblueprint, b\.ajblueprint/],
      [rigsmith(two, ['bake', 'c.json']), /no rig to bake/],
    ]) {
      assert.equal(status, 2);
      assert.match(stderr, cause);
    }
  });
});
