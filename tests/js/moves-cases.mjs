// Each case is a compat file with one mistake, the path of its one finding, and a near twin that has none.
import { CAMERA, defaults, file, group, item, sequence } from './moves.mjs';

const bow = (animations, more) => sequence('BOW', 'bow', animations, more);
const combat = (block) => file({ defaults: { better_combat: block } });
const turn = (more) => defaults({ turn_in_place: { enabled: true, left: 'legs', right: 'legs', ...more } });
export const attack = (more) => defaults({ attack: { clip: 'a', ...more } });
const emotes = (...entries) => file({ emotes: { menu_key: 'C', entries } });
const walk = (forward, action = 'walking') => defaults({ [action]: { directions: { forward } } });
const sprint = (stages) => defaults({ walking: { directions: { sprint: stages } } });
const dive = (more) => defaults({ water_dive: more });
const rides = (...rules) => defaults({ passenger_state: rules });
const ride = (...entities) => ({ entities, pose: 'a' });
const variables = (...sets) => file({ variables: sets });
const hand = (body) => file({ empty_hand: body });

export const DROPS = {
  'json/syntax': [['{ "format_version": 2, }', '', '{ "format_version": 2 }']],
  'moves/format-version': [
    [{ format_version: 3 }, 'format_version', { format_version: '2' }],
    [{ format_version: true, defaults: {} }, 'format_version', file({ defaults: {} })],
    [{ emotes: {} }, 'emotes', file({ emotes: {} })],
  ],
  'moves/unknown-key': [
    [file({ extras: {} }), 'extras', file({ $schema: 'x' })],
    [file({ default_animations: [] }), 'default_animations', file({ variables: [] })],
    [file({ cameras: { orbit: {} } }), 'cameras.orbit', file({ cameras: { aiming: { camera: CAMERA } } })],
    [file({ defaults: { idle: 'a' } }), 'defaults.idle', defaults({ idle: 'a' })],
    [group('SWORD', {}, { attack: 'a' }), 'SWORD.attack', group('SWORD', {}, { static_when_using: true })],
    [item('x:y', {}, { speed: 1 }), 'x:y.speed', item('x:y', {})],
    [hand({ clip: 'a' }), 'empty_hand.clip', hand({ static_when_using: false })],
    [
      defaults({ attack: { variants: [{ clip: 'a', transition_seconds: 0 }] } }),
      'variants[0].transition_seconds',
      bow({ attack: { variants: [{ clip: 'a', transition_seconds: 0 }] } }),
    ],
    [attack({ base_pose_retain: { tail: 1 } }), 'tail', attack({ base_pose_retain: { root: 1 } })],
    [bow({}, { speed: 1 }), 'sequence.speed', bow({}, { charge_ticks: 1 })],
    [
      bow({}, { defaults: { one_handed_overlays: [] } }),
      'defaults.one_handed_overlays',
      bow({}, { defaults: { over_idle: true } }),
    ],
    [
      bow({ charge: { clip: 'a', timer_modifier: 2 } }),
      'charge.timer_modifier',
      bow({ mining: { clip: 'a', timer_modifier: 2 } }),
    ],
    [bow({ charge: { variants: ['a'] } }), 'charge.variants', bow({ attack: { variants: ['a'] } })],
    [
      bow({ idle: { clip: 'a', one_handed: { clip: 'b', speed: 1 } } }),
      'speed',
      bow({ idle: { clip: 'a', one_handed: { clip: 'b', transition_seconds: 1 } } }),
    ],
    [turn({ speed: 1 }), 'speed', turn({ fade_out_seconds: 0.4 })],
    [
      combat({ attacks: ['a'], retrigger_progress: 1 }),
      'retrigger_progress',
      combat({ attacks: ['a'], transition_seconds: 1 }),
    ],
    [
      combat({ attacks: [{ clip: 'a', speed: 1 }] }),
      'speed',
      combat({ attacks: [{ clip: 'a', locomotion_retain: 0 }] }),
    ],
    [
      combat({ attacks: [{ clip: 'a', overlays: [{ clip: 'b', weight: 1 }] }] }),
      'weight',
      combat({ attacks: [{ clip: 'a', overlays: [{ clip: 'b', bones: ['right_arm'] }] }] }),
    ],
  ],
  'moves/misplaced-key': [
    [hand({ sequence: { behavior: 'bow' } }), 'empty_hand.sequence', bow({})],
    [
      file({ defaults: { camera: CAMERA } }),
      'defaults.camera',
      group('MAP', { pose: { clip: 'a', pose_duration: 1 } }, { camera: CAMERA }),
    ],
    [
      defaults({ pose: { clip: 'a', hold_last_frame: true } }),
      'hold_last_frame',
      bow({ hold: { clip: 'a', hold_last_frame: true } }),
    ],
    [attack({ one_handed: { clip: 'b' } }), 'one_handed', attack({ one_handed: 'b' })],
    [
      defaults({ hand_in: { clip: 'a', base_pose_retain: {} } }),
      'base_pose_retain',
      defaults({ mining: { clip: 'a', base_pose_retain: {} } }),
    ],
    [rides({ ...ride('x:y'), base_pose_retain: {} }), '[0].base_pose_retain', rides(ride('x:y'))],
  ],
  'moves/older-key': ['type', 'name', 'start_at_end', 'var_12'].map((key) => [attack({ [key]: 'a' }), key, attack({})]),
  'moves/action-name': [
    ...['Attack', '1st', 'hand-in', '', 'sequence_idle', 'item_sequence'].map((name) => [
      defaults({ [name]: 'a' }),
      name,
      defaults({ hand_in: 'a' }),
    ]),
    [bow({ attack_1: 'a' }), 'attack_1', bow({ attack: 'a' })],
    [bow({ idle_one_handed: 'a' }), 'idle_one_handed', bow({ idle: { clip: 'a', one_handed: 'b' } })],
  ],
  'moves/clip-and-variants': [
    [attack({ variants: ['b'] }), 'attack.variants', defaults({ attack: { variants: ['b'] } })],
    [bow({ attack: { clip: 'a', variants: ['b'] } }), 'attack.variants', bow({ attack: { clip: 'a' } })],
  ],
  'moves/wrong-type': [
    [[], '', file({})],
    [defaults({ attack: ['a'] }), 'attack', defaults({ biome: [{ pose: 'a' }] })],
    [defaults({ mount_state: [ride('x:y')] }), 'mount_state', defaults({ sitting_state: [ride('x:y')] })],
    [defaults({ biome_animation: [] }), 'biome_animation', defaults({ biome_animation: { event: 'a' } })],
    [attack({ overlays: { clip: 'b' } }), 'overlays', attack({ overlays: [{ clip: 'b' }] })],
    [
      attack({ one_handed: 'b', one_handed_overlays: 'c' }),
      'one_handed_overlays',
      attack({ one_handed: 'b', one_handed_overlays: [] }),
    ],
    [attack({ base_pose_retain: { head: '1' } }), 'head', attack({ base_pose_retain: { head: 1 } })],
    [
      bow({ hold: { clip: 'a', hold_last_frame: 1 } }),
      'hold_last_frame',
      bow({ hold: { clip: 'a', hold_last_frame: false } }),
    ],
    [turn({ enabled: 'true' }), 'enabled', turn({ enabled: false })],
    [turn({ left: { clip: 'a' } }), 'left', turn({})],
    [turn({ right_overlay: ' ' }), 'right_overlay', turn({ right_overlay: 'a' })],
    [
      combat({ attacks: ['a'], transition_seconds: '0.1' }),
      'transition_seconds',
      combat({ attacks: ['a'], transition_seconds: 0.1 }),
    ],
    [combat({ enabled: 0 }), 'enabled', combat({ enabled: false })],
  ],
  'moves/bad-value': [
    [defaults({ attack: { variants: [] } }), 'variants', defaults({ attack: { variants: ['a'] } })],
    [attack({ base_pose_retain: { head: 1.0001 } }), 'head', attack({ base_pose_retain: { head: 0 } })],
    [sequence('BOW', 'Bow', {}), 'behavior', sequence('BOW', 'bow', {})],
    [
      combat({ attacks: [{ clip: 'a', impact_time: 0 }] }),
      'impact_time',
      combat({ attacks: [{ clip: 'a', impact_time: 0.01 }] }),
    ],
    [
      combat({ attacks: ['a'], locomotion_retain: 15 }),
      'locomotion_retain',
      combat({ attacks: ['a'], locomotion_retain: 1 }),
    ],
    [combat({ animations: { slash: 'a' } }), 'slash', combat({ animations: { 'bettercombat:slash': 'a' } })],
    [
      combat({ attacks: ['a'], overlays: [{ clip: 'b', mode: 'add' }] }),
      'mode',
      combat({ attacks: ['a'], overlays: [{ clip: 'b', mode: 'exclusive' }] }),
    ],
  ],
  'moves/missing-key': [
    [turn({ right: undefined }), 'left', turn({})],
    [combat({ attacks: [{ impact_time: 1 }] }), 'attacks[0]', combat({ attacks: [{ clip: 'a' }] })],
    [
      combat({ attacks: ['a'], overlays: [{ mode: 'additive' }] }),
      'overlays[0]',
      combat({ attacks: ['a'], overlays: [] }),
    ],
  ],
};

export const SILENT = {
  'moves/may-drop': [
    [turn({ mode: 'step' }), 'mode', turn({})],
    [combat({ attacks: 'a' }), 'attacks', combat({ attacks: ['a'] })],
    [
      combat({ overlays: [{ clip: 'a', mode: 'Additive' }] }),
      'mode',
      combat({ overlays: [{ clip: 'a', mode: 'additive' }] }),
    ],
    [defaults({ useItem: 'a' }), 'useItem', defaults({ use_item: 'a' })],
    [
      defaults({ pose: { clip: 'a', base_pose_retain: { head: 1 } } }),
      'base_pose_retain',
      attack({ base_pose_retain: { head: 1 } }),
    ],
    [
      bow({}, { defaults: { locomotion_influence: 1 } }),
      'locomotion_influence',
      bow({}, { defaults: { locomotion_retain: 1 } }),
    ],
    [turn({ mode: 'steps' }), 'mode', turn({})],
    [defaults({ idle: 5 }), 'idle', defaults({ idle: 'a' })],
    [defaults({ idle: '' }), 'idle', defaults({ idle: { clip: 'a' } })],
    [file({ items: [] }), 'items', file({ items: {} })],
    [attack({ overlays: ['b'] }), 'overlays[0]', attack({ overlays: [] })],
    [group('BOW', {}, { sequence: {} }), 'sequence', bow({})],
  ],
  'moves/missing-clip': [
    [defaults({ idle: 'A' }), 'idle', defaults({ idle: 'a' })],
    [defaults({ idle: 'pair' }), 'idle', defaults({ attack: 'pair' })],
    [walk({ clip: 'a', add: 'sway' }), 'add', walk({ clip: 'a', add: 'b' })],
    [emotes({ animation: 'wave' }), 'animation', emotes({ animation: 'a' })],
    [combat({ attacks: ['slash'] }), 'attacks[0]', combat({ attacks: ['pair'] })],
  ],
  'moves/one-sided-clip': [[defaults({ attack: 'half' }), 'attack', defaults({ attack: 'half_left' })]],
  'moves/unknown-action': [[defaults({ atack: 'a' }), 'atack', defaults({ greeting: 'a' })]],
  'moves/unknown-group': [
    [group('SWORDS', {}), 'SWORDS', group('fishingRod', {})],
    [group('x:y', {}), 'x:y', group('_', {})],
  ],
  'moves/bad-id': [
    [item('trident', {}), 'trident', item('minecraft:trident', {})],
    [item('minecraft:*_sword', {}), '*_sword', item('my-mod:tools/axe.2', {})],
    [rides(ride('pig')), 'entities[0]', rides(ride('minecraft:*minecart'))],
    [
      defaults({ biome: { biomes: ['desert'], pose: 'a' } }),
      'biomes[0]',
      defaults({ biome: { biomes: ['minecraft:desert'], pose: 'a' } }),
    ],
  ],
  'moves/wrong-level': [
    [group('SWORD', { jump: { left: 'a' } }), 'jump', group('SWORD', { idle: 'a' })],
    [hand({ animations: { idle: 'a' } }), 'idle', hand({ animations: { attack: 'a' } })],
    [
      hand({ animations: { attack: { clip: 'a', overlays: [] } } }),
      'overlays',
      hand({ animations: { attack: { clip: 'a', timer_modifier: 2 } } }),
    ],
    [
      hand({ animations: { pose: { clip: 'a', pose_duration: 1 } } }),
      'pose_duration',
      hand({ animations: { pose: { clip: 'a', locomotion_influence: 1 } } }),
    ],
    [hand({ camera: CAMERA }), 'camera', hand({})],
    [hand({ better_combat: { attacks: ['a'] } }), 'better_combat', combat({ attacks: ['a'] })],
    [defaults({ throwable: { throw: 'a' } }), 'throw', group('THROWABLE', { throwable: { release: 'a' } })],
    [defaults({ charge: 'a' }), 'charge', bow({ charge: 'a' })],
  ],
  'moves/unread-key': [
    [walk({ name: 'a' }), 'name', walk({ clip: 'a' })],
    [file({ cameras: { aiming: CAMERA } }), 'aiming.horizontal', file({ cameras: { aiming: { camera: CAMERA } } })],
    [
      defaults({ fence: { camera: { ...CAMERA, depth: undefined, dept: 3 } } }),
      'dept',
      defaults({ fence: { camera: CAMERA } }),
    ],
    [dive({ airr: 'a', loop: 'b' }), 'airr', dive({ air: 'a', loop: 'b' })],
    [rides({ entities: ['x:y'], poze: 'a' }), 'poze', rides(ride('x:y'))],
    [attack({ blendng: {}, blending_progression: 1 }), 'blendng', attack({ blending: {}, blending_progression: 1 })],
    [
      defaults({ pose: { clip: 'a', retrigger_progress: 1 } }),
      'retrigger_progress',
      defaults({ spear: { attack: 'a', retrigger_progress: 1 } }),
    ],
    [
      defaults({ eating: { clip: 'a', timer_modifier: 2 } }),
      'timer_modifier',
      defaults({ fence: { pose: 'a', timer_modifier: 2 } }),
    ],
    [
      defaults({ crossbow: { idle: 'a', blending: {} } }),
      'blending',
      defaults({ trident: { charge: 'a', blending: {} } }),
    ],
    [attack({ timer_scale: 2 }), 'timer_scale', defaults({ swimming: { timer_scale: 2 } })],
    [
      defaults({ crouch: { timer_effect: 'vertical_delta' } }),
      'timer_effect',
      defaults({ climbing: { timer_effect: 'vertical_delta' } }),
    ],
    [attack({ waist_blend: 'b' }), 'waist_blend', defaults({ hand_in: { clip: 'a', waist_blend: 'b' } })],
    [
      defaults({ falling: { trigger_distanse: 3 } }),
      'trigger_distanse',
      defaults({ falling: { trigger_distance: 3 } }),
    ],
    [rides({ entitites: ['x:y'], pose: 'a' }), 'entitites', rides(ride('x:y'))],
    [
      sprint({ entry_loop: { clip: 'a', duraton: 1 } }),
      'duraton',
      sprint({ entry_loop: { clip: 'a', crossfade_seconds: 1 } }),
    ],
    [variables({ speed: '1' }), 'speed', variables({ 'VAR.Speed': '1' })],
  ],
  'moves/ignored-value': [
    [defaults({ turn_in_place: 'legs' }), 'turn_in_place', turn({})],
    [emotes({ animation: '' }), 'animation', emotes({ animation: 'a' })],
    [group('BOW', {}, { static_when_using: 1 }), 'static_when_using', group('BOW', {}, { static_when_using: true })],
    [defaults({ jump: 'a' }), 'jump', defaults({ run_stop: 'a' })],
    [attack({ retrigger_progress: '60' }), 'retrigger_progress', attack({ retrigger_progress: 60 })],
    [
      attack({ overlays: [{ clip: 'b', mode: 'overide' }] }),
      'mode',
      attack({ overlays: [{ clip: 'b', mode: 'override' }] }),
    ],
    [rides({ entities: 'x:y', pose: 'a' }), 'entities', rides(ride('x:y'))],
  ],
  'moves/out-of-range': [
    [attack({ retrigger_progress: 101 }), 'retrigger_progress', attack({ retrigger_progress: 100 })],
    [attack({ locomotion_influence: -1 }), 'locomotion_influence', attack({ locomotion_influence: 50 })],
    [attack({ timer_modifier: -1 }), 'timer_modifier', attack({ timer_modifier: 0 })],
    [defaults({ map_view: { camera: { response: 0 } } }), 'response', defaults({ map_view: { camera: { fov: 60 } } })],
    [
      defaults({ idle_events: { clip: 'a', min_interval_seconds: 60 } }),
      'min_interval_seconds',
      defaults({ idle_events: { clip: 'a', min_interval_seconds: 45 } }),
    ],
  ],
  'moves/skipped': [
    [walk([{ clip: 'a', weight: 0.0001 }]), 'weight', walk([{ clip: 'a', weight: 0.001 }])],
    [walk([{ clip: 'a', when: false }]), 'when', walk([{ clip: 'a', when: true }])],
    [rides({ pose: 'a' }), '[0]', rides(ride('x:y'))],
    [rides({ entities: [], pose: 'a' }), '[0]', rides({ entities: ['x:y'], moving: 'a' })],
    [rides({ entities: ['x:y'] }), '[0]', rides({ entities: ['x:y'], idle: 'a' })],
    [defaults({ biome: { chance: 1 } }), 'biome', defaults({ biome: { event: 'a' } })],
    [
      defaults({ biome: { pose: 'a', temperature_min: 1, temperature_max: 0 } }),
      'biome',
      defaults({ biome: { pose: 'a', temperature_min: 0, temperature_max: 0 } }),
    ],
    [walk([{ weight: 1 }]), 'forward[0]', walk([{ clip: 'a', effect: 1 }])],
    [attack({ overlays: [{ mode: 'additive' }] }), 'overlays[0]', attack({ overlays: [{ clip: 'b' }] })],
    [emotes({ id: 'wave' }), 'entries[0]', emotes({ id: 'wave', clip: 'a' })],
  ],
  'moves/no-effect': [
    [group('SWORD', { map_view: 'a' }), 'map_view', group('MAP', { map_view: 'a' })],
    [group('FILLED_BUCKET', { drinking: 'a' }), 'drinking', item('minecraft:milk_bucket', { drinking: 'a' })],
    [attack({ blending_progression: 1 }), 'blending_progression', attack({ blending_progression: 1, blending: {} })],
    [dive({ loop: 'a' }), 'water_dive', dive({ alternate_air: 'a' })],
    [dive({ sneak_air: 'a' }), 'water_dive', dive({ air: 'a', sneak_air: 'b' })],
    [
      dive({ air: 'a', alternate_air: 'b', late_sneak_air: 'c' }),
      'alternate_air',
      dive({ air: 'a', alternate_air: 'b' }),
    ],
    [dive({ air: 'a', sneak_loop: 'b' }), 'sneak_loop', dive({ air: 'a', loop: 'b' })],
    [sprint({ forward: 'a', rare_loop: 'b' }), 'rare_loop', sprint({ second_stage: 'a', rare_loop: 'b' })],
    [
      sprint({ forward: { clip: 'a', add: 'b' }, entry_loop: 'c' }),
      'add',
      sprint({ forward: { clip: 'a', add: 'b' } }),
    ],
    [
      defaults({ climbing: 'a', climb_down: 'b' }),
      'climb_down',
      defaults({ climbing: { timer_scale: 2 }, climb_down: 'b' }),
    ],
    [
      group('AXE', {}, { better_combat: { transition_seconds: 0.1 } }),
      'better_combat',
      combat({ transition_seconds: 0.1 }),
    ],
    [attack({ one_handed_overlays: [] }), 'one_handed_overlays', attack({ one_handed: 'b', one_handed_overlays: [] })],
    [bow({}, { smash_distance: 1 }), 'smash_distance', sequence('MACE', 'mace', {}, { smash_distance: 1 })],
    [
      sequence('TRIDENT', 'trident', { trident: { charge: 'a' } }),
      'animations.trident',
      group('TRIDENT', { trident: { charge: 'a' } }),
    ],
    [
      group('MAP', { pose: 'a' }, { camera: CAMERA }),
      'camera',
      group('THROWABLE', {}, { camera: CAMERA, sequence: { behavior: 'throwable' } }),
    ],
    [file({ cameras: { aiming: {} } }), 'aiming', file({ cameras: {} })],
    [
      rides({ entities: ['minecraft:*_boat'], pose: 'a', idle: 'a' }),
      'idle',
      rides({ entities: ['minecraft:*_boat', 'minecraft:minecart'], pose: 'a', idle: 'a' }),
    ],
  ],
  'moves/both-hands': [
    [
      attack({ clip: 'both', locomotion_influence: 0.5 }),
      'locomotion_influence',
      attack({ clip: 'nearly', locomotion_influence: 0.5 }),
    ],
    [
      defaults({ crossbow: { charged: 'both', locomotion_influence: 1 } }),
      'locomotion_influence',
      defaults({ hand_in: { clip: 'both', locomotion_influence: 1 } }),
    ],
  ],
  'moves/unplayed-phase': [
    [group('BOW', { charge: 'a' }), 'charge', bow({ charge: 'a' })],
    [bow({ reel: 'a' }), 'reel', sequence('FISHING_ROD', 'fishing', { reel: 'a' })],
    [sequence('SHEARS', 'shears', { attack: 'a' }), 'attack', sequence('FILLED_BUCKET', 'bucket', { attack: 'a' })],
  ],
  'moves/beaten-rule': [
    [
      rides(ride('minecraft:oak_boat'), ride('minecraft:*_boat')),
      '[0]',
      rides(ride('minecraft:*_boat'), ride('minecraft:oak_boat')),
    ],
    [
      defaults({ mount_state: ride('x:a', 'x:b'), sitting_state: [ride('x:a'), ride('x:b')] }),
      'mount_state',
      defaults({ mount_state: ride('x:a', 'x:b'), sitting_state: ride('x:a') }),
    ],
    [
      defaults({
        biome: [
          { pose: 'a', temperature_max: 0.1 },
          { pose: 'b', temperature_max: 0.2 },
        ],
      }),
      '[0]',
      defaults({
        biome: [
          { pose: 'a', temperature_max: 0.2 },
          { pose: 'b', temperature_max: 0.1 },
        ],
      }),
    ],
    [
      defaults({ biome: [{ pose: 'a', biomes: ['x:a'] }, { pose: 'b' }] }),
      '[0]',
      defaults({ biome: [{ pose: 'b' }, { pose: 'a', biomes: ['x:a'] }] }),
    ],
  ],
  'moves/overridden': [
    [defaults({ useitem: 'a', use_item: 'b' }), 'useitem', defaults({ useitem: 'a', use_item: 'a' })],
    [defaults({ pose: { clip: 'a', idle: 'b' } }), 'idle', defaults({ pose: { idle: 'b' } })],
    [variables({ 'var.a': '1' }, { 'var.a': '2' }), '[0].var.a', variables({ 'var.a': '1' }, { 'varb.a': '2' })],
  ],
  'moves/camera-off': [
    [defaults({ elytra: { camera: { fov: 70 } } }), 'camera', defaults({ elytra: { camera: CAMERA } })],
    [defaults({ fence: { camera: { ...CAMERA, response: 0 } } }), 'response', defaults({ fence: { camera: CAMERA } })],
    [
      rides({ ...ride('x:y'), camera: { ...CAMERA, fov: undefined } }),
      'camera',
      rides({ ...ride('x:y'), camera: { ...CAMERA, response: undefined } }),
    ],
  ],
  'moves/overlay-bone': [
    [
      attack({ overlays: [{ clip: 'twirl' }] }),
      'overlays[0].clip',
      bow({ attack: { clip: 'a', overlays: [{ clip: 'twirl' }] } }),
    ],
    [
      attack({ overlays: [{ clip: 'b', bones: ['head', 'right_arm'] }] }),
      'bones[1]',
      attack({ overlays: [{ clip: 'b', bones: ['head', 'Waist'] }] }),
    ],
  ],
  'moves/turn-off': [
    [turn({ right: 'a' }), 'right', turn({ right: 'a', enabled: false })],
    [turn({ enabled: undefined }), 'turn_in_place', turn({})],
  ],
  'moves/unknown-keybind': [
    [
      emotes({ animation: 'a', keybind: 'mouse.left' }),
      'keybind',
      emotes({ animation: 'a', keybind: 'key.mouse.left' }),
    ],
    [
      emotes({ animation: 'a', keybind: 'Shift' }),
      'keybind',
      emotes({ animation: 'a', keybind: 'unknown' }, { animation: 'b', keybind: 'F7' }),
    ],
  ],
  'moves/emote-clash': [
    [
      emotes({ id: 'x', animation: 'a' }, { id: 'x', animation: 'b' }),
      '[1].id',
      emotes({ id: 'x', animation: 'a' }, { id: 'y', animation: 'a' }),
    ],
    [emotes({ animation: 'a', keybind: 'c' }), 'keybind', emotes({ animation: 'a', keybind: 'd' })],
  ],
  'moves/shared-clip': [
    [
      group('AXE', { attack: { clip: 'a', one_handed: 'b' }, mining: { clip: 'a', one_handed: 'c' } }),
      'mining.clip',
      bow({ equip: { clip: 'a', one_handed: 'b' }, idle: { clip: 'a', one_handed: 'c' } }),
    ],
    [
      defaults({ nausea: { clip: 'a', one_handed: 'b' }, cold: 'a' }),
      'cold',
      defaults({ nausea: { clip: 'a', one_handed: 'b' }, cold: { clip: 'a', one_handed: 'b' } }),
    ],
    [
      defaults({ attack: { clip: 'a', one_handed: 'b' }, mining: { clip: 'a', one_handed: 'c' } }),
      'mining.clip',
      defaults({ attack: { clip: 'a', one_handed: 'b' }, mining: 'a' }),
    ],
  ],
  'moves/failed-expression': [
    ...[
      'is_sneaking ? 1 : 2',
      '1 +',
      '(1',
      'tan(1)',
      'min(1)',
      'abs(1, 2, 3, 4)',
      '1e3',
      'q.is_sneaking',
      '',
      `${'('.repeat(99)}1${')'.repeat(99)}`,
    ].map((text) => [
      attack({ timer_modifier: text }),
      'timer_modifier',
      attack({ timer_modifier: 'ABS(-1, 2, 3) * !Is_Sneaking' }),
    ]),
    [walk([{ clip: 'a', when: 'var.x > 0' }]), 'when', walk([{ clip: 'a', when: 'rare_run > 0' }])],
    [
      walk([{ clip: 'a', weight: 'rare_run' }], 'crawling'),
      'weight',
      walk([{ clip: 'a', weight: 'limb_speed' }], 'crawling'),
    ],
  ],
  'moves/unknown-name': [
    [attack({ timer_condition: 'is_sneakin' }), 'timer_condition', attack({ timer_condition: 'is_swimming' })],
    [
      attack({ timer_modifier: 'var.x' }),
      'timer_modifier',
      { ...attack({ timer_modifier: 'var.x' }), variables: [{ 'var.x': 1 }] },
    ],
  ],
  'moves/unsure-name': [
    [attack({ timer_modifier: 'horizontal_speed' }), 'timer_modifier', attack({ timer_modifier: 'limb_speed' })],
  ],
  'moves/variable-loop': [
    [variables({ 'var.x': 'var.x + 1' }), 'var.x', variables({ 'var.y': '1', 'var.x': 'var.y + var.y' })],
  ],
  'moves/variable-order': [
    [variables({ 'var.x': 'var.y' }, { 'var.y': '1' }), 'var.x', variables({ 'var.y': '1' }, { 'var.x': 'var.y' })],
  ],
  'moves/comment': [['{ "format_version": 2 /* two */ }', '', '{ "format_version": 2, "$schema": "../\\"/a" }']],
  'moves/older-layout': [[{ default_animations: [] }, '', file({})]],
};
