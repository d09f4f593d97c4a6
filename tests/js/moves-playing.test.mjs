import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { load } from 'rigsmith';
import { engine, folder, ROOT, rigsmith, sources } from './helpers.mjs';
import { CAMERA, defaults, dice, file, group, item, open, pack, play, sequence, started, swing } from './moves.mjs';
import { SCENES } from './moves-scenes.mjs';

const legs = swing(0.5, { bones: { left_leg: { rotation: [1, 0, 0] }, right_leg: { rotation: [1, 0, 0] } } });
const CLIPS = { legs_l: legs, legs_r: legs, hit_left: swing() };
const runs = SCENES.map(([, compat, script]) => play(compat, script, 70, CLIPS));
const eventsOf = (simulation, kind) => simulation.events().filter((event) => event.kind === kind);

for (const [index, [name, , , clips]] of SCENES.entries()) test(name, () => assert.equal(started(runs[index]), clips));

test('some scene plays every action and phase of the table of keys, and every clip that each names', () => {
  const { keys } = engine.movesReference();
  const played = new Set(
    runs.flatMap((run) => eventsOf(run, 'clip')).flatMap(({ action, key }) => [action, `${action}.${key}`]),
  );
  // Three names for the riding rules, and two for those of biomes, are each one action.
  const actions = keys.animations.members.map((id) => keys[id]).filter(({ type, like }) => type !== 'list' || !like);
  const wanted = [...actions, keys.better_combat, keys.emotes].flatMap((action) => {
    const members = (action.type === 'list' ? keys[action.members[0]] : action).members.map((id) => keys[id]);
    // The one clip of turn_in_place belongs to a mode that the mod's manual does not have.
    const own = members.filter(({ type, shared, name }) => type === 'clip' && !shared && name !== 'clip');
    return [action.name, ...own.map(({ name }) => `${action.name}.${name}`)];
  });
  assert.ok(wanted.length > 100);
  assert.deepEqual(
    wanted.filter((name) => !played.has(name)),
    [],
  );
  const behaviors = SCENES.flatMap(([, compat]) =>
    Object.values(compat.item_groups ?? {}).map((own) => own.sequence?.behavior),
  );
  assert.deepEqual(
    keys.behavior.choices.filter((behavior) => !behaviors.includes(behavior)),
    [],
  );
});

test('idle events are random, repeatable, and never the same twice in a row', () => {
  const compat = defaults({
    idle_events: { variants: ['a', 'b', 'c'], min_interval_seconds: 1, max_interval_seconds: 3 },
  });
  const [first, again, other] = [1, 1, 2].map((seed) => eventsOf(play(compat, '', 3000, {}, { seed }), 'clip'));
  assert.deepEqual(first, again);
  assert.notDeepEqual(first, other);
  assert.equal(new Set(first.map(({ text }) => text)).size, 3);
  for (const [i, { text, tick }] of first.entries()) {
    const wait = tick - (i ? first[i - 1].tick + 9 : 0);
    assert.ok(text !== first[i - 1]?.text && wait >= 20 && wait <= 60, `${text}@${tick}`);
  }
});

test('the trace says why something plays nothing, or stops', () => {
  const compat = defaults(
    { attack: 'hit', jump: { right: 'gone' }, hand_in: { clip: 'hit', timer_modifier: 'a ? 1 : 2' } },
    { emotes: { entries: [{ id: 'wave', animation: 'hi' }] } },
  );
  const run = play(
    compat,
    'attack@1, attack@3, emote wave@15, forward=1@17, emote wave@18, jump@20, jump@21, equip@40',
    60,
    { gone: undefined },
  );
  assert.deepEqual(
    run.events().flatMap(({ kind, tick, text, why }) => (kind === 'clip' ? [] : [`${tick} ${text}: ${why}`])),
    [
      '3 click ignored: 20% of the swing played, 50% needed',
      '17 nothing plays: the forward key is held, and no clip is bound to walking.forward',
      '17 hi: the player is moving',
      '18 emote dropped: the player is moving',
      '20 nothing plays: no animation file that loads defines "gone"',
      '21 jump ignored: the player is in the air',
      '40 timer_modifier: its expression fails, so it takes its default',
    ],
  );
  assert.ok(eventsOf(run, 'clip').every(({ file, line }) => file.endsWith('compat/main.json') && line > 1));
});

test('moving cancels an idle event, and leaving a biome its event', () => {
  const soon = { min_interval_seconds: 1, max_interval_seconds: 1 };
  const stops = (animations, script) =>
    eventsOf(play(defaults(animations), script, 30), 'stop').map(({ tick, why }) => `${tick} ${why}`);
  assert.deepEqual(stops({ idle_events: { clip: 'yawn', ...soon } }, 'forward=1@22'), ['22 the player moves']);
  assert.deepEqual(stops({ biome: { biomes: ['minecraft:plains'], event: 'sweat', ...soon } }, 'biome=desert@22'), [
    '22 the player has left the biome',
  ]);
});

test('the camera follows what the player does', () => {
  const own = { ...CAMERA, fov: 50 };
  const compat = {
    ...defaults({
      elytra: { camera: CAMERA },
      climbing: { camera: CAMERA },
      fence: { camera: { fov: 1 } },
      mount_state: { entities: ['x:y'], pose: 'a', camera: { ...CAMERA, response: undefined } },
    }),
    ...item('minecraft:clock', { pose: { clip: 'a', pose_duration: 0.25 } }, { camera: own }),
    cameras: { aiming: { camera: CAMERA }, proximity: { camera: CAMERA, mining_hold_seconds: 0.25 } },
  };
  const cameras = (script) =>
    eventsOf(play(compat, script, 30), 'camera')
      .map(({ text, tick }) => `${text}@${tick}`)
      .join(' ');
  assert.equal(
    cameras('is_climbing=1, is_gliding=1@5, vehicle=x:y@10, vehicle=x:z@15'),
    'climbing@1 elytra@5 riding@10 none@15',
  );
  assert.equal(
    cameras('main_hand=bow, is_using_item=1@5, is_using_item=0@10, main_hand=egg@15, main_hand=clock@20'),
    'aiming@5 none@10 aiming@15 item@20 none@25',
  );
  assert.equal(cameras('main_hand=crossbow, is_item_loaded=1@5, use@10'), 'aiming@5 none@10');
  assert.equal(
    cameras('block_distance=3, block_distance=2@5, is_mining=1@6, is_mining=0@10, block_distance=0@10'),
    'proximity@5 none@15',
  );
  assert.equal(cameras('is_on_fence=1'), '');
  const [map] = eventsOf(play(compat, 'main_hand=filled_map, head_pitch=60', 2), 'camera');
  assert.deepEqual([map.text, map.vertical, map.fov], ['map_view', 0.68, 55]);
});

test('variables are worked out in order, each tick', () => {
  const variables = [
    {
      'var.early': 'var.late',
      'var.late': 'age',
      'var.after': 'var.late * 2',
      'varb.on': 'var.after',
      'var.loop': 'var.loop + 1',
      'var.bad': '1 +',
    },
  ];
  const { values } = play(file({ variables }), '', 5).movesState();
  assert.deepEqual(
    Object.keys(variables[0]).map((name) => values[name]),
    [4, 5, 10, 1, 0, 0],
  );
});

test('a dropped file adds nothing, and the rest plays', () => {
  const cwd = folder(
    pack(
      {
        a: defaults({ attack: 'a' }),
        b: defaults({ attack: 'b', Bad: 'b' }, { emotes: { entries: [{ animation: 'b' }] } }),
      },
      ['a', 'b'],
    ),
  );
  const { status, stdout } = rigsmith(cwd, [
    'simulate',
    'pack',
    '--ticks',
    '40',
    '--do',
    'attack@2',
    '--do',
    'emote b@30',
    '--format',
    'json',
  ]);
  const { events, notices } = JSON.parse(stdout);
  assert.deepEqual(
    events.map(({ kind, text }) => `${kind} ${text}`),
    ['skipped a file adds nothing', 'clip a', 'skipped emote dropped'],
  );
  assert.deepEqual([status, notices[0].kind], [1, 'approximate']);
});

test('a wrong input is answered with the nearest name', () => {
  for (const [flag, given, help] of [
    ['--set', 'is_sprintng=1', /"is_sprinting"/],
    ['--set', 'sneaking=1', /"is_sneaking"/],
    ['--set', 'sprint=1', /"is_sprinting"/],
    ['--set', 'using=1', /"is_using_item"/],
    ['--set', 'is_swimming=1', /"fluid"/],
    ['--set', 'falling=1', /"fall", with --do/],
    ['--do', 'sneak', /"is_sneaking", with --set/],
    ['--do', 'swap', /"swap_hands"/],
    ['--set', 'forward=2', /0 or 1/],
    ['--set', 'fluid=watre', /"water"/],
    ['--set', 'fluid=custard', /not one of: .*water/],
    ['--do', 'hurt everywhere', /not one of: front/],
    ['--set', 'main_hand=7', /takes text/],
    ['--do', 'atack', /"attack"/],
    ['--do', 'fall', /fall BLOCKS/],
    ['--do', 'emote wvae', /"wave"/],
  ]) {
    const { status, stderr } = rigsmith(ROOT, ['simulate', 'examples/wanderer', '--ticks', '5', flag, given]);
    assert.equal(status, 2, given);
    assert.match(stderr, help);
  }
});

test("the command's help has every input and step", () => {
  const { stdout } = rigsmith(ROOT, ['simulate', '--help']);
  const { inputs, actions } = engine.players().find(({ name }) => name === 'moves');
  assert.deepEqual(
    [...inputs, ...actions].filter(({ name }) => !stdout.includes(name)),
    [],
  );
});

test("the example's scenarios pass, and play each of its clips", () => {
  const { status, stdout } = rigsmith(path.join(ROOT, 'examples'), ['test', 'scenarios/wanderer']);
  assert.equal(status, 0, stdout);
  assert.match(stdout, /Coverage: (\d+) of \1 clips/);
});

test('instances have their own state, and outlive the project', () => {
  const project = open(pack(defaults({ attack: 'a' }), ['a']));
  const simulation = project.simulate({ instances: 2 });
  project.dispose();
  simulation.do('attack', 1);
  simulation.step(3);
  assert.deepEqual(
    [0, 1].map((instance) => simulation.playing(instance).filter(({ kind }) => kind === 'clip').length),
    [0, 1],
  );
});

// ---- Random inputs ----

/** The scenes' files as one stack, with each clip named after its scene. */
function everything() {
  const compat = Object.fromEntries(SCENES.map(([, content], i) => [`s${String(i).padStart(3, '0')}`, content]));
  const names = new Set(JSON.stringify(compat).match(/(?<=")\w+(?=")/g));
  const { between, pick } = dice(5);
  const bone = () => pick(['root', 'waist', 'head', 'left_arm', 'right_arm', 'right_item']);
  const clip = () => ({
    loop: pick([true, false]),
    animation_length: pick([0, 0.3, 2]),
    bones: {
      ...legs.bones,
      [bone()]: { rotation: { 0: [between(-99, 99), 0, 9], 0.3: [0, 50, 0] }, scale: [1, 2, 1] },
    },
  });
  const last = {
    ...group('SPEAR', { pose: 'a' }),
    items: sequence('minecraft:bow', 'bow', { idle: 'a', charge: { clip: 'b', over_idle: true } }).item_groups,
  };
  return sources(
    pack({ ...compat, z: last }, Object.fromEntries([...names, 'a_left', 'hit_right'].map((name) => [name, clip()]))),
  );
}

const ITEMS = [
  'none',
  'stick',
  'bow',
  'crossbow',
  'iron_sword',
  'iron_spear',
  'mace',
  'trident',
  'egg',
  'bread',
  'shield',
  'filled_map',
  'fishing_rod',
  'shears',
  'torch',
  'x:axe',
  'firework_rocket',
];
const TEXTS = {
  main_hand: ITEMS,
  off_hand: ITEMS,
  main_hand_group: ['none'],
  vehicle: ['none', 'none', 'none', 'minecraft:pig', 'x:a'],
  biome: ['minecraft:grove', 'minecraft:desert'],
  effects: ['nausea', 'none'],
};
const STEPS = [
  'attack',
  'attack',
  'attack bc:stab',
  'use',
  'interact',
  'equip',
  'swap_hands',
  'jump',
  'fall 9',
  'fall 30 water',
  'fall 7 lava',
  'hurt',
  'shield_hit',
  'armor',
  'emote wave',
  'greet',
  'align',
];

function randomSteps(seed, ticks) {
  const { next, pick, between } = dice(seed);
  const { inputs } = engine.players().find(({ name }) => name === 'moves');
  return Array.from({ length: ticks }, (_, i) => {
    const { name, takes, choices } = pick(inputs);
    const value =
      takes === 'text'
        ? pick(TEXTS[name] ?? choices)
        : takes === 'flag'
          ? Number(next() < 0.25)
          : between(0, pick([1, 90]));
    return { tick: i + 1, set: { [name]: value }, do: next() < 0.15 ? [pick(STEPS)] : [] };
  });
}

const namesIn = (settings) => Object.values(settings).flatMap(({ plays, parts = {} }) => [plays, ...namesIn(parts)]);

test('under random inputs, poses stay finite, both builds agree, and explain names each clip', async () => {
  const projects = await Promise.all(
    ['native', 'wasm'].map(async (backend) => (await load({ backend })).open(everything())),
  );
  const actions = new Set();
  for (let seed = 1; seed <= 6; seed++) {
    const [ours, theirs] = projects.map((project) => project.simulate({ seed }));
    let [seen, mainIsLeft] = [0, false];
    const given = { biome: 'minecraft:plains' };
    for (const step of randomSteps(seed, 1500)) {
      for (const simulation of [ours, theirs]) simulation.run(step.tick, [step]);
      assert.ok(ours.pose().every(Number.isFinite));
      assert.deepEqual(ours.pose(), theirs.pose());
      if (step.set.main_arm) mainIsLeft = step.set.main_arm === 'left';
      Object.assign(given, step.set);
      const events = ours.events(seen);
      seen += events.length;
      for (const { action, arm, text } of events.filter(({ kind }) => kind === 'clip')) {
        const { mainHand, offHand } = ours.movesState();
        const [held, other] = !arm || (arm === 'left') === mainIsLeft ? [mainHand, offHand] : [offHand, mainHand];
        // A use without a clip of its own plays the attack of an empty hand.
        const fist = ['interact', 'use'].includes(step.do[0]) && action === 'attack';
        const hand = !arm ? {} : held && !fist ? { item: held } : { emptyHand: true };
        const explained = ['', 'bc:stab'].flatMap((combatId) => {
          const { steps, settings } = projects[0].explain(action, {
            ...hand,
            arm,
            otherHandBusy: other !== '',
            combatId,
            vehicle: given.vehicle,
            // A temperature of its own takes the place of the biome's, which is all that explain knows.
            biome: 'temperature' in given ? undefined : given.biome,
          });
          return [...namesIn(steps), ...namesIn(settings)];
        });
        assert.ok(
          explained.includes(text),
          `seed ${seed}, tick ${step.tick}: ${action} plays ${text} with "${held}", and explain names ${explained}`,
        );
        actions.add(action);
      }
    }
    assert.deepEqual(ours.events(), theirs.events());
  }
  assert.ok(actions.size > 40, `${actions.size} actions`);
});
