import assert from 'node:assert/strict';
import { test } from 'node:test';
import { animations, engine, near, sources } from './helpers.mjs';
import { open, pack } from './moves.mjs';

const clipWith = (rotation, more) => open(pack({}, { a: { bones: { Head: { rotation } }, ...more } })).clip('a');
const xs = (clip, times) => clip.frames(times).frames.map(({ bones }) => bones.head.rotation[0]);
const x = (value) => [value, 0, 0];
const smooth = (value) => ({ post: x(value), lerp_mode: 'catmullrom' });

test('a key gives post, else vector, else pre, and the ends hold', () => {
  const clip = clipWith({ 1: { pre: x(1), post: x(2) }, 2: { vector: x(4) }, 3: { pre: 8 } }, { animation_length: 5 });
  near(xs(clip, [0, 1, 1.5, 2.5, 4]), [1, 2, 3, 6, 8]);
  assert.deepEqual([clip.dialect, clip.bones], ['moves', ['head']]);
});

test('Molang is the rest value, and bare numbers are lost', () => {
  const clip = open(
    pack({}, { a: { bones: { head: { scale: ['1 + 1', '2', 3], rotation: 5, position: { 0: 7 } } } } }),
  ).clip('a');
  assert.deepEqual(clip.frames([0]).frames[0].bones.head, {
    position: [0, 0, 0],
    rotation: [0, 0, 0],
    scale: [1, 2, 3],
  });
});

test("the later key's easing shapes a segment, with the usual curves and no argument", () => {
  const eased = (easing) =>
    xs(
      clipWith({ 0: { vector: x(0), easing: 'easeOutQuad' }, 1: { vector: x(100), easing, easingArgs: [9] } }),
      [0.5],
    )[0];
  near(
    ['EASE_IN_QUINT', 'easeInBack', 'easeOutBounce', 'easeOutElastic', 'step', undefined].map(eased),
    [3.125, -8.76975, 76.5625, 101.5625, 50, 50],
    1e-3,
  );
});

test('either end makes a spline, and a loop borrows its missing neighbours', () => {
  near(xs(clipWith({ 0: x(0), 1: smooth(16), 2: x(0), 3: x(32) }), [0.5, 1.5, 2.5]), [9, 7, 16]);
  const lap = { 0: smooth(0), 1: smooth(16), 2: smooth(-16), 3: smooth(0) };
  near(xs(clipWith(lap, { animation_length: 3 }), [0.5, 2.5]), [10, -10]);
  near(xs(clipWith(lap, { animation_length: 3, loop: true }), [0.5, 2.5]), [11, -11]);
});

test('only a clip that does not loop grows to its last key', () => {
  const keys = { 0: x(0), 2: x(20) };
  const [once, loop, frozen] = [
    { animation_length: 1, loop: 'hold_on_last_frame' },
    { animation_length: 1, loop: true },
    { loop: true },
  ].map((more) => clipWith(keys, more));
  near([once.length, loop.length, frozen.length], [2, 1, 0.0001], 1e-6);
  near([...xs(once, [1.5, 9]), ...xs(loop, [1.5]), ...xs(frozen, [1.5])], [15, 20, 5, 0], 0.002);
});

test('a face is two bones', () => {
  const { bones } = clipWith(x(0), { face: { look: 'Happy', mix: 0.5 } }).frames([0]).frames[0];
  assert.deepEqual(
    [bones.face_happy.position, bones.face_mix.position],
    [
      [0, 1, 0],
      [0, 0.5, 0],
    ],
  );
});

test('the clip of the later path wins, whatever the order of the packs', () => {
  const named = (root, value) => pack({}, { a: { bones: { head: { rotation: x(value) } } } }, root);
  near(xs(open(named('z', 1), named('b', 2)).clip('a'), [0]), [1]);
});

test('any file can be read as Moves would', () => {
  const project = engine.open(
    sources({
      'a.json': animations({ 'animation.a': { loop: true, bones: { head: { rotation: ['2 + 3', 0, 0] } } } }),
    }),
  );
  near(
    [undefined, 'moves'].flatMap((dialect) => xs(project.clip('animation.a', { dialect }), [0])),
    [5, 0],
  );
});
