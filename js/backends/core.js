import { badCall, RigsmithError } from '../error.js';
/** Returns a status that is no failure. */
export function checked(core, status) {
    if (status < 0)
        throw new RigsmithError(JSON.parse(core.reply()));
    return status;
}
export function replyTo(core, status) {
    checked(core, status);
    return JSON.parse(core.reply());
}
/** Text for the core, which would take a zero character for its end. */
export function text(value, what) {
    if (typeof value !== 'string')
        badCall(`${what} must be a string`);
    if (value.includes('\0'))
        badCall(`${what} cannot hold a zero character`);
    return value;
}
export function wholeNumber(value, what) {
    if (!Number.isInteger(value) || value < 0 || value > 0xffffffff)
        badCall(`${what} must be a whole number from 0 to 4294967295`);
    return value;
}
