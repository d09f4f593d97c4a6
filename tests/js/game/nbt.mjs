// Reads command text, SNBT and NBT paths. A compound is a Map, a list an Array, and a number keeps its type.
import assert from 'node:assert/strict';

export class Reader {
  at = 0;

  constructor(text) {
    this.text = text;
  }

  get done() {
    return this.at === this.text.length;
  }

  fail(wanted) {
    assert.fail(`Expected ${wanted} at "${this.text.slice(this.at, this.at + 40)}" in: ${this.text.slice(0, 200)}`);
  }

  /** The match of a sticky pattern, or undefined. */
  maybe(pattern) {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text) ?? undefined;
    if (match) this.at = pattern.lastIndex;
    return match;
  }

  take(pattern) {
    return this.maybe(pattern) ?? this.fail(pattern);
  }

  /** Ends an argument: one space follows it, or the end. */
  gap(value) {
    if (!this.done) this.take(/ (?=\S)/y);
    return value;
  }

  word(pattern = /\S+/y) {
    return this.gap(this.take(pattern)[0]);
  }

  /** Takes these words if they come next. */
  has(words) {
    const end = this.at + words.length;
    if (!this.text.startsWith(words, this.at) || (end < this.text.length && this.text[end] !== ' ')) return false;
    this.at = end;
    return this.gap(true);
  }

  need(words) {
    return this.has(words) || this.fail(`"${words}"`);
  }

  /** Takes one of the keys of `choices`, and returns what its function does. */
  choose(choices) {
    const key = Object.keys(choices).find((words) => this.has(words));
    return key === undefined ? this.fail(Object.keys(choices).join(', ')) : choices[key]();
  }

  rest() {
    return this.take(/.+/sy)[0];
  }
}

export class Numeric {
  constructor(value, type = 'i') {
    this.value = value;
    this.type = type;
  }
}

/** Only `modern` SNBT, from 1.21.5 on, has escapes besides those of the backslash and the quote. */
function readString(reader, modern) {
  const quoted = reader.maybe(/"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'/sy);
  return (
    quoted &&
    (quoted[1] ?? quoted[2]).replace(/\\(u....|.)/gs, (_, escaped) => {
      if (escaped === '\\' || escaped === quoted[0][0]) return escaped;
      assert.ok(modern, `\\${escaped} is no escape in this version`);
      return JSON.parse(`"\\${escaped}"`);
    })
  );
}

const readKey = (reader, modern) => readString(reader, modern) ?? reader.take(/[\w.+-]+/y)[0];

function readItems(reader, closer, readItem) {
  const items = [];
  while (!reader.maybe(closer)) {
    if (items.length > 0) reader.take(/ *, */y);
    items.push(readItem());
  }
  return items;
}

export function readNbt(reader, modern) {
  if (reader.maybe(/\{ */y)) {
    const members = readItems(reader, / *\}/y, () => [
      readKey(reader, modern),
      reader.take(/ *: */y) && readNbt(reader, modern),
    ]);
    assert.equal(new Map(members).size, members.length, `A key is there twice in ${reader.text.slice(0, 200)}`);
    return new Map(members);
  }
  if (reader.maybe(/\[(I;)? */y)) {
    const items = readItems(reader, / *\]/y, () => readNbt(reader, modern));
    assert.ok(modern || new Set(items.map((item) => item.type ?? item.constructor)).size <= 1, 'A list mixes types');
    return items;
  }
  const string = readString(reader, modern);
  if (string !== undefined) return string;
  const [word] = reader.take(/[\w.+-]+/y);
  if (word === 'true' || word === 'false') return new Numeric(Number(word === 'true'), 'b');
  const [, digits, type] = /^(-?(?:\d+\.?\d*|\.\d+))([bfd]?)$/.exec(word) ?? reader.fail('a value');
  const number = new Numeric(Number(digits), type || (digits.includes('.') ? 'd' : 'i'));
  assert.ok(number.type !== 'i' || number.value === (number.value | 0), `${word} is too large for an int`);
  return number;
}

export function copy(value) {
  if (value instanceof Map) return new Map(Array.from(value, ([key, member]) => [key, copy(member)]));
  return Array.isArray(value) ? value.map(copy) : value;
}

export function merge(target, source) {
  for (const [key, value] of source) {
    if (value instanceof Map && target.get(key) instanceof Map) merge(target.get(key), value);
    else target.set(key, copy(value));
  }
}

/** As plain JSON, for comparing. */
export function plain(value) {
  if (value instanceof Map) return Object.fromEntries(Array.from(value, ([key, member]) => [key, plain(member)]));
  return Array.isArray(value) ? value.map(plain) : value instanceof Numeric ? value.value : value;
}

/** What a macro puts in place of a variable. */
export function pasted(value, quoted = false) {
  if (value instanceof Numeric)
    return `${Number(value.value.toFixed(15))}${quoted && value.type !== 'i' ? value.type : ''}`;
  if (value instanceof Map) return `{${Array.from(value, ([key, member]) => `${key}:${pasted(member, true)}`)}}`;
  return quoted ? JSON.stringify(value) : value;
}

function contains(value, pattern) {
  if (pattern instanceof Map)
    return value instanceof Map && [...pattern].every(([key, member]) => contains(value.get(key), member));
  return pattern instanceof Numeric ? value?.type === pattern.type && value.value === pattern.value : value === pattern;
}

const child = (parent, step) => (typeof step === 'number' ? parent?.[step] : parent?.get?.(step));

export function readPath(reader) {
  if (reader.text[reader.at] === '{') {
    const pattern = reader.gap(readNbt(reader));
    const get = (root) => (contains(root, pattern) ? root : undefined);
    return { get, make: get };
  }
  const steps = [];
  do {
    steps.push(readString(reader) ?? reader.take(/\w+/y)[0]);
    for (let index = reader.maybe(/\[(\d+)\]/y); index; index = reader.maybe(/\[(\d+)\]/y))
      steps.push(Number(index[1]));
  } while (reader.maybe(/\./y));
  reader.gap();
  const last = steps.at(-1);
  const descend = (root, path) =>
    path.reduce((parent, step) => child(parent, step) ?? parent.set(step, new Map()).get(step), root);
  return {
    get: (root) => steps.reduce(child, root),
    make: (root) => descend(root, steps),
    remove: (root) => steps.slice(0, -1).reduce(child, root)?.delete(last),
    set(root, value) {
      const parent = descend(root, steps.slice(0, -1));
      if (parent instanceof Map) return parent.set(last, value);
      assert.ok(last < parent.length, `There is no item ${last} to set`);
      parent[last] = value;
    },
  };
}
