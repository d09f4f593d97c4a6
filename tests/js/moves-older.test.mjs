import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { engine, folder, rigsmith, rulesOf } from './helpers.mjs';
import { CAMERA, defaults, file, open, pack } from './moves.mjs';

const OLDER = {
  default_animations: [
    { type: 'attack', var_1: 'a', var_2: { name: 'b' } },
    { type: 'attack', retrigger_progress: 30 },
    { type: 'useItem', name: 'use' },
    {
      type: 'walking',
      directions: { forward: { name: 'walk', reverse: true }, left: [{ name: 'l', when: 'limb_speed > 0.5' }] },
    },
    { type: 'mount_state', entities: ['x:a'], pose: 'a' },
    { type: 'sitting_state', entities: ['x:b'], pose: 'b' },
    { type: 'idle_events', variants: ['a', 'b'] },
    { type: 'proximity_camera', camera: CAMERA },
    { type: 'bow_and_crossbow_camera_fix', camera: CAMERA },
    { type: 'emotes', entries: [{ id: 'hi', animation: 'a' }] },
  ],
  static_when_using: true,
  variables: [{ 'var.name': '1.50' }],
  emptyHand: { customAnimation: [{ type: 'handIn', name: 'a', start_at_end: 0 }] },
  item: {
    BOW: {
      static_when_using: false,
      customAnimation: [
        { type: 'sequence_attack_2', name: 'b', transition_seconds: 0 },
        { type: 'item_sequence', behavior: 'bow', charge_ticks: 10, transition_seconds: 0.25 },
        { type: 'sequence_hold', name: 'a', start_at_end: 1 },
        { type: 'sequence_hold_one_handed', name: 'b' },
        { type: 'sequence_attack_1', name: 'a' },
        { type: 'sequence_attack_2_one_handed', name: 'use' },
      ],
    },
  },
  itemSpecific: { 'x:y': { better_combat: { attacks: [{ name: 'a' }] } } },
};
const NEWER = file({
  defaults: {
    animations: {
      attack: { variants: ['a', 'b'], retrigger_progress: 30 },
      useitem: 'use',
      walking: {
        directions: { forward: { clip: 'walk', reverse: true }, left: [{ clip: 'l', when: 'limb_speed > 0.5' }] },
      },
      passenger_state: [
        { entities: ['x:a'], pose: 'a' },
        { entities: ['x:b'], pose: 'b' },
      ],
      idle_events: { variants: ['a', 'b'] },
    },
    static_when_using: true,
  },
  cameras: { proximity: { camera: CAMERA }, aiming: { camera: CAMERA } },
  emotes: { entries: [{ id: 'hi', animation: 'a' }] },
  variables: [{ 'var.name': '1.50' }],
  empty_hand: { animations: { hand_in: 'a' } },
  item_groups: {
    BOW: {
      static_when_using: false,
      sequence: { behavior: 'bow', charge_ticks: 10, defaults: { transition_seconds: 0.25 } },
      animations: {
        hold: { clip: 'a', hold_last_frame: true, one_handed: 'b' },
        attack: { variants: ['a', { clip: 'b', transition_seconds: 0, one_handed: 'use' }] },
      },
    },
  },
  items: { 'x:y': { better_combat: { attacks: ['a'] } } },
});
const migrate = (content) => engine.migrate({ path: 'old.json', data: JSON.stringify(content) });

test('an older file migrates to format 2, and both explain alike', () => {
  const { text, changed, diagnostics } = migrate(OLDER);
  assert.deepEqual([JSON.parse(text), changed, diagnostics], [NEWER, true, []]);
  const table = (content, options) =>
    JSON.stringify(open(pack({ main: content }, ['a', 'b'])).explainAll(options), (key, value) =>
      key === 'line' ? undefined : value,
    );
  for (const options of [{ item: 'bow' }, { item: 'bow', otherHandBusy: true }, { item: 'x:y' }, { emptyHand: true }]) {
    assert.deepEqual(JSON.parse(table(OLDER, options)), JSON.parse(table(text, options)));
  }
});

test('an older file is checked at its own places, and merges with newer ones', () => {
  const project = open(
    pack(
      {
        a: { default_animations: [{ type: 'falling', normal: 'gone', trigger_distance: 9 }] },
        b: defaults({ falling: { effect: 'a' } }),
      },
      ['a'],
    ),
  );
  assert.deepEqual(
    project.check().diagnostics.map(({ rule, path }) => [rule, path]),
    [
      ['moves/older-layout', ''],
      ['moves/missing-clip', 'default_animations[0].normal'],
    ],
  );
  const { settings } = project.explain('falling');
  assert.deepEqual([settings.trigger_distance.value, settings.effect.value], [9, 'a']);
});

test('what format 2 cannot hold is named and left out', () => {
  const { text, diagnostics } = migrate({
    default_animations: [
      { type: 'jump', left: 'a', base_pose_retain: {} },
      { type: 'attack', var_1: 'a', var_3: 'c' },
      { name: 'x' },
    ],
    extra: 1,
  });
  assert.deepEqual(JSON.parse(text), defaults({ jump: { left: 'a' }, attack: { variants: ['a'] } }));
  assert.deepEqual(rulesOf(diagnostics), Array(4).fill('moves/no-newer-form'));
  assert.throws(() => migrate({ pack: {} }), /nothing that a compat file has/);
  assert.throws(() => migrate({ defaults: {} }), /skipped by the game/);
  assert.equal(migrate(NEWER).changed, false);
});

test('migrate --write keeps the older file, and never overwrites a copy', () => {
  const cwd = folder({ 'old.json': OLDER, 'old.json.bak': 'mine' });
  const read = (name) => fs.readFileSync(path.join(cwd, name), 'utf8');
  const before = read('old.json');
  assert.deepEqual([JSON.parse(rigsmith(cwd, ['migrate', 'old.json']).stdout), read('old.json')], [NEWER, before]);
  assert.equal(rigsmith(cwd, ['migrate', 'old.json', '--write']).status, 0);
  assert.deepEqual(
    [JSON.parse(read('old.json')), read('old.json.2.bak'), read('old.json.bak')],
    [NEWER, before, 'mine'],
  );
  assert.match(rigsmith(cwd, ['migrate', 'old.json', '--write']).stderr, /format 2 already/);
  assert.equal(fs.readdirSync(cwd).length, 3);
});

test('what the older layout is lenient about is put into the words of format 2', () => {
  const { text, diagnostics } = migrate({
    default_animations: [
      { type: 'jump', left: { name: 'a' }, one_handed: { name: 'b' } },
      { type: 'emotes', entries: [{ id: 'hi', name: 'a' }] },
    ],
    item: { BOW: { customAnimation: [{ type: 'item_sequence', behavior: 'BOW' }] } },
  });
  const wanted = defaults(
    { jump: { left: 'a', one_handed: 'b' } },
    { emotes: { entries: [{ id: 'hi', animation: 'a' }] }, item_groups: { BOW: { sequence: { behavior: 'bow' } } } },
  );
  assert.deepEqual([JSON.parse(text), diagnostics], [wanted, []]);
});

test('a phase without its sequence does not take the place of an action', () => {
  const customAnimation = [
    { type: 'sequence_attack', name: 'phase' },
    { type: 'attack', name: 'swing' },
  ];
  const { text, diagnostics } = migrate({ item: { BOW: { customAnimation } } });
  assert.deepEqual(JSON.parse(text).item_groups.BOW, { animations: { attack: 'swing' } });
  assert.deepEqual(
    diagnostics.map(({ path }) => path),
    ['item.BOW.customAnimation[0]'],
  );
});

test('a blank name does not become a blank action, for which the game may drop the file', () => {
  const { text } = migrate({ default_animations: [{ type: 'idle', name: ' ' }] });
  assert.deepEqual(JSON.parse(text), defaults({ idle: { clip: ' ' } }));
});
