// Compiles the commands that an exported pack uses, and fails on any other. A command is a function from a context to
// its result, which is undefined when it fails.
import assert from 'node:assert/strict';
import { ID, readPosition, readRange, readRotation, readScore, readSelector } from './arguments.mjs';
import { copy, merge, Numeric, Reader, readNbt, readPath } from './nbt.mjs';

const INTEGER = /-?\d+/y;

function readFunction(reader) {
  const id = reader.word(ID);
  reader.pack.called.add(id);
  return id;
}

const readValue = (reader) => reader.gap(readNbt(reader, reader.pack.modernSnbt));

/** Returns {read, change} for a storage or an entity. */
function readHolder(reader) {
  if (reader.has('storage')) {
    const id = reader.word(ID);
    const read = ({ world }) => world.storage(id);
    return { read, change: (context, edit) => edit(read(context)) };
  }
  const select = reader.need('entity') && readSelector(reader, { single: true });
  return {
    read: (context) => select(context)[0]?.nbt,
    change: (context, edit) => select(context)[0]?.edit(edit),
  };
}

function readData(reader) {
  const [holder, path] = [readHolder(reader), readPath(reader)];
  return (context) => path.get(holder.read(context));
}

function dataModify(reader) {
  const [holder, path] = [readHolder(reader), readPath(reader)];
  const merges = reader.choose({ merge: () => true, set: () => false });
  const constant = reader.has('value') && readValue(reader);
  const source = constant === false ? reader.need('from') && readData(reader) : () => constant;
  return (context) => {
    const value = source(context) ?? assert.fail(`There is nothing to copy in: ${reader.text}`);
    holder.change(context, (root) => (merges ? merge(path.make(root), value) : path.set(root, copy(value))));
    return 1;
  };
}

const data = (reader) =>
  reader.choose({
    modify: () => dataModify(reader),
    get() {
      const get = readData(reader);
      return (context) => get(context)?.value;
    },
    merge() {
      const [holder, value] = [readHolder(reader), readValue(reader)];
      return (context) => holder.change(context, (root) => merge(root, value));
    },
    remove() {
      const [holder, path] = [readHolder(reader), readPath(reader)];
      return (context) => holder.change(context, path.remove);
    },
  });

function changeScore(reader, change) {
  const [score, amount] = [readScore(reader), Number(reader.word(INTEGER))];
  return (context) => score.set(context, change(score.get(context) ?? 0, amount));
}

const scoreboard = (reader) =>
  reader.choose({
    'objectives add'() {
      const name = reader.word(/[\w.]+/y);
      reader.need('dummy');
      return ({ world }) => world.objectives.has(name) || world.objectives.set(name, new Map());
    },
    'objectives remove'() {
      const name = reader.word();
      return ({ world }) => world.objectives.delete(name);
    },
    'players set': () => changeScore(reader, (_, amount) => amount),
    'players add': () => changeScore(reader, (value, amount) => value + amount),
    'players remove': () => changeScore(reader, (value, amount) => value - amount),
    'players get': () => readScore(reader).get,
    'players reset': () => readScore(reader).reset,
    'players operation'() {
      const [target, source] = [readScore(reader), reader.need('=') && readScore(reader)];
      return (context) => target.set(context, source.set(context, source.get(context) ?? 0));
    },
  });

// ---- execute ----

function scoreTest(reader) {
  const score = readScore(reader);
  if (reader.has('matches')) {
    const holds = reader.gap(readRange(reader));
    return (context) => holds(score.get(context));
  }
  const compare = reader.choose({ '=': () => (a, b) => a === b, '>': () => (a, b) => a > b });
  const other = readScore(reader);
  return (context) => score.get(context) !== undefined && compare(score.get(context), other.get(context));
}

function condition(reader, wanted) {
  const test = reader.choose({
    score: () => scoreTest(reader),
    entity() {
      const select = readSelector(reader);
      return (context) => select(context).length > 0;
    },
    data() {
      const get = readData(reader);
      return (context) => get(context) !== undefined;
    },
    function() {
      const id = readFunction(reader);
      return (context) => Boolean(context.world.call(id, context));
    },
  });
  return (context) => (test(context) === wanted ? [context] : []);
}

function store(reader) {
  const keep = reader.choose({
    score: () => readScore(reader).set,
    storage() {
      const [id, path] = [reader.word(ID), readPath(reader)];
      const [type, scale] = [reader.word(/int|double/y)[0], Number(reader.word(/[\d.]+/y))];
      return ({ world }, value) => path.set(world.storage(id), new Numeric(value * scale, type));
    },
  });
  return (context) => [{ ...context, stores: [...(context.stores ?? []), (value) => keep(context, value)] }];
}

function fork(select, change) {
  return (context) => select(context).map((entity) => ({ ...context, ...change(entity) }));
}

function shift(key, read) {
  return (context) => [{ ...context, [key]: read(context) }];
}

const subcommand = (reader) =>
  reader.choose({
    as: () => fork(readSelector(reader), (self) => ({ self })),
    at: () => fork(readSelector(reader), ({ position, rotation }) => ({ position, rotation })),
    'on passengers': () =>
      fork(
        (context) => context.self.passengers,
        (self) => ({ self }),
      ),
    'rotated as': () => fork(readSelector(reader), ({ rotation }) => ({ rotation })),
    rotated: () => shift('rotation', readRotation(reader)),
    positioned: () => shift('position', readPosition(reader)),
    if: () => condition(reader, true),
    unless: () => condition(reader, false),
    'store result': () => store(reader),
    summon() {
      const type = reader.word(ID);
      return shift('self', ({ world, position }) => world.summon(type, position));
    },
  });

/** As in the game, each subcommand is done for every context before the next one is. */
function execute(reader) {
  const stages = [];
  while (!reader.has('run')) stages.push(subcommand(reader));
  const command = readCommand(reader);
  return (first) => {
    let result;
    for (const { stores = [], ...context } of stages.reduce((contexts, stage) => contexts.flatMap(stage), [first])) {
      result = command(context);
      for (const keep of stores) keep(result ?? 0);
      if (context.frame.returned) break;
    }
    return result;
  };
}

// ---- The rest ----

function returning(reader) {
  const value = /^(fail|-?\d+)$/.test(reader.text.slice(reader.at)) && reader.word();
  const command = value
    ? () => (value === 'fail' ? undefined : Number(value))
    : reader.need('run') && readCommand(reader);
  return (context) => {
    context.frame.result = command(context);
    context.frame.returned = true;
  };
}

function callFunction(reader) {
  const id = readFunction(reader);
  const source = reader.has('with') ? readData(reader) : undefined;
  const constant = reader.done ? undefined : readValue(reader);
  return (context) => context.world.call(id, context, source?.(context) ?? constant);
}

function onEach(select, act) {
  return (context) => select(context).map((entity) => act(entity, context)).length || undefined;
}

function tag(reader) {
  const select = readSelector(reader);
  const [method, name] = [reader.choose({ add: () => 'add', remove: () => 'delete' }), reader.word(/[\w.+-]+/y)];
  return onEach(select, (entity) => entity.tags[method](name));
}

function teleport(reader) {
  const [select, position, rotation] = [readSelector(reader), readPosition(reader), readRotation(reader)];
  return onEach(select, (entity, context) => entity.teleport(position(context), rotation(context)));
}

function rotate(reader) {
  const [select, rotation] = [readSelector(reader, { single: true }), readRotation(reader)];
  return onEach(select, (entity, context) => entity.teleport(entity.position, rotation(context), { dismounts: false }));
}

function ride(reader) {
  const rider = readSelector(reader, { single: true });
  const vehicle = reader.need('mount') && readSelector(reader, { single: true });
  return onEach(rider, (entity, context) => entity.mount(vehicle(context)[0]));
}

function summon(reader) {
  const [type, position, nbt] = [reader.word(ID), readPosition(reader), readValue(reader)];
  return (context) => context.world.summon(type, position(context)).edit((root) => merge(root, nbt));
}

function say(reader) {
  const text = reader.rest();
  return ({ world, self, position, rotation }) => world.said.push({ text, self, position, rotation });
}

function tellraw(reader) {
  const { text } = JSON.parse(reader.need('@a') && reader.rest());
  return ({ world }) => world.complaints.push(text);
}

function revoke(reader) {
  const id = reader.need('revoke @s only') && reader.word(ID);
  return ({ self }) => assert.ok(self.advancements.delete(id), `${id} was not granted`);
}

function time(reader) {
  reader.need('query gametime');
  return ({ world }) => world.time;
}

const COMMANDS = {
  advancement: revoke,
  data,
  execute,
  function: callFunction,
  kill: (reader) => onEach(readSelector(reader), (entity) => entity.kill()),
  return: returning,
  ride,
  rotate,
  say,
  scoreboard,
  summon,
  tag,
  tellraw,
  time,
  tp: teleport,
};

function readCommand(reader) {
  const name = reader.word();
  assert.ok(Object.hasOwn(COMMANDS, name), `There is no command "${name}" in: ${reader.text}`);
  return COMMANDS[name](reader);
}

/** `pack` is {modernSnbt, called}, and `called` collects the functions that the line refers to. */
export function compile(line, pack) {
  assert.ok(line.length <= 2_000_000, 'A command is too long');
  const reader = Object.assign(new Reader(line), { pack });
  const command = readCommand(reader);
  return reader.done ? command : reader.fail('the end');
}
