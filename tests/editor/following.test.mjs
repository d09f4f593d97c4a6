// The panels keep up with the project, also where the editor tells of no change.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { Editor, installForSuite, skip } from './editor.mjs';

const editor = new Editor();

/** A generic model with one animation, which has a position keyframe on each tick for each of `heights`. */
async function openRig(...heights) {
  await editor.open('free');
  await editor.page.evaluate((values) => {
    Project.name = 'golem';
    Undo.initEdit({ animations: [] });
    const clip = new Blockbench.Animation({ name: 'go', length: 100 }).add().select();
    const animator = clip.getBoneAnimator(Group.all[0]);
    for (const [tick, y] of values.entries())
      animator.addKeyframe({ channel: 'position', time: tick / 20, data_points: [{ x: 0, y, z: 0 }] });
    Undo.finishEdit('Add animation', { animations: [clip] });
  }, heights);
  return editor.read();
}

describe('following the project', { skip }, () => {
  installForSuite(editor);

  test('a placeholder that is typed mends the finding that asked for it', async () => {
    const { problems } = await openRig('v.lift');
    assert.equal(problems[0].rule, 'rig/unset-name');
    await editor.page.evaluate(() => Panels.variable_placeholders.fold(false));
    await editor.type('#panel_variable_placeholders', 'v.lift = 16');
    assert.deepEqual((await editor.read()).problems, []);
  });

  test('after saving under another name, an export offers the id of that name', async () => {
    await openRig(1);
    const offered = await editor.page.evaluate(() => {
      Project.name = 'titan';
      BarItems.rigsmith_export_datapack.click();
      const { id } = Dialog.open.getFormResult();
      Dialog.open.cancel();
      return id;
    });
    assert.equal(offered, 'aj:titan');
  });

  test('a problem whose bone has been deleted leads nowhere', async () => {
    await openRig('math.coz(1)');
    await editor.page.evaluate(() => Modes.options.edit.select());
    await editor.read();
    const mode = await editor.page.evaluate(async () => {
      const [show] = Validator.errors[0].buttons;
      Group.all[0].remove(true);
      await show.click();
      return [Modes.selected.id, Timeline.selected.length];
    });
    assert.deepEqual(mode, ['edit', 0]);
  });

  test('the Simulator of a large rig waits after an edit, and keeps its size', async () => {
    await openRig(...Array.from({ length: 1500 }, (_, index) => index % 7));
    const panel = await editor.showPanel('rigsmith_simulator');
    const look = async () => {
      await editor.read();
      const { height } = await panel.locator('.rigsmith_halves').boundingBox();
      return { waits: await panel.locator('.rigsmith_waiting').isVisible(), height };
    };
    const { height } = await look();
    assert.ok(height > 100);
    await editor.page.evaluate(() => ['edit', 'animate'].map((mode) => Modes.options[mode].select()).length);
    assert.deepEqual(await look(), { waits: false, height });
    await editor.page.evaluate(() => {
      const [keyframe] = Object.values(Animator.animations[0].animators).flatMap(({ keyframes }) => keyframes);
      Undo.initEdit({ keyframes: [keyframe] });
      keyframe.set('x', 45);
      Undo.finishEdit('Change keyframe');
    });
    assert.deepEqual(await look(), { waits: true, height });
    await panel.locator('.rigsmith_waiting').click();
    assert.deepEqual(await look(), { waits: false, height });
  });
});
