import { checked, replyTo } from './backends/core.js';
import { badCall } from './error.js';
import { zipFiles } from './files/zip.js';
import { Handle } from './handle.js';
import { putFile } from './source-file.js';
/** The files that an export made, in memory. It is a snapshot, and outlives its project. */
export class Export extends Handle {
    /** What an empty folder would get. */
    files;
    /** Warnings and notes. An error would have refused the export. */
    diagnostics;
    report;
    /** @internal `status` is that of the call that made the export, whose reply is still there. */
    constructor(core, status) {
        const reply = replyTo(core, status);
        super(core, status);
        this.files = this.#withBytes(reply.files);
        this.diagnostics = reply.diagnostics;
        this.report = reply.report;
    }
    #withBytes(files) {
        const bytes = new Uint8Array(files.reduce((total, { size }) => total + size, 0));
        checked(this.core, this.core.readExport(this.handle, bytes));
        let end = 0;
        return files.map(({ path, size }) => {
            end += size;
            return { path, data: bytes.subarray(end - size, end) };
        });
    }
    /** A zip of all the files, or of those in one `folder`, such as "datapack". The same files give the same bytes. */
    async zip(folder = '') {
        const prefix = folder.replace(/(?<=[^/])$/, '/');
        const inside = this.files.filter(({ path }) => path.startsWith(prefix));
        if (inside.length === 0)
            badCall(`This export has no folder "${folder}"`);
        return zipFiles(inside.map(({ path, data }) => ({ path: path.slice(prefix.length), data })));
    }
    /**
     * Works out how to bring a folder up to date. It replaces and removes only what an earlier export of the same source
     * wrote, and merges shared files. Throws a RigsmithError when something of the author's would be lost.
     */
    changes(read, { force = false } = {}) {
        const { core, handle } = this;
        const folder = checked(core, core.rs_project_open());
        try {
            for (let asked = new Set(), known = -1; asked.size > known;) {
                known = asked.size;
                for (const location of replyTo(core, core.rs_export_reads(handle, folder))) {
                    const file = asked.has(location) ? undefined : read(location);
                    asked.add(location);
                    if (file)
                        putFile(core, folder, { ...file, location });
                }
            }
            const status = core.rs_export_changes(handle, folder, Number(force));
            const changes = replyTo(core, status);
            return { ...changes, written: this.#withBytes(changes.written) };
        }
        finally {
            core.rs_release(folder);
        }
    }
}
