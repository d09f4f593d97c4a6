import { messageOf } from '../error.js';
import { LIMITS } from '../limits.js';
import { isArchive, isClutter, isJson } from './names.js';
import { unzipFiles } from './zip.js';
const isWanted = (name) => (isJson(name) || isArchive(name)) && !name.split(/[/\\]/).some(isClutter);
/** macOS writes names in UTF-8 without saying so, and those are then read a byte for a character. */
function decoded(name) {
    if (!/[\x80-\xFF]/.test(name) || /[\u0100-\uFFFF]/.test(name))
        return name;
    const text = new TextDecoder().decode(Uint8Array.from(name, (character) => character.charCodeAt(0)));
    return text.includes('\uFFFD') ? name : text;
}
/** An entry's name as a path that cannot lead out of its archive, whatever is done with it later. */
const innerPath = (name) => decoded(name)
    .replaceAll('\0', '\uFFFD')
    .split(/[/\\]/)
    .filter((part) => part !== '' && part !== '.')
    .map((part) => (part === '..' ? '__' : part))
    .join('/');
async function unpack(outer, bytes, depth, used) {
    try {
        if (depth > LIMITS.DEEPEST_ARCHIVE)
            throw new RangeError(`it lies inside more than ${LIMITS.DEEPEST_ARCHIVE} archives`);
        const files = [];
        for (const [name, data] of await unzipFiles(bytes, isWanted, used)) {
            const path = `${outer}!/${innerPath(name)}`;
            files.push(isArchive(name)
                ? await unpack(path, data, depth + 1, used)
                : [{ path, data, ...(name.includes('\\') && { backslashed: true }) }]);
        }
        return files.flat();
    }
    catch (error) {
        const unreadable = error instanceof RangeError
            ? error.message
            : `it is not a zip archive, or is damaged or encrypted (${messageOf(error)})`;
        return [{ path: outer, data: '', named: true, unreadable }];
    }
}
/**
 * The JSON files of a .zip, .mcpack or .mcaddon, and of the archives in it, with paths such as `pack.zip!/inner.json`.
 * An archive that cannot be read gives one file that says why, which a check reports.
 */
export function readArchive(path, archive) {
    return unpack(path, archive, 0, { bytes: 0, entries: 0 });
}
