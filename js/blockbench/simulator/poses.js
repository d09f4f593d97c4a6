// Turns the pose of each kind of subject into places for the nodes of the open model.
import { FLOATS_PER_BONE } from '../../embedded.js';
import { restMatrixOf, restOf } from './viewport.js';
/** What the editor shows in place of 0, so that a matrix keeps its rotation. */
const LEAST_SCALE = 0.00001;
const NECK_HEIGHT = 24;
/** Each bone's nine numbers, by its name in small letters. */
function channelsOf(simulation) {
    const pose = simulation.pose(0);
    const at = (index) => pose.subarray(index * FLOATS_PER_BONE, (index + 1) * FLOATS_PER_BONE);
    return new Map(simulation.bones.map((bone, index) => [bone.toLowerCase(), at(index)]));
}
/** The editor negates a file's position X and rotation X and Y, and adds the angles to those of the rest pose. */
function moved(position, rotation, channels = []) {
    const [x = 0, y = 0, z = 0, pitch = 0, yaw = 0, roll = 0, ...scale] = channels;
    const [across = 1, up = 1, deep = 1] = scale.map((factor) => factor || LEAST_SCALE);
    const degree = Math.PI / 180;
    const angles = [rotation.x - pitch * degree, rotation.y - yaw * degree, rotation.z + roll * degree];
    return new THREE.Matrix4()
        .makeRotationFromEuler(new THREE.Euler(...angles, rotation.order))
        .scale(new THREE.Vector3(across, up, deep))
        .setPosition(position.x - x, position.y + y, position.z + z);
}
function inParent(group, channels) {
    const { position, rotation } = restOf(group.mesh);
    return moved(position, rotation, channels);
}
/** Bones are known by their names, whatever the case of their letters. */
export function entityPose(simulation) {
    const channels = channelsOf(simulation);
    const playing = new Set(simulation.playing().map(({ name }) => name));
    const clips = Animator.animations.filter(({ name }) => playing.has(name));
    const pose = new Map();
    for (const group of Group.all) {
        const own = channels.get(group.name.toLowerCase());
        const upright = clips.some(({ animators }) => animators[group.uuid]?.rotation_global);
        if (own)
            pose.set(group.mesh, { matrix: inParent(group, own), from: upright ? 'upright' : 'parent' });
    }
    return pose;
}
function restInModel(object) {
    return !object || object === Project.model_3d
        ? new THREE.Matrix4()
        : restInModel(object.parent).multiply(restMatrixOf(object));
}
/** The same nodes, where the model has them. */
export const atRest = (pose) => new Map(Array.from(pose.keys(), (object) => [object, { matrix: restInModel(object), from: 'model' }]));
/** A model of Bedrock's player has `rightArm` for `right_arm`. */
const playerBoneOf = (name) => name.toLowerCase().replaceAll('_', '');
/** The game moves the player's own skeleton, whatever pivots and parents the model has. Face bones are the model's. */
export function playerPose(simulation, skeleton) {
    const channels = channelsOf(simulation);
    const motions = new Map();
    for (const { name, parent = '', pivot } of skeleton) {
        const [x, y, z] = [-pivot[0], NECK_HEIGHT - pivot[1], pivot[2]];
        const motion = moved(new THREE.Vector3(x, y, z), new THREE.Euler(0, 0, 0, 'ZYX'), channels.get(name));
        motion.multiply(new THREE.Matrix4().makeTranslation(-x, -y, -z));
        motions.set(playerBoneOf(name), motion.premultiply(motions.get(playerBoneOf(parent)) ?? new THREE.Matrix4()));
    }
    const pose = new Map();
    for (const group of Group.all) {
        const motion = motions.get(playerBoneOf(group.name));
        const own = channels.get(group.name.toLowerCase());
        if (motion)
            pose.set(group.mesh, { matrix: restInModel(group.mesh).premultiply(motion), from: 'model' });
        else if (own)
            pose.set(group.mesh, { matrix: inParent(group, own), from: 'parent' });
    }
    return pose;
}
/** Each node is an entity of its own in the game, so one that an animation excludes does not follow its parent. */
export function rigPose({ nodes, removed, tween }, rig) {
    const pose = new Map();
    for (const [name, node] of Object.entries(nodes)) {
        const object = OutlinerNode.uuids[rig.uuids.nodes[name] ?? '']?.mesh;
        const matrix = new THREE.Matrix4().fromArray(node.matrix).transpose();
        if (removed)
            matrix.scale(new THREE.Vector3().setScalar(LEAST_SCALE));
        if (object)
            pose.set(object, { matrix, from: 'model', snaps: removed || (node.snaps && tween === 0) });
    }
    return pose;
}
