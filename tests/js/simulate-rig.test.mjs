// The rig player by itself. datapack-play.test.mjs holds it beside the exported pack.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CONDITION, golem } from './game/golem.mjs';
import { engine, folder, near, rigsmith, sources } from './helpers.mjs';
import { animation, blueprint, bone, element, key, open } from './rigs.mjs';

/** `steps` are such as "walk/play@1". */
function play(json, ticks, ...steps) {
  const simulation = open(json).simulate();
  simulation.run(
    ticks,
    steps.map((step) => ({ tick: Number(step.split('@').at(-1)), do: [step.replace(/@\d+$/, '')] })),
  );
  return simulation;
}

const listed = (simulation, kind, field = 'text') =>
  simulation
    .events()
    .filter((event) => event.kind === kind)
    .map((event) => `${event.tick}:${event[field]}`)
    .join(' ');

const say = (frame, text, more) => key('function', frame / 20, [{ function: text, ...more }]);
const RISE = [key('position', 0, [0, 0, 0]), key('position', 0.15, [0, 3, 0])];
const short = (more, effects = [say(3, 'say end')]) =>
  blueprint([bone('a')], [animation('go', 0.15, { a: RISE, effects }, more)]);

for (const [name, more, steps, frames, commands, height] of [
  ['once snaps back', {}, ['go/play@1'], '1:0 2:1 3:2 4:3', '4:say end', 0],
  [
    'hold stays, and resume fires its end again',
    { loop: 'hold' },
    ['go/play@1', 'go/resume@7'],
    '1:0 2:1 3:2 4:3 7:3',
    '4:say end 7:say end',
    3,
  ],
  [
    'a loop fires its last frame without showing it',
    { loop: 'loop' },
    ['go/play@3'],
    '3:0 4:1 5:2 6:0 7:1 8:2',
    '6:say end',
    2,
  ],
  [
    'a loop waits for its delay',
    { loop: 'loop', loop_delay: '3' },
    ['go/play@1'],
    '1:0 2:1 3:2 4:3 7:0 8:1',
    '4:say end',
    1,
  ],
  ['pause and resume', { loop: 'hold' }, ['go/play@1', 'go/pause@3', 'go/resume@8'], '1:0 2:1 8:2', '', 2],
  ['stop shows frame 0', { loop: 'hold' }, ['go/play@1', 'animations/go/stop@4'], '1:0 2:1 3:2', '', 0],
  ['set_frame fires nothing', {}, ['go/set_frame frame=3@1'], '', '', 3],
  ['apply_frame does', {}, ['go/apply_frame frame=3@2'], '2:3', '2:say end', 3],
  [
    'next_frame starts over at 1',
    {},
    ['go/set_frame frame=3@1', 'go/next_frame@2', 'go/next_frame@5'],
    '2:3 5:1',
    '2:say end',
    1,
  ],
  ['a tween waits', { loop: 'hold' }, ['go/tween to_frame=2 duration=4@1'], '4:2 5:3', '5:say end', 3],
  ['tween_paused stays', {}, ['go/tween_paused duration=2 to_frame=3@1'], '', '', 3],
  [
    'play cancels the pause of a tween, but not its wait',
    { loop: 'hold' },
    ['go/tween_paused duration=7 to_frame=3@1', 'go/play@2'],
    '7:0 8:1',
    '',
    1,
  ],
  ['the default pose', { loop: 'hold' }, ['go/set_frame frame=2@1', 'set_default_pose@2'], '', '', 0],
  ['a rig that is removed does nothing', { loop: 'loop' }, ['go/play@1', 'remove/this@2', 'go/play@3'], '1:0', '', 0],
  [
    'summon starts an animation at a frame',
    { loop: 'hold' },
    ['summon animation=go frame=2 start_animation=true@1'],
    '1:2 2:3',
    '2:say end',
    3,
  ],
]) {
  test(name, () => {
    const simulation = play(short(more), 8, ...steps);
    assert.deepEqual([listed(simulation, 'frame', 'frame'), listed(simulation, 'command')], [frames, commands]);
    near(simulation.trace().pose.a.position, [0, height, 0]);
  });
}

test('a second animation does not shorten a tween', () => {
  const simulation = play(golem(), 4, 'aim/tween duration=4 to_frame=1@1', 'chime/resume@1');
  assert.equal(listed(simulation, 'frame', 'animation'), '4:aim 4:chime');
});

test("a frame's effects come in order, and a condition is an input", () => {
  const simulation = open(golem()).simulate({ instances: 2 });
  assert.deepEqual(
    simulation.inputs.map(({ name }) => name),
    [CONDITION],
  );
  simulation.set({ [CONDITION]: true }, 1);
  simulation.do('swing/apply_frame frame=2');
  const of = (instance) =>
    simulation
      .events()
      .filter((event) => event.instance === instance)
      .map(({ kind, text = '' }) => `${kind} ${text}`);
  const always = ['texture_slot eyes/shut', 'command say swung', 'command say twice'];
  assert.deepEqual(of(0), ['frame ', `skipped ${CONDITION}`, ...always]);
  assert.deepEqual(of(1), [
    'frame ',
    'variant green',
    'variant blue',
    'command say arm glows',
    'command say now blue',
    ...always,
  ]);
  const { arm, head } = simulation.rigState(1).nodes;
  assert.deepEqual(
    [arm.textures.coat, arm.config, head.textures.coat, head.config],
    ['blue', 'blue', 'green', 'default'],
  );
  const { matrix: _, ...shown } = simulation.rigState(0).nodes.arm;
  assert.deepEqual(shown, {
    snaps: true,
    animation: 'swing',
    frame: 2,
    config: 'default',
    textures: { coat: 'red', eyes: 'shut' },
  });
});

test("a locator's keyframe repeats until its next one", () => {
  const events = play(golem(), 10, 'swing/play@1')
    .events()
    .filter(({ node }) => node === 'hand');
  assert.deepEqual(
    events.map(({ frame, kind }) => `${frame} ${kind}`),
    ['1 command', '3 command', '5 command', '7 skipped'],
  );
});

test('two animations that write the same nodes are told of once, and two that share none are not', () => {
  const clash = play(golem(), 30, 'walk/play@1', 'dance/play@3');
  assert.equal(listed(clash, 'conflict'), '3:walk and dance both write left_leg, right_leg, sign');
  assert.match(clash.trace().notices[0].message, /^walk and dance both write/);
  const apart = play(golem(), 4, 'walk/play@1', 'swing/play@1', 'chime/play@1');
  assert.equal(listed(apart, 'conflict'), '');
  const { pose } = apart.trace();
  assert.deepEqual(
    [pose.left_leg.rotation, pose.arm.rotation],
    [
      [4, 3, 2],
      [6, 7, 4],
    ],
  );
});

test('commands for parts, and clicks', () => {
  const simulation = play(
    golem(),
    1,
    'at_all_locators command=say a @s@1',
    'as_node name=arm command=say b@1',
    'attack name=box@1',
  );
  assert.deepEqual(
    simulation.events().map(({ node, text }) => `${node} ${text}`),
    ['hand say a @s', 'seat say a @s', 'arm say b', 'box say box attack'],
  );
});

test('a keyframe that calls itself is an error, and no hang', () => {
  const again = 'function aj:my_blueprint/animations/go/apply_frame {frame: 1}';
  assert.match(
    listed(play(short({}, [say(1, `${again}\n${again}`)]), 3, 'go/play@1'), 'error'),
    /^2:These commands call one another[^:]*$/,
  );
});

test('a wrong step or input is answered with what was meant', () => {
  const simulation = open(golem()).simulate();
  for (const [step, message] of [
    ['wlak/play', /no animation "wlak".*"walk"/],
    ['walk/paly', /no function "paly".*"play"/],
    ['walk/tween duration=2', /to_frame=N is missing/],
    ['walk/tween duraton=2 to_frame=0', /no argument "duraton".*"duration"/],
    ['walk/set_frame frame=1.5', /whole number/],
    ['variants/teal/apply', /It has default, green, blue/],
    ['texture_slots/eyes/shot', /"shut"/],
    ['as_locator name=hand command=say a', /has no entity/],
    ['interact name=arm', /is no interaction/],
    ['summon animation=walk frame=7', /no frame 7/],
  ]) {
    assert.throws(() => simulation.do(step), message);
  }
  assert.throws(() => simulation.set({ 'if score #flag aj.i matches 2': 1 }), /Did you mean/);
});

test('rigs that share an id go by their paths', () => {
  const project = engine.open(
    sources({ 'a.ajblueprint': short(), 'b.ajblueprint': short(), 'c.ajblueprint': golem() }),
  );
  assert.deepEqual(
    project.playables().map(({ entity }) => entity),
    ['a.ajblueprint', 'b.ajblueprint', 'demo:golem'],
  );
});

test('the commands simulate and test take a rig, and a condition with = and @ in it', () => {
  const condition = 'if entity @s[tag=angry]';
  const scenario = (count) => ({
    version: 1,
    packs: ['a.ajblueprint'],
    ticks: 5,
    steps: [{ tick: 1, set: { [condition]: 1 }, do: ['go/play'] }],
    expect: [{ tick: 3, kind: 'command', text: 'say grr', count }],
  });
  const cwd = folder({
    'a.ajblueprint': short({}, [say(2, 'say grr', { execute_condition: condition })]),
    'a.scenario.json': scenario(1),
    'b.scenario.json': scenario(0),
  });
  const { stdout } = rigsmith(cwd, [
    'simulate',
    'a.ajblueprint',
    '--ticks',
    '5',
    '--do',
    'go/play@1',
    '--set',
    `${condition}=1@2`,
  ]);
  assert.match(stdout, /frame +go 0 to 3, one a tick\b.*command +say grr/s);
  assert.deepEqual(
    ['a', 'b'].map((name) => rigsmith(cwd, ['test', `${name}.scenario.json`]).status),
    [0, 1],
  );
});

test("a node's matrix is its place in the model, whatever its size, and an excluded one stays at rest", () => {
  const wide = element('wide', 'cube', { from: [0, 0, 0], to: [96, 1, 1], faces: { up: { texture: 0 } } });
  const nodes = [bone('a', { origin: [1, 2, 3], rotation: [0, 90, 0] }, wide, bone('b', { origin: [1, 6, 3] }))];
  const rig = blueprint(nodes, [animation('go', 0.15, { a: RISE }, { excluded_nodes: [{ value: 'b' }] })]);
  const { a, b } = play(rig, 3, 'go/play@1').rigState().nodes;
  assert.deepEqual([a.frame, a.snaps], [2, false]);
  near(a.matrix, [0, 0, 1, 1, 0, 1, 0, 4, -1, 0, 0, 3, 0, 0, 0, 1]);
  near(b.matrix, [0, 0, 1, 1, 0, 1, 0, 6, -1, 0, 0, 3, 0, 0, 0, 1]);
});

test('Molang takes its inputs before the first tick, as in the bake, and not later', () => {
  const lift = [key('position', 0, [0, "v.lift * (q.get_name == 'tall' ? 2 : 1)", 0])];
  const json = blueprint([bone('a')], [animation('go', 1, { a: lift })], {
    animation_variable_placeholders: 'v.lift = 1',
  });
  const heightsWith = (...settings) => {
    const project = open(json);
    const simulation = project.simulate({ instances: 2 });
    project.dispose();
    for (const inputs of settings) simulation.set(inputs);
    simulation.do('go/play');
    simulation.step();
    assert.throws(() => simulation.set({ 'v.lift': 9 }), /cannot change while a rig plays/);
    assert.throws(() => simulation.set({ 'v.other': 9 }), /No keyframe/);
    return [simulation.pose(0)[1], simulation.pose(1)[1]];
  };
  assert.deepEqual(heightsWith(), [1, 1]);
  assert.deepEqual(heightsWith({ 'variable.lift': 3, 'q.get_name': 'tall' }), [6, 6]);
  assert.deepEqual(heightsWith({ 'v.lift': 3 }, { 'v.lift': 5 }), [5, 5]);
});
