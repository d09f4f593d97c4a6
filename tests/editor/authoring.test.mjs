import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, afterEach, before, describe, test } from 'node:test';
import { strFromU8, unzipSync } from 'fflate';
import { engine, folder, near, rigsmith } from '../js/helpers.mjs';
import { installAnimatedJava } from './animated-java.mjs';
import { Editor, skip } from './editor.mjs';
import { Golem } from './golem.mjs';
import { Simulator } from './simulator.mjs';

const CLEAN = { notice: 'No problems', problems: [] };
const dataIn = (text) => JSON.parse(text).export_options?.rigsmith_rig;
const opened = (data) => engine.open([{ path: 'golem.bbmodel', data }]);
const allText = (files) =>
  Object.values(files)
    .map((bytes) => strFromU8(bytes))
    .join('\n');

/** What `wave` fires, as the core plays the saved project. */
function fired(text) {
  const simulation = opened(text).simulate();
  simulation.do('wave/play');
  simulation.step(21);
  return simulation.events().flatMap(({ kind, frame, text }) => (kind === 'frame' ? [] : `${frame} ${text}`));
}

describe('authoring a rig in Blockbench', { skip }, () => {
  const editor = new Editor();
  const golem = new Golem(editor);
  const run = (action, argument) => editor.page.evaluate(action, argument);
  const undo = () => editor.menu('Edit', 'undo');
  const rowsOfEffects = () => run(() => Object.values(EffectAnimator.prototype.channels).map(({ name }) => name));
  const tip = () => editor.page.locator('#cubes_list .outliner_object', { has: editor.page.locator('.fa-anchor') });
  const selectLift = () =>
    run(() =>
      Animator.selected
        .getBoneAnimator(Group.all[1])
        .position.find(({ time }) => time === 1)
        .showInTimeline(),
    );

  /** The variant `rusty`, a keyframe for it on frame 5, and one with a command on frame 10. */
  async function author() {
    await golem.open();
    await editor.menu('Animation', 'rigsmith_rig_settings');
    await golem.addVariant('rusty', { iron: 'rust.png' });
    await golem.confirm();
    await editor.menu('Animation', 'select_effect_animator');
    await golem.addKey('Effects', 'Variant', 0.25);
    await golem.fields.getByLabel('Add a variant').selectOption({ label: 'rusty' });
    await golem.addKey('Effects', 'Function', 0.5);
    assert.match(await editor.page.locator('#keyframe_type_label').textContent(), /\(Function\)/);
    await golem.fields.getByLabel('Commands').pressSequentially('say <b>creak');
  }

  async function giveTipAKey() {
    await run(() => Locator.all[0].showInOutliner());
    await tip().click();
    await golem.addKey('tip', 'Function', 0.1);
    await golem.fields.getByLabel('Commands').fill('say tip');
  }

  async function exportPack(id) {
    await editor.menu('File', 'export', 'rigsmith_export_datapack');
    if (id) await golem.dialog.locator('input#id').fill(id);
    const { name, bytes } = await editor.download(() => golem.confirm());
    assert.equal((await editor.message()).title, 'Exported Java Data Pack');
    return { name, files: unzipSync(bytes) };
  }

  before(async () => {
    await editor.start();
    await editor.install();
  });
  afterEach(async () => {
    await run(() => Dialog.open?.cancel());
    await editor.closeProjects();
    assert.deepEqual(editor.errors, []);
  });
  after(() => editor.stop());

  test('a generic model gets a variant key and a function key, is tweened to them, and is exported', async () => {
    await author();
    const simulator = await Simulator.of(editor);
    await simulator.set('animation', 'wave');
    await simulator.set('tween duration', 4);
    await simulator.set('tween to frame', 5);
    await simulator.do('tween');
    await simulator.step(10);
    const { log } = await simulator.read();
    assert.deepEqual(
      log.filter((line) => /variant|command/.test(line)),
      ['5 variant rusty', '10 command say <b>creak'],
    );
    assert.equal(await golem.shown(), 'rust.png,rust.png');
    await simulator.press('Stop');
    assert.equal(await golem.shownAt(0), 'iron.png,iron.png');

    const { name, files } = await exportPack('demo:golem');
    assert.equal(name, 'demo_golem.zip');
    assert.ok(files['datapack/data/demo/function/golem/variants/rusty/apply.mcfunction']);
    assert.match(allText(files), /say <b>creak/);
    await editor.showPanel('rigsmith_problems');
    assert.deepEqual(await editor.read(), CLEAN);

    // The command makes the same pack of the saved project, which has kept the id.
    const root = folder({ 'golem.bbmodel': await golem.saved() });
    assert.equal(rigsmith(root, ['export', 'datapack', 'golem.bbmodel', '--out', 'out']).status, 0);
    for (const [file, bytes] of Object.entries(files))
      assert.ok(fs.readFileSync(path.join(root, 'out', file)).equals(bytes), file);
  });

  test('effects are previewed from the preview settings on, and each edit is one step to undo', async () => {
    await author();
    await golem.addKey('Effects', 'Texture Slots', 0.75);
    await golem.fields.getByRole('combobox', { name: 'iron' }).selectOption({ label: 'iron.png' });
    await golem.fields.getByLabel('Condition').fill('if entity @p');
    await golem.fields.getByText('Edit texture slots').click();
    await golem.dialog.getByLabel('Add a texture').selectOption({ label: 'moss.png' });
    await golem.dialog.locator('[page=variant]').click();
    await golem.dialog.getByLabel('arm').check();
    await golem.confirm();
    await editor.page.locator('#animations_list').getByText('wave').dblclick();
    await golem.dialog.getByText('Hold On Last Frame').click();
    await golem.dialog.getByRole('combobox', { name: 'iron' }).selectOption({ label: 'moss.png' });
    await golem.dialog.getByLabel('arm').check();
    await golem.confirm();
    assert.equal(await golem.shownAt(0.2), 'moss.png,moss.png');
    assert.equal(await golem.shownAt(0.25), 'rust.png,moss.png');
    assert.equal(await golem.shownAt(0.75), 'iron.png,iron.png');
    const whole = await golem.saved();
    const { loop, frames } = opened(whole).bake().animations.wave;
    assert.deepEqual([loop, Object.keys(frames[0])], ['hold', ['body']]);
    await golem.seek(0);
    await run(() => Modes.options.edit.select());
    assert.equal(await golem.shown(), 'iron.png,iron.png');

    const states = await run(() => {
      const data = () => JSON.stringify(Codecs.project.compile({ raw: true }).export_options?.rigsmith_rig);
      const seen = [data()];
      for (; Undo.index > 0; seen.push(data())) Undo.undo();
      while (Undo.index < Undo.history.length) Undo.redo();
      return seen;
    });
    assert.deepEqual([states.length, new Set(states).size, states.at(-1)], [11, 11, undefined]);
    assert.deepEqual(dataIn(await golem.saved()), dataIn(whole));
  });

  test('the editor moves a bone by its easing as the bake does, also when reversed', async () => {
    await golem.open();
    const heights = async () => {
      const baked = opened(await golem.saved())
        .bake()
        .animations.wave.frames.map(({ arm }) => arm[7] * 16 - 2);
      const shown = await run(() =>
        Array.from({ length: 21 }, (_, frame) => {
          Timeline.setTime(frame / 20);
          return Animator.selected.getBoneAnimator(Group.all[1]).interpolate('position')[1];
        }),
      );
      near(shown, baked, 0.002);
      return shown;
    };
    const graph = () => editor.page.locator('#timeline_graph_editor path').last().getAttribute('d');
    await selectLift();
    await run(
      () =>
        Object.assign(Timeline.vue, {
          graph_editor_open: true,
          graph_editor_channel: 'position',
          graph_editor_axis: 'y',
        }) && undefined,
    );
    const straight = await graph();
    await golem.fields.getByLabel('Easing').selectOption('Back');
    assert.notEqual(await graph(), straight);
    await run(() => Object.assign(Timeline.vue, { graph_editor_open: false }) && undefined);
    await golem.fields.getByRole('button', { name: 'In', exact: true }).click();
    await golem.fields.getByLabel('overshoot').fill('2');
    await golem.fields.getByLabel('overshoot').blur();
    const forward = await heights();
    near([forward[10]], [4 * (0.5 * (2 * 1.70158 + 1) - 2 * 1.70158)]);
    await run(() => selectAllKeyframes());
    await editor.menu('Keyframe', 'reverse_keyframes');
    near((await heights()).reverse(), forward, 0.002);
    await undo();
    near(await heights(), forward);
  });

  test('an easing turns a bone with quaternion interpolation as the bake does', async (t) => {
    if (editor.version < 5) return t.skip('version 4 has no quaternions');
    await golem.open();
    await run(() => {
      const animator = Object.assign(Animator.selected.getBoneAnimator(Group.all[1]), {
        quaternion_interpolation: true,
      });
      for (const time of [0, 1]) animator.addKeyframe({ channel: 'rotation', time, data_points: [{ x: 80 * time }] });
      animator.rotation[1].showInTimeline();
    });
    await golem.fields.getByLabel('Easing').selectOption('Quad');
    await golem.seek(0.25);
    const baked = opened(await golem.saved()).bake().animations.wave.frames[5].arm[5];
    near([await run(() => Math.cos(Group.all[1].mesh.rotation.x)), baked], Array(2).fill(Math.cos(Math.PI / 18)));
  });

  test('a locator repeats its commands, becomes an interaction, and survives being deleted', async () => {
    await golem.open();
    await giveTipAKey();
    await golem.fields.getByLabel('Repeat').check();
    await golem.fields.getByLabel('Frequency').fill('8');
    await tip().click({ button: 'right' });
    await editor.page.locator('.contextMenu [menu_item=rigsmith_locator_settings]').click();
    await golem.dialog.getByText('An interaction').click();
    await golem.confirm();
    assert.equal(await run(() => Transformer.visible), false);
    // The editor's own tools must bear the new rows.
    await run(async () => {
      Animator.showMotionTrail();
      await Promise.all(['gltf', 'fbx', 'collada'].map((id) => Codecs[id].compile()));
      Animator.selected.compileBedrockAnimation();
      Modes.options.edit.select();
      Locator.all[0].select();
      SharedActions.runSpecific('delete', 'outliner');
    });
    assert.deepEqual(fired(await golem.saved()), []);
    await undo();
    const text = await golem.saved();
    assert.deepEqual(fired(text), ['2 say tip', '10 say tip', '18 say tip']);
    assert.equal(opened(text).rigs()[0].nodes[2].kind, 'interaction');
    assert.ok(await run(() => Boolean(Locator.all[0].mesh.getObjectByName('rigsmith_interaction'))));
  });

  test('keyframes are copied with their animation, and a problem leads to its keyframe', async () => {
    await author();
    await golem.fields.getByLabel('Commands').pressSequentially('\nsya hi');
    await editor.page.locator('#animations_list').getByText('wave').click({ button: 'right' });
    await editor.page.locator('.contextMenu [menu_item=duplicate]').click();
    const { problems } = await editor.read();
    assert.deepEqual(
      problems.map(({ trail }) => trail),
      ['wave', 'wave2'].map((name) => `${name} › Effects › Function › 0.5 s`),
    );
    await editor.panel.locator('.rigsmith_problem').first().click();
    await golem.fields.getByLabel('Commands').fill('say hi');
    await golem.fields.getByLabel('Commands').blur();
    assert.deepEqual((await editor.read()).problems, problems.slice(1));
  });

  test('a keyframe lets go of a slot that was deleted', async () => {
    await author();
    await golem.addKey('Effects', 'Texture Slots', 0.75);
    await golem.fields.getByRole('combobox', { name: 'iron' }).selectOption({ label: 'iron.png' });
    await golem.fields.getByText('Edit texture slots').click();
    await golem.dialog.getByTitle('Delete this slot').click();
    await golem.confirm();
    assert.deepEqual(
      (await editor.read()).problems.map(({ rule }) => rule),
      ['rig/unknown-slot'],
    );
    await golem.fields.getByTitle('Remove').click();
    assert.deepEqual(await editor.read(), CLEAN);
  });

  test('the data outlasts a conversion to another format and back', async () => {
    await author();
    await golem.fields.getByLabel('Commands').blur();
    const before = dataIn(await golem.saved());
    await run(() => void Formats.bedrock.convertTo());
    assert.deepEqual(await rowsOfEffects(), ['Particle', 'Sound', 'Instructions']);
    assert.deepEqual(dataIn(await golem.saved()), before);
    await run(() => void Formats.free.convertTo());
    assert.equal(await run(() => Animator.animations[1].animators.effects.keyframes.length), 2);
    assert.deepEqual(dataIn(await golem.saved()), before);
  });

  test('a rig that gets bindings loses no keyframe to undo', async () => {
    await author();
    await giveTipAKey();
    await golem.fields.getByLabel('Commands').blur();
    const before = dataIn(await golem.saved());
    await (await editor.showPanel('rigsmith_bindings')).getByText('Add bindings').click();
    await editor.read();
    await run(() => void Animator.selected.remove(true));
    await undo();
    assert.deepEqual(dataIn(await golem.saved()), before);
    await run(() => {
      while (Undo.index > 0) Undo.undo();
      while (Undo.index + 1 < Undo.history.length) Undo.redo();
    });
    assert.deepEqual(dataIn(await golem.saved()), before);
  });

  test('control characters that are pasted into commands do not spoil the saved file', async () => {
    await author();
    await golem.fields.getByLabel('Commands').fill('say \u001bone\u000b\nsay two');
    await editor.menu('Animation', 'rigsmith_rig_settings');
    await golem.dialog.getByLabel('When applied').fill('say \u0008three');
    await golem.confirm();
    assert.deepEqual(
      JSON.stringify(dataIn(await golem.saved()))
        .match(/say \w+/g)
        .sort(),
      ['say one', 'say three', 'say two'],
    );
  });

  test('with Animated Java, a blueprint gets nothing from the plugin, and its own data is exported', async () => {
    await run(installAnimatedJava);
    await author();
    await golem.fields.getByLabel('Commands').blur();
    const generic = await golem.saved();
    await golem.open('animated-java:format/blueprint');
    assert.deepEqual(await rowsOfEffects(), ['Particle', 'Sound', 'Instructions', 'Function']);
    await editor.menu('Animation', 'select_effect_animator');
    await run(() =>
      Animator.selected.animators.effects.createKeyframe({ function: 'say theirs' }, 0.5, 'function', true),
    );
    assert.equal(await golem.fields.count(), 0);
    assert.deepEqual(
      await run(() => [Locator.animator === BoneAnimator, Condition(BarItems.rigsmith_rig_settings.condition)]),
      [true, false],
    );
    const { files } = await exportPack();
    assert.ok(files['datapack/data/map/function/golem/variants/theirs/apply.mcfunction']);
    assert.match(allText(files), /say theirs/);
    assert.doesNotMatch(await run(() => Format.codec.compile()), /rigsmith/);
    await run(() => ModelProject.all[0].select());
    assert.deepEqual(await rowsOfEffects(), [
      'Variant',
      'Texture Slots',
      'Function',
      'Particle',
      'Sound',
      'Instructions',
    ]);
    assert.deepEqual(dataIn(await golem.saved()), dataIn(generic));
  });

  test('a project opens, is edited and is saved without the plugin, and loses nothing', async () => {
    await author();
    await selectLift();
    await golem.fields.getByLabel('Easing').selectOption('Sine');
    await giveTipAKey();
    const text = await golem.saved();
    assert.deepEqual(text.match(/rigsmith\w*/g), ['rigsmith_rig']);
    await run(() => Plugins.registered.rigsmith.unload());
    assert.deepEqual(await rowsOfEffects(), ['Particle', 'Sound', 'Instructions']);
    assert.deepEqual(dataIn(await golem.saved()), dataIn(text));

    // An editor that has never had the plugin.
    await editor.stop();
    await editor.start();
    await golem.load(text);
    assert.deepEqual(await run(() => [Cube.all.length, Animator.animations.length, Boolean(Dialog.open)]), [
      2,
      2,
      false,
    ]);
    await run(() => Object.assign(Group.all[1], { name: 'limb' }).select() && undefined);
    const resaved = await golem.saved();
    assert.deepEqual(dataIn(resaved), dataIn(text));
    assert.deepEqual(fired(resaved), ['2 say tip', '5 rusty', '10 say <b>creak']);

    await editor.install();
    await golem.load(resaved);
    for (const tab of [0, 1]) {
      await run((index) => ModelProject.all[index].select(), tab);
      assert.equal(await golem.shownAt(0.25), 'rust.png,rust.png');
      assert.equal(
        await run(() => Object.values(Animator.selected.animators).flatMap(({ keyframes }) => keyframes).length),
        5,
      );
      assert.deepEqual(dataIn(await golem.saved()), dataIn(text));
    }
  });
});
