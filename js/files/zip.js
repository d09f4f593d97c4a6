import { badCall } from '../error.js';
import { LIMITS, limitSize } from '../limits.js';
import { isArchive } from './names.js';
/** In local time, as a zip keeps it, so that the bytes are the same in every time zone. */
const FIXED_TIME = new Date(2000, 0, 1, 12);
export async function zipFiles(files) {
    const most = LIMITS.MOST_ZIPPED_FILES;
    if (files.length > most)
        badCall(`That would be ${files.length} files, and a zip holds ${most}`, 'Export to a folder');
    const { zipSync } = await import('fflate');
    const sorted = [...files].sort((a, b) => (a.path < b.path ? -1 : 1));
    return zipSync(Object.fromEntries(sorted.map(({ path, data }) => [path, data])), { mtime: FIXED_TIME });
}
/**
 * The `wanted` entries of a zip, by name. Throws a RangeError when it is past a limit, before anything is unpacked, and
 * another error when it is no zip.
 */
export async function unzipFiles(archive, wanted = () => true, used = { bytes: 0, entries: 0 }) {
    const { unzipSync } = await import('fflate');
    let packed = 0;
    const count = ({ name, size, originalSize }) => {
        if (++used.entries > LIMITS.MOST_ENTRIES)
            throw new RangeError(`it has more than ${LIMITS.MOST_ENTRIES} entries`);
        if (!wanted(name))
            return false;
        // The sizes are only what the archive says. Entries that share their bytes, or that shrink when they are unpacked,
        // would cost far more than that.
        packed += size;
        if (packed > archive.length || size > originalSize * 1.25 + 1024)
            throw new Error('its sizes do not add up');
        if (!isArchive(name))
            limitSize(originalSize, LIMITS.MOST_FILE_MIB, 'a file in it is');
        used.bytes += Math.max(size, originalSize);
        limitSize(used.bytes, LIMITS.MOST_ARCHIVE_MIB, 'unpacked, it is');
        return false;
    };
    unzipSync(archive, { filter: count });
    return new Map(Object.entries(unzipSync(archive, { filter: ({ name }) => wanted(name) })));
}
