import assert from 'node:assert/strict';
import { test } from 'node:test';
import { animations, clipOf, engine, manifest, near, poseAt, sources } from './helpers.mjs';

const moving = (position, more, options) => clipOf({ ...more, bones: { a: { position } } }, options);
const xs = (clip, times, inputs) => times.map((time) => poseAt(clip, 'position', time, inputs)[0]);

test('the layout is time, bone, channel, axis', () => {
  const clip = clipOf({
    bones: { Leg: { rotation: { 0: [0, 0, 0], 1: [4, 8, 12] } }, head: { scale: 2, position: ['1 + 2'] } },
  });
  assert.deepEqual([clip.bones, clip.length, clip.loop], [['Leg', 'head'], 1, 'once']);
  const head = [3, 3, 3, 0, 0, 0, 2, 2, 2];
  assert.deepEqual(
    [...clip.sample([0, 0.25])],
    [0, 0, 0, 0, 0, 0, 1, 1, 1, ...head, 0, 0, 0, 1, 2, 3, 1, 1, 1, ...head],
  );
});

test('a key is reached at pre and left from post, in any order of writing', () => {
  const clip = moving(
    { '3.0': 30, '1.0': { pre: 4, post: 0 }, '2.0': { pre: [10], post: [20, 0, 0] } },
    { animation_length: 5 },
  );
  assert.deepEqual(xs(clip, [0, 1, 1.5, 2, 2.5, 4]), [4, 0, 5, 20, 25, 30]);
});

test('Catmull-Rom is uniform, governs the segment that leaves its key, and repeats a missing neighbour', () => {
  const smooth = (x) => ({ pre: x, post: x, lerp_mode: 'catmullrom' });
  assert.deepEqual(
    xs(moving({ 0: smooth(0), 1: smooth(10), 4: smooth(4), 5: smooth(0) }, { loop: true }), [0.5, 2.5]),
    [5.375, 7.875],
  );
  assert.deepEqual(xs(moving({ 0: 0, 1: smooth(10), 2: 4, 3: 0 }), [0.5, 1.5, 2.5]), [5, 7.875, 2]);
});

test('a loop wraps only past its length, and other clips stop there', () => {
  const keys = { 0: 0, 1: 8 };
  assert.deepEqual(xs(moving(keys, { loop: true }), [1, 1.25, 7.5, -0.25]), [8, 2, 4, 6]);
  for (const loop of [false, 'hold_on_last_frame'])
    assert.deepEqual(xs(moving(keys, { loop, animation_length: 0.5 }), [3, -1]), [4, 0]);
});

test('rounding does not move a wrapped time across a lap or a jump', () => {
  assert.deepEqual(xs(moving({ 0: 0, 1.2: 8 }, { loop: true }), [2.4, 3.6, 4.8, 6, 120]), [0, 0, 0, 0, 0]);
  const jump = moving({ 0: 0, 0.3: { pre: 0, post: 8 }, 1: 8 }, { loop: true });
  assert.deepEqual(xs(jump, [0.3, 1.3, 2.3, 3.3, 3.299]), [8, 8, 8, 8, 0]);
});

test('one formula for all axes is evaluated once', () => {
  assert.equal(new Set(poseAt(moving('math.random(1, 2)'), 'position', 0)).size, 1);
  assert.deepEqual(poseAt(moving(['v.n = (v.n ?? 0) + 1; return v.n;']), 'position', 0), [1, 1, 1]);
});

test('the default length is the last key or event, but in GeckoLib the last key', () => {
  const more = { timeline: { 3: 'v.a = 1;' } };
  assert.deepEqual([moving({ 1: 0 }, more).length, moving({ 1: 0 }, more, { dialect: 'geckolib' }).length], [3, 1]);
});

test('a clip without a length neither wraps nor stops, until it is given one', () => {
  const clip = moving('q.anim_time', { loop: true });
  assert.deepEqual([clip.length, ...xs(clip, [7])], [0, 7]);
  assert.throws(() => clip.times(20), /no length/);
  assert.deepEqual(xs(moving('q.anim_time', { loop: true }, { length: 2 }), [7]), [1]);
  assert.deepEqual([...moving('q.is_baby', { loop: true }).times(20)], [0]);
});

test('frames reach the length exactly', () => {
  for (const [length, fps, count] of [
    [0.7, 10, 8],
    [1.04167, 24, 26],
    [0.35, 20, 8],
    [1, 2.5, 3],
    [0.999, 1, 1],
  ]) {
    assert.equal(moving(0, { animation_length: length }).times(fps).length, count);
  }
});

test('the time queries are the sample time unless they are given', () => {
  const clip = moving(['q.anim_time', 'q.life_time', 0], {
    loop: true,
    animation_length: 2,
    anim_time_update: '9',
    start_delay: 5,
    blend_weight: 0,
  });
  assert.deepEqual(poseAt(clip, 'position', 2.5), [0.5, 2.5, 0]);
  assert.deepEqual(poseAt(clip, 'position', 2.5, { 'Q.anim_time': 7 }), [7, 2.5, 0]);
  assert.deepEqual(poseAt(clip, 'position', 1), [1, 1, 0]);
});

test('Molang keys are evaluated at the sample time, with the progress between the keys', () => {
  assert.deepEqual(xs(moving({ 0: 'q.anim_time * 8', 2: 'v.end' }), [0.5], { 'v.end': 20 }), [8]);
  assert.deepEqual(xs(moving({ 0: 'q.key_frame_lerp_time * 4', 2: 'q.key_frame_lerp_time * 4' }), [0.5]), [1]);
});

test('this is the value so far, and a list of axes adds up', () => {
  const clip = clipOf({
    loop: true,
    bones: {
      a: { scale: '3 - this', position: '3 - this', rotation: [{ y: '180 - this' }, { x: 5 }, { y: 'this / 9' }] },
    },
  });
  assert.deepEqual(clip.frames([0]).frames[0].bones.a, {
    position: [3, 3, 3],
    rotation: [5, 200, 0],
    scale: [2, 2, 2],
  });
});

test('a variable that one bone sets is seen by the next, and by later frames', () => {
  const clip = clipOf({
    loop: true,
    bones: { b: { scale: ['v.n = (v.n ?? 0) + 1; return 1;', 1, 1] }, a: { position: ['v.n', 0, 0] } },
  });
  assert.deepEqual(
    clip
      .frames(new Float32Array(70))
      .frames.map((frame) => frame.bones.a.position[0])
      .slice(-2),
    [69, 70],
  );
});

test('many times at once give the bits of one at a time, in any order', () => {
  const position = {
    0: ['math.random(0, 1)', 'q.health', 1],
    0.3: { pre: 'math.sin(q.life_time * 99)', post: 2, lerp_mode: 'catmullrom' },
    0.7: 5,
    1: 'this',
  };
  const clip = moving(position, { loop: true });
  const times = Float32Array.from({ length: 150 }, (_, i) => (i < 100 ? i / 70 : Math.sin(i) * 3));
  const health = times.map((time) => time * 2);
  assert.deepEqual(
    [...clip.sample(times, { 'q.health': health })],
    [...times].flatMap((time, i) => [...clip.sample([time], { 'q.health': health[i] })]),
  );
});

test("the pack's min_engine_version decides how Molang is read", () => {
  const at = (version) => {
    const files = {
      'manifest.json': manifest('resources', version),
      'animations/a.json': animations({ 'animation.a': { loop: true, bones: { a: { position: '0 && 0 || 1' } } } }),
    };
    return xs(engine.open(sources(files)).clip('animation.a'), [0])[0];
  };
  assert.deepEqual([at([1, 16, 0]), at([1, 21, 0])], [0, 1]);
});

test('a part with an error stays at rest, and is listed', () => {
  const clip = clipOf({ loop: true, bones: { a: { scale: ['2 +', 3, 3], position: 'math.ln(0)' } } });
  assert.deepEqual(clip.frames([0]).frames[0].bones.a, { position: [0, 0, 0], rotation: [0, 0, 0], scale: [1, 3, 3] });
  assert.deepEqual(
    [clip.diagnostics.map((d) => d.rule), clip.notices().map((n) => n.kind)],
    [['molang/syntax'], ['not-finite']],
  );
});

const eased = (easing, easingArgs) =>
  moving({ 0: { vector: [0, 0, 0], easing: 'easeInExpo' }, 1: { vector: [1, 0, 0], easing, easingArgs } });
const parabola = (t, b, k, c, m) => c * b ** k * (t - m) ** 2 + 1 - b ** k;
const GECKOLIB = {
  Sine: (t) => 1 - Math.cos((t * Math.PI) / 2),
  Quad: (t) => t ** 2,
  Cubic: (t) => t ** 3,
  Quart: (t) => t ** 4,
  Quint: (t) => t ** 5,
  Expo: (t) => 2 ** (10 * t - 10),
  Circ: (t) => 1 - Math.sqrt(1 - t * t),
  Back: (t, a = 1) => (1.70158 * a + 1) * t ** 3 - 1.70158 * a * t ** 2,
  Elastic: (t, a = 1) => 1 - Math.cos((t * Math.PI) / 2) ** 3 * Math.cos(a * t * Math.PI),
  Bounce: (t, b = 0.5) =>
    Math.min(
      7.5625 * t * t,
      parabola(t, b, 1, 30.25, 6 / 11),
      parabola(t, b, 2, 121, 9 / 11),
      parabola(t, b, 3, 484, 10.5 / 11),
    ),
};
for (const [name, curve] of Object.entries(GECKOLIB)) {
  test(`GeckoLib's ${name} easings`, () => {
    const times = [0.1, 0.3, 0.45, 0.6, 0.8, 0.95];
    for (const args of [undefined, [0.7], ['0.35 * 2', 9]]) {
      const f = (t) => curve(t, args && 0.7);
      near(xs(eased(`easeIn${name}`, args), times), times.map(name === 'Quint' ? GECKOLIB.Quart : f));
      near(
        xs(eased(`easeout${name}`, args), times),
        times.map((t) => 1 - f(1 - t)),
      );
      near(xs(eased(`easeInOut${name}`, args), [...times, 1]), [
        ...times.map((t) => (t < 0.5 ? f(2 * t) / 2 : 1 - f(2 - 2 * t) / 2)),
        1,
      ]);
    }
  });
}

test("GeckoLib's other motions", () => {
  assert.deepEqual(xs(eased('step'), [0.4, 0.6, 1]), [0, 0.5, 1]);
  assert.deepEqual(xs(eased('step', ['v.n']), [0.8], { 'v.n': 4 }), [0.75]);
  for (const name of ['none', 'linear', 'modded']) assert.deepEqual(xs(eased(name), [0.25]), [0.25]);
  const keys = {
    0: { vector: 0 },
    1: { post: { vector: 10 }, lerp_mode: 'catmullrom', easing: 'easeInQuad' },
    2: { post: 4 },
  };
  assert.deepEqual(xs(moving(keys, {}, { dialect: 'geckolib' }), [0.5, 1.5]), [5.375, 7]);
  assert.deepEqual(
    ['loop', 'true', 'play_once', 'modded'].map((loop) => moving({ vector: [1, 2, 3] }, { loop }).loop),
    ['loop', 'loop', 'once', 'once'],
  );
});
