// Runs exported packs in the stand-in for the game.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { writeExport } from 'rigsmith/node';
import { stepFrom } from './game/arguments.mjs';
import { CONDITION, golem } from './game/golem.mjs';
import { World } from './game/world.mjs';
import { engine, folder, near, rulesOf, sources } from './helpers.mjs';
import { animation, bbmodel, blueprint, bone, element, key, open } from './rigs.mjs';

const ID = 'demo:golem';
const SPOT = { position: [5, 64, -3], rotation: [40, 10] };
const DISPLAYS = ['body', 'arm', 'sword', 'head', 'left_leg', 'right_leg', 'sign', 'plinth'];

function start(json, options) {
  const project = open(json);
  const exported = project.exportDatapack(options);
  const [rig] = exported.report.rigs;
  const world = new World(exported.files);
  const root = world.summonRig(rig.id, '', SPOT);
  const call = (path, self = root) => world.run(`function ${rig.id}/${path}`, { self });
  const part = (name) => world.partOf(root, name);
  const tick = (count = 1) => {
    Object.assign(world, { touches: [], commands: 0 });
    for (let i = 0; i < count; i++) world.tick();
  };
  const said = () => world.said.splice(0).map(({ text }) => text);
  return { project, rig, world, root, call, part, tick, said, baked: project.bake().animations };
}

const nameOf = (entity) => [...entity.tags].find((tag) => tag.startsWith('aj.global.node.'))?.slice(15);
const posed = (world) => world.touches.filter((touch) => touch.posed);
const placeOf = (root, matrix) => stepFrom(root, [matrix[3], matrix[7], matrix[11]]);

// ---- The pack beside the player ----

/** xorshift32. */
function randomFrom(seed) {
  let state = seed * 2654435761 || 1;
  const below = (count) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % count;
  };
  return { below, pick: (choices) => choices[below(choices.length)] };
}

/** A function's path and its arguments. */
function randomCall({ below, pick }, baked) {
  const name = pick(Object.keys(baked));
  const frame = below(baked[name].frames.length + 2);
  const own = (path, args) => [`animations/${name}/${path}`, args];
  return pick([
    ...['play', 'play', 'play_exclusive', 'pause', 'resume', 'resume', 'stop', 'next_frame'].map((path) => own(path)),
    own('set_frame', { frame }),
    own('apply_frame', { frame }),
    own('tween', { duration: below(5), to_frame: frame }),
    own('tween_paused', { duration: below(5), to_frame: frame }),
    [pick(['animations/pause_all', 'set_default_pose', 'apply_default_pose'])],
    [`variants/${pick(['default', 'green', 'blue'])}/apply`],
    [`texture_slots/${pick(['coat/red', 'coat/blue', 'eyes/open', 'eyes/shut'])}`],
  ]);
}

function assertLooks(world, root, nodes) {
  for (const name of ['body', 'arm', 'head']) {
    const { item, Glowing, brightness } = world.partOf(root, name).data;
    assert.deepEqual(item.components['minecraft:custom_model_data'].strings, Object.values(nodes[name].textures));
    const signs = [Glowing, brightness, item.components['minecraft:enchantment_glint_override']];
    assert.deepEqual(signs.map(Boolean), Array(3).fill(nodes[name].config === 'blue'));
  }
}

function assertState(world, root, state, baked, rest) {
  for (const [name, { frame, playing }] of Object.entries(state.animations)) {
    assert.equal(root.score(`aj.${name}.frame`) ?? 0, frame, `the frame of ${name}`);
    assert.equal(root.tags.has(`demo.golem.animation.${name}.playing`), playing, `whether ${name} plays`);
  }
  assert.equal(root.score('aj.tween_duration') ?? 0, state.tween);
  assertLooks(world, root, state.nodes);
  for (const name of [...DISPLAYS, 'seat', 'view', 'box']) {
    const shown = state.nodes[name];
    const matrix = shown.animation ? baked[shown.animation].frames[shown.frame][name] : rest[name];
    const entity = world.partOf(root, name);
    if (DISPLAYS.includes(name)) near(entity.data.transformation, matrix, 2e-4);
    else near(entity.position, placeOf(root, matrix), 1e-3);
  }
}

for (const [label, settings, minecraft] of [
  ['riding the root', {}, '1.21.4'],
  [
    'teleported',
    { use_entity_stacking: false, on_pre_tick_function: 'say pre', on_post_tick_function: 'say post' },
    '26.2',
  ],
]) {
  test(`two rigs, ${label}, agree with the player on every tick of seeded calls`, () => {
    const project = open(golem(settings));
    const { files } = project.exportDatapack({ minecraft });
    const baked = project.bake().animations;
    const rest = baked.chime.frames[0];
    for (let seed = 1; seed <= 8; seed++) {
      const random = randomFrom(seed);
      const world = new World(files);
      const player = project.simulate({ instances: 2 });
      const roots = [world.summonRig(ID, '', SPOT), world.summonRig(ID, '', SPOT)];
      player.do('summon');
      for (let tick = 1, read = 0; tick <= 200; tick++) {
        const met = random.below(2);
        world.run(`scoreboard players set #flag aj.i ${met}`);
        player.set({ [CONDITION]: met });
        while (random.below(4) === 0) {
          const [instance, [path, args]] = [random.below(2), randomCall(random, baked)];
          const pairs = Object.entries(args ?? {});
          world.run(`function ${ID}/${path}${args ? ` {${pairs.map((pair) => pair.join(':'))}}` : ''}`, {
            self: roots[instance],
          });
          player.do([path, ...pairs.map((pair) => pair.join('='))].join(' '), instance);
        }
        if (random.below(10) === 0) roots[1].teleport([random.below(500), 64, 0], [random.below(360), 0]);
        world.tick();
        player.step();

        const events = player.events(read);
        read += events.length;
        const spoken = events.filter(({ kind, text }) => kind === 'command' && text.startsWith('say '));
        assert.deepEqual(
          world.said.splice(0).map(({ text, self }) => [self.score('aj.id') - 1, `say ${text}`, nameOf(self)]),
          spoken.map(({ instance, text, node }) => [instance, text, node === 'hand' ? undefined : node]),
          `seed ${seed}, tick ${tick}`,
        );
        for (const [instance, root] of roots.entries())
          assertState(world, root, player.rigState(instance), baked, rest);
      }
      world.run(`function ${ID}/remove/this`, { self: roots[0] });
      player.do('remove/this', 0);
      assert.deepEqual(
        world.said.map(({ text }) => `say ${text}`),
        player
          .events()
          .slice(-4)
          .map(({ text }) => text),
      );
      assert.ok(world.entities.length > 0 && world.entities.every((entity) => entity.score('aj.id') === 2));
      assert.deepEqual(world.complaints, []);
    }
  });
}

// ---- Summoning and removing ----

test('a summoned rig has its parts, tags and hooks', () => {
  const { world, root, part, said, rig } = start(golem({ custom_rig_entity_tags: 'boss, "odd\\' }));
  assert.deepEqual(said(), ['seat summon', 'box summon', 'body summon', 'root summon']);
  assert.equal(world.entities.length, rig.entities);
  assert.deepEqual(root.passengers.map(nameOf), DISPLAYS);
  assert.deepEqual([...root.tags].sort(), [
    '"odd\\',
    'aj.global.entity',
    'aj.global.root',
    'boss',
    'demo.golem.entity',
    'demo.golem.root',
  ]);
  const tags = (name, ...endings) => {
    for (const ending of endings)
      assert.ok(part(name).tags.has(ending.replace('P', 'demo.golem')), `${name} lacks ${ending}`);
  };
  tags(
    'body',
    'P.entity',
    'P.node',
    'P.node.body',
    'P.bone',
    'P.bone.body',
    'P.display_node.body',
    'P.root.child.bone',
    'P.bone.body.tree.bone',
  );
  tags(
    'sword',
    'P.item_display.sword',
    'P.bone.arm.child.item_display',
    'aj.global.bone.body.decendant.item_display',
    'P.bone.body.tree',
  );
  tags('left_leg', 'P.bone.hips.child.bone', 'aj.global.bone');
  tags('box', 'P.interaction.box', 'aj.global.root.child.interaction');
  assert.ok(world.entities.every(({ tags }) => !tags.has('aj.new') && !tags.has('rigsmith.new')));
  for (const name of DISPLAYS)
    assert.deepEqual([part(name).position, part(name).rotation], [SPOT.position, SPOT.rotation]);
  assert.deepEqual(part('plinth').data.block_state, {
    Name: 'minecraft:furnace',
    Properties: { facing: 'east', lit: 'true' },
  });
  assert.deepEqual(
    [part('box').data, part('view').data],
    [
      { width: 1, height: 2, response: 0 },
      { teleport_duration: 2, OnGround: 1 },
    ],
  );
});

test('summon takes a variant, an animation and a frame, and fires no effects', () => {
  const { world, said, baked } = start(golem());
  said();
  const root = world.summonRig(ID, 'variant:"green",animation:"swing",frame:2,start_animation:true');
  assert.deepEqual(said(), ['seat summon', 'box summon', 'body summon', 'root summon']);
  near(world.partOf(root, 'arm').data.transformation, baked.swing.frames[2].arm);
  assert.deepEqual(world.partOf(root, 'arm').data.item.components['minecraft:custom_model_data'].strings, [
    'green',
    'shut',
  ]);
  world.tick();
  assert.deepEqual(said(), ['swung', 'twice']);
});

test('a bad argument summons nothing, and says why', () => {
  const { world } = start(golem());
  const count = world.entities.length;
  for (const args of ['variant:"red"', 'animation:""', 'animation:"walk",frame:7', 'animation:"walk",frame:-1'])
    world.summonRig(ID, args);
  assert.equal(world.entities.length, count);
  assert.equal(world.complaints.length, 4);
  assert.match(world.complaints[0], /no such variant\. It has default, green, blue/);
});

test('removal takes what rides the rig, spares players, and leaves no score behind', () => {
  const { world, root, call, part } = start(golem());
  const [player, parrot] = ['minecraft:player', 'minecraft:parrot'].map((type) => world.summon(type, [0, 0, 0]));
  for (const rider of [player, parrot]) rider.mount(part('seat'));
  call('animations/walk/play');
  call('remove/all', undefined);
  assert.deepEqual(world.entities, [player]);
  assert.ok([...world.objectives.values()].every((scores) => !scores.has(root)));
  world.summonRig(ID);
  world.runTag('rigsmith:remove/everything');
  assert.deepEqual(world.entities, [player]);
});

test("a standalone pack has Animated Java's function that removes everything, until it is exported without", async () => {
  const { world, project } = start(golem(), { standalone: true });
  const player = world.summon('minecraft:player', [0, 0, 0]);
  world.run('function animated_java:global/remove/everything');
  assert.deepEqual(world.entities, [player]);

  const out = folder();
  await writeExport(project.exportDatapack({ standalone: true }), out);
  const other = await writeExport(open(blueprint([bone('a')])).exportDatapack(), out);
  assert.deepEqual(other.removed, []);
  const { removed } = await writeExport(project.exportDatapack(), out);
  assert.deepEqual(removed, ['datapack/data/animated_java/function/global/remove/everything.mcfunction']);
  assert.deepEqual(fs.readdirSync(path.join(out, 'datapack/data')).includes('animated_java'), false);
});

test('a keyframe may remove its own rig, by the name that it had before 1.10', () => {
  const effects = [key('commands', 0.05, [{ commands: 'function animated_java:puff/remove/this' }])];
  const settings = { version: '1.6.5', blueprint_settings: { export_namespace: 'puff' } };
  const { world, root, project, tick } = start(blueprint([bone('a')], [animation('go', 1, { effects })], settings));
  assert.ok(root.tags.has('aj.puff.root'));
  world.run('function animated_java:puff/animations/go/tween {duration:0,to_frame:0}', { self: root });
  tick(3);
  assert.deepEqual(world.entities, []);
  assert.ok([...world.objectives.values()].every((scores) => !scores.has(root)));
  const player = project.simulate();
  player.do('go/play');
  player.step(3);
  assert.equal(player.rigState().removed, true);
});

// ---- Locators, interactions and cameras ----

test('a command reaches each kind of part, whatever its text', () => {
  const { world, root, call, part, baked } = start(golem());
  call('animations/dance/set_frame {frame:17}');
  const text = String.raw`it's "a" \ $(name) %s`;
  const reach = (path, name, self) => {
    world.said = [];
    call(`${path} {${name ? `name:"${name}",` : ''}command:${JSON.stringify(`say ${text}`)}}`, self);
    assert.ok(world.said.every((message) => message.text === text));
    return world.said;
  };
  const place = (name) => placeOf(root, baked.dance.frames[17][name]);
  for (const name of ['arm', 'seat', 'view']) assert.equal(reach('as_node', name)[0].self, part(name));
  for (const [path, name, self] of [
    ['at_locator', 'hand', root],
    ['as_at_locator', 'seat', part('seat')],
    ['as_camera', 'view', part('view')],
    ['at_interaction', 'box', root],
    ['as_at_all_interactions', 'box', part('box')],
  ]) {
    const [message, ...others] = reach(path, name);
    assert.deepEqual([message.self === self, others], [true, []], path);
    near(message.position, place(name), 1e-3);
  }
  near(
    reach('at_all_locators').flatMap(({ position }) => position),
    [...place('hand'), ...place('seat')],
    1e-3,
  );
  assert.deepEqual(
    reach('as_all_locators').map(({ self }) => nameOf(self)),
    ['seat'],
  );
  assert.equal(reach('as_root', '', part('box'))[0].self, root);
  assert.deepEqual(world.complaints, []);
  assert.deepEqual([reach('at_locator', 'foot'), reach('as_locator', 'hand')], [[], []]);
  assert.equal(world.complaints.length, 2);
  assert.ok(world.entities.every(({ tags }) => !tags.has('rigsmith.probe')));
});

test("a locator's keyframe runs where its frame has it", () => {
  const { world, root, call, tick, baked } = start(golem());
  call('animations/dance/play');
  tick(9);
  near(world.said.at(-1).position, placeOf(root, baked.dance.frames[8].hand), 1e-3);
});

test('a click runs its function once, as the interaction, every time', () => {
  const { world, part, said } = start(golem());
  const player = world.summon('minecraft:player', SPOT.position);
  said();
  for (const record of ['interaction', 'attack', 'interaction']) world.click(player, part('box'), record);
  assert.ok(world.said.every(({ self }) => self === part('box')));
  assert.deepEqual(said(), ['box interact', 'box attack', 'box interact']);
});

test('the player who clicks has aj.interacting_player while the function runs', () => {
  const commands = 'execute as @e[tag=aj.interacting_player] run say me';
  const config = { on_interact_function: commands, on_attack_function: commands };
  const { world, part } = start(blueprint([element('box', 'animated_java:interaction', { config })]));
  const players = [0, 1].map(() => world.summon('minecraft:player', SPOT.position));
  world.click(players[1], part('box'), 'interaction');
  world.click(players[0], part('box'), 'attack');
  assert.deepEqual(
    world.said.map(({ self }) => players.indexOf(self)),
    [1, 0],
  );
  assert.deepEqual([...players[0].tags, ...players[1].tags], []);
});

test('a camera and a display that does not ride change OnGround once in each tick that turns them', () => {
  const pan = animation('pan', 1, { view: [key('rotation', 0, [0, 0, 0]), key('rotation', 1, [0, 5, 0])] });
  const settings = { blueprint_settings: { use_entity_stacking: false } };
  const { root, call, part, tick } = start(blueprint([bone('a'), element('view', 'camera')], [pan], settings));
  const changesIn = (act) => {
    const grounded = () => ['view', 'a'].map((name) => Boolean(part(name).data.OnGround));
    const before = grounded();
    act();
    tick();
    return grounded().map((now, i) => now !== before[i]);
  };
  tick();
  const turn = () => root.teleport(root.position, [root.rotation[0] + 0.5, 0]);
  const wait = () => {};
  assert.deepEqual([wait, turn, () => call('animations/pan/play'), wait, turn].map(changesIn), [
    [false, false],
    [true, true],
    [true, false],
    [true, false],
    [true, true],
  ]);
});

test('a new rig does not take in the parts of a summon that was cut short elsewhere', () => {
  const { world } = start(blueprint([bone('a')]));
  const stray = world.summon('minecraft:item_display', [500, 0, 0]);
  stray.tags.add('rigsmith.new');
  assert.equal(world.summonRig('aj:my_blueprint').passengers.length, 1);
  assert.deepEqual(stray.position, [500, 0, 0]);
});

test('parts follow the root, a mob is held in place, and without that setting `move` does it', () => {
  const following = start(golem());
  following.root.teleport(SPOT.position, [41, 10]);
  following.part('seat').teleport([0, 0, 0], [0, 0]);
  following.tick();
  assert.deepEqual(following.part('head').rotation, [41, 10]);
  near(following.part('seat').position, placeOf(following.root, following.baked.chime.frames[0].seat), 1e-3);

  const { world, root, part, tick } = start(golem({ auto_update_rig_orientation: false }));
  root.teleport([9, 9, 9], [0, 0]);
  tick();
  assert.deepEqual(world.touches, []);
  world.run(`function ${ID}/move`, { self: root, position: [1, 2, 3], rotation: [90, 0] });
  assert.deepEqual(
    [part('box').position, part('head').rotation],
    [
      [1, 2, 3],
      [90, 0],
    ],
  );
});

// ---- What it costs ----

const crowd = (count, ...more) =>
  blueprint(
    [...Array.from({ length: count }, (_, i) => bone(`b${i}`)), ...more],
    [animation('one', 1, { b1: [key('position', 0, [0, 0, 0]), key('position', 1, [0, 20, 0])] }, { loop: 'loop' })],
  );

test('an idle rig touches no entity, and runs as few commands with 200 nodes as with 2', () => {
  const placed = [element('view', 'camera'), element('box', 'animated_java:interaction'), element('hand', 'locator')];
  const counts = [crowd(2), crowd(200), crowd(200, ...placed)].map((json) => {
    const { world, tick, rig } = start(json);
    tick();
    assert.deepEqual(world.touches, []);
    assert.equal(world.commands, rig.idleCommands);
    return world.commands;
  });
  assert.deepEqual(counts, [5, 5, 5]);
});

test('a frame writes only the nodes that moved, and a seek writes each node once', () => {
  const { world, call, tick } = start(crowd(50));
  call('animations/one/play');
  tick(3);
  tick();
  assert.deepEqual(
    world.touches.map(({ entity }) => nameOf(entity)),
    ['b1'],
  );
  world.touches = [];
  call('animations/one/set_frame {frame:19}');
  assert.equal(world.touches.length, 50);
});

test('seeking gives the full pose of every frame, from any other', () => {
  const { call, part, baked } = start(golem());
  for (const [frame, matrices] of baked.dance.frames.entries()) {
    call(frame % 2 ? 'animations/swing/set_frame {frame:5}' : 'animations/dance/set_frame {frame:140}');
    call(`animations/dance/${frame % 3 ? 'set' : 'apply'}_frame {frame:${frame}}`);
    for (const name of DISPLAYS) near(part(name).data.transformation, matrices[name], 2e-4);
  }
});

test('the commands that the report gives are close above those that run', () => {
  const { rig, call, tick, world } = start(golem());
  world.run('scoreboard players set #flag aj.i 1');
  tick();
  assert.equal(world.commands, rig.idleCommands);
  for (const { name, frames, mostCommands, averageCommands } of rig.animations.slice(0, 5)) {
    const ticks = name === 'walk' ? frames - 1 : frames;
    call(`animations/${name}/play_exclusive`);
    const counts = Array.from({ length: ticks }, () => {
      world.said = [];
      tick();
      return world.commands - world.said.length;
    });
    const [most, average] = [Math.max(...counts), counts.reduce((a, b) => a + b) / ticks];
    assert.ok(most <= mostCommands && mostCommands < most * 1.4, `${name}: ${most} ran, ${mostCommands} reported`);
    assert.ok(
      average <= averageCommands && averageCommands < average * 1.4,
      `${name}: ${average} ran, ${averageCommands} reported`,
    );
  }
});

test('no command passes the length limit, however many nodes a frame has', () => {
  const names = Array.from({ length: 2100 }, (_, i) => `${'n'.repeat(200)}${i}`);
  const { files } = open(
    blueprint(
      names.map((name) => bone(name)),
      [animation('a', 0.05)],
    ),
  ).exportDatapack();
  const texts = files
    .filter(({ path }) => path.endsWith('.mcfunction'))
    .map(({ data }) => new TextDecoder().decode(data));
  assert.ok(texts.some((text) => text.length > 2_000_000));
  assert.ok(texts.every((text) => text.split('\n').every((line) => line.length < 40_000)));
});

// ---- Faults that users have met in other exporters ----

test('the children of a stepped bone snap with it, and others blend', () => {
  const { world, call, tick } = start(golem({ interpolation_duration: 2 }));
  call('animations/swing/play');
  call('animations/walk/play');
  tick(2);
  tick();
  const writes = Object.fromEntries(
    posed(world).map(({ entity, start, duration }) => [nameOf(entity), [start, duration]]),
  );
  assert.deepEqual(writes, { left_leg: [0, 2], arm: [-1, 0], sword: [-1, 0] });
});

test('a tween blends for its duration, and the animation moves on the tick after', () => {
  const { world, call, tick, part, baked } = start(golem());
  world.touches = [];
  call('animations/dance/tween {duration:4,to_frame:10}');
  assert.deepEqual(
    posed(world).map(({ start, duration }) => [start, duration]),
    DISPLAYS.map(() => [0, 4]),
  );
  tick(3);
  assert.deepEqual(
    world.touches.filter(({ entity }) => DISPLAYS.includes(nameOf(entity))),
    [],
  );
  tick(2);
  near(part('body').data.transformation, baked.dance.frames[11].body);
  assert.ok(DISPLAYS.every((name) => part(name).data.interpolation_duration === 1));
});

test('tween_paused stays on its frame, and fires nothing', () => {
  const { root, call, tick, part, baked, said } = start(golem());
  said();
  call('animations/swing/tween_paused {duration:3,to_frame:2}');
  tick(6);
  near(part('arm').data.transformation, baked.swing.frames[2].arm);
  assert.deepEqual([said(), root.tags.has('demo.golem.animation.swing.playing')], [[], false]);
});

test('a keyframe that switches animations on the last frame is not undone by the end of its own', () => {
  const { world, call, tick, part, baked } = start(golem());
  call('animations/rise/play');
  tick(4);
  near(part('left_leg').data.transformation, baked.walk.frames[2].left_leg);
  assert.equal(posed(world).findLast(({ entity }) => entity === part('left_leg')).duration, 3);
  tick(3);
  near(part('left_leg').data.transformation, baked.walk.frames[3].left_leg);
  call('animations/flip/play_exclusive');
  tick(4);
  near(part('body').data.transformation, baked.aim.frames[0].body);
});

test('an animation of effects alone leaves the pose as it is', () => {
  const { world, call, tick, said } = start(golem());
  call('animations/dance/set_frame {frame:30}');
  said();
  world.touches = [];
  call('animations/chime/play');
  assert.deepEqual(posed(world), []);
  tick(4);
  assert.deepEqual([posed(world), said()], [[], ['ding']]);
});

test('IK reaches the game', () => {
  const limb = bone(
    'upper',
    { origin: [0, 16, 0] },
    bone('lower', { origin: [0, 8, 0] }, element('tip', 'locator', { position: [0, 0, 0] })),
  );
  const goal = element('goal', 'null_object', { position: [0, 0, 0], ik_target: 'tip' });
  const reach = animation('reach', 0.1, { goal: [key('position', 0, [0, 6, 6])] });
  const { world, root, call } = start(blueprint([limb, goal], [reach]));
  call('animations/reach/play');
  call('at_locator {name:"tip",command:"say here"}');
  near(world.said[0].position, stepFrom(root, [0, 6 / 16, -6 / 16]), 0.01);
});

test('rigs of several blueprints share a pack and one count of ids, and aj.transforms_only silences effects', () => {
  const files = sources({
    'a.ajblueprint': golem(),
    'b.ajblueprint': { ...crowd(2), blueprint_settings: { blueprint_id: 'demo:props/b' } },
  });
  const world = new World(engine.open(files).exportDatapack().files);
  world.run('scoreboard players set aj.last_id aj.id 41');
  const [a, b] = [world.summonRig(ID), world.summonRig('demo:props/b', 'animation:"one",start_animation:true')];
  assert.deepEqual([a.score('aj.id'), b.score('aj.id'), b.tags.has('demo.props.b.root')], [42, 43, true]);
  a.tags.add('aj.transforms_only');
  world.run(`function ${ID}/animations/walk/play`, { self: a });
  world.said = [];
  for (let i = 0; i < 8; i++) world.tick();
  assert.deepEqual([a.score('aj.walk.frame'), b.score('aj.one.frame'), world.said], [2, 8, []]);
});

// ---- The author's commands ----

test('blocks, comments and continued lines run as they read', () => {
  const commands = [
    '# say no\n###\nsay no\n###',
    'say a \\\n   b',
    'execute on passengers run {\n  say <id> 100%\n  block inner {\n    return run {\n say deep\n}\n    say no\n  }\n}',
    'data modify storage demo:s it set value {word:"given"}\r\nblock { with storage demo:s it\r\n$say $(word)\r\n}',
    '/say last\\',
  ];
  const { said } = start(
    blueprint([bone('a')], [], { blueprint_settings: { on_summon_function: commands.join('\n') } }),
  );
  assert.deepEqual(said(), ['a b', '<id> 100%', 'deep', 'given', 'last']);
});

test('the text of a text display arrives whole in both forms of SNBT', () => {
  const text = `{text:'it\\'s "\\\\" \\n\\u00e9\\ud83d\\udc11 $(x)', bold:1b, color:red, shadow_color:-16777215}`;
  const wanted = { text: `it's "\\" \né🐑 $(x)`, bold: true, color: 'red', shadow_color: -16777215 };
  const json = blueprint([element('sign', 'animated_java:text_display', { text, backgroundColor: '#102030f0' })]);
  const [old, modern] = ['1.21.4', '1.21.5'].map((minecraft) => start(json, { minecraft }).part('sign').data);
  assert.deepEqual([JSON.parse(old.text), modern.text], [wanted, { ...wanted, bold: 1 }]);
  assert.equal(modern.background, 0xf0102030 | 0);
});

test('a colour without a sign keeps its bits, and any other number that fits no int its digits', () => {
  const sign = (text) => blueprint([element('sign', 'animated_java:text_display', { text })]);
  const { data } = start(sign('{text:007,shadow_color:4278190081}')).part('sign');
  assert.deepEqual(data.text, { text: '007', shadow_color: 0xff000001 | 0 });
  const large = start(sign('{translate:a,with:[3000000000,1700000000000L],hover_event:{uuid:[I;1,2,3,-4]}}'));
  assert.deepEqual(large.part('sign').data.text, {
    translate: 'a',
    with: ['3000000000', '1700000000000'],
    hover_event: { uuid: [1, 2, 3, -4] },
  });
});

test('an old blueprint that names no namespace has the tags of the default one', () => {
  const { world, root } = start(blueprint([bone('a')], [], { version: '1.8.1' }));
  assert.ok(root.tags.has('aj.blueprint.root'));
  world.run('execute as @e[tag=aj.blueprint.root] run function animated_java:blueprint/remove/this');
  assert.deepEqual(world.entities, []);
});

test("a project's name cannot give it the tags that every rig has", () => {
  const project = engine.open(sources({ 'global.bbmodel': bbmodel([bone('a')]) }));
  assert.throws(
    () => project.exportDatapack(),
    ({ diagnostics }) => rulesOf(diagnostics).join() === 'rig/bad-id',
  );
  assert.equal(project.exportDatapack({ id: 'map:global' }).report.rigs[0].id, 'map:global');
});

test('a locator that is no entity gives a rig nothing to show', () => {
  const found = (config) =>
    rulesOf(open(blueprint([element('a', 'locator', { config })])).exportDatapack().diagnostics);
  assert.deepEqual([found({}), found({ use_entity: true, entity_type: 'pig' })], [['datapack/empty-rig'], []]);
});

test('the stand-in refuses what it does not know', () => {
  const { world } = start(crowd(2));
  for (const command of [
    'setblock ~ ~ ~ air',
    'kill @e[name=x]',
    'function demo:none',
    'tag @s add a b',
    'scoreboard players get #a none',
  ]) {
    assert.throws(() => world.run(command), assert.AssertionError, command);
  }
});
