import type { OutputFile } from '../export.js';

/** In local time, as a zip keeps it, so that the bytes are the same in every time zone. */
const FIXED_TIME = new Date(2000, 0, 1, 12);

export async function zipFiles(files: readonly OutputFile[]): Promise<Uint8Array> {
  const { zipSync } = await import('fflate');
  const sorted = [...files].sort((a, b) => (a.path < b.path ? -1 : 1));
  return zipSync(Object.fromEntries(sorted.map(({ path, data }) => [path, data])), { mtime: FIXED_TIME });
}

/** Every entry of a zip, by its path. Throws when it is none, or is larger than `mostBytes` once unpacked. */
export async function unzipFiles(archive: Uint8Array, mostBytes: number): Promise<Map<string, Uint8Array>> {
  const { unzipSync } = await import('fflate');
  let left = mostBytes;
  const filter = ({ originalSize }: { originalSize: number }): boolean => {
    left -= originalSize;
    if (left < 0) throw new RangeError('it is too large when unpacked');
    return true;
  };
  return new Map(Object.entries(unzipSync(archive, { filter })));
}
