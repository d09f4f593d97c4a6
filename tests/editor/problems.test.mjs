import assert from 'node:assert/strict';
import { after, afterEach, before, describe, test } from 'node:test';
import { Editor, skip } from './editor.mjs';
import { animations, CLEAN_ANIMATIONS, CLEAN_CONTROLLERS, controllers, turning } from './fixtures.mjs';

const CLEAN = { notice: 'No problems', problems: [] };

describe('the Problems panel in Blockbench', { skip }, () => {
  const editor = new Editor();
  const run = (action, argument) => editor.page.evaluate(action, argument);
  const found = async () => (await editor.read()).problems.map(({ rule, trail, marked }) => [rule, trail, marked]);
  const countHooks = () =>
    run(() => ({
      listeners: Object.entries(Blockbench.events)
        .flatMap(([name, all]) => (/edit|undo|_animation|_project|_mode/.test(name) ? all.map(() => name) : []))
        .sort(),
      names: [BarItems, Panels, Formats, Codecs, settings].flatMap(Object.keys).filter((id) => id.includes('rigsmith')),
      checks: Validator.checks.length,
    }));
  let hooksBefore;

  before(async () => {
    await editor.start();
    hooksBefore = await countHooks();
    await editor.install();
    await editor.showPanel('rigsmith_problems');
  });
  afterEach(() => editor.closeProjects());
  after(() => editor.stop());

  test('says when there is no project, no animation or no problem', async () => {
    assert.equal((await editor.read()).notice, 'No project is open');
    await editor.open('bedrock');
    assert.equal((await editor.read()).notice, 'No animations');
    assert.ok(await editor.panel.getByText('No animations').isVisible());
    for (const action of ['add_animation', 'add_animation_controller', 'add_animation_controller_state']) {
      await run((id) => {
        BarItems[id].click();
        Dialog.open.confirm();
      }, action);
      assert.deepEqual(await editor.read(), CLEAN, action);
    }
  });

  test('follows a typo through typing, undo, redo and its fix', async () => {
    await editor.open('bedrock', turning({ '0.0': [0, 0, 0], 0.5: [5, 0, 0] }));
    await run(() => Animator.animations[0].getBoneAnimator(Group.all[1]).rotation[1].showInTimeline());
    assert.deepEqual(await editor.read(), CLEAN);

    await editor.type('#keyframe_bar_x', 'math.coz(q.anim_time * 90)');
    const typo = {
      severity: 'error',
      rule: 'molang/unknown-function',
      message: 'math.coz does not exist',
      help: 'Did you mean "math.cos"?',
      trail: 'animation.moth.fly › wing › rotation › 0.5 s › X',
      excerpt: 'math.coz(q.anim_time * 90)',
      marked: 'math.coz',
    };
    assert.deepEqual((await editor.read()).problems, [typo]);
    await editor.page.keyboard.press('ControlOrMeta+z');
    assert.deepEqual(await editor.read(), CLEAN);
    await run(() => Undo.redo());
    assert.deepEqual((await editor.read()).problems, [typo]);

    await editor.type('#keyframe_bar_x', 'v.mood == 1 ? math.cos(q.anim_time * 90) : 0');
    assert.deepEqual(await editor.read(), CLEAN);
  });

  test('a click selects the clip, the bone and the keyframe', async () => {
    await editor.open(
      'bedrock',
      CLEAN_ANIMATIONS,
      turning({ '0.0': [0, 0, 0], 0.75: [0, 0, 'q.anim_tiem'] }, 'animation.moth.dive'),
    );
    await editor.panel.locator('.rigsmith_problem').click();
    assert.deepEqual(
      await run(() => [
        Animation.selected.name,
        Group.first_selected.name,
        Timeline.selected.map(({ channel, time }) => [channel, time]),
        Timeline.time,
      ]),
      ['animation.moth.dive', 'wing', [['rotation', 0.75]], 0.75],
    );
  });

  test('a click selects a state, where its condition can be fixed', async () => {
    const states = {
      default: { transitions: [{ up: 'q.is_jumping' }] },
      up: { transitions: [{ default: 'q.is_on_gruond' }] },
    };
    await editor.open('bedrock', CLEAN_ANIMATIONS, controllers({ 'controller.animation.moth.hop': { states } }));
    assert.deepEqual(await found(), [
      ['molang/unknown-query', 'controller.animation.moth.hop › up › transition to default', 'q.is_on_gruond'],
    ]);
    await editor.panel.locator('.rigsmith_problem').click();
    const state = await run(() => {
      const { name, uuid } = AnimationController.selected.selected_state;
      return { name, uuid };
    });
    assert.equal(state.name, 'up');
    await editor.type(`.controller_state[uuid="${state.uuid}"] .controller_transition`, 'q.is_on_ground');
    assert.deepEqual(await editor.read(), CLEAN);
  });

  test('a click on a clock formula opens the properties of its clip', async () => {
    await editor.open('bedrock', animations({ 'animation.moth.fly': { blend_weight: 'math.clamp(1)' } }));
    assert.equal((await editor.read()).problems[0].trail, 'animation.moth.fly › Blend Weight');
    await editor.panel.locator('.rigsmith_problem').click();
    assert.equal(await run(() => Dialog.open.id), 'animation_properties');
    await run(() => Dialog.open.cancel());
  });

  test('raises no alarm over what Blockbench changes in a correct file', async () => {
    await editor.open('bedrock', CLEAN_ANIMATIONS, CLEAN_CONTROLLERS);
    assert.deepEqual(await editor.read(), CLEAN);
    assert.match(await editor.panel.textContent(), /Checked 2 animations and 1 controller\./);
    await run(() => {
      Animator.animations[1].remove(true);
      Undo.undo();
    });
    assert.deepEqual(await editor.read(), CLEAN);
  });

  test('names the targets that an import forgets', async () => {
    const states = { default: { transitions: [{ flyign: 'q.is_jumping' }, { default: 'q.is_baby' }] }, flying: {} };
    await editor.open('bedrock', controllers({ 'controller.animation.moth.hop': { states } }));
    const { problems } = await editor.read();
    assert.deepEqual(
      problems.map(({ rule }) => rule),
      ['controller/unknown-state', 'controller/self-transition'],
    );
    assert.equal(problems[0].help, 'Did you mean "flying"?');
  });

  test('names an initial state that an import forgets', async () => {
    const hop = { initial_state: 'restign', states: { resting: {} } };
    await editor.open('bedrock', controllers({ 'controller.animation.moth.hop': hop }));
    assert.deepEqual(await found(), [
      ['controller/unknown-state', 'controller.animation.moth.hop › initial state', 'restign'],
    ]);
  });

  test('checks a project that is opened from a .bbmodel', async () => {
    await editor.open('bedrock', turning([0, 0, 'q.anim_tiem']));
    const content = await run(() => Codecs.project.compile());
    await editor.closeProjects();
    await run((text) => void loadModelFile({ path: 'moth.bbmodel', name: 'moth.bbmodel', content: text }), content);
    assert.deepEqual(await found(), [
      ['molang/unknown-query', 'animation.moth.fly › wing › rotation › 0 s › Z', 'q.anim_tiem'],
    ]);
  });

  test('checks each line of a script, and lets the editor end its statements', async () => {
    const timeline = { 0.5: ['v.flaps = 1', 'say hello', 'v.up = q.is_jumpng'] };
    await editor.open('bedrock', animations({ 'animation.moth.fly': { animation_length: 1, timeline } }));
    assert.deepEqual(await found(), [
      ['timeline/missing-slash', 'animation.moth.fly › timeline › 0.5 s', 'say'],
      ['molang/unknown-query', 'animation.moth.fly › timeline › 0.5 s', 'q.is_jumpng'],
    ]);
  });

  test('reports a mistake once, on a smooth keyframe and on all axes', async () => {
    const scale = { '0.0': { post: 'math.coz(1)', lerp_mode: 'catmullrom' } };
    await editor.open('bedrock', animations({ 'animation.moth.fly': { loop: true, bones: { wing: { scale } } } }));
    assert.deepEqual(
      (await found()).filter(([rule]) => rule === 'molang/unknown-function'),
      [['molang/unknown-function', 'animation.moth.fly › wing › scale › 0 s', 'math.coz']],
    );
  });

  test('reads a generic model as a rig, and a Bedrock project by the rules of the game', async () => {
    const bones = { wing: { rotation: [0, 0, '+5 * math.sinn(1)'] }, 'left wing': { scale: 2 } };
    const file = animations({ 'fly away': { loop: true, blend_weight: 'math.coz(1)', bones } });
    await editor.open('free', file);
    assert.deepEqual(await found(), [
      ['molang/unknown-function', 'fly away › Blend Weight', 'math.coz'],
      ['molang/unknown-function', 'fly away › wing › rotation › 0 s › Z', 'math.sinn'],
      ['rig/unknown-node', 'fly away › left wing', undefined],
    ]);
    await editor.panel.locator('.rigsmith_problem').nth(1).click();
    assert.deepEqual(await run(() => Timeline.selected.map((key) => [key.animator.name, key.channel])), [
      ['wing', 'rotation'],
    ]);
    await editor.type('#keyframe_bar_z', 'math.sin(1)');
    assert.equal((await found()).length, 2);
    await run(() => Undo.undo());
    assert.equal((await found()).length, 3);
    await editor.open('bedrock', file);
    assert.deepEqual(
      (await found()).filter(([rule]) => rule.startsWith('schema/')),
      [
        ['schema/bad-id', 'fly away › left wing', undefined],
        ['schema/odd-name', 'fly away', undefined],
      ],
    );
  });

  test('a click on a problem of a cube selects it in Edit mode', async () => {
    await editor.open('free', turning([0, 0, 1]));
    await run(() => {
      Undo.initEdit({ outliner: true, elements: [] });
      const texture = new Texture({ name: 'skin.png' }).fromDataURL(document.createElement('canvas').toDataURL()).add();
      const cube = new Cube({ name: 'stray' }).init();
      cube.applyTexture(texture, true);
      Undo.finishEdit('Add a cube', { outliner: true, elements: [cube] });
    });
    assert.deepEqual(
      (await found()).map(([, trail]) => trail),
      ['Outliner › stray'],
    );
    await editor.panel.locator('.rigsmith_problem').click();
    assert.deepEqual(await run(() => [Modes.selected.id, Cube.selected.map(({ name }) => name)]), ['edit', ['stray']]);
  });

  test("errors reach the editor's validator as text, and leave it when mended", async () => {
    const name = 'animation.<img src=x>**moth**';
    await editor.open('bedrock', turning([0, 0, 'math.coz(1)'], name));
    await editor.page.locator('#validator_status').click();
    const row = editor.page.locator('dialog#validator li', { hasText: 'math.coz does not exist' });
    assert.ok((await row.textContent()).includes(`${name} › wing › rotation › 0 s › Z: math.coz does not exist`));
    assert.equal(await row.locator('img, strong').count(), 0);
    await row.locator('.tool').click();
    await editor.type('#keyframe_bar_z', 'math.cos(1)');
    await editor.page.waitForFunction(() => !Validator.errors.some(({ message }) => message.includes('coz')));
  });

  test('follows tabs, removed clips and closed projects', async () => {
    await editor.open('bedrock', turning([0, 0, '1 +']));
    assert.equal((await found()).length, 1);
    await editor.open('bedrock', CLEAN_ANIMATIONS);
    assert.deepEqual(await editor.read(), CLEAN);
    await run(() => void ModelProject.all[0].select());
    assert.equal((await found()).length, 1);
    await run(() => void Animator.animations[0].remove(true));
    assert.equal((await editor.read()).notice, 'No animations');
    await editor.closeProjects();
    assert.equal((await editor.read()).notice, 'No project is open');
  });

  test('catches up with an edit that was made in another mode', async () => {
    await editor.open('bedrock', turning([0, 0, 1]));
    await run(() => void Modes.options.edit.select());
    assert.deepEqual(await editor.read(), CLEAN);
    await run(() => {
      Undo.initEdit({ outliner: true });
      Group.all[1].name = 'left wing';
      Undo.finishEdit('Rename group');
      Modes.options.animate.select();
    });
    assert.deepEqual(await found(), [['schema/bad-id', 'animation.moth.fly › left wing', undefined]]);
  });

  test('a clip that cannot be read hides no other', async () => {
    await editor.open('bedrock', turning([0, 0, 1], 'animation.moth.odd'), turning([0, 0, '1 +']));
    await run(() => {
      Undo.initEdit({ animations: [] });
      Animator.animations[0].getBoneAnimator(Group.all[1]).rotation[0].time = null;
      Undo.finishEdit('Damage a keyframe');
    });
    const { problems } = await editor.read();
    assert.deepEqual(
      problems.map(({ rule, trail }) => [rule, trail.split(' ')[0]]),
      [
        ['molang/syntax', 'animation.moth.fly'],
        ['', 'animation.moth.odd'],
      ],
    );
  });

  test('shows markup as text, and marks the right token after escapes', async () => {
    const name = 'animation.<b>moth</b>';
    const formula = "v.a=='<i>\"🦋\\</i>'\n?q.anim_tiem : 0";
    await editor.open('bedrock', turning([0, 0, formula], name));
    const [problem] = (await editor.read()).problems;
    assert.deepEqual([problem.excerpt, problem.marked], [formula, 'q.anim_tiem']);
    assert.ok(problem.trail.startsWith(name));
    assert.equal(await editor.panel.locator('b, .rigsmith_excerpt i').count(), 0);
  });

  test('uninstalling removes everything, and it can be installed again', async () => {
    await editor.open('bedrock', turning([0, 0, '1 +']));
    await run(() => void Plugins.registered.rigsmith.uninstall());
    assert.deepEqual(await countHooks(), hooksBefore);
    assert.equal(await run(() => 'rigsmith_problems' in Panels), false);
    assert.equal(await editor.page.locator('[panel_id=rigsmith_problems]').count(), 0);
    const styles = await editor.page.locator('style').evaluateAll((nodes) => nodes.map((node) => node.textContent));
    assert.doesNotMatch(styles.join(), /rigsmith/);

    await editor.install();
    await editor.showPanel('rigsmith_problems');
    assert.ok(await editor.panel.locator('.rigsmith_problem').isVisible());
    assert.deepEqual(editor.errors, []);
  });
});
