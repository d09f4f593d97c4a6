import assert from 'node:assert/strict';
import { after, afterEach, before, describe, test } from 'node:test';
import { Editor, skip } from './editor.mjs';
import { CLEAN_ANIMATIONS, controllers, turning } from './fixtures.mjs';

const HOP = 'controller.animation.moth.hop';
const HOPPING = controllers({
  [HOP]: {
    states: {
      default: {
        animations: [{ fly: 0.5 }, { rest: 0 }],
        on_entry: ['/say hi', '@s moth:calm'],
        transitions: [{ default: 'q.is_baby' }],
        variables: { speed: { input: 'q.ground_speed' } },
      },
    },
  },
});

describe("Blockbench's own Bedrock export", { skip }, () => {
  const editor = new Editor();
  const run = (action, argument) => editor.page.evaluate(action, argument);
  const saved = async (action) => JSON.parse((await editor.download(() => run(action))).bytes);
  const saveClip = (index) =>
    editor
      .download(() => run((at) => void Animator.animations[at].save(), index))
      .then(({ bytes }) => JSON.parse(bytes));
  const saveController = () => saved(() => void AnimationController.all[0].save());
  const warnings = async () =>
    (await editor.read()).problems.filter(({ rule }) => rule === '').map(({ trail, message }) => [trail, message]);
  const mend = (value) => run((on) => settings.rigsmith_mend_exports.set(on), value);

  before(async () => {
    await editor.start();
    await editor.install();
  });
  afterEach(async () => {
    await mend(false);
    await editor.closeProjects();
  });
  after(() => editor.stop());

  test('is left in peace when it keeps the meaning', async () => {
    const rotation = {
      '0.0': ['math.sin(q.anim_time * 90) * 4 - 2', '-q.ground_speed + 1', 'v.a == 1 ? 1 : 2'],
      0.5: { pre: [1, 'math.random(1, 2)', 3], post: [4, 5, 6] },
      '1.0': { post: [1, 2, 3], lerp_mode: 'catmullrom' },
    };
    await editor.open('bedrock', turning(rotation));
    await saveClip(0);
    assert.deepEqual(await warnings(), []);
    assert.equal(await run(() => Dialog.open?.id), undefined);
  });

  test('is reported when it changes a clip, and a click leads to the keyframe', async () => {
    await editor.open('bedrock', CLEAN_ANIMATIONS);
    const clip = (await saveClip(1)).animations['animation.moth.fly'];
    assert.equal(clip.timeline['0.25'][0], '@s moth:flap;');
    const { title, lines } = await editor.message();
    assert.match(title, /^Blockbench changed \d values? while saving$/);
    assert.match(lines.at(-1), /Mend Bedrock Animations on Export/);
    const trails = (await warnings()).map(([trail]) => trail.replace('animation.moth.fly › ', ''));
    // Version 4 keeps Bedrock's signs, and so never edits Molang.
    const flipped = ['wing › position › 0 s › X', 'body › rotation › 0 s › Y'];
    assert.deepEqual(trails, [...(editor.version > 4 ? flipped : []), 'timeline › 0.25 s']);

    await (await editor.showPanel('rigsmith_problems')).locator('.rigsmith_problem').last().click();
    assert.deepEqual(await run(() => Timeline.selected.map(({ channel }) => channel)), ['timeline']);
    await saveClip(1);
    assert.equal((await warnings()).length, trails.length);
    assert.equal(await run(() => Dialog.open?.id), undefined, 'the same damage interrupts only once');
  });

  test('is reported when it turns a single value round', async (t) => {
    if (editor.version === 4) return t.skip('version 4 does not do that');
    await editor.open('bedrock', turning(10));
    await saveClip(0);
    assert.match((await editor.message()).lines[0], /saved 10 as \[-10,-10,10\]/);
  });

  test('is reported when it changes a controller, and no longer throws on a weight that is a number', async () => {
    await editor.open('bedrock', HOPPING);
    const { states } = (await saveController()).animation_controllers[HOP];
    assert.deepEqual(states.default.animations, [{ fly: '0.5' }, { rest: '0' }]);
    await editor.message();
    assert.deepEqual(
      (await warnings()).map(([trail]) => trail.replace(`${HOP} › `, '')),
      ['default › on entry', 'default › transition to default', 'default'],
    );
  });

  test('is mended, when that is asked for', async () => {
    await mend(true);
    await editor.open('bedrock', CLEAN_ANIMATIONS, HOPPING);
    const { bones, timeline } = (await saveClip(1)).animations['animation.moth.fly'];
    assert.equal(bones.wing.position[0], 'v.mood == 1 ? 10 : 20');
    assert.deepEqual(timeline['0.25'], ['@s moth:flap', '/say flap', 'v.flaps = v.flaps + 1;']);
    assert.deepEqual((await saveClip(0)).animations['animation.moth.rest'].bones.body.rotation, [10, 10, 10]);
    const { animations: _, ...written } = HOPPING.animation_controllers[HOP].states.default;
    const { animations: __, ...state } = (await saveController()).animation_controllers[HOP].states.default;
    assert.deepEqual(state, written);
    assert.deepEqual(await warnings(), []);
    assert.deepEqual(editor.errors, []);
  });
});
