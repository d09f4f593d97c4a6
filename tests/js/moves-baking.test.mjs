// Generated clips are exported, and the result is compared with its source between the keys.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { animations, engine, sources } from './helpers.mjs';
import { dice } from './moves.mjs';

const CURVES = ['Sine', 'Quad', 'Cubic', 'Quart', 'Quint', 'Expo', 'Circ', 'Back', 'Elastic', 'Bounce'];

function generator(seed, geckolib) {
  const { next, between, pick } = dice(seed);
  const length = pick([0.35, 1, 1.7917, 3]);
  const formula = (size, base) =>
    pick([
      () => `${base} + math.sin(q.anim_time * ${between(20, 1500)} + ${between(0, 360)}) * ${between(0, size)}`,
      () => `${base} + math.abs(math.cos(q.life_time * ${between(90, 720)})) * ${size}`,
      () => `q.anim_time > ${between(0, length)} ? ${base + between(0, size)} : ${base}`,
      () => `${base} + math.floor(q.anim_time * ${between(1, 9)}) * ${size / 20}`,
      () => `${base} + math.sqrt(q.anim_time) * ${size} * v.size`,
    ])();
  const axis = (size, base, molang) => (molang && next() < 0.4 ? formula(size, base) : base + between(-size, size));
  const vector = (size, base, molang) =>
    next() < 0.15 ? axis(size, base, molang) : [0, 1, 2].map(() => axis(size, base, molang));
  function channel(size, base = 0, molang = next() < 0.4) {
    if (next() < 0.25) return vector(size, base, true);
    const value = () => vector(size, base, molang);
    const eased = () => ({
      vector: value(),
      easing: pick(['step', ...CURVES.map((curve) => pick(['easeIn', 'easeOut', 'easeInOut']) + curve)]),
      ...(next() < 0.2 && { easingArgs: [between(2, 4)] }),
    });
    const smooth = () => ({ post: value(), lerp_mode: 'catmullrom' });
    const forms = [
      value,
      value,
      () => ({ pre: value(), post: value() }),
      geckolib ? eased : () => ({ post: value() }),
      molang ? value : smooth,
    ];
    const times = [...new Set(Array.from({ length: 1 + Math.floor(next() * 6) }, () => between(0, length * 1.1)))].sort(
      (a, b) => a - b,
    );
    return Object.fromEntries(times.map((time) => [time.toFixed(2), pick(forms)()]));
  }
  return { next, pick, between, length, channel };
}

function roundTrip(name, clip, options) {
  const project = engine.open(sources({ 'a.json': animations({ [name]: clip }) }));
  const { files, report } = project.exportMoves({ inputs: { 'v.size': 0.5 }, ...options });
  const result = engine.open(files);
  assert.deepEqual(result.check().diagnostics, []);
  const [before, after] = [project.clip(name, { dialect: options.dialect }), result.clip(name)];
  assert.deepEqual([after.length, after.loop], [before.length, before.loop]);
  // 240 a second, and as many again that lie on no grid.
  const times = [...before.times(240), ...before.times(241.37)];
  return [before.frames(times, { 'v.size': 0.5 }).frames, after.frames(times).frames, report];
}

test('an exported clip stays within the tolerance', () => {
  const totals = { kept: 0, baked: 0 };
  for (let seed = 1; seed <= 150; seed++) {
    const { pick, length, channel } = generator(seed, seed % 2 === 0);
    const bones = { head: { rotation: channel(120), scale: channel(0.5, 1) }, left_leg: { position: channel(8) } };
    const tolerance = pick([0.1, 0.1, 0.02, 1]);
    const clip = { loop: pick([true, false, 'hold_on_last_frame']), animation_length: length, bones };
    const [before, after, report] = roundTrip('a', clip, { tolerance, dialect: seed % 2 ? 'bedrock' : 'geckolib' });
    for (const [index, { time, bones: wanted }] of before.entries()) {
      for (const [bone, name] of [
        ['head', 'rotation'],
        ['head', 'scale'],
        ['left_leg', 'position'],
      ]) {
        const error = Math.max(
          ...wanted[bone][name].map((value, axis) => Math.abs(value - after[index].bones[bone][name][axis])),
        );
        assert.ok(
          error <= (name === 'scale' ? tolerance / 20 : tolerance),
          `seed ${seed}: ${name} is off by ${error} at ${time} s`,
        );
      }
    }
    for (const kind of ['kept', 'baked']) totals[kind] += report.clips[0][kind];
  }
  assert.ok(totals.kept > 40 && totals.baked > 200, JSON.stringify(totals));
});

// ---- The two rigs, in pixels from the neck with y down: [parent, pivot] ----

const BEDROCK = {
  root: [undefined, [0, 24, 0]],
  waist: ['root', [0, 12, 0]],
  body: ['waist', [0, 0, 0]],
  head: ['body', [0, 0, 0]],
  rightArm: ['body', [-5, 2, 0]],
  leftArm: ['body', [5, 2, 0]],
  rightLeg: ['root', [-1.9, 12, 0]],
  leftLeg: ['root', [1.9, 12, 0]],
};
const movesRig = (clip) => ({
  root: [undefined, [0, clip === 'idle' ? 12 : 24, 0]],
  waist: ['root', [0, 0, 0]],
  body: ['waist', [0, 0, 0]],
  head: ['waist', [0, 0, 0]],
  right_arm: ['waist', [-5, 2, 0]],
  left_arm: ['waist', [5, 2, 0]],
  right_leg: ['root', [-1.9, 12, 0]],
  left_leg: ['root', [1.9, 12, 0]],
});

function inWorld(rig, pose, bone, point) {
  if (!bone) return point;
  const [parent, pivot] = rig[bone];
  const { position = [0, 0, 0], rotation = [0, 0, 0], scale = [1, 1, 1] } = pose[bone] ?? {};
  const v = point.map((value, axis) => (value - pivot[axis]) * scale[axis]);
  for (const axis of [0, 1, 2]) {
    const [a, b, angle] = [(axis + 1) % 3, (axis + 2) % 3, (rotation[axis] * Math.PI) / 180];
    [v[a], v[b]] = [v[a] * Math.cos(angle) - v[b] * Math.sin(angle), v[a] * Math.sin(angle) + v[b] * Math.cos(angle)];
  }
  return inWorld(
    rig,
    pose,
    parent,
    v.map((value, axis) => value + pivot[axis] + position[axis] * (axis === 1 ? -1 : 1)),
  );
}

test('each retargeted limb ends up where it was in the world', () => {
  for (let seed = 1; seed <= 40; seed++) {
    const { next, between, length, channel } = generator(1000 + seed, false);
    const name = seed % 4 === 0 ? 'idle' : 'walk';
    const moved = Object.keys(BEDROCK).filter(() => next() < 0.75);
    const bones = Object.fromEntries(
      moved.map((bone) => [
        bone,
        {
          rotation: channel(110),
          ...(next() < 0.5 && { position: channel(4) }),
          ...(next() < 0.2 && { scale: between(0.8, 1.2) }),
        },
      ]),
    );
    const [before, after] = roundTrip(name, { animation_length: length, bones }, { rig: 'bedrock' });
    for (const [index, { time, bones: pose }] of before.entries()) {
      for (const [limb, [, pivot]] of Object.entries(BEDROCK).slice(2)) {
        for (const offset of [
          [0, 0, 0],
          [0, 10, 0],
          [4, 0, 4],
        ]) {
          const point = pivot.map((value, axis) => value + offset[axis]);
          const was = inWorld(BEDROCK, pose, limb, point);
          const is = inWorld(
            movesRig(name),
            after[index].bones,
            limb.replace(/[A-Z]/, (c) => `_${c.toLowerCase()}`),
            point,
          );
          const error = Math.hypot(...was.map((value, axis) => value - is[axis]));
          assert.ok(error <= 0.1, `seed ${seed}: ${limb} is off by ${error} pixels at ${time} s`);
        }
      }
    }
  }
});

test('a head that is relative to the entity keeps facing its way', () => {
  const bones = {
    waist: { rotation: [20, 0, 10] },
    body: { rotation: [0, 'q.anim_time * 60', 0] },
    head: { relative_to: { rotation: 'entity' }, rotation: [0, 90, 0] },
  };
  const [, after] = roundTrip('look', { animation_length: 1, bones }, { rig: 'bedrock' });
  for (const { bones: pose } of after) {
    const [neck, nose] = [
      [0, 0, 0],
      [0, 0, -10],
    ].map((point) => inWorld(movesRig('look'), pose, 'head', point));
    assert.ok(Math.hypot(nose[0] - neck[0] + 10, nose[1] - neck[1], nose[2] - neck[2]) < 0.05);
  }
});
