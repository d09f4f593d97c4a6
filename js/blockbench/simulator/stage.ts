// Keeps the model in the pose and the look of a simulation, and moves it smoothly from each tick to the next.
import type { Project as CoreProject, Engine, Simulation } from '../../index.js';
import { clearLook, showLook } from '../authoring/looks.js';
import { atRest, boneFinder, entityPose, playerPose, rigPose } from './poses.js';
import { mixPoses, type Pose, Viewport } from './viewport.js';

/** Gives the pose of the last tick. `before` is that of the tick before it. */
type Poser = (before: Pose | undefined) => Pose;

function poserOf(simulation: Simulation, project: CoreProject, engine: Engine): Poser {
  const boneOf = boneFinder(simulation);
  if (simulation.player === 'moves') {
    const { bones } = engine.movesReference();
    return () => playerPose(simulation, boneOf, bones);
  }
  const [rig] = simulation.player === 'rig' ? project.rigs() : [];
  if (!rig) return () => entityPose(simulation, boneOf);
  return (before) => {
    const state = simulation.rigState();
    showLook(rig, state.nodes);
    // The server has a tween's target at once. It is the game's client that moves there, over the ticks that are left.
    const pose = rigPose(state, rig);
    return state.tween > 0 ? mixPoses(before ?? atRest(pose), pose, 1 / (state.tween + 1)) : pose;
  };
}

export class Stage implements Deletable {
  readonly #viewport = new Viewport(() => this.#poseNow());
  #poser: Poser | undefined;
  #before: Pose | undefined;
  #pose: Pose | undefined;
  #since = 0;
  #milliseconds = 0;

  get shown(): boolean {
    return this.#pose !== undefined;
  }

  /** Takes another simulation, in place of one that was at the same tick. */
  cast(simulation: Simulation, project: CoreProject, engine: Engine): void {
    this.#poser = poserOf(simulation, project, engine);
    if (this.#pose) this.#pose = this.#poser(this.#before);
  }

  /** After a tick: moves the model to its pose in that time. */
  show(milliseconds: number): void {
    this.#before = this.#pose;
    this.#pose = this.#poser?.(this.#before);
    this.#since = performance.now();
    this.#milliseconds = milliseconds;
  }

  hide(): void {
    if (this.#pose) clearLook();
    this.#pose = this.#before = undefined;
  }

  clear(): void {
    this.hide();
    this.#poser = undefined;
  }

  delete(): void {
    this.clear();
    this.#viewport.delete();
  }

  #poseNow(): Pose | undefined {
    const share = this.#milliseconds > 0 ? (performance.now() - this.#since) / this.#milliseconds : 1;
    return this.#pose && mixPoses(this.#before, this.#pose, share);
  }
}
