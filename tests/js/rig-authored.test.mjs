// What the plugin keeps in a generic model means what the same keys mean in a blueprint.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { engine } from './helpers.mjs';
import { animation, bbmodel, blueprint, bone, element, key, open, placeOf, texture } from './rigs.mjs';

const textures = ['skin', 'rust', 'moss'].map((name) => texture(name));
const settings = { blueprint_id: 'demo:golem', target_minecraft_version: '1.21.8', on_summon_function: 'say here' };
const slot = { uuid: 'coat', name: 'coat', slot_textures: ['skin', 'rust', 'moss'] };
const variants = {
  default: { uuid: 'default', name: 'default' },
  list: [
    { uuid: 'old', name: 'Old', slot_textures: { coat: 'rust' }, excluded_nodes: ['arm'] },
    { uuid: 'wild', name: 'wild', slot_textures: { coat: 'moss' }, on_apply_function: 'say wild' },
  ],
};
const effects = [
  key('variant', 0.1, [{ variants: ['wild', 'old'], execute_condition: 'if entity @s[tag=old]' }]),
  key('variant', 0.3, [{ variants: ['default'] }]),
  key('texture_slot', 0.3, [{ texture_slots: { coat: 'rust' } }]),
  key('variant', 0.4, [{ variants: ['default'] }]),
  key('function', 0.2, [{ function: 'say root' }]),
];
const tip = [key('function', 0.05, [{ function: 'say tip', repeat: true, repeat_frequency: 3, repeat_duration: 6 }])];
const box = [key('function', 0.05, [{ function: 'say box' }])];
const clip = { excluded_nodes: ['arm'], preview_variants: ['old'] };
const easing = { easing: 'easeInBack', easingArgs: [2] };
const pig = { config: { use_entity: true } };
const door = { scale: [8, 24, 8], config: { on_interact_function: 'say knock' } };
const slide = (more) => [key('position', 0, [0, 0, 0]), key('position', 0.5, [0, 16, 0], { uuid: 'end', ...more })];

const authored = (version = 1) =>
  bbmodel(
    [bone('body', {}, bone('arm'), element('tip', 'locator'), element('box', 'locator'))],
    [animation('wave', 0.5, { body: slide() }, { uuid: 'wave-id' })],
    {
      textures,
      export_options: {
        rigsmith_rig: {
          version,
          settings,
          variants,
          texture_slots: [slot],
          locators: { tip: pig, box: { interaction: true, ...door } },
          animations: {
            'wave-id': {
              ...clip,
              easings: { end: easing },
              animators: { effects: { keyframes: effects }, tip: { keyframes: tip }, box: { keyframes: box } },
            },
          },
        },
      },
    },
  );

const twin = blueprint(
  [bone('body', {}, bone('arm'), element('tip', 'locator', pig), element('box', 'animated_java:interaction', door))],
  [animation('wave', 0.5, { body: slide(easing), effects, tip, box }, clip)],
  { textures: [{ ...slot, is_texture_slot: true }, ...textures], variants, blueprint_settings: settings },
);

test('it checks clean, and bakes and exports as its twin blueprint does', () => {
  assert.deepEqual(open(authored()).check().diagnostics, []);
  assert.deepEqual(open(authored()).bake().animations, open(twin).bake().animations);
  const [own, theirs] = [authored(), twin].map((rig) => open(rig).exportDatapack());
  const texts = ({ files }) =>
    files
      .filter(({ path }) => !path.endsWith('.rigsmith-export'))
      .map(({ path, data }) => `${path}\n${Buffer.from(data)}`);
  assert.deepEqual(texts(own), texts(theirs));
  assert.equal(own.report.minecraft, '1.21.8');
});

test('it plays', () => {
  const simulation = open(authored()).simulate();
  simulation.do('wave/play');
  simulation.step(11);
  const fired = simulation.events().filter(({ kind }) => kind !== 'frame');
  assert.deepEqual(
    fired.map(({ frame, kind, text }) => `${frame} ${kind === 'skipped' ? kind : text}`),
    [
      '1 say box',
      '1 say tip',
      '2 skipped',
      '4 say tip',
      '4 say root',
      '6 default',
      '6 coat/rust',
      '7 say tip',
      '8 default',
    ],
  );
});

test('a version that is not known is reported, is not read, and refuses the export', () => {
  for (const [version, words] of [
    [2, /newer Rigsmith/],
    ['1', /no version/],
  ]) {
    const project = open(authored(version));
    const [only, ...others] = project.check().diagnostics;
    assert.deepEqual([only.rule, only.path, others], ['rig/data-version', 'export_options.rigsmith_rig.version', []]);
    assert.match(only.message, words);
    assert.deepEqual(project.rigs()[0].variants, ['default']);
    assert.throws(() => project.exportDatapack());
  }
});

test('a look starts from the preview variants, and follows the keyframes in the order in which they fire', () => {
  const project = open(authored());
  const coats = (frame) => Object.values(project.look('wave', frame)).map(({ textures }) => textures.coat);
  assert.deepEqual(
    [0, 2, 5, 6, 8].map((frame) => coats(frame).join()),
    ['rust,skin', 'rust,moss', 'rust,moss', 'rust,rust', 'skin,skin'],
  );
  assert.throws(() => project.look('wav', 0), /No animation is named "wav"/);
  const { uuids } = project.rigs()[0];
  assert.deepEqual([uuids.animations, uuids.slots, uuids.nodes.arm], [{ wave: 'wave-id' }, { coat: 'skin' }, 'arm']);
  assert.deepEqual(open(twin).rigs()[0].uuids.slots, { coat: 'coat' });
});

test('every easing that is offered bakes as `ease` says', () => {
  const { easings, minecraft } = engine.rigReference();
  assert.equal(easings.length, 32);
  assert.deepEqual([minecraft[0], minecraft.includes('26.1.2')], ['1.21.4', true]);
  for (const { name, argument } of easings) {
    for (const given of argument ? [undefined, argument.max / 4] : [undefined]) {
      const rig = authored();
      rig.export_options.rigsmith_rig.animations['wave-id'].easings.end = {
        easing: name,
        easingArgs: given && [given],
      };
      const height = placeOf(open(rig).bake().animations.wave.frames[3].body)[1];
      assert.ok(Math.abs(height - 16 * engine.ease(name, 0.3, given)) < 0.002, `${name} ${given}`);
    }
  }
  assert.ok(Math.abs(engine.ease('easeInQuint', 0.5) - 1 / 32) < 1e-7);
  assert.throws(() => engine.ease('easeInSin', 0.5), /no easing "easeInSin"/);
  assert.throws(() => engine.ease('linear', 2), /from 0 to 1/);
});
