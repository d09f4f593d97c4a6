import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { formatExplanationTable } from 'rigsmith';
import { engine, folder, ROOT, rigsmith } from './helpers.mjs';
import { CAMERA, defaults, file, group, item, MOVES, open, pack, sequence } from './moves.mjs';

const SWORD = { item: 'minecraft:iron_sword' };
const explain = (compat, action, options, clips) => open(pack(compat, clips)).explain(action, options);
const levelled = ({ settings }, ...names) => names.map((name) => [settings[name]?.value, settings[name]?.level]);
/** The same action at the levels item, group, empty_hand and defaults. */
const levels = (action, ...bodies) => {
  const [own, kind, hand, base] = bodies.map((body) => ({ animations: body ? { [action]: body } : {} }));
  return file({ items: { [SWORD.item]: own }, item_groups: { sword: kind }, empty_hand: hand, defaults: base });
};

test('clips and settings each come from the first level that has them, with their places', () => {
  const compat = levels('attack', 'own', { variants: ['x'], retrigger_progress: 10 }, null, {
    clip: 'base',
    locomotion_influence: { run: 50, default: 0.25 },
  });
  const found = explain(compat, 'attack', SWORD, ['own']);
  assert.deepEqual([found.group, found.groupIsApproximate, found.clips], ['SWORD', true, ['own']]);
  assert.deepEqual(levelled(found, 'retrigger_progress', 'locomotion_influence', 'timer_modifier'), [
    [10, 'group'],
    [{ walk: 0.25, sprint: 0.5, jump: 0.25 }, 'defaults'],
    [1, 'builtin'],
  ]);
  const { file, line } = found.settings.retrigger_progress;
  assert.equal(file, `pack/${MOVES}/compat/main.json`);
  assert.match(JSON.stringify(compat, null, 2).split('\n')[line - 1], /"retrigger_progress": 10/);
  assert.deepEqual(
    explain(compat, 'attack', { item: 'stone_sword' }).steps.map((step) => [step.plays, step.missing]),
    [['x', true]],
  );
});

test('overlays, blends and timers come whole, and base_pose_retain bone by bone', () => {
  const base = {
    overlays: [{ clip: 'o' }],
    one_handed_overlays: [{ clip: 'p' }],
    blending: { from: 0.5 },
    blending_progression: 2,
    timer_modifier: 3,
    timer_condition: false,
    base_pose_retain: { head: 1, body: 1 },
  };
  const own = {
    overlays: [],
    one_handed_overlays: [],
    blending: { to: 0.5 },
    timer_condition: 'is_sneaking',
    base_pose_retain: { head: 0 },
  };
  const found = explain(levels('attack', own, null, null, base), 'attack', SWORD);
  assert.deepEqual(
    levelled(
      found,
      'overlays',
      'one_handed_overlays',
      'blending',
      'blending_progression',
      'timer_modifier',
      'timer_condition',
    ),
    [
      [[{ clip: 'o' }], 'defaults'],
      [[], 'item'],
      [{ to: 0.5 }, 'item'],
      [0, 'builtin'],
      [1, 'builtin'],
      ['is_sneaking', 'item'],
    ],
  );
  const { value, parts } = found.settings.base_pose_retain;
  assert.deepEqual([value, parts.head.level, parts.body.level], [{ head: 0, body: 1 }, 'item', 'defaults']);
});

test('an empty hand takes overlays and most numbers from defaults alone', () => {
  const hand = {
    clip: 'fist',
    overlays: [{ clip: 'o' }],
    pose_duration: 2,
    locomotion_influence: 0,
    timer_modifier: 2,
    waist_blend: 'w',
  };
  const found = explain(levels('pose', 'x', 'x', hand, { pose_duration: 5 }), 'pose', { emptyHand: true });
  assert.deepEqual([found.clips, found.group], [['fist'], undefined]);
  assert.deepEqual(levelled(found, 'overlays', 'pose_duration', 'timer_modifier', 'waist_blend'), [
    [undefined, undefined],
    [5, 'defaults'],
    [2, 'empty_hand'],
    ['w', 'empty_hand'],
  ]);
});

test('the built-in influence is that of each action', () => {
  const influence = (action) => Object.values(explain(file({}), action).settings.locomotion_influence.value);
  assert.deepEqual(['attack', 'mining', 'pose', 'spear', 'cold'].map(influence), [
    [1, 1, 1],
    [0.15, 0.15, 0.2],
    [0.65, 0.75, 0.65],
    [0.05, 0.05, 0.1],
    [1, 1, 1],
  ]);
});

test('body actions, item idles and throws have their own levels', () => {
  assert.deepEqual(explain(levels('nausea', 'own', 'kind', 'hand', 'base'), 'nausea', SWORD).clips, ['base']);
  assert.deepEqual(explain(levels('idle', null, 'kind', 'hand', 'base'), 'idle', SWORD, ['kind_right']).clips, [
    'kind_right',
  ]);
  const standing = explain(levels('idle', null, null, 'hand', 'base'), 'idle', SWORD, ['base_right']);
  assert.deepEqual(standing.clips, ['base']);
  assert.match(standing.notes[0], /no idle of its own/);
  const thrown = (...bodies) => explain(levels('throwable', ...bodies), 'throwable', SWORD).settings.throw?.value;
  assert.deepEqual(
    [thrown(null, null, null, { throw: 'base' }), thrown(null, { release: 'kind' }, null, null)],
    [undefined, 'kind'],
  );
});

test('items are put into groups, unless a group is given', () => {
  const ids = [
    'netherite_pickaxe',
    'golden_axe',
    'crossbow',
    'milk_bucket',
    'bucket',
    'cod_bucket',
    'soul_torch',
    'sea_lantern',
    'mod:horseshoe',
    'splash_potion',
  ];
  assert.deepEqual(
    ids.map((id) => explain(file({}), 'attack', { item: id }).group),
    ['PICKAXE', 'AXE', 'CROSSBOW', 'CONSUMABLE', 'EMPTY_BUCKET', 'FILLED_BUCKET', 'TORCH', '_', '_', 'THROWABLE'],
  );
  const compat = file({
    item_groups: { _: { animations: { attack: 'none' } }, fishingrod: { animations: { attack: 'rod' } } },
  });
  assert.deepEqual(explain(compat, 'attack', { item: 'stick' }).clips, ['none']);
  const told = explain(compat, 'attack', { item: 'stick', group: 'Fishing_Rod' });
  assert.deepEqual([told.clips, told.group, told.groupIsApproximate], [['rod'], 'FISHING_ROD', false]);
});

test('the arm and the other hand choose the clip', () => {
  const compat = defaults({
    attack: { variants: ['a', 'b'], one_handed: 'a_alt' },
    nausea: { clip: 'm', one_handed: 'm_one' },
    mining: 'm',
  });
  const clips = (action, options) =>
    explain(compat, action, options, ['a', 'a_left', 'b', 'a_alt', 'a_left_alt']).clips;
  assert.deepEqual(
    [clips('attack'), clips('attack', { arm: 'left' })],
    [
      ['a', 'b'],
      ['a_left', 'b'],
    ],
  );
  assert.deepEqual(clips('attack', { otherHandBusy: true, arm: 'left' }), ['a_left_alt', 'a_left_alt']);
  assert.deepEqual(clips('mining', { otherHandBusy: true }), ['m_one']);
});

test('an action without a clip hands over to another', () => {
  const compat = (more) => ({
    ...defaults({ item_switch: 's', hurt_forward: 'h', ...more }),
    empty_hand: { animations: { attack: 'fist' } },
  });
  const played = (action, more) => explain(compat(more), action, SWORD, ['s', 'h', 'fist', 'use']);
  assert.deepEqual(
    ['item_change', 'hurt_backward', 'interact'].map((action) => played(action).clips[0]),
    ['s', 'h', 'fist'],
  );
  assert.equal(played('interact', { interact: 'gone', useitem: 'use' }).fallback, 'useitem');
});

test('a phase takes its own settings, then those of its sequence', () => {
  const phases = {
    charge: {
      clip: 'draw',
      locomotion_retain: 0.5,
      base_pose_retain: { head: 1 },
      one_handed: { clip: 'one', transition_seconds: 0 },
    },
    attack: { variants: ['a', { clip: 'b', retrigger_progress: 5, one_handed: 'b_one' }] },
  };
  const compat = {
    ...sequence('BOW', 'bow', phases, {
      legs_locomotion_retain: 1,
      defaults: { transition_seconds: 0.3, base_pose_retain: { body: 1 } },
    }),
    defaults: { animations: { attack: { retrigger_progress: 1 } } },
  };
  const charge = explain(compat, 'charge', { item: 'bow' });
  assert.equal(charge.sequence, 'bow');
  assert.deepEqual(
    levelled(
      charge,
      'locomotion_retain',
      'transition_seconds',
      'legs_locomotion_retain',
      'base_pose_retain',
      'retrigger_progress',
    ),
    [
      [0.5, 'group'],
      [0.3, 'group'],
      [1, 'group'],
      [{ head: 1, body: 1 }, 'group'],
      [70, 'builtin'],
    ],
  );
  const busy = explain(compat, 'charge', { item: 'bow', otherHandBusy: true });
  assert.deepEqual([busy.clips, busy.settings.transition_seconds.value], [['one'], 0]);
  const combo = explain(compat, 'attack', { item: 'bow', otherHandBusy: true });
  assert.deepEqual(
    [combo.clips, combo.steps[1].parts.retrigger_progress.value, combo.settings.retrigger_progress.value],
    [['a', 'b_one'], 5, 70],
  );
  assert.deepEqual(
    [explain(compat, 'reel', { item: 'bow' }).bound, explain(compat, 'charge', SWORD).clips],
    [false, []],
  );
  assert.equal(explain(compat, 'sequence', { item: 'bow' }).settings.charge_ticks.value, 20);
});

test('an item beats the phase of its group, and flint has no attack phase', () => {
  const both = { ...sequence('BOW', 'bow', { attack: 'phase' }), ...item('minecraft:bow', { attack: 'own' }) };
  const own = explain(both, 'attack', { item: 'bow' });
  assert.deepEqual([own.clips, own.sequence], [['own'], undefined]);
  const flint = { ...sequence('FLINT', 'flint', { attack: 'phase' }), ...defaults({ attack: 'base' }) };
  assert.deepEqual(explain(flint, 'attack', { item: 'flint_and_steel' }).clips, ['base']);
});

test("Better Combat's search stops at the first level with an attack, or at one that is off", () => {
  const compat = (own) =>
    file({
      items: { [SWORD.item]: { better_combat: own } },
      item_groups: { SWORD: { better_combat: { animations: { 'bc:stab': 'stab' }, transition_seconds: 0.5 } } },
      defaults: { better_combat: { attacks: ['a', { clip: 'b', impact_time: 0.25 }] } },
    });
  const search = (own, combatId) => explain(compat(own), 'better_combat', { ...SWORD, combatId });
  const passed = search({ transition_seconds: 1 }, 'bc:slash');
  assert.deepEqual(
    [passed.clips, passed.settings.transition_seconds, passed.steps[1].parts.impact_time.value],
    [['a', 'b'], undefined, 0.25],
  );
  assert.deepEqual([search({}, 'bc:stab').clips, search({ enabled: false }, 'bc:stab').clips], [['stab'], []]);
});

test('files merge key by key in path order, lists add up, and dropped or hidden files add nothing', () => {
  const low = pack(
    {
      b: defaults(
        { falling: { normal: 'late' }, sitting_state: { entities: ['x:*'], pose: 'any' } },
        { emotes: { entries: [{ animation: 'b' }] } },
      ),
      c: defaults({ falling: { normal: 'never' }, Bad: 'x' }),
      d: defaults({ nausea: 'hidden' }),
    },
    [],
    'low',
  );
  const high = pack(
    {
      a: defaults(
        { falling: { normal: 'early', trigger_distance: 9 }, mount_state: { entities: ['x:a', 'y:a'], pose: 'first' } },
        { emotes: { entries: [{ animation: 'a' }] } },
      ),
      d: file({}),
    },
    [],
    'high',
  );
  const project = open(low, high);
  const { settings, leftOut } = project.explain('falling');
  assert.deepEqual(
    [settings.normal.value, settings.trigger_distance.value, settings.free_fall_distance.value],
    ['late', 9, 7],
  );
  assert.deepEqual(
    leftOut.map(({ verdict }) => verdict),
    ['dropped', 'hidden'],
  );
  assert.deepEqual(project.explain('emotes').settings.entries.value, [{ animation: 'a' }, { animation: 'b' }]);
  assert.deepEqual(
    ['x:a', 'y:a', 'z:a'].map((vehicle) => project.explain('mount_state', { vehicle }).settings.pose?.value),
    ['any', 'first', undefined],
  );
  assert.equal(project.explain('nausea').bound, false);
});

test('a biome is matched by its id and its temperature', () => {
  const compat = defaults({
    biome: [{ pose: 'any' }, { temperature_max: 0.15, pose: 'cold' }, { biomes: ['minecraft:grove'], pose: 'grove' }],
  });
  assert.deepEqual(
    ['desert', 'ice_spikes', 'grove', 'mod:moon'].map(
      (biome) => explain(compat, 'biome', { biome }).settings.pose.value,
    ),
    ['any', 'cold', 'grove', 'any'],
  );
});

test('a camera has its built-in numbers, or is off', () => {
  const map = explain(group('MAP', { map_view: { camera: { fov: 60 } } }), 'map_view', { item: 'filled_map' }).settings
    .camera;
  assert.deepEqual(
    [map.value, map.off],
    [{ fov: 60, horizontal: 0, vertical: 0.68, depth: 1, response: 4.5 }, undefined],
  );
  const off = (camera) => explain(defaults({ fence: { camera } }), 'fence').settings.camera.off;
  assert.deepEqual([off(CAMERA), off({ fov: 60 })], [undefined, true]);
});

test('the command prints an action, and the table of all', () => {
  const cwd = path.join(ROOT, 'examples');
  const one = rigsmith(cwd, ['explain', 'wanderer', '--action', 'attack', '--item', 'minecraft:iron_sword']);
  assert.match(one.stdout, /step 2 +wanderer_slash_across +group +compat\/wanderer.json:\d+/);
  assert.match(one.stdout, /approximate/);
  const { actions } = JSON.parse(rigsmith(cwd, ['explain', 'wanderer', '--format', 'json']).stdout);
  const { keys } = engine.movesReference();
  const names = keys.animations.members
    .filter((id) => !['riding', 'biome'].includes(keys[id].like))
    .map((id) => keys[id].name);
  assert.deepEqual(
    actions.slice(0, names.length).map(({ action }) => action),
    names,
  );
  assert.match(
    rigsmith(cwd, ['explain', 'wanderer']).stdout,
    /walking +directions.forward +wanderer_walk[\s\S]*Nothing is bound to:\n +crawling/,
  );
});

test('a wrong call is answered with the nearest name', () => {
  for (const [args, cause] of [
    [['wanderer', '--action', 'atack'], /"attack"/],
    [['wanderer', '--group', 'sord'], /"SWORD"/],
    [['wanderer', '--item', 'stick', '--empty-hand'], /empty hand/],
    [['moth'], /no Moves pack/],
  ]) {
    const { status, stderr } = rigsmith(path.join(ROOT, 'examples'), ['explain', ...args]);
    assert.equal(status, 2);
    assert.match(stderr, cause);
  }
});

test('check ends with the verdicts, and one file is checked with its pack', () => {
  const cwd = folder(pack({ good: defaults({ idle: 'a' }), bad: file({ extra: 1 }) }, ['a']));
  const whole = rigsmith(cwd, ['check', 'pack']);
  assert.equal(whole.status, 1);
  assert.match(whole.stdout, /\n {2}dropped {2}\S+bad.json\n {2}loads {4}\S+good.json\n$/);
  const one = rigsmith(path.join(cwd, 'pack', MOVES, 'compat'), ['check', 'good.json', '--format', 'json']);
  assert.deepEqual(JSON.parse(one.stdout), {
    files: 1,
    diagnostics: [],
    verdicts: [{ file: 'good.json', verdict: 'loads' }],
  });
  assert.match(rigsmith(ROOT, ['check', 'examples/wanderer']).stdout, /no problems found/);
});

test('a direction merges key by key across files, unless it is a list of candidates', () => {
  const forward = (earlier, later) => {
    const [a, b] = [earlier, later].map((value) => defaults({ walking: { directions: { forward: value } } }));
    return explain({ a, b }, 'walking').settings.directions.value.forward;
  };
  assert.deepEqual(forward({ clip: 'a', add: 'sway' }, 'b'), { clip: 'b', add: 'sway' });
  assert.equal(forward([{ clip: 'a', add: 'sway' }], 'b'), 'b');
  assert.equal(forward({ clip: 'a', add: 'sway' }, ['b']), 'b');
});

test("a map's camera is shown as it takes effect", () => {
  const camera = (given) =>
    levelled(explain(defaults({ map_view: { clip: 'a', camera: given } }), 'map_view'), 'camera');
  const builtin = { horizontal: 0, vertical: 0.68, depth: 1, fov: 55, response: 4.5 };
  assert.deepEqual(camera(undefined), [[builtin, 'builtin']]);
  assert.deepEqual(camera({ response: -1 }), [[{ ...builtin, response: 0.1 }, 'defaults']]);
});

test('an action gives way to the one that plays in its place', () => {
  const clips = (actions, action) => explain(defaults(actions), action, SWORD, ['a', 'b']).clips;
  assert.deepEqual(clips({ climbing: 'a', climb_up: 'b' }, 'climb_up'), []);
  assert.deepEqual(clips({ climbing: { timer_scale: 2 }, climb_up: 'b' }, 'climb_up'), ['b']);
  assert.deepEqual(clips({ attack: 'a' }, 'useitem'), ['a']);
  assert.deepEqual(clips({ attack: 'a', interact: 'b' }, 'useitem'), []);
  assert.match(
    formatExplanationTable(open(pack(defaults({ attack: 'a' }), ['a'])).explainAll()),
    /useitem +clip of attack +a /,
  );
});

test('a hold with both hands, a borrowed camera and a file that the game does not get to are noted', () => {
  const both = { bones: { left_arm: { rotation: [-30, 0, 0] }, right_arm: { rotation: [-30, 0, 0] } } };
  assert.match(explain(defaults({ pose: 'both' }), 'pose', SWORD, { both }).notes[0], /both arms/);
  assert.deepEqual(explain(defaults({ pose: 'a' }), 'pose', SWORD, ['a']).notes, []);
  assert.match(explain(file({ cameras: { aiming: { camera: CAMERA } } }), 'camera', SWORD).notes[0], /"aiming"/);
  const { clips, unread } = explain({ a: defaults({ idle: 'a' }), b_B: defaults({ idle: 'b' }) }, 'idle');
  assert.deepEqual([clips, unread], [['b'], [{ file: `pack/${MOVES}/compat/b_B.json`, verdict: 'unread' }]]);
});

test('a clip that only plays along has no one-handed form', () => {
  const compat = defaults({
    nausea: { clip: 'sway', one_handed: 'lean' },
    walking: { directions: { forward: { clip: 'walk', add: 'sway', one_handed: 'limp' } } },
    attack: { clip: 'sway', overlays: [{ clip: 'sway' }, { clip: 'sway', mode: 'override' }] },
  });
  const { clip, add } = explain(compat, 'walking', { otherHandBusy: true }).settings.directions.parts.forward.parts[0]
    .parts;
  assert.deepEqual([clip.plays, add.plays], ['limp', 'sway']);
  const { clips, settings } = explain(compat, 'attack', { otherHandBusy: true });
  const overlays = settings.overlays.parts;
  assert.deepEqual([clips, overlays[0].parts.clip.plays, overlays[1].parts.clip.plays], [['lean'], 'sway', 'sway']);
});
