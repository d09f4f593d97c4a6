import { clearLook, showLook } from '../authoring/looks.js';
import { atRest, entityPose, playerPose, rigPose } from './poses.js';
import { mixPoses, Viewport } from './viewport.js';
function poserOf(simulation, project, engine) {
    if (simulation.player === 'moves') {
        const { bones } = engine.movesReference();
        return () => playerPose(simulation, bones);
    }
    const [rig] = simulation.player === 'rig' ? project.rigs() : [];
    if (!rig)
        return () => entityPose(simulation);
    return (before) => {
        const state = simulation.rigState();
        showLook(rig, state.nodes);
        // The server has a tween's target at once. It is the game's client that moves there, over the ticks that are left.
        const pose = rigPose(state, rig);
        return state.tween > 0 ? mixPoses(before ?? atRest(pose), pose, 1 / (state.tween + 1)) : pose;
    };
}
export class Stage {
    #viewport = new Viewport(() => this.#poseNow());
    #poser;
    #before;
    #pose;
    #since = 0;
    #milliseconds = 0;
    get shown() {
        return this.#pose !== undefined;
    }
    /** Takes another simulation, in place of one that was at the same tick. */
    cast(simulation, project, engine) {
        this.#poser = poserOf(simulation, project, engine);
        if (this.#pose)
            this.#pose = this.#poser(this.#before);
    }
    /** After a tick: moves the model to its pose in that time. */
    show(milliseconds) {
        this.#before = this.#pose;
        this.#pose = this.#poser?.(this.#before);
        this.#since = performance.now();
        this.#milliseconds = milliseconds;
    }
    hide() {
        if (this.#pose)
            clearLook();
        this.#pose = this.#before = undefined;
    }
    clear() {
        this.hide();
        this.#poser = undefined;
    }
    delete() {
        this.clear();
        this.#viewport.delete();
    }
    #poseNow() {
        const share = this.#milliseconds > 0 ? (performance.now() - this.#since) / this.#milliseconds : 1;
        return this.#pose && mixPoses(this.#before, this.#pose, share);
    }
}
