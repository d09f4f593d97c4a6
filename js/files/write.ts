import fs from 'node:fs';
import path from 'node:path';
import { badCall, messageOf, RigsmithError } from '../error.js';
import type { ChangeOptions, Changes, Export, ReadFile } from '../export.js';
import { readBytes } from './bytes.js';
import { causeOf, codeOf } from './causes.js';
import { isGarbled } from './names.js';
import { recover } from './recover.js';
import { replaceBytes } from './replace.js';
import { speltAsOnDisk, writablePath } from './spelling.js';
import { applyChanges } from './stage.js';
import { unzipFiles, zipFiles } from './zip.js';

export interface WriteOptions extends ChangeOptions {
  /** Default: whether the path ends in .zip. */
  zip?: boolean | undefined;
}

/** As Changes, with paths alone. */
export interface Written extends Omit<Changes, 'written'> {
  written: string[];
}

/** A link below the folder could lead anywhere, so nothing is read or written through one. */
function readerOf(root: string): ReadFile {
  type Obstacle = 'missing' | 'link' | 'special' | undefined;
  const folders = new Map<string, Obstacle>([['.', undefined]]);
  const obstacleAt = (file: string): Obstacle => {
    const folder = path.posix.dirname(file);
    if (!folders.has(folder)) folders.set(folder, obstacleAt(folder));
    if (folders.get(folder)) return folders.get(folder);
    const stats = fs.lstatSync(path.join(root, file), { throwIfNoEntry: false });
    if (!stats) return 'missing';
    if (stats.isSymbolicLink()) return 'link';
    return stats.isFile() || stats.isDirectory() ? undefined : 'special';
  };
  return (file) => {
    const shown = path.join(root, file).replaceAll(path.sep, '/');
    try {
      const obstacle = obstacleAt(file);
      if (obstacle === 'missing') return undefined;
      if (obstacle === 'link') return { path: shown, data: '', unreadable: 'it is a link, or lies behind one' };
      if (obstacle === 'special') return { path: shown, data: '', unreadable: 'it is not a plain file' };
      return { path: shown, data: readBytes(shown) };
    } catch (error) {
      return { path: shown, data: '', unreadable: causeOf(error) };
    }
  };
}

function writeFolder(exported: Export, folder: string, options: ChangeOptions): Changes {
  const stats = fs.statSync(folder, { throwIfNoEntry: false });
  if (stats && !stats.isDirectory()) badCall(`"${folder}" is a file, and this export needs a folder`);
  if (stats) recover(folder);
  const changes = stats
    ? exported.changes(readerOf(folder), options)
    : { written: [...exported.files], removed: [], unchanged: [], notices: [] };
  applyChanges(folder, changes);
  return changes;
}

async function entriesOf(archive: string): Promise<Map<string, Uint8Array>> {
  if (!fs.existsSync(archive)) return new Map();
  try {
    const entries = await unzipFiles(readBytes(archive));
    const garbled = [...entries.keys()].find(isGarbled);
    if (garbled) throw new Error(`the name ${garbled} is not UTF-8, and would be changed`);
    return entries;
  } catch (error) {
    if (codeOf(error)) throw error;
    throw new RigsmithError({
      message: `Nothing was written, because ${archive} is in the way, and cannot be read as a zip (${messageOf(error)})`,
      help: 'Move it away, or export to another place',
      content: true,
    });
  }
}

/** A zip that is there is updated as a folder would be. */
async function writeZip(exported: Export, archive: string, options: ChangeOptions): Promise<Changes> {
  const entries = await entriesOf(archive);
  const changes = exported.changes((file) => {
    const data = entries.get(file);
    return data && { path: `${archive}!/${file}`, data };
  }, options);
  if (changes.written.length + changes.removed.length === 0) return changes;
  for (const file of changes.removed) entries.delete(file);
  for (const file of changes.written) entries.set(file.path, file.data);
  const data = await zipFiles(Array.from(entries, ([file, bytes]) => ({ path: file, data: bytes })));
  replaceBytes(archive, data);
  return changes;
}

/**
 * Writes an export into a folder or a .zip, as `Export.changes` describes. When it is refused or fails, what was there
 * stays as it was.
 */
export async function writeExport(exported: Export, out: string, options: WriteOptions = {}): Promise<Written> {
  if (typeof out !== 'string' || out === '') badCall('The path to export to is empty');
  try {
    const zip = options.zip ?? /\.zip$/i.test(out);
    const target = writablePath(speltAsOnDisk(out));
    const changes = zip ? await writeZip(exported, target, options) : writeFolder(exported, target, options);
    return { ...changes, written: changes.written.map((file) => file.path) };
  } catch (error) {
    if (!codeOf(error)) throw error;
    return badCall(`Nothing was written to "${out}", because ${causeOf(error)}`);
  }
}
