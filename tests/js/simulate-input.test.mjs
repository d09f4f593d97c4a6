// The library's simulations: instances, inputs, and what goes wrong.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseSteps } from 'rigsmith';
import { clientEntity, engine, rulesOf, sources } from './helpers.mjs';
import { client, pack, run, seen, server } from './packs.mjs';

const shown = (...position) => ({ loop: true, bones: { a: { position } } });
const open = (files, options) => engine.open(sources(files)).simulate(options);
const errorsOf = (trace) => trace.events.filter(({ kind }) => kind === 'error');
const lineOf = (files, { file, line }) => JSON.stringify(files[file], null, 2).split('\n')[line - 1].trim();
const WANDER = pack('client', {
  clips: { t: shown('v.sum', 'q.health', 'math.random(0, 1)') },
  scripts: { pre_animation: ['v.sum = (v.sum ?? 0) + q.health;'] },
});

test('instances have their own state and random numbers, with a trace or without', () => {
  const poses = (options) => {
    const simulation = open(WANDER, options);
    simulation.set({ 'q.health': 1 });
    simulation.step(2);
    simulation.set({ 'q.health': 10 }, simulation.pose().length / 9 - 1);
    simulation.step();
    return [...simulation.pose()];
  };
  const three = poses({ instances: 3 });
  assert.deepEqual([three[0], three[9], three[18], three[19]], [3, 3, 12, 10]);
  assert.equal(new Set([three[2], three[11], three[20]]).size, 3);
  assert.deepEqual(poses({ instances: 3, trace: false }), three);
  assert.equal(poses({ instances: 2 })[2], three[2]);
  assert.notEqual(poses({ instances: 3, seed: 1 })[2], three[2]);
});

test('the events of several instances are in the order of their ticks, and a full trace stops the run', () => {
  const files = pack('server', {
    clips: { t: { loop: true, animation_length: 0.05, timeline: { 0: ['/say a', '/say b'] } } },
  });
  const log = run(files, 70, [], { instances: 2 }).events.map(
    ({ tick, instance, text }) => `${tick} ${instance} ${text}`,
  );
  const ofTick = (tick) => [0, 1].flatMap((instance) => ['a', 'b'].map((word) => `${tick} ${instance} /say ${word}`));
  assert.deepEqual(log, Array.from({ length: 70 }, (_, i) => ofTick(i + 1)).flat());
  const simulation = open(files);
  assert.throws(() => simulation.step(1e6), { fault: 'call', message: /trace is full after 2500\d\d ticks/ });
  simulation.dispose();
});

test('a simulation outlives its project, and tells what plays and what has happened since', () => {
  const states = { default: { animations: [{ t: 0.5 }], transitions: [{ off: 'q.is_baby' }] }, off: {} };
  const project = engine.open(sources(pack('client', { states, clips: { t: shown(1, 2, 3) } })));
  assert.deepEqual(project.playables(), [{ entity: 'demo:a', player: 'bedrock', side: 'client' }]);
  const simulation = project.simulate({ instances: 2 });
  project.dispose();
  simulation.step(4);
  simulation.set({ 'q.is_baby': true }, 1);
  simulation.step(2);
  const lane = 'controller.animation.main';
  assert.deepEqual(simulation.playing(), [
    { kind: 'state', lane, name: 'default', time: 0.3, weight: 1 },
    { kind: 'clip', lane, name: 'animation.t', time: 0.3, weight: 0.5 },
  ]);
  assert.deepEqual(
    simulation.events(2).map(({ tick, instance, kind }) => [tick, instance, kind]),
    [
      [5, 1, 'exit'],
      [5, 1, 'enter'],
    ],
  );
  const stretches = simulation.trace().stretches.filter(({ instance }) => instance === 1);
  assert.deepEqual(
    stretches.map(({ name, first, last }) => [name, first, last]),
    [
      ['default', 1, 4],
      ['animation.t', 1, 4],
      ['off', 5, 6],
    ],
  );
  const into = new Float32Array(9);
  assert.equal(simulation.pose(0, into), into);
  assert.deepEqual([simulation.tick, simulation.bones, [...into]], [6, ['a'], [0.5, 1, 1.5, 0, 0, 0, 1, 1, 1]]);
});

test('a run lists the inputs that it reads, and not what it sets or answers itself', () => {
  const clips = {
    t: shown(
      "q.get_name == 'bob' ? q.anim_time : v.own",
      'q.is_baby * v.attack_time',
      "q.property('demo:n') + c.owning_entity->q.health",
    ),
  };
  const { inputs, notices, events } = client({ clips, scripts: { initialize: ['v.own = q.life_time;'] } }, 1, [
    'q.is_angry=1',
  ]);
  assert.deepEqual(
    inputs.map(({ name, takes, choices }) => [name, takes, ...(choices ?? [])]),
    [
      ['context.owning_entity', 'number'],
      ['context.owning_entity->query.health', undefined],
      ['query.get_name', 'text', 'bob'],
      ['query.is_baby', 'flag'],
      ["query.property('demo:n')", 'number'],
      ['variable.attack_time', 'number'],
    ],
  );
  assert.deepEqual([notices.map(({ kind }) => kind), events], [['unused'], []]);
});

test('an unset variable is one error at its line, and only where it is really read', () => {
  const pre_animation = [
    'v.a = q.is_baby ? v.young : 1;',
    'v.b = (q.is_baby && v.small) + (v.maybe ?? 2);',
    'v.c = v.missing + 3;',
  ];
  const files = pack('client', { clips: { t: shown('v.a', 'v.b', 'v.c') }, scripts: { pre_animation } });
  const trace = run(files, 9, ['q.is_baby=1@5']);
  assert.deepEqual(
    errorsOf(trace).map((error) => [error.tick, error.text.split(' ')[0], lineOf(files, error).slice(1, 4)]),
    [
      [1, 'variable.missing', 'v.c'],
      [5, 'variable.young', 'v.a'],
      [5, 'variable.small', 'v.b'],
    ],
  );
  assert.deepEqual(trace.pose.a.position, [0, 2, 3]);
});

test('Molang that is broken or not finite is one error at its place, and counts as 0', () => {
  const files = pack('client', { clips: { t: shown('3(2)', 'math.coz(1) + 1', 'math.sqrt(q.health - 1)') } });
  const trace = run(files, 9, ['q.health=5', 'q.health=0@4']);
  assert.deepEqual(
    errorsOf(trace).map((error) => [error.tick, lineOf(files, error)]),
    [
      [1, '"3(2)",'],
      [1, '"math.coz(1) + 1",'],
      [4, '"math.sqrt(q.health - 1)"'],
    ],
  );
  assert.deepEqual(trace.pose.a.position, [0, 1, 0]);
});

test('endless Molang is stopped and named, and other loops go on', () => {
  const endless = 'loop(1024, { loop(1024, { loop(1024, { v.x = 1; }); }); });';
  const t = { loop: true, animation_length: 0.05, timeline: { 0: [endless, 'loop(2, { v.n = (v.n ?? 0) + 1; });'] } };
  const states = { default: { animations: ['t'], transitions: [{ done: '(v.n ?? 0) >= 2000' }] }, done: {} };
  const trace = server({ clips: { t }, states }, 1200);
  assert.deepEqual(
    errorsOf(trace).map(({ tick, text }) => [tick, text.includes('loop(1024')]),
    [[1, true]],
  );
  assert.equal(seen(trace, 'enter').at(-1), '1001 done');
});

test('what cannot be found plays nothing, and the trace says why', () => {
  const animations = { own: 'animation.gone', vanilla: 'animation.quadruped.walk' };
  const { events } = client({ animate: ['own', 'vanilla', 'unlisted'], description: { animations } }, 3);
  assert.deepEqual(
    events.map(({ kind, why }) => [kind, why.match(/not in these packs|game's own|no such short name/)?.[0]]),
    [
      ['skipped', 'not in these packs'],
      ['skipped', "game's own"],
      ['skipped', 'no such short name'],
    ],
  );
});

test('a file that cannot be read is named as the cause', () => {
  const files = pack('server', { clips: { t: {} } });
  const cut = (file) => ({ ...files, [file]: JSON.stringify(files[file]).slice(0, -2) });
  assert.equal(run(cut('bp/animations/a.json'), 1).diagnostics[0].file, 'bp/animations/a.json');
  assert.throws(() => open(cut('bp/entities/a.json'), { entity: 'demo:a' }), { fault: 'content' });
});

test('the top of the stack is played, and of several versions of an entity the one for its pack', () => {
  const base = pack('client', { clips: { t: shown(1, 0, 0), u: shown(2, 0, 0) }, animate: ['t'] });
  const top = {
    'top/manifest.json': base['rp/manifest.json'],
    'top/animations/a.json': { format_version: '1.8.0', animations: { 'animation.t': shown(5, 0, 0) } },
  };
  const x = (files) => {
    const simulation = engine.open(files).simulate();
    simulation.step();
    return simulation.pose()[0];
  };
  assert.equal(x([...sources(base), ...sources(top, 1)]), 5);
  const version = (min_engine_version) =>
    clientEntity({ min_engine_version, animations: { u: 'animation.u' }, scripts: { animate: ['u'] } });
  assert.deepEqual(
    ['1.13.0', '1.99.0'].map((needed) => x(sources({ ...base, 'rp/entity/0.json': version(needed) }))),
    [2, 1],
  );
});

test('controllers that multiply by nesting are refused', () => {
  for (const [count, plays] of [
    [30, 2],
    [200, 1],
  ]) {
    const level = (i) => [`c${i}`, { states: { default: { animations: Array(plays).fill(`c${i + 1}`) } } }];
    const controllers = Object.fromEntries(Array.from({ length: count }, (_, i) => level(i)));
    assert.throws(
      () => open(pack('server', { controllers, animate: ['c0'] })),
      (error) => error.fault === 'content' && rulesOf(error.diagnostics).includes('controller/too-nested'),
    );
  }
});

test('a wrong call says what is wrong, and leaves the simulation usable', () => {
  const project = engine.open(sources(pack('server', { body: { events: { 'demo:poke': {} } } })));
  const simulation = project.simulate();
  const calls = [
    [() => project.simulate({ entity: 'a' }), /No entity is named "a"\. Did you mean "demo:a"/],
    [() => project.simulate({ side: 'client' }), /has no client side/],
    [() => project.simulate({ side: 'both' }), /"server" or "client"/],
    [() => project.simulate({ instances: 0 }), /from one to a million/],
    [() => engine.open().simulate(), /nothing to simulate/],
    [() => simulation.set({ 'q.is_babby': 1 }), /is_baby/],
    [() => simulation.set({ 'q.health': Number.NaN }), /finite/],
    [() => simulation.set({ 'q.health': [1] }), /must be a number/],
    [() => simulation.set({ 'q.health': 1 }, 1), /no such instance/],
    [() => simulation.set({ "filter('x')": 1 }), /filter\('x'\)/],
    [() => simulation.do('event poke'), /Did you mean "demo:poke"/],
    [() => simulation.do('attack'), /event NAME/],
    [() => simulation.step(-1), /whole number/],
    [() => simulation.step(2e9), /at most/],
    [() => simulation.run(5, [{ tick: 6 }]), /Tick 6 is not in the run/],
    [() => simulation.pose(0, new Float32Array(1)), /0 values/],
    [() => simulation.toScenario([]), /a tick or more/],
    [() => parseSteps(['q.is_baby=1@0']), /is not a tick/],
    [() => parseSteps([], ['event e@1.5']), /is not a tick/],
  ];
  for (const [call, message] of calls) assert.throws(call, { name: 'RigsmithError', fault: 'call', message });
  simulation.run(5);
  assert.deepEqual([simulation.tick, simulation.trace().steps], [5, []]);
});

test('a step takes its tick from the last @ that a number follows', () => {
  assert.deepEqual(parseSteps(["v.who='@s'", "v.mail='a@1'@ 7"], ['event a@b@3']), [
    { tick: 1, set: { 'v.who': '@s' } },
    { tick: 7, set: { 'v.mail': 'a@1' } },
    { tick: 3, do: ['event a@b'] },
  ]);
});
