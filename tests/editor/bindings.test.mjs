// The Moves Player, the Bindings panel and the export of a Moves pack, in a real editor.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { load, readArchive } from 'rigsmith';
import { Editor, installForSuite, skip } from './editor.mjs';
import { Simulator, testSaved } from './simulator.mjs';

const editor = new Editor();
const bindings = () => editor.page.locator('#panel_rigsmith_bindings');
const field = (label) => bindings().getByLabel(label, { exact: true });
const confirm = (id) => editor.page.locator(`dialog#${id}:visible .confirm_btn`).click();
async function compatText() {
  const { compat, escaped } = await editor.page.evaluate(() => Project.export_options.rigsmith_bindings);
  return escaped ? JSON.parse(compat) : compat;
}
const newPlayer = () => editor.menu('File', 'new', 'rigsmith_moves_player');
const verdictIs = (text) => bindings().getByRole('status').getByText(text).waitFor();

async function addClip(name) {
  await editor.page.locator('#panel_animations [toolbar_item=add_animation]').click();
  await editor.page.locator('dialog#animation_properties .form_bar_name input').fill(name);
  await confirm('animation_properties');
}

function importing(text) {
  const file = { name: 'mine.json', mimeType: 'application/json', buffer: Buffer.from(text) };
  return editor.choose(file, () => editor.menu('File', 'import', 'rigsmith_import_compat'));
}

describe('Punchy! Moves in the editor', { skip }, () => {
  installForSuite(editor);

  test('a swing is animated on a new player, bound to swords, seen in the simulator and exported', async () => {
    const { page } = editor;
    await newPlayer();
    await addClip('swing');
    await page
      .locator('#panel_outliner .outliner_object')
      .filter({ has: page.locator(':scope > input') })
      .nth(4)
      .click();
    const addKey = () =>
      page
        .locator('#timeline_body .animator_channel_bar .channel_head')
        .filter({ hasText: 'Rotation' })
        .locator('.text_button')
        .last()
        .click();
    await addKey();
    await page.locator('#timeline_timestamp').click();
    await page.keyboard.press('ControlOrMeta+a');
    await page.keyboard.type('0:00:50\n');
    await addKey();
    // Version 4 shows a key in the file's signs, and 5 in the editor's.
    await editor.type('#keyframe_bar_x', editor.version === 4 ? '-90' : '90');

    await field('Page').selectOption({ label: 'SWORD' });
    await field('attack').selectOption('swing');
    await verdictIs('The game loads this file');

    const simulator = await Simulator.of(editor);
    await simulator.set('main hand', 'minecraft:iron_sword');
    await simulator.do('attack');
    await simulator.step(8);
    assert.ok((await simulator.read()).log.some((line) => /clip swing/.test(line)));
    const [, y, z] = (await simulator.drawn()).right_item.slice(12);
    assert.ok(y > 15 && z < -6, `the hand is raised to the front: ${y}, ${z}`);
    await simulator.press('Stop');

    await editor.menu('File', 'export', 'rigsmith_export_moves');
    const { name, bytes } = await editor.download(() => confirm('rigsmith_export_moves'));
    assert.equal((await editor.message()).title, 'Exported Moves Pack');
    assert.equal(name, 'moves_player.zip');
    const pack = (await load()).open(await readArchive(name, bytes));
    assert.deepEqual(pack.check().diagnostics, []);
    assert.deepEqual(pack.explain('attack', { item: 'minecraft:iron_sword' }).clips, ['swing']);
    assert.deepEqual(pack.clip('swing').frames([0.5]).frames[0].bones.right_arm.rotation, [-90, 0, 0]);
  });

  test("the player has the core's bones, and its limbs meet", async () => {
    await newPlayer();
    const { groups, cubes } = await editor.page.evaluate(() => ({
      groups: Group.all.map(({ name, parent, origin }) => [name, parent.name, origin]),
      cubes: Object.fromEntries(Cube.all.map(({ name, from, to }) => [name, [...from, ...to]])),
    }));
    const { bones } = (await load()).movesReference();
    assert.deepEqual(
      groups.sort(),
      bones.map(({ name, parent, pivot: [x, y, z] }) => [name, parent, [0 - x, 24 - y, z]]).sort(),
    );
    assert.deepEqual(cubes.body, [-4, 12, -2, 4, 24, 2]);
    assert.deepEqual(cubes.right_arm, [4, 12, -2, 8, 24, 2]);
    assert.deepEqual(cubes.left_leg, [-3.9, 0, -2, 0.1, 12, 2]);
    assert.deepEqual((await editor.read()).problems, []);
  });

  test('an imported file is mended at the marked member, and keeps its text through undo, a rename and saving', async () => {
    const { page } = editor;
    const text =
      '{"format_version": 2, // <b>mine</b>\f\r\n"defaults": {"animations": {"idle": "a"}, "<img src=x>": 1}}';
    await newPlayer();
    await addClip('a');
    await importing(text);
    await verdictIs('The game drops this file');
    const marked = bindings().locator('.rigsmith_drops');
    assert.equal(await marked.getByLabel('Name').inputValue(), '<img src=x>');
    assert.equal(await bindings().locator('img').count(), 0);
    await marked.getByLabel('Remove').click();
    await verdictIs('The game loads this file');
    await page.keyboard.press('ControlOrMeta+z');
    await verdictIs('The game drops this file');
    assert.equal(await compatText(), text);

    await page.locator('#animations_list li.animation').dblclick();
    await page.locator('dialog#animation_properties .form_bar_name input').fill('b');
    await confirm('animation_properties');
    assert.equal(await compatText(), text.replace('"a"', '"b"'));
    await editor.menu('Edit', 'undo');
    assert.deepEqual([await compatText(), await page.evaluate(() => Animator.animations[0].name)], [text, 'a']);

    const { name, bytes } = await editor.download(() => editor.menu('File', 'save_project'));
    await editor.closeProjects();
    await editor.choose({ name, mimeType: 'application/json', buffer: bytes }, () => editor.menu('File', 'open_model'));
    await page.locator('#mode_selector li', { hasText: 'Animate' }).click();
    await verdictIs('The game drops this file');
    assert.equal(await compatText(), text);
  });

  test('drop-downs show the right choice when their options change', async () => {
    const shown = (label) => field(label).evaluate(({ selectedOptions }) => selectedOptions[0]?.textContent);
    await newPlayer();
    await importing('{"format_version": 2, "item_groups": {"BOW": {"x": 1, "animations": {"attack": "b"}}}}');
    await verdictIs('The game drops this file');
    assert.deepEqual([await shown('Page'), await shown('attack')], ['BOW ✖', 'b (missing)']);
    for (const name of ['b', 'a']) await addClip(name);
    await field('attack').locator('option[value=a]').waitFor({ state: 'attached' });
    assert.equal(await shown('attack'), 'b');
  });

  test('a number is typed, and the text is edited with its verdict in sight', async () => {
    await newPlayer();
    await field('Search').fill('swing on a click');
    await field('Settings of attack').click();
    await field('retrigger progress').pressSequentially('25');
    await field('retrigger progress').press('Enter');
    assert.deepEqual(JSON.parse(await compatText()).defaults, { animations: { attack: { retrigger_progress: 25 } } });
    await field('Import, export and more').click();
    await editor.page.locator('[menu_item=edit_text]').click();
    const dialog = editor.page.locator('dialog#rigsmith_compat_text');
    await dialog.getByLabel('Compat file').fill('{"format_version":');
    await dialog.getByLabel('Compat file').pressSequentially('\n3}');
    await dialog.getByText('Line 2: "format_version" is not 2').waitFor();
    await confirm('rigsmith_compat_text');
    await verdictIs('The game drops this file');
  });

  test('a pair of clips keeps its binding when both are renamed, and a run is saved against the project', async () => {
    await newPlayer();
    for (const name of ['swing_left', 'swing_right']) await addClip(name);
    await field('attack').selectOption('swing');
    for (const [side, bound] of [
      ['left', 'swing'],
      ['right', 'cut'],
    ]) {
      await editor.page.locator('#animations_list').getByText(`swing_${side}`).dblclick();
      await editor.page.locator('dialog#animation_properties .form_bar_name input').fill(`cut_${side}`);
      await confirm('animation_properties');
      assert.equal(JSON.parse(await compatText()).defaults.animations.attack, bound);
    }
    const simulator = await Simulator.of(editor);
    await simulator.do('attack');
    await simulator.step(3);
    const model = await editor.page.evaluate(() => {
      Object.assign(Project, { saved: true, save_path: 'mine.bbmodel' });
      return Codecs.project.compile();
    });
    const scenario = await simulator.save();
    assert.match(String(scenario.bytes), /mine\.bbmodel.*cut_right/s);
    assert.match(testSaved(scenario, { 'mine.bbmodel': model }), /Ran 1 scenario: all passed/);
  });
});
