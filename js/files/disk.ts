// Reads one file, folder or archive. What cannot be read is still a file, which says why.
import fs from 'node:fs';
import path from 'node:path';
import type { Engine } from '../engine.js';
import { badCall, messageOf } from '../error.js';
import type { SourceFile } from '../types.js';
import { readArchive } from './archive.js';
import { readBytes } from './bytes.js';
import { isArchive, isClutter, isGarbled, isJson } from './names.js';
import { type Listed, listFolder, onDisk, speltAsOnDisk } from './spelling.js';

const CAUSES: Record<string, string> = {
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  ENOENT: 'it is a link to nothing',
  ELOOP: 'it is a link that leads back to itself',
  ERR_FS_FILE_TOO_LARGE: 'it is too large',
};

function unreadable(file: string, error: unknown): SourceFile {
  const { code = '' } = error as NodeJS.ErrnoException;
  const otherwise = !code && isGarbled(file) ? 'its name is not UTF-8' : messageOf(error);
  return { path: file, data: '', unreadable: CAUSES[code] ?? otherwise };
}

export function readFile(file: string): SourceFile {
  try {
    return { path: file, data: readBytes(file) };
  } catch (error) {
    return unreadable(file, error);
  }
}

/** Not Node's own type, so that a program can use the package's types without Node's. */
interface Entry {
  isFile(): boolean;
  isDirectory(): boolean;
}

export function statOf(file: string): Entry | undefined {
  try {
    return fs.statSync(onDisk(file), { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** A JSON file in a folder, as people spell its name. Listing every folder above a path would take too long. */
export function findIn(folder: string, name: string): string | undefined {
  const spellings = [
    name,
    name.replace(/^./, (first) => first.toUpperCase()),
    name.replace(/json$/, 'JSON'),
    name.toUpperCase(),
  ];
  return spellings.map((spelling) => path.posix.join(folder, spelling)).find((file) => statOf(file)?.isFile());
}

/** Links are followed last, so that a folder is read once and under its own name. */
export function readFolder(root: string, read = readFile): SourceFile[] {
  const files: SourceFile[] = [];
  const seen = new Set<string>();
  const links: string[] = [];
  const walk = (folder: string): void => {
    let entries: Listed[];
    try {
      const real = fs.realpathSync.native(onDisk(folder), 'latin1');
      if (seen.has(real)) return;
      seen.add(real);
      entries = listFolder(folder);
    } catch (error) {
      files.push({ ...unreadable(folder, error), named: true });
      return;
    }
    const prefix = folder === '.' ? '' : folder.replace(/\/?$/, '/');
    for (const entry of entries) {
      if (isClutter(entry.name)) continue;
      if (entry.isDirectory()) walk(prefix + entry.name);
      else if (entry.isSymbolicLink()) links.push(prefix + entry.name);
      else if (entry.isFile() && isJson(entry.name)) files.push(read(prefix + entry.name));
    }
  };
  walk(root);
  for (const link of links) {
    const target = statOf(link);
    if (target?.isDirectory()) walk(link);
    else if (isJson(link) && (!target || target.isFile())) files.push(read(link));
  }
  return files;
}

function refuseMissing(target: string, engine: Engine | undefined): never {
  const folder = path.posix.dirname(target);
  const siblings = statOf(folder)?.isDirectory() ? listFolder(folder).map(({ name }) => name) : [];
  const near = engine?.nearest(path.posix.basename(target), siblings);
  return badCall(
    `There is no file or folder "${target}"`,
    near ? `Did you mean "${path.posix.join(folder, near)}"?` : '',
  );
}

export const withSlashes = (file: string): string => file.replaceAll(path.sep, '/');
export const absolute = (file: string): string => withSlashes(path.resolve(file));

export function normalized(given: string): string {
  if (given === '') badCall('A path is empty');
  return speltAsOnDisk(withSlashes(path.normalize(given)).replace(/(?<=.)\/$/, ''));
}

/** Reads only the wanted files of a folder, and a JSON file that is named itself. A folder that cannot be listed stays. */
export function readWanted(given: string, wanted: (file: string) => boolean, engine?: Engine): SourceFile[] {
  const target = normalized(given);
  const stats = statOf(target) ?? refuseMissing(target, engine);
  if (!stats.isDirectory()) return stats.isFile() && isJson(target) ? [readFile(target)] : [];
  const read = (file: string): SourceFile => (wanted(file) ? readFile(file) : { path: file, data: '' });
  return readFolder(target, read).filter((file) => file.named || wanted(file.path));
}

export async function readPath(target: string, engine?: Engine, read = readFile): Promise<SourceFile[]> {
  const stats = statOf(target) ?? refuseMissing(target, engine);
  if (stats.isDirectory()) return readFolder(target, read);
  if (!stats.isFile() || !(isJson(target) || isArchive(target))) return [];
  const file = readFile(target);
  return isArchive(target) && file.data instanceof Uint8Array
    ? readArchive(target, file.data)
    : [{ ...file, named: true }];
}
