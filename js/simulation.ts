import { checked, replyTo, text, wholeNumber } from './backends/core.js';
import { badCall } from './error.js';
import { Handle } from './handle.js';
import type { MovesState } from './moves.js';
import { FLOATS_PER_BONE, poseReader } from './poses.js';
import type { RigState } from './rig.js';
import { allocate } from './subject.js';
import type {
  Activity,
  Control,
  EntityState,
  Playable,
  Remark,
  ScenarioFile,
  Side,
  Step,
  Trace,
  TraceEvent,
} from './trace.js';
import type { Diagnostic, Inputs, Progress } from './types.js';

export interface SimulateOptions {
  /** Default: the only one that the project has. Ids of controllers or animations, between commas, need no entity. */
  entity?: string | undefined;
  /** Default: the server, if the entity has that side. */
  side?: Side | undefined;
  /** Of all that is random. Default 0. */
  seed?: number | undefined;
  /** They share what is compiled, and each has its own state and random numbers. Default 1. */
  instances?: number | undefined;
  /** Without a trace there are no events, and stepping takes no memory. Default true. */
  trace?: boolean | undefined;
}

type Facts = Playable &
  Pick<Trace, 'seed' | 'inputs' | 'actions' | 'diagnostics'> &
  Partial<Pick<Trace, 'graphs'>> & { instances: number; bones: string[] };
type Summary = Pick<Trace, 'steps' | 'stretches' | 'coverage' | 'notices'>;

const SUBJECTS = { bedrock: 'a Bedrock entity', moves: 'a Moves pack', rig: 'a rig' };
const EVERY_INSTANCE = 0xffffffff;
const instanceOrEvery = (instance: number | undefined): number =>
  instance === undefined ? EVERY_INSTANCE : Math.min(wholeNumber(instance, 'An instance'), EVERY_INSTANCE - 1);

/** Something that is played tick by tick. Where a method takes an instance, leaving it out means every one. */
export class Simulation extends Handle {
  #known: Facts | undefined;

  get #facts(): Facts {
    this.#known ??= replyTo<Facts>(this.core, this.core.rs_simulation_describe(this.handle));
    return this.#known;
  }

  get entity(): string {
    return this.#facts.entity;
  }

  /** "bedrock", "moves" or "rig". */
  get player(): string {
    return this.#facts.player;
  }

  get side(): Side | undefined {
    return this.#facts.side;
  }

  /** Those of a pose, in its order. */
  get bones(): string[] {
    return this.#facts.bones;
  }

  /** What it reads, and so what is worth setting. */
  get inputs(): Control[] {
    return this.#facts.inputs;
  }

  /** What `do` takes. */
  get actions(): Control[] {
    return this.#facts.actions;
  }

  /** What a check finds in the parts that it plays. */
  get diagnostics(): Diagnostic[] {
    return this.#facts.diagnostics;
  }

  /** How many ticks are done. */
  get tick(): number {
    return checked(this.core, this.core.rs_simulation_step(this.handle, 0));
  }

  /** Gives inputs their values, from the next tick on. */
  set(inputs: Inputs, instance?: number): void {
    const { core, handle } = this;
    const target = instanceOrEvery(instance);
    for (const [key, value] of Object.entries(inputs)) {
      const name = text(key, 'The name of an input');
      if (typeof value === 'string')
        checked(core, core.rs_simulation_set_text(handle, target, name, text(value, name)));
      else if (typeof value === 'number' || typeof value === 'boolean')
        checked(core, core.rs_simulation_set_number(handle, target, name, Number(value)));
      else if (value !== undefined) badCall(`${name} must be a number, a string, true or false`);
    }
  }

  /** Does an action, such as "event demo:soak", before the next tick. */
  do(action: string, instance?: number): void {
    checked(this.core, this.core.rs_simulation_do(this.handle, instanceOrEvery(instance), text(action, 'An action')));
  }

  /** Moves every instance on. A tick is a twentieth of a second. */
  step(ticks = 1): void {
    checked(this.core, this.core.rs_simulation_step(this.handle, wholeNumber(ticks, 'The number of ticks')));
  }

  /** Goes on until `ticks` are done in all, and takes each step at its tick. */
  run(ticks: number, steps: readonly Step[] = [], { onProgress }: { onProgress?: Progress | undefined } = {}): void {
    const done = this.tick;
    if (wholeNumber(ticks, 'The number of ticks') < done) badCall(`${done} ticks are done already`);
    const stray = steps.find(({ tick }) => !(tick > done && tick <= ticks));
    if (stray) badCall(`Tick ${stray.tick} is not in the run, which goes from tick ${done + 1} to ${ticks}`);
    const stride = onProgress ? Math.ceil(ticks / 100) : ticks;
    const advanceTo = (tick: number): void => {
      for (let at = this.tick; at < tick; at += stride) {
        this.step(Math.min(stride, tick - at));
        onProgress?.(Math.min(at + stride, tick), ticks);
      }
    };
    for (const step of [...steps].sort((a, b) => a.tick - b.tick)) {
      advanceTo(step.tick - 1);
      this.set(step.set ?? {}, step.instance);
      for (const action of step.do ?? []) this.do(action, step.instance);
    }
    advanceTo(ticks);
  }

  /**
   * The blended pose of the last tick, in the terms of `clip.sample`: [instance][bone][position, rotation, scale][x, y, z].
   * @param into Where to put it, to save an allocation.
   */
  pose(instance?: number, into?: Float32Array): Float32Array {
    const size = (instance === undefined ? this.#facts.instances : 1) * this.bones.length * FLOATS_PER_BONE;
    if (into && !(into instanceof Float32Array && into.length === size))
      badCall(`The pose needs a Float32Array of ${size} values`);
    const poses = into ?? allocate(size);
    checked(this.core, this.core.pose(this.handle, instanceOrEvery(instance), poses));
    return poses;
  }

  /** The one of `bones` that moves a model's bone of this name, such as `right_arm` for `rightArm`. */
  findBone(name: string): string | undefined {
    const index = this.core.rs_simulation_find_bone(this.handle, text(name, 'The name of a bone'));
    return this.bones[checked(this.core, index)];
  }

  /** The states and clips of the last tick, with their times and weights. */
  playing(instance = 0): Activity[] {
    return replyTo(this.core, this.core.rs_simulation_playing(this.handle, instanceOrEvery(instance)));
  }

  /** Of a Bedrock entity: the values of its queries and variables. */
  entityState(instance = 0): EntityState {
    return this.#stateOf('bedrock', instance);
  }

  /** Of a rig: its counters, and what each of its nodes shows. */
  rigState(instance = 0): RigState {
    return this.#stateOf('rig', instance);
  }

  /** Of a Moves pack: what the hands hold, and what expressions read. */
  movesState(instance = 0): MovesState {
    return this.#stateOf('moves', instance);
  }

  #stateOf<State>(player: keyof typeof SUBJECTS, instance: number): State {
    if (this.#facts.player !== player) badCall(`Only ${SUBJECTS[player]} has such a state`);
    return replyTo(this.core, this.core.rs_simulation_state(this.handle, instanceOrEvery(instance)));
  }

  /** What has happened, in order. `first` skips that many events, such as those that have been read before. */
  events(first = 0): TraceEvent[] {
    return replyTo(this.core, this.core.rs_simulation_events(this.handle, wholeNumber(first, 'The first event')));
  }

  /** What holds for the whole run so far, such as an assumption, or an input that nothing reads. */
  notices(): Remark[] {
    return this.#summary().notices;
  }

  #summary(): Summary {
    return replyTo(this.core, this.core.rs_simulation_summary(this.handle));
  }

  /** The run so far, as the JSON that the command prints. */
  trace(): Trace {
    const { instances, bones, inputs, actions, graphs = [], diagnostics, ...subject } = this.#facts;
    const { steps, ...summary } = this.#summary();
    const pose = poseReader(this.pose(0), bones)();
    const run = { ticks: this.tick, steps, events: this.events(), pose, playing: this.playing() };
    return { ...subject, ...run, ...summary, inputs, actions, graphs, diagnostics };
  }

  /** The run so far, as a scenario that it passes. `packs` lead from the folder that the scenario is to be in. */
  toScenario(packs: readonly string[]): ScenarioFile {
    const { version, ...rest } = replyTo<ScenarioFile>(this.core, this.core.rs_simulation_scenario(this.handle));
    return { version, ...{ packs: [...packs] }, ...rest };
  }
}
