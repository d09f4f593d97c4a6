import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, afterEach, before, describe, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { zipSync } from 'fflate';
import { Editor, skip } from './editor.mjs';
import { Simulator } from './simulator.mjs';

const MOTH = fileURLToPath(new URL('../../examples/moth', import.meta.url));
const GEOMETRY = 'resource_pack/models/entity/moth.geo.json';
const CLIPS = 'resource_pack/animations/moth.animation.json';
const MOOD = 'behavior_pack/animation_controllers/moth.animation_controllers.json';

describe('an attached pack in Blockbench', { skip }, () => {
  const editor = new Editor();
  const run = (action, argument) => editor.page.evaluate(action, argument);
  const found = async () => (await editor.read()).problems.map(({ rule, trail, marked }) => [rule, trail, marked]);
  let scratch;

  /** A copy of the example, with one text of one file replaced. */
  function planted(file, right, wrong) {
    const folder = path.join(fs.mkdtempSync(path.join(scratch, 'pack-')), 'moth');
    fs.cpSync(MOTH, folder, { recursive: true });
    const text = fs.readFileSync(path.join(folder, file), 'utf8');
    assert.ok(text.includes(right));
    fs.writeFileSync(path.join(folder, file), text.replace(right, wrong));
    return folder;
  }

  async function openModel() {
    await editor.choose(path.join(MOTH, GEOMETRY), () => editor.menu('File', 'open_model'));
    await editor.page.locator('#mode_selector li', { hasText: 'Animate' }).click();
    await editor.showPanel('rigsmith_problems');
  }

  async function attach(entry, files) {
    await editor.panel.locator('.rigsmith_pack').click();
    await editor.choose(files, () => editor.page.locator(`.contextMenu [menu_item=${entry}]`).click());
    await editor.panel.locator('.rigsmith_pack', { hasText: 'moth' }).waitFor();
  }

  const importClips = (folder) =>
    run(
      (content) => {
        (window.AnimationCodec?.codecs.bedrock ?? Animator).loadFile({ path: 'moth.animation.json', content });
      },
      fs.readFileSync(path.join(folder, CLIPS), 'utf8'),
    );

  before(async () => {
    scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'rigsmith-'));
    await editor.start();
    await editor.install();
  });
  afterEach(() => editor.closeProjects());
  after(async () => {
    await editor.stop();
    fs.rmSync(scratch, { recursive: true });
  });

  test('the job: find a planted mistake by its problem, mend it, and watch the controller fire its command', async () => {
    await openModel();
    await attach(
      'rigsmith_attach_folder',
      planted(MOOD, '"dazzled": "query.is_on_fire"', '"dazzled": "query.is_on_fier"'),
    );
    assert.deepEqual(await found(), [
      [
        'molang/unknown-query',
        'controller.animation.moth.mood › behavior_pack › moth.animation_controllers.json:9',
        'query.is_on_fier',
      ],
    ]);

    await editor.panel.locator('.rigsmith_problem').click();
    assert.deepEqual(await found(), [
      ['molang/unknown-query', 'controller.animation.moth.mood › calm › transition to dazzled', 'query.is_on_fier'],
    ]);
    await editor.type('.controller_state.selected .controller_transition', 'query.is_on_fire');
    assert.deepEqual(await editor.read(), { notice: 'No problems', problems: [] });

    const simulator = await Simulator.of(editor);
    await simulator.choose('example:moth', 'server');
    await simulator.step(2);
    assert.doesNotMatch((await simulator.read()).log.join(), /playsound/);
    await simulator.set('q.is_on_fire', true);
    await simulator.step(2);
    assert.equal((await simulator.read()).log.filter((line) => /command \/playsound random.fizz/.test(line)).length, 1);
  });

  test('reads the original of an imported clip, and the editor once that is edited', async () => {
    const folder = planted(CLIPS, '"animation_length": 1,', '"animation_length": 1, "blend_wieght": 1,');
    await openModel();
    await importClips(folder);
    assert.deepEqual(await found(), [], 'the import has dropped the key');
    await attach('rigsmith_attach_folder', folder);
    assert.deepEqual(
      (await found()).map(([, trail]) => trail),
      ['animation.moth.fly'],
    );

    await run(() => {
      const [fly] = Animator.animations;
      Undo.initEdit({ animations: [fly] });
      fly.animators.effects.sound[0].data_points[0].effect = 'fluter';
      Undo.finishEdit('Change a sound');
    });
    const { problems } = await editor.read();
    assert.deepEqual(
      problems.map(({ trail, help }) => [trail, help]),
      [['animation.moth.fly › sound › 0.25 s', 'Did you mean "flutter"?']],
    );
    await run(() => Undo.undo());
    assert.deepEqual(
      (await found()).map(([, trail]) => trail),
      ['animation.moth.fly'],
    );
  });

  test('takes an archive, leads to a keyframe in it, and lets go of it', async () => {
    const folder = planted(CLIPS, '[-12, 0, 0]', '["math.coz(12)", 0, 0]');
    const names = fs.readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.json'));
    const zip = zipSync(Object.fromEntries(names.map((name) => [name, fs.readFileSync(path.join(folder, name))])));
    await openModel();
    await attach('rigsmith_attach_archive', { name: 'moth.mcaddon', mimeType: '', buffer: Buffer.from(zip) });
    await editor.panel.locator('.rigsmith_problem').click();
    assert.deepEqual(await run(() => Timeline.selected.map((key) => [key.animator.name, key.channel, key.time])), [
      ['body', 'rotation', 0.5],
    ]);
    await run(() => Undo.undo());
    assert.equal(await run(() => Animator.animations.length), 0);

    await editor.panel.locator('.rigsmith_pack').click();
    await editor.page.locator('.contextMenu [menu_item=rigsmith_detach_pack]').click();
    assert.equal((await editor.read()).notice, 'No animations');
    assert.deepEqual(editor.errors, []);
  });
});
