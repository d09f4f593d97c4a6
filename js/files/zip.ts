import type { UnzipFileInfo } from 'fflate';
import { badCall } from '../error.js';
import type { OutputFile } from '../export.js';
import { LIMITS, limitSize } from '../limits.js';
import { isArchive, nameOf } from './names.js';
import { type Listed, listEntries } from './zip-directory.js';

/** In local time, as a zip keeps it, so that the bytes are the same in every time zone. */
const FIXED_TIME = new Date(2000, 0, 1, 12);

export async function zipFiles(files: readonly OutputFile[]): Promise<Uint8Array> {
  const most = LIMITS.MOST_ZIPPED_FILES;
  if (files.length > most)
    badCall(`That would be ${files.length} files, and a zip holds ${most}`, 'Export to a folder');
  const { zipSync } = await import('fflate');
  const sorted = [...files].sort((a, b) => (a.path < b.path ? -1 : 1));
  return zipSync(Object.fromEntries(sorted.map(({ path, data }) => [path, data])), { mtime: FIXED_TIME });
}

const OTHER_METHODS: Record<number, string> = {
  9: 'Deflate64',
  12: 'BZip2',
  14: 'LZMA',
  93: 'Zstandard',
  95: 'XZ',
  98: 'PPMd',
};

/** What has been taken from an archive and from those in it. */
export interface Unpacked {
  bytes: number;
  entries: number;
}

/**
 * The `wanted` entries of a zip, by name. Throws a RangeError when it is past a limit or packed in a rare way, before
 * anything is unpacked, and another error when it is no zip, or when its directory or one of those entries is
 * damaged.
 */
export async function unzipFiles(
  archive: Uint8Array,
  wanted: (name: string) => boolean = () => true,
  used: Unpacked = { bytes: 0, entries: 0 },
): Promise<Map<string, Uint8Array>> {
  const { unzipSync, ZipPassThrough } = await import('fflate');
  // For the names that are not marked as UTF-8, which those from macOS are all the same.
  const filenameDecoder = nameOf;
  let packed = 0;
  const count = ({ name, size, originalSize, compression }: UnzipFileInfo): boolean => {
    if (++used.entries > LIMITS.MOST_ENTRIES) throw new RangeError(`it has more than ${LIMITS.MOST_ENTRIES} entries`);
    if (!wanted(name)) return false;
    const method = OTHER_METHODS[compression];
    if (method) throw new RangeError(`it is packed with ${method}; zip it again with Deflate, the usual method`);
    // The sizes are only what the archive says. Entries that share their bytes, or that shrink when they are unpacked,
    // would cost far more than that.
    packed += size;
    if (packed > archive.length || size > originalSize * 1.25 + 1024) throw new Error('its sizes do not add up');
    if (!isArchive(name)) limitSize(originalSize, LIMITS.MOST_FILE_MIB, 'a file in it is');
    used.bytes += Math.max(size, originalSize);
    limitSize(used.bytes, LIMITS.MOST_ARCHIVE_MIB, 'unpacked, it is');
    return false;
  };
  unzipSync(archive, { filter: count, filenameDecoder });
  const listed = listEntries(archive).values();
  const promised = new Map<string, Listed & { size: number }>();
  const take = ({ name, originalSize }: UnzipFileInfo): boolean => {
    const entry = listed.next().value;
    if (!entry) throw new Error('its list of files is wrong');
    if (!wanted(name)) return false;
    if (entry.encrypted) throw new Error(`${name} needs a password`);
    promised.set(name, { ...entry, size: originalSize });
    return true;
  };
  const files = new Map(Object.entries(unzipSync(archive, { filter: take, filenameDecoder })));
  for (const [name, data] of files) {
    // This is where fflate lets its CRC-32 be had.
    const summed = Object.assign(new ZipPassThrough(name), { ondata() {} });
    summed.push(data, true);
    const { checksum, size } = promised.get(name) ?? {};
    if (summed.crc >>> 0 !== checksum || data.length !== size)
      throw new Error(`${name} does not have the size and checksum that are listed for it`);
  }
  return files;
}
