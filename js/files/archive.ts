import { messageOf } from '../error.js';
import type { SourceFile } from '../types.js';
import { isArchive, isClutter, isJson, LARGEST_FILE } from './names.js';

const MOST_BYTES = 2 ** 30;
const MOST_ENTRIES = 500_000;
const DEEPEST = 3;

/**
 * The JSON files of a .zip, .mcpack or .mcaddon, and of the archives in it, with paths such as `pack.zip!/inner.json`.
 * An archive that cannot be read gives one file that says why, which a check reports.
 */
export async function readArchive(path: string, archive: Uint8Array): Promise<SourceFile[]> {
  const { unzipSync } = await import('fflate');
  const left = { bytes: MOST_BYTES, entries: MOST_ENTRIES };

  const wanted = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
    if (--left.entries < 0) throw new RangeError(`it has more than ${MOST_ENTRIES} entries`);
    if (!(isJson(name) || isArchive(name)) || name.split(/[/\\]/).some(isClutter)) return false;
    left.bytes -= originalSize;
    if (left.bytes < 0 || (isJson(name) && originalSize > LARGEST_FILE))
      throw new RangeError('it is too large when unpacked');
    return true;
  };

  const unpack = (outer: string, bytes: Uint8Array, depth: number): SourceFile[] => {
    try {
      if (depth > DEEPEST) throw new RangeError(`it lies inside more than ${DEEPEST} archives`);
      return Object.entries(unzipSync(bytes, { filter: wanted })).flatMap(([name, data]) => {
        const inner = `${outer}!/${name
          .replaceAll('\\', '/')
          .replaceAll('\0', '\uFFFD')
          .replace(/^(\.?\/)+/, '')}`;
        return isArchive(name) ? unpack(inner, data, depth + 1) : [{ path: inner, data }];
      });
    } catch (error) {
      const unreadable =
        error instanceof RangeError
          ? error.message
          : `it is not a zip archive, or is damaged or encrypted (${messageOf(error)})`;
      return [{ path: outer, data: '', named: true, unreadable }];
    }
  };

  return unpack(path, archive, 0);
}
