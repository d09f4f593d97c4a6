// Selectors, scores and coordinates. A context is {world, self, position, rotation}.
import assert from 'node:assert/strict';

export const ID = /[a-z0-9_.-]+:[a-z0-9_./-]+/y;

export function readRange(reader) {
  const [whole, least, dots, most] = reader.take(/(-?\d+(?:\.\d+)?)?(\.\.)?(-?\d+(?:\.\d+)?)?/y);
  assert.ok(whole !== '' && whole !== '..', 'A range is empty');
  const [low, high] = [Number(least ?? -Infinity), Number(dots ? (most ?? Infinity) : least)];
  assert.ok(low <= high, `The range ${whole} is backwards`);
  return (value) => value !== undefined && value >= low && value <= high;
}

const FILTERS = {
  tag(reader) {
    const [, not, tag] = reader.take(/(!?)([\w.+-]+)/y);
    return (entity) => entity.tags.has(tag) !== Boolean(not);
  },
  type(reader) {
    const [type] = reader.take(ID);
    return (entity) => entity.type === type;
  },
  distance(reader) {
    const holds = readRange(reader);
    return (entity, { position }) => holds(Math.hypot(...position.map((value, axis) => value - entity.position[axis])));
  },
};

/** Returns a function from a context to entities. */
export function readSelector(reader, { single = false } = {}) {
  const [, kind] = reader.take(/@([sea])/y);
  const filters = [];
  let limit = kind === 's' ? 1 : Infinity;
  for (let more = reader.maybe(/\[/y); more; more = reader.take(/[,\]]/y)[0] === ',') {
    const [, key] = reader.take(/(tag|type|distance|limit)=/y);
    if (key === 'limit') limit = Number(reader.take(/\d+/y));
    else filters.push(FILTERS[key](reader));
  }
  assert.ok(!single || limit === 1, `Only one entity is allowed in: ${reader.text}`);
  if (kind === 'a') filters.push((entity) => entity.type === 'minecraft:player');
  return reader.gap((context) =>
    (kind === 's' ? [context.self].filter(Boolean) : context.world.entities)
      .filter((entity) => filters.every((passes) => passes(entity, context)))
      .slice(0, limit),
  );
}

export function readScore(reader) {
  const name = reader.has('@s') ? undefined : reader.word(/[#\w.]+/y);
  const objective = reader.word(/[\w.]+/y);
  const table = ({ world }) => world.objectives.get(objective) ?? assert.fail(`There is no objective ${objective}`);
  const holder = ({ self }) => name ?? self ?? assert.fail(`There is no entity for: ${reader.text}`);
  return {
    get: (context) => table(context).get(holder(context)),
    set: (context, value) => table(context).set(holder(context), value).get(holder(context)),
    reset: (context) => table(context).delete(holder(context)),
  };
}

function readCoordinates(reader, count, mark) {
  const pattern = new RegExp(`\\${mark}(-?\\d*\\.?\\d+)?`, 'y');
  return Array.from({ length: count }, () => Number(reader.word(pattern).slice(1)));
}

/** Where "^left ^up ^forward" leads. */
export function stepFrom({ position, rotation }, [left, up, forward]) {
  const [yaw, pitch] = rotation.map((degrees) => (degrees * Math.PI) / 180);
  const level = forward * Math.cos(pitch) + up * Math.sin(pitch);
  return [
    position[0] + left * Math.cos(yaw) - level * Math.sin(yaw),
    position[1] + up * Math.cos(pitch) - forward * Math.sin(pitch),
    position[2] + left * Math.sin(yaw) + level * Math.cos(yaw),
  ];
}

export function readPosition(reader) {
  const local = reader.text[reader.at] === '^';
  const offset = readCoordinates(reader, 3, local ? '^' : '~');
  return (context) => (local ? stepFrom(context, offset) : context.position.map((value, axis) => value + offset[axis]));
}

export function readRotation(reader) {
  const turn = readCoordinates(reader, 2, '~');
  return (context) => context.rotation.map((value, axis) => value + turn[axis]);
}
