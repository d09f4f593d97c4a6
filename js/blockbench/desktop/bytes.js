// Stands for js/files/bytes.ts in the plugin's bundle, because version 5 gives no file descriptors.
import { isArchive, LIMITS, limitSize } from '../../embedded.js';
import { fileSystemAt } from './access.js';
export function readBytes(file) {
    const fs = fileSystemAt(file);
    limitSize(fs.statSync(file).size, isArchive(file) ? LIMITS.MOST_ARCHIVE_MIB : LIMITS.MOST_FILE_MIB);
    return fs.readFileSync(file);
}
