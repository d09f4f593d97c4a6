// Rigs with IK, whose baked poses are pinned in bake.test.mjs and compared with Blockbench's in tests/editor.
import { animation, bbmodel, bone, element, key } from './rigs.mjs';

const goal = (name, position, ik_target, more) => element(name, 'null_object', { position, ik_target, ...more });
const moved = (by) => ({ type: 'null_object', keyframes: [key('position', 0, by)] });

/** A hanging arm with a sword, whose goal is straight above it. */
export function overhead() {
  const arm = bone('arm', { origin: [0, 16, 0] }, bone('hand', {}, bone('sword', { origin: [0, 0, -8] })));
  return bbmodel([arm, goal('goal', [0, 0, 0], 'hand')], [animation('go', 0.05, { goal: moved([0, 32, 0]) })]);
}

/** The spine's chain moves the arm's. The outliner has the spine's goal first, and `reversed` elements have it last. */
export function spineAndArm(reversed) {
  const arm = bone(
    'arm',
    { origin: [4, 14, 0] },
    bone('fore', { origin: [10, 14, 2] }, bone('hand', { origin: [16, 14, 0] })),
  );
  const spine = bone('spine', {}, bone('chest', { origin: [0, 8, 1] }, bone('neck', { origin: [0, 16, 0] }), arm));
  const goals = [goal('bow', [0, 16, 0], 'neck'), goal('grab', [16, 14, 0], 'hand', { ik_source: 'arm' })];
  const rig = bbmodel(
    [spine, ...goals],
    [animation('go', 0.05, { bow: moved([3, -3, -4]), grab: moved([-3, -3, -2]) })],
  );
  if (reversed) rig.elements.reverse();
  return rig;
}

/** A leg with a knee at each of `joints`, and an animation for each pivot that puts the goal exactly on it. */
export function goalOnPivots(...joints) {
  const hip = [0, 16, 0];
  const below = joints.reduceRight((inner, origin, i) => bone(`joint${i}`, { origin }, inner), bone('foot'));
  return bbmodel(
    [bone('thigh', { origin: hip }, below), goal('goal', [0, 0, 0], 'foot')],
    [hip, ...joints].map((pivot, i) => animation(`onto${i}`, 0.05, { goal: moved(pivot) })),
  );
}
