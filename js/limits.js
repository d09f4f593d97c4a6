/** Rows of native/base/limits.def, which the bundler puts in. */
export const LIMITS = RIGSMITH_LIMITS;
/** Throws a RangeError, whose message follows "This cannot be read: ". */
export function limitSize(bytes, mostMib, what = 'it is') {
    if (bytes > mostMib * 2 ** 20)
        throw new RangeError(`${what} too large: the limit is ${mostMib} MiB`);
}
