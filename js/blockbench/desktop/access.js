// Asks the desktop app for what it offers a plugin, and for nothing else.
import { badCall } from '../../embedded.js';
/** "Allow once" is not remembered by the editor, so what it gave is kept until the plugin is unloaded. */
const granted = new Map();
const isRestricted = () => typeof requireNativeModule === 'function';
/** Node's own `require`, which version 4 leaves in place on the desktop. */
export const realRequire = () => isApp && !isRestricted() ? globalThis.require : undefined;
export const hostPath = () => realRequire()?.('path') ?? requireNativeModule('path');
const isInside = (file, folder) => {
    const path = hostPath();
    const way = path.relative(folder, file);
    return way.split(path.sep)[0] !== '..' && !path.isAbsolute(way);
};
const grantFor = (file) => realRequire()?.('fs') ?? [...granted].find(([folder]) => isInside(file, folder))?.[1];
/** Asks the user, if the editor wants that. Throws when they refuse, or would have to be asked without `prompts`. */
export function askForFolder(folder, message, prompts = true) {
    if (grantFor(folder))
        return;
    const options = { scope: folder, message, show_permission_dialog: prompts };
    const fs = requireNativeModule('fs', options);
    if (!fs)
        badCall(`Rigsmith was not allowed to use the folder "${folder}"`, 'Try again, and allow it');
    granted.set(folder, fs);
}
/** Throws, as a file system would, for a path outside the folders that were allowed. */
export function fileSystemAt(file) {
    const fs = grantFor(file);
    if (!fs)
        throw Object.assign(new Error(`Rigsmith may not use "${file}"`), { code: 'EACCES' });
    return fs;
}
export const forgetFolders = () => granted.clear();
