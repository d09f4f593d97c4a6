import { fileSystemAt, hostPath } from './access.js';
const failure = (code, file) => Object.assign(new Error(`${code}: ${file}`), { code });
/** The folders that were listed for `lstatSync`, until something is changed or the running job ends. */
const listings = new Map();
function listing(folder) {
    const known = listings.get(folder);
    if (known)
        return known;
    if (listings.size === 0)
        queueMicrotask(() => listings.clear());
    const entries = fileSystemAt(folder).readdirSync(folder, { withFileTypes: true });
    const byName = new Map(entries.map((entry) => [entry.name, entry]));
    listings.set(folder, byName);
    return byName;
}
function lstatSync(file, options) {
    const path = hostPath();
    const stats = fileSystemAt(file).statSync(file, { throwIfNoEntry: false });
    let entry;
    try {
        const entries = listing(path.dirname(file));
        const name = path.basename(file);
        // Where the disk ignores letter case, the entry may be spelt otherwise.
        entry =
            entries.get(name) ?? (stats && [...entries.values()].find((e) => e.name.toLowerCase() === name.toLowerCase()));
    }
    catch {
        // The allowed folder's own parent cannot be listed.
    }
    const found = entry?.isSymbolicLink() ? entry : stats;
    if (!found && options?.throwIfNoEntry !== false)
        throw failure('ENOENT', file);
    return found;
}
function rmSync(file) {
    const fs = fileSystemAt(file);
    const remove = (at, kind) => {
        if (!kind.isDirectory()) {
            fs.unlinkSync(at);
            return;
        }
        for (const entry of fs.readdirSync(at, { withFileTypes: true }))
            remove(`${at}/${entry.name}`, entry);
        fs.rmdirSync(at);
    };
    const kind = lstatSync(file, { throwIfNoEntry: false });
    if (kind)
        remove(file, kind);
}
function mkdtempSync(prefix) {
    const folder = prefix + Math.random().toString(36).slice(2, 8);
    fileSystemAt(folder).mkdirSync(folder);
    return folder;
}
/** Links cannot be read, so the first path by which a folder was reached stands for it. */
const firstPaths = new Map();
function realFolder(folder) {
    const { dev, ino } = fileSystemAt(folder).statSync(folder, { bigint: true });
    if (firstPaths.size === 0)
        queueMicrotask(() => firstPaths.clear());
    const identity = ino ? `${dev} ${ino}` : folder;
    if (!firstPaths.has(identity))
        firstPaths.set(identity, folder);
    return firstPaths.get(identity) ?? folder;
}
const SUBSTITUTES = {
    lstatSync,
    rmSync,
    mkdtempSync,
    realpathSync: (file) => file,
    linkSync(file) {
        throw failure('ENOTSUP', file);
    },
    // A file is only opened to be flushed and to be given a mode. Its path stands for its descriptor.
    openSync: (file) => file,
    closeSync() { },
    fsyncSync() { },
    fchmodSync() { },
    utimesSync() { },
};
const READERS = /^(lstat|stat|exists|readdir|readFile|realpath)Sync$/;
/** Only the whole of Node's module has lstat. */
const isWhole = (fs) => 'lstatSync' in fs;
function call(name, file, rest) {
    const fs = fileSystemAt(file);
    const own = fs[name];
    const work = isWhole(fs) ? own : (SUBSTITUTES[name] ?? own);
    if (!work)
        throw failure('ENOTSUP', `${name} ${file}`);
    try {
        return work(file, ...rest);
    }
    finally {
        if (!READERS.test(name))
            listings.clear();
    }
}
function native(folder) {
    const fs = fileSystemAt(folder);
    return isWhole(fs) ? fs.realpathSync.native(folder) : realFolder(folder);
}
export default new Proxy({}, { get: (_, name) => Object.assign((file, ...rest) => call(name, file, rest), { native }) });
