export const animations = (clips) => ({ format_version: '1.8.0', animations: clips });
export const controllers = (items) => ({ format_version: '1.19.0', animation_controllers: items });

/** One looping clip that turns the wing. */
export const turning = (rotation, name = 'animation.moth.fly') =>
  animations({ [name]: { loop: true, bones: { wing: { rotation } } } });

/** Correct, and full of what Blockbench changes on its way in or out. */
export const CLEAN_ANIMATIONS = animations({
  'animation.moth.rest': { loop: true, bones: { body: { rotation: 10, scale: 'v.size' } } },
  'animation.moth.fly': {
    loop: true,
    animation_length: 2,
    anim_time_update: 't.step = q.delta_time; return q.anim_time + t.step;',
    bones: {
      wing: {
        rotation: { '0.0': [0, 0, 0], 0.5: [0, 0, 'math.sin(q.anim_time * 90)'], '1.0': [0, 0, 0] },
        position: ['v.mood == 1 ? 10 : 20', 0, 0],
      },
      body: {
        rotation: ['q.health > 5 ? 10 : 20', 'q.vertical_speed <= -1 ? 5 : 0', 0],
        position: {
          '0.0': [0, 0, 0],
          0.5: { pre: [0, 1, 0], post: [0, 1, 0], lerp_mode: 'catmullrom' },
          '1.0': { pre: [0, 2, 0], post: [0, 3, 0] },
        },
      },
    },
    timeline: { 0.25: ['@s moth:flap', '/say flap', 'v.flaps = v.flaps + 1;'] },
    sound_effects: { 0.5: { effect: 'flap' } },
    particle_effects: { 0.5: { effect: 'dust', pre_effect_script: 'v.size = 2;' } },
  },
});

export const CLEAN_CONTROLLERS = controllers({
  'controller.animation.moth.move': {
    initial_state: 'resting',
    states: {
      flying: {
        animations: [{ fly: 0.5 }],
        on_entry: ['v.mood = 1;', 'v.flaps = 0;', '/say up', '@s moth:rise'],
        transitions: [{ resting: 'q.is_on_ground' }],
        blend_transition: 0.2,
      },
      resting: { animations: ['rest'], on_exit: ['@s moth:wake'], transitions: [{ flying: '!q.is_on_ground' }] },
    },
  },
});
