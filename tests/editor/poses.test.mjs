// Compares baked frames with the poses that Blockbench itself shows.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, describe, test } from 'node:test';
import { goalOnPivots, overhead, spineAndArm } from '../js/chains.mjs';
import { animation, bbmodel, bone, element, group, key, open, placeOf } from '../js/rigs.mjs';
import { Editor, skip } from './editor.mjs';

const CORPUS = process.env.RIGSMITH_CORPUS;
const editor = new Editor();

/** For each animation and frame: the matrix of each group, locator and null object, by uuid, as a display entity would get it. */
async function posesInEditor(text) {
  Codecs.project.load(JSON.parse(text), { path: '', no_file: true });
  Modes.options.animate.select();
  // The placeholders take effect once their panel has been updated.
  await Vue.nextTick();
  const sizeOf = (node) => {
    const box = new THREE.Box3().expandByPoint(new THREE.Vector3(...node.origin));
    for (const cube of node.children?.filter((child) => child instanceof Cube) ?? []) {
      box.expandByPoint(new THREE.Vector3(...cube.from).subScalar(cube.inflate));
      box.expandByPoint(new THREE.Vector3(...cube.to).addScalar(cube.inflate));
    }
    return Math.max(24, ...box.getSize(new THREE.Vector3()).toArray()) / 24;
  };
  const nodes = [...Group.all, ...Locator.all, ...NullObject.all].map((node) => ({ node, size: sizeOf(node) }));
  const matrixOf = ({ node, size }) =>
    Array.from({ length: 12 }, (_, i) => {
      const [row, column] = [Math.floor(i / 4), i % 4];
      return node.mesh.matrixWorld.elements[column * 4 + row] * (row === 1 ? 1 : -1) * (column === 3 ? 1 / 16 : size);
    });
  const poses = Blockbench.Animation.all.map((clip) => {
    const frames = Math.max(Math.floor(clip.length * 20 + 1e-9), 1) + 1;
    clip.select();
    return Array.from({ length: frames }, (_, frame) => {
      Timeline.time = frame / 20;
      Animator.preview();
      // What IK remembers of the frame before is gone once the editor has drawn this one again.
      if (NullObject.all.length > 0) Animator.preview();
      return Object.fromEntries(nodes.map((entry) => [entry.node.uuid, matrixOf(entry)]));
    });
  });
  return JSON.stringify(poses);
}

const uuidAt = (index) => `00000000-0000-4000-8000-${String(index).padStart(12, '0')}`;

/** Blockbench knows a node only by a real uuid, and its name in function paths must not collide. */
function withUuids(rig) {
  const uuids = new Map();
  const named = [...rig.elements, ...(rig.groups ?? [])];
  const visit = (entries) => {
    for (const entry of entries.filter((item) => typeof item === 'object')) {
      if (!rig.groups) named.push(entry);
      visit(entry.children ?? []);
    }
  };
  visit(rig.outliner);
  for (const [index, node] of named.entries()) {
    node.name = uuidAt(index);
    uuids.set(node.uuid, uuidAt(index));
  }
  const swap = (name, value) => {
    if (name === 'animators')
      return Object.fromEntries(Object.entries(value).map(([id, keys]) => [uuids.get(id) ?? id, keys]));
    return typeof value === 'string' && name !== 'name' && name !== 'type' ? (uuids.get(value) ?? value) : value;
  };
  return JSON.parse(JSON.stringify(rig), swap);
}

const BLANK_FACES = Object.fromEntries(
  ['north', 'east', 'south', 'west', 'up', 'down'].map((face) => [face, { texture: null }]),
);

/** Without Animated Java, Blockbench has none of its nodes, and reads a blueprint as a generic model. */
function asProject(rig) {
  const elements = rig.elements
    .filter(({ type }) => !type.startsWith('animated_java:'))
    .map((item) => (item.faces ? { ...item, faces: { ...BLANK_FACES, ...item.faces } } : item));
  if (!rig.meta.format) return JSON.stringify({ ...rig, elements });
  const [major, minor] = rig.meta.format_version.split('.').map(Number);
  const meta = { model_format: 'free', format_version: major > 1 || minor >= 10 ? '5.0' : '4.10' };
  return JSON.stringify({ ...rig, elements, meta }, (name, value) => name !== 'quaternion_interpolation' && value);
}

/** Version 4 has the groups in its outliner. Both sides then read the same keyframes in the old signs. */
function inLayoutOf4({ groups = [], ...rig }) {
  const inline = (entry) =>
    entry.children
      ? { ...groups.find(({ uuid }) => uuid === entry.uuid), ...entry, children: entry.children.map(inline) }
      : entry;
  const meta = rig.meta.format ? rig.meta : { ...rig.meta, format_version: '4.10' };
  return { ...rig, meta, outliner: rig.outliner.map(inline) };
}

/** Each matrix that both have: `{ where, ours, theirs }`. */
async function pairsOf(given) {
  const rig = editor.version === 4 ? inLayoutOf4(withUuids(given)) : withUuids(given);
  const poses = JSON.parse(await editor.page.evaluate(posesInEditor, asProject(rig)));
  await editor.closeProjects();
  return Object.entries(open(rig).bake().animations).flatMap(([name, { frames }], index) => {
    assert.equal(frames.length, poses[index].length, name);
    return frames.flatMap((nodes, frame) =>
      Object.entries(nodes).flatMap(([node, ours]) => {
        const theirs = poses[index][frame][node.replaceAll('_', '-')];
        return theirs ? [{ where: `${name}, frame ${frame}, ${node}`, ours, theirs }] : [];
      }),
    );
  });
}

const largestCell = ({ ours, theirs }) => Math.max(...theirs.map((value, i) => Math.abs(value - ours[i])));

function agree(t, what, pairs, tolerance, differenceOf = largestCell) {
  assert.ok(pairs.length > 0);
  const worst = pairs.reduce((a, b) => (differenceOf(b) <= differenceOf(a) ? a : b));
  t.diagnostic(`${pairs.length} matrices, largest difference ${what}: ${differenceOf(worst).toPrecision(2)}`);
  assert.ok(differenceOf(worst) <= tolerance, `${worst.where}: baked ${worst.ours}, shown ${worst.theirs}`);
}

async function agreeInIk(t, rig) {
  const pairs = await pairsOf(rig);
  const apart = ({ ours, theirs }) => Math.hypot(...placeOf(ours).map((at, axis) => at - placeOf(theirs)[axis]));
  agree(t, 'in a pivot, in pixels', pairs, 0.01, apart);
  agree(t, 'in a cell', pairs, 0.002);
}

/** The same numbers on every run, from -1 to 1. */
function randomNumbers(seed) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return Math.round((state / 2147483647) * 2000) / 1000 - 1;
  };
}

const arm = () => [
  bone(
    'upper',
    { origin: [2, 12, -1], rotation: [10, -25, 40] },
    bone(
      'lower',
      { origin: [8, 12, 3], rotation: [0, 30, 0] },
      bone('hand', { origin: [14, 9, 3] }, element('tip', 'locator', { position: [16, 9, 4], rotation: [5, 10, 15] })),
    ),
  ),
];

/** Random keys on every channel of the arm, on ticks and between them. */
function randomAnimation(seed, interpolations, flags = {}) {
  const random = randomNumbers(seed);
  const vector = (middle, range) => [0, 1, 2].map(() => middle + range * random());
  const curve = (channel, middle, range) => {
    const styles = Array.from(
      { length: 6 },
      () => interpolations[Math.floor((random() + 1) * 499) % interpolations.length],
    );
    return styles.map((interpolation, i) => {
      // After a key with two values, Blockbench's Catmull-Rom plays the wrong segment.
      const may = i === 0 ? seed % 3 !== 1 : interpolation !== 'catmullrom' && styles[i + 1] !== 'catmullrom';
      const points = Array.from({ length: may && random() > 0.3 ? 2 : 1 }, () => vector(middle, range));
      const handles = interpolation === 'bezier' && {
        bezier_left_time: vector(-0.12, 0.08),
        bezier_left_value: vector(0, range / 2),
        bezier_right_time: vector(0.12, 0.08),
        bezier_right_value: vector(0, range / 2),
      };
      return key(channel, 0.1 + i * 0.3 + (random() > 0 ? 1 / 24 : 0), points, { interpolation, ...handles });
    });
  };
  const animator = (name) => [
    name,
    {
      type: 'bone',
      keyframes: [...curve('position', 0, 6), ...curve('rotation', 0, 170), ...curve('scale', 1, 0.3)],
      ...flags[name],
    },
  ];
  return animation(`random${seed}`, 2, Object.fromEntries(['upper', 'lower', 'hand'].map(animator)), {
    loop: ['once', 'loop', 'hold'][seed % 3],
  });
}

const SEEDS = [1001, 1002, 1003, 1004, 1005, 1006];
const ALL = ['linear', 'step', 'catmullrom', 'bezier'];

describe("Blockbench's own poses", { skip }, () => {
  before(() => editor.start());
  after(() => editor.stop());

  const QUATERNIONS = { quaternion_interpolation: true };
  const GLOBAL = { rotation_global: true };
  for (const [name, interpolations, flags, version] of [
    ['linear and step keys, with one value or two', ['linear', 'step']],
    ['Catmull-Rom', ['catmullrom', 'catmullrom', 'linear']],
    ['Bezier', ['bezier']],
    ['all four together', ALL],
    ['all four in the old signs', ALL, {}, '4.10'],
    ['quaternions', ALL, { upper: QUATERNIONS, lower: QUATERNIONS }],
    ['global rotation', ['linear', 'catmullrom'], { lower: GLOBAL, hand: GLOBAL }],
  ]) {
    test(name, async (t) => {
      if (name === 'quaternions' && editor.version === 4) return t.skip('version 4 has none');
      const animations = SEEDS.map((seed) => randomAnimation(seed, interpolations, flags));
      agree(t, 'in a cell', await pairsOf(bbmodel(arm(), animations, { version })), 0.002);
    });
  }

  test('Molang with placeholders', async (t) => {
    const keys = [
      key('rotation', 0, ['math.sin(q.anim_time * turn) * v.swing', '+5', 't.a = 3; t.a * q.life_time']),
      key('rotation', 1, ['q.health', 'math.clamp(time * 90, 0, 50)', '7 + query.anim_timeNaN']),
    ];
    const more = {
      animation_variable_placeholders: 'turn = 180 * 2\nv.swing = turn / 8;\nq.health = 20 - q.life_time',
    };
    agree(t, 'in a cell', await pairsOf(bbmodel(arm(), [animation('go', 1.5, { upper: keys })], more)), 0.001);
  });

  const KNEE = [[0, 8, -2]];
  for (const [name, { joints = KNEE, goal: settings, thigh, keys, range = 5 }] of Object.entries({
    'two bones': {},
    'three bones, from a source': {
      goal: { ik_source: 'thigh' },
      joints: [
        [1, 11, -2],
        [0, 5, 2],
      ],
    },
    'one bone': { joints: [] },
    'a straight chain': { joints: [[0, 8, 0]] },
    'a locked target': { goal: { lock_ik_target_rotation: true } },
    'a goal that leaves its reach': { range: 25 },
    'a goal that does not rest on its target': { goal: { position: [1, -3, 2] } },
    'a rest rotation': { thigh: { rotation: [20, 30, -40] } },
    'scaled and moved bones': {
      keys: { joint0: [key('scale', 0, [1.2, 1.2, 1.2]), key('position', 0, [1, 0, 1])] },
      thigh: { rotation: [15, 0, 0] },
    },
    'a scaled parent': { keys: { hips: [key('scale', 0, [1.5, 1.5, 1.5])] } },
    'a sheared parent': { keys: { top: [key('scale', 0, [1.5, 0.5, 1.5])] } },
    'an unevenly scaled bone': { keys: { thigh: [key('scale', 0, [1.3, 1, 0.8])] } },
  })) {
    test(`IK with ${name}`, async (t) => {
      const below = joints.reduceRight((inner, origin, i) => bone(`joint${i}`, { origin }, inner), bone('foot'));
      const goal = element('goal', 'null_object', { position: [0, 0, 0], ik_target: 'foot', ...settings });
      const leg = bone('thigh', { origin: [0, 16, 0], ...thigh }, below);
      const animations = SEEDS.map((seed) => {
        const random = randomNumbers(seed);
        const at = (channel, value) => [0, 0.5, 1].map((time) => key(channel, time, value()));
        return animation(`reach${seed}`, 1, {
          hips: at('rotation', () => [30 * random(), 90 * random(), 30 * random()]),
          thigh: [key('rotation', 0, [40, 0, 0])],
          goal: {
            type: 'null_object',
            keyframes: at('position', () => [range * random(), 6 + 3 * random(), range * random()]),
          },
          ...keys,
        });
      });
      await agreeInIk(t, bbmodel([group('top', {}, group('hips', { origin: [0, 16, 0] }, leg, goal))], animations));
    });
  }

  test('IK with the goal exactly on each pivot', async (t) => {
    for (const joints of [
      KNEE,
      [[0, 12, -3]],
      [[2, 5, -4]],
      [
        [1, 11, -2],
        [0, 5, 2],
      ],
    ]) {
      await agreeInIk(t, goalOnPivots(...joints));
    }
  });
  test('IK with a half turn', (t) => agreeInIk(t, overhead()));
  test('IK with a chain that another moves, in either order', async (t) => {
    for (const reversed of [false, true]) await agreeInIk(t, spineAndArm(reversed));
  });

  test('the rigs of the corpus', { skip: !CORPUS && 'RIGSMITH_CORPUS is not set' }, async (t) => {
    const root = path.join(CORPUS, 'rigs');
    const pairs = [];
    for (const name of fs
      .readdirSync(root, { recursive: true })
      .filter((file) => /\.(ajblueprint|bbmodel)$/.test(file))) {
      // Blockbench has no easings of its own, and its random numbers are not ours.
      const text = fs.readFileSync(path.join(root, name), 'utf8').replace(/math\.random\(/gi, 'math.max(');
      const rig = JSON.parse(text, (field, value) => (field === 'easing' ? undefined : value));
      const isTooNew = editor.version === 4 && rig.meta.format && /^1\.1\d/.test(rig.meta.format_version);
      if (!rig.animations?.length || isTooNew) continue;
      for (const pair of await pairsOf(rig)) pairs.push({ ...pair, where: `${name}: ${pair.where}` });
    }
    agree(t, 'in a cell', pairs, 0.002);
  });
});
