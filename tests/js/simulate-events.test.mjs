// A behavior entity's events, and the queries that follow them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { formatControls } from 'rigsmith';
import { engine, sources } from './helpers.mjs';
import { pack, run, seen, server } from './packs.mjs';

const add = (...component_groups) => ({ add: { component_groups } });
const remove = (...component_groups) => ({ remove: { component_groups } });
const variant = (value) => ({ 'minecraft:variant': { value } });
const GROUPS = { baby: { 'minecraft:is_baby': {} }, one: variant(1), two: variant(2), three: variant(3) };
const PROPERTIES = {
  'demo:n': { type: 'int', range: [0, 5], default: 2, client_sync: true },
  'demo:on': { type: 'bool', default: 'math.abs(-1)' },
  'demo:mood': { type: 'enum', values: ['calm', 'cross'], default: 'calm' },
};

/** The value that Molang sees after the steps, read from a transition that is taken on the last tick. */
function after(query, body, steps, ticks = 1) {
  const states = { default: { transitions: [{ default: `t.v = ${query}; return 1;` }] } };
  const parts = { states, body: { component_groups: GROUPS, ...body }, description: { properties: PROPERTIES } };
  const { values } = server(parts, ticks + 1, steps).events.findLast(({ kind }) => kind === 'restart');
  return Object.values(values)[0];
}
const afterEvent = (query, response, more) => after(query, { events: { e: response }, ...more }, ['event e']);
const logOf = (events, ticks = 1, steps = []) =>
  server({ body: { component_groups: GROUPS, events }, description: { properties: PROPERTIES } }, ticks, [
    'event e',
    ...steps,
  ]);

test('an @s event is logged at once, and Molang sees its effect on the next tick', () => {
  const controllers = {
    sender: {
      states: { default: { transitions: [{ sent: 'q.life_time >= 0.2' }] }, sent: { on_entry: ['@s demo:shrink'] } },
    },
    watcher: { states: { default: { transitions: [{ small: 'q.is_baby' }] }, small: {} } },
  };
  const body = { component_groups: GROUPS, events: { 'demo:shrink': add('baby') } };
  const trace = server({ controllers, body, animate: ['sender', 'watcher'] }, 9);
  assert.deepEqual(seen(trace, 'event', 'add', 'enter').slice(2), ['4 sent', '4 @s demo:shrink', '4 baby', '5 small']);
  assert.deepEqual(trace.events.find(({ kind }) => kind === 'add').values, { 'query.is_baby': 1 });
  assert.match(trace.inputs.find(({ name }) => name === 'query.is_baby').help, /set by the event demo:shrink$/);
});

test('an event from outside takes effect in its own tick', () => {
  const states = { default: { transitions: [{ small: 'q.is_baby' }] }, small: {} };
  const trace = server({ states, body: { component_groups: GROUPS, events: { e: add('baby') } } }, 9, ['event e@5']);
  assert.deepEqual(seen(trace, 'trigger', 'enter'), ['1 default', '5 e', '5 small']);
});

test('components give their queries from the start', () => {
  const components = {
    'minecraft:is_tamed': {},
    'minecraft:mark_variant': { value: 3 },
    'minecraft:skin_id': { value: 4 },
    'minecraft:fire_immune': {},
  };
  const queries = ['q.is_tamed', 'q.mark_variant', 'q.skin_id', 'q.is_fire_immune', 'q.is_sheared'];
  assert.deepEqual(
    queries.map((query) => after(query, { components }, [])),
    [1, 3, 4, 1, 0],
  );
});

test('minecraft:is_charged is query.is_powered, as on a creeper, and not query.is_charged', () => {
  const components = { 'minecraft:is_charged': {} };
  assert.deepEqual(
    ['q.is_powered', 'q.is_charged'].map((query) => after(query, { components }, [])),
    [1, 0],
  );
});

test('the group that was added last decides, and removing comes before adding', () => {
  const sequence = (...steps) => afterEvent('q.variant', { sequence: steps }, { components: variant(9) });
  assert.equal(sequence(add('two'), add('one')), 1);
  assert.equal(sequence(add('one', 'two'), remove('two')), 1);
  assert.equal(sequence(add('one'), remove('one')), 9);
  assert.equal(sequence({ ...add('three'), ...remove('three') }), 3);
  assert.equal(afterEvent('q.is_baby', { sequence: [add('baby'), remove('baby')] }), 0);
});

test('an input holds until an event changes that component', () => {
  const body = { events: { other: add('baby'), own: add('two') } };
  assert.equal(after('q.variant', body, ['q.variant=7', 'event other@2'], 2), 7);
  assert.equal(after('q.variant', body, ['q.variant=7', 'event own@2'], 2), 2);
});

test('properties start at their defaults, and take plain values or Molang within their range', () => {
  const set = (name, value) =>
    afterEvent(`q.property('${name}')`, { set_property: value === undefined ? {} : { [name]: value } });
  assert.deepEqual([set('demo:n'), set('demo:on'), set('demo:mood')], [2, 1, 'calm']);
  assert.deepEqual([set('demo:n', "q.property('demo:n') + 1.9"), set('demo:n', 99), set('demo:on', false)], [3, 5, 0]);
  assert.deepEqual(
    [set('demo:mood', 'cross'), set('demo:mood', "1 ? 'cross' : 'calm'"), set('demo:mood', 'odd')],
    ['cross', 'cross', 'calm'],
  );
  assert.deepEqual(seen(logOf({ e: { set_property: { 'demo:mood': 'odd', 'demo:x': 1 } } }), 'error', 'skipped'), [
    '1 demo:mood',
    '1 demo:x',
  ]);
  assert.deepEqual(
    ['demo:n', 'demo:x'].map((name) => after(`q.has_property('${name}')`, {}, [])),
    [1, 0],
  );
});

test('a property is found by a name that is computed', () => {
  const states = {
    default: { transitions: [{ done: "t.name = 'demo:n'; return q.property(t.name) == 4;" }] },
    done: {},
  };
  const parts = {
    states,
    description: { properties: PROPERTIES },
    body: { events: { e: { set_property: { 'demo:n': 4 } } } },
  };
  assert.deepEqual(seen(server(parts, 5, ['event e@3']), 'enter'), ['1 default', '3 done']);
});

test('the client sees components, and the properties that are synced', () => {
  const position = ['q.variant', "q.property('demo:n')", "q.property('demo:on')"];
  const files = {
    ...pack('server', {
      body: { component_groups: GROUPS, events: { e: add('three') } },
      description: { properties: PROPERTIES },
    }),
    ...pack('client', { clips: { t: { loop: true, bones: { a: { position } } } } }),
  };
  assert.deepEqual(run(files, 1, ['event e'], { side: 'client' }).pose.a.position, [3, 2, 0]);
});

test('filters on the entity itself are decided, by how it was before the event', () => {
  const passes = (filters) =>
    afterEvent(
      'q.is_baby',
      { sequence: [add('two'), { filters, ...add('baby') }] },
      { components: { ...variant(1), 'minecraft:physics': {} } },
    );
  const [yes, no] = [1, 2].map((value) => ({ test: 'is_variant', value }));
  const holding = [
    yes,
    { test: 'is_variant', subject: 'self', operator: '<', value: 2 },
    { test: 'has_component', value: 'minecraft:physics' },
    { test: 'has_component', operator: '!=', value: 'minecraft:is_baby' },
    { test: 'is_baby', value: false },
    { test: 'has_property', value: 'demo:n' },
    { test: 'bool_property', domain: 'demo:on' },
    { test: 'enum_property', domain: 'demo:mood', value: 'calm' },
    { test: 'int_property', domain: 'demo:n', operator: '>=', value: 2 },
    { any_of: [no, { all_of: [yes, { none_of: [no] }] }] },
  ];
  assert.deepEqual(
    holding.map(passes),
    holding.map(() => 1),
  );
  assert.deepEqual(
    [no, [yes, no], { any_of: [no] }, { none_of: [no, yes] }, { ...yes, operator: 'not' }].map(passes),
    [0, 0, 0, 0, 0],
  );
});

test('a filter that cannot be known is logged and left out, until it is given', () => {
  const tag = { test: 'has_tag', subject: 'other', value: 'friend' };
  const e = {
    sequence: [
      { filters: tag, ...add('one') },
      { filters: { ...tag, operator: '!=' }, ...add('two') },
    ],
  };
  const name = "filter('other has_tag friend')";
  const trace = logOf({ e });
  assert.deepEqual(seen(trace, 'skipped', 'add'), [`1 ${name}`, `1 ${name}`]);
  assert.match(trace.events[1].why, /not simulated/);
  assert.deepEqual(
    [1, 0].map((value) => seen(logOf({ e }, 1, [`${name}=${value}`]), 'skipped', 'add')),
    [['1 one'], ['1 two']],
  );
  const settled = { filters: { any_of: [tag, { test: 'is_variant', value: 0 }] }, ...add('one') };
  assert.deepEqual(seen(logOf({ e: settled }), 'skipped', 'add'), ['1 one']);
});

test('randomize picks one option by weight and seed, and first_valid the first that passes', () => {
  const never = { filters: { test: 'is_baby' }, weight: 100, ...add('three') };
  const files = pack('server', {
    body: { component_groups: GROUPS, events: { e: { randomize: [{ weight: 3, ...add('one') }, never, add('two')] } } },
  });
  const picks = (seed) =>
    run(files, 1, ['event e'], { seed, instances: 1000 })
      .events.filter(({ kind }) => kind === 'add')
      .map(({ text }) => text);
  const [first, again, other] = [1, 1, 2].map(picks);
  const ones = first.filter((name) => name === 'one').length;
  assert.ok(first.length === 1000 && ones > 700 && ones < 800 && !first.includes('three'), `${ones}`);
  assert.deepEqual(again, first);
  assert.notDeepEqual(other, first);
  assert.deepEqual(seen(logOf({ e: { first_valid: [never, add('one'), add('two')] } }), 'add'), ['1 one']);
});

test('trigger and queue_command lead on, as far as they concern the entity itself', () => {
  const e = {
    sequence: [
      { queue_command: { command: ['event entity @s late', 'kill @e'] } },
      { trigger: 'soon' },
      { trigger: { event: 'soon', target: 'other' } },
      { reset_target: {} },
    ],
  };
  const trace = logOf({ e, soon: add('one'), late: add('two') });
  assert.deepEqual(
    trace.events.slice(1).map(({ kind, text }) => `${kind} ${text}`),
    [
      ...['command event entity @s late', 'command kill @e', 'trigger soon', 'add one'],
      ...['skipped soon', 'skipped reset_target', 'add two'],
    ],
  );
  assert.deepEqual(
    trace.events.slice(1, 3).map(({ why }) => why.includes('not simulated')),
    [false, true],
  );
});

test('a command of a state can fire an event, and a timer is pointed out', () => {
  const timed = { 'minecraft:timer': { time: 2, time_down_event: { event: 'ring' } } };
  const states = { default: { on_entry: ['/event entity @s wind', '@s nothing'] } };
  const trace = server({ states, body: { component_groups: { timed }, events: { wind: add('timed') } } }, 1);
  assert.deepEqual(seen(trace, 'add', 'skipped'), ['1 timed', '1 ring', '1 nothing']);
});

test('events that trigger one another for ever are stopped and named once, and the run goes on', () => {
  const trace = logOf(
    { e: { trigger: 'ping' }, ping: { trigger: 'pong' }, pong: { trigger: 'ping' }, ok: add('one') },
    3,
    ['event e@2', 'event ok@3'],
  );
  assert.deepEqual(seen(trace, 'error', 'add'), [
    '1 Events trigger one another without end: ping -> pong -> ping',
    '3 one',
  ]);
  const doubling = Object.fromEntries(
    Array.from({ length: 40 }, (_, i) => [
      i ? `e${i}` : 'e',
      { sequence: [1, 2].map(() => ({ trigger: `e${i + 1}` })) },
    ]),
  );
  assert.equal(seen(logOf(doubling), 'error').length, 1);
});

test('an event that triggers itself by chance runs until chance ends it', () => {
  const e = { randomize: [{ weight: 9, trigger: 'e' }, add('one')] };
  const { events } = run(pack('server', { body: { component_groups: GROUPS, events: { e } } }), 1, ['event e'], {
    instances: 50,
  });
  const count = (wanted) => events.filter(({ kind }) => kind === wanted).length;
  assert.deepEqual([count('add'), count('error'), count('chance')], [50, 0, count('trigger')]);
  assert.match(events[1].why, /weight (9|1) of 10/);
});

test('an event that queues itself runs once a tick, and is stopped if it multiplies', () => {
  const again = (...command) => logOf({ e: { queue_command: { command } } }, 10);
  assert.equal(again('event entity @s e').events.filter(({ tick }) => tick === 10).length, 1);
  assert.equal(seen(again('event entity @s e', 'event entity @s e'), 'error').length, 1);
});

test('the spawn event and is_alive are pointed out until they are given', () => {
  const states = { default: { transitions: [{ default: '!q.is_alive' }] } };
  const simulation = engine
    .open(sources(pack('server', { states, body: { events: { 'minecraft:entity_spawned': {} } } })))
    .simulate();
  const kinds = () => simulation.trace().notices.map(({ kind }) => kind);
  assert.deepEqual(kinds(), ['not-alive', 'not-spawned']);
  simulation.do('event minecraft:entity_spawned');
  simulation.set({ 'q.is_alive': true });
  assert.deepEqual(kinds(), []);
});

test('/tag @s decides has_tag, which is unknown until then', () => {
  const tagged = (value, operator) => ({
    filters: { test: 'has_tag', operator, value },
    trigger: `${operator} ${value}`,
  });
  const events = {
    ask: { sequence: [tagged('a', '=='), tagged('a', '!='), tagged('b c', '==')] },
    mark: { queue_command: { command: ['tag @s add "b c"', 'event entity @s ask'] } },
    '== a': {},
    '!= a': {},
    '== b c': {},
  };
  const timeline = {
    0.05: ['/tag @e add a', '@s ask'],
    0.1: ['/tag @s add a', '@s ask'],
    0.15: ['/tag @s remove a', '@s mark'],
  };
  const trace = server({ clips: { a: { timeline } }, body: { events } }, 3);
  assert.deepEqual(seen(trace, 'trigger'), ['2 == a', '3 != a', '3 == b c']);
  const [a, b] = ["filter('has_tag a')", "filter('has_tag b c')"];
  assert.deepEqual(seen(trace, 'skipped'), [`1 ${a}`, `1 ${a}`, `1 ${b}`, `2 ${b}`]);
  const unfollowed = trace.events.filter(({ kind, why }) => kind === 'command' && why.includes('not simulated'));
  assert.deepEqual(seen({ events: unfollowed }, 'command'), ['1 /tag @e add a']);
});

test("a timer among the entity's own components is told of", () => {
  const components = { 'minecraft:timer': { time: 1, time_down_event: { event: 'ring' } } };
  const { notices } = server({ clips: { a: {} }, body: { components, events: { ring: {} } } }, 1);
  assert.match(notices.map(({ message }) => message).join(), /minecraft:timer is not simulated.*"event ring"/);
});

test('an entry that the game cannot run is an error when it is due, once, and a command on the client is skipped', () => {
  const clips = (...entries) => ({ a: { loop: true, animation_length: 0.1, timeline: { 0.1: entries } } });
  const broken = ['say hi', '@p e', 'demo:event', '/ say'];
  assert.deepEqual(seen(server({ clips: clips(...broken, '/say on') }, 4), 'error', 'command'), [
    ...broken.map((text) => `2 ${text}`),
    '2 /say on',
    '4 /say on',
  ]);
  const trace = run(pack('client', { clips: clips('/say hi', '@s e') }), 2);
  assert.deepEqual(seen(trace, 'skipped', 'error', 'command'), ['2 /say hi', '2 @s e']);
});

test('a long input has a line of its own in the text, and the others keep their help close by', () => {
  const long = `query.is_item_name_any('slot.weapon.mainhand', 0, 'minecraft:${'a'.repeat(60)}')`;
  const trace = server({ states: { default: { transitions: [{ default: `${long} && q.is_baby` }] } } }, 1);
  const lines = formatControls(trace.inputs);
  assert.ok(lines.includes(long));
  assert.match(lines.join('\n'), /^query\.is_baby {3}read by/m);
});
