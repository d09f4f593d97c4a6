// The scenes of held items, in the form of those in moves-scenes.mjs.
import { defaults, file, group, item, sequence } from './moves.mjs';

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
const combat = (own) =>
  file({
    defaults: { animations: { attack: 'plain' }, better_combat: { attacks: ['one', 'two'] } },
    item_groups: { SWORD: { better_combat: own } },
  });

export const HELD_SCENES = [
  ['a combo wraps round', combo(), 'attack@1, attack@6, attack@11, attack@16', 'a@1 b@6 c@11 a@16'],
  ['it restarts after 20 ticks', combo(), 'attack@1, attack@21, attack@42', 'a@1 b@21 a@42'],
  ['and with another item', combo(), 'attack@1, main_hand=stick@3, attack@4', 'a@1 a@4'],
  [
    'a click before retrigger_progress is lost',
    combo({ retrigger_progress: 100 }),
    'attack@1, attack@10, attack@11',
    'a@1 b@11',
  ],
  ['also on a mount', combo({ retrigger_progress: 100 }), 'vehicle=pig, attack@1, attack@10, attack@11', 'a@1 b@11'],
  [
    'and while mining',
    defaults({ attack: 'a', mining: { clip: 'mine', retrigger_progress: 80 } }),
    'is_mining=1, attack@8, attack@9, is_mining=0@9',
    'mine@1 a@9',
  ],
  [
    "an item's clip keeps the retrigger_progress of defaults",
    { ...combo({ retrigger_progress: 0 }), ...item('x:y', { attack: 'own' }) },
    'main_hand=x:y, attack@1, attack@2',
    'own@1 own@2',
  ],
  [
    'one_handed covers each step of a combo',
    combo({ one_handed: 'jab' }),
    'attack@1, off_hand=torch@5, attack@10',
    'a@1 jab@10',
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
    'a clip that the main hand holds is not held twice',
    group('TORCH', { pose: 'lift', idle: 'sway' }),
    'main_hand=torch, off_hand=torch',
    'lift@1 sway@1',
  ],
  [
    'the fist is no fallback beside interact',
    defaults({ attack: 'fist', interact: 'poke' }),
    'use@1, interact@20',
    'poke@20',
  ],
  [
    'a horn is used for as long as the button is held',
    defaults({ useitem: 'blow', attack: 'a' }),
    'main_hand=goat_horn, is_using_item=1, attack@20',
    'blow@1',
  ],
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
