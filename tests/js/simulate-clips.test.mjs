// Animations in a run: their clocks, their timelines, and the blended pose.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { engine, near, sources } from './helpers.mjs';
import { client, pack, seen, server } from './packs.mjs';

const ticksOf = (clip, ticks, steps, animate) =>
  server({ clips: { t: clip }, animate }, ticks, steps)
    .events.filter(({ kind }) => kind === 'command')
    .map(({ tick }) => tick);
const at = (time, more) => ({ timeline: { [time]: '/say now' }, ...more });
const posed = (channel, value, more) => ({ loop: true, ...more, bones: { a: { [channel]: value } } });
const poseOf = (channel, ...run) => client(...run).pose.a[channel];
/** What a clip's clock shows after each of some numbers of ticks; 0 while it adds no pose. */
const clockAt = (clip, ...ticks) =>
  ticks.map((count) => poseOf('position', { clips: { t: posed('position', ['q.anim_time', 0, 0], clip) } }, count)[0]);

test('the first update is at one tick, and the clock is exact however long it runs', () => {
  assert.deepEqual(clockAt({}, 1, 40, 60, 20001), [0.05, 2, 3, 1000.05]);
  assert.deepEqual(
    [2, 3, 100.05].map((time) => ticksOf(at(time), 2100)),
    [[40], [60], [2001]],
  );
});

test('past its end a one-shot lets go, a hold stays, and a loop wraps only beyond its length', () => {
  assert.deepEqual(clockAt({ loop: false, animation_length: 1 }, 20, 21, 60), [1, 0, 0]);
  assert.deepEqual(clockAt({ loop: 'hold_on_last_frame', animation_length: 1 }, 20, 21, 60), [1, 1, 1]);
  assert.deepEqual(clockAt({ animation_length: 1 }, 20, 21, 40, 41), [1, 0.05, 1, 0.05]);
});

test('anim_time_update is the new clock, also inside a state', () => {
  const keys = { 0: [0, 0, 0], 4: [8, 0, 0] };
  const fast = posed('position', keys, { loop: false, anim_time_update: 'q.anim_time + 2 * q.delta_time' });
  near(poseOf('position', { clips: { fast }, states: { default: { animations: ['fast'] } } }, 20)[0], 4);
  assert.deepEqual(clockAt({ anim_time_update: '8' }, 1, 2, 30), [8, 8, 8]);
  assert.deepEqual(
    clockAt({ anim_time_update: 'q.anim_time - q.delta_time', animation_length: 1 }, 1, 21),
    [0.95, 0.95],
  );
});

test('the default length is the last key or event, sounds and particles included', () => {
  const ends = (clip) => {
    const states = { default: { animations: ['t'], transitions: [{ done: 'q.all_animations_finished' }] }, done: {} };
    return client({ clips: { t: clip }, states }, 30).events.at(-1).tick - 1;
  };
  const effect = { 0.5: { effect: 'e' } };
  const clips = [{ timeline: { 0.25: 'v.a = 1;' } }, { sound_effects: effect }, { particle_effects: effect }, {}];
  assert.deepEqual(clips.map(ends), [5, 10, 10, 1]);
});

test('with no length a timeline fires once, even in a loop', () => {
  assert.deepEqual([ticksOf(at(0), 9), ticksOf(at(0, { loop: true }), 9)], [[1], [1]]);
});

test('a weight pauses the clock only at exactly 0, and never restarts a one-shot', () => {
  const under = (weight) =>
    ticksOf(
      at(0.5),
      60,
      ['q.health=1', `q.health=${weight}@6`, 'q.health=1@21', 'q.health=0@40', 'q.health=1@42'],
      [{ t: 'q.health' }],
    );
  assert.deepEqual([0, 0.0001, -1].map(under), [[25], [10], [10]]);
  assert.deepEqual(ticksOf(at(0.5, { blend_weight: 0 }), 20), [10]);
});

test('a start delay uses up the tick, passes on its remainder, and shows no pose', () => {
  assert.deepEqual(clockAt({ start_delay: 0.12 }, 2, 3, 4), [0, 0.03, 0.08]);
  assert.deepEqual(clockAt({ start_delay: 0.1 }, 1, 2, 3), [0, 0.05, 0.1]);
  assert.deepEqual(poseOf('scale', { clips: { t: posed('scale', 2, { start_delay: 1 }) } }, 5), [1, 1, 1]);
});

test('a start delay is evaluated once for each start', () => {
  const t = at(0, { start_delay: 'v.n = (v.n ?? 0) + 0.25; return v.n;' });
  const states = { default: { animations: ['t'], transitions: [{ default: 'q.all_animations_finished' }] } };
  assert.deepEqual(seen(server({ clips: { t }, states }, 30), 'command'), ['5 /say now', '15 /say now', '30 /say now']);
});

test('a loop delay is evaluated after each lap, holds the last frame, and is only for loops', () => {
  const growing = 'v.n = (v.n ?? 0) + 0.25; return v.n;';
  assert.deepEqual(ticksOf(at(0, { loop: true, animation_length: 0.5, loop_delay: growing }), 40), [1, 16, 36]);
  assert.deepEqual(clockAt({ animation_length: 0.5, loop_delay: 0.25 }, 10, 15, 16), [0.5, 0.5, 0.05]);
  assert.deepEqual(ticksOf(at(0, { animation_length: 0.5, loop_delay: 0.25 }), 40), [1]);
});

test('entries fire by time whatever their order, and ties in file order', () => {
  const timeline = {
    0.6: '/say c',
    '0.0': ['/say a1', '/say a2'],
    0.32: '/say b2',
    0.31: '/say b1',
    '0.00': '/say a3',
  };
  assert.deepEqual(seen(server({ clips: { t: { animation_length: 1, timeline } } }, 60), 'command'), [
    '1 /say a1',
    '1 /say a2',
    '1 /say a3',
    '7 /say b1',
    '7 /say b2',
    '12 /say c',
  ]);
});

test('time 0 fires on every lap, also of a loop that lasts one tick', () => {
  assert.deepEqual(ticksOf(at(0, { loop: true, animation_length: 0.5 }), 25), [1, 11, 21]);
  assert.deepEqual(ticksOf(at(0, { loop: true, animation_length: 0.05 }), 4), [1, 2, 3, 4]);
});

test('a wrap loses the entries before the end, and whole laps, and the trace says so', () => {
  const trace = server({ clips: { t: at(0.12, { loop: true }) } }, 12);
  assert.deepEqual(
    trace.events.map(({ tick, kind }) => `${tick} ${kind}`),
    ['3 skipped', '5 skipped', '8 skipped', '10 skipped', '12 command'],
  );
  assert.deepEqual(
    ticksOf(at(0, { loop: true, animation_length: 1, anim_time_update: 'q.anim_time + 3.5' }), 2),
    [1, 2],
  );
});

test('an entry at the end of a one-shot or a hold fires, and one past it never does', () => {
  for (const loop of [false, 'hold_on_last_frame'])
    assert.deepEqual(ticksOf(at(0.52, { loop, animation_length: 0.52 }), 30), [11]);
  for (const loop of [false, true, 'hold_on_last_frame'])
    assert.deepEqual(ticksOf(at(0.53, { loop, animation_length: 0.52 }), 30), []);
});

test('a clock that goes back fires nothing, and passes its entries again later', () => {
  const steps = ['q.health=0.6@2', 'q.health=0.2@4', 'q.health=0.7@6'];
  assert.deepEqual(ticksOf(at(0.5, { animation_length: 1, anim_time_update: 'q.health' }), 9, steps), [2, 6]);
});

test('a loop that follows a distance fires once for each lap of it', () => {
  const walk = at(0.5, { loop: true, animation_length: 1, anim_time_update: 'q.modified_distance_moved' });
  const steps = [0.6, 1.2, 1.6, 1.7, 2.6].map((distance, i) => `q.modified_distance_moved=${distance}@${i * 2 + 1}`);
  assert.deepEqual(ticksOf(walk, 12, steps), [1, 5, 9]);
});

test('leaving a state drops its entries, unless it still fades', () => {
  const fired = (blend_transition) => {
    const states = { default: { animations: ['t'], blend_transition, transitions: [{ off: 'q.is_baby' }] }, off: {} };
    return seen(server({ clips: { t: at(0.5) }, states }, 20, ['q.is_baby=1@8']), 'command');
  };
  assert.deepEqual([0, 0.1, 0.25].map(fired), [[], [], ['10 /say now']]);
});

test('an update goes through bones, particles, sounds and the timeline', () => {
  const t = posed('position', ['v.x ?? 0', 0, 0], {
    animation_length: 1,
    timeline: { 0.01: ['v.y = 2;', 'v.x = v.y + 1;'] },
    sound_effects: { 0.02: { effect: 's' } },
    particle_effects: { 0.03: { effect: 'p' } },
  });
  assert.deepEqual(
    client({ clips: { t } }, 1).events.map(({ kind }) => kind),
    ['particle', 'sound', 'molang', 'molang'],
  );
  assert.deepEqual(
    [1, 2].map((ticks) => poseOf('position', { clips: { t } }, ticks)[0]),
    [0, 3],
  );
});

test('only the server runs commands and events, and a block of Molang may span entries', () => {
  const timeline = { 0: ['/say hi', '@s demo:hi', '1 ? {', 'v.x = 4;', '};'] };
  const trace = client({ clips: { t: posed('position', ['v.x ?? 0', 0, 0], { timeline }) } }, 2);
  assert.deepEqual(
    [trace.events.map(({ kind }) => kind), trace.pose.a.position[0]],
    [['skipped', 'skipped', 'molang'], 4],
  );
});

test('a stray semicolon stays in a command or an event, and a command without its slash does not run', () => {
  const timeline = { 0: ['/say hi;', '@s demo:hi;', 'say ho'] };
  const trace = server({ clips: { t: { timeline } }, body: { events: { 'demo:hi': {} } } }, 1);
  assert.deepEqual(seen(trace, 'command', 'skipped'), ['1 /say hi;', '1 demo:hi;']);
  assert.ok(trace.diagnostics.some(({ severity }) => severity === 'error'));
});

test('off screen nothing is updated, unless the entity asks for its effects or for everything', () => {
  const t = posed('position', ['q.anim_time', 0, 0], { animation_length: 9, sound_effects: { 0.5: { effect: 's' } } });
  const outcome = (scripts) => {
    const trace = client({ clips: { t }, scripts }, 20, ['offscreen=1@6']);
    return [trace.pose.a.position[0], trace.events.length];
  };
  assert.deepEqual(
    [{}, { should_update_effects_offscreen: '1' }, { should_update_bones_and_effects_offscreen: true }].map(outcome),
    [
      [0.25, 0],
      [0.25, 1],
      [1, 1],
    ],
  );
});

test('positions and rotations add up from rest on each tick, under any weight', () => {
  const clips = { lift: posed('position', [0, 0.5, 0]), turn: posed('rotation', [10, 20, 30], { blend_weight: 0.5 }) };
  const trace = client({ clips, animate: [{ lift: 6 }, { turn: 4 }, { turn: -1 }] }, 7);
  assert.deepEqual(
    [trace.pose.a, trace.diagnostics],
    [{ position: [0, 3, 0], rotation: [15, 30, 45], scale: [1, 1, 1] }, []],
  );
  const nested = { clips, states: { default: { animations: [{ lift: 6 }] } }, animate: [{ main: 0.5 }] };
  assert.equal(poseOf('position', nested, 1)[1], 1.5);
});

test('scales multiply, each from 1 by its weight', () => {
  const clips = { two: posed('scale', 2), three: posed('scale', [3, 1, 0]) };
  assert.deepEqual(poseOf('scale', { clips, animate: ['two', { three: 0.5 }] }, 2), [4, 2, 1]);
});

test('override_previous_animation clears all channels of the bones that it moves, at any weight', () => {
  const base = { loop: true, bones: { a: { rotation: [30, 0, 0], scale: 2 }, b: { rotation: [5, 0, 0] } } };
  const bones = { a: { rotation: [10, 0, 0] }, b: { position: [0, 0, 0], scale: 1 } };
  const clips = { base, top: { loop: true, override_previous_animation: true, bones } };
  const after = (...animate) => {
    const { a, b } = client({ clips, animate }, 2).pose;
    return [a.rotation[0], a.scale[0], b.rotation[0]];
  };
  assert.deepEqual(
    [after('base', 'top'), after('top', 'base'), after('base', { top: 0.1 })],
    [
      [10, 1, 5],
      [40, 2, 5],
      [1, 1, 5],
    ],
  );
});

test('"this" is the value so far, with the pivot and the rotation of the geometry', () => {
  const clips = { base: posed('rotation', [30, 40, 0]), set: posed('rotation', '5 - this') };
  assert.deepEqual(poseOf('rotation', { clips }, 2), [5, 5, 5]);
  const bones = [
    { name: 'a', pivot: [-2, 8, 7], rotation: [90, 0, 0] },
    { name: 'b', parent: 'a', pivot: [1, 10, 7] },
  ];
  const own = { position: { 0: ['this', 'this', 'this'], 9: ['this', 'this', 'this'] }, rotation: ['this', 0, 0] };
  const { a, b } = client({ clips: { t: { loop: true, bones: { a: own, b: own } } }, bones }, 1).pose;
  assert.deepEqual(
    [a.position, a.rotation, b.position],
    [
      [-2, -16, 7],
      [90, 0, 0],
      [3, 2, 0],
    ],
  );
});

test('keyframes are those of sample', () => {
  const x = (keys, ticks) =>
    poseOf('position', { clips: { t: posed('position', keys, { animation_length: 9 }) } }, ticks)[0];
  const jump = { 0: 0, 1: { pre: [4], post: 10 }, 2: 20 };
  const smooth = (value) => ({ post: [value, 0, 0], lerp_mode: 'catmullrom' });
  assert.deepEqual([x(jump, 10), x(jump, 30), x({ 0: 4, 1: smooth(8), 2: smooth(8) }, 10)], [2, 15, 2]);
  assert.equal(x({ 0: smooth(0), 1: smooth(8), 2: smooth(0) }, 10), 4.5);
  assert.equal(x({ 0: 'q.key_frame_lerp_time', 2: 'q.key_frame_lerp_time' }, 10), 0.25);
});

test('bones are one in any letter case, those that the geometry lacks are ignored, and a relative one is pointed out', () => {
  const bones = { A: { position: 1, relative_to: { rotation: 'entity' } }, tail: { position: 1 } };
  const { pose, notices } = client({ clips: { one: posed('position', 1), two: { loop: true, bones } } }, 1);
  assert.deepEqual(
    [Object.keys(pose), pose.a.position, notices.map(({ kind }) => kind)],
    [['a'], [2, 2, 2], ['relative']],
  );
});

/** The x of a rotation, some ticks after a state at `from` was left for one at `to`. */
function fading(left, from, to, ticks, steps = []) {
  const clips = {
    from: posed('rotation', [from, 0, 0]),
    to: posed('rotation', [to, 0, 0]),
    base: posed('rotation', [1000, 0, 0]),
  };
  const states = {
    default: { animations: ['from'], transitions: [{ next: 'q.life_time > 0.5' }], ...left },
    next: { animations: ['to'], blend_transition: 2, transitions: [{ last: 'q.is_baby' }] },
    last: {},
  };
  return ticks.map(
    (count) => poseOf('rotation', { clips, states, animate: ['base', 'main'] }, 10 + count, steps)[0] - 1000,
  );
}

test('a cross-fade belongs to the state that is left, by number or by curve', () => {
  near(fading({ blend_transition: 1 }, 10, 20, [0, 5, 10, 20, 30]), [10, 12.5, 15, 20, 20]);
  near(fading({}, 10, 20, [1]), [20]);
  near(fading({ blend_transition: { 1: 0.5, 0.5: 0.8 } }, 10, 20, [5, 15, 19, 20]), [11, 13.5, 14.7, 20], 1e-3);
});

test('a second transition drops the first fade', () => {
  near(fading({ blend_transition: 1 }, 100, 20, [14], ['q.is_baby=1@15']), [15]);
});

test('the shortest path turns the short way, and a half turn goes negative', () => {
  const short = { blend_transition: 1, blend_via_shortest_path: true };
  near(fading(short, 170, -170, [5, 20]), [175, -170]);
  near(fading({ blend_transition: 1 }, 170, -170, [5]), [85]);
  near(fading(short, 0, 180, [10]), [-90]);
});

test("a model's bone is found in the pose whatever its letter case, and by no other name", () => {
  const clips = { wave: { bones: { right_Arm: { rotation: [1, 0, 0] } } } };
  const simulation = engine.open(sources(pack('client', { clips, bones: [{ name: 'right_arm' }] }))).simulate();
  assert.deepEqual([simulation.findBone('RIGHT_ARM'), simulation.findBone('rightArm')], ['right_Arm', undefined]);
});
