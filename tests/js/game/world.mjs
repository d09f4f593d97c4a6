// A small, strict stand-in for the game: enough to run an exported data pack, and nothing else. It models the
// documented meaning of commands, and has never been compared with Minecraft itself.
import assert from 'node:assert/strict';
import { compile } from './commands.mjs';
import { Numeric, pasted, plain } from './nbt.mjs';

const isOf = (type) => (value) => value instanceof Numeric && value.type === type;
const isText = (value) => typeof value === 'string';
const isCompound = (value) => value instanceof Map;
const all = (keys, test) => Object.fromEntries(keys.split(' ').map((key) => [key, test]));

/** What may be written to an entity. */
const FIELDS = {
  ...all(
    'interpolation_duration start_interpolation teleport_duration glow_color_override line_width background',
    isOf('i'),
  ),
  ...all('width height shadow_radius shadow_strength', isOf('f')),
  ...all('Glowing OnGround shadow see_through response', isOf('b')),
  ...all('billboard item_display alignment', isText),
  ...all('item block_state brightness interaction attack', isCompound),
  Tags: (tags) => tags.length <= 1024 && tags.every(isText),
  text: () => true,
  transformation: (numbers) => numbers.length === 16 && numbers.every(isOf('f')),
};

class Entity {
  tags = new Set();
  advancements = new Set();
  nbt = new Map();
  rotation = [0, 0];
  passengers = [];
  vehicle;

  constructor(world, type, position) {
    Object.assign(this, { world, type, position });
  }

  get data() {
    return plain(this.nbt);
  }

  score(objective) {
    return this.world.objectives.get(objective).get(this);
  }

  edit(change) {
    const before = this.nbt.get('transformation');
    change(this.nbt);
    for (const [key, value] of this.nbt) assert.ok(FIELDS[key]?.(value), `An entity cannot have this ${key}`);
    if (this.nbt.has('Tags')) this.tags = new Set(this.nbt.get('Tags'));
    const { start_interpolation: start, interpolation_duration: duration } = this.data;
    this.world.touches.push({ entity: this, posed: this.nbt.get('transformation') !== before, start, duration });
    // Neither is kept as NBT.
    this.nbt.delete('Tags');
    this.nbt.delete('start_interpolation');
    return 1;
  }

  dismount() {
    if (this.vehicle) this.vehicle.passengers = this.vehicle.passengers.filter((other) => other !== this);
    this.vehicle = undefined;
  }

  mount(vehicle) {
    assert.ok(vehicle && !this.vehicle, 'There is nothing to mount, or it rides already');
    this.vehicle = vehicle;
    vehicle.passengers = [...vehicle.passengers, this];
  }

  /** Passengers come along, and keep their rotation. */
  teleport(position, rotation, { dismounts = true } = {}) {
    if (dismounts) this.dismount();
    const carry = (entity) => {
      entity.position = position;
      entity.passengers.forEach(carry);
    };
    carry(this);
    this.rotation = rotation;
    this.world.touches.push({ entity: this });
  }

  kill() {
    this.dismount();
    for (const passenger of this.passengers) passenger.dismount();
    this.world.entities = this.world.entities.filter((other) => other !== this);
    for (const scores of this.world.objectives.values()) scores.delete(this);
  }
}

export class World {
  entities = [];
  objectives = new Map();
  time = 0;
  /** These four are for tests to read, and to empty. */
  said = [];
  complaints = [];
  touches = [];
  commands = 0;
  /** Every macro line, as it was run. */
  expansions = new Set();
  #storages = new Map();
  #functions = new Map();
  #json = new Map();
  #pack;

  /** `files` are those of an export. `others` are more functions, as text by id. */
  constructor(files, others = {}) {
    const texts = files.map(({ path, data }) => [path.replace(/^datapack\//, ''), new TextDecoder().decode(data)]);
    const { pack } = JSON.parse(texts.find(([path]) => path === 'pack.mcmeta')[1]);
    this.#pack = { modernSnbt: pack.pack_format !== 61, called: new Set() };
    for (const [path, text] of texts) {
      const [, space, folder, name, type] =
        /^data\/([^/]+)\/(function|tags\/function|advancement)\/(.+)\.(\w+)$/.exec(path) ?? [];
      if (type === 'mcfunction') this.#define(`${space}:${name}`, text);
      else if (type) this.#json.set(`${folder} ${space}:${name}`, JSON.parse(text));
    }
    for (const [id, text] of Object.entries(others)) this.#define(id, text);
    for (const id of this.#pack.called) assert.ok(this.#functions.has(id), `There is no function ${id}`);
    this.runTag('minecraft:load');
  }

  #define(id, text) {
    const lines = text.split('\n').filter(Boolean);
    for (const line of lines)
      assert.ok(line[0] !== '$' || line.includes('$('), `A macro line has no variable: ${line}`);
    this.#functions.set(
      id,
      lines.map((line) => (line[0] === '$' ? line.slice(1) : compile(line, this.#pack))),
    );
  }

  #expand(line, given) {
    const text = line.replace(/\$\((\w+)\)/g, (_, name) =>
      pasted(given?.get(name) ?? assert.fail(`${name} is not given to: ${line}`)),
    );
    this.expansions.add(text);
    return compile(text, this.#pack);
  }

  storage(id) {
    return this.#storages.get(id) ?? this.#storages.set(id, new Map()).get(id);
  }

  summon(type, position) {
    this.entities = [...this.entities, new Entity(this, type, position)];
    return this.entities.at(-1);
  }

  call(id, context, given) {
    const lines = this.#functions.get(id) ?? assert.fail(`There is no function ${id}`);
    const frame = { returned: false, result: undefined };
    for (const command of lines.map((line) => (typeof line === 'string' ? this.#expand(line, given) : line))) {
      this.commands++;
      command({ ...context, frame });
      if (frame.returned) break;
    }
    return frame.result;
  }

  /** Runs a command, by default far from every rig, so that a function which forgets `at @s` shows. */
  run(command, { self, position = [1000, 0, 1000], rotation = [77, 7] } = {}) {
    return compile(command, this.#pack)({ world: this, self, position, rotation, frame: {} });
  }

  runTag(id) {
    for (const name of this.#json.get(`tags/function ${id}`)?.values ?? []) this.run(`function ${name}`);
  }

  tick() {
    this.runTag('minecraft:tick');
    this.time++;
  }

  /** `record` is "interaction" for a right click, and "attack" for a left one. */
  click(player, entity, record) {
    const trigger = record === 'attack' ? 'minecraft:player_hurt_entity' : 'minecraft:player_interacted_with_entity';
    entity.nbt.set(record, new Map());
    for (const [key, { criteria = {}, rewards }] of this.#json) {
      const id = key.split(' ')[1];
      if (!Object.values(criteria).some((criterion) => criterion.trigger === trigger) || player.advancements.has(id))
        continue;
      player.advancements.add(id);
      this.run(`function ${rewards.function}`, { self: player, position: player.position });
    }
  }

  /** Summons a rig, and returns its root. */
  summonRig(id, args = '', place = { position: [0, 0, 0], rotation: [0, 0] }) {
    const before = new Set(this.entities);
    this.run(`function ${id}/summon {args:{${args}}}`, place);
    return this.entities.find((entity) => !before.has(entity) && entity.tags.has('aj.global.root'));
  }

  partOf(root, name) {
    const isIt = (entity) => entity.tags.has(`aj.global.node.${name}`) && entity.score('aj.id') === root.score('aj.id');
    return this.entities.find(isIt);
  }
}
