// The Simulator panel's logic, on the stand-in.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, test } from 'node:test';
import { testSaved } from '../editor/simulator.mjs';
import { CONDITION, golem } from '../js/game/golem.mjs';
import { folder, rigsmith } from '../js/helpers.mjs';
import { pack } from '../js/packs.mjs';
import { animation, bbmodel, bone, key } from '../js/rigs.mjs';
import { plain, startHost, wrappingEngine } from './host.mjs';

/** The panel, by the labels that it shows. */
function panelOf(host) {
  const panel = host.panel('rigsmith_simulator');
  const all = (...lists) => ['usual', 'more'].flatMap((part) => lists.flatMap((list) => panel.forms[part][list]));
  const input = (label) => all('flags', 'values').find((field) => field.label === label);
  return Object.assign(panel, {
    input,
    labels: (part) => plain(Object.values(panel.forms[part]).flat()).map(({ label }) => label),
    lines: () => plain(panel.log).map(({ tick, kind, what }) => `${tick} ${kind} ${what}`),
    enter: (label, text) => panel.give(Object.assign(input(label), { text })),
    step: (ticks) => Array.from({ length: ticks }, () => panel.use('step')),
    press(label, ...texts) {
      const form = all('buttons', 'forms').findLast((any) => any.label === label);
      for (const [index, text] of texts.entries()) form.fields[index].text = text;
      panel.act(form);
    },
  });
}

async function start(t, format, model, groups, options) {
  const host = await startHost(options);
  t.after(() => host.unload());
  await host.open(format, model);
  host.addGroups(...groups);
  return [host, panelOf(host)];
}

async function edit(host, change) {
  change(host.window.Project.model);
  host.window.Undo.initEdit({});
  host.window.Undo.finishEdit('Edit');
  await host.settle();
}

async function saved(host, answers) {
  host.panel('rigsmith_simulator').use('save');
  host.confirm(answers);
  await host.until(() => host.downloads.length > 0);
  const { name, content } = host.downloads.pop();
  return { name, bytes: content.arrayBuffer ? new Uint8Array(await content.arrayBuffer()) : content };
}

const rising = (name = 'rise') =>
  animation(name, 1, { a: [key('position', 0, [0, 0, 0]), key('position', 1, [0, 20, 0])] });
const lift = () => bbmodel([bone('a', {}, bone('b', { origin: [4, 0, 0] }))], [rising()]);
const ENDLESS = 'loop(1024, { loop(1024, { loop(1024, { v.a = 1; }); }); }); return 1;';
const LIFT_GROUPS = [['a'], ['b', [4, 0, 0], 'a']];

describe('a run', () => {
  test('moves the model only while a frame is drawn, and not while a bone is dragged', async (t) => {
    const [host, panel] = await start(t, 'free', lift(), LIFT_GROUPS);
    panel.step(1);
    panel.press('play');
    panel.step(6);
    assert.deepEqual(
      [host.drawnPlaceOf('b'), host.placeOf('b')],
      [
        [4, 5, 0],
        [4, 0, 0],
      ],
    );
    host.window.Transformer.dragging = true;
    assert.deepEqual(host.drawnPlaceOf('b'), [4, 0, 0]);
  });

  test('is started by an action, goes on by itself, and stands when it is paused', async (t) => {
    const [host, panel] = await start(t, 'free', lift(), LIFT_GROUPS);
    panel.press('play');
    await host.until(() => Number(panel.view.clock.slice(5)) >= 3);
    host.click('rigsmith_simulator_play');
    const { clock } = panel.view;
    await host.settle();
    assert.deepEqual([panel.view.clock, panel.view.tools[0].name], [clock, 'Play']);
  });

  test('is kept when the editor takes the model back, and ends with its tab', async (t) => {
    const [host, panel] = await start(t, 'free', lift(), LIFT_GROUPS);
    panel.step(1);
    panel.press('play');
    for (const event of ['unselect_mode', 'timeline_play', 'display_animation_frame']) {
      panel.step(2);
      host.emit('display_animation_frame');
      assert.notDeepEqual(host.drawnPlaceOf('a'), [0, 0, 0], event);
      host.window.Timeline.time += Number(event === 'display_animation_frame');
      host.emit(event);
      assert.deepEqual(host.drawnPlaceOf('a'), [0, 0, 0], event);
    }
    assert.equal(panel.view.clock, 'Tick 7');
    host.emit('unselect_project');
    await host.open('free', lift());
    assert.deepEqual([panel.view.clock, panel.lines()], ['Tick 0', []]);
  });

  test('follows an edit from where it is, tells of a step that is lost, and outlasts a broken project', async (t) => {
    const [host, panel] = await start(t, 'free', lift(), LIFT_GROUPS);
    const lastPoint = (model) => model.animations[0].animators.a.keyframes[1].data_points[0];
    panel.step(1);
    panel.press('play');
    panel.step(6);
    await edit(host, (model) => Object.assign(lastPoint(model), { y: 40 }));
    assert.deepEqual([panel.view.clock, host.drawnPlaceOf('a')], ['Tick 7', [0, 10, 0]]);
    await edit(host, (model) => Object.assign(lastPoint(model), { y: ENDLESS }));
    assert.match(panel.view.trouble, /^This run is of the project before its last edit/);
    assert.deepEqual(host.drawnPlaceOf('a'), [0, 10, 0]);
    await edit(host, (model) => {
      lastPoint(model).y = 40;
      model.animations[0].name = 'soar';
    });
    assert.match(panel.view.trouble, /left out\. The rig has no animation "rise"/);
    assert.deepEqual([panel.view.clock, host.drawnPlaceOf('a')], ['Tick 7', [0, 0, 0]]);
  });

  test('of a large project gives the model back after an edit, and catches up when it is used', async (t) => {
    const model = lift();
    const wobble = Array.from({ length: 6000 }, (_, index) => key('rotation', index / 20, [index % 7, 0, 0]));
    model.animations.push(animation('wobble', 300, { b: wobble }));
    const [host, panel] = await start(t, 'free', model, LIFT_GROUPS);
    const raise = (y) =>
      edit(host, () => Object.assign(model.animations[0].animators.a.keyframes[1].data_points[0], { y }));
    panel.step(1);
    panel.press('play');
    panel.step(6);
    await raise(40);
    assert.deepEqual([panel.waiting, panel.view.clock, host.drawnPlaceOf('a')], [true, 'Tick 7', [0, 0, 0]]);
    panel.step(1);
    assert.deepEqual([panel.waiting, panel.view.clock, host.drawnPlaceOf('a')], [false, 'Tick 8', [0, 12, 0]]);
    await raise(ENDLESS);
    assert.equal(panel.view.trouble, '');
    panel.wake();
    assert.match(panel.view.trouble, /^This run is of the project before its last edit/);
  });

  test('ends with a message when the engine fails, and the next edit brings it back', async (t) => {
    const state = { traps: false };
    const wrap = ({ exports }) => {
      const rs_simulation_step = (...given) => {
        if (state.traps) throw new WebAssembly.RuntimeError('unreachable');
        return exports.rs_simulation_step(...given);
      };
      return { exports: { ...exports, rs_simulation_step } };
    };
    const [host, panel] = await start(t, 'free', lift(), LIFT_GROUPS, { before: wrappingEngine(wrap) });
    panel.press('play');
    panel.step(5);
    state.traps = true;
    panel.step(1);
    assert.deepEqual([panel.view.notice.title, host.drawnPlaceOf('a')], ['This cannot be played', [0, 0, 0]]);
    state.traps = false;
    await edit(host, () => {});
    assert.deepEqual([panel.view.notice, panel.view.clock], [undefined, 'Tick 0']);
  });

  test('is saved without what is given for the next tick, as a copy that passes', async (t) => {
    const [host, panel] = await start(t, 'free', lift(), LIFT_GROUPS);
    panel.step(1);
    panel.press('play');
    panel.step(3);
    panel.press('variant');
    assert.match(testSaved(await saved(host, { plays: 'copy' })), /1 scenario: all passed/);
  });
});

test("a rig has its conditions and calls as controls, and each call's form is one that it takes", async (t) => {
  const { blueprint_settings: _, ...rig } = golem();
  const [, panel] = await start(t, 'free', rig, []);
  assert.deepEqual(panel.labels('usual'), [
    CONDITION,
    'play',
    'pause',
    'resume',
    'stop',
    'tween',
    'variant',
    'texture slot',
  ]);
  panel.step(1);
  panel.forms.shared[0].text = 'swing';
  panel.press('tween', '3', '1');
  panel.press('variant', 'blue');
  panel.press('texture slot', 'eyes/shut');
  panel.press('summon', 'green');
  assert.deepEqual(
    panel.lines().filter((line) => line.includes(' do ')),
    [
      '2 do swing/tween duration=3 to_frame=1',
      '2 do variants/blue/apply',
      '2 do texture_slots/eyes/shut',
      '2 do summon variant=green',
    ],
  );
  panel.press('tween', 'soon');
  assert.match(panel.view.trouble, /duration must be a whole number/);
});

describe('a Bedrock model', () => {
  function addController(host, name, plays) {
    const controller = Object.assign(new host.window.AnimationController(), { name, uuid: name });
    const state = { name: 'default', uuid: `${name} state`, controller, transitions: [], particles: [], sounds: [] };
    controller.states = [{ ...state, animations: plays }];
    host.window.Project.animation_controllers.push(controller);
  }

  test('plays all its controllers, with the animations that their states link to', async (t) => {
    const clips = [rising('animation.lift.up'), rising('animation.lift.higher')];
    const [host, panel] = await start(t, 'bedrock', { animations: clips }, LIFT_GROUPS);
    addController(host, 'controller.animation.lift.one', [{ key: 'up' }, { key: 'inner' }]);
    addController(host, 'controller.animation.lift.inner', [{ key: 'up' }]);
    addController(host, 'controller.animation.lift.two', [{ key: 'x', animation: clips[1].uuid, blend_value: 'v.w' }]);
    await edit(host, () => {});
    assert.deepEqual(
      [panel.view.subject, panel.view.side, panel.labels('usual')],
      ['controllers', 'client', ['v.w', 'reload']],
    );
    panel.enter('v.w', '0.5');
    panel.step(4);
    assert.deepEqual(host.drawnPlaceOf('a'), [0, 4 + 4 + 2, 0]);
    panel.enter('v.w', '1 + 1');
    assert.deepEqual(
      [panel.view.trouble.split('.')[0], panel.input('v.w').text],
      ['"1 + 1" is not a value for variable', '0.5'],
    );
    panel.use('restart');
    assert.deepEqual([panel.view.clock, host.drawnPlaceOf('a')], ['Tick 1', [0, 2.5, 0]]);
    panel.use('stop');
    assert.deepEqual([panel.input('v.w').text, host.drawnPlaceOf('a')], ['', [0, 0, 0]]);
  });

  test("shows what events set, offers a filter once it is met, and saves a path from the scenario's folder", async (t) => {
    const filters = { test: 'is_family', subject: 'other', value: 'player' };
    const body = {
      component_groups: { young: { 'minecraft:is_baby': {} } },
      events: { 'demo:shrink': { filters, add: { component_groups: ['young'] } } },
    };
    const states = { default: { transitions: [{ small: 'q.is_baby' }] }, small: { on_entry: ['/say small'] } };
    const root = folder(pack('server', { states, body }));
    const [host, panel] = await start(t, 'bedrock', {}, [], { desktop: 5 });
    assert.equal(panel.view.notice.title, 'Nothing to play yet');
    host.picked = path.join(root, 'bp');
    host.click('rigsmith_attach_folder');
    await host.until(() => panel.view.side === 'server');
    panel.step(1);
    assert.deepEqual(plain(panel.view.states[0].exits), ['small when q.is_baby']);
    panel.press('event');
    panel.flip(panel.input("filter('other is_family player')"));
    panel.press('event');
    panel.step(1);
    assert.deepEqual([panel.isOn(panel.input('q.is_baby')), panel.lines().at(-1)], [true, '2 command /say small']);

    panel.use('save');
    host.confirm();
    await host.until(() => host.downloads.length > 0);
    const file = path.join(root, host.downloads[0].name);
    host.window.Blockbench.writeFile = (target, { content }) => fs.writeFileSync(target, content);
    host.downloads[0].custom_writer('', file);
    assert.deepEqual(JSON.parse(fs.readFileSync(file, 'utf8')).packs, ['bp']);
    assert.match(rigsmith(root, ['test', file]).stdout, /1 scenario: all passed/);
  });
});

test("a Moves pack turns the model about the game's pivots, and its hands follow a swap", async (t) => {
  const swing = animation('swing', 1, { right_arm: [key('rotation', 0, [90, 0, 0])] });
  const compat = { format_version: 2, item_groups: { SWORD: { animations: { attack: { clip: 'swing' } } } } };
  const export_options = { rigsmith_bindings: { version: 1, compat: JSON.stringify(compat) } };
  const model = bbmodel([bone('right_arm', { origin: [5, 22, 0] })], [swing], { export_options });
  const [host, panel] = await start(t, 'free', model, [['rightArm', [5, 20, 0]]]);
  panel.enter('main hand', 'iron_sword');
  panel.step(1);
  panel.press('attack');
  panel.step(10);
  assert.deepEqual([panel.lines().at(-1), host.drawnPlaceOf('rightArm')], ['2 clip swing', [5, 22, -2]]);
  panel.press('swap hands');
  panel.step(1);
  assert.deepEqual([panel.input('main hand').text, panel.input('off hand').text], ['none', 'minecraft:iron_sword']);
  assert.match(testSaved(await saved(host)), /1 scenario: all passed/);
});

test('a rig without animations or variants has nothing to play', async () => {
  const host = await startHost();
  await host.open('free', bbmodel([bone('body')], []));
  panelOf(host).use('step');
  assert.equal(panelOf(host).view.notice.title, 'Nothing to play yet');
});
