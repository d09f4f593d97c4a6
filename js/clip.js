import { checked } from './backends/core.js';
import { badCall } from './error.js';
import { LIMITS } from './limits.js';
import { shortest } from './numbers.js';
import { FLOATS_PER_BONE, poseReader } from './poses.js';
import { allocate, bindings, Subject, toFloats } from './subject.js';
/** The most poses of single bones that `frames` makes objects for. */
const { MOST_BONE_POSES } = LIMITS;
/** A compiled clip. Parts that have errors stay at rest; `diagnostics` lists them. */
export class Clip extends Subject {
    get name() {
        return this.facts.name;
    }
    /** `blockbench` for the clip of a rig. */
    get dialect() {
        return this.facts.dialect;
    }
    /** In seconds; 0 when it has none. */
    get length() {
        return this.facts.length;
    }
    get loop() {
        return this.facts.loop;
    }
    /** In the file's own order and spelling. */
    get bones() {
        return this.facts.bones;
    }
    /**
     * The clip's own curves, without the rest pose: [time][bone][position, rotation, scale][x, y, z].
     * @param into Where to put them, to save an allocation.
     */
    sample(times, inputs = {}, into) {
        const seconds = toFloats(times, 'The times');
        const size = seconds.length * this.bones.length * FLOATS_PER_BONE;
        if (into && !(into instanceof Float32Array && into.length === size))
            badCall(`The poses need a Float32Array of ${size} values`);
        for (const time of seconds)
            if (!Number.isFinite(time))
                badCall(`${time} is not a time`);
        const poses = into ?? allocate(size);
        const columns = [];
        const bound = this.bind(inputs, seconds.length, columns);
        checked(this.core, this.core.sample(this.handle, bindings.words, bound, columns, seconds, poses));
        return poses;
    }
    /** The times 0, 1/fps, ... up to the length. */
    times(fps) {
        if (!(fps > 0 && Number.isFinite(fps)))
            badCall('The frames per second must be more than 0');
        if (this.length === 0 && this.facts.moves) {
            badCall(`"${this.name}" moves with time but has no length`, 'Give it one with --length, or the option "length"');
        }
        // A length such as 0.7 is a hair short of its last frame in binary.
        const count = Math.floor(this.length * fps * (1 + 1e-7)) + 1;
        this.#refuseTooMany(count);
        return allocate(count).map((_, frame) => Math.min(frame / fps, this.length));
    }
    /** The same as `sample`, as the JSON that the command prints. */
    frames(times, inputs = {}) {
        const seconds = toFloats(times, 'The times');
        this.#refuseTooMany(seconds.length);
        const nextPose = poseReader(this.sample(seconds, inputs), this.bones);
        const frames = Array.from(seconds, (time) => ({ time: shortest(time), bones: nextPose() }));
        return { clip: this.name, length: this.length, frames };
    }
    #refuseTooMany(frames) {
        const most = Math.floor(MOST_BONE_POSES / Math.max(this.bones.length, 1));
        if (frames > most)
            badCall(`That would be ${frames} frames, and the limit for this clip is ${most}`, 'Ask for fewer frames');
    }
}
