// Turns the pose of each kind of subject into places for the nodes of the open model.

import { FLOATS_PER_BONE } from '../../embedded.js';
import type { MovesReference, RigState, RigSummary, Simulation } from '../../index.js';
import { originOf } from '../moves/player-model.js';
import { type Placement, type Pose, restMatrixOf, restOf } from './viewport.js';

/** What the editor shows in place of 0, so that a matrix keeps its rotation. */
const LEAST_SCALE = 0.00001;

/** The bone of a pose that moves a group. */
type BoneFinder = (group: Group) => string;

/** Asks the core once for each name, and not on each tick. */
export function boneFinder(simulation: Simulation): BoneFinder {
  const found = new Map<string, string>();
  return ({ name }) => {
    const bone = found.get(name) ?? simulation.findBone(name) ?? '';
    found.set(name, bone);
    return bone;
  };
}

/** Each bone's nine numbers. */
function channelsOf(simulation: Simulation): Map<string, Float32Array> {
  const pose = simulation.pose(0);
  const at = (index: number): Float32Array => pose.subarray(index * FLOATS_PER_BONE, (index + 1) * FLOATS_PER_BONE);
  return new Map(simulation.bones.map((bone, index) => [bone, at(index)]));
}

/** The editor negates a file's position X and rotation X and Y, and adds the angles to those of the rest pose. */
function moved(position: THREE.Vector3, rotation: THREE.Euler, channels: Iterable<number> = []): THREE.Matrix4 {
  const [x = 0, y = 0, z = 0, pitch = 0, yaw = 0, roll = 0, ...scale] = channels;
  const [across = 1, up = 1, deep = 1] = scale.map((factor) => factor || LEAST_SCALE);
  const degree = Math.PI / 180;
  const angles = [rotation.x - pitch * degree, rotation.y - yaw * degree, rotation.z + roll * degree] as const;
  return new THREE.Matrix4()
    .makeRotationFromEuler(new THREE.Euler(...angles, rotation.order))
    .scale(new THREE.Vector3(across, up, deep))
    .setPosition(position.x - x, position.y + y, position.z + z);
}

function inParent(group: Group, channels: Float32Array): THREE.Matrix4 {
  const { position, rotation } = restOf(group.mesh);
  return moved(position, rotation, channels);
}

export function entityPose(simulation: Simulation, boneOf: BoneFinder): Pose {
  const channels = channelsOf(simulation);
  const playing = new Set(simulation.playing().map(({ name }) => name));
  const clips = Animator.animations.filter(({ name }) => playing.has(name));
  const pose = new Map<THREE.Object3D, Placement>();
  for (const group of Group.all) {
    const own = channels.get(boneOf(group));
    const upright = clips.some(({ animators }) => animators[group.uuid]?.rotation_global);
    if (own) pose.set(group.mesh, { matrix: inParent(group, own), from: upright ? 'upright' : 'parent' });
  }
  return pose;
}

function restInModel(object: THREE.Object3D | null): THREE.Matrix4 {
  return !object || object === Project.model_3d
    ? new THREE.Matrix4()
    : restInModel(object.parent).multiply(restMatrixOf(object));
}

/** The same nodes, where the model has them. */
export const atRest = (pose: Pose): Pose =>
  new Map(Array.from(pose.keys(), (object) => [object, { matrix: restInModel(object), from: 'model' }]));

/** The game moves the player's own skeleton, whatever pivots and parents the model has. Face bones are the model's. */
export function playerPose(simulation: Simulation, boneOf: BoneFinder, skeleton: MovesReference['bones']): Pose {
  const channels = channelsOf(simulation);
  const motions = new Map<string, THREE.Matrix4>();
  for (const { name, parent = '', pivot } of skeleton) {
    const [x, y, z] = originOf(pivot);
    const motion = moved(new THREE.Vector3(x, y, z), new THREE.Euler(0, 0, 0, 'ZYX'), channels.get(name));
    motion.multiply(new THREE.Matrix4().makeTranslation(-x, -y, -z));
    motions.set(name, motion.premultiply(motions.get(parent) ?? new THREE.Matrix4()));
  }
  const pose = new Map<THREE.Object3D, Placement>();
  for (const group of Group.all) {
    const motion = motions.get(boneOf(group));
    const own = channels.get(boneOf(group));
    if (motion) pose.set(group.mesh, { matrix: restInModel(group.mesh).premultiply(motion), from: 'model' });
    else if (own) pose.set(group.mesh, { matrix: inParent(group, own), from: 'parent' });
  }
  return pose;
}

/** Each node is an entity of its own in the game, so one that an animation excludes does not follow its parent. */
export function rigPose({ nodes, removed, tween }: RigState, rig: RigSummary): Pose {
  const pose = new Map<THREE.Object3D, Placement>();
  for (const [name, node] of Object.entries(nodes)) {
    const object = OutlinerNode.uuids[rig.uuids.nodes[name] ?? '']?.mesh;
    const matrix = new THREE.Matrix4().fromArray(node.matrix).transpose();
    if (removed) matrix.scale(new THREE.Vector3().setScalar(LEAST_SCALE));
    if (object) pose.set(object, { matrix, from: 'model', snaps: removed || (node.snaps && tween === 0) });
  }
  return pose;
}
