// A rig with every kind of node, keyframe and hook. Each of its commands is a `say`, or a call of its own functions.
import { animation, blueprint, bone, element, group, key, texture } from '../rigs.mjs';

export const CONDITION = 'if score #flag aj.i matches 1';

const skinned = (name, fields, ...children) => {
  const faces = {
    up: { uv: [0, 0, 2, 2], texture: 'coat' },
    down: { uv: [0, 0, 2, 2], texture: 'eyes' },
    east: { texture: 0 },
  };
  return group(name, fields, element(`${name}_cube`, 'cube', { from: [0, 0, 0], to: [2, 2, 2], faces }), ...children);
};

const hooks = (name, ...events) =>
  Object.fromEntries(events.map((event) => [`on_${event}_function`, `say ${name} ${event}`]));

const glowing = {
  glowing: true,
  enchanted: true,
  override_brightness: true,
  sky_brightness: 3,
  on_apply_function: 'say arm glows',
};

const NODES = [
  skinned(
    'body',
    { origin: [0, 8, 0], onSummonFunction: 'say body summon' },
    skinned(
      'arm',
      { origin: [4, 12, 0], configs: { default: {}, variants: { blue: glowing } } },
      element('hand', 'locator', { position: [4, 2, 0], config: hooks('hand', 'summon', 'remove') }),
      element('sword', 'animated_java:vanilla_item_display', { position: [4, 2, 0], item: 'minecraft:iron_sword' }),
    ),
    skinned('head', { origin: [0, 16, 0] }, element('view', 'camera', { position: [0, 18, -2] })),
    element('seat', 'locator', {
      position: [0, 20, 2],
      config: {
        use_entity: true,
        entity_type: 'minecraft:pig',
        sync_passenger_rotation: true,
        ...hooks('seat', 'summon', 'remove'),
      },
    }),
  ),
  group('hips', {}, bone('left_leg', { origin: [2, 8, 0] }), bone('right_leg', { origin: [-2, 8, 0] })),
  element('sign', 'animated_java:text_display', { position: [0, 24, 0], text: '{"text":"Hi"}' }),
  element('plinth', 'animated_java:vanilla_block_display', { block: 'furnace[facing=east,lit=true]' }),
  element('box', 'animated_java:interaction', {
    scale: [16, 32, 16],
    config: hooks('box', 'interact', 'attack', 'summon', 'remove'),
  }),
];

/** Keys of one channel at these frames, whose values differ from those of any other seed. */
const keys = (channel, seed, frames, more) =>
  frames.map((frame, i) => key(channel, frame / 20, [seed + i * 3, seed * 2 + i * i, 1 + i * seed], more));
const run = (frame, commands, more) => key('function', frame / 20, [{ function: commands, ...more }]);
const excluding = (...names) => ({ excluded_nodes: names.map((name) => ({ name, value: name })) });
const call = (path) => `function demo:golem/animations/${path}`;

const ANIMATIONS = [
  animation(
    'walk',
    0.3,
    {
      left_leg: keys('rotation', 1, [0, 3, 6]),
      right_leg: keys('rotation', 2, [2, 4]),
      effects: [run(0, 'say walk starts'), run(6, 'say walk ends')],
    },
    { loop: 'loop', ...excluding('body', 'arm', 'hand', 'sword', 'head', 'view', 'seat') },
  ),
  animation(
    'swing',
    0.4,
    {
      arm: keys('rotation', 3, [0, 2, 5, 8], { interpolation: 'step' }),
      hand: [
        run(1, 'say whoosh', { repeat: true, repeat_frequency: 2 }),
        run(7, 'say hit', { execute_condition: CONDITION }),
      ],
      effects: [
        key('variant', 0.1, [{ variants: ['green', 'blue'], execute_condition: CONDITION }]),
        key('texture_slot', 0.1, [{ texture_slots: { eyes: 'shut' } }]),
        run(2, 'say swung\nsay twice'),
        key('variant', 0.4, [{ variants: ['default'] }]),
      ],
    },
    excluding('left_leg', 'right_leg'),
  ),
  animation(
    'aim',
    0.2,
    {
      head: keys('rotation', 4, [0, 4]),
      seat: [run(4, 'say aimed')],
      box: [...keys('position', 5, [1, 3]), run(2, 'say boxed')],
    },
    { loop: 'hold' },
  ),
  // Long enough for a tree of frames two levels deep, with nodes that rest for long stretches.
  animation(
    'dance',
    7,
    {
      body: keys('position', 6, [0, 30]),
      head: keys('rotation', 7, [20, 135]),
      left_leg: keys('rotation', 8, [50, 55]),
      sign: keys('scale', 9, [100, 101]),
      hand: [run(0, 'say step', { repeat: true, repeat_frequency: 1 })],
    },
    { loop: 'loop', loop_delay: '3' },
  ),
  animation('chime', 0.1, { effects: [run(1, 'say ding')] }),
  animation('rise', 0.15, {
    body: keys('position', 10, [0, 3]),
    effects: [run(3, call('walk/tween {duration: 3, to_frame: 2}'))],
  }),
  animation(
    'flip',
    0.15,
    { body: keys('rotation', 11, [0, 3]), effects: [run(3, call('aim/play_exclusive'))] },
    { loop: 'loop' },
  ),
  animation('stutter', 0.3, {
    arm: keys('position', 12, [0, 2]),
    head: keys('position', 13, [3, 6]),
    effects: [
      run(4, 'scoreboard players set @s aj.stutter.frame 0', { execute_condition: CONDITION }),
      run(5, call('stutter/pause')),
    ],
  }),
];

export const golem = (settings = {}) =>
  blueprint(NODES, ANIMATIONS, {
    blueprint_settings: { blueprint_id: 'demo:golem', ...hooks('root', 'summon', 'remove'), ...settings },
    textures: [
      ...['skin', 'red', 'green', 'blue', 'open', 'shut'].map((name) => texture(name)),
      { uuid: 'coat', name: 'coat', is_texture_slot: true, slot_textures: ['red', 'green', 'blue'] },
      { uuid: 'eyes', name: 'eyes', is_texture_slot: true, slot_textures: ['open', 'shut'] },
    ],
    variants: {
      default: { uuid: 'default', name: 'default', is_default: true },
      list: [
        { uuid: 'green', name: 'green', slot_textures: { coat: 'green', eyes: 'shut' } },
        {
          uuid: 'blue',
          name: 'blue',
          slot_textures: { coat: 'blue' },
          excluded_nodes: ['head'],
          on_apply_function: 'say now blue',
        },
      ],
    },
  });
