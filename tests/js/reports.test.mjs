// Faults and false alarms that users have reported of other tools. Each input is written for this test.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { animations, check, clientEntity, clipOf, engine, manifest, poseAt, rulesOf } from './helpers.mjs';

/** A pack with one entity, which plays the clip "lift" or a controller with these states. */
function pack(type, { clip, states }) {
  const description = {
    animations: { lift: 'animation.a', main: 'controller.animation.a' },
    scripts: { animate: ['lift', 'main'] },
  };
  const server = {
    format_version: '1.21.0',
    'minecraft:entity': {
      description: { identifier: 'demo:a', ...description },
      events: { 'demo:go': {}, 'demo:lit': {} },
    },
  };
  return {
    'manifest.json': manifest(type),
    'animations/a.json': animations({ 'animation.a': clip ?? {} }),
    'animation_controllers/a.json': {
      format_version: '1.10.0',
      animation_controllers: { 'controller.animation.a': { states: states ?? { default: {} } } },
    },
    ...(type === 'data'
      ? { 'entities/a.json': server }
      : { 'entity/a.json': clientEntity({ ...description, particle_effects: { puff: 'demo:puff' } }) }),
  };
}
const client = (content) => check(pack('resources', content));
const server = (content) => check(pack('data', content));
const posed = (channel, value, more = { loop: true }) => ({ ...more, bones: { a: { [channel]: value } } });

test('Blockbench 1417: a smooth key after a linear one heads for zero', () => {
  const smooth = { post: [8, 0, 0], lerp_mode: 'catmullrom' };
  const clip = posed('position', { 0: [4, 0, 0], 1: smooth, 2: smooth }, {});
  assert.deepEqual(
    [0.5, 1].map((time) => poseAt(clipOf(clip), 'position', time)[0]),
    [2, 8],
  );
  assert.deepEqual(rulesOf(client({ clip })), ['animation/missing-pre']);
});

test('GeckoLib 511: a clip of formulas alone has no length', () => {
  const clip = posed('rotation', ['math.sin(q.anim_time*90)', 0, 0], { loop: false });
  assert.match(client({ clip })[0].message, /no length.*over at once/);
  assert.match(check({ 'assets/mod/animations/a.json': animations({ a: clip }) })[0].message, /no length.*never ends/);
});

test('Blockbench plugins 912: easing names in camel case', () => {
  const clip = posed('position', { 0: { vector: [0, 0, 0] }, 1: { vector: [8, 0, 0], easing: 'easeInQuad' } }, {});
  assert.equal(poseAt(clipOf(clip), 'position', 0.5)[0], 2);
  assert.deepEqual(rulesOf(client({ clip })), Array(2).fill('schema/geckolib-key'));
});

test('MolangJS 3: division groups from the left', () => assert.equal(engine.compile('24 / 4 / 2').evaluate(), 3));

test('MolangJS 5: an inner else does not run when the outer test is false', () => {
  for (const outer of ['0', 'q.is_baby']) {
    assert.equal(engine.compile(`v.n = 7; ${outer} ? { 1 ? { v.n = 8; } : { v.n = 9; }; }; return v.n;`).evaluate(), 7);
  }
});

test('Blockbench 2011: a missing operator', () => {
  const files = pack('resources', { clip: posed('rotation', ['3(q.anim_time)', 0, 0]) });
  const [found, ...rest] = check(files);
  const line = JSON.stringify(files[found.file], null, 2).split('\n')[found.line - 1];
  assert.deepEqual([found.severity, line.slice(found.column - 1, found.endColumn - 1), rest], ['error', '(', []]);
  assert.match(found.help, /\*/);
});

test('Blockbench 3362: a minus before an assignment', () => {
  const found = client({ clip: posed('position', ['-v.k = 2; return v.k;', 0, 0]) });
  assert.deepEqual(
    found.map((d) => [d.severity, d.rule]),
    [['error', 'molang/bad-assignment']],
  );
});

test('Blockbench 1505: a semicolon after a command or an event', () => {
  const found = server({
    clip: { animation_length: 1, timeline: { '0.0': ['/tag @s add lit;', '@s demo:lit;', 'v.lit = 1;'] } },
  });
  assert.deepEqual(
    found.map((d) => [d.severity, d.rule, d.path.slice(-3)]),
    [0, 1].map((i) => ['warning', 'timeline/stray-semicolon', `[${i}]`]),
  );
});

test('Creator tools 80: the old list of controllers', () => {
  const at = (format) =>
    check({
      ...pack('resources', {}),
      'entity/a.json': clientEntity({ animation_controllers: [{ m: 'controller.animation.a' }] }, format),
    });
  assert.deepEqual(at('1.8.0'), []);
  assert.deepEqual(
    at('1.10.0').map((d) => d.severity),
    ['warning'],
  );
  assert.match(at('1.10.0')[0].help, /"animations".*"animate"/);
});

test('Blockception extension 7: particles in a behavior state', () => {
  const states = { default: { particle_effects: [{ effect: 'puff' }] } };
  assert.deepEqual([rulesOf(server({ states })), client({ states })], [['schema/client-only-key'], []]);
});

test('Blockbench 3550: an assignment needs a return only where its value is used', () => {
  const text = 'v.step = 2;';
  assert.deepEqual(client({ clip: { animation_length: 1, timeline: { 0.5: text } } }), []);
  assert.deepEqual(rulesOf(client({ clip: posed('scale', text) })), ['molang/no-value']);
  assert.deepEqual(rulesOf(client({ states: { default: { transitions: [{ b: text }] }, b: {} } })), [
    'molang/no-value',
  ]);
});

test('Blockception extension 37 and 39: Molang on entry and exit, on either side', () => {
  assert.deepEqual(
    server({ states: { default: { on_entry: ['v.hits = 0;', '/say go', '@s demo:go'], on_exit: ['v.hits = 1;'] } } }),
    [],
  );
  assert.deepEqual(client({ states: { default: { on_entry: ['v.hits = 0;'], on_exit: ['v.hits = 1;'] } } }), []);
});

test('Blockception extension 51: a number as a weight', () => {
  const states = { default: { animations: [{ lift: 6 }] } };
  assert.deepEqual([client({ clip: posed('position', [0, 0.5, 0]), states }), server({ states })], [[], []]);
});

test('Blockception language server 23: a variable that ?? guards', () => {
  assert.deepEqual(client({ clip: posed('scale', 'v.size ?? 2') }), []);
  assert.deepEqual(poseAt(clipOf(posed('scale', 'v.size ?? 2')), 'scale', 0), [2, 2, 2]);
  assert.deepEqual(rulesOf(client({ clip: posed('scale', 'v.size') })), ['molang/unset-variable']);
});

test('Blockception language server 50: a variable that the game sets', () => {
  assert.deepEqual(server({ states: { default: { transitions: [{ swing: 'v.attack_time > 0' }] }, swing: {} } }), []);
  assert.deepEqual(engine.compile('v.attack_time > 0').inputs, ['variable.attack_time']);
});
