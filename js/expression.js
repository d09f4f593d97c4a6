import { checked, wholeNumber } from './backends/core.js';
import { badCall, RigsmithError } from './error.js';
import { allocate, bindings, Subject } from './subject.js';
/** Compiled Molang. Each call starts with no variable set but those in its inputs; unset queries are 0. */
export class Expression extends Subject {
    /** The value, which is a float32 or, when the expression gives one, a string. */
    evaluate(inputs = {}) {
        const count = this.bind(inputs, 1);
        const value = this.core.evaluate(this.handle, bindings.words, count);
        if (!Number.isNaN(value))
            return value;
        const outcome = JSON.parse(this.core.reply());
        if (typeof outcome === 'string')
            return outcome;
        throw new RigsmithError(outcome);
    }
    /**
     * The values of `count` rows. Rows run in order, so a variable that one sets is seen by the next. A string is 0.
     * @param into Where to put them, to save an allocation. It must not be one of the inputs.
     */
    evaluateBatch(inputs, count, into) {
        wholeNumber(count, 'The count');
        if (into && !(into instanceof Float32Array && into.length === count))
            badCall(`The results need a Float32Array of ${count} values`);
        const results = into ?? allocate(count);
        const columns = [];
        const bound = this.bind(inputs, count, columns);
        checked(this.core, this.core.evaluateBatch(this.handle, bindings.words, bound, columns, results));
        return results;
    }
}
