import { messageOf } from '../error.js';
import { LIMITS } from '../limits.js';
import type { SourceFile } from '../types.js';
import { isArchive, isClutter, isJson } from './names.js';
import { type Unpacked, unzipFiles } from './zip.js';

const isWanted = (name: string): boolean => (isJson(name) || isArchive(name)) && !name.split(/[/\\]/).some(isClutter);

/** An entry's name as a path that cannot lead out of its archive, whatever is done with it later. */
const innerPath = (name: string): string =>
  name
    .replaceAll('\0', '\uFFFD')
    .split(/[/\\]/)
    .filter((part) => part !== '' && part !== '.')
    .map((part) => (part === '..' ? '__' : part))
    .join('/');

async function unpack(outer: string, bytes: Uint8Array, depth: number, used: Unpacked): Promise<SourceFile[]> {
  try {
    if (depth > LIMITS.DEEPEST_ARCHIVE)
      throw new RangeError(`it lies inside more than ${LIMITS.DEEPEST_ARCHIVE} archives`);
    const files: SourceFile[][] = [];
    for (const [name, data] of await unzipFiles(bytes, isWanted, used)) {
      const path = `${outer}!/${innerPath(name)}`;
      files.push(
        isArchive(name)
          ? await unpack(path, data, depth + 1, used)
          : [{ path, data, ...(name.includes('\\') && { backslashed: true }) }],
      );
    }
    return files.flat();
  } catch (error) {
    const unreadable =
      error instanceof RangeError
        ? error.message
        : `it is not a zip archive, or is damaged or encrypted (${messageOf(error)})`;
    return [{ path: outer, data: '', named: true, unreadable }];
  }
}

/**
 * The JSON files of a .zip, .mcpack or .mcaddon, and of the archives in it, with paths such as `pack.zip!/inner.json`.
 * An archive that cannot be read gives one file that says why, which a check reports.
 */
export function readArchive(path: string, archive: Uint8Array): Promise<SourceFile[]> {
  return unpack(path, archive, 0, { bytes: 0, entries: 0 });
}
