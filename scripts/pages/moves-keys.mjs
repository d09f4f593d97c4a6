// The reference of a Moves compat file.

/** @typedef {import('../../js/index.js').MovesReference} Reference */
/** @typedef {import('../../js/index.js').MovesKey} Key */

const HEAD = `# The keys of a Moves compat file

[Punchy! Moves](moves.md) says how files merge and which level wins. \`npm run docs\` writes this page from the tables in
\`native/moves\`. A key or a default without a mark is in the mod's manual.

| Mark | Ground |
|---|---|
| published | The mod's example pack, or the schema in it |
| reported | Unofficial ports of the mod |
| guessed | Nothing public; Rigsmith chose it |
`;

const TYPES = {
  clip: 'clip name',
  text: 'text',
  choice: 'choice',
  id: 'id',
  keybind: 'key name',
  number: 'number',
  switch: 'true or false',
  formula: 'number or expression',
  condition: 'true, false or expression',
  object: 'object',
  entry: 'clip name or object',
  influence: 'number or object',
  list: 'list',
  map: 'object',
};

const code = (/** @type {unknown} */ text) => `\`${text}\``;
const codes = (/** @type {readonly string[]} */ names) => names.map(code).join(', ');
const mark = (/** @type {string | undefined} */ evidence) =>
  evidence && evidence !== 'documented' ? ` *(${evidence})*` : '';

/** @type {(head: string[], rows: string[][]) => string} */
const table = (head, rows) =>
  [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |\n`).join('');

/** @param {Key} key */
function rangeOf({ min, above, max, percent }) {
  if (percent) return ', 0 to 1 or a percentage';
  if (max !== undefined) return `, ${min} to ${max}`;
  return above !== undefined ? `, above ${above}` : min !== undefined ? `, from ${min}` : '';
}

/** @param {Reference} reference */
export function movesKeysPage({ keys, groups, names, bones, numbers }) {
  const row = (/** @type {string | undefined} */ id) => keys[id ?? ''] ?? fail(id);
  const fail = (/** @type {unknown} */ id) => {
    throw new Error(`There is no row ${id}`);
  };
  const itemOf = (/** @type {Key} */ key) => (key.type === 'list' || key.type === 'map' ? row(key.members[0]) : key);
  /** The path under which each set of members was first listed. @type {Map<string, string>} */
  const listed = new Map();

  /** @param {Key} key */
  function typeOf(key) {
    const item = itemOf(key);
    const own = item.choices ? item.choices.map(code).join(' or ') : TYPES[item.type] + rangeOf(item);
    if (item === key) return own;
    return key.type === 'map' ? `object of: ${own}` : `${key.single ? 'one or a ' : ''}list of: ${own}`;
  }

  /** @type {(key: Key, path: string, above: Key | undefined) => string[][]} */
  function rowsOf(key, path, above) {
    const shape = itemOf(key);
    const twin = shape.members.length > 1 ? listed.get(shape.members.join()) : undefined;
    if (!twin) listed.set(shape.members.join(), path);
    const notes = [
      key.summary,
      key.aliases && `Also ${codes(key.aliases)}.`,
      key.levels.length < (above?.levels.length ?? 4) && `Read from ${key.levels.join(', ')}.`,
      key.behaviors && `For ${key.behaviors.join(', ')}.`,
      key.disputed && 'Some versions drop the file for it.',
      twin ? `Its keys are those of ${code(twin)}.` : sharedOf(shape),
    ];
    const value = key.default === undefined ? '' : code(key.default) + mark(key.defaultEvidence);
    const own = [code(path) + mark(key.evidence), typeOf(key), value, notes.filter(Boolean).join(' ')];
    return [own, ...(twin ? [] : memberRows(shape, `${path}${shape === key || key.single ? '' : '[]'}.`))];
  }

  /** @type {(key: Key, prefix: string) => string[][]} */
  const memberRows = (key, prefix) =>
    key.members.map(row).flatMap((member) => (member.shared ? [] : rowsOf(member, prefix + member.name, key)));

  /** @param {Key} key */
  function sharedOf(key) {
    const shared = key.members.map(row).filter((member) => member.shared && !member.disputed);
    const aliases = key.clipAliases ? ` ${code('clip')} is also ${codes(key.clipAliases)}.` : '';
    return (shared.length > 0 ? `Takes ${codes(shared.map(({ name }) => name))}.` : '') + aliases;
  }

  const keyTable = (/** @type {string[][]} */ rows) =>
    rows.length > 0 ? `\n${table(['Key', 'Type', 'Default', 'Meaning'], rows)}` : '';
  const flat = (/** @type {string} */ id) =>
    row(id)
      .members.map(row)
      .map((key) => [
        code(key.name),
        TYPES[key.type],
        key.levels.length < 4 ? key.levels.join(', ') : 'all',
        key.summary,
      ]);

  /** @param {Key} key */
  function section(key) {
    const shape = itemOf(key);
    const like =
      key.type === 'list' && key.like ? `Its keys are those of ${code(row(key.like).name)}.` : sharedOf(shape);
    const facts = [
      key.summary + mark(key.evidence),
      key.aliases && `Also ${codes(key.aliases)}.`,
      key.held && key.levels.length < 4 && `Read from ${key.levels.join(', ')}.`,
      like,
      key.influence && `Its ${code('locomotion_influence')} is ${key.influence.join(', ')} by default.`,
    ];
    return `\n### ${key.name}\n\n${facts.filter(Boolean).join(' ')}\n${key.type === 'list' && key.like ? '' : keyTable(memberRows(shape, ''))}`;
  }

  const actions = row('animations').members.map(row);
  const shared = Object.entries(keys).filter(
    ([id, key]) => key.shared && !/^phase_(influence|variants|one_handed)/.test(id),
  );
  return [
    HEAD,
    '\n## The file\n\n',
    table(
      ['Key', 'Type', 'Meaning'],
      flat('root').map(([name = '', type = '', , summary = '']) => [name, type, summary]),
    ),
    `\n${code('defaults')}, ${code('empty_hand')}, each group and each item take:\n\n`,
    table(['Key', 'Type', 'Read from', 'Meaning'], flat('level')),
    '\n## Settings that many actions take\n',
    keyTable(shared.flatMap(([, key]) => rowsOf(key, key.name, undefined))),
    `\n## Body actions\n\nThese are read from ${code('defaults')} alone.\n`,
    ...actions.filter((key) => !key.held).map(section),
    '\n## Held-item actions\n',
    ...actions.filter((key) => key.held && !key.onlyPhase).map(section),
    '\n## Sequences\n',
    section(row('sequence')),
    `\n### Phases\n\n${sharedOf(row('phase'))} Its ${code('one_handed')} may be an object with settings of its own. Only ${code('attack')} has ${code('variants')}, each of which takes what a phase does.\n\n`,
    table(
      ['Phase', 'Behaviors', 'Meaning'],
      actions.flatMap((key) => (key.behaviors ? [[code(key.name), key.behaviors.join(', '), key.summary]] : [])),
    ),
    '\n## Other parts\n',
    ...['better_combat', 'cameras', 'emotes'].map(row).map(section),
    "\n## Item groups\n\nAn item is in the first group that has it. The mod's own test is not public, so these are approximate.\n\n",
    table(
      ['Group', 'Ids, without their namespace'],
      groups.map(({ name, items }) => [code(name), codes(items)]),
    ),
    '\n## Names in expressions\n\n"timers" are timers, blends and variables, which also read `var.NAME` and `varb.NAME`.\n\n',
    table(
      ['Name', 'Read by', 'Meaning'],
      names.map((name) => [code(name.name) + mark(name.evidence), name.fields.join(', '), name.summary]),
    ),
    "\n## Bones\n\nPivots are in pixels from the neck: x is to the player's left, y down, z backward.\n\n",
    table(
      ['Bone', 'Parent', 'Pivot'],
      bones.map(({ name, parent, pivot }) => [code(name), parent ? code(parent) : '', pivot.join(', ')]),
    ),
    '\n## Numbers of the simulation\n\n[Playing a pack](moves-playing.md) takes these for what the mod and its manual do not tell.\n\n',
    table(
      ['Number', 'Value', 'Source', 'Meaning'],
      numbers.map(({ name, value, source, summary }) => [name, String(value), source, summary]),
    ),
  ].join('');
}
