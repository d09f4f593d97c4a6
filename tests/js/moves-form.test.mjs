// A compat file as a form, and edits of its text.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { engine } from './helpers.mjs';
import { defaults, dice, file, group, MOVES, open, pack, sequence } from './moves.mjs';

const PATH = `pack/${MOVES}/compat/main.json`;
const SWORD = ['item_groups', 'SWORD'];
const ATTACK = [...SWORD, 'animations', 'attack'];
const WALK = ['defaults', 'animations', 'walking', 'directions', 'forward'];

const textOf = (compat) => (typeof compat === 'string' ? compat : JSON.stringify(compat, null, 2));
const edited = (compat, ...edits) =>
  edits.reduce((data, edit) => engine.editCompat({ path: PATH, data }, edit), textOf(compat));
const set = (path, value) => ({ kind: 'set', path, value });
const remove = (path) => ({ kind: 'remove', path });
const gives = (compat, edits, wanted) => assert.deepEqual(JSON.parse(edited(compat, ...edits)), wanted);

function formOf(compat, page, clips = []) {
  const project = open(pack(textOf(compat), clips));
  try {
    return project.compatForm(PATH, { page });
  } finally {
    project.dispose();
  }
}
const at = (field, ...steps) =>
  steps.reduce((owner, step) => owner?.fields.find((inner) => inner.step === step), field);
const stepsOf = (field) => field.fields.map(({ step }) => step);

test('a new value takes the shortest form, and a short form is written out when it gets more', () => {
  gives(file(), [set([...ATTACK, 'clip'], 'a')], group('SWORD', { attack: 'a' }));
  const slash = group('SWORD', { attack: 'a' });
  gives(slash, [set([...ATTACK, 'clip'], 'b')], group('SWORD', { attack: 'b' }));
  gives(slash, [set([...ATTACK, 'one_handed'], 'b')], group('SWORD', { attack: { clip: 'a', one_handed: 'b' } }));
  const walk = (forward) => defaults({ walking: { directions: { forward } } });
  gives(file(), [set([...WALK, -1, 'clip'], 'a')], walk('a'));
  gives(walk('a'), [set([...WALK, 0, 'reverse'], true)], walk({ clip: 'a', reverse: true }));
  gives(walk('a'), [set([...WALK, -1, 'clip'], 'b')], walk(['a', 'b']));
  const influence = (value) => group('SWORD', { attack: { locomotion_influence: value } });
  const slower = set([...ATTACK, 'locomotion_influence', 'sprint'], 0);
  gives(influence(0.5), [slower], influence({ walk: 0.5, sprint: 0, jump: 0.5 }));
});

test('a second clip makes a combo, a phase brings its sequence, and only some rules get brackets', () => {
  const second = set([...ATTACK, 'variants', -1, 'clip'], 'b');
  gives(group('SWORD', { attack: 'a' }), [second], group('SWORD', { attack: { variants: ['a', 'b'] } }));
  const draw = (...level) => set([...level, 'animations', 'charge', 'clip'], 'a');
  const bow = sequence('BOW', 'bow', { charge: 'a' });
  gives(file(), [draw('item_groups', 'BOW')], bow);
  gives(bow, [draw('items', 'minecraft:bow')], { ...bow, items: { 'minecraft:bow': { animations: { charge: 'a' } } } });
  const rule = (name) => set(['defaults', 'animations', name, -1, 'pose'], 'a');
  gives(file(), [rule('biome'), rule('mount_state')], defaults({ biome: [{ pose: 'a' }], mount_state: { pose: 'a' } }));
  assert.throws(() => edited(file(), rule('mount_state'), rule('mount_state')), /Item -1 is not a field there/);
});

test('removing takes away what it leaves empty, but not a comment', () => {
  gives(group('SWORD', { attack: { variants: ['a'] } }), [remove([...ATTACK, 'variants', 0, 'clip'])], file());
  const remarked = '{"format_version": 2, "emotes": { /* later */ "menu_key": "C" }}';
  assert.equal(edited(remarked, remove(['emotes', 'menu_key'])), '{"format_version": 2, "emotes": { /* later */ }}');
});

const UNTIDY = [
  '\uFEFF{ // "a": 1, }',
  '\t"format_version": 2.0,',
  '\t"defaults": { "static_when_using": true, "static_when_using": false },',
  '\t"emotes": {',
  '\t\t"mine": {"n": 1.50e0, "s": "\\u00e9\\", ]"}, /* , */',
  '\t\t"entries": [{ "animation": "a" }, { "clip": "a", "id": "a" },],',
  '\t\t"menu_key": "C" // the wheel',
  '\t}',
  '}',
].join('\r\n');

test('an edit changes only its own bytes, and follows the layout of the file', () => {
  const changes = (edit, from, to) => assert.equal(edited(UNTIDY, edit), UNTIDY.replace(from, to));
  changes(set(['emotes', 'menu_key'], 'V'), '"C"', '"V"');
  changes(
    set(['emotes', 'retrigger_progress'], 5),
    '"C" // the wheel',
    '"C", // the wheel\r\n\t\t"retrigger_progress": 5',
  );
  changes(set(['emotes', 'entries', -1, 'animation'], 'b'), '},]', '}, { "animation": "b" }]');
  changes(set(['defaults', 'static_when_using'], 7), 'false', '7');
  changes(remove(['defaults', 'static_when_using']), ', "static_when_using": false', '');
  changes(remove(['emotes', 'menu_key']), ',],\r\n\t\t"menu_key": "C" ', ',]\r\n\t\t');
  changes(remove(['emotes', 'entries']), /\t\t"entries".*\r\n/, '');
  changes({ kind: 'rename', path: ['emotes', 'mine'], to: 'a"b' }, '"mine"', '"a\\"b"');
  changes({ kind: 'moveUp', path: ['emotes', 'entries', 1] }, /(\{ "animation.*?\}), (\{.*?\})/, '$2, $1');
  changes({ kind: 'moveDown', path: ['emotes', 'entries', 1] }, '', '');
  changes({ kind: 'renameClip', from: 'a', to: 'b' }, /(?<="(animation|clip)": )"a"/g, '"b"');
  assert.equal(
    edited('{\n  "format_version": 2\n}\n', set([...ATTACK, 'clip'], 'a')),
    `${textOf(group('SWORD', { attack: 'a' }))}\n`,
  );
});

test('an edit that cannot be made says why', () => {
  const slash = group('SWORD', { attack: 'a', mining: 'b' });
  assert.throws(() => edited(slash, remove([...ATTACK, 'overlays'])), /"overlays" is not in the file/);
  assert.throws(() => edited(slash, set([...ATTACK, 'clip', 'x'], 1)), /"x" is not a field there/);
  assert.throws(() => edited(slash, { kind: 'rename', path: ATTACK, to: 'mining' }), /"mining" is there already/);
  for (const path of [[], [1.5], [null], 'a']) assert.throws(() => edited(slash, set(path, 1)), /A path must be/);
  assert.throws(() => edited(slash, { kind: 'set', path: ATTACK }), /not an edit/);
  assert.throws(() => edited('{"default_animations": []}', remove(['a'])), /older layout/);
  assert.throws(() => edited('{"format_version": 2', remove(['a'])), /not a JSON object/);
  assert.throws(() => open(pack(slash)).compatForm('other.json'), /no compat file at other.json/);
});

test('a page offers what the game reads at its level', () => {
  const actions = (compat, ...page) => stepsOf(at(formOf(compat, page).page, 'animations'));
  const has = (list, ...names) => names.filter((name) => list.includes(name));
  const names = ['walking', 'attack', 'idle', 'charge', 'slam'];
  assert.deepEqual(has(actions(file(), 'defaults'), ...names), ['walking', 'attack', 'idle']);
  assert.deepEqual(has(actions(file(), 'empty_hand'), ...names), ['attack']);
  assert.deepEqual(has(actions(file(), 'items', 'minecraft:bow'), ...names), ['attack', 'idle', 'charge']);
  assert.deepEqual(has(actions(sequence('SWORD', 'mace', {}), ...SWORD), ...names), names.slice(1));
  const settings = (compat) => stepsOf(at(formOf(compat, SWORD).page, 'animations', 'attack'));
  const some = ['clip', 'variants', 'timer_modifier', 'over_idle', 'locomotion_influence'];
  assert.deepEqual(has(settings(group('SWORD', { attack: { variants: ['a'] } })), ...some), [
    some[1],
    some[2],
    some[4],
  ]);
  assert.deepEqual(has(settings(sequence('SWORD', 'mace', {})), ...some), [some[0], some[1], some[3]]);
  const groups = stepsOf(at(formOf(group('sword', {})).file, 'item_groups'));
  assert.deepEqual(has(groups, 'sword', 'SWORD', 'AXE', '_'), ['sword', 'AXE', '_']);
  assert.equal(formOf(file(), ['defaults', 'animations']).page, undefined);
});

test('a field that is not written has what takes effect, and where that comes from', () => {
  const compat = {
    ...defaults({ attack: { clip: 'a', retrigger_progress: 30, timer_modifier: 2, base_pose_retain: { head: 1 } } }),
    item_groups: {
      SWORD: { animations: { attack: { variants: ['b', 'c'], timer_condition: false } } },
      BOW: { sequence: { behavior: 'bow', defaults: { locomotion_retain: 0.5 } }, animations: { charge: 'a' } },
    },
  };
  // A dropped file shows what it would have once it is mended.
  for (const text of [compat, { ...compat, mistake: 1 }]) {
    const inherited = (page, ...steps) => {
      const { value, level, fromSequence } = at(formOf(text, page).page, 'animations', ...steps).inherited ?? {};
      return [value, level, ...(fromSequence ? ['sequence'] : [])];
    };
    const item = ['items', 'minecraft:iron_sword'];
    assert.deepEqual(inherited(item, 'attack', 'variants'), [['b', 'c'], 'group']);
    assert.deepEqual(inherited(item, 'attack', 'clip'), [undefined, undefined]);
    assert.deepEqual(inherited(item, 'attack', 'retrigger_progress'), [30, 'defaults']);
    assert.deepEqual(inherited(item, 'attack', 'base_pose_retain', 'head'), [1, 'defaults']);
    assert.deepEqual(inherited(item, 'attack', 'timer_modifier'), [1, 'builtin'], 'timers come whole from one level');
    assert.deepEqual(inherited(item, 'mining', 'locomotion_influence', 'jump'), [0.2, 'builtin']);
    assert.deepEqual(inherited(item, 'map_view', 'camera', 'fov'), [55, 'builtin']);
    assert.deepEqual(inherited(['empty_hand'], 'attack', 'clip'), ['a', 'defaults']);
    assert.deepEqual(inherited(['item_groups', 'BOW'], 'charge', 'locomotion_retain'), [0.5, 'group', 'sequence']);
    assert.deepEqual(inherited(['item_groups', 'BOW'], 'charge', 'retrigger_progress'), [70, 'builtin']);
  }
});

test('each finding leads to its field', () => {
  const compat = defaults({ walking: { directions: { forward: 'gone' } }, idle: { clip: 'a', type: 'x' } });
  const { verdict, diagnostics, page, clips, armClips } = formOf(
    compat,
    ['defaults'],
    ['a', 'b_left', 'b_right', 'a_left'],
  );
  assert.equal(verdict, 'dropped');
  assert.deepEqual(
    diagnostics.map(({ field, dropsFile }) => [field, dropsFile]),
    [
      [[...WALK, 0, 'clip'], undefined],
      [['defaults', 'animations', 'idle', 'type'], true],
    ],
  );
  assert.deepEqual(at(page, 'animations', 'idle', 'type'), { step: 'type', written: true, value: 'x' });
  assert.deepEqual([clips.length, armClips], [4, ['b']]);
});

test('an older file has the form of what it means, and a broken one has none', () => {
  const older = formOf('{"default_animations": [{"type": "idle", "name": "a"}]}', ['defaults'], ['a']);
  assert.deepEqual(
    [older.older, older.verdict, at(older.page, 'animations', 'idle', 'clip').value],
    [true, 'loads', 'a'],
  );
  const broken = formOf('{"format_version": 2,,}');
  assert.deepEqual([broken.verdict, broken.file, broken.diagnostics[0].field], ['dropped', undefined, []]);
});

test('whatever a form offers can be set, is read back, has its place, and can be removed again', () => {
  const { keys } = engine.movesReference();
  const pages = [
    ['defaults'],
    ['empty_hand'],
    SWORD,
    ['item_groups', 'MACE'],
    ['items', 'a:b'],
    ['emotes'],
    ['cameras'],
  ];
  const stepTo = ({ step }, owner) =>
    step === -1 && keys[owner.key].type === 'map' ? `a:${owner.fields.length}` : step;
  const leaves = (field, path) =>
    field.fields?.flatMap((inner) => leaves(inner, [...path, stepTo(inner, field)])) ?? [{ ...field, path }];
  const sampleOf = ({ type, choices, max = 1 }) =>
    choices?.[0] ?? { number: max, switch: true, id: 'a:b' }[type] ?? 'pi';
  const misplaced = /unknown-key$|misplaced-key|unread-key|wrong-level|wrong-type|clip-and-variants|json\//;
  for (const [seed, page] of pages.entries()) {
    const { pick } = dice(seed);
    // A phase begins the sequence, which an attack that was written before it need not fit.
    let text = textOf(page[1] === 'MACE' ? sequence('MACE', 'mace', {}) : file());
    const fields = () => leaves(formOf(text, page).page, page);
    let now = fields();
    for (let turn = 0; turn < 16; turn++) {
      const leaf = pick(
        now.filter(({ key, written }) => !written && keys[key].members.length === 0 && key !== 'behavior'),
      );
      if (!leaf) break;
      const value = sampleOf(keys[leaf.key]);
      text = edited(text, set(leaf.path, value));
      now = fields();
      assert.ok(
        now.some((found) => found.key === leaf.key && found.value === value),
        `${leaf.path} in ${text}`,
      );
    }
    assert.deepEqual(
      formOf(text).diagnostics.filter(({ rule }) => misplaced.test(rule)),
      [],
      text,
    );
    for (; now.some(({ written }) => written); now = fields()) {
      text = edited(text, remove(pick(now.filter(({ written }) => written)).path));
    }
    assert.deepEqual(JSON.parse(text), file());
  }
});

test('a name that stands for a left and a right clip follows the last of them to be renamed', () => {
  const text = textOf(group('SWORD', { attack: 'swing', mining: 'swing_left' }));
  const renamed = (from, to, clips) => edited(text, { kind: 'renameClip', from, to, clips }).match(/(swing|cut)\w*/g);
  assert.deepEqual(renamed('swing_left', 'cut_left', ['cut_left', 'swing_right']), ['swing', 'cut_left']);
  assert.deepEqual(renamed('swing_left', 'cut_left', ['cut_left', 'swing']), ['swing', 'cut_left']);
  assert.deepEqual(renamed('swing_left', 'cut_left', ['cut_left', 'cut_right', 'swinger']), ['cut', 'cut_left']);
  assert.deepEqual(renamed('swing_right', 'cut_right', ['cut_right']), ['cut', 'swing_left']);
  assert.deepEqual(renamed('swing_left', 'cut_right', ['cut_right']), ['swing', 'cut_right']);
  assert.deepEqual(renamed('swing_left', 'cut_left'), ['swing', 'cut_left']);
});
