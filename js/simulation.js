import { checked, replyTo, text, wholeNumber } from './backends/core.js';
import { badCall } from './error.js';
import { Handle } from './handle.js';
import { FLOATS_PER_BONE, poseReader } from './poses.js';
import { allocate } from './subject.js';
const SUBJECTS = { bedrock: 'a Bedrock entity', moves: 'a Moves pack', rig: 'a rig' };
const EVERY_INSTANCE = 0xffffffff;
const instanceOrEvery = (instance) => instance === undefined ? EVERY_INSTANCE : Math.min(wholeNumber(instance, 'An instance'), EVERY_INSTANCE - 1);
/** Something that is played tick by tick. Where a method takes an instance, leaving it out means every one. */
export class Simulation extends Handle {
    #known;
    get #facts() {
        this.#known ??= replyTo(this.core, this.core.rs_simulation_describe(this.handle));
        return this.#known;
    }
    get entity() {
        return this.#facts.entity;
    }
    /** "bedrock", "moves" or "rig". */
    get player() {
        return this.#facts.player;
    }
    get side() {
        return this.#facts.side;
    }
    /** Those of a pose, in its order. */
    get bones() {
        return this.#facts.bones;
    }
    /** What it reads, and so what is worth setting. */
    get inputs() {
        return this.#facts.inputs;
    }
    /** What `do` takes. */
    get actions() {
        return this.#facts.actions;
    }
    /** What a check finds in the parts that it plays. */
    get diagnostics() {
        return this.#facts.diagnostics;
    }
    /** How many ticks are done. */
    get tick() {
        return checked(this.core, this.core.rs_simulation_step(this.handle, 0));
    }
    /** Gives inputs their values, from the next tick on. */
    set(inputs, instance) {
        const { core, handle } = this;
        const target = instanceOrEvery(instance);
        for (const [key, value] of Object.entries(inputs)) {
            const name = text(key, 'The name of an input');
            if (typeof value === 'string')
                checked(core, core.rs_simulation_set_text(handle, target, name, text(value, name)));
            else if (typeof value === 'number' || typeof value === 'boolean')
                checked(core, core.rs_simulation_set_number(handle, target, name, Number(value)));
            else if (value !== undefined)
                badCall(`${name} must be a number, a string, true or false`);
        }
    }
    /** Does an action, such as "event demo:soak", before the next tick. */
    do(action, instance) {
        checked(this.core, this.core.rs_simulation_do(this.handle, instanceOrEvery(instance), text(action, 'An action')));
    }
    /** Moves every instance on. A tick is a twentieth of a second. */
    step(ticks = 1) {
        checked(this.core, this.core.rs_simulation_step(this.handle, wholeNumber(ticks, 'The number of ticks')));
    }
    /** Goes on until `ticks` are done in all, and takes each step at its tick. */
    run(ticks, steps = [], { onProgress } = {}) {
        const done = this.tick;
        if (wholeNumber(ticks, 'The number of ticks') < done)
            badCall(`${done} ticks are done already`);
        const stray = steps.find(({ tick }) => !(tick > done && tick <= ticks));
        if (stray)
            badCall(`Tick ${stray.tick} is not in the run, which goes from tick ${done + 1} to ${ticks}`);
        const stride = onProgress ? Math.ceil(ticks / 100) : ticks;
        const advanceTo = (tick) => {
            for (let at = this.tick; at < tick; at += stride) {
                this.step(Math.min(stride, tick - at));
                onProgress?.(Math.min(at + stride, tick), ticks);
            }
        };
        for (const step of [...steps].sort((a, b) => a.tick - b.tick)) {
            advanceTo(step.tick - 1);
            this.set(step.set ?? {}, step.instance);
            for (const action of step.do ?? [])
                this.do(action, step.instance);
        }
        advanceTo(ticks);
    }
    /**
     * The blended pose of the last tick, in the terms of `clip.sample`: [instance][bone][position, rotation, scale][x, y, z].
     * @param into Where to put it, to save an allocation.
     */
    pose(instance, into) {
        const size = (instance === undefined ? this.#facts.instances : 1) * this.bones.length * FLOATS_PER_BONE;
        if (into && !(into instanceof Float32Array && into.length === size))
            badCall(`The pose needs a Float32Array of ${size} values`);
        const poses = into ?? allocate(size);
        checked(this.core, this.core.pose(this.handle, instanceOrEvery(instance), poses));
        return poses;
    }
    /** The states and clips of the last tick, with their times and weights. */
    playing(instance = 0) {
        return replyTo(this.core, this.core.rs_simulation_playing(this.handle, instanceOrEvery(instance)));
    }
    /** Of a Bedrock entity: the values of its queries and variables. */
    entityState(instance = 0) {
        return this.#stateOf('bedrock', instance);
    }
    /** Of a rig: its counters, and what each of its nodes shows. */
    rigState(instance = 0) {
        return this.#stateOf('rig', instance);
    }
    /** Of a Moves pack: what the hands hold, and what expressions read. */
    movesState(instance = 0) {
        return this.#stateOf('moves', instance);
    }
    #stateOf(player, instance) {
        if (this.#facts.player !== player)
            badCall(`Only ${SUBJECTS[player]} has such a state`);
        return replyTo(this.core, this.core.rs_simulation_state(this.handle, instanceOrEvery(instance)));
    }
    /** What has happened, in order. `first` skips that many events, such as those that have been read before. */
    events(first = 0) {
        return replyTo(this.core, this.core.rs_simulation_events(this.handle, wholeNumber(first, 'The first event')));
    }
    /** What holds for the whole run so far, such as an assumption, or an input that nothing reads. */
    notices() {
        return this.#summary().notices;
    }
    #summary() {
        return replyTo(this.core, this.core.rs_simulation_summary(this.handle));
    }
    /** The run so far, as the JSON that the command prints. */
    trace() {
        const { instances, bones, inputs, actions, graphs = [], diagnostics, ...subject } = this.#facts;
        const { steps, ...summary } = this.#summary();
        const pose = poseReader(this.pose(0), bones)();
        const run = { ticks: this.tick, steps, events: this.events(), pose, playing: this.playing() };
        return { ...subject, ...run, ...summary, inputs, actions, graphs, diagnostics };
    }
    /** The run so far, as a scenario that it passes. `packs` lead from the folder that the scenario is to be in. */
    toScenario(packs) {
        const { version, ...rest } = replyTo(this.core, this.core.rs_simulation_scenario(this.handle));
        return { version, ...{ packs: [...packs] }, ...rest };
    }
}
