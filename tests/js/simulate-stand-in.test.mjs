// Controllers and animations that play without an entity, and the values that a run holds.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { formatScenario } from 'rigsmith';
import { animations, engine, sources } from './helpers.mjs';
import { pack, run, seen } from './packs.mjs';

const turned = (degrees) => ({ loop: true, bones: { wing: { rotation: [degrees, 0, 0] } } });
const AIR = 'controller.animation.moth.air';
const LOOSE = {
  'clips.json': animations({
    'animation.bat.fly': turned(1),
    'animation.moth.fly': turned(20),
    'animation.moth.butterfly': turned(300),
    'animation.moth.tilt': turned('v.tilt'),
  }),
  'controllers.json': {
    format_version: '1.19.0',
    animation_controllers: {
      [AIR]: {
        states: {
          default: { animations: ['fly'], transitions: [{ wet: 'q.is_in_water' }] },
          wet: { animations: ['inner', 'swim'], on_entry: ['/say wet'] },
        },
      },
      'controller.animation.moth.inner': { states: { default: { animations: ['tilt'] } } },
    },
  },
};
const wingOf = (entity, steps = []) => run(LOOSE, 3, steps, { entity, side: 'client' }).pose.wing.rotation[0];

test('a short name is the nearest id that ends in it, unless it is given', () => {
  assert.equal(wingOf(AIR), 20);
  assert.equal(wingOf(`${AIR}, fly = animation.moth.butterfly`), 300);
  assert.equal(wingOf(AIR, ['q.is_in_water=1@2', 'v.tilt=7']), 7);
});

test('several parts play together, and an animation plays alone', () => {
  assert.equal(wingOf('animation.bat.fly'), 1);
  assert.equal(wingOf(`${AIR},animation.bat.fly`), 21);
});

test('the server is the default, a name that fits nothing is skipped, and an unset variable is no error', () => {
  const trace = run(LOOSE, 3, ['q.is_in_water=1@2'], { entity: AIR });
  assert.deepEqual([trace.side, ...seen(trace, 'command', 'skipped')], ['server', '2 /say wet', '2 swim']);
  assert.deepEqual(seen(run(LOOSE, 3, [], { entity: 'animation.moth.tilt', side: 'client' }), 'error'), []);
});

test('a stand-in is made only when it is asked for, of parts that exist on that side', () => {
  const project = engine.open(sources(LOOSE));
  assert.deepEqual(project.playables(), []);
  for (const entity of [undefined, `${AIR},animation.none`, 'fly=animation.moth.fly'])
    assert.throws(() => project.simulate({ entity }), /id of a controller/);
  const client = engine.open(sources(pack('client', { states: { default: {} } })));
  assert.equal(client.simulate({ entity: 'controller.animation.main' }).side, 'client');
  assert.throws(() => client.simulate({ entity: 'controller.animation.main', side: 'server' }), /no server side/);
});

test('its run is a scenario that passes', () => {
  const project = engine.open(sources(LOOSE));
  const simulation = project.simulate({ entity: AIR });
  simulation.run(5, [{ tick: 3, set: { 'q.is_in_water': 1 } }]);
  const scenario = engine.scenario({ path: 'a.scenario.json', data: formatScenario(simulation.toScenario(['.'])) });
  assert.equal(scenario.test(project).passed, true);
});

test('the state has the queries and the variables that are set, and no temporaries', () => {
  const on_entry = ["t.a = q.health; v.mood = 'calm'; v.at.x = t.a * 2; v.copy = v.never ?? 1;"];
  const simulation = engine
    .open(sources(pack('client', { states: { default: { on_entry } }, format: '1.19.0' })))
    .simulate();
  simulation.run(1, [{ tick: 1, set: { 'q.health': 4 } }]);
  assert.deepEqual(simulation.entityState().values, {
    'query.health': 4,
    'variable.mood': 'calm',
    'variable.at.x': 8,
    'variable.copy': 1,
  });
  assert.throws(() => simulation.rigState(), /Only a rig/);
});
