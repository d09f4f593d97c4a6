// Each scene is [what it shows, a compat file, a script, the clips that begin]. Clips last 10 ticks, and a jump 12.
import { defaults } from './moves.mjs';
import { HELD_SCENES } from './moves-scenes-held.mjs';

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
const wave = (more) =>
  defaults(
    { attack: 'hit', mining: 'mine', hurt_forward: 'ouch', ...more },
    { emotes: { entries: [{ id: 'wave', animation: 'hi' }] } },
  );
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
  [
    'a candidate that weighs 0.0001 drops out, and a failed weight is 1',
    walking({
      forward: [
        { clip: 'no', weight: 0.0001 },
        { clip: 'faint', effect: 0.001 },
        { clip: 'full', weight: 'min(1)' },
      ],
    }),
    'forward=1',
    'faint@1 full@1',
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
  [
    'a candidate cannot read a variable, and a failed condition holds',
    { ...walking({ forward: [{ clip: 'walk', when: 'var.x' }] }), variables: [{ 'var.x': '0' }] },
    'forward=1',
    'walk@1',
  ],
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
    'a stage without a clip is none, and with one the add of forward is ignored',
    stages({ forward: { clip: 'run', add: 'sway' }, entry_loop: { duration: 1 }, second_stage: 'second' }),
    SPRINT,
    'second@1',
  ],
  ['so forward is the loop', stages({ forward: 'run', entry_loop: { duration: 1 } }), SPRINT, 'run@1'],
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
    'so has a crawl at rest, without those of the walk',
    defaults({
      crawling: {
        directions: {
          forward: [
            { clip: 'f', when: 'crouch_modifier == 1' },
            { clip: 'g', when: 'rare_run' },
          ],
        },
      },
    }),
    'is_crawling=1',
    'f@1 g@1',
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
    'a weight without a clip takes a lighter one',
    defaults({ landing: { medium: 'medium' } }),
    'fall 1@1, fall 8@41',
    'medium@56',
  ],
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
  [
    'a fall ends in the fluid that is set',
    dive(TUCKS),
    'fluid=water, fall 8@1, fall 2 ground@50',
    'air@1 contact@16 loop@16 light@57',
  ],
  [
    'or in one that it meets',
    defaults({ landing: LANDINGS, swimming: { vertical: 'tread' } }),
    'fall 30@1, fluid=water@5',
    'tread@5',
  ],
  [
    'a dive starts plain, even with the sneak key held',
    dive(TUCKS),
    'is_sneaking=1, fall 8 water@1',
    'air@1 ball@2 balling@16',
  ],
  [
    'a dive never ends in the contact of its jump',
    defaults({ jump: sides('j', { landing: 'touch', landing_before_seconds: 9 }), water_dive: { air: 'air' } }),
    'fluid_depth=1, jump@1, fall 8 water@2',
    'j_r@1 air@2',
  ],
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
    'a boat has its loop beside moving',
    ride({ pose: 'sit', idle: 'bob', moving: 'row' }),
    'vehicle=oak_boat, forward=1@10',
    'sit@1 bob@1 row@10',
  ],
  ['and in place of a pose', ride({ idle: 'bob' }), 'vehicle=oak_boat', 'bob@1'],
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
    'a biome event and an idle event each keep their own time',
    defaults({
      biome: { event: 'sweat', min_interval_seconds: 2, max_interval_seconds: 2 },
      idle_events: { clip: 'yawn', min_interval_seconds: 2.1, max_interval_seconds: 2.1 },
    }),
    '',
    'sweat@40 yawn@42',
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
    'a wader stands on the ground, once the dive is over',
    wave({ nausea: 'sick', water_dive: { air: 'air' } }),
    'fluid=water, fluid_depth=1, effects=nausea, emote wave@2, fall 8@20, emote wave@40',
    'sick@1 hi@2 air@20 sick@55',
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

  ...HELD_SCENES,
];
