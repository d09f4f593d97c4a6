// Tells whether two formulas mean the same, by having the core work both out.
import { RigsmithError } from '../../index.js';
const TRIALS = 48;
/** The editor rounds, and adds 0.01 to a global rotation so that the game keeps it. */
const isClose = (a, b) => Math.abs(Number(a) - Number(b)) <= 0.011 + 1e-4 * Math.abs(Number(a));
function attempt(work) {
    try {
        return work();
    }
    catch (error) {
        if (error instanceof RigsmithError)
            return undefined;
        throw error;
    }
}
/** Conditions turn at the numbers and strings that a formula names, so those are tried, with their neighbours. */
function telling(molang) {
    const numbers = (molang.match(/\d+\.?\d*/g) ?? []).map(Number).flatMap((n) => [n, -n, n + 0.37, n - 0.37]);
    const strings = (molang.match(/'[^']*'/g) ?? []).map((quoted) => quoted.slice(1, -1));
    return [...new Set([0, 1, 0.3, -2.6, ...numbers, ...strings])];
}
function agree(meant, saved, values) {
    const { inputs: names } = meant;
    let state = 1;
    for (let trial = 0; trial < (names.length > 0 ? TRIALS : 1); trial++) {
        const pick = () => {
            state = (state * 48271) % 2147483647;
            return values[(trial < values.length ? trial : state) % values.length];
        };
        const inputs = Object.fromEntries(names.map((name) => [name, pick()]));
        const [a, b] = [meant, saved].map((expression) => attempt(() => expression.evaluate(inputs)));
        if (typeof a === 'number' && !isClose(a, b))
            return false;
    }
    return true;
}
/** A formula that was wrong before it was saved is the Problems panel's to report, and counts as the same. */
export function meansTheSame(engine, meant, saved) {
    if (String(meant) === String(saved))
        return true;
    const [ours, theirs] = [meant, saved].map((molang) => attempt(() => engine.compile(String(molang))));
    try {
        return !ours || (theirs !== undefined && agree(ours, theirs, telling(String(meant))));
    }
    finally {
        ours?.dispose();
        theirs?.dispose();
    }
}
