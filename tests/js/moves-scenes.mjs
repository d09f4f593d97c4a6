// Each scene is [what it shows, a compat file, a script, the clips that begin]. Clips last 10 ticks, and a jump 12.
import { defaults, file, group, item, sequence } from './moves.mjs';

const walking = (directions, more) => defaults({ walking: { directions, ...more } });
const stages = (sprint) => walking({ forward: 'walk', sprint });
const SPRINT = 'forward=1, is_sprinting=1';
const sides = (name, more) => ({ left: `${name}_l`, right: `${name}_r`, ...more });
const LANDINGS = { light: 'light', medium: 'medium', heavy: 'heavy' };
const TUCKS = {
  air: 'air',
  contact: 'contact',
  loop: 'loop',
  sneak_air: 'ball',
  sneak_loop: 'balling',
  late_sneak_air: 'flop',
  late_sneak_loop: 'flopping',
};
const dive = (more) => defaults({ water_dive: more, landing: LANDINGS, falling: { normal: 'fall' } });
const ride = (more) => defaults({ passenger_state: { entities: ['minecraft:pig', 'minecraft:*_boat'], ...more } });
const combo = (more) => defaults({ attack: { variants: ['a', 'b', 'c'], ...more } });
const bow = (more) =>
  sequence(
    'BOW',
    'bow',
    { equip: 'equip', idle: 'rest', charge: 'draw', hold: 'aim', release: 'loose', attack: { variants: ['a', 'b'] } },
    more,
  );
const mace = sequence('MACE', 'mace', { charge: 'raise', slam: 'slam', attack: 'hit' });
const crossbow = group('CROSSBOW', {
  crossbow: { idle: 'rest', charge: 'wind', charge_idle: 'wound', charged: 'loaded', shoot: 'shoot' },
});
const wave = (more) =>
  defaults(
    { attack: 'hit', mining: 'mine', hurt_forward: 'ouch', ...more },
    { emotes: { entries: [{ id: 'wave', animation: 'hi' }] } },
  );
const combat = (own) =>
  file({
    defaults: { animations: { attack: 'plain' }, better_combat: { attacks: ['one', 'two'] } },
    item_groups: { SWORD: { better_combat: own } },
  });
const turn = (more) =>
  defaults({ turn_in_place: { enabled: true, left: 'legs_l', right: 'legs_r', look_idle_seconds: 0.25, ...more } });

export const SCENES = [
  ['idle plays while standing', defaults({ idle: 'idle' }), 'forward=1@5, forward=0@20', 'idle@1 idle@20'],
  [
    'forward and backward beat left and right',
    walking({ forward: 'f', backward: 'b', left: 'l', right: 'r' }),
    'left=1, forward=1@5, forward=0@10, backward=1@15, backward=0@20, left=0@20, right=1@20',
    'l@1 f@5 l@10 b@15 r@20',
  ],
  ['opposite keys cancel out', walking({ forward: 'f', left: 'l' }), 'forward=1, backward=1, left=1@5', 'l@5'],
  [
    'a candidate plays while it holds and weighs',
    walking({
      forward: [
        { clip: 'walk', weight: '1 - crouch_modifier' },
        { clip: 'sneak', when: 'crouch_modifier > 0' },
        { weight: 1 },
      ],
    }),
    'forward=1, is_sneaking=1@10, is_sneaking=0@20',
    'walk@1 sneak@10 walk@20',
  ],
  ['a failed condition holds', walking({ forward: [{ clip: 'walk', when: 'var.x' }] }), 'forward=1', 'walk@1'],
  [
    'add and sprint_overlay play along',
    walking({ forward: { clip: 'walk', add: 'sway' } }, { sprint_overlay: 'lean' }),
    'forward=1, is_sprinting=1@10',
    'walk@1 sway@1 lean@10',
  ],
  [
    'a sprint needs the forward key, and no sneak',
    stages({ forward: 'run' }),
    'is_sprinting=1, forward=1@5, is_sneaking=1@10',
    'run@5 walk@10',
  ],
  [
    'a sprint goes through its stages',
    stages({
      forward: 'run',
      entry_loop: { clip: 'entry', duration: 0.5 },
      transition: 'shift',
      second_stage: 'second',
    }),
    SPRINT,
    'entry@1 shift@11 second@21',
  ],
  [
    'a rare run replaces the second stage',
    stages({ second_stage: 'second', rare_loop: { clip: 'rare', chance: 1 } }),
    SPRINT,
    'rare@1',
  ],
  [
    'transition and rare_loop need a stage',
    stages({ forward: 'run', transition: 'shift', rare_loop: { clip: 'rare', chance: 1 } }),
    SPRINT,
    'run@1',
  ],
  [
    'a sprint starts and stops',
    defaults({ run_start: 'go', run_stop: { to_idle: 'halt', to_walk: 'slow' } }),
    `${SPRINT}, is_sprinting=0@10, is_sprinting=1@20, forward=0@30`,
    'go@1 slow@10 go@20 halt@30',
  ],
  [
    'a crawl has its own directions and names',
    defaults({
      crawling: {
        directions: { forward: [{ clip: 'f', when: 'crouch_modifier == 1 && sprint_weight == 0' }], left: 'l' },
      },
    }),
    `is_crawling=1, ${SPRINT}, forward=0@10, left=1@20`,
    'f@1 l@20',
  ],
  [
    'a crouch goes in and out',
    defaults({ crouch: { clip: 'low', enter: 'down', exit: 'up' } }),
    'is_sneaking=1, is_sneaking=0@30',
    'down@1 low@11 up@30',
  ],
  [
    'timer_scale speeds a crouch up',
    defaults({ crouch: { clip: 'low', enter: 'down', timer_scale: 2 } }),
    'is_sneaking=1',
    'down@1 low@6',
  ],
  [
    'the body turns after a look aside',
    turn({ left_overlay: 'tilt_l', right_overlay: 'tilt_r' }),
    'head_yaw=44, head_yaw=60@20, head_yaw=-20@50',
    'legs_r@25 tilt_r@25 legs_l@55 tilt_l@55',
  ],
  [
    'the newer overlay keys win',
    turn({ left_overlay: 'old', left_add: 'add_l', right_add: 'add_r' }),
    'head_yaw=-90, head_yaw=0@30',
    'legs_l@6 add_l@6 legs_r@35 add_r@35',
  ],
  ['it stays off unless enabled', turn({ enabled: false }), 'head_yaw=90', ''],
  ['it stays off without leg tracks', turn({ left: 'arms' }), 'head_yaw=90', ''],

  [
    'jumps take turns from the right, and not in the air',
    defaults({ jump: sides('j') }),
    'jump@1, jump@5, jump@20, jump@40',
    'j_r@1 j_l@20 j_r@40',
  ],
  [
    'each pace has its family',
    defaults({ jump: sides('j', { idle: sides('i'), moving: sides('m'), running: sides('r') }) }),
    'jump@1, forward=1@20, jump@20, is_sprinting=1@40, jump@40',
    'i_r@1 m_l@20 r_r@40',
  ],
  [
    'a sprint falls back to moving, and a family to its other side',
    defaults({ jump: sides('j', { moving: { left: 'm_l' } }) }),
    `${SPRINT}, jump@1, forward=0@20, jump@20`,
    'm_l@1 j_l@20',
  ],
  [
    'an early landing plays the contact',
    defaults({ jump: { idle: sides('j', { landing: 'touch' }) }, landing: LANDINGS }),
    'jump@1',
    'j_r@1 touch@12',
  ],
  [
    'a late one plays the landing',
    defaults({ jump: sides('j', { landing: 'touch', landing_before_seconds: 0.5 }), landing: LANDINGS }),
    'jump@1',
    'j_r@1 light@12',
  ],
  [
    'reaching a distance counts',
    defaults({ landing: { ...LANDINGS, medium_velocity: 9, heavy_velocity: 9 } }),
    'fall 3.9@1, fall 4@21, fall 8@41',
    'light@11 medium@31 heavy@56',
  ],
  ['so does a speed', defaults({ landing: { ...LANDINGS, heavy_velocity: 0.3 } }), 'fall 2@1', 'heavy@8'],
  [
    'a sneaking landing is heroic',
    defaults({ heroic_landing: { clip: 'hero', long_fall: 'epic' }, landing: LANDINGS }),
    'is_sneaking=1, fall 2@1, fall 4@21, fall 8@41',
    'light@8 hero@31 epic@56',
  ],
  [
    'a long fall has three loops',
    defaults({ falling: { normal: 'fall', free_fall: 'free', effect: 'wind' } }),
    'fall 4@1, fall 20@21',
    'fall@33 free@35 wind@40',
  ],
  [
    'a glide is fast after a rocket',
    defaults({
      elytra: { normal: 'glide', high_speed: 'fast', rotate: 'bank', firework_hold: 'hold', firework_use: 'use' },
    }),
    'is_gliding=1, head_yaw=9@5, off_hand=firework_rocket@10, use@20',
    'glide@1 bank@5 hold@10 use@20 fast@21 hold@30 glide@51',
  ],
  [
    'flight has a pose over a loop',
    defaults({ idle: 'idle', creative_fly: { pose: 'fly', idle: 'hover' } }),
    'is_flying=1',
    'fly@1 hover@1',
  ],
  [
    'swimming has three clips',
    defaults({ swimming: { surface: 'top', underwater: 'under', vertical: 'tread' } }),
    'fluid=water, forward=1@5, is_underwater=1@10',
    'tread@1 top@5 under@10',
  ],
  [
    'shallow water is waded',
    defaults({ idle: 'idle', walk_on_water: { clip: 'wade', idle: 'bob' }, swimming: { vertical: 'tread' } }),
    'fluid=water, fluid_depth=1, is_underwater=1@10',
    'wade@1 bob@1 tread@10',
  ],
  ['a dive replaces the fall and the landing', dive(TUCKS), 'fall 8 water@1', 'air@1 contact@16 loop@16'],
  ['a short drop is no dive', dive({ ...TUCKS, trigger_distance: 3 }), 'fall 2.9 water@1', ''],
  ['a dive needs its air clip', dive({ contact: 'contact', loop: 'loop' }), 'fall 8 water@1', 'fall@13'],
  [
    'an early sneak tucks, without the contact',
    dive(TUCKS),
    'fall 8 water@1, is_sneaking=1@7',
    'air@1 ball@7 balling@16',
  ],
  [
    'a late one flops, once',
    dive(TUCKS),
    'fall 8 water@1, is_sneaking=1@8, is_sneaking=0@9, is_sneaking=1@10',
    'air@1 flop@8 flopping@16',
  ],
  [
    'a tuck without a clip stays the plain dive',
    dive({ air: 'air', late_sneak_air: 'flop' }),
    'fall 8 water@1, is_sneaking=1@2',
    'air@1',
  ],
  [
    'the alternate plays by chance',
    dive({ air: 'air', alternate_air: 'other', alternate_loop: 'othering', alternate_chance: 1 }),
    'fall 8 water@1',
    'other@1 othering@16',
  ],
  [
    'but never beside a tuck',
    dive({ air: 'air', sneak_air: 'ball', alternate_air: 'other', alternate_chance: 1 }),
    'fall 8 water@1',
    'air@1',
  ],
  [
    'lava has its own dive',
    defaults({ lava_dive: { pose: 'brace', air_effect: 'flail', contact_effect: 'burn' } }),
    'fall 4 lava@1',
    'brace@1 flail@1 burn@11',
  ],
  [
    'one clip climbs both ways',
    defaults({ climbing: 'climb', climb_down: 'never' }),
    'is_climbing=1, up=1, up=0@10, down=1@10',
    'climb@1',
  ],
  [
    'or two, in climbing',
    defaults({ climbing: { up: 'up', down: 'down' } }),
    'is_climbing=1, forward=1, down=1@10',
    'up@1 down@10',
  ],
  [
    'or two actions',
    defaults({ climb_up: 'up', climb_down: 'down' }),
    'is_climbing=1, up=1, up=0@10, down=1@10',
    'up@1 down@10',
  ],
  [
    'a fence pose lies over the idle',
    defaults({ idle: 'idle', fence: { pose: 'balance' } }),
    'is_on_fence=1@5',
    'idle@1 balance@5',
  ],
  [
    'a ride changes its loop at speed_threshold',
    ride({ pose: 'sit', idle: 'bob', moving: 'trot' }),
    'vehicle=pig, forward=1@5, speed=0.1@10, vehicle=minecraft:horse@15',
    'sit@1 bob@1 trot@5 bob@10',
  ],
  [
    'without moving it keeps its loop, and a boat has none',
    ride({ pose: 'sit', idle: 'bob' }),
    'vehicle=oak_boat, forward=1, vehicle=pig@10',
    'sit@1 bob@10',
  ],
  [
    'the last riding rule wins, under any name',
    defaults({
      mount_state: { entities: ['x:*'], pose: 'first' },
      sitting_state: [{ entities: ['x:a'], pose: 'last' }, { pose: 'skipped' }],
    }),
    'vehicle=x:a, vehicle=x:b@5',
    'last@1 first@5',
  ],

  [
    'the last biome rule wins',
    defaults({
      biome: [{ temperature_max: 0.15, pose: 'cold' }],
      biome_animation: { biomes: ['minecraft:grove'], pose: 'grove' },
    }),
    'biome=ice_spikes@5, biome=grove@10, biome=x:y@15, temperature=0@20',
    'cold@5 grove@10 cold@20',
  ],
  [
    'a biome event waits for standing still',
    defaults({ biome: { event: 'sweat', min_interval_seconds: 1, max_interval_seconds: 1 } }),
    'forward=1, forward=0@31',
    'sweat@50',
  ],
  [
    'unless it may play on the move',
    defaults({ biome: { event: 'sweat', min_interval_seconds: 2, max_interval_seconds: 2, event_while_moving: true } }),
    'forward=1',
    'sweat@40',
  ],
  [
    'moving restarts the wait for an idle event',
    defaults({ idle_events: { variants: ['yawn'], min_interval_seconds: 2, max_interval_seconds: 2 } }),
    'forward=1@20, forward=0@21',
    'yawn@60',
  ],
  [
    'a chance of 0 plays none',
    defaults({ idle_events: { clip: 'yawn', min_interval_seconds: 1, max_interval_seconds: 1, chance: 0 } }),
    '',
    '',
  ],
  [
    'music needs a near jukebox and a rest',
    defaults({ music_listening: { loop: 'nod', radius: 5 } }),
    'jukebox_distance=6, jukebox_distance=5@5, forward=1@30, forward=0@31',
    'nod@25 nod@51',
  ],
  [
    'a shiver plays once for each freezing',
    defaults({ cold: 'brr' }),
    'freezing=0.04, freezing=0.05@5, freezing=0.02@20, freezing=1@25, freezing=0@30, freezing=1@35',
    'brr@5 brr@35',
  ],
  [
    'nausea takes the place of hunger, and both need a rest',
    defaults({ low_hunger: 'weak', nausea: 'sick' }),
    'food_level=7, food_level=6@5, effects=nausea@10, forward=1@20, forward=0@30, fluid=water@40',
    'weak@5 sick@10 sick@30',
  ],
  [
    'a hit from the front throws the player back',
    defaults({ hurt_forward: 'fore', hurt_backward: 'back' }),
    'hurt front@1, hurt back@20, hurt side@40',
    'back@1 fore@20 fore@40',
  ],
  ['the other hurt is the fallback', defaults({ hurt_forward: 'fore' }), 'hurt@1', 'fore@1'],
  [
    'armor, a greeting and the test clip',
    defaults({ armor: 'mail', armor_helmet: 'helm', greeting: { variants: ['hey'] }, alignment: 'test' }),
    'armor@1, armor helmet@2, greet@3, align@4',
    'mail@1 helm@2 hey@3 test@4',
  ],

  ['a combo wraps round', combo(), 'attack@1, attack@6, attack@11, attack@16', 'a@1 b@6 c@11 a@16'],
  ['it restarts after 20 ticks', combo(), 'attack@1, attack@21, attack@42', 'a@1 b@21 a@42'],
  ['and with another item', combo(), 'attack@1, main_hand=stick@3, attack@4', 'a@1 a@4'],
  [
    'a click before retrigger_progress is lost',
    combo({ retrigger_progress: 100 }),
    'attack@1, attack@10, attack@11',
    'a@1 b@11',
  ],
  [
    'the timers decide how far a swing has got',
    combo({ timer_modifier: 0.5, timer_condition: '!is_sneaking' }),
    'attack@1, is_sneaking=1@6, is_sneaking=0@11, attack@15, attack@16',
    'a@1 b@16',
  ],
  [
    'each level has its attack',
    {
      ...item('x:sword', { attack: 'own' }),
      ...group('SWORD', { attack: 'kind' }),
      ...defaults({ attack: 'any' }),
      empty_hand: { animations: { attack: 'fist' } },
    },
    'attack@1, equip x:sword@2, attack@2, equip iron_sword@3, attack@3, equip stick@4, attack@4, main_hand_group=sword@5, attack@5',
    'fist@1 own@2 kind@3 any@4 kind@5',
  ],
  [
    'the arm and the other hand choose the clip',
    defaults({
      attack: {
        clip: 'hit',
        one_handed: 'jab',
        retrigger_progress: 0,
        overlays: [{ clip: 'both' }],
        one_handed_overlays: [{ clip: 'one' }],
      },
    }),
    'attack@1, main_arm=left@2, attack@2, off_hand=torch@3, attack@3',
    'hit@1 both@1 hit_left@2 both@2 jab@3 one@3',
  ],
  [
    'an empty list of one-handed overlays plays none',
    defaults({ attack: { clip: 'a', one_handed: 'jab', overlays: [{ clip: 'both' }], one_handed_overlays: [] } }),
    'off_hand=torch, attack@1',
    'jab@1',
  ],
  [
    "a body action's one_handed goes with its clip",
    defaults({ nausea: { clip: 'sway', one_handed: 'lean' }, attack: 'sway' }),
    'off_hand=torch, attack@1',
    'lean@1',
  ],
  [
    'mining loops, and waits for a swing',
    defaults({ attack: 'a', mining: 'mine' }),
    'attack@1, is_mining=1@2',
    'a@1 mine@6',
  ],
  [
    'a new item or slot plays hand_in',
    defaults({ hand_in: { clip: 'take', waist_blend: 'bend' } }),
    'main_hand=stick@5, main_hand=stick@10, off_hand=torch@15, equip@20',
    'take@5 bend@5 take@20 bend@20',
  ],
  [
    'a swap plays item_change, else item_switch',
    { ...defaults({ item_switch: 'swap' }), ...group('TORCH', { item_change: { pose: 'lift' } }) },
    'main_hand=torch, swap_hands@5',
    'swap@5 lift@5',
  ],
  [
    'a timed pose ends, and an item has its own idle',
    { ...defaults({ idle: 'stand' }), ...group('MAP', { pose: { clip: 'look', pose_duration: 0.5 }, idle: 'fiddle' }) },
    'main_hand=map@5, equip@30',
    'stand@1 look@5 fiddle@5 look@30 fiddle@30',
  ],
  ['the other hand has its pose too', group('LANTERN', { pose: 'hit' }), 'off_hand=lantern', 'hit_left@1'],
  [
    'interact falls back to useitem, then to the fist',
    file({
      empty_hand: { animations: { attack: 'fist' } },
      item_groups: {
        AXE: { animations: { interact: 'strip', useitem: 'use' } },
        HOE: { animations: { use_item: 'use' } },
      },
    }),
    'equip iron_axe@1, interact@1, use@2, equip iron_hoe@3, interact@3, equip stick@4, interact@4',
    'strip@1 use@2 use@3 fist@4',
  ],
  [
    'food is eaten and milk is drunk',
    defaults({ eating: { looping: 'eat' }, drinking: 'drink', attack: 'a' }),
    'main_hand=bread, is_using_item=1@5, attack@8, main_hand=milk_bucket@10',
    'eat@5 drink@10',
  ],
  [
    'a crossbow has five stages',
    crossbow,
    'main_hand=crossbow, is_using_item=1@5, is_using_item=0@30, is_using_item=1@40',
    'rest@1 wind@5 wound@15 loaded@30 shoot@40 rest@50',
  ],
  [
    'a short draw does not load it',
    crossbow,
    'main_hand=crossbow, is_using_item=1@5, is_using_item=0@10',
    'rest@1 wind@5 rest@10',
  ],
  [
    'a spear charges and lunges',
    defaults({ spear: { charge: 'brace', attack: 'lunge' }, attack: 'a' }),
    'main_hand=iron_spear, attack@1, attack@3, is_using_item=1@20, is_using_item=0@30, equip stick@40, attack@40',
    'lunge@1 brace@20 a@40',
  ],
  [
    'a trident is thrown after ten ticks',
    item('x:axe', { trident: { charge: 'back', release: 'throw' } }),
    'main_hand=x:axe, is_using_item=1, is_using_item=0@10, is_using_item=1@20, is_using_item=0@30',
    'back@1 back@20 throw@30',
  ],
  [
    'a throw must be declared',
    { ...defaults({ throwable: { throw: 'never' } }), ...item('minecraft:egg', { throwable: { throw: 'toss' } }) },
    'main_hand=snowball, use@1, main_hand=egg@5, use@5',
    'toss@5',
  ],
  [
    'a spyglass, and a shield in the other hand',
    defaults({ spyglass_use: 'peer', shield_pose: 'guard', shield_hit: 'thud', shield_break: 'crack' }),
    'main_hand=spyglass, off_hand=shield, is_using_item=1, shield_hit@2, main_hand=stick@5, shield_hit@10, shield_break@20',
    'peer@1 guard@5 thud@10 crack@20',
  ],
  [
    'a map is raised and lowered at its two angles',
    defaults({ map_view: { pose: 'read' } }),
    'main_hand=filled_map, head_pitch=41, head_pitch=42@5, head_pitch=32@10, head_pitch=41@12, head_pitch=31@15, head_pitch=41@20, head_pitch=50@25, vehicle=pig@30, vehicle=none@35',
    'read@5 read@25 read@35',
  ],
  ['but not in the other hand', defaults({ map_view: 'read' }), 'off_hand=filled_map, head_pitch=60', ''],

  [
    'a bow runs through its phases',
    bow({ charge_ticks: 15 }),
    'main_hand=bow, is_using_item=1@20, is_using_item=0@45',
    'equip@1 rest@11 draw@20 aim@35 loose@45 rest@55',
  ],
  [
    'a release needs minimum_charge_ticks',
    bow(),
    'main_hand=bow, is_using_item=1@20, is_using_item=0@22, is_using_item=1@30, is_using_item=0@33',
    'equip@1 rest@11 draw@20 rest@22 draw@30 loose@33 rest@43',
  ],
  [
    'a phase holds a click back for 70%',
    sequence('TRIDENT', 'trident', { attack: { variants: ['a', { clip: 'b', retrigger_progress: 0 }] } }),
    'main_hand=trident, attack@1, attack@7, attack@8, attack@9',
    'a@1 b@8 a@9',
  ],
  [
    "a sequence's combo waits 30 ticks",
    sequence('BOW', 'bow', { attack: { variants: ['a', 'b', 'c'] } }),
    'main_hand=bow, attack@1, attack@31, attack@62',
    'a@1 b@31 a@62',
  ],
  ['a mace charges in a high fall, and slams', mace, 'main_hand=mace, fall 10@1, attack@12', 'raise@1 slam@12'],
  ['a low fall does neither', mace, 'main_hand=mace, fall 3@1, attack@4', 'hit@4'],
  [
    'flint has no attack phase',
    {
      ...sequence('FLINT', 'flint', { use: { clip: 'spark', one_handed: { clip: 'flick' } }, attack: 'never' }),
      ...defaults({ attack: 'a' }),
    },
    'main_hand=flint_and_steel, use@1, attack@20, off_hand=torch@40, is_using_item=1@40',
    'spark@1 a@20 flick@40',
  ],
  ...[
    ['SHEARS', 'shears', 'shears'],
    ['FILLED_BUCKET', 'bucket', 'water_bucket'],
    ['THROWABLE', 'throwable', 'egg'],
  ].map(([name, behavior, id]) => [
    `a ${behavior} sequence plays use`,
    sequence(name, behavior, { use: 'use', idle: 'rest' }),
    `main_hand=${id}, use@5, use@8`,
    'rest@1 use@5 rest@15',
  ]),
  [
    'a rod casts, waits and reels',
    sequence('FISHING_ROD', 'fishing', { idle: 'rest', cast: 'cast', fishing: 'wait', reel: 'reel' }),
    'main_hand=fishing_rod, use@5, use@30',
    'rest@1 cast@5 wait@15 reel@30 rest@40',
  ],

  [
    'an emote needs a rest on the ground',
    wave(),
    'emote wave@1, forward=1@20, emote wave@20, forward=0@21, jump@25, emote wave@27, emote wave@40',
    'hi@1 hi@40',
  ],
  [
    'and no other action',
    wave(),
    'attack@1, emote wave@5, is_mining=1@20, emote wave@21, is_mining=0@22, hurt@25, emote wave@27, is_using_item=1@40, emote wave@41',
    'hit@1 mine@20 ouch@25',
  ],
  [
    'Better Combat keeps its own time',
    combat({}),
    'better_combat=1, main_hand=iron_sword, attack@1, attack@2, attack@3, better_combat=0@20, attack@20',
    'one@1 two@2 one@3 plain@20',
  ],
  [
    'its search passes on, or stops',
    combat({ animations: { 'bc:stab': { clip: 'stab', overlays: [{ clip: 'lean' }] } } }),
    'better_combat=1, main_hand=iron_sword, attack bc:stab@1, attack bc:slash@30',
    'stab@1 lean@1 one@30',
  ],
  ['and can be switched off', combat({ enabled: false }), 'better_combat=1, main_hand=iron_sword, attack@1', ''],
];
