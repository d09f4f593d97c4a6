// The pose of a Moves pack. Each clip here holds its bones at one angle, so that its share can be read off.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { near } from './helpers.mjs';
import { defaults, file, group, play, playable, sequence, stepsOf, swing } from './moves.mjs';

const BONES = ['body', 'head', 'right_arm', 'left_arm', 'right_leg'];
const held = (angles, length = 9) => ({
  loop: true,
  animation_length: length,
  bones: Object.fromEntries(Object.entries(angles).map(([bone, x]) => [bone, { rotation: [x, 0, 0] }])),
});
const all = (x) => held(Object.fromEntries(BONES.map((bone) => [bone, x])));
const CLIPS = {
  walk: all(10),
  hop: all(1000),
  hit: held({ right_arm: 100 }),
  both: held({ right_arm: 20, left_arm: -20 }),
  over: all(1),
  ramp: swing(4),
};
const WALK = { walking: { directions: { forward: 'walk' } } };

const poseOf = (compat, script, ticks = 20, clips = {}) =>
  play(compat, script, ticks, { ...CLIPS, ...clips }).trace().pose;
const angles = (...given) => BONES.map((bone) => poseOf(...given)[bone]?.rotation[0] ?? 0);
const swung = (settings, more = '') =>
  angles(defaults({ ...WALK, attack: { clip: 'hit', ...settings } }), `forward=1, attack@1, ${more}`);
const clipsOf = (simulation) => simulation.playing().filter(({ kind }) => kind === 'clip');

test('idle fades out as the walk fades in', () => {
  const compat = defaults({ ...WALK, idle: 'hit' });
  near(
    [angles(compat, '')[2], ...[12, 20].map((ticks) => angles(compat, 'forward=1@11', ticks)[2])],
    [100, 55, 10],
    0.1,
  );
});

test('the walk cycles by its stride, up to its limit, and can be reversed', () => {
  const time = (more, script, forward = 'ramp') =>
    clipsOf(play(defaults({ walking: { directions: { forward }, ...more } }), `forward=1, ${script}`, 10, CLIPS))[0]
      .time / 4;
  near(
    [time({}, ''), time({}, 'is_sprinting=1'), time({}, 'is_sneaking=1'), time({ max_cycles_per_second: 0.5 }, '')],
    [0.625, 0.79167, 0.375, 0.25],
  );
  near(
    [time({ stride_blocks_per_cycle: 2 }, 'speed=0.02'), time({}, '', { clip: 'ramp', reverse: true })],
    [0.1, 0.375],
  );
});

test('the size of the steps follows the speed', () => {
  const compat = defaults({ walking: { ...WALK.walking, amplitude_reference_speed: 0.2, max_amplitude: 1.2 } });
  near(
    [0.1, 0.2, 0.3].map((speed) => angles(compat, `forward=1, speed=${speed}`)[4]),
    [5, 10, 12],
  );
});

test('locomotion_influence holds the walk back on the arms alone', () => {
  near(swung({}), [10, 10, 110, 10, 10]);
  near(swung({ locomotion_influence: 0 }), [10, 10, 100, 0, 10]);
  near(swung({ locomotion_influence: { walk: 50, sprint: 0.2 } }), [10, 10, 105, 5, 10]);
  near(swung({ locomotion_influence: { walk: 50, sprint: 0.2 } }, 'is_sprinting=1'), [10, 10, 102, 2, 10]);
  near(swung({ locomotion_influence: { walk: 0.1, hand_only: true } }), [10, 10, 101, 10, 10]);
  near(
    angles(
      defaults({ jump: { right: 'hop' }, attack: { clip: 'hit', locomotion_influence: { jump: 0.1 } } }),
      'jump@1, attack@1',
      8,
    ),
    [1000, 1000, 200, 100, 1000],
  );
});

test('without any influence, the arms follow the action only', () => {
  const standing = (locomotion_influence) =>
    angles(defaults({ idle: 'walk', attack: { clip: 'hit', locomotion_influence } }), 'attack@1');
  near(standing(1), [10, 10, 110, 10, 10]);
  near(standing(0), [10, 10, 100, 0, 10]);
});

test('each action has its own default, and that of cold covers the whole body', () => {
  near(angles(defaults({ ...WALK, mining: 'hit' }), 'forward=1, is_mining=1').slice(2, 4), [101.5, 1.5]);
  near(angles(defaults({ ...WALK, pose: 'hit' }), 'forward=1').slice(2, 4), [106.5, 6.5]);
  near(
    angles(defaults({ ...WALK, cold: { clip: 'hit', locomotion_influence: 0.5 } }), 'forward=1, freezing=1'),
    [5, 5, 105, 5, 5],
  );
});

test('a hold with both hands keeps the walk, and a landing, off the arms', () => {
  near(swung({ clip: 'both' }), [10, 10, 20, -20, 10]);
  near(
    angles(defaults({ ...WALK, attack: 'almost' }), 'forward=1, attack@1', 20, {
      almost: held({ right_arm: 90, left_arm: 19 }),
    }),
    [10, 10, 100, 29, 10],
  );
  near(angles(defaults({ ...WALK, pose: 'both', attack: 'hit' }), 'forward=1, attack@10'), [10, 10, 100, -20, 10]);
  near(
    angles(
      defaults({ run_stop: { to_idle: 'walk', additive: true }, pose: 'both' }),
      'forward=1, is_sprinting=1, forward=0@10',
    ),
    [10, 10, 20, -20, 10],
  );
  near(angles(defaults({ landing: { light: 'walk' }, pose: 'both' }), 'jump@1'), [10, 10, 20, -20, 10]);
});

test('base_pose_retain keeps a share of each bone, and swaps its sides for a left arm', () => {
  const base_pose_retain = { right_arm: 0, left_arm: 1, body: 0.35, head: 0.7 };
  near(swung({ base_pose_retain }), [3.5, 7, 100, 10, 10]);
  near(swung({ base_pose_retain }, 'main_arm=left'), [3.5, 7, 110, 0, 10]);
  near(swung({ base_pose_retain: { waist: 0.5, head: 1 } }), [5, 10, 105, 5, 10]);
});

test('an action takes the place of the pose that is held', () => {
  near(angles(defaults({ pose: 'both', attack: 'hit' }), 'attack@10').slice(2, 4), [100, -20]);
});

test('base_pose_retain keeps its share of the pose that is held', () => {
  const attack = { clip: 'hit', base_pose_retain: { right_arm: 0.5, left_arm: 1 } };
  near(angles(defaults({ pose: 'both', attack }), 'attack@10').slice(2, 4), [110, -20]);
});

test('a timed pose fades out, also beside an item idle', () => {
  const compat = group('TORCH', { pose: { clip: 'hit', pose_duration: 1 }, idle: 'over' });
  near(angles(compat, 'main_hand=torch', 22)[2], 34, 0.1);
});

test("a biome's event lies under a swing", () => {
  const biome = { event: 'walk', min_interval_seconds: 0.25, max_interval_seconds: 0.25 };
  near(angles(defaults({ biome, attack: 'hit' }), 'attack@1'), [10, 10, 100, 10, 10]);
});

test('a landing gives way to the next jump, and a run_start ends with its sprint', () => {
  near(angles(defaults({ jump: { right: 'hop' }, landing: { light: 'walk' } }), 'jump@1, jump@14')[0], 1000);
  near(angles(defaults({ ...WALK, run_start: 'hop' }), 'forward=1, is_sprinting=1, is_sprinting=0@5')[0], 10);
});

test('a tuck keeps its last pose in the water', () => {
  const compat = defaults({ water_dive: { air: 'over', sneak_air: 'ramp' } });
  const angle = (ticks) => angles(compat, 'fall 8 water@1, is_sneaking=1@2', ticks)[2];
  near([angle(20), angle(30)], [-15.75, -15.75]);
});

test('blending ramps the weight, while its condition holds', () => {
  const weight = (more, ticks) =>
    angles(
      defaults({ pose: { clip: 'hit', blending: { from: 0.2, to: 0.6 }, blending_progression: 1, ...more } }),
      '',
      ticks,
    )[2];
  near(
    [
      weight({}, 10),
      weight({}, 30),
      weight({ blending_condition: 'is_sneaking' }, 30),
      weight({ blending_modifier: 0.5 }, 30),
    ],
    [40, 60, 20, 30],
    0.1,
  );
});

test('the timers speed a clock up, and hold it', () => {
  const angle = (more, script = '') =>
    angles(defaults({ attack: { clip: 'ramp', ...more } }), `attack@1, ${script}`)[2];
  near(
    [angle({}), angle({ timer_modifier: 1.5 }), angle({ timer_modifier: 'nothing' }), angle({ timer_modifier: '-1' })],
    [-22.5, -33.75, -22.5, 0],
  );
  near(angle({ timer_condition: '!is_sneaking' }, 'is_sneaking=1@11'), -11.25);
});

test('overlays add, override or take a bone over, and match only bones of one word', () => {
  const overlaid = (overlay) => swung({ overlays: [{ clip: 'over', ...overlay }] });
  near(overlaid({}), [11, 11, 111, 11, 11]);
  near(overlaid({ mode: 'override', bones: ['head', 'right_arm'] }), [10, 1, 110, 10, 10]);
  near(overlaid({ bones: ['right_arm'] }), [10, 10, 110, 10, 10]);
  const clips = {
    hit: { animation_length: 9, bones: { head: { position: [5, 0, 0] } } },
    over: held({ head: 1, right_item: 1 }),
  };
  const pose = (mode) =>
    poseOf(defaults({ attack: { clip: 'hit', overlays: [{ clip: 'over', mode }] } }), 'attack@1', 20, clips);
  near(
    [
      pose('override').head.position[0],
      pose('exclusive').head.position[0],
      pose('additive').right_item?.rotation[0] ?? 0,
    ],
    [5, 0, 0],
  );
});

test('the overlays of the standing idle spare the items too', () => {
  const pose = poseOf(defaults({ idle: { clip: 'hit', overlays: [{ clip: 'over' }] } }), '', 20, {
    over: held({ head: 1, right_item: 1 }),
  });
  near([pose.head.rotation[0], pose.right_item?.rotation[0] ?? 0], [1, 0]);
});

test('waist_blend plays on the waist alone, and a held item can damp the fence pose', () => {
  const pose = poseOf(defaults({ pose: { clip: 'hit', waist_blend: 'bend' } }), '', 20, {
    bend: held({ waist: 7, head: 7 }),
  });
  near([pose.waist.rotation[0], pose.head?.rotation[0] ?? 0], [7, 0]);
  near(angles(defaults({ fence: 'walk', pose: { clip: 'hit', fence_balance_influence: 40 } }), 'is_on_fence=1')[0], 4);
});

test('a phase keeps its share of the walk, and can leave the legs to it', () => {
  const phase = (idle, more) =>
    angles(
      { ...defaults(WALK), ...sequence('BOW', 'bow', { idle: { clip: 'pose', ...idle } }, more) },
      'main_hand=bow, forward=1',
      20,
      { pose: held({ right_arm: 100, right_leg: 50 }) },
    );
  near(phase({}), [10, 10, 101.5, 1.5, 51.5]);
  near(phase({ locomotion_retain: 0.5 }, { legs_locomotion_retain: 1 }), [10, 10, 105, 5, 60]);
  near(phase({}, { defaults: { moving_legs_influence: 0 } })[4], 10);
});

test('a charge is stretched over its ticks, and the hold starts on the last frame with no dip', () => {
  const compat = sequence(
    'BOW',
    'bow',
    { charge: 'ramp', hold: { clip: 'ramp', hold_last_frame: true } },
    { charge_ticks: 10 },
  );
  near(
    [5, 10, 11, 12, 13, 30].map((ticks) => angles(compat, 'main_hand=bow, is_using_item=1', ticks)[2]),
    [-45, -90, -90, -90, -90, -90],
    0.01,
  );
});

test('the arm never dips between two phases, or two stages of a crossbow, that hold it alike', () => {
  const clips = { up: held({ right_arm: 100 }, 0.5) };
  const shears = sequence('SHEARS', 'shears', {
    equip: 'up',
    idle: { clip: 'up', transition_seconds: 0.3 },
    use: 'up',
  });
  const crossbow = group('CROSSBOW', { crossbow: { idle: 'up', charge: 'up', charged: 'up', shoot: 'up' } });
  for (const [compat, script] of [
    [shears, 'main_hand=shears, use@25'],
    [crossbow, 'main_hand=crossbow, is_using_item=1@10, is_using_item=0@36, use@45'],
  ]) {
    const steps = stepsOf(script);
    const simulation = playable(compat, clips).simulate();
    for (let tick = 1; tick < 62; tick++) {
      simulation.run(
        tick,
        steps.filter((step) => step.tick === tick),
      );
      if (tick > 4) near(simulation.trace().pose.right_arm.rotation[0], 100, 0.1);
    }
  }
});

test('transition_seconds is the fade, and over_idle plays on the last frame of the idle', () => {
  const compat = (use) => sequence('SHEARS', 'shears', { idle: 'ramp', use: { clip: 'hit', ...use } });
  const angle = (use, ticks) => angles(compat(use), 'main_hand=shears, use@1', ticks)[2];
  near(
    [angle({ transition_seconds: 0.5 }, 5), angle({ transition_seconds: 0 }, 1), angle({ over_idle: true }, 20)],
    [50, 100, 10],
    0.1,
  );
});

test('a jump waits at the pose that is nearest to its contact', () => {
  const arm = (jump) =>
    angles(defaults({ jump: { right: 'arc', ...jump } }), 'jump@1', 10, {
      arc: swing(0.3),
      touch: held({ right_arm: -30 }),
    })[2];
  near(
    [arm({}), arm({ landing: 'touch' }), arm({ landing: 'touch', landing_before_seconds: 0.05 })],
    [-90, -30, -15],
    0.01,
  );
});

test('an additive landing grows with the fall', () => {
  const squash = (blocks) =>
    angles(defaults({ idle: 'over', landing: { light: 'walk', additive: true } }), `fall ${blocks}@1`, 30)[0];
  near([squash(1), squash(5), squash(9)], [3, 11, 11]);
});

test('the body turns as the root of its step does, or else evenly', () => {
  const legs = held({ left_leg: 1, right_leg: 1 }, 1);
  const late = { ...legs, bones: { ...legs.bones, root: { rotation: { 0.5: [0, 0, 0], 1: [0, 45, 0] } } } };
  const compat = defaults({ turn_in_place: { enabled: true, left: 'step', right: 'step', look_idle_seconds: 0 } });
  const yaw = (step, ticks) =>
    play(compat, 'head_yaw=80', ticks, { step: { ...step, loop: false } }).movesState().values.body_yaw;
  near([yaw(legs, 12), yaw(late, 12), yaw(late, 17), yaw(legs, 30)], [40, 0, 40, 80], 0.1);
});

test('timers work on the actions that read them, and on no other', () => {
  const time = (action, script) =>
    clipsOf(play(defaults({ [action]: { clip: 'ramp', timer_modifier: 2 } }), script, 10, CLIPS))[0].time;
  near(
    [
      time('idle', ''),
      time('pose', ''),
      time('fence', 'is_on_fence=1'),
      time('hand_in', 'equip'),
      time('mining', 'is_mining=1'),
    ],
    [1, 1, 1, 1, 1],
  );
  near([time('interact', 'interact'), time('nausea', 'effects=nausea')], [0.5, 0.5]);
});

test('a climb follows the height gained', () => {
  const time = (more, key) =>
    clipsOf(
      play(defaults({ climbing: { clip: 'ramp', timer_scale: 2, ...more } }), `is_climbing=1, ${key}=1`, 10, CLIPS),
    )[0].time;
  const delta = { timer_effect: 'vertical_delta' };
  near(
    [time({}, 'up'), time({}, 'down'), time({}, 'left'), time(delta, 'up'), time(delta, 'down')],
    [1, 1, 0, 2.352, 1.648],
  );
});

test('a biome can cover the upper body alone', () => {
  near(angles(defaults({ biome: { pose: 'walk', pose_layer: 'upper_body' } }), ''), [10, 10, 10, 10, 0]);
});

test('only the music and the map are mirrored for a left arm', () => {
  const lean = { loop: true, animation_length: 9, bones: { right_arm: { rotation: [1, 2, 3], position: [4, 5, 6] } } };
  const left = (animations, script) => poseOf(defaults(animations), `main_arm=left, ${script}`, 40, { lean });
  for (const pose of [
    left({ music_listening: { loop: 'lean' } }, 'jukebox_distance=1'),
    left({ map_view: 'lean' }, 'main_hand=filled_map, head_pitch=60'),
  ]) {
    near([...pose.left_arm.rotation, ...pose.left_arm.position], [1, -2, -3, -4, 5, 6]);
  }
  near(left({ attack: 'lean' }, 'attack@1').right_arm.rotation, [1, 2, 3]);
});

test('a face plays, and the root of the clip named idle turns about the hips', () => {
  const clips = { idle: { loop: true, face: 'calm', bones: { root: { rotation: [90, 0, 0] } } } };
  const pose = poseOf(defaults({ idle: 'idle' }), '', 20, clips);
  near([...pose.root.position, pose.face_calm.position[1]], [0, 12, 12, 1]);
  assert.deepEqual(clipsOf(play(file({}), '', 5)), []);
});
