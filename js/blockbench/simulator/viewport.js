// Shows a pose on the model. The pose is there only while a frame is drawn, and only in the world matrices: whatever
// saves, exports or edits the project finds the editor's own pose.
export const restOf = ({ fix_position, fix_rotation, position, rotation }) => ({
    position: fix_position ?? position,
    rotation: fix_rotation ?? rotation,
});
export function restMatrixOf(object) {
    if (!object.fix_position)
        return object.matrix;
    const { position, rotation } = restOf(object);
    const matrix = new THREE.Matrix4().makeRotationFromEuler(rotation).setPosition(position);
    // A null object is an icon, and its scale is its size on the screen.
    return 'isSprite' in object ? matrix.scale(object.scale) : matrix;
}
function partsOf(matrix) {
    const parts = [new THREE.Vector3(), new THREE.Quaternion(), new THREE.Vector3()];
    matrix.decompose(...parts);
    return parts;
}
function mixMatrices(start, end, share) {
    const [[position, turn, scale], to] = [partsOf(start), partsOf(end)];
    // A node that is scaled to nothing has no rotation of its own.
    if (Number.isNaN(turn.w))
        turn.copy(to[1]);
    if (Number.isNaN(turn.w))
        return end;
    if (!Number.isNaN(to[1].w))
        turn.slerp(to[1], share);
    return new THREE.Matrix4().compose(position.lerp(to[0], share), turn, scale.lerp(to[2], share));
}
/** The pose at `share` of the way from one to the other. */
export function mixPoses(start, end, share) {
    if (!start || share >= 1)
        return end;
    return new Map(Array.from(end, ([object, placement]) => {
        const before = start.get(object);
        const stays = placement.snaps || before?.from !== placement.from || before.matrix.equals(placement.matrix);
        return [
            object,
            stays ? placement : { ...placement, matrix: mixMatrices(before.matrix, placement.matrix, share) },
        ];
    }));
}
function withoutTurnOf(parent, matrix) {
    const back = new THREE.Matrix4().makeRotationFromQuaternion(partsOf(parent.matrixWorld)[1].invert());
    return back.multiply(matrix).copyPosition(matrix);
}
function place(parent, model, pose) {
    for (const object of parent.children) {
        const { matrix, from } = pose.get(object) ?? { matrix: restMatrixOf(object), from: 'parent' };
        const base = from === 'model' ? model : parent;
        object.matrixWorld.multiplyMatrices(base.matrixWorld, from === 'upright' ? withoutTurnOf(parent, matrix) : matrix);
        place(object, model, pose);
    }
}
export class Viewport {
    #before = Canvas.scene.onBeforeRender;
    #after = Canvas.scene.onAfterRender;
    #poseNow;
    #undo;
    /** `poseNow` is asked for each frame. Without a pose, the editor's is drawn. */
    constructor(poseNow) {
        this.#poseNow = poseNow;
        Canvas.scene.onBeforeRender = this.#begin;
        Canvas.scene.onAfterRender = this.#end;
    }
    /** Another plugin may have wrapped these hooks in its own. Then they stay, and only pass the call on. */
    delete() {
        const { scene } = Canvas;
        this.#poseNow = () => undefined;
        if (scene.onBeforeRender === this.#begin)
            scene.onBeforeRender = this.#before;
        if (scene.onAfterRender === this.#end)
            scene.onAfterRender = this.#after;
    }
    #begin = (...given) => {
        this.#before.apply(Canvas.scene, given);
        // Whoever drags a bone has to see the pose that they edit.
        const pose = Transformer.dragging ? undefined : this.#poseNow();
        if (!pose || !Project)
            return;
        const model = Project.model_3d;
        const { motion_trail, onion_skin_object } = Animator;
        const guides = [motion_trail, onion_skin_object].filter(({ visible }) => visible);
        for (const guide of guides)
            guide.visible = false;
        this.#undo = () => {
            for (const guide of guides)
                guide.visible = true;
            model.updateMatrixWorld(true);
        };
        place(model, model, pose);
    };
    #end = (...given) => {
        this.#undo?.();
        this.#undo = undefined;
        this.#after.apply(Canvas.scene, given);
    };
}
