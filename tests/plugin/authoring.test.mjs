import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { folder, near } from '../js/helpers.mjs';
import { animation, bbmodel, blueprint, bone, element, key, texture } from '../js/rigs.mjs';
import { plain, startHost } from './host.mjs';

const stored = () => ({
  version: 1,
  settings: {},
  texture_slots: [{ uuid: 'coat', name: 'coat', slot_textures: ['skin', 'rust'] }],
  variants: {
    default: { uuid: 'default', name: 'default' },
    list: [{ uuid: 'old', name: 'old', slot_textures: { coat: 'rust' } }],
  },
  locators: { tip: { config: { use_entity: true } } },
  animations: {
    wave: {
      excluded_nodes: ['tip'],
      easings: { end: { easing: 'easeInQuad' } },
      animators: {
        effects: { keyframes: [{ uuid: 'a', channel: 'variant', time: 0.25, data_points: [{ variants: ['old'] }] }] },
        tip: {
          keyframes: [{ uuid: 'b', channel: 'function', time: 0, color: 2, data_points: [{ function: 'say hi' }] }],
        },
      },
    },
  },
});

async function opened(data, options) {
  const host = await startHost(options);
  const lift = [key('position', 0, [0, 0, 0]), key('position', 1, [0, 8, 0], { uuid: 'end' })];
  const model = bbmodel(
    [bone('body', {}, element('tip', 'locator'))],
    [animation('wave', 1, { body: lift }, { uuid: 'wave' })],
    {
      textures: [texture('skin'), texture('rust')],
      export_options: data ? { rigsmith_rig: data } : {},
    },
  );
  await host.open('free', model);
  return host;
}

const saved = (host) => plain(host.window.Codecs.project.compile({ raw: true }));
const dataOf = (host) => saved(host).export_options.rigsmith_rig;

test('the data goes onto the timeline, and is saved as it came, with the plugin and after it', async () => {
  const host = await opened(stored());
  const { effects, tip } = host.window.Project.animations[0].animators;
  assert.deepEqual([effects.rigsmith_variant.length, tip.keyframes.length], [1, 1]);
  assert.deepEqual(host.problems().rows, []);
  assert.deepEqual(dataOf(host), stored());
  host.unload();
  assert.deepEqual(dataOf(host), stored());
  assert.deepEqual(JSON.stringify(saved(host)).match(/rigsmith\w*/g), ['rigsmith_rig']);
  assert.deepEqual(
    [host.added, Object.keys(effects.channels), host.window.Locator.animator],
    [[], ['sound'], undefined],
  );
});

test('a model without a rig is saved without one', async () => {
  assert.doesNotMatch(JSON.stringify(saved(await opened())), /rigsmith/);
});

test('data that is newer or damaged is reported, cannot be edited, and is kept', async () => {
  for (const data of [
    { version: 2, variants: 'of a later kind' },
    { ...stored(), texture_slots: 'coat' },
  ]) {
    const host = await opened(data);
    assert.match(JSON.stringify(host.problems().rows), /Rig Settings/);
    host.click('rigsmith_rig_settings');
    assert.equal((await host.message()).title, 'The rig cannot be edited');
    assert.deepEqual(dataOf(host), data);
    host.unload();
    assert.deepEqual(dataOf(host), data);
  }
});

test('a failure while the data is put on the timeline gives a message, and loses none of it', async () => {
  const host = await opened(stored(), {
    before({ window }) {
      window.NullObjectAnimator = class {};
    },
  });
  assert.match((await host.message()).title, /cannot be edited/);
  assert.deepEqual(dataOf(host), stored());
});

test('the preview has the easing, and the textures of the frame', async () => {
  const host = await opened(stored());
  const { Animator, Blockbench, Cube } = host.window;
  const [wave] = Animator.animations;
  near([new Blockbench.Keyframe().getLerp(wave.animators.body.keyframes[1], 'y', 0.5)], [0.25]);
  const shownAt = (time) => {
    Animator.selected = Object.assign(wave, { time });
    host.emit('display_animation_frame');
    return String(Cube.all[0].mesh.material);
  };
  assert.deepEqual([0.24, 0.25, 0, 1].map(shownAt), ['skin.png', 'rust.png', 'skin.png', 'rust.png']);
  host.unload();
  assert.deepEqual([Cube.all[0].mesh.material, host.added], ['skin.png', []]);
});

test('a first variant makes its slot, a deleted slot leaves the variants, and each is one step to undo', async () => {
  const host = await opened();
  const edit = (change) => {
    host.click('rigsmith_rig_settings');
    change(host.dialogs.at(-1).component.data().draft);
    host.confirm();
  };
  edit(() => {});
  assert.equal(host.window.Undo.history.length, 0);
  edit((draft) => {
    draft.addVariant();
    draft.swap({ [draft.unslotted[0].uuid]: 'rust' });
  });
  const first = dataOf(host);
  const [{ uuid, ...slot }] = first.texture_slots;
  assert.deepEqual(slot, { name: 'skin', slot_textures: ['skin', 'rust'] });
  assert.deepEqual(first.variants.list[0].slot_textures, { [uuid]: 'rust' });
  edit((draft) => draft.removeSlot(draft.rig.texture_slots[0]));
  assert.deepEqual(Object.keys(dataOf(host).variants.list[0]), ['uuid', 'name']);
  host.window.Undo.undo();
  assert.deepEqual(dataOf(host), first);
});

test('the desktop writes both packs into a folder, and the project keeps what was chosen', async () => {
  const host = await opened(stored(), { desktop: 5 });
  const out = folder();
  const exported = (values) => {
    host.click('rigsmith_export_datapack');
    host.confirm({ rigsmith_folder: out, rigsmith_as: 'folder', ...values });
    return host.message();
  };
  const refused = await exported({ id: 'Demo golem' });
  assert.deepEqual([refused.title, fs.readdirSync(out), dataOf(host).settings], ['Nothing was exported', [], {}]);
  assert.match(refused.lines.join(), /namespace:path/);
  assert.match((await exported({ id: 'demo:golem', minecraft: '1.21.8' })).lines.join(), /function demo:golem\/summon/);
  assert.ok(fs.existsSync(path.join(out, 'datapack/data/demo/function/golem/variants/old/apply.mcfunction')));
  assert.deepEqual(dataOf(host).settings, { blueprint_id: 'demo:golem', target_minecraft_version: '1.21.8' });

  const isStandalone = async (values) =>
    (await exported(values)) && fs.existsSync(path.join(out, 'datapack/data/animated_java'));
  assert.deepEqual(
    [await isStandalone(), await isStandalone({ standalone: true }), await isStandalone()],
    [false, true, true],
  );
});

test("a blueprint is left to Animated Java, and is exported from that plugin's own data", async () => {
  const host = await startHost();
  const theirs = blueprint([bone('body')], [], { blueprint_settings: { blueprint_id: 'map:door' } });
  await host.open('animated-java:format/blueprint', theirs);
  const { BarItems, EffectAnimator } = host.window;
  assert.deepEqual(Object.keys(EffectAnimator.prototype.channels), ['sound']);
  assert.deepEqual(
    [BarItems.rigsmith_rig_settings.condition(), BarItems.rigsmith_export_datapack.condition()],
    [false, true],
  );
  host.click('rigsmith_export_datapack');
  host.confirm({ minecraft: '1.21.8' });
  await host.message();
  assert.deepEqual([host.downloads[0].name, plain(host.window.Project.export_options)], ['map_door.zip', {}]);
});
