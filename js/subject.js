import { checked, replyTo, text } from './backends/core.js';
import { badCall } from './error.js';
import { Handle } from './handle.js';
import { LIMITS } from './limits.js';
/** The bindings of the call being made. Calls are synchronous, so one buffer serves them all. */
export const bindings = { words: new Uint32Array(96), floats: new Float32Array() };
bindings.floats = new Float32Array(bindings.words.buffer);
/** Counts the fillings of `bindings`, so that one can tell that a getter among its inputs has made another. */
let fillings = 0;
function growBindings() {
    const words = new Uint32Array(bindings.words.length * 2);
    words.set(bindings.words);
    bindings.words = words;
    bindings.floats = new Float32Array(words.buffer);
}
const MOST_FLOATS = LIMITS.MOST_RESULT_FLOATS;
export function allocate(length) {
    if (length > MOST_FLOATS)
        badCall(`The result would have ${length} numbers, and the limit is ${MOST_FLOATS}`, 'Ask for it in parts');
    return new Float32Array(length);
}
export function toFloats(values, what) {
    if (values instanceof Float32Array)
        return values;
    if (typeof values !== 'object' || typeof values?.length !== 'number')
        badCall(`${what} must be a list of numbers`);
    const floats = allocate(Math.max(values.length, 0));
    for (let i = 0; i < floats.length; i++) {
        const value = values[i];
        floats[i] = typeof value === 'number' ? value : badCall(`${what} must hold only numbers`);
    }
    return floats;
}
/** What clips and expressions share: they read inputs. */
export class Subject extends Handle {
    #facts;
    #inputs;
    /** The name and the input of each binding of the last call, since the next mostly gives the same in the same order. */
    #recent = [];
    /** The names that it reads from outside, in small letters and with their namespaces spelt out. */
    get inputs() {
        return this.facts.inputs;
    }
    /** What a check finds in it. */
    get diagnostics() {
        return this.facts.diagnostics;
    }
    /** What the last run met: variables that were not set, inputs that nothing reads, results that were not finite. */
    notices() {
        return replyTo(this.core, this.core.rs_notices(this.handle));
    }
    /** @internal */
    get facts() {
        this.#facts ??= replyTo(this.core, this.core.rs_describe(this.handle));
        return this.#facts;
    }
    #input(name, at) {
        const recent = this.#recent;
        if (at < recent.length && recent[at] === name)
            return recent[at + 1];
        this.#inputs ??= new Map();
        let input = this.#inputs.get(name);
        if (input === undefined) {
            input = checked(this.core, this.core.rs_input(this.handle, text(name, 'The name of an input')));
            this.#inputs.set(name, input);
        }
        recent[at] = name;
        recent[at + 1] = input;
        return input;
    }
    /**
     * Fills `bindings`, and returns how many there are. Lists go to `columns`, and are refused without it.
     * @internal
     */
    bind(inputs, rows, columns) {
        const filling = (fillings + 1) & 0xffff;
        fillings = filling;
        let at = 0;
        for (const name in inputs) {
            const value = inputs[name];
            if (value === undefined)
                continue;
            if (at === bindings.words.length)
                growBindings();
            const { words, floats } = bindings;
            words[at] = this.#input(name, (at / 3) * 2);
            words[at + 1] = 0;
            if (typeof value === 'number' || typeof value === 'boolean') {
                floats[at + 2] = Number(value);
            }
            else if (typeof value === 'string') {
                words[at + 2] = checked(this.core, this.core.rs_string_bits(this.handle, text(value, name)));
            }
            else if (columns) {
                const column = toFloats(value, name);
                if (column.length < rows)
                    badCall(`${name} has ${column.length} values, and ${rows} are needed`);
                words[at + 1] = columns.push(column.length > rows ? column.subarray(0, rows) : column);
            }
            else {
                badCall(`${name} must be a number, a string, true or false`);
            }
            at += 3;
        }
        if (filling !== fillings)
            badCall('A getter among the inputs cannot evaluate or sample', 'Pass its value instead');
        return at / 3;
    }
}
