import fs from 'node:fs';
import path from 'node:path';
import { badCall } from '../error.js';
import { applyChanges } from './stage.js';
import { causeOf } from './write.js';

/** Gives a file a new text in one step, and returns the path under which the old one is kept. */
export function replaceFile(file: string, text: string): string {
  try {
    const target = fs.realpathSync(file);
    let backup = `${file}.bak`;
    for (let n = 2; fs.lstatSync(backup, { throwIfNoEntry: false }); n++) backup = `${file}.${n}.bak`;
    fs.copyFileSync(target, backup, fs.constants.COPYFILE_EXCL);
    const written = [{ path: path.basename(target), data: new TextEncoder().encode(text) }];
    applyChanges(path.dirname(target), { written, removed: [], unchanged: [] });
    return backup;
  } catch (error) {
    return badCall(`"${file}" was not changed, because ${causeOf(error)}`);
  }
}
