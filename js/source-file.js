import { checked, text, wholeNumber } from './backends/core.js';
import { badCall } from './error.js';
const NAMED = 1;
const UNREADABLE = 2;
const CONTEXT = 4;
const BACKSLASHED = 8;
export function bytesOf({ path, data }) {
    if (typeof data === 'string')
        return new TextEncoder().encode(data);
    if (data instanceof Uint8Array)
        return data;
    if (ArrayBuffer.isView(data))
        return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    return data instanceof ArrayBuffer ? new Uint8Array(data) : badCall(`The data of ${path} must be text or bytes`);
}
export const withSlashes = (path) => text(path, 'A path').replaceAll('\\', '/');
export function putFile(core, project, file) {
    const flags = (file.named ? NAMED : 0) |
        (file.unreadable ? UNREADABLE : 0) |
        (file.context ? CONTEXT : 0) |
        (file.backslashed ? BACKSLASHED : 0);
    const data = bytesOf(file.unreadable ? { ...file, data: file.unreadable } : file);
    checked(core, core.put(project, withSlashes(file.path), withSlashes(file.location ?? ''), wholeNumber(file.layer ?? 0, 'A layer'), flags, data));
}
/** Runs `work` with a project that holds just `file`, or nothing. */
export function holding(core, file, work) {
    const project = checked(core, core.rs_project_open());
    try {
        if (file)
            putFile(core, project, file);
        return work(project);
    }
    finally {
        core.rs_release(project);
    }
}
