// The Simulator panel in a real editor: its pose beside the editor's own, and what leaving it restores.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { describe, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { animation, bbmodel, bone, key } from '../js/rigs.mjs';
import { Editor, installForSuite, skip } from './editor.mjs';
import { animations, CLEAN_ANIMATIONS, CLEAN_CONTROLLERS, turning } from './fixtures.mjs';
import { Simulator, testSaved } from './simulator.mjs';

const MOTH = fileURLToPath(new URL('../../examples/moth', import.meta.url));
const editor = new Editor();

/** Three bones in a chain, each turned at rest about all its axes; and a null object at its end. */
function bendBones() {
  const [body, wing] = Group.all;
  const tip = new Group({ name: 'tip', origin: [9, 4, -2], rotation: [0, 35, -15] }).init().addTo(wing);
  body.extend({ origin: [2, 12, -1], rotation: [10, -25, 40] });
  wing.extend({ origin: [8, 12, 3], rotation: [-30, 5, 20] }).addTo(body);
  new NullObject({ name: 'goal', position: [1, 2, 3] }).addTo(tip).init();
  Canvas.updateAllBones();
}

const keys = (...values) => Object.fromEntries(values.map((value, index) => [(index / 2).toFixed(1), value]));
const PLAIN = animations({
  'animation.moth.bend': {
    animation_length: 1,
    loop: 'hold_on_last_frame',
    bones: {
      body: { rotation: keys([0, 0, 0], [50, -70, 110], [-20, 30, 5]), position: keys([0, 0, 0], [3, -5, 7]) },
      WING: { rotation: ['math.sin(q.anim_time * 200) * 80', 'q.anim_time * 45', -30], scale: keys(1, [2, 0.5, 1.5]) },
      tip: { position: keys([1, 2, 3], { pre: [4, 0, -2], post: [4, 0, -2] }), scale: keys(1, 0, 1) },
    },
  },
  'animation.moth.level': {
    loop: true,
    animation_length: 1,
    bones: { body: { rotation: [40, 20, -10] }, wing: { relative_to: { rotation: 'entity' }, rotation: [15, 0, 0] } },
  },
});

function previewAt([name, time]) {
  Animator.animations.find((clip) => clip.name === name).select();
  Timeline.setTime(time);
  Animator.preview();
}

function assertSamePose(ours, theirs, where) {
  assert.ok(Object.keys(theirs).length > 0);
  for (const [name, matrix] of Object.entries(theirs)) {
    const difference = Math.max(...matrix.map((value, index) => Math.abs(value - ours[name][index])));
    assert.ok(difference < 0.002, `${where}, ${name}: simulated ${ours[name]}, editor ${matrix}`);
  }
}

/** Steps through a second. At each look, moving the editor's playhead to the same time gives its pose back. */
async function compareWithEditor(simulator, clip) {
  for (const ticks of [3, 7, 6]) {
    await simulator.step(ticks);
    const ours = await simulator.drawn();
    const time = Number.parseFloat(await simulator.panel.locator('.rigsmith_is_clip .rigsmith_time').textContent());
    await editor.page.evaluate(previewAt, [clip, time]);
    assert.equal((await simulator.read()).shown, false);
    assertSamePose(ours, await simulator.drawn(), `${clip} at ${time} s`);
  }
}

const SIDES = ['north', 'east', 'south', 'west', 'up', 'down'];
const uuidOf = (index) => `00000000-0000-4000-8000-${String(index).padStart(12, '0')}`;

/** In the layout and the signs of 4.10, which both versions open. */
async function openRig(nodes, clips) {
  const { groups, outliner, ...rig } = bbmodel(nodes, clips, { version: '4.10', name: 'arm' });
  const nested = (entry) =>
    entry.children
      ? { ...groups.find(({ uuid }) => uuid === entry.uuid), children: entry.children.map(nested) }
      : entry;
  const ids = new Map([...groups, ...rig.elements].map(({ uuid }, index) => [uuid, uuidOf(index)]));
  const text = JSON.stringify({ ...rig, outliner: outliner.map(nested) }, (field, value) => {
    if (field === 'faces') return Object.fromEntries(SIDES.map((side) => [side, value.up]));
    if (field === 'animators') return Object.fromEntries(Object.entries(value).map(([id, own]) => [ids.get(id), own]));
    return field === 'name' ? value : (ids.get(value) ?? value);
  });
  await editor.page.evaluate((saved) => {
    Codecs.project.load(JSON.parse(saved), { path: '', no_file: true });
    Modes.options.animate.select();
  }, text);
  return Simulator.of(editor);
}

const ARM = [bone('upper', { origin: [2, 12, -1], rotation: [10, -25, 40] }, bone('lower', { origin: [8, 12, 3] }))];
const REACH = animation('reach', 1, {
  upper: [key('rotation', 0, [0, 0, 0]), key('rotation', 1, [50, -70, 110]), key('position', 0, [3, -5, 7])],
  lower: [key('scale', 0, [1, 1, 1]), key('scale', 1, [2, 0.5, 1.5]), key('rotation', 0, ['q.anim_time * 60', 20, 0])],
});

/** Gives the open Moves Player a clip that holds every bone in a pose of its own, as its idle. */
function bindIdle() {
  const clip = new Blockbench.Animation({ name: 'sway', loop: 'loop', length: 1 }).add();
  for (const [i, group] of Group.all.entries()) {
    const values = { rotation: [20 + 7 * i, 30 - 9 * i, 5 * i], position: [1, i / 2, -2], scale: [1.1, 1, 0.9] };
    for (const [channel, [x, y, z]] of Object.entries(values)) {
      clip.getBoneAnimator(group).addKeyframe({ channel, time: 0, data_points: [{ x, y, z }] });
    }
  }
  Undo.initEdit({ animations: [clip] });
  const compat = { format_version: 2, defaults: { animations: { idle: 'sway' } } };
  Project.export_options.rigsmith_bindings.compat = JSON.stringify(compat);
  Undo.finishEdit('Bind');
}

describe('the Simulator panel', { skip }, () => {
  installForSuite(editor);

  test("draws a plain Bedrock clip where the editor's preview does", async () => {
    await editor.open('bedrock');
    await editor.page.evaluate(bendBones);
    await editor.page.evaluate(
      (content) => (window.AnimationCodec?.codecs.bedrock ?? Animator).loadFile({ path: 'moth.json', content }),
      JSON.stringify(PLAIN),
    );
    const simulator = await Simulator.of(editor);
    for (const clip of Object.keys(PLAIN.animations)) {
      await simulator.choose(clip);
      await compareWithEditor(simulator, clip);
    }
  });

  test("draws steps, bezier curves and typed Molang of a Bedrock clip where the editor's preview does", async () => {
    const bones = {
      body: {
        rotation: keys([0, 0, 0], [50, -70, 110], [-20, 30, 5]),
        position: keys([1, 2, 3], [3, -5, 7], [0, 0, 0]),
      },
      wing: { rotation: [0, 0, 0] },
    };
    await editor.open('bedrock', animations({ 'animation.moth.curl': { animation_length: 1, bones } }));
    await editor.page.evaluate(() => {
      const [clip] = Animator.animations;
      const [body, wing] = Group.all.map((group) => clip.getBoneAnimator(group));
      Undo.initEdit({ animations: [clip] });
      clip.snapping = 20;
      for (const keyframe of body.rotation)
        keyframe.extend({ interpolation: 'bezier', bezier_right_value: [30, 0, -20] });
      body.position[1].interpolation = 'step';
      wing.rotation[0].set('x', 'q.anim_time > 0.3 ? 40 : -10');
      wing.rotation[0].set('y', 't.a = q.anim_time * 50; return t.a + 5;');
      Undo.finishEdit('Bend');
    });
    const simulator = await Simulator.of(editor);
    await simulator.choose('animation.moth.curl');
    await compareWithEditor(simulator, 'animation.moth.curl');
  });

  test("draws a rig where the editor's preview does, tweens evenly, and saves a run that passes", async () => {
    const simulator = await openRig(ARM, [REACH]);
    await simulator.set('tween duration', 4);
    await simulator.do('tween');
    for (const share of [0.25, 0.5]) {
      await simulator.step();
      assert.ok(Math.abs((await simulator.drawn()).upper[14] - (-1 + 7 * share)) < 0.001);
    }
    await simulator.press('Stop');
    await simulator.do('play');
    await compareWithEditor(simulator, 'reach');
    const model = await editor.page.evaluate(() => Codecs.project.compile());
    assert.match(testSaved(await simulator.save(), { 'arm.bbmodel': model }), /1 scenario: all passed/);
  });

  test("draws the idle of a Moves pack where the editor's preview does", async () => {
    await editor.menu('File', 'new', 'rigsmith_moves_player');
    await editor.page.evaluate(bindIdle);
    const simulator = await Simulator.of(editor);
    await simulator.step(20);
    await compareWithEditor(simulator, 'sway');
  });

  test('plays controllers without a pack, follows an edit, and saves a copy that passes', async () => {
    await editor.open('bedrock', CLEAN_ANIMATIONS, CLEAN_CONTROLLERS);
    const simulator = await Simulator.of(editor);
    await simulator.choose('controller.animation.moth.move', 'server');
    await simulator.set('q.is_on_ground', true);
    await simulator.step(4);
    await simulator.set('q.is_on_ground', false);
    await simulator.step(5);
    const { states, log } = await simulator.read();
    assert.deepEqual(
      [states, log.filter((line) => line.includes('/say'))],
      [['flying'], ['5 command /say up', '9 command /say flap']],
    );
    assert.match(testSaved(await simulator.save()), /1 scenario: all passed/);

    await editor.page.evaluate(() => {
      const [controller] = AnimationController.all;
      Undo.initEdit({ animation_controllers: [controller] });
      controller.states.find(({ name }) => name === 'flying').on_entry = '/say edited';
      Undo.finishEdit('Edit');
    });
    await simulator.panel.getByText('/say edited').waitFor();
    assert.equal((await simulator.read()).tick, 9);
  });

  test('plays an entity of the attached pack on both sides, and saves a scenario for that pack', async () => {
    await editor.open('bedrock');
    await editor.choose(MOTH, () => editor.page.evaluate(() => BarItems.rigsmith_attach_folder.click()));
    const simulator = await Simulator.of(editor);
    await simulator.step(6);
    assert.deepEqual((await simulator.read()).clips, ['moth.fly']);
    await simulator.choose('example:moth', 'server');
    await simulator.set('q.is_on_fire', true);
    await simulator.step(3);
    assert.ok((await simulator.read()).log.some((line) => / command \/playsound/.test(line)));
    const files = fs.readdirSync(MOTH, { recursive: true }).filter((file) => file.endsWith('.json'));
    const beside = Object.fromEntries(files.map((file) => [`moth/${file}`, fs.readFileSync(`${MOTH}/${file}`)]));
    const saved = await simulator.save();
    assert.match(saved.name, /\.scenario\.json$/);
    assert.match(testSaved(saved, beside), /1 scenario: all passed/);
  });

  test("leaves nothing in the project, and every way out restores the editor's pose", async () => {
    const { page } = editor;
    await editor.open('bedrock', turning(['q.life_time * 100', 0, 0]));
    const simulator = await Simulator.of(editor);
    const held = () =>
      page.evaluate(() => [
        Codecs.project.compile(),
        Undo.history.length,
        Group.all.map(({ mesh }) => [mesh.rotation.toArray(), mesh.matrixWorld.elements]),
      ]);
    const [own, project] = [await simulator.drawn(), await held()];
    const reselect = async () => {
      await page.evaluate(() => {
        const first = Project;
        newProject(Formats.bedrock);
        first.select();
      });
    };
    for (const [way, leave] of Object.entries({
      stop: () => simulator.press('Stop'),
      save: () => editor.download(() => editor.menu('File', 'save_project')),
      mode: () => page.evaluate(() => ['edit', 'animate'].map((mode) => Boolean(Modes.options[mode].select()))),
      tab: reselect,
      unload: () => page.evaluate(() => Plugins.registered.rigsmith.unload()),
    })) {
      await simulator.step(5);
      assert.notDeepEqual(await simulator.drawn(), own, way);
      if (way === 'stop') assert.deepEqual(await held(), project);
      await leave();
      assert.deepEqual(await simulator.drawn(), own, way);
    }
  });
});
