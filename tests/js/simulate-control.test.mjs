// Controllers: the order of a tick, transitions, nesting, and the queries of a state.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { client, pack, run, seen, server } from './packs.mjs';

const says = (word, more) => ({ animation_length: 1, timeline: { 0: `/say ${word}` }, ...more });
const lasting = (seconds, more) => ({ animation_length: seconds, ...more });
const entered = (trace) => seen(trace, 'enter');

/** The tick at which a state that plays `animations` is left, once `condition` holds. */
function leaves(condition, animations, parts = {}, steps = []) {
  const states = { default: { animations, transitions: [{ done: condition }] }, done: {} };
  return server({ states, ...parts }, 80, steps).events.find(({ state }) => state === 'done')?.tick;
}

test('initialize runs once, pre_animation on every tick, and then the animations in list order', () => {
  const digit = (n) => ({ loop: true, animation_length: 0.05, timeline: { 0: `v.log = v.log * 10 + ${n};` } });
  const shown = { loop: true, bones: { a: { position: ['v.log', 0, 0] } } };
  const scripts = { initialize: ['v.log = 1;'], pre_animation: ['v.log = v.log * 10 + 2;'] };
  const parts = { clips: { three: digit(3), four: digit(4), shown }, animate: ['four', 'three', 'shown'], scripts };
  assert.equal(client(parts, 2).pose.a.position[0], 1243243);
});

test('a variable that is given for the first tick wins over initialize, which still sees the queries', () => {
  const shown = { loop: true, bones: { a: { position: ['v.size', 'v.young', 0] } } };
  const parts = { clips: { shown }, scripts: { initialize: ['v.size = 1; v.young = q.is_baby;'] } };
  assert.deepEqual(client(parts, 3, ['v.size=7', 'q.is_baby=1']).pose.a.position, [7, 1, 0]);
});

test('a behavior entity runs its scripts too, and says that this is assumed', () => {
  const states = { default: { transitions: [{ done: 'v.n >= 3' }] }, done: {} };
  const trace = server({ states, scripts: { initialize: ['v.n = 0;'], pre_animation: ['v.n = v.n + 1;'] } }, 5);
  assert.deepEqual([entered(trace), trace.notices[0].kind], [['1 default', '3 done'], 'assumed']);
});

test('the old list of controllers runs first, and its names are not short names', () => {
  const only = (name) => ({ states: { [name]: {} } });
  const description = { animation_controllers: [{ late: 'controller.animation.early' }] };
  const parts = { controllers: { early: only('one'), late: only('two') }, animate: ['late'], description };
  assert.deepEqual(entered(client(parts, 1)), ['1 one', '1 two']);
});

test('a change runs on_exit, on_entry and the new animations in one tick, each list in order', () => {
  const states = {
    default: { on_exit: ['v.hits = 1;', '/say out'], transitions: [{ hit: 'q.is_on_fire' }] },
    hit: { animations: ['ouch'], on_entry: ['v.hits = 0;', '/say go', '@s demo:go'] },
  };
  const trace = server({ states, clips: { ouch: says('ouch') }, body: { events: { 'demo:go': {} } } }, 9, [
    'q.is_on_fire=1@5',
  ]);
  assert.deepEqual(
    trace.events.slice(1).map(({ tick, kind, text, state }) => `${tick} ${kind} ${text ?? state}`),
    [
      ...['5 exit default', '5 molang v.hits = 1;', '5 command /say out', '5 enter hit'],
      ...['5 molang v.hits = 0;', '5 command /say go', '5 event @s demo:go', '5 command /say ouch'],
    ],
  );
  assert.deepEqual(trace.diagnostics, []);
});

test('the first true transition wins, and there is one change a tick', () => {
  const states = { default: { transitions: [{ b: 'q.is_baby', c: '1' }] }, b: { transitions: [{ c: '1' }] }, c: {} };
  assert.deepEqual(entered(server({ states }, 4, ['q.is_baby=1'])), ['1 b', '2 c']);
});

test('a transition tells its condition, its place, and the values from before it ran', () => {
  const condition = "v.n = (v.n ?? 0) + 1; return v.n > 2 && q.get_equipped_item_name == 'bow';";
  const files = pack('server', { states: { default: { transitions: [{ done: condition }] }, done: {} } });
  const { line, ...event } = run(files, 5, ['q.get_equipped_item_name=bow']).events.at(-1);
  const file = 'bp/animation_controllers/a.json';
  assert.deepEqual(event, {
    ...{
      tick: 3,
      kind: 'enter',
      state: 'done',
      controller: 'controller.animation.main',
      from: 'default',
      condition,
      file,
    },
    values: { 'variable.n': 2, 'query.get_equipped_item_name': 'bow' },
  });
  assert.match(JSON.stringify(files[file], null, 2).split('\n')[line - 1], /"done": "v\.n =/);
});

test('a condition that is a script without a return never holds', () => {
  assert.equal(leaves('v.a = 1;', undefined), undefined);
});

test('a transition to the same state restarts its clocks, and runs neither on_exit nor on_entry', () => {
  const state = {
    animations: ['hi'],
    on_entry: ['/say in'],
    on_exit: ['/say out'],
    transitions: [{ default: 'q.state_time >= 0.25' }],
  };
  const trace = server({ states: { default: state }, clips: { hi: says('hi') } }, 11);
  assert.deepEqual(seen(trace, 'command', 'restart'), [
    '1 /say in',
    '1 /say hi',
    '6 default',
    '6 /say hi',
    '11 default',
    '11 /say hi',
  ]);
});

test('the initial state is the named one, else "default", else the first', () => {
  const start = (states, initial) => entered(server({ states, initial }, 1))[0];
  assert.deepEqual(
    [
      start({ a: {}, default: {}, b: {} }, 'b'),
      start({ a: {}, default: {} }),
      start({ a: {}, b: {} }),
      start({ a: {}, default: {} }, 'c'),
    ],
    ['1 b', '1 default', '1 a', '1 a'],
  );
});

test('a reload forgets states, clocks and variables, and keeps components', () => {
  const states = {
    default: { on_entry: ['/say hello'], transitions: [{ old: 'q.is_baby && q.life_time >= 0.25 && !(v.done ?? 0)' }] },
    old: { on_entry: ['v.done = 1;'] },
  };
  const body = {
    component_groups: { g: { 'minecraft:is_baby': {} } },
    events: { e: { add: { component_groups: ['g'] } } },
  };
  const trace = server({ states, body }, 20, ['event e', 'v.done=1@7', 'reload@11']);
  assert.deepEqual(seen(trace, 'command', 'molang'), [
    '1 /say hello',
    '5 v.done = 1;',
    '11 /say hello',
    '15 v.done = 1;',
  ]);
});

test('below format 1.18.10 an initial state that is left at once runs nothing, and from then on it lasts a tick', () => {
  const states = { default: { on_entry: ['/say in'], on_exit: ['/say out'], transitions: [{ next: '1' }] }, next: {} };
  const log = (format) => server({ states, format }, 3).events.map(({ tick, kind }) => `${tick} ${kind}`);
  assert.deepEqual(log('1.18.0'), ['1 skipped', '1 enter']);
  assert.deepEqual(log('1.18.10'), ['1 enter', '1 command', '2 exit', '2 command', '2 enter']);
});

test('a variable that the initial on_entry sets is no error in the test that the old format makes before it', () => {
  const states = { default: { on_entry: ['v.n = 0;'], transitions: [{ next: 'v.n > 0' }] }, next: {} };
  assert.deepEqual(seen(server({ states }, 3), 'error', 'molang'), ['1 v.n = 0;']);
});

test('old formats lower-case the strings of transitions and of scripts', () => {
  const named = (format) => leaves("q.get_name == 'Bob'", undefined, { format }, ['q.get_name=Bob']);
  assert.deepEqual(['1.17.20', '1.17.30'].map(named), [undefined, 1]);
  const clips = { shown: { loop: true, bones: { a: { position: ['v.is_bob', 0, 0] } } } };
  const scripts = { pre_animation: ["v.is_bob = q.get_name == 'Bob';"] };
  const x = (entityFormat) => client({ clips, scripts, entityFormat }, 1, ['q.get_name=Bob']).pose.a.position[0];
  assert.deepEqual(['1.18.10', '1.18.20'].map(x), [0, 1]);
});

test('a transition to a missing state is an error once, and the next one is tested', () => {
  const states = { default: { transitions: [{ gone: '1' }, { done: 'q.life_time >= 0.2' }] }, done: {} };
  assert.deepEqual(seen(server({ states }, 9), 'error', 'enter'), [
    '1 No state is named "gone"',
    '1 default',
    '4 done',
  ]);
});

const TOGGLE = {
  default: { animations: ['inner'], transitions: [{ off: 'q.is_sleeping' }] },
  off: { transitions: [{ default: '!q.is_sleeping' }] },
};
const INNER = {
  states: {
    default: { transitions: [{ grown: 'q.is_tamed' }] },
    grown: { on_entry: ['/say grown'], animations: ['hi'] },
  },
};

test('a nested controller keeps its state when its parent returns, and restarts its clocks', () => {
  const parts = { states: TOGGLE, controllers: { inner: INNER }, clips: { hi: says('hi') } };
  const steps = ['q.is_tamed=1@2', 'q.is_tamed=0@3', 'q.is_sleeping=1@5', 'q.is_sleeping=0@8'];
  assert.deepEqual(seen(server(parts, 12, steps), 'command'), ['2 /say grown', '2 /say hi', '8 /say hi']);
});

test('a controller under weight 0 is frozen, and then resumes', () => {
  const steps = ['q.is_baby=1', 'q.is_baby=0@6', 'q.is_baby=1@21'];
  assert.equal(leaves('q.state_time >= 0.5', undefined, { animate: [{ main: 'q.is_baby' }] }, steps), 26);
});

test('each place that plays a controller has a state of its own', () => {
  const parts = {
    controllers: { inner: INNER },
    clips: { hi: says('hi') },
    animate: ['inner', { inner: 'q.is_baby' }],
  };
  assert.deepEqual(seen(server(parts, 6, ['q.is_tamed=1', 'q.is_baby=1@4']), 'enter'), ['1 grown', '4 grown']);
});

test('a controller that contains itself is an error, and the rest of it plays', () => {
  const trace = server({ states: { default: { animations: ['main', 'hi'] } }, clips: { hi: says('hi') } }, 5);
  assert.deepEqual(seen(trace, 'error', 'command'), ['1 main', '1 /say hi']);
  assert.match(trace.events[1].why, /controller\.animation\.main would be inside itself/);
});

test('every name of one object plays', () => {
  const parts = { states: { default: { animations: [{ a: 1, b: '1' }] } }, clips: { a: says('a'), b: says('b') } };
  assert.deepEqual(seen(server(parts, 1), 'command'), ['1 /say a', '1 /say b']);
});

test('conditions see the "finished" of the tick before: of all animations, or of any', () => {
  const clips = { short: lasting(0.25), long: lasting(0.48) };
  assert.equal(leaves('q.any_animation_finished', ['short', 'long'], { clips }), 6);
  assert.equal(leaves('q.all_animations_finished', ['short', 'long'], { clips }), 11);
});

test('a loop and a hold stay finished after their first time through', () => {
  for (const loop of [true, 'hold_on_last_frame']) {
    const clips = { t: lasting(0.5, { loop }) };
    assert.equal(leaves('q.all_animations_finished', ['t'], { clips }), 11);
    assert.equal(leaves('q.all_animations_finished && q.is_baby', ['t'], { clips }, ['q.is_baby=1@14']), 14);
  }
});

test('without animations all have finished and none has; at weight 0 or in its delay one has not', () => {
  assert.deepEqual([leaves('q.all_animations_finished'), leaves('q.any_animation_finished')], [1, undefined]);
  const clips = { t: lasting(0.1), late: lasting(0, { start_delay: 1 }) };
  assert.equal(leaves('q.all_animations_finished', ['t', { t: 'q.is_baby' }], { clips }), undefined);
  assert.equal(leaves('q.any_animation_finished', ['t', { t: 'q.is_baby' }], { clips }), 3);
  assert.equal(leaves('q.all_animations_finished', ['late'], { clips }), 21);
});

test('a nested controller has finished when its state has, and hides the query from what follows it', () => {
  const clips = { t: lasting(0.5), hi: says('hi') };
  const controllers = { inner: { states: { default: { animations: ['t'] } } } };
  assert.equal(leaves('q.all_animations_finished', ['inner'], { clips, controllers }), 11);
  const greeted = (...animations) =>
    seen(server({ clips, controllers, states: { default: { animations } } }, 20), 'command');
  assert.deepEqual(greeted({ hi: 'q.any_animation_finished' }, 'inner'), ['11 /say hi']);
  assert.deepEqual(greeted('inner', { hi: 'q.any_animation_finished' }), []);
});

test('anim_time in a transition is the clock of the last animation, and 0 without one or in a weight', () => {
  const clips = { fast: lasting(99, { anim_time_update: 'q.anim_time + 1' }), slow: lasting(99), hi: says('hi') };
  assert.equal(leaves('q.anim_time >= 1', ['fast', 'slow'], { clips }), 21);
  assert.equal(leaves('q.anim_time >= 1', ['slow', 'fast'], { clips }), 2);
  assert.equal(leaves('q.anim_time > 0'), undefined);
  assert.deepEqual(seen(server({ clips, animate: ['slow', { hi: 'q.anim_time' }] }, 9), 'command'), []);
});

test('state_time counts from the entry, life_time from the start, and either can be given', () => {
  const states = {
    default: { transitions: [{ a: 'q.life_time >= 0.5' }] },
    a: { transitions: [{ b: 'q.state_time >= 3' }] },
    b: { transitions: [{ c: 'q.life_time >= 100 && q.delta_time == 0.05' }] },
    c: {},
  };
  assert.deepEqual(entered(server({ states }, 90, ['q.life_time=100@80'])), ['1 default', '10 a', '70 b', '80 c']);
});

test("a state's variables follow their curve, and are gone outside the controller", () => {
  const show = (axis) => ({ loop: true, bones: { a: { [axis]: ['v.lift ?? -1', 0, 0] } } });
  const variables = { lift: { input: 'q.health', remap_curve: { 10: 4, 0: 2 } } };
  const parts = {
    clips: { inside: show('position'), outside: show('rotation') },
    states: { default: { variables, animations: ['inside'] } },
    animate: ['main', 'outside'],
  };
  const poses = [-5, 5, 50].map((health) => client(parts, 2, [`q.health=${health}`]).pose.a);
  assert.deepEqual(
    poses.map(({ position, rotation }) => [position[0], rotation[0]]),
    [
      [2, -1],
      [3, -1],
      [4, -1],
    ],
  );
});

test("a state's sounds and particles play on entry, with the ids that they stand for", () => {
  const states = { default: { sound_effects: [{ effect: 'hum' }], particle_effects: [{ effect: 'dust' }] } };
  const description = { sound_effects: { hum: 'mob.bee.loop' }, particle_effects: { dust: 'demo:dust' } };
  const effects = client({ states, description }, 5).events.slice(1);
  assert.deepEqual(
    effects.map(({ kind, text, id }) => [kind, text, id]),
    [
      ['particle', 'dust', 'demo:dust'],
      ['sound', 'hum', 'mob.bee.loop'],
    ],
  );
});

test('the two sides have separate variables, and the server is the default', () => {
  const files = {
    ...pack('server', { states: { default: { on_entry: ['v.mood = 1;'] } } }),
    ...pack('client', { states: { default: { transitions: [{ moody: 'v.mood ?? 0' }] }, moody: {} } }),
  };
  assert.equal(run(files, 1).side, 'server');
  assert.deepEqual(entered(run(files, 5, [], { side: 'client' })), ['1 default']);
});
