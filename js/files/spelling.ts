// Names on a disk are bytes, and need not be the ones that a path's text gives.
import fs from 'node:fs';
import { bytesOfName, isGarbled, nameOf } from './names.js';

/**
 * What to hand to the system for a path that came from `listFolder`.
 * @internal Users of the package may not have Node's types.
 */
export const onDisk = (file: string): string | Buffer =>
  isGarbled(file) && !fs.existsSync(file) ? (bytesOfName(file) as Buffer) : file;

export interface Listed {
  name: string;
  isFile(): boolean;
  isDirectory(): boolean;
  isSymbolicLink(): boolean;
}

export function listFolder(folder: string): Listed[] {
  const entries = fs.readdirSync(onDisk(folder), { withFileTypes: true });
  if (!entries.some(({ name }) => isGarbled(name))) return entries;
  return fs
    .readdirSync(onDisk(folder), { withFileTypes: true, encoding: 'buffer' as BufferEncoding })
    .map((entry) => Object.assign(entry, { name: nameOf(entry.name as unknown as Uint8Array) }));
}

/** As Node hands over an argument, and with its accents in one form. */
const looks = (name: string): string => new TextDecoder().decode(bytesOfName(name)).normalize();

function onlyLookalike(folder: string, name: string): string {
  try {
    const [first, second] = listFolder(folder).filter((entry) => looks(entry.name) === looks(name));
    return first && !second ? first.name : name;
  } catch {
    return name;
  }
}

/**
 * A path with slashes, as the disk spells it. macOS finds a name however its accents are written (NFC or NFD), and so
 * does this elsewhere. It also finds a name that is not UTF-8, whose bytes an argument has lost.
 */
export function speltAsOnDisk(file: string): string {
  if (!/[\x80-\uFFFF]/.test(file) || fs.existsSync(onDisk(file))) return file;
  const at = file.lastIndexOf('/') + 1;
  const folder = at > 0 ? `${speltAsOnDisk(file.slice(0, at - 1))}/` : '';
  return folder + onlyLookalike(folder || '.', file.slice(at));
}

/** Gives the path back, or throws if it is not UTF-8: writing to it would make a twin of its folder. */
export function writablePath(file: string): string {
  if (onDisk(file) !== file) throw Object.assign(new Error(), { code: 'EILSEQ' });
  return file;
}
