import fs from 'node:fs';
import path from 'node:path';
import { badCall } from '../error.js';
import { causeOf } from './causes.js';
import { writablePath } from './spelling.js';
import { applyChanges } from './stage.js';

/** Writes or replaces a file in one step. It keeps its mode, and a link to it stays a link. */
export function replaceBytes(given: string, data: Uint8Array): void {
  const file = writablePath(given);
  const target = fs.existsSync(file) ? fs.realpathSync(file) : path.resolve(file);
  applyChanges(path.dirname(target), { written: [{ path: path.basename(target), data }], removed: [], unchanged: [] });
}

/** Gives a file a new text in one step, and returns the path under which the old one is kept. */
export function replaceFile(file: string, text: string): string {
  try {
    const target = fs.realpathSync(file);
    let backup = `${file}.bak`;
    for (let n = 2; fs.lstatSync(backup, { throwIfNoEntry: false }); n++) backup = `${file}.${n}.bak`;
    fs.copyFileSync(target, backup, fs.constants.COPYFILE_EXCL);
    replaceBytes(target, new TextEncoder().encode(text));
    return backup;
  } catch (error) {
    return badCall(`"${file}" was not changed, because ${causeOf(error)}`);
  }
}
